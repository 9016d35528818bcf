//! Refuses a formula that looks for a symbol which the legend lacks, since it would never find one.

use super::board::symbols::Symbols;
use crate::base::{Error, Result, quoted};
use crate::formula::{Formula, WrittenSymbol};
use crate::map::Legend;

/// `holds_symbols` says whether a name is that of a map, or of a set of symbols.
pub(super) fn check_symbols(
    formula: &Formula,
    legend: &Legend,
    holds_symbols: &dyn Fn(&str) -> bool,
) -> Result<()> {
    for written in formula.written_symbols(holds_symbols) {
        if let Some(stray) = stray_in(&written, legend) {
            return Err(refusal(&stray, &written, legend).at(written.span));
        }
    }
    Ok(())
}

/// The string, or the first character of it, that fits no symbol.
fn stray_in(written: &WrittenSymbol, legend: &Legend) -> Option<String> {
    let symbols = || legend.symbols().map(|(symbol, _)| written.seen(symbol));
    let is_symbol = |text: &str| {
        let is_as_written = matches!(Symbols::parse(text, legend), Ok(Symbols::One(_)));
        is_as_written && written.seen(text) == text || symbols().any(|symbol| symbol == text)
    };
    // The symbol off the board is the empty one.
    if written.text.is_empty() || is_symbol(written.text) {
        return None;
    }
    if !written.may_be_run {
        return Some(written.text.into());
    }
    let is_in_a_symbol = |part: &String| {
        let is_of_number = !legend.numbered.is_empty() && part.parse::<u8>().is_ok();
        is_of_number || is_symbol(part) || symbols().any(|symbol| symbol.contains(part))
    };
    written.text.chars().map(String::from).find(|part| !is_in_a_symbol(part))
}

fn refusal(stray: &str, written: &WrittenSymbol, legend: &Legend) -> Error {
    let help = if legend.get(stray).is_some() {
        format!("the filter gives {} in its place", quoted(&written.seen(stray)))
    } else if stray == "-" {
        "a string is no range here, so list each symbol".into()
    } else {
        "no cell can match it; correct it, add it to the legend, or take it out".into()
    };
    legend.unknown(stray).help(help)
}
