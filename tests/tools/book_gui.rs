//! Yixin's `.db`, and `sente engine` with a book.

use std::io::{BufRead, BufReader};

use crate::support::{Ran, Sandbox, finish};

const GUI: &str = "yxshowinfo\nstart 15\ninfo rule 2\n";
const CENTRE: &str = "7,7\ndone\n";
/// A position without mirror images.
const ASK: &str = "board\n7,6,2\n9,9,1\n5,4,2\ndone\n";
const QUERY: &str = "yxquerydatabaseallt\n7,7\ndone\n";

/// Renju. After h8: a comment, the label A beside it, and a diagonal answer that is said to win in 19.
fn guide() -> Vec<u8> {
    let records: [(&[u8], &[u8]); 2] = [
        (&[2, 15, 15, 7, 7], b"\xff\x6a\xff\x33\0@BTXT@76A\x08centre"),
        (&[2, 15, 15, 7, 7, 6, 6], b"w\xe2\x8a\x2b\0"),
    ];
    let fields = records.iter().flat_map(|&(key, value)| [key, value]);
    [2, 0, 0, 0]
        .into_iter()
        .chain(fields.flat_map(|field| [&[field.len() as u8, 0], field].concat()))
        .collect()
}

fn with_guide() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("guide.db", guide());
    sandbox.ok("book add b guide.db").says(&["2 new positions"]);
    sandbox
}

#[track_caller]
fn talk(sandbox: &Sandbox, script: &str) -> Ran {
    sandbox.run("engine --book b", &format!("{GUI}{script}")).exits(0)
}

fn is_searched(ran: &Ran) -> bool {
    ran.text.contains("MESSAGE depth") && !ran.text.contains("MESSAGE book")
}

fn last_line(ran: &Ran) -> &str {
    ran.text.lines().last().unwrap()
}

/// Labels an answer to the position of `ASK`.
fn label(label: u8, point: &str) -> String {
    format!("yxedittvddatabase 1 {label} 0 0\n7,6\n9,9\n5,4\n{point}\ndone\n")
}

fn tag(text: &str) -> i32 {
    text.bytes().fold(0, |packed, byte| packed << 8 | i32::from(byte))
}

#[test]
fn a_database_comes_out_of_the_book_as_it_went_in() {
    let sandbox = with_guide();
    sandbox.ok("book show b h8 --rule renju").says(&["centre", "guide.db says win in 19"]);
    sandbox.ok("book export b -o plain.db --out-encoding gbk").says(&["Wrote 2 positions"]);
    assert_eq!(std::fs::read(sandbox.path("plain.db")).unwrap(), guide());
    sandbox.ok("book export b h8i9 --rule renju -o packed.db");
    sandbox.ok("book add c packed.db");
    let shown = sandbox.ok("book show c h8 --rule renju").says(&["win in 19"]);
    assert!(!shown.text.contains("centre"), "the branch has only the way to it");

    sandbox.write("cut.db", &guide()[..45]);
    sandbox
        .run("book add d cut.db", "")
        .exits(1)
        .says(&["no games or notes", "cut.db: record 2 of 2, at byte 34"]);
    sandbox.run("engine --book d", "start 15\ninfo rule 8\nyxedittextdatabase \"c\"done\n");
    sandbox.run("book export d -o caro.db", "").exits(1).says(&["cannot hold caro: 1 position"]);
}

