//! Tuning all the search parameters at once by SPSA: nudge each at random, play the nudged engine against its
//! opposite, and move towards whichever won.

use fastrand::Rng;

use crate::search::Params;

/// A nudge, as a share of the parameter's range.
const NUDGE: f32 = 0.16;

pub struct Tuner {
    start: Params,
    /// Each parameter's place in its range, from 0 to 1, unless its idea is switched off.
    places: Vec<Option<f32>>,
}

/// Two opposite nudges of the current parameters.
pub struct Trial {
    pub sides: [Params; 2],
    signs: Vec<f32>,
}

impl Tuner {
    /// The parameters that `is_off` names stay as they are in `start`.
    pub fn new(mut start: Params, is_off: impl Fn(&str) -> bool) -> Tuner {
        let places = start.entries().into_iter().map(|(name, range, value)| {
            (!is_off(name)).then(|| (*value - range.start()) as f32 / (range.end() - range.start()) as f32)
        });
        Tuner { places: places.collect(), start }
    }

    /// The current parameters, as `--set` takes them.
    pub fn settings(&self) -> String {
        let mut params = self.nudged(|_| 0.0);
        let settings = params.entries().into_iter().zip(&self.places).map(|((name, _, value), place)| {
            if place.is_some() { format!("{name}={value}") } else { format!("{name}=off") }
        });
        settings.collect::<Vec<_>>().join(",")
    }

    fn nudged(&self, nudge: impl Fn(usize) -> f32) -> Params {
        let mut params = self.start.clone();
        for (at, (_, range, value)) in params.entries().into_iter().enumerate() {
            if let Some(place) = self.places[at] {
                let place = (place + nudge(at)).clamp(0.0, 1.0);
                *value = range.start() + (place * (range.end() - range.start()) as f32).round() as i32;
            }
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
            *place = place.map(|place| (place + sign * lead as f32 * rate).clamp(0.0, 1.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_climbs_to_the_value_that_wins() {
        let (mut tuner, mut rng) = (Tuner::new(Params::default(), |_| false), Rng::with_seed(8));
        for _ in 0..500 {
            let trial = tuner.trial(&mut rng);
            let [first, second] = trial.sides.each_ref().map(|params| (params.aspiration - 40).abs());
            tuner.learn(&trial, (second - first).signum(), 0.005);
        }
        assert!((tuner.nudged(|_| 0.0).aspiration - 40).abs() <= 2);
    }

    #[test]
    fn an_idea_that_is_off_is_off_on_both_sides_of_every_trial() {
        let (mut start, mut rng) = (Params::default(), Rng::with_seed(8));
        let off = ["razor_base", "lmr_scale"];
        off.iter().for_each(|name| start.set(name, "off").unwrap());
        let mut tuner = Tuner::new(start, |name| off.contains(&name));
        for _ in 0..20 {
            let trial = tuner.trial(&mut rng);
            assert!(trial.sides.iter().all(|side| (side.razor_base, side.lmr_scale) == (9999, 0)));
            tuner.learn(&trial, 1, 0.05);
        }
    }
}
