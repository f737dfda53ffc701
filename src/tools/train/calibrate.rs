//! How well the search's scores predict results.

use super::games::PlayedGame;
use crate::eval::Score;

/// Every estimate that best play followed to the end of its game, with what its side went on to earn.
pub fn predictions(games: &[PlayedGame]) -> Vec<(Score, f32)> {
    let mut predictions = Vec::new();
    for game in games {
        let turns = game.turns.iter().enumerate().skip(game.earnest_from());
        predictions.extend(turns.filter_map(|(place, turn)| Some((turn.label?.score, game.result(place)))));
    }
    predictions.retain(|(score, _)| score.is_estimate());
    predictions
}

/// The score per logit under which the results are most likely.
pub fn best_scale(predictions: &[(Score, f32)]) -> f32 {
    let (mut low, mut high) = (20.0, 2000.0);
    while high - low > 0.1 {
        let scale = f32::midpoint(low, high);
        let overconfidence: f64 = predictions
            .iter()
            .map(|&(score, result)| f64::from((score.chance_at(scale) - result) * score.units() as f32))
            .sum();
        *if overconfidence > 0.0 { &mut low } else { &mut high } = scale;
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_the_scale_that_the_results_were_drawn_with() {
        let mut rng = fastrand::Rng::with_seed(11);
        let mut draw = |score: Score| (score, f32::from(rng.f32() < score.chance_at(310.0)));
        let predictions: Vec<_> =
            (0..50_000).map(|number| draw(Score::estimate(number % 1601 - 800))).collect();
        assert!((best_scale(&predictions) - 310.0).abs() < 10.0);
    }
}