#[test]
fn a_move_comes_from_the_book_only_if_that_knows_as_much_as_a_search() {
    let sandbox = Sandbox::new();
    let first = talk(&sandbox, &format!("info max_node 3000\n{}{ASK}", label(b'w', "0,0")));
    assert!(is_searched(&first), "somebody else's win is no reason to play: {}", first.text);
    let again = talk(&sandbox, &format!("info max_node 2000\n{ASK}")).says(&["MESSAGE book depth"]);
    assert_eq!(last_line(&again), last_line(&first));

    let before = std::fs::read(sandbox.path("b")).unwrap();
    let barred = format!("yxblock\n{}\ndone", last_line(&first));
    for setting in
        ["info database_readonly 1\ninfo max_node 9000", "info level 4", "info usedatabase 0", &barred]
    {
        assert!(is_searched(&talk(&sandbox, &format!("info max_node 2000\n{setting}\n{ASK}"))), "{setting}");
    }
    let script = format!("{GUI}info max_node 9000\n{ASK}yxdeletedatabaseone\n{CENTRE}");
    sandbox.run("engine --book b --read-only", &script).says(&["MESSAGE depth", "read-only"]);
    assert!(std::fs::read(sandbox.path("b")).unwrap() == before);
}

#[test]
fn no_label_keeps_the_engine_from_blocking_a_four() {
    let sandbox = Sandbox::new();
    let moves = "7,7\n6,7\n8,7\n0,0\n9,7\n0,2\n10,7\n";
    for (label, point) in [(b'!', "14,14"), (b'x', "11,7")] {
        talk(&sandbox, &format!("yxedittvddatabase 1 {label} 0 0\n{moves}{point}\ndone\n"));
    }
    let board = "board\n7,7,2\n6,7,1\n8,7,2\n0,0,1\n9,7,2\n0,2,1\n10,7,2\ndone\n";
    assert_eq!(last_line(&talk(&sandbox, &format!("info max_node 1000\n{board}"))), "11,7");
}

#[test]
fn labels_choose_and_bar_moves() {
    let sandbox = Sandbox::new();
    let own = talk(&sandbox, &format!("info max_node 2000\n{ASK}"));
    let other = talk(&sandbox, &format!("info max_node 1000\n{}{ASK}", label(b'x', last_line(&own))));
    assert!(is_searched(&other) && last_line(&other) != last_line(&own));
    talk(&sandbox, &format!("info max_node 1000\n{}{ASK}", label(b'!', "0,0"))).says(&["labelled !\n0,0"]);
}

#[test]
fn the_gui_sees_whose_each_result_is_and_sentes_proofs_are_exported() {
    let sandbox = with_guide();
    let theirs = format!("DATABASE 8 8 {} -29982 10 3 0 \n", tag("?W19"));
    talk(&sandbox, QUERY).says(&[
        "REFRESH",
        "DATABASE 7 6 -1 0 0 0 0 A\n",
        &theirs,
        "DONE",
        "TEXT \"centre\"",
    ]);

    let moves = ["7,7", "0,0", "8,7", "0,2", "9,7", "0,5"];
    let rows: String =
        moves.iter().zip([1, 2].repeat(3)).map(|(point, owner)| format!("{point},{owner}\n")).collect();
    let query = format!("yxquerydatabaseall\n{}\ndone\n", moves.join("\n"));
    talk(&sandbox, &format!("info max_node 3000\nboard\n{rows}done\n{query}"))
        .says(&[&format!(" {} ", tag("W3"))]);
    sandbox.ok("book export b -o all.db");
    talk(&sandbox, &format!("yxsetdatabase\nall.db\n{query}")).says(&[&format!(" {} ", tag("?W3"))]);
}

#[test]
fn edits_to_an_opened_database_are_kept_beside_it() {
    let sandbox = with_guide();
    let open = "yxsetdatabase\nguide.db\n";
    let edits =
        format!("yxedittextdatabase \"a \\\"b\\\"\nend 中\"{CENTRE}yxeditlabeldatabase 6,7 \n{CENTRE}");
    talk(&sandbox, &format!("{open}{edits}yxsavedatabase\n"))
        .says(&["LOAD START guide.db.book", "not written to"]);
    let later = talk(&sandbox, &format!("{open}{QUERY}")).says(&["TEXT \"a \\\"b\\\"\nend 中\""]);
    assert!(!later.text.contains(" A\n"));
    assert_eq!(std::fs::read(sandbox.path("guide.db")).unwrap(), guide());

    sandbox.write("bad.db", "not a database");
    talk(&sandbox, &format!("yxsetdatabase\nbad.db\n{QUERY}"))
        .says(&["the book is still b", "TEXT \"centre\""]);
    assert!(!sandbox.path("bad.db.book").exists());
}

