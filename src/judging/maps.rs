//! Draws a map: walls in some shape, ground between them, and the other symbols scattered over that.

use std::ops::RangeInclusive;

use super::draft::{SymbolMap, parts_of};
use super::symbol_groups::{SymbolGroup, Use};
use super::walls::MapShape;
use crate::base::{Dice, Result};
use crate::board::{Sight, TileId};
use crate::config::{Alphabet, PlanData};
use crate::input::Record;
use crate::map::{Legend, Symbol};

pub(super) struct Maps<'a> {
    plan: &'a PlanData,
    pub(super) alphabet: &'a Alphabet,
    legend: &'a Legend,
    pub(super) groups: Vec<SymbolGroup>,
}

/// How many of each key of `symbols` a case may have.
pub(super) type SymbolCounts = Vec<RangeInclusive<usize>>;

/// How ground that has many values, such as heights or costs, is spread.
#[derive(Clone, Copy)]
enum Relief {
    /// Any of so many values, from the one with this index.
    Noise(u64, u64),
    /// The least or the greatest.
    Extremes,
    /// Rising by so many sixteenths a step, away from the top left or some other cell.
    Slope(u64, [usize; 3]),
}

impl<'a> Maps<'a> {
    /// `None` if there is no symbol to draw.
    pub(super) fn new(plan: &'a PlanData) -> Option<Self> {
        let alphabet = plan.constraints.alphabet.as_ref()?;
        let groups = Some(SymbolGroup::all(plan, alphabet)).filter(|groups| !groups.is_empty())?;
        Some(Self { plan, alphabet, legend: &plan.tileset.legend, groups })
    }

    pub(super) fn counts(&self, record: &Record) -> Result<SymbolCounts> {
        let natural = |count: i64| count.max(0) as usize;
        let counts = |range: RangeInclusive<i64>| natural(*range.start())..=natural(*range.end());
        self.alphabet.sets.iter().map(|set| set.count.resolve(record).map(counts)).collect()
    }

    /// The index of the group that fills a map of so many `cells`.
    pub(super) fn ground(&self, counts: &SymbolCounts, cells: usize) -> usize {
        let fitness = |&index: &usize| {
            let group = &self.groups[index];
            let is_dot = group.nth(0, self.legend) == Symbol::Own(TileId::FLOOR);
            let is_plentiful = *counts[group.set].end() >= cells / 2;
            (is_plentiful, group.usage == Use::Floor, group.usage != Use::Wall, is_dot, group.len())
        };
        (0..self.groups.len()).rev().max_by_key(fitness).unwrap_or(0)
    }

    /// The least symbol of the ground, which is what a cleared cell holds.
    pub(super) fn plain(&self, counts: &SymbolCounts, cells: usize) -> Symbol {
        self.groups[self.ground(counts, cells)].nth(0, self.legend)
    }

    /// The group that stands for walls of this `shape`. Where none blocks the way, dear ground may.
    fn wall(&self, ground: usize, counts: &SymbolCounts, shape: MapShape) -> Option<usize> {
        let is_other = |index: usize| index != ground && *counts[self.groups[index].set].end() > 1;
        let others = || (0..self.groups.len()).filter(|&index| is_other(index));
        let of_use = |usage| others().find(|&index| self.groups[index].usage == usage);
        let stand_in = || match self.groups[ground].len() {
            _ if shape == MapShape::Random => None,
            1 => of_use(Use::Feature).or(of_use(Use::Floor)),
            _ => Some(ground),
        };
        of_use(Use::Wall).or(of_use(Use::Gate)).or_else(stand_in)
    }

    pub(super) fn draw(
        &self,
        dice: &mut Dice,
        size: [usize; 3],
        counts: &SymbolCounts,
        shape: MapShape,
        margin: usize,
    ) -> SymbolMap {
        let len = size.iter().product();
        let ground = self.ground(counts, len);
        let wall = self.wall(ground, counts, shape);
        let can_cross = wall.is_some_and(|wall| self.groups[wall].usage == Use::Gate);
        let walls = shape.walls(dice, size, margin, can_cross);
        let is_wall = |at: usize| walls[at] && wall.is_some();
        let open = || (0..len).filter(|&at| !is_wall(at));
        let are_ends_far = shape == MapShape::Snake || dice.percent(25);
        let ends = if are_ends_far { [open().next(), open().next_back()] } else { [None; 2] };
        let random_cell = |dice: &mut Dice| {
            (0..16).map(|_| dice.index(len)).find(|&at| !is_wall(at)).unwrap_or(len - 1)
        };
        let [start, goal] = ends.map(|end| end.unwrap_or_else(|| random_cell(dice)));

        let relief = self.relief(dice, ground, size, start);
        let symbol = |at: usize| match wall {
            Some(wall) if walls[at] && wall == ground => {
                self.groups[wall].nth(u64::MAX, self.legend)
            }
            Some(wall) if walls[at] => self.groups[wall].among(dice, u64::MAX, self.legend),
            _ => self.ground_at(dice, &self.groups[ground], relief, at, size),
        };
        let mut cells: Vec<Symbol> = (0..len).map(symbol).collect();

        // One choice serves all, so that keys meet their doors and portals their partners.
        let variety = dice.pick(&[1, 2, 3, 6, u64::MAX]);
        let others = (0..self.groups.len()).filter(|&index| index != ground && Some(index) != wall);
        let scattered: Vec<_> =
            others.filter(|_| dice.percent(85)).map(|index| &self.groups[index]).collect();
        let share = len * dice.pick(&[0, 2, 5, 10, 15, 25, 50]) / 100 / scattered.len().max(1);
        for group in scattered {
            let is_end = matches!(group.usage, Use::Start | Use::Goal) && dice.percent(70);
            let count = dice.index(if is_end { 3 } else { 2 * share + 2 });
            for _ in 0..count.min(*counts[group.set].end()) {
                cells[random_cell(dice)] = group.among(dice, variety, self.legend);
            }
        }
        let mut kept = Vec::new();
        for (usage, at) in [(Use::Start, start), (Use::Goal, goal)] {
            let is_needed =
                |group: &&SymbolGroup| group.usage == usage && *counts[group.set].start() > 0;
            if let Some(group) = self.groups.iter().find(is_needed)
                && !kept.contains(&at)
            {
                cells[at] = group.among(dice, variety, self.legend);
                kept.push(at);
            }
        }
        kept.sort_unstable();
        self.fit_counts(dice, &mut cells, counts, &kept);
        SymbolMap { size, cells }
    }

