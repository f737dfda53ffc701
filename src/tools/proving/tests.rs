use std::path::Path;

use super::{Effort, LongProof, Progress, Verdict, check};
use crate::game::testing::points;
use crate::game::{Color, Game, Rule, Size};
use crate::tools::jobs::JobShare;

/// Black's last move threatens no win by fours, and white has 95 replies.
fn long_proof(folder: Option<&Path>) -> LongProof {
    LongProof {
        game: Game::from_moves(Rule::Freestyle, Size::new(10, 10).unwrap(), &points("e5a1f5j10e7")).unwrap(),
        attacker: Color::Black,
        effort: Effort { nodes: 3000, memory: 1 << 22 },
        threads: 1,
        shard: JobShare::WHOLE,
        folder: folder.map(Path::to_owned),
        nodes: None,
        deadline: None,
    }
}

#[track_caller]
fn proven(long: &LongProof) -> (Vec<u8>, Progress) {
    let (Verdict::Won(proof), progress) = long.run(|_| ()).unwrap() else { panic!("it is not proven") };
    check(proof.claim(), 2, |_, _| ()).unwrap();
    (proof.to_packed(), progress)
}

#[test]
fn the_proof_is_the_same_on_two_threads_and_after_runs_whose_logs_are_cut_short() {
    let (proof, whole) = proven(&long_proof(None));
    assert_eq!(whole.won, 96);
    assert_eq!(proven(&LongProof { threads: 2, ..long_proof(None) }).0, proof);

    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(29));
    let mut cut_log = || {
        let log = std::fs::File::options().write(true).open(folder.path().join("1-of-1.log")).unwrap();
        let length = log.metadata().unwrap().len();
        log.set_len(rng.u64(length * 2 / 3..length - 1)).unwrap();
    };
    for _ in 0..2 {
        let short = LongProof { nodes: Some(whole.nodes / 8), ..long_proof(Some(folder.path())) };
        assert!(matches!(short.run(|_| ()).unwrap().0, Verdict::Stopped));
        cut_log();
    }
    assert!(proven(&long_proof(Some(folder.path()))).0 == proof);
    for _ in 0..2 {
        cut_log();
        let (resumed, rest) = proven(&long_proof(Some(folder.path())));
        assert!(resumed == proof && (1..whole.jobs * 3 / 4).contains(&rest.jobs), "{rest:?} of {whole:?}");
    }

    let other = LongProof { attacker: Color::White, ..long_proof(Some(folder.path())) };
    assert!(format!("{:#}", other.run(|_| ()).unwrap_err()).contains("another position"));
}

#[test]
fn shards_divide_the_work_and_leave_none_to_the_run_that_joins_them() {
    let folder = tempfile::tempdir().unwrap();
    let shards = ["1/2", "2/2"].map(|shard| {
        let long = LongProof { shard: shard.parse().unwrap(), ..long_proof(Some(folder.path())) };
        let (Verdict::Shared, progress) = long.run(|_| ()).unwrap() else { panic!("it is not shared") };
        progress.jobs
    });
    assert!(shards.iter().all(|&jobs| jobs > 20), "{shards:?}");
    assert_eq!(proven(&long_proof(Some(folder.path()))).1.jobs, 0);
}

#[test]
fn a_defence_that_is_too_hard_for_the_prover_is_split_in_turn() {
    let effort = Effort { nodes: 250, memory: 1 << 22 };
    let (_, progress) = proven(&LongProof { effort, ..long_proof(None) });
    assert!(progress.won > 2 * 96, "{progress:?}");
}

#[test]
fn a_log_that_ends_in_zeros_is_taken_up_and_one_with_any_other_damage_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (long, path) = (long_proof(Some(folder.path())), folder.path().join("1-of-1.log"));
    proven(&long);
    let whole = std::fs::read(&path).unwrap();
    for place in (0..whole.len() / 2).step_by(97) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x40;
        std::fs::write(&path, &damaged).unwrap();
        assert!(format!("{:#}", long.run(|_| ()).unwrap_err()).contains("it is damaged"), "{place}");
        assert_eq!(std::fs::read(&path).unwrap(), damaged);
    }
    std::fs::write(&path, [&whole[..whole.len() - 20], &[0; 500]].concat()).unwrap();
    assert_eq!(proven(&long).1.jobs, 1);
}

#[test]
fn what_was_given_up_is_tried_again_only_with_more_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let jobs = |nodes| {
        let effort = Effort { nodes, memory: 1 << 22 };
        LongProof { attacker: Color::White, effort, ..long_proof(Some(folder.path())) }
            .run(|_| ())
            .unwrap()
            .1
            .jobs
    };
    assert_eq!([3000, 3000, 4000].map(jobs), [1, 0, 1]);
}

#[test]
fn a_side_that_does_not_win_is_given_up() {
    let hopeless = LongProof { attacker: Color::White, ..long_proof(None) };
    assert!(matches!(hopeless.run(|_| ()).unwrap().0, Verdict::Hopeless));
}
