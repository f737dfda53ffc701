//! The games of two builds of an engine are never counted together.

use super::*;

/// The stand-in, which first adds a line to `said.txt`.
fn desk_with_bot() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("bots")).unwrap();
    sandbox.write("bots/bot.sh", format!("echo started >>'{}'\n{MOCK}", sandbox.path("said.txt").display()));
    ["my net", "net", "bots/beside", "said.txt"].iter().for_each(|name| sandbox.write(name, "first"));
    sandbox
}

fn against_mock(engine: &str) -> String {
    format!("match {engine} {} --draw-after 12 --pause-ms 0 {PATIENT}", mock("sound"))
}

#[test]
fn a_match_does_not_go_on_once_the_program_or_a_file_that_it_is_given_has_changed() {
    for (engine, flags, file) in [
        ("'sh bots/bot.sh sound'", "", "bots/bot.sh"),
        ("'sh bots/bot.sh sound --weights net'", "", "net"),
        ("\"sh bots/bot.sh sound '--weights=./my net'\"", "", "my net"),
        ("'sh bots/bot.sh sound beside'", "", "bots/beside"),
        ("'sh bots/bot.sh sound'", "--info 1:model=beside", "bots/beside"),
        ("\"sh -c 'exec sh bots/bot.sh sound'\"", "", "bots/bot.sh"),
    ] {
        let sandbox = desk_with_bot();
        let (command, original) = (format!("{} {flags} --out out", against_mock(engine)), sandbox.read(file));
        sandbox.ok(&format!("{command} --games 2"));
        let saved = || ["out/match.json", "out/results-1-of-1.jsonl"].map(|name| sandbox.read(name));
        let before = saved();

        sandbox.write(file, format!("{original}\n"));
        for games in [2, 4] {
            sandbox.refuses(&format!("{command} --games {games}"), &format!("{file} has changed"));
        }
        let report = sandbox.ok("report out --json").says(&["has changed since it played", file]).json();
        assert_eq!([0, 1].map(|engine| &report["engines"][engine]["file_changed"]), [true, false]);
        std::fs::remove_file(sandbox.path(file)).unwrap();
        // As from another folder or machine: a report knows nothing of a file that it cannot find.
        assert_eq!(sandbox.ok("report out --json").json()["engines"][0]["file_changed"], false, "{engine}");
        sandbox.refuses(&command, "has changed");
        assert_eq!(saved(), before);

        // The same bytes at a later time are no change.
        sandbox.write(file, original);
        let ran = sandbox.ok(&format!("{command} --games 4")).says(&["2 from before and 2 new\n"]);
        assert!(!ran.text.contains("warning"), "{}", ran.text);
    }
}

#[test]
fn a_file_that_the_engine_writes_is_no_part_of_its_build() {
    let sandbox = desk_with_bot();
    for games in 1..=3 {
        sandbox.ok(&format!("{} --out out --games {games}", against_mock("'sh bots/bot.sh sound said.txt'")));
    }
    assert!(sandbox.read("said.txt").matches("started").count() >= 3);
}

#[test]
fn a_running_match_stops_rather_than_count_a_game_of_a_new_build() {
    let sandbox = Sandbox::new();
    // It changes itself in its first game, and is started again after that game's crash.
    sandbox.write("bot.sh", "read -r about; read -r start && echo >>bot.sh; exit 3\n");
    sandbox.refuses(&format!("{} --games 4 --out out", against_mock("'sh bot.sh'")), "bot.sh has changed");
    assert_eq!(sandbox.read("out/results-1-of-1.jsonl").lines().count(), 1);
}

#[test]
fn shards_of_different_builds_are_not_joined_and_a_folder_that_mixes_them_has_no_elo() {
    let sandbox = desk_with_bot();
    for shard in [1, 2] {
        sandbox.write("net", shard.to_string());
        let engine = against_mock("'sh bots/bot.sh sound net'");
        sandbox.ok(&format!("{engine} --games 4 --shard {shard}/2 --out part{shard}"));
    }
    sandbox.refuses("report part1 part2", "net was not the same in all of these games");
    sandbox.write("part1/results-2-of-2.jsonl", sandbox.read("part2/results-2-of-2.jsonl"));
    let report = sandbox.ok("report part1 --json").says(&["between its games", "net"]).json();
    assert!(report["games_played"] == 4 && report["pairings"][0]["estimate"].is_null());
}

#[test]
fn an_engine_that_can_no_longer_be_started_stops_the_match_and_forfeits_nothing_more() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("/bin/sh", sandbox.path("shell")).unwrap();
    let engine = "\"./shell -c 'read -r about; read -r start && rm shell'\"";
    sandbox.refuses(&format!("{} --games 4 --out out", against_mock(engine)), "cannot start");
    assert_eq!(sandbox.read("out/results-1-of-1.jsonl").lines().count(), 1);
}
