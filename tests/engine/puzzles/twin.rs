//! A slow, obvious model of several pieces, which spells out each position.

use std::collections::{BTreeMap, BTreeSet};

/// A row and a column from 0, or the offset between two cells.
pub type Cell = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Floor,
    /// It costs 2.
    Mud,
    Pit,
    Wall,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Leap,
    Slide,
    Glide,
    Hop,
}

/// One rule, in all its rotations and reflections.
#[derive(Clone, Copy)]
pub struct Rule {
    pub gait: Gait,
    pub by: Cell,
    pub cost: u64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Piece {
    pub symbol: char,
    pub cells: BTreeSet<Cell>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Position {
    pub pieces: BTreeSet<Piece>,
    /// Whether `a` has just moved, if that matters.
    pub has_rested: bool,
}

/// The query's own hooks.
#[derive(Clone, Copy, PartialEq)]
pub enum Hook {
    None,
    /// A move is free unless it meets another piece.
    FreeSteps,
    /// A piece that is one row high moves along its row, and any other piece does not.
    Lanes,
    /// `a` never moves twice running.
    Rests,
}

#[derive(Clone)]
pub enum Goal {
    Map(BTreeMap<Cell, char>),
    Cells(BTreeMap<char, BTreeSet<Cell>>),
    AtMost(usize),
}

#[derive(Clone)]
pub struct Puzzle {
    pub size: Cell,
    pub wraps_cols: bool,
    pub ground: BTreeMap<Cell, Ground>,
    /// Each fence, as a cell and the step out of it that is barred.
    pub fences: BTreeSet<(Cell, Cell)>,
    pub rules: BTreeMap<char, Vec<Rule>>,
    pub start: Position,
    pub movers: Vec<char>,
    pub pushes: Vec<char>,
    pub chain: usize,
    pub takes: Vec<char>,
    pub jumps: Vec<char>,
    pub hook: Hook,
    pub goal: Goal,
}

pub struct Step {
    pub symbol: char,
    pub from: Cell,
    pub to: Cell,
    pub cost: u64,
    pub next: Position,
}

/// Where one use of a rule ends, whether or not another piece is there.
struct Landing {
    rule: Rule,
    by: Cell,
    piece: Piece,
    screen: Option<Piece>,
}

fn images([row, col]: Cell) -> BTreeSet<Cell> {
    let signed = [[row, col], [-row, col], [row, -col], [-row, -col]];
    signed.into_iter().flat_map(|[row, col]| [[row, col], [col, row]]).collect()
}

fn occupants(others: &BTreeSet<Piece>, piece: &Piece) -> Vec<Piece> {
    others.iter().filter(|other| !other.cells.is_disjoint(&piece.cells)).cloned().collect()
}

fn without(pieces: &BTreeSet<Piece>, gone: &Piece) -> BTreeSet<Piece> {
    pieces.iter().filter(|&piece| piece != gone).cloned().collect()
}

impl Piece {
    pub fn first(&self) -> Cell {
        *self.cells.first().unwrap()
    }
}

impl Position {
    pub fn symbols(&self) -> BTreeMap<Cell, char> {
        let cells =
            |piece: &Piece| Vec::from_iter(piece.cells.iter().map(|&it| (it, piece.symbol)));
        self.pieces.iter().flat_map(cells).collect()
    }
}

impl Puzzle {
    pub fn beside(&self, [row, col]: Cell, by: Cell) -> Option<Cell> {
        let col =
            if self.wraps_cols { (col + by[1]).rem_euclid(self.size[1]) } else { col + by[1] };
        Some([row + by[0], col]).filter(|cell| self.ground.contains_key(cell))
    }

    pub fn is_fenced(&self, from: Cell, by @ [row, col]: Cell) -> bool {
        let Some(to) = self.beside(from, by) else { return true };
        let is_fenced_round = |[first, second]: [Cell; 2]| {
            self.is_fenced(from, first) || self.is_fenced(self.beside(from, first).unwrap(), second)
        };
        match [row.abs(), col.abs()] {
            [0, 1] | [1, 0] => {
                self.fences.contains(&(from, by)) || self.fences.contains(&(to, [-row, -col]))
            }
            [1, 1] => {
                is_fenced_round([[row, 0], [0, col]]) && is_fenced_round([[0, col], [row, 0]])
            }
            _ => false,
        }
    }

    fn has(&self, piece: &Piece, ground: Ground) -> bool {
        piece.cells.iter().any(|cell| self.ground[cell] == ground)
    }

    pub fn lies_across_a_fence(&self, cells: &BTreeSet<Cell>) -> bool {
        let is_cut = |&cell: &Cell, by| {
            self.beside(cell, by).is_some_and(|to| cells.contains(&to)) && self.is_fenced(cell, by)
        };
        cells.len() > 1 && cells.iter().any(|cell| is_cut(cell, [0, 1]) || is_cut(cell, [1, 0]))
    }

    fn shifted(&self, piece: &Piece, by: Cell) -> Option<Piece> {
        let step = |&cell: &Cell| self.beside(cell, by).filter(|_| !self.is_fenced(cell, by));
        let cells = piece.cells.iter().map(step).collect::<Option<_>>()?;
        (!self.lies_across_a_fence(&cells)).then_some(Piece { symbol: piece.symbol, cells })
    }

    fn landings(&self, piece: &Piece, others: &BTreeSet<Piece>) -> Vec<Landing> {
        let mut landings = Vec::new();
        let blocks = |it: &Piece| self.has(it, Ground::Wall) || !occupants(others, it).is_empty();
        for &rule in &self.rules[&piece.symbol] {
            for by in images(rule.by) {
                let next = |it: &Piece| self.shifted(it, by);
                let ray = std::iter::successors(next(piece), next).take_while(|it| it != piece);
                let ray = Vec::from_iter(ray);
                let clear = ray.iter().take_while(|it| !blocks(it)).count();
                let is_endless = clear == ray.len() && ray.last().and_then(next).is_some();
                let ends = match rule.gait {
                    Gait::Leap => 0..1,
                    Gait::Slide => 0..clear + 1,
                    Gait::Glide if is_endless => 0..0,
                    Gait::Glide => clear.saturating_sub(1)..clear,
                    Gait::Hop => clear + 1..clear + 2,
                };
                let screen = ray.get(clear).filter(|_| rule.gait == Gait::Hop);
                let screen = screen.and_then(|it| occupants(others, it).pop());
                let is_open =
                    |it: &&Piece| !self.has(it, Ground::Wall) && !self.has(it, Ground::Pit);
                for end in ends.filter_map(|at| ray.get(at)).filter(is_open) {
                    landings.push(Landing { rule, by, piece: end.clone(), screen: screen.clone() });
                }
            }
        }
        landings
    }

    /// Each way for all the pieces to stand once `pusher` has made a `landing` on a pushable piece.
    fn pushed(
        &self,
        (pusher, landing): (&Piece, &Landing),
        others: &BTreeSet<Piece>,
        waiting: &[Piece],
    ) -> Vec<BTreeSet<Piece>> {
        let [pushed] = &occupants(others, &landing.piece)[..] else { return Vec::new() };
        if landing.rule.gait != Gait::Leap
            || !self.pushes.contains(&pushed.symbol)
            || waiting.len() >= self.chain
            || waiting.contains(pushed)
        {
            return Vec::new();
        }
        let mut round = without(others, pushed);
        round.insert(pusher.clone());
        let waiting = [waiting, std::slice::from_ref(pusher)].concat();
        let mut outcomes = Vec::new();
        for answer in self.landings(pushed, &round) {
            let is_multiple = |length| {
                (1..20)
                    .any(|times| landing.by.map(|it| it * times) == answer.by.map(|it| it * length))
            };
            let along =
                std::iter::successors(Some(pushed.clone()), |it| self.shifted(it, answer.by));
            if !is_multiple(along.take_while(|it| *it != answer.piece).count() as i64) {
                continue;
            }
            if occupants(&round, &answer.piece).is_empty() {
                outcomes.push(round.iter().chain([&answer.piece]).cloned().collect());
            } else {
                outcomes.extend(self.pushed((pushed, &answer), &round, &waiting));
            }
        }
        let land = |pieces: BTreeSet<Piece>| {
            let mut pieces = without(&pieces, pusher);
            let is_free = occupants(&pieces, &landing.piece).is_empty();
            pieces.insert(landing.piece.clone());
            is_free.then_some(pieces)
        };
        outcomes.into_iter().filter_map(land).collect()
    }

    pub fn steps(&self, position: &Position) -> Vec<Step> {
        let mut steps = Vec::new();
        for mover in position.pieces.iter().filter(|it| self.movers.contains(&it.symbol)) {
            let others = without(&position.pieces, mover);
            for landing in self.landings(mover, &others) {
                let (from, to) = (mover.first(), landing.piece.first());
                let is_flat = mover.cells.iter().all(|cell| cell[0] == from[0]);
                let has_rested = self.hook == Hook::Rests && mover.symbol == 'a';
                if self.hook == Hook::Lanes && (landing.by[0] == 0) != is_flat
                    || has_rested && position.has_rested
                {
                    continue;
                }
                let met = occupants(&others, &landing.piece);
                let mut outcomes = self.pushed((mover, &landing), &others, &[]);
                if met.is_empty() || met.len() == 1 && self.takes.contains(&met[0].symbol) {
                    let jumped = landing.screen.iter().filter(|it| self.jumps.contains(&it.symbol));
                    let gone = Vec::from_iter(met.iter().chain(jumped));
                    let left = others.iter().filter(|it| !gone.contains(it));
                    outcomes.push(left.chain([&landing.piece]).cloned().collect());
                }
                let is_paid = self.hook != Hook::FreeSteps || position.symbols().contains_key(&to);
                let toll = 1 + u64::from(self.has(&landing.piece, Ground::Mud));
                let cost = landing.rule.cost * toll * u64::from(is_paid);
                steps.extend(outcomes.into_iter().map(|pieces| Step {
                    symbol: mover.symbol,
                    from,
                    to,
                    cost,
                    next: Position { pieces, has_rested },
                }));
            }
        }
        steps
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        match &self.goal {
            Goal::Map(symbols) => position.symbols() == *symbols,
            Goal::Cells(wanted) => position.pieces.iter().all(|piece| {
                wanted.get(&piece.symbol).is_none_or(|cells| piece.cells.is_subset(cells))
            }),
            Goal::AtMost(count) => position.pieces.len() <= *count,
        }
    }
}

/// Every position that can be reached. The first is the start.
pub struct Graph {
    pub positions: Vec<Position>,
    /// For each, the least cost of a move to each other.
    pub moves: Vec<BTreeMap<usize, u64>>,
    pub goals: Vec<usize>,
}

impl Graph {
    /// `None` if there are more than `most` positions.
    pub fn of(puzzle: &Puzzle, most: usize) -> Option<Self> {
        let (mut positions, mut moves) = (vec![puzzle.start.clone()], Vec::new());
        let mut numbers = BTreeMap::from([(puzzle.start.clone(), 0)]);
        while moves.len() < positions.len() {
            let mut onward = BTreeMap::new();
            for Step { next, cost, .. } in puzzle.steps(&positions[moves.len()]) {
                let number = *numbers.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                });
                let known = onward.entry(number).or_insert(cost);
                *known = cost.min(*known);
            }
            moves.push(onward);
            if positions.len() > most {
                return None;
            }
        }
        let goals = (0..positions.len()).filter(|&it| puzzle.is_goal(&positions[it])).collect();
        Some(Self { positions, moves, goals })
    }

    /// Each move, as where from, where to and its cost.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, u64)> + Clone {
        let all = self.moves.iter().enumerate();
        all.flat_map(|(from, moves)| moves.iter().map(move |(&to, &cost)| (from, to, cost)))
    }

    /// The least costs from `sources` along `edges`, by Bellman and Ford.
    pub fn costs(
        &self,
        sources: &[usize],
        edges: impl Iterator<Item = (usize, usize, u64)> + Clone,
    ) -> Vec<Option<u64>> {
        let mut costs = vec![None; self.positions.len()];
        sources.iter().for_each(|&source| costs[source] = Some(0));
        loop {
            let before = costs.clone();
            for (from, to, cost) in edges.clone() {
                costs[to] =
                    [costs[to], costs[from].map(|it| it + cost)].into_iter().flatten().min();
            }
            if costs == before {
                return costs;
            }
        }
    }

    pub fn costs_to_goal(&self) -> Vec<Option<u64>> {
        self.costs(&self.goals, self.edges().map(|(from, to, cost)| (to, from, cost)))
    }
}
