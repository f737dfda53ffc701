//! Tuning all the search parameters at once by SPSA: nudge each at random, play the nudged engine against its
//! opposite, and move towards whichever won.

use fastrand::Rng;

use crate::search::Params;

/// A nudge, as a share of the parameter's range.
const NUDGE: f32 = 0.16;

pub struct Tuner {
    /// Each parameter's place in its range, from 0 to 1.
    places: Vec<f32>,
}

/// Two opposite nudges of the current parameters.
pub struct Trial {
    pub sides: [Params; 2],
    signs: Vec<f32>,
}

impl Tuner {
    pub fn new(mut start: Params) -> Tuner {
        let places = start
            .entries()
            .into_iter()
            .map(|(_, range, value)| (*value - range.start()) as f32 / (range.end() - range.start()) as f32);
        Tuner { places: places.collect() }
    }

    pub fn params(&self) -> Params {
        self.nudged(|_| 0.0)
    }

    fn nudged(&self, nudge: impl Fn(usize) -> f32) -> Params {
        let mut params = Params::default();
        for (at, (_, range, value)) in params.entries().into_iter().enumerate() {
            let place = (self.places[at] + nudge(at)).clamp(0.0, 1.0);
            *value = range.start() + (place * (range.end() - range.start()) as f32).round() as i32;
        }
        params
    }

    pub fn trial(&self, rng: &mut Rng) -> Trial {
        let signs: Vec<f32> = self.places.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
        Trial { sides: [NUDGE, -NUDGE].map(|nudge| self.nudged(|at| signs[at] * nudge)), signs }
    }

    /// `lead` is the first side's wins less its losses, and `rate` the share of the range that one is worth.
    pub fn learn(&mut self, trial: &Trial, lead: i32, rate: f32) {
        for (place, sign) in self.places.iter_mut().zip(&trial.signs) {
            *place = (*place + sign * lead as f32 * rate).clamp(0.0, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_to_the_value_that_wins() {
        let (mut tuner, mut rng) = (Tuner::new(Params::default()), Rng::with_seed(8));
        for _ in 0..500 {
            let trial = tuner.trial(&mut rng);
            let [first, second] = trial.sides.each_ref().map(|params| (params.aspiration - 40).abs());
            tuner.learn(&trial, (second - first).signum(), 0.005);
        }
        assert!((tuner.params().aspiration - 40).abs() <= 2);
    }
}
