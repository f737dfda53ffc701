//! Moves that make a position as even as possible, and swap2, which is played with them.

use std::time::Instant;

use fastrand::Rng;

use super::{Engine, random_stones};
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::search::{Budget, Monitor, Request, root_moves};
use crate::threats::{Force, Position};

/// The candidates that a whole balancing search starts from, at most.
const MAX_CANDIDATES: usize = 4096;
/// The effort of one balancing search that is limited neither by time nor by nodes.
const DEFAULT_NODES: u64 = 1_000_000;
/// Within this of an even chance, neither colour is worth choosing.
const EVEN: f32 = 0.04;

#[derive(Debug, PartialEq)]
pub enum Swap2 {
    TakeBlack,
    /// Three stones to open, one to take white, or two to hand the choice back.
    Place(Vec<Point>),
}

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

    /// The decision in whichever phase of swap2 the position shows: no stones, three or five.
    pub(crate) fn swap2(
        &mut self,
        setup: &Setup,
        rng: &mut Rng,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Swap2> {
        let size = setup.board.size();
        let stones = size.area() - setup.board.empty_points().count();
        if stones == 0 {
            let openings = (0..256).map(|_| random_stones(rng, setup.rule, size, 3).placed().to_vec());
            return self.nearest(setup, openings, Score::DRAW, request, monitor).map(Swap2::Place);
        }
        let judging = share(request, if stones == 3 { 2 } else { 1 });
        let report = self.think(setup, &judging, monitor)?;
        let white_chance = report.score().chance();
        if stones == 3 && (white_chance - 0.5).abs() < EVEN {
            let rest = Request { time: request.time, ..judging };
            if let Some(points) = self.balance(setup, 2, Score::DRAW, &rest, monitor) {
                return Some(Swap2::Place(points));
            }
        }
        Some(if white_chance < 0.5 { Swap2::TakeBlack } else { Swap2::Place(vec![report.best_move()]) })
    }

    /// Successive halving: rate every candidate cheaply, drop those furthest from the target, and give the
    /// rest a longer search.
    fn nearest(
        &mut self,
        setup: &Setup,
        candidates: impl Iterator<Item = Vec<Point>>,
        target: Score,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Vec<Point>> {
        let miss = |moves: &[Point], score: Score| {
            ((if moves.len().is_multiple_of(2) { score } else { -score }) - target).abs()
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
        let rounds = 5;
        for round in 0..rounds {
            ranked.truncate(2 << (rounds - round));
            let searches = ranked.len().max(1) as u32 * (rounds - round);
            let time = request.time.map(|time| time.remaining() / searches);
            let nodes = request.nodes.map(|nodes| nodes / u64::from(rounds) / ranked.len().max(1) as u64);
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

/// One of `parts` equal shares of what the limits still allow.
fn share(request: &Request, parts: u32) -> Request {
    let usable = |time: Budget| {
        time.soft.map_or(time.hard, |soft| soft.min(time.hard)).saturating_sub(time.start.elapsed())
    };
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
