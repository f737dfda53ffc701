//! `sente check`.

use super::*;

#[test]
fn sente_passes() {
    let ran =
        Sandbox::new().ok(&format!("check '{ENGINE}' --rule renju --turn-ms 10 {PATIENT} --json")).json();
    let checks = ran["checks"].as_array().unwrap();
    let unpassed = checks.iter().filter(|check| check["status"] != "pass");
    // Only Linux and Windows tell the memory.
    let unpassed = unpassed.filter(|check| cfg!(target_os = "linux") || check["status"] != "skip");
    assert_eq!(unpassed.map(|check| &check["name"]).collect::<Vec<_>>(), ["size 20"], "{ran:#}");
    assert!(checks.len() == 20 && ran["passed"] == true, "{ran:#}");
}

/// The named check is the only one to fail, and shows these words and then its exchange.
fn fails(mode: &str, name: &str, flags: &str, words: &[&str]) {
    let ran = Sandbox::new().run(&format!("check {} --only '{name}' {flags}", mock(mode)), "").exits(1);
    ran.says(&[&[&*format!("FAIL  {name}")], words, &[" 1 failed"]].concat());
}

#[test]
fn each_fault_is_named_with_its_exchange() {
    for (mode, name, words) in [
        ("crash", "first move", &["exit status: 3", "! out of cheese", "skip  the rest"][..]),
        ("small", "size 20", &["exit status: 5", "> START 20"]),
        ("space", "c-gomoku-cli", &["'0,0' would not be seen", "> DONE", "< 0,0"]),
        ("one-game", "second game", &["exit status: 4", "> START", "> START"]),
        ("banner", "stray output", &["'Mock, the engine' would lose the game", "< Mock, the engine"]),
        ("stderr", "stray output", &["'thinking' on stderr", "! thinking"]),
        ("suggest", "stray output", &["'SUGGEST 0,0' would lose on time under every manager but"]),
        ("farewell", "END", &["wrote 'Goodbye' after END", "> END"]),
        ("fixed 0,0", "legal moves", &["0,0 is occupied", "> TURN"]),
        ("sound", "freestyle five", &["played 0,0, but 8,7 makes five", "> BOARD"]),
        ("sound", "caro block", &["played 0,0, but 8,7 or 9,7 blocks the four", "> INFO rule 9"]),
        ("centre", "renju fouls", &["7,7 is forbidden (double three)", "> INFO rule 4", "< 7,7"]),
    ] {
        fails(mode, name, PATIENT, words);
    }
}

#[test]
fn a_slow_engine_is_still_checked_under_every_rule() {
    let ran = Sandbox::new().run(&format!("check {} --only five {PATIENT}", mock("slow 0.41")), "");
    ran.exits(1).says(&["FAIL  freestyle five", "FAIL  renju five", "FAIL  caro6 five", " 5 failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn too_much_memory_is_a_fault() {
    let command = format!("check '{ENGINE}' --only memory --memory-mb 1 --turn-ms 10 {PATIENT}");
    Sandbox::new().run(&command, "").exits(1).says(&[
        "FAIL  memory",
        "MB of 1\n",
        "> INFO max_memory 1048576",
    ]);
}

#[test]
fn each_way_of_never_answering_is_named() {
    std::thread::scope(|scope| {
        for (mode, name, cause) in [
            ("slow-at 300", "turn time", "no answer to a move request within 5300 ms"),
            ("slow-at 30000", "match time", "no answer to a move request within 5300 ms"),
            ("no-crlf", "Piskvork", "time: no answer"),
            ("no-about", "c-gomoku-cli", "no answer to ABOUT"),
            ("immortal", "END", "still running"),
        ] {
            let command = format!("check {} --only '{name}' --turn-ms 300 --tolerance-ms 5000", mock(mode));
            scope.spawn(move || {
                Sandbox::new().run(&command, "").exits(1).says(&[&format!("FAIL  {name}"), cause])
            });
        }
    });
}

#[test]
fn a_declined_rule_is_skipped_and_a_mistake_in_the_command_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("check {} --only renju {PATIENT}", mock("no-renju"))).says(&[
        "skip  renju",
        "declined with 'ERROR no such rule'",
        "ok    stray output",
    ]);
    sandbox.refuses("check ./no-such-engine", "cannot start");
    sandbox.refuses(&format!("check {} --only tea {PATIENT}", mock("sound")), "names no check");
}
