//! A table of words and numbers, as text or as Markdown.

use super::words::{markdown, padding, width};

/// Headings, and rows under them.
pub(crate) struct TextTable {
    pub(super) rows: Vec<Vec<String>>,
    /// So many columns hold words and are set to the left; the rest hold numbers.
    pub(super) wordy: usize,
}

impl TextTable {
    /// Pads each column to one width.
    fn aligned(mut self) -> Vec<Vec<String>> {
        for column in 0..self.rows[0].len() {
            let widest = self.rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
            for entry in self.rows.iter_mut().map(|row| &mut row[column]) {
                let at = if column < self.wordy { entry.len() } else { 0 };
                entry.insert_str(at, &padding(entry, widest));
            }
        }
        self.rows
    }

    pub(super) fn text(self) -> String {
        self.aligned().iter().map(|row| row.join("  ") + "\n").collect()
    }

    pub(super) fn markdown(mut self) -> String {
        self.rows.iter_mut().flatten().for_each(|entry| *entry = markdown(entry));
        let (wordy, mut rows) = (self.wordy, self.aligned());
        let rule = |(column, heading): (usize, &String)| {
            "-".repeat(width(heading) - 1) + if column < wordy { "-" } else { ":" }
        };
        rows.insert(1, rows[0].iter().enumerate().map(rule).collect());
        rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }
}
