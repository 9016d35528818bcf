//! A judge's cases share buffers, patterns and prepared tables, yet none may affect the next.

use wazir::{ErrorKind, Registry};

use crate::oracle::{Lattice, UNIT, World};
use crate::paths::is_general;
use crate::support::{Random, Storage, rounds, strategies};

/// Every number in it that can come from the input does.
const PROBLEM: &str = r#"
[input]
cases = "eof"
read = "n m k price start:cell goal:cell blockers wall:cell*blockers map:chars"

[board]
size = ["n", "m"]
wrap = WRAP
[board.legend]
_ = "pit"
"~" = { cost = "price" }
o = { portal = true }
x = { piece = "p0", side = "black" }
y = "mover"

[pieces.mover]
moves = ["p1", { rule = "slide", by = [0, 1], range = "k" }]

[[query]]
name = "way"
ask = "path"
piece = "MOVER"
avoid = "attacks"
strategy = "STRATEGY"

[[query]]
name = "flood"
ask = "distances"
piece = "p2"
within = "k + 2"

[[query]]
name = "calm"
ask = "safe"

[output]
text = "{{ way.status }} {{ [way.cost, flood.touched] | table }} {{ flood.grid | table(none='-') | replace('\\n', '/') }} {{ calm.mask }}"
"#;

/// Consecutive cases often differ in just one part, which is when a stale table would be kept.
fn cases(random: &mut Random) -> Vec<String> {
    let (mut size, mut numbers, mut map) = ([0; 2], [1; 2], String::new());
    let case = |_| {
        let resized = map.is_empty() || random.percent(30);
        if resized {
            let most = random.pick(&[8, 8, 20]);
            size = [(); 2].map(|()| random.between(2, most));
        }
        if resized || random.percent(40) {
            let symbols = random.pick(&["", "#", "#", "##_", "#~", "#o", "#xy", "#_~oxy"]);
            let symbols: Vec<char> = ".".chars().chain(symbols.chars()).collect();
            let mut symbol = |_| random.maybe(25, &symbols).unwrap_or('.');
            map = (0..size[0])
                .map(|_| (0..size[1]).map(&mut symbol).collect::<String>() + "\n")
                .collect();
        }
        if random.percent(30) {
            numbers = [random.between(1, 4), random.between(0, 3)];
        }
        let cell = |random: &mut Random| size.map(|side| random.between(1, side));
        let (ends, walls) = ([cell(random), cell(random)], random.several(0, 2, cell));
        let count = [walls.len() as i64];
        let head =
            [&size[..], &numbers, ends.as_flattened(), &count, walls.as_flattened()].concat();
        head.iter().map(|number| format!("{number} ")).collect::<String>() + "\n" + &map
    };
    (0..14).map(case).collect()
}

#[test]
fn cases_in_a_stream_are_answered_as_if_alone() {
    let (registry, folder) = (Registry::standard(), tempfile::tempdir().unwrap());
    let (file, mut answered) = (folder.path().join("problem.toml"), 0);
    let solve = |input: &str| -> wazir::Result<String> {
        let mut output = Vec::new();
        registry.solve(file.to_str().unwrap(), input.as_bytes(), &mut output)?;
        Ok(String::from_utf8(output).unwrap())
    };
    for (mut random, strategy) in
        rounds(140).zip(strategies(&registry).collect::<Vec<_>>().iter().cycle())
    {
        let pieces = (0..3).map(|_| random.piece(Lattice::Square, Some(UNIT))).collect();
        let config = World::plain(1, 1, pieces).config(Storage::Map);
        let movers =
            if is_general(strategy) { &["mover", "mover", "king"][..] } else { &["octile"] };
        let problem = PROBLEM
            .replace("WRAP", random.pick(&["[]", "[]", "[]", "['cols']"]))
            .replace("MOVER", random.pick(movers))
            .replace("STRATEGY", strategy)
            + &config[config.find("[pieces").unwrap()..];
        std::fs::write(&file, &problem).unwrap();
        let (mut input, mut expected) = (String::new(), String::new());
        for case in cases(&mut random) {
            match solve(&case) {
                Ok(alone) => (input, expected) = (input + &case, expected + &alone),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Unfit, "{error}"),
            }
        }
        answered += expected.lines().count();
        assert_eq!(solve(&input).unwrap(), expected, "{problem}\n{input}");
    }
    assert!(answered > 1000);
}

