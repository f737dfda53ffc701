use super::*;
use crate::eval::Model;
use crate::game::testing::{game, points, random_game};
use crate::game::{Game, Outcome, Rule, Size};
use crate::solve::verify::verify;

fn solve(game: &Game, table_bytes: usize) -> (Answer, Prover) {
    let mut prover = Prover::new(&game.setup(), &Model::shipped(), table_bytes);
    (prover.solve(|nodes| nodes > 20_000), prover)
}

#[test]
fn a_position_without_threats_has_no_threat_win_and_a_stopped_search_knows_nothing() {
    assert_eq!(solve(&game(Rule::Freestyle, "h8h9"), 1 << 16).0, Answer::NoThreatWin);
    let mut prover =
        Prover::new(&game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup(), &Model::shipped(), 1 << 16);
    assert_eq!(prover.solve(|_| true), Answer::Unknown);
}

#[test]
fn every_proof_passes_the_independent_check_even_from_a_tiny_table() {
    let mut rng = fastrand::Rng::with_seed(10);
    for rule in Rule::ALL {
        let mut proofs_with_threes = 0;
        while proofs_with_threes < 6 {
            let length = rng.usize(8..40);
            let mut game = random_game(&mut rng, rule, Size::new(11, 11).unwrap(), length);
            let (Answer::Win, mut prover) = solve(&game, 1 << 14) else { continue };
            let proof = prover.proof(&game).unwrap().to_sgf();
            assert_eq!(
                verify(&proof).unwrap_or_else(|error| panic!("{error}\n{proof}")).game.placed(),
                game.placed()
            );
            proofs_with_threes += usize::from(proof.contains("[]"));
            let attacker = game.turn();
            prover.main_line().unwrap().into_iter().for_each(|point| game.play(point).unwrap());
            assert_eq!(game.outcome(), Some(Outcome::Win(attacker)));
        }
    }
}

#[test]
fn a_renju_win_must_come_within_200_moves() {
    let size = Size::new(20, 20).unwrap();
    let (black, white): (Vec<_>, Vec<_>) =
        size.points().skip(140).partition(|p| (p.x() / 2 + p.y()) % 2 == 0);
    for (pairs, in_time) in [(95, true), (96, false)] {
        // After the filling, white is to move with an open three.
        let filling = (0..pairs).flat_map(|at| [black[at], white[at]]);
        let moves: Vec<_> = filling.chain(points("a1f3c1g3e1h3t1")).collect();
        let game = Game::from_moves(Rule::Renju, size, &moves).unwrap();
        let (answer, mut prover) = solve(&game, 1 << 14);
        let proof = prover.proof(&game).unwrap();
        assert_eq!((answer, proof.beats_move_limit()), (Answer::Win, in_time));
        assert_eq!(verify(&proof.to_sgf()).is_ok(), in_time);
    }
}

/// A double three. The threat shown is along the row, and each block there loses to the column.
const PROOF: &str = "(;GM[4]SZ[15]RU[0]XV[1]XM[8];B[fh];W[aa];B[gh];W[oa];B[hf];W[ao];B[hg];W[oo]
;B[hh](;W[eh];B[hi])(;W[ih];B[hi])(;W[dh];B[hi])(;W[];B[eh]))";

#[test]
fn a_tree_with_a_defence_missing_or_a_move_changed_is_rejected() {
    assert_eq!(verify(PROOF).unwrap().nodes, 9);
    for (from, to, cause) in [
        ("(;W[ih];B[hi])", "", "line 2, after h8: the defence i8 is not refuted"),
        ("(;W[];B[eh])", "", "is not refuted"),
        ("(;W[eh];B[hi])", "(;W[eh])", "needs exactly one move"),
        ("(;W[eh];B[hi])", "(;W[eh];B[hj])", "the defence h9 is not refuted"),
        ("(;W[eh];B[hi])", "(;W[hh];B[hi])", "h8 is not a legal move"),
        (";B[hh]", ";B[bb]", "is not refuted"),
        ("W[oa];B[hf];W[ao];B[hg];W[oo]", "W[ba];B[hf];W[ca];B[hg];W[oo]", "the defence d1 is not refuted"),
        ("RU[0]", "RU[4]", "h8 is not a legal move"),
        ("XV[1]", "XV[1]AW[bb]", "set-up stones"),
        ("XV[1]", "XV[2]", "not version 1"),
    ] {
        let error = verify(&PROOF.replace(from, to)).err().unwrap_or_else(|| panic!("accepted with {to}"));
        assert!(error.to_string().contains(cause), "{to}: {error}");
    }
}
