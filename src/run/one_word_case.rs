//! A judge's case as four words: open cells, clear cells, starts and goals.
//!
//! Where `bfs-bits` searches a board of one word, refilling a scene costs several times the search.
//! If a case can only add marks and walls, and only the cost is printed, the scene is skipped.

use super::case_binder::CaseBinder;
use crate::board::{Side, Sight, Standing, Tile};
use crate::config::{Ground, PlanData};
use crate::cost::Cost;
use crate::error::Result;
use crate::features::{Feature, Features};
use crate::geometry::{Node, Shape};
use crate::input::Record;
use crate::query::{Answer, Ask, Field, Query, Status};
use crate::rule::{WordPattern, word};
use crate::space::{Ban, GridView, Space};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Slides, Guards, Pits])
};

pub(super) struct OneWordCase {
    pub(super) shape: Shape,
    pattern: WordPattern,
    step: Cost,
    /// The board before a case places anything.
    base: Words,
    /// The slots that place tiles, each with its tile as words of all or no cells.
    placers: Vec<(usize, Words)>,
}

#[derive(Clone, Copy)]
struct Words {
    open: u64,
    clear: u64,
    starts: u64,
    goals: u64,
}

impl Words {
    /// `None` for anything but a mark or a wall.
    fn of_tile(tile: &Tile) -> Option<Self> {
        let all = |holds: bool| if holds { u64::MAX } else { 0 };
        let words = Self {
            open: all(tile.bare_mark),
            clear: all(tile.bare_mark),
            starts: all(tile.start),
            goals: all(tile.goal),
        };
        (tile.bare_mark || tile.sight == Sight::Wall).then_some(words)
    }
}

impl OneWordCase {
    /// `None` unless the plan fits. It puts the scene back to its base.
    pub(super) fn new(plan: &PlanData, binder: &mut CaseBinder, queries: &[Query]) -> Option<Self> {
        let [query] = queries else { return None };
        let is_plain = query.ask == Ask::Path
            && !query.fields.any(&[Field::Steps, Field::Cells, Field::Names])
            && !(query.draws || query.explains || query.avoids || query.closest)
            && ["near", "limit"].iter().all(|key| plan.queries[0].table.get(key).is_none())
            && !plan.output.as_ref()?.counts_open()
            && matches!(plan.board.ground, Ground::Fill | Ground::Map(_));
        let placers = binder.fixed_placers().filter(|_| is_plain)?;
        let placers = placers
            .iter()
            .map(|&(slot, id)| Some((slot, Words::of_tile(plan.tileset.tile(id?))?)))
            .collect::<Option<_>>()?;
        let scene = binder.at_base()?;
        let (board, dense) =
            (&scene.board, scene.board.dense().filter(|dense| dense.pieces.count() == 0)?);
        let pattern = scene
            .pattern(Standing { piece: query.piece?, side: query.side.unwrap_or(Side::White) })?;
        let grid = GridView { scene, pattern, ban: Ban::None };
        let step = grid.equal_cost().filter(|_| grid.features().are_among(SUPPORTED))?;
        let pattern =
            WordPattern::new(&board.shape, pattern.strides.iter().map(|stride| &stride.ray))?;
        let base = Words {
            open: dense.open.words()[0],
            clear: dense.clear.words()[0],
            starts: word(&board.starts),
            goals: word(&board.goals),
        };
        Some(Self { shape: board.shape, pattern, step, base, placers })
    }

    /// Sets the status and the cost. Says false if the case lacks an end, which is for the general
    /// road to explain.
    #[inline]
    pub(super) fn answer(
        &self,
        record: &Record,
        query: &Query,
        answer: &mut Answer,
    ) -> Result<bool> {
        let Words { mut open, mut clear, mut starts, mut goals } = self.base;
        for (slot, tile) in &self.placers {
            let mut cells = 0u64;
            record.each_cell(*slot, &self.shape, |Node(at), _| {
                cells |= 1 << at;
                Ok(())
            })?;
            (open, clear) = (open & (tile.open | !cells), clear & (tile.clear | !cells));
            (starts, goals) = (starts | tile.starts & cells, goals | tile.goals & cells);
        }
        let (starts, goals) =
            (query.from.as_deref().map_or(starts, word), query.to.as_deref().map_or(goals, word));
        if starts & open == 0 || goals & open == 0 {
            answer.cost = None;
            answer.status = Status::Blocked;
            return Ok(starts != 0 && goals != 0);
        }
        let depth = self.pattern.depth(starts & open, goals, open, clear);
        answer.cost = depth.map(|depth| self.step.times(depth).plus(Cost::ZERO)).transpose()?;
        answer.status = if depth.is_some() { Status::Found } else { Status::Unreachable };
        Ok(true)
    }
}
