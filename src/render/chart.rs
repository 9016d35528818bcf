//! Where the parts of a line chart go, whatever the medium. Its values are on a logarithmic scale.

use super::picture::Point;
use super::ranking::ranking;

/// The area that the lines are in, and the height of a line of text.
#[derive(Clone, Copy)]
pub(super) struct ChartArea {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
    pub(super) line: f64,
}

pub(super) struct Series<'a> {
    pub(super) name: &'a str,
    /// The strategy's place among all, which gives it the same colour in every chart.
    pub(super) place: usize,
    /// There is at least one. Each is a share of the way across, and a value above zero.
    pub(super) points: Vec<Point>,
}

pub(super) struct Chart<'a> {
    /// The height of each power of ten, and its label.
    pub(super) rules: Vec<(f64, String)>,
    /// Each series with its points on the page, and the height of its name.
    pub(super) series: Vec<(Series<'a>, f64)>,
}

impl ChartArea {
    pub(super) fn across(self, share: f64) -> f64 {
        self.left + (self.right - self.left) * share
    }

    /// A value is `shown` on its axis as this says.
    pub(super) fn chart<'a>(
        self,
        mut all: Vec<Series<'a>>,
        shown: fn(f64) -> String,
    ) -> Option<Chart<'a>> {
        let powers =
            || all.iter().flat_map(|series| &series.points).map(|&(_, value)| value.log10());
        let (low, high) =
            (powers().reduce(f64::min)?.floor(), powers().reduce(f64::max)?.floor() + 1.0);
        let height = |value: f64| {
            self.bottom - (self.bottom - self.top) * (value.log10() - low) / (high - low)
        };
        let rule = |power| {
            let value = 10f64.powi(power);
            let is_lost = value < 1.0 && shown(value) == "0";
            (height(value), if is_lost { value.to_string() } else { shown(value) })
        };
        for point in all.iter_mut().flat_map(|series| &mut series.points) {
            *point = (self.across(point.0), height(point.1));
        }
        let ends = all.iter().filter_map(|series| Some(series.points.last()?.1)).collect();
        let series = all.into_iter().zip(self.spread_out(ends)).collect();
        Some(Chart { rules: (low as i32..=high as i32).map(rule).collect(), series })
    }

    /// Moves names apart until none covers another, and none is below the area.
    fn spread_out(self, mut heights: Vec<f64>) -> Vec<f64> {
        let order = ranking(&heights);
        let mut free = self.top;
        for (above, &index) in order.iter().enumerate() {
            let lowest = self.bottom - self.line * (order.len() - 1 - above) as f64;
            heights[index] = heights[index].max(free).min(lowest);
            free = heights[index] + self.line;
        }
        heights
    }
}
