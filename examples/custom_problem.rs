//! A judge's problem that needs code, because its states are pairs of cells: AtCoder ABC339 D.
//!
//! Two players `P` stand on an N x N grid of `.` and `#`. Both obey each command to step up, down,
//! left or right, and one who is blocked stays put. Print the fewest commands that bring them onto
//! one cell, or -1.
//!
//! ```text
//! cargo run --example custom_problem -- solve synchronized-players examples/players.in
//! ```

use std::process::ExitCode;

use wazir::{Case, Cost, Move, Node, Problem, Reader, Registry, Result, Space};

/// One case. Cells are numbered in reading order.
#[derive(Clone, Default)]
struct Players {
    side: usize,
    open: Vec<bool>,
    starts: Vec<usize>,
}

impl Players {
    /// The players are alike, so a state does not say which is which.
    fn node(&self, a: usize, b: usize) -> Node {
        Node::new((a.min(b) * self.open.len() + a.max(b)) as u64)
    }

    /// Where each of the four commands takes a player.
    fn steps(&self, cell: usize) -> [usize; 4] {
        let (side, row, col) = (self.side, cell / self.side, cell % self.side);
        let beside = [
            (row > 0).then(|| cell - side),
            (row + 1 < side).then(|| cell + side),
            (col > 0).then(|| cell - 1),
            (col + 1 < side).then(|| cell + 1),
        ];
        beside.map(|to| to.filter(|&to| self.open[to]).unwrap_or(cell))
    }
}

impl Space for Players {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let (id, cells) = (node.id() as usize, self.open.len());
        let pairs = self.steps(id / cells).into_iter().zip(self.steps(id % cells));
        moves.extend(pairs.map(|(a, b)| Move::new(self.node(a, b), Cost::ONE)));
        Ok(())
    }

    // With these two facts, `auto` can pick a breadth-first search over plain arrays.
    fn node_count(&self) -> Option<usize> {
        Some(self.open.len().pow(2))
    }

    fn equal_cost(&self) -> Option<Cost> {
        Some(Cost::ONE)
    }
}

impl Problem for Players {
    fn read(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let side = reader.integer("N")?;
        if !(2..=60).contains(&side) {
            return Err(reader.error(format!("expected N from 2 to 60, found {side}")));
        }
        *self = Self { side: side as usize, ..Self::default() };
        for _ in 0..side {
            let row = reader.token("a row of the grid")?.as_bytes();
            if row.len() != self.side || !row.iter().all(|symbol| b".#P".contains(symbol)) {
                return Err(reader.error(format!("expected a row of {side} of `.`, `#` and `P`")));
            }
            for &symbol in row {
                if symbol == b'P' {
                    self.starts.push(self.open.len());
                }
                self.open.push(symbol != b'#');
            }
        }
        match self.starts.len() {
            2 => Ok(()),
            players => Err(reader.error(format!("expected two players, found {players}"))),
        }
    }

    fn solve(&mut self, case: &mut Case<'_, '_>) -> Result<()> {
        let start = self.node(self.starts[0], self.starts[1]);
        let goals: Vec<Node> = (0..self.open.len()).map(|cell| self.node(cell, cell)).collect();
        match case.finder().route(self, &[start], &goals)? {
            Some(route) => case.print(route.cost.ticks()),
            None => case.print(-1),
        }
    }
}

const NAME: &str = "synchronized-players";

fn registry() -> Registry {
    Registry::standard().problem(
        NAME,
        "Two players, one command (AtCoder ABC339 D)",
        Players::default(),
    )
}

fn main() -> ExitCode {
    wazir::cli::main(registry())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    /// Keeps every position that some sequence of so many commands leads to.
    fn brute_force(rows: &[String]) -> i64 {
        let at = |(row, col): (i32, i32)| rows.get(row as usize)?.chars().nth(col as usize);
        let cells = (0..6).flat_map(|row| (0..6).map(move |col| (row, col)));
        let players: Vec<_> = cells.filter(|&cell| at(cell) == Some('P')).collect();
        let mut seen = BTreeSet::from([[players[0], players[1]]]);
        for commands in 0.. {
            if seen.iter().any(|[a, b]| a == b) {
                return commands;
            }
            let before = seen.clone();
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let obey = |(row, col)| match at((row + down, col + right)) {
                    None | Some('#') => (row, col),
                    Some(_) => (row + down, col + right),
                };
                seen.extend(before.iter().map(|pair| pair.map(obey)));
            }
            if seen == before {
                break;
            }
        }
        -1
    }

    proptest! {
        #[test]
        fn agrees_with_brute_force(
            side in 2..=6usize,
            ground in prop::collection::vec(0..4, 36),
            (a, b) in any::<(usize, usize)>(),
        ) {
            let cells = side * side;
            let mut grid: Vec<char> =
                ground[..cells].iter().map(|&roll| if roll == 0 { '#' } else { '.' }).collect();
            grid[a % cells] = 'P';
            grid[(a % cells + 1 + b % (cells - 1)) % cells] = 'P';
            let rows: Vec<String> = grid.chunks(side).map(String::from_iter).collect();
            let (input, mut output) = (format!("{side}\n{}\n", rows.join("\n")), Vec::new());
            super::registry().solve(super::NAME, input.as_bytes(), &mut output)?;
            prop_assert_eq!(String::from_utf8(output)?, format!("{}\n", brute_force(&rows)));
        }
    }
}
