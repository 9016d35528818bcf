//! Binds a case: refills a scene from the plan and what was read, redoing only what has changed.

use std::sync::Arc;

use crate::base::{Decimal, Price, Result};
use crate::board::{Fences, Side, Tile, TileId};
use crate::config::{Ground, PlanData, Scope, Selection, Usable};
use crate::formula::Outline;
use crate::geometry::{Node, Shape};
use crate::input::{ItemType, Record};
use crate::map::ParsedMap;
use crate::rule::Pattern;
use crate::scene::{Checkpoint, Scene};

#[derive(Clone)]
pub(super) struct CaseBinder {
    pub(super) scene: Scene,
    /// The board before any case placed anything, while it still holds.
    base: Option<Checkpoint>,
    /// The slots that pieces, tiles or the board depend on, each with what it held last.
    watched: Vec<(usize, Vec<[i64; 4]>)>,
    changed: Vec<usize>,
    /// The names of `for` that the pieces' moves or costs depend on.
    looped: Vec<usize>,
    /// The prices of the portals' jumps, which every pattern's scale must serve.
    jumps: Vec<Price>,
    /// How many decimal places the formulas of costs may add, if any can. The scales must serve those too.
    cost_places: Option<u32>,
    /// The cells of one key of `place` or `fences`.
    placed: Vec<Node>,
    /// Whether `place` has to be done again for each case.
    place_varies: bool,
    /// Whether the fences may differ from case to case. No log records that, so the board is made anew.
    fences_vary: bool,
    /// The slots that place tiles, in order, each with its tile unless it holds pieces.
    placers: Vec<(usize, Option<TileId>)>,
}

impl CaseBinder {
    /// Compiles the pieces, with stand-ins for any numbers to come, so that mistakes show early.
    pub(super) fn new(plan: &PlanData) -> Result<Self> {
        let of_pieces = plan.pieces.iter().flat_map(|piece| &piece.slots);
        let mut slots: Vec<usize> =
            of_pieces.chain(&plan.tileset.slots).chain(&plan.board.slots).copied().collect();
        slots.sort_unstable();
        slots.dedup();
        let names = &plan.input.names;
        let of_costs = plan.cost_formulas().flat_map(|cost| cost.slots(names));
        let looped = slots.iter().copied().chain(of_costs);
        let looped = looped.filter(|&slot| names.is_looped(slot)).collect();
        let slots = slots.into_iter().filter(|&slot| !names.is_looped(slot));
        let mut placed_cells = plan.board.place.iter().map(|(_, cells)| cells);
        let items = plan.input.items.iter().enumerate();
        let may_have_places =
            |name: &str| u32::from(plan.input.names.has(name) && plan.input.slot(name).is_none());
        let mut binder = Self {
            scene: Scene::default(),
            base: None,
            // No case reads this, so the first one counts as a change.
            watched: slots.map(|slot| (slot, vec![[i64::MIN; 4]])).collect(),
            changed: Vec::new(),
            looped,
            jumps: Vec::new(),
            cost_places: plan
                .cost_formulas()
                .any(|cost| cost.places(1, &may_have_places) > 0)
                .then_some(0),
            placed: Vec::new(),
            place_varies: placed_cells.any(|cells| !cells.slots(&plan.input.names).is_empty()),
            fences_vary: plan.board.fences.iter().any(|(_, cells)| {
                !cells.slots(names).is_empty() || cells.needs_board() && plan.input.read.is_some()
            }),
            placers: items
                .filter(|(_, item)| item.tile.is_some() || item.kind == ItemType::Piece)
                .map(|(slot, item)| (slot, item.tile))
                .collect(),
        };
        binder.scene.patterns = vec![[None, None]; plan.pieces.len()];
        binder.compile(plan, None)?;
        Ok(binder)
    }

