//! Draws the words of a case.

use super::draft::{Draft, range_of};
use super::scale::InputScale;
use crate::base::{Dice, Result, limits};
use crate::config::PlanData;
use crate::input::ItemValue;

/// The most letters of one range that are drawn from.
const MOST_LETTERS: usize = 256;

/// The letters of each key of `symbols`. Without that, they are those that the requirements on `slot` spell out.
fn alphabets(plan: &PlanData, slot: usize) -> Vec<Vec<char>> {
    if let Some(letters) = &plan.constraints.letters {
        let ranges = letters.sets.iter().map(|set| set.ranges.iter().cloned());
        return ranges.map(|all| all.flatten().take(MOST_LETTERS).collect()).collect();
    }
    let required = plan.constraints.requirements.iter().filter(|it| it.slots.contains(&slot));
    let mut written = Vec::new();
    required.for_each(|it| written.extend(it.formula.strings().concat().chars()));
    vec![if written.is_empty() { ('a'..='z').collect() } else { written }]
}

/// The letter that a word is made plainer with.
pub(super) fn plain_letter(plan: &PlanData, slot: usize) -> char {
    alphabets(plan, slot)[0][0]
}

/// Gives `slot` so many new words.
pub(super) fn draw_words(
    plan: &PlanData,
    dice: &mut Dice,
    draft: &mut Draft,
    slot: usize,
    count: usize,
    scale: InputScale,
) -> Result<()> {
    let (record, alphabets) = (draft.record(plan), alphabets(plan, slot));
    let (shortest, longest) = range_of(plan, slot, &record)?.unwrap_or(1..=1).into_inner();
    let mut counts = vec![0..=i64::MAX; alphabets.len()];
    for (count, set) in
        counts.iter_mut().zip(plan.constraints.letters.iter().flat_map(|it| &it.sets))
    {
        *count = set.count.resolve(&record)?;
    }
    // Words of mostly one letter are as telling as those that have all alike.
    let (favourite, bias) = (dice.index(alphabets.len()), dice.pick(&[0, 0, 50, 90]));
    let (mut entries, mut total) = (Vec::new(), 0i64);
    for _ in 0..count {
        let length = scale.count(dice, shortest.max(1)..=longest.max(shortest).max(1), scale.side);
        total = total.saturating_add(length);
        limits::GENERATED_CELLS.check(total)?;
        // The key that each letter comes from: first those that are due, and then any that has room.
        let due = counts
            .iter()
            .enumerate()
            .flat_map(|(set, count)| (0..*count.start()).map(move |_| set));
        let mut keys = Vec::from_iter(due.take(length as usize));
        let mut room =
            Vec::from_iter(counts.iter().map(|it| it.end().saturating_sub(*it.start().max(&0))));
        let mut open = Vec::from_iter((0..room.len()).filter(|&set| room[set] > 0));
        while keys.len() < length as usize && !open.is_empty() {
            let set = if room[favourite] > 0 && dice.percent(bias) {
                favourite
            } else {
                dice.pick(&open)
            };
            room[set] -= 1;
            open.retain(|&set| room[set] > 0);
            keys.push(set);
        }
        let word = dice.shuffled(keys.len()).map(|at| dice.pick(&alphabets[keys[at]])).collect();
        entries.push(draft.add_word(ItemValue::default(), word));
    }
    draft.items[slot] = entries;
    Ok(())
}
