//! The notes on a path, as lines of text.

use super::words::counted;
use crate::query::AnswerView;
use crate::space::Note;

/// A line for each of the first notes, at `most` in all.
pub(super) fn note_lines(notes: &[Note], answer_view: AnswerView, most: usize) -> Vec<String> {
    let shown = if notes.len() > most { most - 1 } else { notes.len() };
    let line = |note: &Note| {
        format!("step {}, at {}: {}", note.step, answer_view.label(note.cell), note.text)
    };
    let rest =
        (shown < notes.len()).then(|| format!("and {}", counted(notes.len() - shown, "more note")));
    notes[..shown].iter().map(line).chain(rest).collect()
}