    /// Makes the palette and the patterns again where their slots have changed; with no case, all.
    fn compile(&mut self, plan: &PlanData, record: Option<&Record>) -> Result<()> {
        let is_stale = |slots: &[usize]| {
            record.is_none() || slots.iter().any(|slot| self.changed.contains(slot))
        };
        let (names, lattice) = (&plan.input.names, plan.board.outline.lattice);
        let mut has_new_prices = false;
        if is_stale(&plan.tileset.slots) {
            let palette = plan.tileset.palette(names, record);
            let palette = palette.map_err(|error| plan.board.table.blame(error))?;
            let mut jumps: Vec<_> = palette.iter().filter_map(|(_, tile)| tile.jump).collect();
            jumps.dedup();
            (has_new_prices, self.jumps) = (jumps != self.jumps, jumps);
            (self.scene.rebuild().palette, self.base) = (palette, None);
        }
        if is_stale(&plan.board.slots) {
            self.base = None;
        }
        if let (Some(before), Some(record)) = (self.cost_places, record) {
            let reads_values = plan.cost_formulas().any(|cost| cost.reads_attribute("value"));
            let of_values = if reads_values { plan.view(record, &[]).value_places()? } else { 0 };
            let of_name = |name: &str| {
                let own = names.slot(name).filter(|_| plan.input.slot(name).is_none());
                own.map_or(0, |slot| record.value(slot).places())
            };
            let each_places = plan.cost_formulas().map(|cost| cost.places(of_values, &of_name));
            let places = each_places.fold(0, u32::saturating_add);
            has_new_prices |=
                *self.cost_places.insert(places.min(Decimal::MOST_WRITTEN_PLACES)) != before;
        }
        for (spec, patterns) in plan.pieces.iter().zip(&mut self.scene.patterns) {
            if is_stale(&spec.slots) || has_new_prices {
                // A piece that waits for an item has stand-ins until then.
                let has_value = |record: &Record, slot| {
                    !names.is_looped(slot) || record.own_value(slot).is_some()
                };
                let record = record.filter(|it| spec.slots.iter().all(|&slot| has_value(it, slot)));
                let piece = spec.piece(names, record, lattice)?;
                let mut prices = self.jumps.clone();
                if let Some(places @ 1..) = self.cost_places {
                    prices.push(Price::of_lawful(Decimal::new(1, places).real()));
                }
                for side in [Side::White, Side::Black] {
                    let pattern = Pattern::compile(&piece, side, lattice, &prices)
                        .map_err(|error| spec.item.blame(error))?;
                    patterns[side as usize] = Some(Arc::new(pattern));
                }
            }
        }
        Ok(())
    }

    /// Compiles the pieces again, if they depend on the item of `for` that `record` now has.
    pub(super) fn bind_item(&mut self, plan: &PlanData, record: &Record) -> Result<()> {
        if self.looped.is_empty() {
            return Ok(());
        }
        self.changed.clone_from(&self.looped);
        self.compile(plan, Some(record))
    }

    /// The slots that place tiles, if they are all that a case changes.
    pub(super) fn fixed_placers(&self) -> Option<&[(usize, Option<TileId>)]> {
        (self.watched.is_empty() && !self.place_varies && !self.fences_vary)
            .then_some(&self.placers)
    }

    /// The scene with nothing of a case on it.
    pub(super) fn at_base(&mut self) -> Option<&Scene> {
        self.scene.restore(self.base?);
        self.scene.settle();
        Some(&self.scene)
    }

    /// Says whether the board was made anew.
    #[inline]
    pub(super) fn bind(&mut self, plan: &PlanData, record: &mut Record) -> Result<bool> {
        if plan.board.outline.wraps() {
            // Adding to a cell follows the wrapping, wherever the formula stands.
            let map_size = match &plan.board.ground {
                Ground::Map(parsed) => Some(parsed.size()),
                Ground::Read => Some(record.parsed.size()),
                Ground::Fill | Ground::Generated(_) => None,
            };
            record.outline.has_size = false;
            if let Ok(shape) = plan.board.shape(record, map_size) {
                record.outline = Outline { shape, has_size: true };
            }
        }
        if !self.watched.is_empty() || self.cost_places.is_some() {
            self.changed.clear();
            for (slot, before) in &mut self.watched {
                if record.has_changed(*slot, before) {
                    self.changed.push(*slot);
                }
            }
            self.compile(plan, Some(record))?;
        }
        let is_new = matches!(plan.board.ground, Ground::Read) || self.fences_vary;
        let base = if is_new { None } else { self.base };
        match base {
            Some(base) => self.scene.restore(base),
            None => self.lay_base(plan, record)?,
        }
        if self.place_varies {
            self.place(plan, record)?;
        }
        let shape = self.scene.board.shape;
        for &(slot, tile) in &self.placers {
            record.each_cell(slot, &shape, |node, piece| {
                self.scene.place(node, tile.unwrap_or(piece))
            })?;
        }
        if self.fences_vary {
            self.put_up_fences(plan, record)?;
        }
        Ok(base.is_none())
    }

