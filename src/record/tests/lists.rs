use super::*;

fn lines(text: &str, joins_lines: Option<bool>) -> (String, Vec<RecordDoubt>) {
    let games = read_all(text, &ReadOptions { joins_lines, ..ReadOptions::default() }).unwrap();
    (games.iter().map(line).collect::<Vec<_>>().join(" "), games[0].doubts().to_vec())
}

#[test]
fn one_game_is_read_as_people_type_it() {
    for text in [
        "h8i9h7",
        "1. h8 i9 2. h7",
        "1.h8 2.i9 3.h7 1-0",
        "1) H8 I9\r\n2) H7 resign\r\n",
        "1. h8i9\n2. h7\n\n1/2-1/2",
        "1. h8 2. i9\n3. h7",
        "h8_i9-h7",
        "Passing by\nMoves: h8 i9 h7",
        "Move 1: h8\nMove 2: i9\nMove 3: h7",
        "h8，i9、h7。",
        "7,7 8,8 7,6",
        "(7, 7); (8, 8); (7, 6)",
        "7,7\n8,8\n7,6",
        "h8\ni9\n-----\nh7\n",
        "Black h8\nWhite i9\nBlack h7",
        "Black: Ann\nWhite: Bob\nB: h8 W: i9 B: h7",
        "move,point\n1,\"h8\"\n2,\"i9\"\n3,\"h7\"\n,\n",
        "第1局\n26.12.2026\n2024\nWC2019 A1 final\n15x15\nh8 i9 h7",
        "(1) h8 (2) i9 (3) h7",
        "1. h8 1... i9 2. h7",
        "ｈ８ Ｉ９　ｈ７",
        "１．ｈ８　ｉ９\n２．ｈ７",
        "黑H8 白I9 黑H7",
        "黑方：张三\n白方：李四\n1、黑：H8\n2、白：I9\n3、黑：H7\n黑胜",
        "h8+i9+h7",
        "Black: Li\nWhite: Wu\nx,y\nNo. 1\nh8 i9 h7",
        "h8 {not j8, # or\n1. k9} i9{}h7",
        "Opening study\n# black first\n H8 I9!, H7?  # so far\n",
    ] {
        assert_eq!(lines(text, None), ("h8i9h7".into(), vec![]), "{text}");
    }
}

#[test]
fn several_games_are_told_apart() {
    for text in [
        "h8i9h7\nh8h9\n",
        "h8 i9 h7\nh8 h9\n",
        "1. h8 i9\n2. h7\n1. h8 h9",
        "1. h8i9h7\n2. h8h9",
        "h8 i9 h7 1-0\nh8 h9 0-1",
        "h8i9h7\nh8h9\n0-1",
        "Game 1\nh8\ni9\nh7\nGame 2\nh8\nh9",
        "第1局\nh8 i9 h7\n\n第2局\nh8 h9",
    ] {
        assert_eq!(lines(text, None), ("h8i9h7 h8h9".into(), vec![]), "{text}");
    }
}

#[test]
fn lines_that_could_be_one_game_or_several_are_in_doubt_until_told() {
    let (joined, separate) = (vec![RecordDoubt::JoinedLines], vec![RecordDoubt::SeparateLines]);
    assert_eq!(lines("h8 i9\nh7 j8", None), ("h8i9h7j8".into(), joined.clone()));
    assert_eq!(lines("h8i9\nh7j8", None), ("h8i9 h7j8".into(), separate.clone()));
    assert_eq!(lines("h8 i9\nh7 j8\n\nh8 h9\ng7", None), ("h8i9h7j8 h8h9g7".into(), joined));
    assert_eq!(lines("h8 i9\nh7 j8\nh7 f8", None), ("h8i9 h7j8 h7f8".into(), separate));
    assert_eq!(lines("h8 i9\nh7 j8", Some(false)), ("h8i9 h7j8".into(), vec![]));
    assert_eq!(lines("h8i9\nh7j8", Some(true)), ("h8i9h7j8".into(), vec![]));
}

#[test]
fn passes_colours_and_results_are_understood() {
    assert_eq!(line(&read("pass h8passi9")), "passh8passi9");
    assert_eq!(read("White h8 i9").first, Color::White);
    let results =
        ["h8 i9 h7 resign", "h8 i9 resigns", "h8 black resigns", "h8 i9 black wins", "h8 0-1", "h8 *"];
    assert_eq!(
        results.map(|text| read(text).result),
        [BLACK_WINS, WHITE_WINS, WHITE_WINS, BLACK_WINS, WHITE_WINS, None]
    );
}

#[test]
fn rows_from_the_bottom_change_names_but_not_coordinates() {
    let options =
        || ReadOptions { rows: Rows::Bottom, size: Size::new(20, 20).ok(), ..ReadOptions::default() };
    let record = read_with("a1 0,0", options());
    assert_eq!(line(&record), "a20a1");
    assert_eq!(
        record.write(Format::List, &WriteOptions { rows: Rows::Bottom, encoding: None }).unwrap(),
        b"a1a20\n"
    );
}

