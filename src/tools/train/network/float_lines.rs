//! The [board lines](crate::eval::network::board_lines) of one sample, with the gradient of their layer.

use super::float_rows::FloatRow;
use super::vector::{Block, Grid, HALVES, HalfBlock, Rounding, add_to, clip, unclip, unquantise};
use crate::eval::network::board_lines::{BOARD_LINES, board_lines};
use crate::eval::network::layout::{LINE, LINK_DIVISOR, LineLayout, POOL_DIVISOR, ROW};
use crate::game::Point;
use crate::simd::{FloatLanes, Floats, HALF, QUARTER};

const GRID: Grid = Grid::of(LINE);
const LINK_SCALE: f32 = 1.0 / LINK_DIVISOR as f32;
const POOL_SCALE: f32 = LINE.unit as f32 / (ROW.unit * POOL_DIVISOR) as f32;
/// The place of a line that nothing is sent to. The pool holds how each other summary differs from its own.
const EMPTY: u8 = 0;
const SENT: [usize; 4] = HALVES[0];
const RECEIVED: [usize; 4] = HALVES[1];

/// The layer written out for both colours.
struct FullLayer {
    input_biases: HalfBlock,
    /// By input.
    weights: [HalfBlock; HALF],
    biases: HalfBlock,
}

impl FullLayer {
    const ZERO: FullLayer = FullLayer {
        input_biases: HalfBlock::ZERO,
        weights: [HalfBlock::ZERO; HALF],
        biases: HalfBlock::ZERO,
    };

    /// Each eight of it, with the place of the parameters that it repeats.
    fn parts(&mut self, layout: &LineLayout) -> impl Iterator<Item = (&mut [f32; 8], usize)> {
        let weights = self.weights.iter_mut().enumerate().map(|(from, weights)| {
            (weights, [from, from ^ QUARTER].map(|from| layout.layer.weights.start + from * QUARTER))
        });
        let biases = [
            (&mut self.input_biases, [layout.input_biases.start; 2]),
            (&mut self.biases, [layout.layer.biases.start; 2]),
        ];
        weights.chain(biases).flat_map(|(eights, starts)| {
            eights.iter_mut().enumerate().map(move |(at, eight)| (eight, starts[at / 2] + at % 2 * 8))
        })
    }
}

/// A point's four board lines: their places, and where its links to them lie among the rows.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    pub lines: [u8; 4],
    pub links: [u32; 4],
}

pub struct FloatLines {
    rounding: Rounding,
    layer: FullLayer,
    /// The layer's weights by output.
    transposed: [HalfBlock; HALF],
    gradient: FullLayer,
    /// By a line's number: its place, or [`EMPTY`] while no point of the sample lies on it.
    places: [u8; BOARD_LINES],
    count: usize,
    // By place. The sums become the layer's inputs where they lie.
    inputs: [HalfBlock; BOARD_LINES],
    summaries: [HalfBlock; BOARD_LINES],
    summary_errors: [HalfBlock; BOARD_LINES],
    sum_errors: [HalfBlock; BOARD_LINES],
}

impl FloatLines {
    pub fn new(rounding: Rounding) -> Box<FloatLines> {
        let zeros = [HalfBlock::ZERO; BOARD_LINES];
        Box::new(FloatLines {
            rounding,
            layer: FullLayer::ZERO,
            transposed: FullLayer::ZERO.weights,
            gradient: FullLayer::ZERO,
            places: [EMPTY; _],
            count: 0,
            inputs: zeros,
            summaries: zeros,
            summary_errors: zeros,
            sum_errors: zeros,
        })
    }

    #[inline(always)]
    pub fn begin(&mut self, lanes: impl FloatLanes, layout: &LineLayout, parameters: &[f32]) {
        for (eight, start) in self.layer.parts(layout) {
            eight.copy_from_slice(&parameters[start..start + 8]);
        }
        for (from, weights) in self.layer.weights.iter_mut().enumerate() {
            for eight in weights.iter_mut() {
                *eight = self.rounding.quantise(lanes, lanes.load(eight), GRID).eight();
            }
            for (transposed, &weight) in self.transposed.iter_mut().zip(weights.as_flattened()) {
                transposed.as_flattened_mut()[from] = weight;
            }
        }
        self.gradient = FullLayer::ZERO;
    }