    /// The board must have just been made anew.
    fn put_up_fences(&mut self, plan: &PlanData, record: &Record) -> Result<()> {
        let shape = self.scene.board.shape;
        let mut sides = Vec::from_iter(
            plan.board.drawn_fences.iter().map(|&(cell, by)| (shape.node(cell), by)),
        );
        for (by, cells) in &plan.board.fences {
            self.select(cells, plan, record)?;
            sides.extend(self.placed.iter().map(|&cell| (cell, *by)));
        }
        let board = &mut self.scene.board;
        let fences = || Arc::new(Fences::new(&shape, board.dense().is_some(), &sides));
        board.fences = (!sides.is_empty()).then(fences);
        Ok(())
    }

    pub(super) fn lay_base(&mut self, plan: &PlanData, record: &mut Record) -> Result<()> {
        let spec = &plan.board;
        self.base = None;
        self.scene.rebuild().palette.truncate(plan.tileset.symbols.len());
        let blame = |error| spec.table.blame(error);
        match &spec.ground {
            Ground::Fill => {
                self.scene.board.fill(spec.shape(record, None)?, spec.fill).map_err(blame)?
            }
            Ground::Map(parsed) => {
                self.lay_map(plan, spec.shape(record, Some(parsed.size()))?, &mut parsed.clone())?
            }
            Ground::Read => {
                let shape = spec.shape(record, Some(record.parsed.size()))?;
                self.lay_map(plan, shape, &mut record.parsed)?
            }
            Ground::Generated(plugin) => {
                let scope = Scope::new(&plan.input.names, Some(record), None);
                let generator = spec.generator(plugin, &scope)?;
                let shape = Shape { origin: spec.outline.origin, ..generator.shape() };
                self.scene.board.generate(shape, &generator).map_err(blame)?;
            }
        }
        if !self.place_varies {
            self.place(plan, record)?;
        }
        if !self.fences_vary {
            self.put_up_fences(plan, record)?;
        }
        self.scene.settle();
        self.base = Some(self.scene.checkpoint());
        Ok(())
    }

    fn lay_map(&mut self, plan: &PlanData, shape: Shape, parsed: &mut ParsedMap) -> Result<()> {
        let board = &mut self.scene.board;
        board.palette.reserve(parsed.numbers.len());
        let legend = &plan.tileset.legend;
        for &numeral in &parsed.numbers {
            let like = legend.meaning(numeral).1.like;
            if let Some(cost) = legend.own_cost(numeral).transpose()? {
                board.palette.push(Tile { cost, ..*board.palette.tile(like) });
            } else {
                board.palette.push_like(like);
            }
        }
        if parsed.size() == shape.size() {
            return board.adopt(shape, &mut parsed.tiles);
        }
        board.fill(shape, plan.board.fill)?;
        let corner = Shape::sized(shape.lattice, parsed.size());
        let tiles = (0..parsed.tiles.len()).map(|at| (at, parsed.tiles.get(at)));
        for (at, id) in tiles.filter(|&(_, id)| id != plan.board.fill) {
            self.scene.lay(shape.node(corner.cell(Node::at(at))), id)?;
        }
        Ok(())
    }

    /// Makes `placed` the list of `cells`.
    fn select(&mut self, cells: &Selection, plan: &PlanData, record: &Record) -> Result<()> {
        if !cells.needs_board() {
            return cells.list_without_board(&self.scene.board.shape, record, &mut self.placed);
        }
        self.scene.settle();
        let view = plan.view(record, &[]);
        cells.list(view.evaluator(&self.scene.board), record, Usable::All, &mut self.placed)
    }

    fn place(&mut self, plan: &PlanData, record: &Record) -> Result<()> {
        for (id, cells) in &plan.board.place {
            self.select(cells, plan, record)?;
            let placed = self.placed.iter().try_for_each(|&node| self.scene.place(node, *id));
            placed.map_err(|error| cells.blame(error))?;
        }
        Ok(())
    }
}
