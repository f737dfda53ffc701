//! Where an engine runs, and that it ends with the runner.

use std::process::{Command, Stdio};

use super::*;

#[test]
fn an_engine_finds_the_files_beside_it_and_those_in_its_command() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("bots")).unwrap();
    for (name, text) in
        [("bots/bot.sh", MOCK), ("bots/beside.txt", "3\n"), ("row", "4\n"), ("openings", "h8")]
    {
        sandbox.write(name, text);
    }
    for row in ["row", "--row=./row"] {
        let flags =
            format!("--games 1 --draw-after 2 --openings openings --out 'out {}' {PATIENT}", row.len());
        sandbox
            .ok(&format!("match {} 'sh bots/bot.sh files {row} made.log' {flags}", mock("sound")))
            .says(&["mock-engine against bot: 0 wins, 0 losses, 1 draw\n"]);
        assert!(sandbox.read(&format!("out {}/results-1-of-1.jsonl", row.len())).contains("\"h8d5\""));
    }
    assert_eq!(sandbox.read("made.log"), "made\n");
}

#[test]
fn a_word_that_happens_to_name_a_folder_stays_a_word() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("crash")).unwrap();
    sandbox.ok(&mock_match("sound", "crash", "--games 1")).says(&["exit status: 3"]);
}

#[test]
fn nothing_that_an_engine_starts_outlives_a_killed_runner() {
    for launcher in ["sh", "timeout 600 sh", "sh -c 'timeout 600 sh $0 $@; exit'"] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", MOCK);
        let engine = format!("\"{launcher} bot.sh hang ./pids\"");
        let mut runner = sandbox.start(&format!("match {engine} {engine} --turn-ms 600000 {PATIENT}"), "");
        wait_until(|| sandbox.read_so_far("pids").ends_with('\n'));
        runner.kill().unwrap();
        runner.wait().unwrap();
        for pid in sandbox.read("pids").split_whitespace() {
            let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            wait_until(|| state().trim_ascii().first().is_none_or(|&state| state == b'Z'));
        }
    }
}

#[test]
fn under_nohup_a_hang_up_does_not_stop_the_match() {
    let sandbox = Sandbox::new();
    let arguments = shell_words::split(&mock_match("gate ./open", "sound", "--games 2 --draw-after 12"));
    let mut command = Command::new("nohup");
    command.arg(SENTE).args(arguments.unwrap()).current_dir(sandbox.path(""));
    let runner = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| sandbox.path("open.waiting").exists());
    signal("HUP", runner.id());
    sandbox.write("open", "");
    finish(runner).exits(0).says(&["2 of 2 games"]);
}
