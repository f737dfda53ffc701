//! The engine as an opponent for people, at five levels of strength.
//!
//! Below full strength it chooses at random among nearly equal moves, so that no memorised game beats it twice.

use std::fmt;

use super::engine::{Engine, SearchError};
use crate::eval::{Weights, threat_score};
use crate::game::{Mirrors, Point, Setup};
use crate::search::{Limits, Line, Monitor, Report, instant_move, root_moves};
use crate::threats::{Force, Position};

/// How many of the best moves a search compares before one is drawn.
const CANDIDATES: usize = 3;
const OPENING_CANDIDATES: usize = 5;
/// Below this many stones the choice is wider, since it is openings that people memorise.
const OPENING_STONES: usize = 10;
/// The percentage of the best threat score that makes a move nearly equal at level 1.
const NEARLY_AS_THREATENING: i32 = 80;
const OPENING_NEARLY_AS_THREATENING: i32 = 60;

/// How well the engine plays, from 1, which a beginner can beat, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 5: the best move that it finds.
    pub const FULL: Level = Level(5);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::FULL.0).contains(&number).then_some(Level(number))
    }

    /// From 1 to 5.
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

impl Engine {
    /// A search for a move to play. Below full strength it has a depth or node limit of its own besides, and the
    /// report has the one line that was drawn.
    pub(crate) fn search_at(
        &mut self,
        level: Level,
        setup: &Setup,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Result<Report, SearchError> {
        let limits = limits.clone().for_play();
        let at_most_nodes = |nodes: u64| limits.clone().nodes(nodes.min(limits.nodes.unwrap_or(nodes)));
        let (limits, margin) = match level.0 {
            1 => {
                let point = self.rng.choice(most_threatening(setup, &limits.excluded));
                return point.map(Report::without_search).ok_or(SearchError::NoLegalMove);
            }
            2 => (limits.clone().depth(limits.depth.map_or(3, |depth| depth.min(3))), 60),
            3 => (at_most_nodes(2000), 45),
            4 => (at_most_nodes(30_000), 30),
            _ => return self.analyse(setup, &limits, monitor),
        };
        let lines = if is_opening(setup) { OPENING_CANDIDATES } else { CANDIDATES };
        let limits = limits.lines(lines).merge_mirrors(true);
        let mut report = self.weaker_engine(level).analyse(setup, &limits, monitor)?;
        let mut candidates = nearly_best(setup, &report, margin);
        candidates.retain(|line| !limits.excluded.contains(&line.first_move()));
        report.lines = vec![self.rng.choice(candidates).unwrap_or_else(|| report.lines[0].clone())];
        Ok(report)
    }

    fn weaker_engine(&mut self, level: Level) -> &mut Engine {
        self.weaker.take_if(|(kept, _)| *kept != level);
        let weights = || if level.0 > 2 { self.weights.clone() } else { Weights::linear() };
        let (_, weaker) =
            self.weaker.get_or_insert_with(|| (level, Box::new(Engine::with_weights(weights()))));
        weaker.set_memory(self.memory.limit);
        weaker
    }
}

/// The moves that score within `margin` of the best, with their mirror images. A won or lost position is played as
/// well as can be.
fn nearly_best(setup: &Setup, report: &Report, margin: i32) -> Vec<Line> {
    let (best, mirrors) = (report.score(), Mirrors::of(setup));
    // With a large lead, the same difference in score is a smaller one in the chance of winning.
    let margin = if is_opening(setup) { 2 * margin + best.units().abs() / 3 } else { margin };
    let least = if best.is_estimate() { best.minus(margin) } else { best };
    let images = |line: &Line| {
        let score = line.score();
        mirrors.images(line.first_move()).into_iter().map(move |point| Line { score, moves: vec![point] })
    };
    report.lines().iter().filter(|line| line.score() >= least).flat_map(images).collect()
}

fn is_opening(setup: &Setup) -> bool {
    setup.stone_count() < OPENING_STONES
}

/// The legal moves that look nearly best without any search.
fn most_threatening(setup: &Setup, excluded: &[Point]) -> Vec<Point> {
    let mut position = Position::new(setup);
    let Some(best) = instant_move(&mut position, excluded).filter(|&point| position.is_legal(point)) else {
        return Vec::new();
    };
    if position.makes(Force::WinningFour, best) {
        return vec![best];
    }
    let percent = if is_opening(setup) { OPENING_NEARLY_AS_THREATENING } else { NEARLY_AS_THREATENING };
    let least = threat_score(&position, best) * percent / 100;
    root_moves(&mut position, excluded)
        .iter()
        .filter(|&point| threat_score(&position, point) >= least)
        .collect()
}
