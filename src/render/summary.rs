//! An answer in one line.

use super::words::{amount, counted, grouped};
use crate::ask::{Answer, AnswerView, Status};
use crate::base::{Number, printable};
use crate::board::{Side, Standing};
use crate::geometry::Node;
use crate::text::Value;

/// A count with more digits than this is given in scientific notation.
const PLAIN_DIGITS: usize = 30;

/// The query's name, the question, and those fields of the answer that were asked for.
pub(super) fn summary(answer_view: AnswerView) -> String {
    let answer = answer_view.answer;
    let names = answer.name.as_deref().map(String::from).into_iter().chain(answer.item_phrase());
    let name = names.reduce(|name, item| format!("{name} {item}"));
    let name = name.map_or(String::new(), |name| format!("{name}: "));

    let findings = findings(answer_view).join(", ");
    let colon = if findings.is_empty() { "" } else { ": " };
    printable(&format!("{name}{}{colon}{findings}", question(answer_view)))
}

pub(super) fn piece_name<'a>(answer_view: AnswerView<'a>, standing: Standing) -> &'a str {
    answer_view.pieces.get(standing.piece.0 as usize).map_or("piece", |name| name)
}

/// What was asked, as in `king path from [1, 1] to [1, 8]`.
pub(super) fn question(answer_view: AnswerView) -> String {
    let Answer { ask, drawing, status, .. } = answer_view.answer;
    let Some(mover) = drawing.mover else { return ask.name.into() };
    let ends = |word: &str, nodes: &[Node], noun: &str| match nodes {
        [] => String::new(),
        &[only] => format!(" {word} {}", answer_view.label(only)),
        _ => format!(" {word} {}", counted(nodes.len(), noun)),
    };
    let end = answer_view.markings().path.last();
    let misses_goals = end.is_some_and(|end| drawing.goals.binary_search(end).is_err());
    let falls_short = drawing.toward || *status == Status::Partial || misses_goals;
    let goals = if drawing.ends_anywhere {
        " to anywhere".into()
    } else {
        ends(if falls_short { "towards" } else { "to" }, &drawing.goals, "goal")
    };
    let side = if mover.side == Side::Black { "black " } else { "" };
    let starts = ends("from", &drawing.starts, "start");
    format!("{side}{} {}{starts}{goals}", piece_name(answer_view, mover), ask.name)
}

fn findings(answer_view: AnswerView) -> Vec<String> {
    let (answer, markings) = (answer_view.answer, answer_view.markings());
    let ending = match answer.status {
        Status::Stopped => "stopped at the limit, so nothing is known",
        Status::Unreachable => "unreachable",
        Status::Impossible => "impossible",
        Status::Blocked if answer.drawing.can_start => {
            "blocked, as the piece cannot end on any goal"
        }
        Status::Blocked => "blocked, as the piece cannot stand on any start",
        Status::Found | Status::Partial => {
            let end = if answer.status == Status::Partial { markings.path.last() } else { None };
            let end = end.map(|&end| format!("partial, ending at {}", answer_view.label(end)));
            let said = answer.fields.with(markings.also_said).without(markings.unsaid);
            let fields = answer.ask.each_field().filter(|&(field, _)| said.has(field));
            let phrases =
                fields.filter_map(|(field, spec)| phrase(spec.phrase?, answer.get(field)));
            let mut all: Vec<_> = end.into_iter().chain(phrases).collect();
            all.extend((all.is_empty() && answer.ask.can_fail()).then(|| "found".into()));
            return all;
        }
    };
    vec![ending.into()]
}

/// Puts `value` into the `pattern` of its field. It is `None` if the field has no value.
fn phrase(pattern: &str, value: Value) -> Option<String> {
    let is_count = pattern.starts_with("{}");
    let number = match value {
        Value::Truth(holds) => {
            return Some(format!("{}{pattern}", if holds { "" } else { "not " }));
        }
        Value::Record(entries) => return phrase(pattern, entries.first()?.1.clone()),
        Value::Number(Number::Whole(count)) if is_count => grouped(count),
        Value::Number(number) => amount(number),
        Value::List(items) => grouped(items.len()),
        Value::Count(digits) if digits.len() > PLAIN_DIGITS => {
            format!("about {}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1)
        }
        Value::Count(digits) => grouped(digits),
        _ => return None,
    };
    Some(pattern.replace("(s)", if number == "1" { "" } else { "s" }).replace("{}", &number))
}
