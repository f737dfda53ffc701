//! The network in floating point, forwards and backwards.
//!
//! Summing a line's row from its factors, and spreading its gradient back over them, is done once for all
//! the samples of a batch rather than once for each point.

use std::ops::Range;

use super::Losses;
use super::samples::Sample;
use crate::eval::features::{locality, situation};
use crate::eval::network::layout::{self, CHANNELS, Factors, HIDDEN, VIEW, head};
use crate::game::{Color, Direction, Rule};
use crate::simd::{Isa, dispatch};
use crate::threats::{Line, Position};

const ROW_UNIT: f32 = layout::ROW_UNIT as f32;
const ROW_LIMIT: f32 = layout::ROW_LIMIT as f32 / ROW_UNIT;
const ACTIVATION_LIMIT: f32 = layout::ACTIVATION_LIMIT as f32 / ROW_UNIT;
const POOL_SCALE: f32 = 1.0 / layout::POOL_DIVISOR as f32;

type Channels = [f32; CHANNELS];

#[repr(C, align(64))]
struct RowInUse {
    values: Channels,
    gradient: Channels,
    line: Line,
    slant: usize,
}

/// An empty point of the current sample.
#[repr(C, align(32))]
struct Site {
    activation: Channels,
    rows: [usize; 4],
    is_pooled: bool,
    /// For a candidate move: where its two locality scores are, and its logit.
    candidate: Option<([usize; 2], f32)>,
    is_target: bool,
}

/// Adds up the gradient of the samples of one rule.
pub struct Pass {
    rule: Rule,
    factors: Factors,
    /// Whether rows are rounded as inference rounds them, so that training learns to live with it.
    pub rounds: bool,
    /// By slant and line: the place in `rows`.
    places: Vec<Option<u32>>,
    rows: Vec<RowInUse>,
    sites: Vec<Site>,
    /// By mover.
    heads: [Vec<f32>; 2],
    head_gradients: [Vec<f32>; 2],
}

impl Pass {
    pub fn new(rule: Rule) -> Pass {
        let zeros = || [vec![0.0; head::LENGTH], vec![0.0; head::LENGTH]];
        let (places, rows, sites) = (vec![None; 2 << 16], Vec::new(), Vec::new());
        Pass {
            rule,
            factors: Factors::new(rule),
            rounds: true,
            places,
            rows,
            sites,
            heads: zeros(),
            head_gradients: zeros(),
        }
    }

