//! One kind of unit: a piece, what it makes of the ground, and its buffers.

use std::sync::{Arc, Mutex, PoisonError};

use super::bare_setting::BareSetting;
use super::{FlowField, Range, Regions, World};
use crate::ask::distances::{DISTANCES, DistancesAnswer, DistancesField, DistancesQuestion};
use crate::ask::path::{PATH, PathAnswer, PathField, PathQuestion};
use crate::ask::regions::{REGIONS, RegionsField, RegionsQuestion};
use crate::ask::{Answer, Ask, Family, MoverQuestion, Posed, Query, QueryRunner, Status};
use crate::base::{Cost, Price, Result, debug_as};
use crate::board::{Class, PieceId, Side, StandIn, Terrain, Tile};
use crate::geometry::{Cell, Footprint, Lattice};
use crate::registry::Registry;
use crate::rule::{Body, Pattern, Piece};
use crate::scene::{Overlay, Viewer};
use crate::space::hooked::Setting;
use crate::strategy::{Finder, Named, Notice, work_of};

/// A path of up to this many cells takes one allocation.
const SHORT_PATH: usize = 32;

/// A piece that asks about a [`World`]. It keeps its buffers, and what it has prepared, from one
/// question to the next, so keep one for each kind of unit and each thread.
///
/// A question costs time for the cells that it touches, and for the edits since the last.
pub struct Mover {
    piece: Piece,
    side: Side,
    /// The keys that it has been given, and those of the last question.
    query: Query,
    path: PathQuestion,
    /// It is never locked. A searcher need not be `Sync`, but a mover is.
    scratch: Mutex<MoverBuffers>,
}

debug_as!(Mover, "Mover", |mover| piece: mover.piece, side: mover.side);

struct MoverBuffers {
    /// The piece for the lattice last asked about.
    pattern: Option<(Lattice, Arc<Pattern>)>,
    runner: QueryRunner,
    finder: Finder,
    /// It serves ranges and flow fields, whatever finds the paths.
    flooder: Finder,
    flooded: Answer,
    /// A world that has pieces is copied, so that the mover can be lifted off it.
    copy: Overlay,
}

impl Mover {
    /// A white piece of one cell, which finds tiles as they are and searches with `auto`.
    pub fn new(piece: &Piece) -> Self {
        let strategies: Arc<[Named]> = Registry::standard().plugins.strategies.into();
        let (mut query, mut path) = (Query::new(&PATH), PathQuestion::default());
        (query.mover.may_lack_ends, path.can_wait) = (true, true);
        let scratch = MoverBuffers {
            pattern: None,
            finder: Finder::auto(&strategies),
            flooder: Finder::keeping_parents(),
            runner: QueryRunner::new(strategies),
            flooded: Answer::new(&query),
            copy: Overlay::default(),
        };
        Self { piece: piece.clone(), side: Side::White, query, path, scratch: Mutex::new(scratch) }
    }

    fn scratch(&mut self) -> &mut MoverBuffers {
        self.scratch.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_body(mut self, change: impl FnOnce(&mut Body)) -> Self {
        change(&mut self.piece.body);
        self.scratch().pattern = None;
        self
    }

    fn with_terrain(self, change: impl FnOnce(&mut Terrain)) -> Self {
        self.with_body(|body| change(Arc::make_mut(body.terrain.get_or_insert_default())))
    }

    /// Wherever the world has `tile`, this mover finds `own`.
    #[must_use]
    pub fn terrain(self, tile: Tile, own: Tile) -> Self {
        self.with_terrain(|terrain| _ = terrain.by_tile.insert(tile.unmarked(), own))
    }

    /// Wherever a piece of its own side [stands](World::put), it finds `own`.
    #[must_use]
    pub fn friends(self, own: Tile) -> Self {
        self.with_terrain(|all| all.by_class[Class::Friend as usize] = Some(StandIn::New(own)))
    }

    /// Wherever a piece of the other side stands, it finds `own`.
    #[must_use]
    pub fn enemies(self, own: Tile) -> Self {
        self.with_terrain(|all| all.by_class[Class::Enemy as usize] = Some(StandIn::New(own)))
    }

    /// It covers this block of squares, of which its cell is the top left, and pays for the dearest.
    ///
    /// # Errors
    /// If a side is 0, or more than 64.
    pub fn size(self, rows: u32, cols: u32) -> Result<Self> {
        let footprint = Footprint::new(rows.into(), cols.into())?;
        Ok(self.with_body(|body| body.footprint = footprint))
    }

    /// Its side, which says which way is forward and who its enemies are.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }.with_body(|_| {})
    }

