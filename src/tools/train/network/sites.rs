//! The empty points of one sample: from their rows to the pools and the policy, and back.

use super::float_lines::{Crossing, FloatLines};
use super::float_rows::FloatRows;
use super::vector::{Block, Grid, HALVES, HalfBlock, Rounding, add_to, clip, gate, total, unclip, ungate};
use crate::eval::features::locality;
use crate::eval::network::layout::{CHANNELS, Layout, POOL_DIVISOR, ROW};
use crate::simd::{FloatLanes, Floats};
use crate::threats::Position;
use crate::tools::train::losses::Losses;
use crate::tools::train::samples::Sample;

const ACTIVATION_LIMIT: f32 = i8::MAX as f32 / ROW.unit as f32;
const POOL_SCALE: f32 = 1.0 / POOL_DIVISOR as f32;

/// A point that is pooled, or is a candidate move, or both.
#[derive(Clone, Copy, Default)]
struct Site {
    /// Where its rows' first blocks lie.
    rows: [u32; 4],
    crossing: Crossing,
    is_pooled: bool,
    /// Its place among the candidates, if its logit has an error.
    candidate: Option<u16>,
}

#[derive(Clone, Copy, Default)]
struct CandidateMove {
    site: usize,
    locality: [usize; 2],
    /// Its logit, and then the error of that.
    logit: f32,
    is_best: bool,
}

/// One block of a site's channels, before the products and after them.
#[derive(Clone, Copy)]
struct Activation {
    clipped: Block,
    gated: Block,
}

pub struct Sites {
    pub rows: FloatRows,
    pub lines: Option<Box<FloatLines>>,
    blocks: usize,
    products: bool,
    rounding: Rounding,
    sites: Vec<Site>,
    candidates: Vec<CandidateMove>,
    /// By site, then by block.
    activations: Vec<Activation>,
    /// By candidate: its channels with what they received, and then their errors.
    received: Vec<HalfBlock>,
}

