//! AdamW, by which each parameter moves by its gradient's running mean, in units of that gradient's usual size; and
//! [Muon](super::muon) for the matrices.

use anyhow::{Result, ensure};

use super::muon::orthogonal_step;
use super::parallel::in_parallel;
use crate::simd::{Isa, dispatch};
use crate::tools::train::design::{Design, Tensor};
use crate::tools::train::network::vector::add;

const MEMORY: [f32; 2] = [0.9, 0.995];
/// Large for Adam, so that one sighting of a rare pattern does not move it as far as a thousand do.
const EPSILON: f32 = 1e-5;
const WARM_UP_STEPS: f32 = 100.0;
/// What a stored parameter can hold.
const LIMIT: f32 = 7.9;
/// Long tensors are worked on in pieces that fit the cache, which the threads share out.
const PIECE: usize = 2048;

pub struct Optimiser {
    pub parameters: Vec<f32>,
    pub steps: u32,
    /// Running means of the gradient and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    pieces: Vec<Tensor>,
}

impl Optimiser {
    /// `decay` multiplies that of every tensor.
    pub fn new(design: Design, parameters: Vec<f32>, decay: f32) -> Optimiser {
        let mut pieces = Vec::new();
        for tensor in design.tensors() {
            let length = if tensor.columns.is_some() { tensor.length } else { PIECE };
            let piece = |start| Tensor {
                length: length.min(tensor.length - start),
                decay: tensor.decay * decay,
                ..tensor
            };
            pieces.extend((0..tensor.length).step_by(length).map(piece));
        }
        let zeros = vec![0.0; parameters.len()];
        Optimiser { parameters, steps: 0, means: zeros.clone(), squares: zeros, pieces }
    }

    /// `gradients` are sums, one from each thread, over this many samples in all.
    pub fn step(&mut self, gradients: &[&[f32]], samples: usize, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let corrections = MEMORY.map(|memory| 1.0 / (1.0 - memory.powf(self.steps as f32)));
        let mut shares: Vec<Vec<_>> = gradients.iter().map(|_| Vec::new()).collect();
        let (mut rest, mut start) =
            ([&mut self.parameters, &mut self.means, &mut self.squares].map(|all| &mut all[..]), 0);
        for (number, piece) in self.pieces.iter().enumerate() {
            let state =
                rest.each_mut().map(|rest| rest.split_off_mut(..piece.length).expect("the tensors fit"));
            shares[number % gradients.len()].push((start, piece, state));
            start += piece.length;
        }
        in_parallel(shares.into_iter(), |share| {
            dispatch!(Isa::best(), |_| {
                for (start, piece, [parameters, means, squares]) in share {
                    // The tiny term keeps unused parameters out of the subnormal numbers, which are very slow.
                    let mut steps = vec![1e-15; piece.length];
                    for sums in gradients {
                        add(&mut steps, &sums[start..start + piece.length], 1.0 / samples.max(1) as f32);
                    }
                    match piece.columns {
                        Some(columns) => orthogonal_step(&mut steps, means, columns),
                        None => adam_step(&mut steps, means, squares, corrections),
                    }
                    let (rate, decay) = (rate * piece.rate, piece.decay);
                    for (parameter, step) in parameters.iter_mut().zip(steps) {
                        *parameter = (*parameter - rate * (step + decay * *parameter)).clamp(-LIMIT, LIMIT);
                    }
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

/// Updates the running means, and turns the gradient into the step to take against it.
#[inline(always)]
fn adam_step(gradient: &mut [f32], means: &mut [f32], squares: &mut [f32], corrections: [f32; 2]) {
    for (gradient, (mean, square)) in gradient.iter_mut().zip(means.iter_mut().zip(squares)) {
        *mean += (*gradient - *mean) * (1.0 - MEMORY[0]);
        *square += (*gradient * *gradient - *square) * (1.0 - MEMORY[1]);
        *gradient = *mean * corrections[0] / ((*square * corrections[1]).sqrt() + EPSILON);
    }
}
