//! Iterative deepening with aspiration windows: the root of the search.

use std::cmp::Reverse;
use std::time::Instant;

use super::depth::Depth;
use super::node::{Kind, Node, Query};
use super::state::{Finish, Search};
use super::{Line, Monitor, Report, Shared, Worker, root_moves};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{Force, PointSet, Urgency, Vcf};

const MAX_DEPTH: u32 = 99;
/// Depths spent on looking for a quicker win, or a longer defence, once the result is proven.
const DEPTHS_AFTER_PROOF: u32 = 4;
/// The effort spent on a move that is forced anyway, just to have a score to show.
const NODES_WHEN_FORCED: u64 = 2000;
const PROMISING: i32 = 3 * Score::PER_LOGIT;

struct RootMove {
    line: Line,
    surprise: i32,
    /// The move is proven to lose at least this fast.
    loss: Option<Score>,
}

impl RootMove {
    fn point(&self) -> Point {
        self.line.moves[0]
    }
}

impl Worker {
    /// Searches the position of the last [`reset`](Worker::reset). Returns `None` on a full board.
    pub fn search(&mut self, shared: &Shared, monitor: &mut dyn Monitor) -> Option<Report> {
        let _finish = Finish(shared);
        Search::new(self, shared, monitor).deepen()
    }

    /// Searches beside another worker until that one is done.
    pub fn help(&mut self, shared: &Shared) {
        Search::new(self, shared, &mut ()).deepen();
    }
}

