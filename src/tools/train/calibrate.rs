//! How well the search's scores predict results.

use std::ops::Range;

use super::games::PlayedGame;
use super::selfplay::EXPLORE_ONE_IN;
use crate::eval::Score;

/// The scales that are tried.
pub const SCALES: Range<f32> = 20.0..2000.0;
/// How many groups of games the jackknife leaves out in turn, and Student's t for 95% with so many.
const GROUPS: usize = 20;
const STUDENT_T: f32 = 2.093;

#[derive(Clone, Copy)]
pub struct Prediction {
    /// The place of its game among those given.
    pub game: usize,
    pub score: Score,
    /// What its side went on to earn.
    pub result: f32,
    /// How many positions it stands for.
    pub weight: f32,
}

/// Every estimate that best play followed to the end of its game. In games that explore, a long finish is less likely
/// to come through untouched, so it counts for more: unweighted, quick wins would make every lead look safe.
pub fn predictions(games: &[PlayedGame]) -> Vec<Prediction> {
    let explores = games.iter().any(|game| game.earnest_from() > 0);
    let survival = if explores { 1.0 - 1.0 / EXPLORE_ONE_IN as f32 } else { 1.0 };
    let mut predictions = Vec::new();
    for (index, game) in games.iter().enumerate() {
        let mut weight = 1.0;
        for (place, turn) in game.turns.iter().enumerate().skip(game.earnest_from()).rev() {
            if let Some(label) = turn.label.filter(|label| label.score.is_estimate()) {
                weight /= survival;
                let result = game.result(place);
                predictions.push(Prediction { game: index, score: label.score, result, weight });
            }
        }
    }
    predictions
}

/// The score per logit under which the results are most likely, if it is among the [`SCALES`].
pub fn best_scale(predictions: &[Prediction]) -> Option<f32> {
    let Range { start: mut low, end: mut high } = SCALES;
    while high - low > 0.1 {
        let scale = f32::midpoint(low, high);
        let overconfidence: f64 = predictions
            .iter()
            .map(|&Prediction { score, result, weight, .. }| {
                f64::from((score.chance_at(scale) - result) * score.units() as f32 * weight)
            })
            .sum();
        *if overconfidence > 0.0 { &mut low } else { &mut high } = scale;
    }
    (low > SCALES.start && high < SCALES.end).then_some(low)
}

/// Half the 95% interval of [`best_scale`], unless the games are too few to tell. The positions of a game share its
/// result, so the jackknife leaves out whole games.
pub fn scale_margin(predictions: &[Prediction]) -> Option<f32> {
    let without = |group| {
        let rest: Vec<_> = predictions.iter().filter(|kept| kept.game % GROUPS != group).copied().collect();
        best_scale(&rest).filter(|_| rest.len() < predictions.len())
    };
    let scales: Vec<f32> = (0..GROUPS).map(without).collect::<Option<_>>()?;
    let count = GROUPS as f32;
    let mean = scales.iter().sum::<f32>() / count;
    let squares: f32 = scales.iter().map(|scale| (scale - mean).powi(2)).sum();
    Some(STUDENT_T * (squares * (count - 1.0) / count).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::point;
    use crate::game::{Color, Outcome, Rule, Size};
    use crate::tools::train::games::Turn;

    #[test]
    fn exploring_does_not_make_a_lead_that_wins_quickly_and_loses_slowly_look_safer() {
        let mut rng = fastrand::Rng::with_seed(12);
        let (lead, level) =
            (Turn::searched(point("a1"), Score::estimate(200)), Turn::searched(point("a1"), Score::DRAW));
        let play = |number| {
            let (winner, length) = if number % 4 == 0 { (Color::White, 20) } else { (Color::Black, 2) };
            let mut turns = vec![level; length];
            turns[0] = lead;
            turns
                .iter_mut()
                .filter(|_| rng.u32(..EXPLORE_ONE_IN) == 0)
                .for_each(|turn| turn.played = point("b1"));
            PlayedGame {
                number,
                rule: Rule::Freestyle,
                size: Size::STANDARD,
                outcome: Outcome::Win(winner),
                opening: Vec::new(),
                turns,
            }
        };
        let games: Vec<PlayedGame> = (0..20_000).map(play).collect();
        let chance = Score::estimate(200).chance_at(best_scale(&predictions(&games)).unwrap());
        assert!((chance - 0.75).abs() < 0.02, "{chance}");
    }

    /// Games of ten like positions, whose results are drawn with a scale of 310.
    fn drawn(games: usize, rng: &mut fastrand::Rng) -> Vec<Prediction> {
        let draw = |game| {
            let score = Score::estimate(rng.i32(-800..=800));
            let result = f32::from(rng.f32() < score.chance_at(310.0));
            [Prediction { game, score, result, weight: 1.0 }; 10]
        };
        (0..games).flat_map(draw).collect()
    }

    #[test]
    fn it_recovers_the_scale_that_the_results_were_drawn_with() {
        let predictions = drawn(50_000, &mut fastrand::Rng::with_seed(11));
        assert!((best_scale(&predictions).unwrap() - 310.0).abs() < 10.0);
    }

    #[test]
    fn the_interval_holds_the_true_scale_about_nineteen_times_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(13);
        let holds = |_: &usize| {
            let predictions = drawn(200, &mut rng);
            (best_scale(&predictions).unwrap() - 310.0).abs() < scale_margin(&predictions).unwrap()
        };
        let held = (0..100).filter(holds).count();
        assert!((88..100).contains(&held), "{held}");
        assert_eq!(scale_margin(&drawn(GROUPS - 1, &mut rng)), None);
    }

    #[test]
    fn scores_that_are_always_right_or_always_wrong_fit_no_scale() {
        for result in [0.0, 1.0] {
            let lead = Prediction { game: 0, score: Score::estimate(100), result, weight: 1.0 };
            assert_eq!(best_scale(&[lead]), None);
        }
    }
}
