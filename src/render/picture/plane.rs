//! Points and lines on the page.

pub(in crate::render) type Point = (f64, f64);
/// From its first point to its second.
pub(super) type Segment = [Point; 2];

pub(super) fn length(from: Point, to: Point) -> f64 {
    // Not `hypot`, whose last bit differs between platforms.
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

/// The point `distance` from `from`, on the way to `to`.
pub(super) fn towards(from: Point, to: Point, distance: f64) -> Point {
    let share = distance / length(from, to).max(1e-9);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point `distance` to the left of `from`, facing `to`.
pub(super) fn beside(from: Point, to: Point, distance: f64) -> Point {
    towards(from, (from.0 + to.1 - from.1, from.1 - to.0 + from.0), distance)
}

/// The control point of an arc.
pub(super) fn bend(from: Point, to: Point) -> Point {
    let span = length(from, to);
    beside(towards(from, to, span / 2.0), to, (span / 5.0).min(60.0))
}

pub(super) fn is_straight(first: Point, middle: Point, last: Point) -> bool {
    (length(first, middle) + length(middle, last) - length(first, last)).abs() < 1e-9
}

/// The two barbs of an arrowhead on `line`, whose tip is `short` of its end.
pub(super) fn barbs([from, to]: Segment, short: f64, size: f64) -> [Segment; 2] {
    let (tip, neck) = (towards(to, from, short), towards(to, from, short + size));
    [0.6, -0.6].map(|side| [beside(neck, tip, side * size), tip])
}
