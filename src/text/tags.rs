//! Finds the tags of a template, and adjusts them where minijinja would not serve as it is.

use super::jinja::words;
use crate::error::Error;

/// The code inside each `{{ }}` and `{% %}`, with its offset.
pub(super) fn tags(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at += source[at..].find('{')? + 1;
            let close = match source.as_bytes().get(at)? {
                b'{' => "}}",
                b'%' => "%}",
                b'#' => {
                    at += source[at..].find("#}")?;
                    continue;
                }
                _ => continue,
            };
            let (start, rest) = (at + 1, &source[at + 1..]);
            let mut words = words(rest).into_iter().map(|(at, _)| at);
            let len = words.find(|&at| rest[at..].starts_with(close)).unwrap_or(rest.len());
            at = start + len;
            if rest[..len].trim_matches([' ', '-', '+']) == "raw" && close == "%}" {
                at += source[at..].find("endraw")?;
            }
            return Some((start, &rest[..len]));
        }
    })
}

/// Where text was put into a template, and how much, in the order of the template as written.
#[derive(Default)]
pub(super) struct Insertions(Vec<(usize, usize)>);

impl Insertions {
    /// The template as minijinja is given it. `table`'s argument `none` becomes `NONE`, since its
    /// parser takes the word for the constant. Each `set` goes through the filter `bounded`, since
    /// fuel counts steps, and one step in a loop can double a value or nest it deeper.
    pub(super) fn adjust(source: &str) -> (String, Self) {
        let (mut adjusted, mut edits) = (source.to_owned(), Vec::new());
        for (start, code) in tags(source) {
            let words = words(code);
            for four in words.windows(4) {
                if let [(_, "(" | ","), (at, "none"), (_, "="), (_, next)] = four
                    && *next != "="
                {
                    adjusted.replace_range(start + at..start + at + 4, "NONE");
                }
            }
            let is_set = words
                .iter()
                .find(|(_, word)| !matches!(*word, "-" | "+"))
                .is_some_and(|(_, word)| *word == "set");
            if let Some((equals, _)) = words.iter().find(|(_, word)| is_set && *word == "=") {
                edits.extend([
                    (start + equals + 1, "("),
                    (start + code.trim_end_matches(['-', '+']).len(), ")|bounded "),
                ]);
            }
        }
        edits.iter().rev().for_each(|&(at, text)| adjusted.insert_str(at, text));
        (adjusted, Self(edits.into_iter().map(|(at, text)| (at, text.len())).collect()))
    }

    /// Moves the mark of `error` back to the template as written.
    pub(super) fn locate(&self, error: Error) -> Error {
        let back = |at: usize| {
            self.0.iter().fold(
                at,
                |at, &(place, len)| if at > place { at.saturating_sub(len).max(place) } else { at },
            )
        };
        match error.span() {
            Some(span) => error.at(back(span.start)..back(span.end)),
            None => error,
        }
    }
}
