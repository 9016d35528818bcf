//! Whether a token that differs from the problem's own is right all the same.

use crate::config::Leniency;
use crate::text::Tokens;

impl Leniency {
    /// Whether the token `found` will do for the one `wanted`.
    pub(crate) fn allows(self, wanted: &str, found: &str) -> bool {
        wanted == found
            || self.ignores_case && Tokens::differ_only_in_case(wanted, found)
            || self.tolerance.is_some_and(|tolerance| is_near(wanted, found, tolerance))
    }

    /// Whether `token` is a number, as this would have it.
    pub(crate) fn is_number(self, token: &str) -> bool {
        token.parse::<i64>().is_ok() || self.tolerance.is_some() && number(token).is_some()
    }
}

fn is_near(wanted: &str, found: &str, tolerance: f64) -> bool {
    // A float cannot tell long whole numbers apart.
    if let (Ok(whole), Ok(other)) = (wanted.parse::<i128>(), found.parse::<i128>())
        && number(wanted).and(number(found)).is_some()
    {
        return whole.abs_diff(other) as f64 <= tolerance * (whole as f64).abs().max(1.0);
    }
    let Some((wanted, found)) = number(wanted).zip(number(found)) else { return false };
    // An error of just the tolerance is allowed, however the floats have rounded it.
    (wanted - found).abs() <= (tolerance + 4.0 * f64::EPSILON) * wanted.abs().max(1.0)
}

/// Digits after a leading zero are a string, such as a row of a map.
fn number(token: &str) -> Option<f64> {
    let is_padded = matches!(token.as_bytes(), [b'0', b'0'..=b'9', ..]);
    token.parse().ok().filter(|number: &f64| number.is_finite() && !is_padded)
}
