//! Fitting weights to games, with AdamW.

use std::ops::Range;

use fastrand::Rng;

use super::network::Pass;
use super::samples::{Sample, VISITS, visit};
use super::{Losses, PlayedGame, linear};
use crate::eval::network::layout::{self, CHANNELS, HIDDEN, PARAMETERS, head};
use crate::eval::{Kind, UNIT, Weights};
use crate::game::{Rule, Setup, Size};
use crate::simd::{Isa, dispatch};
use crate::threats::Position;

/// About a thousand samples.
const VISITS_PER_BATCH: usize = 192;
const HELD_OUT_ONE_IN: u32 = 32;

/// Parameters that few samples see are pulled towards zero harder, which leaves the shared ones to speak.
const NETWORK_DECAY: [(Range<usize>, f32); 4] = [
    (0..layout::SHAPES_BY_SLANT.end, 0.02),
    (layout::SHAPES_BY_VARIANT.start..layout::WHOLE_LINES.end, 0.5),
    (layout::SHARED_HEAD, 0.02),
    (layout::VARIANT_HEADS, 1.0),
];

const LINEAR_DECAY: [(Range<usize>, f32); 1] = [(0..crate::eval::linear::layout::PARAMETERS, 0.005)];

pub struct Trainer {
    kind: Kind,
    pub(super) parameters: Vec<f32>,
    gradient: Vec<f32>,
    /// Running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
    steps: i32,
    /// For a network, one for each rule.
    passes: [Pass; Rule::ALL.len()],
    position: Position,
    rng: Rng,
}

/// Whole games are held out, since positions of one game give each other away.
pub fn is_held_out(game: &PlayedGame) -> bool {
    game.number % HELD_OUT_ONE_IN == game.number / HELD_OUT_ONE_IN % HELD_OUT_ONE_IN
}

impl Trainer {
    /// Starts from weights of this kind, or else from nothing.
    pub fn new(kind: Kind, start: Option<&Weights>, seed: u64) -> Trainer {
        let mut rng = Rng::with_seed(seed);
        let zeros = || vec![0.0; kind.format().parameters];
        let parameters = match (start, kind) {
            (Some(weights), _) => {
                weights.parameters().iter().map(|&parameter| f32::from(parameter) / UNIT as f32).collect()
            }
            (None, Kind::Network) => random_parameters(&mut rng),
            (None, Kind::Linear) => zeros(),
        };
        Trainer {
            kind,
            parameters,
            gradient: zeros(),
            moments: [zeros(), zeros()],
            steps: 0,
            passes: Rule::ALL.map(Pass::new),
            position: Position::new(&Setup::empty(Rule::Freestyle, Size::STANDARD)),
            rng,
        }
    }

    pub fn weights(&self) -> Weights {
        Weights::new(
            self.kind,
            self.parameters.iter().map(|parameter| (parameter * UNIT as f32).round() as i16).collect(),
        )
    }

    /// One pass over the games. `rate` is told what share of it is done, and gives the learning rate.
    pub fn epoch(&mut self, games: &[PlayedGame], mut rate: impl FnMut(f32) -> f32) -> Losses {
        let mut visits = all_visits(games);
        self.rng.shuffle(&mut visits);
        let (mut losses, batches) = (Losses::default(), visits.len().div_ceil(VISITS_PER_BATCH));
        for (number, batch) in visits.chunks(VISITS_PER_BATCH).enumerate() {
            let before = losses.samples;
            self.batch(batch, &mut losses);
            self.step(rate(number as f32 / batches as f32), losses.samples - before);
        }
        losses
    }

    /// The losses on these games, learning nothing.
    pub fn measure(&mut self, games: &[PlayedGame]) -> Losses {
        let mut losses = Losses::default();
        self.batch(&all_visits(games), &mut losses);
        losses
    }

    fn batch(&mut self, visits: &[(&PlayedGame, usize)], losses: &mut Losses) {
        self.gradient.fill(0.0);
        for (rule, pass) in Rule::ALL.into_iter().zip(&mut self.passes) {
            let mut for_each_sample = |learn: &mut dyn FnMut(&Position, &Sample) -> f32| {
                for &(game, number) in visits.iter().filter(|visit| visit.0.rule == rule) {
                    visit(game, number, &mut self.position, |position, sample| _ = learn(position, sample));
                }
            };
            match self.kind {
                Kind::Network => {
                    pass.begin(&self.parameters);
                    for_each_sample(&mut |position, sample| {
                        pass.learn(&self.parameters, position, sample, losses)
                    });
                    pass.finish(&mut self.gradient);
                }
                Kind::Linear => for_each_sample(&mut |position, sample| {
                    linear::learn(&self.parameters, &mut self.gradient, position, sample, losses)
                }),
            }
        }
    }

    fn step(&mut self, rate: f32, samples: usize) {
        const MEMORY: [f32; 2] = [0.9, 0.995];
        // Large for Adam, so that one sighting of a rare pattern does not move it as far as a thousand do.
        const EPSILON: f32 = 1e-5;
        self.steps += 1;
        let warm_rate = rate * (self.steps as f32 / 100.0).min(1.0);
        let corrections = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let scale = 1.0 / samples.max(1) as f32;
        let [means, squares] = &mut self.moments;
        let decays = match self.kind {
            Kind::Network => &NETWORK_DECAY[..],
            Kind::Linear => &LINEAR_DECAY,
        };
        dispatch!(Isa::best(), |_| for (part, decay) in decays.iter().cloned() {
            let moments = means[part.clone()].iter_mut().zip(&mut squares[part.clone()]);
            for ((parameter, gradient), (mean, square)) in
                self.parameters[part.clone()].iter_mut().zip(&self.gradient[part]).zip(moments)
            {
                // The tiny term keeps unused parameters out of the subnormal numbers, which are very slow.
                let gradient = gradient * scale + 1e-15;
                *mean += (gradient - *mean) * (1.0 - MEMORY[0]);
                *square += (gradient * gradient - *square) * (1.0 - MEMORY[1]);
                let change = *mean * corrections[0] / ((*square * corrections[1]).sqrt() + EPSILON);
                *parameter = (*parameter - warm_rate * (change + decay * *parameter)).clamp(-7.9, 7.9);
            }
        });
    }
}

fn all_visits(games: &[PlayedGame]) -> Vec<(&PlayedGame, usize)> {
    games.iter().flat_map(|game| (0..VISITS).map(move |number| (game, number))).collect()
}

/// Only the shapes start with opinions among the rows; finer patterns start as their shapes do.
fn random_parameters(rng: &mut Rng) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    let mut scatter = |values: &mut [f32], spread: f32| values.fill_with(|| (rng.f32() * 2.0 - 1.0) * spread);
    let (straight, diagonal) =
        parameters[layout::SHAPES_BY_SLANT].split_at_mut(layout::SHAPES_BY_SLANT.len() / 2);
    scatter(straight, 0.12);
    diagonal.copy_from_slice(straight);
    let shared = &mut parameters[layout::SHARED_HEAD];
    for (part, inputs, gain) in [
        (head::FIRST, CHANNELS, 0.8),
        (head::SECOND, HIDDEN, 2.0),
        (head::VALUE, HIDDEN, 1.0),
        (head::POLICY, HIDDEN, 0.5),
    ] {
        scatter(&mut shared[part], gain / (inputs as f32).sqrt());
    }
    shared[head::FIRST_BIASES].fill(0.3);
    scatter(&mut shared[head::POLICY_BIAS], 0.5);
    parameters
}
