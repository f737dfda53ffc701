//! `sente book`.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{Sandbox, finish};

const GAMES: &str = "\
(;GM[4]RU[renju]PB[Ann]PW[Bo]EV[Cup]DT[2019-01-02]RE[B+R];B[hh];W[hg];B[ig];W[gi];B[jh])
(;GM[4]RU[renju]PB[Cy'); DROP TABLE games;--]PW[\u{1b}\\[31mDi]RE[0];B[hh];W[ih];B[ii];W[gg];B[aa])";
const GROW: &str = "d4e4g6f3 --nodes-each 1000";

fn analysed(line: &str) -> u32 {
    line.split_once("analysed ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn games_are_added_once_and_found_in_any_orientation() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    sandbox.ok("book add a.book games.sgf").says(&["2 new games, filed under renju 15x15"]);
    sandbox.ok("book add a.book games.sgf").says(&["0 new games (2 more it had)"]);
    sandbox.ok("book show a.book").says(&["nothing on this position in freestyle", "--rule renju --size 15"]);
    let shown = sandbox.ok("book show a.book h8h9i9 --rule renju");
    assert!(!shown.text.contains('\u{1b}'));
    shown.says(&[
        "Kagetsu",
        "2 games: black won 50%, drawn 50%",
        "g7",
        "DROP TABLE",
        "1-0 2019 Ann - Bo  Cup",
    ]);

    let page =
        sandbox.ok("book show a.book h8h7i7g9 --rows top --rule renju --year 2019 --player bo --json").json();
    assert_eq!((&page["rows"], &page["moves"][0]["move"]), (&json!("top"), &json!("j8")));
    assert_eq!(
        page["games"],
        json!([{"black": "Ann", "white": "Bo", "event": "Cup", "year": 2019, "result": "black"}])
    );
    assert_eq!(page["fifth_moves"], json!({"ranked": 0, "playable": 0, "is_complete": false}));

    sandbox.ok("book export a.book h8 --rule renju --games --event cup --out cup.sgf").says(&["1 game"]);
    assert!(sandbox.read("cup.sgf").contains("PB[Ann]"));
    sandbox.ok("book export a.book --rule renju --min-games 2 --out tree.lib").says(&["4 moves"]);
    sandbox.refuses("book export a.book --rule renju --out tree.lib", "tree.lib is kept");
    sandbox.refuses("book export a.book --rule renju --out a.book --force", "is an input");
}

#[test]
fn a_federations_game_has_the_year_of_its_tournament() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.rif",
        r#"<database><rule id="1" name="RIF" category="1"/><tournament id="1" name="Cup" start="2003-07-01"/>
        <game tournament="1" rule="1" bresult="1"><move>h8 h9 i9</move></game></database>"#,
    );
    sandbox.ok("book add a.book games.rif");
    sandbox.ok("book show a.book h8 --rule renju --year 2003").says(&["1 game", "2003"]);
}

#[test]
fn a_bad_game_or_file_is_named_and_the_rest_is_added() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", format!("(;GM[4];B[hh];W[hh]){GAMES}"));
    sandbox.write("garbled.sgf", b"(;GM[4]PB[\xd6\xd0];B[hh])");
    let ran = sandbox.run("book add a.book missing.sgf games.sgf garbled.sgf", "").exits(1);
    ran.says(&[
        "2 new games",
        "missing.sgf",
        "game 1",
        "occupied",
        "--encoding",
        "3 games or files could not be added",
    ]);
}

#[test]
fn a_foreign_damaged_or_newer_file_is_named_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", GAMES);
    sandbox.ok("book add good.book games.sgf");
    let good = std::fs::read(sandbox.path("good.book")).unwrap();
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (GAMES.as_bytes().to_vec(), "not a Sente book"),
        (b"x".to_vec(), "not a Sente book"),
        (changed(68, 0), "not a Sente book"),
        (changed(63, 2), "version 2"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (changed(4096, 0xee), "damaged"),
    ] {
        sandbox.write("bad.book", &bytes);
        for command in [
            "show bad.book",
            "add bad.book h8",
            "grow bad.book --nodes 1",
            "export bad.book --out out.sgf",
            "merge bad.book good.book",
            "merge good.book bad.book",
        ] {
            sandbox.run(&format!("book {command}"), "").exits(1).says(&["bad.book", cause]);
            assert_eq!(std::fs::read(sandbox.path("bad.book")).unwrap(), bytes, "{command}");
        }
    }
    sandbox.refuses("book show missing.book", "missing.book");
    assert!(!sandbox.path("missing.book").exists());
}

#[test]
fn two_shards_grow_one_book_at_once_and_two_books_merge() {
    let sandbox = Sandbox::new();
    let grow = |book: &str, shard: u32| {
        format!("book grow {book} {GROW} --nodes 20000 --shard {shard}/2 --threads 1")
    };
    let both = [1, 2].map(|shard| sandbox.start(&grow("one.book", shard), ""));
    both.into_iter().for_each(|child| drop(finish(child).exits(0).says(&["searches"])));
    assert!(
        sandbox.ok("book show one.book d4e4g6f3 --json").json()["moves"][0]["value"]["chance"].is_number()
    );

    let counts = [1, 2].map(|shard| {
        analysed(sandbox.ok(&grow(&format!("{shard}.book"), shard)).text.lines().last().unwrap())
    });
    sandbox.ok("book merge all.book 1.book 2.book");
    let joined = analysed(&sandbox.ok(&format!("book grow all.book {GROW} --nodes 0")).text);
    assert!(counts.iter().all(|&count| count < joined), "{counts:?} {joined}");
}

#[test]
fn a_killed_run_keeps_what_it_reported() {
    let sandbox = Sandbox::new();
    let mut reported = 0;
    for _ in 0..3 {
        let mut child = sandbox.start(&format!("book grow a.book {GROW}"), "");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let count = analysed(&lines.nth(1).unwrap().unwrap());
        assert!(count > reported);
        reported = count;
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(analysed(&sandbox.ok(&format!("book grow a.book {GROW} --nodes 0")).text) >= reported);
}

#[test]
fn a_forgotten_or_misplaced_book_is_named_as_that() {
    let sandbox = Sandbox::new();
    sandbox.refuses("book grow h8h9i9 --nodes 1", "h8h9i9 is a position");
    assert!(!sandbox.path("h8h9i9").exists());
    sandbox.ok("book add a.book h8h9i9");
    sandbox.refuses("book add b.book a.book", "a.book is a book");
}
