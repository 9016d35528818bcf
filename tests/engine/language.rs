//! One language: a formula has one value wherever it stands, whether it is evaluated or compiled.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use wazir::Registry;

use crate::support::{answer, refusal};

const READ: &str = "a b k xs*k p:cell q:cell ps:cell*2";
const CASE: &str = "7 -3 4  5 0 -2 9  2 2  3 1  1 3 3 2";

/// What a problem prints, or its error.
fn solve(tables: &str) -> Result<String, String> {
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, format!("input.read = '{READ}'\n{tables}")).unwrap();
    let mut out = Vec::new();
    let solved =
        Registry::standard().solve(file.path().to_str().unwrap(), CASE.as_bytes(), &mut out);
    solved.map(|_| String::from_utf8(out).unwrap().trim().into()).map_err(|error| error.to_string())
}

/// Whether the test holds for a move from the cell `p`.
fn holds(board: &str, test: &str) -> Result<bool, String> {
    let printed = solve(&format!(
        "[board]\nmap = '''\n1 2.5 0\n4 0.25 6\n7 8 3\n0 0 0'''\nlegend = {{ '0-9.5' = 'floor' }}\n{board}\n\
         [pieces]\nm = {{ rule = 'leap', by = [0, 1], symmetry = 'none', when = {} }}\n\
         [query]\nask = 'moves'\npiece = 'm'\nfrom = 'p'\n[output]\ntext = '{{{{ cells | length }}}}'",
        json!(test)
    ))?;
    Ok(printed == "1")
}

/// Formulas that give a number. In them `@` stands for the cell `p`.
fn numbers() -> impl Strategy<Value = String> {
    const LEAVES: [&str; 18] = [
        "a",
        "b",
        "0",
        "1",
        "2",
        "3",
        "-4",
        "0.5",
        "0.1",
        "2.25",
        "10",
        "@.row",
        "@.col",
        "@[0]",
        "@.value",
        "xs[@.row]",
        "(xs | length)",
        "@.open",
    ];
    const FORMS: [&str; 40] = [
        "(X + Y)",
        "(X - Y)",
        "(X * Y)",
        "(X // Y)",
        "(X % Y)",
        "(X / 4)",
        "(X / Y)",
        "(X ** 2)",
        "(2 ** X)",
        "(X ** Y)",
        "(X & Y)",
        "(X & 6 == Y)",
        "(X < Y)",
        "(X <= Y < Z)",
        "(X == Y)",
        "(X and Y)",
        "(X or Y)",
        "(not X)",
        "(X if Y else Z)",
        "((X if Y) is none)",
        "(X in [Y, Z, 2])",
        "(X not in xs)",
        "(X | abs)",
        "([X, Y] | min)",
        "(([X] + xs + [Y]) | max)",
        "([X, Y, Z] | sum)",
        "([X, Y] | any)",
        "([X, Y] | all)",
        "[X, Y, Z][Z]",
        "([v * X for v in xs if v > Y] | sum)",
        "([v for v in [X, Y, 1] if v != Z] | length)",
        "([v for v in xs if v >= X] + [Y])[Z]",
        "(X in [c.row for c in ps if c.col > Y])",
        "(@ + [X, Y]).col",
        "(@ + [X, Y]).value",
        "(ps[X] - @).col",
        "(q + (@ - q) * X == @)",
        "((@ + [X, 0]).symbol == '8')",
        "([c.value for c in border if c.row == X] | sum)",
        "(([] if X else [Y]) or [Z])[0]",
    ];
    select(&LEAVES[..]).prop_map(String::from).prop_recursive(3, 12, 3, |inner| {
        (select(&FORMS[..]), [inner.clone(), inner.clone(), inner])
            .prop_map(|(form, [x, y, z])| form.replace('X', &x).replace('Y', &y).replace('Z', &z))
    })
}

