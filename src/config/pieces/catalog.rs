//! [pieces]: finds a piece by name, and flattens it into its rules.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hooks::{constant_cost, read_hooks};
use super::include::Definition;
use super::rules::RuleSpec;
use crate::base::{Error, Price, Result, limits, quoted};
use crate::board::{PieceId, Side, Terrain};
use crate::config::{Plugins, Scalar, Scope, keys};
use crate::formula::{Formula, Names};
use crate::geometry::{Footprint, Lattice, Offset};
use crate::input::Record;
use crate::rule::{Body, Corners, DirectionNames, Hooks, Pattern, Piece, PieceRule, Varying};
use crate::text::{Kind, SpannedValue};

pub(crate) const CORNERS: [(&str, Corners); 3] =
    [("always", Corners::Always), ("graze", Corners::Graze), ("never", Corners::Never)];

const FORMS: &str =
    "Betza notation, a piece's name or a table such as { rule = \"leap\", by = [1, 2] }";

/// A piece whose rules may still wait for the numbers of a case.
#[derive(Clone)]
pub(crate) struct PieceSpec {
    pub(crate) name: Arc<str>,
    /// Where it was first asked for.
    pub(crate) item: SpannedValue,
    parts: Vec<PiecePart>,
    /// The `cost` and the hooks of its own long form.
    cost: Option<SpannedValue>,
    hooks: Option<Arc<Hooks>>,
    size: Option<SpannedValue>,
    /// Its `terrain` as it is written, and once the legend is known.
    pub(crate) terrain_table: Option<SpannedValue>,
    pub(crate) terrain: Option<Arc<Terrain>>,
    pub(crate) slots: Vec<usize>,
}

#[derive(Clone)]
struct PiecePart {
    /// With stand-ins for any numbers to come, and without the costs of the pieces round it.
    rule: PieceRule,
    /// The table that it was read from, if any.
    written: Option<Arc<RuleSpec>>,
    /// The `cost` of each piece round it, unless that is a formula.
    costs: Vec<SpannedValue>,
    /// The legs of a bent rule.
    legs: Option<Arc<[PieceSpec]>>,
}

impl PiecePart {
    fn new(rule: PieceRule) -> Self {
        Self { rule, written: None, costs: Vec::new(), legs: None }
    }

    /// Its rule for the case of `scope`, before the pieces round it have their say.
    fn own_rule(&self, scope: &Scope) -> Result<PieceRule> {
        let Some(written) = &self.written else { return Ok(self.rule.clone()) };
        let Some(legs) = &self.legs else { return written.piece_rule(scope) };
        let legs = legs.iter().map(|leg| Ok((&leg.item, leg.piece_in(scope)?)));
        written.bend(written.piece_rule(scope)?, &legs.collect::<Result<Vec<_>>>()?, scope)
    }
}

impl PieceSpec {
    fn new(name: &str, item: &SpannedValue) -> Self {
        let (parts, cost, hooks, size, terrain_table, terrain, slots) = Default::default();
        let (name, item) = (name.into(), item.clone());
        Self { name, item, parts, cost, hooks, size, terrain_table, terrain, slots }
    }

    /// The piece for a case, or with none, with stand-ins for the numbers to come.
    pub(crate) fn piece(
        &self,
        names: &Names,
        record: Option<&Record>,
        lattice: Lattice,
    ) -> Result<Piece> {
        let piece = self.piece_in(&Scope::new(names, record, Some(lattice.parts())))?;
        if let Some(size) = &self.size {
            piece.body.footprint.check(lattice).map_err(|error| size.blame(error))?;
        }
        Ok(piece)
    }

    fn piece_in(&self, scope: &Scope) -> Result<Piece> {
        let rule = |part: &PiecePart| {
            let own = part.own_rule(scope)?;
            let multiply = |cost: Price, item| {
                cost.times(scope.price(item)?).map_err(|error| item.blame(error))
            };
            let cost = part.costs.iter().try_fold(own.cost, multiply)?;
            let PieceRule { corners, hooks, direction_names, .. } = part.rule.clone();
            Ok(PieceRule { corners, hooks, direction_names, cost, ..own })
        };
        Ok(Piece {
            jump_factor: self.cost.as_ref().map_or(Ok(Price::ONE), |cost| scope.price(cost))?,
            jump_hooks: self.hooks.clone(),
            body: Body { terrain: self.terrain.clone(), footprint: self.footprint(scope)? },
            ..Piece::new(&self.name, self.parts.iter().map(rule).collect::<Result<_>>()?)
        })
    }

