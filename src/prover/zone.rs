//! The relevance zone of a proof: where one more stone of the defender's could upset it. Elsewhere the same tree wins.
//!
//! A stone can stand on a point that the attacker needs, it can give the defender a four on the way, and in
//! renju it can change what is forbidden. A tree with passes in it leaves the defender a second free move, so
//! there a stone that makes a three already matters.

use std::collections::HashSet;

use super::tree::Tree;
use crate::game::{Color, Direction, Move, Point};
use crate::threats::{Force, Pattern, PointSet, Position};

/// The zone of a tree that wins for the side to move. It may include fouls.
pub fn zone(position: &mut Position, tree: &Tree, nodes: &mut u64) -> PointSet {
    let (attacker, empty) = (position.turn(), *position.empty_points());
    let counts_threes = !tree.is_all_fours();
    // Which defences were ruled out as fouls is not in the tree.
    if counts_threes && position.rule().has_fouls(!attacker) {
        return empty;
    }
    let mut survey = Survey {
        position,
        attacker,
        counts_threes,
        points: PointSet::default(),
        rests_on_fouls: false,
        seen: HashSet::new(),
        nodes,
    };
    survey.add_threes(empty.iter());
    survey.attack(tree);
    if survey.rests_on_fouls { empty } else { survey.points.intersection(&empty) }
}

struct Survey<'a> {
    position: &'a mut Position,
    attacker: Color,
    counts_threes: bool,
    points: PointSet,
    /// A stone anywhere can change what is forbidden, so such a tree rules nothing out.
    rests_on_fouls: bool,
    seen: HashSet<usize>,
    nodes: &'a mut u64,
}

impl Survey<'_> {
    fn attack(&mut self, tree: &Tree) {
        let Some((point, next)) = tree.stones().next() else { return };
        if !self.position.is_empty(point) || !tree.is_all_fours() && !self.seen.insert(tree.identity()) {
            return;
        }
        self.points |= self.position.points_making(Force::Four, !self.attacker);
        self.points.insert(point);
        self.rests_on_fouls |= self.position.may_be_foul(point, self.attacker);
        if !self.counts_threes && self.position.makes(Force::WinningFour, point) {
            self.points |= &self.position.spoilers(point, Force::WinningFour, self.attacker);
            return;
        }
        *self.nodes += 1;
        self.position.play(point);
        self.add_fives();
        self.defend(next);
        self.position.undo();
    }

    fn defend(&mut self, tree: &Tree) {
        let size = self.position.size();
        for (defence, next) in tree.branches() {
            match *defence {
                Move::Pass => self.position.pass(),
                Move::Stone(point) if !self.position.is_empty(point) => continue,
                Move::Stone(point) => {
                    *self.nodes += 1;
                    self.position.play(point);
                    self.add_threes(Direction::ALL.into_iter().flat_map(|line| size.around(point, line, 4)));
                }
            }
            self.attack(next);
            self.position.undo();
        }
    }

    /// The points where the attacker's four would become five, and whatever else decides how it can be stopped.
    fn add_fives(&mut self) {
        let (position, attacker) = (&mut *self.position, self.attacker);
        let fives = *position.points_making(Force::Five, attacker);
        self.points |= &fives;
        if position.rule().is_caro() {
            for five in &fives {
                let is_five = |&line: &Direction| position.pattern(five, line, attacker) == Pattern::Five;
                let lines = Direction::ALL.into_iter().filter(is_five);
                self.points.extend(lines.flat_map(|line| position.size().around(five, line, 5)));
            }
        } else if position.rule().has_fouls(!attacker) && fives.len() == 1 {
            self.rests_on_fouls |= position.blocks().is_empty();
        }
    }

    fn add_threes(&mut self, points: impl Iterator<Item = Point>) {
        if self.counts_threes {
            let (position, defender) = (&*self.position, !self.attacker);
            let makes_three =
                |&point: &Point| position.pattern_counts(point, defender).at_least(Pattern::ClosedThree) > 0;
            self.points.extend(points.filter(makes_three));
        }
    }
}
