//! How the expansions and the time of each strategy grow with a named value.

use crate::base::Result;
use crate::compare::Experiment;
use crate::render::chart::{Chart, ChartArea, Series};
use crate::render::experiment::{GROWTHS, Growth};
use crate::render::picture::palette::{self, FAINT, GRID, INK};
use crate::render::picture::sheet::{LINE, MARGIN, Sheet, label_width};
use crate::render::picture::{Anchor, PictureFormat};
use crate::render::ranking::ranking;

const AREA: (f64, f64) = (400.0, 320.0);
/// The room for the numbers left of a chart, and for the threads to the names on its right.
const NUMBERS: f64 = 104.0;
const THREADS: f64 = 24.0;

pub(crate) fn growth_picture(experiment: &Experiment, format: PictureFormat) -> Result<Vec<u8>> {
    let (names, (shares, is_logarithmic)) = (experiment.strategies(), spacing(experiment));
    let longest = names.iter().map(|name| label_width(name)).fold(0.0, f64::max);
    let (width, top) = (NUMBERS + AREA.0 + THREADS + longest + MARGIN, MARGIN + 3.0 * LINE);
    let (bottom, title) = (top + AREA.1.max(LINE * names.len() as f64), experiment.title());
    let size = ((2.0 * width).max(label_width(title) + 2.0 * MARGIN), bottom + 2.5 * LINE + MARGIN);
    let mut sheet = Sheet::new(format, size)?;
    sheet.text((MARGIN, MARGIN + LINE / 2.0), title, INK, Anchor::Start);
    for (index, Growth { caption, value, shown }) in GROWTHS.into_iter().enumerate() {
        let left = NUMBERS + index as f64 * width;
        let area = ChartArea { left, right: left + AREA.0, top, bottom, line: LINE };
        let order = ranking(&shares);
        let series = |(place, &name): (usize, &&'_ str)| {
            let measures = Vec::from_iter(experiment.measures(name));
            let point = |race: usize| Some((shares[race], value(measures[race]?)));
            let mut points = Vec::from_iter(order.iter().copied().filter_map(point));
            points.retain(|&(_, value)| value > 0.0);
            (!points.is_empty()).then(|| Series { name: names[place], place, points })
        };
        sheet.text((left, top - LINE), caption, INK, Anchor::Start);
        let scale = if is_logarithmic { " (logarithmic)" } else { "" };
        let axis = format!("{}{scale}", experiment.name);
        sheet.text((area.across(0.5), bottom + 2.0 * LINE), &axis, INK, Anchor::Middle);
        let mut taken = Vec::<(f64, f64)>::new();
        for (&share, (text, _)) in shares.iter().zip(&experiment.races) {
            let (x, half) = (area.across(share), label_width(text) / 2.0 + 3.0);
            sheet.line([(x, bottom), (x, bottom + 5.0)], 1.2, FAINT);
            if taken.iter().all(|&(other, its_half)| (x - other).abs() >= half + its_half) {
                sheet.text((x, bottom + LINE * 0.8), text, FAINT, Anchor::Middle);
                taken.push((x, half));
            }
        }
        let chart = area.chart(names.iter().enumerate().filter_map(series).collect(), shown);
        chart.into_iter().for_each(|chart| draw(&mut sheet, area, chart));
    }
    sheet.finish(title)
}

/// How far across each value is, and whether that is by its logarithm. Values that are not all numbers
/// are spaced evenly.
fn spacing(experiment: &Experiment) -> (Vec<f64>, bool) {
    let number = |text: &str| text.replace('_', "").parse().ok().filter(|it: &f64| it.is_finite());
    let numbers: Option<Vec<f64>> = experiment.races.iter().map(|(text, _)| number(text)).collect();
    let ends = |all: &[f64]| {
        all.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)))
    };
    let is_logarithmic =
        numbers.as_deref().map(ends).is_some_and(|(low, high)| low > 0.0 && high >= 4.0 * low);
    let mut places =
        numbers.unwrap_or_else(|| (0..experiment.races.len()).map(|at| at as f64).collect());
    if is_logarithmic {
        places.iter_mut().for_each(|place| *place = place.ln());
    }
    let (low, high) = ends(&places);
    let share = |place: f64| if high > low { (place - low) / (high - low) } else { 0.5 };
    (places.into_iter().map(share).collect(), is_logarithmic)
}

fn draw(sheet: &mut Sheet, area: ChartArea, Chart { rules, series }: Chart) {
    for (y, label) in rules {
        let y = y.floor() + 0.5;
        sheet.line([(area.left, y), (area.right, y)], 1.2, GRID);
        sheet.text((area.left - 10.0, y), &label, FAINT, Anchor::End);
    }
    for (Series { name, place, points }, y) in series {
        let colour = palette::series(place);
        let thread = [points[points.len() - 1], (area.right + THREADS - 4.0, y)];
        sheet.line(thread, 1.2, GRID);
        points.windows(2).for_each(|pair| sheet.line([pair[0], pair[1]], 2.5, colour));
        points.iter().for_each(|&point| sheet.disc(point, 4.0, colour));
        sheet.text((area.right + THREADS, y), name, colour, Anchor::Start);
    }
}
