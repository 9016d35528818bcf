//! [pieces]: finds a piece by name, and flattens it into its movements.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::deserialize::Parameters;
use super::include::Definition;
use super::scalar::Scope;
use super::{Plugin, Plugins, keys};
use crate::board::PieceId;
use crate::error::{Error, Result, quoted};
use crate::geometry::{Lattice, Symmetry};
use crate::input::Record;
use crate::limits;
use crate::rule::{Corners, Mode, Movement, Piece, Rule};
use crate::text::{Kind, SpannedValue};

pub(super) const SYMMETRIES: [(&str, Symmetry); 3] =
    [("all", Symmetry::All), ("mirror", Symmetry::Mirror), ("none", Symmetry::None)];
pub(super) const MODES: [(&str, Mode); 3] =
    [("both", Mode::Both), ("move", Mode::Move), ("capture", Mode::Capture)];
pub(super) const CORNERS: [(&str, Corners); 3] =
    [("always", Corners::Always), ("graze", Corners::Graze), ("never", Corners::Never)];

/// A piece whose rules may still wait for the numbers of a case.
#[derive(Clone)]
pub(crate) struct PieceSpec {
    pub(crate) name: Arc<str>,
    /// Where it was first asked for.
    pub(crate) item: SpannedValue,
    parts: Vec<Part>,
    pub(crate) slots: Vec<usize>,
}

#[derive(Clone)]
struct Part {
    movement: Movement,
    /// The table and the rule that it was read with, if it came from one.
    table: Option<(SpannedValue, Plugin<dyn Rule>)>,
}

impl PieceSpec {
    /// The piece for a case, or with none, with stand-ins for the numbers to come.
    pub(crate) fn piece(
        &self,
        names: &[String],
        record: Option<&Record>,
        lattice: Lattice,
    ) -> Result<Piece> {
        let scope = Scope::new(names, record, Some(lattice.parts()));
        let movements = self.parts.iter().map(|Part { movement, table }| match table {
            Some((table, plugin)) => {
                Ok(Movement { corners: movement.corners, ..read_movement(table, plugin, &scope)? })
            }
            None => Ok(movement.clone()),
        });
        Ok(Piece::new(&*self.name, movements.collect::<Result<_>>()?))
    }
}

fn read_movement(
    table: &SpannedValue,
    plugin: &Plugin<dyn Rule>,
    scope: &Scope,
) -> Result<Movement> {
    let reserved: Vec<&str> = keys::MOVEMENT.iter().map(|key| key.name).collect();
    let rule = (plugin.make)(Parameters { item: table, scope, reserved: &reserved })?;
    let name = table.get("name").or(table.get("rule")).map_or(Ok(""), SpannedValue::text)?;
    let plain = Movement::new(name, rule);
    Ok(Movement {
        symmetry: table
            .read("symmetry", |item| item.choice("symmetry", &SYMMETRIES))?
            .unwrap_or(plain.symmetry),
        mode: table.read("mode", |item| item.choice("mode", &MODES))?.unwrap_or(plain.mode),
        cost: table.read("cost", |item| scope.ratio(item))?.unwrap_or(plain.cost),
        ..plain
    })
}

/// All the pieces that a config can name, and those that it uses.
pub(super) struct Catalog<'a> {
    definitions: &'a [Definition],
    plugins: &'a Plugins,
    names: &'a [String],
    /// The definitions flattened so far, by index.
    flattened: FxHashMap<usize, PieceSpec>,
    /// The definitions being flattened, outermost first.
    open: Vec<usize>,
    /// Movements flattened so far, since each level of nesting can multiply them.
    work: usize,
    pub(crate) used: Vec<PieceSpec>,
}

