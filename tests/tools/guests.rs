//! What `play` tells an outside engine, and what an engine does when it has no legal point.

use crate::support::*;

/// A sandbox whose `spy.sh` is the stand-in, with all that it is told kept in `told`.
fn desk_with_spy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mock.sh", MOCK);
    sandbox.write(
        "spy.sh",
        r#"while read -r line; do echo "$line" >>told; echo "$line"; done | sh mock.sh sound"#,
    );
    sandbox
}

/// The owners of the rows of each `BOARD`.
fn owners(sandbox: &Sandbox) -> Vec<String> {
    let told = sandbox.read("told");
    let rows = |block: &str| {
        block.lines().take_while(|&row| row != "DONE").filter_map(|row| row.chars().last()).collect()
    };
    told.split("BOARD\n").skip(1).map(rows).collect()
}

#[test]
fn set_up_stones_and_passes_are_sent_as_moves_in_turn() {
    for (flags, expected) in [
        ("--rule renju --black-stones h8i8j8 --white-stones c3d3 --to-move white", "21212"),
        ("--rule renju --load 'h8 i9 pass pass j10'", "212"),
        ("--black-stones h8i8 --white-stones c3d3 --to-move white", "1212"),
        ("--black-stones h8i8j8k9 --white-stones c3 --to-move white", "22212"),
    ] {
        let sandbox = desk_with_spy();
        sandbox.ok(&format!("play --white 'sh spy.sh' {flags}"));
        assert_eq!(owners(&sandbox), [expected], "{flags}");
    }
}

#[test]
fn in_renju_an_outside_engine_is_refused_a_count_of_stones_that_gives_the_other_colour() {
    let sandbox = desk_with_spy();
    for start in [
        "--black-stones f8g8h6h7 --white-stones a1 --to-move black",
        "--black-stones h8 --white-stones a1 --to-move white",
        "--load 'h8 pass'",
    ] {
        for seats in ["--black 'sh spy.sh' --white human", "--black human --white 'sh spy.sh'"] {
            sandbox.refuses(
                &format!("play --rule renju {seats} {start}"),
                "spy would take itself for the other",
            );
        }
    }
    assert!(owners(&sandbox).is_empty());
    sandbox
        .run("play --rule renju --white 'sh spy.sh'", "pass\nh8\n")
        .exits(0)
        .says(&["You cannot pass", "move 2: "]);
    sandbox.run("play --white 'sh spy.sh'", "pass\n").exits(0).says(&["move 1: pass", "move 2: "]);
}

#[test]
fn an_engine_with_only_forbidden_points_passes_and_no_outside_one_is_misled_by_that() {
    let sandbox = desk_with_spy();
    for (black, white) in [("engine", "engine"), ("sh spy.sh", "engine"), ("human", "sh spy.sh")] {
        let flags = format!("--rule renju --size 6x5 --turn-ms 10 --load {ONLY_FOULS_LEFT}");
        let ran = sandbox.run(&format!("play --black '{black}' --white '{white}' {flags}"), "pass\npass\n");
        let ran = ran.exits(0).says(&["move 29: pass", "move 31: pass", "Draw: the board is full."]);
        assert_eq!(ran.text.contains("Sente moved for spy"), white != "engine");
    }
    assert!(owners(&sandbox).is_empty());
}
