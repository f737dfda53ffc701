mod packed;

use fastrand::Rng;

use super::verify::{Claim, Judge};
use super::*;
use crate::game::testing::{game, point, points, random_game};
use crate::game::{Color, Game, Move, Outcome, Point, Rule, Size};
use crate::prover::bytes_held;
use crate::search::StopSignal;

const TWO_OPEN_TWOS: &str = "f8a1g8o1h6a15h7o15";

fn quiet_win() -> Game {
    Game::from_moves(Rule::Freestyle, Size::new(11, 11).unwrap(), &points("d4g6h6g8f8g3f3g9")).unwrap()
}

fn solve(game: &Game, nodes: u64) -> Solution {
    Solver::new().nodes(nodes).solve(game).unwrap()
}

/// The proof of a position that must be won, as it reads back from its SGF.
#[track_caller]
fn proven(game: &Game, nodes: u64) -> Proof {
    let sgf = solve(game, nodes).proof().expect("it is not proven").to_sgf();
    verify(&sgf).unwrap_or_else(|error| panic!("{error}\n{sgf}"))
}

/// Proofs of random positions that take more than fours, from a table so small that it keeps forgetting.
fn random_proofs(rng: &mut Rng, rule: Rule, count: usize) -> Vec<Proof> {
    let proofs = std::iter::repeat_with(|| {
        let length = rng.usize(10..40);
        let game = random_game(rng, rule, Size::new(10, 10).unwrap(), length);
        Solver::new().nodes(1500).memory(1 << 15).solve(&game).unwrap().proof().cloned()
    });
    proofs.flatten().filter(|proof| proof.to_sgf().contains("[]")).take(count).collect()
}

/// Defends with random moves near the last one, and with passes, until the proof has made its five.
fn play_against(proof: &Proof, rng: &mut Rng) {
    let mut game = proof.game().clone();
    loop {
        if game.turn() == proof.winner() {
            game.play(proof.reply(&game).unwrap_or_else(|| panic!("no reply after {:?}", game.moves())))
                .unwrap();
        }
        if game.winning_line().is_some() {
            return;
        }
        let attack = game.placed().last().copied().unwrap_or(game.size().centre());
        let reach = rng.usize(..6);
        let near = game.size().points().filter(|point| point.distance(attack) <= reach);
        let mut legal: Vec<Point> = near.filter(|&point| game.check(point).is_ok()).collect();
        let block =
            legal.iter().copied().find(|&point| game.rule().wins(game.board(), point, proof.winner()));
        rng.shuffle(&mut legal);
        game.make(block.or(legal.pop()).map_or(Move::Pass, Move::Stone)).unwrap();
        assert_eq!(game.winning_line(), None);
    }
}

#[test]
fn a_position_without_threats_has_no_threat_win_and_a_stopped_search_knows_nothing() {
    let solution = solve(&game(Rule::Freestyle, "h8"), 3000);
    assert!(matches!((solution.side(), solution.answer()), (Color::White, SolverAnswer::NoThreatWin)));
    let signal = StopSignal::new();
    signal.stop();
    let stopped = Solver::new().stop_on(&signal).solve(&game(Rule::Freestyle, TWO_OPEN_TWOS)).unwrap();
    assert!(matches!(stopped.answer(), SolverAnswer::Unknown));
    let over = game(Rule::Freestyle, "a1a2b1b2c1c2d1d2e1");
    assert_eq!(Solver::new().solve(&over).err(), Some(SolveError::GameOver));
}

#[test]
fn every_proof_passes_the_independent_check_and_beats_any_defence() {
    let mut rng = Rng::with_seed(10);
    for rule in Rule::ALL {
        for proof in random_proofs(&mut rng, rule, 5) {
            let sgf = proof.to_sgf();
            let read = verify(&sgf).unwrap_or_else(|error| panic!("{error}\n{sgf}"));
            assert_eq!((read.game().moves(), read.to_sgf()), (proof.game().moves(), sgf));
            (0..4).for_each(|_| play_against(&read, &mut rng));
            let mut game = proof.game().clone();
            proof.line().into_iter().for_each(|point| game.play(point).unwrap());
            assert_eq!(game.outcome(), Some(Outcome::Win(proof.winner())));
        }
    }
}

/// The proof with one of its stones moved, a branch cut out, or a stone added for the defender.
fn mutated(proof: &Proof, rng: &mut Rng) -> String {
    let mut sgf = proof.to_sgf().replace("XV[1]", "XV[2]");
    let place = format!("{}{}", rng.char('a'..='j'), rng.char('a'..='j'));
    let places = |of: &str| sgf.match_indices(of).map(|(at, _)| at).collect::<Vec<_>>();
    let stones: Vec<usize> = places("[").into_iter().filter(|&at| sgf[..at].ends_with(['B', 'W'])).collect();
    let branches = places("\n(");
    match rng.u8(..3) {
        0 if !branches.is_empty() => {
            let start = branches[rng.usize(..branches.len())] + 1;
            let mut depth = 0;
            let length = sgf[start..].find(|next| {
                depth += i32::from(next == '(') - i32::from(next == ')');
                depth == 0
            });
            sgf.replace_range(start..=start + length.unwrap(), "");
        }
        1 => {
            let start = stones[rng.usize(..stones.len())] + 1;
            sgf.replace_range(start..start + sgf[start..].find(']').unwrap(), &place);
        }
        _ => sgf = sgf.replace("XV[", &format!("A{}[{place}]PL[B]XV[", ["W", "B"][proof.winner().index()])),
    }
    sgf
}

