//! Writes cases in the one form that a problem's grammar gives them.

use super::draft::{Draft, SymbolMap};
use crate::config::PlanData;
use crate::geometry::Square;
use crate::input::{Cases, ItemType, ItemValue};
use crate::map::{Spelling, Symbol};

struct Writer<'a> {
    plan: &'a PlanData,
    text: String,
    /// Whether a blank line must end the last map or open list, should anything follow it.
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

    fn pay_blank_line(&mut self) {
        if std::mem::take(&mut self.owes_blank_line) {
            self.text.push('\n');
        }
    }

    /// What stands between the parts of one item.
    fn separator(&self) -> char {
        self.plan.input.separators.chars().next().unwrap_or(' ')
    }

    fn token(&mut self, token: &str) {
        self.token_after(' ', token);
    }

    /// The `gap` is left out at the start of a line.
    fn token_after(&mut self, gap: char, token: &str) {
        self.pay_blank_line();
        if self.is_line_open() {
            self.text.push(gap);
        }
        self.text.push_str(token);
    }

    fn end_line(&mut self) {
        if self.is_line_open() {
            self.text.push('\n');
        }
    }

    fn case(&mut self, case: &Draft) {
        let mut maps = case.maps();
        for (item, entries) in self.plan.input.items.iter().zip(&case.items) {
            let blank_lines = "\n".repeat(item.line_ends.saturating_sub(1));
            let has_own_lines = item.kind.is_map()
                || item.is_open_list()
                || item.is_list() && item.kind != ItemType::Integer;
            if has_own_lines {
                self.end_line();
            }
            if item.is_open_list() {
                self.pay_blank_line();
            }
            if let ItemType::Map(spelling) = item.kind {
                self.map(maps.next().unwrap_or(&case.map), spelling, &blank_lines);
                continue;
            } else if item.kind == ItemType::Fen {
                maps.next();
                self.fen(case);
            }
            for (index, entry) in entries.iter().enumerate() {
                let gap = if index == 0 { ' ' } else { self.separator() };
                self.entry(item.kind, entry, &case.words, gap);
                if has_own_lines {
                    self.end_line();
                }
            }
            if item.line_ends > 0 {
                // A list of integers has its line even if it is empty.
                let ending = if has_own_lines { "" } else { "\n" };
                self.text.extend([ending, &blank_lines]);
            }
            self.owes_blank_line |= item.is_open_list() && blank_lines.is_empty();
        }
        self.end_line();
    }

    /// The `gap` comes before its first part.
    fn entry(
        &mut self,
        kind: ItemType,
        &ItemValue { numbers, tile, .. }: &ItemValue,
        words: &[String],
        mut gap: char,
    ) {
        let plan = self.plan;
        let mut part = |text: &str| {
            self.token_after(gap, text);
            gap = self.separator();
        };
        match kind {
            ItemType::Square => part(&Square { file: numbers[2], rank: numbers[1] }.to_string()),
            ItemType::Piece => part(&plan.tileset.symbols[tile.index()]),
            ItemType::Word => part(&words[numbers[3] as usize]),
            ItemType::Integer
            | ItemType::Cell
            | ItemType::Span
            | ItemType::Value
            | ItemType::Fen
            | ItemType::Map(_) => {}
        }
        for &number in &numbers[kind.integers(plan.board.outline.lattice.parts())] {
            part(itoa::Buffer::new().format(number));
        }
    }

    /// The `blank_lines` follow each layer.
    fn map(&mut self, map: &SymbolMap, spelling: Spelling, blank_lines: &str) {
        let ([_, rows, cols], tileset) = (map.size, &self.plan.tileset);
        for (index, row) in map.cells.chunks(cols.max(1)).enumerate() {
            self.token("");
            for (col, &symbol) in row.iter().enumerate() {
                if col > 0 && spelling == Spelling::Tokens {
                    self.text.push(self.separator());
                }
                tileset.spell(symbol, &mut self.text);
            }
            self.text.push('\n');
            if (index + 1) % rows == 0 {
                self.text.push_str(blank_lines);
            }
        }
        self.owes_blank_line = !self.plan.board.has_size() && blank_lines.is_empty();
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