    /// Starts a batch. The parameters must stay as they are until it is finished.
    pub fn begin(&mut self, parameters: &[f32]) {
        self.rows.drain(..).for_each(|row| self.places[row_key(row.line, row.slant)] = None);
        for mover in Color::BOTH {
            self.heads[mover.index()].copy_from_slice(&parameters[layout::SHARED_HEAD]);
            add(&mut self.heads[mover.index()], &parameters[layout::variant_head(self.rule, mover)], 1.0);
            self.head_gradients[mover.index()].fill(0.0);
        }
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
            let pool = self.activate(parameters, position, sample);
            let mover = position.turn();
            let (head, gradient) = (&self.heads[mover.index()], &mut self.head_gradients[mover.index()]);
            let input = for_mover(&pool, mover);
            let start = head::FIRST_BIASES.start + situation(position) * HIDDEN;
            let first = Layer { weights: head::FIRST, bias: start..start + HIDDEN };
            let hidden: [f32; HIDDEN] = rectify(first.forward(head, &input));

            let (logit, mut hidden_error) = learn_value(head, gradient, &hidden, sample.value, losses);
            let policy = Layer { weights: head::POLICY, bias: head::POLICY_BIAS };
            let weights = for_mover(&policy.forward(head, &hidden), mover);
            let weights_error = learn_policy(head, gradient, &weights, &mut self.sites, losses);
            add(
                &mut hidden_error,
                &policy.backward(head, gradient, &hidden, &for_mover(&weights_error, mover)),
                1.0,
            );

            let input_error = first.backward(head, gradient, &input, &gate(hidden_error, &hidden));
            self.spread(&for_mover(&input_error, mover), &weights);
            logit
        })
    }

    /// Lists the sample's points with their activations, and returns the pool.
    #[inline(always)]
    fn activate(&mut self, parameters: &[f32], position: &Position, sample: &Sample) -> Channels {
        let mut pool = [0.0; CHANNELS];
        self.sites.clear();
        for point in position.empty_points() {
            let (star, is_candidate) = (position.star(point), sample.candidates.contains(point));
            if !star.sees_stones() && !is_candidate {
                continue;
            }
            let (mut activation, mut rows) = ([0.0; CHANNELS], [0; 4]);
            for (row, direction) in rows.iter_mut().zip(Direction::ALL) {
                *row = self.row(parameters, star.line(direction), layout::slant(direction));
            }
            for row in rows {
                add(&mut activation, &self.rows[row].values, 1.0);
            }
            for value in &mut activation {
                *value = value.clamp(0.0, ACTIVATION_LIMIT);
            }
            if star.sees_stones() {
                add(&mut pool, &activation, POOL_SCALE);
            }
            let candidate = is_candidate
                .then(|| (locality(position, point).map(|place| head::LOCALITY.start + place), 0.0));
            self.sites.push(Site {
                activation,
                rows,
                is_pooled: star.sees_stones(),
                candidate,
                is_target: point == sample.played,
            });
        }
        pool
    }

    #[inline(always)]
    fn row(&mut self, parameters: &[f32], line: Line, slant: usize) -> usize {
        if let Some(place) = self.places[row_key(line, slant)] {
            return place as usize;
        }
        let mut values = [0.0; CHANNELS];
        for (viewer, view) in Color::BOTH.into_iter().zip(values.as_chunks_mut::<VIEW>().0) {
            for start in self.factors.of(line, slant, viewer).into_iter().flatten() {
                add(view, &parameters[start..start + VIEW], 1.0);
            }
        }
        for value in &mut values {
            let rounded = if self.rounds { (*value * ROW_UNIT + 0.5).floor() / ROW_UNIT } else { *value };
            *value = rounded.clamp(-ROW_LIMIT, ROW_LIMIT);
        }
        self.places[row_key(line, slant)] = Some(self.rows.len() as u32);
        self.rows.push(RowInUse { values, gradient: [0.0; CHANNELS], line, slant });
        self.rows.len() - 1
    }

    /// Carries the errors of the pool and of each candidate's logit back to the rows.
    #[inline(always)]
    fn spread(&mut self, pool_error: &Channels, policy_weights: &Channels) {
        for site in &self.sites {
            let (pooled, logit_error) =
                (f32::from(site.is_pooled) * POOL_SCALE, site.candidate.map_or(0.0, |candidate| candidate.1));
            let mut error = [0.0; CHANNELS];
            for (at, error) in error.iter_mut().enumerate() {
                let is_linear = (site.activation[at] > 0.0) & (site.activation[at] < ACTIVATION_LIMIT);
                *error = keep_if(is_linear, pool_error[at] * pooled + policy_weights[at] * logit_error);
            }
            for row in site.rows {
                add(&mut self.rows[row].gradient, &error, 1.0);
            }
        }
    }

    /// Adds the batch's gradient to `gradient`, which is laid out like the parameters.
    pub fn finish(&mut self, gradient: &mut [f32]) {
        dispatch!(Isa::best(), |_| for row in &mut self.rows {
            // A value at its limit may be pulled back in, but not pushed further out.
            for (error, &value) in row.gradient.iter_mut().zip(&row.values) {
                *error = keep_if((value.abs() < ROW_LIMIT) | (*error * value >= 0.0), *error);
            }
            for (viewer, view) in Color::BOTH.into_iter().zip(row.gradient.as_chunks::<VIEW>().0) {
                for start in self.factors.of(row.line, row.slant, viewer).into_iter().flatten() {
                    add(&mut gradient[start..start + VIEW], view, 1.0);
                }
            }
        });
        for mover in Color::BOTH {
            for part in [layout::SHARED_HEAD, layout::variant_head(self.rule, mover)] {
                add(&mut gradient[part], &self.head_gradients[mover.index()], 1.0);
            }
        }
    }
}

/// A line and its mirror image have one row.
#[inline(always)]
fn row_key(line: Line, slant: usize) -> usize {
    slant << 16 | line.dense(256).min(line.reversed().dense(256))
}

