//! Moves that make a position as even as possible.

use fastrand::Rng;

use super::allowance::Allowance;
use super::engine::Engine;
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::search::{Limits, Monitor, muted, root_moves};
use crate::threats::{Force, Position};

/// The most candidates that are evaluated.
const MAX_CANDIDATES: usize = 4096;
/// How many random ways to lay several stones are compared.
pub const SAMPLES: usize = 256;
/// How often the field is halved. The first round searches `2 << ROUNDS` candidates.
const ROUNDS: u32 = 5;
/// Within this of an even chance, neither colour is worth choosing.
const EVEN: f32 = 0.04;

/// One or two moves after which the score, for the side now to move, is nearest to `target`.
pub fn balancing_moves(
    engine: &mut Engine,
    setup: &Setup,
    stones: usize,
    target: Score,
    limits: &Limits,
    monitor: &mut dyn Monitor,
) -> Option<Vec<Point>> {
    let mut position = Position::new(setup);
    let mut firsts = legal_moves(&mut position, &limits.excluded);
    Rng::with_seed(0).shuffle(&mut firsts);
    // Listed lazily, since there may be no time for all the pairs of a large board.
    let candidates = firsts.into_iter().flat_map(|first| {
        if stones == 1 {
            return vec![vec![first]];
        }
        let wins = position.makes(Force::Five, first);
        position.play(first);
        let seconds = if wins { Vec::new() } else { legal_moves(&mut position, &limits.excluded) };
        position.undo();
        seconds.into_iter().map(|second| vec![first, second]).collect()
    });
    nearest(engine, setup, candidates, target, &Allowance::new(limits), monitor)
}

/// Successive halving: evaluate every candidate, drop those furthest from the target, and give the rest a longer search.
pub(super) fn nearest(
    engine: &mut Engine,
    setup: &Setup,
    candidates: impl Iterator<Item = Vec<Point>>,
    target: Score,
    allowance: &Allowance,
    monitor: &mut dyn Monitor,
) -> Option<Vec<Point>> {
    // The progress of these small searches is not about the real position, so it is not passed on.
    let monitor = &mut muted(monitor);
    let miss = |moves: &[Point], score: Score| {
        let score = if moves.len().is_multiple_of(2) { score } else { -score };
        (score.units() - target.units()).abs()
    };
    let (mut ranked, screening) = (Vec::new(), Allowance::new(&allowance.share(2)));
    for moves in candidates.take(MAX_CANDIDATES) {
        ranked.push((miss(&moves, engine.evaluate(&setup.after(&moves))), moves));
        if screening.is_spent(monitor) {
            break;
        }
    }
    ranked.sort();
    for round in 0..ROUNDS {
        ranked.truncate(2 << (ROUNDS - round));
        let count = ranked.len().max(1) as u32;
        let each = allowance.split(count * ROUNDS, count * (ROUNDS - round));
        for place in 0..ranked.len() {
            if allowance.is_spent(monitor) {
                ranked.truncate(place.max(1));
                break;
            }
            let report = engine.analyse(&setup.after(&ranked[place].1), &each, monitor);
            ranked[place].0 = miss(&ranked[place].1, report.map_or(Score::DRAW, |report| report.score()));
        }
        ranked.sort();
    }
    ranked.into_iter().next().map(|(_, moves)| moves)
}

pub(super) fn is_even(score: Score) -> bool {
    (score.chance() - 0.5).abs() < EVEN
}

fn legal_moves(position: &mut Position, excluded: &[Point]) -> Vec<Point> {
    root_moves(position, excluded).iter().filter(|&point| position.is_legal(point)).collect()
}
