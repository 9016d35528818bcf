//! One rule's table, as a rule of a piece.

use std::sync::Arc;

use super::hooks::{constant_cost, number_formula, read_hooks};
use crate::base::{Number, Result};
use crate::config::{Parameters, Plugin, Scalar, Scope, keys};
use crate::formula::Names;
use crate::geometry::Symmetry;
use crate::rule::{Angles, Bent, Hooks, Line, Mode, Piece, PieceRule, Ray, Rule, Varying};
use crate::text::{Kind, SpannedValue};

pub(crate) const SYMMETRIES: [(&str, Symmetry); 3] =
    [("all", Symmetry::All), ("mirror", Symmetry::Mirror), ("none", Symmetry::None)];
pub(crate) const MODES: [(&str, Mode); 3] =
    [("both", Mode::Both), ("move", Mode::Move), ("capture", Mode::Capture)];

/// Stands in for an angle that waits for a case.
const ANY_ANGLE: i64 = i64::MIN;
/// Whether a bent move may end before its last leg.
pub(crate) const STOPS: [(&str, bool); 2] = [("any", true), ("last", false)];

/// A rule's table with its formulas parsed. Its expressions wait for a case.
#[derive(Clone)]
pub(super) struct RuleSpec {
    pub(crate) table: SpannedValue,
    plugin: Plugin<dyn Rule>,
    /// The keys that are the engine's, not the rule's.
    reserved: Vec<&'static str>,
    hooks: Option<Arc<Hooks>>,
    varying: Option<Arc<Varying>>,
}

impl RuleSpec {
    pub(crate) fn new(
        table: &SpannedValue,
        plugin: Plugin<dyn Rule>,
        names: &Names,
    ) -> Result<Self> {
        let is_hook = |key: &str| table.get(key).is_none() || !plugin.declares(key);
        let hook_keys = keys::HOOKS.iter().filter(|key| is_hook(key.name));
        let reserved = keys::RULE.iter().chain(hook_keys).map(|key| key.name).collect();
        let hooks = read_hooks(table, names, &is_hook)?;
        let plain = Self { table: table.clone(), plugin, reserved, hooks, varying: None };
        let formula =
            |key: &str| table.read(key, |item| number_formula(item, names)).map(Option::flatten);
        let varying = formula("by").and_then(|by| Ok(Varying { by, range: formula("range")? }));
        let is_constant = varying.as_ref().is_ok_and(|varying| varying.formulas().next().is_none());
        // Formulas steer only the built-in rays. Any other rule's parameters are its own affair.
        if is_constant || plain.plugin.line.is_none() {
            return Ok(plain);
        }
        Ok(Self { varying: Some(Arc::new(varying?)), ..plain })
    }

    pub(super) fn has_name(&self) -> bool {
        self.table.get("name").is_some()
    }

    fn rule(&self, table: &SpannedValue, scope: &Scope) -> Result<(Arc<dyn Rule>, Option<Line>)> {
        let parameters = Parameters { item: table, scope, reserved: &self.reserved };
        Ok((
            (self.plugin.make)(parameters)?,
            self.plugin.line.map_or(Ok(None), |line| line(parameters))?,
        ))
    }

    /// The table with plain numbers for its `by`, its `range` or both.
    fn with_stand_ins(&self, [by, range]: [bool; 2], scope: &Scope) -> Result<SpannedValue> {
        let mut table = self.table.clone();
        let number = |item: &SpannedValue| item.replaced(Kind::Number(Number::Whole(1)));
        if by && let Some(item) = self.table.get("by") {
            let is_list = matches!(item.kind, Kind::List(_));
            let parts = if is_list { item.items().len() } else { scope.parts.unwrap_or(2) };
            let offset = Kind::List(vec![number(item); parts].into());
            table = table.with("by", item.replaced(offset))?;
        }
        if range && let Some(item) = self.table.get("range") {
            table = table.with("range", number(item))?;
        }
        Ok(table)
    }

