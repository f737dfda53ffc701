//! The moves that the prover considers in a position.

use super::initial_numbers::{self, Prospects};
use super::node_table::{Knowledge, OpenNode};
use super::prover::{AttackKind, Prover};
use super::tree::Tree;
use super::vcf_tree::vcf_tree;
use super::zone::zone;
use crate::eval::ScoredMove;
use crate::game::Move;
use crate::simd::BATCH;
use crate::threats::{Force, MAX_PLY, Pattern, PointSet, Urgency, Vcf};

/// The rest of the position's room is for runs of fours.
const MAX_LINE: usize = MAX_PLY - 60;
/// How many attacks are tried besides the threes and fours, except at the root, where all are.
const SLOW_ATTACKS: usize = 12;
/// How many defences are searched at a time, where no three calls for particular ones.
const DEFENCES_AT_ONCE: usize = 5;

impl Prover<'_> {
    /// What a first look at the current position shows.
    pub(super) fn expand(&mut self, kind: AttackKind) -> Knowledge {
        let is_attacker = self.position.turn() == self.attacker;
        match self.position.urgency() {
            Urgency::Win { .. } if !is_attacker => Knowledge::Disproven,
            Urgency::Win { plies: 1, .. } => Knowledge::Proven(Tree::default()),
            Urgency::Win { point, .. } => Knowledge::Proven(Tree::attacking(point, Tree::default())),
            _ if self.is_too_deep() => Knowledge::Disproven,
            Urgency::FacingFour => {
                Knowledge::Open(OpenNode::new(initial_numbers::forced(&self.position.blocks())))
            }
            Urgency::Free if is_attacker => self.attacks(kind),
            Urgency::Free => self.defences(kind).map_or(Knowledge::Disproven, Knowledge::Open),
        }
    }

    pub(super) fn is_too_deep(&self) -> bool {
        self.position.ply() >= MAX_LINE
    }

    /// Moves that might make or keep a threat. The defender's node finds out which really do.
    fn attacks(&mut self, kind: AttackKind) -> Knowledge {
        if kind == AttackKind::Vcf {
            let mut fours = *self.position.points_making(Force::Four, self.attacker);
            fours.retain(|point| self.position.is_legal(point));
            return Knowledge::Open(OpenNode::new(initial_numbers::even(&fours)));
        }
        if let Some(tree) = self.vcf() {
            return Knowledge::Proven(tree);
        }
        let mut rated = self.rate(&self.position.defences().unwrap_or_else(|| self.position.nearby_points()));
        if self.position.ply() > 0 {
            let bar = bar(&mut rated, if kind == AttackKind::Quiet { SLOW_ATTACKS } else { 1 });
            // A mere two is a threat if a four can make an open three of it.
            let counts_twos = kind == AttackKind::Vct && self.position.can_make(Force::Four, self.attacker);
            let least = if counts_twos { Pattern::OpenTwo } else { Pattern::ClosedThree };
            let threats = |rated: &ScoredMove| self.position.pattern_counts(rated.point(), self.attacker);
            rated.retain(|rated| *rated >= bar || threats(rated).at_least(least) > 0);
        }
        Knowledge::Open(OpenNode::new(self.prospects().edges(&rated)))
    }

    /// The defences most likely to hold, unless the attack is too slow for its kind. The rest wait until these
    /// are beaten, which they seldom are.
    fn defences(&mut self, kind: AttackKind) -> Option<OpenNode> {
        if kind == AttackKind::Vcf {
            return None;
        }
        self.position.pass();
        let threat = self.vcf();
        self.position.undo();
        let Some(threat) = threat else {
            return (kind == AttackKind::Quiet).then(|| self.defences_to_a_quiet_move())?;
        };
        let mut node = OpenNode { beaten: vec![(Move::Pass, threat)], ..OpenNode::new(Vec::new()) };
        if let Some(points) = self.position.defences() {
            let rated = self.rate(&points);
            node.edges = self.prospects().edges(&rated);
        }
        Some(node)
    }

    /// The threat is not known yet, so the pass is searched like a defence.
    fn defences_to_a_quiet_move(&mut self) -> Option<OpenNode> {
        let mut rated = self.rate(&self.position.nearby_points());
        let bar = bar(&mut rated, DEFENCES_AT_ONCE);
        rated.retain(|&rated| rated >= bar);
        (!rated.is_empty()).then(|| OpenNode::new(self.prospects().edges_with_pass(&rated)))
    }

    /// Gives a node whose threat is proven the next few defences that upset it, if any are left.
    pub(super) fn admit_defences(&mut self, node: &mut OpenNode) {
        let Some((_, threat)) = node.beaten.iter().find(|branch| branch.0 == Move::Pass).cloned() else {
            return;
        };
        let mut waiting = node.waiting.take().unwrap_or_else(|| self.survey(node, &threat));
        let mut admitted = Vec::new();
        while admitted.len() < DEFENCES_AT_ONCE
            && let Some(rated) = waiting.pop()
        {
            if !self.is_futile(rated.point(), &threat) {
                admitted.push(rated);
            }
        }
        node.waiting = Some(waiting);
        if !admitted.is_empty() {
            node.edges = self.prospects().edges(&admitted);
        }
    }

    /// The points of the threat's zone that are not beaten yet, best last.
    fn survey(&mut self, node: &mut OpenNode, threat: &Tree) -> Vec<ScoredMove> {
        self.position.pass();
        let mut zone = zone(self.position, threat, &mut self.nodes);
        self.position.undo();
        // A defence that was searched without regard to the threat may turn out to need no branch.
        node.beaten.retain(|(made, _)| {
            made.point().is_none_or(|point| {
                zone.set(point, false);
                threat.is_all_fours() && !self.position.makes(Force::Four, point)
                    || !self.is_futile(point, threat)
            })
        });
        let mut rated = self.rate(&zone);
        rated.sort_unstable();
        rated
    }

    /// A quick look, except at the root and for the threat of a first move, where composers hide the longest runs.
    pub(super) fn vcf(&mut self) -> Option<Tree> {
        let mut vcf = if self.position.ply() <= 2 { Vcf::new(1, 200) } else { Vcf::new(0, 40) };
        let tree = vcf_tree(self.position, &mut vcf);
        self.nodes += vcf.nodes;
        tree
    }

    /// The legal moves among these points.
    fn rate(&mut self, points: &PointSet) -> Vec<ScoredMove> {
        let mut rated = Vec::with_capacity(points.len().next_multiple_of(BATCH));
        if !points.is_empty() {
            let is_attacking = self.position.turn() == self.attacker && self.position.ply() > 1;
            let previous = self.position.recent()[1].filter(|_| is_attacking);
            let bonus = |point| previous.map_or(0, |previous| initial_numbers::continuity(point, previous));
            self.evaluator.rate(self.position, points, bonus, &mut rated);
            rated.retain(|rated| self.position.is_legal(rated.point()));
        }
        rated
    }

    fn prospects(&mut self) -> Prospects {
        Prospects {
            value: self.evaluator.value(self.position),
            is_attacker: self.position.turn() == self.attacker,
        }
    }
}

