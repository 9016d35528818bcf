//! Bit-parallel attack sets: every piece of a kind moves at once.
//!
//! A board of one word takes any leap or slide. On a larger, plain board a leap is one shift of
//! the whole plane, and a slide doubles its step (Kogge and Stone, "A Parallel Algorithm for the
//! Efficient Solution of a General Class of Recurrence Equations", 1973).

use crate::base::{Bits, Budget, Result};
use crate::board::Dense;
use crate::geometry::{Node, Shape};
use crate::rule::{Gait, Pattern, Ray, WordPattern};

#[derive(Default)]
pub(super) struct Sweeper {
    /// The captures of the patterns met so far, by id, for a board of this shape.
    words: Vec<(u64, Option<WordPattern>)>,
    shape: Shape,
    planes: [Bits; 5],
}

/// Which of a pattern's rays a sweep has dealt with.
#[derive(Clone, Copy)]
pub(super) enum Swept {
    All,
    /// Unguarded leaps, and unguarded slides of at least this range.
    Plain(u64),
    None,
}

impl Swept {
    pub(super) fn covers(self, ray: &Ray) -> bool {
        match self {
            Self::All => true,
            Self::Plain(side) => {
                let is_plain = ray.gait == Gait::Slide && ray.guard.is_empty();
                is_plain && (ray.range == 1 || ray.range >= side)
            }
            Self::None => false,
        }
    }
}

impl Sweeper {
    /// Adds to `attacked` what `pattern` reaches from `cells`, walls and pits included.
    pub(super) fn sweep(
        &mut self,
        shape: &Shape,
        dense: &Dense,
        pattern: &Pattern,
        cells: &[Node],
        attacked: &mut Bits,
        budget: &mut Budget,
    ) -> Result<Swept> {
        // Round a wrapped board a piece can be beside its own step, where it alone is no obstacle.
        if shape.wraps() && pattern.captures.iter().any(|ray| !ray.guard.is_empty()) {
            return Ok(Swept::None);
        }
        if std::mem::replace(&mut self.shape, *shape) != *shape || self.words.len() > 64 {
            self.words.clear();
        }
        if let Some(word) = self.word(pattern) {
            let reached = word.spread(crate::rule::word(cells), dense.clear.words()[0]);
            attacked.words_mut()[0] |= reached;
            return budget.spend(reached.count_ones().into()).map(|()| Swept::All);
        }
        // A sweep takes time for the whole board, which a few pieces do not repay.
        if !shape.is_plain() || cells.len() < dense.clear.words().len() / 32 {
            return Ok(Swept::None);
        }
        let swept = Swept::Plain(shape.rows.max(shape.cols) as u64);
        let before = attacked.count();
        for ray in pattern.captures.iter().filter(|ray| swept.covers(ray)) {
            self.sweep_ray(dense, ray, cells, attacked);
        }
        budget.spend(attacked.count() - before).map(|()| swept)
    }

    fn word(&mut self, pattern: &Pattern) -> Option<&WordPattern> {
        let known = self.words.iter().position(|&(id, _)| id == pattern.id).unwrap_or_else(|| {
            self.words.push((pattern.id, WordPattern::new(&self.shape, &pattern.captures)));
            self.words.len() - 1
        });
        self.words[known].1.as_ref()
    }

    fn sweep_ray(&mut self, dense: &Dense, ray: &Ray, cells: &[Node], attacked: &mut Bits) {
        let (len, cols, right) = (self.shape.cells() as usize, self.shape.cols, ray.by.col);
        if right.abs() >= cols {
            return;
        }
        let [reached, entered, passable, moved, spare] = &mut self.planes;
        // The cells that a step can enter without crossing a side of the board.
        entered.reset(len, false);
        for row in (0..len).step_by(cols as usize) {
            entered.set_range(row + right.max(0) as usize..row + (cols + right.min(0)) as usize);
        }
        reached.reset(len, false);
        cells.iter().for_each(|node| reached.set(node.index(), true));
        let step = ray.by.row * cols + right;
        if ray.range > 1 {
            passable.copy_from(&dense.clear);
            passable.merge(entered, |clear, entered| clear & entered);
            let mut distance = step;
            loop {
                moved.shift_from(reached, distance, passable);
                if moved.words().iter().all(|&word| word == 0) {
                    break;
                }
                reached.merge(moved, |reached, moved| reached | moved);
                spare.shift_from(passable, distance, passable);
                std::mem::swap(passable, spare);
                distance *= 2;
            }
        }
        moved.shift_from(reached, step, entered);
        attacked.merge(moved, |attacked, moved| attacked | moved);
    }
}
