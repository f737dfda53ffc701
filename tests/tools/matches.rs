use std::process::Command;

use crate::support::*;

fn sente_match(rest: &str) -> String {
    format!("match '{ENGINE}' '{ENGINE}' --nodes 1:300 --nodes 2:600 --draw-after 40 {rest}")
}

#[test]
fn each_fault_loses_the_game_with_its_reason_and_the_match_goes_on() {
    for (mode, reason) in [
        ("crash", "crash: it ended with exit status: 3"),
        ("hang", "time: no answer to a move request"),
        ("hang-at-about", "time: no answer to START"),
        ("flood", "flood"),
        ("flood-line", "flood"),
        ("flood-stderr", "flood"),
        ("refuse", "refusal: 'ERROR not today'"),
        ("fixed 7,7", "illegal move: h8 is occupied"),
        ("fixed 15,-1", "illegal move: 15,-1 is off the board"),
    ] {
        let desk = Desk::new();
        desk.write("openings", "h8a1");
        let patience =
            if mode.starts_with("hang") { "--turn-ms 2:1 --tolerance-ms 200" } else { "--turn-ms 2:60000" };
        let ran = desk.ok(&format!(
            "match '{ENGINE}' {} --games 2 --openings openings --nodes 1:300 {patience} --out out --json",
            mock(mode)
        ));
        let ran = ran.says(&["game 1: sh forfeits, ", reason, "game 2: sh forfeits, ", reason]);
        let pairing = &ran.json()["pairings"][0];
        assert_eq!([&pairing["wins"], &pairing["wins_by_forfeit"]], [0, 2], "{mode}");
        assert!(
            mode.starts_with("flood") || desk.read("out/games/000002.log").contains("> START 15"),
            "{mode}"
        );
        assert!(desk.read("out/games/000002.sgf").contains(reason), "{mode}");
        assert!(mode != "crash" || desk.read("out/games/000001.log").contains("! out of cheese"));
    }
}

#[test]
fn a_forbidden_move_forfeits() {
    let desk = Desk::new();
    desk.write("openings", "f8a1g8a3h6a5h7a7");
    let ran = desk.ok(&format!(
        "match {} '{ENGINE}' --games 1 --rule renju --openings openings --turn-ms 60000",
        mock("fixed 7,7")
    ));
    ran.says(&["by forfeit 0 wins, 1 losses", "forfeits: 1 illegal move", "h8 is forbidden (double three)"]);
}

#[test]
fn an_engine_that_ignores_about_and_chatters_still_plays() {
    let desk = Desk::new();
    desk.write("openings", "h8");
    let ran = desk.ok(&format!(
        "match {} {} --games 1 --draw-after 2 --openings openings --turn-ms 60000",
        mock("sound"),
        mock("no-about")
    ));
    ran.says(&["0 wins, 0 losses, 1 draws\n", "sh #1 (Mock 1): ", "sh #2: ", "forfeits: none"]);
}

#[test]
fn no_child_outlives_a_killed_runner() {
    let desk = Desk::new();
    let mut runner = desk.start(&format!("match {0} {0} --turn-ms 600000", mock("hang")), "");
    wait_until(|| desk.read("pids").lines().count() == 2);
    runner.kill().unwrap();
    runner.wait().unwrap();
    for pid in desk.read("pids").lines() {
        let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        wait_until(|| state().trim_ascii().first().is_none_or(|&state| state == b'Z'));
    }
}

#[test]
fn a_match_resumes_after_ctrl_c_and_after_a_kill_and_ends_as_if_never_stopped() {
    let desk = Desk::new();
    let (command, results) =
        (sente_match("--games 40 --pause-ms 1 --json --out out"), "out/results-1-of-1.jsonl");
    for (signal, games) in [("-INT", 2), ("-KILL", 6)] {
        let runner = desk.start(&command, "");
        wait_until(|| desk.read(results).lines().count() >= games);
        assert!(Command::new("kill").args([signal, &runner.id().to_string()]).status().unwrap().success());
        let ran = finish(runner);
        if signal == "-INT" {
            assert_eq!(ran.exits(130).json()["games_played"], desk.read(results).lines().count());
        }
    }
    desk.write(results, desk.read(results) + "{\"game\":39,\"sid");
    let resumed = desk.ok(&command).json();
    assert_eq!(
        (desk.read(results).lines().count(), desk.path("out/games").read_dir().unwrap().count()),
        (40, 80)
    );
    assert_eq!(
        resumed["pairings"],
        desk.ok(&sente_match("--games 40 --json --concurrency 2")).json()["pairings"]
    );
    let saved = desk.read(results);
    desk.refuses(&format!("{command} --rule renju"), "holds a different match");
    assert_eq!(desk.read(results), saved);
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let desk = Desk::new();
    for shard in 1..=3 {
        desk.ok(&sente_match(&format!("--games 10 --shard {shard}/3 --out part{}", shard.min(2))));
    }
    let whole = desk.ok(&sente_match("--games 10 --json")).json();
    assert_eq!(desk.ok("report part1 part2 part1 --json").json()["pairings"], whole["pairings"]);
    desk.ok("replay part2/games/000003.psq").says(&["pbrain-sente #1", "pbrain-sente #2", "Result: "]);
}

