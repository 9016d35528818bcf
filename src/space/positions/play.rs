//! A path of positions, told as the moves of the pieces on the board.
//!
//! A search cannot tell alike pieces apart, and may leave a walker's steps out. So its path is played
//! again from the start, with each piece followed by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::position::{CellId, GONE, PieceMove, PieceNumber};
use super::position_space::{Desk, PositionSpace};
use super::puzzle::Puzzle;
use super::workbench::Workbench;
use crate::base::{Cost, Error, Result};
use crate::board::TileId;
use crate::geometry::{Node, Offset};
use crate::scene::Scene;
use crate::space::hooked::with_values;
use crate::space::{CodedEstimate, Move};
use crate::text::Value;

/// A piece, where it stands in one position.
#[derive(Clone)]
pub(crate) struct ShownPiece {
    pub(crate) symbol: Arc<str>,
    pub(crate) tile: TileId,
    /// They are in reading order. There are none once it is taken off.
    pub(crate) cells: Vec<Node>,
}

/// Every piece of the lineup, in its order.
pub(crate) type Snapshot = Vec<ShownPiece>;

#[derive(Clone)]
pub(crate) struct PlayedMove {
    pub(crate) symbol: Arc<str>,
    pub(crate) from: Node,
    pub(crate) to: Node,
    pub(crate) name: Arc<str>,
    /// Each piece that it shifts or takes, by its place in a snapshot, with its new cells.
    pub(crate) changes: Vec<(usize, Vec<Node>)>,
}

/// A position and the moves that follow it.
#[derive(Clone, Default)]
pub(crate) struct Play {
    /// The board with no pieces on it.
    pub(crate) ground: Arc<Scene>,
    /// The cells that the target lists.
    pub(crate) marked: Vec<Node>,
    pub(crate) start: Snapshot,
    pub(crate) moves: Vec<PlayedMove>,
    /// The variables at the start and after each move.
    pub(crate) states: Vec<Value>,
}

impl Play {
    /// The start, and the position after each move.
    pub(crate) fn snapshots(&self) -> impl Iterator<Item = Snapshot> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |last| {
            let (made, mut next) = (moves.next()?, last.clone());
            made.changes.iter().for_each(|(piece, cells)| next[*piece].cells.clone_from(cells));
            Some(next)
        })
    }
}

/// The order in which `ties = "first"` prefers moves.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Preference {
    listed: u32,
    from: Node,
    to: Node,
    /// How far it pushes other pieces, in all.
    pushed: u64,
}

/// Follows the pieces by name.
struct Narrator<'a> {
    puzzle: &'a Puzzle<'a>,
    play: Play,
    /// The anchor of each member of the lineup.
    anchors: Vec<CellId>,
}

impl Puzzle<'_> {
    fn cells_of(&self, piece: PieceNumber, anchor: CellId) -> Vec<Node> {
        let cells = if anchor == GONE { &[] } else { self.rules.kind_of(piece).cells(anchor) };
        cells.iter().map(|&cell| Node(cell.into())).collect()
    }

    /// The start, with no moves.
    pub(crate) fn opening(&self) -> Play {
        let lineup = &self.rules.stage.lineup;
        let start = lineup.members.iter().map(|member| ShownPiece {
            symbol: Arc::clone(&lineup.symbols[member.symbol]),
            tile: member.tile,
            cells: member.cells.iter().map(|&cell| Node(cell.into())).collect(),
        });
        let (ground, marked) = (Arc::clone(&self.rules.stage.bare), self.target.marked.clone());
        Play { ground, marked, start: start.collect(), ..Play::default() }
    }

    pub(crate) fn has_variables(&self) -> bool {
        !self.rules.of_goal.values(0).is_empty()
    }

    fn preference(&self, made: &PieceMove, bench: &Workbench) -> Preference {
        let (kind, shape) = (self.rules.kind_of(made.mover.piece), &self.rules.stage.common.shape);
        let pushed = made.others(&bench.found.others).iter().filter(|other| other.to != GONE);
        let lengths = pushed.map(|other| {
            let [from, to] = [bench.position.at[usize::from(other.piece)], other.to];
            shape.distance(shape.cell(Node(from.into())), shape.cell(Node(to.into())))
        });
        let (from, to) = (kind.first_cell(made.from), kind.first_cell(made.mover.to));
        Preference { listed: made.listed, from, to, pushed: lengths.sum() }
    }

    /// Each move from the start, in any state that it may have. They are in order, and no two have the
    /// same ends.
    pub(crate) fn first_moves(&self) -> Result<Vec<PlayedMove>> {
        let (narrator, mut bench, mut moves) = (Narrator::new(self), self.workbench(), Vec::new());
        for key in self.start_keys()? {
            self.load(&key, &mut bench);
            self.find_moves(&mut bench)?;
            moves.extend(bench.moves().iter().map(|made| narrator.told(made, &bench)));
        }
        moves.sort_by_key(|made| (made.from, made.to));
        moves.dedup_by_key(|made| (made.from, made.to));
        Ok(moves)
    }
}

