//! A* for several pieces, which keeps each position in a few bytes. A flood is the same search with no
//! estimate and no goal.
//!
//! It begins with the estimate that costs nothing to prepare. Once it has worked for as long as the
//! next size of pattern database would take to make, it makes that and starts again. So it never takes
//! much longer than it would with the best size for the puzzle.

mod costs;
mod open;

use costs::{CompactCosts, set_or_push};
use open::OpenPositions;

use super::{BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, bytes, require};
use crate::base::{Budget, Cost, Error, Result, limits, out_of_memory};
use crate::geometry::Node;
use crate::space::positions::{AtGoal, PositionEstimate, PositionTable, Puzzle, Workbench};
use crate::space::{Distances, PositionSpace, Space};

pub(crate) struct PackedAstar;

impl Strategy for PackedAstar {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        require(space.positions().is_some(), "it needs a query with `movers`")
            .map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<PackedSearcher>::default()
    }

    fn effort(&self, _: &dyn Space, _: &Task) -> Option<f64> {
        Some(1e6)
    }
}

impl BuiltIn for PackedAstar {}

#[derive(Default)]
struct PackedSearcher {
    table: PositionTable,
    costs: CompactCosts,
    /// The position that each was reached from, if the path is wanted. A start is its own.
    parents: Vec<u32>,
    open: OpenPositions,
    pattern_bytes: usize,
}

/// The most positions that are expanded before any of their moves is relaxed.
const BATCH: usize = 8;

/// What stays the same during one run.
struct Course<'a> {
    puzzle: &'a Puzzle<'a>,
    estimate: &'a PositionEstimate,
    within: Cost,
    keeps_parents: bool,
}

/// A position whose moves are on a bench.
struct Expanded {
    number: u32,
    cost: Cost,
    /// Its estimate.
    rest: Cost,
}

/// How one run ended.
enum Ending {
    Goal(u32, Cost),
    Exhausted,
    /// It has made all the expansions that it was allowed.
    Impatient,
}

/// It is told of each position whose cost is final, in order.
type Settled<'a> = &'a mut dyn FnMut(&[u64], Cost) -> Result<()>;

fn positions_of<'a>(search: &Search<'a>) -> Result<&'a PositionSpace<'a>> {
    search.space.positions().ok_or_else(|| Error::new("this search is not one of positions"))
}

impl PackedSearcher {
    /// The bytes that the positions take, with their labels and their places in the queue.
    fn bytes_in_use(&self) -> usize {
        self.table.memory() + self.costs.memory() + 4 * (self.parents.len() + self.open.len)
    }

    /// Searches for at most `patience` expansions, which it counts down. With `settled` it is a flood.
    fn run(
        &mut self,
        search: &mut Search,
        estimate: &PositionEstimate,
        patience: &mut u64,
        mut settled: Option<Settled>,
    ) -> Result<Ending> {
        let space = positions_of(search)?;
        let (puzzle, words, within) = (space.puzzle, space.puzzle.words(), search.within);
        let guards_memory = search.meter.budget.own_limit().is_none();
        let mut budget: Budget = search.meter.budget.or_limit(u64::MAX);
        let mut benches = vec![puzzle.workbench()];
        let keeps_parents = search.wants_path && settled.is_none();
        let course = Course { puzzle, estimate, within, keeps_parents };
        self.table.reset(words);
        self.costs.clear();
        self.parents.clear();
        self.open.clear();
        for key in search.starts.iter().filter_map(|&start| space.key_of(start)) {
            self.table.reserve(1)?;
            let (number, _) = self.table.number(&key, PositionTable::hash(&key));
            self.costs.set(number, 0);
            self.parents.extend(keeps_parents.then_some(number));
            puzzle.load(&key, &mut benches[0]);
            if let Some(rest) =
                puzzle.estimate(estimate, None, &mut benches[0]).filter(|&rest| rest <= within)
            {
                self.open.push([rest.0; 2], number);
            }
        }
        let mut batch = Vec::new();
        loop {
            // Each look into a large table waits for memory, so those of several positions are asked for together.
            let size = if self.table.outgrows_cache() { BATCH } else { 1 };
            benches.resize_with(size.max(benches.len()), || puzzle.workbench());
            let mut level = None;
            batch.clear();
            while batch.len() < size
                && let Some(([sum, rest], number)) = self.open.pop(level)
            {
                let (cost, bench) = (Cost(sum - rest), &mut benches[batch.len()]);
                if self.costs.get(number) != cost.0 {
                    continue;
                }
                puzzle.load(self.table.key(number), bench);
                match &mut settled {
                    Some(settled) => settled(self.table.key(number), cost)?,
                    None if rest == 0 && puzzle.is_goal(None, bench)? => {
                        return Ok(Ending::Goal(number, cost));
                    }
                    None if *patience == 0 => return Ok(Ending::Impatient),
                    None => {}
                }
                *patience -= 1;
                if patience.is_multiple_of(1024) && guards_memory && self.is_nearly_full() {
                    return Err(out_of_memory(self.table.len() as u64));
                }
                search.meter.expand(|| (Node(number.into()), cost))?;
                puzzle.expand(bench)?;
                if size > 1 {
                    let keys = bench.keys.chunks_exact(words);
                    keys.for_each(|key| self.table.prefetch(PositionTable::hash(key)));
                }
                batch.push(Expanded { number, cost, rest: Cost(rest) });
                level = Some(sum);
            }
            if batch.is_empty() {
                return Ok(Ending::Exhausted);
            }
            let (known, waiting) = (self.table.len(), self.open.len);
            for (from, bench) in batch.iter().zip(&mut benches) {
                if words == 1 {
                    self.relax(&course, (from, bench), 1)?;
                } else {
                    self.relax(&course, (from, bench), words)?;
                }
            }
            budget.spend((self.table.len() - known) as u64)?;
            search.meter.generate((self.open.len - waiting) as u64);
        }
    }