    fn footprint(&self, scope: &Scope) -> Result<Footprint> {
        let Some(size) = &self.size else { return Ok(Footprint::ONE) };
        let side = |item| scope.evaluate(item, 1, Scalar::integer);
        let footprint = match size.items() {
            [both] => Footprint::new(side(both)?, side(both)?),
            [rows, cols] => Footprint::new(side(rows)?, side(cols)?),
            _ => return Err(size.expected("one number, or [rows, cols]")),
        };
        footprint.map_err(|error| size.blame(error))
    }

    /// The warning for a rule that no search can use, since cheaper ones make all its moves.
    pub(crate) fn hidden_rule(&self, names: &Names, lattice: Lattice) -> Option<Error> {
        if self.parts.len() < 2 || !self.slots.is_empty() {
            return None;
        }
        let piece = self.piece(names, None, lattice).ok()?;
        if piece.rules.iter().all(|rule| rule.cost == piece.rules[0].cost) {
            return None;
        }
        let pattern = Pattern::compile(&piece, Side::White, lattice, &[]).ok()?;
        let written = self.parts[pattern.hidden_movement()?].written.as_ref()?;
        let warning =
            Error::new("this rule is never used, since a cheaper one makes all its moves");
        Some(written.table.blame(warning.help(
            "a rule has every rotation and mirror image; to keep each to its own directions, give it \
             `symmetry = \"none\"`",
        )))
    }

    /// The hooks of its rules and of the pieces round them, perhaps more than once.
    pub(crate) fn hooks(&self) -> impl Iterator<Item = &Arc<Hooks>> {
        self.parts.iter().flat_map(|part| &part.rule.hooks).chain(&self.hooks)
    }

    /// The hooks of those of its rules that have no screen.
    pub(crate) fn unscreened_hooks(&self) -> impl Iterator<Item = &Arc<Hooks>> {
        self.parts.iter().filter(|part| !part.rule.has_screen()).flat_map(|part| &part.rule.hooks)
    }

    pub(crate) fn varying(&self) -> impl Iterator<Item = &Varying> {
        self.parts.iter().filter_map(|part| part.rule.varying.as_deref())
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_hooks = self.hooks().flat_map(|hooks| hooks.formulas());
        of_hooks.chain(self.varying().flat_map(Varying::formulas))
    }

    /// Whether a search needs more than its pattern.
    pub(crate) fn has_conditions(&self) -> bool {
        self.formulas().next().is_some() || self.parts.iter().any(|part| part.rule.stays())
    }
}

fn only_outermost(what: &str) -> Error {
    Error::new(format!("{what} cannot have a `size` or a `terrain`"))
        .help("give them to the outermost piece, beside its `moves`")
}

fn read_names(table: &SpannedValue) -> Result<Arc<DirectionNames>> {
    let mut names = DirectionNames::default();
    for (direction, name) in table.entries()? {
        names.insert(direction.choice("direction", &Offset::NAMES)?, name.text()?);
    }
    Ok(Arc::new(names))
}

/// Whether `entry` is a piece's long form, and not a rule.
fn is_long_form(entry: &SpannedValue) -> bool {
    matches!(entry.kind, Kind::Table(_)) && entry.get("rule").or(entry.get("by")).is_none()
}

/// All the pieces that a config can name, and those that it uses.
pub(crate) struct Catalog<'a> {
    definitions: &'a [Definition],
    /// The place of the first definition with each name, as it is written and in lower case.
    by_name: FxHashMap<&'a str, usize>,
    by_lower_name: FxHashMap<String, usize>,
    plugins: &'a Plugins,
    pub(crate) value_names: &'a Names,
    /// The definitions flattened so far, by index.
    flattened: FxHashMap<usize, PieceSpec>,
    /// The definitions being flattened, outermost first.
    open: Vec<usize>,
    /// Rules flattened so far, since each level of nesting can multiply them.
    work: usize,
    pub(crate) used: Vec<PieceSpec>,
}

impl<'a> Catalog<'a> {
    /// Finds the mistakes in every definition, used or not.
    pub(crate) fn new(
        definitions: &'a [Definition],
        plugins: &'a Plugins,
        value_names: &'a Names,
    ) -> Result<Self> {
        let named = || {
            definitions
                .iter()
                .enumerate()
                .rev()
                .filter_map(|(at, it)| Some((it.name.as_text()?, at)))
        };
        let mut catalog = Self {
            definitions,
            by_name: named().collect(),
            by_lower_name: named().map(|(name, at)| (name.to_lowercase(), at)).collect(),
            plugins,
            value_names,
            flattened: FxHashMap::default(),
            open: Vec::new(),
            work: 0,
            used: Vec::new(),
        };
        for (index, definition) in definitions.iter().enumerate() {
            catalog.flatten(index, &definition.name)?;
        }
        Ok(catalog)
    }

