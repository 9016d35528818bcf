//! The notes on a path, as lines of text.

use super::words::counted;
use crate::geometry::Shape;
use crate::space::Note;

/// A line for each of the first notes, at `most` in all.
pub(super) fn note_lines(notes: &[Note], shape: &Shape, most: usize) -> Vec<String> {
    let shown = if notes.len() > most { most - 1 } else { notes.len() };
    let line =
        |note: &Note| format!("step {}, at {}: {}", note.step, shape.label(note.cell), note.text);
    let rest =
        (shown < notes.len()).then(|| format!("and {}", counted(notes.len() - shown, "more note")));
    notes[..shown].iter().map(line).chain(rest).collect()
}
