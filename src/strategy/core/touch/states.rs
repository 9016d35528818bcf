//! First touches for a mover with hooks, which only leaps and stays.
//!
//! Its moves come from the table of tiles if there is one, or else from the rows of [`ShortMoves`]. Where
//! neither has them, the formulas run, for many nodes at once if a [`Sifter`] serves.

use super::batch::{Leftovers, Touch};
use super::fringe::{MOST_TOUCHES, Touching};
use super::marks::{INLAND, parity};
use super::rows::Rows;
use super::sifter::{LEAST_SIFTED, Sifter};
use super::tile_table::{TileEntry, TileTable};
use super::{Batch, Fringe, MoveClass, Toucher};
use crate::base::buffer::prefetch;
use crate::base::{Budget, Cost, Result, ones};
use crate::board::Sight;
use crate::geometry::Node;
use crate::space::hooked::{Origin, Tracer, Workspace};
use crate::space::{Goals, Move, StateSpace};
use crate::strategy::core::decoder::Decoder;
use crate::strategy::core::goal_test::GoalTest;
use crate::strategy::core::short_moves::{LONGEST_ROW, ShortMoves};

pub(crate) struct StateToucher<'a, 'b> {
    space: &'a StateSpace<'a>,
    short_moves: &'b mut ShortMoves<'a>,
    workspace: &'b mut Workspace,
    goal_test: &'b GoalTest,
    decoder: Decoder<'a>,
    table: Option<TileTable<'a>>,
    /// It is made when it is first wanted, and is `None` inside if it cannot serve.
    sifter: Option<Option<Box<Sifter<'a>>>>,
    /// The moves whose formulas had to run, each with the place of its origin in the batch.
    untabled: Vec<(usize, Move)>,
    moves: Vec<Move>,
}

