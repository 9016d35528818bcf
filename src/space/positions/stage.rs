//! The ground of a puzzle with its pieces lifted, as each of them finds it. All that is compiled for the
//! puzzle borrows from here.

use std::sync::Arc;

use super::lineup::{Lineup, Member};
use super::puzzle_keys::PuzzleKeys;
use crate::base::{Error, Result, limits};
use crate::board::{Class, Sight, Standing, Storage};
use crate::geometry::{Footprint, Node};
use crate::rule::Pattern;
use crate::scene::{Overlay, Scene, Viewer};
use crate::space::hooked::Setting;

pub(crate) struct Stage<'a> {
    /// The board as it starts, which is what formulas select cells on.
    pub(super) common: &'a Storage,
    pub(super) lineup: Lineup,
    pub(super) bare: Arc<Scene>,
    /// Each piece that moves or is pushed, once.
    pub(super) players: Vec<Player<'a>>,
}

pub(super) struct Player<'a> {
    pub(super) standing: Standing,
    pub(super) pattern: &'a Pattern,
    /// The bare ground, as its own terrain has it.
    pub(super) ground: Arc<Scene>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(scene: &'a Scene, keys: &PuzzleKeys, setting: &dyn Setting) -> Result<Self> {
        let common = &scene.board;
        limits::PUZZLE_CELLS.check(common.shape.cells())?;
        if common.palette.restricts_ends {
            return Err(Error::new("with `movers`, a tile cannot have `end = false`")
                .help("say where the pieces must end with `target` or `until`"));
        }
        let (lineup, mut bare) = (Lineup::new(common, keys, setting)?, scene.clone());
        for cell in lineup.members.iter().flat_map(|it| &it.cells).map(|&it| Node(it.into())) {
            match setting.footing(common.id(cell)).stack {
                Some(stack) => bare.edit(cell, stack.ground)?,
                None => bare.lift(cell)?,
            }
        }
        bare.settle();
        let (bare, mut players) = (Arc::new(bare), Vec::<Player>::new());
        for &Member { standing, duties, .. } in &lineup.members {
            let pattern = scene.pattern(standing);
            let pattern = pattern.ok_or_else(|| Error::new("a piece has no compiled pattern"))?;
            if pattern.body.footprint != Footprint::ONE {
                return Err(Error::new("with `movers`, a piece cannot have a `size`")
                    .help("draw each of its cells, and give its tile `join = true`"));
            }
            let is_known = players.iter().any(|player| player.standing == standing);
            if (duties.moves || duties.is_pushed) && !is_known {
                let ground = own_ground(&bare, standing, pattern, setting)?;
                players.push(Player { standing, pattern, ground });
            }
        }
        Ok(Self { common, lineup, bare, players })
    }

    pub(super) fn cells(&self) -> usize {
        self.common.shape.cells() as usize
    }

    /// What a piece finds on each cell of `ground`, where those that never move are walls.
    pub(super) fn sights(&self, ground: &Storage) -> Vec<Sight> {
        let mut sights = Vec::from_iter((0..self.cells()).map(|at| ground.sight(Node::at(at))));
        let fixtures = self.lineup.members.iter().filter(|member| member.duties.is_fixture());
        fixtures.flat_map(|it| &it.cells).for_each(|&cell| sights[usize::from(cell)] = Sight::Wall);
        sights
    }
}

fn own_ground(
    bare: &Arc<Scene>,
    standing: Standing,
    pattern: &Pattern,
    setting: &dyn Setting,
) -> Result<Arc<Scene>> {
    let Some(terrain) = &pattern.body.terrain else { return Ok(Arc::clone(bare)) };
    for (name, class) in Class::NAMES {
        if matches!(class, Class::Friend | Class::Enemy)
            && terrain.by_class[class as usize].is_some()
        {
            return Err(Error::new(format!("with `movers`, a `terrain` cannot have `{name}`"))
                .help("say what can be done to other pieces with `pushes`, `takes` and `jumps`"));
        }
    }
    let (numbered, side) = (&|id| setting.numbered(id), standing.side);
    let viewer = Viewer { id: pattern.id, body: &pattern.body, side, numbered };
    Ok(Arc::new(Overlay::default().update(bare, viewer)?.clone()))
}
