use crate::support::*;

fn two_people(sandbox: &Sandbox, flags: &str, lines: &str) -> Ran {
    sandbox
        .run(&format!("play --black human --white human {flags}"), &(lines.replace(';', "\n") + "\n"))
        .exits(0)
}

#[test]
fn five_wins_in_each_direction_and_at_each_edge() {
    let sandbox = Sandbox::new();
    let edges = [(1, 1, 0, 1), (15, 11, 0, 1), (11, 1, 1, 0), (1, 15, 1, 0)];
    for (row, column, down, right) in edges.into_iter().chain([(11, 11, 1, 1), (5, 11, -1, 1)]) {
        let lines: Vec<String> = (0..5)
            .map(|step| format!("{} {};h{}", row + step * down, column + step * right, 3 + 2 * step))
            .collect();
        let ran = two_people(&sandbox, "", &lines.join(";"))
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
    two_people(&Sandbox::new(), "--size 5", &format!("{lines};y;c3"))
        .says(&["Draw: the board is full.", "move 1: c3"]);
}

#[test]
fn undo_goes_back_to_the_empty_board() {
    let ran = two_people(&Sandbox::new(), "", "h8;i9;j10;r;undo 5;undo").says(&[
        "move 3: j10",
        "move 2: i9",
        "freestyle\n",
        "nothing to take back",
    ]);
    assert!(!ran.text.rsplit_once("freestyle\n").unwrap().1.contains(" O "));
}

#[test]
fn against_the_engine_undo_returns_to_the_persons_turn() {
    let ran = Sandbox::new().run("play --level 1 --turn-ms 20", "h8\na1\nundo\nhint\nhelp\nq\nh9\n").exits(0);
    let ran = ran.says(&["move 4: ", "move 2: ", "Black X to move", "Hint: ", "save FILE"]);
    assert_eq!(ran.text.matches("move 3: ").count(), 1);
}

#[test]
fn each_kind_of_bad_input_is_named_and_the_same_player_asked_again() {
    let ran =
        two_people(&Sandbox::new(), "--rule renju", "f8;a1;g8;a3;h6;a5;h7;a7;p1;0 3;a1;８，８;what;save;i9");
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
    let sandbox = Sandbox::new();
    sandbox.write("other.sgf", "precious");
    two_people(
        &sandbox,
        "--rule caro --size 20",
        "t20;save my game;a1;save my game;save other.sgf;n;save no/folder",
    )
    .says(&["Saved", "Saved", "Replace it?", "Not saved", "cannot write"]);
    assert_eq!(sandbox.read("other.sgf"), "precious");
    two_people(&sandbox, "--load 'my game'", "b2;save my game;save other.sgf;y").says(&[
        "caro, move 2: a1",
        "move 3: b2",
        "Saved",
        "Replace it?",
        "Saved",
    ]);
    assert!(sandbox.read("other.sgf").contains(";B[ta];W[at];B[bs]"));
}

#[test]
fn two_engines_play_and_one_that_crashes_forfeits() {
    let sandbox = Sandbox::new();
    sandbox
        .ok(&format!("play --black engine --white '{ENGINE}' --level 3 --turn-ms 10 --size 7"))
        .says(&["move 9: ", "Another game?"]);
    sandbox
        .ok(&format!("play --black {} --white human", mock("crash")))
        .says(&["Black forfeits, crash", "White wins."]);
}

#[test]
fn a_loaded_file_that_holds_more_than_the_moves_is_not_replaced_unasked() {
    let sandbox = Sandbox::new();
    for text in ["(;RE[W+Time];B[hh])", "(;B[hh](;W[aa])(;W[bb]))", "(;B[hh])(;B[aa])"] {
        sandbox.write("game.sgf", text);
        two_people(&sandbox, "--load game.sgf", "save game.sgf").says(&["Replace it?", "Not saved"]);
    }
}

fn files(sandbox: &Sandbox) -> usize {
    sandbox.path("").read_dir().unwrap().count()
}

#[test]
fn redo_brings_back_the_engines_replies_until_another_move_is_made() {
    let ran = Sandbox::new().run("play --level 1", "h8\na1\nundo 2\nredo 2\nredo\nundo\nb1\nredo\n").exits(0);
    let ran = ran.says(&[
        "move 4: ",
        "freestyle\n",
        "move 4: ",
        "nothing to make again",
        "move 3: b1",
        "nothing to make",
    ]);
    let fourth: Vec<&str> = ran.text.lines().filter(|line| line.contains("move 4: ")).collect();
    assert_eq!(fourth[0], fourth[1]);
}

#[test]
fn resigning_ends_the_game_and_undo_takes_back_only_that() {
    let sandbox = Sandbox::new();
    two_people(&sandbox, "", "h8;resign;save lost.sgf;undo;i9")
        .says(&["White resigns.\nBlack wins.", "move 2: i9"]);
    assert!(sandbox.read("lost.sgf").contains("RE[B+R]"));
}

#[test]
fn an_opening_rule_is_played_saved_in_the_middle_and_taken_up_again() {
    let sandbox = Sandbox::new();
    let lines = "h9;h8;h9;j10;hint;7;black;g9;2;white;g7;save mid.sgf";
    two_people(&sandbox, "--rule renju --opening soosyrv-8 --turn-ms 10", lines).says(&[
        "It is time to lay a stone on the centre.",
        "White O to choose a colour (black, white):",
        "Hint: ",
        "It is time to choose a colour.",
        "name a number",
        "Offered, 1 of 2: g7",
    ]);
    two_people(&sandbox, "--load mid.sgf", "undo;redo;i7;a1;i7;k11;new").says(&[
        "Offered, 0 of 2",
        "Offered, 2 of 2: g7 i7",
        "It is time to keep one",
        "move 5: i7",
        "White O to move",
        "lay a stone on the centre",
    ]);
}

#[test]
fn the_engine_changes_colour_in_a_swap_and_keeps_it_in_the_saved_game() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run("play --opening swap2 --level 1 --turn-ms 200 --save a.sgf", "h8\na1\ni8\n").exits(0);
    ran.says(&["X Sente level 1   O Human", "Sente level 1: black", "White O to move"]);
    sandbox
        .run("play --load a.sgf", "undo\n")
        .says(&["X Sente level 1   O Human", "X Human   O Sente level 1"]);
    sandbox
        .ok(&format!(
            "play --rule renju --opening taraguchi-10 --black engine --white '{ENGINE}' --turn-ms 20 --size 9"
        ))
        .says(&["move 9: ", "Another game?"]);
}

