use crate::support::*;

const TWO_GAMES: &str =
    "(;GM[4]RU[4]PB[黑\x1b]DT[2026];B[hh]C[fine](;W[ig])(;W[aa]))\n(;GM[4]RE[W+R];B[ab];W[cd])";

#[test]
fn in_a_pipe_replay_prints_the_end_of_every_game() {
    let desk = Desk::new();
    desk.write("games", TWO_GAMES);
    let ran = desk.ok("replay games").says(&[
        "Game 1 of 2: X 黑 ",
        "renju",
        "(O)",
        "Result: unfinished",
        "Game 2",
        "white wins, as the record states",
    ]);
    assert!(!ran.text.contains('\x1b'));
    desk.refuses("replay games --game 3", "numbered 1 to 2");
}

#[test]
fn conversion_keeps_the_moves_and_says_what_it_leaves_out() {
    let desk = Desk::new();
    desk.write("games.sgf", TWO_GAMES);
    desk.ok("convert games.sgf out.psq").says(&[
        "out.psq",
        "out-2.psq",
        "comments, the SGF property DT, the rule, the stated result, variations",
    ]);
    desk.ok("convert out-2.psq back.sgf --rule caro");
    assert!(desk.read("back.sgf").ends_with("SZ[15]RU[9]\n;B[ab];W[cd])\n"));
    desk.ok("convert games.sgf out.pos");
    desk.refuses("convert back.sgf out.pos", "nothing was written");
    assert_eq!(desk.read("out.pos"), "h8i7\na2c4\n");
}

#[test]
fn utf_16_reads_like_utf_8() {
    let desk = Desk::new();
    desk.write("plain", "h8i7");
    desk.write("wide", "\u{feff}H8 I7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.ok("replay wide").text, desk.ok("replay plain").text);
}

#[test]
fn a_bad_or_huge_file_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("bad.txt", "h8i7h8");
    desk.refuses("replay bad.txt", "bad.txt: game 1: move 3 (h8): occupied");
    std::fs::File::create(desk.path("huge.sgf")).unwrap().set_len(64_000_001).unwrap();
    desk.refuses("replay huge.sgf", "huge.sgf: it is over the limit of 64 MB");
}
