//! Seeded maps of the kinds that games have.

/// SplitMix64 (Steele, Lea and Flood, 2014).
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

/// A square of symbols.
pub struct Map {
    pub side: usize,
    pub cells: Vec<u8>,
}

impl Map {
    pub fn new(side: usize, mut symbol: impl FnMut(usize, usize) -> u8) -> Self {
        Self { side, cells: (0..side * side).map(|at| symbol(at / side, at % side)).collect() }
    }

    pub fn set(&mut self, row: usize, col: usize, symbol: u8) {
        if row < self.side && col < self.side {
            self.cells[row * self.side + col] = symbol;
        }
    }

    pub fn paint(&mut self, [row, col]: [usize; 2], [rows, cols]: [usize; 2], symbol: u8) {
        (0..rows * cols).for_each(|at| self.set(row + at / cols, col + at % cols, symbol));
    }

    pub fn text(&self) -> String {
        self.cells
            .chunks(self.side)
            .map(|row| format!("{}\n", String::from_utf8_lossy(row)))
            .collect()
    }

    /// One of the built-in boards, with these other `keys`.
    fn generated(side: usize, keys: &str) -> Self {
        let config = format!(
            "board = {{ size = {side}, {keys} }}\nquery = {{ ask = 'safe', fields = ['mask'] }}"
        );
        let answers = wazir::Registry::standard().parse(&config).unwrap().run().unwrap();
        let is_open = answers[0].mask().unwrap();
        Self::new(side, |row, col| if is_open[row * side + col] { b'.' } else { b'#' })
    }

    pub fn clutter(side: usize, percent: usize) -> Self {
        Self::generated(side, &format!("kind = 'clutter', walls = '{percent} / 100'"))
    }

    pub fn rooms(side: usize, pitch: usize) -> Self {
        Self::generated(side, &format!("kind = 'rooms', pitch = {pitch}"))
    }

    pub fn maze(side: usize, width: usize) -> Self {
        Self::generated(side, &format!("kind = 'maze', width = {width}"))
    }

    /// Open ground with round and square obstacles.
    pub fn field(side: usize) -> Self {
        let (mut map, mut random) = (Self::new(side, |_, _| b'.'), Random(4));
        for _ in 0..side / 4 {
            let (row, col, radius, round) = (
                random.below(side),
                random.below(side),
                3 + random.below(side / 30),
                random.below(2) == 0,
            );
            for down in 0..2 * radius {
                let half = if round {
                    (radius.pow(2) - radius.abs_diff(down).pow(2)).isqrt()
                } else {
                    radius
                };
                map.paint([row + down, col + radius - half], [1, 2 * half], b'#');
            }
        }
        map
    }

    /// One corridor that winds through the whole map, the worst case of a search by layers.
    pub fn serpent(side: usize) -> Self {
        Self::new(side, |row, col| {
            if row % 2 == 0 || col == (if row % 4 == 1 { side - 1 } else { 0 }) {
                b'.'
            } else {
                b'#'
            }
        })
    }

    /// The cells of a region that holds at least a quarter of the map.
    pub fn mainland(&self) -> Vec<usize> {
        let side = self.side;
        let neighbours = |&at: &usize| {
            let around = [
                (at % side > 0).then(|| at - 1),
                (at % side + 1 < side).then_some(at + 1),
                at.checked_sub(side),
                Some(at + side),
            ];
            around.into_iter().flatten().filter(|&to| self.cells.get(to) == Some(&b'.'))
        };
        let seeds = (0..self.cells.len()).step_by(101).filter(|&at| self.cells[at] == b'.');
        let mut regions =
            seeds.map(|seed| pathfinding::prelude::bfs_reach(seed, neighbours).collect::<Vec<_>>());
        regions.find(|region| region.len() > self.cells.len() / 4).unwrap()
    }
}
