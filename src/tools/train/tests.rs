//! The trainer against numerical differentiation, and against the weights that play.

use super::design::parameters_of;
use super::losses::{SPREAD_WEIGHT, TAIL};
use super::network::vector::Rounding;
use super::network::{AuxiliaryHead, Pass, random_parameters};
use super::samples::Sample;
use super::*;
use crate::engine::Engine;
use crate::eval::network::Architecture;
use crate::eval::network::factors::BLOCK_LENGTH;
use crate::eval::network::layout::Layout;
use crate::eval::{Evaluator, LOGIT, Score, Spread, UNIT, Weights};
use crate::game::testing::random_game;
use crate::game::{Rule, Setup, Size};
use crate::simd::Isa;
use crate::threats::Position;

fn sample(position: &Position, rng: &mut fastrand::Rng) -> Sample {
    let candidates = position.nearby_points();
    Sample {
        value: rng.f32(),
        near_value: rng.f32(),
        searched: 6.0 * rng.f32() - 3.0,
        best: rng.choice(candidates.iter().collect::<Vec<_>>()).unwrap(),
        candidates,
    }
}

fn learn(pass: &mut Pass, parameters: &[f32], position: &Position, sample: &Sample) -> (f32, Losses) {
    let mut losses = Losses::default();
    pass.begin(parameters, position.rule());
    (pass.learn(parameters, position, sample, &mut losses), losses)
}

/// A shape that differs from the simplest in every way, with no two sizes alike.
fn elaborate() -> Architecture {
    "width=64,first=96,second=64,products=1,experts=1,lines=1,spread=1".parse().unwrap()
}

/// Parameters of which none is zero, so that one in the wrong place shows.
fn noisy_parameters(architecture: Architecture, rng: &mut fastrand::Rng) -> Vec<f32> {
    let parameters = random_parameters(architecture, rng);
    parameters.into_iter().map(|parameter| parameter + (rng.f32() - 0.5) * 0.05).collect()
}

#[test]
fn the_gradient_matches_finite_differences() {
    let mut rng = fastrand::Rng::with_seed(15);
    for (rule, architecture) in
        Rule::ALL.into_iter().zip([Architecture::SIMPLEST, elaborate()].into_iter().cycle())
    {
        let (parameters, layout) = (noisy_parameters(architecture, &mut rng), Layout::of(architecture));
        let position = Position::new(&random_game(&mut rng, rule, Size::new(8, 8).unwrap(), 15).setup());
        let (sample, mut pass, mut gradient) = (
            sample(&position, &mut rng),
            Pass::with(architecture, Rounding { is_on: false }),
            vec![0.0; parameters.len()],
        );
        learn(&mut pass, &parameters, &position, &sample);
        pass.finish(&mut gradient);
        // Drawn without regard to the gradient, so that a parameter wrongly left at zero shows as well.
        let mut ends = vec![0, layout.blocks * BLOCK_LENGTH];
        ends.extend(layout.lines.iter().flat_map(|lines| {
            [
                lines.input_biases.start,
                lines.input_biases.end,
                lines.layer.weights.end,
                lines.layer.biases.end,
            ]
        }));
        ends.extend([layout.shared_head.end, layout.expert_heads.end, parameters.len()]);
        for part in ends.windows(2).map(|ends| ends[0]..ends[1]) {
            let (mut error, mut size) = (0.0, 0.0);
            for _ in 0..40 {
                let nudge: Vec<(usize, f32)> = (0..(part.len() / 50).max(5))
                    .map(|_| (rng.usize(part.clone()), (rng.f32() - 0.5) * 2e-3))
                    .collect();
                let [up, down] = [1.0, -1.0].map(|sign| {
                    let mut nudged = parameters.clone();
                    nudge.iter().for_each(|&(at, step)| nudged[at] += sign * step);
                    let losses = learn(&mut pass, &nudged, &position, &sample).1;
                    losses.value
                        + f64::from(AuxiliaryHead::WEIGHT) * losses.auxiliary
                        + f64::from(SPREAD_WEIGHT) * losses.spread
                        + f64::from(sample.policy_weight()) * losses.policy
                });
                let predicted: f32 = nudge.iter().map(|&(at, step)| gradient[at] * step).sum();
                error += ((up - down) / 2.0 - f64::from(predicted)).abs();
                size += f64::from(predicted.abs());
            }
            assert!(error < 0.03 * size + 1e-4, "{rule}, {part:?}: off by {error} in {size}");
        }
    }
}

