//! Finds names, and suggests the nearest when one is misspelt.

use crate::base::{Cause, Error, Result, quoted};

/// The error for a `name` that is not a known `what`.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    unknown_among(what, name, &Vec::from_iter(known))
}

/// It is not generic, so it is compiled once.
#[cold]
fn unknown_among(what: &str, name: &str, known: &[&str]) -> Error {
    let error = Error::new(format!("unknown {what} {}", quoted(name))).because(Cause::UnknownName);
    let listed = || known[..known.len().min(24)].join(", ");
    match nearest(name, known) {
        Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
        None if known.is_empty() => error,
        None if known.len() > 24 => error.help(format!("expected one of: {}, ...", listed())),
        None => error.help(format!("expected one of: {}", listed())),
    }
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    if !(2..=60).contains(&name.len()) {
        return None;
    }
    let name = name.to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    let short = known.iter().filter(|other| other.len() <= 60);
    let (distance, nearest) =
        short.map(|&other| (distance(other), other)).min_by_key(|pair| pair.0)?;
    (distance <= name.len().div_ceil(3)).then_some(nearest)
}

/// The entry called `name`: exactly, or else in another letter case.
pub(crate) fn lookup<'a, N: AsRef<str>, T>(
    what: &str,
    name: &str,
    entries: &'a [(N, T)],
) -> Result<&'a T> {
    let named =
        |same: fn(&str, &str) -> bool| entries.iter().find(|(key, _)| same(key.as_ref(), name));
    named(|a, b| a == b)
        .or_else(|| named(str::eq_ignore_ascii_case))
        .map(|(_, entry)| entry)
        .ok_or_else(|| unknown(what, name, entries.iter().map(|(key, _)| key.as_ref())))
}
