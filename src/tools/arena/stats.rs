//! Elo and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent; the pairs are.

use serde::Serialize;

/// The chance of each kind of wrong verdict.
const SPRT_ERROR: f64 = 0.05;
pub const Z_95: f64 = 1.959964;

/// How many pairs gave the first engine 0, 1, 2, 3 and 4 half points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// Elo is infinite where the score or an end of its interval reaches 0 or 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub score: f64,
    pub score_interval: [f64; 2],
    pub elo: f64,
    pub elo_interval: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The lower Elo fits.
    H0,
    /// The higher Elo fits.
    H1,
    Undecided,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The log-likelihood ratio, which decides the test when it leaves ± `bound`.
    pub llr: f64,
    pub bound: f64,
    pub verdict: Verdict,
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Pentanomial {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// Sums a function of each pair's score, from 0 to 1.
    pub fn sum_over(self, of: impl Fn(f64) -> f64) -> f64 {
        (0..5).map(|bin| self.0[bin] as f64 * of(bin as f64 / 4.0)).sum()
    }

    /// The mean and variance of a pair's score, with this many imagined pairs at each extreme.
    fn moments(mut self, imagined: u64) -> (f64, f64) {
        self.0[0] += imagined;
        self.0[4] += imagined;
        let mean = self.sum_over(|score| score) / self.count() as f64;
        (mean, self.sum_over(|score| (score - mean).powi(2)) / self.count() as f64)
    }

    pub fn estimate(self) -> Option<Estimate> {
        (self.count() > 0).then(|| {
            let (score, variance) = self.moments(0);
            // Pairs that all ended alike show no spread, which is no reason to be certain.
            let variance = if variance > 0.0 { variance } else { self.moments(1).1 };
            let margin = Z_95 * (variance / self.count() as f64).sqrt();
            let score_interval = [score - margin, score + margin].map(|end| end.clamp(0.0, 1.0));
            Estimate { score, score_interval, elo: elo(score), elo_interval: score_interval.map(elo) }
        })
    }

    /// The generalised SPRT in its normal approximation. One imagined pair at each extreme keeps a lucky
    /// start, with hardly any variance, from ending the test.
    pub fn sprt(self, elo0: f64, elo1: f64) -> Sprt {
        let (mean, variance) = self.moments(1);
        let (low, high) = (expected_score(elo0), expected_score(elo1));
        // Adding zero turns the -0 of no pairs into 0.
        let llr = self.count() as f64 * (high - low) * (2.0 * mean - low - high) / (2.0 * variance) + 0.0;
        let bound = ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln();
        let verdict = if llr.abs() < bound {
            Verdict::Undecided
        } else if llr > 0.0 {
            Verdict::H1
        } else {
            Verdict::H0
        };
        Sprt { elo0, elo1, llr, bound, verdict }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values come from Python's `statistics` module, applied to the list of pair scores.
    #[test]
    fn figures_match_an_independent_calculation() {
        let pairs = Pentanomial([12, 30, 101, 45, 25]);
        let (estimate, sprt) = (pairs.estimate().unwrap(), pairs.sprt(0.0, 20.0));
        let found = [
            estimate.score,
            estimate.elo,
            estimate.elo_interval[0],
            estimate.elo_interval[1],
            sprt.llr,
            sprt.bound,
        ];
        for (found, expected) in
            found.into_iter().zip([0.54812, 33.54246, 9.99689, 57.39973, 3.14311, 2.94444])
        {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
    }

    #[test]
    fn a_few_equal_pairs_give_no_certainty() {
        let estimate = Pentanomial([0, 0, 3, 0, 0]).estimate().unwrap();
        assert!(estimate.elo == 0.0 && estimate.elo_interval[1] > 100.0);
        assert_eq!(Pentanomial([0, 0, 0, 0, 3]).sprt(0.0, 20.0).verdict, Verdict::Undecided);
        assert!(Pentanomial::default().estimate().is_none());
    }

    #[test]
    fn the_sprt_errs_about_one_time_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(9);
        // Each opening favours one colour by `bias`, which is what makes the games of a pair dependent.
        for (draws, bias) in [(0.0, 0.0), (0.0, 0.3), (0.5, 0.1)] {
            for (true_elo, wrong) in [(0.0, Verdict::H1), (30.0, Verdict::H0)] {
                let mut game = |score: f64| match rng.f64() {
                    luck if luck < score - draws / 2.0 => 2,
                    luck => usize::from(luck < score + draws / 2.0),
                };
                let test = |_: &u32| {
                    let mut pairs = Pentanomial::default();
                    while pairs.sprt(0.0, 30.0).verdict == Verdict::Undecided {
                        pairs.0[game(expected_score(true_elo) + bias)
                            + game(expected_score(true_elo) - bias)] += 1;
                    }
                    pairs.sprt(0.0, 30.0).verdict == wrong
                };
                let errors = (0..2000).filter(test).count();
                assert!(
                    (60..=130).contains(&errors),
                    "{errors} in 2000 at {true_elo} Elo, draws {draws}, bias {bias}"
                );
            }
        }
    }
}
