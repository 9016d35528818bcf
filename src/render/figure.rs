//! What each spot of a view shows of an answer, whatever the medium. The work follows the size of
//! the view and of the answer, never of the board.

use rustc_hash::FxHashMap;

use super::view::{BoundingBox, Room, View};
use super::words::rounded;
use crate::ask::{Answer, AnswerView, Markings, Shade, Status};
use crate::base::{Cost, Number};
use crate::board::{Cells, Sight, Storage, Tile, TileId};
use crate::geometry::{Footprint, Node};
use crate::rule::{Hooks, Pattern};

/// More shaded cells than this are sampled, since a few missing ones no longer show.
const LISTED_SHADES: u64 = 2_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spot {
    pub(super) tile: TileId,
    pub(super) shade: Option<Shade>,
    /// How many steps of the path lead here.
    pub(super) step: Option<u32>,
    /// Whether the path has a note for that step.
    pub(super) is_noted: bool,
    pub(super) start: bool,
    pub(super) goal: bool,
}

pub(super) struct Figure<'a> {
    pub(super) answer_view: AnswerView<'a>,
    pub(super) answer: &'a Answer,
    pub(super) board: &'a Storage,
    pub(super) markings: Markings<'a>,
    pub(super) view: View,
    pub(super) spots: Vec<Spot>,
    /// A number for each portal and [special](Self::is_special) tile in view. Tiles share one only if
    /// they have the same hooks and symbol.
    pub(super) kinds: FxHashMap<TileId, usize>,
}

/// A distance, short enough for a cell.
pub(super) fn distance_label(answer: &Answer, cost: Cost, farthest: Option<Cost>) -> String {
    let max = answer.number(farthest).map_or(0.0, Number::real);
    match answer.scale.number(cost) {
        Number::Whole(value) => value.to_string(),
        other => rounded(other.real(), usize::from(max < 1.0) + usize::from(max < 100.0)),
    }
}

/// The view of what matters in an answer, and of the cells in `also`.
pub(super) fn frame(answer_view: AnswerView, room: Room, also: impl Iterator<Item = Node>) -> View {
    let (answer, board) = (answer_view.answer, &answer_view.scene.board);
    let (markings, mut focus) = (answer.markings(), BoundingBox::default());
    let mut include = |node| focus.include(board.shape.cell(node));
    let ends = answer.drawing.starts.iter().chain(&answer.drawing.goals);
    ends.chain(markings.path).copied().chain(also).for_each(&mut include);
    let tracked = answer.drawing.journey.tracks.iter().flat_map(|track| &track.cells);
    tracked.copied().for_each(&mut include);
    each_shade(board, &markings, &mut |node, _| include(node));
    if answer.drawing.mover.is_none() {
        board.each_piece(|node, _| include(node));
    }
    // What makes a goal unreachable may lie anywhere, and so may the nodes of a graph.
    let is_global =
        markings.is_global || is_sampled(board, &markings) || answer.status == Status::Unreachable;
    match &board.cells {
        Cells::Dense(_) if is_global => focus = BoundingBox::default(),
        Cells::Sparse(sparse) if is_global || focus.is_empty() => {
            sparse.listed().for_each(|(node, ..)| focus.include(board.shape.cell(node)));
        }
        Cells::Dense(_) | Cells::Sparse(_) => {}
    }
    View::new(board.shape, room, focus).with_squares(answer_view.has_squares())
}

/// Whether the shading of a dense board is too large to go through, so that each spot looks its own up.
fn is_sampled(board: &Storage, markings: &Markings) -> bool {
    board.dense().is_some() && markings.shaded > LISTED_SHADES
}

/// Visits each cell that is shaded and not sampled, later shades over earlier ones.
fn each_shade(board: &Storage, markings: &Markings, visit: &mut dyn FnMut(Node, Shade)) {
    if let Some(shading) = markings.shading
        && !is_sampled(board, markings)
    {
        shading.each(visit);
    }
    for &(cells, shade) in &markings.lists {
        cells.iter().for_each(|&cell| visit(cell, shade));
    }
}

impl<'a> Figure<'a> {
    /// The board with its pieces, starts, goals and avoided cells, before any answer.
    pub(super) fn of_question(answer_view: AnswerView<'a>, view: View) -> Self {
        let (answer, board) = (answer_view.answer, &answer_view.scene.board);
        let drawing = &answer.drawing;
        let spot = |index| {
            let node = view.sample(index);
            let shade = drawing.avoided.binary_search(&node).ok().map(|_| Shade::Avoided);
            Spot { tile: board.id(node), shade, ..Spot::default() }
        };
        let spots = (0..view.len()).map(spot).collect();
        let (markings, kinds) = (answer.markings(), FxHashMap::default());
        let mut figure = Self { answer_view, answer, board, markings, view, spots, kinds };
        figure.number_kinds();
        if view.block > 1 {
            board.each_piece(|node, _| figure.mark(node, |spot| spot.tile = board.id(node)));
        }
        drawing.starts.iter().for_each(|&node| figure.mark(node, |spot| spot.start = true));
        drawing.goals.iter().for_each(|&node| figure.mark(node, |spot| spot.goal = true));
        figure
    }

    /// The board of a placement or a tour, before a search has chosen any piece or any end.
    pub(super) fn before_choices(answer_view: AnswerView<'a>, view: View) -> Self {
        let mut figure = Self::of_question(answer_view, view);
        figure.spots.iter_mut().for_each(|spot| (spot.start, spot.goal) = (false, false));
        for (added, _) in std::mem::take(&mut figure.markings).lists {
            added.iter().for_each(|&cell| figure.mark(cell, |spot| spot.tile = TileId::FLOOR));
        }
        figure
    }

