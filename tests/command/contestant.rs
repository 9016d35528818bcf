//! Programs for `stress` to try: classic mistakes, and bad behaviour. The tests build this file by itself,
//! and its argument says which one it is.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::process::Command;
use std::time::Duration;

type Cell = (i64, i64);
const SIDES: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A case whose map comes after some integers.
struct Case {
    numbers: Vec<i64>,
    map: HashMap<Cell, char>,
}

impl Case {
    fn read(numbers: usize) -> Self {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut lines = input.lines();
        let mut read: Vec<i64> = Vec::new();
        while read.len() < numbers {
            read.extend(
                lines.next().unwrap().split(' ').map(|token| token.parse::<i64>().unwrap()),
            );
        }
        let rows = (1..).zip(lines.map(|line| line.replace(' ', "")));
        let cells = rows.flat_map(|(row, line)| {
            (1..).zip(line.chars()).map(|(col, c)| ((row, col), c)).collect::<Vec<_>>()
        });
        Self { numbers: read, map: cells.collect() }
    }

    fn find(&self, symbol: char) -> Cell {
        *self.map.iter().find(|(_, own)| **own == symbol).unwrap().0
    }

    fn is_open(&self, cell: &Cell) -> bool {
        self.map.get(cell).is_some_and(|&symbol| symbol != '#')
    }

    /// Breadth-first search that keeps the first state to reach each cell. `moves` sees the cells so far.
    fn first_visits<S: Copy>(
        &self,
        (start, state): (Cell, S),
        goal: Cell,
        moves: impl Fn(Cell, S, &HashMap<Cell, i64>) -> Vec<(Cell, S)>,
    ) -> i64 {
        let (mut costs, mut queue) =
            (HashMap::from([(start, 0)]), VecDeque::from([(start, state)]));
        while let Some((cell, state)) = queue.pop_front() {
            for (next, state) in moves(cell, state, &costs) {
                if self.is_open(&next) && !costs.contains_key(&next) {
                    costs.insert(next, costs[&cell] + 1);
                    queue.push_back((next, state));
                }
            }
        }
        costs.get(&goal).copied().unwrap_or(-1)
    }
}

fn around((row, col): Cell) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().map(move |(down, right)| (row + down, col + right))
}

/// A bishop's ray stops at any cell that has been seen.
fn bishop_moves() -> i64 {
    let case = Case::read(5);
    let [start, goal] = [1, 3].map(|at| (case.numbers[at], case.numbers[at + 1]));
    case.first_visits((start, ()), goal, |(row, col), (), seen| {
        let ray =
            |(down, right): Cell| (1..).map(move |step| (row + down * step, col + right * step));
        let is_new = |cell: &Cell| case.is_open(cell) && !seen.contains_key(cell);
        let rays = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|by| ray(by).take_while(is_new));
        rays.into_iter().flatten().map(|cell| (cell, ())).collect()
    })
}

/// A cell is entered only once, however many breaks are left.
fn break_k_walls() -> i64 {
    let case = Case::read(3);
    let goal = (case.numbers[0], case.numbers[1]);
    case.first_visits(((1, 1), case.numbers[2]), goal, |cell, breaks, _| {
        let left = |next| (next, breaks - i64::from(case.map.get(&next) == Some(&'1')));
        around(cell).map(left).filter(|&(_, breaks)| breaks >= 0).collect()
    })
}

/// A cell is entered only once, whichever way the step goes.
fn alternating_moves() -> i64 {
    let case = Case::read(2);
    case.first_visits((case.find('S'), None), case.find('G'), |cell, last, _| {
        let steps = around(cell).map(|next| (next, Some(next.0 == cell.0)));
        steps.filter(|&(_, is_across)| is_across != last).collect()
    })
}

/// A teleporter must be used, unless one has just come through it.
fn teleporters() -> i64 {
    let case = Case::read(2);
    case.first_visits((case.find('S'), false), case.find('G'), |cell, has_jumped, _| {
        let is_twin = |other: &&Cell| **other != cell && case.map[other] == case.map[&cell];
        let twins: Vec<_> = case.map.keys().filter(is_twin).map(|&twin| (twin, true)).collect();
        match case.map[&cell].is_lowercase() && !has_jumped && !twins.is_empty() {
            true => twins,
            false => around(cell).map(|next| (next, false)).collect(),
        }
    })
}

/// The board's area overflows 32 bits.
fn huge_board_knights() -> i64 {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let leaps = (-2..=2i64).flat_map(|a| (-2..=2i64).map(move |b| (a, b)));
    let leaps = leaps.filter(|&(a, b)| (a * b).abs() == 2 || (a, b) == (0, 0));
    let taken =
        numbers[2..].chunks(2).flat_map(|at| leaps.clone().map(|(a, b)| (at[0] + a, at[1] + b)));
    let mut taken: Vec<_> =
        taken.filter(|&(a, b)| a.min(b) >= 1 && a.max(b) <= numbers[0]).collect();
    taken.sort_unstable();
    taken.dedup();
    (numbers[0] * numbers[0]) as i32 as i64 - taken.len() as i64
}

/// Notes its process id in `pids`, and then never ends.
fn linger() -> ! {
    let mut pids = std::fs::File::options().create(true).append(true).open("pids").unwrap();
    pids.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
    loop {
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// Starts two more of itself, of which one leaves the process group, and waits until they have begun.
#[expect(clippy::zombie_processes, reason = "they are left for wazir to end")]
fn start_lingerers() {
    let count = || std::fs::read_to_string("pids").map_or(0, |pids| pids.lines().count());
    let (before, own) = (count(), std::env::current_exe().unwrap());
    let mut command = Command::new(own);
    command.arg("linger").spawn().unwrap();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn().unwrap();
    while count() < before + 2 {
        std::thread::yield_now();
    }
}

#[cfg_attr(test, expect(dead_code, reason = "it is listed as a module only to be linted"))]
fn main() {
    let which = std::env::args().nth(1).unwrap();
    let answer = match which.as_str() {
        "bishop-moves" => bishop_moves(),
        "break-k-walls" => break_k_walls(),
        "alternating-moves" => alternating_moves(),
        "teleporters" => teleporters(),
        "huge-board-knights" => huge_board_knights(),
        "linger" => linger(),
        "loop" => {
            start_lingerers();
            linger()
        }
        "abandon" => {
            start_lingerers();
            -2
        }
        "flood" => loop {
            print!("{}", "1 ".repeat(1 << 16));
        },
        _ => panic!("\u{1b}[31mno such program"),
    };
    println!("{answer}");
}
