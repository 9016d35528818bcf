//! The turns and mirror images of a flat board of squares that leave a question as it is.

use rustc_hash::FxHashMap;

use super::clashes::Demand;
use super::spots::SpotGraph;
use crate::base::{Budget, Result};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Node, Offset, Shape};
use crate::rule::Pattern;

#[derive(Clone, Copy)]
pub(crate) struct BoardSymmetry {
    mirrors_rows: bool,
    mirrors_cols: bool,
    /// Whether rows and columns then swap.
    swaps: bool,
}

impl BoardSymmetry {
    /// Those that take `shape` to itself. The first changes nothing.
    pub(crate) fn all(shape: &Shape) -> impl Iterator<Item = Self> {
        let count =
            if (shape.rows, shape.wrap_rows) == (shape.cols, shape.wrap_cols) { 8 } else { 4 };
        (0..count).map(|bits| Self {
            mirrors_rows: bits & 1 != 0,
            mirrors_cols: bits & 2 != 0,
            swaps: bits & 4 != 0,
        })
    }

    /// `ends` are the last row and column.
    fn parts(self, [row, col]: [i64; 2], ends: [i64; 2]) -> [i64; 2] {
        let row = if self.mirrors_rows { ends[0] - row } else { row };
        let col = if self.mirrors_cols { ends[1] - col } else { col };
        if self.swaps { [col, row] } else { [row, col] }
    }

    fn offset(self, by: Offset) -> Offset {
        let [row, col] = self.parts([by.row, by.col], [0; 2]);
        Offset::new(row, col)
    }
}

/// A board with one of its turns.
pub(crate) struct TurnedBoard<'a> {
    board: &'a Storage,
    turn: BoardSymmetry,
    /// The image of each cell.
    images: Vec<Node>,
}

impl<'a> TurnedBoard<'a> {
    pub(crate) fn new(board: &'a Storage, turn: BoardSymmetry) -> Self {
        let shape = &board.shape;
        let image = |cell| {
            let Cell { row, col, .. } = shape.cell(Node(cell));
            let [row, col] = turn.parts([row, col], [shape.rows - 1, shape.cols - 1]);
            shape.node(Cell::new(row, col))
        };
        Self { board, turn, images: (0..shape.cells()).map(image).collect() }
    }

    fn pairs(&self) -> impl Iterator<Item = (Node, Node)> {
        (0..).map(Node).zip(self.images.iter().copied())
    }

    /// Whether it keeps the board, and all that is demanded of each cell.
    pub(crate) fn keeps(&self, Demand { on, cover, groups, scores, .. }: &Demand) -> bool {
        let (board, group_of) = (self.board, groups.inverse(self.images.len()));
        let mut renamed = FxHashMap::default();
        self.pairs().all(|(cell, image)| {
            let facts = |cell: Node| {
                let at = cell.index();
                (board.sight(cell), board.standing(cell), on.get(at), cover.get(at), scores.get(at))
            };
            let keeps_fence = |&(_, by): &(&str, Offset)| {
                let leads_on = board.shape.step(board.shape.cell(cell), by).is_some();
                !leads_on
                    || board.is_fenced(cell, by) == board.is_fenced(image, self.turn.offset(by))
            };
            let [group, other] = [cell, image].map(|it| group_of.get(it.0 as u32).first());
            facts(cell) == facts(image)
                && Offset::NAMES[..4].iter().all(keeps_fence)
                && group.is_some() == other.is_some()
                && *renamed.entry(group).or_insert(other) == other
        })
    }

    /// Whether it keeps what a piece attacks. A rule that is not made of rays is tried from every cell,
    /// with one blocker on every other.
    pub(crate) fn keeps_attacks(&self, pattern: &Pattern, budget: &mut Budget) -> Result<bool> {
        let mut turned = pattern.captures.iter().map(|ray| ray.mapped(|by| self.turn.offset(by)));
        if !turned.all(|ray| pattern.captures.contains(&ray)) {
            return Ok(false);
        }
        let mut attacks = |board: &Storage, from: Node| {
            let (mut cells, start) = (Vec::new(), board.shape.cell(from));
            let mut rules = pattern.capturers();
            rules
                .try_for_each(|rule| rule.walk(board, start, budget, &mut |to, _| cells.push(to)))
                .map(|()| cells)
        };
        let tidy = |mut cells: Vec<Node>| {
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let is_open = |&(cell, _): &(Node, Node)| self.board.sight(cell) == Sight::Open;
        let blockers = self.pairs().filter(is_open).map(Some).chain([None]);
        for blocker in blockers.take_while(|_| pattern.capturers().next().is_some()) {
            let [board, turned] = [blocker.map(|it| it.0), blocker.map(|it| it.1)].map(|cell| {
                let mut board = self.board.clone();
                cell.into_iter()
                    .for_each(|cell| _ = board.replace(cell, board.id(cell), Sight::Piece));
                board
            });
            for (cell, image) in self.pairs() {
                let own = attacks(&board, cell)?.iter().map(|to| self.images[to.index()]).collect();
                if tidy(own) != tidy(attacks(&turned, image)?) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Where it takes each spot of `graph`, if it keeps the question that that is of.
    pub(crate) fn of_spots(&self, graph: &SpotGraph) -> Option<Vec<u32>> {
        let spots = Vec::from_iter(graph.all().map(|spot| (graph.cell(spot), graph.kind(spot))));
        let image =
            |&(cell, kind): &(Node, usize)| spots.binary_search(&(self.images[cell.index()], kind));
        spots.iter().map(|spot| image(spot).ok().map(|at| at as u32)).collect()
    }
}
