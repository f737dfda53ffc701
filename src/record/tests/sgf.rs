use super::*;
use crate::record::sgf::SgfTree;

#[test]
fn it_is_read_as_programs_write_it() {
    for text in [
        "Club night (round 2)\r\n\r\n(;gm[4]SiZe[15]\r\n ;b[HH] ;W [ig]C[x\\]y](;B[fj])(;B[aa]))\r\nthe end",
        "(\n  ;GM[1]SZ[15]RU[Japanese]FG[259:]\n;B[hh];W[ig];B[fj];)\n---",
        "(;GM[5]5A[gg]SW[NO]B[hh]W[ig];B[fj]))",
        "(;B[hh]SZ[15];C[no move];W[ig]B[fj])",
    ] {
        let games = read_all(text, &ReadOptions::default()).unwrap();
        assert_eq!((games.len(), games[0].game().unwrap().placed()), (1, &points("h8i7f10")[..]), "{text}");
    }
}

#[test]
fn each_note_goes_to_its_move() {
    let tree = |text| outline(read(text).root());
    assert_eq!(tree("(;C[r]B[hh]C[a]W[ig]C[b];C[c]B[aa];C[d])"), r#""r" h8"a" i7"b" a1"c\nd""#);
    assert_eq!(
        tree("(;B[hh](;W[aa])(;C[why not];W[bb])(;C[that is all]))"),
        r#"h8"that is all" (a1) (b2"why not")"#
    );
    assert_eq!(
        tree("(;LB[hh:a:b]LB[ii:c][jj:d]MA[aa]C[one\\\r\ntwo\r\nthree])"),
        r#""onetwo\nthree" *a1 h8=a:b i9=c j10=d"#
    );
    assert_eq!(tree("(;5A[gg][kk];B[aa];W[ab];B[ac];W[ad];B[ae];W[af])"), "a1 a2 a3 a4 a5 g7=5A k11=5A a6");
}

#[test]
fn what_sente_has_no_use_for_is_written_again() {
    let written = read("(;B[hh]DT[2026]RE[W+Resign];W[ig]N[a\\]b]TR[aa] [bb])").to_sgf();
    assert!(written.ends_with("RE[W+Resign]DT[2026]\n;B[hh];W[ig]N[a\\]b]TR[aa] [bb])\n"), "{written}");
}

#[test]
fn a_bad_side_line_does_not_cost_the_game() {
    let record = read("(;B[hh](;W[ig])(;B[aa])(;W[bb];AB[cc](;B[dd])(;B[ee]))(;W[?])(;W[ff]))");
    assert_eq!(outline(record.root()), "h8 (i7) (pass a1) (b2) (f6)");
    assert_eq!(record.losses(Format::Sgf), ["variations with set-up stones or damaged moves"]);
    assert!(read("(;B[hh]));W[aa])").losses(Format::Sgf)[0].starts_with("moves after"));
}

#[test]
fn the_side_to_move_comes_from_pl_or_the_first_move_or_the_stones() {
    for (text, turn, is_in_doubt) in [
        ("(;AB[aa]AW[bb])", Color::Black, false),
        ("(;AB[aa:ba]AW[cc])", Color::White, false),
        ("(;AB[aa][bb];AE[bb]PL[B])", Color::Black, false),
        ("(;AB[aa:cc];W[hh])", Color::White, false),
        ("(;W[hh];B[ii])", Color::White, false),
        ("(;PL[W];B[hh])", Color::Black, false),
        ("(;AB[aa:cc])", Color::Black, true),
    ] {
        let record = read(text);
        assert_eq!((record.first, record.doubts() == [RecordDoubt::Turn]), (turn, is_in_doubt), "{text}");
        assert_eq!(read(record.to_sgf()).game(), record.game());
    }
}

#[test]
fn tt_is_a_pass_unless_the_board_has_it() {
    assert_eq!(line(&read("(;B[];W[tt];B[hh])")), "passpassh8");
    assert_eq!(line(&read("(;B[tt]SZ[20])")), "t20");
}

#[test]
fn rules_and_results_are_read_in_other_programs_words() {
    for (property, rule) in [
        ("RU[Soosyrv-8]", Rule::Renju),
        ("RU[Soosõrv-8]", Rule::Renju),
        ("RU[SOOSÕRV8]", Rule::Renju),
        ("RU[Sooso\u{303}rv]", Rule::Renju),
        ("RU[连珠规则]", Rule::Renju),
        ("5A[gg]", Rule::Renju),
        ("RU[Taraguchi-10]", Rule::Renju),
        ("GN[a-b(B) : RIF rule]", Rule::Renju),
        ("RU[Swap2]", Rule::Standard),
        ("RU[Gomoku]", Rule::Standard),
        ("RU[Free-style gomoku]", Rule::Freestyle),
        ("RU[8]", Rule::Caro6),
    ] {
        assert_eq!(read(format!("(;{property})")).rule, Some(rule), "{property}");
    }
    assert_eq!(read("(;GN[Sheriff against Renju Club])").rule, None);
    let draw = Some(Outcome::Draw);
    for (stated, result, written) in
        [("B+Draw", draw, "0"), ("B", BLACK_WINS, "B+"), ("W+1", WHITE_WINS, "W+1"), ("Void", None, "Void")]
    {
        let record = read(format!("(;B[hh];RE[{stated}])"));
        assert_eq!(record.result, result);
        assert!(record.to_sgf().contains(&format!("RE[{written}]")));
    }
}

#[test]
fn a_stated_rule_stands_and_an_implied_one_yields() {
    let caro = || ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() };
    let rules = ["(;RU[4])", "(;RU[RIF])", "(;RU[pente])"].map(|text| read_with(text, caro()).rule.unwrap());
    assert_eq!(rules, [Rule::Renju, Rule::Caro, Rule::Caro]);
}

