//! Where a rule can lead: the `by` and the `range` of a varying ray, and any rule's directions and extent.

use super::Composer;
use super::listed_rule::{ListedRule, RuleShape};
use crate::base::{Error, ErrorKind, Result, limits};
use crate::board::Storage;
use crate::formula::{Bounds, Code, Operand, Program};
use crate::geometry::{Lattice, Offset, Shape};
use crate::rule::{Pattern, Ray, WalkedRule};

/// The `by` and the `range` of a varying ray, as code.
#[derive(Clone, Copy)]
pub(super) struct RayOperands {
    by: [Operand; 3],
    range: Operand,
}

impl RayOperands {
    /// `None` unless `rule` is a varying ray.
    pub(super) fn of(composer: &mut Composer, rule: &ListedRule) -> Result<Option<Self>> {
        let RuleShape::Varying(varying) = rule.shape else { return Ok(None) };
        let (by, range) = composer.parameters(&varying.formulas)?;
        let own_range = varying.model.range.try_into().unwrap_or(i64::MAX);
        Ok(Some(Self {
            by: by.unwrap_or(varying.model.by.parts().map(Operand::Known)),
            range: range.unwrap_or(Operand::Known(own_range)),
        }))
    }

    pub(super) fn all(self) -> [Operand; 4] {
        let [layer, row, col] = self.by;
        [layer, row, col, self.range]
    }
}

/// Works out a varying ray's `by` and `range`. For any other rule it is empty.
pub(super) struct Steering {
    pub(super) program: Program,
}

impl Steering {
    pub(super) fn new(code: &mut Code, operands: Option<RayOperands>) -> Self {
        let program = operands.map(|operands| Program::new(code, Operand::TRUE, &operands.all()));
        Self { program: program.unwrap_or_default() }
    }

    /// What the program has just left in `registers`.
    #[inline]
    pub(super) fn by_and_range(&self, registers: &[i64]) -> (Offset, u64) {
        let [layer, row, col, range] = [0, 1, 2, 3].map(|at| self.program.output(at, registers));
        let range = if range == i64::MAX { Ray::ENDLESS } else { range as u64 };
        (Offset::cubic(layer, row, col), range)
    }
}

/// Offsets with every direction that the piece has.
pub(super) fn steps(
    code: &Code,
    pattern: &Pattern,
    rules: &[ListedRule],
    parameters: &[Option<RayOperands>],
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
            (RuleShape::Varying(varying), Some(operands)) => {
                let own = directions_within(operands.by.map(|part| code.bounds(part)))?;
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
    parameters: Option<RayOperands>,
    board: &Storage,
) -> [f64; 3] {
    let lattice = board.shape.lattice;
    match (rule.shape, parameters) {
        (RuleShape::Ray(ray), _) => ray.extent(lattice),
        (RuleShape::WalkedRule(walked), _) => walked.extent(lattice),
        (RuleShape::Varying(varying), Some(operands)) if !varying.stays() => {
            let [layer, row, col, range] = operands.all().map(|part| code.bounds(part).reach());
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
