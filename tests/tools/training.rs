use std::io::{BufRead, BufReader, Read};
use std::process::Command;

use crate::support::*;

/// Written by the release that brought each format.
const FIRST_GAMES: &[u8] = include_bytes!("../fixtures/version-1.games");
const SECOND_GAMES: &[u8] = include_bytes!("../fixtures/version-2.games");
const SHARD: &[u8] = include_bytes!("../fixtures/version-1.shard");
const FIRST_NETWORK: &[u8] = include_bytes!("../fixtures/version-1.net.gz");
const SECOND_NETWORK: &[u8] = include_bytes!("../fixtures/version-2.net.gz");
/// Played by the second network that was shipped.
const LATER_GAMES: &[u8] = include_bytes!("../fixtures/second-network.games");

#[test]
fn self_play_resumes_to_the_same_file_and_refuses_other_settings() {
    let sandbox = Sandbox::new();
    let play = |rest: &str| format!("selfplay --nodes 300 --leagues renju:9,caro:9 {rest}");
    for rest in ["--games 6 --out whole", "--games 2 --out resumed", "--games 6 --out resumed"] {
        sandbox.ok(&play(rest));
    }
    assert_eq!(
        std::fs::read(sandbox.path("whole")).unwrap(),
        std::fs::read(sandbox.path("resumed")).unwrap()
    );
    sandbox.ok(&play("--games 6 --shard 2/3 --out shard")).says(&["shard: 2 games"]);
    sandbox.ok(&play("--games 1 --set aspiration=5 --out changed"));
    sandbox.ok(&play("--games 2 --set aspiration=5 --out changed")).says(&["changed: 2 games"]);
    for rest in [
        "--set aspiration=5 --out whole",
        "--out changed",
        "--set aspiration=50 --out changed",
        "--set aspiration=5,killer_bonus=0 --out changed",
    ] {
        sandbox.refuses(&play(rest), "other settings");
    }
    sandbox.refuses(&play("--seed 2 --out whole"), "other settings: \"seed 1\"");
    sandbox.ok("train shard --linear --epochs 1 --out scores").says(&["held out no positions"]);
    sandbox.ok("calibrate whole").says(&["best scale", "predicted"]);
}

#[test]
fn tuning_keeps_an_idea_off_and_prints_a_list_that_can_be_set() {
    let sandbox = Sandbox::new();
    let tune = "tune --pairs 2 --nodes 300 --leagues standard:9 --set Razor_base=OFF,fail_high_blend=off,aspiration=9";
    let text =
        sandbox.ok(tune).says(&["2 pairs: --set aspiration=", "razor_base=off", "fail_high_blend=off"]).text;
    assert_eq!(text.matches("=off").count(), 2);
    sandbox.ok(&format!("bench --depth 1 {}", text.strip_prefix("2 pairs:").unwrap()));
}

#[test]
fn linear_scores_are_fitted_saved_and_played_with() {
    let sandbox = Sandbox::new();
    sandbox.ok("selfplay --weights none --nodes 300 --leagues renju:9 --games 6 --out games");
    let games = std::fs::read(sandbox.path("games")).unwrap();
    assert!(games.starts_with(
        b"sente-games 2\nleagues renju:9x9 nodes 300 seed 1 shard 1/1 network 00000000 set none\n"
    ));
    sandbox.ok("train games --linear --from none --epochs 1 --out scores").says(&["epoch 1: "]);
    sandbox.ok("train games --linear --from scores --epochs 1 --out scores --force");
    sandbox.refuses("train games --from scores --out net", "scores: not a Sente network");
    sandbox.refuses("selfplay --weights scores --nodes 300 --leagues renju:9 --out games", "other settings");
    sandbox.ok("selfplay --weights scores --nodes 300 --leagues renju:9 --games 2 --out more");
    for inputs in ["games", "more"] {
        sandbox.refuses(&format!("train {inputs} --out games"), "games holds games");
    }
    assert_eq!(std::fs::read(sandbox.path("games")).unwrap(), games);
}

