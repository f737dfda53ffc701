//! Moves that make a position as even as possible.

use std::time::Instant;

use fastrand::Rng;

use super::facade::Engine;
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::search::{Budget, Monitor, Request, root_moves};
use crate::threats::{Force, Position};

/// The candidates that a whole balancing search starts from, at most.
const MAX_CANDIDATES: usize = 4096;
/// How many random ways to lay several stones are compared.
pub const SAMPLES: usize = 256;
/// How often the field is halved. It starts with two to the power of one more than this.
const ROUNDS: u32 = 5;
/// The effort of one balancing search that is limited neither by time nor by nodes.
const DEFAULT_NODES: u64 = 1_000_000;
/// Within this of an even chance, neither colour is worth choosing.
const EVEN: f32 = 0.04;

impl Engine {
    /// One or two moves after which the score, for the side now to move, is nearest to `target`.
    pub(crate) fn balance(
        &mut self,
        setup: &Setup,
        stones: usize,
        target: Score,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Vec<Point>> {
        let mut position = Position::new(setup);
        let mut firsts = legal_moves(&mut position, &request.blocked);
        Rng::with_seed(0).shuffle(&mut firsts);
        // Listed lazily, since there may be no time for all the pairs of a large board.
        let candidates = firsts.into_iter().flat_map(|first| {
            if stones == 1 {
                return vec![vec![first]];
            }
            let wins = position.points_making(Force::Five, position.turn()).contains(first);
            position.play(first);
            let seconds = if wins { Vec::new() } else { legal_moves(&mut position, &request.blocked) };
            position.undo();
            seconds.into_iter().map(|second| vec![first, second]).collect()
        });
        self.nearest(setup, candidates, target, request, monitor)
    }

    /// Successive halving: rate every candidate cheaply, drop those furthest from the target, and give the
    /// rest a longer search.
    pub(super) fn nearest(
        &mut self,
        setup: &Setup,
        candidates: impl Iterator<Item = Vec<Point>>,
        target: Score,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Vec<Point>> {
        let miss = |moves: &[Point], score: Score| {
            let score = if moves.len().is_multiple_of(2) { score } else { -score };
            (score.units() - target.units()).abs()
        };
        let request = share(request, 1);
        let is_late = |monitor: &mut dyn Monitor| {
            request.time.is_some_and(|time| time.remaining().is_zero()) || monitor.should_stop()
        };
        let mut ranked = Vec::new();
        let screening = share(&request, 2).time;
        for moves in candidates.take(MAX_CANDIDATES) {
            ranked.push((miss(&moves, self.glance(setup, &moves)), moves));
            if screening.is_some_and(|time| time.remaining().is_zero()) || monitor.should_stop() {
                break;
            }
        }
        ranked.sort();
        for round in 0..ROUNDS {
            ranked.truncate(2 << (ROUNDS - round));
            let searches = ranked.len().max(1) as u32 * (ROUNDS - round);
            let time = request.time.map(|time| time.remaining() / searches);
            let nodes = request.nodes.map(|nodes| nodes / u64::from(ROUNDS) / ranked.len().max(1) as u64);
            for place in 0..ranked.len() {
                if is_late(monitor) {
                    ranked.truncate(place.max(1));
                    break;
                }
                let each =
                    Request { nodes, time: time.map(Budget::fixed), blocked: Vec::new(), ..request.clone() };
                let report = self.think(&setup.after(&ranked[place].1), &each, &mut StopOnly(monitor));
                ranked[place].0 = miss(&ranked[place].1, report.map_or(Score::DRAW, |report| report.score()));
            }
            ranked.sort();
        }
        ranked.into_iter().next().map(|(_, moves)| moves)
    }
}

pub fn is_even(score: Score) -> bool {
    (score.chance() - 0.5).abs() < EVEN
}

/// One of `parts` equal shares of what the limits still allow.
pub fn share(request: &Request, parts: u32) -> Request {
    let usable = |time: Budget| time.usual().saturating_sub(time.start.elapsed());
    let time =
        request.time.map(|time| Budget { start: Instant::now(), hard: usable(time) / parts, soft: None });
    let nodes =
        request.nodes.or(time.is_none().then_some(DEFAULT_NODES)).map(|nodes| nodes / u64::from(parts));
    Request { time, nodes, wants_score: true, ..request.clone() }
}

fn legal_moves(position: &mut Position, blocked: &[Point]) -> Vec<Point> {
    root_moves(position, blocked).iter().filter(|&point| position.is_legal(point)).collect()
}

/// Keeps the progress of the many small searches from being shown as if it were about the real position.
struct StopOnly<'a>(&'a mut dyn Monitor);

impl Monitor for StopOnly<'_> {
    fn should_stop(&mut self) -> bool {
        self.0.should_stop()
    }
}
