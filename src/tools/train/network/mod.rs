//! The network in floating point, forwards and backwards.

mod head;
mod rows;
mod start;
pub mod vector;

use std::hint::black_box;

use head::{Head, rectify, unrectify};
use rows::{Channels, ROW_UNIT, Rows};
pub use start::random_parameters;
use vector::{add, dot, gate, keep_if, ungate};

use super::losses::Losses;
use super::samples::Sample;
use crate::eval::features::{locality, situation};
use crate::eval::network::factors::{VIEW, slant};
use crate::eval::network::layout::{self, CHANNELS, Layout};
use crate::eval::network::{Architecture, Expert};
use crate::game::{Color, Direction, Point, Rule};
use crate::simd::{Isa, dispatch};
use crate::threats::Position;

const ACTIVATION_LIMIT: f32 = layout::ACTIVATION_LIMIT as f32 / ROW_UNIT;
const POOL_SCALE: f32 = 1.0 / layout::POOL_DIVISOR as f32;

/// An empty point of the current sample.
#[derive(Default)]
struct Site {
    rows: [usize; 4],
    /// The factor with which it enters the pool.
    pooling: f32,
    /// For a candidate move: where its two locality scores are, and its logit.
    candidate: Option<([usize; 2], f32)>,
    is_best: bool,
}

/// Adds up the gradient of a run of samples that share a rule.
pub struct Pass {
    layout: Layout,
    products: bool,
    experts: bool,
    rule: Rule,
    rows: Rows,
    /// Those that this run has met.
    heads: Vec<Head>,
    sites: Vec<Site>,
    /// By site, then by block: the activations before the products, and after them if there are any.
    clamped: Vec<Channels>,
    gated: Vec<Channels>,
}

impl Pass {
    pub fn new(architecture: Architecture) -> Pass {
        let layout = Layout::of(architecture);
        Pass {
            products: architecture.products,
            experts: architecture.experts,
            rule: Rule::default(),
            rows: Rows::new(layout.blocks),
            heads: Vec::new(),
            layout,
            sites: Vec::new(),
            clamped: Vec::new(),
            gated: Vec::new(),
        }
    }

    /// Without the rounding that inference does, the loss has a gradient that can be checked.
    #[cfg(test)]
    pub fn smooth(mut self) -> Pass {
        self.rows.rounds = false;
        self
    }

    /// Starts a run. The parameters must stay as they are until it is finished.
    pub fn begin(&mut self, rule: Rule) {
        self.rule = rule;
        self.rows.clear();
        self.heads.clear();
    }

    /// Takes in one sample, and returns the logit of its value.
    pub fn learn(
        &mut self,
        parameters: &[f32],
        position: &Position,
        sample: &Sample,
        losses: &mut Losses,
    ) -> f32 {
        dispatch!(Isa::best(), |_| {
            let (mover, case) = (position.turn(), situation(position));
            self.list_sites(parameters, position, sample);
            let input = for_mover(self.activate(), mover);
            let place = self.place_of(Expert::of(position, self.experts), parameters);
            let (layout, head) = (&self.layout, &mut self.heads[place]);
            let rectified = rectify(head.forward(&layout.first, case, &input));
            let mut hidden = rectified.clone();
            if self.products {
                gate(&mut hidden);
            }

            let (logit, mut error) = head.learn_value(layout, &hidden, sample.value, losses);
            let weights = for_mover(head.forward(&layout.policy, 0, &hidden), mover);
            let activations = if self.products { &self.gated } else { &self.clamped };
            let weights_error = learn_policy(head, &weights, &mut self.sites, activations, sample, losses);
            add(
                &mut error,
                &head.backward(&layout.policy, 0, &hidden, &for_mover(weights_error, mover)),
                1.0,
            );

            if self.products {
                ungate(&mut error, &rectified);
            }
            let input_error = head.backward(&layout.first, case, &input, &unrectify(error, &rectified));
            self.spread(&for_mover(input_error, mover), &weights);
            logit
        })
    }

    /// Adds the run's gradient to `gradient`, which is laid out like the parameters.
    pub fn finish(&mut self, gradient: &mut [f32]) {
        dispatch!(Isa::best(), |_| self.rows.spread(self.rule, gradient));
        for head in &self.heads {
            for part in self.layout.parts(head.expert) {
                dispatch!(Isa::best(), |_| add(&mut gradient[part], &head.gradient, 1.0));
            }
        }
    }

    /// Where this expert's head is among those of the run.
    #[inline(always)]
    fn place_of(&mut self, expert: Expert, parameters: &[f32]) -> usize {
        if let Some(place) = self.heads.iter().position(|head| head.expert == expert) {
            return place;
        }
        self.heads.push(Head::new(&self.layout, parameters, expert));
        self.heads.len() - 1
    }

