//! The folder of a match.

use std::fs::{self, File};
use std::path::Path;

use serde_json::Value;

use super::*;

const RESULTS: &str = "out/results-1-of-1.jsonl";

#[test]
fn a_match_resumes_after_ctrl_c_and_after_a_kill_and_ends_as_if_never_stopped() {
    let desk = Desk::new();
    let command = mock_match("gate ./open", "sound", "--json --out out");
    desk.write("open", "");
    for (name, saved) in [("INT", 3), ("KILL", 6)] {
        desk.ok(&format!("{command} --games {saved}"));
        fs::remove_file(desk.path("open")).unwrap();
        let runner = desk.start(&format!("{command} --games {}", saved + 3), "");
        wait_until(|| desk.path("open.waiting").exists());
        signal(name, runner.id());
        let ran = finish(runner);
        if name == "INT" {
            assert_eq!(ran.exits(130).json()["games_played"], saved);
        }
        desk.write("open", "");
        fs::remove_file(desk.path("open.waiting")).unwrap();
    }
    desk.write(RESULTS, desk.read(RESULTS) + "{\"game\":7,\"sid");
    let resumed = desk.ok(&command).json();
    assert_eq!([&resumed["games_from_before"], &resumed["games_played"]], [6, 9]);
    assert_eq!(
        (desk.read(RESULTS).lines().count(), desk.path("out/games").read_dir().unwrap().count()),
        (9, 18)
    );
    let whole = desk.ok(&mock_match("sound", "sound", "--games 9 --json --concurrency 2")).json();
    assert_eq!(resumed["pairings"], whole["pairings"]);

    let saved = desk.read(RESULTS);
    desk.refuses(&format!("{command} --rule renju"), "holds a different match");
    desk.refuses(&format!("{command} --games 8"), "can only grow");
    assert_eq!(desk.read(RESULTS), saved);
}

#[test]
fn a_saved_match_keeps_its_pause() {
    let desk = Desk::new();
    let command = format!("match {0} {0} --draw-after 12 --out out {PATIENT}", mock("sound"));
    desk.ok(&format!("{command} --games 1 --pause-ms 1"));
    desk.ok(&format!("{command} --games 2")).says(&["1 from before and 1 new"]);
    assert_eq!(desk.read("out/match.json").matches("\"pause_ms\": 1,").count(), 2);
}

#[test]
fn a_match_that_loses_the_race_for_a_folder_leaves_the_winners_plan() {
    let desk = Desk::new();
    desk.ok(&mock_match("sound", "sound", "--games 1 --out other"));
    fs::create_dir(desk.path("out")).unwrap();
    let lock = File::create(desk.path("out/match.lock")).unwrap();
    lock.lock().unwrap();
    let runner = desk.start(&mock_match("sound", "sound", "--games 1 --seed 2 --out out"), "");
    // Time for it to reach the lock. If it is slower than this, it finds the plan all the same.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(!desk.path("out/match.json").exists());
    fs::copy(desk.path("other/match.json"), desk.path("out/match.json")).unwrap();
    lock.unlock().unwrap();
    finish(runner).exits(1).says(&["holds a different match"]);
    assert_eq!(desk.read("out/match.json"), desk.read("other/match.json"));
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let desk = Desk::new();
    for shard in 1..=3 {
        let flags = format!("--games 10 --shard {shard}/3 --out part{}", shard.min(2));
        desk.ok(&mock_match("centre", "sound", &flags));
    }
    let whole = desk.ok(&mock_match("centre", "sound", "--games 10 --json")).json();
    assert_eq!(desk.ok("report part1 part2 part1 --json").json()["pairings"], whole["pairings"]);
    desk.ok("replay part2/games/000003.psq").says(&["mock-engine #1", "mock-engine #2", "Result: "]);
}

/// Every key of `old` must be in `new`, with the same value.
fn assert_holds(new: &Value, old: &Value) {
    match old {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, old)| assert_holds(new.get(key).unwrap(), old))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(place, old)| assert_holds(&new[place], old))
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn a_folder_of_the_first_release_is_reported_and_extended() {
    let (desk, fixtures) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    fs::create_dir(desk.path("out")).unwrap();
    for name in ["match.json", "results-1-of-1.jsonl"] {
        fs::copy(fixtures.join("version-1.match").join(name), desk.path("out").join(name)).unwrap();
    }
    let printed = fs::read(fixtures.join("version-1.match.json")).unwrap();
    let report = desk.ok("report out --json --pgn --html").json();
    let mut printed: Value = serde_json::from_slice(&printed).unwrap();
    // That release gave an Elo for its one pair, which holds a forfeit.
    printed["pairings"][0]["estimate"] = Value::Null;
    assert_holds(&report, &printed);

    desk.write("openings", "h8\nh8i9\nc9d10e12\n");
    desk.write("mock-engine.sh", MOCK);
    File::open(desk.path("out/match.json")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let engines = "'sh mock-engine.sh sound' 'sh mock-engine.sh fixed 7,2'";
    desk.ok(&format!(
        "match {engines} --games 4 --openings openings --turn-ms 60000 --draw-after 4 --out out"
    ))
    .says(&[
        "4 of 4 games, 3 from before and 1 new",
        "sh #1 against sh #2",
        "the file of sh #1 has changed",
    ]);
    desk.ok("report out").says(&["4 of 4 games", "the file of sh #1 has changed"]);
    assert!(desk.read("out/match.json").contains("\"version\": 1"));
}

#[test]
fn a_folder_of_version_2_is_reported_and_extended_by_the_same_build_only() {
    let (desk, fixture) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-2.match"));
    fs::create_dir(desk.path("out")).unwrap();
    for name in ["match.json", "results-1-of-1.jsonl"] {
        fs::copy(fixture.join(name), desk.path("out").join(name)).unwrap();
    }
    desk.ok("report out").says(&["2 of 2 games", "by adjudication 2 wins"]);
    let command = format!(
        "match 'sh bot.sh +M9' 'sh bot.sh -M8' --openings openings --adjudicate-win mate,1 --games 4 --out out {PATIENT}"
    );
    desk.write("openings", "h8\nh8i9\n");
    desk.write("mock.sh", MOCK);
    desk.write("bot.sh", "exec sh mock.sh say \"eval $1\" \n");
    desk.refuses(&command, "bot.sh has changed");
    desk.write("bot.sh", "exec sh mock.sh say \"eval $1\"\n");
    desk.ok(&command).says(&["2 from before and 2 new", "by adjudication 4 wins"]);
}
