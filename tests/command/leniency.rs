//! The keys of [output] that accept more than the problem's own output, and what `judge` blames.

use crate::Folder;
use crate::judge::{LABYRINTH, Sitting, variant};

const WAZIR: &str = env!("CARGO_BIN_EXE_wazir");
const ROUTE: &str = "text = \"{{ cost }} {{ names | join }}\"\nelse = 'NO'\nread = '_ route:moves'";

#[test]
fn letter_case_may_be_ignored() {
    let (words, input) = ("text = 'YES Да'\nelse = 'NO'", "1 2\nAB\n");
    Sitting::new(&variant(words, &[]), input).expect(&[("Yes Да", "expected `YES`")]);
    Sitting::new(&(variant(words, &[]) + "\nignore_case = true"), input).expect(&[
        ("Yes дА", "accepted"),
        ("no", "expected `YES`"),
        ("yess да", "found `yess`"),
    ]);
    Sitting::new(&format!("{LABYRINTH}ignore_case = true"), "2 2\nA.\n.B\n")
        .expect(&[("yes 2 dR", "accepted"), ("yes 2 dd", "`D`, is not legal")]);
}

#[test]
fn numbers_may_be_within_a_tolerance() {
    let octile = |output: &str| variant(output, &[("piece = \"walker\"", "piece = 'octile'")]);
    let (cost, input) = ("text = '{{ cost }}'", "2 2\nA.\n.B\n");
    Sitting::new(&octile(cost), input).expect(&[("1.414213562373095", "expected")]);
    Sitting::new(&(octile(cost) + "\ntolerance = 1e-6"), input).expect(&[
        ("1.414213562373095", "accepted"),
        ("1.414214e0", "accepted"),
        ("1.4142", "found `1.4142`"),
        ("nan", "found `nan`"),
        ("inf", "found `inf`"),
    ]);
    Sitting::new(&(octile("text = '0 1.5 1000 0010'") + "\ntolerance = 0.1"), input).expect(&[
        ("-0.1 1.65 1100 0010", "accepted"),
        ("0.11 1.5 1000 0010", "expected `0`"),
        ("0 1.5 1101 0010", "expected `1000`"),
        ("0 1.5 1000 10", "expected `0010`"),
    ]);
    let route = octile(
        "text = \"{{ cost }} {{ cells | table }}\"\nread = '_ route:cell'\ntolerance = 1e-3",
    );
    Sitting::new(&route, input)
        .expect(&[("1.414 1 1 2 2", "accepted"), ("1.5 1 1 2 2", "found `1.5`")]);
}

#[test]
fn any_legal_route_may_be_accepted() {
    let input = "2 3\nA.B\n.#.\n";
    Sitting::new(&format!("{LABYRINTH}accept = 'any'"), input).expect(&[
        ("YES 2 RR", "accepted"),
        ("YES 4 DURR", "accepted"),
        ("YES 4 RRDU", "accepted"),
        (&format!("YES 200002 {}RR", "RL".repeat(100_000)), "accepted"),
        ("YES 4 DRRU", "not legal"),
        ("YES 3 RRD", "no goal"),
        ("NO", "expected `YES`"),
    ]);
    Sitting::new(&(variant(ROUTE, &[]) + "\naccept = 'Any'"), input).expect(&[
        ("4 DURR", "accepted"),
        ("4 RRDU", "accepted"),
        ("2 DURR", "expected `4`, found `2`"),
        ("3 RRD", "no goal"),
    ]);
}

#[test]
fn test_and_stress_are_as_lenient() {
    let folder = Folder::new();
    let problem =
        variant("text = 'YES {{ cost }}'\nelse = 'NO'\nignore_case = true\ntolerance = 1e-6", &[]);
    let other = variant("text = 'Yes {{ cost }}.0000001'\nelse = 'no'", &[]);
    let detour = LABYRINTH.replace("ask =", "strategy = 'dfs'\nask =");
    for (problem, other, output) in
        [(problem, other, "yes 1.0"), (format!("{LABYRINTH}accept = 'any'"), detour, "YES 3 RLR")]
    {
        folder.with("p/problem.toml", problem).with("other.toml", other);
        folder
            .with("p/cases/1.in", "1 2\nAB\n")
            .with("p/cases/1.out", output)
            .run("test p")
            .answered();
        folder.with("p/cases/1.out", "yes 2").run("test p").ends(1, &[]);
        let mut stress = folder.command("stress p --runs 40 --");
        crate::Ran::of(stress.args([WAZIR, "solve", "other.toml"])).answered();
    }
}

#[test]
fn a_leniency_that_cannot_work_is_refused() {
    let folder = Folder::new();
    let later = "name = 'way'\n[[query]]\nask = 'distances'\npiece = 'walker'\nwithin = 'way.cost'\n[output]";
    let dependent = LABYRINTH
        .replace("[query]", "[[query]]")
        .replace("[output]", later)
        .replace("{{ ", "{{ way.")
        + "accept = 'any'";
    for (problem, words) in [
        (variant("text = '{{ cost }}'\naccept = 'any'", &[]), "`accept` needs `read`"),
        (variant("text = '{{ cost }}'\ntolerance = -1", &[]), "zero or more"),
        (dependent, "a later query depends on it"),
    ] {
        folder.with("p.toml", problem).run("check p.toml").ends(2, &[words]);
    }
}