impl Search<'_> {
    fn deepen(&mut self) -> Option<Report> {
        let request = self.shared.request;
        let start = request.time.map_or_else(Instant::now, |time| time.start);
        let mut moves = self.rated_root_moves()?;
        if self.settle_at_once(&mut moves) {
            return Some(self.report(&moves, 1, start));
        }
        let (mut finished, mut stable_depths, mut proven_depths) = (1, 0, 0);
        let mut usual_score = moves[0].line.score;
        let mut completed = None;
        for depth in 1..=request.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            let favourite = moves[0].point();
            self.root_depth = Depth::plies(depth as i32);
            for rank in 0..self.line_count(&moves) {
                self.aspirate(&mut moves[rank..]);
            }
            if self.stopped {
                break;
            }
            let lines = self.line_count(&moves);
            moves[..lines].sort_by_key(|root| Reverse(root.line.score));
            if moves[0].line.score.is_loss() && self.widen(&mut moves) {
                self.aspirate(&mut moves);
                moves[..lines].sort_by_key(|root| Reverse(root.line.score));
            }
            finished = depth;
            let report = self.report(&moves, depth, start);
            self.monitor.progress(&report);

            let score = report.score();
            stable_depths = if moves[0].point() == favourite { stable_depths + 1 } else { 0 };
            proven_depths = if report.lines.iter().all(|line| line.score.plies().is_some()) {
                proven_depths + 1
            } else {
                0
            };
            let is_forced =
                moves[1..].iter().all(|root| root.loss.is_some()) && !score.is_loss() && !request.wants_score;
            // Time that cannot be saved for later may as well go into proving a win that is in sight.
            let worth_proving =
                score > Score::estimate(PROMISING) && request.time.is_some_and(|time| time.soft.is_none());
            if proven_depths > DEPTHS_AFTER_PROOF
                || request.enough_nodes.is_some_and(|enough| self.nodes() >= enough || !score.is_estimate())
                || is_forced && self.nodes() >= NODES_WHEN_FORCED && !worth_proving
                || request
                    .time
                    .is_some_and(|time| !time.allows_another_depth(stable_depths, usual_score - score))
            {
                break;
            }
            usual_score = usual_score + (score - usual_score) / 2;
            completed = Some(report.lines);
        }
        let mut report = self.report(&moves, finished, start);
        if self.stopped && report.lines.len() > 1 {
            report.lines = match completed {
                Some(lines) => with_later_proofs(lines, &moves),
                None => capped_in_order(report.lines),
            };
        }
        Some(report)
    }

    fn line_count(&self, moves: &[RootMove]) -> usize {
        moves.len().min(self.shared.request.extra_lines.saturating_add(1))
    }

    fn rated_root_moves(&mut self) -> Option<Vec<RootMove>> {
        let points = root_moves(self.position, &self.shared.request.blocked);
        self.levels[0].value = Some(self.evaluator.value(self.position));
        let mut moves = Vec::new();
        self.add_root_moves(&mut moves, &points);
        (!moves.is_empty()).then_some(moves)
    }

    /// Adds the points in order of promise, leaving out the mirror images of moves that are there already.
    fn add_root_moves(&mut self, moves: &mut Vec<RootMove>, points: &PointSet) {
        self.list_moves(points);
        let (level, mirrors) = (&mut self.levels[0], &self.shared.request.mirrors);
        while let Some((point, surprise)) = level.moves.pop() {
            let images = mirrors.as_ref().map(|mirrors| mirrors.images(point));
            if images.is_some_and(|images| moves.iter().any(|root| images.contains(&root.point()))) {
                continue;
            }
            let line = Line { score: level.value.unwrap_or_default(), moves: vec![point] };
            moves.push(RootMove { line, surprise, loss: None });
        }
    }

    /// Deals with the positions that need no search: a five or winning four to make, or nothing but fouls.
    /// A longer win by fours only goes to the front, since the search may find a quicker one.
    fn settle_at_once(&mut self, moves: &mut Vec<RootMove>) -> bool {
        let first = moves[0].point();
        if self.position.points_making(Force::Five, self.position.turn()).contains(first) {
            moves.iter_mut().for_each(|root| root.line.score = Score::win_in(1));
            return true;
        }
        if !self.position.is_legal(first) {
            moves.truncate(1);
            moves[0].line.score = Score::loss_in(1);
            return true;
        }
        let mut vcf = Vcf::new(2, 1000);
        let win = vcf.find(self.position);
        self.fresh_nodes += vcf.nodes;
        let Some(win) = win else { return false };
        let mirrors = self.shared.request.mirrors.as_ref();
        let images = mirrors.map_or_else(|| vec![win.point], |mirrors| mirrors.images(win.point));
        let Some(place) = moves.iter().position(|root| images.contains(&root.point())) else { return false };
        moves[..=place].rotate_right(1);
        moves[0].line.score = Score::win_in(win.plies);
        win.plies <= 3 && self.line_count(moves) == 1
    }

    /// Before a loss is announced, the points far from the stones get their chance too.
    fn widen(&mut self, moves: &mut Vec<RootMove>) -> bool {
        if self.position.urgency() != Urgency::Free || self.position.defences().is_some() {
            return false;
        }
        let known = moves.iter().map(RootMove::point).chain(self.shared.request.blocked.iter().copied());
        let mut rest = self.position.empty_points().without(&known.collect());
        rest.retain(|point| self.position.is_legal(point));
        let before = moves.len();
        self.add_root_moves(moves, &rest);
        moves.len() > before
    }

    /// Brings the best of `moves` to the front, starting from a narrow window round its last score.
    fn aspirate(&mut self, moves: &mut [RootMove]) {
        let (guess, mut width) = (moves[0].line.score, self.params.aspiration);
        let bounded = |edge: Score, open: Score| if edge.is_estimate() { edge } else { open };
        let mut query =
            Query { alpha: -Score::INFINITE, beta: Score::INFINITE, depth: self.root_depth, kind: Kind::Pv };
        if self.root_depth > Depth::plies(3) {
            width += (guess - Score::DRAW).abs() / 16;
            (query.alpha, query.beta) =
                (bounded(guess - width, query.alpha), bounded(guess + width, query.beta));
        }
        // A proof stays a proof, even if a deeper and more selective search would overlook it.
        if guess.is_win() {
            query.alpha = guess;
        }
        while !self.stopped {
            let score = self.root(query, moves);
            width += width / 2;
            if score >= query.beta {
                query.beta = bounded(score + width, Score::INFINITE);
            } else if score <= query.alpha && !query.alpha.is_win() {
                query.alpha = bounded(score - width, -Score::INFINITE);
            } else {
                break;
            }
        }
    }

    /// One pass over the root's moves. Whenever it stops, the best so far is at the front.
    fn root(&mut self, query: Query, moves: &mut [RootMove]) -> Score {
        let mut node: Node = self.open(query, Score::DRAW);
        for place in 0..moves.len() {
            let (point, surprise) = (moves[place].point(), moves[place].surprise);
            if let Some(loss) = moves[place].loss.filter(|&loss| loss <= node.query.alpha) {
                node.best = node.best.max(loss);
                continue;
            }
            let reduction = (place > 0).then(|| self.reduction(&node, point, surprise));
            let score = self.search_move(node.query, point, query.depth - Depth::PLY, reduction);
            if self.stopped {
                break;
            }
            node.searched += 1;
            node.best = node.best.max(score);
            if score.is_loss() && score < query.beta {
                moves[place].loss = Some(score);
            }
            if score > node.query.alpha {
                node.query.alpha = score;
                self.extend_line(point);
                moves[place].line = Line { score, moves: self.levels[0].line.clone() };
                moves[..=place].rotate_right(1);
                if score >= query.beta {
                    break;
                }
            }
        }
        // Cut short, the search must not be left holding a move that it has just seen lose.
        if self.stopped
            && moves[0].loss.is_some()
            && let Some(place) = moves.iter().position(|root| root.loss.is_none())
        {
            let score =
                if moves[0].line.score.is_estimate() { moves[0].line.score } else { -Score::LIKELY_WIN };
            moves[..=place].rotate_right(1);
            moves[0].line.score = score;
        }
        node.best
    }

    fn report(&self, moves: &[RootMove], depth: u32, start: Instant) -> Report {
        Report {
            depth,
            height: self.greatest_height.max(1),
            nodes: self.nodes(),
            elapsed: start.elapsed(),
            lines: moves[..self.line_count(moves)].iter().map(|root| root.line.clone()).collect(),
            losing: moves.iter().filter(|root| root.loss.is_some()).map(RootMove::point).collect(),
        }
    }
}

