//! How well the search's scores predict results.

use super::PlayedGame;
use crate::eval::Score;
use crate::game::Color;

/// Every estimate of the games, with what its side went on to earn.
pub fn predictions(games: &[PlayedGame]) -> Vec<(Score, f32)> {
    let of_game = |game: &PlayedGame| {
        let result =
            |ply: usize| f32::from(game.outcome.half_points(Color::after(game.opening.len() + ply))) / 2.0;
        game.moves
            .iter()
            .enumerate()
            .map(|(ply, &(_, score))| (score, result(ply)))
            .filter(|(score, _)| score.is_estimate())
            .collect::<Vec<_>>()
    };
    games.iter().flat_map(of_game).collect()
}

/// The score per logit under which the results are most likely.
pub fn best_scale(predictions: &[(Score, f32)]) -> f32 {
    let (mut low, mut high) = (20.0, 2000.0);
    while high - low > 0.1 {
        let scale = f32::midpoint(low, high);
        let overconfidence: f64 = predictions
            .iter()
            .map(|&(score, result)| {
                f64::from((score.chance_at(scale) - result) * (score - Score::DRAW) as f32)
            })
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
