//! Puts the checks among the instructions that minijinja has compiled. They keep decimals exact,
//! and make some results an error.

use minijinja::Value as Jinja;
use minijinja::machinery::{Instruction, Instructions};

use super::calculation::OPERATORS;
use super::checks::{ADDED, CALL, CONCATENATED, LISTED, MADE, MULTIPLIED, STORED, is_watched};
use super::membership::NARROWED;
use super::operands::{COMPARISONS, EQUATED, INDEXED, ORDERED, SOUGHT};
use crate::text::Operator;

/// The filters that wrap what they are given, or give a view of it.
const WRAPPING_FILTERS: [&str; 9] =
    ["batch", "slice", "groupby", "dictsort", "map", "chain", "zip", "items", "reverse"];
/// The limit on work bounds the sum of raw texts no longer than this.
const UNCOUNTED_BYTES: usize = 2;
/// minijinja looks a filter up each time, unless it has one of so many slots.
const SLOTS: usize = 50;
const NO_SLOT: u8 = u8::MAX;
const RECURSIVE_LOOP: u8 = 2;

pub(super) fn each<'a, 's>(
    code: &'a Instructions<'s>,
) -> impl Iterator<Item = &'a Instruction<'s>> {
    (0..).map_while(|at| code.get(at))
}

pub(super) fn with_checks<'s>(code: &Instructions<'s>, is_expression: bool) -> Instructions<'s> {
    use Instruction::*;
    // Only these let a value be made from itself, again and again.
    let repeats = each(code).any(|instruction| match instruction {
        PushLoop(flags) => flags & RECURSIVE_LOOP != 0,
        other => matches!(other, SetAttr(_) | BuildMacro(..)),
    });
    // Unless the program makes strings of digits itself, they are a map's symbols.
    let makes_numerals = each(code).any(|instruction| match instruction {
        LoadConst(value) => value.as_str().is_some_and(|text| text.parse::<f64>().is_ok()),
        other => matches!(other, ApplyFilter("string" | "format", ..)),
    });
    // An index may be out of range where the program asks whether it is.
    let tests_defined = each(code).any(|step| {
        matches!(step, PerformTest("defined" | "undefined", ..) | ApplyFilter("default" | "d", ..))
    });
    let mut checked = Instructions::new(code.name(), code.source());
    let (mut places, mut count, mut filters) = (Vec::new(), 0, Vec::new());
    for (at, instruction) in (0..).zip(each(code)) {
        places.push(count);
        // An attribute of a loop, such as `nextitem`, may be missing, and a template cannot print that.
        let checks_index = !tests_defined && (is_expression || matches!(instruction, GetItem));
        let needs = Needs { repeats, checks_numerals: !makes_numerals, checks_index };
        for mut instruction in checked_form(instruction.clone(), needs) {
            if let ApplyFilter(name, _, slot) = &mut instruction {
                *slot = slot_of(name, &mut filters);
            }
            count = 1 + checked.add_with_span(instruction, code.get_span(at).unwrap_or_default());
        }
    }
    places.push(count);
    for at in 0..count {
        if let Some(target) = checked.get_mut(at).and_then(target_of) {
            *target = places.get(*target as usize).copied().unwrap_or(count);
        }
    }
    checked
}

/// Where `instruction` may jump to.
fn target_of<'a>(instruction: &'a mut Instruction) -> Option<&'a mut u32> {
    use Instruction::*;
    match instruction {
        Iterate(target)
        | Jump(target)
        | JumpIfFalse(target)
        | JumpIfFalseOrPop(target)
        | JumpIfTrueOrPop(target)
        | BuildMacro(_, target, _) => Some(target),
        _ => None,
    }
}

/// The slot of the filter `name`, among the `filters` that have one.
fn slot_of<'s>(name: &'s str, filters: &mut Vec<&'s str>) -> u8 {
    if !filters.contains(&name) && filters.len() < SLOTS {
        filters.push(name);
    }
    filters.iter().position(|&known| known == name).map_or(NO_SLOT, |slot| slot as u8)
}

/// The checks that only some programs need.
#[derive(Clone, Copy)]
struct Needs {
    /// A value may be made from itself.
    repeats: bool,
    /// A string of digits is a symbol, which `+` and `*` would not take for a number.
    checks_numerals: bool,
    /// What is out of range would pass for no cells, or for an item of a list.
    checks_index: bool,
}

/// The instructions that take the place of one.
fn checked_form(instruction: Instruction, needs: Needs) -> Vec<Instruction> {
    use Instruction::*;
    let check = |name, arguments| ApplyFilter(name, Some(arguments), NO_SLOT);
    let calculate = |operator: Operator| check(OPERATORS[operator as usize].0, 2);
    let strict = |name| vec![LoadConst(needs.checks_numerals.into()), check(name, 3)];
    let operands = |name| vec![check(name, 2), UnpackList(2)];
    let listed = if needs.repeats { vec![check(LISTED, 1)] } else { Vec::new() };
    match instruction {
        EmitRaw(text) if text.len() > UNCOUNTED_BYTES => {
            vec![LoadConst(Jinja::from_safe_string(text.into())), Emit]
        }
        Lt => vec![check(COMPARISONS[0], 2)],
        Lte => vec![check(COMPARISONS[1], 2)],
        Gt => vec![check(COMPARISONS[2], 2)],
        Gte => vec![check(COMPARISONS[3], 2)],
        Eq => vec![check(COMPARISONS[4], 2)],
        Ne => vec![check(COMPARISONS[5], 2)],
        In => [operands(NARROWED), operands(SOUGHT), vec![instruction]].concat(),
        // minijinja keeps the type of the comparison to itself, but does name it.
        CompareAndPreserve(comparison) => {
            let name = match &*format!("{comparison:?}") {
                "Eq" | "Ne" => EQUATED,
                "In" | "NotIn" => SOUGHT,
                _ => ORDERED,
            };
            [operands(name), vec![instruction]].concat()
        }
        SetAttr(_) => [operands(STORED), vec![instruction]].concat(),
        // minijinja cannot negate a decimal that is too long for a float.
        Neg => vec![LoadConst(0.into()), Swap, calculate(Operator::Subtract)],
        Add => strict(ADDED),
        Mul => [strict(MULTIPLIED), listed].concat(),
        Sub => vec![calculate(Operator::Subtract)],
        Div => vec![calculate(Operator::Divide)],
        IntDiv => vec![calculate(Operator::FloorDivide)],
        Rem => vec![calculate(Operator::Remainder)],
        Pow => vec![calculate(Operator::Power)],
        StringConcat => vec![check(CONCATENATED, 2)],
        Slice => [vec![instruction], listed].concat(),
        GetItem | GetAttr(_) if needs.checks_index => vec![instruction, check(INDEXED, 1)],
        ApplyFilter(name, count, _) => {
            let call = match count {
                Some(count) if is_watched(name) => {
                    vec![LoadConst(name.into()), check(CALL, count + 1)]
                }
                _ => vec![instruction],
            };
            if WRAPPING_FILTERS.contains(&name) {
                [call, listed, vec![check(MADE, 1)]].concat()
            } else {
                call
            }
        }
        BuildList(_) | BuildTuple(_) | BuildMap(_) | CallFunction("dict" | "namespace", _) => {
            vec![instruction, check(MADE, 1)]
        }
        _ => vec![instruction],
    }
}
