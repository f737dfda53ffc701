//! Every command that writes a file treats what is already there in the same way.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::support::*;

const SELFPLAY: &str = "--weights none --nodes 50 --leagues freestyle:15";

/// A sandbox with the inputs, and the commands that write to the path which is put after them.
fn writers() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", "(;SZ[9]RU[0];B[cc];W[ai];B[dc];W[ci];B[ec];W[ei])");
    sandbox.write("games", include_bytes!("../fixtures/version-2.games"));
    let play = format!("match {0} {0} --games 1 --draw-after 12 --tolerance-ms 60000", mock("sound"));
    sandbox.ok(&format!("{play} --out match"));
    let commands = [
        "convert game.sgf",
        "solve game.sgf --time-ms 60000 --memory-mb 1 --proof",
        "review game.sgf --nodes 10 --out",
        "review game.sgf --nodes 10 --out /dev/null --html",
        "report match --pgn",
        "report match --html",
        &format!("{play} --log"),
        &format!("selfplay {SELFPLAY} --games 1 --out"),
        &format!("tune {SELFPLAY} --pairs 1 --out"),
        "pack games --out",
        "train games --linear --from none --epochs 2 --out",
    ];
    let commands = commands.map(String::from).to_vec();
    (sandbox, commands)
}

#[test]
fn a_file_of_another_kind_is_kept_and_an_unwritable_path_is_named() {
    let (sandbox, commands) = writers();
    sandbox.write("precious", "(;B[hh])");
    for command in commands {
        sandbox.refuses(&format!("{command} precious"), "precious");
        assert_eq!(sandbox.read("precious"), "(;B[hh])", "{command}");
        sandbox.refuses(&format!("{command} no/folder"), "cannot write no/folder");
    }
}

#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    let (sandbox, commands) = writers();
    symlink("target", sandbox.path("link")).unwrap();
    for command in commands {
        sandbox.write("target", "");
        fs::set_permissions(sandbox.path("target"), fs::Permissions::from_mode(0o640)).unwrap();
        sandbox.ok(&format!("{command} link"));
        let target = fs::symlink_metadata(sandbox.path("target")).unwrap();
        assert!(sandbox.path("link").is_symlink() && target.len() > 0, "{command}");
        assert_eq!(target.permissions().mode() & 0o777, 0o640, "{command}");
    }
}

#[test]
fn a_pipe_is_written_into_and_never_replaced() {
    let (sandbox, commands) = writers();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    for command in commands {
        let pipe = sandbox.path("pipe");
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        sandbox.ok(&format!("{command} pipe"));
        assert!(fs::metadata(sandbox.path("pipe")).unwrap().file_type().is_fifo(), "{command}");
        wait_until(|| reader.is_finished());
        assert!(!reader.join().unwrap().is_empty(), "{command}");
    }
}

#[test]
fn standard_output_is_added_to_even_where_it_is_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pos", "h8i9");
    sandbox.write("output", "earlier\n");
    let output = fs::File::options().append(true).open(sandbox.path("output")).unwrap();
    let mut command = sandbox.command();
    command.args(["convert", "game.pos", "/dev/stdout"]).stdout(output);
    assert!(command.status().unwrap().success());
    assert!(sandbox.read("output").starts_with("earlier\n(;"), "{}", sandbox.read("output"));
}

#[test]
fn only_the_unedited_output_of_the_same_command_and_input_is_replaced() {
    let (sandbox, _) = writers();
    sandbox.write("two.sgf", sandbox.read("game.sgf") + "(;B[hh])");
    let play = format!("match {0} {0} --games 1 --draw-after 14 --tolerance-ms 60000", mock("sound"));
    sandbox.ok(&format!("{play} --out other"));
    let (solve, review) = ("solve --nodes 100000 --memory-mb 1", "review --nodes 10");
    let train = "train games --linear --from none --epochs 1";
    for (first, second) in [
        (format!("{solve} game.sgf --proof"), format!("{solve} f8a1g8o1h6a15h7o15 --proof")),
        (format!("{review} h8i9j8 --out"), format!("{review} c3d4 --out")),
        (format!("{review} two.sgf --out"), format!("{review} two.sgf --game 1 --out")),
        (format!("{review} h8i9 --out"), format!("{review} h8i9 --from 2 --out")),
        (format!("{review} h8 --html"), format!("{review} c3 --html")),
        (format!("{train} --out"), format!("{train} --seed 2 --out")),
        ("report match --pgn".into(), "report other --pgn".into()),
        ("report match --html".into(), "report other --html".into()),
    ] {
        let bytes = || fs::read(sandbox.path("out")).unwrap();
        sandbox.ok(&format!("{first} out"));
        sandbox.ok(&format!("{first} out"));
        let written = bytes();
        sandbox.refuses(&format!("{second} out"), "out is kept");
        assert_eq!(bytes(), written, "{second}");
        sandbox.write("out", [written, b"(;GM[4];B[aa]C[my other game])".to_vec()].concat());
        sandbox.refuses(&format!("{first} out"), "out is kept");
        sandbox.run(&format!("{first} out"), "y\n").exits(0);
        sandbox.ok(&format!("{second} out --force"));
        fs::remove_file(sandbox.path("out")).unwrap();
    }
}

