//! The outline of a board: its lattice, size and wrapping, and how its cells are numbered.

use super::{Cell, Lattice, Node, Offset, Stagger};
use crate::base::{Error, ErrorKind, Result, limits};

/// The lattice, size and wrapping of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) lattice: Lattice,
    pub(crate) layers: i64,
    pub(crate) rows: i64,
    pub(crate) cols: i64,
    pub(crate) wrap_rows: bool,
    pub(crate) wrap_cols: bool,
    /// The number that users give to the first row and column.
    pub(crate) origin: i64,
    /// The least cell. An unbounded board is a frame around zero, as large as a node can number.
    pub(crate) first: Cell,
}

impl Default for Shape {
    fn default() -> Self {
        Self::square(1, 1)
    }
}

impl Shape {
    /// A board of squares.
    pub fn square(rows: u32, cols: u32) -> Self {
        Self::sized(Lattice::Square, [1, rows.into(), cols.into()])
    }

    /// A board of hexagons, whose 2nd, 4th... rows sit half a cell to the right.
    pub fn hex(rows: u32, cols: u32) -> Self {
        Self::staggered(rows, cols, Stagger::EvenRows)
    }

    /// A board of hexagons, in any of their layouts.
    pub fn staggered(rows: u32, cols: u32, stagger: Stagger) -> Self {
        Self::sized(Lattice::Hex(stagger), [1, rows.into(), cols.into()])
    }

    /// A board of cubes.
    pub fn cubic(layers: u32, rows: u32, cols: u32) -> Self {
        Self::sized(Lattice::Cubic, [layers.into(), rows.into(), cols.into()])
    }

    /// A board of squares with no edges.
    pub fn unbounded() -> Self {
        Self::endless(Lattice::Square)
    }

    /// Joins the last row to the first, the last column to the first, or both.
    #[must_use]
    pub fn wrapping(self, rows: bool, cols: bool) -> Self {
        Self { wrap_rows: rows, wrap_cols: cols, ..self }
    }

    /// The layers, rows and columns; `None` if the board is unbounded.
    pub fn extent(&self) -> Option<[u64; 3]> {
        (!self.is_unbounded()).then(|| self.size().map(|side| side as u64))
    }

    pub(crate) fn sized(lattice: Lattice, [layers, rows, cols]: [i64; 3]) -> Self {
        let first = Cell::default();
        Self { lattice, layers, rows, cols, wrap_rows: false, wrap_cols: false, origin: 0, first }
    }

    pub(crate) fn endless(lattice: Lattice) -> Self {
        let (first, size) = if lattice == Lattice::Cubic {
            let half = 1 << 20;
            (Cell::cubic(-half, -half, -half), [2 * half; 3])
        } else {
            let half = (1 << 31) - 2;
            (Cell::new(-half, -half), [1, 2 * half, 2 * half])
        };
        Self { first, ..Self::sized(lattice, size) }
    }

