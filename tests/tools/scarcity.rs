//! A system that refuses threads, or the address space for them.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::support::*;

/// No thread can have a stack of this size.
const NO_THREADS: &str = "export RUST_MIN_STACK=1000000000000000";
const GAME: &str = "START 20\nINFO thread_num 64\nINFO hash_size 100000\nINFO pondering 1\nINFO timeout_turn 30\nTURN 0,0\nTURN 19,19\n";

fn under(limit: &str, command: &str) -> Ran {
    let (sandbox, mut shell) = (Sandbox::new(), Command::new("sh"));
    sandbox.write("game", GAME);
    shell.args(["-c", &format!("{limit} && exec {command} <game")]).current_dir(sandbox.path(""));
    finish(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

#[test]
fn the_engine_plays_on_with_the_threads_that_it_can_have() {
    let address_spaces = (100..=340).step_by(4).map(|mib| format!("ulimit -v {}", mib * 1024));
    for limit in address_spaces.chain([NO_THREADS.to_owned()]) {
        let ran = under(&limit, &format!("'{ENGINE}'"));
        let moves = ran.text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count();
        assert_eq!((ran.code, moves), (Some(0), 2), "{limit}: {}", ran.text);
    }
}

#[test]
fn jobs_are_done_with_no_thread_of_their_own() {
    let arguments = "openings --size 12 --count 2 --nodes 300 --tolerance 30 --concurrency 3";
    assert_eq!(
        under(NO_THREADS, &format!("'{SENTE}' {arguments}")).exits(0).text,
        Sandbox::new().ok(arguments).text
    );
}

#[test]
fn training_learns_the_same_with_no_thread_of_its_own() {
    let shard = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.shard");
    let arguments = format!("train '{shard}' --linear --epochs 2 --threads 3 --out scores");
    assert_eq!(
        under(NO_THREADS, &format!("'{SENTE}' {arguments}")).exits(0).text,
        Sandbox::new().ok(&arguments).text
    );
}
