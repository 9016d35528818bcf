//! A judge's case as four words: open cells, clear cells, starts and goals.
//!
//! Where a strategy searches a board in one word, refilling a scene costs several times the search.
//! If a case can only add marks and walls, and only the cost is printed, the scene is skipped.

use super::case_binder::CaseBinder;
use crate::ask::path::PathQuestion;
use crate::ask::{Answer, Query, Status};
use crate::base::{Cost, Feature, Features, Result};
use crate::board::{Side, Sight, Standing, Tile, TileId};
use crate::config::{Ground, PlanData};
use crate::geometry::{Node, Shape};
use crate::input::Record;
use crate::rule::word;
use crate::space::{GridView, Space};
use crate::strategy::{Finder, WordSearch, Words};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Slides, Guards, Pits])
};

pub(super) struct OneWordCase {
    pub(super) shape: Shape,
    search: WordSearch,
    step: Cost,
    /// The board before a case places anything.
    base: Words,
    /// The slots that place tiles, each with its tile as words of all or no cells.
    placers: Vec<(usize, Words)>,
}

/// A mark or a wall as words of all or no cells; `None` for any other tile.
fn words_of(tile: &Tile) -> Option<Words> {
    let all = |holds: bool| if holds { u64::MAX } else { 0 };
    let words = Words {
        landing: all(tile.bare_mark),
        clear: all(tile.bare_mark),
        starts: all(tile.start),
        goals: all(tile.goal),
    };
    (tile.bare_mark || tile.sight == Sight::Wall).then_some(words)
}

impl OneWordCase {
    /// `None` unless the plan and the finder fit. It puts the scene back to its base.
    pub(super) fn new(
        plan: &PlanData,
        binder: &mut CaseBinder,
        query: &Query,
        finder: &Finder,
    ) -> Option<Self> {
        let [spec] = &plan.queries[..] else { return None };
        let is_plain = spec.question.own::<PathQuestion>()?.is_plain(query)
            && query.is_plain()
            && !(plan.has_conditions || spec.needs_board || plan.input.has_values())
            && !spec.has_varying_numbers()
            && !plan.output.as_ref()?.counts_open()
            && matches!(plan.board.ground, Ground::Fill | Ground::Map(_));
        if !is_plain {
            return None;
        }
        let placer =
            |&(slot, id): &(usize, Option<TileId>)| Some((slot, words_of(plan.tileset.tile(id?))?));
        let placers = binder.fixed_placers()?.iter().map(placer).collect::<Option<_>>()?;
        let scene = binder.at_base()?;
        let board = &scene.board;
        let dense = board.dense().filter(|dense| dense.pieces.count() == 0)?;
        let side = query.mover.side.unwrap_or(Side::White);
        let pattern = scene.pattern(Standing { piece: query.mover.piece?, side })?;
        let grid = GridView::new(scene, pattern);
        let is_as_all_find_it = pattern.body.is_plain() && !board.palette.restricts_ends;
        if !is_as_all_find_it || !grid.features().are_among(SUPPORTED) {
            return None;
        }
        let step = grid.equal_cost()?;
        // A sum that overflows needs another unit, which only the usual way can choose.
        if !grid.scale().is_exact() || step.times(64) > Cost::MAX {
            return None;
        }
        let base = Words {
            landing: dense.open.words()[0],
            clear: dense.clear.words()[0],
            starts: word(&board.starts),
            goals: word(&board.goals),
        };
        Some(Self { shape: board.shape, search: finder.word_search(&grid)?, step, base, placers })
    }

    /// Sets the status and the cost. Says false if the case needs the scene after all, as one that
    /// lacks an end does to explain that.
    #[inline]
    pub(super) fn answer(
        &self,
        record: &Record,
        query: &Query,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<bool> {
        let Words { mut landing, mut clear, mut starts, mut goals } = self.base;
        for (slot, tile) in &self.placers {
            let mut cells = 0u64;
            record.each_cell(*slot, &self.shape, |Node(at), _| {
                cells |= 1 << at;
                Ok(())
            })?;
            (landing, clear) = (landing & (tile.landing | !cells), clear & (tile.clear | !cells));
            (starts, goals) = (starts | tile.starts & cells, goals | tile.goals & cells);
        }
        let starts = query.mover.from.as_deref().map_or(starts, word);
        let goals = query.mover.to.as_deref().map_or(goals, word);
        if starts & landing == 0 || goals & landing == 0 {
            answer.cost = None;
            answer.status = Status::Blocked;
            return Ok(starts != 0 && goals != 0);
        }
        let words = Words { landing, clear, starts: starts & landing, goals };
        answer.cost = finder.path_in_words(&self.search, words, self.step, answer.scale)?;
        answer.status = if answer.cost.is_some() { Status::Found } else { Status::Unreachable };
        Ok(true)
    }
}
