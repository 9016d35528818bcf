//! The expander for a mover with hooks.
//!
//! On a board that has planes, its leaps and stays come from a table. Every other move is traced
//! across the board.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::decoder::Decoder;
use super::dominated::{Dominated, EXPANDED, OFFERED, Records};
use super::goal_test::GoalTest;
use super::short_moves::{DEAREST, LONGEST_ROW, ShortMoves};
use super::touch::{BucketPlan, StateToucher};
use super::{Expander, Label, LabelStore, Visitor};
use crate::base::{Budget, Cost, Result};
use crate::board::{Sight, TileId, Tiles};
use crate::geometry::Node;
use crate::space::hooked::{HookedMove, NodeLine, Origin, Sink, Tracer, Workspace};
use crate::space::{Goals, Move, PlanesView, Space, StateSpace};

/// With more nodes than this, their labels are seldom in the cache.
const CACHED_NODES: usize = 1 << 18;

/// For each portal and state, the cheapest entry so far and its cell.
type Entrances = FxHashMap<(u32, u64), (Cost, Node)>;

pub(crate) struct StateExpander<'a> {
    space: &'a StateSpace<'a>,
    workspace: Workspace,
    short_moves: Option<ShortMoves<'a>>,
    has_long_moves: bool,
    /// Whether its short moves are all that there is to an expansion.
    is_common: bool,
    /// Whether the tiles at the ends of each are all that decide it.
    is_judged: bool,
    prefetches: bool,
    /// Each cell's tile, if those take four bytes each.
    tiles: Option<&'a Tiles>,
    decoder: Decoder<'a>,
    wanted: [Move; LONGEST_ROW],
    moves: Vec<Move>,
    dominated: Option<Dominated<'a>>,
    entrances: Entrances,
    goal_test: GoalTest,
}

/// Hands the moves out of one node to a visitor.
struct Offering<'a, 'b, V> {
    space: &'a StateSpace<'a>,
    from: Origin,
    visitor: &'a mut V,
    dominated: Option<&'a mut Dominated<'b>>,
    entrances: &'a mut Entrances,
    improved: u64,
    /// Whether it can only stay.
    is_halted: bool,
}

impl<V: Visitor> Offering<'_, '_, V> {
    fn offer(&mut self, step: Move) {
        let label = Label::new(step.to, Cost(self.from.cost.0 + step.cost.0));
        let is_barred = self.is_halted && self.space.cell(step.to) != self.from.cell;
        if is_barred
            || self.dominated.as_ref().is_some_and(|dominated| dominated.is_needless(label))
        {
            return;
        }
        if self.visitor.offer(step, || 0) {
            self.improved += 1;
            self.dominated.iter_mut().for_each(|dominated| dominated.note(label, OFFERED));
        }
    }
}

impl<V: Visitor> Sink for Offering<'_, '_, V> {
    fn can_end(&self, cell: Node, sight: Sight) -> bool {
        sight == Sight::Open && !self.space.plain.is_banned(cell)
    }

    fn take(&mut self, step: HookedMove) -> Result<()> {
        self.offer(step.into());
        Ok(())
    }

    fn covers(&mut self, node: Node) -> bool {
        self.visitor.covers(node) && !self.space.plain.is_halted(self.space.cell(node))
    }

    fn first_wanted(&self, line: NodeLine, mut steps: Range<u64>, least: Cost) -> Option<u64> {
        steps.find(|&step| self.visitor.may_want(line.after(step), least))
    }

    fn portal_entrance(&mut self, portal: TileId) -> Option<Node> {
        if !V::RELAXES {
            return None;
        }
        let Origin { state, cell, cost } = self.from;
        let known = self.entrances.get(&(portal.0, state)).filter(|known| known.0 <= cost);
        let entrance = known.map(|&(_, entrance)| entrance).filter(|&entrance| entrance != cell);
        if entrance.is_none() && !self.is_halted {
            self.entrances.insert((portal.0, state), (cost, cell));
        }
        entrance
    }
}

impl<'a> StateExpander<'a> {
    /// `planes` are those of the space's plain piece, if it has any.
    pub(super) fn new(
        space: &'a StateSpace<'a>,
        planes: Option<PlanesView<'a>>,
        goals: Goals,
        records: &'a mut Records,
    ) -> Result<Self> {
        let (mover, board) = (&space.mover, space.plain.board());
        let tiles = board.dense().map(|dense| &dense.tiles);
        let has_long_moves = mover.has_long_moves();
        Ok(Self {
            space,
            workspace: Workspace::new(mover),
            short_moves: planes.map(|planes| ShortMoves::new(space, planes)).transpose()?,
            has_long_moves,
            is_common: !has_long_moves && mover.dominance.is_none() && space.plain.halts.is_none(),
            is_judged: mover.has_only_verdicts(),
            prefetches: space.node_count().is_some_and(|nodes| nodes > CACHED_NODES),
            tiles: tiles.filter(|tiles| matches!(tiles, Tiles::Wide(_))),
            decoder: Decoder::new(space),
            wanted: [Move::new(Node(0), Cost::ZERO); LONGEST_ROW],
            moves: Vec::new(),
            dominated: Dominated::new(space, records),
            entrances: Entrances::default(),
            goal_test: GoalTest::new(space, goals),
        })
    }

