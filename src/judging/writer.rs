//! Writes cases in the one form that a problem's grammar gives them.

use super::draft::{Draft, SymbolMap};
use crate::config::PlanData;
use crate::geometry::Square;
use crate::input::{Cases, ItemType, ItemValue};
use crate::map::{Spelling, Symbol};

struct Writer<'a> {
    plan: &'a PlanData,
    text: String,
    /// Whether a blank line must end the last map, should anything follow it.
    owes_blank_line: bool,
}

/// A whole input.
pub(super) fn write_input(plan: &PlanData, cases: &[Draft]) -> String {
    let mut writer = Writer { plan, text: String::new(), owes_blank_line: false };
    if plan.input.cases == Cases::Count {
        writer.text = format!("{}\n", cases.len());
    }
    cases.iter().for_each(|case| writer.case(case));
    if let Cases::Until(tokens) = &plan.input.cases {
        // The tokens stand where a case would, so in place of a map they are its rows.
        let are_rows = plan.input.items[0].kind == ItemType::Map(Spelling::Chars);
        for line in tokens.split(|c| c == '\n' || are_rows && c == ' ') {
            line.split_whitespace().for_each(|token| writer.token(token));
            writer.end_line();
        }
    }
    writer.text
}

/// One case, with nothing before or after it.
pub(super) fn write_case(plan: &PlanData, case: &Draft) -> String {
    let mut writer = Writer { plan, text: String::new(), owes_blank_line: false };
    writer.case(case);
    writer.text
}

impl Writer<'_> {
    fn is_line_open(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    fn token(&mut self, token: &str) {
        if std::mem::take(&mut self.owes_blank_line) && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        if self.is_line_open() {
            self.text.push(' ');
        }
        self.text.push_str(token);
    }

    fn end_line(&mut self) {
        if self.is_line_open() {
            self.text.push('\n');
        }
    }

    fn case(&mut self, case: &Draft) {
        for (item, entries) in self.plan.input.items.iter().zip(&case.items) {
            let blank_lines = "\n".repeat(item.line_ends.saturating_sub(1));
            let has_own_lines =
                item.kind.is_map() || item.count.is_some() && item.kind != ItemType::Integer;
            if has_own_lines {
                self.end_line();
            }
            if let ItemType::Map(spelling) = item.kind {
                self.map(&case.map, spelling, &blank_lines);
                continue;
            } else if item.kind == ItemType::Fen {
                self.fen(case);
            }
            for entry in entries {
                self.entry(item.kind, entry);
                if has_own_lines {
                    self.end_line();
                }
            }
            if item.line_ends > 0 {
                // A list of integers has its line even if it is empty.
                let ending = if has_own_lines { "" } else { "\n" };
                self.text.extend([ending, &blank_lines]);
            }
        }
        self.end_line();
    }

    fn entry(&mut self, kind: ItemType, &ItemValue { numbers, tile, .. }: &ItemValue) {
        match kind {
            ItemType::Square => {
                self.token(&Square { file: numbers[2], rank: numbers[1] }.to_string())
            }
            ItemType::Piece => self.token(&self.plan.tileset.symbols[tile.index()]),
            _ => {}
        }
        for &number in &numbers[kind.integers(self.plan.board.outline.lattice.parts())] {
            self.token(itoa::Buffer::new().format(number));
        }
    }

    /// The `blank_lines` follow each layer.
    fn map(&mut self, map: &SymbolMap, spelling: Spelling, blank_lines: &str) {
        let ([_, rows, cols], tileset) = (map.size, &self.plan.tileset);
        for (index, row) in map.cells.chunks(cols.max(1)).enumerate() {
            self.token("");
            for (col, &symbol) in row.iter().enumerate() {
                if col > 0 && spelling == Spelling::Tokens {
                    self.text.push(' ');
                }
                tileset.spell(symbol, &mut self.text);
            }
            self.text.push('\n');
            if (index + 1) % rows == 0 {
                self.text.push_str(blank_lines);
            }
        }
        self.owes_blank_line = !self.plan.board.has_size();
    }

    fn fen(&mut self, case: &Draft) {
        let empty = Symbol::Own(self.plan.board.fill);
        let rank = |row: &[Symbol]| {
            let mut text = String::new();
            for run in row.chunk_by(|&a, &b| a == empty && b == empty) {
                let symbol = if run[0] == empty { Symbol::Whole(run.len() as i64) } else { run[0] };
                self.plan.tileset.spell(symbol, &mut text);
            }
            text
        };
        let ranks: Vec<_> = case.map.cells.chunks(case.map.size[2].max(1)).map(rank).collect();
        self.token(&(ranks.join("/") + &case.fen_tail));
        self.end_line();
    }
}