/// The value's half of the head. Returns its logit and the error of the first hidden layer.
#[inline(always)]
fn learn_value(
    head: &[f32],
    gradient: &mut [f32],
    hidden: &[f32; HIDDEN],
    target: f32,
    losses: &mut Losses,
) -> (f32, [f32; HIDDEN]) {
    let second = Layer { weights: head::SECOND, bias: head::SECOND_BIAS };
    let last = Layer { weights: head::VALUE, bias: head::VALUE_BIAS };
    let deeper: [f32; HIDDEN] = rectify(second.forward(head, hidden));
    let [logit] = last.forward(head, &deeper);
    let error = losses.judge_value(logit, target);
    let deeper_error = gate(last.backward(head, gradient, &deeper, &[error]), &deeper);
    (logit, second.backward(head, gradient, hidden, &deeper_error))
}

/// Softmax over the candidates. Leaves each one's error in place of its logit, and returns that of `weights`.
#[inline(always)]
fn learn_policy(
    head: &[f32],
    gradient: &mut [f32],
    weights: &Channels,
    sites: &mut [Site],
    losses: &mut Losses,
) -> Channels {
    for site in sites.iter_mut() {
        if let Some(([last, earlier], logit)) = &mut site.candidate {
            *logit = dot(&site.activation, weights) + head[*last] + head[*earlier];
        }
    }
    losses.judge_policy(sites, |site| Some((&mut site.candidate.as_mut()?.1, site.is_target)));
    let mut weights_error = [0.0; CHANNELS];
    for site in sites {
        let Some((places, error)) = site.candidate else { continue };
        add(&mut weights_error, &site.activation, error);
        places.iter().for_each(|&place| gradient[place] += error);
    }
    weights_error
}

/// Where a dense layer's parameters lie in a head.
struct Layer {
    weights: Range<usize>,
    bias: Range<usize>,
}

impl Layer {
    #[inline(always)]
    fn forward<const IN: usize, const OUT: usize>(&self, head: &[f32], input: &[f32; IN]) -> [f32; OUT] {
        let mut output = [0.0; OUT];
        output.copy_from_slice(&head[self.bias.clone()]);
        for (weights, &input) in head[self.weights.clone()].as_chunks::<OUT>().0.iter().zip(input) {
            add(&mut output, weights, input);
        }
        output
    }

    /// Adds to the layer's gradient, and returns the error of its input.
    #[inline(always)]
    fn backward<const IN: usize, const OUT: usize>(
        &self,
        head: &[f32],
        gradient: &mut [f32],
        input: &[f32; IN],
        error: &[f32; OUT],
    ) -> [f32; IN] {
        add(&mut gradient[self.bias.clone()], error, 1.0);
        let weights = head[self.weights.clone()].as_chunks::<OUT>().0;
        let mut input_error = [0.0; IN];
        for (at, gradient) in gradient[self.weights.clone()].as_chunks_mut::<OUT>().0.iter_mut().enumerate() {
            add(gradient, error, input[at]);
            input_error[at] = dot(&weights[at], error);
        }
        input_error
    }
}

/// Puts the mover's view first, or back again.
#[inline(always)]
fn for_mover(channels: &Channels, mover: Color) -> Channels {
    std::array::from_fn(|input| channels[layout::channel(input, mover)])
}

#[inline(always)]
fn rectify(values: [f32; HIDDEN]) -> [f32; HIDDEN] {
    values.map(|value| value.max(0.0))
}

/// An error passes back only through the units that were active.
#[inline(always)]
fn gate(error: [f32; HIDDEN], outputs: &[f32; HIDDEN]) -> [f32; HIDDEN] {
    std::array::from_fn(|at| keep_if(outputs[at] > 0.0, error[at]))
}

/// The value or zero, without a branch.
#[inline(always)]
fn keep_if(condition: bool, value: f32) -> f32 {
    f32::from_bits(value.to_bits() & u32::from(condition).wrapping_neg())
}

/// Eight at a time, all read before any is written: once inlined, the compiler cannot rule out an overlap.
#[inline(always)]
fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    let ((sums, last_sums), (values, last_values)) = (sums.as_chunks_mut::<8>(), values.as_chunks::<8>());
    for (sums, values) in sums.iter_mut().zip(values) {
        let mut totals = *sums;
        for (total, value) in totals.iter_mut().zip(values) {
            *total += value * factor;
        }
        *sums = totals;
    }
    for (sum, value) in last_sums.iter_mut().zip(last_values) {
        *sum += value * factor;
    }
}

/// Eight running sums, because the compiler may not reorder a single one into a vector.
#[inline(always)]
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.chunks(8).zip(other.chunks(8)) {
        for (sum, (one, other)) in sums.iter_mut().zip(one.iter().zip(other)) {
            *sum += one * other;
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
