//! Directions, and the angles between them.

use super::{Lattice, Offset};
use crate::base::gcd;

/// `by` in lowest terms.
pub(crate) fn direction(by: Offset) -> Offset {
    let common = by.parts().into_iter().fold(0, |common, part| gcd(common, part.unsigned_abs()));
    let [layer, row, col] = by.parts().map(|part| part / common.max(1) as i64);
    Offset::cubic(layer, row, col)
}

/// The angle between two offsets in whole degrees: 0 or 180 only when it is exactly so, and 0 if
/// either is zero.
pub(crate) fn angle(lattice: Lattice, one: Offset, other: Offset) -> i64 {
    let (one, other) = (direction(one), direction(other));
    if one == other || one == Offset::ZERO || other == Offset::ZERO {
        return 0;
    }
    if one == -other {
        return 180;
    }
    let [a, b] = [one, other].map(|by| {
        let [layer, row, col] = by.parts().map(|part| part as f64);
        let is_hex = lattice.is_hex();
        if is_hex { [0.0, row * 0.75f64.sqrt(), col + row / 2.0] } else { [layer, row, col] }
    });
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let cosine = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    (cosine.clamp(-1.0, 1.0).acos().to_degrees().round() as i64).clamp(1, 179)
}
