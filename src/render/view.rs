//! The part of a board that is drawn, cut into spots. A spot is one cell, or a square of cells if
//! they are too many to draw.

use super::words::{grouped, spell_size};
use crate::geometry::{Cell, Lattice, Node, Shape, Square};

/// The cells kept around what matters when a board is cropped.
const MARGIN: i64 = 2;

/// The most spots that a medium can show.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) layers: i64,
    pub(super) rows: i64,
    pub(super) cols: i64,
    /// A board with a longer side than this is cropped, even if it would fit.
    pub(super) whole: i64,
}

/// The least and the greatest layer, row and column of some cells.
#[derive(Clone, Copy, Default)]
pub(super) struct BoundingBox(Option<[[i64; 3]; 2]>);

impl BoundingBox {
    pub(super) fn include(&mut self, cell: Cell) {
        let at = parts(cell);
        let [low, high] = self.0.get_or_insert([at, at]);
        for axis in 0..3 {
            (low[axis], high[axis]) = (low[axis].min(at[axis]), high[axis].max(at[axis]));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

fn parts(cell: Cell) -> [i64; 3] {
    [cell.layer, cell.row, cell.col]
}

#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) shape: Shape,
    first: [i64; 3],
    /// The layers, rows and columns of cells in view.
    span: [i64; 3],
    /// The rows, and the columns, that make one spot.
    pub(super) block: i64,
    /// Whether its axes are files and ranks.
    has_squares: bool,
}

impl View {
    /// The whole board if it is small, or else the surroundings of `focus`, if there is one.
    pub(super) fn new(shape: Shape, room: Room, focus: BoundingBox) -> Self {
        let (mut first, mut span) = (parts(shape.first), shape.size());
        let most = [room.layers, room.rows.min(room.whole), room.cols.min(room.whole)];
        let home = shape.is_unbounded().then_some([[0; 3]; 2]);
        if let Some([low, high]) = focus.0.or(home) {
            for axis in (0..3).filter(|&axis| shape.size()[axis] > most[axis]) {
                let (margin, last) =
                    (if axis == 0 { 0 } else { MARGIN }, first[axis] + span[axis] - 1);
                first[axis] = (low[axis] - margin).clamp(first[axis], last);
                span[axis] = (high[axis] + margin).clamp(first[axis], last) - first[axis] + 1;
            }
        }
        span[0] = span[0].min(room.layers);
        Self { shape, first, span, block: 1, has_squares: false }.within(room.rows, room.cols)
    }

    pub(super) fn with_squares(self, has_squares: bool) -> Self {
        Self { has_squares, ..self }
    }

    /// The same cells, in at most this many rows and columns of spots.
    pub(super) fn within(self, rows: i64, cols: i64) -> Self {
        let block = ((self.span[1] - 1) / rows.max(1)).max((self.span[2] - 1) / cols.max(1)) + 1;
        Self { block, ..self }
    }

    /// The layers, rows and columns of spots.
    pub(super) fn size(&self) -> [usize; 3] {
        let spots = |axis: usize| (self.span[axis] - 1) / self.block + 1;
        [self.span[0], spots(1), spots(2)].map(|count| count as usize)
    }

    pub(super) fn len(&self) -> usize {
        self.size().iter().product()
    }

    /// How many layers, rows and columns `node` is from the first cell in view, if it is in view.
    pub(super) fn offset(&self, node: Node) -> Option<[i64; 3]> {
        let at = parts(self.shape.cell(node));
        let offset = [0, 1, 2].map(|axis| at[axis] - self.first[axis]);
        (0..3).all(|axis| (0..self.span[axis]).contains(&offset[axis])).then_some(offset)
    }

    /// The user's numbers for the first cell in view.
    pub(super) fn first_numbers(&self) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.number(axis, 0))
    }

    /// The spot that holds `node`, in reading order, if it is in view.
    pub(super) fn spot(&self, node: Node) -> Option<usize> {
        let ([layer, row, col], [_, rows, cols]) = (self.offset(node)?, self.size());
        let line = layer as usize * rows + (row / self.block) as usize;
        Some(line * cols + (col / self.block) as usize)
    }

    /// The layer, row and column of a spot.
    pub(super) fn place(&self, spot: usize) -> [usize; 3] {
        let [_, rows, cols] = self.size();
        [spot / cols / rows, spot / cols % rows, spot % cols]
    }

