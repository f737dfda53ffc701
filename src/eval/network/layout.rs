//! Where each parameter lies, and which ones a line or a position uses. Inference and training share this.

use std::ops::Range;

use crate::eval::features::{OFFSETS, SITUATIONS, VARIANTS, following, pair, pairs, variant};
use crate::game::{Cell, Color, Direction, Rule};
use crate::simd;
use crate::threats::{Line, Rays, Shape, Shapes};

/// A row value or activation of this size is 1.0.
pub const ROW_UNIT: i32 = 64;
pub const ROW_LIMIT: i32 = 63;
pub const ACTIVATION_LIMIT: i32 = 127;
/// The pooled activations are divided by this.
pub const POOL_DIVISOR: i32 = 8;

/// A point's channels: the board as black sees it, then as white does.
pub const CHANNELS: usize = simd::WIDTH;
pub const VIEW: usize = CHANNELS / 2;
pub const HIDDEN: usize = 32;

const NEAR_RAYS: usize = 82;
const RUNS: usize = 31;
const SHAPE_PAIRS: usize = Shape::COUNT * Shape::COUNT;

// Tables of vectors, each VIEW long. The row of a line is a sum of vectors from all of them.
const OWN_RUNS: Range<usize> = 0..pairs(RUNS) * VIEW;
const ENEMY_RUNS: Range<usize> = following(OWN_RUNS, pairs(RUNS) * VIEW);
const RAYS_BY_SLANT: Range<usize> = following(ENEMY_RUNS, 2 * NEAR_RAYS * VIEW);
pub const SHAPES_BY_SLANT: Range<usize> = following(RAYS_BY_SLANT, 2 * SHAPE_PAIRS * VIEW);
pub const SHAPES_BY_VARIANT: Range<usize> = following(SHAPES_BY_SLANT, VARIANTS * SHAPE_PAIRS * VIEW);
pub const WHOLE_LINES: Range<usize> = following(SHAPES_BY_VARIANT, pairs(NEAR_RAYS) * VIEW);
/// The head that a variant uses is the sum of the shared head and its own.
pub const SHARED_HEAD: Range<usize> = following(WHOLE_LINES, head::LENGTH);
pub const VARIANT_HEADS: Range<usize> = following(SHARED_HEAD, VARIANTS * head::LENGTH);
pub const PARAMETERS: usize = VARIANT_HEADS.end;

/// Places within a head. A matrix lists, for each input, its weight to every output.
/// The mover's view comes first among the channels.
pub mod head {
    use super::*;

    pub const FIRST: Range<usize> = 0..CHANNELS * HIDDEN;
    pub const FIRST_BIASES: Range<usize> = following(FIRST, SITUATIONS * HIDDEN);
    pub const SECOND: Range<usize> = following(FIRST_BIASES, HIDDEN * HIDDEN);
    pub const SECOND_BIAS: Range<usize> = following(SECOND, HIDDEN);
    pub const VALUE: Range<usize> = following(SECOND_BIAS, HIDDEN);
    pub const VALUE_BIAS: Range<usize> = following(VALUE, 1);
    /// From the first hidden layer to the weights with which every candidate's channels are scored.
    pub const POLICY: Range<usize> = following(VALUE_BIAS, HIDDEN * CHANNELS);
    pub const POLICY_BIAS: Range<usize> = following(POLICY, CHANNELS);
    /// A score for a candidate's offset from the last move, and one for that from the move before.
    pub const LOCALITY: Range<usize> = following(POLICY_BIAS, 2 * OFFSETS);
    pub const LENGTH: usize = LOCALITY.end;
}

pub fn variant_head(rule: Rule, mover: Color) -> Range<usize> {
    let start = VARIANT_HEADS.start + variant(rule, mover) * head::LENGTH;
    start..start + head::LENGTH
}

/// 0 for a row or column, 1 for a diagonal.
#[inline(always)]
pub fn slant(direction: Direction) -> usize {
    direction as usize / 2
}

/// The channel of the pool that is this input of a head.
#[inline(always)]
pub fn channel(input: usize, mover: Color) -> usize {
    (input + mover.index() * VIEW) % CHANNELS
}

/// A ray as one colour sees it, cut to four cells so that every rule shares its parameters.
#[derive(Clone, Copy)]
struct Seen {
    ray: usize,
    /// What each side has to work with: its stones and the gaps, up to the first obstacle.
    own_run: usize,
    enemy_run: usize,
}

/// Finds the vectors that sum to each line's row under one rule.
pub struct Factors {
    shapes: &'static Shapes,
    seen: [Vec<Seen>; 2],
}

impl Factors {
    pub fn new(rule: Rule) -> Factors {
        let (rays, near) = (Rays::of(rule), Rays::of(Rule::Freestyle));
        assert_eq!(near.count(), NEAR_RAYS);
        let see = |ray: usize, viewer: Color| {
            let recolor = |cell: &Cell| match *cell {
                Cell::Stone(color) if viewer == Color::White => Cell::Stone(!color),
                cell => cell,
            };
            let cells: Vec<Cell> = rays.cells(ray as u8).iter().take(near.reach()).map(recolor).collect();
            let run = |color| {
                let room =
                    cells.iter().take_while(|&&cell| cell == Cell::Empty || cell == Cell::Stone(color));
                room.fold(1, |bits, &cell| bits * 2 + usize::from(cell != Cell::Empty)) - 1
            };
            Seen { ray: near.number(&cells).into(), own_run: run(Color::Black), enemy_run: run(Color::White) }
        };
        let seen = Color::BOTH.map(|viewer| (0..rays.count()).map(|ray| see(ray, viewer)).collect());
        Factors { shapes: Shapes::of(rule), seen }
    }

    /// Where each vector starts. The line of a closed star has none: its row is zero.
    #[inline(always)]
    pub fn of(&self, line: Line, slant: usize, viewer: Color) -> Option<[usize; 7]> {
        let seen = &self.seen[viewer.index()];
        let (one, other) = (seen[usize::from(line.0[0])], seen[usize::from(line.0[1])]);
        let shapes = self.shapes.shape(line, viewer) as usize * Shape::COUNT
            + self.shapes.shape(line, !viewer) as usize;
        (line.0 != [0, 0]).then_some([
            OWN_RUNS.start + pair(one.own_run, other.own_run) * VIEW,
            ENEMY_RUNS.start + pair(one.enemy_run, other.enemy_run) * VIEW,
            RAYS_BY_SLANT.start + (slant * NEAR_RAYS + one.ray) * VIEW,
            RAYS_BY_SLANT.start + (slant * NEAR_RAYS + other.ray) * VIEW,
            SHAPES_BY_SLANT.start + (slant * SHAPE_PAIRS + shapes) * VIEW,
            SHAPES_BY_VARIANT.start + (variant(self.shapes.rule(), viewer) * SHAPE_PAIRS + shapes) * VIEW,
            WHOLE_LINES.start + pair(one.ray, other.ray) * VIEW,
        ])
    }
}
