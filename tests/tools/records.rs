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
    desk.write("plain", "h8 i7");
    desk.write("wide", "\u{feff}H8 I7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.ok("replay wide").text, desk.ok("replay plain").text);
}

#[test]
fn a_bad_or_huge_file_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("bad.txt", "h8i7h8");
    desk.refuses("replay bad.txt", "bad.txt: game 1: move 3 (h8): occupied");
    std::fs::File::create(desk.path("huge.sgf")).unwrap().set_len(128_000_001).unwrap();
    desk.refuses("replay huge.sgf", "huge.sgf: it is over the limit of 128 MB");
}

#[test]
fn a_game_comes_from_a_file_or_the_command_line_or_standard_input() {
    let desk = Desk::new();
    desk.write("game", "1. h8 i9");
    for (source, input) in
        [("game", ""), ("'1. h8 i9'", ""), ("1.h8_2.i9", ""), ("'(;B[hh];W[ig])'", ""), ("-", "h8\ni9\n")]
    {
        desk.run(&format!("convert {source} out.txt --force"), input).exits(0);
        assert_eq!(desk.read("out.txt"), "h8i7\n", "{source}");
    }
    desk.refuses("replay h8.sgf", "cannot read h8.sgf");
    desk.refuses("replay h8ii9", "neither a file nor a list of moves: game 1: line 1, move 2");
    desk.refuses("replay nothing", "neither a file nor a list of moves");
}

#[test]
fn rows_from_the_bottom_apply_to_lists_and_messages_but_not_to_sgf() {
    let desk = Desk::new();
    desk.ok("convert h8h9 a.sgf --rows bottom");
    assert!(desk.read("a.sgf").ends_with(";B[hh];W[hg])\n"));
    desk.ok("convert a.sgf a.txt --rows bottom");
    assert_eq!(desk.read("a.txt"), "h8h9\n");
    desk.refuses("replay a1a1 --rows bottom", "move 2 (a1): occupied");
}

#[test]
fn a_puzzle_is_set_up_with_flags() {
    let desk = Desk::new();
    desk.ok("convert d4 a.sgf --black-stones 'a1 b1' --white-stones c1 --rows bottom --size 9");
    assert!(desk.read("a.sgf").ends_with("SZ[9]AB[ai][bi]AW[ci]PL[W]\n;W[df])\n"));
    desk.ok("convert '' b.sgf --white-stones a1 --to-move b");
    assert!(desk.read("b.sgf").ends_with("AW[ao]PL[B]\n)\n"));
    desk.refuses("replay --black-stones a1b1", "--to-move");
    desk.refuses("replay h8 --black-stones a1 --white-stones a1", "a1 has a stone already");
    desk.refuses("replay a.sgf --to-move black", "its first move is white's");
    desk.refuses("replay a.sgf --black-stones e5", "set-up stones of its own");
}

#[test]
fn each_doubt_names_a_flag_that_settles_it() {
    let cases: [(&[u8], &str, &str); 7] = [
        (b"a1a2b1b2c1c2e1e2f1h8d1", "--rule standard", "RU[1]\n"),
        (b"(;AB[aa][bb])", "--to-move white", "PL[W]"),
        (b"Piskvorky 15x15\n8,8,0\na.zip\nb.zip\n-1\n1,Renju", "--result white", "RE[W+]"),
        (b"one\ntwo\n1,1,5\n", "--first-named white", "PB[two]"),
        (b"\x01\x02", "--pos-from renlib", ";B[ca]"),
        (b"h8i9\nh7j8", "--layout one-game", ";W[ii];B[hg]"),
        (b"(;GM[1]SZ[19];B[jj])", "--rule renju", "RU[4]"),
    ];
    for (content, flag, written) in cases {
        let desk = Desk::new();
        desk.write("in", content);
        desk.ok("convert in a.sgf").says(&["note: in", flag.split(' ').next().unwrap()]);
        assert!(!desk.read("a.sgf").contains(written), "{flag}");
        assert_eq!(desk.ok(&format!("convert in b.sgf {flag}")).text, "Wrote b.sgf\n");
        assert!(desk.read("b.sgf").contains(written), "{flag}");
    }
}

#[test]
fn an_error_names_the_flag_that_may_mend_it() {
    let desk = Desk::new();
    desk.refuses("replay h8t20", "--size");
    desk.refuses("replay a1a2b1b2c1c2e1e2f1h8d1h9", "--rule");
    desk.refuses("replay '(;RU[pente])'", "--rule");
    desk.write("big5.sgf", b"(;C[\xa5\x5c])");
    desk.refuses("replay big5.sgf", "--encoding");
    desk.refuses("replay big5.sgf --encoding big6", "no text encoding is called");
    desk.ok("replay '(;RU[4])' --rule caro").says(&["it is renju, which --rule does not change"]);
}

