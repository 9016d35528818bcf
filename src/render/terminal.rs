//! An answer in a terminal: the board, its key, and one line. Every shade has a glyph of its own,
//! so nothing is lost without colour.

use super::figure::{Figure, Spot, distance_label, frame};
use super::film::Film;
use super::key::KeyEntry;
use super::notes::journey_lines;
use super::summary::summary;
use super::terminal_film::{SHOWN_STILLS, film_text};
use super::typeset::{
    self, BLUE, BOLD, COLUMNS, CYAN, DIM, Glyph, MAGENTA, PLAIN, RED, REVERSED, Style, YELLOW,
    glyph,
};
use super::view::{Room, View};
use super::words::{amount, width};
use crate::ask::{AnswerView, Shade};
use crate::base::{Scale, printable};
use crate::board::{Sight, TileId};

const ROWS: i64 = 48;
const LAYERS: i64 = 8;
/// The side of a board that is shrunk.
const SMALL_SIDE: i64 = 32;
/// Black on backgrounds that run from yellow, the nearest, to blue.
const HEAT: [Style; 6] = [
    "38;5;16;48;5;228",
    "38;5;16;48;5;192",
    "38;5;16;48;5;156",
    "38;5;16;48;5;115",
    "38;5;16;48;5;74",
    "38;5;16;48;5;69",
];

pub(crate) fn terminal(answer_view: AnswerView, with_title: bool) -> String {
    let mut text = String::new();
    if with_title && let Some(title) = answer_view.title {
        text += &format!("{}\n\n", glyph(printable(title), BOLD));
    }
    text += &Film::of_answer(answer_view, SHOWN_STILLS)
        .map_or_else(|| board_text(answer_view), |it| film_text(&it));
    let drawing = &answer_view.answer.drawing;
    text.extend(journey_lines(&drawing.journey, answer_view).into_iter().map(|line| line + "\n"));
    text += &glyph(summary(answer_view), BOLD).to_string();
    text.extend(drawing.chosen.as_deref().map(|name| format!(" (auto chose {})", printable(name))));
    text + "\n"
}

/// The board, and its key.
fn board_text(answer_view: AnswerView) -> String {
    let (view, numbered) = choose_view(answer_view);
    let figure = Figure::of_answer(answer_view, view);
    let glyphs: Vec<_> = figure.spots.iter().map(|spot| draw(&figure, spot, numbered)).collect();
    let entry = |KeyEntry { samples, meaning }| {
        let seen = |spot: &Spot| {
            let sample = draw(&figure, spot, numbered);
            // A tile may be hidden under steps or distances wherever it lies.
            let is_seen = spot.tile == TileId::FLOOR
                || glyphs.iter().any(|glyph| glyph.text.ends_with(&sample.text));
            is_seen.then_some(sample)
        };
        let mut samples: Vec<_> = samples.iter().filter_map(seen).collect();
        samples.dedup();
        let all = samples.into_iter().reduce(|mut all, next| {
            all.text.extend([" ", &next.text]);
            all
        });
        Some((all?, meaning))
    };
    let mut key: Vec<_> = figure.key().into_iter().filter_map(entry).collect();
    if let Some(max) = answer_view.answer.number(figure.markings.farthest) {
        let (max, toward) = (amount(max), answer_view.answer.drawing.toward);
        key.push(if numbered {
            let meaning = if toward { "cost to the goal" } else { "cost from the start" };
            (glyph(format!("0-{max}"), PLAIN), meaning.into())
        } else {
            (glyph("0-9", PLAIN), format!("cost, in tenths of {max}"))
        });
    }
    let fences = figure.board.fences.as_deref();
    key.extend(fences.filter(|_| view.block == 1).map(|_| (glyph("| -", PLAIN), "fence".into())));
    let mut text = format!("{}\n{}", typeset::board(&view, &glyphs, fences), typeset::key(key));
    text.extend(view.caption().map(|note| format!("{}\n", glyph(format!("({note})"), DIM))));
    text
}