    /// Whether it may not land on a cell that an enemy attacks.
    #[must_use]
    pub fn avoid_attacks(mut self, avoids: bool) -> Self {
        self.query.mover.avoids = avoids;
        self
    }

    /// Whether it can enter a cell that an enemy attacks, but leave one only at the start.
    #[must_use]
    pub fn halt_at_attacks(mut self, halts: bool) -> Self {
        self.query.mover.halts = halts;
        self
    }

    /// Its paths end within this many rows and columns of a goal, which may then be blocked.
    #[must_use]
    pub fn near(mut self, cells: u64) -> Self {
        self.path.near = Some(cells);
        self
    }

    /// Whether a path that cannot reach a goal ends as close to one as it can.
    #[must_use]
    pub fn closest(mut self, closest: bool) -> Self {
        self.path.closest = closest;
        self
    }

    /// The most cells that one question may look at.
    #[must_use]
    pub fn limit(mut self, cells: u64) -> Self {
        self.query.limit = Some(cells);
        self
    }

    /// Finds its paths and distances with `finder`, in place of `auto`.
    #[must_use]
    pub fn with_finder(mut self, mut finder: Finder) -> Self {
        finder.forget();
        self.scratch().finder = finder;
        self
    }

    /// The strategy that found its last path or distances.
    pub fn strategy(&mut self) -> Option<&str> {
        self.scratch().finder.choice.chosen_name().map(|name| &**name)
    }

    /// The cheapest path between two cells: see [`Answer::cost`] and [`Answer::cells`].
    ///
    /// # Errors
    /// If a cell is off the board, the piece means nothing on it, or the strategy does not fit.
    pub fn path(&mut self, world: &World, from: Cell, to: Cell) -> Result<Answer> {
        self.path_between(world, &[from], &[to])
    }

    /// The cheapest path from any of `starts` to any of `goals`.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn path_between(
        &mut self,
        world: &World,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Result<Answer> {
        self.path_among(0.0, world, [starts, goals])
    }

