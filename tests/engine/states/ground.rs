//! A small board of symbols, on any lattice.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::oracle::{Cell, Lattice};
use crate::support::Random;

pub struct Ground {
    pub lattice: Lattice,
    pub size: Cell,
    pub wrap: [bool; 3],
    pub symbols: BTreeMap<Cell, char>,
    /// Whether the map is the corner of a huge board of wall, which has neither planes nor tables.
    pub is_sparse: bool,
}

impl Ground {
    pub fn random(random: &mut Random) -> Self {
        let hex = Lattice::Hex(random.percent(50), random.percent(50));
        let lattice = random.pick(&[Lattice::Square, Lattice::Square, hex, Lattice::Cubic]);
        let size = match lattice {
            Lattice::Cubic => [2, 2, random.between(2, 4)],
            Lattice::Hex(true, _) => [1, random.between(2, 4), 4],
            _ => [1, random.pick(&[2, 4]), random.between(3, 5)],
        };
        let is_sparse = random.percent(25);
        let wrap = [0, 15, 15].map(|chance| !is_sparse && random.percent(chance));
        let cells = (0..size[0] * size[1] * size[2])
            .map(|at| [at / size[2] / size[1], at / size[2] % size[1], at % size[2]]);
        let choices: Vec<char> = "........##_abA123PP".chars().collect();
        let mut symbols: BTreeMap<_, _> = cells.map(|cell| (cell, random.pick(&choices))).collect();
        symbols.insert([0; 3], '.');
        Self { lattice, size, wrap, symbols, is_sparse }
    }

    pub fn parts(&self, cell: Cell) -> Value {
        json!(cell[usize::from(self.lattice != Lattice::Cubic)..])
    }

    /// The keys of `[board]`, but for the legend.
    pub fn toml(&self) -> String {
        let mut map = String::new();
        for (&[_, row, col], &symbol) in &self.symbols {
            map += if col > 0 {
                ""
            } else if row > 0 {
                "\n"
            } else {
                "\n\n"
            };
            map.push(symbol);
        }
        let wrap: Vec<_> = [(1, "rows"), (2, "cols")]
            .iter()
            .filter(|(axis, _)| self.wrap[*axis])
            .map(|(_, name)| name)
            .collect();
        let huge = if self.is_sparse {
            format!("fill = 'wall'\nsize = {}\n", self.parts(self.whole_size()))
        } else {
            String::new()
        };
        let (lattice, stagger) = self.lattice.words();
        let stagger = stagger.map_or(String::new(), |stagger| format!("stagger = '{stagger}'\n"));
        format!(
            "origin = 0\nlattice = '{lattice}'\n{stagger}wrap = {wrap:?}\n{huge}map = '''{map}\n'''\n"
        )
    }

    fn whole_size(&self) -> Cell {
        match (self.is_sparse, self.lattice) {
            (false, _) => self.size,
            (true, Lattice::Cubic) => [500; 3],
            (true, _) => [1, 11_000, 11_000],
        }
    }

    /// The cell `by` away, which may be off the board.
    pub fn shifted(&self, from: Cell, by: Cell) -> Cell {
        let to = self.lattice.shifted(from, by);
        [0, 1, 2].map(
            |axis| if self.wrap[axis] { to[axis].rem_euclid(self.size[axis]) } else { to[axis] },
        )
    }

    /// `None` off the board.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        let is_on_board = (0..3).all(|axis| (0..self.whole_size()[axis]).contains(&cell[axis]));
        is_on_board.then(|| self.symbols.get(&cell).copied().unwrap_or('#'))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.symbol(cell).is_some_and(|symbol| !"#_".contains(symbol))
    }

    pub fn value(&self, cell: Cell) -> Option<i64> {
        match self.symbol(cell)? {
            digit @ '1'..='3' => Some(digit as i64 - '0' as i64),
            letter @ 'a'..='b' => Some(letter as i64 - 'a' as i64),
            'A' => Some(-2),
            _ => None,
        }
    }

    pub fn holding(&self, symbols: &str) -> Vec<Cell> {
        self.symbols
            .iter()
            .filter(|(_, symbol)| symbols.contains(**symbol))
            .map(|(&cell, _)| cell)
            .collect()
    }

    pub fn keys(&self) -> BTreeSet<char> {
        self.symbols.values().copied().filter(|symbol| "ab".contains(*symbol)).collect()
    }
}
