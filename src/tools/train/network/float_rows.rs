//! The rows that a batch uses. Summing a line's row from its factors, and spreading its gradient back over them,
//! is done once for all the samples rather than once for each point.

use super::vector::{Block, Grid, Rounding, add_to, unquantise};
use crate::eval::network::factors::{BLOCK_LENGTH, Factors, VIEW, slant};
use crate::eval::network::layout::{Layout, ROW, SEND};
use crate::game::{Color, Direction, Rule};
use crate::simd::{FloatLanes, Floats};
use crate::threats::{RayPair, Star};

/// One block of a line's row, or its link.
pub struct FloatRow {
    pub values: Block,
    pub gradient: Block,
}

const UNUSED: u32 = u32::MAX;

pub struct FloatRows {
    /// By line, then by block, with the link last.
    pub in_use: Vec<FloatRow>,
    /// Those lines, each with its slant.
    lines: Vec<(RayPair, usize)>,
    /// By slant and line: the place of its first block.
    places: Vec<u32>,
    /// By block: how each eight of a view is kept.
    blocks: Vec<[Grid; VIEW / 8]>,
    rounding: Rounding,
    rule: Rule,
    factors: [Factors; Rule::ALL.len()],
}

impl FloatRows {
    pub fn new(layout: &Layout, rounding: Rounding) -> FloatRows {
        let mut blocks = vec![[Grid::of(ROW); _]; layout.blocks];
        blocks.extend(layout.lines.as_ref().map(|_| [SEND, SEND, ROW, ROW].map(Grid::of)));
        let (places, factors) = (vec![UNUSED; 2 << 16], Rule::ALL.map(Factors::new));
        FloatRows {
            in_use: Vec::new(),
            lines: Vec::new(),
            places,
            blocks,
            rounding,
            rule: Rule::default(),
            factors,
        }
    }

    pub fn begin(&mut self, rule: Rule) {
        self.rule = rule;
        self.in_use.clear();
        for (line, slant) in self.lines.drain(..) {
            (self.places[key(line, slant)], self.places[key(line.reversed(), slant)]) = (UNUSED, UNUSED);
        }
    }

    /// By direction, the place of the first block of the star's line.
    #[inline(always)]
    pub fn places(&mut self, lanes: impl FloatLanes, parameters: &[f32], star: Star) -> [u32; 4] {
        let mut places =
            Direction::ALL.map(|direction| self.places[key(star.line(direction), slant(direction))]);
        while let Some(at) = places.iter().position(|&place| place == UNUSED) {
            places[at] =
                self.place(lanes, parameters, star.line(Direction::ALL[at]), slant(Direction::ALL[at]));
        }
        places
    }

    #[inline(always)]
    fn place(&mut self, lanes: impl FloatLanes, parameters: &[f32], line: RayPair, slant: usize) -> u32 {
        if self.places[key(line, slant)] != UNUSED {
            return self.places[key(line, slant)];
        }
        let (place, starts) = (self.in_use.len() as u32, self.starts(line, slant));
        for (tables, kept) in parameters.chunks(BLOCK_LENGTH).zip(&self.blocks) {
            let mut values = Block::ZERO;
            for (view, starts) in values.as_chunks_mut::<{ VIEW / 8 }>().0.iter_mut().zip(starts) {
                let Some(starts) = starts else { continue };
                let mut sums = [lanes.splat(0.0); VIEW / 8];
                for start in starts {
                    for (sum, factor) in sums.iter_mut().zip(tables[start..start + VIEW].as_chunks().0) {
                        *sum = *sum + lanes.load(factor);
                    }
                }
                for at in 0..VIEW / 8 {
                    view[at] = self.rounding.quantise(lanes, sums[at], kept[at]).eight();
                }
            }
            self.in_use.push(FloatRow { values, gradient: Block::ZERO });
        }
        // A line and its mirror image have one row.
        (self.places[key(line, slant)], self.places[key(line.reversed(), slant)]) = (place, place);
        self.lines.push((line, slant));
        place
    }

    /// Adds the rows' gradients to those of their factors.
    #[inline(always)]
    pub fn finish(&self, lanes: impl FloatLanes, gradient: &mut [f32]) {
        for (&(line, slant), rows) in self.lines.iter().zip(self.in_use.chunks(self.blocks.len())) {
            let starts = self.starts(line, slant);
            for ((row, tables), kept) in rows.iter().zip(gradient.chunks_mut(BLOCK_LENGTH)).zip(&self.blocks)
            {
                for (view, starts) in starts.into_iter().enumerate() {
                    let Some(starts) = starts else { continue };
                    let mut errors = [lanes.splat(0.0); VIEW / 8];
                    for (at, error) in errors.iter_mut().enumerate() {
                        let eight = view * VIEW / 8 + at;
                        *error = unquantise(
                            lanes,
                            lanes.load(&row.gradient[eight]),
                            lanes.load(&row.values[eight]),
                            kept[at],
                        );
                    }
                    for start in starts {
                        for (sums, error) in
                            tables[start..start + VIEW].as_chunks_mut().0.iter_mut().zip(errors)
                        {
                            add_to(lanes, sums, error);
                        }
                    }
                }
            }
        }
    }

    /// By view: where the line's factors start. Its row is zero if it has none.
    #[inline(always)]
    fn starts(&self, line: RayPair, slant: usize) -> [Option<[usize; 7]>; 2] {
        let factors = &self.factors[self.rule as usize];
        [factors.of(line, slant, Color::Black), factors.of(line, slant, Color::White)]
    }
}

#[inline(always)]
fn key(line: RayPair, slant: usize) -> usize {
    slant << 16 | line.dense(256)
}
