//! [board]: its shape, its ground, and what is placed on it.

use std::path::PathBuf;
use std::sync::Arc;

use super::legend::Tileset;
use super::map_source::{MapSource, second_map};
use crate::base::{Error, Result};
use crate::board::{Board, Storage, TileId};
use crate::config::{
    Catalog, Parameters, Plugin, Plugins, Scalar, Scope, Selection, Vocabulary, keys,
};
use crate::formula::{DIRECTIONS, Names};
use crate::geometry::{Cell, Lattice, Offset, Shape, Stagger};
use crate::input::{Grammar, ItemType, Record};
use crate::map::{Layout, ParsedMap, Reading};
use crate::text::{Kind, SpannedValue};

pub(crate) const WRAPS: [(&str, bool); 3] = [("rows", true), ("cols", false), ("columns", false)];

pub(crate) struct BoardSpec {
    pub(crate) table: SpannedValue,
    /// The lattice, wrapping and origin.
    pub(crate) outline: Shape,
    size: SizeSpec,
    pub(crate) fill: TileId,
    has_fill: bool,
    pub(crate) ground: Ground,
    pub(crate) place: Vec<(TileId, Selection)>,
    /// The cells that have a fence on one side, each with the step that leads over it: as the config
    /// selects them, and as the map has them.
    pub(crate) fences: Vec<(Offset, Selection)>,
    pub(crate) drawn_fences: Vec<(Cell, Offset)>,
    /// The names read that the size, or a generator, depends on.
    pub(crate) slots: Vec<usize>,
    /// The files that the map was read from.
    pub(crate) files: Vec<PathBuf>,
}

enum SizeSpec {
    OfMap,
    Unbounded,
    /// One for all sides, or one for each.
    Sides(Vec<Scalar>),
}

pub(crate) enum Ground {
    Fill,
    Map(ParsedMap),
    /// Each case brings its own map.
    Read,
    Generated(Plugin<dyn Board>),
}

/// A size as messages give it, such as `8 x 9`.
pub(crate) fn spell_size(size: [i64; 3], lattice: Lattice) -> String {
    size.map(|side| side.to_string())[3 - lattice.parts()..].join(" x ")
}

fn read_origin(item: &SpannedValue, names: &Names) -> Result<i64> {
    let origin = Scalar::fixed(item, names)?.integer(&Record::default())?;
    if (0..=1).contains(&origin) { Ok(origin) } else { Err(item.error("`origin` is 0 or 1")) }
}

