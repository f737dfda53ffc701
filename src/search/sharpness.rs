//! How sharp a position is, by the network's [`Spread`]. Margins are wider in a sharp position, and moves cost less depth.

use super::move_picker::ln;
use super::params::PIVOTAL_SPREAD;
use crate::eval::{LOGIT, Spread};

/// A level is a multiple of this, so that the transposition table can keep it in four bits.
const STEP: i32 = 25;
const STEPS: i32 = 16;

/// The upside and the downside as *levels*: each is its natural logarithm in hundredths, with 0 at [`PIVOTAL_SPREAD`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sharpness {
    pub up: i32,
    pub down: i32,
}

impl Sharpness {
    #[inline]
    pub fn of(spread: Spread) -> Sharpness {
        let level = |units: i32| {
            let exact = (ln(units as u32) - ln(PIVOTAL_SPREAD)) * 100 / LOGIT;
            (exact + STEP / 2).div_euclid(STEP).clamp(-STEPS / 2, STEPS / 2 - 1) * STEP
        };
        Sharpness { up: level(spread.upside), down: level(spread.downside) }
    }

    #[inline]
    pub fn mean(self) -> i32 {
        (self.up + self.down) / 2
    }

    #[inline]
    pub fn to_bits(self) -> u8 {
        let step = |level: i32| level / STEP + STEPS / 2;
        (step(self.up) * STEPS + step(self.down)) as u8
    }

    #[inline]
    pub fn from_bits(bits: u8) -> Sharpness {
        let level = |step: i32| (step - STEPS / 2) * STEP;
        Sharpness { up: level(i32::from(bits) / STEPS), down: level(i32::from(bits) % STEPS) }
    }
}

/// An amount that suits level 0, for another level. With a `power` of 100 percent it is proportional to the spread, up to
/// about four times more or less.
#[inline]
pub fn scaled(amount: i32, level: i32, power: i32) -> i32 {
    let exponent = (level * power / 100).clamp(-150, 150);
    let percent = 100 + exponent + exponent.pow(2) / 200 + exponent.pow(3) / 60_000;
    amount * percent.max(20) / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spread_survives_the_table_and_scales_a_margin_in_proportion() {
        for units in -50..1500 {
            let sharpness = Sharpness::of(Spread::new(units, 1400 - units));
            assert_eq!(Sharpness::from_bits(sharpness.to_bits()), sharpness);
            if (90..500).contains(&units) {
                let margin = scaled(PIVOTAL_SPREAD as i32, sharpness.up, 100);
                assert!((margin - units).abs() < units / 4, "{units}: {margin}");
            }
            assert_eq!(scaled(77, sharpness.up, 0), 77);
        }
    }
}