#[test]
fn a_run_teaches_each_expert_what_its_samples_would_alone() {
    let mut rng = fastrand::Rng::with_seed(26);
    let (parameters, mut pass) = (noisy_parameters(elaborate(), &mut rng), Pass::new(elaborate()));
    let samples = [4, 5, 15, 30, 6, 45, 31].map(|stones| {
        let position = Position::new(&random_game(&mut rng, Rule::Renju, Size::STANDARD, stones).setup());
        (sample(&position, &mut rng), position)
    });
    let [together, alone] = [samples.len(), 1].map(|length| {
        let mut gradient = vec![0.0; parameters.len()];
        for run in samples.chunks(length) {
            pass.begin(&parameters, Rule::Renju);
            for (sample, position) in run {
                pass.learn(&parameters, position, sample, &mut Losses::default());
            }
            pass.finish(&mut gradient);
        }
        gradient
    });
    let heads = Layout::of(elaborate()).shared_head.start..parameters.len();
    assert!(heads.clone().any(|at| together[at].abs() > 0.1));
    assert!(heads.into_iter().all(|at| (together[at] - alone[at]).abs() < 1e-4));
}

#[test]
fn the_linear_gradient_matches_finite_differences() {
    let mut rng = fastrand::Rng::with_seed(15);
    let parameters: Vec<f32> =
        (0..Design::Linear.parameter_count()).map(|_| (rng.f32() - 0.5) * 0.05).collect();
    for (rule, stones) in Rule::ALL.into_iter().zip([14, 15, 14, 15, 14]) {
        let position = Position::new(&random_game(&mut rng, rule, Size::new(8, 8).unwrap(), stones).setup());
        let sample = sample(&position, &mut rng);
        let learn = |parameters: &[f32]| {
            let (mut gradient, mut losses) = (vec![0.0; parameters.len()], Losses::default());
            linear::learn(parameters, &mut gradient, &position, &sample, &mut losses);
            (gradient, losses.value + f64::from(sample.policy_weight()) * losses.policy)
        };
        for (at, slope) in learn(&parameters).0.into_iter().enumerate() {
            let [up, down] = [1e-3, -1e-3].map(|step| {
                let mut nudged = parameters.clone();
                nudged[at] += step;
                learn(&nudged).1
            });
            let measured = ((up - down) / 2e-3) as f32;
            assert!(
                (measured - slope).abs() < 1e-3 + 0.01 * slope.abs(),
                "{rule}, {at}: {slope} is not {measured}"
            );
        }
    }
}

/// How far the integer value is from the float one in the positions of random games, in rising order. A move's
/// surprise may be off by the share `slack` of itself.
fn rounding_errors(weights: Weights, slack: f64) -> Vec<i32> {
    let mut rng = fastrand::Rng::with_seed(14);
    let parameters = parameters_of(&weights);
    let mut errors = Vec::new();
    for (rule, side) in Rule::ALL.into_iter().zip([20, 26, 15, 15, 9]) {
        let size = Size::new(side, side).unwrap();
        let mut position = Position::new(&Setup::new(rule, size));
        let mut evaluators = [Isa::best(), Isa::Portable].map(|isa| Evaluator::new(&weights, isa, &position));
        for &point in random_game(&mut rng, rule, size, 40).placed() {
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
            let (logit, losses) = match Design::of(&weights) {
                Design::Network(architecture) => {
                    learn(&mut Pass::new(architecture), &parameters, &position, &sample)
                }
                Design::Linear => {
                    let (mut gradient, mut losses) = (parameters.clone(), Losses::default());
                    (linear::learn(&parameters, &mut gradient, &position, &sample, &mut losses), losses)
                }
            };
            let expected = Score::estimate((logit * Score::PER_LOGIT as f32) as i32);
            errors.push((fast.0.units() - expected.units()).abs());
            let odds = |only_played: bool| -> f64 {
                let moves = fast.1.iter().filter(|rated| !only_played || rated.point() == sample.best);
                moves.map(|rated| (f64::from(rated.score()) / f64::from(LOGIT)).exp()).sum()
            };
            // The trainer does not tell hopeless moves apart.
            let (surprise, expected) = ((odds(false) / odds(true)).ln().min(20.0), losses.policy.min(20.0));
            assert!(
                (surprise - expected).abs() < 0.15 + slack * surprise,
                "{rule}: {surprise} is not {expected}"
            );
        }
    }
    errors.sort();
    errors
}

