use std::process::Command;

use crate::support::*;

#[test]
fn self_play_resumes_to_the_same_file_and_refuses_other_settings() {
    let desk = Desk::new();
    let play = |rest: &str| format!("selfplay --nodes 300 --leagues renju:9,caro:9 {rest}");
    for rest in ["--games 6 --out whole", "--games 2 --out resumed", "--games 6 --out resumed"] {
        desk.ok(&play(rest));
    }
    assert_eq!(std::fs::read(desk.path("whole")).unwrap(), std::fs::read(desk.path("resumed")).unwrap());
    desk.ok(&play("--games 6 --shard 2/3 --out shard")).says(&["shard: 2 games"]);
    desk.ok(&play("--games 1 --set aspiration=20 --out changed"));
    desk.ok(&play("--games 2 --set aspiration=20 --out changed")).says(&["changed: 2 games"]);
    for rest in [
        "--seed 2 --out whole",
        "--set aspiration=20 --out whole",
        "--out changed",
        "--set aspiration=200 --out changed",
        "--set aspiration=20,killer_bonus=0 --out changed",
    ] {
        desk.refuses(&play(rest), "other settings");
    }
    desk.ok("calibrate whole").says(&["best scale", "predicted"]);
    desk.ok("tune --pairs 2 --nodes 300 --leagues standard:9").says(&["2 pairs: --set aspiration="]);
}

#[test]
fn a_games_file_that_does_not_name_its_search_parameters_still_resumes() {
    let desk = Desk::new();
    desk.write("old", "sente-games 1\nleagues renju:9x9 nodes 300 seed 1 shard 1/1 network 00000000\n");
    let play = |rest: &str| format!("selfplay --weights none --nodes 300 --leagues renju:9 --out old {rest}");
    desk.ok(&play("--games 1")).says(&["old: 1 game"]);
    desk.ok(&play("--games 2 --set aspiration=20")).says(&["old: 2 games"]);
    desk.refuses(&play("--seed 2"), "other settings");
}

#[test]
fn linear_scores_are_fitted_saved_and_played_with() {
    let desk = Desk::new();
    desk.ok("selfplay --weights none --nodes 300 --leagues renju:9 --games 6 --out games");
    let games = std::fs::read(desk.path("games")).unwrap();
    assert!(games.starts_with(
        b"sente-games 1\nleagues renju:9x9 nodes 300 seed 1 shard 1/1 network 00000000 set none\n"
    ));
    desk.ok("train games --linear --from none --epochs 1 --out scores").says(&["epoch 1: "]);
    desk.ok("train games --linear --from scores --epochs 1 --out scores");
    desk.refuses("train games --from scores --out net", "scores: not a Sente network");
    desk.refuses("selfplay --weights scores --nodes 300 --leagues renju:9 --out games", "other settings");
    desk.ok("selfplay --weights scores --nodes 300 --leagues renju:9 --games 2 --out more");
    for inputs in ["games", "more"] {
        desk.refuses(&format!("train {inputs} --out games"), "games holds games");
    }
    assert_eq!(std::fs::read(desk.path("games")).unwrap(), games);
}

#[test]
fn a_tiny_round_runs_from_openings_to_the_sprt() {
    let desk = Desk::new();
    let mut round = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train-round.sh"));
    round.arg(desk.path("round 1")).envs([
        ("SENTE", SENTE),
        ("GAMES", "6"),
        ("NODES", "300"),
        ("EPOCHS", "1"),
        ("TEST_GAMES", "2"),
    ]);
    let output = round.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && text.contains("epoch 1: ") && text.contains("SPRT 0 against"),
        "{output:?}"
    );

    let mut network = std::fs::read(desk.path("round 1/candidate.net")).unwrap();
    network[999] ^= 1;
    desk.write("damaged.net", network);
    desk.refuses("bench --weights damaged.net", "damaged.net: the network is damaged");
}

#[test]
fn bench_counts_the_same_nodes_with_and_without_vector_instructions() {
    let count = |flags: &str| {
        Desk::new().ok(&format!("bench --depth 5 {flags}")).text.rsplit_once(" nodes ").unwrap().0.to_owned()
    };
    assert_eq!(count(""), count("--portable"));
}