    /// Refuses a shape that no board can have.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_unbounded() {
            if self.wraps() {
                return Err(Error::new("an unbounded board has no edges to wrap"));
            }
            return Ok(());
        }
        let mut cells = 1u128;
        for side in self.size() {
            if side < 1 {
                return Err(Error::new(format!("a side of the board is {side}, not at least 1")));
            }
            limits::SIDE.check(side)?;
            cells *= side as u128;
        }
        let (line, lines, wraps) = if self.lattice.staggers_cols() {
            ("column", self.cols, self.wrap_cols)
        } else {
            ("row", self.rows, self.wrap_rows)
        };
        if self.lattice.is_hex() && wraps && lines % 2 == 1 {
            let message =
                format!("the {line}s of this hex board wrap only if their number is even");
            return Err(Error::new(message).help(format!("it has {lines}; add or remove a {line}")));
        }
        limits::CELLS.check(cells)
    }

    #[inline]
    pub(crate) fn is_unbounded(&self) -> bool {
        self.first.row != 0
    }

    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        self.wrap_rows || self.wrap_cols
    }

    /// Whether this is a rectangle of squares with four edges.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.lattice == Lattice::Square && !self.wraps() && !self.is_unbounded()
    }

    pub(crate) fn size(&self) -> [i64; 3] {
        [self.layers, self.rows, self.cols]
    }

    #[inline]
    pub(crate) fn cells(&self) -> u64 {
        self.layers as u64 * self.rows as u64 * self.cols as u64
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let inside = |at: i64, first: i64, side: i64| (at.wrapping_sub(first) as u64) < side as u64;
        inside(cell.row, self.first.row, self.rows)
            && inside(cell.col, self.first.col, self.cols)
            && inside(cell.layer, self.first.layer, self.layers)
    }

    /// The place of `cell`, which must be on the board, in reading order.
    #[inline]
    pub(crate) fn node(&self, cell: Cell) -> Node {
        let line = (cell.layer - self.first.layer) * self.rows + (cell.row - self.first.row);
        Node(line as u64 * self.cols as u64 + (cell.col - self.first.col) as u64)
    }

    #[inline]
    pub(crate) fn node_on_board(&self, cell: Cell) -> Option<Node> {
        self.contains(cell).then(|| self.node(cell))
    }

    #[inline]
    pub(crate) fn cell(&self, node: Node) -> Cell {
        let (line, col) = ((node.0 / self.cols as u64) as i64, (node.0 % self.cols as u64) as i64);
        let (layer, row) =
            if self.layers == 1 { (0, line) } else { (line / self.rows, line % self.rows) };
        Cell::cubic(layer + self.first.layer, row + self.first.row, col + self.first.col)
    }

    /// The cell `by` away from `from`, as if the board had no edges.
    #[inline]
    pub(crate) fn shifted(&self, from: Cell, by: Offset) -> Cell {
        let to = Cell::cubic(from.layer + by.layer, from.row + by.row, from.col + by.col);
        let [rows, cols] = self.lattice.skew(from, to);
        Cell { row: to.row + rows, col: to.col + cols, ..to }
    }

    /// The plain rows and columns that `by` goes, from a line of cells whose index has this parity.
    #[inline]
    pub(crate) fn plain_step(&self, parity: i64, by: Offset) -> Offset {
        let to = self.shifted(Cell::new(parity, parity), by);
        Offset::cubic(to.layer, to.row - parity, to.col - parity)
    }

    /// The cell `by` away from `from`, if the board has one.
    #[inline(always)]
    pub(crate) fn step(&self, from: Cell, by: Offset) -> Option<Cell> {
        let to = self.shifted(from, by);
        if self.contains(to) { Some(to) } else { self.wrapped(to) }
    }

    /// `cell` brought back across the edges that wrap, if it is then on the board.
    pub(crate) fn wrapped(&self, cell: Cell) -> Option<Cell> {
        Some(self.brought_back(cell)).filter(|&cell| self.contains(cell))
    }

    /// [`Self::step`] that may lead off the board.
    pub(crate) fn beyond(&self, from: Cell, by: Offset) -> Cell {
        self.brought_back(self.shifted(from, by))
    }

    #[inline]
    fn brought_back(&self, mut cell: Cell) -> Cell {
        if self.wrap_rows {
            cell.row = cell.row.rem_euclid(self.rows);
        }
        if self.wrap_cols {
            cell.col = cell.col.rem_euclid(self.cols);
        }
        cell
    }

    /// The cells at either end of each axis that does not wrap, in reading order.
    pub(crate) fn border(&self) -> Result<Vec<Node>> {
        if self.is_unbounded() {
            return Err(Error::new("an unbounded board has no border"));
        }
        let has_ends = [self.lattice == Lattice::Cubic, !self.wrap_rows, !self.wrap_cols];
        let mut nodes = Vec::new();
        for axis in (0..3).filter(|&axis| has_ends[axis]) {
            let mut size = self.size();
            let side = std::mem::replace(&mut size[axis], 1);
            let face = Self::sized(self.lattice, size);
            limits::LIST_ITEMS.check(face.cells()).map_err(|error| error.context("\"border\""))?;
            for cell in (0..face.cells()).map(|id| face.cell(Node(id))) {
                let mut far = cell;
                *[&mut far.layer, &mut far.row, &mut far.col][axis] = side - 1;
                nodes.extend([cell, far].map(|cell| self.node(cell)));
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    /// [`Self::step`] for a move, which must not take an unbounded board's frame for an edge.
    #[inline(always)]
    pub(crate) fn travel(&self, from: Cell, by: Offset) -> Result<Option<Cell>> {
        match self.step(from, by) {
            None if self.is_unbounded() => Err(self.beyond_frame(ErrorKind::Stopped)),
            to => Ok(to),
        }
    }

    #[cold]
    fn beyond_frame(&self, kind: ErrorKind) -> Error {
        let most = -self.first.row - 1;
        Error::of(kind, format!("past the limit of ±{most} on an unbounded board's coordinates"))
    }

    /// The offset that leads from one cell to the other without wrapping.
    #[inline]
    pub(crate) fn offset(&self, from: Cell, to: Cell) -> Offset {
        let [rows, cols] = self.lattice.skew(from, to);
        Offset::cubic(to.layer - from.layer, to.row - from.row - rows, to.col - from.col - cols)
    }

    /// How far apart two cells are, the short way round: rows plus columns, or hex distance.
    pub(crate) fn distance(&self, from: Cell, to: Cell) -> u64 {
        let laps = |wraps: bool| if wraps { -1..=1 } else { 0..=0 };
        let mut least = u64::MAX;
        for down in laps(self.wrap_rows) {
            for right in laps(self.wrap_cols) {
                let image =
                    Cell { row: to.row + down * self.rows, col: to.col + right * self.cols, ..to };
                least = least.min(self.lattice.extent(self.offset(from, image)).iter().sum());
            }
        }
        if self.lattice.is_hex() { least / 2 } else { least }
    }

    /// The node of the cell that a user numbers `[layer, row, col]`; a flat board has no layer.
    #[inline]
    pub(crate) fn locate(&self, numbers: [i64; 3]) -> Result<Node> {
        self.find(numbers).ok_or_else(|| self.off_board(numbers))
    }

    /// [`Self::locate`] without the error.
    #[inline]
    pub(crate) fn find(&self, numbers: [i64; 3]) -> Option<Node> {
        let [layer, row, col] = numbers.map(|number| number.wrapping_sub(self.origin));
        let cell = Cell::cubic(if self.lattice == Lattice::Cubic { layer } else { 0 }, row, col);
        self.node_on_board(cell)
    }

    #[cold]
    fn off_board(&self, numbers: [i64; 3]) -> Error {
        if self.is_unbounded() {
            return self.beyond_frame(ErrorKind::Input);
        }
        let skip = 3 - self.lattice.parts();
        let axes = ["layer", "row", "column"].into_iter().zip(self.size()).skip(skip);
        let first = self.origin;
        let range = |(axis, side)| format!("a {axis} from {first} to {}", first + side - 1);
        let ranges: Vec<_> = axes.map(range).collect();
        let (cell, ranges) = (&numbers[skip..], ranges.join(" and "));
        let order = self.lattice.order();
        let mut help = format!("a cell is {order}, counted from {first} at the top left");
        if first == 1 && cell.contains(&0) {
            help += "; `origin = 0` under [board] counts from 0";
        }
        Error::new(format!("{cell:?} is off the board: expected {ranges}")).help(help)
    }

    /// The inverse of [`Self::locate`].
    #[inline]
    pub(crate) fn numbers(&self, node: Node) -> [i64; 3] {
        let cell = self.cell(node);
        [cell.layer, cell.row, cell.col].map(|part| part + self.origin)
    }

    /// A cell as a user writes it.
    pub(crate) fn label(&self, node: Node) -> String {
        format!("{:?}", &self.numbers(node)[3 - self.lattice.parts()..])
    }
}
