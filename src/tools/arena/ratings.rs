//! One rating for each engine of a field, fitted to all the pairs of games at once.
//!
//! The model is Elo's: a difference in rating gives an expected score. The fit makes each engine's expected
//! total equal its real one. The intervals come from how widely the pairs really scatter round the fit, so
//! draws and lopsided openings, which narrow that scatter, need no model of their own.

use serde::Serialize;

use super::stats::{Pentanomial, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Imagined level pairs for each free rating, spread over the meetings. They keep a perfect score's rating finite.
const PRIOR_PAIRS: f64 = 0.25;
/// What a guess at the scatter is worth beside the evidence: the variance of two pairs of level games.
const PRIOR_VARIANCE: f64 = 0.25;
const MAX_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rating {
    /// Against the average of the field.
    pub elo: f64,
    pub elo_interval: [f64; 2],
}

/// Two engines, with their pairs as the first sees them.
pub type Meeting = ([usize; 2], Pentanomial);
type Matrix = Vec<Vec<f64>>;

/// The ratings in the engines' order, unless some engine is not yet linked to the rest by a pair.
pub fn fit(engines: usize, meetings: &[Meeting]) -> Option<Vec<Rating>> {
    let meetings: Vec<Meeting> = meetings.iter().copied().filter(|(_, pairs)| pairs.count() > 0).collect();
    if !is_linked(engines, &meetings) {
        return None;
    }
    let field = Tournament { prior: PRIOR_PAIRS * (engines - 1) as f64 / meetings.len() as f64, meetings };
    let mut logits = vec![0.0; engines];
    // Newton's method, in steps short enough not to overshoot.
    for _ in 0..MAX_STEPS {
        let surplus = field.surplus(&logits);
        let step: Vec<f64> = field.response(&logits).iter().map(|row| dot(row, &surplus)).collect();
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        logits.iter_mut().zip(step).for_each(|(logit, part)| *logit += part / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    let variances = field.variances(&logits);
    let rating = |(row, logit): (&Vec<f64>, &f64)| {
        let parts = field.meetings.iter().zip(&variances);
        let variance: f64 = parts.map(|(([a, b], _), variance)| (row[*a] - row[*b]).powi(2) * variance).sum();
        let (elo, margin) = (ELO_PER_LOGIT * logit, ELO_PER_LOGIT * Z_95 * variance.sqrt());
        Rating { elo, elo_interval: [elo - margin, elo + margin] }
    };
    Some(field.response(&logits).iter().zip(&logits).map(rating).collect())
}

struct Tournament {
    meetings: Vec<Meeting>,
    /// Imagined pairs in each meeting.
    prior: f64,
}

impl Tournament {
    /// How much more each engine has scored than the ratings expect.
    fn surplus(&self, logits: &[f64]) -> Vec<f64> {
        let mut surplus = vec![0.0; logits.len()];
        for &([a, b], pairs) in &self.meetings {
            let expected = expected(logits, [a, b]);
            let more = pairs.sum_over(|score| score - expected) + self.prior * (0.5 - expected);
            surplus[a] += more;
            surplus[b] -= more;
        }
        surplus
    }

    /// How far each rating moves for a point more of each engine: the inverse of the model's slopes.
    fn response(&self, logits: &[f64]) -> Matrix {
        // Only differences matter, so the slopes alone have no inverse. The ones pin the average at zero.
        let mut slopes = vec![vec![1.0; logits.len()]; logits.len()];
        for &([a, b], pairs) in &self.meetings {
            let expected = expected(logits, [a, b]);
            let slope = (pairs.count() as f64 + self.prior) * expected * (1.0 - expected);
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                slopes[row][column] += sign * slope;
            }
        }
        invert(slopes)
    }

    /// The variance of each meeting's total score. It is that of independent games, scaled by the scatter that
    /// the meeting shows or, as far as it is too short or too one-sided to show any, that the field does.
    fn variances(&self, logits: &[f64]) -> Vec<f64> {
        // The fit hugs the data, by one pair for each free rating.
        let hugging = (logits.len() - 1) as f64 / self.meetings.len() as f64;
        let measure = |&(engines, pairs): &Meeting| {
            let (expected, count) = (expected(logits, engines), pairs.count() as f64);
            let of_a_pair = expected * (1.0 - expected) / 2.0;
            let seen = pairs.sum_over(|score| (score - expected).powi(2));
            [seen, (count - hugging) * of_a_pair, (count + self.prior) * of_a_pair]
        };
        let measures: Vec<[f64; 3]> = self.meetings.iter().map(measure).collect();
        let scale =
            |seen: f64, due: f64, guess: f64| (seen + PRIOR_VARIANCE * guess) / (due + PRIOR_VARIANCE);
        let total = |part: usize| measures.iter().map(|measure| measure[part]).sum();
        let of_the_field = scale(total(0), total(1), 1.0);
        measures.iter().map(|&[seen, due, plain]| plain * scale(seen, due, of_the_field)).collect()
    }
}

fn expected(logits: &[f64], [a, b]: [usize; 2]) -> f64 {
    1.0 / (1.0 + (logits[b] - logits[a]).exp())
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn is_linked(engines: usize, meetings: &[Meeting]) -> bool {
    let mut groups: Vec<usize> = (0..engines).collect();
    for &([a, b], _) in meetings {
        let (kept, merged) = (groups[a], groups[b]);
        groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
    }
    groups.iter().all(|&group| group == groups[0])
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no pivot need be chosen.
fn invert(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0);
        let lead: Vec<f64> = matrix[place].iter().map(|entry| entry / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&lead).for_each(|(entry, lead)| *entry -= factor * lead);
        }
        matrix[place] = lead;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::arena::Plan;
    use crate::tools::arena::plan::tests::plan;
    use crate::tools::arena::stats::expected_score;

    #[test]
    fn exact_scores_give_back_their_ratings() {
        // Odds of 3 to 1, 3 to 1 and 9 to 1: steps of 400 log 3, which is 190.85.
        let three_to_one = Pentanomial([0, 0, 0, 10_000, 0]);
        let meetings =
            [([0, 1], three_to_one), ([1, 2], three_to_one), ([0, 2], Pentanomial([1000, 0, 0, 0, 9000]))];
        for (rating, expected) in fit(3, &meetings).unwrap().iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.elo - expected).abs() < 0.02, "{rating:?}");
        }
    }

    #[test]
    fn a_perfect_score_is_finite_and_uncertain_and_an_unlinked_field_has_no_ratings() {
        let meetings = [([0, 1], Pentanomial([0, 0, 0, 0, 20])), ([1, 2], Pentanomial([5, 0, 10, 0, 5]))];
        let Rating { elo, elo_interval: [least, most] } = fit(3, &meetings).unwrap()[0];
        assert!((400.0..800.0).contains(&elo) && least > 0.0 && most - least > 600.0, "{elo} {least} {most}");
        assert!(
            fit(4, &meetings).is_none() && fit(3, &[meetings[0], ([1, 2], Pentanomial::default())]).is_none()
        );
    }

    /// Run with `--nocapture` to see the shares.
    #[test]
    fn the_intervals_hold_the_true_ratings_95_times_in_100() {
        const FIELDS: usize = 500;
        let mut rng = fastrand::Rng::with_seed(17);
        // `draws` and `bias`, which is how far an opening favours one colour, are shares of the most there could be.
        for (truth, gauntlet, pairs, draws, bias) in [
            (&[-100.0, 0.0, 100.0][..], false, 10, 0.0, 0.0),
            (&[-150.0, -20.0, 30.0, 140.0], false, 100, 0.0, 0.0),
            (&[-150.0, -20.0, 30.0, 140.0], false, 50, 0.6, 0.0),
            (&[-150.0, -20.0, 30.0, 140.0], false, 50, 0.2, 0.7),
            (&[-500.0, -200.0, 0.0, 50.0, 150.0, 500.0], false, 10, 0.1, 0.3),
            (&[0.0, -200.0, -50.0, 80.0, 170.0], true, 50, 0.1, 0.3),
        ] {
            let pairings = Plan { gauntlet, ..plan(truth.len(), 2) }.pairings();
            let mut game = |score: f64| {
                let (luck, half_draws) = (rng.f64(), draws * score.min(1.0 - score));
                usize::from(luck < score - half_draws) + usize::from(luck < score + half_draws)
            };
            let mut meet = |&[a, b]: &[usize; 2]| {
                let (score, mut tally) = (expected_score(truth[a] - truth[b]), Pentanomial::default());
                let lean = bias * score.min(1.0 - score);
                (0..pairs).for_each(|_| tally.0[game(score + lean) + game(score - lean)] += 1);
                ([a, b], tally)
            };
            let mut held = 0;
            for _ in 0..FIELDS {
                let ratings = fit(truth.len(), &pairings.iter().map(&mut meet).collect::<Vec<_>>()).unwrap();
                let intervals = ratings.iter().map(|rating| rating.elo_interval).zip(truth);
                held += intervals.filter(|([least, most], truth)| (least..=most).contains(truth)).count();
            }
            let share = held as f64 / (FIELDS * truth.len()) as f64;
            println!("{share:.3} of {truth:?}: {pairs} pairs, draws {draws}, bias {bias}");
            assert!((0.93..0.975).contains(&share));
        }
    }
}
