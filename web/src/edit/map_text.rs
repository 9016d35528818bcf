//! A map that is written in the config, as rows whose symbols can be replaced where they stand.

use std::ops::Range;

use toml_edit::Value;
use wazir::Cell;
use wazir::preview::Sketch;

/// A larger map than this is not written out.
pub(super) const WRITTEN_CELLS: u64 = 1 << 20;

/// What a line's symbols might be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// Each character but the blanks.
    Characters,
    /// What stands between blanks and commas.
    Words,
    /// Each character, spaces too.
    Columns,
}

pub(super) struct MapText {
    lines: Vec<String>,
    spelling: Spelling,
    /// The rows in one layer.
    layer_rows: i64,
}

impl Spelling {
    pub(super) const ALL: [Self; 3] = [Self::Characters, Self::Words, Self::Columns];

    fn symbols(self, line: &str) -> Vec<Range<usize>> {
        let is_gap = |c: char| match self {
            Self::Characters => c.is_whitespace(),
            Self::Words => c.is_whitespace() || c == ',',
            Self::Columns => false,
        };
        let mut symbols = Vec::<Range<usize>>::new();
        for (at, c) in line.char_indices().filter(|&(_, c)| !is_gap(c)) {
            match symbols.last_mut() {
                Some(word) if self == Self::Words && word.end == at => word.end += c.len_utf8(),
                _ => symbols.push(at..at + c.len_utf8()),
            }
        }
        symbols
    }
}

impl MapText {
    /// `None` unless the text has as many rows as the board.
    pub(super) fn read(text: &str, spelling: Spelling, sketch: &Sketch) -> Option<Self> {
        let [layers, rows, _] = sketch.shape().extent()?;
        let lines = text.split('\n').map(String::from).collect();
        let map = Self { lines, spelling, layer_rows: rows as i64 };
        (map.rows().len() as u64 == layers * rows).then_some(map)
    }

    /// The places of the lines that are rows.
    fn rows(&self) -> Vec<usize> {
        let last = self.lines.len() - 1;
        let is_row = |&(place, line): &(usize, &String)| {
            !line.trim().is_empty() || self.spelling == Spelling::Columns && place < last
        };
        self.lines.iter().enumerate().filter(is_row).map(|(place, _)| place).collect()
    }

    /// How the map spells the tile with this `symbol`, where it has one. A map of 0 and 1 needs no legend, so
    /// the engine knows its tiles by their usual symbols.
    pub(super) fn spelling_of(&self, symbol: &str, sketch: &Sketch) -> String {
        let in_row = |(row, place): (i64, usize)| {
            let line = &self.lines[place];
            let cell = |col| Cell::cubic(row / self.layer_rows, row % self.layer_rows, col);
            let mut symbols = (0..).zip(self.spelling.symbols(line));
            symbols.find(|&(col, _)| sketch.symbol(cell(col)) == symbol).map(|(_, at)| &line[at])
        };
        let spelt = (0..).zip(self.rows()).find_map(in_row);
        spelt.filter(|spelt| matches!(*spelt, "0" | "1")).unwrap_or(symbol).into()
    }

    pub(super) fn write(&mut self, cells: &[Cell], symbol: &str) -> Option<()> {
        let (lines, rows) = (self.rows(), self.layer_rows);
        for cell in cells {
            let line = &mut self.lines[*lines.get((cell.layer * rows + cell.row) as usize)?];
            if self.spelling == Spelling::Columns {
                let lacking = (cell.col as usize + 1).saturating_sub(line.chars().count());
                line.extend(std::iter::repeat_n(' ', lacking));
            }
            line.replace_range(self.spelling.symbols(line).get(cell.col as usize)?.clone(), symbol);
        }
        Some(())
    }

    /// Cuts a flat map down to so many rows and columns, or makes it up with `floor`.
    pub(super) fn resize(&mut self, [rows, cols]: [usize; 2], floor: &str) -> Option<()> {
        let (places, spelling) = (self.rows(), self.spelling);
        let (first, last) = (*places.first()?, *places.last()?);
        let mut lines =
            Vec::from_iter(places.iter().take(rows).map(|&place| self.lines[place].clone()));
        let symbols = spelling.symbols(&lines[0]);
        let gap =
            symbols.get(1).map_or("", |second| &lines[0][symbols[0].end..second.start]).to_owned();
        while lines.len() < rows {
            // The lines of a hex board are indented in turn.
            let like = &lines[lines.len().saturating_sub(2)];
            let indent = spelling.symbols(like).first().map_or(0, |symbol| symbol.start);
            lines.push(format!("{}{floor}", &like[..indent]));
        }
        for line in &mut lines {
            let symbols = spelling.symbols(line);
            line.truncate(symbols[..symbols.len().min(cols)].last().map_or(0, |symbol| symbol.end));
            (symbols.len()..cols).for_each(|_| line.extend([&gap, floor]));
        }
        self.lines.splice(first..=last, lines);
        Some(())
    }

    pub(super) fn value(&self) -> Value {
        block(&self.lines.join("\n"))
    }
}

/// Text whose lines stand as they are, between three quotes of a kind that needs no escapes.
pub(super) fn block(text: &str) -> Value {
    let quotes = if text.contains(['"', '\\']) { "'''" } else { "\"\"\"" };
    let written = format!("{quotes}\n{text}{quotes}").parse::<Value>().ok();
    written
        .filter(|value| text.contains('\n') && value.as_str() == Some(text))
        .unwrap_or(text.into())
}

/// A FEN of the board, with `symbol` on these `cells`. It keeps the fields that follow the ranks of the `old` one.
pub(super) fn fen(old: &str, sketch: &Sketch, cells: &[Cell], symbol: &str) -> Option<Value> {
    let [_, rows, cols] = sketch.shape().extent()?;
    let rank = |row| {
        let own = |cell| if cells.contains(&cell) { symbol.into() } else { sketch.symbol(cell) };
        let symbols = Vec::from_iter((0..cols as i64).map(|col| own(Cell::new(row, col))));
        let runs = symbols.chunk_by(|one, next| one == "." && next == ".");
        runs.map(|run| if run[0] == "." { run.len().to_string() } else { run[0].replace('#', "*") })
            .collect()
    };
    let (ranks, old): (Vec<String>, _) = ((0..rows as i64).map(rank).collect(), old.trim());
    Some((ranks.join("/") + old.find(' ').map_or("", |end| &old[end..])).into())
}
