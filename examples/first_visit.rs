//! A contestant's wrong solution, which docs/judging.md catches. It does not use wazir.
//!
//! It counts the cells that can be reached with at most x steps left and y steps right. Its mistake is
//! to keep the first visit to each cell, though a later one may have more steps to spare.

use std::collections::{HashSet, VecDeque};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens: Vec<&str> = input.split_whitespace().collect();
    let [rows, cols, row, col, lefts, rights] =
        std::array::from_fn(|index| tokens[index].parse::<i64>().unwrap());
    let is_open = |(row, col): (i64, i64)| {
        (1..=rows).contains(&row)
            && (1..=cols).contains(&col)
            && tokens[5 + row as usize].as_bytes()[col as usize - 1] == b'.'
    };
    let mut queue = VecDeque::from([((row, col), lefts, rights)]);
    let mut seen = HashSet::from([(row, col)]);
    while let Some(((row, col), lefts, rights)) = queue.pop_front() {
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let next = (row + down, col + right);
            let (lefts, rights) = (lefts - i64::from(right < 0), rights - i64::from(right > 0));
            if is_open(next) && lefts >= 0 && rights >= 0 && seen.insert(next) {
                queue.push_back((next, lefts, rights));
            }
        }
    }
    println!("{}", seen.len());
}