#[test]
fn an_outside_engine_joins_a_game_that_was_saved_in_the_middle_of_a_turn() {
    let sandbox = Sandbox::new();
    two_people(&sandbox, "--opening swap2", "h8;a1;save mid.sgf");
    let ran = sandbox.run(&format!("play --load mid.sgf --white '{ENGINE}' --turn-ms 200"), "i8\n");
    ran.exits(0).says(&["pbrain-sente: black", "White O to move"]);
}

#[test]
fn a_swap_in_a_loaded_game_takes_the_names_along_and_drops_the_old_result() {
    let sandbox = Sandbox::new();
    sandbox.write("mid.sgf", "(;GM[4]PB[Ann]PW[Bo]RE[B+R]XO[swap2 h8 a1 i8];B[hh];W[aa];B[ih])");
    two_people(&sandbox, "--load mid.sgf", "save same.sgf;black;save swapped.sgf");
    assert!(sandbox.read("same.sgf").contains("PB[Ann]PW[Bo]RE[B+R]"));
    assert!(sandbox.read("swapped.sgf").contains("PB[Bo]PW[Ann]OS[3]"));
}

#[test]
fn the_level_can_be_asked_and_changed() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("play --level 2", "level\nlevel 9\nlevel 1\n").exits(0);
    ran.says(&["Sente level 2", "The level is 2.", "The level is 2.", "Sente level 1"]);
    two_people(&sandbox, "", "level 1").says(&["no seat"]);
}

