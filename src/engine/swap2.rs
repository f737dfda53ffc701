//! Swap2 as managers ask for it: they show the stones, and the phase follows from their number.

use super::allowance::Allowance;
use super::balance::{SAMPLES, balancing_moves, is_even, nearest};
use super::engine::Engine;
use super::random_opening::random_stones;
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::search::{Limits, Monitor};

#[derive(Debug, PartialEq)]
pub enum Swap2Reply {
    TakeBlack,
    /// Three stones to open, one to take white, or two to hand the choice back.
    Place(Vec<Point>),
}

/// The decision in whichever phase the position shows: no stones, three or five.
pub fn swap2(
    engine: &mut Engine,
    setup: &Setup,
    limits: &Limits,
    monitor: &mut dyn Monitor,
) -> Option<Swap2Reply> {
    let (stones, allowance) = (setup.stone_count(), Allowance::new(limits));
    if stones == 0 {
        let mut rng = engine.rng.clone();
        let openings =
            (0..SAMPLES).map(|_| random_stones(&mut rng, setup.rule, setup.size(), 3).placed().to_vec());
        return nearest(engine, setup, openings, Score::DRAW, &allowance, monitor).map(Swap2Reply::Place);
    }
    let report = engine.analyse(setup, &allowance.share(if stones == 3 { 2 } else { 1 }), monitor).ok()?;
    if stones == 3
        && is_even(report.score())
        && let Some(points) = balancing_moves(engine, setup, 2, Score::DRAW, &allowance.split(2, 1), monitor)
    {
        return Some(Swap2Reply::Place(points));
    }
    let is_white_behind = report.score() < Score::DRAW;
    Some(if is_white_behind { Swap2Reply::TakeBlack } else { Swap2Reply::Place(vec![report.best_move()]) })
}
