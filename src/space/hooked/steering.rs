//! Where a rule can lead: the `by` and the `range` of a varying ray, and any rule's directions and extent.

use super::Composer;
use super::listed_rule::{ListedRule, RuleShape};
use crate::base::{Error, ErrorKind, Result, limits};
use crate::board::Storage;
use crate::formula::{Bounds, Code, Operand};
use crate::geometry::{Lattice, Offset, Shape};
use crate::rule::{Pattern, Ray, WalkedRule};

/// The three parts of a varying ray's `by`, and then its `range`.
pub(super) type RayOperands = Option<[Operand; 4]>;

pub(super) fn parameters(composer: &mut Composer, rule: &ListedRule) -> Result<RayOperands> {
    let RuleShape::Varying(varying) = rule.shape else { return Ok(None) };
    let (by, range) = composer.parameters(&varying.formulas)?;
    let [layer, row, col] = by.unwrap_or(varying.model.by.parts().map(Operand::Known));
    let own_range = varying.model.range.try_into().unwrap_or(i64::MAX);
    Ok(Some([layer, row, col, range.unwrap_or(Operand::Known(own_range))]))
}

/// Offsets with every direction that the piece has.
pub(super) fn steps(
    code: &Code,
    pattern: &Pattern,
    rules: &[ListedRule],
    parameters: &[RayOperands],
    board: &Storage,
) -> Result<Vec<Offset>> {
    let mut steps: Vec<_> =
        pattern.quiet_rays.iter().chain(&pattern.stays).map(|each| each.ray.by).collect();
    for (rule, parameters) in rules.iter().zip(parameters) {
        match (rule.shape, parameters) {
            (RuleShape::Ray(ray), _) => steps.push(ray.by),
            (RuleShape::WalkedRule(walked), _) if let Some(lines) = walked.lines() => {
                steps.extend(lines.steps())
            }
            (RuleShape::WalkedRule(walked), _) => {
                steps.extend(directions_within(bounds_of_moves(walked, &board.shape))?)
            }
            (RuleShape::Varying(varying), Some([layer, row, col, _])) => {
                let own = directions_within([layer, row, col].map(|part| code.bounds(*part)))?;
                let own = own.into_iter().filter(|by| by.longest() <= limits::OFFSET.most);
                own.for_each(|by| steps.extend(varying.turns.iter().map(|turn| turn.apply(by))));
            }
            (RuleShape::Stay(_) | RuleShape::Varying(_) | RuleShape::Jump, _) => {}
        }
        limits::LIST_ITEMS.check(steps.len())?;
    }
    Ok(steps)
}

pub(super) fn extent(
    code: &Code,
    rule: &ListedRule,
    parameters: RayOperands,
    board: &Storage,
) -> [f64; 3] {
    let lattice = board.shape.lattice;
    match (rule.shape, parameters) {
        (RuleShape::Ray(ray), _) => ray.extent(lattice),
        (RuleShape::WalkedRule(walked), _) => walked.extent(lattice),
        (RuleShape::Varying(varying), Some(all)) if !varying.stays() => {
            let [layer, row, col, range] = all.map(|part| code.bounds(part).reach());
            let [layer, row, col] =
                [layer, row, col].map(|part| part.min(limits::OFFSET.most) as i64);
            // Each axis of a turned step is a sum of some of its parts.
            let axes = lattice.extent(Offset::cubic(layer, row, col));
            let longest = axes.into_iter().max().unwrap_or(0) as i64;
            let depth = if lattice.parts() == 3 { longest } else { 0 };
            Ray::slide(Offset::cubic(depth, longest, longest), Some(range)).extent(lattice)
        }
        (RuleShape::Stay(_) | RuleShape::Varying(_) | RuleShape::Jump, _) => [0.0; 3],
    }
}

/// Offsets with every direction that one whose parts are within `bounds` can have.
fn directions_within(mut bounds: [Bounds; 3]) -> Result<Vec<Offset>> {
    if bounds.iter().filter(|part| part.reach() > 0).count() == 1 {
        bounds = bounds.map(|part| Bounds::new(part.least.signum(), part.most.signum()));
    }
    let count = bounds.iter().fold(1, |count: u64, part| count.saturating_mul(part.len()));
    let most = limits::DIRECTIONS.most;
    if count > most {
        let message =
            format!("to have a facing, a rule must be known to have at most {most} directions");
        let help = "give a rule in Rust a `reach`; bound a formula in `by`, as in `[x, 5] | min`";
        return Err(Error::of(ErrorKind::Limit, message).help(help));
    }
    let [layers, rows, cols] = bounds.map(|part| part.least..=part.most);
    let lines = layers.flat_map(|layer| rows.clone().map(move |row| (layer, row)));
    let line = |(layer, row)| cols.clone().map(move |col| Offset::cubic(layer, row, col));
    Ok(lines.flat_map(line).collect())
}

/// Bounds on the parts of a walked rule's moves.
fn bounds_of_moves(walked: &WalkedRule, shape: &Shape) -> [Bounds; 3] {
    let across = shape.size().into_iter().sum::<i64>() as u64;
    let unlimited = if shape.wraps() { limits::SIDE.most } else { across };
    let reach = walked.reach(shape.lattice).unwrap_or(unlimited) as i64;
    let depth = if shape.lattice == Lattice::Cubic { reach } else { 0 };
    [depth, reach, reach].map(|reach| Bounds::new(-reach, reach))
}