    /// Whether an expression makes the `by` or the `range` of `table` zero.
    fn goes_nowhere(table: &SpannedValue, scope: &Scope) -> bool {
        let is_zero = |part: &SpannedValue| {
            scope.evaluate(part, 1, Scalar::integer).is_ok_and(|value| value == 0)
        };
        let has_zero_parts = |key| {
            let parts = table.items_under(key);
            parts.iter().any(|part| part.as_text().is_some()) && parts.iter().all(is_zero)
        };
        let is_zero_offset = |by: &SpannedValue| {
            let zero = &[0; 3][..scope.parts.unwrap_or(2)];
            scope.evaluate(by, Vec::new(), Scalar::integers).is_ok_and(|parts| parts == zero)
        };
        has_zero_parts("by")
            || has_zero_parts("range")
            || table.get("by").is_some_and(is_zero_offset)
    }

    /// `rule` with these `legs`, each of which is where it is written and a piece.
    pub(super) fn bend(
        &self,
        rule: PieceRule,
        legs: &[(&SpannedValue, Piece)],
        scope: &Scope,
    ) -> Result<PieceRule> {
        let may_end = self.table.read("ends", |item| item.choice("value of `ends`", &STOPS))?;
        let leg = |(item, piece): &(&SpannedValue, Piece)| {
            PieceRule::leg(&piece.name, &piece.rules, may_end.unwrap_or(true))
                .map_err(|error| item.blame(error))
        };
        let degrees =
            |item: &SpannedValue| match scope.evaluate(item, ANY_ANGLE, Scalar::integer)? {
                degrees @ (0..=180 | ANY_ANGLE) => Ok(degrees),
                _ => Err(item.error("an angle is from 0 to 180 degrees")),
            };
        let angles = self.table.read("angle", |item| item.items().iter().map(degrees).collect())?;
        let angles = angles.filter(|all: &Vec<i64>| !all.contains(&ANY_ANGLE));
        let legs = legs.iter().map(leg).collect::<Result<_>>()?;
        let bent = Bent::new(legs, angles.map_or(Angles::Any, Angles::Listed));
        let bent = bent.map_err(|error| self.table.blame(error))?;
        Ok(rule.bending(Bent { site: self.table.get("angle").cloned(), ..bent }))
    }

    pub(crate) fn piece_rule(&self, scope: &Scope) -> Result<PieceRule> {
        let varies =
            self.varying.as_ref().map(|varying| [varying.by.is_some(), varying.range.is_some()]);
        let table =
            &varies.map_or(Ok(self.table.clone()), |varies| self.with_stand_ins(varies, scope))?;
        let (rule, line) = match self.rule(table, scope) {
            Err(_) | Ok((_, Some(_))) if Self::goes_nowhere(table, scope) => {
                // Any other mistake in the table still counts.
                self.rule(&self.with_stand_ins([true; 2], scope)?, scope)?;
                (Arc::new(Vec::<Ray>::new()) as Arc<dyn Rule>, None)
            }
            made => made?,
        };
        let name = table.get("name").or(table.get("rule")).map_or(Ok(""), SpannedValue::text)?;
        let mut plain = PieceRule::new(name, rule);
        if let Some(line) = line {
            if let Some(formula) = self.varying.iter().flat_map(|varying| varying.formulas()).next()
            {
                let error =
                    formula.item.error("a line that turns cannot be steered by where it starts");
                return Err(
                    error.help("give a fixed value, and test `length` or `move` with `when`")
                );
            }
            let line = Line { site: Some(self.table.clone()), ..line };
            line.check()?;
            plain = plain.following(line);
        }
        let cost = constant_cost(table, self.hooks.as_ref());
        let symmetry = table.read("symmetry", |item| item.choice("symmetry", &SYMMETRIES))?;
        Ok(PieceRule {
            symmetry: symmetry.unwrap_or(plain.symmetry),
            mode: table.read("mode", |item| item.choice("mode", &MODES))?.unwrap_or(plain.mode),
            cost: cost.map_or(Ok(plain.cost), |item| scope.price(item))?,
            hooks: self.hooks.iter().cloned().collect(),
            varying: self.varying.clone(),
            is_slide: table.get("rule").is_some_and(|rule| rule.is("slide")),
            ..plain
        })
    }
}
