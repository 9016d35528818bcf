//! A bar for each strategy.

use crate::compare::{Comparison, Measure};
use crate::render::words::markup;

/// Past this ratio of the longest bar to the shortest, the scale is logarithmic.
const LINEAR_RANGE: f64 = 30.0;

pub(super) fn chart(
    comparison: &Comparison,
    caption: &str,
    value: fn(&Measure) -> f64,
    shown: fn(f64) -> String,
) -> String {
    let values = || comparison.measured().map(|(name, measure)| (name, value(measure)));
    let most = values().fold(f64::MIN_POSITIVE, |most, (_, value)| most.max(value));
    let least =
        values().filter(|&(_, value)| value > 0.0).fold(most, |least, (_, value)| least.min(value));
    let is_logarithmic = most > LINEAR_RANGE * least;
    // A logarithmic scale begins at a power of ten, and has a line at each.
    let first = (least / 2.0).log10().floor();
    let decades = most.log10() - first;
    let share = |value: f64| {
        if is_logarithmic { ((value.log10() - first) / decades).max(0.0) } else { value / most }
    };
    let bar = |(name, value): (&str, f64)| {
        let (name, width) = (markup(name), 100.0 * share(value));
        format!(
            "<span>{name}</span><span class=\"track\"><span class=\"bar\" style=\"width:{width:.2}%\"></span></span>\
             <span class=\"number\">{}</span>\n",
            shown(value),
        )
    };
    let (scale, lines) = if is_logarithmic {
        let lines = format!(" style=\"--decade:{:.3}%\"", 100.0 / decades);
        (" <span class=\"aside\">each line is ten times the last</span>", lines)
    } else {
        ("", String::new())
    };
    let bars: String = values().map(bar).collect();
    format!(
        "<figure><figcaption>{caption}{scale}</figcaption><div class=\"bars\"{lines}>\n{bars}</div></figure>\n"
    )
}
