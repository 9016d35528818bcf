//! What pieces attack where hooks, or their own terrain, bear on their moves.

use crate::base::{Budget, Cost, Error, Result};
use crate::board::{Class, Side, Sight, Standing, Storage, TileId};
use crate::geometry::{Footprint, Node};
use crate::rule::Pattern;
use crate::scene::{Attackers, Attacks, Overlay, Scene, Viewer, walk_captures};
use crate::space::hooked::{
    Aims, HookedMove, HookedMover, Origin, Role, Setting, Sink, Tracer, Workspace,
};

/// The attacks of both sides, of white and of black, kept from one query to the next.
#[derive(Default)]
pub(crate) struct KnownAttacks([Attacks; 3]);

impl KnownAttacks {
    /// Finds the attacks on `scene`, and leaves that as it was.
    #[inline]
    pub(crate) fn find(
        &mut self,
        scene: &mut Scene,
        attackers: Attackers,
        setting: Option<&dyn Setting>,
        budget: &mut Budget,
    ) -> Result<&mut Attacks> {
        let attacks = &mut self.0[attackers.map_or(0, |side| 1 + side as usize)];
        // A formula may read what differs from case to case on the same board.
        if setting.is_none() && attacks.reuse(scene, attackers, budget) {
            return Ok(attacks);
        }
        let (checkpoint, unspent) = (scene.checkpoint(), *budget);
        if let Some(setting) = setting {
            wall_off_stateful_tiles(scene, setting)?;
        }
        let found = attacks.find(
            scene,
            attackers,
            &|scene, standing, cells, budget, mark| {
                attacks_of((scene, &scene.board), (standing, cells), setting, budget, mark)
            },
            budget,
        );
        scene.restore(checkpoint);
        if setting.is_none() && found.is_ok() {
            attacks.keep(scene, attackers, [unspent, *budget]);
        }
        found.map(|()| attacks)
    }
}

/// Marks what the pieces of one kind attack in a scene. Their formulas see the board beside it.
pub(crate) fn mark_attacks(
    boards @ (scene, _): (&Scene, &Storage),
    pieces @ (standing, cells): (Standing, &[Node]),
    setting: &dyn Setting,
    budget: &mut Budget,
    mark: &mut dyn FnMut(Node),
) -> Result<()> {
    let is_done = attacks_of(boards, pieces, Some(setting), budget, mark)?;
    let plain = scene.pattern(standing).filter(|_| !is_done);
    plain.map_or(Ok(()), |pattern| walk_captures(&scene.board, pattern, cells, budget, mark))
}

/// [`mark_attacks`], unless the pieces are plain. It says whether it marked them.
fn attacks_of(
    (common, seen): (&Scene, &Storage),
    (standing, cells): (Standing, &[Node]),
    setting: Option<&dyn Setting>,
    budget: &mut Budget,
    mark: &mut dyn FnMut(Node),
) -> Result<bool> {
    let Some(pattern) = common.pattern(standing) else { return Ok(false) };
    let has_gates =
        |setting: &dyn Setting| setting.tile_hooks().iter().any(|hooks| hooks.when.is_some());
    let hooks = setting.filter(|&setting| pattern.has_conditions || has_gates(setting));
    if hooks.is_none() && pattern.body.is_plain() {
        return Ok(false);
    }
    if pattern.body.footprint != Footprint::ONE {
        let place = common.board.shape.label(cells[0]);
        return Err(Error::new(format!("the piece on {place} has a `size`, and so cannot attack"))
            .help("only a mover has a size; leave this piece out with `attackers`"));
    }
    let attack = |scene: &Scene, budget: &mut Budget, mark: &mut dyn FnMut(Node)| {
        let Some(setting) = hooks else {
            return walk_captures(&scene.board, pattern, cells, budget, mark);
        };
        let (piece, aims) = (
            (&**pattern, standing.side),
            Aims { sees_common_board: pattern.body.is_plain(), ..Aims::default() },
        );
        let attacker = HookedMover::new((scene, seen), piece, Role::Attacking, &aims, setting)?;
        each_capture(&attacker, cells, true, budget, mark)
    };
    if pattern.body.is_plain() {
        return attack(common, budget, mark).map(|()| true);
    }
    let (mut overlay, numbered) = (Overlay::default(), &|id| setting?.numbered(id));
    let viewer = Viewer { id: pattern.id, body: &pattern.body, side: standing.side, numbered };
    let scene = overlay.update(common, viewer)?;
    attack(scene, budget, mark)?;

    // A friend that is a pit or a wall to the piece is still defended, since an enemy there would not
    // be. A ray passes floor as it passes a pit, so all such friends can be tried at once. A bent move
    // or a rule in Rust may tell the two apart, so there they are tried one by one.
    let mut friends = unseen_friends(common, scene, pattern, standing.side);
    friends.retain(|&cell| {
        overlay.on_own_ground(&common.board, common.board.id(cell)) != TileId::WALL
    });
    let at_once = if pattern.capturers().next().is_none() { friends.len() } else { 1 };
    for tried in friends.chunks(at_once.max(1)) {
        let before: Vec<TileId> = tried.iter().map(|&cell| overlay.scene.board.id(cell)).collect();
        for &cell in tried {
            let is_passed = tried.len() > 1 && overlay.scene.board.sight(cell) == Sight::Pit;
            let piece = overlay.on_own_ground(&common.board, common.board.id(cell));
            overlay.scene.edit(cell, if is_passed { TileId::FLOOR } else { piece })?;
        }
        let scene = &mut overlay.scene;
        scene.settle();
        attack(scene, budget, &mut |cell| {
            if tried.binary_search(&cell).is_ok() {
                mark(cell);
            }
        })?;
        tried.iter().zip(before).try_for_each(|(&cell, id)| scene.edit(cell, id))?;
    }
    Ok(true)
}

/// The cells, in order, of the pieces of `side` that are pits or walls in a piece's `own` scene. There
/// are none if it could not capture an enemy there either.
fn unseen_friends(common: &Scene, own: &Scene, pattern: &Pattern, side: Side) -> Vec<Node> {
    let terrain = pattern.body.terrain.as_ref();
    let mut friends = Vec::new();
    if terrain.is_some_and(|terrain| terrain.by_class[Class::Enemy as usize].is_none()) {
        common.board.each_piece(|cell, standing| {
            if standing.side == side && matches!(own.board.sight(cell), Sight::Pit | Sight::Wall) {
                friends.push(cell);
            }
        });
    }
    friends.sort_unstable();
    friends
}

/// To attackers, a tile whose `when` reads state is a wall.
pub(crate) fn wall_off_stateful_tiles(scene: &mut Scene, setting: &dyn Setting) -> Result<()> {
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

    fn take(&mut self, step: HookedMove) -> Result<()> {
        (self.visit)(self.mover.packing.layout.split(step.to).1);
        Ok(())
    }
}

/// Calls `visit` with each piece on which a move from one of `cells` can end; and if `includes_open`,
/// with each such open cell.
pub(crate) fn each_capture(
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
