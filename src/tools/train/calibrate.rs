//! How well the search's scores predict results.

use super::games::PlayedGame;
use super::selfplay::EXPLORE_ONE_IN;
use crate::eval::Score;

pub struct Prediction {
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
    for game in games {
        let mut weight = 1.0;
        for (place, turn) in game.turns.iter().enumerate().skip(game.earnest_from()).rev() {
            if let Some(label) = turn.label.filter(|label| label.score.is_estimate()) {
                weight /= survival;
                predictions.push(Prediction { score: label.score, result: game.result(place), weight });
            }
        }
    }
    predictions
}

/// The score per logit under which the results are most likely.
pub fn best_scale(predictions: &[Prediction]) -> f32 {
    let (mut low, mut high) = (20.0, 2000.0);
    while high - low > 0.1 {
        let scale = f32::midpoint(low, high);
        let overconfidence: f64 = predictions
            .iter()
            .map(|&Prediction { score, result, weight }| {
                f64::from((score.chance_at(scale) - result) * score.units() as f32 * weight)
            })
            .sum();
        *if overconfidence > 0.0 { &mut low } else { &mut high } = scale;
    }
    low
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
        let chance = Score::estimate(200).chance_at(best_scale(&predictions(&games)));
        assert!((chance - 0.75).abs() < 0.02, "{chance}");
    }

    #[test]
    fn it_recovers_the_scale_that_the_results_were_drawn_with() {
        let mut rng = fastrand::Rng::with_seed(11);
        let mut draw = |score: Score| Prediction {
            score,
            result: f32::from(rng.f32() < score.chance_at(310.0)),
            weight: 1.0,
        };
        let predictions: Vec<_> =
            (0..50_000).map(|number| draw(Score::estimate(number % 1601 - 800))).collect();
        assert!((best_scale(&predictions) - 310.0).abs() < 10.0);
    }
}
