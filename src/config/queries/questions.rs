//! Finds the question that a table asks, and holds it to that question's keys.

use std::sync::LazyLock;

use crate::ask::{Ask, Key, NewQuestion, POSITION_QUESTIONS, QUESTIONS, Question};
use crate::base::{Error, Result};
use crate::text::SpannedValue;

pub(crate) static BY_NAME: LazyLock<Vec<(&str, NewQuestion)>> =
    LazyLock::new(|| QUESTIONS.iter().map(|&new| (new().ask().name, new)).collect());

/// Every question, about one piece or several.
pub(crate) fn all_questions() -> impl Iterator<Item = Box<dyn Question>> {
    QUESTIONS.iter().chain(POSITION_QUESTIONS).map(|new| new())
}

/// Every key that some question takes, once.
pub(crate) static ALL_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let mut all = Vec::<Key>::new();
    for key in all_questions().flat_map(|question| question.keys()) {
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
    let of_one = ask.choice("question", &BY_NAME)?();
    let of_several = table.get("movers").and_then(|_| of_positions(of_one.ask().name));
    Ok(of_several.unwrap_or(of_one))
}

fn of_positions(name: &str) -> Option<Box<dyn Question>> {
    POSITION_QUESTIONS.iter().map(|new| new()).find(|question| question.ask().name == name)
}

pub(super) fn refuse_other_keys(table: &SpannedValue, ask: &Ask, own: &[Key]) -> Result<()> {
    for (key, _) in table.entries()? {
        let name = key.text()?;
        if own.iter().all(|own| own.name != name) {
            let own: Vec<_> = own.iter().map(|key| key.name).collect();
            let needs_movers = of_positions(ask.name)
                .is_some_and(|it| it.keys().iter().any(|key| key.name == name));
            if needs_movers {
                return Err(key
                    .error(format!("`{name}` needs `movers`"))
                    .help("say which pieces may move"));
            }
            let with = if ask.is_of_positions() { " with `movers`" } else { "" };
            let error = Error::new(format!("a `{}` query{with} has no key `{name}`", ask.name));
            return Err(key.blame(error.help(format!("its keys are: {}", own.join(", ")))));
        }
    }
    Ok(())
}