impl<'a> Catalog<'a> {
    /// Finds the mistakes in every definition, used or not.
    pub(super) fn new(
        definitions: &'a [Definition],
        plugins: &'a Plugins,
        names: &'a [String],
    ) -> Result<Self> {
        let mut catalog = Self {
            definitions,
            plugins,
            names,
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
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = self.definitions.iter().filter_map(|definition| definition.name.as_text());
        own.chain(Piece::BUILT_IN.map(|(name, ..)| name))
    }

    /// The id of the piece called `name`, which `item` asks for.
    pub(super) fn id(&mut self, name: &str, item: &SpannedValue) -> Result<PieceId> {
        let spec = self.find(name, item)?;
        let index = self.used.iter().position(|used| used.name == spec.name).unwrap_or_else(|| {
            self.used.push(PieceSpec { item: item.clone(), ..spec });
            self.used.len() - 1
        });
        limits::PIECES.check(self.used.len()).map_err(|error| item.blame(error))?;
        Ok(PieceId(index as u32))
    }

    /// Looks `name` up exactly, then as Betza, then ignoring case.
    pub(super) fn find(&mut self, name: &str, item: &SpannedValue) -> Result<PieceSpec> {
        let defined = |same: &dyn Fn(&str) -> bool| {
            self.definitions.iter().position(|own| own.name.as_text().is_some_and(same))
        };
        let is_standard = || Piece::built_in(name).is_some() || Piece::betza(name).is_ok();
        let lower = name.to_lowercase();
        if let Some(index) = defined(&|own| own == name)
            .or_else(|| defined(&|own| own.to_lowercase() == lower).filter(|_| !is_standard()))
        {
            let Definition { name: first, rival, .. } = &self.definitions[index];
            if let Some(rival) =
                rival.as_ref().filter(|_| !Arc::ptr_eq(&first.source, &item.source))
            {
                let error = Error::new(format!(
                    "both {} and {rival} define the piece {}",
                    first.source.name,
                    quoted(name)
                ));
                return Err(
                    item.blame(error.help("include only one of them, or define the piece here"))
                );
            }
            return self.flatten(index, item);
        }
        let own: Vec<&str> = self.names().take(self.definitions.len()).collect();
        let piece = Piece::resolve(name, &own).map_err(|error| item.blame(error))?;
        let parts =
            piece.movements.into_iter().map(|movement| Part { movement, table: None }).collect();
        Ok(PieceSpec { name: piece.name.into(), item: item.clone(), parts, slots: Vec::new() })
    }

    fn flatten(&mut self, index: usize, asker: &SpannedValue) -> Result<PieceSpec> {
        if let Some(spec) = self.flattened.get(&index) {
            return Ok(spec.clone());
        }
        let Definition { name, body, .. } = &self.definitions[index];
        if self.open.contains(&index) {
            let error = Error::new(format!("the piece {} contains itself", quoted(name.text()?)));
            return Err(
                asker.blame(error.help("write its moves out, or give the new piece another name"))
            );
        }
        limits::NESTING.check(self.open.len()).map_err(|error| asker.blame(error))?;
        self.open.push(index);
        let is_long_form =
            matches!(body.kind, Kind::Table(_)) && body.get("rule").or(body.get("by")).is_none();
        let moves = if is_long_form {
            body.table(keys::PIECE)?.require("moves", "`moves = [\"N\"]`, or others")?
        } else {
            body
        };
        let mut spec = PieceSpec {
            name: name.text()?.into(),
            item: name.clone(),
            parts: Vec::new(),
            slots: Vec::new(),
        };
        for entry in moves.items() {
            self.add(entry, &mut spec)?;
            limits::MOVES.check(spec.parts.len()).map_err(|error| entry.blame(error))?;
        }
        self.work += spec.parts.len();
        limits::CONFIG_VALUES.check(self.work).map_err(|error| name.blame(error))?;
        if let Some(corners) =
            body.read("cut_corners", |item| item.choice("value of `cut_corners`", &CORNERS))?
        {
            spec.parts.iter_mut().for_each(|part| part.movement.corners = corners);
        }
        spec.slots.sort_unstable();
        spec.slots.dedup();
        self.open.pop();
        self.flattened.insert(index, spec.clone());
        Ok(spec)
    }

    fn add(&mut self, entry: &SpannedValue, spec: &mut PieceSpec) -> Result<()> {
        match &entry.kind {
            Kind::Text(name) => {
                let inner = self.find(name.trim(), entry)?;
                spec.parts.extend(inner.parts);
                spec.slots.extend(inner.slots);
            }
            Kind::Table(_) => {
                let plugin = entry
                    .require("rule", "`rule = \"leap\"`, or another of `wazir list rules`")?
                    .choice("rule", &self.plugins.rules)?;
                let scope = Scope::new(self.names, None, None);
                spec.parts.push(Part {
                    movement: read_movement(entry, &plugin, &scope)?,
                    table: Some((entry.clone(), plugin)),
                });
                spec.slots.extend(scope.slots.take());
            }
            _ => return Err(entry.expected("Betza notation, a piece's name or a table such as { rule = \"leap\", by = [1, 2] }")),
        }
        Ok(())
    }
}