impl<'a> Narrator<'a> {
    fn new(puzzle: &'a Puzzle<'a>) -> Self {
        let anchors =
            puzzle.rules.stage.lineup.members.iter().map(|member| member.anchor).collect();
        Self { puzzle, play: puzzle.opening(), anchors }
    }

    /// The member of the lineup that a piece on the bench is.
    fn member(&self, piece: PieceNumber, bench: &Workbench) -> usize {
        let anchor = bench.position.at[usize::from(piece)];
        self.anchors.iter().position(|&own| own == anchor).unwrap_or(0)
    }

    fn told(&self, made: &PieceMove, bench: &Workbench) -> PlayedMove {
        let (puzzle, piece) = (self.puzzle, made.mover.piece);
        let kind = puzzle.rules.kind_of(piece);
        let names = &puzzle.rules.stage.players[kind.player.unwrap_or(0)].pattern.names;
        let [layer, row, col] = made.signs.map(i64::from);
        let moved = [&made.mover].into_iter().chain(made.others(&bench.found.others));
        PlayedMove {
            symbol: Arc::clone(&self.play.start[self.member(piece, bench)].symbol),
            from: kind.first_cell(made.from),
            to: kind.first_cell(made.mover.to),
            name: Arc::clone(names.of(made.listed, Offset::cubic(layer, row, col))),
            changes: moved
                .map(|it| (self.member(it.piece, bench), puzzle.cells_of(it.piece, it.to)))
                .collect(),
        }
    }

    fn note_state(&mut self, bench: &Workbench) {
        self.play
            .states
            .push(Value::Record(self.puzzle.rules.of_goal.values(bench.position.state).into()));
    }

    /// Makes the cheapest of the single moves on the bench that pass `is_meant`.
    fn make(
        &mut self,
        bench: &mut Workbench,
        is_meant: impl Fn(&PieceMove, &Workbench) -> bool,
    ) -> Result<()> {
        let puzzle = self.puzzle;
        puzzle.find_moves(bench)?;
        let meant = bench.moves().iter().filter(|made| is_meant(made, bench));
        let made = meant
            .min_by_key(|made| (made.cost, puzzle.preference(made, bench)))
            .ok_or_else(no_such_move)?;
        let (told, mut at, mut key) =
            (self.told(made, bench), bench.position.at.clone(), vec![0; puzzle.words()]);
        let moved = [&made.mover].into_iter().chain(made.others(&bench.found.others));
        told.changes.iter().zip(moved).for_each(|((member, _), it)| self.anchors[*member] = it.to);
        made.apply(&bench.found.others, &mut at);
        puzzle.layout.pack(&mut at, made.state, &mut key);
        puzzle.load(&key, bench);
        self.play.moves.push(told);
        self.note_state(bench);
        Ok(())
    }
}

fn no_such_move() -> Error {
    Error::new("the strategy gave a path that the puzzle does not have")
}

