//! Gives a mover its hooks for one query, and refuses the questions that they have no meaning for.

use super::{Ask, Field, Query};
use crate::board::Side;
use crate::error::{Error, Result};
use crate::space::{GridView, StateSpace};
use crate::state::{Aims, HookedMover, Role, Setting};

/// The space of the mover of `grid`, if any hooks bear on it or the query asks for more than a sum.
pub(super) fn state_space<'a>(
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
    let shows_facing =
        query.draws || query.first_tie || query.fields.any(&[Field::States, Field::Routes]);
    let aims = Aims { shows_facing, ..query.aims.clone() };
    let mover = HookedMover::new(grid.scene, (grid.pattern, side), Role::Quiet, &aims, setting)?;
    refuse_misfits(&mover, query)?;
    let only_status =
        !query.fields.any(&[Field::Cost, Field::Steps, Field::Cells, Field::Names, Field::States]);
    let needs_cost = query.ask != Ask::Path || query.draws || !only_status;
    Ok(Some(StateSpace::new(grid, mover, needs_cost)))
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
        _ => query.first_tie.then_some("`ties`"),
    };
    match misfit.filter(|_| mover.takes_max) {
        Some(misfit) => {
            Err(Error::new(format!("{misfit} cannot have `combine = \"max\"`")).help(SLACK))
        }
        None => Ok(()),
    }
}

const SLACK: &str = "a cheapest path need not then reach each of its cells in the cheapest way";
