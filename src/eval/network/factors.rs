//! Feature factorisation: the tables of shared vectors, and which of them sum to the row of a line.

use std::ops::Range;

use crate::eval::features::{VARIANTS, following, pair, pairs, variant};
use crate::game::{Cell, Color, Direction, Rule};
use crate::simd;
use crate::threats::{Pattern, PatternTable, RayPair, Rays};

/// The length of a vector: one colour's view of one block of channels.
pub const VIEW: usize = simd::WIDTH / 2;

const NEAR_RAYS: usize = 82;
const RUNS: usize = 31;
const PATTERN_PAIRS: usize = Pattern::COUNT * Pattern::COUNT;

const OWN_RUNS: Range<usize> = 0..pairs(RUNS) * VIEW;
const ENEMY_RUNS: Range<usize> = following(OWN_RUNS, pairs(RUNS) * VIEW);
const RAYS_BY_SLANT: Range<usize> = following(ENEMY_RUNS, 2 * NEAR_RAYS * VIEW);
pub const PATTERNS_BY_SLANT: Range<usize> = following(RAYS_BY_SLANT, 2 * PATTERN_PAIRS * VIEW);
const PATTERNS_BY_VARIANT: Range<usize> = following(PATTERNS_BY_SLANT, VARIANTS * PATTERN_PAIRS * VIEW);
const WHOLE_LINES: Range<usize> = following(PATTERNS_BY_VARIANT, pairs(NEAR_RAYS) * VIEW);

/// The parameters of one block of channels.
pub const BLOCK_LENGTH: usize = WHOLE_LINES.end;

/// 0 for a row or column, 1 for a diagonal.
#[inline(always)]
pub fn slant(direction: Direction) -> usize {
    direction as usize / 2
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
    patterns: &'static PatternTable,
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
        Factors { patterns: PatternTable::of(rule), seen }
    }

    /// Where each vector starts in a block. The line of a closed star has none: its row is zero.
    #[inline(always)]
    pub fn of(&self, line: RayPair, slant: usize, viewer: Color) -> Option<[usize; 7]> {
        let seen = &self.seen[viewer.index()];
        let (one, other) = (seen[usize::from(line.0[0])], seen[usize::from(line.0[1])]);
        let patterns = self.patterns.pattern(line, viewer) as usize * Pattern::COUNT
            + self.patterns.pattern(line, !viewer) as usize;
        (line.0 != [0, 0]).then_some([
            OWN_RUNS.start + pair(one.own_run, other.own_run) * VIEW,
            ENEMY_RUNS.start + pair(one.enemy_run, other.enemy_run) * VIEW,
            RAYS_BY_SLANT.start + (slant * NEAR_RAYS + one.ray) * VIEW,
            RAYS_BY_SLANT.start + (slant * NEAR_RAYS + other.ray) * VIEW,
            PATTERNS_BY_SLANT.start + (slant * PATTERN_PAIRS + patterns) * VIEW,
            PATTERNS_BY_VARIANT.start
                + (variant(self.patterns.rule(), viewer) * PATTERN_PAIRS + patterns) * VIEW,
            WHOLE_LINES.start + pair(one.ray, other.ray) * VIEW,
        ])
    }
}
