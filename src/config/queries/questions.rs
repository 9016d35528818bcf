//! Finds the question that a table asks, and holds it to that question's keys.

use std::sync::LazyLock;

use crate::ask::{Key, NewQuestion, QUESTIONS, Question};
use crate::base::{Error, Result};
use crate::text::SpannedValue;

pub(crate) static BY_NAME: LazyLock<Vec<(&str, NewQuestion)>> =
    LazyLock::new(|| QUESTIONS.iter().map(|&new| (new().ask().name, new)).collect());

/// Every key that some question takes, once.
pub(crate) static ALL_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let mut all = Vec::<Key>::new();
    for key in QUESTIONS.iter().flat_map(|new| new().keys()) {
        if all.iter().all(|known| known.name != key.name) {
            all.push(key);
        }
    }
    all
});

/// The question that `table` asks, once it is seen to have only keys that some question takes.
pub(super) fn read_question(table: &SpannedValue) -> Result<Box<dyn Question>> {
    let Some(ask) = table.check_keys(ALL_KEYS.iter().map(|key| key.name))?.get("ask") else {
        let others: Vec<_> = BY_NAME[1..].iter().map(|(name, _)| *name).collect();
        let example = format!("`ask = \"{}\"`, or one of {}", BY_NAME[0].0, others.join(", "));
        return table.require("ask", &example).map(|_| QUESTIONS[0]());
    };
    ask.choice("question", &BY_NAME).map(|new| new())
}

pub(super) fn refuse_other_keys(table: &SpannedValue, ask: &str, own: &[Key]) -> Result<()> {
    for (key, _) in table.entries()? {
        let name = key.text()?;
        if own.iter().all(|own| own.name != name) {
            let own: Vec<_> = own.iter().map(|key| key.name).collect();
            let error = Error::new(format!("a `{ask}` query has no key `{name}`"));
            return Err(key.blame(error.help(format!("its keys are: {}", own.join(", ")))));
        }
    }
    Ok(())
}