#[test]
fn a_tiny_round_runs_from_openings_to_the_sprt() {
    let sandbox = Sandbox::new();
    let round = |folder: &str, games: &str| {
        let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train-round.sh"));
        script.arg(sandbox.path(folder)).envs([
            ("SENTE", SENTE),
            ("GAMES", games),
            ("LEAGUES", "freestyle:20,renju:9"),
            ("NODES", "300"),
            ("EPOCHS", "1"),
            ("TEST_GAMES", "2"),
        ]);
        script.output().unwrap()
    };
    let output = round("round 1", "6");
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && text.contains("epoch 1: ") && text.contains("SPRT 0 against"),
        "{output:?}"
    );

    let extended = round("round 1/", "7");
    let complaint = String::from_utf8_lossy(&extended.stderr);
    assert!(!extended.status.success() && complaint.contains("learned from other games"), "{extended:?}");

    let mut network = std::fs::read(sandbox.path("round 1/candidate.net")).unwrap();
    network[999] ^= 1;
    sandbox.write("damaged.net", network);
    sandbox.refuses("bench --weights damaged.net", "damaged.net: the network is damaged");
}

#[test]
fn a_round_names_missing_games_before_it_plays() {
    let sandbox = Sandbox::new();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/train-round.sh"));
    script.args([sandbox.path("round"), sandbox.path("typo.shard")]);
    let settings = [("SENTE", SENTE), ("GAMES", "1"), ("NODES", "100"), ("TEST_GAMES", "2")];
    let output = script.envs(settings).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("typo.shard"), "{output:?}");
    assert!(!output.status.success() && !sandbox.path("round").exists());
}

#[test]
fn the_held_out_losses_are_those_of_the_saved_weights() {
    let sandbox = Sandbox::new();
    sandbox.write("games", FIRST_GAMES);
    let held_out = |arguments: &str, start: &str| {
        let text = sandbox.ok(&format!("train games --epochs 2 {arguments}")).text;
        let line = text.lines().find(|line| line.starts_with(start)).unwrap();
        line.split_once("held out value").unwrap().1.to_owned()
    };
    assert_eq!(held_out("--out first", "epoch 2:"), held_out("--from first --out second", "start:"));
}

#[test]
fn bench_counts_the_same_nodes_with_and_without_vector_instructions() {
    let count = |flags: &str| {
        Sandbox::new()
            .ok(&format!("bench --depth 5 {flags}"))
            .text
            .rsplit_once(" nodes ")
            .unwrap()
            .0
            .to_owned()
    };
    assert_eq!(count(""), count("--portable"));
}

#[test]
fn bench_shows_that_more_nodes_reach_deeper() {
    let text = Sandbox::new().ok("bench --nodes 1000,20000").text;
    let depth = |line: &str| line.split([' ', ',']).nth(3).unwrap().parse::<f64>().unwrap();
    let depths: Vec<f64> = text.lines().map(depth).collect();
    assert!(matches!(depths[..], [few, many] if few + 2.0 < many), "{text}");
}

#[test]
fn games_of_version_1_and_networks_of_earlier_versions_still_train_and_play() {
    let sandbox = Sandbox::new();
    sandbox.write("games", FIRST_GAMES);
    sandbox.refuses("selfplay --out games --games 6 --nodes 300 --leagues renju:9,caro:9", "name a new file");
    assert_eq!(std::fs::read(sandbox.path("games")).unwrap(), FIRST_GAMES);
    for (name, gzipped) in [("first", FIRST_NETWORK), ("second", SECOND_NETWORK)] {
        let mut network = Vec::new();
        flate2::read::GzDecoder::new(gzipped).read_to_end(&mut network).unwrap();
        sandbox.write("old.net", network);
        sandbox
            .ok(&format!("train games --from old.net --epochs 1 --out {name}.net"))
            .says(&["games to learn from, 1 held out"]);
        sandbox.ok("bench --depth 2 --weights old.net");
    }
}

#[test]
fn the_games_of_earlier_networks_are_read_but_not_added_to() {
    for games in [SECOND_GAMES, LATER_GAMES] {
        let sandbox = Sandbox::new();
        sandbox.write("games", games);
        sandbox.refuses(
            "selfplay --out games --games 5 --nodes 300 --leagues renju:9,caro:11x9",
            "other settings: \"network ",
        );
        sandbox.ok("pack games --out shard");
        assert_eq!(std::fs::read(sandbox.path("games")).unwrap(), games);
    }
}

#[test]
fn stored_games_pack_into_the_same_shard_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("games", SECOND_GAMES);
    sandbox.ok("pack games --out shard").says(&["shard: 4 games"]);
    assert_eq!(std::fs::read(sandbox.path("shard")).unwrap(), SHARD);
    // Packing alone would not notice another ranking of the points, since it reads and writes by the same one.
    sandbox
        .ok("train shard --linear --from none --epochs 1 --out scores")
        .says(&["138 positions", "policy 3.704"]);
    sandbox.refuses("pack games --out shard", "shard is kept");
    sandbox.refuses("selfplay --out shard", "never added to");
    sandbox.refuses("train games --force --out shard", "shard holds games");
}

