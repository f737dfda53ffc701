use crate::support::*;

const TWO_GAMES: &str =
    "(;GM[4]RU[4]PB[黑\x1b]DT[2026];B[hh]C[fine](;W[ig])(;W[aa]))\n(;GM[4]RE[W+R];B[ab];W[cd])";

#[test]
fn in_a_pipe_replay_prints_the_end_of_every_game() {
    let sandbox = Sandbox::new();
    sandbox.write("games", TWO_GAMES);
    let ran = sandbox.ok("replay games").says(&[
        "Game 1 of 2: X 黑 ",
        "renju",
        "(O)",
        "Result: unfinished",
        "Game 2",
        "white wins, as the record states",
    ]);
    assert!(!ran.text.contains('\x1b'));
    sandbox.refuses("replay games --game 3", "numbered 1 to 2");
}

#[test]
fn conversion_keeps_the_moves_and_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.write("games.sgf", TWO_GAMES);
    sandbox.ok("convert games.sgf out.psq").says(&[
        "out.psq",
        "out-2.psq",
        "comments, the SGF property DT, the rule, the stated result, variations",
    ]);
    sandbox.ok("convert out-2.psq back.sgf --rule caro");
    assert!(sandbox.read("back.sgf").ends_with("SZ[15]RU[9]\n;B[ab];W[cd])\n"));
    sandbox.ok("convert games.sgf out.pos");
    sandbox.refuses("convert back.sgf out.pos", "nothing was written");
    assert_eq!(sandbox.read("out.pos"), "h8i7\na2c4\n");
}

#[test]
fn utf_16_reads_like_utf_8() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "h8 i7");
    sandbox.write("wide", "\u{feff}H8 I7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(sandbox.ok("replay wide").text, sandbox.ok("replay plain").text);
}

#[test]
fn a_bad_or_huge_file_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "h8i7h8");
    sandbox.refuses("replay bad.txt", "bad.txt: game 1: move 3 (h8): occupied");
    std::fs::File::create(sandbox.path("huge.sgf")).unwrap().set_len(128_000_001).unwrap();
    sandbox.refuses("replay huge.sgf", "huge.sgf: it is over the limit of 128 MB");
}

#[test]
fn a_game_comes_from_a_file_or_the_command_line_or_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "1. h8 i9");
    for (source, input) in
        [("game", ""), ("'1. h8 i9'", ""), ("1.h8_2.i9", ""), ("'(;B[hh];W[ig])'", ""), ("-", "h8\ni9\n")]
    {
        sandbox.run(&format!("convert {source} out.txt --force"), input).exits(0);
        assert_eq!(sandbox.read("out.txt"), "h8i7\n", "{source}");
    }
    sandbox.refuses("replay h8.sgf", "cannot read h8.sgf");
    sandbox.refuses("replay h8ii9", "neither a file nor a list of moves: game 1: line 1, move 2");
    sandbox.refuses("replay nothing", "neither a file nor a list of moves");
}

#[test]
fn rows_from_the_bottom_apply_to_lists_and_messages_but_not_to_sgf() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert h8h9 a.sgf --rows bottom");
    assert!(sandbox.read("a.sgf").ends_with(";B[hh];W[hg])\n"));
    sandbox.ok("convert a.sgf a.txt --rows bottom");
    assert_eq!(sandbox.read("a.txt"), "h8h9\n");
    sandbox.refuses("replay a1a1 --rows bottom", "move 2 (a1): occupied");
}