    /// The names of the config's own pieces, then of the built-in ones.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.definitions.iter().filter_map(|definition| definition.name.as_text());
        own.chain(Piece::BUILT_IN.map(|(name, ..)| name))
    }

    /// The pieces that are defined in the same file as `item`.
    pub(crate) fn defined_beside(&self, item: &SpannedValue) -> Vec<PieceSpec> {
        let all = (0..self.definitions.len()).filter_map(|index| self.flattened.get(&index));
        all.filter(|spec| Arc::ptr_eq(&spec.item.source, &item.source)).cloned().collect()
    }

    /// The id of the piece called `name`, which `item` asks for.
    pub(crate) fn id(&mut self, name: &str, item: &SpannedValue) -> Result<PieceId> {
        let spec = self.find(name, item)?;
        let index = self.used.iter().position(|used| used.name == spec.name).unwrap_or_else(|| {
            self.used.push(PieceSpec { item: item.clone(), ..spec });
            self.used.len() - 1
        });
        limits::PIECES.check(self.used.len()).map_err(|error| item.blame(error))?;
        Ok(PieceId(index as u32))
    }

    /// Looks `name` up exactly, then as Betza, then ignoring case.
    pub(crate) fn find(&mut self, name: &str, item: &SpannedValue) -> Result<PieceSpec> {
        let is_standard = || Piece::built_in(name).is_some() || Piece::betza(name).is_ok();
        let in_any_case =
            || self.by_lower_name.get(&name.to_lowercase()).filter(|_| !is_standard());
        if let Some(&index) = self.by_name.get(name).or_else(in_any_case) {
            let Definition { name: first, rival, .. } = &self.definitions[index];
            if let Some(rival) = rival
                && !Arc::ptr_eq(&first.source, &item.source)
            {
                let (file, name) = (&first.source.name, quoted(name));
                let error = item.error(format!("both {file} and {rival} define the piece {name}"));
                return Err(error.help("include only one of them, or define the piece here"));
            }
            return self.flatten(index, item);
        }
        // The config's own names serve only to suggest one.
        let own = || Vec::from_iter(self.names().take(self.definitions.len()));
        let piece = Piece::resolve(name, &[]).or_else(|_| Piece::resolve(name, &own()));
        let piece = piece.map_err(|error| item.blame(error))?;
        let parts = piece.rules.into_iter().map(PiecePart::new).collect();
        Ok(PieceSpec { parts, ..PieceSpec::new(&piece.name, item) })
    }

    fn flatten(&mut self, index: usize, asker: &SpannedValue) -> Result<PieceSpec> {
        if let Some(spec) = self.flattened.get(&index) {
            return Ok(spec.clone());
        }
        let Definition { name, body, .. } = &self.definitions[index];
        if self.open.contains(&index) {
            let error = asker.error(format!("the piece {} contains itself", quoted(name.text()?)));
            return Err(error.help("write its moves out, or give the new piece another name"));
        }
        limits::NESTING.check(self.open.len()).map_err(|error| asker.blame(error))?;
        self.open.push(index);
        let mut spec = PieceSpec::new(name.text()?, name);
        self.add_piece(body, &mut spec, 0)?;
        self.work += spec.parts.len();
        limits::CONFIG_VALUES.check(self.work).map_err(|error| name.blame(error))?;
        spec.slots.sort_unstable();
        spec.slots.dedup();
        self.open.pop();
        self.flattened.insert(index, spec.clone());
        Ok(spec)
    }

    /// Adds the moves of a piece in any form, which is inside `depth` long forms of its definition.
    fn add_piece(&mut self, body: &SpannedValue, spec: &mut PieceSpec, depth: usize) -> Result<()> {
        let (first, long_form) = (spec.parts.len(), Some(body).filter(|body| is_long_form(body)));
        let moves = long_form.map(|table| {
            table.table(keys::PIECE)?.require("moves", "`moves = [\"N\"]`, or others")
        });
        limits::NESTING.check(depth).map_err(|error| body.blame(error))?;
        let [size, terrain] = ["size", "terrain"].map(|key| long_form?.get(key).cloned());
        if let Some(item) = size.as_ref().or(terrain.as_ref())
            && depth > 0
        {
            return Err(item.blame(only_outermost("a part of a piece")));
        }
        if let Some(name) = body.as_text()
            && depth == 0
        {
            // Another name for a piece is no part of anything.
            let inner = self.find(name.trim(), body)?;
            (spec.size, spec.terrain_table) = (inner.size, inner.terrain_table);
            (spec.parts, spec.slots) = (inner.parts, inner.slots);
            (spec.cost, spec.hooks) = (inner.cost, inner.hooks);
            return Ok(());
        }
        for entry in moves.transpose()?.unwrap_or(body).items() {
            match &entry.kind {
                Kind::Text(name) => self.add_named(name, entry, spec)?,
                Kind::Table(_) if is_long_form(entry) && entry.get("moves").is_some() => {
                    self.add_piece(entry, spec, depth + 1)?
                }
                Kind::Table(_) => self.add_rule(entry, spec, depth)?,
                Kind::Number(_) | Kind::Flag(_) | Kind::List(_) => {
                    return Err(entry.expected(FORMS));
                }
            }
            limits::MOVES.check(spec.parts.len()).map_err(|error| entry.blame(error))?;
        }
        let corners =
            body.read("cut_corners", |item| item.choice("value of `cut_corners`", &CORNERS))?;
        let hooks =
            long_form.map_or(Ok(None), |table| read_hooks(table, self.value_names, &|_| true))?;
        let cost = long_form.and_then(|table| constant_cost(table, hooks.as_ref()));
        let scope = Scope::new(self.value_names, None, None);
        cost.map(|cost| scope.price(cost)).transpose()?;
        terrain.as_ref().map(SpannedValue::entries).transpose()?;
        (spec.size, spec.terrain_table) = (size, terrain);
        spec.footprint(&scope)?;
        spec.slots.extend(scope.slots.take());
        let names = long_form.and_then(|table| table.get("names")).map(read_names).transpose()?;
        for PiecePart { rule, costs, written, .. } in &mut spec.parts[first..] {
            let has_own_name = written.as_deref().is_some_and(RuleSpec::has_name);
            if rule.direction_names.is_none() && !has_own_name {
                rule.direction_names.clone_from(&names);
            }
            rule.corners = corners.unwrap_or(rule.corners);
            rule.hooks.extend(hooks.clone());
            costs.extend(cost.cloned());
        }
        (spec.cost, spec.hooks) = (cost.cloned(), hooks);
        Ok(())
    }

    fn add_named(&mut self, name: &str, item: &SpannedValue, spec: &mut PieceSpec) -> Result<()> {
        let inner = self.find(name.trim(), item)?;
        if inner.size.is_some() || inner.terrain_table.is_some() {
            let what = format!("{}, as a part of a piece,", quoted(name));
            return Err(item.blame(only_outermost(&what)));
        }
        spec.parts.extend(inner.parts);
        spec.slots.extend(inner.slots);
        Ok(())
    }

    fn add_rule(&mut self, table: &SpannedValue, spec: &mut PieceSpec, depth: usize) -> Result<()> {
        let needed = "`rule = \"leap\"` or another of `wazir list rules`, or `moves = \"W\"`";
        let plugin = table.require("rule", needed)?.choice("rule", &self.plugins.rules)?;
        let (has_legs, scope) = (plugin.has_legs, Scope::new(self.value_names, None, None));
        for key in ["size", "terrain"] {
            if let Some(item) = table.get(key)
                && !plugin.declares(key)
            {
                return Err(item.blame(only_outermost("a rule")));
            }
        }
        let written = RuleSpec::new(table, plugin, self.value_names)?;
        let mut part = PiecePart::new(written.piece_rule(&scope)?);
        part.written = Some(Arc::new(written));
        if has_legs {
            let leg = |item: &SpannedValue| {
                let mut leg = PieceSpec::new(item.as_text().unwrap_or("a leg"), item);
                self.add_piece(item, &mut leg, depth + 1).map(|()| leg)
            };
            let legs = table.require("legs", "`legs = [\"F\", \"R\"]`, or others")?.items();
            limits::LEGS.check(legs.len()).map_err(|error| table.blame(error))?;
            part.legs = Some(legs.iter().map(leg).collect::<Result<_>>()?);
            part.rule = part.own_rule(&scope)?;
        }
        spec.parts.push(part);
        spec.slots.extend(scope.slots.take());
        Ok(())
    }
}
