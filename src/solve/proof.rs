//! A proven win, to be read, played against or saved.

use std::fmt;

use super::abridge::abridged;
use super::locate::{Place, locate};
use super::pack::pack;
use super::shelf::Shelf;
use super::verify::{Claim, Judge, ProofError, check_sgf, packed};
use super::write;
use crate::game::{Color, Game, Move, Point, Setup};
use crate::prover::Tree;
use crate::search::instant_move;
use crate::threats::{Force, Position};

/// How a side wins a position against every defence. It comes from a [`Solver`](super::Solver) or
/// from [`verify`], and is cheap to clone.
#[derive(Clone)]
pub struct Proof {
    claim: Box<Claim>,
}

/// Checks a proof that [`Proof::to_sgf`] wrote, with the plain rules alone, and returns it.
///
/// ```
/// use sente::{ProofError, ProofFlaw, verify};
///
/// let open_four = "(;GM[4]SZ[15]RU[freestyle]XV[2]XM[0]AB[fh][gh][hh]PL[B];B[ih])";
/// assert_eq!(verify(open_four)?.line().len(), 3);
///
/// let error = verify(&open_four.replace(";B[ih]", ";B[jh]")).unwrap_err();
/// assert!(matches!(error, ProofError::Unsound { flaw: ProofFlaw::Unrefuted(_), .. }));
/// # Ok::<(), ProofError>(())
/// ```
///
/// # Errors
/// If the text is no proof, or the proof does not hold.
pub fn verify(sgf: &str) -> Result<Proof, ProofError> {
    check_sgf(sgf).map(Proof::believing)
}

/// Checks a proof that [`Proof::to_packed`] wrote, on this thread, and returns it. One from the empty board takes minutes.
///
/// # Errors
/// If the bytes are no proof, or the proof does not hold.
pub fn verify_packed(bytes: &[u8]) -> Result<Proof, ProofError> {
    let claim = packed::read(bytes)?;
    Judge::new(&claim).check(&claim.tree).map_err(|failure| failure.at(0, claim.game.size()))?;
    Ok(Proof::believing(claim))
}

impl Proof {
    pub(super) fn new(game: Game, winner: Color, tree: Tree) -> Proof {
        Proof::believing(Claim { game, attacker: winner, tree, is_abridged: false })
    }

    /// For a claim that has been checked, or is only to be played from.
    pub(crate) fn believing(mut claim: Claim) -> Proof {
        if let Some(five) = five_to_make(&claim.game.setup()).filter(|_| claim.game.turn() == claim.attacker)
        {
            claim.tree = Tree::attacking(five, Tree::default());
        }
        Proof { claim: Box::new(claim) }
    }

    /// The game at whose end the proof begins.
    pub fn game(&self) -> &Game {
        &self.claim.game
    }

    /// The side that wins, which need not be the side to move.
    pub fn winner(&self) -> Color {
        self.claim.attacker
    }

    /// The winner's next move in a game that goes on from the position of [`game`](Proof::game). The other side may
    /// have played anything, passes too.
    ///
    /// There is none if the game is another one, is over, or has the loser to move, or if the winner has
    /// strayed from these moves.
    pub fn reply(&self, game: &Game) -> Option<Point> {
        let place = locate(&self.claim, game).filter(|_| game.turn() == self.winner())?;
        let attack = || Some(place.symmetry.apply(place.tree.stones().next()?.0));
        five_to_make(&game.setup()).or_else(attack).filter(|&point| game.check(point).is_ok())
    }

    /// The part of the proof that follows this game, if it reaches the position.
    pub fn branch(&self, game: &Game) -> Option<Proof> {
        let Place { tree, symmetry } = locate(&self.claim, game)?;
        // The shelf takes only attacks, so any stone stands in for the one before a defender's turn.
        let is_attack = game.turn() == self.winner();
        let attack = if is_attack { tree } else { Tree::attacking(game.size().centre(), tree) };
        let turned = Shelf::default().copy(&attack, |point| symmetry.apply(point));
        let tree = if is_attack { turned } else { turned.stones().next()?.1.clone() };
        Some(Proof::believing(Claim { game: game.clone(), tree, ..*self.claim }))
    }

    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn claim(&self) -> &Claim {
        &self.claim
    }