impl PositionSpace<'_> {
    /// The moves out of the position on the bench, by their places there, and the node after each.
    fn onward(&self, desk: &mut Desk) -> Result<Vec<(usize, Node)>> {
        self.puzzle.expand(&mut desk.bench)?;
        (0..desk.bench.moves().len())
            .map(|place| Ok((place, self.node_after(place, desk)?)))
            .collect()
    }

    /// The moves out of `node`, the most preferred first.
    pub(crate) fn preferred_moves(&self, node: Node) -> Result<Vec<Move>> {
        let desk = &mut *self.desk();
        let mut onward = if self.load(node, desk) { self.onward(desk)? } else { Vec::new() };
        let moves = desk.bench.moves();
        onward.sort_by_key(|&(place, _)| self.puzzle.preference(&moves[place], &desk.bench));
        Ok(onward.into_iter().map(|(place, to)| Move::new(to, moves[place].cost)).collect())
    }

    /// The moves that lead along `path`, which begins at a start.
    pub(crate) fn play(&self, path: &[Node]) -> Result<Play> {
        let (puzzle, desk, mut narrator) =
            (self.puzzle, &mut *self.desk(), Narrator::new(self.puzzle));
        for key in puzzle.start_keys()? {
            puzzle.load(&key, &mut desk.bench);
            if Some(&self.node_on_bench(desk)?) == path.first() {
                break;
            }
        }
        narrator.note_state(&desk.bench);
        for &next in path.iter().skip(1) {
            let (onward, bench) = (self.onward(desk)?, &mut desk.bench);
            let meant = onward
                .iter()
                .filter(|&&(_, to)| to == next)
                .map(|&(place, _)| &bench.moves()[place]);
            let made = meant.min_by_key(|made| (made.cost, puzzle.preference(made, bench)));
            let made = made.cloned().ok_or_else(no_such_move)?;
            let others = made.others(&bench.found.others).to_vec();
            if let Some(walker) = &puzzle.walker {
                puzzle.find_region(walker, bench);
                for cell in walker.way(&bench.region, made.from).into_iter().skip(1) {
                    narrator.make(bench, |it, _| it.mover.to == cell && it.others.is_empty())?;
                }
            }
            narrator.make(bench, |it, bench| {
                (it.mover, it.state, it.others(&bench.found.others))
                    == (made.mover, made.state, &others)
            })?;
        }
        Ok(narrator.play)
    }

    /// A position in words: its rows, with a dot for each cell that has no piece.
    pub(crate) fn spelt(&self, node: Node) -> String {
        let (still, shape) = (self.still(node), &self.puzzle.rules.stage.common.shape);
        let mut cells = vec!["."; shape.cells() as usize];
        still
            .start
            .iter()
            .for_each(|it| it.cells.iter().for_each(|cell| cells[cell.index()] = &it.symbol));
        let gap = if cells.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { " " };
        let rows = Vec::from_iter(cells.chunks(shape.cols as usize).map(|row| row.join(gap)));
        let values = self.puzzle.rules.of_goal.values(self.desk().bench.position.state);
        with_values(rows.join(&format!("{gap}/{gap}")), &values)
    }

    /// What an estimate in code makes of a position. It sees the cells of each symbol, and the variables.
    pub(crate) fn coded_estimate(&self, estimate: &CodedEstimate, node: Node) -> Result<Cost> {
        let (still, shape) = (self.still(node), self.puzzle.rules.stage.common.shape);
        // The node that stands for every goal is no position.
        let Some(Value::Record(variables)) = still.states.first() else { return Ok(Cost::ZERO) };
        let mut by_symbol = BTreeMap::<_, Vec<Node>>::new();
        still
            .start
            .iter()
            .for_each(|piece| by_symbol.entry(&piece.symbol).or_default().extend(&piece.cells));
        let listed = |(symbol, mut cells): (&Arc<str>, Vec<Node>)| {
            cells.sort_unstable();
            (Arc::clone(symbol), Value::cells(shape, cells))
        };
        let pieces = Value::Record(by_symbol.into_iter().map(listed).collect());
        let parts = [("cell".into(), Value::None), ("pieces".into(), pieces)];
        estimate.of(parts.into_iter().chain(variables.iter().cloned()), self.puzzle.scale())
    }

    /// The position of `node`, with no moves.
    pub(crate) fn still(&self, node: Node) -> Play {
        let (desk, mut narrator) = (&mut *self.desk(), Narrator::new(self.puzzle));
        if self.load(node, desk) {
            for ((piece, actor), &anchor) in
                (0..).zip(&self.puzzle.rules.actors).zip(&desk.bench.position.at)
            {
                narrator.play.start[actor.member].cells = self.puzzle.cells_of(piece, anchor);
            }
            narrator.note_state(&desk.bench);
        }
        narrator.play
    }
}