/// Scores from different depths cannot be compared, so a search that is cut short keeps the lines of its last
/// complete depth. Only what the unfinished depth has proven is taken over, since a proof holds at any depth.
fn with_later_proofs(mut lines: Vec<Line>, moves: &[RootMove]) -> Vec<Line> {
    let count = lines.len();
    for root in moves {
        let place = lines.iter().position(|line| line.first_move() == root.point());
        match (place, root.loss) {
            (Some(place), Some(loss)) => lines[place].score = lines[place].score.min(loss),
            (Some(place), None) if root.line.score.is_win() => lines[place] = root.line.clone(),
            (None, None) if root.line.score.is_win() => lines.push(root.line.clone()),
            _ => {}
        }
    }
    if lines.iter().all(|line| line.score.is_loss()) {
        let survivor = moves.iter().find(|root| root.loss.is_none() && !root.line.score.is_loss());
        let is_new = |root: &&RootMove| lines.iter().all(|line| line.first_move() != root.point());
        let survivor = survivor.filter(is_new).map(|root| root.line.clone());
        lines.extend(survivor);
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines.truncate(count);
    lines
}

/// Before the first depth is complete the later lines have only a guess, which must not outrank a searched line.
fn capped_in_order(mut lines: Vec<Line>) -> Vec<Line> {
    for rank in 1..lines.len() {
        if lines[rank - 1].score.is_estimate() {
            lines[rank].score = lines[rank].score.min(lines[rank - 1].score);
        }
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}
