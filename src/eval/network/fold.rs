//! From the stored parameters to the tables that inference reads under one rule.

use std::array::from_fn;
use std::ops::Range;

use super::layout::{self, CHANNELS, Factors, HIDDEN, ROW_LIMIT, ROW_UNIT, VIEW, head};
use crate::eval::LOGIT;
use crate::eval::UNIT;
use crate::eval::features::{self, OFFSETS, SITUATIONS};
use crate::game::{Color, Point, Rule};
use crate::simd::{Isa, Row, Tile, dispatch};
use crate::threats::Rays;

/// A weight of this size is 1.0.
pub const WEIGHT_UNIT: i32 = 1024;
pub const POOL_UNIT: i32 = ROW_UNIT * layout::POOL_DIVISOR;
pub const HIDDEN_UNIT: i32 = 256;
/// Differences of point indices, taken modulo this, tell all short steps apart.
pub const STEPS: usize = 2 * Point::INDICES;

pub struct Folded {
    pub rays: usize,
    /// By slant, then by dense line index.
    pub rows: [Vec<Row>; 2],
    /// By mover.
    pub heads: [Head; 2],
}

/// A head for one mover, with its channels in the pool's order.
pub struct Head {
    pub first: Vec<Tile>,
    pub first_biases: [[i32; HIDDEN]; SITUATIONS],
    pub second: Vec<Tile>,
    pub second_bias: [i32; HIDDEN],
    pub value: [i16; HIDDEN],
    pub value_bias: i32,
    pub policy: Vec<Tile>,
    pub policy_bias: [i32; CHANNELS],
    pub locality: [[i16; STEPS]; 2],
}

impl Folded {
    pub fn new(parameters: &[i16], rule: Rule) -> Folded {
        let (rays, factors) = (Rays::of(rule), Factors::new(rule));
        let rows =
            [0, 1].map(|slant| dispatch!(Isa::best(), |_| fold_rows(parameters, &factors, rays, slant)));
        Folded {
            rays: rays.count(),
            rows,
            heads: Color::BOTH.map(|mover| Head::new(parameters, rule, mover)),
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

impl Head {
    fn new(parameters: &[i16], rule: Rule, mover: Color) -> Head {
        let (shared, own) =
            (&parameters[layout::SHARED_HEAD], &parameters[layout::variant_head(rule, mover)]);
        let get = |part: Range<usize>, at: usize, unit: i32| {
            let sum = i64::from(shared[part.start + at]) + i64::from(own[part.start + at]);
            (sum * i64::from(unit) + i64::from(UNIT / 2)).div_euclid(UNIT.into()) as i32
        };
        let weight = |part, at| get(part, at, WEIGHT_UNIT) as i16;
        // The swap of the two views is its own inverse.
        let input = |channel| layout::channel(channel, mover);
        let sum_unit = HIDDEN_UNIT * WEIGHT_UNIT;
        Head {
            first: tiles(CHANNELS, HIDDEN, |from, to| weight(head::FIRST, input(from) * HIDDEN + to)),
            first_biases: from_fn(|case| {
                from_fn(|to| get(head::FIRST_BIASES, case * HIDDEN + to, POOL_UNIT * WEIGHT_UNIT))
            }),
            second: tiles(HIDDEN, HIDDEN, |from, to| weight(head::SECOND, from * HIDDEN + to)),
            second_bias: from_fn(|to| get(head::SECOND_BIAS, to, sum_unit)),
            value: from_fn(|from| weight(head::VALUE, from)),
            value_bias: get(head::VALUE_BIAS, 0, sum_unit),
            policy: tiles(HIDDEN, CHANNELS, |from, to| weight(head::POLICY, from * CHANNELS + input(to))),
            policy_bias: from_fn(|to| get(head::POLICY_BIAS, input(to), sum_unit)),
            locality: from_fn(|age| {
                from_fn(|step| get(head::LOCALITY, age * OFFSETS + offset_of(step), LOGIT) as i16)
            }),
        }
    }
}

fn tiles(inputs: usize, outputs: usize, weight: impl Fn(usize, usize) -> i16) -> Vec<Tile> {
    let corners = (0..inputs).step_by(2).flat_map(|from| (0..outputs).step_by(8).map(move |to| (from, to)));
    corners.map(|(from, to)| Tile(from_fn(|at| weight(from + at % 2, to + at / 2)))).collect()
}

/// The offset class of a difference of indices. A step long enough to be misread wraps to another long step.
fn offset_of(step: usize) -> usize {
    let (half_row, centre) = (Point::STRIDE / 2, STEPS / 2);
    let shifted = (step + centre + half_row) % STEPS;
    features::offset(
        (shifted % Point::STRIDE).abs_diff(half_row),
        (shifted / Point::STRIDE).abs_diff(centre / Point::STRIDE),
    )
}
