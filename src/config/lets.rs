//! [let]: values with names, and the flag that replaces them.

use crate::base::{Error, Result, limits, quoted};
use crate::formula::{Expression, Names, Outline, Provenance};
use crate::input::{Derived, Grammar, is_name, is_reserved};
use crate::text::{SpannedValue, Value, unknown};

/// A name of [let], and the text of the value that takes the place of its own.
pub(crate) type Replacement = (String, String);

/// Adds the names of [let] to those of `input`.
pub(super) fn read_lets(
    top: &SpannedValue,
    replacements: &[Replacement],
    input: &mut Grammar,
) -> Result<()> {
    let entries = top.read("let", SpannedValue::entries)?.unwrap_or_default();
    limits::NAMED_VALUES.check(entries.len())?;
    check_replacements(entries, replacements)?;
    for (index, (key, written)) in entries.iter().enumerate() {
        let name = key.text()?;
        check_new_name(name, &input.names).map_err(|error| key.blame(error))?;
        let item = match replacements.iter().find(|(own, _)| own == name) {
            Some((_, text)) => SpannedValue::of_setting(name, text)?,
            None => written.clone(),
        };
        let expression = Expression::of_item(&item, &input.names).map_err(|error| {
            let is_to_blame = |later: &&str| error.message().contains(&quoted(later).to_string());
            let mut later = entries[index + 1..].iter().filter_map(|(key, _)| key.as_text());
            match later.find(is_to_blame) {
                Some(later) => {
                    error.help(format!("define `{later}` before `{name}`, which uses it"))
                }
                None => error,
            }
        })?;
        let sources = expression.slots();
        if let Some(&last_source) = sources.last() {
            let slot = input.names.add(name, Provenance::Derived(sources));
            input.derived.push(Derived { slot, last_source, expression, item });
        } else {
            let value = expression.evaluate(&Outline::default(), |_| Value::None);
            input.names.add(name, Provenance::Fixed(value.map_err(|error| item.blame(error))?));
        }
        input.own_keys.push(key.clone());
    }
    Ok(())
}

fn check_replacements(
    entries: &[(SpannedValue, SpannedValue)],
    replacements: &[Replacement],
) -> Result<()> {
    let names = entries.iter().filter_map(|(key, _)| key.as_text());
    for (name, value) in replacements {
        if entries.is_empty() {
            let message = format!("{} cannot be replaced, since there is no [let]", quoted(name));
            return Err(Error::new(message).help("name the value under [let], and use that name"));
        }
        if !names.clone().any(|known| known == name) {
            return Err(unknown("name of [let]", name, names));
        }
        if replacements.iter().any(|(other, rival)| other == name && rival != value) {
            return Err(Error::new(format!("{} is given two values", quoted(name))));
        }
    }
    Ok(())
}

/// Refuses a name that a formula could not use, or that is one of `names` already.
pub(super) fn check_new_name(name: &str, names: &Names) -> Result<()> {
    let fault = match names.slot(name).map(|slot| names.provenance(slot)) {
        _ if !is_name(name) => "is no name that a formula can use",
        _ if is_reserved(name) => "already has a meaning in formulas",
        Some(Provenance::Read) => "is also a name read",
        Some(Provenance::Fixed(_) | Provenance::Derived(_)) => "is also a name of [let]",
        Some(Provenance::Looped) => "is also a name of `for`",
        None => return Ok(()),
    };
    Err(Error::new(format!("{} {fault}", quoted(name))).help("choose another name"))
}
