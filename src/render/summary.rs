//! An answer in one line.

use super::words::{amount, counted, grouped};
use crate::ask::{Answer, AnswerView, Ask, Field, Status};
use crate::base::error::printable;
use crate::board::{Side, Standing};
use crate::geometry::Node;

/// A count of routes with more digits than this is given in scientific notation.
const ROUTE_DIGITS: usize = 30;

/// The query's name, the question, and those fields of the answer that were asked for.
pub(super) fn summary(answer_view: AnswerView) -> String {
    let answer = answer_view.answer;
    let name = answer.name.as_ref().map_or(String::new(), |name| format!("{name}: "));

    let findings = findings(answer_view).join(", ");
    let colon = if findings.is_empty() { "" } else { ": " };
    printable(&format!("{name}{}{colon}{findings}", question(answer_view)))
}

pub(super) fn piece_name<'a>(answer_view: AnswerView<'a>, standing: Standing) -> &'a str {
    answer_view.pieces.get(standing.piece.0 as usize).map_or("piece", |name| name)
}

/// What was asked, as in `king path from [1, 1] to [1, 8]`.
pub(super) fn question(answer_view: AnswerView) -> String {
    let Answer { ask, drawing, cells, status, .. } = answer_view.answer;
    let Some(mover) = drawing.mover else { return ask.name().into() };
    let ends = |word: &str, nodes: &[Node], noun: &str| match nodes {
        [] => String::new(),
        &[only] => format!(" {word} {}", answer_view.label(only)),
        _ => format!(" {word} {}", counted(nodes.len(), noun)),
    };
    let falls_short = drawing.toward
        || *status == Status::Partial
        || cells.last().is_some_and(|last| drawing.goals.binary_search(last).is_err());
    let goals = if drawing.ends_anywhere {
        " to anywhere".into()
    } else {
        ends(if falls_short { "towards" } else { "to" }, &drawing.goals, "goal")
    };
    format!(
        "{}{} {}{}{goals}",
        if mover.side == Side::Black { "black " } else { "" },
        piece_name(answer_view, mover),
        ask.name(),
        ends("from", &drawing.starts, "start"),
    )
}

fn findings(answer_view: AnswerView) -> Vec<String> {
    let answer = answer_view.answer;
    let ending = match answer.status {
        Status::Stopped => "stopped at the limit, so nothing is known",
        Status::Unreachable => "unreachable",
        Status::Blocked if answer.drawing.can_start => {
            "blocked, as the piece cannot end on any goal"
        }
        Status::Blocked => "blocked, as the piece cannot stand on any start",
        Status::Found | Status::Partial => {
            let end = if answer.status == Status::Partial { answer.cells.last() } else { None };
            let end = end.map(|&end| format!("partial, ending at {}", answer_view.label(end)));
            let asked = answer.ask.fields().iter().filter(|&&field| answer.fields.has(field));
            let mut all: Vec<_> =
                end.into_iter().chain(asked.filter_map(|&field| finding(answer, field))).collect();
            all.extend((all.is_empty() && answer.ask.has_goals()).then(|| "found".into()));
            return all;
        }
    };
    vec![ending.into()]
}

/// `None` for a field that the board shows better, or that has no value.
fn finding(answer: &Answer, field: Field) -> Option<String> {
    let cost = answer.number().map(amount);
    let cells = || counted(answer.count, "cell");
    Some(match (field, answer.ask) {
        (Field::Cost, _) => format!("cost {}", cost?),
        (Field::Steps, _) => counted(answer.cells.len().checked_sub(1)?, "step"),
        (Field::Routes, _) => match answer.routes.split_at_checked(1)? {
            (first, rest) if rest.len() >= ROUTE_DIGITS => {
                format!("about {first}.{}e{} cheapest routes", &rest[..3], rest.len())
            }
            _ => counted(&answer.routes, "cheapest route"),
        },
        (Field::Covered, _) => format!("{} covered", counted(answer.covered, "cell")),
        (Field::Count, Ask::Distances) => format!("{} reached", cells()),
        (Field::Count, _) => cells(),
        (Field::Unreached, _) => format!("{} unreached", grouped(answer.unreached?)),
        (Field::Max, _) => format!("max cost {}", cost?),
        (Field::Touched, _)
            if answer.touched > Some(answer.count) || !answer.fields.has(Field::Count) =>
        {
            format!("{} touched", grouped(answer.touched?))
        }
        (Field::Cells, Ask::Moves) => counted(answer.cells.len(), "quiet move"),
        (Field::Captures, _) => counted(answer.captures.len(), "capture"),
        (Field::Nodes, _) => counted(answer.count, "node"),
        (Field::Edges, _) => counted(answer.edges, "edge"),
        (Field::Components, _) => counted(answer.components, "component"),
        (Field::Diameter, _) => format!("diameter {}", cost?),
        (Field::Chokepoints, _) => counted(answer.cells.len(), "chokepoint"),
        _ => return None,
    })
}
