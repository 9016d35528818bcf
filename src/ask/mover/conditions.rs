//! Gives a mover its own board and its hooks, and refuses the questions that they have no meaning for.

use super::mover_query::{Demands, Ties};
use crate::ask::{Ends, Query};
use crate::base::{Error, Result};
use crate::board::{Side, Sight, StandIn, TileId};
use crate::geometry::Footprint;
use crate::rule::Pattern;
use crate::scene::{Overlay, Scene, Viewer};
use crate::space::hooked::{Aims, HookedMover, KeptMovers, Setting};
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
    demands: Demands,
    (setting, kept): (&dyn Setting, &mut KeptMovers),
) -> Result<Option<StateSpace<'a>>> {
    let is_plain = !grid.pattern.has_conditions
        && setting.tile_hooks().is_empty()
        && query.mover.aims.are_plain();
    if is_plain {
        return Ok(None);
    }
    refuse_hooked_ground(grid, side, setting)?;
    let shows_facing = query.draws || demands.shows_facing;
    let aims = Aims { shows_facing, rounding: grid.rounding, ..query.mover.aims.clone() };
    let mover = kept.lend(grid, side, aims, setting)?;
    refuse_misfits(&mover, query, demands.ties)?;
    Ok(Some(StateSpace::new(grid, mover, !demands.is_reach_enough)))
}

/// A piece with a size would have to obey the hooks of several tiles at once.
fn refuse_hooked_ground(grid: &GridView, side: Side, setting: &dyn Setting) -> Result<()> {
    let (common, body) = (grid.common, &grid.pattern.body);
    if body.footprint == Footprint::ONE || setting.tile_hooks().is_empty() {
        return Ok(());
    }
    let places = setting.hooks_by_tile(common);
    // The terrain says nothing of a piece that has been lifted, but may replace the ground under any.
    let stand_in = |id: TileId, is_standing: bool| {
        let tile = common.palette.tile(id);
        let terrain = body.terrain.as_ref().filter(|_| is_standing || tile.piece.is_none())?;
        terrain.stand_in((id, tile), setting.numbered(id), side)
    };
    let hooks_on = |id: TileId, sight: Sight| {
        let of_ground = || stand_in(common.palette.under(id)?, false);
        match stand_in(id, sight == Sight::Piece).or_else(of_ground) {
            Some(StandIn::Listed(listed)) => places[listed.index()],
            Some(StandIn::New(_)) => None,
            None => places[id.index()],
        }
    };
    if common.count_where(|id, sight| hooks_on(id, sight).is_some()) == Some(0) {
        return Ok(());
    }
    Err(Error::new("a piece with a `size` cannot move over tiles that have hooks").help(
        "give the piece a `terrain` that makes them floor or walls, or put the hooks on the piece",
    ))
}

fn refuse_misfits(mover: &HookedMover, query: &Query, ties: Ties) -> Result<()> {
    const MAX: &str = "`combine = \"max\"`";
    let refusal =
        |misfit: &str, hook, why| Error::new(format!("{misfit} cannot have {hook}")).help(why);
    let hooks = [
        ("state", &mover.state_site),
        ("`after`", &mover.after_site),
        ("`before`", &mover.before_site),
    ];
    for (hook, site) in hooks {
        let Some(site) = site else { continue };
        let error = if query.ask.ends == Ends::Everywhere {
            let why = "it is about cells, and the moves between them never change";
            refusal(&format!("`{}`", query.ask.name), hook, why)
        } else if query.mover.toward {
            refusal("`toward`", hook, BACKWARDS)
        } else if hook != "state" && mover.takes_max {
            refusal(MAX, hook, "under it, a path's cost is not a time")
        } else if let ("`after`", Some(misfit)) = (hook, ties.name()) {
            refusal(misfit, hook, SLACK)
        } else {
            continue;
        };
        return Err(site.blame(error));
    }
    match ties.name() {
        Some(misfit) if mover.takes_max => Err(refusal(misfit, MAX, SLACK)),
        None if mover.takes_max && query.mover.toward => Err(refusal("`toward`", MAX, BACKWARDS)),
        Some(_) | None => Ok(()),
    }
}

const BACKWARDS: &str = "it searches backwards, and so cannot know what a path has done so far";
const SLACK: &str = "a cheapest path need not then reach each of its cells in the cheapest way";
