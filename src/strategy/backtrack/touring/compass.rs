//! Which way to go first, where Warnsdorff's rule leaves a tie or says nothing.

use crate::space::tours::Tours;

/// How far each stop is from where a tour must end; or if it may end anywhere, from the middle of the board
/// (Roth, "The Problem of the Knight", 1999). What is far from there is best visited early.
pub(super) fn remoteness(tours: &Tours) -> Vec<u32> {
    let mut ends = tours.end_stops();
    if tours.is_closed {
        ends.fill(false);
        if let Some(&start) = tours.starts.first() {
            ends[tours.stop(start) as usize] = true;
        }
    }
    if ends.contains(&false) {
        return tours
            .neighbours()
            .breadth_first(tours.all_stops().filter(|&it| ends[it as usize]))
            .1;
    }
    let from_middle = |&cell| {
        let (cell, size) = (tours.shape.cell(cell), tours.shape.size());
        let gaps = [cell.layer, cell.row, cell.col]
            .into_iter()
            .zip(size)
            .map(|(at, side)| 2 * at + 1 - side);
        gaps.map(|gap| gap * gap).sum::<i64>().try_into().unwrap_or(u32::MAX)
    };
    tours.cells.iter().map(from_middle).collect()
}
