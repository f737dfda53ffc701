//! The folder of a match.

use std::fs::{self, File};
use std::path::Path;

use serde_json::Value;

use super::*;

const RESULTS: &str = "out/results-1-of-1.jsonl";

#[test]
fn a_match_resumes_after_ctrl_c_and_after_a_kill_and_ends_as_if_never_stopped() {
    let sandbox = Sandbox::new();
    let command = mock_match("gate ./open", "sound", "--json --out out");
    sandbox.write("open", "");
    for (name, saved) in [("INT", 3), ("KILL", 6)] {
        sandbox.ok(&format!("{command} --games {saved}"));
        fs::remove_file(sandbox.path("open")).unwrap();
        let runner = sandbox.start(&format!("{command} --games {}", saved + 3), "");
        wait_until(|| sandbox.path("open.waiting").exists());
        signal(name, runner.id());
        let ran = finish(runner);
        if name == "INT" {
            assert_eq!(ran.exits(130).json()["games_played"], saved);
        }
        sandbox.write("open", "");
        fs::remove_file(sandbox.path("open.waiting")).unwrap();
    }
    sandbox.write(RESULTS, sandbox.read(RESULTS) + "{\"game\":7,\"sid");
    let resumed = sandbox.ok(&command).json();
    assert_eq!([&resumed["games_from_before"], &resumed["games_played"]], [6, 9]);
    assert_eq!(
        (sandbox.read(RESULTS).lines().count(), sandbox.path("out/games").read_dir().unwrap().count()),
        (9, 18)
    );
    let whole = sandbox.ok(&mock_match("sound", "sound", "--games 9 --json --concurrency 2")).json();
    assert_eq!(resumed["pairings"], whole["pairings"]);

    let saved = sandbox.read(RESULTS);
    sandbox.refuses(&format!("{command} --rule renju"), "holds a different match");
    sandbox.refuses(&format!("{command} --games 8"), "can only grow");
    assert_eq!(sandbox.read(RESULTS), saved);
}

#[test]
fn a_saved_match_keeps_its_pause() {
    let sandbox = Sandbox::new();
    let command = format!("match {0} {0} --draw-after 12 --out out {PATIENT}", mock("sound"));
    sandbox.ok(&format!("{command} --games 1 --pause-ms 1"));
    sandbox.ok(&format!("{command} --games 2")).says(&["1 from before and 1 new"]);
    assert_eq!(sandbox.read("out/match.json").matches("\"pause_ms\": 1,").count(), 2);
}

/// The built-in ones differ between releases.
#[test]
fn a_saved_match_keeps_its_openings() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8\n");
    sandbox.write("others", "c3\n");
    let command = format!("match {0} {0} --draw-after 4 --out out {PATIENT}", mock("sound"));
    sandbox.ok(&format!("{command} --games 1 --openings openings"));
    sandbox.refuses(&format!("{command} --games 2 --openings others"), "differs in: openings");
    sandbox.refuses(&format!("{command} --games 2 --size 6"), "holds a different match");
    sandbox.ok(&format!("{command} --games 2")).says(&["1 from before and 1 new"]);
    let plan: Value = serde_json::from_str(&sandbox.read("out/match.json")).unwrap();
    assert_eq!(plan["openings"], serde_json::json!(["h8"]));
}