    fn relief(&self, dice: &mut Dice, ground: usize, size: [usize; 3], start: usize) -> Relief {
        let (values, across) = (self.groups[ground].len(), size.iter().sum::<usize>() as u64);
        match dice.below(10) {
            0..3 => Relief::Noise(0, values),
            3..6 => Relief::Noise(dice.below(2), dice.pick(&[2, 3, 4, across, 3 * across])),
            6 if dice.percent(50) => Relief::Noise(values - values.min(across), values.min(across)),
            6 => Relief::Extremes,
            _ => Relief::Slope(
                dice.pick(&[8, 14, 16, 16, 32]),
                parts_of(start * dice.pick(&[0, 1, 1]), size),
            ),
        }
    }

    #[inline]
    fn ground_at(
        &self,
        dice: &mut Dice,
        ground: &SymbolGroup,
        relief: Relief,
        at: usize,
        size: [usize; 3],
    ) -> Symbol {
        let index = match relief {
            _ if ground.len() == 1 => 0,
            Relief::Noise(first, values) => first + dice.below(values.min(ground.len())),
            Relief::Extremes => dice.pick(&[0, u64::MAX]),
            Relief::Slope(..) if dice.percent(10) => dice.below(ground.len()),
            Relief::Slope(rise, foot) => {
                let steps: usize =
                    parts_of(at, size).iter().zip(foot).map(|(a, b)| a.abs_diff(b)).sum();
                steps as u64 * rise / 16
            }
        };
        ground.nth(index, self.legend)
    }

    /// Changes as few `cells` as bring each key's count within its bounds, and none of those `kept`,
    /// which are sorted. Where that cannot be done, it leaves the count wrong.
    pub(super) fn fit_counts(
        &self,
        dice: &mut Dice,
        cells: &mut [Symbol],
        counts: &SymbolCounts,
        kept: &[usize],
    ) {
        let sets = &self.alphabet.sets;
        let is_bounded = |set: usize| *counts[set].start() > 0 || *counts[set].end() < cells.len();
        let bounded: Vec<usize> = (0..sets.len()).filter(|&set| is_bounded(set)).collect();
        let mut tally = vec![0; sets.len()];
        for &set in &bounded {
            tally[set] = cells.iter().filter(|&&symbol| sets[set].contains(symbol)).count();
        }
        let ground = &self.groups[self.ground(counts, cells.len())];
        // A changed cell becomes ground if it can, or else a wall, or else anything.
        let others = || self.groups.iter().filter(|group| !std::ptr::eq(*group, ground));
        let mut preferred = vec![ground];
        preferred.extend(others().filter(|group| group.usage == Use::Wall));
        preferred.extend(others().filter(|group| group.usage != Use::Wall));
        for &set in &bounded {
            let is_over = tally[set] > *counts[set].end();
            let pool: Vec<_> =
                preferred.iter().copied().filter(|group| (group.set == set) != is_over).collect();
            let is_ground = |symbol| sets[ground.set].contains(symbol);
            // The first round changes only the ground, so that walls keep their shape.
            let rounds = [0, 1].map(|round| dice.shuffled(cells.len()).map(move |at| (round, at)));
            for (round, at) in rounds.into_iter().flatten() {
                if counts[set].contains(&tally[set]) {
                    break;
                }
                let old = cells[at];
                if sets[set].contains(old) != is_over
                    || !is_over && round == 0 && !is_ground(old)
                    || kept.binary_search(&at).is_ok()
                {
                    continue;
                }
                let change = |new, set: usize| {
                    isize::from(sets[set].contains(new)) - isize::from(sets[set].contains(old))
                };
                let is_fit = |&new: &Symbol| {
                    change(new, set) != 0
                        && bounded.iter().all(|&other| match change(new, other) {
                            1 => tally[other] < *counts[other].end(),
                            -1 => tally[other] > *counts[other].start(),
                            _ => true,
                        })
                };
                let drawn = |group: &&SymbolGroup| group.among(dice, u64::MAX, self.legend);
                let Some(new) = pool.iter().map(drawn).find(is_fit) else { continue };
                for &set in &bounded {
                    tally[set] = tally[set].wrapping_add_signed(change(new, set));
                }
                cells[at] = new;
            }
        }
    }

    /// Whether a piece could stand on `symbol`.
    #[inline]
    pub(super) fn is_open(&self, symbol: Symbol) -> bool {
        self.plan.tileset.tile(self.legend.tile_of(symbol)).sight == Sight::Open
    }
}
