//! A formula may look only for symbols that the legend has.

use crate::support::{answer, refusal};

fn config(when: &str) -> String {
    format!(
        "state.keys.symbols = 'x'\n[board]\nmap = 'S x G'\nlegend = {{ x = 'floor', lava = 'floor', 10-99 = 'floor' }}\n\
         [pieces]\np = {{ moves = 'W', when = \"{when}\" }}\n[query]\nask = 'path'\npiece = 'p'"
    )
}

#[test]
fn a_symbol_that_the_legend_lacks_is_refused() {
    for (when, stray) in [
        ("there.symbol != 'X'", "X"),
        ("'wall' != here.symbol", "wall"),
        ("there.symbol not in ['x', 'y']", "y"),
        ("there.symbol in ('x', 'xG')", "xG"),
        ("there.symbol in 'xyG'", "y"),
        ("there.symbol in 'a-x'", "-"),
        ("there.symbol != '100'", "100"),
        ("'y' not in [here.symbol, there.symbol]", "y"),
        ("[here.symbol, there.symbol] != ['x', 'y']", "y"),
        ("there.symbol != ('x' if here.row else 'y')", "y"),
        ("there.symbol != ['x', 'y'][here.row]", "y"),
        ("there.symbol != 'xy'[here.row]", "y"),
        ("there.symbol | lower != 'G'", "G"),
        ("'y' not in keys", "y"),
        ("keys + 'xy' != ''", "y"),
    ] {
        let error = refusal(&config(when));
        assert!(error.message().ends_with(&format!("found `{stray}`")), "{when}: {error}");
        assert_eq!(error.line(), Some(6));
    }
    let until = config("true") + "\nuntil = \"here.symbol == 'g'\"";
    assert_eq!(refusal(&until).line(), Some(10));
}

#[test]
fn what_can_match_is_lawful() {
    for when in [
        "(there + up).symbol == ''",
        "there.symbol in 'xG' and there.symbol not in ['lava', '#', '42']",
        "there.symbol | lower in ['x', 'g'] and there.symbol | upper != 'LAVA'",
        "there.symbol[0] != 'l' and 'av' not in there.symbol",
        "there.symbol < 'z' and 'y' != 'z'",
    ] {
        assert_eq!(answer(&config(when))["cost"], 2, "{when}");
    }
}

#[test]
fn a_map_that_is_read_holds_only_the_legend_s_symbols() {
    let problem = "input = { read = 'map:chars', require = \"map[0][0] != 'x'\" }\noutput.text = '{{ cost }}'\n\
        query = { ask = 'path', piece = 'wazir' }";
    assert!(refusal(problem).message().ends_with("found `x`"));
}

#[test]
fn a_library_s_piece_may_know_other_symbols() {
    let folder = tempfile::tempdir().unwrap();
    let [library, config] = ["library.toml", "config.toml"].map(|name| folder.path().join(name));
    std::fs::write(library, "pieces.p = { moves = 'W', when = \"there.symbol != '~'\" }").unwrap();
    let text = "include = 'library.toml'\nboard.map = 'S.G'\nquery = { ask = 'path', piece = 'p' }";
    std::fs::write(&config, text).unwrap();
    let answers = wazir::Registry::standard().load(&config).unwrap().run().unwrap();
    assert_eq!(serde_json::to_value(&answers[0]).unwrap()["cost"], 2);
}
