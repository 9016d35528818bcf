//! A game's questions through `World` and `Mover`, against the `pathfinding` crate called directly.
//! These are timed inside this process, since each takes microseconds.

use std::time::Instant;

use pathfinding::prelude::{astar, dijkstra_reach};
use wazir::{Cell, Mover, Piece, Tile, World};

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, header};
use crate::scenarios::generate;

type Place = (i32, i32);

/// An edit, and the two ends of a question.
struct Round {
    edited: Place,
    cost: u32,
    from: Place,
    to: Place,
}

/// The cost of each cell, or 0 for a wall.
#[derive(Clone)]
struct Costs(Vec<Vec<u32>>);

impl Costs {
    fn at(&self, (row, col): Place) -> u32 {
        self.0.get(row as usize).and_then(|line| line.get(col as usize)).copied().unwrap_or(0)
    }

    fn moves(&self, (row, col): Place) -> impl Iterator<Item = (Place, u32)> + use<'_> {
        let beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        beside.into_iter().map(|to| (to, self.at(to))).filter(|&(_, cost)| cost > 0)
    }

    /// The cost of the path; or the number of cells in range.
    fn answer(&self, &Round { from, to, .. }: &Round, is_range: bool) -> u64 {
        if self.at(from) == 0 {
            return 0;
        }
        if is_range {
            let reached = dijkstra_reach(&from, |&at| self.moves(at));
            return reached.take_while(|item| item.total_cost <= 6).count() as u64;
        }
        let estimate = |at: &Place| at.0.abs_diff(to.0) + at.1.abs_diff(to.1);
        let path =
            (self.at(to) > 0).then(|| astar(&from, |&at| self.moves(at), estimate, |&at| at == to));
        path.flatten().map_or(0, |(_, cost)| cost.into())
    }
}

fn cell((row, col): Place) -> Cell {
    Cell::new(row.into(), col.into())
}

/// The sum of the answers. It lowers `best` to the microseconds that a round took.
fn time(rounds: &[Round], mut answer: impl FnMut(&Round) -> u64, best: &mut f64) -> u64 {
    let began = Instant::now();
    let sum = rounds.iter().map(&mut answer).sum();
    *best = best.min(began.elapsed().as_secs_f64() * 1e6 / rounds.len() as f64);
    sum
}

fn row(side: usize, question: &str, apart: usize, count: usize) {
    let random = &mut Random(side as u64);
    let ground =
        |random: &mut Random| if random.below(10) == 0 { 0 } else { 1 + random.below(3) as u32 };
    let mut costs = Costs((0..side).map(|_| (0..side).map(|_| ground(random)).collect()).collect());
    let tiles = [Tile::WALL, Tile::FLOOR, Tile::costing(2.0).unwrap(), Tile::costing(3.0).unwrap()];
    let mut world = World::from_rows(&costs.0, |&cost| tiles[cost as usize]).unwrap();
    let (mut mover, is_range) = (Mover::new(&Piece::named("wazir").unwrap()), apart == 0);
    let [mut theirs, mut ours] = [f64::INFINITY; 2];
    for _ in 0..7 {
        let mut round = |_| {
            let [edited, from] =
                [(); 2].map(|()| (random.below(side) as i32, random.below(side) as i32));
            let mut near = |at: i32| {
                (at + random.below(2 * apart + 1) as i32 - apart as i32).rem_euclid(side as i32)
            };
            let (row, col) = (near(from.0), near(from.1));
            // One that went round the edge would not be near.
            let is_near = from.0.abs_diff(row).max(from.1.abs_diff(col)) as usize <= apart;
            Round {
                edited,
                cost: ground(random),
                from,
                to: if is_near { (row, col) } else { from },
            }
        };
        let rounds: Vec<Round> = (0..count).map(&mut round).collect();
        let rival = |round: &Round| {
            costs.0[round.edited.0 as usize][round.edited.1 as usize] = round.cost;
            costs.answer(round, is_range)
        };
        let wazir = |round: &Round| {
            world.set(cell(round.edited), tiles[round.cost as usize]).unwrap();
            match is_range {
                true => mover.reach(&world, cell(round.from), 6.0).unwrap().cells().len() as u64,
                false => mover
                    .path(&world, cell(round.from), cell(round.to))
                    .unwrap()
                    .cost()
                    .unwrap_or(0.0) as u64,
            }
        };
        assert_eq!(time(&rounds, rival, &mut theirs), time(&rounds, wazir, &mut ours));
    }
    println!("| {question}, {side} x {side} | {theirs:.1} | {ours:.1} | {:.1}x |", theirs / ours);
}

/// `MAP SCEN`: played by a mover that is told nothing of the rows to come.
pub fn play_scenario() {
    let [map, rows] = [1, 2].map(|index| std::env::args().nth(index).unwrap());
    let world = World::from_file(map, &[]).unwrap();
    let mut mover = Mover::new(&Piece::named("octile").unwrap());
    let mut costs = String::new();
    for row in std::fs::read_to_string(rows).unwrap().lines().skip(1) {
        let ends: Vec<i64> = row.split_whitespace().skip(4).take(4).flat_map(str::parse).collect();
        let path = mover.path(&world, Cell::new(ends[1], ends[0]), Cell::new(ends[3], ends[2]));
        costs += &format!("{}\n", path.unwrap().cost().unwrap());
    }
    print!("{costs}");
}

pub fn table(bench: &Bench) {
    header(&["An edit, and then", "`pathfinding`, µs", "wazir, µs", "Ratio"]);
    for side in [128, 512] {
        row(side, "a path to a cell within 7", 7, 2000);
        row(side, "a range of 6", 0, 2000);
        row(side, "a path to any cell", side, 40);
    }
    println!();
    header(&[
        "Octile paths, with no edits",
        "Rows",
        "`wazir run`, ms",
        "`Mover`, ms",
        "Times as long",
    ]);
    let maps = [
        ("rooms", Map::rooms(334, 12)),
        ("maze", Map::maze(334, 4)),
        ("clutter", Map::clutter(334, 20)),
        ("field", Map::field(334)),
    ];
    for (name, map) in maps {
        let scenario = generate(bench, name, &map);
        let whole = Job::wazir(&["run", &scenario, "--threads", "1"]);
        let piecemeal = Job::role("mover", &[scenario.trim_end_matches(".scen"), &scenario]);
        let [whole, piecemeal] = bench.race(7, [&whole, &piecemeal]);
        assert_eq!(whole.output, piecemeal.output, "{name}");
        let (rows, ratio) = (whole.output.lines().count(), piecemeal.ms / whole.ms);
        println!("| {name} | {rows} | {:.1} | {:.1} | {ratio:.2} |", whole.ms, piecemeal.ms);
    }
}