#[test]
fn the_integer_network_follows_the_float_one_through_moves_and_undo() {
    // Rounding the weights costs most where the pool is large, as it is in these crowded positions.
    // The policy's weights are cut to bytes of one scale, which is coarse where one move stands out.
    let errors = rounding_errors(Weights::shipped(), 0.07);
    assert!(errors[errors.len() / 2] <= 5 && errors[errors.len() - 1] <= Score::PER_LOGIT / 5, "{errors:?}");
}

#[test]
fn the_integer_network_follows_the_float_one_in_any_shape() {
    let parameters = noisy_parameters(elaborate(), &mut fastrand::Rng::with_seed(25));
    let errors = rounding_errors(Design::Network(elaborate()).weights(&parameters), 0.02);
    assert!(errors[errors.len() - 1] <= 5, "{errors:?}");
}

#[test]
fn a_bias_of_the_board_lines_just_below_a_step_is_not_rounded_over_it() {
    let mut parameters = noisy_parameters(elaborate(), &mut fastrand::Rng::with_seed(27));
    let lines = Layout::of(elaborate()).lines.unwrap();
    for place in lines.input_biases.chain(lines.layer.biases) {
        parameters[place] = 4.5 / 32.0 - 1.0 / UNIT as f32;
    }
    let errors = rounding_errors(Design::Network(elaborate()).weights(&parameters), 0.02);
    assert!(errors[errors.len() - 1] <= 5, "{errors:?}");
}

#[test]
fn the_integer_linear_scores_follow_the_float_ones_through_moves_and_undo() {
    let errors = rounding_errors(Weights::linear(), 0.02);
    assert!(errors[errors.len() - 1] <= 1, "{errors:?}");
}

#[test]
fn one_evaluator_serves_one_rule_after_another() {
    let mut rng = fastrand::Rng::with_seed(16);
    for weights in [Weights::shipped(), Weights::linear()] {
        let mut reused =
            Evaluator::new(&weights, Isa::best(), &Position::new(&Setup::new(Rule::Caro, Size::STANDARD)));
        for rule in Rule::ALL {
            let position = Position::new(&random_game(&mut rng, rule, Size::STANDARD, 9).setup());
            reused.reset(&position);
            assert_eq!(
                reused.value(&position),
                Evaluator::new(&weights, Isa::best(), &position).value(&position),
                "{rule}"
            );
        }
    }
}

fn lessons(count: u32) -> Vec<PlayedGame> {
    let leagues = vec!["freestyle:11".parse().unwrap(), "renju:11".parse().unwrap()];
    let (play, mut engine) = (SelfPlay { leagues, nodes: 300, seed: 1 }, Engine::new());
    (0..count).map(|number| play.training_game(&mut engine, number)).collect()
}

#[test]
fn training_from_nothing_learns_what_carries_over_to_other_games() {
    // A game's positions share its outcome, so with few games the value only learns those by heart.
    let games = lessons(500);
    let (held_out, games) = games.split_at(100);
    for (design, rate) in [(Design::Network(Architecture::SIMPLEST), 0.02), (Design::Linear, 0.1)] {
        let schedule = Schedule { epochs: 4, rate, decay: 1.0, seed: 1 };
        let mut trainer = Trainer::new(&Start::Nothing(design), games, schedule, 2);
        let before = trainer.measure(held_out);
        while trainer.step().is_some() {}
        let saved = Weights::from_bytes(&trainer.weights().to_bytes()).unwrap();
        let after = Trainer::new(&Start::From(saved), games, schedule, 1).measure(held_out);
        let has_learned = after.policy < 0.85 * before.policy && after.value < before.value;
        assert!(has_learned && before.hits < after.hits, "{design:?}: {before:?} became {after:?}");
    }
}

