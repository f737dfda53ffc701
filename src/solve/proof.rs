//! A proven win, to be read, played against or saved.

use std::fmt;

use super::tree::Tree;
use super::verify::{self, ProofError};
use super::write;
use crate::game::{Color, Game, Move, Point};
use crate::search::instant_move;
use crate::threats::{Force, Position};

/// How a side wins a position against every defence. It comes from a [`Solver`](super::Solver) or
/// from [`verify`], and is cheap to clone.
#[derive(Clone)]
pub struct Proof {
    game: Box<Game>,
    winner: Color,
    tree: Tree,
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
    let claim = verify::check(sgf)?;
    let mut trees: Vec<Tree> = Vec::new();
    for attack in &claim.attacks {
        let next = |place: Option<usize>| place.map(|place| trees[place].clone()).unwrap_or_default();
        let branches: Vec<_> =
            attack.branches.iter().map(|branch| (branch.made, next(branch.next))).collect();
        trees.push(Tree::attacking(attack.point, Tree::new(branches)));
    }
    let winner = claim.game.turn();
    Ok(Proof::new(claim.game, winner, trees.pop().unwrap_or_default()))
}

impl Proof {
    pub(super) fn new(game: Game, winner: Color, tree: Tree) -> Proof {
        let five = five_to_make(&game)
            .filter(|_| game.turn() == winner)
            .map(|five| Tree::attacking(five, Tree::default()));
        Proof { game: Box::new(game), winner, tree: five.unwrap_or(tree) }
    }

    /// The game at whose end the proof begins.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that wins, which need not be the side to move.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The winner's next move in a game that goes on from [`game`](Proof::game). The other side may have played
    /// anything, passes too.
    ///
    /// There is none if the game is another one, is over, or has the loser to move, or if the winner has
    /// strayed from these moves.
    pub fn reply(&self, game: &Game) -> Option<Point> {
        let played = game.moves().strip_prefix(self.game.moves())?;
        if game.start() != self.game.start() || game.turn() != self.winner() || game.winning_line().is_some()
        {
            return None;
        }
        let tree = played.iter().try_fold(&self.tree, |tree, &made| follow(tree, made));
        five_to_make(game).or_else(|| Some(tree?.stones().next()?.0))
    }

    /// One line down to the five, against a long defence. A quicker win may exist.
    pub fn line(&self) -> Vec<Point> {
        let (mut game, mut position) = (self.game().clone(), Position::new(&self.game.setup()));
        let (mut line, mut tree) = (Vec::new(), Some(&self.tree));
        loop {
            let next = if game.turn() == self.winner() {
                self.reply(&game)
            } else {
                // A four that only puts off the end would clutter the line.
                let fours = position.points_making(Force::Four, game.turn());
                let listed =
                    tree.into_iter().flat_map(Tree::stones).filter(|&(point, _)| game.check(point).is_ok());
                let longest = listed.max_by_key(|&(point, next)| (!fours.contains(point), next.height()));
                longest.map(|(point, _)| point).or_else(|| instant_move(&mut position, &[]))
            };
            let Some(point) = next.filter(|&point| game.play(point).is_ok()) else { return line };
            position.commit(point);
            tree = tree.and_then(|tree| follow(tree, point.into()));
            line.push(point);
        }
    }

    /// The whole proof as SGF, which any viewer shows and [`verify`] checks. If the loser is to move, it begins a move
    /// earlier, with one of the winner's stones.
    pub fn to_sgf(&self) -> String {
        self.written().0
    }

    /// The most moves of both sides that the win takes, the five included.
    pub(crate) fn plies(&self) -> usize {
        if self.game.turn() != self.winner {
            (self.tree.height() + 1).next_multiple_of(2)
        } else if five_to_make(&self.game).is_some() {
            1
        } else {
            self.tree.plies()
        }
    }

    /// How many moves the SGF has after the position.
    pub fn size(&self) -> usize {
        self.written().1
    }

    fn written(&self) -> (String, usize) {
        match (self.game.turn() != self.winner).then(|| a_move_earlier(&self.game)).flatten() {
            Some((earlier, point)) => write::sgf(&earlier, &Tree::attacking(point, self.tree.clone())),
            None => write::sgf(&self.game, &self.tree),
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

/// A defence that has no branch does no better than a pass.
fn follow(tree: &Tree, made: Move) -> Option<&Tree> {
    tree.after(made).or_else(|| tree.after(Move::Pass))
}

fn five_to_make(game: &Game) -> Option<Point> {
    Position::new(&game.setup()).best_fives().first()
}
