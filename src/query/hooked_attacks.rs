//! What pieces attack where hooks bear on their moves.

use crate::board::{Sight, Standing, TileId};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::limits::Budget;
use crate::scene::{Attackers, Attacks, Scene};
use crate::state::{Aims, HookedMover, Origin, Role, Setting, Sink, Step, Tracer, Workspace};

/// Finds the attacks on `scene`, and leaves that as it was.
#[inline]
pub(super) fn find_attacks(
    attacks: &mut Attacks,
    scene: &mut Scene,
    attackers: Attackers,
    setting: Option<&dyn Setting>,
    budget: &mut Budget,
) -> Result<()> {
    let Some(setting) = setting else {
        return attacks.find(scene, attackers, &|_, _, _, _, _| Ok(false), budget);
    };
    let checkpoint = scene.checkpoint();
    wall_off_stateful_tiles(scene, setting)?;
    let has_gates = setting.tile_hooks().iter().any(|hooks| hooks.when.is_some());
    let hooked = |scene: &Scene,
                  standing: Standing,
                  cells: &[Node],
                  budget: &mut Budget,
                  mark: &mut dyn FnMut(Node)| {
        let Some(pattern) =
            scene.pattern(standing).filter(|pattern| pattern.has_conditions || has_gates)
        else {
            return Ok(false);
        };
        let attacker = HookedMover::new(
            scene,
            (pattern, standing.side),
            Role::Attacking,
            &Aims::default(),
            setting,
        )?;
        each_capture(&attacker, cells, true, budget, mark).map(|()| true)
    };
    let found = attacks.find(scene, attackers, &hooked, budget);
    scene.restore(checkpoint);
    found
}

/// To attackers, a tile whose `when` reads state is a wall.
fn wall_off_stateful_tiles(scene: &mut Scene, setting: &dyn Setting) -> Result<()> {
    let hooks = setting.tile_hooks();
    let are_walls: Vec<bool> =
        hooks.iter().map(|hooks| HookedMover::tests_state(hooks, setting)).collect();
    let Some(first) = are_walls.iter().position(|&is_wall| is_wall) else { return Ok(()) };
    let (by_tile, mut cells) = (setting.hooks_by_tile(&scene.board), Vec::new());
    let is_wall = |id: TileId, sight| {
        sight == Sight::Open && by_tile[id.index()].is_some_and(|at| are_walls[at])
    };
    if !scene.board.each_where(is_wall, |node, _| cells.push(node)) {
        let error = Error::new(
            "attacks cannot be found on a board this large that is filled with a tile whose `when` reads state",
        );
        return Err(hooks[first].when.iter().fold(error, |error, when| when.item.blame(error)));
    }
    cells.into_iter().try_for_each(|node| scene.wall_off(node))
}

struct Targets<'a> {
    mover: &'a HookedMover<'a>,
    includes_open: bool,
    visit: &'a mut dyn FnMut(Node),
}

impl Sink for Targets<'_> {
    fn can_end(&self, _: Node, sight: Sight) -> bool {
        sight == Sight::Piece || self.includes_open
    }

    fn take(&mut self, step: Step) -> Result<()> {
        (self.visit)(self.mover.packing.layout.split(step.to).1);
        Ok(())
    }
}

/// Calls `visit` with each piece on which a move from one of `cells` can end; and if `includes_open`,
/// with each such open cell.
pub(super) fn each_capture(
    mover: &HookedMover,
    cells: &[Node],
    includes_open: bool,
    budget: &mut Budget,
    visit: &mut dyn FnMut(Node),
) -> Result<()> {
    let (workspace, targets) =
        (&mut Workspace::new(mover), &mut Targets { mover, includes_open, visit });
    mover.starts(cells)?.into_iter().try_for_each(|start| {
        let (state, cell) = mover.packing.layout.split(start);
        budget.spend(1)?;
        Tracer::new(mover, workspace, Origin { state, cell, cost: Cost::ZERO })
            .each_move(false, budget, targets)
    })
}
