use std::io::{Read, Write};

use fastrand::Rng;

use super::{holds_against_every_move, play_against, quiet_win, random_proofs, solve};
use crate::game::testing::game;
use crate::game::{Color, Game, Move, Outcome, Rule, Symmetry};
use crate::prover::Tree;
use crate::solve::pack::pack;
use crate::solve::verify::{Claim, Judge, packed};
use crate::solve::{Proof, Solver, verify, verify_packed};

#[track_caller]
fn read_back(proof: &Proof) -> Proof {
    verify_packed(&proof.to_packed()).unwrap_or_else(|error| panic!("{error}\n{}", proof.to_sgf()))
}

#[test]
fn a_packed_proof_holds_wins_in_play_and_reads_back_from_its_sgf() {
    let mut rng = Rng::with_seed(31);
    for rule in Rule::ALL {
        for proof in random_proofs(&mut rng, rule, 8) {
            let read = read_back(&proof);
            assert_eq!((read.game().moves(), read.to_packed()), (proof.game().moves(), proof.to_packed()));
            (0..4).for_each(|_| play_against(&read, &mut rng));
            play_against(&verify(&read.to_sgf()).unwrap(), &mut rng);
            let mut game = read.game().clone();
            read.line().into_iter().for_each(|point| game.play(point).unwrap());
            assert_eq!(game.outcome(), Some(Outcome::Win(proof.winner())));
        }
    }
}

