//! Gives a mover its own board and its hooks, and refuses the questions that they have no meaning for.

use crate::ask::{Ask, Field, Query};
use crate::base::error::{Error, Result};
use crate::board::{Side, StandIn, TileId};
use crate::geometry::Footprint;
use crate::rule::Pattern;
use crate::scene::{Overlay, Scene, Viewer};
use crate::space::hooked::{Aims, HookedMover, Role, Setting};
use crate::space::{GridView, StateSpace};

/// `common` as a piece finds it, which is made in `overlay` if it differs.
#[inline]
pub(crate) fn own_scene<'a>(
    overlay: &'a mut Overlay,
    common: &'a Scene,
    (side, pattern): (Side, &Pattern),
    setting: Option<&dyn Setting>,
) -> Result<&'a Scene> {
    if pattern.body.is_plain() {
        return Ok(common);
    }
    let numbered = &|id| setting?.numbered(id);
    Ok(overlay.update(common, Viewer { id: pattern.id, body: &pattern.body, side, numbered })?)
}

/// The space of the mover of `grid`, if any hooks bear on it or the query asks for more than a sum.
pub(crate) fn state_space<'a>(
    grid: &'a GridView<'a>,
    side: Side,
    query: &Query,
    setting: &dyn Setting,
) -> Result<Option<StateSpace<'a>>> {
    let is_plain = !grid.pattern.has_conditions
        && setting.tile_hooks().is_empty()
        && query.aims.until.is_none()
        && !query.aims.takes_max;
    if is_plain {
        return Ok(None);
    }
    refuse_hooked_ground(grid, side, setting)?;
    let shows_facing =
        query.draws || query.first_tie || query.fields.any(&[Field::States, Field::Routes]);
    let aims = Aims { shows_facing, rounding: grid.rounding, ..query.aims.clone() };
    let mover = HookedMover::new(
        (grid.scene, grid.common),
        (grid.pattern, side),
        Role::Quiet,
        &aims,
        setting,
    )?;
    refuse_misfits(&mover, query)?;
    let only_status =
        !query.fields.any(&[Field::Cost, Field::Steps, Field::Cells, Field::Names, Field::States]);
    let needs_cost = query.ask != Ask::Path || query.draws || !only_status;
    Ok(Some(StateSpace::new(grid, mover, needs_cost)))
}

/// A piece with a size would have to obey the hooks of several tiles at once.
fn refuse_hooked_ground(grid: &GridView, side: Side, setting: &dyn Setting) -> Result<()> {
    let (common, body) = (grid.common, &grid.pattern.body);
    if body.footprint == Footprint::ONE || setting.tile_hooks().is_empty() {
        return Ok(());
    }
    let places = setting.hooks_by_tile(common);
    let hooks_on = |id: TileId| {
        let own = body.terrain.as_ref();
        match own
            .and_then(|own| own.stand_in((id, common.palette.tile(id)), setting.numbered(id), side))
        {
            Some(StandIn::Listed(listed)) => places[listed.index()],
            Some(StandIn::New(_)) => None,
            None => places[id.index()],
        }
    };
    if common.count_where(|id, _| hooks_on(id).is_some()) == Some(0) {
        return Ok(());
    }
    Err(Error::new("a piece with a `size` cannot move over tiles that have hooks").help(
        "give the piece a `terrain` that makes them floor or walls, or put the hooks on the piece",
    ))
}

fn refuse_misfits(mover: &HookedMover, query: &Query) -> Result<()> {
    let hooks = [
        ("state", &mover.state_site),
        ("`after`", &mover.after_site),
        ("`before`", &mover.before_site),
    ];
    for (hook, site) in hooks {
        let Some(site) = site else { continue };
        let (misfit, why) = match (hook, query.ask) {
            (_, Ask::Graph) => ("`graph`", "its nodes are cells, and its edges never change"),
            _ if query.toward => ("`toward`", BACKWARDS),
            ("state", _) => continue,
            _ if mover.takes_max => {
                ("`combine = \"max\"`", "under it, a path's cost is not a time")
            }
            ("`after`", Ask::Routes) => ("`routes`", SLACK),
            ("`after`", _) if query.first_tie => ("`ties`", SLACK),
            _ => continue,
        };
        return Err(site.blame(Error::new(format!("{misfit} cannot have {hook}")).help(why)));
    }
    let misfit = match query.ask {
        Ask::Routes => Some("`routes`"),
        _ if query.toward && mover.takes_max => {
            return Err(Error::new("`toward` cannot have `combine = \"max\"`").help(BACKWARDS));
        }
        _ => query.first_tie.then_some("`ties`"),
    };
    match misfit.filter(|_| mover.takes_max) {
        Some(misfit) => {
            Err(Error::new(format!("{misfit} cannot have `combine = \"max\"`")).help(SLACK))
        }
        None => Ok(()),
    }
}

const BACKWARDS: &str = "it searches backwards, and so cannot know what a path has done so far";
const SLACK: &str = "a cheapest path need not then reach each of its cells in the cheapest way";