#[test]
fn a_grown_network_judges_as_it_did() {
    let mut rng = fastrand::Rng::with_seed(28);
    let small = Architecture { first: 32, second: 32, spread: false, ..elaborate() };
    let before = Design::Network(small).weights(&noisy_parameters(small, &mut rng));
    let after = grown(&before, elaborate(), 1).unwrap();
    assert_eq!(Design::of(&after), Design::Network(elaborate()));
    for (rule, stones) in Rule::ALL.into_iter().zip([3, 14, 25, 44, 9]) {
        let position = Position::new(&random_game(&mut rng, rule, Size::STANDARD, stones).setup());
        let [before, after] = [&before, &after].map(|weights| {
            let (mut evaluator, mut moves) = (Evaluator::new(weights, Isa::best(), &position), Vec::new());
            evaluator.rate(&position, position.empty_points(), |_| 0, &mut moves);
            (evaluator.value(&position), moves)
        });
        assert_eq!(before, after, "{rule}");
    }
    assert!(grown(&after, elaborate(), 2).unwrap().parameters() == after.parameters());
    assert!(grown(&after, small, 1).is_err());
}

#[test]
fn the_spread_learns_where_the_tails_of_the_scores_begin() {
    let mut rng = fastrand::Rng::with_seed(29);
    let architecture = Architecture { spread: true, ..Architecture::SIMPLEST };
    let (mut parameters, mut pass) = (random_parameters(architecture, &mut rng), Pass::new(architecture));
    let position = Position::new(&random_game(&mut rng, Rule::Freestyle, Size::STANDARD, 5).setup());
    let layout = Layout::of(architecture);
    for _ in 0..400 {
        let mut gradient = vec![0.0; parameters.len()];
        pass.begin(&parameters, position.rule());
        for step in 0..20 {
            // The game is level, and the searches score evenly from -1 to 3 logits.
            let searched = (step as f32 + rng.f32()) / 5.0 - 1.0;
            let sample = Sample { value: 0.5, searched, ..sample(&position, &mut rng) };
            pass.learn(&parameters, &position, &sample, &mut Losses::default());
        }
        pass.finish(&mut gradient);
        for layer in layout.spread.iter().flatten().chain([&layout.value]) {
            let bias = layout.shared_head.start + layer.biases.start;
            parameters[bias] -= 0.05 * gradient[bias];
        }
    }
    let weights = Design::Network(architecture).weights(&parameters);
    let Spread { upside, downside } =
        Evaluator::new(&weights, Isa::best(), &position).evaluate(&position).spread;
    let expected = [3.0, 1.0].map(|end| ((end - 4.0 * TAIL) * Score::PER_LOGIT as f32) as i32);
    assert!(
        (upside - expected[0]).abs() < 15 && (downside - expected[1]).abs() < 15,
        "{upside} and {downside}"
    );
}

#[test]
fn a_checkpoint_resumes_to_the_same_weights_and_threads_change_only_the_rounding() {
    let (games, start) = (lessons(40), Start::Nothing(Design::Network(Architecture::SIMPLEST)));
    let new = |threads| {
        Trainer::new(&start, &games, Schedule { epochs: 2, rate: 0.1, decay: 1.0, seed: 1 }, threads)
    };
    let finish = |mut trainer: Trainer| {
        while trainer.step().is_some() {}
        trainer.weights().parameters().to_vec()
    };
    let (mut whole, mut resumed) = (new(3), new(3));
    assert_eq!(whole.batches_per_epoch(), 2);
    whole.step();
    resumed.resume(&whole.checkpoint()).unwrap();
    let weights = finish(whole);
    assert!(finish(resumed) == weights);
    let distance =
        |other: &[i16]| -> i32 { weights.iter().zip(other).map(|(a, b)| i32::from(a.abs_diff(*b))).sum() };
    assert!(distance(&finish(new(1))) * 100 < distance(new(1).weights().parameters()));
}
