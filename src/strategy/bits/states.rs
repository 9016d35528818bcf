//! Breadth-first search over blocks for a mover with a few states, each of which is one more plane.
//!
//! It needs hooks that read nothing but the state and the tile landed on. What a move does is then
//! worked out once for each state and tile, and holds for 64 cells at a time.

use rustc_hash::FxHashMap;

use super::blocks::{Blocks, Crossing, push};
use crate::base::buffer::lazy_zeros;
use crate::base::{Cost, Feature, Features, Result, low_bits, ones};
use crate::board::TileId;
use crate::geometry::{Node, Offset};
use crate::space::hooked::{Origin, Tracer, Workspace};
use crate::space::{Distances, Space, StateSpace};
use crate::strategy::{Search, Unfit, bytes, require};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Pits, Avoidance])
};

const MOST_STATES: u64 = 256;
const MOST_TILES: usize = 256;
const MOST_MOVES: usize = 64;

/// The space must also have equal costs.
pub(super) fn fit(space: &StateSpace) -> Result<(), Unfit> {
    let (plain, mover) = (space.plain, &space.mover);
    plain.features().check(SUPPORTED)?;
    let is_few = mover.packing.states <= MOST_STATES && space.node_count().is_some();
    require(is_few, "it keeps a plane for each state, and these are too many")?;
    let reads_tile = if mover.has_long_moves() { None } else { mover.reads_only_tile() };
    let reads_tile = reads_tile
        .ok_or("it needs leaps whose conditions read only the state and the tile landed on")?;
    let moves = plain.pattern.quiet_rays.len() + plain.pattern.stays.len();
    let has_few_tiles = !reads_tile || plain.board().palette.len() <= MOST_TILES;
    require(has_few_tiles && moves <= MOST_MOVES, "its table of moves and tiles would be too large")
}

/// Where a run lies in a list; all zeros until it is filled.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct ListSpan {
    start: u32,
    end: u32,
}

impl ListSpan {
    fn is_filled(self) -> bool {
        self.start > 0
    }

    fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One block in one state.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct StateBlock {
    reached: u64,
    /// Cells of the next layer.
    next: u64,
}

/// Some cells of one block, in one state.
#[derive(Clone, Copy)]
struct Group {
    block: usize,
    state: u64,
    cells: u64,
}

/// The cells of each block where a move may end, by their tile. They are found on demand.
struct Landings {
    runs: Vec<ListSpan>,
    by_tile: Vec<(TileId, u64)>,
    /// How many tiles are told apart.
    tiles: usize,
}

impl Landings {
    #[inline(always)]
    fn run(&mut self, block: usize, blocks: &Blocks, space: &StateSpace) -> ListSpan {
        match self.runs.get(block) {
            Some(&run) if run.is_filled() => run,
            Some(_) => self.fill(block, blocks, space),
            None => ListSpan::default(),
        }
    }

    #[inline(never)]
    fn fill(&mut self, block: usize, blocks: &Blocks, space: &StateSpace) -> ListSpan {
        let (start, board, nodes) = (self.by_tile.len(), space.plain.board(), blocks.nodes(block));
        let mut left =
            space.plain.planes().map_or(0, |(_, landing)| blocks.cut_one(landing, block));
        while let Some(first) = ones(left).next() {
            let tile = if self.tiles > 1 { board.id(nodes(first)) } else { TileId::FLOOR };
            let alike = ones(left).filter(|&bit| board.id(nodes(bit)) == tile);
            let cells =
                if self.tiles > 1 { alike.fold(0, |cells, bit| cells | 1 << bit) } else { left };
            self.by_tile.push((tile, cells));
            left &= !cells;
        }
        self.runs[block] = ListSpan { start: start as u32, end: self.by_tile.len() as u32 };
        self.runs[block]
    }
}

/// The states that each move leaves, by the state before it and the tile. They are found on demand.
struct Effects {
    runs: Vec<ListSpan>,
    states: Vec<u64>,
    workspace: Workspace,
}

impl Effects {
    /// Runs the formulas of the move with this `index`, which goes `by` and ends on `cell`.
    #[inline(never)]
    fn fill(
        &mut self,
        space: &StateSpace,
        (index, by): (usize, Offset),
        state: u64,
        cell: Node,
    ) -> Result<ListSpan> {
        let (shape, start) = (space.plain.shape(), self.states.len() as u32);
        let here = shape.step(shape.cell(cell), -by).map_or(cell, |here| shape.node(here));
        let from = Origin { state, cell: here, cost: Cost::ZERO };
        let mut tracer = Tracer::new(&space.mover, &mut self.workspace, from);
        tracer.each_effect(index, cell, |_, effect| {
            self.states.push(effect.state);
            Ok(())
        })?;
        Ok(ListSpan { start, end: self.states.len() as u32 })
    }
}

struct StateFrontier {
    planes: Vec<StateBlock>,
    states: usize,
    /// The block and the state of each plane that has cells of the next layer.
    active: Vec<(u32, u32)>,
}

impl StateFrontier {
    #[inline(always)]
    fn land(&mut self, Group { block, state, cells }: Group) {
        let plane = &mut self.planes[block * self.states + state as usize];
        let new = cells & !plane.reached;
        // No processor can guess whether the plane is newly active, so no branch asks.
        let active = self.active.len() + usize::from((new != 0) & (plane.next == 0));
        self.active.push((block as u32, state as u32));
        self.active.truncate(active);
        (plane.reached, plane.next) = (plane.reached | new, plane.next | new);
    }

