//! One alpha-beta node, as a list of steps.
//!
//! Scores are fail-soft. A proven win or loss comes only from the rules and from complete sets of defences:
//! whatever is pruned may hide a win, but cannot invent one.

use super::Params;
use super::depth::Depth;
use super::state::{MAX_LINE, Search};
use super::table::{Bound, Entry};
use crate::eval::Score;
use crate::game::Point;
use crate::threats::{Force, PointSet, Urgency, Vcf, threat_zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the principal variation, with an open window.
    Pv,
    /// Expected to reach beta.
    Cut,
    /// Expected to stay below alpha.
    All,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub kind: Kind,
}

impl Query {
    /// The same question, put to the opponent.
    pub fn reply(self, depth: Depth) -> Query {
        let kind = [Kind::Pv, Kind::All, Kind::Cut][self.kind as usize];
        Query { alpha: -self.beta, beta: -self.alpha, depth, kind }
    }

    /// Asks the opponent only whether the move can be kept from beating alpha.
    pub fn refutation(self, depth: Depth) -> Query {
        Query { alpha: -self.alpha - 1, beta: -self.alpha, depth, kind: Kind::Cut }
    }
}

/// A node whose moves are being tried.
pub(super) struct Node {
    pub query: Query,
    pub improving: bool,
    /// The opponent has an open three or the like.
    pub threatened: bool,
    pub best: Score,
    /// The last move that raised alpha.
    pub best_move: Option<Point>,
    pub searched: i32,
    pub tried: PointSet,
}

