//! What `play` tells an outside engine, and what an engine does when it has no legal point.

use crate::support::*;

/// A desk whose `spy.sh` is the stand-in, with all that it is told kept in `told`.
fn desk_with_spy() -> Desk {
    let desk = Desk::new();
    desk.write("mock.sh", MOCK);
    desk.write(
        "spy.sh",
        r#"while read -r line; do echo "$line" >>told; echo "$line"; done | sh mock.sh sound"#,
    );
    desk
}

/// The owners of the rows of each `BOARD`.
fn owners(desk: &Desk) -> Vec<String> {
    let told = desk.read("told");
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
        let desk = desk_with_spy();
        desk.ok(&format!("play --white 'sh spy.sh' {flags}"));
        assert_eq!(owners(&desk), [expected], "{flags}");
    }
}

#[test]
fn in_renju_an_outside_engine_is_refused_a_count_of_stones_that_gives_the_other_colour() {
    let desk = desk_with_spy();
    for start in [
        "--black-stones f8g8h6h7 --white-stones a1 --to-move black",
        "--black-stones h8 --white-stones a1 --to-move white",
        "--load 'h8 pass'",
    ] {
        for seats in ["--black 'sh spy.sh' --white human", "--black human --white 'sh spy.sh'"] {
            desk.refuses(
                &format!("play --rule renju {seats} {start}"),
                "spy would take itself for the other",
            );
        }
    }
    assert!(owners(&desk).is_empty());
    desk.run("play --rule renju --white 'sh spy.sh'", "pass\nh8\n")
        .exits(0)
        .says(&["You cannot pass", "move 2: "]);
    desk.run("play --white 'sh spy.sh'", "pass\n").exits(0).says(&["move 1: pass", "move 2: "]);
}

#[test]
fn an_engine_with_only_forbidden_points_passes_and_no_outside_one_is_misled_by_that() {
    let desk = desk_with_spy();
    for (black, white) in [("engine", "engine"), ("sh spy.sh", "engine"), ("human", "sh spy.sh")] {
        let flags = format!("--rule renju --size 6x5 --turn-ms 10 --load {ONLY_FOULS_LEFT}");
        let ran = desk.run(&format!("play --black '{black}' --white '{white}' {flags}"), "pass\npass\n");
        let ran = ran.exits(0).says(&["move 29: pass", "move 31: pass", "Draw: the board is full."]);
        assert_eq!(ran.text.contains("Sente moved for spy"), white != "engine");
    }
    assert!(owners(&desk).is_empty());
}
