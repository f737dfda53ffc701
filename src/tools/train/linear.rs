//! The linear scores in floating point, forwards and backwards: logistic regression for the value, and a
//! softmax over the candidates for the policy.

use super::losses::Losses;
use super::samples::Sample;
use crate::eval::features::{locality, situation};
use crate::eval::linear::layout::{self, BIASES, LOCALITY, POLICY, VALUE, VALUE_DIVISOR};
use crate::game::{Color, Point};
use crate::threats::Position;

/// Adds one sample's gradient, and returns the logit of its value.
pub fn learn(
    parameters: &[f32],
    gradient: &mut [f32],
    position: &Position,
    sample: &Sample,
    losses: &mut Losses,
) -> f32 {
    let variant = layout::of_variant(position.rule(), position.turn());
    let (weights, gradient) = (&parameters[variant.clone()], &mut gradient[variant]);
    learn_policy(weights, gradient, position, sample, losses);

    let mut inputs = [0.0; BIASES.end];
    inputs[BIASES.start + situation(position)] = 1.0;
    for point in position.empty_points().iter().filter(|&point| position.star(point).sees_stones()) {
        for term in terms(position, point).as_flattened() {
            inputs[VALUE.start + term] += 1.0 / VALUE_DIVISOR as f32;
        }
    }
    let logit = inputs.iter().zip(weights).map(|(input, weight)| input * weight).sum();
    let error = losses.judge_value(logit, sample.value);
    gradient.iter_mut().zip(inputs).for_each(|(slope, input)| *slope += error * input);
    logit
}

fn learn_policy(
    weights: &[f32],
    gradient: &mut [f32],
    position: &Position,
    sample: &Sample,
    losses: &mut Losses,
) {
    let places = |point| {
        let shapes = terms(position, point).into_iter().flatten().map(|term| POLICY.start + term);
        shapes.chain(locality(position, point).map(|place| LOCALITY.start + place))
    };
    let rate = |point| (point, places(point).map(|place| weights[place]).sum());
    let mut moves: Vec<(Point, f32)> = sample.candidates.iter().map(rate).collect();
    losses.judge_policy(&mut moves, sample.policy_weight(), |(point, logit)| (logit, *point == sample.best));
    for (point, error) in moves {
        places(point).for_each(|place| gradient[place] += error);
    }
}

fn terms(position: &Position, point: Point) -> [[usize; 6]; 2] {
    Color::BOTH.map(|color| {
        layout::terms(
            layout::made_by(color, position.patterns(), position.star(point)),
            color == position.turn(),
        )
    })
}