    /// `None` if the board has no planes.
    pub(crate) fn toucher(
        &mut self,
        plan: BucketPlan,
        starts: &[Node],
    ) -> Result<Option<StateToucher<'a, '_>>> {
        let Self { space, short_moves, workspace, goal_test, .. } = self;
        let Some(short_moves) = short_moves else { return Ok(None) };
        short_moves.classes.are_useless = !plan.is_level();
        StateToucher::new(space, (short_moves, workspace), goal_test, starts).map(Some)
    }

    /// Forgets the labels that it has seen.
    pub(super) fn restart(&mut self) -> Result<()> {
        self.entrances.clear();
        self.dominated.as_mut().map_or(Ok(()), Dominated::forget)
    }

    /// It serves any mover and any visitor.
    #[inline(never)]
    fn expand_any<V: Visitor>(
        &mut self,
        label: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        let Self { space, workspace, short_moves, entrances, moves, .. } = self;
        let mut dominated = if V::RELAXES { self.dominated.as_mut() } else { None };
        if let Some(dominated) = &mut dominated {
            if dominated.is_dominated(label) {
                return Ok(());
            }
            dominated.note(label, EXPANDED);
        }
        let from = space.origin(label.node, label.cost);
        let is_halted = space.plain.is_halted(from.cell);
        let mut offering =
            Offering { space, from, visitor, dominated, entrances, improved: 0, is_halted };
        if let Some(short_moves) = short_moves {
            match if V::READS_PLACES { None } else { short_moves.row(from, workspace)? } {
                Some(row) => {
                    row.moves().for_each(|entry| offering.offer(self.decoder.step(entry, from)))
                }
                None => {
                    let may_want = |to, cost| offering.visitor.may_want(to, cost);
                    short_moves.work_out(from, workspace, &may_want, moves)?;
                    moves.iter().for_each(|&step| offering.offer(step));
                }
            }
        }
        if self.has_long_moves || short_moves.is_none() {
            let mut tracer = Tracer::new(&space.mover, workspace, from);
            tracer.each_move(short_moves.is_some(), budget, &mut offering)?;
        }
        budget.spend(offering.improved)
    }
}

impl Expander for StateExpander<'_> {
    const HAS_STATES: bool = true;

    /// It takes the commonest case itself.
    #[inline(always)]
    fn expand<V: Visitor>(
        &mut self,
        label: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        let (decoder, (state, cell)) = (self.decoder, self.decoder.layout.split(label.node));
        let from = Origin { state, cell, cost: label.cost };
        let Some(short_moves) = self.short_moves.as_mut().filter(|_| self.is_common) else {
            return self.expand_any(label, budget, visitor);
        };
        // As on planes, every label is read before any branch depends on one.
        let (wanted, mut count) = (&mut self.wanted, 0);
        if self.is_judged
            && from.cost <= DEAREST
            && let Some(len) = short_moves.judged_moves(from, wanted)
        {
            for at in 0..len.min(LONGEST_ROW) {
                let step = wanted[at];
                wanted[count % LONGEST_ROW] = step;
                count += usize::from(visitor.may_want(step.to, step.cost));
            }
        } else if !V::READS_PLACES
            && let Some(row) = short_moves.row(from, &mut self.workspace)?
        {
            for step in row.moves().map(|entry| decoder.step(entry, from)) {
                wanted[count % LONGEST_ROW] = step;
                count += usize::from(visitor.may_want(step.to, step.cost));
            }
        } else {
            let may_want = |to, least| visitor.may_want(to, least);
            short_moves.work_out(from, &mut self.workspace, &may_want, &mut self.moves)?;
            let improved = self.moves.iter().filter(|&&step| visitor.offer(step, || 0)).count();
            return budget.spend(improved as u64);
        }
        let improved = wanted.iter().take(count).filter(|&&step| visitor.offer(step, || 0)).count();
        budget.spend(improved as u64)
    }

    #[inline(always)]
    fn is_goal(&mut self, node: Node, goals: Goals) -> Result<bool> {
        self.goal_test.passes(self.space, &mut self.workspace, node, goals)
    }

    #[inline(always)]
    fn prefetch(&self, node: Node, labels: &impl LabelStore) {
        let Some(short_moves) = &self.short_moves else { return };
        if !self.prefetches {
            return;
        }
        let (layout, (state, cell)) = (self.decoder.layout, self.decoder.layout.split(node));
        if labels.is_compact() {
            return short_moves.prefetch_row(state, cell);
        }
        if layout.cell_stride == 1 && !self.space.is_stateless() {
            let row = short_moves.filled_row(state, cell).into_iter().flat_map(|row| row.moves());
            return row.for_each(|entry| labels.prefetch(self.decoder.end(entry, cell).1));
        }
        short_moves.planes.prefetch(cell);
        for line in short_moves.planes.lines {
            if let Some(tiles) = self.tiles {
                tiles.prefetch(cell.index().wrapping_add_signed(line));
            }
            let offset = line.wrapping_mul(layout.cell_stride as isize);
            labels.prefetch(Node::at(node.index().wrapping_add_signed(offset)));
        }
    }
}