    fn take_layer(&mut self, layer: &mut Vec<Group>) {
        layer.clear();
        layer.extend(self.active.drain(..).map(|(block, state)| {
            let next = &mut self.planes[block as usize * self.states + state as usize].next;
            Group { block: block as usize, state: state.into(), cells: std::mem::take(next) }
        }));
    }
}

pub(super) struct StateSearch<'a> {
    space: &'a StateSpace<'a>,
    blocks: Blocks,
    /// How far each of the mover's moves goes, and how that crosses the blocks.
    moves: Vec<(Offset, Vec<Crossing>)>,
    landings: Landings,
    effects: Effects,
    /// For each state, a bit for each move that is known to be forbidden on every tile.
    forbidden: Vec<u64>,
    frontier: StateFrontier,
}

impl<'a> StateSearch<'a> {
    /// `space` must [fit].
    pub(super) fn new(space: &'a StateSpace<'a>) -> Result<Self> {
        let (pattern, states) = (space.plain.pattern, space.mover.packing.states as usize);
        let leaps = pattern.quiet_rays.iter().map(|priced| priced.ray.by);
        let offsets = leaps.chain(pattern.stays.iter().map(|_| Offset::ZERO));
        let blocks = Blocks::new(space.plain.shape(), offsets.clone());
        let moves: Vec<_> = offsets.map(|by| (by, blocks.crossings([by]))).collect();
        let reads_tile = space.mover.reads_only_tile() == Some(true);
        let tiles = if reads_tile { space.plain.board().palette.len() } else { 1 };
        // Each list has an unused first entry, since a run that starts at zero is not filled.
        let by_tile = vec![Default::default()];
        let landings = Landings { runs: lazy_zeros(blocks.len())?, by_tile, tiles };
        let runs = lazy_zeros(states * moves.len() * tiles)?;
        let effects = Effects { runs, states: vec![0], workspace: Workspace::new(&space.mover) };
        let planes = lazy_zeros(blocks.len() * states)?;
        let frontier = StateFrontier { planes, states, active: Vec::new() };
        Ok(Self { space, blocks, moves, landings, effects, forbidden: vec![0; states], frontier })
    }

    fn nodes(&self, Group { block, state, cells }: Group) -> impl Iterator<Item = Node> + use<> {
        let layout = self.space.mover.packing.layout;
        self.blocks.nodes_of(block, cells).map(move |cell| layout.join(state, cell))
    }