/// The least rating among the best `count` moves, which must be at least one.
fn bar(rated: &mut [ScoredMove], count: usize) -> ScoredMove {
    rated.len().checked_sub(count).map_or(ScoredMove::WORST, |place| *rated.select_nth_unstable(place).1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluator, Weights};
    use crate::game::Rule;
    use crate::game::testing::{game, point, points};
    use crate::prover::NodeTable;
    use crate::simd::Isa;
    use crate::threats::Position;

    #[test]
    fn every_two_that_a_four_turns_into_an_open_three_is_tried_as_a_threat() {
        // Black's closed three becomes a four on h8, in the column of the lone stone on h6.
        let setup = game(Rule::Freestyle, "e8d8f8a1g8o1").setup();
        let (mut position, mut table, never) =
            (Position::new(&setup), NodeTable::new(1 << 16), &mut |_| false);
        let mut evaluator = Evaluator::new(&Weights::shipped(), Isa::best(), &position);
        let mut prover = Prover::new(&mut position, &mut evaluator, &mut table, setup.turn(), never);
        ["h6", "a15"].into_iter().for_each(|name| prover.position.play(point(name)));
        let Knowledge::Open(node) = prover.expand(AttackKind::Vct) else { panic!("it is settled") };
        for two in points("h5h7h9") {
            prover.position.play(two);
            prover.position.pass();
            assert!(prover.vcf().is_some(), "{two} is no threat");
            (0..2).for_each(|_| prover.position.undo());
            assert!(node.edges.iter().any(|edge| edge.made == Move::Stone(two)), "{two} is not tried");
        }
    }
}
