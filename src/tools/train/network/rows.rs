//! The rows that a batch uses. Summing a line's row from its factors, and spreading its gradient back over them,
//! is done once for all the samples rather than once for each point.

use super::vector::{add, keep_if};
use crate::eval::network::factors::{BLOCK_LENGTH, Factors, VIEW};
use crate::eval::network::layout::{self, CHANNELS};
use crate::game::{Color, Rule};
use crate::threats::RayPair;

pub type Channels = [f32; CHANNELS];

pub const ROW_UNIT: f32 = layout::ROW_UNIT as f32;
const ROW_LIMIT: f32 = layout::ROW_LIMIT as f32 / ROW_UNIT;

/// One block of a line's row.
#[repr(C, align(64))]
pub struct RowInUse {
    pub values: Channels,
    pub gradient: Channels,
}

pub struct Rows {
    /// Whether values are rounded as inference rounds them, so that training learns to live with it.
    pub rounds: bool,
    /// By line, then by block.
    pub in_use: Vec<RowInUse>,
    /// Those lines, each with its slant.
    lines: Vec<(RayPair, usize)>,
    /// By slant and line: the place of its first block.
    places: Vec<Option<u32>>,
    blocks: usize,
    factors: [Factors; Rule::ALL.len()],
}

impl Rows {
    pub fn new(blocks: usize) -> Rows {
        let (places, factors) = (vec![None; 2 << 16], Rule::ALL.map(Factors::new));
        Rows { rounds: true, in_use: Vec::new(), lines: Vec::new(), places, blocks, factors }
    }

    pub fn clear(&mut self) {
        self.in_use.clear();
        self.lines.drain(..).for_each(|(line, slant)| self.places[key(line, slant)] = None);
    }

    /// The place of the line's first block.
    #[inline(always)]
    pub fn place(&mut self, parameters: &[f32], rule: Rule, line: RayPair, slant: usize) -> usize {
        if let Some(place) = self.places[key(line, slant)] {
            return place as usize;
        }
        let place = self.in_use.len();
        for tables in parameters.chunks(BLOCK_LENGTH).take(self.blocks) {
            let mut values = [0.0; CHANNELS];
            for (viewer, view) in Color::BOTH.into_iter().zip(values.as_chunks_mut::<VIEW>().0) {
                for start in self.factors[rule as usize].of(line, slant, viewer).into_iter().flatten() {
                    add(view, &tables[start..start + VIEW], 1.0);
                }
            }
            self.round(&mut values);
            for value in &mut values {
                *value = value.clamp(-ROW_LIMIT, ROW_LIMIT);
            }
            self.in_use.push(RowInUse { values, gradient: [0.0; CHANNELS] });
        }
        self.places[key(line, slant)] = Some(place as u32);
        self.lines.push((line, slant));
        place
    }

    #[inline(always)]
    pub fn round(&self, values: &mut Channels) {
        if self.rounds {
            for value in values {
                *value = (*value * ROW_UNIT + 0.5).floor() / ROW_UNIT;
            }
        }
    }

    /// Adds the rows' gradients to those of their factors.
    #[inline(always)]
    pub fn spread(&mut self, rule: Rule, gradient: &mut [f32]) {
        for (&(line, slant), blocks) in self.lines.iter().zip(self.in_use.chunks_mut(self.blocks)) {
            for (row, tables) in blocks.iter_mut().zip(gradient.chunks_mut(BLOCK_LENGTH)) {
                // A value at its limit may be pulled back in, but not pushed further out.
                for (error, &value) in row.gradient.iter_mut().zip(&row.values) {
                    *error = keep_if((value.abs() < ROW_LIMIT) | (*error * value >= 0.0), *error);
                }
                for (viewer, view) in Color::BOTH.into_iter().zip(row.gradient.as_chunks::<VIEW>().0) {
                    for start in self.factors[rule as usize].of(line, slant, viewer).into_iter().flatten() {
                        add(&mut tables[start..start + VIEW], view, 1.0);
                    }
                }
            }
        }
    }
}

/// A line and its mirror image have one row.
#[inline(always)]
fn key(line: RayPair, slant: usize) -> usize {
    slant << 16 | line.dense(256).min(line.reversed().dense(256))
}
