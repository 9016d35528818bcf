//! `wazir judge`, and `test` where an answer may have any cheapest route.

use crate::Folder;

pub const LABYRINTH: &str = r##"
[input]
read = "h w; map:chars"
bounds = { h = [1, 1000], w = [1, 1000] }
symbols = { "." = "any", "#" = "any", A = 1, B = 1 }
require = ["h * w >= 2"]

[board]
size = ["h", "w"]
legend = { A = "start", B = "goal" }

[pieces]
walker = { moves = "W", names = { up = "U", down = "D", left = "L", right = "R" } }

[query]
ask = "path"
piece = "walker"

[output]
text = "YES\n{{ steps }}\n{{ names | join }}"
else = "NO"
read = "_:word n route:moves*n"
"##;

/// A problem and an input, against which outputs are judged.
pub struct Sitting(Folder);

impl Sitting {
    pub fn new(problem: &str, input: &str) -> Self {
        let folder = Folder::new();
        folder.with("p.toml", problem).with("1.in", input);
        Self(folder)
    }

    fn verdict(&self, output: impl AsRef<[u8]>) -> String {
        let ran = self.0.with("1.out", output).run("judge p.toml 1.in 1.out");
        assert_eq!(ran.status, Some(i32::from(ran.out != "accepted\n")), "{}", ran.err);
        ran.out
    }

    /// Each output's verdict must have these words.
    #[track_caller]
    pub fn expect(&self, verdicts: &[(&str, &str)]) {
        for (output, words) in verdicts {
            let verdict = self.verdict(output);
            assert!(verdict.contains(words), "{output:?}: {verdict}");
        }
    }
}

/// [`LABYRINTH`] with another [output], and these replacements.
pub fn variant(output: &str, changes: &[(&str, &str)]) -> String {
    let head = LABYRINTH.split("[output]").next().unwrap().to_owned();
    changes.iter().fold(head, |text, (old, new)| text.replace(old, new)) + "[output]\n" + output
}

#[test]
fn exactly_the_cheapest_paths_are_accepted() {
    let map = ["A..", "...", ".#B"];
    let sitting = Sitting::new(LABYRINTH, &format!("3 3\n{}\n", map.join("\n")));
    let mut accepted = 0;
    for code in 0..256 {
        let steps = [0, 2, 4, 6].map(|shift| code >> shift & 3);
        let walk = steps.iter().try_fold([0usize, 0], |[row, col], &step| {
            let [row, col] = [
                [row.wrapping_sub(1), col],
                [row + 1, col],
                [row, col.wrapping_sub(1)],
                [row, col + 1],
            ][step];
            (*map.get(row)?.as_bytes().get(col)? != b'#').then_some([row, col])
        });
        let route: String = steps.iter().map(|&step| ['U', 'D', 'L', 'R'][step]).collect();
        let is_accepted = sitting.verdict(format!("YES\n4\n{route}\n")) == "accepted\n";
        assert_eq!(is_accepted, walk == Some([2, 2]), "{route}");
        accepted += u32::from(is_accepted);
    }
    assert_eq!(accepted, 3);
}

#[test]
fn each_rejection_has_its_reason() {
    let sitting = Sitting::new(LABYRINTH, "3 3\nA..\n.#.\n..B\n");
    sitting.expect(&[
        ("YES 4 DDRR", "accepted"),
        ("YES\r\n4\r\nRRDD\r\n\r\n", "accepted"),
        (
            "YES\n6\nRLRRDD\n",
            "line 3, column 1: the route's moves cost 6, but those of the cheapest cost 4",
        ),
        ("YES\n4\nRDRD\n", "line 3, column 2: move 2, `D`, is not legal from [1, 2]"),
        ("YES\n3\nRRDD\n", "the count gives the route 3 moves, so it ends at [2, 3]"),
        ("YES\n5\nRRDD\n", "the count gives the route 5 moves, but the output ends after 4"),
        ("YES\n4\nRRDDU\n", "expected `RRDD`, found `RRDDU`"),
        ("YES\n4\nRRxD\n", "expected move 3 of the route, from [1, 3], found `xD`"),
        ("YES\n-4\nRRDD\n", "expected `4`, found `-4`"),
        ("yes\n4\nDDRR\n", "expected `YES`, found `yes`"),
        ("NO\n", "line 1, column 1: expected `YES`, found `NO`"),
        ("YES 4 RRDD YES", "expected the end of the output"),
        (" \n", "the output is empty"),
        (&format!("YES 9000000 {}", "RL".repeat(4_500_000)), "cost more than"),
        (&"9".repeat(20_000_000), "found `999"),
    ]);
    assert!(sitting.verdict(b"\x1b[2J\xff").contains("\\u{1b}[2J"));
    Sitting::new(LABYRINTH, "1 3\nA#B\n")
        .expect(&[("NO", "accepted"), ("YES 2 RR", "expected `NO`")]);
    let bad_input = Sitting::new(LABYRINTH, "3 3\nA..\n");
    bad_input.0.with("1.out", "NO").run("judge p.toml 1.in 1.out").ends(2, &["1.in", "line 2"]);
}

#[test]
fn a_route_is_judged_on_the_input_as_solve_takes_it() {
    let two_cases = Sitting::new(LABYRINTH, "1 2\nAB\n1 2\nBA\n");
    two_cases.0.with("1.out", "YES 1 R").run("judge p.toml 1.in 1.out").ends(2, &["left over"]);
    // Only `require` uses the flood, which would pass its limit.
    let queries = "[[query]]\nname = 'all'\nask = 'distances'\npiece = 'walker'\nlimit = 1\n[[query]]\nname = 'way'";
    let problem = variant(
        "text = '{{ way.names | join }}'\nread = 'route:moves'",
        &[("h * w >= 2", "all.count > 1"), ("[query]", queries)],
    );
    Sitting::new(&problem, "1 4\nA..B\n").expect(&[("RRR", "accepted")]);
}