    /// Queues each position that a move on the `bench` reaches first or more cheaply. It is compiled a
    /// second time for keys of one word.
    #[inline(always)]
    fn relax(
        &mut self,
        &Course { puzzle, estimate, within, keeps_parents }: &Course,
        (from, bench): (&Expanded, &mut Workbench),
        words: usize,
    ) -> Result<()> {
        self.table.reserve(bench.moves().len())?;
        for place in 0..bench.moves().len() {
            let key = &bench.keys[place * words..][..words];
            let cost = from.cost.plus(bench.moves()[place].cost)?;
            if cost > within {
                continue;
            }
            let (to, is_new) = self.table.number(key, PositionTable::hash(key));
            if !is_new && self.costs.get(to) <= cost.0 {
                continue;
            }
            // Nothing improves on a cost of zero, so a dead end is not looked at again.
            let rest = puzzle.estimate_after(estimate, (place, from.rest), bench);
            self.costs.set(to, rest.map_or(0, |_| cost.0));
            if keeps_parents {
                set_or_push(&mut self.parents, to, from.number);
            }
            if let Some(rest) = rest.filter(|rest| cost.0 + rest.0 <= within.0) {
                self.open.push([cost.0 + rest.0, rest.0], to);
            }
        }
        Ok(())
    }

    /// Whether it could pass its memory before it next looks. The table may be about to grow by half.
    fn is_nearly_full(&self) -> bool {
        (self.bytes_in_use() + 3 * self.table.len() + self.pattern_bytes) as u64
            > limits::SEARCH_BYTES / 16 * 15
    }

    fn path_to(&self, goal: u32, space: &PositionSpace, path: &mut Vec<Node>) -> Result<()> {
        let parent =
            |&number: &u32| Some(self.parents[number as usize]).filter(|&parent| parent != number);
        for number in std::iter::successors(Some(goal), parent) {
            path.push(space.node_of(self.table.key(number))?);
        }
        path.reverse();
        match space.at_goal {
            AtGoal::GoesOn => {}
            AtGoal::Merges => {
                path.pop();
                path.push(space.goal()?);
            }
            AtGoal::Ends => path.push(space.goal()?),
        }
        Ok(())
    }
}

impl Searcher for PackedSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let space = positions_of(search)?;
        if let Some(&goal) = search.starts.iter().find(|&&start| search.is_goal(start)) {
            path.push(goal);
            return Ok(Some(Cost::ZERO));
        }
        if space.puzzle.is_hopeless {
            return Ok(None);
        }
        let (guidance, upgrades) = (&space.puzzle.guidance, space.puzzle.guidance.upgrades());
        // Which path is found, and how many positions that takes, must not depend on earlier cases.
        let is_alone = search.wants_path || search.meter.budget.own_limit().is_some();
        let mut spent = if is_alone { 0 } else { guidance.spend(0, &mut space.store()) };
        loop {
            let repaid = upgrades.partition_point(|&(_, work)| work <= spent);
            let estimate = match upgrades[..repaid].last() {
                Some(&(bits, _)) => guidance.with_patterns(bits, &mut space.store())?,
                None => guidance.ready(),
            };
            self.pattern_bytes = space.store().memory();
            let allowed = upgrades.get(repaid).map_or(u64::MAX, |&(_, work)| work - spent);
            let mut patience = allowed;
            let ending = self.run(search, &estimate, &mut patience, None)?;
            spent += allowed - patience;
            guidance.spend(allowed - patience, &mut space.store());
            match ending {
                Ending::Goal(goal, cost) if search.wants_path => {
                    return self.path_to(goal, space, path).map(|()| Some(cost));
                }
                Ending::Goal(_, cost) => return Ok(Some(cost)),
                Ending::Exhausted => return Ok(None),
                Ending::Impatient => {}
            }
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let space = positions_of(search)?;
        let mut settled = |key: &[u64], cost| {
            let Some(counts) = &mut distances.counts else {
                return space.node_of(key).map(|node| distances.set(node, cost));
            };
            match counts.last_mut() {
                Some((last, count)) if *last == cost => *count += 1,
                Some(_) | None => counts.push((cost, 1)),
            }
            Ok(())
        };
        self.run(search, &PositionEstimate::Zero, &mut { u64::MAX }, Some(&mut settled)).map(drop)
    }

    fn memory(&self) -> usize {
        self.bytes_in_use() + self.pattern_bytes + bytes(&self.open.buckets)
    }
}