impl BoardSpec {
    /// Everything but the map, whose tiles' ids are known only when all other tiles have theirs.
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        tileset: &mut Tileset,
        catalog: &mut Catalog,
        plugins: &Plugins,
    ) -> Result<Self> {
        let mut board = Self {
            table: table.clone(),
            outline: Shape::default(),
            size: SizeSpec::OfMap,
            fill: TileId::FLOOR,
            has_fill: table.get("fill").is_some(),
            ground: if input.map().is_some() { Ground::Read } else { Ground::Fill },
            place: Vec::new(),
            fences: Vec::new(),
            drawn_fences: Vec::new(),
            slots: Vec::new(),
            files: Vec::new(),
        };
        match table.get("kind") {
            Some(kind) => board.generate_with(kind, input, plugins)?,
            None => board.read_outline(input, tileset, catalog)?,
        }
        board.outline.origin =
            table.read("origin", |item| read_origin(item, &input.names))?.unwrap_or(1);
        for (tile, cells) in table.read("place", SpannedValue::entries)?.unwrap_or_default() {
            let id = tileset.require(tile, catalog)?;
            let words =
                Vocabulary { input, lattice: board.outline.lattice, legend: &tileset.legend };
            board.place.push((id, Selection::compile(cells, words)?));
        }
        if let Some(fences) = table.get("fences") {
            let lattice = board.outline.lattice;
            if lattice != Lattice::Square {
                return Err(fences.error("fences need a flat board of squares"));
            }
            for (side, cells) in fences.table(keys::FENCES)?.entries()? {
                let words = Vocabulary { input, lattice, legend: &tileset.legend };
                board
                    .fences
                    .push((side.choice("side", DIRECTIONS)?, Selection::compile(cells, words)?));
            }
        }
        Ok(board)
    }

    /// All the cells that it selects.
    pub(crate) fn selections(&self) -> impl Iterator<Item = &Selection> {
        self.place.iter().map(|(_, cells)| cells).chain(self.fences.iter().map(|(_, cells)| cells))
    }

    fn generate_with(
        &mut self,
        kind: &SpannedValue,
        input: &Grammar,
        plugins: &Plugins,
    ) -> Result<()> {
        if let Some(slot) = input.map() {
            return Err(input.blame(slot, Error::new("a generated board cannot also have a map")));
        }
        let plugin = kind.choice("board kind", &plugins.boards)?;
        let scope = Scope::new(&input.names, None, None);
        self.outline = self.generator(&plugin, &scope)?.shape();
        (self.ground, self.slots) = (Ground::Generated(plugin), scope.slots.take());
        Ok(())
    }

    pub(crate) fn generator(
        &self,
        plugin: &Plugin<dyn Board>,
        scope: &Scope,
    ) -> Result<Arc<dyn Board>> {
        (plugin.make)(Parameters { item: &self.table, scope, reserved: &keys::BESIDE_KIND })
    }

    /// The lattice that `table` names, or that its size implies.
    pub(crate) fn lattice(table: &SpannedValue) -> Result<Lattice> {
        let has_layers = table.get("size").is_some_and(|size| size.items().len() == 3);
        let named = table.read("lattice", |item| item.choice("lattice", &Lattice::NAMES))?;
        let lattice = named.unwrap_or(if has_layers { Lattice::Cubic } else { Lattice::Square });
        if table.get("kind").is_some() {
            return Ok(lattice);
        }
        table.refuse_without("stagger", "`lattice = \"hex\"`", lattice.is_hex())?;
        let stagger = table.read("stagger", |item| item.choice("stagger", &Stagger::NAMES))?;
        Ok(stagger.map_or(lattice, Lattice::Hex))
    }

    fn read_outline(
        &mut self,
        input: &Grammar,
        tileset: &mut Tileset,
        catalog: &mut Catalog,
    ) -> Result<()> {
        let table = self.table.table(keys::BOARD)?;
        let lattice = Self::lattice(table)?;
        self.outline.lattice = lattice;
        for axis in table.items_under("wrap") {
            let wraps_rows = axis.choice("axis", &WRAPS)?;
            self.outline.wrap_rows |= wraps_rows;
            self.outline.wrap_cols |= !wraps_rows;
        }
        self.fill =
            table.read("fill", |fill| tileset.require(fill, catalog))?.unwrap_or(TileId::FLOOR);
        let Some(size) = table.get("size") else { return Ok(()) };
        if size.is("unbounded") {
            self.size = SizeSpec::Unbounded;
            return Ok(());
        }
        if matches!(&size.kind, Kind::List(sides) if sides.len() != lattice.parts()) {
            let form =
                if lattice == Lattice::Cubic { "[layers, rows, cols]" } else { "[rows, cols]" };
            let name = lattice.name();
            return Err(size.error(format!("the size of a {name} board is one number, or {form}")));
        }
        let sides = size.items().iter().map(|side| Scalar::compile(side, &input.names));
        let sides = sides.collect::<Result<Vec<_>>>()?;
        self.slots = sides.iter().flat_map(Scalar::slots).collect();
        let sized_map = input.map().filter(|&map| input.items[map].kind != ItemType::Fen);
        if let Some(map) = sized_map
            && let Some(&slot) = self.slots.iter().find(|&&slot| slot >= map)
        {
            let name = &input.names[slot];
            let message = format!("the map has this size, so `{name}` must be read before it");
            return Err(size.error(message));
        }
        self.size = SizeSpec::Sides(sides);
        Ok(())
    }

    pub(crate) fn read_map(
        &mut self,
        source: Option<MapSource>,
        input: &Grammar,
        tileset: &Tileset,
    ) -> Result<()> {
        if matches!(self.ground, Ground::Generated(_)) {
            return Ok(());
        }
        let Some(source) = source else {
            let is_sized = input.map().is_some() || !matches!(self.size, SizeSpec::OfMap);
            if !is_sized {
                self.table.require("size", "`size = 8` under [board], or a `map`")?;
            }
            return Ok(());
        };
        if input.map().is_some() {
            return Err(second_map(source.item));
        }
        let size = if self.slots.is_empty() { self.given_size(&Record::default())? } else { None };
        let Reading { parsed, lattice, named, fences } =
            source.read(&self.layout(tileset, size))?;
        lattice.map_or(Ok(()), |lattice| self.adopt_lattice(lattice))?;
        if self.outline.lattice != Lattice::Square && !(fences.is_empty() && self.fences.is_empty())
        {
            return Err(source.item.error("fences need a flat board of squares"));
        }
        self.drawn_fences = fences;
        self.files.extend(source.content.path().map(PathBuf::from).into_iter().chain(named));
        self.ground = Ground::Map(parsed);
        Ok(())
    }

    /// Takes the hexagons that a map's file states, unless the config says otherwise.
    fn adopt_lattice(&mut self, stated: Lattice) -> Result<()> {
        let own = self.outline.lattice;
        let rival = match self.table.get("stagger") {
            Some(stagger) => (own != stated).then_some(stagger),
            None if own.is_hex() => None,
            None if own.parts() > 2 => self.table.get("lattice").or(self.table.get("size")),
            None => self.table.get("lattice"),
        };
        if let Some(rival) = rival {
            let error = rival.error("the map's file states another lattice of hexagons");
            return Err(error.help("remove this key, to use the file's"));
        }
        self.outline.lattice = stated;
        Ok(())
    }

    pub(crate) fn layout<'a>(&self, tileset: &'a Tileset, size: Option<[i64; 3]>) -> Layout<'a> {
        Layout {
            legend: &tileset.legend,
            fill: self.has_fill.then_some(self.fill),
            cubic: self.outline.lattice == Lattice::Cubic,
            size,
        }
    }

    /// Whether `size` gives its sides, so that a map that is read needs no blank line to end it.
    pub(crate) fn has_size(&self) -> bool {
        matches!(self.size, SizeSpec::Sides(_))
    }

    /// The layers, rows and columns that `size` gives.
    pub(crate) fn given_size(&self, record: &Record) -> Result<Option<[i64; 3]>> {
        let SizeSpec::Sides(sides) = &self.size else { return Ok(None) };
        let mut size = [1; 3];
        let axes = &mut size[3 - self.outline.lattice.parts()..];
        for (side, scalar) in axes.iter_mut().zip(sides.iter().cycle()) {
            *side = scalar.at_least(1, record)? as i64;
        }
        Ok(Some(size))
    }

    /// The shape for a case, whose map, if it has one, has `map_size`.
    pub(crate) fn shape(&self, record: &Record, map_size: Option<[i64; 3]>) -> Result<Shape> {
        let Shape { lattice, wrap_rows, wrap_cols, origin, .. } = self.outline;
        let shape = match self.given_size(record)?.or(map_size) {
            Some(size) if !matches!(self.size, SizeSpec::Unbounded) => Shape::sized(lattice, size),
            _ => Shape::endless(lattice),
        };
        let shape = Shape { wrap_rows, wrap_cols, origin, ..shape };
        let culprit = || self.table.get("size").or(self.table.get("wrap")).unwrap_or(&self.table);
        shape.check().map_err(|error| culprit().blame(error))?;
        let Some(map) = map_size.filter(|&map| map != shape.size()) else { return Ok(shape) };
        let fits = map.iter().zip(shape.size()).all(|(&map, side)| map <= side);
        // A size that differs from the map's is more often a slip than a wish for a margin.
        if fits && (self.has_fill || !Storage::can_allocate(&shape)) {
            return Ok(shape);
        }
        let [given, drawn] = [shape.size(), map].map(|size| spell_size(size, lattice));
        let error = Error::new(format!("`size` is {given}, but the map is {drawn}"));
        Err(culprit().blame(error.help(if fits {
            "remove `size`, or set `fill` to say what lies beyond the map"
        } else {
            "remove `size` to use the map's"
        })))
    }
}