#[test]
fn a_bad_game_leaves_the_old_file_unless_it_may_be_skipped() {
    let desk = Desk::new();
    desk.write("in.sgf", "(;B[aa])(;B[bb];W[bb])(;B[cc])");
    desk.write("out.txt", "old");
    desk.refuses(
        "convert in.sgf out.txt --force",
        "error: in.sgf: game 2: move 2 (b14): occupied (--skip-bad",
    );
    assert_eq!(desk.read("out.txt"), "old");
    desk.write("in.sgf", desk.read("in.sgf") + "(;B[d");
    desk.refuses("convert in.sgf out.txt --force --game 1", "game 4: line 1: the file ends");
    desk.ok("convert in.sgf out.txt --force --skip-bad").says(&["game 4", "left out", "game 2", "left out"]);
    assert_eq!(desk.read("out.txt"), "a1\nc3\n");
}

#[test]
fn a_database_keeps_a_game_that_went_on_after_a_foul() {
    let desk = Desk::new();
    let game = "<game rule='1' bresult='1'><move>f8 a1 g8 a3 h6 a5 h7 a7 h8 a9</move></game>";
    desk.write("in.rif", format!("<database><rule id='1' name='RIF'/>{game}</database>"));
    desk.ok("convert in.rif out.sgf").says(&["move 9 (h8): forbidden", "written as it stands"]);
    assert!(desk.read("out.sgf").ends_with(";B[hh];W[ag])\n"));
    desk.refuses("replay in.rif", "--rule standard");
}

#[test]
fn a_study_goes_through_renlib_and_back() {
    let desk = Desk::new();
    let tree = "\n;B[hh]C[天元]LB[ig:a](;W[ig])\n(;W[hg]MA[hg]))\n";
    desk.write("a.sgf", format!("(;{tree}"));
    assert_eq!(desk.ok("convert a.sgf b.lib --out-encoding gbk").text, "Wrote b.lib\n");
    desk.ok("convert b.lib c.sgf --encoding gbk");
    assert!(desk.read("c.sgf").ends_with(tree), "{}", desk.read("c.sgf"));
}

#[test]
fn people_count_rows_from_the_bottom_and_a_managers_file_from_the_top() {
    let desk = Desk::new();
    let second_move = |arguments: &str, input| {
        desk.run(&format!("convert {arguments} out.sgf --force"), input).exits(0);
        desk.read("out.sgf").split_once(";W[").unwrap().1[..2].to_owned()
    };
    for (list, in_file) in [("h8h9", "hi"), ("h8 h9", "hg"), ("1. h8\n2. h9", "hg")] {
        desk.write("list", list);
        assert_eq!([second_move("list", ""), second_move("-", list)], [in_file; 2], "{list}");
        assert_eq!(second_move(&format!("'{list}'"), ""), "hg");
        assert_eq!([second_move("list --rows top", ""), second_move("list --rows bottom", "")], ["hi", "hg"]);
    }
    desk.ok("convert 'h9 pass a1' list.txt");
    assert_eq!(desk.read("list.txt"), "h7passa15\n");
    desk.ok("replay list.txt").says(&["\n 9  .  .  .  .  .  .  .  X", "\n 1 (X)"]);
}

#[test]
fn a_stored_list_with_a_pass_keeps_its_rows() {
    let desk = Desk::new();
    desk.write("stored", include_bytes!("../fixtures/spaced-pass.txt"));
    desk.ok("convert stored /dev/stdout").says(&[";B[hi];W[];B[aa])", ";B[hi];W[ib])", "note: ", "--rows"]);
    desk.write("typed", "1. h9 pass 2. a1");
    for game in ["typed", "'h9 pass a1'", "stored --game 1 --rows bottom"] {
        let text = desk.ok(&format!("convert {game} /dev/stdout")).says(&[";B[hg];W[];B[ao])"]).text;
        assert!(!text.contains("note: "), "{text}");
    }
}

#[test]
fn text_that_does_not_decode_is_never_written() {
    let desk = Desk::new();
    let lib = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10], b"\x78\x48\xba\xda\0\0"].concat();
    for content in [&b"(;B[hh]C[\xba\xda])"[..], b"(;CA[UTF-8]PB[\xba\xda];B[hh])", b"h8 {\xba\xda}", &lib] {
        desk.write("in", content);
        for command in [
            "convert in out",
            "convert in out --skip-bad",
            "review in --out out",
            "play --load in --save in",
            "board in --no-open --port 0 --store out",
        ] {
            desk.refuses(command, "--encoding");
            desk.refuses(
                &format!("{} --encoding utf-8", command.replace("--skip-bad", "")),
                "nothing is written",
            );
        }
        assert!(!desk.path("out").exists() && std::fs::read(desk.path("in")).unwrap() == content);
        desk.ok("replay in").says(&["note: in", "--encoding"]);
        desk.ok("convert in good.sgf --encoding cp936 --force");
        assert!(desk.read("good.sgf").contains("[黑]"));
    }
    desk.ok("convert in out --encoding utf-8 --skip-bad");
}