    pub(super) fn of_answer(answer_view: AnswerView<'a>, view: View) -> Self {
        let (mut figure, answer) = (Self::of_question(answer_view, view), answer_view.answer);
        let (board, markings) = (&answer_view.scene.board, answer.markings());
        let paint = &mut |node, shade| {
            figure.mark(node, |spot| {
                // On a shrunk board, a wall or a piece does not take the shade of a cell beside it.
                let sight = board.palette.tile(spot.tile).sight;
                // A sparse board may be nearly all wall, which would then hide the answer.
                let is_solid =
                    sight == Sight::Piece || sight != Sight::Open && board.dense().is_some();
                if !is_solid || spot.tile == board.id(node) {
                    spot.shade = Some(shade);
                }
            })
        };
        each_shade(board, &markings, paint);
        if let Some(shading) = markings.shading
            && is_sampled(board, &markings)
        {
            for (index, spot) in figure.spots.iter_mut().enumerate() {
                let node = Some(view.sample(index)).filter(|&node| board.id(node) == spot.tile);
                spot.shade = node.and_then(|node| shading.at(node)).or(spot.shade);
            }
        }
        for (index, spot) in figure.spots.iter_mut().enumerate() {
            if spot.shade.is_none() && board.palette.tile(spot.tile).sight == Sight::Open {
                spot.shade = markings.shading.and_then(|all| all.background(view.sample(index)));
            }
        }
        let footprint = figure.pattern().map_or(Footprint::ONE, |pattern| pattern.body.footprint);
        if footprint != Footprint::ONE && view.block == 1 {
            let covered =
                markings.path.iter().flat_map(|&node| footprint.cells(&board.shape, node));
            for cell in covered.flatten() {
                figure.mark(cell, |spot| spot.shade = Some(Shade::Covered));
            }
        }
        for (step, &node) in (0..).zip(markings.path) {
            figure.mark(node, |spot| {
                spot.step = Some(step);
                // A goal that the path only passes, while `until` does not hold, shows its step.
                spot.goal &= spot.start || view.block > 1;
            });
        }
        if let Some(&end) = markings.path.last() {
            let is_goal = answer.drawing.goals.binary_search(&end).is_ok()
                || answer.drawing.ends_anywhere && answer.status == Status::Found;
            figure.mark(end, |spot| spot.goal |= is_goal);
        }
        // A cell that is passed more than once shows the first step that has a note.
        for note in answer.drawing.journey.notes.iter().rev() {
            figure.mark(note.cell, |spot| {
                (spot.step, spot.is_noted) = (Some(note.step as u32), true)
            });
        }
        figure
    }

    /// Each tile that a spot shows, in the palette's order.
    pub(super) fn tiles_in_view(&self) -> Vec<TileId> {
        let mut is_seen = vec![false; self.board.palette.len()];
        self.spots.iter().for_each(|spot| is_seen[spot.tile.index()] = true);
        (0..is_seen.len() as u32).map(TileId).filter(|id| is_seen[id.index()]).collect()
    }

    fn number_kinds(&mut self) {
        let mut numbers = FxHashMap::default();
        for id in self.tiles_in_view() {
            if self.is_special(id) || self.tile(id).jump.is_some() {
                let symbol = self.answer_view.symbols.get(id.index());
                let kind = (self.hooks(id).map(std::ptr::from_ref), symbol);
                let next = numbers.len();
                self.kinds.insert(id, *numbers.entry(kind).or_insert(next));
            }
        }
    }

    pub(super) fn mark(&mut self, node: Node, change: impl FnOnce(&mut Spot)) {
        if let Some(index) = self.view.spot(node) {
            change(&mut self.spots[index]);
        }
    }

    pub(super) fn tile(&self, id: TileId) -> Tile {
        self.board.palette.priced(id)
    }

    pub(super) fn hooks(&self, id: TileId) -> Option<&'a Hooks> {
        self.answer_view.hooks.get(id.index())?.as_deref()
    }

    /// The mover's pattern, if it is known.
    pub(super) fn pattern(&self) -> Option<&'a Pattern> {
        let drawing = &self.answer.drawing;
        Some(drawing.bent.as_ref().or_else(|| self.answer_view.scene.pattern(drawing.mover?))?)
    }

    /// What the mover finds on a cell. It has left its start, where it may be drawn.
    pub(super) fn sight(&self, cell: Node) -> Sight {
        let (id, sight) = self.board.contents(cell);
        let starts = &self.answer.drawing.starts;
        if sight == Sight::Piece && starts.binary_search(&cell).is_ok() {
            return Sight::Open;
        }
        self.stand_in(id).map_or(sight, |tile| tile.sight)
    }

    /// What the mover finds in place of the tile.
    pub(super) fn stand_in(&self, id: TileId) -> Option<&'a Tile> {
        let all = &self.answer.drawing.stand_ins;
        all.iter().find(|(replaced, _)| *replaced == id).map(|(_, tile)| tile)
    }

    /// Whether the tile is open ground that its cost alone does not describe.
    pub(super) fn is_special(&self, id: TileId) -> bool {
        let tile = self.tile(id);
        let is_other_floor =
            id != TileId::FLOOR && tile == Tile::FLOOR && self.stand_in(id).is_some();
        tile.sight == Sight::Open && (self.hooks(id).is_some() || !tile.may_end || is_other_floor)
    }

    /// What a move that lands on the tile is multiplied by.
    pub(super) fn tile_cost(&self, id: TileId) -> Number {
        self.board.palette.scale.number(self.board.palette.ticks(id))
    }

    /// A distance as a share of the greatest, from 0 to 1.
    pub(super) fn heat(&self, cost: Cost) -> f64 {
        (cost.0 as f64 / self.markings.farthest.map_or(1, |max| max.0.max(1)) as f64).min(1.0)
    }
}
