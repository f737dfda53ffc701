//! Swap2 as managers ask for it: they show the stones, and the phase follows from their number.

use fastrand::Rng;

use super::balance::{SAMPLES, is_even, share};
use super::facade::Engine;
use super::random_opening::random_stones;
use crate::eval::Score;
use crate::game::{Point, Setup};
use crate::search::{Monitor, Request};

#[derive(Debug, PartialEq)]
pub enum Swap2Reply {
    TakeBlack,
    /// Three stones to open, one to take white, or two to hand the choice back.
    Place(Vec<Point>),
}

impl Engine {
    /// The decision in whichever phase the position shows: no stones, three or five.
    pub(crate) fn swap2(
        &mut self,
        setup: &Setup,
        rng: &mut Rng,
        request: &Request,
        monitor: &mut dyn Monitor,
    ) -> Option<Swap2Reply> {
        let stones = setup.stones().count();
        if stones == 0 {
            let openings =
                (0..SAMPLES).map(|_| random_stones(rng, setup.rule, setup.size(), 3).placed().to_vec());
            return self.nearest(setup, openings, Score::DRAW, request, monitor).map(Swap2Reply::Place);
        }
        let judging = share(request, if stones == 3 { 2 } else { 1 });
        let report = self.think(setup, &judging, monitor)?;
        if stones == 3 && is_even(report.score()) {
            let rest = Request { time: request.time, ..judging };
            if let Some(points) = self.balance(setup, 2, Score::DRAW, &rest, monitor) {
                return Some(Swap2Reply::Place(points));
            }
        }
        let is_white_behind = report.score() < Score::DRAW;
        Some(if is_white_behind {
            Swap2Reply::TakeBlack
        } else {
            Swap2Reply::Place(vec![report.best_move()])
        })
    }
}
