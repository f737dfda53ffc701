//! From the stored parameters to the rows that inference reads under one rule.

use super::factors::{BLOCK_LENGTH, Factors, VIEW};
use super::layout::{CHANNELS, Layout, ROW_LIMIT, ROW_UNIT};
use crate::eval::UNIT;
use crate::game::{Color, Rule};
use crate::simd::{Isa, Row, dispatch};
use crate::threats::Rays;

pub struct Folded {
    pub rays: usize,
    /// Each block's rows by slant, then by dense line index.
    pub blocks: Vec<[Vec<Row>; 2]>,
}

impl Folded {
    pub fn new(layout: &Layout, parameters: &[i16], rule: Rule) -> Folded {
        let (rays, factors) = (Rays::of(rule), Factors::new(rule));
        let block =
            |tables| [0, 1].map(|slant| dispatch!(Isa::best(), |_| fold_rows(tables, &factors, rays, slant)));
        Folded {
            rays: rays.count(),
            blocks: parameters.chunks(BLOCK_LENGTH).take(layout.blocks).map(block).collect(),
        }
    }
}

#[inline(always)]
fn fold_rows(parameters: &[i16], factors: &Factors, rays: &Rays, slant: usize) -> Vec<Row> {
    const STEP: i16 = (UNIT / ROW_UNIT) as i16;
    let mut rows: Vec<Row> = Vec::with_capacity(rays.count() * rays.count());
    for line in rays.lines() {
        let mirror = line.reversed().dense(rays.count());
        if let Some(&row) = rows.get(mirror) {
            rows.push(row);
            continue;
        }
        let mut row = Row([0; CHANNELS]);
        for (viewer, view) in Color::BOTH.into_iter().zip(row.0.as_chunks_mut::<VIEW>().0) {
            let Some(starts) = factors.of(line, slant, viewer) else { continue };
            let mut sums = [STEP / 2; VIEW];
            for start in starts {
                for (sum, &parameter) in sums.iter_mut().zip(&parameters[start..start + VIEW]) {
                    *sum = sum.saturating_add(parameter);
                }
            }
            for (value, sum) in view.iter_mut().zip(sums) {
                *value = (sum >> STEP.ilog2()).clamp(-ROW_LIMIT as i16, ROW_LIMIT as i16) as i8;
            }
        }
        rows.push(row);
    }
    rows
}