#[test]
fn training_names_a_cut_file_and_uses_nothing_of_a_cut_shard() {
    let sandbox = Sandbox::new();
    sandbox.write("games", &SECOND_GAMES[..SECOND_GAMES.len() - 1]);
    sandbox.write("shard", &SHARD[..SHARD.len() - 1]);
    sandbox.refuses("train games shard --out net", "shard: the shard is cut short");
    assert!(!sandbox.path("net").exists());
    sandbox
        .ok("train games --epochs 1 --out net")
        .says(&["2 games to learn from", "games ends inside a game"]);
    sandbox.ok("calibrate games").says(&["games ends inside a game"]);
}

#[test]
fn a_games_file_that_was_copied_as_text_is_refused_for_that() {
    let sandbox = Sandbox::new();
    for start in ["sente-games 2\r\n", "\u{feff}sente-games 2\n"] {
        sandbox.write("games", [start.as_bytes(), &SECOND_GAMES["sente-games 2\n".len()..]].concat());
        sandbox.refuses("train games --out net", "copied as text");
    }
}

#[test]
fn a_network_of_a_new_shape_is_trained_on_and_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("shard", SHARD);
    sandbox.refuses("train shard --shape width=64 --out wide", "any other shape starts --from none");
    sandbox
        .refuses("train shard --shape first=96 --out wide", "means width=32,first=96,second=32,products=0");
    sandbox.ok("train shard --from none --shape width=64,products=1,experts=1 --epochs 2 --out wide");
    sandbox.ok("train shard --from wide --epochs 1 --out wide --force");
    sandbox.refuses(
        "train shard --from wide --shape first=64 --out other",
        "width=64,first=32,second=32,products=1,experts=1",
    );
    let shape = "width=64,first=64,products=1,experts=1,spread=1";
    sandbox
        .ok(&format!("train shard --from wide --shape {shape} --epochs 1 --out grown"))
        .says(&[" spread "]);
    sandbox.ok("bench --depth 2 --weights grown");
    sandbox.ok("bench --depth 2 --weights wide");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 5, "the seals stay, and no checkpoint");
}

/// Kills a run that would never end once it has a checkpoint, and says whether it resumed from one.
fn resumes(sandbox: &Sandbox, arguments: &str) -> bool {
    let mut child = sandbox.start(&format!("train --linear --epochs 1000000 {arguments}"), "");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.starts_with("epoch 1:") || line.starts_with("resuming after batch"));
    child.kill().unwrap();
    child.wait().unwrap();
    line.unwrap().starts_with("resuming")
}

#[test]
fn killed_training_resumes_only_on_the_same_games_and_weights() {
    let sandbox = Sandbox::new();
    sandbox.write("games", FIRST_GAMES);
    sandbox.ok("train games --linear --epochs 1 --out start");
    let run = "games --from start --out scores";
    assert_eq!([resumes(&sandbox, run), resumes(&sandbox, run)], [false, true]);
    std::fs::rename(sandbox.path("start"), sandbox.path("renamed")).unwrap();
    assert!(resumes(&sandbox, "games --from renamed --out scores"));

    // The file ends in a score.
    let mut changed = FIRST_GAMES.to_vec();
    changed[FIRST_GAMES.len() - 2] ^= 1;
    sandbox.ok("train games --linear --from none --epochs 1 --out start --force");
    // First only the weights are new, and then only the games.
    for games in [FIRST_GAMES, &changed] {
        sandbox.write("games", games);
        sandbox.refuses(&format!("train --linear --epochs 1000000 {run}"), "scores is kept");
        assert!(!resumes(&sandbox, &format!("{run} --force")));
    }
}

#[test]
fn weights_that_are_trained_in_place_stay_until_the_run_ends() {
    let sandbox = Sandbox::new();
    sandbox.write("shard", SHARD);
    sandbox.ok("train shard --linear --from none --epochs 1 --out scores");
    let read = || std::fs::read(sandbox.path("scores")).unwrap();
    let (before, run) = (read(), "shard --from scores --out ./scores --force");
    assert_eq!([resumes(&sandbox, run), resumes(&sandbox, run)], [false, true]);
    assert_eq!(read(), before);
    sandbox.ok(&format!("train --linear --epochs 20 --rate 0.1 {run}"));
    assert_ne!(read(), before);
}