#[test]
fn a_puzzle_is_set_up_with_flags() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert d4 a.sgf --black-stones 'a1 b1' --white-stones c1 --rows bottom --size 9");
    assert!(sandbox.read("a.sgf").ends_with("SZ[9]AB[ai][bi]AW[ci]PL[W]\n;W[df])\n"));
    sandbox.ok("convert '' b.sgf --white-stones a1 --to-move b");
    assert!(sandbox.read("b.sgf").ends_with("AW[ao]PL[B]\n)\n"));
    sandbox.refuses("replay --black-stones a1b1", "--to-move");
    sandbox.refuses("replay h8 --black-stones a1 --white-stones a1", "a1 has a stone already");
    sandbox.refuses("replay a.sgf --to-move black", "its first move is white's");
    sandbox.refuses("replay a.sgf --black-stones e5", "set-up stones of its own");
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
        let sandbox = Sandbox::new();
        sandbox.write("in", content);
        sandbox.ok("convert in a.sgf").says(&["note: in", flag.split(' ').next().unwrap()]);
        assert!(!sandbox.read("a.sgf").contains(written), "{flag}");
        assert_eq!(sandbox.ok(&format!("convert in b.sgf {flag}")).text, "Wrote b.sgf\n");
        assert!(sandbox.read("b.sgf").contains(written), "{flag}");
    }
}

#[test]
fn an_error_names_the_flag_that_may_mend_it() {
    let sandbox = Sandbox::new();
    sandbox.refuses("replay h8t20", "--size");
    sandbox.refuses("replay a1a2b1b2c1c2e1e2f1h8d1h9", "--rule");
    sandbox.refuses("replay '(;RU[pente])'", "--rule");
    sandbox.write("big5.sgf", b"(;C[\xa5\x5c])");
    sandbox.refuses("replay big5.sgf", "--encoding");
    sandbox.refuses("replay big5.sgf --encoding big6", "no text encoding is called");
    sandbox
        .ok("replay '(;RU[4])' --rule caro")
        .says(&["it is renju, which the rule that was given does not change"]);
}

#[test]
fn a_bad_game_leaves_the_old_file_unless_it_may_be_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("in.sgf", "(;B[aa])(;B[bb];W[bb])(;B[cc])");
    sandbox.write("out.txt", "old");
    sandbox.refuses(
        "convert in.sgf out.txt --force",
        "error: in.sgf: game 2: move 2 (b14): occupied (--skip-bad",
    );
    assert_eq!(sandbox.read("out.txt"), "old");
    sandbox.write("in.sgf", sandbox.read("in.sgf") + "(;B[d");
    sandbox.refuses("convert in.sgf out.txt --force --game 1", "game 4: line 1: the file ends");
    sandbox
        .ok("convert in.sgf out.txt --force --skip-bad")
        .says(&["game 4", "left out", "game 2", "left out"]);
    assert_eq!(sandbox.read("out.txt"), "a1\nc3\n");
}

#[test]
fn a_database_keeps_a_game_that_went_on_after_a_foul() {
    let sandbox = Sandbox::new();
    let game = "<game rule='1' bresult='1'><move>f8 a1 g8 a3 h6 a5 h7 a7 h8 a9</move></game>";
    sandbox.write("in.rif", format!("<database><rule id='1' name='RIF'/>{game}</database>"));
    sandbox.ok("convert in.rif out.sgf").says(&["move 9 (h8): forbidden", "written as it stands"]);
    assert!(sandbox.read("out.sgf").ends_with(";B[hh];W[ag])\n"));
    sandbox.refuses("replay in.rif", "--rule standard");
}

#[test]
fn a_study_goes_through_renlib_and_back() {
    let sandbox = Sandbox::new();
    let tree = "\n;B[hh]C[天元]LB[ig:a](;W[ig])\n(;W[hg]MA[hg]))\n";
    sandbox.write("a.sgf", format!("(;{tree}"));
    assert_eq!(sandbox.ok("convert a.sgf b.lib --out-encoding gbk").text, "Wrote b.lib\n");
    sandbox.ok("convert b.lib c.sgf --encoding gbk");
    assert!(sandbox.read("c.sgf").ends_with(tree), "{}", sandbox.read("c.sgf"));
}

