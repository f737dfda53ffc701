//! An auxiliary head, used only in training. It predicts the searches of the next few moves from the value's last
//! hidden layer. That target has far less noise than the value's, and so teaches the layers below more from each game.

use super::vector::{add, dot};
use crate::eval::network::layout::Layout;
use crate::tools::train::losses::Losses;

/// Its parameters follow those that are stored: a weight for each unit, and a bias.
pub struct AuxiliaryHead {
    start: usize,
    gradient: Vec<f32>,
}

impl AuxiliaryHead {
    /// How much its loss counts beside the value's.
    pub const WEIGHT: f32 = 0.5;

    pub fn length(layout: &Layout) -> usize {
        layout.second.outputs + 1
    }

    pub fn new(layout: &Layout) -> AuxiliaryHead {
        AuxiliaryHead { start: layout.expert_heads.end, gradient: vec![0.0; AuxiliaryHead::length(layout)] }
    }

    /// Takes in one sample, and adds to the errors of the units.
    #[inline(always)]
    pub fn learn(
        &mut self,
        parameters: &[f32],
        units: &[f32],
        target: f32,
        errors: &mut [f32],
        losses: &mut Losses,
    ) {
        let (weights, bias) = parameters[self.start..].split_at(units.len());
        let error = AuxiliaryHead::WEIGHT * losses.judge_auxiliary(dot(weights, units) + bias[0], target);
        add(errors, weights, error);
        add(&mut self.gradient[..units.len()], units, error);
        self.gradient[units.len()] += error;
    }

    /// Hands in the gradient so far.
    pub fn finish(&mut self, gradient: &mut [f32]) {
        add(&mut gradient[self.start..], &self.gradient, 1.0);
        self.gradient.fill(0.0);
    }
}
