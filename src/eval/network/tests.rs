//! The incremental network against a fresh one, and its symmetries.

use fastrand::Rng;

use super::layout::Layout;
use super::*;
use crate::eval::{Evaluation, Evaluator, Weights};
use crate::game::testing::random_game;
use crate::game::{Point, Setup, Size};
use crate::simd::Isa;

/// Random parameters, large enough to reach every clamp.
fn noisy(rng: &mut Rng) -> Weights {
    let architecture = "width=64,products=1,lines=1,spread=1".parse().unwrap();
    let parameters = (0..Layout::of(architecture).expert_heads.end).map(|_| rng.i16(-700..=700)).collect();
    Weights::Network(Arc::new(Network::new(architecture, parameters)))
}

/// The evaluation, and the score of every empty point.
fn judgement(evaluator: &mut Evaluator, position: &Position) -> (Evaluation, Vec<(Point, i32)>) {
    let mut moves = Vec::new();
    evaluator.rate(position, position.empty_points(), |_| 0, &mut moves);
    (evaluator.evaluate(position), moves.iter().map(|scored| (scored.point(), scored.score())).collect())
}

/// In the portable code, so that it is a check on the vector instructions too.
fn fresh_judgement(weights: &Weights, setup: &Setup) -> (Evaluation, Vec<(Point, i32)>) {
    let position = Position::new(setup);
    judgement(&mut Evaluator::new(weights, Isa::Portable, &position), &position)
}

#[test]
fn moves_and_undo_leave_exactly_what_a_refresh_finds() {
    let mut rng = Rng::with_seed(31);
    let weights = noisy(&mut rng);
    for (rule, (width, height)) in Rule::ALL.into_iter().zip([(26, 26), (5, 26), (15, 15), (26, 7), (9, 9)]) {
        let setup = random_game(&mut rng, rule, Size::new(width, height).unwrap(), 6).setup();
        let (mut position, mut line) = (Position::new(&setup), Vec::new());
        let mut evaluator = Evaluator::new(&weights, Isa::best(), &position);
        for _ in 0..150 {
            if rng.u8(..5) < 2 && line.pop().is_some() {
                position.undo();
            } else {
                line.push(rng.choice(position.empty_points().iter().collect::<Vec<_>>()).unwrap());
                position.play(line[line.len() - 1]);
            }
            if rng.bool() {
                let expected = fresh_judgement(&weights, &setup.clone().after(&line));
                assert!(judgement(&mut evaluator, &position) == expected, "{rule}: {line:?}");
            }
        }
    }
}

#[test]
fn many_moves_are_followed_at_once_and_taken_back_one_by_one() {
    let mut rng = Rng::with_seed(34);
    for weights in [noisy(&mut rng), Weights::linear()] {
        for (rule, side) in [(Rule::Freestyle, 26), (Rule::Standard, 12)] {
            let setup = random_game(&mut rng, rule, Size::new(side, side).unwrap(), 3).setup();
            let mut position = Position::new(&setup);
            let mut evaluator = Evaluator::new(&weights, Isa::best(), &position);
            let mut line = rng.choose_multiple(position.empty_points(), 70);
            rng.shuffle(&mut line);
            line.iter().for_each(|&point| position.play(point));
            while !line.is_empty() {
                let expected = fresh_judgement(&weights, &setup.clone().after(&line));
                assert!(judgement(&mut evaluator, &position) == expected, "{rule}: {line:?}");
                line.pop();
                position.undo();
            }
        }
    }
}

#[test]
fn only_the_tables_of_the_rules_used_last_are_kept() {
    let Weights::Network(network) = noisy(&mut Rng::with_seed(33)) else { unreachable!() };
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Freestyle, Rule::Renju];
    let tables = rules.map(|rule| Arc::downgrade(&network.tables(rule)));
    assert_eq!(tables.map(|tables| tables.upgrade().is_some()), [true, false, true, true]);
}

#[test]
fn mirror_images_are_judged_alike_and_so_are_boards_with_more_room() {
    let mut rng = Rng::with_seed(32);
    let weights = noisy(&mut rng);
    for rule in Rule::ALL {
        let game = random_game(&mut rng, rule, Size::new(6, 6).unwrap(), 9);
        // Ten points from every edge, no point that sees a stone sees an edge.
        let judge = |side: usize, image: &dyn Fn(usize, usize) -> (usize, usize)| {
            let moved = |point: &Point| image(point.x() + 10, point.y() + 10);
            let stones: Vec<Point> = game.placed().iter().map(moved).map(|(x, y)| Point::new(x, y)).collect();
            let setup = Setup::new(rule, Size::new(side, side).unwrap()).after(&stones);
            let (value, moves) = fresh_judgement(&weights, &setup);
            let score = |point| {
                moves.iter().find(|(found, _)| (found.x(), found.y()) == moved(&point)).map(|found| found.1)
            };
            (value, Size::new(6, 6).unwrap().points().map(score).collect::<Vec<_>>())
        };
        let plain = judge(26, &|x, y| (x, y));
        assert!(plain == judge(26, &|x, y| (25 - x, y)) && plain == judge(26, &|x, y| (y, x)), "{rule}");
        // Freestyle sees four points, not five.
        assert!(rule != Rule::Freestyle || plain == judge(22, &|x, y| (x - 2, y - 2)));
    }
}
