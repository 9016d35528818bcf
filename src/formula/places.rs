//! Cells and offsets in compiled code: their forms, and the arithmetic that joins them.

use super::{CellTerm, Code, Operand, Operation, Term, TermKind};
use crate::geometry::Lattice;

impl CellTerm {
    /// The cell of a `node` that is on the board.
    pub(super) fn of_node(code: &mut Code, node: Operand) -> Self {
        let parts = [0, 1, 2].map(|axis| code.unary(Operation::Part(axis), node));
        Self { parts, node, tile: code.unary(Operation::Tile, node), is_surely_on_board: true }
    }

    pub(super) fn of_parts(code: &mut Code, parts: [Operand; 3]) -> Self {
        let node = code.apply(Operation::NodeAt, [parts[1], parts[2], parts[0]], None);
        let is_surely_on_board = node.known().is_some_and(|node| node >= 0);
        Self { parts, node, tile: code.unary(Operation::Tile, node), is_surely_on_board }
    }

    /// The cell with these numbers, as the config counts them.
    pub(super) fn numbered(code: &mut Code, numbers: [Operand; 3]) -> Self {
        let shape = code.shape();
        let origin = Operand::Known(shape.origin);
        let mut parts = numbers.map(|number| code.minus(number, origin));
        if shape.lattice != Lattice::Cubic {
            parts[0] = Operand::Known(0);
        }
        Self::of_parts(code, parts)
    }

    /// The inverse of [`Self::numbered`].
    pub(super) fn numbers(self, code: &mut Code) -> [Operand; 3] {
        let origin = Operand::Known(code.shape().origin);
        self.parts.map(|part| code.plus(part, origin))
    }

    /// The cell `by` away, brought back across the edges that wrap.
    pub(super) fn shifted(self, code: &mut Code, by: [Operand; 3]) -> Self {
        let shape = code.shape();
        let mut parts = each(code, Operation::Add, self.parts, by);
        if let Some((axis, skew)) = skew(code, self.parts, parts) {
            parts[axis] = code.plus(parts[axis], skew);
        }
        if shape.wrap_rows {
            parts[1] = code.binary(Operation::Remainder, parts[1], Operand::Known(shape.rows));
        }
        if shape.wrap_cols {
            parts[2] = code.binary(Operation::Remainder, parts[2], Operand::Known(shape.cols));
        }
        Self::of_parts(code, parts)
    }

    /// The offset that leads here from `other` without wrapping.
    pub(super) fn offset_from(self, code: &mut Code, other: Self) -> [Operand; 3] {
        let mut by = each(code, Operation::Subtract, self.parts, other.parts);
        if let Some((axis, skew)) = skew(code, other.parts, self.parts) {
            by[axis] = code.minus(by[axis], skew);
        }
        by
    }
}

/// `operation` of each part of `a` and the same part of `b`.
pub(super) fn each(
    code: &mut Code,
    operation: Operation,
    a: [Operand; 3],
    b: [Operand; 3],
) -> [Operand; 3] {
    [0, 1, 2].map(|axis| code.binary(operation, a[axis], b[axis]))
}

/// What going from one line of hexes to another adds along the lines, since their offsets are axial;
/// and the axis that it is added to.
fn skew(code: &mut Code, from: [Operand; 3], to: [Operand; 3]) -> Option<(usize, Operand)> {
    let stagger = code.shape().lattice.stagger()?;
    let (across, along) = if stagger.is_of_cols() { (2, 1) } else { (1, 2) };
    let [from, to] = [from, to].map(|cell| {
        let line = code.plus(cell[across], Operand::Known(stagger.lead()));
        code.binary(Operation::Divide, line, Operand::Known(2))
    });
    Some((along, code.minus(to, from)))
}

impl Term {
    /// The cell of a `node` that is on the board. Its `tile` may be at hand already.
    pub(crate) fn cell(code: &mut Code, node: Operand, tile: Option<Operand>) -> Self {
        let place = CellTerm::of_node(code, node);
        TermKind::Cell(CellTerm { tile: tile.unwrap_or(place.tile), ..place }).into()
    }
}
