//! Keeps compiled hooks from one case to the next, for as long as all that they read is unchanged.
//!
//! On a small board, compiling takes many times as long as the search.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::aims::{Aims, Role};
use super::hooked_mover::HookedMover;
use super::listed_rule::{ListedRule, RuleShape};
use super::{Domain, Setting};
use crate::base::{Cost, Number, Result};
use crate::board::{Side, Tile, TileId};
use crate::geometry::Shape;
use crate::scene::{Revision, Scene};
use crate::space::GridView;
use crate::text::Value;

/// One is kept for each query and each shape of board, up to so many.
const MOST_KEPT: usize = 256;
const FEW_KEPT: usize = 8;
/// With more tiles than this, comparing them would take as long as compiling.
const MOST_TILES: usize = 256;

/// What a kept mover refers to, in place of a board that may be gone.
static NOWHERE: LazyLock<Scene> = LazyLock::new(Scene::default);

#[derive(Default)]
pub(crate) struct KeptMovers {
    kept: FxHashMap<MoverKey, (Ingredients, HookedMover<'static>)>,
    /// That of the mover last lent, if it can be kept.
    lent: Option<(MoverKey, Ingredients)>,
}

/// The id of a pattern, the size of a board, and the addresses of a query's `until` and hooks.
type MoverKey = (u64, [i64; 3], [usize; 2]);

/// All else that a mover was compiled from.
struct Ingredients {
    /// Holding these also keeps their addresses from being used again.
    aims: Aims,
    revision: Revision,
    has_own_tiles: bool,
    reading: CaseReading,
}

/// What its formulas can see of a case, apart from which tile is on each cell.
#[derive(PartialEq)]
struct CaseReading {
    shape: Shape,
    tiles: Vec<Tile>,
    tile_values: (Vec<i64>, u32),
    /// The costs of the cheapest ground and of the dearest, and then of each tile.
    ticks: Vec<Cost>,
    has_portals: bool,
    domains: Vec<Domain>,
    values: Vec<[i64; 3]>,
}

impl CaseReading {
    /// `None` unless each of the `names` stands for a whole number or a cell, which are quick to compare.
    fn of(names: &[String], grid: &GridView, setting: &dyn Setting) -> Option<Self> {
        let board = grid.board();
        if !std::ptr::eq(board, grid.common)
            || board.palette.len() > MOST_TILES
            || setting.cell_values(board).ok()?.is_some()
        {
            return None;
        }
        let value = |name: &String| match setting.read(name, board).ok()?.1 {
            Value::Number(Number::Whole(whole)) => Some([whole; 3]),
            Value::Cell { numbers, .. } => Some(numbers),
            _ => None,
        };
        let domains = (0..setting.variables().len()).map(|at| setting.domain(at, board).ok());
        let values = names.iter().map(value).collect::<Option<_>>()?;
        let (palette, terrain) = (&board.palette, board.terrain());
        Some(Self {
            shape: board.shape,
            tiles: palette.iter().map(|(id, _)| palette.priced(id)).collect(),
            tile_values: setting.tile_values(board, i64::MIN).ok()?,
            ticks: [&[terrain.cheapest, terrain.dearest], palette.all_ticks()].concat(),
            has_portals: grid.scene.portal_tiles().next().is_some(),
            domains: domains.collect::<Option<_>>()?,
            values,
        })
    }
}

fn are_alike(one: &Aims, other: &Aims) -> bool {
    let parts = |aims: &Aims| {
        (aims.facing, [aims.takes_max, aims.shows_facing, aims.sees_common_board], aims.rounding)
    };
    parts(one) == parts(other)
}

impl KeptMovers {
    /// The mover of `grid`, which is compiled unless it has been [given back](Self::keep).
    pub(crate) fn lend<'a>(
        &mut self,
        grid: &GridView<'a>,
        side: Side,
        aims: Aims,
        setting: &dyn Setting,
    ) -> Result<HookedMover<'a>> {
        let (scene, pattern) = (grid.scene, grid.pattern);
        let until = aims.until.as_ref().map_or(0, |until| Arc::as_ptr(until).addr());
        let hooks = aims.hooks.as_ref().map_or(0, |hooks| Arc::as_ptr(hooks).addr());
        let (key, revision) = ((pattern.id, grid.shape().size(), [until, hooks]), scene.revision());
        // The symbols of a map's numbers are not among what is compared.
        let tiles = 0..grid.board().palette.len().min(MOST_TILES) as u32;
        let has_own_tiles = tiles.map(TileId).any(|id| setting.numbered(id).is_some());
        self.lent = None;
        if let Some((old, mover)) = self.kept.remove(&key)
            && are_alike(&old.aims, &aims)
            && (!mover.reads_map && !old.has_own_tiles && !has_own_tiles
                || scene.is_as_at(old.revision))
            && CaseReading::of(&mover.case_names, grid, setting).as_ref() == Some(&old.reading)
        {
            let rules = ListedRule::quiet(pattern, old.reading.has_portals);
            self.lent = Some((key, Ingredients { revision, ..old }));
            return Ok(mover.moved_to(scene, rules.into_iter()));
        }
        let mover =
            HookedMover::new((scene, grid.common), (pattern, side), Role::Quiet, &aims, setting)?;
        let reading = CaseReading::of(&mover.case_names, grid, setting);
        self.lent =
            reading.map(|reading| (key, Ingredients { aims, revision, has_own_tiles, reading }));
        Ok(mover)
    }

    /// `mover` must be the one last lent.
    pub(crate) fn keep(&mut self, mover: HookedMover) {
        let Some((key, ingredients)) = self.lent.take() else { return };
        // One that has read its map may hold much of it.
        if self.kept.len() == MOST_KEPT || mover.reads_map && self.kept.len() >= FEW_KEPT {
            self.kept.clear();
        }
        let blanks = std::iter::repeat(ListedRule::new(RuleShape::Jump, Cost::ZERO, 0));
        self.kept.insert(key, (ingredients, mover.moved_to(&NOWHERE, blanks)));
    }
}