#[test]
fn routes_may_be_cells_or_squares_with_or_without_their_start() {
    let input = "2 2\nA.\n.B\n";
    let cells =
        variant("text = \"{{ steps }}\\n{{ cells | table }}\"\nread = 'n route:cell*(n + 1)'", &[]);
    Sitting::new(&cells, input).expect(&[
        ("2 1 1 1 2 2 2", "accepted"),
        ("2 1 1 2 1 2 2", "accepted"),
        ("1 1 1 2 2", "move 1, from [1, 1] to [2, 2], is not legal"),
        ("1 1 2 2 2", "begins at [1, 2], which is no start"),
        ("2 1 1 1 3 2 2", "off the board"),
        ("2 1 1 2", "expected a cell of the route"),
    ]);
    let landings = variant("text = '{{ cells[1:] | table }}'\nread = 'route:cell'", &[]);
    Sitting::new(&landings, input).expect(&[
        ("1 2 2 2", "accepted"),
        ("2 1 2 2", "accepted"),
        ("2 1", "no goal"),
    ]);
    let square = "text = \"{% for r, c in cells %}{{ 'ab'[c - 1] }}{{ 3 - r }} {% endfor %}\"\nread = 'route:square'";
    Sitting::new(&variant(square, &[]), input).expect(&[
        ("a2 a1 b1", "accepted"),
        ("a2 b2 b1", "accepted"),
        ("a2 b1", "from a2 to b1"),
    ]);
}

#[test]
fn routes_keep_to_costs_state_and_attacks() {
    let output = "text = \"{{ cost }} {{ names | join(' ') }}\"\nread = '_ route:moves'";
    let legend = |more: &str| {
        variant(output, &[("B = \"goal\"", &format!("B = \"goal\", {more}")), ("symbols =", "# ")])
    };
    Sitting::new(&legend("x = { cost = 3 }"), "2 3\nAxB\n...\n").expect(&[
        ("4 R R", "accepted"),
        ("4 D R R U", "accepted"),
        ("4 R D R U", "cost 6"),
        ("2 R R", "expected `4`, found `2`"),
    ]);
    let door =
        legend("k = { set = { key = 1 } }, K = { when = 'key' }") + "\n[state]\nkey = { max = 1 }";
    Sitting::new(&door, "2 3\nAKB\nk.#\n").expect(&[
        ("4 D U R R", "accepted"),
        ("4 D R U R", "accepted"),
        ("2 R R", "move 1, `R`, is not legal"),
    ]);
    let guarded = legend("v = 'bW'").replace("ask =", "avoid = 'attacks'\nask =");
    Sitting::new(&guarded, "3 3\n.v.\nA.B\n...\n")
        .expect(&[("4 D R R U", "accepted"), ("2 R R", "not legal")]);
    // Two directions lead to one cell, and `L` is also the start of `LL`.
    let ring = variant(
        output,
        &[("[board]", "[board]\nwrap = 'cols'"), ("right = \"R\"", "right = 'LL'")],
    );
    Sitting::new(&ring, "1 2\nAB\n").expect(&[
        ("1 L", "accepted"),
        ("1 LL", "accepted"),
        ("1 U", "not legal"),
    ]);
}

#[test]
fn other_answers_are_compared_by_tokens() {
    let folder = Folder::new();
    folder.with("1.in", "1 1 8 7 5 6\n1 1 3 3 2 2\n");
    let judge =
        |output: &str| folder.with("1.out", output).run("judge incomplete-chessboard 1.in 1.out");
    judge("Case 1:  7 Case 2:\n3").answered();
    let wrong = judge("Case 1: 7\nCase 2: 2\n").ends(1, &[]).out;
    assert_eq!(wrong, "wrong answer: case 2, line 2, column 9: expected `3`, found `2`\n");
    assert!(judge("Case 1: 7\n").ends(1, &[]).out.contains("expected `Case`, found nothing"));
}

#[test]
fn test_accepts_what_judge_does() {
    let folder = Folder::new();
    let many = LABYRINTH.replace("[input]", "[input]\ncases = 'count'");
    folder.with("p/problem.toml", many).with("p/cases/1.in", "2\n2 2\nA.\n.B\n2 2\nB.\n.A\n");
    for routes in ["YES 2 RD YES 2 LU", "YES 2 DR YES 2 UL"] {
        folder.with("p/cases/1.out", routes).run("test p").answered();
    }
    let failed = folder.with("p/cases/1.out", "YES 2 RD YES 2 LL").run("test p").ends(1, &[]).out;
    assert!(failed.contains("cases/1.out") && failed.contains("case 2"), "{failed}");
}

#[test]
fn a_form_that_cannot_work_is_refused() {
    let folder = Folder::new();
    for (output, words) in [
        ("text = '{{ names | join }}'\nread = 'n'", "needs an item called `route`"),
        ("text = '{{ names | join }}'\nread = 'route'", "the type of `route`"),
        ("text = '{{ names | join }}'\nread = 'route:moves*m'", "unknown name `m`"),
        ("text = '{{ cost }}'\nread = 'route:moves'", "exactly one path"),
    ] {
        folder.with("p.toml", variant(output, &[])).run("check p.toml").ends(2, &[words]);
    }
    let misfit = Sitting::new(
        &variant("text = 'way {{ names | join }}'\nread = 'route:moves'", &[]),
        "1 2\nAB\n",
    );
    misfit
        .0
        .with("1.out", "way R")
        .run("judge p.toml 1.in 1.out")
        .ends(2, &["does not fit what `text` prints"]);
}
