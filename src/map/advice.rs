//! What to do about a symbol that the legend lacks. An entry is proposed only where it is likely to
//! be right: one for a bracket or a comma would turn a list into a maze.

use super::numbered::is_number;

/// Tiled's CSV has -1 for no tile, and counts tiles from 0. The top four bits flip a tile, which may
/// make its number negative.
pub(super) const TILED_EXPORT: &str = "if Tiled exported this, write under [board] \
    `legend = { \"-1\" = \"floor\", \"0-4294967295\" = \"wall\", \"-2147483648--2\" = \"wall\" }`, \
    which covers flipped tiles too; otherwise say there what the numbers mean, as in \
    `legend = { \"-1\" = \"wall\", \"0-99\" = { cost = \"symbol\" } }`";

pub(super) fn advice(symbol: &str) -> String {
    if let Some([yes, no]) = truth_values(symbol) {
        format!(
            "say under [board] which is open: `legend = {{ {yes} = \"floor\", {no} = \"wall\" }}`, \
             or `legend = {{ {yes} = \"wall\", {no} = \"floor\" }}`"
        )
    } else if symbol.parse::<f64>().is_ok_and(f64::is_finite) {
        "say under [board] what the numbers mean, as in `legend = { 0 = \"floor\", 1 = \"wall\" }`, \
         for costs `legend = { \"0-99\" = { cost = \"symbol\" } }`, or for plain values `legend = \"numbers\"`"
            .into()
    } else if symbol.contains(' ') && symbol.split_whitespace().all(is_number) {
        "if the commas are decimal points, set the fields apart with semicolons; otherwise use one \
         delimiter throughout"
            .into()
    } else if let "S" | "G" = symbol {
        let mark = if symbol == "S" { "start" } else { "goal" };
        format!(
            "`{symbol}` is no {mark} where the legend has one of its own, so list it there: \
             `{symbol} = \"{mark}\"`, or `{symbol} = \"floor\"`"
        )
    } else if symbol == "..."
        || symbol.contains(['[', ']', '{', '}', '(', ')', ',', ';', '"', '\''])
    {
        "this looks like the punctuation of some other format; a map holds only its cells".into()
    } else if matches!(symbol, "@" | "$") {
        format!(
            "for a Sokoban level, write `format = \"sokoban\"` under [board]; otherwise say there which \
             tile it is, as in `legend = {{ {symbol:?} = \"wall\" }}`"
        )
    } else if let Some(unseen) = symbol.chars().find(|&c| is_invisible(c)) {
        format!("it holds the invisible character U+{:04X}: remove that", u32::from(unseen))
    } else {
        format!(
            "if it is meant, say under [board] which tile it is, as in `legend = {{ {symbol:.20?} = \"wall\" }}`"
        )
    }
}

/// True and false, spelt as `symbol` spells one of them.
fn truth_values(symbol: &str) -> Option<[&'static str; 2]> {
    let spellings = [["True", "False"], ["true", "false"], ["TRUE", "FALSE"]];
    spellings.into_iter().find(|pair| pair.contains(&symbol))
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Whether `text` has a word of three different letters, and is not just a value of some language.
pub(super) fn is_prose(text: &str) -> bool {
    let is_word = |letters: &[u8]| {
        letters.iter().all(u8::is_ascii_alphabetic)
            && letters[0] != letters[1]
            && letters[1] != letters[2]
    };
    text.split_whitespace().any(|word| {
        !is_number(word) && truth_values(word).is_none() && word.as_bytes().windows(3).any(is_word)
    })
}