/// The checker's slow twin.
fn holds_against_every_move(claim: &Claim) -> bool {
    let mut judge = Judge::new(claim);
    judge.uses_zones = false;
    judge.check(&claim.tree).is_ok()
}

/// A proof that is accepted must hold against every point, and in play.
fn is_rejected(sgf: &str, rng: &mut Rng) -> bool {
    let Ok(proof) = verify(sgf) else { return true };
    assert!(holds_against_every_move(proof.claim()), "{sgf}");
    play_against(&proof, rng);
    false
}

#[test]
fn a_mutated_proof_is_rejected_unless_it_still_holds_against_every_point() {
    let (mut rng, mut rejected) = (Rng::with_seed(11), 0);
    for rule in Rule::ALL {
        for proof in random_proofs(&mut rng, rule, 3) {
            for _ in 0..12 {
                rejected += usize::from(is_rejected(&mutated(&proof, &mut rng), &mut rng));
            }
        }
    }
    assert!(rejected > 100, "only {rejected} of 180 were rejected");
}

#[test]
fn a_quiet_move_is_proven_against_every_defence_in_the_second_version() {
    let (proof, mut rng) = (proven(&quiet_win(), 100_000), Rng::with_seed(12));
    let sgf = proof.to_sgf();
    let as_first_version = verify(&sgf.replace("XV[2]", "XV[1]"));
    assert!(matches!(as_first_version, Err(ProofError::Unsound { flaw: ProofFlaw::TooManyPasses, .. })));
    assert!(!is_rejected(&sgf, &mut rng));
    (0..20).for_each(|_| play_against(&proof, &mut rng));
    assert!((0..10).filter(|_| is_rejected(&mutated(&proof, &mut rng), &mut rng)).count() > 5);
}

#[test]
fn white_wins_in_renju_by_threats_whose_blocks_are_fouls() {
    let game = game(Rule::Renju, "f8j10g8k11h6a1h7a3m13");
    let proof = proven(&game, 20_000);
    (0..20).for_each(|seed| play_against(&proof, &mut Rng::with_seed(seed)));
}

#[test]
fn a_proof_prefers_a_five_that_is_no_overline() {
    let start = game(Rule::Renju, "i8a1j8c1k8e1l8g1h5i1h6k1h7m1h9o1h10a15");
    assert_eq!(proven(&start, 1000).line(), points("m8"));
}

#[test]
fn the_draw_at_200_moves_does_not_bind_a_renju_proof() {
    let size = Size::new(20, 20).unwrap();
    let (black, white): (Vec<_>, Vec<_>) =
        size.points().skip(140).partition(|p| (p.x() / 2 + p.y()) % 2 == 0);
    let mut game = Game::new(Rule::Renju, size);
    let filling = (0..100).flat_map(|at| [black[at], white[at]]);
    filling
        .chain(["a1", "f3", "c1", "g3", "e1", "h3", "t1"].map(point))
        .for_each(|next| game.play(next).unwrap());
    assert_eq!(proven(&game, 1000).winner(), Color::White);
}

#[test]
fn a_proof_has_no_reply_in_another_game_or_after_another_attack() {
    let mut won = game(Rule::Freestyle, TWO_OPEN_TWOS);
    let proof = proven(&won, 20_000);
    assert_eq!(proof.reply(&game(Rule::Freestyle, "h8h9")), None);
    won.play(point("b2")).unwrap();
    assert_eq!(proof.reply(&won), None);
    won.pass().unwrap();
    assert_eq!(proof.reply(&won), None);
}

#[test]
fn the_trees_count_against_the_memory_and_are_all_given_back() {
    let before = bytes_held();
    let solve = |memory| Solver::new().nodes(100_000).memory(memory).solve(&quiet_win()).unwrap();
    let roomy = solve(1 << 26);
    let proof_bytes = (bytes_held() - before) as usize;
    assert!(roomy.proof().is_some() && proof_bytes > 10_000, "{proof_bytes}");
    drop(roomy);
    let cramped = solve(proof_bytes / 4);
    assert!(cramped.proof().is_none() && cramped.limit_reached());
    assert_eq!(bytes_held(), before);
}

/// A double three. The threat shown is along the row, and each block there loses to the column.
const PROOF: &str = "(;GM[4]SZ[15]RU[0]XV[1]XM[8];B[fh];W[aa];B[gh];W[oa];B[hf];W[ao];B[hg];W[oo]
;B[hh](;W[eh];B[hi])(;W[ih];B[hi])(;W[dh];B[hi])(;W[];B[eh]))";

