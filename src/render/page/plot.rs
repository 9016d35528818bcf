//! A line for each strategy: what a query takes, against the least cost of its path.

use crate::compare::{Comparison, QueryRecord};
use crate::render::chart::{ChartArea, Series};
use crate::render::picture::Point;
use crate::render::words::{grouped, markup, rounded, width};

/// The queries are averaged in so many bands of length.
const BANDS: usize = 16;
/// The corners of the area that the lines are in.
const LEFT: f64 = 58.0;
const RIGHT: f64 = 380.0;
const TOP: f64 = 10.0;
const LEAST_HEIGHT: f64 = 240.0;
/// The height of a name, and about the width of one of its letters.
const LINE: f64 = 14.0;
const LETTER: f64 = 6.4;
/// report.css has so many colours of line. After them come dashes.
const COLOURS: usize = 7;

/// Nothing, unless the queries differ in length. The values are on a logarithmic scale.
pub(super) fn chart(
    comparison: &Comparison,
    caption: &str,
    value: fn(&QueryRecord) -> f64,
    shown: fn(f64) -> String,
) -> String {
    let points = || {
        let records = comparison.records.iter();
        records.filter_map(|record| Some((&*record.name, (record.least()?, value(record)))))
    };
    let longest = points().map(|(_, (length, _))| length).fold(0.0, f64::max);
    if points().all(|(_, (length, _))| length == longest) {
        return String::new();
    }
    let line_of = |(place, (name, _))| {
        let own = points().filter(|&(own, _)| own == name).map(|(_, point)| point);
        Series { name, place, points: means(own, longest) }
    };
    let lines = comparison.measured().enumerate().map(line_of);
    let lines: Vec<Series> = lines.filter(|line| !line.points.is_empty()).collect();
    let bottom = TOP + LEAST_HEIGHT.max(LINE * lines.len() as f64);
    let area = ChartArea { left: LEFT, right: RIGHT, top: TOP, bottom, line: LINE };
    let Some(chart) = area.chart(lines, shown) else { return String::new() };

    let mut svg = String::new();
    for (y, label) in &chart.rules {
        svg += &format!("<path class=\"rule\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/>");
        svg += &text((LEFT - 6.0, *y), "end", label);
    }
    for length in ticks(longest) {
        let label = if length >= 1000.0 { grouped(length) } else { rounded(length, 3) };
        svg += &text((area.across(length / longest), bottom + LINE), "middle", &label);
    }
    svg += &text((area.across(0.5), bottom + 2.2 * LINE), "middle", "least cost");
    for (line, y) in &chart.series {
        svg += &series(line.place, line.name, &line.points, *y);
    }
    let names =
        chart.series.iter().map(|(line, _)| width(line.name)).max().unwrap_or(0) as f64 * LETTER;
    let size = format!("0 0 {:.0} {:.0}", RIGHT + 24.0 + names, bottom + 3.0 * LINE);
    format!(
        "<figure><figcaption>{caption}</figcaption><svg class=\"plot\" viewBox=\"{size}\" role=\"img\" aria-label=\"{caption}\">\n{svg}</svg></figure>\n"
    )
}

/// The mean of the points in each band, where that is above zero. Its length is a share of the `longest`.
fn means(points: impl Iterator<Item = Point>, longest: f64) -> Vec<Point> {
    let mut bands = [[0.0; 3]; BANDS];
    for (length, value) in points {
        let band = (length / longest * BANDS as f64) as usize;
        let [count, lengths, values] = &mut bands[band.min(BANDS - 1)];
        (*count, *lengths, *values) = (*count + 1.0, *lengths + length, *values + value);
    }
    let means = bands
        .into_iter()
        .filter(|&[count, ..]| count > 0.0)
        .map(|[count, lengths, values]| (lengths / count / longest, values / count));
    means.filter(|&(_, value)| value > 0.0).collect()
}

/// Up to six round numbers, from 0 to `most`.
fn ticks(most: f64) -> impl Iterator<Item = f64> {
    let power = 10f64.powf((most / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|lead| 5.0 * lead * power >= most).unwrap_or(10.0) * power;
    (0..6).map(move |index| f64::from(index) * step).filter(move |&tick| tick <= most)
}

fn text((x, y): Point, anchor: &str, text: &str) -> String {
    let (y, text) = (y + 4.0, markup(text));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>\n")
}

/// One line, with a dot at each point, and a thread from its end to its name at the height `y`.
fn series(place: usize, name: &str, line: &[Point], y: f64) -> String {
    let points: Vec<String> = line.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    let (colour, dashes) = (place % COLOURS, ["none", "6 3", "2 3"][place / COLOURS % 3]);
    format!(
        "<g class=\"series colour-{colour}\"><path d=\"M{}\" stroke-dasharray=\"{dashes}\"/>\
         <path class=\"dots\" d=\"M{}h0\"/><path class=\"thread\" d=\"M{} {} {y:.1}\"/>{}</g>\n",
        points.join(" "),
        points.join("h0M"),
        points[points.len() - 1],
        RIGHT + 16.0,
        text((RIGHT + 20.0, y), "start", name),
    )
}
