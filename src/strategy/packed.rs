//! A* for several pieces, which keeps each position in a few bytes. A flood is the same search with no
//! estimate and no goal.
//!
//! It begins with the estimate that costs nothing to prepare. Once it has worked for as long as the
//! next size of pattern database would take to make, it makes that and starts again. So it never takes
//! much longer than it would with the best size for the puzzle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, bytes, require};
use crate::base::{Budget, Cost, Error, Result, limits, out_of_memory};
use crate::geometry::Node;
use crate::space::positions::{AtGoal, PositionEstimate, PositionTable};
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

/// The least known cost of each position, in two bytes for as long as they all fit.
#[derive(Default)]
struct CompactCosts {
    narrow: Vec<u16>,
    wide: Vec<u64>,
}

impl CompactCosts {
    #[inline(always)]
    fn get(&self, number: u32) -> u64 {
        self.narrow
            .get(number as usize)
            .map_or_else(|| self.wide[number as usize], |&cost| cost.into())
    }

    /// `number` may be the next that has none yet.
    #[inline(always)]
    fn set(&mut self, number: u32, cost: u64) {
        match u16::try_from(cost) {
            Ok(cost) if self.wide.is_empty() => set_or_push(&mut self.narrow, number, cost),
            Ok(_) | Err(_) => {
                self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(u64::from));
                set_or_push(&mut self.wide, number, cost);
            }
        }
    }
}

#[inline(always)]
fn set_or_push<T>(items: &mut Vec<T>, number: u32, item: T) {
    match items.get_mut(number as usize) {
        Some(own) => *own = item,
        None => items.push(item),
    }
}

/// The positions that wait, in a bucket for each sum of cost and estimate, and each estimate. Of equal
/// sums the deepest come first.
#[derive(Default)]
struct OpenPositions {
    places: FxHashMap<[u64; 2], usize>,
    buckets: Vec<Vec<u32>>,
    free: Vec<usize>,
    order: BinaryHeap<Reverse<([u64; 2], usize)>>,
    len: usize,
}

impl OpenPositions {
    fn clear(&mut self) {
        self.places.clear();
        self.order.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.free, self.len) = ((0..self.buckets.len()).collect(), 0);
    }

    #[inline(always)]
    fn push(&mut self, rank: [u64; 2], number: u32) {
        let place = *self.places.entry(rank).or_insert_with(|| {
            let place = self.free.pop().unwrap_or(self.buckets.len());
            self.buckets.resize(self.buckets.len().max(place + 1), Vec::new());
            self.order.push(Reverse((rank, place)));
            place
        });
        self.buckets[place].push(number);
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<([u64; 2], u32)> {
        loop {
            let &Reverse((rank, place)) = self.order.peek()?;
            if let Some(number) = self.buckets[place].pop() {
                self.len -= 1;
                return Some((rank, number));
            }
            self.order.pop();
            self.places.remove(&rank);
            self.buckets[place].shrink_to(1 << 10);
            self.free.push(place);
        }
    }
}

#[derive(Default)]
struct PackedSearcher {
    table: PositionTable,
    costs: CompactCosts,
    /// The position that each was reached from, if the path is wanted. A start is its own.
    parents: Vec<u32>,
    open: OpenPositions,
    pattern_bytes: usize,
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
    /// The bytes that a position takes in use, with those that the table is about to need.
    fn bytes_in_use(&self) -> usize {
        let CompactCosts { narrow, wide } = &self.costs;
        self.table.memory()
            + size_of_val(&**narrow)
            + size_of_val(&**wide)
            + 4 * (self.parents.len() + self.open.len)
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
        let (mut budget, mut bench): (Budget, _) =
            (search.meter.budget.or_limit(u64::MAX), puzzle.workbench());
        let keeps_parents = search.wants_path && settled.is_none();
        self.table.reset(words);
        self.costs.narrow.clear();
        self.costs.wide.clear();
        self.parents.clear();
        self.open.clear();
        for key in search.starts.iter().filter_map(|&start| space.key_of(start)) {
            self.table.reserve(1)?;
            let (number, _) = self.table.number(&key, PositionTable::hash(&key));
            self.costs.set(number, 0);
            self.parents.extend(keeps_parents.then_some(number));
            puzzle.load(&key, &mut bench);
            if let Some(rest) =
                puzzle.estimate(estimate, None, &mut bench).filter(|&rest| rest <= within)
            {
                self.open.push([rest.0; 2], number);
            }
        }
        while let Some(([sum, rest], from)) = self.open.pop() {
            let so_far = Cost(sum - rest);
            if self.costs.get(from) != so_far.0 {
                continue;
            }
            puzzle.load(self.table.key(from), &mut bench);
            match &mut settled {
                Some(settled) => settled(self.table.key(from), so_far)?,
                None if rest == 0 && puzzle.is_goal(None, &mut bench)? => {
                    return Ok(Ending::Goal(from, so_far));
                }
                None if *patience == 0 => return Ok(Ending::Impatient),
                None => {}
            }
            *patience -= 1;
            if patience.is_multiple_of(1024) && guards_memory && self.is_nearly_full() {
                return Err(out_of_memory(self.table.len() as u64));
            }
            search.meter.expand(|| (Node(from.into()), so_far))?;
            puzzle.expand(&mut bench)?;
            let (count, known, waiting) = (bench.moves().len(), self.table.len(), self.open.len);
            self.table.reserve(count)?;
            if self.table.outgrows_cache() {
                bench
                    .keys
                    .chunks_exact(words)
                    .for_each(|key| self.table.prefetch(PositionTable::hash(key)));
            }
            for place in 0..count {
                let (key, cost) = (
                    &bench.keys[place * words..][..words],
                    so_far.plus(bench.moves()[place].cost)?,
                );
                if cost > within {
                    continue;
                }
                let (to, is_new) = self.table.number(key, PositionTable::hash(key));
                if !is_new && self.costs.get(to) <= cost.0 {
                    continue;
                }
                // Nothing improves on a cost of zero, so a dead end is not looked at again.
                let rest = puzzle.estimate_after(estimate, (place, Cost(rest)), &mut bench);
                self.costs.set(to, rest.map_or(0, |_| cost.0));
                if keeps_parents {
                    set_or_push(&mut self.parents, to, from);
                }
                if let Some(rest) = rest.filter(|rest| cost.0 + rest.0 <= within.0) {
                    self.open.push([cost.0 + rest.0, rest.0], to);
                }
            }
            budget.spend((self.table.len() - known) as u64)?;
            search.meter.generate((self.open.len - waiting) as u64);
        }
        Ok(Ending::Exhausted)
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
                _ = path.pop().map(|_| space.goal().map(|goal| path.push(goal))).transpose()?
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
