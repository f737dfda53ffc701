//! The engine as an opponent for people, at five levels of strength.
//!
//! Below full strength it chooses at random among nearly equal moves, so that no memorised game beats it twice.

use std::fmt;

use fastrand::Rng;

use super::facade::Engine;
use super::limits::Limits;
use crate::eval::{Kind, Model, Weights, threat_score};
use crate::game::{Mirrors, Point, Setup};
use crate::search::{Line, instant_move, root_moves};
use crate::threats::{Force, Position};

/// How many of the best moves a search compares before one is drawn.
const CANDIDATES: usize = 3;
const OPENING_CANDIDATES: usize = 5;
/// Below this many stones the choice is wider, since it is openings that people memorise.
const OPENING_STONES: usize = 10;
/// The percentage of the best threat score that makes a move nearly equal at level 1.
const NEARLY_AS_THREATENING: i32 = 80;
const OPENING_NEARLY_AS_THREATENING: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const FULL: Level = Level(5);

    /// From 1, the weakest, to 5.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::FULL.0).contains(&number).then_some(Level(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// The name in a record: `Sente level 3`.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("Sente level {}", self.0))
    }
}

/// Plays at one level. The same seed and the same moves against it give the same game, unless time cuts a
/// search short.
pub struct Computer {
    level: Level,
    engine: Engine,
    rng: Rng,
}

impl Computer {
    pub fn new(level: Level, seed: u64) -> Computer {
        let weights = Weights::shipped(if level.0 > 2 { Kind::Network } else { Kind::Linear });
        let engine = Engine::with_model(Model { weights, ..Model::shipped() });
        Computer { level, engine, rng: Rng::with_seed(seed) }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Only full strength uses more than one.
    pub fn set_threads(&mut self, threads: usize) {
        if self.level == Level::FULL {
            self.engine.set_threads(threads);
        }
    }

    /// The move, or `None` if no point is legal. `limits` bring the time and the stop signal: full strength
    /// searches within them as they are, and the other levels set their own depth or nodes as well.
    pub fn choose(&mut self, setup: &Setup, limits: &Limits) -> Option<Point> {
        let limits = limits.clone();
        let candidates = match self.level.0 {
            1 => most_threatening(setup),
            2 => self.nearly_best(setup, limits.depth(3), 60),
            3 => self.nearly_best(setup, limits.nodes(2000), 45),
            4 => self.nearly_best(setup, limits.nodes(30_000), 30),
            _ => self.engine.best_move(setup, &limits).into_iter().collect(),
        };
        self.rng.choice(candidates)
    }

    /// The moves that score within `margin` of the best. A won or lost position is played as well as can be.
    fn nearly_best(&mut self, setup: &Setup, limits: Limits, margin: i32) -> Vec<Point> {
        let is_opening = is_opening(setup);
        let limits =
            limits.lines(if is_opening { OPENING_CANDIDATES } else { CANDIDATES }).merge_mirrors(true);
        let Ok(report) = self.engine.analyse(setup, &limits, |_| ()) else { return Vec::new() };
        let (best, mirrors) = (report.score(), Mirrors::of(setup));
        // With a large lead, the same difference in score is a smaller one in the chance of winning.
        let margin = if is_opening { 2 * margin + best.units().abs() / 3 } else { margin };
        let least = if best.is_estimate() { best.minus(margin) } else { best };
        let lines = report.lines().iter().filter(|line| line.score() >= least);
        lines.map(Line::first_move).flat_map(|point| mirrors.images(point)).collect()
    }
}

fn is_opening(setup: &Setup) -> bool {
    setup.stones().count() < OPENING_STONES
}

/// The legal moves that look nearly best without any search.
fn most_threatening(setup: &Setup) -> Vec<Point> {
    let mut position = Position::new(setup);
    let Some(best) = instant_move(&mut position, &[]).filter(|&point| position.is_legal(point)) else {
        return Vec::new();
    };
    if position.points_making(Force::WinningFour, setup.turn).contains(best) {
        return vec![best];
    }
    let percent = if is_opening(setup) { OPENING_NEARLY_AS_THREATENING } else { NEARLY_AS_THREATENING };
    let least = threat_score(&position, best) * percent / 100;
    root_moves(&mut position, &[]).iter().filter(|&point| threat_score(&position, point) >= least).collect()
}