    /// The cell at the middle of a spot, which stands for all of it.
    pub(super) fn sample(&self, spot: usize) -> Node {
        let place = self.place(spot).map(|part| part as i64);
        let [row, col] = [1, 2].map(|axis| {
            self.first[axis] + (place[axis] * self.block + self.block / 2).min(self.span[axis] - 1)
        });
        self.shape.node(Cell::cubic(self.first[0] + place[0], row, col))
    }

    /// The user's number for a layer (axis 0), row (1) or column (2) of spots.
    fn number(&self, axis: usize, index: usize) -> i64 {
        let at = self.first[axis] + index as i64 * if axis == 0 { 1 } else { self.block };
        let Square { file, rank } = Square::of(&self.shape, Cell::new(at, at));
        if self.has_squares { [0, rank, file][axis] } else { at + self.shape.origin }
    }

    /// What the axis of rows (1) or of columns (2) says at a spot.
    pub(super) fn name(&self, axis: usize, index: usize) -> String {
        match self.number(axis, index) {
            file if self.has_squares && axis == 2 => Square { file, rank: 0 }.letters(),
            number => number.to_string(),
        }
    }

    /// The rows or columns to label, if a label of `digits` digits needs `spots(digits)` spots.
    pub(super) fn labels(&self, axis: usize, spots: &dyn Fn(usize) -> f64) -> Vec<(usize, String)> {
        let count = self.size()[axis];
        let label = |index| self.name(axis, index);
        let needed = spots(label(0).len().max(label(count - 1).len()));
        let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_i64.pow(power)));
        let every = round.find(|&every| every as f64 >= needed).unwrap_or(1);
        let is_by_number = self.block == 1 && count as i64 > every;
        let at = |index| if is_by_number { self.number(axis, index) } else { index as i64 };
        let is_round = |&index: &usize| at(index) % every == 0;
        (0..count).filter(is_round).map(|index| (index, label(index))).collect()
    }

    pub(super) fn is_hex(&self) -> bool {
        self.shape.lattice.is_hex() && self.block == 1
    }

    /// Whether a spot is a dark square of a chess board, as a1 is.
    pub(super) fn is_dark(&self, spot: usize) -> bool {
        self.has_squares && self.block == 1 && self.shape.lattice == Lattice::Square && {
            let [_, row, col] = self.place(spot);
            (self.number(1, row) + self.number(2, col)) % 2 == 0
        }
    }

    /// Whether any spots are shifted down, and whether any are shifted right.
    pub(super) fn staggering(&self) -> [usize; 2] {
        let stagger = if self.is_hex() { self.shape.lattice.stagger() } else { None };
        stagger.map_or([0; 2], |stagger| stagger.along(1).map(|part| part as usize))
    }

    /// The half spots by which a spot is shifted down and right.
    pub(super) fn shift(&self, row: usize, col: usize) -> [usize; 2] {
        let cell = Cell::new(self.first[1] + row as i64, self.first[2] + col as i64);
        self.shape.lattice.shift(cell).map(|half| if self.is_hex() { half as usize } else { 0 })
    }

    pub(super) fn layer_name(&self, layer: usize) -> Option<String> {
        (self.shape.lattice == Lattice::Cubic).then(|| format!("layer {}", self.number(0, layer)))
    }

    pub(super) fn is_cropped(&self) -> bool {
        self.span != self.shape.size()
    }

    /// What a reader cannot see: that the board is cropped, shrunk or wrapped.
    pub(super) fn caption(&self) -> Option<String> {
        let (shape, mut notes) = (&self.shape, Vec::new());
        let sides = spell_size(shape);
        if shape.is_unbounded() {
            notes.push("part of an unbounded board".into());
        } else if self.is_cropped() {
            notes.push(format!("part of a board of {sides}"));
        } else if self.block > 1 {
            notes.push(format!("a board of {sides}"));
        }
        if self.block > 1 {
            notes.push(format!("shrunk, so that {0} × {0} cells show as one", grouped(self.block)));
        }
        notes.extend(shape.wrap_rows.then(|| "the last row joins the first".into()));
        notes.extend(shape.wrap_cols.then(|| "the last column joins the first".into()));
        (!notes.is_empty()).then(|| notes.join("; "))
    }
}