    #[inline(always)]
    pub fn finish(&mut self, lanes: impl FloatLanes, layout: &LineLayout, gradient: &mut [f32]) {
        for (errors, weights) in self.gradient.weights.iter_mut().zip(&self.layer.weights) {
            for (errors, weights) in errors.iter_mut().zip(weights.iter()) {
                *errors = unquantise(lanes, lanes.load(errors), lanes.load(weights), GRID).eight();
            }
        }
        for (errors, start) in self.gradient.parts(layout) {
            gradient[start..].iter_mut().zip(errors).for_each(|(sum, error)| *sum += *error);
        }
    }

    /// Starts a sample.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.inputs[..self.count].fill(HalfBlock::ZERO);
        self.summary_errors[..self.count].fill(HalfBlock::ZERO);
        (self.places, self.count) = ([EMPTY; _], 1);
    }

    /// The places of a point's lines.
    #[inline(always)]
    pub fn enrol(&mut self, point: Point) -> [u8; 4] {
        let mut places = [EMPTY; 4];
        for (place, line) in places.iter_mut().zip(board_lines(point.index())) {
            let is_new = self.places[line] == EMPTY;
            *place = std::hint::select_unpredictable(is_new, self.count as u8, self.places[line]);
            self.places[line] = *place;
            self.count += usize::from(is_new);
        }
        places
    }

    #[inline(always)]
    pub fn send(
        &mut self,
        lanes: impl FloatLanes,
        activation: &Block,
        crossing: &Crossing,
        rows: &[FloatRow],
    ) {
        for (&line, &link) in crossing.lines.iter().zip(&crossing.links) {
            let (sums, link) = (&mut self.inputs[usize::from(line)], &rows[link as usize].values);
            for (at, channel) in SENT.into_iter().enumerate() {
                add_to(lanes, &mut sums[at], lanes.load(&activation[channel]) * lanes.load(&link[channel]));
            }
        }
    }

    /// Once every point has sent: runs the layer, and returns the pool.
    #[inline(always)]
    pub fn summarise(&mut self, lanes: impl FloatLanes) -> HalfBlock {
        self.count = self.count.next_multiple_of(2);
        let (inputs, summaries) = (&mut self.inputs[..self.count], &mut self.summaries[..self.count]);
        for inputs in &mut *inputs {
            for (input, bias) in inputs.iter_mut().zip(self.layer.input_biases.iter()) {
                let sum = lanes.load(input) * lanes.splat(LINK_SCALE) + lanes.load(bias);
                *input = clip(lanes, self.rounding.round(lanes, sum, GRID), GRID.limit).eight();
            }
        }
        summaries.fill(self.layer.biases);
        multiply(lanes, summaries, |line, from| inputs[line].as_flattened()[from], &self.layer.weights);
        let mut pool = HalfBlock::ZERO;
        for (at, pool) in pool.iter_mut().enumerate() {
            let mut sum = lanes.splat(0.0);
            for line in 0..summaries.len() {
                let rounded = self.rounding.round(lanes, lanes.load(&summaries[line][at]), GRID);
                let summary = clip(lanes, rounded, GRID.limit);
                summaries[line][at] = summary.eight();
                sum = sum + (summary - lanes.load(&summaries[usize::from(EMPTY)][at]));
            }
            *pool = (sum * lanes.splat(POOL_SCALE)).eight();
        }
        pool
    }

    /// The second half of a point's channels with what it receives, not yet clipped.
    #[inline(always)]
    pub fn receive<L: FloatLanes>(
        &self,
        lanes: L,
        activation: &Block,
        crossing: &Crossing,
        rows: &[FloatRow],
    ) -> [L::Floats; 4] {
        let mut sums = [lanes.splat(0.0); 4];
        for (&line, &link) in crossing.lines.iter().zip(&crossing.links) {
            let (summary, link) = (&self.summaries[usize::from(line)], &rows[link as usize].values);
            for (at, channel) in RECEIVED.into_iter().enumerate() {
                sums[at] = sums[at] + lanes.load(&summary[at]) * lanes.load(&link[channel]);
            }
        }
        for (at, channel) in RECEIVED.into_iter().enumerate() {
            sums[at] = sums[at] * lanes.splat(LINK_SCALE) + lanes.load(&activation[channel]);
        }
        sums
    }

    /// Carries the errors of what a point received back to its links and its lines' summaries.
    #[inline(always)]
    pub fn unreceive(
        &mut self,
        lanes: impl FloatLanes,
        errors: &HalfBlock,
        crossing: &Crossing,
        rows: &mut [FloatRow],
    ) {
        let errors = *errors;
        for (&line, &link) in crossing.lines.iter().zip(&crossing.links) {
            let (line, link) = (usize::from(line), &mut rows[link as usize]);
            for (at, channel) in RECEIVED.into_iter().enumerate() {
                let error = lanes.load(&errors[at]) * lanes.splat(LINK_SCALE);
                add_to(lanes, &mut link.gradient[channel], error * lanes.load(&self.summaries[line][at]));
                add_to(lanes, &mut self.summary_errors[line][at], error * lanes.load(&link.values[channel]));
            }
        }
    }

    /// Once every point has passed back what it received: carries that and the pool's errors back to the sums.
    #[inline(always)]
    pub fn unsummarise(&mut self, lanes: impl FloatLanes, pool_errors: &HalfBlock) {
        let (inputs, errors) = (&self.inputs[..self.count], &mut self.summary_errors[..self.count]);
        for at in 0..pool_errors.len() {
            let (pooled, mut sum) =
                (lanes.load(&pool_errors[at]) * lanes.splat(POOL_SCALE), lanes.splat(0.0));
            add_to(lanes, &mut errors[usize::from(EMPTY)][at], pooled * lanes.splat(-(self.count as f32)));
            for (errors, summary) in errors.iter_mut().zip(&self.summaries) {
                let error = unclip(lanes, lanes.load(&errors[at]) + pooled, &summary[at], GRID.limit);
                (errors[at], sum) = (error.eight(), sum + error);
            }
            add_to(lanes, &mut self.gradient.biases[at], sum);
        }
        let sum_errors = &mut self.sum_errors[..self.count];
        sum_errors.fill(HalfBlock::ZERO);
        multiply(lanes, &mut self.gradient.weights, |from, line| inputs[line].as_flattened()[from], errors);
        multiply(lanes, sum_errors, |line, to| errors[line].as_flattened()[to], &self.transposed);
        for at in 0..pool_errors.len() {
            let mut sum = lanes.splat(0.0);
            for (errors, inputs) in sum_errors.iter_mut().zip(inputs) {
                let error = unclip(lanes, lanes.load(&errors[at]), &inputs[at], GRID.limit);
                (errors[at], sum) = ((error * lanes.splat(LINK_SCALE)).eight(), sum + error);
            }
            add_to(lanes, &mut self.gradient.input_biases[at], sum);
        }
    }

    /// Carries the errors of a point's lines back to its links, and adds them to those of its activation.
    #[inline(always)]
    pub fn unsend<L: FloatLanes>(
        &self,
        lanes: L,
        activation: &Block,
        errors: &mut [L::Floats; 8],
        crossing: &Crossing,
        rows: &mut [FloatRow],
    ) {
        for (&line, &link) in crossing.lines.iter().zip(&crossing.links) {
            let (sum_errors, link) = (&self.sum_errors[usize::from(line)], &mut rows[link as usize]);
            for (at, channel) in SENT.into_iter().enumerate() {
                let error = lanes.load(&sum_errors[at]);
                add_to(lanes, &mut link.gradient[channel], error * lanes.load(&activation[channel]));
                errors[channel] = errors[channel] + error * lanes.load(&link.values[channel]);
            }
        }
    }
}

/// Adds to each of an even number of `sums` every one of `vectors`, times the `factor` for the two.
#[inline(always)]
fn multiply(
    lanes: impl FloatLanes,
    sums: &mut [HalfBlock],
    factor: impl Fn(usize, usize) -> f32,
    vectors: &[HalfBlock],
) {
    // Two at a time, so that each vector is loaded half as often.
    for (pair, sums) in sums.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut totals = [lanes.splat(0.0); 8];
        for (number, vector) in vectors.iter().enumerate() {
            let factors = [lanes.splat(factor(2 * pair, number)), lanes.splat(factor(2 * pair + 1, number))];
            for (at, total) in totals.iter_mut().enumerate() {
                *total = *total + factors[at % 2] * lanes.load(&vector[at / 2]);
            }
        }
        for (at, total) in totals.into_iter().enumerate() {
            add_to(lanes, &mut sums[at % 2][at / 2], total);
        }
    }
}
