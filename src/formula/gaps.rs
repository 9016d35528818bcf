//! How far apart two cells are: `manhattan` over everything, and `distance` round what is in the way.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::operation::OFF_BOARD;
use super::{Bounds, CellTerm, Code, Operand, Operation, Term};
use crate::base::{Error, Result};
use crate::board::{Sight, Storage};
use crate::geometry::{Node, Offset, Symmetry};

/// The floods that one use of `distance` keeps have no more cells than this in all.
const KEPT_CELLS: usize = 64 << 20;

pub(super) fn manhattan(code: &mut Code, from: CellTerm, to: CellTerm) -> Result<Term> {
    let shape = *code.shape();
    if shape.lattice.is_hex() && shape.wraps() {
        let steps = move |from, to| Some(shape.distance(shape.cell(from), shape.cell(to)) as i64);
        return of_pair(code, [from, to], steps);
    }
    let [layers, rows, cols] = to.offset_from(code, from);
    let third = if shape.lattice.is_hex() { code.plus(rows, cols) } else { layers };
    let mut gaps = [rows, cols, third].map(|part| code.unary(Operation::Abs, part));
    for (gap, (wraps, side)) in
        gaps.iter_mut().zip([(shape.wrap_rows, shape.rows), (shape.wrap_cols, shape.cols)])
    {
        if wraps {
            let one_way = code.binary(Operation::Remainder, *gap, Operand::Known(side));
            let other_way = code.minus(Operand::Known(side), one_way);
            *gap = code.min(one_way, other_way);
        }
    }
    let sum = code.fold(&gaps, Operand::Known(0), Code::plus);
    // A step between hexes changes two of their three coordinates.
    let per_step = Operand::Known(if shape.lattice.is_hex() { 2 } else { 1 });
    Ok(Term::number(code.binary(Operation::Divide, sum, per_step)))
}

/// The floods from the cells that have been asked about. Each has one more than the steps to each cell.
struct SideSteps {
    board: Storage,
    floods: Mutex<FxHashMap<Node, Vec<u32>>>,
}

impl SideSteps {
    fn between(&self, from: Node, to: Node) -> Option<i64> {
        let mut floods = self.floods.lock().unwrap_or_else(PoisonError::into_inner);
        // Steps can be taken both ways, so a flood from either end serves.
        let [source, other] = if floods.contains_key(&from) { [from, to] } else { [to, from] };
        if !floods.contains_key(&source) && floods.len() * self.cells() > KEPT_CELLS {
            floods.clear();
        }
        let steps = floods.entry(source).or_insert_with(|| self.flood(source))[other.index()];
        steps.checked_sub(1).map(i64::from)
    }

    fn cells(&self) -> usize {
        self.board.shape.cells() as usize
    }

    fn flood(&self, source: Node) -> Vec<u32> {
        let (board, shape) = (&self.board, &self.board.shape);
        let is_ground = |cell| matches!(board.sight(cell), Sight::Open | Sight::Piece);
        let turns = shape.lattice.turns(Symmetry::All);
        let mut sides = Vec::from_iter(turns.iter().map(|turn| turn.apply(Offset::new(0, 1))));
        sides.sort_unstable();
        sides.dedup();
        let (mut steps, mut queue) = (vec![0; self.cells()], std::collections::VecDeque::new());
        if is_ground(source) {
            steps[source.index()] = 1;
            queue.push_back(source);
        }
        while let Some(node) = queue.pop_front() {
            for &side in sides.iter().filter(|&&side| !board.is_fenced(node, side)) {
                let next = shape.step(shape.cell(node), side).map(|cell| shape.node(cell));
                if let Some(next) = next.filter(|&it| steps[it.index()] == 0 && is_ground(it)) {
                    steps[next.index()] = steps[node.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }
}

pub(super) fn distance(code: &mut Code, from: CellTerm, to: CellTerm) -> Result<Term> {
    // The floods start from the second cell, which had better be the one that stays the same.
    let ends = if from.node.known().is_some() { [to, from] } else { [from, to] };
    let steps = code.tables.side_steps.get_or_insert_with(|| {
        let all = SideSteps { board: code.tables.board.clone(), floods: Mutex::default() };
        Arc::new(move |from, to| all.between(from, to))
    });
    let steps = Arc::clone(steps);
    of_pair(code, ends, move |from, to| steps(from, to))
}

/// A count of steps between two cells, which is `none` if either is off the board.
fn of_pair(
    code: &mut Code,
    [from, to]: [CellTerm; 2],
    steps: impl Fn(Node, Node) -> Option<i64> + Send + Sync + 'static,
) -> Result<Term> {
    if code.tables.board.dense().is_none() {
        return Err(Error::new("this needs a board small enough to allocate"));
    }
    let (cells, none) = (code.shape().cells(), Operand::Known(OFF_BOARD));
    let split = move |Node(pair)| steps(Node(pair / cells), Node(pair % cells));
    let function = code.add_function(Arc::new(split));
    let high = code.times(from.node, Operand::Known(cells as i64));
    let (pair, lower) = (code.plus(high, to.node), code.min(from.node, to.node));
    let are_on_board = code.less(none, lower);
    let pair = code.select(are_on_board, pair, none);
    let bounds = Bounds::new(OFF_BOARD, cells as i64);
    let count = code.apply(function, [pair, none, Operand::FALSE], Some(bounds));
    let is_present = code.less(none, count);
    Ok(Term::number(code.max(count, Operand::Known(0))).only_if(is_present))
}