impl<'a, 'b> StateToucher<'a, 'b> {
    /// The piece must have one group of leaps, and no more moves than a row holds.
    pub(in crate::strategy::core) fn new(
        space: &'a StateSpace<'a>,
        (short_moves, workspace): (&'b mut ShortMoves<'a>, &'b mut Workspace),
        goal_test: &'b GoalTest,
        starts: &[Node],
    ) -> Result<Self> {
        // The table relies on a survey, which would close a start to a stay if it closed it to a leap.
        let are_open = starts.iter().all(|&start| space.plain.can_land(space.cell(start)));
        let table = TileTable::new(space, &short_moves.planes.groups[0])?.filter(|_| are_open);
        let (decoder, (sifter, untabled, moves)) = (Decoder::new(space), <_>::default());
        Ok(Self {
            space,
            short_moves,
            workspace,
            goal_test,
            decoder,
            table,
            sifter,
            untabled,
            moves,
        })
    }

    #[inline(always)]
    fn origin(&self, batch: Batch, place: usize) -> Origin {
        self.space.origin(Node(batch.nodes[place].into()), batch.costs[place])
    }

    /// Lists the moves out of the `chosen` nodes of the batch. It may leave out those to closed nodes.
    #[inline(never)]
    fn work_out(&mut self, batch: Batch, chosen: &Leftovers, touching: &Touching) -> Result<()> {
        chosen
            .places()
            .for_each(|place| self.prefetch(Node(batch.nodes[place].into()), touching.marks));
        if chosen.places().len() >= LEAST_SIFTED
            && let Some(sifter) =
                self.sifter.get_or_insert_with(|| Sifter::new(self.space).map(Box::new))
        {
            let planes = &mut self.short_moves.planes;
            if sifter.sift(planes, (batch, chosen), touching, &mut self.untabled).is_some() {
                return Ok(());
            }
            // A formula that fails where it is not needed is likely to do so again.
            self.sifter = Some(None);
            self.untabled.clear();
        }
        for place in chosen.places() {
            let (from, may_want) = (self.origin(batch, place), |to, _| !touching.is_closed(to));
            let take = |step| self.untabled.push((place, step));
            self.short_moves.each_worked_out(from, self.workspace, may_want, take)?;
        }
        Ok(())
    }

    /// Asks for what the formulas of the moves out of `node` are likely to read.
    #[inline(always)]
    fn prefetch(&self, node: Node, marks: &[u8]) {
        let (layout, planes) = (self.decoder.layout, &self.short_moves.planes);
        let (Some(dense), (_, cell)) = (self.space.plain.board().dense(), layout.split(node))
        else {
            return;
        };
        planes.prefetch(cell);
        for line in planes.lines {
            dense.tiles.prefetch(cell.index().wrapping_add_signed(line));
            let offset = line.wrapping_mul(layout.cell_stride as isize);
            prefetch(marks, node.index().wrapping_add_signed(offset));
        }
    }

    #[inline(never)]
    fn expand_by_rows(&mut self, batch: Batch, fringe: &mut Fringe) -> Result<()> {
        let (decoder, layout) = (self.decoder, self.decoder.layout);
        let (mut rows, mut rest) = (Rows::NONE, Leftovers::NONE);
        rows.find(self.short_moves, layout, batch, &mut rest);
        let mut rowless = Leftovers::NONE;
        for place in rest.places() {
            let from = self.origin(batch, place);
            match self.short_moves.row_span(from, self.workspace)? {
                Some(span) => {
                    rows.push(span, Touch::from(place, layout.join(0, from.cell).0 as u32))
                }
                None => rowless.push(place),
            }
        }
        self.work_out(batch, &rowless, &fringe.touching(batch))?;
        let Some(table) = self.short_moves.all_rows() else { return Ok(()) };
        let len = rows.touch_all(table, layout, fringe.touching(batch));
        if decoder.is_even() {
            fringe.queue(len, batch, |touch| Cost(table.kind(touch.way()).cost.into()));
            return Ok(());
        }
        fringe.queue(len, batch, |touch| {
            decoder.cost(table.kind(touch.way()), || layout.split(touch.end()).1)
        });
        Ok(())
    }

    #[inline(never)]
    fn expand_by_tiles(
        &mut self,
        table: &mut TileTable,
        batch: Batch,
        fringe: &mut Fringe,
    ) -> Result<()> {
        let (layout, mut rest) = (self.decoder.layout, Leftovers::NONE);
        table.prefetch(layout, self.short_moves.planes.lines, batch, fringe.touching(batch).marks);
        let len = table.touch_inland(layout, batch, fringe.touching(batch), &mut rest);
        fringe.queue(len, batch, |touch| table.cost(touch.way()));
        let (mut touching, mut steps) = (fringe.touching(batch), [(0, 0); LONGEST_ROW]);
        for place in rest.places() {
            let from = self.origin(batch, place);
            let mark = touching.mark(Node(batch.nodes[place].into()));
            let len = match &table.steps[parity(mark)] {
                _ if mark & INLAND == 0 => self.steps_by_planes(from.cell, table, &mut steps),
                inland => steps.iter_mut().zip(inland).map(|(step, &known)| *step = known).count(),
            };
            for &(column, by) in &steps[..len] {
                let end = Node(from.cell.0.wrapping_add_signed(by));
                let at = table.row(from.state, from.cell) + column + table.tile(end);
                let mut entry = table.entries[at];
                if entry.class.is_blank() {
                    entry =
                        self.fill(table, at, (place, from), (column / table.move_stride, end))?;
                }
                touching.touch(entry.touch(place, layout, end), entry.class);
            }
        }
        let len = touching.len;
        fringe.queue(len, batch, |touch| table.cost(touch.way()));
        Ok(())
    }

    /// Writes [`TileTable::steps`] for a cell that is not inland, and gives their number.
    fn steps_by_planes(
        &mut self,
        cell: Node,
        table: &TileTable,
        steps: &mut [(usize, i64)],
    ) -> usize {
        let (plain, planes) = (self.space.plain, &mut self.short_moves.planes);
        let (rays, exits) = (planes.groups[0].rays(), planes.exits(cell, 0));
        let leaps = ones(exits.rays().into())
            .map(|way| (way, rays[way].step(cell, exits, plain.shape()).0 as i64 - cell.0 as i64));
        let stays = (rays.len()..rays.len() + plain.pattern.stays.len()).map(|way| (way, 0));
        let filled = steps.iter_mut().zip(leaps.chain(stays));
        filled.map(|(step, (way, by))| *step = (way * table.move_stride, by)).count()
    }

    /// Runs the formulas of the move with this `index`, which ends on `cell`, and keeps what they give `at`
    /// its place in the table. What no entry can hold is listed apart, each time.
    #[cold]
    fn fill(
        &mut self,
        table: &mut TileTable,
        at: usize,
        (place, from): (usize, Origin),
        (index, cell): (usize, Node),
    ) -> Result<TileEntry> {
        let (layout, plain, moves) = (self.decoder.layout, self.space.plain, &mut self.moves);
        let entry = |state, way, class| TileEntry::new(layout.join(state, Node(0)), way, class);
        let forbidden = entry(from.state, 0, MoveClass::FORBIDDEN);
        let lands = index < plain.pattern.quiet_rays.len();
        if lands && !plain.can_land(cell) {
            // Another cell of an open tile may be one that it can land on.
            if plain.board().sight(cell) != Sight::Open {
                table.entries[at] = forbidden;
            }
            return Ok(forbidden);
        }
        moves.clear();
        let mut own = Cost::ZERO;
        let mut tracer = Tracer::new(&self.space.mover, self.workspace, from);
        tracer.each_effect(index, cell, |tracer, effect| {
            let added = tracer.added_by(index, effect)?;
            moves.extend(added.map(|(cost, _)| Move::new(layout.join(effect.state, cell), cost)));
            own = effect.cost;
            Ok(())
        })?;
        table.entries[at] = match moves[..] {
            [] => forbidden,
            [only] if let Some(way) = table.way_of(only.cost) => {
                entry(layout.split(only.to).0, way, self.short_moves.class_of(own, lands))
            }
            _ => {
                self.untabled.extend(moves.iter().map(|&step| (place, step)));
                return Ok(forbidden);
            }
        };
        Ok(table.entries[at])
    }

    #[inline(never)]
    fn expand_untabled(&mut self, batch: Batch, fringe: &mut Fringe) {
        for moves in self.untabled.chunks(MOST_TOUCHES) {
            let mut touching = fringe.touching(batch);
            for (way, &(place, step)) in moves.iter().enumerate() {
                let touch = Touch::from(place, step.to.0 as u32).plus(Touch::stride(way, 0));
                touching.touch(touch, self.short_moves.class_of(step.cost, false));
            }
            let len = touching.len;
            fringe.queue(len, batch, |touch| moves[touch.way()].1.cost);
        }
        self.untabled.clear();
    }
}

impl Toucher for StateToucher<'_, '_> {
    fn needs_survey(&self) -> bool {
        self.table.is_some()
    }

    fn find_goals(&mut self, nodes: &[u32], goals: Goals, found: &mut Vec<u32>) -> Result<()> {
        self.goal_test.find_all(self.space, self.workspace, (nodes, goals), found)
    }

    fn expand(&mut self, batch: Batch, budget: &mut Budget, fringe: &mut Fringe) -> Result<()> {
        let before = fringe.generated;
        if let Some(mut table) = self.table.take() {
            self.expand_by_tiles(&mut table, batch, fringe)?;
            self.table = Some(table);
        } else {
            self.expand_by_rows(batch, fringe)?;
        }
        self.expand_untabled(batch, fringe);
        budget.spend(fringe.generated - before)
    }
}
