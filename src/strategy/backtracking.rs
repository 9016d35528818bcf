//! What a search for placements or tours did, as a replay shows it.

use std::collections::BTreeMap;

use crate::geometry::Node;

/// The most choices that are kept.
const RECORDED: usize = 5000;

/// One choice that a search tried.
pub(crate) struct TriedChoice {
    /// How many earlier choices still stand.
    pub(crate) depth: usize,
    /// The spot or the node that it takes, after those of any corridor that leads there.
    pub(crate) taken: Vec<u32>,
    /// Whether it made a solution whole.
    pub(crate) is_solution: bool,
}

/// What a spot or a node is on the board.
pub(crate) struct BoardPick {
    pub(crate) cell: Node,
    /// The kind of piece, in a placement.
    pub(crate) kind: usize,
    /// The cells that it rules out or covers, if the board is small.
    pub(crate) attacked: Vec<Node>,
}

#[derive(Default)]
pub(crate) struct Backtracking {
    /// The first choices, if the strategy backtracks.
    pub(crate) choices: Vec<TriedChoice>,
    pub(crate) is_cut_short: bool,
    /// The solution that it gave.
    pub(crate) solution: Option<Vec<u32>>,
    /// Each spot or node of those.
    pub(crate) picks: BTreeMap<u32, BoardPick>,
}

impl Backtracking {
    #[cold]
    pub(super) fn add(&mut self, depth: usize, taken: u32) {
        self.is_cut_short = self.choices.len() == RECORDED;
        if !self.is_cut_short {
            self.choices.push(TriedChoice { depth, taken: vec![taken], is_solution: false });
        }
    }

    /// Notes that the first `size` choices that stand are a solution.
    #[cold]
    pub(super) fn add_solution(&mut self, size: usize) {
        if self.is_cut_short || size == 0 {
            return;
        }
        // The search may have gone deeper and come back, and then it is shown to make its last choice again.
        let last = self.choices.iter().rposition(|choice| choice.depth + 1 == size);
        if let Some(last) = last.filter(|&last| last + 1 < self.choices.len()) {
            self.add(size - 1, self.choices[last].taken[0]);
        }
        if let Some(choice) = self.choices.last_mut().filter(|_| !self.is_cut_short) {
            choice.is_solution = true;
        }
    }
}