    /// One line down to the five, against a long defence. A quicker win may exist.
    pub fn line(&self) -> Vec<Point> {
        let (mut game, mut position) = (self.game().clone(), Position::new(&self.game().setup()));
        let mut line = Vec::new();
        loop {
            let next = if game.turn() == self.winner() {
                self.reply(&game)
            } else {
                self.longest_defence(&game, &position).or_else(|| instant_move(&mut position, &[]))
            };
            let Some(point) = next.filter(|&point| game.play(point).is_ok()) else { return line };
            position.commit(point);
            line.push(point);
        }
    }

    fn longest_defence(&self, game: &Game, position: &Position) -> Option<Point> {
        let Place { tree, symmetry } = locate(&self.claim, game)?;
        let listed = tree.stones().map(|(point, next)| (symmetry.apply(point), next));
        // A four that only puts off the end would clutter the line.
        let fours = position.points_making(Force::Four, game.turn());
        let legal = listed.filter(|&(point, _)| game.check(point).is_ok());
        legal.max_by_key(|&(point, next)| (!fours.contains(point), next.height())).map(|(point, _)| point)
    }

    /// The whole proof as SGF, which any viewer shows and [`verify`] checks. If the loser is to move, it begins a move
    /// earlier, with one of the winner's stones.
    pub fn to_sgf(&self) -> String {
        self.written(usize::MAX).0
    }

    /// The whole proof, many times smaller than its SGF. Making it so takes about as long as proving it did.
    pub fn to_packed(&self) -> Vec<u8> {
        pack(&if self.claim.is_abridged { (*self.claim).clone() } else { abridged(&self.claim) })
    }

    /// The most moves of both sides that the solver's win takes, the five included.
    pub(crate) fn plies(&self) -> usize {
        let Claim { game, attacker, tree, .. } = &*self.claim;
        if game.turn() != *attacker {
            (tree.height() + 1).next_multiple_of(2)
        } else if five_to_make(&game.setup()).is_some() {
            1
        } else {
            tree.plies()
        }
    }

    /// How many moves the SGF has after the position.
    pub fn size(&self) -> usize {
        self.written(usize::MAX).1
    }

    /// The SGF and its number of moves. It is cut short once that is over `most`.
    pub(crate) fn written(&self, most: usize) -> (String, usize) {
        let claim = &*self.claim;
        match (claim.game.turn() != claim.attacker).then(|| a_move_earlier(&claim.game)).flatten() {
            Some((game, point)) => {
                write::sgf(&Claim { game, tree: Tree::attacking(point, claim.tree.clone()), ..*claim }, most)
            }
            None => write::sgf(claim, most),
        }
    }
}

/// The game before its last stone, and that stone. After a set-up or a pass, any stone that could have been the last.
fn a_move_earlier(game: &Game) -> Option<(Game, Point)> {
    let mut earlier = game.clone();
    if let Some(Move::Stone(point)) = earlier.undo() {
        return Some((earlier, point));
    }
    let (setup, mover) = (game.setup(), !game.turn());
    setup.stones().filter(|&(_, color)| color == mover).find_map(|(point, _)| {
        let mut before = setup.clone();
        before.remove(point);
        before.set_turn(mover);
        Some((Game::from_setup(before), point)).filter(|(earlier, _)| earlier.check(point).is_ok())
    })
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Proof").field("winner", &self.winner()).field("line", &self.line()).finish()
    }
}

fn five_to_make(setup: &Setup) -> Option<Point> {
    Position::new(setup).best_fives().first()
}