impl Sites {
    pub fn new(layout: &Layout, products: bool, rounding: Rounding) -> Sites {
        Sites {
            rows: FloatRows::new(layout, rounding),
            lines: layout.lines.as_ref().map(|_| FloatLines::new(rounding)),
            blocks: layout.blocks,
            products,
            rounding,
            sites: Vec::new(),
            candidates: Vec::new(),
            activations: Vec::new(),
            received: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn list(&mut self, lanes: impl FloatLanes, parameters: &[f32], position: &Position, sample: &Sample) {
        let mut points = *position.empty_points();
        points.retain(|point| position.star(point).sees_stones() | sample.candidates.contains(point));
        // They are filled where they lie. Copying one just after writing its parts would stall the processor.
        self.sites.resize(points.len(), Site::default());
        self.candidates.resize(sample.candidates.len(), CandidateMove::default());
        let (mut candidates, mut lines) = (self.candidates.iter_mut(), self.lines.as_deref_mut());
        if let Some(lines) = &mut lines {
            lines.clear();
        }
        for (place, (site, point)) in self.sites.iter_mut().zip(&points).enumerate() {
            let star = position.star(point);
            site.rows = self.rows.places(lanes, parameters, star);
            site.crossing.links = site.rows.map(|row| row + self.blocks as u32);
            (site.is_pooled, site.candidate) = (star.sees_stones(), None);
            if let Some(lines) = &mut lines {
                site.crossing.lines = lines.enrol(point);
            }
            if sample.candidates.contains(point)
                && let Some(candidate) = candidates.next()
            {
                (candidate.site, candidate.locality) = (place, locality(position, point));
                candidate.is_best = point == sample.best;
            }
        }
        let zero = Activation { clipped: Block::ZERO, gated: Block::ZERO };
        self.activations.resize(self.activations.len().max(self.sites.len() * self.blocks), zero);
        self.received.resize(self.received.len().max(self.candidates.len()), HalfBlock::ZERO);
    }

    /// Works out the activations, and returns the pools: of each block, then of the board lines.
    #[inline(always)]
    pub fn pool(&mut self, lanes: impl FloatLanes) -> Vec<f32> {
        let (mut pools, rows) = (Vec::new(), &self.rows.in_use[..]);
        for block in 0..self.blocks {
            let mut pool = Block::ZERO;
            for (site, activations) in self.sites.iter().zip(self.activations.chunks_exact_mut(self.blocks)) {
                let (activation, row) =
                    (&mut activations[block], |at: usize| &rows[site.rows[at] as usize + block]);
                let [a, b, c, d] = [&row(0).values, &row(1).values, &row(2).values, &row(3).values];
                let share = lanes.splat(if site.is_pooled { POOL_SCALE } else { 0.0 });
                for at in 0..pool.len() {
                    let sum =
                        (lanes.load(&a[at]) + lanes.load(&b[at])) + (lanes.load(&c[at]) + lanes.load(&d[at]));
                    let mut values = clip(lanes, sum, ACTIVATION_LIMIT);
                    activation.clipped[at] = values.eight();
                    if self.products {
                        values = self.rounding.round(lanes, gate(lanes, values), Grid::of(ROW));
                    }
                    activation.gated[at] = values.eight();
                    add_to(lanes, &mut pool[at], values * share);
                }
                if let (0, true, Some(lines)) = (block, site.is_pooled, &mut self.lines) {
                    lines.send(lanes, &activation.gated, &site.crossing, rows);
                }
            }
            pools.extend(pool.as_flattened());
        }
        if let Some(lines) = &mut self.lines {
            pools.extend(lines.summarise(lanes).as_flattened());
        }
        pools
    }

    /// Scores the candidates with `weights`, which lie as the pools do, and judges their softmax.
    #[inline(always)]
    pub fn rate(
        &mut self,
        lanes: impl FloatLanes,
        weights: &[f32],
        locality: &[f32],
        weight: f32,
        losses: &mut Losses,
    ) {
        let weights = weights.as_chunks().0;
        let (point_weights, line_weights) = weights.split_at(self.blocks * CHANNELS / 8);
        for (candidate, received) in self.candidates.iter_mut().zip(&mut self.received) {
            let activations = &self.activations[candidate.site * self.blocks..][..self.blocks];
            let mut sums = [lanes.splat(0.0); 4];
            for (activation, weights) in activations.iter().zip(point_weights.as_chunks::<8>().0) {
                for at in 0..weights.len() {
                    sums[at % 4] =
                        sums[at % 4] + lanes.load(&activation.gated[at]) * lanes.load(&weights[at]);
                }
            }
            if let Some(lines) = &self.lines {
                let crossing = &self.sites[candidate.site].crossing;
                let values = lines.receive(lanes, &activations[0].gated, crossing, &self.rows.in_use);
                for at in 0..values.len() {
                    let values = clip(lanes, values[at], ACTIVATION_LIMIT);
                    received[at] = values.eight();
                    sums[at] = sums[at] + values * lanes.load(&line_weights[at]);
                }
            }
            let [last, earlier] = candidate.locality;
            candidate.logit =
                total((sums[0] + sums[1]) + (sums[2] + sums[3])) + locality[last] + locality[earlier];
        }
        losses.judge_policy(&mut self.candidates, weight, |candidate| {
            (&mut candidate.logit, candidate.is_best)
        });
        if self.rounding.is_on {
            self.gather_small_errors(weight);
        }
    }

    /// Most moves are hopeless, and their errors tiny. One in so many takes the errors of the rest, which need then not
    /// be carried back: it is systematic sampling, by the size of the error.
    #[inline(always)]
    fn gather_small_errors(&mut self, weight: f32) {
        let least = weight / 256.0;
        // The sample's own numbers give a start that is as good as random.
        let start =
            self.candidates.iter().fold(0u32, |bits, candidate| bits.wrapping_add(candidate.logit.to_bits()));
        let mut gathered = least * f32::from(start as u8) / 256.0;
        for candidate in
            self.candidates.iter_mut().filter(|candidate| (0.0..least).contains(&candidate.logit))
        {
            gathered += candidate.logit;
            candidate.logit = if gathered >= least { least } else { 0.0 };
            gathered -= candidate.logit;
        }
    }

    /// Carries the logits' errors back as far as the board lines. Returns the errors of `weights`.
    #[inline(always)]
    pub fn unrate(
        &mut self,
        lanes: impl FloatLanes,
        weights: &[f32],
        locality_gradient: &mut [f32],
    ) -> Vec<f32> {
        let mut weight_errors = vec![0.0; weights.len()];
        let (point_errors, line_errors) =
            weight_errors.as_chunks_mut().0.split_at_mut(self.blocks * CHANNELS / 8);
        let line_weights = weights[self.blocks * CHANNELS..].as_chunks().0;
        for (place, (candidate, received)) in self.candidates.iter().zip(&mut self.received).enumerate() {
            if candidate.logit == 0.0 {
                continue;
            }
            let (site, error) = (&mut self.sites[candidate.site], lanes.splat(candidate.logit));
            site.candidate = Some(place as u16);
            candidate.locality.iter().for_each(|&offset| locality_gradient[offset] += candidate.logit);
            let activations = &self.activations[candidate.site * self.blocks..];
            for (errors, activation) in point_errors.as_chunks_mut::<8>().0.iter_mut().zip(activations) {
                for (errors, values) in errors.iter_mut().zip(activation.gated.iter()) {
                    add_to(lanes, errors, error * lanes.load(values));
                }
            }
            if let Some(lines) = &mut self.lines {
                for (at, values) in received.iter_mut().enumerate() {
                    add_to(lanes, &mut line_errors[at], error * lanes.load(values));
                    *values = unclip(lanes, error * lanes.load(&line_weights[at]), values, ACTIVATION_LIMIT)
                        .eight();
                }
                lines.unreceive(lanes, received, &site.crossing, &mut self.rows.in_use);
            }
        }
        weight_errors
    }

    /// Carries the errors of the pools and of the logits, which `weights` made, back to the rows.
    #[inline(always)]
    pub fn unpool(&mut self, lanes: impl FloatLanes, pool_errors: &[f32], weights: &[f32]) {
        let rows = &mut self.rows.in_use[..];
        if let Some(lines) = &mut self.lines {
            lines.unsummarise(lanes, &HalfBlock::of(&pool_errors[self.blocks * CHANNELS..]));
        }
        for block in 0..self.blocks {
            let (pool_errors, weights) =
                (Block::of(&pool_errors[block * CHANNELS..]), Block::of(&weights[block * CHANNELS..]));
            let lines = self.lines.as_ref().filter(|_| block == 0);
            for (site, activations) in self.sites.iter().zip(self.activations.chunks_exact(self.blocks)) {
                let (activation, mut errors) = (&activations[block], [lanes.splat(0.0); 8]);
                if site.is_pooled {
                    for (at, error) in errors.iter_mut().enumerate() {
                        *error = lanes.load(&pool_errors[at]) * lanes.splat(POOL_SCALE);
                    }
                    if let Some(lines) = lines {
                        lines.unsend(lanes, &activation.gated, &mut errors, &site.crossing, rows);
                    }
                } else if site.candidate.is_none() {
                    continue;
                }
                if let Some(place) = site.candidate.map(usize::from) {
                    for (at, error) in errors.iter_mut().enumerate() {
                        *error =
                            *error + lanes.load(&weights[at]) * lanes.splat(self.candidates[place].logit);
                    }
                    if lines.is_some() {
                        for (at, channel) in HALVES[1].into_iter().enumerate() {
                            errors[channel] = errors[channel] + lanes.load(&self.received[place][at]);
                        }
                    }
                }
                for (error, clipped) in errors.iter_mut().zip(activation.clipped.iter()) {
                    if self.products {
                        *error = ungate(lanes, *error, lanes.load(clipped));
                    }
                    *error = unclip(lanes, *error, clipped, ACTIVATION_LIMIT);
                }
                for &row in &site.rows {
                    for (sums, error) in rows[row as usize + block].gradient.iter_mut().zip(errors) {
                        add_to(lanes, sums, error);
                    }
                }
            }
        }
    }
}
