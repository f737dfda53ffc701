use crate::support::*;

fn two_people(desk: &Desk, flags: &str, lines: &str) -> Ran {
    desk.run(&format!("play --black human --white human {flags}"), &(lines.replace(';', "\n") + "\n"))
        .exits(0)
}

#[test]
fn five_wins_in_each_direction_and_at_each_edge() {
    let desk = Desk::new();
    let edges = [(1, 1, 0, 1), (15, 11, 0, 1), (11, 1, 1, 0), (1, 15, 1, 0)];
    for (row, column, down, right) in edges.into_iter().chain([(11, 11, 1, 1), (5, 11, -1, 1)]) {
        let lines: Vec<String> = (0..5)
            .map(|step| format!("{} {};h{}", row + step * down, column + step * right, 3 + 2 * step))
            .collect();
        let ran = two_people(&desk, "", &lines.join(";"))
            .says(&["Black wins.\nAnother game?", "The game is over."]);
        assert_eq!(ran.text.matches("[X]").count(), 5);
    }
}

#[test]
fn a_full_board_is_a_draw_and_another_game_is_offered() {
    let (black, white): (Vec<_>, Vec<_>) =
        (0..25).map(|at| (at / 5, at % 5)).partition(|(row, column)| (column / 2 + row) % 2 == 0);
    let name = |place: usize| {
        [&black, &white][place % 2].get(place / 2).map(|(row, column)| format!("{},{}", row + 1, column + 1))
    };
    let lines = (0..25).filter_map(name).collect::<Vec<_>>().join(";");
    two_people(&Desk::new(), "--size 5", &format!("{lines};y;c3"))
        .says(&["Draw: the board is full.", "move 1: c3"]);
}

#[test]
fn undo_goes_back_to_the_empty_board() {
    let ran = two_people(&Desk::new(), "", "h8;i9;j10;r;undo 5;undo").says(&[
        "move 3: j10",
        "move 2: i9",
        "freestyle\n",
        "nothing to take back",
    ]);
    assert!(!ran.text.rsplit_once("freestyle\n").unwrap().1.contains(" O "));
}

#[test]
fn against_the_engine_undo_returns_to_the_persons_turn() {
    let ran = Desk::new().run("play --level 1 --turn-ms 20", "h8\na1\nundo\nhint\nhelp\nq\nh9\n").exits(0);
    let ran = ran.says(&["move 4: ", "move 2: ", "Black X to move", "Hint: ", "save FILE"]);
    assert_eq!(ran.text.matches("move 3: ").count(), 1);
}

#[test]
fn each_kind_of_bad_input_is_named_and_the_same_player_asked_again() {
    let ran =
        two_people(&Desk::new(), "--rule renju", "f8;a1;g8;a3;h6;a5;h7;a7;p1;0 3;a1;８，８;what;save;i9");
    let ask = "Black X to move";
    ran.says(&[
        " ! ",
        "off the board",
        ask,
        "off the board",
        ask,
        "a1 is occupied",
        ask,
        "h8 is forbidden (double three)",
        ask,
        "unreadable",
        ask,
        "name a file",
        ask,
        "move 9: i9",
    ]);
}

#[test]
fn a_saved_game_loads_with_its_rule_and_another_file_is_not_replaced_unasked() {
    let desk = Desk::new();
    desk.write("other.sgf", "precious");
    two_people(
        &desk,
        "--rule caro --size 20",
        "t20;save my game;a1;save my game;save other.sgf;n;save no/folder",
    )
    .says(&["Saved", "Saved", "Replace it?", "Not saved", "cannot write"]);
    assert_eq!(desk.read("other.sgf"), "precious");
    two_people(&desk, "--load 'my game'", "b2;save my game;save other.sgf;y").says(&[
        "caro, move 2: a1",
        "move 3: b2",
        "Saved",
        "Replace it?",
        "Saved",
    ]);
    assert!(desk.read("other.sgf").contains(";B[tt];W[aa];B[bb]"));
}

#[test]
fn two_engines_play_and_one_that_crashes_forfeits() {
    let desk = Desk::new();
    desk.ok(&format!("play --black engine --white '{ENGINE}' --level 3 --turn-ms 10 --size 7"))
        .says(&["move 9: ", "Another game?"]);
    desk.ok(&format!("play --black {} --white human", mock("crash")))
        .says(&["Black forfeits, crash", "White wins."]);
}

#[test]
fn a_loaded_file_that_holds_more_than_the_moves_is_not_replaced_unasked() {
    let desk = Desk::new();
    for text in ["(;RE[W+Time];B[hh])", "(;B[hh](;W[aa])(;W[bb]))", "(;B[hh])(;B[aa])"] {
        desk.write("game.sgf", text);
        two_people(&desk, "--load game.sgf", "save game.sgf").says(&["Replace it?", "Not saved"]);
    }
}