#[test]
fn every_formula_that_compiles_agrees_with_its_evaluation() {
    let cases = 1500 * std::env::var("WAZIR_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let boards = select(&["", "wrap = ['rows', 'cols']", "lattice = 'hex'"][..]);
    let agreed = Cell::new(0);
    let outcome = TestRunner::new(config).run(&(numbers(), boards), |(formula, board)| {
        // Only a move knows `here`, and only an evaluation knows the filter `first`.
        let (compiled, evaluated) = (formula.replace('@', "here"), formula.replace('@', "p"));
        let evaluated = format!("([{evaluated}] | first)");
        match holds(board, &format!("[{compiled}][here.row - 2] == {evaluated}")) {
            Ok(are_equal) => prop_assert!(are_equal),
            Err(error) => {
                let has_value = |one: &str| {
                    holds(board, &format!("[{one}][here.row - 2] != 98765.4321")).is_ok()
                };
                let is_refused = ["exact", "overflows", "one type", "cannot be chosen"]
                    .iter()
                    .any(|why| error.contains(why));
                // Compiled code never works out a part whose value is not used, so it may have a value alone.
                prop_assert!(
                    !has_value(&evaluated) || is_refused && !has_value(&compiled),
                    "{error}"
                );
                return Ok(());
            }
        }
        agreed.set(agreed.get() + 1);
        Ok(())
    });
    outcome.unwrap();
    assert!(agreed.get() > cases / 2, "{}", agreed.get());
}

#[test]
fn a_formula_has_one_value_wherever_it_stands() {
    for (formula, value) in [
        ("(p + [1, 1])[1]", 3),
        ("([1, 2] + [3, 4])[3]", 4),
        ("p.row + ps[0].col", 5),
        ("(ps | last).row", 3),
        ("xs[1:] | sum", 7),
        ("xs[::-1] | first", 9),
        ("range(1, k) | sum", 6),
        ("xs | select('odd') | list | length", 2),
        ("2 if a is divisibleby 7 else 3", 2),
        ("xs[9] | default(4)", 4),
        ("{7: 3, 8: 4}[a]", 3),
        ("(a ~ 1) | int // 10", 7),
        ("(a / 3) | round | int", 2),
        ("a / 2 * 2", 7),
        ("10 ** -1 * 30", 3),
        ("[[1, 2], [3, 4]].0.1", 2),
        ("[distinct(p, at(9, 9)) for p in [at(9, 9), at(8, 8)]] | sum", 1),
        ("(0.1 + 0.2) * 10", 3),
        ("2 ** 64 // 2 ** 62", 4),
        ("a & 6 == 6 and 5", 5),
        ("[x * x for x in xs if x < 1] | sum", 4),
        ("([x > 0 for x in xs] | any) + ([x > b for x in xs] | all)", 2),
    ] {
        let [formula, later] =
            [formula.into(), format!("({formula}) + 0 * first.count")].map(|text| json!(text));
        let in_move = json!(format!("({}) * (there != here)", formula.as_str().unwrap()));
        let printed = solve(&format!(
            "board.size = [20, 20]\nstate.v = {{ max = {formula}, start = {formula} }}\n\
             pieces = {{ fixed = {{ moves = 'W', cost = {formula} }}, moved = {{ moves = 'W', cost = {in_move} }}, \
             held = {{ moves = 'W', cost = 'v' }} }}\n\
             query = [{{ name = 'first', ask = 'distances', piece = 'W', from = [1, 1], within = {formula} }},\n\
             {{ name = 'late', ask = 'distances', piece = 'W', from = [1, 1], within = {later} }},\n\
             {{ name = 'far', ask = 'path', piece = 'W', from = [1, 1], to = [2, {formula}] }},\n\
             {{ name = 'f', ask = 'path', piece = 'fixed', from = [1, 1], to = [1, 2] }},\n\
             {{ name = 'm', ask = 'path', piece = 'moved', from = [1, 1], to = [1, 2] }},\n\
             {{ name = 'h', ask = 'path', piece = 'held', from = [1, 1], to = [1, 2] }}]\n\
             output.text = '{{{{ [first.max, late.max, far.cost, f.cost, m.cost, h.cost] | unique | join }}}}'"
        ));
        assert_eq!(printed, Ok(value.to_string()), "{formula}");
    }
}

#[test]
fn a_comprehension_computes_a_map() {
    for (side, test, is_wall) in [
        (3, "c.row == c.col", (|row, col| row == col) as fn(i64, i64) -> bool),
        (90, "(c.row * c.col) % 7 == 3", |row, col| row * col % 7 == 3),
        (90, "c.col > 40 and 90 // (c.col - 40) > c.row", |row, col| {
            col > 40 && 90 / (col - 40) > row
        }),
        (40, "c in border or c.row is odd", |row, col| row % 2 == 1 || row == 40 || col % 39 == 1),
    ] {
        let config = format!(
            "board = {{ size = {side}, place.wall = '[c for c in anywhere if {test}]' }}\nquery.ask = 'safe'"
        );
        let row = |row| Vec::from_iter((1..=side).map(|col| u8::from(!is_wall(row, col))));
        assert_eq!(answer(&config)["mask"], json!(Vec::from_iter((1..=side).map(row))), "{test}");
    }
}

#[test]
fn a_comprehension_reads_the_piece_on_every_cell_of_a_large_board() {
    let config = r#"board = { size = 200, legend.R = "rook", place.R = "[c for c in anywhere if c.row > 100]" }
        [query]
        ask = "distances"
        piece = "W"
        from = [1, 1]
        within = "([c.piece == 'R' for c in anywhere] | sum) // 10000"
        fields = ["count"]"#;
    // There are 20,000 rooks, and six cells are within two steps of a corner.
    assert_eq!(answer(config)["count"], 6);
}

fn with_cost(cost: &str) -> String {
    format!(
        "board = {{ map = '1 2.5 0.25 4', legend.'0-9.5' = 'floor' }}\npieces.m = {{ moves = 'W', cost = '{cost}' }}\n\
         query = {{ ask = 'path', piece = 'm', from = [1, 1], to = [1, 4] }}"
    )
}

#[test]
fn a_move_keeps_its_decimals_exact() {
    for (cost, total) in [
        ("there.value", 6.75),
        ("(there.value - here.value) | abs", 7.5),
        ("there.value ** 2", 22.3125),
        ("there.col / 4", 2.25),
        ("0.1 * length", 0.3),
        ("2 ** there.col + 0.5", 29.5),
    ] {
        assert_eq!(answer(&with_cost(cost))["cost"], json!(total), "{cost}");
    }
}

#[test]
fn what_a_move_cannot_do_is_refused_by_name_and_underlined() {
    for (cost, term, reason) in [
        ("1 + there.col / 3", "there.col / 3", "`/` cannot be kept exact"),
        ("1 + 6 / there.col", "6 / there.col", "`/` cannot be kept exact"),
        ("1 + there.col ** 0.5", "there.col ** 0.5", "cannot be kept exact"),
        ("there.col * (1 / 3)", "1 / 3", "cannot be kept exact"),
        (
            "1 + there.value | round",
            "there.value | round",
            "`round` works only on values that the case has fixed",
        ),
        ("1 + (there.value & 1)", "there.value & 1", "not a whole number"),
        ("1 + [1, 2][2] * 2", "[1, 2][2]", "does not have"),
    ] {
        let shown = refusal(&with_cost(cost)).to_string();
        let marks = format!(" {}\n", "^".repeat(term.len()));
        assert!(shown.contains(reason) && (shown.clone() + "\n").contains(&marks), "{shown}");
    }
}

#[test]
fn a_template_calculates_exactly() {
    for (text, printed) in [
        ("cost + 0.1", "370370367.470370367"),
        ("cost * 1000 - 370370367370", "0.370367"),
        ("cost > 370370367.37", "True"),
        ("cost | round(2)", "370370367.37"),
        ("cost | int", "370370367"),
        ("[0.1, 0.2, a] | sum", "7.3"),
        ("0.1 + 0.2", "0.3"),
        ("a * 1.1", "7.7"),
        ("(a + 1) / 2", "4.0"),
        ("a / 3", "2.3333333333333335"),
        ("ps | map(attribute='row') | join", "13"),
    ] {
        let solved = solve(&format!(
            "board.size = [1, 4]\npieces.m = {{ moves = 'W', cost = 123456789.123456789 }}\n\
             query = {{ ask = 'path', piece = 'm', from = [1, 1], to = [1, 4] }}\noutput.text = \"{{{{ {text} }}}}\""
        ));
        assert_eq!(solved, Ok(printed.into()), "{text}");
    }
}
