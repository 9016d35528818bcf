//! Templates: the direct writer against the interpreter, and that against minijinja as it comes.

use std::sync::LazyLock;

use minijinja::{Environment, UndefinedBehavior, context};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;
use wazir::{Registry, Result};

const NAMES: [&str; 7] =
    ["n", "board.rows", "half.cost", "tiny.cost", "word", "nothing.cost", "cell"];

/// The grid has more entries than a table formats one by one.
const PROBLEM: &str = "
input = { cases = 'eof', read = 'n word:square cell:cell' }
board = { size = [14, 300], place.wall = [[4, 4], [9, 200]] }
pieces = { h = { moves = 'W', cost = 0.5 }, t = { moves = 'W', cost = 1234.0625 }, f = { moves = 'W', cost = 29 } }
query = [
  { name = 'half', ask = 'path', piece = 'h', from = [1, 1], to = [1, 2] },
  { name = 'tiny', ask = 'path', piece = 't', from = [1, 1], to = [1, 2] },
  { name = 'nothing', ask = 'path', piece = 'W', from = [1, 1], to = [4, 4] },
  { name = 'field', ask = 'distances', piece = 'f', from = [1, 1] },
]";

fn solved(config: &str, input: &str) -> Result<String> {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::standard);
    let (file, mut out) = (tempfile::NamedTempFile::with_suffix(".toml")?, Vec::new());
    std::fs::write(&file, config)?;
    REGISTRY.solve(file.path().to_str().unwrap(), input.as_bytes(), &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

fn printed(template: &str) -> Result<String> {
    solved(&format!("{PROBLEM}\noutput.text = {}", json!(template)), "-12 e4 2 3")
}

fn joined(parts: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(parts, 0..5).prop_map(|parts| parts.concat())
}

fn plain_part() -> impl Strategy<Value = String> {
    const ARGUMENTS: [&str; 11] = [
        "",
        "(sep=007)",
        "(sep='}}')",
        "(sep=\"\\t\", none='')",
        "(none=0x10)",
        "(',', 3)",
        "(width=20, align='center')",
        "(width=1_0, align=\"left\",)",
        "(sep=1.50)",
        "(sep=true)",
        "(sep='a' 'b')",
    ];
    const TEXTS: [&str; 7] =
        ["a { b } ", "\n", "\r\n ", "{# x #}", "{%\traw\t%}{{ n }}{% endraw %}", " é ", "}}"];
    prop_oneof![
        select(&TEXTS[..]).prop_map(String::from),
        (select(&NAMES[..]), select(&["", "-", "+"][..]))
            .prop_map(|(name, trim)| format!("{{{{{trim} {name} {trim}}}}}")),
        (select(&["field.grid", "cell", "word"][..]), select(&ARGUMENTS[..]))
            .prop_map(|(name, arguments)| format!("{{{{ {name}|table{arguments} }}}}")),
    ]
}

fn expression() -> impl Strategy<Value = String> {
    const LEAVES: [&str; 11] =
        ["n", "half", "word", "nothing", "cell", "2", "'ab'", "z", "ns.v", "range(3)", "ns"];
    const FORMS: [&str; 27] = [
        "A + B",
        "A ~ B",
        "A * 2",
        "A < B",
        "A <= B",
        "A > B",
        "A >= B",
        "0 < A < B",
        "[A, B]",
        "(A, B)",
        "{'k': A}",
        "A[1:]",
        "A or B",
        "A and B",
        "A if B else 1",
        "[A, B] | min",
        "[A, B] | sort | join('-')",
        "A | string | replace('a', 'xy')",
        "'%5s' | format(A)",
        "A | reverse | list",
        "A | zip(B) | list",
        "A is even",
        "A is lt(B)",
        "A | int",
        "dict(k=A)",
        "namespace(none=A).none",
        "range(7, -3, -4) | list",
    ];
    select(&LEAVES[..]).prop_map(String::from).prop_recursive(2, 8, 2, |inner| {
        (select(&FORMS[..]), inner.clone(), inner).prop_map(|(form, first, second)| {
            format!("({})", form.replace('A', &first).replace('B', &second))
        })
    })
}

fn statement() -> impl Strategy<Value = String> {
    const FORMS: [&str; 9] = [
        "{% if A %}B{% else %}<no>{% endif %}",
        "{% for z in [A, 1] %}B{{ loop.nextitem is defined }}{% else %}none{% endfor %}",
        "{% for z in range(4) if z > 0 %}B{% if A %}{% break %}{% endif %}{% endfor %}",
        "{% set z = A %}B{{ z }}",
        "{% set ns.v = (A) | string %}B{{ ns.v }}",
        "{% set z %}B{% endset %}{{ z | length }}",
        "{% macro m(z) %}B{% endmacro %}{{ m(A) }}",
        "{%\traw\t%}{% set a = b %}{%\tendraw %}B",
        "{% autoescape true %}<b>{{ '<' }}B{% endautoescape %}",
    ];
    expression().prop_map(|code| format!("{{{{ {code} }}}}")).prop_recursive(2, 6, 2, |inner| {
        (select(&FORMS[..]), expression(), joined(inner))
            .prop_map(|(form, code, body)| form.replace('A', &code).replace('B', &body))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_direct_writer_prints_what_the_interpreter_prints(source in joined(plain_part())) {
        // A statement sends a template to the interpreter, and `list` hides that the grid is a table.
        let interpreted = format!("{{% set z = 1 %}}{}", source.replace("grid|", "grid|list|"));
        prop_assert_eq!(printed(&source).ok(), printed(&interpreted).ok());
    }

    #[test]
    fn the_checks_change_no_result_that_minijinja_gives(body in statement()) {
        let source = format!("{{% set z = 1 %}}{{% set ns = namespace(v=3) %}}{body}.");
        let mut plain = Environment::new();
        plain.set_undefined_behavior(UndefinedBehavior::Strict);
        let scope = context!(n => -12, half => 0.5, word => "e4", nothing => (), cell => vec![2, 3]);
        let expected = plain.render_str(&source, scope).ok();
        let ours = printed(&format!("{{% set half, nothing = half.cost, nothing.cost %}}{source}"));
        // Only a null, or a string beside a number, may make an error of a result.
        let is_refused = |why: &str| why.contains("a null cannot") && source.contains("nothing") || why.contains("is a string");
        if !ours.as_ref().is_err_and(|error| is_refused(error.message())) {
            prop_assert_eq!(ours.ok(), expected.map(|text| text + "\n"));
        }
    }
}

#[test]
fn the_problem_gives_every_name_its_value() {
    let all = NAMES.map(|name| format!("{{{{ {name} | default('-', true) }}}}")).join(" ");
    assert_eq!(printed(&all).unwrap(), "-12 14 0.5 1234.0625 e4 - [2, 3]\n");
}

#[test]
fn digits_are_those_of_display() {
    let values = (1..20_000).chain((1..100_000_000).rev().step_by(997));
    let lines: String = values.map(|value| format!("{value}\n")).collect();
    let echo = "input = { cases = 'eof', read = 'n' }\nboard.size = 1\nquery.ask = 'safe'\noutput.text = '{{ n }}'";
    assert!(solved(echo, &lines).unwrap() == lines);
}

#[test]
fn a_long_list_that_is_searched_again_and_again_has_what_a_walk_through_it_finds() {
    let lists = [
        "range(0, 90, 7) | list",
        "field.grid[2]",
        "range(30) | map('string') | list",
        "[1, 2.5, 3, 4, 5, 6, 7, 8, 9, 14]",
    ];
    let items = ["at", "at * 29", "at | string", "at / 2"];
    for (list, item) in
        [(0, 0), (1, 1), (2, 2), (3, 0), (3, 3)].map(|(list, item)| (lists[list], items[item]))
    {
        let each = |test: String| {
            printed(&format!("{{% set all = {list} %}}{{% for at in range(40) %}}{{{{ 1 if {test} else 0 }}}}{{% endfor %}}")).unwrap()
        };
        let found = each(format!("({item}) in all"));
        assert_eq!(found, each(format!("all | select('eq', {item}) | list")), "{list}");
        assert!(found.contains('1') && found.contains('0'), "{list}");
    }
    let config = "input.read = 'n'\nboard.size = 'n'\nquery = { ask = 'path', piece = 'F', from = [1, 1], to = [12, 12] }\n";
    let text = "{% for r in range(1, 13) %}{% for c in range(1, 13) if [r, c] in cells %}{{ c - r }}{% endfor %}{% endfor %}";
    assert_eq!(
        solved(&format!("{config}output.text = '{text}'"), "12").unwrap().trim(),
        "0".repeat(12)
    );
}
