//! What becomes of the state along a path, as lines of text.

use super::words::counted;
use crate::ask::AnswerView;
use crate::space::{Journey, Note};

/// The most lines of notes.
const LINES: usize = 24;

/// The state at each end, and then a line for each of the first notes.
pub(super) fn journey_lines(journey: &Journey, answer_view: AnswerView) -> Vec<String> {
    let Journey { first, last, notes, .. } = journey;
    let first = first.iter().map(|state| format!("state at the start: {state}"));
    let last = last.iter().map(|state| format!("state at the end: {state}"));
    let shown = if notes.len() > LINES { LINES - 1 } else { notes.len() };
    let line = |note: &Note| {
        format!("step {}, at {}: {}", note.step, answer_view.label(note.cell), note.text)
    };
    let rest =
        (shown < notes.len()).then(|| format!("and {}", counted(notes.len() - shown, "more note")));
    first.chain(last).chain(notes[..shown].iter().map(line)).chain(rest).collect()
}