#[test]
fn a_slip_is_reported_and_never_skipped() {
    assert_faults(&[
        ("hh8i9j10\nh8", "line 1, move 1"),
        ("h8i7\nh8ii7", "line 2, move 2"),
        ("Black h88\ni9", "line 1, move 1"),
        ("1. h8 i9\n2. h7 i9", "move 4 (i9): occupied"),
        ("h8 1-0 i9", "move 2: it follows the result"),
        ("Black h8\nBlack i9", "line 2, move 2: it is white's turn"),
        ("Black: h8 i9 j10 White: a1 a2", "listed by colour"),
        ("START 15\nBOARD\n7,7,1\n8,8,2", "line 3, move 1"),
        ("h8 7", "move 2"),
        ("h8 i9 87 j8", "move 3: 87 is neither"),
        ("h8 i9 h7 (j8 f8) g7", "move 4: a list has no variations"),
        ("1. h8 2. i9 3. h7 (4. j8 5. k9) 4. g7", "move 4: a list has no variations"),
        ("1. h8 i9 2. h7 3. j8 k9 4. g7 g8", "move 4: 3 is neither"),
        ("h8i9h7\nh8h9zz\nh8g7", "game 2: line 2, move 3"),
        ("h8i9h7\nzz9\nh8g7", "game 2: line 2, move 1"),
        ("Game 1\nh8\nhh\ni9", "line 3"),
        ("h8 {good\ni9 {better}", "line 1, move 2"),
        ("h8t20", "move 2 (t20): off the board"),
        ("just words", "holds no game"),
    ]);
}

#[test]
fn a_mistyped_first_move_is_no_title() {
    for slip in ["hh8", "Hh8", "8h", "jh8", "hgh8", "HHH8", "h", "hh", "h*", "hB", "н8", "ｈｈ８"] {
        for list in [
            "@\ni9",
            "@ i9\nh7 j8",
            "1. @\n2. i9",
            "1.@ i9\n2.h7",
            "Black @\nWhite i9",
            "Move 1: @\nMove 2: i9",
        ] {
            let list = list.replace('@', slip);
            assert_faults(&[(&list, "line 1, move 1"), (&format!("Club night\n{list}"), "line 2, move 1")]);
        }
    }
    for list in [
        "1. centre\n2. i9",
        "(1) centre i9\n(2) h7",
        "B: centre\nW: i9",
        "黑 天元\n白 i9",
        "Blak h8\nWhite i9",
        "Mve 1: h8\nMove 2: i9",
    ] {
        assert_faults(&[(list, "line 1, move 1")]);
    }
}

#[test]
fn a_comment_in_braces_goes_to_the_move_before_it() {
    let record = read("{start}\n1. h8 {天元，ａ} i9\n{two\nlines}\n2. h7 ｛a｝{b} 1-0\n{end}");
    assert_eq!(outline(record.root()), r#""start" h8"天元，ａ" i9"two\nlines" h7"a\nb\nend""#);
    assert_eq!(record.result, BLACK_WINS);
}

#[test]
fn only_moves_that_run_together_keep_their_own_rows() {
    let options = ReadOptions { rows: Rows::Bottom, run_together_rows: Some(Rows::Top), ..named("") };
    let lines = |text| read_all(text, &options).unwrap().iter().map(line).collect::<Vec<_>>().join(" ");
    for text in ["a1b2", "Title\r\n\"A1B2\",\r\n", "a1b2 1-0", "1. a1b2"] {
        assert_eq!(lines(text), "a1b2", "{text}");
    }
    for text in ["a15 b14", "a15\nb14", "1. a15\n2. b14", "1.a15 2.b14", "a15,b14", "黑a15白b14", "0,0 1,1"]
    {
        assert_eq!(lines(text), "a1b2", "{text}");
    }
    assert_eq!(["a1", "0,0", "1. a15", "1. a15b14\n2. c13"].map(lines), ["a1", "a1", "a1", "a1b2c3"]);
    assert_eq!(lines("a1passpassb2\na1\na15 b14"), "a1passpassb2 a1 a1b2");
}

#[test]
fn a_gomocalc_link_is_a_game_with_rows_from_the_bottom() {
    let links = "My games\nhttps://www.gomocalc.com/#/h8h9i9\n<HTTP://GOMOCALC.COM/#/A1B2>\n";
    assert_eq!(lines(links, None), ("h8h7i7 a15b14".into(), vec![]));
    assert_eq!(line(&read("# from https://www.gomocalc.com/#/a1\nh8 i9")), "h8i9");
    assert_faults(&[("https://www.gomocalc.com/#/h8hh9", "line 1, move 2")]);
}

#[test]
fn a_title_that_names_the_colours_hides_no_result_and_no_slip() {
    for title in ["Black: Alice\nWhite: Bob", "B: Alice\nW: Bob", "Move list"] {
        for ending in ["Black wins", "White resigns"] {
            assert_eq!(read(format!("{title}\n1. h8 i9\n2. h7\n{ending}")).result, BLACK_WINS, "{title}");
        }
        for slip in ["Black hh", "B: hh", "Move hh"] {
            assert_faults(&[(&format!("{title}\nh8\ni9\n{slip}\nj9"), "\"hh\" is not a point")]);
        }
    }
}

#[test]
fn a_slip_spoils_only_its_own_game() {
    for text in ["h8i9h7\nh8h9zz\nh8g7", "1. h8 i9\n2. h7\n1. h8 hh9\n2. j8 k8\n1. h8 g7"] {
        assert_eq!(games_or_faults(text), ["h8i9h7", "fault", "h8g7"], "{text}");
    }
}