#[test]
fn every_branch_holds_by_itself_and_is_found_from_the_stones_alone() {
    let (solution, mut rng) = (solve(&quiet_win(), 100_000), Rng::with_seed(32));
    let proof = read_back(solution.proof().unwrap());
    assert!(proof.to_packed().len() * 10 < solution.proof().unwrap().to_sgf().len());
    for _ in 0..10 {
        let mut game = proof.game().clone();
        while game.outcome().is_none() {
            let bare = Game::from_setup(game.setup());
            let branch = read_back(&proof.branch(&bare).expect("the position is in the proof"));
            let defence = branch
                .claim()
                .tree
                .stones()
                .map(|(point, _)| point)
                .filter(|&point| game.check(point).is_ok());
            let defence = rng.choice(Vec::from_iter(defence)).or_else(|| rng.choice(game.legal_moves()));
            game.play(proof.reply(&bare).or(defence).unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
    }
}

/// The attack with one thing changed, somewhere along a random line.
fn corrupted(attack: &Tree, rng: &mut Rng, game: &Game) -> Tree {
    let Some((point, defences)) = attack.stones().next() else { return attack.clone() };
    let (mut branches, anywhere) = (defences.branches().to_vec(), rng.choice(game.legal_moves()).unwrap());
    let Some(place) = rng.choice(0..branches.len()) else {
        return Tree::attacking(anywhere, Tree::default());
    };
    match rng.u8(..8) {
        0 => return Tree::attacking(anywhere, defences.clone()),
        1 => drop(branches.remove(place)),
        2 if defences.after(anywhere.into()).is_none() => branches[place].0 = anywhere.into(),
        3 => branches[place].1 = rng.choice(defences.branches()).unwrap().1.clone(),
        _ => branches[place].1 = corrupted(&branches[place].1, rng, game),
    }
    Tree::attacking(point, Tree::new(branches))
}

#[test]
fn of_a_thousand_corrupted_proofs_none_is_accepted_that_fails_against_some_move() {
    let (mut rng, mut accepted) = (Rng::with_seed(33), 0);
    for rule in Rule::ALL {
        for proof in random_proofs(&mut rng, rule, 10) {
            let whole = read_back(&proof).claim().clone();
            for _ in 0..20 {
                let mut claim = whole.clone();
                if rng.bool() {
                    claim.tree = corrupted(&claim.tree, &mut rng, &claim.game);
                } else {
                    let mut setup = claim.game.setup();
                    setup.put(rng.choice(claim.game.legal_moves()).unwrap(), !claim.attacker).unwrap();
                    claim.game = Game::from_setup(setup);
                }
                let Ok(proof) = verify_packed(&pack(&claim)) else { continue };
                assert!(holds_against_every_move(&claim), "{}", proof.to_sgf());
                play_against(&proof, &mut rng);
                accepted += 1;
            }
        }
    }
    assert!((200..800).contains(&accepted), "{accepted} of 1,000 were accepted");
}

#[test]
fn the_parts_of_a_claim_hold_just_if_the_whole_does() {
    let (whole, mut rng) = (read_back(solve(&quiet_win(), 100_000).proof().unwrap()), Rng::with_seed(34));
    let mut flaws_in_parts = 0;
    for _ in 0..25 {
        let claim =
            Claim { tree: corrupted(&whole.claim().tree, &mut rng, whole.game()), ..whole.claim().clone() };
        let parts = Judge::new(&claim).divide(&claim.tree);
        let hold = parts
            .as_ref()
            .is_ok_and(|parts| parts.iter().all(|part| Judge::new(&claim).check_part(part).is_ok()));
        assert_eq!(hold, Judge::new(&claim).check(&claim.tree).is_ok());
        flaws_in_parts += usize::from(parts.is_ok() && !hold);
    }
    assert!(flaws_in_parts > 0);
}

#[test]
fn a_first_defence_stands_for_its_mirror_images_only_where_the_position_is_symmetric() {
    let quiet = game(Rule::Freestyle, "g8a1i8o1h9");
    let solution = Solver::new().nodes(300_000).for_side(Color::Black).solve(&quiet).unwrap();
    let full = read_back(solution.proof().unwrap()).claim().clone();
    let left =
        full.tree.branches().iter().filter(|(reply, _)| reply.point().is_none_or(|point| point.x() <= 7));
    let half = Claim { tree: Tree::new(Vec::from_iter(left.cloned())), ..full.clone() };
    let (mirror, mut rng) = (Symmetry::all(quiet.size()).nth(1).unwrap(), Rng::with_seed(35));
    let mut both = half.tree.branches().to_vec();
    for (point, _) in full.tree.stones().filter(|(point, _)| point.x() > 7) {
        let image = Move::Stone(mirror.apply(point));
        both.extend(
            half.tree.after(image).is_none().then(|| (image, full.tree.after(Move::Pass).unwrap().clone())),
        );
    }
    let half = Claim { tree: Tree::new(both), ..half };
    let proof = verify_packed(&pack(&half)).unwrap();
    for (defence, _) in full.tree.stones() {
        let mut game = quiet.clone();
        game.play(defence).unwrap();
        play_against(&read_back(&proof.branch(&game).unwrap()), &mut rng);
    }
    let lopsided = Claim { game: game(Rule::Freestyle, "g8a1i8o2h9"), ..half };
    assert!(verify_packed(&pack(&lopsided)).is_err());
}

#[test]
fn a_damaged_file_is_refused_and_any_content_is_read_without_a_panic() {
    let (file, mut rng) = (solve(&quiet_win(), 100_000).proof().unwrap().to_packed(), Rng::with_seed(36));
    let refusal = |bytes: &[u8]| packed::read(bytes).err().map(|error| error.to_string());
    assert!((0..file.len()).all(|length| refusal(&file[..length]).is_some()));
    assert!(refusal(&[&file[..8], &[2], &file[9..]].concat()).unwrap().contains("version 2"));
    let (mut content, mut refused) = (Vec::new(), 0);
    flate2::read::GzDecoder::new(&file[12..]).read_to_end(&mut content).unwrap();
    let repacked = |content: &[u8]| {
        let mut packed = flate2::write::GzEncoder::new(file[..12].to_vec(), flate2::Compression::none());
        packed.write_all(content).and_then(|()| packed.finish()).unwrap()
    };
    for _ in 0..300 {
        let mut changed = content.clone();
        changed[rng.usize(..content.len())] = rng.u8(..);
        refused += usize::from(refusal(&repacked(&changed)).is_some());
    }
    assert!(refused > 100, "{refused}");
    assert!(refusal(&[&file[..], b"junk"].concat()).is_some());
    assert!(
        refusal(&repacked(&[&[0, 15, 15, 0, 0, 0, 248, 47][..], &[0; 1002]].concat())).is_some(),
        "1,000 passes"
    );
    let endless = [&[0, 15, 15, 0, 0, 0, 0, 0][..], &[1, 0, 1, 2].repeat(100_000)].concat();
    assert!(refusal(&repacked(&endless)).unwrap().contains("damaged at byte 910"));
}