    #[inline(always)]
    fn list_sites(&mut self, parameters: &[f32], position: &Position, sample: &Sample) {
        // They are filled where they lie. Copying one just after writing its parts would stall the processor.
        let is_site =
            |&point: &Point| position.star(point).sees_stones() || sample.candidates.contains(point);
        let mut count = 0;
        self.sites.resize_with(position.size().area(), Site::default);
        for point in position.empty_points().iter().filter(is_site) {
            let (site, star) = (&mut self.sites[count], position.star(point));
            count += 1;
            for &direction in &Direction::ALL {
                site.rows[direction as usize] =
                    self.rows.place(parameters, self.rule, star.line(direction), slant(direction));
            }
            (site.pooling, site.is_best) = (keep_if(star.sees_stones(), POOL_SCALE), point == sample.best);
            site.candidate = None;
            if sample.candidates.contains(point) {
                let ([last, earlier], start) = (locality(position, point), self.layout.locality.start);
                site.candidate = Some(([start + last, start + earlier], 0.0));
            }
        }
        self.sites.truncate(count);
    }

    /// Works out the sites' activations, and returns the pool.
    #[inline(always)]
    fn activate(&mut self) -> Vec<f32> {
        let mut pool = vec![[0.0; CHANNELS]; self.layout.blocks];
        self.clamped.clear();
        self.gated.clear();
        for site in &self.sites {
            for (block, pool) in pool.iter_mut().enumerate() {
                let mut activation = [0.0; CHANNELS];
                for &row in &site.rows {
                    add(&mut activation, &self.rows.in_use[row + block].values, 1.0);
                }
                for value in &mut activation {
                    *value = value.clamp(0.0, ACTIVATION_LIMIT);
                }
                self.clamped.push(activation);
                if self.products {
                    gate(&mut activation);
                    self.rows.round(&mut activation);
                    self.gated.push(activation);
                }
                add(pool, &activation, site.pooling);
            }
        }
        pool.into_flattened()
    }

    /// Carries the errors of the pool and of each candidate's logit back to the rows.
    #[inline(always)]
    fn spread(&mut self, pool_error: &[f32], policy_weights: &[f32]) {
        let (pool_error, policy_weights) =
            (pool_error.as_chunks::<CHANNELS>().0, policy_weights.as_chunks::<CHANNELS>().0);
        for (site, blocks) in self.sites.iter().zip(self.clamped.chunks_exact(self.layout.blocks)) {
            let logit_error = site.candidate.map_or(0.0, |candidate| candidate.1);
            for (block, activation) in blocks.iter().enumerate() {
                let mut error = [0.0; CHANNELS];
                add(&mut error, &pool_error[block], site.pooling);
                add(&mut error, &policy_weights[block], logit_error);
                if self.products {
                    ungate(&mut error, activation);
                }
                // Zeroing in place would become a masked store, which is very slow on AMD processors.
                let (mut passed, error) = ([0.0; CHANNELS], black_box(&error));
                for ((passed, &error), &value) in passed.iter_mut().zip(error).zip(activation) {
                    *passed = keep_if((value > 0.0) & (value < ACTIVATION_LIMIT), error);
                }
                for &row in &site.rows {
                    add(&mut self.rows.in_use[row + block].gradient, &passed, 1.0);
                }
            }
        }
    }
}

/// Softmax over the candidates. Leaves each one's error in place of its logit, and returns that of `weights`.
#[inline(always)]
fn learn_policy(
    head: &mut Head,
    weights: &[f32],
    sites: &mut [Site],
    activations: &[Channels],
    sample: &Sample,
    losses: &mut Losses,
) -> Vec<f32> {
    let activations = activations.as_flattened().chunks_exact(weights.len());
    for (site, activation) in sites.iter_mut().zip(activations.clone()) {
        if let Some(([last, earlier], logit)) = &mut site.candidate {
            *logit = dot(activation, weights) + head.weights[*last] + head.weights[*earlier];
        }
    }
    losses.judge_policy(sites, sample.policy_weight(), |site| {
        Some((&mut site.candidate.as_mut()?.1, site.is_best))
    });
    let mut weights_error = vec![0.0; weights.len()];
    for (site, activation) in sites.iter().zip(activations) {
        let Some((places, error)) = site.candidate else { continue };
        add(&mut weights_error, activation, error);
        places.iter().for_each(|&place| head.gradient[place] += error);
    }
    weights_error
}

/// Puts the mover's view first in each block, or back again.
#[inline(always)]
fn for_mover(mut channels: Vec<f32>, mover: Color) -> Vec<f32> {
    for block in channels.chunks_exact_mut(CHANNELS) {
        block.rotate_left(mover.index() * VIEW);
    }
    channels
}