#[test]
fn a_tree_with_a_defence_missing_or_a_move_changed_is_rejected() {
    assert_eq!(verify(PROOF).unwrap().size(), 9);
    for (from, to, cause) in [
        ("(;W[ih];B[hi])", "", "line 2, after h8: the defence i8 is not refuted"),
        ("(;W[];B[eh])", "", "a pass is not refuted"),
        ("(;W[eh];B[hi])", "(;W[eh])", "needs exactly one move"),
        ("(;W[eh];B[hi])", "(;W[eh];B[])", "needs exactly one move"),
        ("(;W[eh];B[hi])", "(;W[eh];W[hi])", "by the side whose turn it is"),
        ("(;W[eh];B[hi])", "(;W[eh];B[hj])", "the defence h9 is not refuted"),
        ("(;W[eh];B[hi])", "(;W[hh];B[hi])", "h8 is not a legal move"),
        (";B[hh]", ";B[bb]", "is not refuted"),
        (";W[];B[eh]", ";W[];B[bb];W[];B[eh]", "more passes than its version allows"),
        ("W[oa];B[hf];W[ao];B[hg];W[oo]", "W[ba];B[hf];W[ca];B[hg];W[oo]", "the defence d1 is not refuted"),
        ("RU[0]", "RU[4]", "h8 is not a legal move"),
        ("RU[0]", "", "no known rule"),
        ("XM[8]", "XM[99999999999]", "move 10: the position ends or branches"),
        ("XV[1]", "XV[1]AW[bb]PL[B]", "set-up stones"),
        ("XV[1]", "XV[4]", "reads only 1 to 3"),
        ("XV[1]", "", "no proof"),
    ] {
        let error = verify(&PROOF.replace(from, to)).err().unwrap_or_else(|| panic!("accepted with {to}"));
        assert!(error.to_string().contains(cause), "{to}: {error}");
    }
}

#[test]
fn the_proofs_of_earlier_releases_still_hold() {
    for (sgf, winner) in [
        (include_str!("../../../tests/fixtures/proof-1-freestyle.sgf"), Color::Black),
        (include_str!("../../../tests/fixtures/proof-1-renju.sgf"), Color::Black),
        (include_str!("../../../tests/fixtures/proof-1-renju-foul.sgf"), Color::White),
        (include_str!("../../../tests/fixtures/proof-1-caro.sgf"), Color::Black),
        (include_str!("../../../tests/fixtures/proof-2-quiet.sgf"), Color::Black),
    ] {
        let proof = verify(sgf).unwrap();
        assert_eq!(proof.winner(), winner);
        play_against(&proof, &mut Rng::with_seed(13));
    }
}

#[test]
fn a_given_first_move_is_proven_only_if_it_wins() {
    let game = crate::game::testing::game(Rule::Freestyle, "f8a1g8o1h8a15");
    let plies = |name: &str| Solver::new().nodes(3000).plies_to_win(&game, name.parse().unwrap(), &mut ());
    assert_eq!(["i8", "o15"].map(plies), [Some(3), None]);
}

#[test]
fn a_loss_is_proven_against_every_move_and_saved_from_a_move_earlier() {
    let (mut rng, mut losses) = (Rng::with_seed(29), 0);
    for rule in Rule::ALL {
        for won in random_proofs(&mut rng, rule, 4) {
            let mut lost = won.game().clone();
            lost.play(won.line()[0]).unwrap();
            for game in [Game::from_setup(lost.setup()), lost] {
                let solution = Solver::new().nodes(20_000).either_side().solve(&game).unwrap();
                assert!(solution.proof().is_none(), "both sides win {game:?}");
                let SolverAnswer::Loss(proof) = solution.answer() else { continue };
                assert_eq!((proof.winner(), solution.side()), (won.winner(), game.turn()));
                assert!(proof.line().len() <= proof.plies() && proof.plies() % 2 == 0);
                (0..3).for_each(|_| play_against(proof, &mut rng));
                let read = verify(&proof.to_sgf()).unwrap();
                let mut reached = read.game().clone();
                reached.play(read.reply(&reached).unwrap()).unwrap();
                assert!(reached.setup() == game.setup() || reached.outcome().is_some());
                losses += 1;
            }
        }
    }
    assert!(losses > 30, "only {losses} of 40 were proven");
}

#[test]
fn a_named_side_is_the_only_one_that_is_tried() {
    let double_three = game(Rule::Freestyle, &format!("{TWO_OPEN_TWOS}h8"));
    let solve = |side| Solver::new().nodes(5000).for_side(side).solve(&double_three).unwrap();
    assert_eq!(solve(Color::Black).proof().unwrap().plies(), 4);
    assert!(matches!(solve(Color::White).answer(), SolverAnswer::NoThreatWin));
}