#[test]
fn people_count_rows_from_the_bottom_and_a_managers_file_from_the_top() {
    let sandbox = Sandbox::new();
    let second_move = |arguments: &str, input| {
        sandbox.run(&format!("convert {arguments} out.sgf --force"), input).exits(0);
        sandbox.read("out.sgf").split_once(";W[").unwrap().1[..2].to_owned()
    };
    for (list, in_file) in [("h8h9", "hi"), ("h8 h9", "hg"), ("1. h8\n2. h9", "hg")] {
        sandbox.write("list", list);
        assert_eq!([second_move("list", ""), second_move("-", list)], [in_file; 2], "{list}");
        assert_eq!(second_move(&format!("'{list}'"), ""), "hg");
        assert_eq!([second_move("list --rows top", ""), second_move("list --rows bottom", "")], ["hi", "hg"]);
    }
    sandbox.ok("convert 'h9 pass a1' list.txt");
    assert_eq!(sandbox.read("list.txt"), "h7passa15\n");
    sandbox.ok("replay list.txt").says(&["\n 9  .  .  .  .  .  .  .  X", "\n 1 (X)"]);
}

#[test]
fn a_stored_list_with_a_pass_keeps_its_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("stored", include_bytes!("../fixtures/spaced-pass.txt"));
    sandbox.ok("convert stored /dev/stdout").says(&[
        ";B[hi];W[];B[aa])",
        ";B[hi];W[ib])",
        "note: ",
        "--rows",
    ]);
    sandbox.write("typed", "1. h9 pass 2. a1");
    for game in ["typed", "'h9 pass a1'", "stored --game 1 --rows bottom"] {
        let text = sandbox.ok(&format!("convert {game} /dev/stdout")).says(&[";B[hg];W[];B[ao])"]).text;
        assert!(!text.contains("note: "), "{text}");
    }
}

#[test]
fn text_that_does_not_decode_is_never_written() {
    let sandbox = Sandbox::new();
    let lib = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10], b"\x78\x48\xba\xda\0\0"].concat();
    for content in [&b"(;B[hh]C[\xba\xda])"[..], b"(;CA[UTF-8]PB[\xba\xda];B[hh])", b"h8 {\xba\xda}", &lib] {
        sandbox.write("in", content);
        for command in [
            "convert in out",
            "convert in out --skip-bad",
            "review in --out out",
            "play --load in --save in",
            "board in --no-open --port 0 --store out",
        ] {
            sandbox.refuses(command, "--encoding");
            sandbox.refuses(
                &format!("{} --encoding utf-8", command.replace("--skip-bad", "")),
                "nothing is written",
            );
        }
        assert!(!sandbox.path("out").exists() && std::fs::read(sandbox.path("in")).unwrap() == content);
        sandbox.ok("replay in").says(&["note: in", "--encoding"]);
        sandbox.ok("convert in good.sgf --encoding cp936 --force");
        assert!(sandbox.read("good.sgf").contains("[黑]"));
    }
    sandbox.ok("convert in out --encoding utf-8 --skip-bad");
}

#[test]
fn a_position_is_drawn_as_a_diagram_and_each_game_gets_its_own() {
    let sandbox = Sandbox::new();
    sandbox.ok("convert 'h8 i9 a1' out.SVG --rule renju").says(&["Wrote out.SVG"]);
    let game = sente::Record::read(b"(;RU[renju];B[hh];W[ig];B[ao])").unwrap().game().unwrap();
    assert_eq!(sandbox.read("out.SVG"), game.to_svg(sente::Rows::Bottom));
    sandbox.ok("convert '(;B[aa])(;SZ[9];B[bb])' two.svg").says(&["A diagram holds one game", "two-2.svg"]);
    assert!(sandbox.read("two-2.svg").contains("9x9"));
    sandbox.refuses("convert 'h8 h8' bad.svg", "occupied");
    sandbox.refuses("convert h8 bad.png", "a diagram ends in .svg");
    assert!(!sandbox.path("bad.svg").exists());
}
