//! The dense layers of one expert, with their gradient.

use super::vector::{add, dot, keep_if};
use crate::eval::network::Expert;
use crate::eval::network::layout::{Layer, Layout};

pub struct FloatHead {
    pub expert: Expert,
    pub weights: Vec<f32>,
    pub gradient: Vec<f32>,
}

impl FloatHead {
    #[inline(always)]
    pub fn new(layout: &Layout, parameters: &[f32], expert: Expert) -> FloatHead {
        let gradient = vec![0.0; layout.shared_head.len()];
        let mut weights = gradient.clone();
        for part in layout.parts(expert) {
            add(&mut weights, &parameters[part], 1.0);
        }
        FloatHead { expert, weights, gradient }
    }

    #[inline(always)]
    pub fn forward(&self, layer: &Layer, case: usize, input: &[f32]) -> Vec<f32> {
        let mut output = self.weights[layer.biases.start + case * layer.outputs..][..layer.outputs].to_vec();
        if let [only] = &mut output[..] {
            *only += dot(&self.weights[layer.weights.clone()], input);
            return output;
        }
        for (weights, &input) in self.weights[layer.weights.clone()].chunks_exact(layer.outputs).zip(input) {
            add(&mut output, weights, input);
        }
        output
    }

    /// Adds to the layer's gradient, and returns the error of its input.
    #[inline(always)]
    pub fn backward(&mut self, layer: &Layer, case: usize, input: &[f32], error: &[f32]) -> Vec<f32> {
        add(&mut self.gradient[layer.biases.start + case * layer.outputs..][..layer.outputs], error, 1.0);
        let mut input_error = vec![0.0; layer.inputs];
        if let &[only] = error {
            add(&mut self.gradient[layer.weights.clone()], input, only);
            add(&mut input_error, &self.weights[layer.weights.clone()], only);
            return input_error;
        }
        let weights = self.weights[layer.weights.clone()].chunks_exact(layer.outputs);
        let gradients = self.gradient[layer.weights.clone()].chunks_exact_mut(layer.outputs);
        for (at, (weights, gradient)) in weights.zip(gradients).enumerate() {
            add(gradient, error, input[at]);
            input_error[at] = dot(weights, error);
        }
        input_error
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