#[test]
fn a_match_that_loses_the_race_for_a_folder_leaves_the_winners_plan() {
    let sandbox = Sandbox::new();
    sandbox.ok(&mock_match("sound", "sound", "--games 1 --out other"));
    fs::create_dir(sandbox.path("out")).unwrap();
    let lock = File::create(sandbox.path("out/match.lock")).unwrap();
    lock.lock().unwrap();
    let runner = sandbox.start(&mock_match("sound", "sound", "--games 1 --seed 2 --out out"), "");
    // Time for it to reach the lock. If it is slower than this, it finds the plan all the same.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(!sandbox.path("out/match.json").exists());
    fs::copy(sandbox.path("other/match.json"), sandbox.path("out/match.json")).unwrap();
    lock.unlock().unwrap();
    finish(runner).exits(1).says(&["holds a different match"]);
    assert_eq!(sandbox.read("out/match.json"), sandbox.read("other/match.json"));
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let sandbox = Sandbox::new();
    for shard in 1..=3 {
        let flags = format!("--games 10 --shard {shard}/3 --out part{}", shard.min(2));
        sandbox.ok(&mock_match("centre", "sound", &flags));
    }
    let whole = sandbox.ok(&mock_match("centre", "sound", "--games 10 --json")).json();
    assert_eq!(sandbox.ok("report part1 part2 part1 --json").json()["pairings"], whole["pairings"]);
    sandbox.ok("replay part2/games/000003.psq").says(&["mock-engine #1", "mock-engine #2", "Result: "]);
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
    let (sandbox, fixtures) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    fs::create_dir(sandbox.path("out")).unwrap();
    for name in ["match.json", "results-1-of-1.jsonl"] {
        fs::copy(fixtures.join("version-1.match").join(name), sandbox.path("out").join(name)).unwrap();
    }
    let printed = fs::read(fixtures.join("version-1.match.json")).unwrap();
    let report = sandbox.ok("report out --json --pgn --html").json();
    let mut printed: Value = serde_json::from_slice(&printed).unwrap();
    // That release gave an Elo for its one pair, which holds a forfeit.
    printed["pairings"][0]["estimate"] = Value::Null;
    assert_holds(&report, &printed);

    sandbox.write("openings", "h8\nh8i9\nc9d10e12\n");
    sandbox.write("mock-engine.sh", MOCK);
    let engines = "'sh mock-engine.sh sound' 'sh mock-engine.sh fixed 7,2'";
    sandbox
        .ok(&format!(
            "match {engines} --games 4 --openings openings --turn-ms 60000 --draw-after 4 --out out"
        ))
        .says(&["4 of 4 games, 3 from before and 1 new", "mock-engine #1 against mock-engine #2"]);
    sandbox.ok("report out").says(&["4 of 4 games"]);
}

#[test]
fn a_swap2_match_of_an_earlier_release_is_reported_and_extended() {
    let (sandbox, fixture) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/swap2.match"));
    fs::create_dir(sandbox.path("out")).unwrap();
    for name in ["match.json", "results-1-of-1.jsonl"] {
        fs::copy(fixture.join(name), sandbox.path("out").join(name)).unwrap();
    }
    assert_eq!(sandbox.ok("report out --json").json()["swap2"]["opener_score"], 0.5);
    // The fixture knows the engine by its checksum, which a later change to the stand-in must not upset.
    let results = sandbox.read("out/results-1-of-1.jsonl").replace("\"fingerprint\"", "\"ignored\"");
    sandbox.write("out/results-1-of-1.jsonl", results);
    sandbox.write("bot.sh", MOCK);
    let command = format!(
        "match 'sh bot.sh swap2 SWAP' 'sh bot.sh swap2 9,9' --games 4 --draw-after 6 {PATIENT} --out out"
    );
    sandbox.refuses(&command, "differs in: opening");
    sandbox.ok(&format!("{command} --opening swap2")).says(&["2 from before and 2 new"]);
    sandbox.ok("report out").says(&["4 of 4 games", "swap2: the opener"]);
}

#[test]
fn a_folder_of_version_2_is_reported_and_extended_by_the_same_build_only() {
    let (sandbox, fixture) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-2.match"));
    fs::create_dir(sandbox.path("out")).unwrap();
    for name in ["match.json", "results-1-of-1.jsonl"] {
        fs::copy(fixture.join(name), sandbox.path("out").join(name)).unwrap();
    }
    sandbox.ok("report out").says(&["2 of 2 games", "by adjudication 2 wins"]);
    let command = format!(
        "match 'sh bot.sh +M9' 'sh bot.sh -M8' --openings openings --adjudicate-win mate,1 --games 4 --out out {PATIENT}"
    );
    sandbox.write("openings", "h8\nh8i9\n");
    sandbox.write("mock.sh", MOCK);
    sandbox.write("bot.sh", "exec sh mock.sh say \"eval $1\" \n");
    sandbox.refuses(&command, "bot.sh has changed");
    sandbox.write("bot.sh", "exec sh mock.sh say \"eval $1\"\n");
    sandbox.ok(&command).says(&["2 from before and 2 new", "by adjudication 4 wins"]);
}
