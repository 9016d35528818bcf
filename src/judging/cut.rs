//! Takes rows, columns, layers or list entries out of a case, and keeps the rest of it in step.

use std::ops::Range;

use super::draft::{Draft, IntegerRole, free_slots, number_slots, parts_of};
use crate::config::PlanData;
use crate::input::ItemType;

/// Something of a case that can be made shorter.
#[derive(Clone, Copy)]
pub(super) enum Length {
    /// The integer of this slot, which is a side or a count.
    Number(usize),
    /// An axis of a map that has no `size`.
    Axis(usize),
    /// The open list of this slot.
    List(usize),
}

impl Length {
    pub(super) fn all(plan: &PlanData) -> Vec<Self> {
        let numbers =
            number_slots(plan).filter(|&slot| IntegerRole::of(plan, slot) != IntegerRole::Free);
        let is_unsized = plan.input.map().is_some() && !plan.board.has_size();
        let axes = if is_unsized { 1..3 } else { 0..0 };
        let lists =
            (0..plan.input.items.len()).filter(|&slot| plan.input.items[slot].is_open_list());
        numbers.map(Self::Number).chain(axes.map(Self::Axis)).chain(lists.map(Self::List)).collect()
    }

    pub(super) fn of(self, draft: &Draft) -> i64 {
        match self {
            Self::Number(slot) => draft.number(slot),
            Self::Axis(axis) => draft.map.size[axis] as i64,
            Self::List(slot) => draft.items[slot].len() as i64,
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
        Length::List(slot) => {
            let first = usize::try_from(at[0].min(length.of(draft) - by)).ok()?;
            new.items[slot].drain(first..first + by as usize);
        }
    }
    let shortened = (0..3).filter(|&axis| size[axis] != shape.size()[axis]);
    for (axis, at) in shortened.zip([at[0], at[1], at[1]]) {
        let lines = shape.size()[axis] - size[axis];
        if lines <= 0 || size[axis] <= 0 {
            return None;
        }
        let first = at.min(size[axis]);
        drop_lines(plan, &mut new, axis, first as usize..(first + lines) as usize);
        close_up(plan, &mut new, axis, first..first + lines, size[axis]);
    }
    let record = new.record(plan);
    for (slot, entries) in new.items.iter_mut().enumerate() {
        if plan.input.items[slot].is_list()
            && let Some(count) = record.count(&plan.input, slot).ok()?
        {
            let first = count.min(at[0] as usize);
            entries.drain(first..first + entries.len().checked_sub(count)?);
        }
    }
    for slot in plan.input.words() {
        let Some(bounds) = plan.constraints.bounds(slot) else { continue };
        let longest = usize::try_from(*bounds.resolve(&record).ok()?.end()).ok()?;
        for entry in &new.items[slot] {
            let word = &mut new.words[entry.numbers[3] as usize];
            let (first, extra) =
                (longest.min(at[1] as usize), word.chars().count().saturating_sub(longest));
            *word = word.chars().take(first).chain(word.chars().skip(first + extra)).collect();
        }
    }
    // A bound such as `h * w` may have fallen.
    for slot in free_slots(plan) {
        let Some(bounds) = plan.constraints.bounds(slot) else { continue };
        let most = *bounds.resolve(&record).ok()?.end();
        new.items[slot].iter_mut().for_each(|entry| entry.numbers[3] = entry.numbers[3].min(most));
    }
    Some(new)
}

/// A symbol that a map must have, such as its start, moves to the next line if there is room.
fn drop_lines(plan: &PlanData, draft: &mut Draft, axis: usize, lines: Range<usize>) {
    let size = draft.map.size;
    // A FEN may be smaller than its board, and keeps at least one line.
    let end = lines.end.min(size[axis]);
    let lines = if lines.start == 0 && end == size[axis] { 1..end } else { lines.start..end };
    if draft.map.cells.is_empty() || lines.is_empty() {
        return;
    }
    let record = draft.record(plan);
    let sets = plan.constraints.alphabet.iter().flat_map(|alphabet| &alphabet.sets);
    let needed: Vec<_> = sets
        .filter(|set| set.count.resolve(&record).is_ok_and(|count| *count.start() > 0))
        .collect();
    let is_needed = |symbol| needed.iter().any(|set| set.contains(symbol));
    let stride = size[axis + 1..].iter().product::<usize>();
    let next_line = if lines.end < size[axis] { lines.end } else { lines.start - 1 };
    let line_of = |at: usize| parts_of(at, size)[axis];
    for map in [&mut draft.map].into_iter().chain(&mut draft.later_maps) {
        for at in (0..map.cells.len()).filter(|&at| lines.contains(&line_of(at))) {
            let beside = at + next_line * stride - line_of(at) * stride;
            if is_needed(map.cells[at]) && !is_needed(map.cells[beside]) {
                map.cells[beside] = map.cells[at];
            }
        }
        let mut indices = 0..;
        map.cells.retain(|_| indices.next().is_some_and(|at| !lines.contains(&line_of(at))));
        map.size[axis] -= lines.len();
    }
}

/// Moves the cells that were read, now that the lines `gone` have left an axis, which now has this
/// `side`. One that was on them goes to the next line.
fn close_up(plan: &PlanData, draft: &mut Draft, axis: usize, gone: Range<i64>, side: i64) {
    let (first, lines) = (gone.start, gone.end - gone.start);
    let items = plan.input.items.iter().zip(&mut draft.items);
    for (item, entries) in items.filter(|(item, _)| item.kind.has_cells()) {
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
