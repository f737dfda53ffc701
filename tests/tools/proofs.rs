use crate::support::*;

/// Black's last move threatens nothing by fours, and with so few nodes each defence is a job of its own.
const QUIET: &str = "solve e5a1f5j10e7 --size 10 --rows top --for black --nodes-each 3000";
/// A proof of that position.
const PACKED: &[u8] = include_bytes!("../fixtures/packed-1.proof");

#[test]
fn a_packed_proof_is_verified_and_a_damaged_one_rejected() {
    let sandbox = Sandbox::new();
    sandbox.write("quiet.proof", PACKED);
    sandbox.ok("verify quiet.proof --rows top").says(&["verified: black wins", "10x10", "e5a1f5j10e7"]);
    sandbox.write("short.proof", &PACKED[..PACKED.len() - 1]);
    sandbox.refuses("verify short.proof", "short.proof is rejected: it is damaged");
    sandbox.refuses("engine --proof short.proof", "short.proof is rejected");
}

#[test]
fn a_branch_is_saved_in_either_format_and_holds_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("quiet.proof", PACKED);
    for name in ["part.sgf", "part.proof"] {
        sandbox.ok(&format!("verify quiet.proof --rows top --branch c8 --out {name}"));
        sandbox.ok(&format!("verify {name} --rows top")).says(&["after e5a1f5j10e7c8, by e6"]);
    }
    sandbox.ok("verify quiet.proof --branch pass").says(&["pass, by "]);
    sandbox.refuses("verify quiet.proof --rows top --branch c8j1", "does not reach that position");
    sandbox.refuses("verify quiet.proof --rows top --branch e5", "cannot play e5");
    sandbox.run("verify quiet.proof --out quiet.proof --force", "").exits(1);
    assert_eq!(std::fs::read(sandbox.path("quiet.proof")).unwrap(), PACKED);
}

#[test]
fn a_long_proof_goes_on_from_its_log_which_is_deleted_once_the_proof_is_saved() {
    let sandbox = Sandbox::new();
    sandbox
        .ok(&format!("{QUIET} --proof a.proof --nodes 9000"))
        .says(&["unknown", "the work so far is in a.proof-log"]);
    assert!(!sandbox.path("a.proof").exists());
    sandbox.refuses("solve h8a1i8a3j8a5 --proof a.sgf", "the log of another position");
    sandbox.ok(&format!("{QUIET} --proof a.proof")).says(&["win\nblack wins whatever white plays"]);
    assert!(!sandbox.path("a.proof-log").exists());
    sandbox.ok("verify a.proof");
}

#[test]
fn shards_leave_their_work_to_the_run_that_joins_them() {
    let sandbox = Sandbox::new();
    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("{QUIET} --proof a.proof --shard {shard}")).says(&["this share is done"]);
    }
    let joined = sandbox.ok(&format!("{QUIET} --proof a.proof --json")).json();
    assert!(joined["result"] == "win" && joined["nodes"].as_u64().unwrap() < 1000, "{joined}");
    sandbox.ok("verify a.proof");

    sandbox.ok(&format!("{QUIET} --proof b.proof --shard 1/1"));
    sandbox.ok("verify b.proof");
    sandbox.ok("solve h8a1i8a3j8a5 --proof c.proof --shard 1/2").says(&["win", "without --shard"]);
    sandbox.run(&format!("{QUIET} --proof d.png --shard 1/2"), "").exits(1);
}

#[test]
fn the_engine_plays_from_a_proof_and_searches_where_that_does_not_reach() {
    let sandbox = Sandbox::new();
    sandbox.write("quiet.proof", PACKED);
    let ask = |stones: &str| {
        let request = format!("START 10\nINFO max_node 500\nBOARD\n{}\nDONE\n", stones.replace(' ', "\n"));
        sandbox.run("engine --proof quiet.proof", &request).exits(0)
    };
    ask("4,4,1 0,0,2 5,4,1 9,9,2 4,6,1 2,7,2").says(&["move from the proof", "\n4,5"]);
    assert!(!ask("4,4,1 0,0,2").says(&["OK", ","]).text.contains("proof"));
}

/// The whole of one takes minutes.
#[test]
fn a_branch_of_each_large_proof_holds() {
    for (name, moves, claim) in [
        ("freestyle-15", "h8i7h9a1", "freestyle on 15x15, after h8i7h9a1"),
        ("standard-15", "h8i7h9a1", "standard on 15x15, after h8i7h9a1"),
        ("renju-kagetsu", "a1", "renju on 15x15, after h8h9i9a1"),
        ("renju-hogetsu", "a1", "renju on 15x15, after h8i9i7a1"),
    ] {
        let path = format!("{}/proofs/{name}.proof", env!("CARGO_MANIFEST_DIR"));
        Sandbox::new()
            .ok(&format!("verify '{path}' --branch {moves}"))
            .says(&["verified: black wins", claim]);
    }
}