#[test]
fn three_engines_get_a_cross_table() {
    let command = format!(
        "match '{ENGINE}' '{ENGINE}' '{ENGINE}' --games 2 --nodes 300 --turn-ms 3:0 --tolerance-ms 60000 --name 3:instant --draw-after 30"
    );
    Desk::new().ok(&command).says(&["6 of 6 games", "total", " 3 instant", "/4"]);
    Desk::new().ok(&format!("{command} --gauntlet")).says(&["4 of 4 games"]);
}

#[test]
fn repeated_games_are_left_out_with_a_warning() {
    let desk = Desk::new();
    desk.write("openings", "c4");
    let ran = desk.ok(&format!(
        "match '{ENGINE}' '{ENGINE}' --nodes 300 --draw-after 6 --games 18 --openings openings --json"
    ));
    let summary = ran.says(&["repeat an earlier one"]).json();
    assert_eq!(
        summary["repeated_games"].as_u64().unwrap() + summary["pairings"][0]["draws"].as_u64().unwrap(),
        18
    );
    assert!(summary["repeated_games"].as_u64() >= Some(2));
}

#[test]
fn an_sprt_stops_the_match() {
    let ran = Desk::new().ok(&format!("match '{ENGINE}' '{ENGINE}' --nodes 1500 --turn-ms 2:0 --tolerance-ms 60000 --sprt -20,150 --json")).json();
    assert_eq!(ran["sprt"]["verdict"], "h1");
    assert!(ran["games_played"].as_u64() < Some(60));
}

#[test]
fn swap2_is_refereed() {
    let desk = Desk::new();
    desk.ok(&sente_match("--swap2 --rule standard --games 4 --watch")).says(&[
        "the opener scored",
        "4 different openings",
        "forfeits: none",
        "forfeits: none",
    ]);
    desk.ok(&format!("match {} '{ENGINE}' --swap2 --games 1 --turn-ms 60000", mock("fixed 7,7")))
        .says(&["1 stones in this phase of swap2"]);
}

#[test]
fn the_random_swap2_player_varies_its_openings_and_never_forfeits() {
    let player = format!("\"'{}/scripts/random-swap2.sh' '{ENGINE}'\"", env!("CARGO_MANIFEST_DIR"));
    let flags = "--swap2 --rule standard --games 12 --nodes 300 --draw-after 20";
    Desk::new().ok(&format!("match '{ENGINE}' {player} {flags}")).says(&[
        "12 different openings",
        "forfeits: none",
        "forfeits: none",
    ]);
}

#[test]
fn mistakes_in_the_command_are_errors_rather_than_forfeits() {
    let desk = Desk::new();
    desk.write("openings", "h8\nh8h8\n");
    desk.refuses(&format!("match '{ENGINE}' ./no-such-engine"), "cannot start \"./no-such-engine\"");
    desk.refuses(&sente_match("--openings openings"), "openings: line 2: move 2 (h8): occupied");
    desk.refuses(&sente_match("--turn-ms 3:10"), "numbered 1 to 2");
    desk.refuses(&sente_match("--info 'key=1\nEND'"), "on one line");
}

#[test]
fn generated_openings_depend_on_the_seed_alone_and_can_be_played() {
    let desk = Desk::new();
    let openings = desk.ok("openings --size 12 --count 5 --nodes 1000").text;
    assert_eq!(desk.ok("openings --size 12 --count 5 --nodes 1000 --concurrency 3").text, openings);
    desk.write("openings", &openings);
    desk.ok(&sente_match("--size 12 --games 2 --openings openings")).says(&["12x12: 2 of 2 games"]);
}
