//! Past a stated limit comes a refusal that names it, within 2 GiB of address space.
#![cfg(target_os = "linux")]

use crate::Folder;

#[test]
fn each_limit_is_named() {
    let board =
        |board: &str, query: &str| format!("board = {{ {board} }}\nquery = {{ {query} }}\n");
    let walk =
        |rest: &str| board("size = 8", "ask = 'distances', piece = 'p0', from = 'a1'") + rest;
    let chain = |link: &dyn Fn(usize) -> String| {
        (0..40).map(|at| format!("pieces.p{at} = {}\n", link(at + 1))).collect::<String>()
            + "pieces.p40 = 'N'"
    };
    let printing = |text: &str| walk(&format!("pieces.p0 = 'N'\noutput.text = \"{text}\""));
    let cases = [
        (format!("#{}", " ".repeat(17 << 20)), "bytes in a config"),
        (format!("a = [{}]", "1,".repeat(2_100_000)), "values in a config"),
        (board("size = 4_000_000_000", "ask = 'safe'"), "along a side"),
        (
            board("size = [3_000_000, 3_000_000, 3_000_000]", "ask = 'safe'"),
            "cells on a bounded board",
        ),
        (board("fen = '9999999999'", "ask = 'safe'"), "cells in a map"),
        (board("size = 1_000_000", "ask = 'safe', fields = ['mask']"), "`mask`"),
        (board("size = 1_000_000", "ask = 'safe', fields = ['cells']"), "items in a list"),
        (board("size = 3000", "ask = 'graph', piece = 'king'"), "nodes in a graph"),
        (
            board(
                "size = 1_000_000_000, place.queen = [9, 9]",
                "ask = 'safe', limit = 10_000_000_000",
            ),
            "past the limit of",
        ),
        (
            board("size = 300", "ask = 'graph', piece = 'queen', fields = ['edges']"),
            "edges in a graph",
        ),
        (
            board("size = 'unbounded'", "ask = 'distances', piece = 'fW', from = [0, 0]"),
            "raise `limit`",
        ),
        (walk(&chain(&|next| format!("'p{next}'"))), "nesting"),
        (walk(&format!("pieces.p0 = [{}]", "'NNN', ".repeat(300))), "moves in a piece"),
        (printing(&format!("{{{{ 1{} }}}}", "+1".repeat(600))), "bytes in an expression"),
        (
            printing(
                "{% set s = namespace(a='x') %}{% for i in range(40) %}{% set s.a = s.a ~ s.a %}{% endfor %}",
            ),
            "bytes of text",
        ),
        (
            printing(
                "{% set s = namespace(a=[]) %}{% for i in range(99999) %}{%- set s.a = [s.a] -%}{% endfor %}",
            ),
            "nesting",
        ),
        (printing(&"x".repeat(20_000)), "bytes in a template"),
        (
            printing(
                "{% for a in range(9999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            ),
            "work in a template",
        ),
    ];
    let folder = Folder::new();
    for (config, name) in cases {
        folder.with("a.toml", config).run_capped("run a.toml").ends(3, &["limit", name]);
    }
    (0..40).for_each(|at| {
        _ = folder.with(&format!("{at}.toml"), format!("include = ['{}.toml']", at + 1))
    });
    folder.run_capped("check 0.toml").ends(3, &["nesting"]);
    folder
        .with("a.toml", format!("a = {}", "[".repeat(100_000)))
        .run_capped("check a.toml")
        .ends(2, &["a.toml:1"]);
}

#[test]
fn a_raised_limit_ends_at_that_of_memory() {
    let config = "board.size = 'unbounded'\n\
                  query = { ask = 'distances', piece = 'fW', from = [0, 0], limit = 10_000_000_000 }";
    Folder::new()
        .with("a.toml", config)
        .run_within(1024, "run a.toml")
        .ends(3, &["limit of memory"]);
}

#[test]
fn runaway_states_and_formulas_end_at_their_place() {
    let config = |state: &str, hooks: &str| {
        format!(
            "board.map = 'S..#G'\nquery = {{ ask = 'path', piece = 'it', fields = ['cost'] }}\n\
             state = {{ {state} }}\npieces.it = {{ moves = 'W', {hooks} }}"
        )
    };
    let (huge, small) = ("n.max = 1_000_000_000_000", "n.max = 3");
    let deep = format!("when = '{}n{}'", "(".repeat(10_000), ")".repeat(10_000));
    let cases = [
        (config(&format!("{huge}, m.max = 9_999_999"), "when = 'n < m'"), 3, "too many states"),
        (
            config(huge, "when = 'n != -1 - here.col or n % 7', set.n = 'n + 1 + n % 2'"),
            3,
            "raise `limit`",
        ),
        (config(small, "when = '(n + 2) * 9223372036854775807'"), 2, "overflows"),
        (config(small, "when = '1 // n'"), 2, "divides by zero"),
        (config(small, "when = 'there.value + 1'"), 2, "`none`"),
        (config(small, &deep), 3, "in a formula"),
    ];
    let folder = Folder::new();
    for (config, status, says) in cases {
        folder.with("a.toml", config).run_capped("run a.toml").ends(status, &["a.toml", says]);
    }
}