/// Each reads something that differs from case to case, or that only seems to.
const CONDITIONS: [&str; 10] = [
    "there.value <= here.value + 1",
    "there.value <= k",
    "there.row + fuel != k",
    "there != goal or here.value > 1",
    "there.value != cells('3') | length % 4",
    "there.value != goal.value",
    "(here + [0, 1]).open or there.col < w",
    "there.symbol != '2' or [2, 2] in cells('#')",
    "there.symbol != map[0][1]",
    "there.value != first.count % 4",
];

#[test]
fn hooks_see_where_the_pieces_of_each_case_stand() {
    // A rook bars its own cell, and the test bars the cell above it, or else every cell.
    for (when, input, expected) in [
        ("(there + down).piece == ''", "1 2 3\n1 2 2\n", "4\n2\n"),
        ("pieces() | length == 0", "0\n1 2 2\n", "6\n1\n"),
    ] {
        let problem = format!(
            r#"input = {{ cases = "eof", read = "k R:cell*k" }}
            board = {{ size = [2, 3], legend.R = "rook" }}
            query = {{ ask = "distances", piece = "W", from = [1, 1], when = "{when}" }}
            output.text = "{{{{ count }}}}"
            threads = 1"#
        );
        let mut output = Vec::new();
        Registry::standard().parse(&problem).unwrap().solve(input.as_bytes(), &mut output).unwrap();
        assert_eq!(String::from_utf8(output).unwrap(), expected, "{when}");
    }
}

#[test]
fn hooks_that_are_kept_from_case_to_case_answer_as_fresh_ones_do() {
    let registry = Registry::standard();
    for (round, mut random) in rounds(40).enumerate() {
        let problem = format!(
            r#"input = {{ cases = "eof", read = "h w k price goal:cell map:chars" }}
            board = {{ size = ["h", "w"], legend = {{ 1-3 = "floor", 4 = {{ cost = "price" }} }} }}
            state.fuel.max = "k"
            pieces.p = {{ moves = "{}", when = "{}", {} }}
            query = [
              {{ name = "first", ask = "distances", piece = "W", from = [1, 1] }},
              {{ name = "second", ask = "distances", piece = "p", from = [1, 1] }},
            ]
            output.text = "{{{{ second.grid | map('map', 'default', 0, true) | map('join', ' ') | join(',') }}}}""#,
            random.pick(&["W", "K", "R"]),
            CONDITIONS[round % CONDITIONS.len()],
            random.pick(&["cost = 2", "set.fuel = '(fuel + 1) % (k + 1)'", "cost = 'there.value'"]),
        );
        let plan = registry.parse(&problem).unwrap();
        let solve = |input: &str| {
            let mut output = Vec::new();
            plan.solve(input.as_bytes(), &mut output).unwrap();
            String::from_utf8(output).unwrap()
        };
        let cases = random.several(30, 30, |random| {
            let [rows, k, price, goal] =
                [4, 1, 2, 2].map(|least| least + i64::from(random.percent(20)));
            let symbols = random.pick(&[&b"1234#"[..], b"1234#", b"123"]);
            let map = (0..rows * 5).map(|at| match at % 5 {
                _ if at == 0 || at == 5 * (goal - 1) + 2 => char::from(random.pick(b"123")),
                4 => '\n',
                _ => char::from(random.pick(symbols)),
            });
            format!("{rows} 4 {k} {price} {goal} 3\n{}", String::from_iter(map))
        });
        let alone: String = cases.iter().map(|case| solve(case)).collect();
        assert_eq!(solve(&cases.concat()), alone, "{problem}");
    }
}
