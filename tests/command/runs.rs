//! `for` on several threads, `--set`, and input with separators and open lists.

use crate::Folder;

#[test]
fn threads_change_nothing_about_the_items() {
    let board =
        "board = { size = 60, place.wall = '[c for c in anywhere if c.row * c.col % 7 == 3]' }\n";
    let query = "[[query]]\nask = 'distances'\npiece = 'NW'\nfields = ['count', 'max']\n";
    let looped = "for = ['r in range(1, 41)', 'c in range(1, 41)']\nfrom = [60, 60]\n";
    let mut written = board.to_owned();
    for (row, col) in (1..41).flat_map(|row| (1..41).map(move |col| (row, col))) {
        written += &format!("{query}from = [60, 60]\nplace.wall = [{row}, {col}]\n");
    }
    let folder = Folder::new();
    folder.with("for.toml", format!("{board}{query}{looped}place.wall = ['r', 'c']"));
    let expected = folder.with("all.toml", written).run("run all.toml --format json").answered();
    for threads in [1, 2] {
        let found = folder.run(&format!("run for.toml --format json --threads {threads}"));
        let lines = found.answered();
        assert_eq!(lines.lines().count(), 1600);
        for (at, (line, expected)) in lines.lines().zip(expected.lines()).enumerate() {
            let item = format!("\"for\":{{\"r\":{},\"c\":{}}},", 1 + at / 40, 1 + at % 40);
            assert_eq!(line.replace(&item, ""), expected);
        }
    }
}

#[test]
fn a_named_value_follows_what_is_read_and_can_be_replaced() {
    let problem = "let = { extra = 1, count = 'n + extra' }
        input = { cases = 'eof', read = 'n xs*count' }
        board.size = 'count'
        query.ask = 'safe'
        output.text = '{{ xs | sum }} {{ board.open }} {{ extra }}'";
    let folder = Folder::new();
    folder.with("p.toml", problem).with("in", "1 5 6\n2 1 2 3\n").with("more", "1 5 6 7");
    assert_eq!(folder.run("solve p.toml in").answered(), "11 4 1\n6 9 1\n");
    assert_eq!(folder.run("solve p.toml more --set extra=2").answered(), "18 9 2\n");
    folder.run("solve p.toml in --set extr=2").ends(2, &["extr", "extra"]);
}

fn reading(input: &str, text: &str) -> String {
    format!("input = {{ {input} }}\nboard.size = 9\nquery.ask = 'safe'\noutput.text = '{text}'")
}

#[test]
fn an_open_list_ends_at_a_blank_line_however_the_file_was_saved() {
    let folder = Folder::new();
    let input = "cases = 'eof', read = 'k; xs*', separators = ','";
    folder.with("p.toml", reading(input, "{{ k }}:{{ xs | join }}"));
    let clean = "1\n2,3\n4\n\n5\n\n6\n7,8\n";
    let saved = [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \n"),
        clean.replace(',', ", "),
        format!("\u{feff}{}", clean.trim_end()),
        format!("{clean}\n\n"),
    ];
    for text in saved {
        let out = folder.with("in", &text).run("solve p.toml in").answered();
        assert_eq!(out, "1:234\n5:\n6:78\n", "{text:?}");
    }
    let many =
        folder.with("in", format!("{clean}\n").repeat(40_000)).run("solve p.toml in --threads 2");
    assert!(many.answered() == "1:234\n5:\n6:78\n".repeat(40_000));
}

#[test]
fn a_comma_needs_separators_but_is_a_symbol_in_a_map() {
    let folder = Folder::new();
    folder.with("p.toml", reading("read = 'p:cell'", "{{ p | sum }}")).with("in", "3,4\n");
    folder.run("solve p.toml in").ends(2, &["line 1", "separators"]);
    let problem = "input = { read = 'h w map:chars p:cell', separators = ',' }
        board = { size = ['h', 'w'], legend = { ',' = 'wall' } }
        query.ask = 'safe'
        output.text = '{{ count }} {{ p | sum }}'";
    folder.with("p.toml", problem).with("in", "2,3,\n,.,\n..,\n1,2\n");
    assert_eq!(folder.run("solve p.toml in").answered(), "3 3\n");
    folder
        .with("p.toml", reading("read = 'n', separators = '7'", ""))
        .run("check p.toml")
        .ends(2, &["separator"]);
}

#[test]
fn the_first_separator_is_the_form_of_an_item() {
    let folder = Folder::new();
    let run = |input: &str| folder.with("in", input).run("validate falling-rocks in");
    run("3\n1,1\n0,2\n").answered();
    for malformed in ["3\n1 1\n", "3\n1,1 0,2\n", "3\n1, 1\n"] {
        assert_eq!(run(malformed).status, Some(1), "{malformed:?}");
    }
}

#[test]
fn a_dash_that_separates_is_still_a_sign() {
    let folder = Folder::new();
    let input = "cases = { until = '-1' }, read = 'xs*2', separators = '-,'";
    folder.with("p.toml", reading(input, "{{ xs | join(\" \") }}"));
    let (text, expected) = ("3-4\n-3--4\n3,-4\n3 - 4\n3 -4\n", "3 4\n-3 -4\n3 -4\n3 4\n3 -4\n");
    let many = folder.with("in", text.repeat(20_000) + "-1\n").run("solve p.toml in --threads 2");
    assert!(many.answered() == expected.repeat(20_000));
}