#[test]
fn an_illegal_move_is_told_what_stops_it() {
    let sitting = |legend: &str, piece: &str, output: &str, map: &str| {
        let changes = [
            ("B = \"goal\"", &*format!("B = 'goal', x = {legend}")),
            ("moves = \"W\"", piece),
            ("symbols =", "# "),
            ("ask =", "avoid = 'attacks'\nattackers = 'black'\nask ="),
        ];
        let problem = variant(output, &changes) + "\n[state]\nfuel = { max = 4, start = 4 }";
        Sitting::new(&problem, &format!("2 3\n{map}\n...\n"))
    };
    for (legend, piece, route, cause) in [
        ("'wall'", "", "RR", "from [1, 1]: [1, 2] is a wall"),
        ("'pit'", "", "RR", "[1, 2] is a pit"),
        ("'wall'", "", "U", "it would leave the board"),
        ("'knight'", "", "RR", "[1, 2] holds a piece"),
        ("'floor'", ", terrain.x = 'wall'", "RR", "[1, 2] is a wall to this piece"),
        (
            "{ when = 'move == left' }",
            "",
            "RR",
            "the `when` on [1, 2], `move == left`, does not hold",
        ),
        ("'floor'", ", when = 'turn < 180'", "RL", "the `when` of the piece, `turn < 180`,"),
        ("'floor'", ", set.fuel = 'fuel - 1'", "RLRLR", "`fuel - 1`, puts `fuel` out of its range"),
        ("'floor'", ", when = 'move != up or mover.rows > 1'", "DRU", "the `when` of the piece"),
        ("{ before = 2 }", "", "DRU", "too late for the `before` on [1, 2], `2`"),
    ] {
        sitting(legend, &format!("moves = 'W'{piece}"), ROUTE, "AxB")
            .expect(&[(&format!("4 {route}"), cause)]);
    }
    let changes = [
        ("B = \"goal\"", "B = 'goal', x = { before = 99 }"),
        ("symbols =", "# "),
        ("ask =", "when = 'move != up'\nask ="),
    ];
    Sitting::new(&variant(ROUTE, &changes), "2 3\nAxB\n...\n")
        .expect(&[("4 DRUR", "the `when` of the query, `move != up`, does not hold")]);
    let cells = "text = '{{ cells | table }}'\nread = 'route:cell'";
    for (legend, piece, route, cause) in [
        ("'wall'", "moves = 'R'", "1 3", "is not legal: [1, 2] is a wall"),
        ("{ when = false }", "moves = 'R'", "1 3", "the `when` on [1, 2], `false`,"),
        (
            "'wall'",
            "moves = 'K', cut_corners = 'never'",
            "2 2",
            "[1, 2] is a wall, and the piece must pass it",
        ),
        ("{ piece = 'fW', side = 'black' }", "moves = 'WD'", "2 1 2 2", "[2, 2] is attacked"),
    ] {
        sitting(legend, piece, cells, "AxB").expect(&[(&format!("1 1 {route}"), cause)]);
    }
}

#[test]
fn a_faulty_requirement_is_blamed_on_the_problem() {
    let folder = Folder::new();
    let with = |formula| {
        folder.with("p.toml", LABYRINTH.replace("h * w >= 2", formula)).with("1.in", "1 2\nAB\n")
    };
    for formula in ["w // (h - 1) > 0", "map[5][0] == '.'", "at(1, 1).value > 0", "h | first > 0"] {
        let ran = with(formula).run("validate p.toml 1.in");
        assert_eq!(ran.ends(2, &["the problem's `require` is at fault", "p.toml:6"]).out, "");
    }
    assert!(
        !folder
            .run("gen p.toml")
            .ends(2, &["`require` is at fault"])
            .err
            .contains("no valid input")
    );
    with("h > 1 and w // (h - 1) > 0").run("validate p.toml 1.in").ends(1, &[]);
}

#[test]
fn the_limits_of_a_search_with_state_are_in_its_own_terms() {
    let folder = Folder::new();
    let config = |state: &str, query: &str| {
        let piece = "pieces.p = { moves = 'W', set = { n = 'n + 1', m = 'm' }, when = 'n != 7' }";
        let text = format!(
            "state = {{ {state} }}\nboard.size = 16\n{piece}\nquery = {{ ask = 'distances', piece = 'p', from = 'a1'{query} }}"
        );
        folder.with("a.toml", text).run("run a.toml")
    };
    config("n.max = 99, m.max = 1", ", limit = 5").ends(3, &["limit of 5 states"]);
    config("n.max = 0xffff_ffff, m.max = 0x3fff_ffff", "")
        .ends(3, &["70 bits", "the cell 8, `n` 32, `m` 30"]);
}
