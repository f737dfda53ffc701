//! Making a proof small. It is written again from the top, with the checker's own judge to say what can be left out, and
//! which attacks that are in it already will serve again.
//!
//! The old proof is only a guide. It may be of another position, and wherever it fails the prover is asked.

use std::collections::HashMap;

use super::shelf::Shelf;
use super::verify::{Claim, Judge, MOST_FOURS};
use crate::game::{Game, Move, Point};
use crate::prover::{Branch, Tree};

/// So many recent attacks on a point are tried before a new one is written.
const MOST_REUSED: usize = 32;
/// An attack is not reused if its longest line has so many more moves than the guide's, since it takes longer to check.
const MOST_ADDED_HEIGHT: usize = 8;

/// Whom an [`Abridger`] asks.
pub trait Help {
    /// A win for the side to move, where the guide has none.
    fn prove(&mut self, game: &Game) -> Option<Tree>;

    fn should_stop(&mut self) -> bool;
}

/// For a guide that is a proof of the very position.
struct NoHelp;

impl Help for NoHelp {
    fn prove(&mut self, _: &Game) -> Option<Tree> {
        None
    }

    fn should_stop(&mut self) -> bool {
        false
    }
}

/// The claim must hold. Should the judge disagree, it is left whole, for the checker to name the flaw.
pub fn abridged(claim: &Claim) -> Claim {
    let (whole, help) = (Claim { is_abridged: true, ..claim.clone() }, &mut NoHelp);
    let mut abridger = Abridger::new(Judge::new(&whole), help);
    let tree = match claim.game.turn() == claim.attacker {
        true => abridger.attack(&claim.tree),
        false => abridger.defences(&claim.tree).map(Tree::new),
    };
    Claim { tree: tree.unwrap_or_else(|| claim.tree.clone()), ..whole }
}

pub struct Abridger<'a> {
    /// Of an abridged claim. It stands at the position that is being worked on.
    judge: Judge,
    help: &'a mut dyn Help,
    shelf: Shelf,
    /// By the index of their point, with the one that was used last at the end.
    recent: Vec<Vec<Tree>>,
    /// By position.
    done: HashMap<Vec<u16>, Tree>,
}

impl Abridger<'_> {
    pub fn new(judge: Judge, help: &mut dyn Help) -> Abridger<'_> {
        let recent = vec![Vec::new(); Point::INDICES];
        Abridger { judge, help, shelf: Shelf::default(), recent, done: HashMap::new() }
    }

    /// As [`attack`](Abridger::attack), from an abridged proof of a similar position. What still holds is kept as it is.
    #[cfg(feature = "tools")]
    pub fn adapt(&mut self, model: &Tree) -> Option<Tree> {
        let model = self.shelf.copy(model, |point| point);
        self.attack(&model)
    }

    /// An abridged proof for the attacker, who is to move.
    pub fn attack(&mut self, guide: &Tree) -> Option<Tree> {
        if self.judge.quick_win(MOST_FOURS).is_some() {
            return Some(Tree::default());
        }
        let position = self.judge.position();
        if let Some(tree) = self.done.get(&position) {
            return Some(tree.clone());
        }
        let tree = self.reuse(guide).or_else(|| self.follow(guide)).or_else(|| {
            let proof = self.help.prove(&Game::from_setup(self.judge.setup()))?;
            self.reuse(&proof).or_else(|| self.follow(&proof))
        })?;
        for (point, _) in tree.stones() {
            let recent = &mut self.recent[point.index()];
            recent.retain(|other| other.identity() != tree.identity());
            recent.drain(..recent.len().saturating_sub(MOST_REUSED));
            recent.push(tree.clone());
        }
        self.done.insert(position, tree.clone());
        Some(tree)
    }

    /// An attack on the guide's point that has been written before, and holds here too.
    fn reuse(&mut self, guide: &Tree) -> Option<Tree> {
        let (point, _) = guide.stones().next()?;
        let recent = self.recent[point.index()].iter().rev().take(MOST_REUSED);
        let alike = recent.filter(|tree| tree.height() <= guide.height() + MOST_ADDED_HEIGHT);
        self.shelf
            .has(guide)
            .then_some(guide)
            .into_iter()
            .chain(alike)
            .find(|tree| self.judge.check(tree).is_ok())
            .cloned()
    }

    fn follow(&mut self, guide: &Tree) -> Option<Tree> {
        let (point, defences) = guide.stones().next().filter(|&(point, _)| self.judge.is_legal(point))?;
        self.judge.make(point.into());
        let branches = self.defences(defences);
        self.judge.unmake();
        Some(self.shelf.attack(point, branches?))
    }

    /// The branches that the defender's turn needs.
    pub fn defences(&mut self, guide: &Tree) -> Option<Vec<Branch>> {
        if self.help.should_stop() || self.judge.has_five() {
            return None;
        }
        let mut branches = Vec::new();
        if !self.judge.faces_four() {
            branches.extend(Some(self.branch(guide, Move::Pass)?).filter(|(_, threat)| threat.height() > 0));
        }
        let bare = Tree::new(&branches[..]);
        let replies = self.judge.replies(&bare).ok()?;
        let (mut fours, others): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|&reply| self.is_four(reply));
        for reply in others.into_iter().map(Move::Stone) {
            if self.judge.answer(&bare, reply).is_err() {
                branches.push(self.branch(guide, reply)?);
            }
        }
        // A four without a branch leads back to this very tree, so each new branch calls the others into question.
        loop {
            let tree = Tree::new(&branches[..]);
            let upsets = |&four: &Point| self.judge.answer(&tree, four.into()).is_err();
            let Some(place) = fours.iter().position(upsets) else { return Some(branches) };
            branches.push(self.branch(guide, fours.remove(place).into())?);
        }
    }

    fn is_four(&mut self, reply: Point) -> bool {
        self.judge.make(reply.into());
        let is_four = self.judge.faces_four();
        self.judge.unmake();
        is_four
    }

    fn branch(&mut self, guide: &Tree, reply: Move) -> Option<Branch> {
        self.judge.make(reply);
        let guide = self.judge.next_attack(guide, reply);
        let tree = self.attack(&guide);
        self.judge.unmake();
        Some((reply, tree?))
    }
}
