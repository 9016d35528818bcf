//! One piece about to search: lifting, forbidden cells, its moves and their least costs.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pathfinding::prelude::dijkstra_all;

use super::{Cell, Mode, Side, Tile, World};

/// The keys of a query with a mover.
#[derive(Clone, Debug, Default)]
pub struct Ask {
    pub piece: usize,
    /// Whether the piece is left to be found on the start.
    pub unnamed: bool,
    pub side: Option<Side>,
    pub from: Vec<Cell>,
    pub to: Vec<Cell>,
    pub avoid: bool,
    pub halt: bool,
    pub attackers: Option<Side>,
    /// Of the starts and of the goals.
    pub exempt: Option<[bool; 2]>,
    pub near: Option<i64>,
    pub closest: bool,
    pub within: Option<u64>,
}

/// The cheapest way to a cell, and the earliest place in the piece's list that gives it.
pub type Steps = BTreeMap<Cell, (u64, usize)>;

pub struct Mover {
    /// With the mover lifted: as it finds the board, and as everyone does.
    pub world: World,
    pub(super) common: World,
    pub ask: Ask,
    pub(super) side: Side,
    pub(super) banned: BTreeSet<Cell>,
    halted: BTreeSet<Cell>,
    steps: RefCell<BTreeMap<Cell, Rc<Steps>>>,
}

impl Mover {
    pub fn new(world: &World, ask: &Ask) -> Self {
        let (mut world, mut side) = (world.clone(), ask.side);
        for start in &ask.from {
            if let Tile::Piece(piece, its_side) = world.tile(*start)
                && world.pieces[piece].has_same_moves(&world.pieces[ask.piece], world.lattice)
            {
                world.tiles.remove(start);
                side = side.or(Some(its_side));
            }
        }
        Self::lifted(world, ask, side)
    }

    /// Whether some start is open to it. If none is, `moves` and `distances` are errors.
    pub fn has_start(&self) -> bool {
        self.ask.from.iter().any(|&start| self.world.tile(start).is_open())
    }

    /// `side` is given if it is known, and not just assumed.
    pub fn lifted(common: World, ask: &Ask, side: Option<Side>) -> Self {
        let enemy = side.map(|side| if side == Side::White { Side::Black } else { Side::White });
        let side = side.unwrap_or(Side::White);
        let world = common.as_found_by(ask.piece, side);
        let fears = ask.avoid || ask.halt;
        let mut attacked = if fears { common.attacked(ask.attackers.or(enemy)) } else { [].into() };
        if common.pieces[ask.piece].body.size.is_some() {
            let covers_any = |&at: &Cell| {
                common.covered(ask.piece, at).iter().flatten().any(|c| attacked.contains(c))
            };
            attacked = common.cells().into_iter().filter(covers_any).collect();
        }
        let [starts, goals] = ask.exempt.unwrap_or([true, false]);
        let is_exempt = |c: &Cell| {
            world.tile(*c).is_open()
                && (starts && ask.from.contains(c) || goals && ask.to.contains(c))
        };
        let banned = attacked.iter().copied().filter(|c| ask.avoid && !is_exempt(c)).collect();
        let halted = attacked.into_iter().filter(|c| ask.halt && !ask.from.contains(c)).collect();
        Self { world, common, ask: ask.clone(), side, banned, halted, steps: RefCell::default() }
    }

    pub fn may_end(&self, cell: &Cell) -> bool {
        !matches!(self.world.tile(*cell), Tile::Open { may_end: false, .. })
            || self.ask.from.contains(cell)
    }

    pub fn can_stand(&self, cell: &Cell) -> bool {
        self.world.tile(*cell).is_open() && !self.banned.contains(cell)
    }

    pub fn starts(&self) -> BTreeSet<Cell> {
        self.ask.from.iter().copied().filter(|cell| self.can_stand(cell)).collect()
    }

    /// Calls `visit` with each quiet move: its place in the list, the cells it slides over, its
    /// end and its cost. A portal comes last in the list.
    pub(super) fn quiet(&self, from: Cell, mut visit: impl FnMut(usize, &[Cell], Cell, u64)) {
        if self.halted.contains(&from) {
            return;
        }
        let moves = &self.world.pieces[self.ask.piece].moves;
        let mut offer = |listed, over: &[Cell], to, cost: u64| {
            if let Tile::Open { tenths, .. } = self.world.tile(to)
                && self.can_stand(&to)
            {
                visit(listed, over, to, cost / 10 * tenths);
            }
        };
        self.world.landings((self.ask.piece, self.side), from, Mode::Capture, |i, over, to| {
            offer(i, over, to, moves[i].cost);
        });
        if let portal @ Tile::Open { jump: Some(cost), .. } = self.world.tile(from) {
            let twins = self.world.tiles.iter().filter(|&(&to, &t)| t == portal && to != from);
            twins.for_each(|(&to, _)| offer(moves.len(), &[], to, cost));
        }
    }

    pub fn steps(&self, from: Cell) -> Rc<Steps> {
        let find = || {
            let mut steps = Steps::new();
            self.quiet(from, |listed, _, to, cost| {
                let best = steps.entry(to).or_insert((cost, listed));
                *best = (cost, listed).min(*best);
            });
            Rc::new(steps)
        };
        Rc::clone(self.steps.borrow_mut().entry(from).or_insert_with(find))
    }

    /// The least cost of every cell that can be reached from one of `starts`.
    pub fn costs(&self, starts: &BTreeSet<Cell>) -> BTreeMap<Cell, u64> {
        // `None` is a root with a free move to each start.
        let reached = dijkstra_all(&None, |&from: &Option<Cell>| match from {
            None => starts.iter().map(|&start| (Some(start), 0)).collect::<Vec<_>>(),
            Some(from) => self.steps(from).iter().map(|(&to, step)| (Some(to), step.0)).collect(),
        });
        reached.into_iter().filter_map(|(cell, (_, cost))| Some((cell?, cost))).collect()
    }
}
