//! The field `shapes`: which regions turning, mirroring and shifting make alike.
//!
//! Of the eight images of a region, each shifted to begin at one cell, the least stands for its shape.

use rustc_hash::FxHashMap;

use super::partition::Partition;
use crate::base::{Result, interrupt};
use crate::geometry::{Node, Shape};

/// The row and the column of a cell.
type RowCol = [i32; 2];

/// A number from 1 for each region, in order of first appearance. The board must be of flat squares.
pub(super) fn number(shape: &Shape, partition: &Partition, sizes: &[u32]) -> Result<Vec<u32>> {
    // Only a region that shares its size with another needs its cells compared.
    let mut of_size = FxHashMap::<u32, u32>::default();
    sizes.iter().for_each(|&size| *of_size.entry(size).or_default() += 1);
    let listed = Vec::from_iter(sizes.iter().map(|size| if of_size[size] > 1 { *size } else { 0 }));

    // Each region's cells are put together, and `ends` is moved on from the start of its stretch.
    let starts =
        listed.iter().scan(0, |total, &size| Some(std::mem::replace(total, *total + size)));
    let (mut ends, mut cells) =
        (Vec::from_iter(starts), vec![[0; 2]; listed.iter().sum::<u32>() as usize]);
    for (run, region) in partition.runs().filter(|&(_, region)| listed[region as usize] > 0) {
        let (first, end) = (shape.cell(Node::at(run.start)), &mut ends[region as usize]);
        for col in (first.col as i32..).take(run.len()) {
            cells[*end as usize] = [first.row as i32, col];
            *end += 1;
        }
    }

    // Most regions repeat one that has been seen the same way up, and are spared their other images.
    let (mut known, mut count, mut numbers) =
        (FxHashMap::<Vec<RowCol>, u32>::default(), 0, Vec::new());
    for (&end, &size) in ends.iter().zip(&listed) {
        interrupt::check_seldom(end.into())?;
        let cells = &cells[(end - size) as usize..end as usize];
        let upright = image(cells, 0);
        let number = known.get(&upright).copied().unwrap_or_else(|| {
            let least = (0..8).map(|turn| image(cells, turn)).min().unwrap_or_default();
            let number = known.get(&least).copied().unwrap_or(count + 1);
            if size > 0 {
                known.extend([(least, number), (upright, number)]);
            }
            number
        });
        count = count.max(number);
        numbers.push(number);
    }
    Ok(numbers)
}

/// The three bits of `turn` say whether to mirror the rows, to mirror the columns, and to swap the two.
fn image(cells: &[RowCol], turn: u8) -> Vec<RowCol> {
    let turned = |&[row, col]: &RowCol| {
        let [row, col] =
            [if turn & 1 == 0 { row } else { -row }, if turn & 2 == 0 { col } else { -col }];
        if turn & 4 == 0 { [row, col] } else { [col, row] }
    };
    let mut image = Vec::from_iter(cells.iter().map(turned));
    image.sort_unstable();
    let [top, left] = image.first().copied().unwrap_or_default();
    image.iter_mut().for_each(|[row, col]| (*row, *col) = (*row - top, *col - left));
    image
}
