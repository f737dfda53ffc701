//! A proof that is carried from one move of a game to the next, since a short search might not find it again.

use super::tree::Tree;
use crate::game::{Move, Setup};

/// A position, and how the side to move wins it.
pub struct KeptProof {
    pub setup: Setup,
    pub tree: Tree,
}

impl KeptProof {
    /// The tree for this position, if it is the proof's own or follows by the proof's move and one reply.
    pub fn tree_for(&self, setup: &Setup) -> Option<Tree> {
        if *setup == self.setup {
            return Some(self.tree.clone());
        }
        let (attack, defences) = self.tree.stones().next()?;
        let mut expected = self.setup.after(&[attack]);
        let reply = setup.stones().map(|(point, _)| point).find(|&point| expected.stone(point).is_none());
        if let Some(reply) = reply {
            // A foul has no branch either, whatever it does to the threat.
            if expected.rule.foul(&expected.board, reply, expected.turn()).is_some() {
                return None;
            }
            expected.put(reply, expected.turn()).ok()?;
        }
        expected.set_turn(self.setup.turn());
        // A reply that has no branch does not upset the threat.
        let next = reply.and_then(|reply| defences.after(reply.into())).or(defences.after(Move::Pass));
        next.filter(|_| expected == *setup).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluator, Weights};
    use crate::game::testing::{game, point, random_game};
    use crate::game::{Game, Outcome, Rule, Size};
    use crate::prover::{NodeTable, Prover};
    use crate::simd::Isa;
    use crate::threats::{Position, Urgency};

    fn prove(setup: &Setup) -> Option<Tree> {
        let (mut position, mut table) = (Position::new(setup), NodeTable::new(1 << 20));
        let mut evaluator = Evaluator::new(&Weights::shipped(), Isa::best(), &position);
        let mut should_stop = |nodes| nodes > 10_000;
        Prover::new(&mut position, &mut evaluator, &mut table, setup.turn(), &mut should_stop)
            .prove(None)
            .ok()
    }

    /// The defender blocks every four, and otherwise plays a defence of the tree's, or any point near the stones.
    fn play_out(mut game: Game, tree: &Tree, rng: &mut fastrand::Rng) {
        let (start, attacker, five) =
            (game.placed().to_vec(), game.turn(), game.placed().len() + tree.plies());
        let mut kept = KeptProof { setup: game.setup(), tree: tree.clone() };
        while game.outcome().is_none() {
            let (setup, mut position) = (game.setup(), Position::new(&game.setup()));
            let next = match position.urgency() {
                Urgency::Win { point, .. } => Some(point),
                _ if game.turn() == attacker => {
                    kept = KeptProof { tree: kept.tree_for(&setup).expect("the proof goes on"), setup };
                    kept.tree.line().first().copied()
                }
                Urgency::FacingFour => rng.choice(position.blocks().iter().collect::<Vec<_>>()),
                Urgency::Free if rng.bool() => {
                    rng.choice(position.nearby_points().iter().collect::<Vec<_>>())
                }
                Urgency::Free => {
                    let defences = kept.tree.stones().flat_map(|(_, next)| next.stones());
                    rng.choice(defences.map(|(point, _)| point).collect::<Vec<_>>())
                }
            };
            let next = next.filter(|&point| game.turn() == attacker || game.check(point).is_ok());
            game.play(next.or_else(|| rng.choice(game.legal_moves())).unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(attacker)), "{} after {start:?}", game.rule());
        assert!(game.placed().len() <= five, "{} after {start:?}", game.rule());
    }

    #[test]
    fn it_wins_against_any_replies_as_soon_as_it_says() {
        let mut rng = fastrand::Rng::with_seed(8);
        for rule in Rule::ALL {
            let mut wins = 0;
            while wins < 10 {
                let length = rng.usize(8..30);
                let game = random_game(&mut rng, rule, Size::new(12, 12).unwrap(), length);
                if let Some(tree) =
                    prove(&game.setup()).filter(|tree| !tree.is_all_fours() && tree.plies() > 9)
                {
                    wins += 1;
                    (0..30).for_each(|_| play_out(game.clone(), &tree, &mut rng));
                }
            }
        }
    }

    #[test]
    fn it_does_not_take_a_foul_for_a_harmless_reply() {
        // White wins by two open threes, and c13 is black's double three.
        let setup = game(Rule::Renju, "d13f8e13g8c12h6c11h7o1").setup();
        let kept = KeptProof { tree: prove(&setup).unwrap(), setup };
        let knows = |reply| kept.tree_for(&kept.setup.after(&[kept.tree.line()[0], point(reply)])).is_some();
        assert_eq!(["m1", "c13"].map(knows), [true, false]);
    }

    #[test]
    fn it_says_nothing_of_a_game_that_has_left_it() {
        let setup = game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup();
        let kept = KeptProof { tree: prove(&setup).unwrap(), setup };
        let attack = kept.tree.line()[0];
        let knows = |moves: &[_]| kept.tree_for(&kept.setup.after(moves)).is_some();
        let [reply, other, third] = ["c1", "e1", "g1"].map(point);
        assert!(knows(&[]) && knows(&[attack, reply]));
        assert!(!knows(&[attack]) && !knows(&[other, reply]) && !knows(&[attack, reply, other, third]));
        assert!(kept.tree_for(&Setup { rule: Rule::Renju, ..kept.setup.clone() }).is_none());
        assert!(kept.tree_for(&game(Rule::Freestyle, "").setup()).is_none());
    }
}
