//! Answers the rows of a scenario.

use std::sync::Arc;

use super::scenario::{Map, Scenario};
use crate::ask::path::{PATH, PathAnswer, PathField, PathQuestion};
use crate::ask::{Answer, AnswerView, Posed, Query, QueryRunner, Status};
use crate::base::threads::Crew;
use crate::base::{Budget, Cost, Result};
use crate::board::{PieceId, Side, Standing};
use crate::space::Goals;
use crate::strategy::{Expected, Finder, Notice, Request};

const MOVER: Standing = Standing { piece: PieceId(0), side: Side::White };
/// Tables smaller than this stay near the processor, in whatever order the rows come.
const CACHE_BYTES: usize = 3 << 19;

/// How a row's search ended.
pub(crate) type RowResult = (Status, Option<Cost>);

/// One thread's buffers for answering rows.
pub(crate) struct RowRunner {
    runner: QueryRunner,
    query: Query,
    answer: Answer,
}

impl RowRunner {
    /// With `draws`, the path is found too.
    pub(crate) fn new(draws: bool) -> Self {
        let mut query = Query { draws, ..Query::new(&PATH) };
        if !draws {
            query.fields = [PathField::Status, PathField::Cost].into_iter().collect();
        }
        let answer = Answer { found: Box::new(PathAnswer::default()), ..Answer::new(&query) };
        // A row needs no search but its own, and so no other strategy.
        Self { runner: QueryRunner::new(Arc::new([])), answer, query }
    }
}

impl Scenario {
    pub(crate) fn search(
        &self,
        row: usize,
        finder: &mut Finder,
        rows: &mut RowRunner,
    ) -> Result<RowResult> {
        let (trip, RowRunner { runner, query, answer }) = (&self.trips[row], rows);
        let map = &self.maps[trip.map];
        for (cells, end) in [&mut query.mover.from, &mut query.mover.to].into_iter().zip(trip.ends)
        {
            let cells = cells.get_or_insert_default();
            cells.clear();
            cells.push(end);
        }
        query.notice = Notice::Exactly(map.trips.len());
        let (posed, piece) = (Posed { query, setting: None, finder }, (MOVER.side, &*map.pattern));
        runner.answer_for(&PathQuestion::default(), posed, piece, &map.scene, answer)?;
        answer.drawing.mover = Some(MOVER);
        answer.stop.take().map_or(Ok((answer.status, answer.cost)), Err)
    }

    /// Answers every row. Threads share what `finder` prepares for each map, and tell `on_rows` how many
    /// more they have begun.
    pub(crate) fn run(
        &self,
        finder: &mut Finder,
        threads: Option<usize>,
        on_rows: impl Fn(usize) + Sync,
    ) -> Result<Vec<RowResult>> {
        const CHUNK: usize = 8;
        let blank = || Ok((Finder::auto(&[]), RowRunner::new(false)));
        let mut crew = if self.len() > CHUNK { Crew::hire(threads, blank)? } else { None };
        let mut endings = vec![RowResult::default(); self.len()];
        for map in self.maps.iter().filter(|map| !map.trips.is_empty()) {
            let (grid, ends) = (map.grid(), &self.trips[map.trips[0]].ends);
            let request = Request::new(&ends[..1], Goals::listed(&ends[1..]), Budget::ENDLESS);
            let request = Request { expected: Expected::exactly(map.trips.len()), ..request };
            finder.prepare(&grid, &request)?;
            let work = |finder: &mut Finder, runner: &mut RowRunner, rows: &[usize]| {
                on_rows(rows.len());
                let ending = |&row: &usize| Ok((row, self.search(row, finder, runner)?));
                rows.iter().map(ending).collect::<Result<Vec<_>>>()
            };
            let rows = if finder.memory() > CACHE_BYTES { &self.by_place(map) } else { &map.trips };
            let chunks = match &mut crew {
                None => {
                    let runner = &mut RowRunner::new(false);
                    rows.chunks(CHUNK).map(|rows| work(finder, runner, rows)).collect()
                }
                Some(crew) => {
                    for (own, _) in &mut crew.workers {
                        *own = finder.fork(&grid, &request);
                    }
                    crew.share(rows.chunks(CHUNK), |(finder, runner), rows| {
                        work(finder, runner, rows)
                    })
                }
            };
            for chunk in chunks {
                chunk?.into_iter().for_each(|(row, ending)| endings[row] = ending);
            }
        }
        Ok(endings)
    }

    /// The rows of `map`, those with ends close together side by side, so that one finds in the cache what
    /// the last has read.
    fn by_place(&self, map: &Map) -> Vec<usize> {
        const BITS: u32 = 4;
        let shape = &map.scene.board.shape;
        let shift = shape.rows.max(shape.cols).ilog2().saturating_sub(BITS - 1);
        // This takes the top bits of the four coordinates in turn (Morton, 1966).
        let place = |row: usize| {
            let [from, to] = self.trips[row].ends.map(|end| shape.cell(end));
            let parts = [from.row, from.col, to.row, to.col].map(|part| part >> shift);
            let bits = (0..BITS).rev().flat_map(|bit| parts.map(|part| (part >> bit & 1) as usize));
            bits.fold(0, |place, bit| place << 1 | bit)
        };
        let mut placed: Vec<(usize, usize)> =
            map.trips.iter().map(|&row| (place(row), row)).collect();
        placed.sort_unstable();
        placed.into_iter().map(|(_, row)| row).collect()
    }

    /// A blank answer with a row's fields, for [`Self::fill`].
    pub(crate) fn blank_answer() -> Answer {
        RowRunner::new(false).answer
    }

    pub(crate) fn fill(&self, row: usize, (status, cost): RowResult, answer: &mut Answer) {
        let map = &self.maps[self.trips[row].map];
        (answer.status, answer.cost) = (status, cost);
        (answer.shape, answer.scale) = (map.scene.board.shape, map.grid().scale());
    }

    /// Answers a row with its path, and shows it to `show`.
    pub(crate) fn answer_view(
        &self,
        row: usize,
        finder: &mut Finder,
        show: impl FnOnce(AnswerView),
    ) -> Result<()> {
        let mut runner = RowRunner::new(true);
        self.search(row, finder, &mut runner)?;
        let file = self.name.rsplit(std::path::is_separator).next().unwrap_or(&self.name);
        show(AnswerView {
            title: Some(&format!("{file}, row {}", row + 1)),
            names_squares: false,
            scene: &self.maps[self.trips[row].map].scene,
            answer: &runner.answer,
            hooks: &[],
            symbols: &[],
            pieces: std::slice::from_ref(&self.piece),
        });
        Ok(())
    }
}
