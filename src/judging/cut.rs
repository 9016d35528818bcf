//! Takes rows, columns, layers or list entries out of a case, and keeps the rest of it in step.

use super::draft::{Draft, Role, number_slots, parts_of};
use crate::config::PlanData;
use crate::input::ItemType;

/// Something of a case that can be made shorter.
#[derive(Clone, Copy)]
pub(super) enum Length {
    /// The integer of this slot, which is a side or a count.
    Number(usize),
    /// An axis of a map that has no `size`.
    Axis(usize),
}

impl Length {
    pub(super) fn all(plan: &PlanData) -> Vec<Self> {
        let numbers = number_slots(plan).filter(|&slot| Role::of(plan, slot) != Role::Free);
        let is_unsized = plan.input.map().is_some() && !plan.board.has_size();
        numbers
            .map(Self::Number)
            .chain([1, 2].map(Self::Axis).into_iter().filter(|_| is_unsized))
            .collect()
    }

    pub(super) fn of(self, draft: &Draft) -> i64 {
        match self {
            Self::Number(slot) => draft.number(slot),
            Self::Axis(axis) => draft.map.size[axis] as i64,
        }
    }
}

/// `draft` with `length` less `by` so much. What goes with that is taken out from the places `at`: the
/// first for a list or one axis, the second for any other axis. A place past the end is the end.
pub(super) fn cut(
    plan: &PlanData,
    draft: &Draft,
    length: Length,
    by: i64,
    at: [i64; 2],
) -> Option<Draft> {
    let (mut new, shape) = (draft.clone(), draft.shape(plan).ok()?);
    let mut size = shape.size();
    match length {
        Length::Number(slot) => {
            new.set_number(slot, draft.number(slot) - by);
            size = plan.board.given_size(&new.record(plan)).ok()?.unwrap_or(size);
        }
        Length::Axis(axis) => size[axis] -= by,
    }
    let shortened = (0..3).filter(|&axis| size[axis] != shape.size()[axis]);
    for (axis, at) in shortened.zip([at[0], at[1], at[1]]) {
        let lines =
            Some(shape.size()[axis] - size[axis]).filter(|&lines| lines > 0 && size[axis] > 0)?;
        let first = at.min(size[axis]);
        drop_lines(&mut new, axis, first as usize..(first + lines) as usize);
        close_up(plan, &mut new, axis, [first, lines, size[axis]]);
    }
    let record = new.record(plan);
    for (slot, entries) in new.items.iter_mut().enumerate() {
        if plan.input.items[slot].count.is_some() {
            let count = record.count(&plan.input, slot).ok()? as usize;
            let first = count.min(at[0] as usize);
            entries.drain(first..first + entries.len().checked_sub(count)?);
        }
    }
    // A bound such as `h * w` may have fallen.
    for (slot, bounds) in plan.constraints.each_bounds() {
        let has_numbers =
            matches!(plan.input.items[slot].kind, ItemType::Integer | ItemType::Value);
        if has_numbers && Role::of(plan, slot) == Role::Free {
            let most = *bounds.resolve(&record).ok()?.end();
            new.items[slot]
                .iter_mut()
                .for_each(|entry| entry.numbers[3] = entry.numbers[3].min(most));
        }
    }
    Some(new)
}

fn drop_lines(draft: &mut Draft, axis: usize, lines: std::ops::Range<usize>) {
    let (map, mut indices) = (&mut draft.map, 0..);
    if !map.cells.is_empty() {
        map.cells.retain(|_| {
            indices.next().is_some_and(|at| !lines.contains(&parts_of(at, map.size)[axis]))
        });
        map.size[axis] -= lines.len();
    }
}

/// Moves the cells that were read, now that so many `lines` from the `first` on have left an axis with
/// this `side`. One that was on them goes to the next line.
fn close_up(plan: &PlanData, draft: &mut Draft, axis: usize, [first, lines, side]: [i64; 3]) {
    for (item, entries) in
        plan.input.items.iter().zip(&mut draft.items).filter(|(item, _)| item.kind.has_cells())
    {
        let is_square = item.kind == ItemType::Square;
        let origin = if is_square { 1 } else { plan.board.outline.origin };
        // Ranks are counted from the other end.
        let first = if is_square && axis == 1 { side - first } else { first };
        let indices = if item.kind == ItemType::Span && axis == 2 { 2..4 } else { axis..axis + 1 };
        for number in entries.iter_mut().flat_map(|entry| &mut entry.numbers[indices.clone()]) {
            let line = *number - origin;
            *number =
                origin + if line < first { line } else { (line - lines).max(first).min(side - 1) };
        }
    }
}
