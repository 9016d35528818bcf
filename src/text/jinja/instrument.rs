//! Puts the checks among the instructions that minijinja has compiled. They change no result.

use minijinja::Value as Jinja;
use minijinja::machinery::{Instruction, Instructions};

use super::checks::{CALL, JOINED, LISTED, MADE, ORDERED, ORDERS, STORED, WATCHED_FILTERS};

/// The filters that wrap what they are given, and those of them that give a view of it.
const WRAPPING_FILTERS: [&str; 5] = ["batch", "slice", "groupby", "dictsort", "map"];
const VIEWING_FILTERS: [&str; 4] = ["chain", "zip", "items", "reverse"];
/// The limit on work bounds the sum of raw texts no longer than this.
const UNCOUNTED_BYTES: usize = 2;
/// minijinja looks a filter up each time, unless it has a slot among the first 50.
const NO_SLOT: u8 = u8::MAX;
const RECURSIVE_LOOP: u8 = 2;

pub(super) fn each<'a, 's>(
    code: &'a Instructions<'s>,
) -> impl Iterator<Item = &'a Instruction<'s>> {
    (0..).map_while(|at| code.get(at))
}

pub(super) fn with_checks<'s>(code: &Instructions<'s>) -> Instructions<'s> {
    use Instruction::*;
    // Only these let a value be made from itself, again and again.
    let repeats = each(code).any(|instruction| match instruction {
        PushLoop(flags) => flags & RECURSIVE_LOOP != 0,
        other => matches!(other, SetAttr(_) | BuildMacro(..)),
    });
    let mut checked = Instructions::new(code.name(), code.source());
    let (mut places, mut count) = (Vec::new(), 0);
    for (at, instruction) in (0..).zip(each(code)) {
        places.push(count);
        for instruction in checked_form(instruction.clone(), repeats) {
            count = 1 + checked.add_with_span(instruction, code.get_span(at).unwrap_or_default());
        }
    }
    places.push(count);
    for at in 0..count {
        if let Some(
            Iterate(target)
            | Jump(target)
            | JumpIfFalse(target)
            | JumpIfFalseOrPop(target)
            | JumpIfTrueOrPop(target)
            | BuildMacro(_, target, _),
        ) = checked.get_mut(at)
        {
            *target = places.get(*target as usize).copied().unwrap_or(count);
        }
    }
    checked
}

/// The instructions that take the place of one.
fn checked_form(instruction: Instruction, repeats: bool) -> Vec<Instruction> {
    use Instruction::*;
    let check = |name, arguments| ApplyFilter(name, Some(arguments), NO_SLOT);
    let listed = repeats.then(|| check(LISTED, 1));
    match instruction {
        EmitRaw(text) if text.len() > UNCOUNTED_BYTES => {
            vec![LoadConst(Jinja::from_safe_string(text.into())), Emit]
        }
        Lt => vec![check(ORDERS[0], 2)],
        Lte => vec![check(ORDERS[1], 2)],
        Gt => vec![check(ORDERS[2], 2)],
        Gte => vec![check(ORDERS[3], 2)],
        // minijinja keeps the type of the comparison to itself, but does name it.
        CompareAndPreserve(order) if format!("{order:?}").starts_with(['L', 'G']) => {
            vec![check(ORDERED, 2), UnpackList(2), instruction]
        }
        SetAttr(_) => vec![check(STORED, 2), UnpackList(2), instruction],
        Add | StringConcat => vec![instruction, check(JOINED, 1)],
        Slice => [instruction].into_iter().chain(listed).collect(),
        ApplyFilter(name, Some(count), _) if WATCHED_FILTERS.contains(&name) => {
            vec![LoadConst(name.into()), check(CALL, count + 1)]
        }
        ApplyFilter(name, ..)
            if !WRAPPING_FILTERS.contains(&name) && !VIEWING_FILTERS.contains(&name) =>
        {
            vec![instruction]
        }
        ApplyFilter(..) | Mul => {
            [instruction].into_iter().chain(listed).chain([check(MADE, 1)]).collect()
        }
        BuildList(_) | BuildTuple(_) | BuildMap(_) | CallFunction("dict" | "namespace", _) => {
            vec![instruction, check(MADE, 1)]
        }
        _ => vec![instruction],
    }
}
