//! One answer in parts, for a page that lays them out itself and lets its user point at cells.

use serde::Serialize;

use super::figure::{Figure, Spot, frame};
use super::film::Film;
use super::notes::journey_lines;
use super::page::{PLAYED_STILLS, figure_key};
use super::picture::{PictureLayout, Strip, answer_on_board, room_within, swatch};
use super::summary::summary;
use super::view::{Room, View};
use super::words::markup;
use crate::ask::AnswerView;
use crate::board::{Sight, TileId};
use crate::geometry::Node;

/// The room above the board for the numbers of columns, and on its other sides.
const HEAD: f64 = 20.0;
const RIM: f64 = 4.0;
/// A board with a longer side than this is cropped to what matters.
const WHOLE: usize = 1024;

/// A board and what is on it, in parts. It serializes for a script, as `web/page/protocol.ts` describes.
/// Like any picture for people, that form may change between releases.
#[derive(Debug, Serialize)]
pub struct Panel {
    summary: String,
    notes: Vec<String>,
    /// Of a puzzle, it has a group with a `data-caption` for each position.
    svg: String,
    /// The items of an HTML list.
    key: String,
    grid: PanelGrid,
    starts: Vec<[i64; 3]>,
    goals: Vec<[i64; 3]>,
}

/// Where the cells are. A spot's centre is the sum of those of its layer, its row and its column.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct PanelGrid {
    /// The first cell in view.
    first: [i64; 3],
    axes: [Vec<PanelLine>; 3],
    /// The corners of a spot, from its centre.
    outline: Vec<(f64, f64)>,
    /// Whether a spot stands for many cells.
    is_shrunk: bool,
    is_cropped: bool,
}

/// A layer, a row or a column.
#[derive(Debug, Serialize)]
struct PanelLine {
    name: String,
    x: f64,
    y: f64,
}

/// A symbol of a board's legend.
#[derive(Debug)]
#[non_exhaustive]
pub struct LegendTile {
    /// As a map has it.
    pub symbol: String,
    /// What it is, for people: such as `floor`, `wall`, `pit`, `start`, `goal`, `cost 3` or `black rook`.
    pub meaning: String,
    /// Whether it marks a start or a goal.
    pub is_mark: bool,
    /// Whether a piece can stand on it.
    pub is_open: bool,
    /// Whether it is a piece.
    pub is_piece: bool,
    /// How many cells in view have it.
    pub cells: usize,
    /// The elements of an SVG of 24 by 24.
    pub swatch: String,
}

/// All of a board that can be shown whole, so that it holds still while it is edited.
fn steady_view(answer_view: AnswerView) -> View {
    let room = room_within(&answer_view.scene.board.shape, WHOLE);
    frame(answer_view, Room { whole: WHOLE as i64, ..room }, std::iter::empty())
}

impl Panel {
    /// More starts, or goals, than this are a region. They are not listed, and so cannot be dragged.
    pub const FEW_ENDS: usize = 16;

    /// The board has about so many pixels along its longer `side`.
    pub(crate) fn new(answer_view: AnswerView, side: usize) -> Self {
        if let Some(film) = Film::of_answer(answer_view, PLAYED_STILLS) {
            let layout = PictureLayout::within(steady_view(film.ground), side);
            let body = Strip::with_layout(&film, layout, true).layered();
            let mut panel = Self::framed(answer_view, &layout, &body);
            panel.notes.extend(film.note);
            return panel;
        }
        let view = steady_view(answer_view);
        let (figure, layout) =
            (Figure::of_answer(answer_view, view), PictureLayout::within(view, side));
        let mut panel = Self::framed(answer_view, &layout, &answer_on_board(&figure, &layout));
        panel.key = figure_key(&figure, &layout);
        panel.notes.extend(journey_lines(&answer_view.answer.drawing.journey, answer_view));
        panel
    }

    /// The same, for a question that has no answer yet.
    pub(crate) fn unanswered(answer_view: AnswerView, side: usize) -> Self {
        Self { summary: String::new(), ..Self::new(answer_view, side) }
    }

    fn framed(answer_view: AnswerView, layout: &PictureLayout, body: &str) -> Self {
        let (summary, left) = (summary(answer_view), layout.indent());
        let (width, height) =
            (left + layout.width() + RIM, HEAD + layout.height() + layout.footer() + RIM);
        let svg = format!(
            "<svg viewBox=\"{:.1} -{HEAD} {width:.1} {height:.1}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<g class=\"axes\">\n{}</g>\n\
             <g class=\"cells\">\n{body}</g>\n</svg>",
            -left,
            markup(&summary),
            layout.axes(),
        );
        let (shape, drawing) = (&layout.view.shape, &answer_view.answer.drawing);
        let few = |ends: &[Node]| {
            let listed = if ends.len() <= Panel::FEW_ENDS { ends } else { &[] };
            listed.iter().map(|&end| shape.cell(end)).map(|at| [at.layer, at.row, at.col]).collect()
        };
        Self {
            summary,
            notes: layout.view.caption().into_iter().collect(),
            svg,
            key: String::new(),
            grid: PanelGrid::new(layout),
            starts: few(&drawing.starts),
            goals: few(&drawing.goals),
        }
    }
}

impl PanelGrid {
    fn new(layout: &PictureLayout) -> Self {
        let (view, corner) = (&layout.view, layout.centre([0; 3]));
        let line = |axis: usize, index: usize| {
            let (x, y) = layout.centre([0, 1, 2].map(|each| if each == axis { index } else { 0 }));
            if axis == 0 {
                PanelLine { name: view.layer_name(index).unwrap_or_default(), x, y }
            } else {
                PanelLine { name: view.name(axis, index), x: x - corner.0, y: y - corner.1 }
            }
        };
        let first = view.shape.cell(view.sample(0));
        Self {
            first: [first.layer, first.row, first.col],
            axes: [0, 1, 2]
                .map(|axis| (0..view.size()[axis]).map(|index| line(axis, index)).collect()),
            outline: layout.corners((0.0, 0.0), layout.spot),
            is_shrunk: view.block > 1,
            is_cropped: view.is_cropped(),
        }
    }
}

impl LegendTile {
    /// The tiles of a board that have symbols, in the legend's order.
    pub(crate) fn all(answer_view: AnswerView) -> Vec<Self> {
        let figure = Figure::of_question(answer_view, steady_view(answer_view));
        let layout = PictureLayout::new(figure.view).legible();
        let mut counts = vec![0; figure.board.palette.len()];
        figure.spots.iter().for_each(|spot| counts[spot.tile.index()] += 1);
        let described = |(id, symbol): (TileId, &std::sync::Arc<str>)| {
            let tile = figure.tile(id);
            let spot = Spot { tile: id, start: tile.start, goal: tile.goal, ..Spot::default() };
            Self {
                symbol: symbol.to_string(),
                meaning: figure.meaning(id),
                is_mark: tile.is_marked(),
                is_open: tile.sight == Sight::Open,
                is_piece: tile.piece.is_some(),
                cells: counts[id.index()],
                swatch: swatch(&figure, &layout, &spot),
            }
        };
        let symbols = (0..).map(TileId).zip(answer_view.symbols);
        symbols.filter(|(_, symbol)| !symbol.is_empty()).map(described).collect()
    }
}
