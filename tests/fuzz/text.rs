//! No notation, template, grammar or judge's input may panic, hang or exhaust memory.
//! CONTRIBUTING.md says how to run this.
#![no_main]

use wazir::{Piece, Registry, Result};

const INPUT: &str = "2 3 1 1 a1\nS.#\n..G\n";

fn solve(read: &str, template: &str, input: &str) -> Result<()> {
    let [read, template] = [read, template].map(serde_json::Value::from);
    let config = format!(
        "input = {{ cases = 'eof', read = {read} }}\nboard = {{ size = [2, 3], legend.'0-99'.cost = 'symbol' }}\n\
         query = {{ ask = 'path', piece = 'king' }}\noutput.text = {template}"
    );
    Registry::standard().parse(&config)?.solve(input.as_bytes(), std::io::sink()).map(drop)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = "n m start:cell at:square map:chars";
    let rest = text.get(1..).unwrap_or("");
    let outcome = match text.bytes().next().unwrap_or(0) % 6 {
        0 => Piece::named(rest).map(drop),
        1 => solve(read, rest, INPUT),
        2 => solve(rest, "{{ cost }}", INPUT),
        3 => solve(read, "{{ cost }}", rest),
        4 => solve("n wall:cell*n map:tokens", "{{ map }}", rest),
        _ => solve("map:fen", "{{ cost }}", rest),
    };
    let _ = outcome.map_err(|error| error.to_string());
});
