//! The trainer against numerical differentiation, and against the network that plays.

use super::gradient::{POLICY_WEIGHT, Pass};
use super::samples::Sample;
use super::*;
use crate::engine::Engine;
use crate::eval::network::Network;
use crate::eval::network::layout::{PARAMETERS, SHARED_HEAD};
use crate::eval::{Evaluator, LOGIT, Model, Score};
use crate::game::testing::random_game;
use crate::game::{Rule, Setup, Size};
use crate::simd::Isa;
use crate::threats::Position;

fn sample(position: &Position, rng: &mut fastrand::Rng) -> Sample {
    let candidates = position.nearby_points();
    Sample {
        value: rng.f32(),
        played: rng.choice(candidates.iter().collect::<Vec<_>>()).unwrap(),
        candidates,
    }
}

fn learn(pass: &mut Pass, parameters: &[f32], position: &Position, sample: &Sample) -> (f32, Losses) {
    let mut losses = Losses::default();
    pass.begin(parameters);
    (pass.learn(parameters, position, sample, &mut losses), losses)
}

#[test]
fn the_gradient_matches_finite_differences() {
    let mut rng = fastrand::Rng::with_seed(13);
    let mut parameters = Trainer::new(None, 1).parameters;
    parameters.iter_mut().for_each(|parameter| *parameter += (rng.f32() - 0.5) * 0.05);
    for rule in Rule::ALL {
        let position = Position::new(&random_game(&mut rng, rule, Size::new(8, 8).unwrap(), 15).setup());
        let (sample, mut pass, mut gradient) =
            (sample(&position, &mut rng), Pass::new(rule), vec![0.0; PARAMETERS]);
        pass.rounds = false;
        learn(&mut pass, &parameters, &position, &sample);
        pass.finish(&mut gradient);
        // Drawn without regard to the gradient, so that a parameter wrongly left at zero shows as well.
        for part in [0..SHARED_HEAD.start, SHARED_HEAD, SHARED_HEAD.end..PARAMETERS] {
            let (mut error, mut size) = (0.0, 0.0);
            for _ in 0..40 {
                let nudge: Vec<(usize, f32)> = (0..part.len() / 50)
                    .map(|_| (rng.usize(part.clone()), (rng.f32() - 0.5) * 2e-3))
                    .collect();
                let [up, down] = [1.0, -1.0].map(|sign| {
                    let mut nudged = parameters.clone();
                    nudge.iter().for_each(|&(at, step)| nudged[at] += sign * step);
                    let losses = learn(&mut pass, &nudged, &position, &sample).1;
                    losses.value + f64::from(POLICY_WEIGHT) * losses.policy
                });
                let predicted: f32 = nudge.iter().map(|&(at, step)| gradient[at] * step).sum();
                error += ((up - down) / 2.0 - f64::from(predicted)).abs();
                size += f64::from(predicted.abs());
            }
            assert!(error < 0.03 * size, "{rule}, {part:?}: off by {error} in {size}");
        }
    }
}

#[test]
fn the_integer_network_follows_the_float_one_through_moves_and_undo() {
    let mut rng = fastrand::Rng::with_seed(14);
    let parameters = Trainer::new(Some(&Network::shipped()), 1).parameters;
    let mut errors = Vec::new();
    for (rule, side) in Rule::ALL.into_iter().zip([20, 26, 15, 15, 9]) {
        let size = Size::new(side, side).unwrap();
        let (mut position, mut pass) = (Position::new(&Setup::empty(rule, size)), Pass::new(rule));
        let mut evaluators = [Isa::best(), Isa::Portable]
            .map(|isa| Evaluator::new(&Model { isa, ..Model::shipped() }, &position));
        for &point in random_game(&mut rng, rule, size, 40).moves() {
            position.play(rng.choice(position.empty_points().iter().collect::<Vec<_>>()).unwrap());
            evaluators[0].value(&position);
            position.undo();
            position.play(point);
            if rng.bool() {
                continue;
            }
            let sample = sample(&position, &mut rng);
            let [fast, portable] = evaluators.each_mut().map(|evaluator| {
                let mut moves = Vec::new();
                evaluator.rate(&position, &sample.candidates, |_| 0, &mut moves);
                (evaluator.value(&position), moves)
            });
            assert_eq!(fast, portable);
            let (logit, losses) = learn(&mut pass, &parameters, &position, &sample);
            let expected = Score::estimate((logit * Score::PER_LOGIT as f32) as i32);
            errors.push((fast.0 - expected).abs());
            let odds = |only_played: bool| -> f64 {
                let moves = fast.1.iter().filter(|rated| !only_played || rated.point() == sample.played);
                moves.map(|rated| (f64::from(rated.score()) / f64::from(LOGIT)).exp()).sum()
            };
            // The trainer does not tell hopeless moves apart.
            let (surprise, expected) = ((odds(false) / odds(true)).ln().min(20.0), losses.policy.min(20.0));
            assert!(
                (surprise - expected).abs() < 0.15 + 0.02 * surprise,
                "{rule}: {surprise} is not {expected}"
            );
        }
    }
    // Rounding the weights costs most where the pool is large, as it is in these crowded positions.
    errors.sort();
    assert!(errors[errors.len() / 2] <= 5 && errors[errors.len() - 1] <= Score::PER_LOGIT / 5, "{errors:?}");
}

#[test]
fn training_from_nothing_learns_what_carries_over_to_other_games() {
    let play = SelfPlay {
        leagues: vec!["freestyle:11".parse().unwrap(), "renju:11".parse().unwrap()],
        nodes: 300,
        seed: 1,
    };
    let mut engine = Engine::new();
    let mut game = |number| {
        let opening = play.opening(&mut engine, number, 0.3);
        play.play(&mut [&mut engine], number, opening)
    };
    let games: Vec<PlayedGame> = (0..100).map(&mut game).collect();
    assert_eq!(game(7), games[7]);
    let (held_out, games) = games.split_at(20);
    let mut trainer = Trainer::new(None, 1);
    let before = trainer.measure(held_out);
    for _ in 0..8 {
        trainer.epoch(games, |_| 0.02);
    }
    let saved = Network::from_bytes(&trainer.network().to_bytes()).unwrap();
    let after = Trainer::new(Some(&saved), 1).measure(held_out);
    assert!(after.policy < 0.85 * before.policy && after.value < before.value, "{before:?} became {after:?}");
}
