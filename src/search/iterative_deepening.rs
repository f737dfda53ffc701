//! Iterative deepening: one depth after another, until another is not worth its time.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::depth::Depth;
use super::monitor::Monitor;
use super::multi_pv::{capped_in_order, with_later_proofs};
use super::params::{DEPTHS_AFTER_PROOF, MAX_DEPTH, NODES_WHEN_FORCED, SHALLOW};
use super::proving::Proving;
use super::report::Report;
use super::root_move::RootMove;
use super::searcher::{Searcher, SharedSearch};
use super::worker::Worker;
use crate::eval::Score;
use crate::game::{Color, Point};

/// Best-move stability and the score's trend over the depths so far, which time management goes by.
struct Trend {
    favourite: Point,
    /// How many depths in a row have kept the favourite.
    stable_depths: u32,
    /// How many depths in a row have ended with every line proven.
    proven_depths: u32,
    /// A running average of the score.
    usual: i32,
    /// How far the last score was below the average of those before.
    fall: i32,
}

impl Trend {
    fn new(first: &RootMove) -> Trend {
        let usual = first.line.score.units();
        Trend { favourite: first.point(), stable_depths: 0, proven_depths: 0, usual, fall: 0 }
    }

    fn follow(&mut self, report: &Report) {
        let is_proven = report.lines.iter().all(|line| line.score.plies().is_some());
        self.proven_depths = if is_proven { self.proven_depths + 1 } else { 0 };
        self.stable_depths = if report.best_move() == self.favourite { self.stable_depths + 1 } else { 0 };
        self.favourite = report.best_move();
        self.fall = self.usual - report.score().units();
        self.usual -= self.fall / 2;
    }
}

/// Stops the helper threads when the main one is done, even by a panic.
struct StopOnDrop<'a>(&'a SharedSearch<'a>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

impl Worker {
    /// Searches the position of the last [`reset`](Worker::reset). Returns `None` on a full board.
    pub fn search(&mut self, shared: &SharedSearch, monitor: &mut dyn Monitor) -> Option<Report> {
        let _stop = StopOnDrop(shared);
        Searcher::new(self, shared, monitor).deepen((shared.limits.multi_pv <= 1).then(Proving::new))
    }

    /// Searches beside another worker until that one is done, and leaves the prover to it.
    pub fn help(&mut self, shared: &SharedSearch) -> Option<Report> {
        Searcher::new(self, shared, &mut ()).deepen(None)
    }
}

impl Searcher<'_> {
    fn deepen(&mut self, mut proving: Option<Proving>) -> Option<Report> {
        let start = self.shared.time.map_or_else(Instant::now, |time| time.start);
        let mut moves = self.rated_root_moves()?;
        if self.settle_at_once(&mut moves) || proving.is_some() && self.follow_kept_proof(&mut moves) {
            return Some(Report { is_settled: true, ..self.report(&moves, 1, start) });
        }
        let (mut trend, mut completed) = (Trend::new(&moves[0]), None::<Report>);
        for depth in 1..=self.shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            if !self.complete_depth(depth, &mut moves) {
                break;
            }
            let report = completed.insert(self.report(&moves, depth, start));
            self.monitor.progress(report);
            trend.follow(report);
            self.poll_clock();
            if self.stopped || self.has_done_enough(&moves, &trend) {
                break;
            }
            let is_idle = self.is_forced(&moves) && self.has_time_to_spare(&moves);
            if proving.as_mut().is_some_and(|proving| self.give_prover_a_turn(proving, &mut moves, is_idle)) {
                return Some(Report { is_settled: true, ..self.report(&moves, depth, start) });
            }
        }
        let mut report = self.report(&moves, completed.as_ref().map_or(1, Report::depth), start);
        if self.stopped && report.lines.len() > 1 {
            report.lines = match completed {
                Some(completed) => with_later_proofs(completed.lines, &moves),
                None => capped_in_order(report.lines),
            };
            self.doubt_proofs(&mut report);
        }
        Some(report)
    }

    /// Finds the best move, then the best of the rest, and so on. Returns `false` if it was cut short.
    fn complete_depth(&mut self, depth: u32, moves: &mut Vec<RootMove>) -> bool {
        self.root_depth = Depth::plies(depth as i32);
        if self.root_depth > SHALLOW {
            self.rate_again(moves);
        }
        let lines = self.multi_pv(moves);
        for rank in 0..lines {
            self.aspiration_search(&mut moves[rank..]);
        }
        if self.stopped {
            return false;
        }
        moves[..lines].sort_by_key(|root| Reverse(root.line.score));
        if moves[0].line.score.is_loss() && self.widen(moves) {
            self.aspiration_search(moves);
            let lines = self.multi_pv(moves);
            moves[..lines].sort_by_key(|root| Reverse(root.line.score));
        }
        true
    }

    fn has_done_enough(&self, moves: &[RootMove], trend: &Trend) -> bool {
        let time = self.shared.time;
        trend.proven_depths > DEPTHS_AFTER_PROOF
            || self.is_forced(moves) && self.nodes() >= NODES_WHEN_FORCED && !self.has_time_to_spare(moves)
            || time.is_some_and(|time| !time.allows_another_depth(trend.stable_depths, trend.fall))
    }

    /// Every other move loses, and nobody has asked for this one's score.
    fn is_forced(&self, moves: &[RootMove]) -> bool {
        let needs_score = !self.shared.limits.is_for_play || self.shared.limits.multi_pv > 1;
        moves[1..].iter().all(|root| root.loss.is_some()) && !moves[0].line.score.is_loss() && !needs_score
    }

    /// Whether a forced move may go on looking for a win.
    fn has_time_to_spare(&self, moves: &[RootMove]) -> bool {
        self.shared.time.is_some_and(|time| time.start.elapsed() < time.when_forced(moves[0].line.score))
    }

    /// Black was kept off any point whose foul test ran out of steps, so a win for white is then only likely.
    fn doubt_proofs(&self, report: &mut Report) {
        if self.position.foul_tests.unsettled == 0 {
            return;
        }
        for line in report.lines.iter_mut().filter(|line| line.score.plies() > Some(1)) {
            line.score = match self.position.turn() {
                Color::Black => line.score.max(-Score::LIKELY_WIN),
                Color::White => line.score.min(Score::LIKELY_WIN),
            };
        }
    }

    fn report(&self, moves: &[RootMove], depth: u32, start: Instant) -> Report {
        let mut report = Report {
            depth,
            seldepth: self.seldepth.max(1),
            nodes: self.nodes(),
            probes: self.probes,
            hits: self.hits,
            elapsed: start.elapsed(),
            lines: moves[..self.multi_pv(moves)].iter().map(|root| root.line.clone()).collect(),
            losing: moves.iter().filter(|root| root.loss.is_some()).map(RootMove::point).collect(),
            is_settled: false,
        };
        self.doubt_proofs(&mut report);
        report
    }
}
