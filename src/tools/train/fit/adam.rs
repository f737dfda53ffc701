//! AdamW: each parameter moves by its gradient's running mean, in units of that gradient's usual size.

use anyhow::{Result, ensure};

use super::parallel::in_parallel;
use crate::simd::{Isa, dispatch};
use crate::tools::train::Design;
use crate::tools::train::network::vector::add;

const MEMORY: [f32; 2] = [0.9, 0.995];
/// Large for Adam, so that one sighting of a rare pattern does not move it as far as a thousand do.
const EPSILON: f32 = 1e-5;
const WARM_UP_STEPS: f32 = 100.0;
/// What a stored parameter can hold.
const LIMIT: f32 = 7.9;

pub struct Adam {
    pub parameters: Vec<f32>,
    pub steps: u32,
    /// Running means of the gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    decays: Vec<f32>,
}

impl Adam {
    /// `decay` multiplies that of every tensor.
    pub fn new(design: Design, parameters: Vec<f32>, decay: f32) -> Adam {
        let tensors = design.tensors().into_iter();
        let decays = tensors.flat_map(|tensor| tensor.places.map(move |_| tensor.decay * decay)).collect();
        let zeros = vec![0.0; parameters.len()];
        Adam { parameters, steps: 0, means: zeros.clone(), squares: zeros, decays }
    }

    /// `gradients` are sums, one from each thread, over this many samples in all.
    pub fn step(&mut self, gradients: &[&[f32]], samples: usize, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let corrections = MEMORY.map(|memory| 1.0 / (1.0 - memory.powf(self.steps as f32)));
        let share = self.parameters.len().div_ceil(gradients.len());
        let moments = self.means.chunks_mut(share).zip(self.squares.chunks_mut(share));
        let shares = self.parameters.chunks_mut(share).zip(self.decays.chunks(share)).zip(moments);
        in_parallel(shares.enumerate(), |(number, ((parameters, decays), (means, squares)))| {
            dispatch!(Isa::best(), |_| {
                // The tiny term keeps unused parameters out of the subnormal numbers, which are very slow.
                let mut gradient = vec![1e-15; parameters.len()];
                for sums in gradients {
                    add(
                        &mut gradient,
                        &sums[number * share..][..parameters.len()],
                        1.0 / samples.max(1) as f32,
                    );
                }
                let moments = means.iter_mut().zip(squares);
                for ((parameter, decay), (gradient, (mean, square))) in
                    parameters.iter_mut().zip(decays).zip(gradient.into_iter().zip(moments))
                {
                    *mean += (gradient - *mean) * (1.0 - MEMORY[0]);
                    *square += (gradient * gradient - *square) * (1.0 - MEMORY[1]);
                    let change = *mean * corrections[0] / ((*square * corrections[1]).sqrt() + EPSILON);
                    *parameter = (*parameter - rate * (change + decay * *parameter)).clamp(-LIMIT, LIMIT);
                }
            })
        });
    }

    /// All that the steps so far have changed.
    pub fn state(&self) -> Vec<u8> {
        let values = self.parameters.iter().chain(&self.means).chain(&self.squares);
        self.steps.to_le_bytes().into_iter().chain(values.flat_map(|value| value.to_le_bytes())).collect()
    }

    pub fn restore(&mut self, state: &[u8]) -> Result<()> {
        ensure!(state.len() == 4 * (1 + 3 * self.parameters.len()), "it is for weights of another shape");
        let words = state.as_chunks().0;
        self.steps = u32::from_le_bytes(words[0]);
        let values = self.parameters.iter_mut().chain(&mut self.means).chain(&mut self.squares);
        values.zip(&words[1..]).for_each(|(value, &word)| *value = f32::from_le_bytes(word));
        Ok(())
    }
}