    /// The cheapest path for each pair of a start and a goal. Knowing how many there are, `auto`
    /// prepares at once what will pay.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn paths(&mut self, world: &World, pairs: &[(Cell, Cell)]) -> Result<Vec<Answer>> {
        // Lifting a piece makes a question's board its own, so nothing prepared would serve the next.
        let is_lifted =
            |cell| world.locate(cell).is_ok_and(|at| world.board().standing(at).is_some());
        let work = |&(from, to): &(Cell, Cell)| {
            let gaps = [(from.layer, to.layer), (from.row, to.row), (from.col, to.col)];
            work_of(&world.shape(), gaps.iter().map(|(from, to)| from.abs_diff(*to) as f64).sum())
        };
        let is_shared =
            !self.query.mover.fears_attacks() && !pairs.iter().any(|pair| is_lifted(pair.0));
        let work = if is_shared { pairs.iter().map(work).sum() } else { 0.0 };
        pairs.iter().map(|&(from, to)| self.path_among(work, world, [&[from], &[to]])).collect()
    }

    /// One of some paths that are sure to take this much `work` before the world changes.
    #[inline]
    fn path_among(&mut self, work: f64, world: &World, ends: [&[Cell]; 2]) -> Result<Answer> {
        self.pose(world, &PATH, ends)?;
        self.query.notice = Notice::Work(work);
        let fields = [PathField::Status, PathField::Cost, PathField::Steps, PathField::Cells];
        self.query.fields = fields.into_iter().collect();
        let mut answer = Answer::new(&self.query);
        answer.fill(|path: &mut PathAnswer, _| path.cells.reserve(SHORT_PATH));
        self.answer(world, &self.path.clone(), Some(&mut answer))?;
        if answer.status != Status::Found {
            // Its cells do not tell a picture what was asked.
            let (drawing, keys) = (&mut answer.drawing, &self.query.mover);
            [drawing.starts, drawing.goals] =
                [&keys.from, &keys.to].map(|ends| ends.clone().unwrap_or_default());
            drawing.can_start = self.scratch().runner.has_start();
        }
        Ok(answer)
    }

    /// The cost of every cell from the nearest of `starts`: see [`Answer::distance`].
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn distances(&mut self, world: &World, starts: &[Cell]) -> Result<Answer> {
        self.distances_by(&DistancesQuestion::default(), world, starts)
    }

    fn distances_by(
        &mut self,
        question: &DistancesQuestion,
        world: &World,
        starts: &[Cell],
    ) -> Result<Answer> {
        self.pose(world, &DISTANCES, [starts, &[]])?;
        self.query.fields = [DistancesField::Grid].into_iter().collect();
        let mut answer = Answer::new(&self.query);
        self.answer(world, question, Some(&mut answer)).map(|()| answer)
    }

    /// [`Self::distances`] from starts that each have a cost already, as a fire that began earlier has.
    ///
    /// # Errors
    /// As for [`Self::path`], or if a cost is negative or not finite.
    pub fn distances_after(&mut self, world: &World, starts: &[(Cell, f64)]) -> Result<Answer> {
        let priced =
            |&(cell, cost): &(Cell, f64)| Ok((world.locate(cell)?, Price::of_float(cost)?));
        let mut priced = starts.iter().map(priced).collect::<Result<Vec<_>>>()?;
        priced.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.real().total_cmp(&b.1.real())));
        let lattice = world.shape().lattice;
        let prices: Vec<_> = priced.iter().map(|&(_, price)| price).collect();
        let pattern = Pattern::compile(&self.piece, self.side, lattice, &prices)?;
        let usual = self.scratch().pattern.replace((lattice, Arc::new(pattern)));
        let question = DistancesQuestion { start_prices: priced, ..<_>::default() };
        let cells: Vec<_> = starts.iter().map(|&(cell, _)| cell).collect();
        let found = self.distances_by(&question, world, &cells);
        self.scratch().pattern = usual;
        found
    }

    /// The cells that it can reach from `from` at a cost of at most `within`, and the paths to them.
    ///
    /// # Errors
    /// If the cell is off the board, `within` is negative, or the search passes its limit.
    pub fn reach(&mut self, world: &World, from: Cell, within: f64) -> Result<Range> {
        let within = if within >= Cost::BEYOND_ANY { None } else { Some(Price::of_float(within)?) };
        let found = self.flood(world, &[from], within, false)?;
        let tree = found.fill(|found: &mut DistancesAnswer, _| std::mem::take(&mut found.tree));
        Ok(Range { shape: found.shape, scale: found.scale, tree })
    }

    /// From every cell, the cost of reaching the nearest of `goals` and the move to make.
    ///
    /// # Errors
    /// If a goal is off the board, the piece has state, or the search passes its limit.
    pub fn toward(&mut self, world: &World, goals: &[Cell]) -> Result<FlowField> {
        let found = self.flood(world, goals, None, true)?;
        let distances = found.fill(|found: &mut DistancesAnswer, _| {
            std::mem::take(Arc::make_mut(&mut found.distances))
        });
        Ok(FlowField { shape: found.shape, scale: found.scale, distances })
    }

    /// The groups of cells that its moves join, whichever way those go.
    ///
    /// # Errors
    /// If it has a `size` or state, the world is too large to be dense, or the search passes its limit.
    pub fn regions(&mut self, world: &World) -> Result<Regions> {
        self.pose(world, &REGIONS, [&[], &[]])?;
        self.query.fields = [RegionsField::Count].into_iter().collect();
        let mut answer = Answer::new(&self.query);
        self.answer(world, &RegionsQuestion::default(), Some(&mut answer))?;
        answer.stop.take().map_or(Ok(Regions::new(answer)), Err)
    }

    fn flood(
        &mut self,
        world: &World,
        ends: &[Cell],
        within: Option<Price>,
        toward: bool,
    ) -> Result<&mut Answer> {
        self.pose(world, &DISTANCES, [ends, &[]])?;
        self.query.mover.toward = toward;
        let question = DistancesQuestion { within, keeps_paths: true, ..<_>::default() };
        self.answer(world, &question, None)?;
        let found = &mut self.scratch().flooded;
        found.stop.take().map_or(Ok(found), Err)
    }

    /// Makes its query this question, with these starts and goals.
    #[inline]
    fn pose(&mut self, world: &World, ask: &'static Ask, ends: [&[Cell]; 2]) -> Result<()> {
        let query = &mut self.query;
        (query.ask, query.mover.toward, query.notice) = (ask, false, Notice::Exactly(1));
        for (nodes, cells) in [&mut query.mover.from, &mut query.mover.to].into_iter().zip(ends) {
            let nodes = nodes.get_or_insert_default();
            nodes.clear();
            cells.iter().try_for_each(|&cell| world.locate(cell).map(|node| nodes.push(node)))?;
        }
        Ok(())
    }

    /// Answers its query with its finder; or if no `answer` is given, with its flooder into its own.
    fn answer(
        &mut self,
        world: &World,
        question: &dyn MoverQuestion,
        answer: Option<&mut Answer>,
    ) -> Result<()> {
        let Self { piece, side, query, scratch, .. } = self;
        let MoverBuffers { pattern: known, runner, finder, flooder, flooded, copy } =
            scratch.get_mut().unwrap_or_else(PoisonError::into_inner);
        let lattice = world.shape().lattice;
        let pattern = match known.take().filter(|&(made_for, _)| made_for == lattice) {
            Some((_, pattern)) => pattern,
            None => Arc::new(Pattern::compile(piece, *side, lattice, &[])?),
        };
        *known = Some((lattice, Arc::clone(&pattern)));
        let (finder, answer) = answer.map_or((flooder, flooded), |answer| (finder, answer));
        answer.drawing.keep_if_bent(&pattern);
        if world.scene.patterns.is_empty() {
            let setting = pattern.has_conditions.then_some(&BareSetting as &dyn Setting);
            let posed = Posed { query, setting, finder };
            return runner.answer_for(question, posed, (*side, &pattern), &world.scene, answer);
        }
        let as_it_is = Viewer { id: 0, body: &Body::default(), side: *side, numbered: &|_| None };
        let scene = copy.update(&world.scene, as_it_is)?;
        scene.patterns.clone_from(&world.scene.patterns);
        (query.mover.piece, query.mover.side) =
            (Some(PieceId(scene.patterns.len() as u32)), Some(*side));
        scene.patterns.push([Some(Arc::clone(&pattern)), Some(pattern)]);
        let checkpoint = scene.checkpoint();
        let mut own = query.mover.from.iter().flatten().filter(|&&start| {
            !query.mover.toward
                && world.board().standing(start).is_some_and(|piece| piece.side == *side)
        });
        let posed = Posed { query, setting: Some(&BareSetting), finder };
        let outcome = own
            .try_for_each(|&start| scene.lift(start))
            .and_then(|()| runner.answer(Family::Mover(question), posed, scene, answer));
        scene.restore(checkpoint);
        outcome
    }
}