/// The view, and whether its spots have room for the numbers of steps, distances or components.
fn choose_view(answer_view: AnswerView) -> (View, bool) {
    let (answer, shape) = (answer_view.answer, answer_view.scene.board.shape);
    let markings = answer.markings();
    let digits = match (markings.farthest, markings.groups) {
        (Some(max), _) => {
            let whole = answer.scale.number(max).real().floor().to_string().len();
            let places = if answer.scale == Scale::default() { 0 } else { 2 };
            width(&distance_label(answer, max, Some(max))).max(whole + places)
        }
        (None, Some((count, _))) => count.to_string().len(),
        (None, None) => {
            markings.path.len().to_string().len()
                + usize::from(!answer.drawing.journey.notes.is_empty())
        }
    };
    let cols = |digits| {
        let margin = (shape.rows + shape.origin.abs()).to_string().len() + 1;
        let pitch = typeset::pitch(digits, shape.lattice.is_hex());
        (COLUMNS.saturating_sub(margin) / pitch) as i64
    };
    let rows = (2 * ROWS / shape.layers).clamp(SMALL_SIDE / 2, ROWS);
    let room = Room { layers: LAYERS, rows, cols: cols(1), whole: ROWS };
    let view = frame(answer_view, room, std::iter::empty());
    if view.block > 1 {
        // A path of a few long moves keeps its numbers.
        let numbered = answer.ask.can_fail() && digits == 1;
        return (view.within(rows.min(SMALL_SIDE), room.cols.min(SMALL_SIDE)), numbered);
    }
    (view, view.size()[2] as i64 <= cols(digits))
}

fn draw(figure: &Figure, spot: &Spot, numbered: bool) -> Glyph {
    let tile = figure.tile(spot.tile);
    let symbol = || figure.symbol(spot.tile);
    // A mark on a piece goes before its symbol, so that both show.
    let over = |mark: &str, style| match tile.piece {
        Some(_) => glyph(format!("{mark}{}", symbol()), style),
        None => glyph(mark, style),
    };
    // Keys and doors are what make traps, so they show too.
    let beside = |mark: &str, style| {
        if figure.is_special(spot.tile) {
            glyph(format!("{mark}{}", symbol()), style)
        } else {
            over(mark, style)
        }
    };
    match (spot.step, spot.shade) {
        _ if spot.start && spot.goal => over("SG", REVERSED),
        _ if spot.start => over("S", REVERSED),
        _ if spot.goal => over("G", REVERSED),
        (Some(step), _) if spot.is_noted && numbered => glyph(format!("{step}!"), MAGENTA),
        (Some(_), _) if spot.is_noted => glyph("!", MAGENTA),
        (Some(step), _) if numbered => glyph(step.to_string(), CYAN),
        (Some(_), _) => glyph("*", CYAN),
        (_, Some(Shade::Avoided | Shade::Attacked | Shade::Capture)) => over("x", RED),
        (_, Some(Shade::Safe | Shade::Move)) => over("o", BLUE),
        (_, Some(Shade::Covered)) => glyph("+", CYAN),
        (_, Some(Shade::Expanded(band))) => {
            glyph((10 * u32::from(band) / u32::from(Shade::BANDS)).to_string(), CYAN)
        }
        (_, Some(Shade::Unreached)) => beside("-", DIM),
        (_, Some(Shade::Added { among_others })) => over(if among_others { "+" } else { "" }, BLUE),
        (_, Some(Shade::Chokepoint)) => glyph("!", MAGENTA),
        (_, Some(Shade::Trap { is_certain })) => beside(if is_certain { "X" } else { "x" }, RED),
        (_, Some(Shade::Unavoidable { may_trap })) => {
            beside(if may_trap { "%" } else { "!" }, MAGENTA)
        }
        (_, Some(Shade::Group(number))) => {
            let text = if numbered { number + 1 } else { (number + 1) % 10 };
            glyph(text.to_string(), HEAT[number as usize * 5 % HEAT.len()])
        }
        (_, Some(Shade::Distance(cost))) => {
            let band = |bands: usize| ((figure.heat(cost) * bands as f64) as usize).min(bands - 1);
            let text = if numbered {
                distance_label(figure.answer, cost, figure.markings.farthest)
            } else {
                band(10).to_string()
            };
            glyph(text, HEAT[band(HEAT.len())])
        }
        (None, None) => match (tile.sight, symbol()) {
            (Sight::Piece, symbol) => glyph(symbol, BOLD),
            (Sight::Wall | Sight::Pit, symbol) => glyph(symbol, PLAIN),
            (_, symbol) if tile.jump.is_some() => glyph(symbol, MAGENTA),
            (_, symbol) if symbol == "." => glyph(symbol, DIM),
            (_, symbol) => glyph(symbol, YELLOW),
        },
    }
}