#[test]
fn a_name_that_sente_chose_moves_on_to_a_free_one() {
    let (sandbox, _) = writers();
    for (game, file) in [("h8i9j8", "game.review"), ("c3d4", "game.review-2")].repeat(2) {
        sandbox
            .ok(&format!("review {game} --nodes 10 --html"))
            .says(&[&format!("Wrote {file}.sgf"), &format!("Wrote {file}.html")]);
    }
    assert!(sandbox.read("game.review.sgf").contains(";B[hh]"));
    sandbox.ok("review c3d4 --nodes 10 --force").says(&["Wrote game.review.sgf"]);

    sandbox.write("match/match.pgn", "my notes");
    sandbox.ok("report match --pgn").says(&["match-2.pgn"]);
    sandbox.write("out-2.psq", "my game");
    sandbox.ok("convert '(;B[aa])(;B[bb])(;B[cc])' out.psq").says(&["out.psq", "out-2-2.psq", "out-3.psq"]);
    assert_eq!([sandbox.read("match/match.pgn"), sandbox.read("out-2.psq")], ["my notes", "my game"]);
}

#[test]
fn an_ending_that_names_another_kind_of_file_is_refused() {
    let (sandbox, commands) = writers();
    for command in commands {
        sandbox.refuses(&format!("{command} out.png"), ".png names another kind of file");
    }
    sandbox.refuses("play --save out.png", ".png names another kind");
    sandbox.run("play", "save out.png\n").says(&["Not saved", ".png names another kind"]);
    assert!(!sandbox.path("out.png").exists());
    sandbox.refuses("review game.sgf --out out.psq", "end the name in .sgf");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_named_and_costs_no_file() {
    let (sandbox, _) = writers();
    for (arguments, file) in [
        ("review game.sgf --nodes 10", Some("game.review.sgf")),
        ("convert (;B[aa])(;B[bb]) out.psq", Some("out-2.psq")),
        ("report match --html", Some("match/match.html")),
        ("train games --linear --from none --epochs 1 --out scores", Some("scores")),
        ("play --load h8 --save club.sgf", Some("club.sgf")),
        ("analyse h8 --nodes 10", None),
        ("replay game.sgf", None),
        ("--help", None),
    ] {
        let mut command = sandbox.command();
        command.args(arguments.split(' '));
        let ran = command.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert_eq!(
            (ran.status.code(), said.matches("cannot write to standard output").count()),
            (Some(1), 1),
            "{said}"
        );
        assert!(file.is_none_or(|file| sandbox.path(file).metadata().unwrap().len() > 0), "{arguments}");
    }
    let help = Command::new(ENGINE).arg("--help").stdout(fs::File::create("/dev/full").unwrap()).output();
    assert_eq!(help.unwrap().status.code(), Some(1));
    sandbox.refuses("play --save /dev/full", "cannot write /dev/full");
}

#[test]
fn reviews_of_one_command_replace_neither_each_other_nor_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;B[aa])");
    sandbox.write("a.txt", "b2");
    for flags in ["", "--force", ""] {
        let text = sandbox.ok(&format!("review a.sgf a.txt --nodes 10 --html {flags}")).text;
        assert!(!text.contains("note: "), "{text}");
        assert!(
            sandbox.read("a.review.sgf").contains("B[aa]")
                && sandbox.read("a.review-2.sgf").contains("B[bb]")
        );
    }
    sandbox.write("a.review.sgf", "(;B[cc])");
    sandbox
        .ok("review a.sgf a.review.sgf --nodes 10 --force")
        .says(&["a.review-2.sgf", "a.review.review.sgf"]);
    assert_eq!(sandbox.read("a.review.sgf"), "(;B[cc])");
}