impl Search<'_> {
    pub(super) fn node(&mut self, mut query: Query) -> Score {
        let height = self.position.height();
        self.greatest_height = self.greatest_height.max(height);
        self.levels[height].line.clear();
        self.levels[height].value = None;

        match self.position.urgency() {
            Urgency::Win { point, plies } => {
                self.levels[height].line.push(point);
                return Score::win_in(height + plies);
            }
            _ if height >= MAX_LINE || self.stopped => return Score::DRAW,
            Urgency::FacingFour => return self.answer_four(query),
            Urgency::Free => {}
        }

        // Nothing here can end sooner than this, so a quicker win found elsewhere stands.
        query.alpha = query.alpha.max(Score::loss_in(height + 4));
        query.beta = query.beta.min(Score::win_in(height + 3));
        if query.alpha >= query.beta {
            return query.alpha;
        }

        let entry = self.probe();
        if let Some(score) = entry.and_then(|entry| table_cut(query, entry)) {
            return score;
        }
        // Every position in the table has had its fours searched.
        if entry.is_none()
            && let Some(score) = self.win_by_fours()
        {
            return score;
        }

        let value = entry.map_or_else(|| self.evaluator.value(self.position), |entry| entry.value);
        self.levels[height].value = Some(value);
        let mut node = self.open(query, value);
        if let Some(score) = self.static_cut(&node, best_guess(value, entry)) {
            if entry.is_none() {
                self.store(Entry {
                    best: None,
                    score: value,
                    value,
                    depth: Depth::ZERO,
                    bound: Bound::Exact,
                });
            }
            return score;
        }

        if let Some(score) = self.try_table_move(&mut node, entry) {
            return score;
        }
        self.try_other_moves(&mut node);
        self.close(node, value)
    }

    /// Facing a four, only a block avoids losing, so it costs no depth.
    fn answer_four(&mut self, mut query: Query) -> Score {
        let mut best = Score::loss_in(self.position.height() + 2);
        for block in &self.position.blocks() {
            self.play(block);
            let score = -self.node(query.reply(query.depth));
            self.position.undo();
            if score > best && query.kind == Kind::Pv {
                self.extend_line(block);
            }
            best = best.max(score);
            query.alpha = query.alpha.max(score);
            if score >= query.beta {
                break;
            }
        }
        best
    }

    /// Quiescence. No static value is worth trusting while the mover can win by fours.
    fn win_by_fours(&mut self) -> Option<Score> {
        let mut vcf = Vcf::new(0, 60);
        let win = vcf.find(self.position);
        self.fresh_nodes += vcf.nodes;
        let (win, height) = (win?, self.position.height());
        let score = Score::win_in(height + win.plies);
        self.levels[height].line.push(win.point);
        let value = Score::estimate(i32::MAX);
        self.store(Entry { best: Some(win.point), score, value, depth: Depth::ZERO, bound: Bound::Lower });
        Some(score)
    }

    pub(super) fn open(&self, query: Query, value: Score) -> Node {
        let earlier = self.position.height().checked_sub(2).and_then(|height| self.levels[height].value);
        Node {
            query,
            improving: earlier.is_none_or(|earlier| value > earlier),
            threatened: self.position.can_make(Force::WinningFour, !self.position.turn()),
            best: -Score::INFINITE,
            best_move: None,
            searched: 0,
            tried: PointSet::default(),
        }
    }

    /// Tries the move that was best before, which often saves rating the others. Returns a score only if
    /// the node is settled without it.
    fn try_table_move(&mut self, node: &mut Node, entry: Option<Entry>) -> Option<Score> {
        let Some((entry, point)) = entry.and_then(|entry| Some((entry, entry.best?))) else {
            node.query.depth = self.depth_when_unknown(node.query);
            return None;
        };
        let mut extension = Depth::ZERO;
        if let Some(query) = self.singular_test(node.query, entry) {
            let mut others = Node { query, ..*node };
            others.tried.insert(point);
            self.try_other_moves(&mut others);
            if others.best < query.beta {
                extension = Depth(self.params.singular_extension);
            } else if query.beta >= node.query.beta {
                // Two moves reach beta, so one of them will surely hold at full depth.
                return Some(query.beta);
            }
        }
        self.try_move(node, point, 0, extension);
        None
    }

    fn try_other_moves(&mut self, node: &mut Node) {
        if node.best >= node.query.beta || self.stopped {
            return;
        }
        let height = self.position.height();
        let mut defences = self.position.defences();
        let mut looked_for_threat = defences.is_some();
        self.list_moves(&defences.unwrap_or_else(|| self.position.nearby_points()).without(&node.tried));
        while node.best < node.query.beta && !self.stopped {
            if node.is_lost_so_far() && !std::mem::replace(&mut looked_for_threat, true) {
                defences = self.defences_against_fours(node);
                defences.iter().for_each(|defences| self.levels[height].moves.retain(defences));
            }
            let Some((point, surprise)) = self.levels[height].moves.pop() else { break };
            if self.is_hopeless(node) {
                break;
            }
            if !self.is_too_late(node, surprise) {
                self.try_move(node, point, surprise, Depth::ZERO);
            } else if !node.threatened {
                break;
            } else if !self.makes_four(point) {
                self.try_move(node, point, surprise, Depth::ZERO);
            }
        }
        if node.best.is_loss() {
            self.confirm_loss(node, defences);
        }
    }

    /// When the first move loses, the opponent may be threatening to win by fours, which rules out most others.
    fn defences_against_fours(&mut self, node: &mut Node) -> Option<PointSet> {
        let mut vcf = Vcf::new(0, 60);
        let threat = threat_zone(self.position, &mut vcf);
        self.fresh_nodes += vcf.nodes;
        let (win, zone) = threat?;
        node.best = node.best.max(Score::loss_in(self.position.height() + 1 + win.plies));
        Some(zone)
    }

    /// A loss is proven only once every possible defence has been tried, however far from the stones.
    /// That is dear, so it waits until the question asked is about a proof.
    fn confirm_loss(&mut self, node: &mut Node, defences: Option<PointSet>) {
        let untried = defences.unwrap_or(*self.position.empty_points()).without(&node.tried);
        for point in &untried {
            if !node.best.is_loss() || node.best >= node.query.beta || self.stopped {
                return;
            }
            if node.query.alpha >= -Score::LIKELY_WIN {
                node.best = -Score::LIKELY_WIN;
                return;
            }
            self.try_move(node, point, 0, Depth::ZERO);
        }
        // There is no passing: with nothing but fouls to play the game is lost, and only a full board is a draw.
        if node.best == -Score::INFINITE {
            node.best = if self.position.empty_points().is_empty() {
                Score::DRAW
            } else {
                Score::loss_in(self.position.height() + 4)
            };
        }
    }

    fn try_move(&mut self, node: &mut Node, point: Point, surprise: i32, extension: Depth) {
        node.tried.insert(point);
        if !self.position.is_legal(point) {
            return;
        }
        let depth = node.query.depth - self.cost(node, point) + extension;
        let reduction = self.reduction(node, point, surprise);
        let score = self.search_move(node.query, point, depth, (node.searched > 0).then_some(reduction));
        node.searched += 1;
        node.best = node.best.max(score);
        if score > node.query.alpha {
            (node.query.alpha, node.best_move) = (score, Some(point));
            if node.query.kind == Kind::Pv {
                self.extend_line(point);
                if score < node.query.beta {
                    node.query.depth = self.depth_after_raise(node.query);
                }
            }
        }
    }

    /// Principal variation search. A move after the first comes with a reduction, and must beat alpha at
    /// that lesser depth, then at the full one, before it is given an open window.
    pub(super) fn search_move(
        &mut self,
        query: Query,
        point: Point,
        depth: Depth,
        reduction: Option<Depth>,
    ) -> Score {
        self.play(point);
        let mut score = Score::INFINITE;
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(depth.min(Depth::ZERO));
            if reduced + Depth(30) < depth {
                score = -self.node(query.refutation(reduced));
            }
            if score > query.alpha && query.kind == Kind::Pv {
                score = -self.node(query.refutation(depth));
            }
        }
        if score > query.alpha && (score < query.beta || score == Score::INFINITE || query.kind != Kind::Pv) {
            score = -self.node(query.reply(depth));
        }
        self.position.undo();
        score
    }

    /// Records what the node has learned.
    fn close(&mut self, node: Node, value: Score) -> Score {
        if self.stopped {
            return Score::DRAW;
        }
        let Node { query, best, best_move, .. } = node;
        let bound = match best_move {
            _ if best >= query.beta => {
                best_move.into_iter().for_each(|point| self.remember_cut(&node, point));
                Bound::Lower
            }
            None => Bound::Upper,
            Some(_) => Bound::Exact,
        };
        self.store(Entry { best: best_move, score: best, value, depth: query.depth, bound });
        best
    }

    fn remember_cut(&mut self, node: &Node, cutter: Point) {
        self.levels[self.position.height()].killer = Some(cutter);
        let amount = 16 + node.query.depth.times(48);
        for point in &node.tried {
            self.history.reward(
                self.position.turn(),
                point,
                if point == cutter { amount } else { -amount / 2 },
            );
        }
    }

    pub(super) fn list_moves(&mut self, points: &PointSet) {
        let (level, turn) = (&mut self.levels[self.position.height()], self.position.turn());
        let (killer, history) = (level.killer, &*self.history);
        let Params { history_bonus, killer_bonus, .. } = *self.params;
        let bonus = move |point| {
            history.get(turn, point, history_bonus) + i32::from(killer == Some(point)) * killer_bonus
        };
        level.moves.fill(points, bonus, self.position, self.evaluator);
    }

    pub(super) fn makes_four(&self, point: Point) -> bool {
        self.position.points_making(Force::Four, self.position.turn()).contains(point)
    }

    fn probe(&self) -> Option<Entry> {
        let entry = self.shared.table.probe(self.position.key())?;
        Some(Entry { score: entry.score.nearer(-(self.position.height() as i32)), ..entry })
    }

    fn store(&self, entry: Entry) {
        let score = entry.score.nearer(self.position.height() as i32);
        self.shared.table.store(self.position.key(), Entry { score, ..entry });
    }
}

impl Node {
    /// Until one move is known to survive, none may be pruned as unpromising.
    pub fn is_lost_so_far(&self) -> bool {
        self.searched > 0 && self.best <= -Score::LIKELY_WIN
    }
}

/// An earlier search answers the question if it went as deep, or if it found a proof.
fn table_cut(query: Query, entry: Entry) -> Option<Score> {
    let trusted = entry.depth >= query.depth && (query.kind != Kind::Pv || query.depth <= Depth::ZERO);
    let high = entry.bound != Bound::Upper && (trusted || entry.score.is_win()) && entry.score >= query.beta;
    let low = entry.bound != Bound::Lower && (trusted || entry.score.is_loss()) && entry.score <= query.alpha;
    (high || low).then_some(entry.score)
}

/// A searched score is a better guess than the static value, on the side that its bound vouches for.
fn best_guess(value: Score, entry: Option<Entry>) -> Score {
    match entry {
        Some(entry) if entry.bound != if entry.score > value { Bound::Upper } else { Bound::Lower } => {
            entry.score
        }
        _ => value,
    }
}
