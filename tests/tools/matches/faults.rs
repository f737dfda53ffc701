//! Engines that misbehave, and engines that only seem to.

use super::*;

/// The second engine misbehaves, and forfeits every game for this reason.
fn forfeits(mode: &str, flags: &str, games: u64, reason: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8a1");
    let flags = format!("--games {games} --openings openings --name 2:bad {flags} --out out --json");
    let ran = sandbox.ok(&mock_match("sound", mode, &flags));
    let pairing = &ran.json()["pairings"][0];
    assert_eq!([&pairing["wins"], &pairing["wins_by_forfeit"]], [0, games], "{mode}");
    ran.says(&[&format!("game {games}: bad forfeits, {reason}")]);
    assert!(sandbox.read(&format!("out/games/00000{games}.sgf")).contains(reason), "{mode}");
    sandbox
}

#[test]
fn each_fault_loses_the_game_with_its_reason_and_the_match_goes_on() {
    for (mode, reason) in [
        ("flood-line", "flood"),
        ("fixed 7,7", "illegal move: h8 is occupied"),
        ("fixed 15,-1", "illegal move: 15,-1 is off the board"),
        ("garbled", "crash: it ended with exit status: 0; 'seven,seven' was not understood"),
    ] {
        assert!(forfeits(mode, "", 2, reason).read("out/games/000002.log").contains("> START 15"), "{mode}");
    }
}

#[test]
fn endless_output_is_a_flood() {
    forfeits("flood", "", 1, "flood");
    forfeits("flood-stderr", "", 1, "flood");
}

#[test]
fn silence_loses_on_time() {
    forfeits("hang", "--turn-ms 2:1 --tolerance-ms 2:500", 2, "time: no answer to a move request");
    forfeits("hang-at-about", "--tolerance-ms 2:0", 1, "time: no answer to START");
}

#[test]
fn a_move_with_no_line_end_is_quoted() {
    let reason = "time: no answer to a move request within 5000 ms; '7,7' had no line end";
    forfeits("unended", "--turn-ms 2:0 --tolerance-ms 2:5000", 1, reason);
}

#[test]
fn a_complaint_followed_by_silence_is_a_refusal() {
    forfeits("refuse", "--turn-ms 600000", 1, "refusal: 'ERROR not today'");
}

#[test]
fn a_crashed_engines_log_holds_all_that_it_wrote_to_stderr() {
    let sandbox = forfeits("crash", "", 2, "crash: it ended with exit status: 3");
    for log in ["out/games/000001.log", "out/games/000002.log"] {
        assert!(sandbox.read(log).ends_with("! 299\n! 300\n! out of cheese\n"), "{}", sandbox.read(log));
    }
}

#[test]
fn a_forbidden_move_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "f8a1g8a3h6a5h7a7");
    sandbox.ok(&mock_match("fixed 7,7", "sound", "--games 1 --rule renju --openings openings")).says(&[
        "by forfeit 0 wins, 1 loss\n",
        "forfeits: 1 illegal move",
        "h8 is forbidden (double three)",
    ]);
}

#[test]
fn chatter_complaints_about_settings_suggestions_and_no_about_are_no_faults() {
    for mode in ["chatter", "fussy", "suggest", "no-about"] {
        let about = if mode == "no-about" { "#2: " } else { "#2 (Mock 1): " };
        Sandbox::new().ok(&mock_match("sound", mode, "--games 2 --draw-after 12")).says(&[
            "0 wins, 0 losses, 2 draws\n",
            about,
            "forfeits: none",
        ]);
    }
}

#[test]
fn moves_that_need_the_tolerance_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let flags = "--games 1 --draw-after 5 --openings openings --turn-ms 60000 --turn-ms 2:1 --out out";
    sandbox
        .ok(&mock_match("sound", "slow 0.02", flags))
        .says(&["#2", "2 moves late but within the tolerance"]);
    let engines = &sandbox.ok("report out --json").json()["engines"];
    assert_eq!([&engines[0]["late_moves"], &engines[1]["late_moves"]], [0, 2]);
}

#[test]
fn mistakes_in_the_command_are_errors_rather_than_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8\nh8h8\n");
    sandbox.refuses(&format!("match '{ENGINE}' ./no-such-engine"), "cannot start \"./no-such-engine\"");
    for (flags, cause) in [
        ("--openings openings", "openings: line 2"),
        ("--turn-ms 3:10", "numbered 1 to 2"),
        ("--info 'key=1\nEND'", "on one line"),
        ("--increment-ms 10", "needs --match-ms"),
        ("--log openings", "openings: it holds something other than the log of a match"),
        ("--log 'sh openings'", "put it after the engines"),
        ("--out openings", "cannot create openings"),
    ] {
        sandbox.refuses(&mock_match("sound", "sound", flags), cause);
    }
    assert_eq!(sandbox.read("openings"), "h8\nh8h8\n");
}

#[test]
fn forfeited_pairs_give_no_elo_and_decide_no_test() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok(&mock_match("sound", "crash", "--games 40 --sprt -20,150 --out out"));
    let ran =
        ran.says(&["40 of 40", "by forfeit 40 wins", "LLR +0.00", "undecided", "20 pairs hold a forfeit"]);
    assert!(!ran.text.contains("score"), "{}", ran.text);
    assert!(sandbox.ok("report out --json --html --pgn").json()["pairings"][0]["estimate"].is_null());
    assert_eq!(
        sandbox.read("out/match.pgn").matches("[Result \"*\"]\n[Termination \"abandoned\"]").count(),
        40
    );
    assert!(sandbox.read("out/match.html").contains("\"history\":[]"));
}

#[test]
fn a_field_is_rated_without_the_engine_that_forfeits() {
    let (sound, crash) = (mock("sound"), mock("crash"));
    let flags = format!("--name 2:bad --games 2 --draw-after 12 --json {PATIENT}");
    let ran =
        Sandbox::new().ok(&format!("match {sound} {crash} {sound} {flags}")).says(&["to rate bad"]).json();
    let ratings = ran["ratings"].as_array().unwrap().iter();
    let ratings: Vec<_> = ratings.map(|entry| (entry["engine"].as_u64(), entry["elo"].as_f64())).collect();
    assert_eq!(ratings, [(Some(0), Some(0.0)), (Some(2), Some(0.0))]);
}

#[test]
fn by_default_each_request_waits_5_ms_for_an_engine_that_is_deaf_after_its_move() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    sandbox.ok(&format!(
        "match {0} {0} --games 1 --draw-after 9 --openings openings --log {PATIENT}",
        mock("sound")
    ));
    let (log, mut last_reply, mut waits) = (sandbox.read("engines.log"), 0.0, Vec::new());
    for (time, entry) in log.lines().skip(1).map(|line| line.split_once(' ').unwrap()) {
        let time: f64 = time.parse().unwrap();
        if entry.contains(" < ") {
            last_reply = time;
        } else if entry.contains("time_left") {
            waits.push(time - last_reply);
        }
    }
    assert!(waits.len() == 8 && waits.iter().all(|&wait| wait > 0.0049), "{waits:?}");
}