    /// The goal reached and its cost. Each node's cost goes to `costs`, if given.
    pub(super) fn run(
        &mut self,
        search: &mut Search,
        mut costs: Option<&mut Distances>,
    ) -> Result<Option<(Node, Cost)>> {
        let (space, mut goals) = (self.space, FxHashMap::<usize, u64>::default());
        for (block, bit) in search.goals.nodes.iter().map(|&cell| self.blocks.locate(cell)) {
            *goals.entry(block).or_default() |= bit;
        }
        for &start in search.starts {
            let Origin { state, cell, .. } = space.origin(start, Cost::ZERO);
            let (block, cells) = self.blocks.locate(cell);
            self.frontier.land(Group { block, state, cells });
        }
        let step = space.equal_cost().unwrap_or(Cost::ONE);
        let (mut cost, mut layer) = (Cost::ZERO, Vec::<Group>::new());
        while !self.frontier.active.is_empty() && cost <= search.within {
            self.frontier.take_layer(&mut layer);
            let size = || layer.iter().map(|group| u64::from(group.cells.count_ones())).sum();
            search.meter.generate_if_observed(|| if cost > Cost::ZERO { size() } else { 0 });
            let mut count = 0;
            for &group in &layer {
                count += u64::from(group.cells.count_ones());
                if let Some(costs) = &mut costs {
                    costs.set_all(self.nodes(group), cost);
                }
                let Some(on_goals) = goals.get(&group.block) else { continue };
                for node in self.nodes(Group { cells: group.cells & on_goals, ..group }) {
                    if !search.goals.needs_until
                        || space.is_done(&mut self.effects.workspace, node)?
                    {
                        return Ok(Some((node, cost)));
                    }
                }
            }
            search.meter.expand_all(count, || {
                layer.iter().flat_map(|&group| self.nodes(group)).map(|node| (node, cost))
            })?;
            search.meter.budget.spend(count)?;
            layer.iter().try_for_each(|&group| self.spread(group))?;
            cost = if self.frontier.active.is_empty() { cost } else { cost.plus(step)? };
        }
        Ok(None)
    }

    #[inline(always)]
    fn spread(&mut self, from: Group) -> Result<()> {
        let Self { space, blocks, moves, landings, effects, forbidden, frontier } = self;
        let (state, mut outcome) = (from.state as usize, Ok(()));
        for index in ones(low_bits(moves.len()) & !forbidden[state]) {
            let (by, crossings) = &moves[index];
            push(crossings, from.block, from.cells, |block, arriving| {
                for at in landings.run(block, blocks, space).indices() {
                    let (tile, landing) = landings.by_tile[at];
                    let place = (state * moves.len() + index) * landings.tiles + tile.index();
                    if !effects.runs[place].is_filled() {
                        let Some(first) = ones(arriving & landing).next() else { continue };
                        let cell = blocks.nodes(block)(first);
                        match effects.fill(space, (index, *by), from.state, cell) {
                            Ok(run) => effects.runs[place] = run,
                            Err(error) => outcome = Err(error),
                        }
                        let is_forbidden =
                            landings.tiles == 1 && effects.runs[place].indices().is_empty();
                        forbidden[state] |= u64::from(is_forbidden) << index;
                    }
                    for &state in &effects.states[effects.runs[place].indices()] {
                        frontier.land(Group { block, state, cells: arriving & landing });
                    }
                }
            });
        }
        outcome
    }

    /// Steps back from `goal`, each time to a node that costs less and has a move onward.
    pub(super) fn retrace(
        &mut self,
        goal: Node,
        costs: &Distances,
        path: &mut Vec<Node>,
    ) -> Result<()> {
        let (space, shape) = (self.space, self.space.plain.shape());
        let (packing, workspace) = (&space.mover.packing, &mut self.effects.workspace);
        let mut at = Some(goal);
        while let Some(node) = at.take() {
            path.push(node);
            let (cell, cost) = (shape.cell(space.cell(node)), costs.get(node));
            let origins = self.moves.iter().filter_map(|(by, _)| shape.step(cell, -*by));
            let states =
                |cell| (0..packing.states).map(move |state| packing.layout.join(state, cell));
            let is_before = |&source: &Node| costs.get(source).is_some_and(|own| Some(own) < cost);
            for source in origins.map(|cell| shape.node(cell)).flat_map(states).filter(is_before) {
                let budget = &mut space.standard_budget();
                space.each_step(workspace, (source, Cost::ZERO), budget, |step| {
                    at = at.or((step.to == node).then_some(source));
                })?;
                if at.is_some() {
                    break;
                }
            }
        }
        path.reverse();
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        let landings = bytes(&self.landings.runs) + bytes(&self.landings.by_tile);
        bytes(&self.frontier.planes) + landings + bytes(&self.effects.runs)
    }
}
