//! Finding a position in a proof, whatever the order of its moves and however the board is turned.

use super::verify::{Claim, Judge, MOST_FOURS};
use crate::game::{Color, Game, Move, Point, Symmetry};
use crate::prover::Tree;

/// More than the checker allows itself, since a stone outside a threat's zone may lengthen the search for it.
const FOURS_IN_PLAY: u32 = 100 * MOST_FOURS;

/// Where a position lies in a proof.
pub struct Place {
    /// For the side to move there.
    pub tree: Tree,
    /// From the tree's points to the position's.
    pub symmetry: Symmetry,
}

/// The game's own order of moves is tried first.
pub fn locate(claim: &Claim, game: &Game) -> Option<Place> {
    let (start, setup, played) = (claim.game.setup(), game.setup(), game.moves());
    let keeps = |symmetry: &Symmetry| {
        start.stones().all(|(point, color)| start.stone(symmetry.apply(point)) == Some(color))
    };
    let is_within = (start.rule(), start.size()) == (setup.rule(), setup.size())
        && start.stones().all(|(point, color)| setup.stone(point) == Some(color));
    if !is_within || game.winning_line().is_some() {
        return None;
    }
    if let Some(tree) = unwritten_win(&Claim { game: game.clone(), ..claim.clone() }) {
        return Some(Place { tree, symmetry: Symmetry::all(start.size()).next()? });
    }
    let mut added: Vec<(Point, Color)> =
        setup.stones().filter(|&(point, _)| start.stone(point).is_none()).collect();
    added.sort_by_key(|&(point, _)| played.iter().position(|&made| made == point.into()));
    let mut walk =
        Walk { judge: Judge::new(claim), attacker: claim.attacker, attacks: Vec::new(), replies: Vec::new() };
    Symmetry::all(start.size()).filter(keeps).find_map(|symmetry| {
        let of = |side| {
            added.iter().filter(move |stone| stone.1 == side).map(|stone| symmetry.apply(stone.0).into())
        };
        (walk.attacks, walk.replies) = (of(claim.attacker).collect(), of(!claim.attacker).collect());
        let turns = walk.attacks.len() + usize::from(start.turn() != claim.attacker);
        let passes = turns.checked_sub(walk.replies.len() + usize::from(setup.turn() != claim.attacker))?;
        walk.replies.extend(vec![Move::Pass; passes]);
        Some(Place { tree: walk.descend(&claim.tree)?, symmetry: symmetry.inverse() })
    })
}

/// The end of a line, which a proof leaves to the checker.
fn unwritten_win(here: &Claim) -> Option<Tree> {
    let (mut judge, empty) = (Judge::new(here), Tree::default());
    if here.game.turn() == here.attacker {
        Some(Tree::attacking(judge.quick_win(FOURS_IN_PLAY)?, empty))
    } else {
        judge.check(&empty).is_ok().then_some(empty)
    }
}

/// Goes down only lines that the judge has been down.
struct Walk {
    judge: Judge,
    attacker: Color,
    /// The moves that are yet to be made.
    attacks: Vec<Move>,
    replies: Vec<Move>,
}

impl Walk {
    fn descend(&mut self, tree: &Tree) -> Option<Tree> {
        if self.attacks.is_empty() && self.replies.is_empty() {
            return Some(tree.clone());
        }
        if self.judge.turn() == self.attacker { self.attack(tree) } else { self.defend(tree) }
    }

    fn attack(&mut self, tree: &Tree) -> Option<Tree> {
        let (point, defences) =
            tree.stones().next().filter(|_| self.judge.quick_win(FOURS_IN_PLAY).is_none())?;
        let made = self.attacks.remove(self.attacks.iter().position(|&made| made == point.into())?);
        self.judge.make(made);
        let found = self.descend(defences);
        self.judge.unmake();
        self.attacks.push(made);
        found
    }

    fn defend(&mut self, defences: &Tree) -> Option<Tree> {
        let mirrored = self.judge.mirrored(defences);
        (0..self.replies.len()).find_map(|place| {
            let reply = self.replies[place];
            let is_checked =
                reply.point().is_none_or(|point| self.judge.is_legal(point) && !mirrored.contains(&point));
            if !is_checked || self.replies[..place].contains(&reply) {
                return None;
            }
            self.replies.remove(place);
            self.judge.make(reply);
            let next = self.judge.next_attack(defences, reply);
            let found = self.descend(&next);
            self.judge.unmake();
            self.replies.insert(place, reply);
            found
        })
    }
}