#[test]
fn the_encoding_is_the_one_named_and_never_a_guess() {
    // In Big5 this character ends in a backslash.
    let with = |declaration: &str| [b"(;", declaration.as_bytes(), b";B[hh]C[\xa5\x5c];W[ig]C[x])"].concat();
    let declared = read(with("CA[Big5]"));
    assert_eq!((outline(declared.root()).as_str(), declared.doubts()), (r#"h8"功" i7"x""#, &[][..]));
    assert_eq!(read(with("CA[UTF-8]")).doubts(), [RecordDoubt::Encoding("UTF-8")]);
    let options = ReadOptions { encoding: Some("big5".into()), ..ReadOptions::default() };
    assert_eq!(read_with(with("CA[UTF-8]"), options).to_sgf(), declared.to_sgf());

    assert_eq!(read("(;CA[gb2312]PB[黑方])").doubts(), [RecordDoubt::Encoding("GBK")]);
    assert_eq!(read("\u{feff}(;CA[gb2312]PB[黑方])").names[0], "黑方");
    assert_eq!(read("(;CA[UTF-16]PB[黑方])").names[0], "黑方");
}

#[test]
fn go_is_told_by_its_captures_or_its_rule() {
    let capture = "(;GM[1]SZ[19];B[ab];W[aa];B[ba])";
    assert_faults(&[(capture, "a game of Go"), ("(;GM[1]SZ[19]RU[Japanese];B[pd])", "a game of Go")]);
    assert!(fault(capture.replace("GM[1]", "KM[6.5]")).contains("a game of Go"));
    assert_eq!(read("(;GM[1]SZ[19];B[jj])").doubts(), [RecordDoubt::Go]);
    assert_eq!(line(&read_with(capture, ReadOptions { rule: Some(Rule::Standard), ..named("") })), "a2a1b1");
}

#[test]
fn a_fault_is_named_with_its_place() {
    assert_faults(&[
        ("(;GM[4]\n;B[hh];B[ii])", "game 1: line 2, move 2: it is white's turn"),
        ("(;GM[4];B[hh];W[hh])", "move 2 (h8): occupied"),
        ("(;SZ[9];B[jj])", "move 1 (j10): off the board"),
        ("(;SZ[9]AB[jj])", "set-up stone j10: off the board"),
        ("(;B[h])", "move 1: \"h\" is not a point"),
        ("(;B[hh])\n(;B[hh", "game 2: line 2: the file ends before a value's closing bracket"),
        ("(;\nGM[3];B[hh])", "line 2: it is not a game of gomoku"),
        ("(;B[hh];AW[ii])", "line 1: set-up stones can only stand before"),
        ("(;RU[pente];B[hh])", "its rule \"pente\" is unknown"),
        ("(;SZ[40])", "line 1: SZ: each side"),
    ]);
}

#[test]
fn the_games_after_a_bad_one_are_still_read() {
    let file =
        RecordFile::new("(;B[aa])(;B[?];W[bb])(;B[cc])(;B[dd]!)(;B[ee])", &ReadOptions::default()).unwrap();
    let games: Vec<_> =
        file.records().map(|game| game.map(|game| line(&game)).map_err(|error| error.place().game)).collect();
    assert_eq!(games, [Ok("a1".into()), Err(Some(2)), Ok("c3".into()), Err(Some(4))]);
}

#[test]
fn the_strict_tree_mends_nothing() {
    let tree = SgfTree::parse("(;XV[1]AB[aa]\n;W[hh](;B[])\n(;B[ii]W[jj])(;W[kk])(;AB[ll]))").unwrap();
    assert_eq!((tree.root().get("XV").as_deref(), tree.header.first), (Some("1"), Color::White));
    let first = tree.root().children().next().unwrap();
    let answers: Vec<_> = first.children().map(|node| (node.line(), node.made(Color::Black).ok())).collect();
    assert_eq!(answers, [(2, Some(Some(Move::Pass))), (3, None), (3, None), (3, None)]);
    for bad in ["(;XV[1];;)", "(;XV[1])(;XV[1])", "(;XV[1](;B[aa])W[bb])", "h8"] {
        assert!(SgfTree::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_later_node_that_gives_the_turn_back_is_a_pass() {
    assert_eq!(line(&read("(;GM[4];B[hh];PL[B])")), "h8pass");
    assert_eq!(line(&read("(;GM[4];B[hh];PL[W];W[ig]PL[W])")), "h8i7");
    assert_eq!(line(&read("(;GM[4];B[hh];PL[B](;B[ig])(;B[aa]))")), "h8passi7");
}

#[test]
fn the_next_move_and_the_end_of_the_game_outrank_pl() {
    let tree = |nodes: &str| outline(read(format!("(;GM[4];B[hh]{nodes})")).root());
    assert_eq!(tree(";PL[B]W[ig];B[jj]"), "h8 i7 j10");
    assert_eq!(tree(";PL[B];W[ig];B[jj]"), "h8 i7 j10");
    assert_eq!(tree("(;W[ig])(;PL[B]W[aa])"), "h8 (i7) (a1)");
    let five = ";W[aa];B[hi];W[ab];B[hj];W[ac];B[hk];W[ad];B[hl]";
    assert_eq!(tree(&format!("{five};PL[B]")), "h8 a1 h9 a2 h10 a3 h11 a4 h12");
}

#[test]
fn games_that_name_different_encodings_are_in_doubt() {
    let games = read_all(b"(;CA[latin1]PB[\xe9];B[hh])(;CA[gbk]PB[\xba\xda];B[hh])", &named("")).unwrap();
    assert_eq!(games[1].doubts(), [RecordDoubt::Encoding("windows-1252")]);
}

#[test]
fn the_rule_in_a_games_name_may_have_any_case() {
    assert_eq!(read("(;GN[A-B : RIF Rule];B[hh])").rule, Some(Rule::Renju));
}

#[test]
fn a_move_off_the_board_is_not_written_as_a_pass() {
    let error = read("h8t20").write(Format::Sgf, &WriteOptions::default()).unwrap_err();
    assert!(error.to_string().contains("off the board"), "{error}");
}

#[test]
fn prescribed_moves_are_read_and_written() {
    let record = Record::read(b"(;GM[4]OS[2];B[hh];W[hg];B[ig])").unwrap();
    assert_eq!(record.prescribed_moves, 2);
    assert_eq!(record.to_sgf().matches("OS[2]").count(), 1);

    let record = Record::read(b"(;GM[4]OS[Amiga];B[hh])").unwrap();
    assert_eq!(record.prescribed_moves, 0);
    assert!(record.to_sgf().contains("OS[Amiga]"));
}

#[test]
fn an_encoding_may_be_named_by_its_code_page() {
    for (name, bytes) in
        [("cp936", b"\xba\xda"), ("MS936", b"\xba\xda"), ("windows-950", b"\xb6\xc2"), ("936", b"\xba\xda")]
    {
        let record = read([b"(;CA[", name.as_bytes(), b"]PB[", bytes, b"])"].concat());
        assert_eq!((record.names[0].as_str(), record.doubts()), ("黑", &[][..]), "{name}");
    }
}

#[test]
fn set_ups_that_branch_off_before_any_move_are_games_of_their_own() {
    let book = "(;RU[4]C[book]AW[oo](;C[one]AB[aa](;B[hh])(;B[ii]))(;B[cc])\n(;C[chapter](;AB[bb]PL[W])(;AE[oo];W[dd]))(;B[ee]))";
    let games = read_all(book, &named("")).unwrap();
    let describe = |game: &Record| format!("{} {}", game.stones.len(), outline(game.root()));
    assert_eq!(
        games.iter().map(describe).collect::<Vec<_>>(),
        [
            r#"2 "book\none" (h8) (i9)"#,
            r#"1 "book" (c3) (e5)"#,
            r#"2 "book\nchapter""#,
            r#"0 "book\nchapter" d4"#
        ]
    );
    assert!(games.iter().all(|game| game.rule == Some(Rule::Renju) && game.left_out.is_empty()));
    assert_eq!(
        games_or_faults("(;(;AB[aa];W[bb])(;AB[?])(;AB[cc];W[dd]))(;B[ee])"),
        ["b2", "fault", "d4", "e5"]
    );
    assert_faults(&[
        ("(;(;AB[aa])\n(;AB[?]))", "game 2: line 2"),
        (&format!("(;C[{}]{})", "a".repeat(100_000), "(;AB[aa])".repeat(2000)), "over the limit"),
    ]);
}
