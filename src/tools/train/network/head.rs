//! The dense layers of one expert, with their gradient.

use super::vector::{add, dot, keep_if};
use crate::eval::network::Expert;
use crate::eval::network::layout::{Layer, Layout};
use crate::tools::train::losses::Losses;

pub struct Head {
    pub expert: Expert,
    pub weights: Vec<f32>,
    pub gradient: Vec<f32>,
}

impl Head {
    #[inline(always)]
    pub fn new(layout: &Layout, parameters: &[f32], expert: Expert) -> Head {
        let gradient = vec![0.0; layout.shared_head.places.len()];
        let mut weights = gradient.clone();
        for part in layout.parts(expert) {
            add(&mut weights, &parameters[part], 1.0);
        }
        Head { expert, weights, gradient }
    }

    #[inline(always)]
    pub fn forward(&self, layer: &Layer, case: usize, input: &[f32]) -> Vec<f32> {
        let mut output = self.weights[layer.biases.start + case * layer.outputs..][..layer.outputs].to_vec();
        for (weights, &input) in self.weights[layer.weights.clone()].chunks_exact(layer.outputs).zip(input) {
            add(&mut output, weights, input);
        }
        output
    }

    /// Adds to the layer's gradient, and returns the error of its input.
    #[inline(always)]
    pub fn backward(&mut self, layer: &Layer, case: usize, input: &[f32], error: &[f32]) -> Vec<f32> {
        add(&mut self.gradient[layer.biases.start + case * layer.outputs..][..layer.outputs], error, 1.0);
        let weights = self.weights[layer.weights.clone()].chunks_exact(layer.outputs);
        let gradients = self.gradient[layer.weights.clone()].chunks_exact_mut(layer.outputs);
        let mut input_error = vec![0.0; layer.inputs];
        for (at, (weights, gradient)) in weights.zip(gradients).enumerate() {
            add(gradient, error, input[at]);
            input_error[at] = dot(weights, error);
        }
        input_error
    }

    /// From the first hidden layer to the value and back. Returns the value's logit and that layer's error.
    #[inline(always)]
    pub fn learn_value(
        &mut self,
        layout: &Layout,
        hidden: &[f32],
        target: f32,
        losses: &mut Losses,
    ) -> (f32, Vec<f32>) {
        let deeper = rectify(self.forward(&layout.second, 0, hidden));
        let logit = self.forward(&layout.value, 0, &deeper)[0];
        let error = self.backward(&layout.value, 0, &deeper, &[losses.judge_value(logit, target)]);
        (logit, self.backward(&layout.second, 0, hidden, &unrectify(error, &deeper)))
    }
}

#[inline(always)]
pub fn rectify(mut values: Vec<f32>) -> Vec<f32> {
    for value in &mut values {
        *value = keep_if(*value > 0.0, *value);
    }
    values
}

/// An error passes back only through the units that were active.
#[inline(always)]
pub fn unrectify(mut errors: Vec<f32>, outputs: &[f32]) -> Vec<f32> {
    for (error, &output) in errors.iter_mut().zip(outputs) {
        *error = keep_if(output > 0.0, *error);
    }
    errors
}
