//! Every command that writes a file treats what is already there in the same way.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::support::*;

const SELFPLAY: &str = "--weights none --nodes 50 --leagues freestyle:15";

/// A desk with the inputs, and the commands that write to the path which is put after them.
fn writers() -> (Desk, Vec<String>) {
    let desk = Desk::new();
    desk.write("game.sgf", "(;SZ[9]RU[0];B[cc];W[ai];B[dc];W[ci];B[ec];W[ei])");
    desk.write("games", include_bytes!("../fixtures/version-2.games"));
    let play = format!("match {0} {0} --games 1 --draw-after 12 --tolerance-ms 60000", mock("sound"));
    desk.ok(&format!("{play} --out match"));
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
    (desk, commands)
}

#[test]
fn a_file_of_another_kind_is_kept_and_an_unwritable_path_is_named() {
    let (desk, commands) = writers();
    desk.write("precious.sgf", "(;B[hh])");
    for command in commands {
        desk.refuses(&format!("{command} precious.sgf"), "precious.sgf");
        assert_eq!(desk.read("precious.sgf"), "(;B[hh])", "{command}");
        desk.refuses(&format!("{command} no/folder.sgf"), "cannot write no/folder.sgf");
    }
}

#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    let (desk, commands) = writers();
    symlink("target", desk.path("link")).unwrap();
    for command in commands {
        desk.write("target", "");
        fs::set_permissions(desk.path("target"), fs::Permissions::from_mode(0o640)).unwrap();
        desk.ok(&format!("{command} link"));
        let target = fs::symlink_metadata(desk.path("target")).unwrap();
        assert!(desk.path("link").is_symlink() && target.len() > 0, "{command}");
        assert_eq!(target.permissions().mode() & 0o777, 0o640, "{command}");
    }
}

#[test]
fn a_pipe_is_written_into_and_never_replaced() {
    let (desk, commands) = writers();
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    for command in commands {
        let pipe = desk.path("pipe");
        let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
        desk.ok(&format!("{command} pipe"));
        assert!(fs::metadata(desk.path("pipe")).unwrap().file_type().is_fifo(), "{command}");
        wait_until(|| reader.is_finished());
        assert!(!reader.join().unwrap().is_empty(), "{command}");
    }
}

#[test]
fn standard_output_is_added_to_even_where_it_is_a_file() {
    let desk = Desk::new();
    desk.write("game.pos", "h8i9");
    desk.write("output", "earlier\n");
    let output = fs::File::options().append(true).open(desk.path("output")).unwrap();
    let mut command = Command::new(SENTE);
    command.args(["convert", "game.pos", "/dev/stdout"]).current_dir(desk.path("")).stdout(output);
    assert!(command.status().unwrap().success());
    assert!(desk.read("output").starts_with("earlier\n(;"), "{}", desk.read("output"));
}
