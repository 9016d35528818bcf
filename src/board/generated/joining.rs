//! Makes sure that a generated board can be crossed.

/// Opens the fewest walls, whose cost is 0, that let side steps lead from the first cell to the last.
///
/// It floods what can be reached through no wall, then through one, and so on.
pub(super) fn join_corners(costs: &mut [u16], cols: usize) {
    let (last, steps) = (costs.len() - 1, [-(cols as isize), -1, cols as isize, 1]);
    // For each cell that is reached, one more than the place in `steps` of the step that led there.
    let mut arrivals = vec![0u8; costs.len()];
    let (mut flood, mut walls) = (vec![0], Vec::new());
    arrivals[0] = u8::MAX;
    while arrivals[last] == 0 {
        let Some(at) = flood.pop() else {
            std::mem::swap(&mut flood, &mut walls);
            continue;
        };
        let stays_on = [at >= cols, at % cols > 0, at + cols <= last, at % cols + 1 < cols];
        for (place, step) in steps.into_iter().enumerate().filter(|&(place, _)| stays_on[place]) {
            let to = at.wrapping_add_signed(step);
            if arrivals[to] == 0 {
                arrivals[to] = place as u8 + 1;
                if costs[to] == 0 { walls.push(to) } else { flood.push(to) }
            }
        }
    }
    let back = |&at: &usize| {
        steps.get(usize::from(arrivals[at]) - 1).map(|step| at.wrapping_add_signed(-step))
    };
    std::iter::successors(Some(last), back).for_each(|at| costs[at] = costs[at].max(1));
}