#[test]
fn a_script_leaves_a_file_for_each_game_with_save_and_none_without() {
    let sandbox = Sandbox::new();
    two_people(&sandbox, "", "h8;new;i9;q");
    assert_eq!(files(&sandbox), 0);
    two_people(&sandbox, "--save club.sgf", "h8;h9;new;new;a1;new;q")
        .says(&["Saved club.sgf", "Saved club-2.sgf"]);
    assert!(
        sandbox.read("club.sgf").contains(";B[hh];W[hg])") && sandbox.read("club-2.sgf").contains(";B[ao])")
    );
    assert_eq!(files(&sandbox), 2);
    sandbox.refuses("play --save club.sgf", "name another file");
    sandbox.refuses("play --save no/folder.sgf", "cannot write");
    two_people(&sandbox, "--load club.sgf --save club.sgf", "a1");
    assert!(sandbox.read("club.sgf").contains(";B[hh];W[hg];B[ao])"));
}

#[test]
fn a_game_that_its_file_cannot_hold_is_kept_in_another() {
    let sandbox = Sandbox::new();
    sandbox.run("play --black human --white human --save game.psq", "h8\npass\nh9\n").exits(1).says(&[
        "move 2: pass",
        "Not saved: cannot write game.psq",
        "move 3: h9",
        "Saved sente-game-1.sgf",
    ]);
    sandbox.ok("replay sente-game-1.sgf").says(&["move 3 of 3"]);
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_game() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    command.args(["play", "--black", "human", "--white", "human"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"h8\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("White O to move")));
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    assert!(lines.any(|line| line == "Saved sente-game-1.sgf."));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("sente-game-1.sgf").contains(";B[hh])"));
}

#[test]
fn a_loaded_game_keeps_its_sides_and_level_unless_flags_change_them() {
    let sandbox = Sandbox::new();
    sandbox.run("play --white human --level 1", "save a.sgf\nsave a.psq\nsave a.pos\n").exits(0);
    for file in ["a.sgf", "a.psq"] {
        sandbox.ok(&format!("play --load {file}")).says(&["X Sente level 1   O Human", "White O to move"]);
    }
    sandbox.ok("play --load a.pos").says(&["X Sente level 5   O Human", "White O to move"]);
    sandbox.ok("play --load a.sgf --level 2").says(&["X Sente level 2   O Human"]);
    sandbox
        .run("play --load a.sgf --black human", "save a.sgf\n")
        .says(&["X Human   O Sente level 1", "Saved"]);
    sandbox.ok("play --load a.sgf").says(&["X Human   O Sente level 1"]);
}

#[test]
fn playing_on_keeps_what_the_loaded_record_says() {
    let sandbox = Sandbox::new();
    sandbox.write("study.sgf", "(;PB[engine-a]EV[Cup];B[hh]LB[oo:A]C[centre](;W[aa]C[far])(;W[bb]))");
    let lines = "c3;save longer.sgf;undo 2;save shorter.sgf;d4;save other.sgf";
    two_people(&sandbox, "--load study.sgf", lines);
    for (file, end) in
        [("longer.sgf", "move 3: c3"), ("shorter.sgf", "move 1: h8"), ("other.sgf", "move 2: d4")]
    {
        let text = sandbox.read(file);
        assert!(
            ["PB[engine-a]", "EV[Cup]", "LB[oo:A]", "C[centre]"].iter().all(|part| text.contains(part)),
            "{text}"
        );
        assert!(text.contains("C[far]") && text.contains("W[bb]"), "{text}");
        two_people(&sandbox, &format!("--load {file}"), "q").says(&[end]);
    }
}

#[test]
fn a_puzzle_with_passes_is_played_saved_and_replayed() {
    let sandbox = Sandbox::new();
    let puzzle = "'(;GM[4]RU[renju]AW[aa][ba][ca][da]AB[hh]PL[W];W[];B[])'";
    sandbox
        .run(&format!("play --level 1 --load {puzzle}"), "undo 5\nredo\ne15\nsave won.sgf\n")
        .exits(0)
        .says(&["move 2: pass", "White O to move", "renju\n", "move 2: pass", "move 3: e15", "White wins."]);
    sandbox.ok("replay won.sgf").says(&["move 3 of 3", "[O][O][O][O][O]", "Result: white wins"]);
    sandbox.refuses(&format!("play --host 0 --load {puzzle}"), "set-up stones or passes");
    sandbox.run("play --load -", "1. h8 pass 2. h9").exits(0).says(&["move 3: h9", "White O to move"]);
}

#[test]
fn rows_from_the_bottom_rename_every_point_and_move_no_stone() {
    let sandbox = Sandbox::new();
    two_people(&sandbox, "--rows bottom --turn-ms 10 --load b1", "2 3;c2;a16;save low.sgf").says(&[
        "move 1: b1",
        "\n 1  . (X)",
        "move 2: c2",
        "c2 is occupied",
        "off the board",
    ]);
    assert!(sandbox.read("low.sgf").contains(";B[bo];W[cn])"));
    sandbox.run("play --rows bottom --turn-ms 10 --load a1a9b1b9c1c9d1d9", "hint\n").says(&["Hint: e1"]);
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_varies_it() {
    let sandbox = Sandbox::new();
    let game = |seed: u32| sandbox.ok(&format!("play --black engine --level 1 --size 9 --seed {seed}")).text;
    assert!(game(1) == game(1) && game(1) != game(2));
}

#[test]
fn an_unknown_player_gets_the_choices() {
    Sandbox::new().refuses("play --black computer", "--black must be human, engine, or the command");
}

#[test]
fn another_engine_is_given_the_set_up_stones() {
    let flags = "--black-stones h8 --white-stones a1b1c1d1 --to-move white --turn-ms 10";
    Sandbox::new().ok(&format!("play --white '{ENGINE}' {flags}")).says(&["move 1: e1", "White wins."]);
}

#[test]
fn undo_drops_bare_moves_and_keeps_those_with_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.sgf", "(;B[hh];W[aa];B[bb])");
    two_people(&sandbox, "--load bare.sgf", "undo 2;save bare.sgf");
    assert!(sandbox.read("bare.sgf").ends_with(";B[hh])\n"));

    sandbox.write("notes.sgf", "(;B[hh];W[aa];B[bb]C[mine])");
    two_people(&sandbox, "--load notes.sgf --save notes.sgf", "undo 3");
    assert!(sandbox.read("notes.sgf").ends_with("(;XE[1])\n(;B[hh];W[aa];B[bb]C[mine]))\n"));
    two_people(&sandbox, "--load notes.sgf", "h8;save again.sgf").says(&["freestyle\n", "move 1: h8"]);
    assert!(sandbox.read("again.sgf").ends_with("\n(;B[hh])\n(;B[hh];W[aa];B[bb]C[mine]))\n"));
}

#[test]
fn a_file_with_words_that_saving_would_drop_is_not_replaced_unasked() {
    let sandbox = Sandbox::new();
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\na.zip\nb.zip\n-1\n0,Renju\n";
    for (name, text) in
        [("a.txt", "Club night\nh8 # my idea"), ("a.sgf", "Club night\n(;B[hh])"), ("a.psq", psq)]
    {
        sandbox.write(name, text);
        two_people(&sandbox, &format!("--load {name}"), &format!("save {name}"))
            .says(&["Replace it?", "Not saved"]);
    }
}

#[test]
fn a_saved_game_that_is_edited_elsewhere_is_kept() {
    use std::io::Write;
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    command.args("play --black human --white human --load h8 --save a.sgf".split(' '));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"save b.sgf\n").unwrap();
    wait_until(|| sandbox.read_so_far("b.sgf").contains(";B[hh]"));
    sandbox.write("a.sgf", "edited");
    keyboard.write_all(b"a8\nsave a.sgf\nn\n").unwrap();
    drop(keyboard);
    finish(child).exits(0).says(&["Replace it?", "Saved a-2.sgf"]);
    assert!(sandbox.read("a.sgf") == "edited" && sandbox.read("a-2.sgf").contains(";B[hh];W[ah])"));
}