#[test]
fn files_are_merged_and_split_and_other_commands_keep_in_step() {
    let sandbox = with_guide();
    let script = "yxdbsplit\nguide.db\nyxdbtolib\nout.lib\nyxdbtotxt\nend\nyxsetbestmovedatabase\n7,7\ndone\nyxdbfix\nabout\n";
    let refusal = "no such command";
    talk(&sandbox, script).says(&["wrote 2 positions", "out.lib", refusal, refusal, refusal, "name="]);
    assert_eq!(std::fs::read(sandbox.path("guide.db")).unwrap(), guide());
    for command in ["yxdbmerge\nguide.db", "yxdbmerge\nb", "yxlibtodb\nout.lib"] {
        let fresh = command.len();
        talk(&sandbox, &format!("yxsetdatabase\n{fresh}\n{command}\n{QUERY}"))
            .says(&["merged", "TEXT \"centre\""]);
    }
}

#[test]
fn deleting_a_branch_spares_what_another_move_leads_to() {
    let sandbox = Sandbox::new();
    let block = |moves: &str| format!("{}\ndone\n", moves.replace(' ', "\n"));
    let comment = |moves| format!("yxedittextdatabase \"kept\"{}", block(moves));
    let delete = |filter, moves| format!("yxdeletedatabaseall {filter}\n{}", block(moves));
    let script = [
        comment("1,2 3,7 5,5 9,9"),
        comment("5,5 3,7 1,2"),
        comment("1,2 3,7 6,6 9,9"),
        format!("yxedittvddatabase 1 87 0 0\n{}", block("5,5 3,7")),
        delete("", "1,2"),
        delete("wl", ""),
        delete("typo", ""),
        delete("wrecursive", ""),
        format!("yxeditlabeldatabase 5,5 Z\ndone\nyxdeletedatabaseone\n{}", block("5,5")),
    ];
    talk(&sandbox, &script.concat()).says(&["deleted 3", "deleted 0", "no filter 'typo'", "deleted 3"]);
    let left = talk(&sandbox, "yxquerydatabaseall\ndone\n").says(&["DATABASE 1 2 "]);
    assert!(!left.text.contains("DATABASE 5 5 "));
}

#[test]
fn a_foreign_or_locked_book_costs_no_move() {
    let sandbox = with_guide();
    let script = format!("{GUI}info max_node 500\n{ASK}");
    assert!(is_searched(
        &sandbox.run("engine --book guide.db", &script).exits(0).says(&["not a Sente book"])
    ));
    assert_eq!(std::fs::read(sandbox.path("guide.db")).unwrap(), guide());

    let lock = rusqlite::Connection::open(sandbox.path("b")).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let script = format!("{GUI}info timeout_turn 100\nyxedittextdatabase \"late\"{CENTRE}{QUERY}{ASK}");
    let mut engine = sandbox.start("engine --book b", &script);
    let mut lines = BufReader::new(engine.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("busy or locked")));
    assert!(
        lines.any(|line| line.starts_with(|c: char| c.is_ascii_digit())),
        "a move, while the lock is held"
    );
    drop(lock);
    finish(engine).exits(0);
    sandbox.ok("book show b h8 --rule renju").says(&["late"]);
}

#[cfg(unix)]
#[test]
fn named_engine_it_keeps_a_book_beside_itself() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(crate::support::SENTE, sandbox.path("engine")).unwrap();
    let mut command = Command::new(sandbox.path("engine"));
    let mut engine =
        command.arg("--force-utf8").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(engine.stdin.take().unwrap(), "{GUI}yxedittextdatabase \"mine\"{CENTRE}end").unwrap();
    finish(engine).exits(0);
    sandbox.ok("book show sente.book h8 --rule renju").says(&["mine"]);
}
