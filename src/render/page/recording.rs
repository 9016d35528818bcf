//! The searches of a replay, packed for the page's script. recording.js describes the fields.
//!
//! It has a ceiling on its size. A search too long for its share keeps only the first expansion in each
//! square of cells, and a path loses its finest bends.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::compare::Replay;
use crate::render::figure::Figure;
use crate::render::picture::{DrawnPath, PictureLayout, heat_colours, route};
use crate::render::view::View;
use crate::rule::Heading;
use crate::strategy::{Expansion, Recording};

/// In base64, and with the largest picture of a board, this keeps a page under 5 MB.
const MOST_BYTES: usize = 2_400_000;
/// About so many expansions fit in that.
const MOST_EXPANSIONS: usize = 1_100_000;

/// The recording as base64 of gzip of JSON. `corner` is where the panel's top left is in the layout.
pub(super) fn recording(
    figure: &Figure,
    layout: &PictureLayout,
    corner: [f64; 2],
    replays: &[Replay],
) -> String {
    let (board, mut packed) = (board(figure, layout, corner), Vec::new());
    for halvings in 0..12 {
        let share = fair_share(replays, MOST_EXPANSIONS >> halvings);
        let tolerance = f64::from(halvings * halvings) / 2.0;
        let searches =
            replays.iter().map(|replay| search(figure, layout, replay, share, tolerance));
        let searches = searches.collect::<Vec<_>>().join(",");
        let text = format!("{{\"board\":{board},\"searches\":[{searches}]}}");
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
        // Writing to memory cannot fail.
        packed =
            encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap_or_default();
        if packed.len() <= MOST_BYTES {
            break;
        }
    }
    BASE64_STANDARD.encode(packed)
}

/// The most expansions that each search may keep, if the short ones leave what they do not need.
fn fair_share(replays: &[Replay], mut total: usize) -> usize {
    let mut lengths: Vec<_> = replays.iter().map(|replay| replay.recording.trace.len()).collect();
    lengths.sort_unstable();
    for (done, &length) in lengths.iter().enumerate() {
        let share = total / (lengths.len() - done);
        if length > share {
            return share;
        }
        total -= length;
    }
    usize::MAX
}

fn board(figure: &Figure, layout: &PictureLayout, [left, top]: [f64; 2]) -> Value {
    let (view, answer) = (&figure.view, figure.answer);
    let [layers, rows, cols] = view.size();
    let from = |(x, y): (f64, f64), place| {
        let centre = layout.centre(place);
        [centre.0 - x, centre.1 - y].map(|part| (part * 100.0).round() / 100.0)
    };
    let heat = figure.markings.farthest;
    json!({
        "spot": layout.spot,
        "round": view.is_hex(),
        "block": view.block,
        "size": [layers, rows, cols],
        "lines": Vec::from_iter((0..layers * rows).map(|line| from((left, top), [line / rows, line % rows, 0]))),
        "cols": Vec::from_iter((0..cols).map(|col| from(layout.centre([0; 3]), [0, 0, col]))),
        "first": view.first_numbers(),
        "naming": match view.layer_name(0) {
            _ if figure.answer_view.has_squares() => "squares",
            Some(_) => "cubes",
            None => "cells",
        },
        "unit": answer.scale.per_one(),
        "heat": heat.map(|most| json!({ "most": most.0, "colours": heat_colours() })),
    })
}

/// The expansions in view, or the first in each square of `grain` spots a side. With a grain of 0 a cell
/// may come more than once.
fn thinned<'a>(view: &View, trace: &'a [Expansion], grain: i64) -> Vec<(&'a Expansion, [i64; 3])> {
    let (side, [layers, rows, cols]) = (view.block * grain.max(1), view.size());
    let mut seen = vec![false; layers * rows * cols];
    let placed =
        trace.iter().filter_map(|expansion| Some((expansion, view.offset(expansion.node)?)));
    let is_first = |[layer, row, col]: [i64; 3], seen: &mut [bool]| {
        let square = (layer as usize * rows + (row / side) as usize) * cols + (col / side) as usize;
        !std::mem::replace(&mut seen[square], true)
    };
    placed.filter(|&(_, at)| grain == 0 || is_first(at, &mut seen)).collect()
}

/// Each number as its difference from the one before, which packs far better.
fn gaps(numbers: impl Iterator<Item = i64>) -> String {
    let (mut text, mut before) = (String::new(), 0);
    for number in numbers {
        text.push_str(itoa::Buffer::new().format(number - std::mem::replace(&mut before, number)));
        text.push(',');
    }
    format!("[{}]", text.trim_end_matches(','))
}

/// One search as JSON, with at most `share` expansions, and a path that is true to within `tolerance`.
fn search(
    figure: &Figure,
    layout: &PictureLayout,
    replay: &Replay,
    share: usize,
    tolerance: f64,
) -> String {
    let Recording { trace, states, path, cost, .. } = &replay.recording;
    let mut grain = 0;
    let mut kept = thinned(&figure.view, trace, grain);
    while kept.len() > share.max(figure.view.size()[0]) {
        grain += 1 + grain / 4;
        kept = thinned(&figure.view, trace, grain);
    }
    let column = |number: &dyn Fn(&Expansion, [i64; 3]) -> i64| {
        gaps(kept.iter().map(|&(expansion, at)| number(expansion, at)))
    };
    let DrawnPath { lines, jumps, stops } = route(figure, layout, path, tolerance);
    let [lines, jumps, stops] = [lines, jumps, stops].map(Value::from);
    let end = path.last().and_then(|&end| figure.view.offset(end)).zip(*cost);
    let end = json!(end.map(|(cell, cost)| json!({ "cell": cell, "cost": cost.real() })));
    let spelt = json!(if grain == 0 { &states[..] } else { &[] });
    format!(
        "{{\"expanded\":{},\"grain\":{},\"turns\":{},\"cells\":[{}],\"costs\":{},\"backward\":{},\
         \"states\":{},\"spelt\":{spelt},\"end\":{end},\
         \"lines\":{lines},\"jumps\":{jumps},\"stops\":{stops}}}",
        replay.expanded,
        grain.max(1),
        column(&|expansion, _| expansion.turn as i64),
        [0, 1, 2].map(|axis| column(&|_, at| at[axis])).join(","),
        column(&|expansion, _| expansion.cost.0.min(i64::MAX as u64) as i64),
        column(&|expansion, _| (expansion.heading == Heading::Backward).into()),
        column(&|expansion, _| expansion.state.map_or(-1, i64::from)),
    )
}
