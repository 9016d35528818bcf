//! Floats as costs. A map may have millions of them, too many to reduce each to a fraction.

use super::{Cost, Number, Ratio, Scale, gcd, overflow};
use crate::error::Result;

const BILLION: u64 = 1_000_000_000;
/// Above this a float has no ninth place.
const NINE_PLACES: f64 = 1e6;
/// Below this a float holds every whole number.
const EVERY_WHOLE: f64 = (1u64 << 53) as f64;

/// A float to 9 decimal places.
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    whole: u64,
    billionths: u32,
}

impl Decimal {
    /// Refuses a value that is negative, not finite or too large.
    #[inline]
    pub(crate) fn of(value: f64) -> Result<Self> {
        if (0.0..NINE_PLACES).contains(&value) {
            // A cast is quicker than `round`, and a float this small can hold the half.
            let all = (value * BILLION as f64 + 0.5) as i64 as u64;
            return Ok(Self { whole: all / BILLION, billionths: (all % BILLION) as u32 });
        }
        Self::of_other(value)
    }

    #[inline(never)]
    fn of_other(value: f64) -> Result<Self> {
        if value < EVERY_WHOLE && value as u64 as f64 == value {
            return Ok(Self { whole: value as u64, billionths: 0 });
        }
        let printed = format!("{value:.9}").parse().unwrap_or(value);
        let Ratio { above, below } = Ratio::of(Number::Real(printed))?;
        Ok(Self { whole: above / below, billionths: (above % below * (BILLION / below)) as u32 })
    }

    /// The coarsest scale at which all of these are whole.
    pub(crate) fn common_scale(values: &[f64]) -> Result<Scale> {
        let mut common = BILLION;
        for &value in values {
            common = gcd(common, Self::of(value)?.billionths.into());
            if common == 1 {
                break;
            }
        }
        Ok(Scale { unit: BILLION / common })
    }

    /// `scale` must be one that it is whole at, and no finer than billionths.
    #[inline]
    pub(crate) fn ticks(self, scale: Scale) -> Result<Cost> {
        let fraction = u64::from(self.billionths) * scale.unit / BILLION;
        let ticks = self.whole.checked_mul(scale.unit).and_then(|all| all.checked_add(fraction));
        ticks.map(Cost).ok_or_else(overflow)
    }
}

impl Ratio {
    /// `value` to 9 decimal places.
    pub(crate) fn rounded(value: f64) -> Result<Self> {
        let scale = Decimal::common_scale(&[value])?;
        Decimal::of(value)?.ticks(scale).map(|ticks| scale.ratio(ticks))
    }
}
