//! The formats that hold one line of play for each game.

use std::io::Write;

use super::*;

pub(super) const PLAYOK: &str = "[Event \"?\"]\n[Date \"2026.06.22\"]\n[Black \"one\"]\n[White \"two\"]\n\
    [Result \"1-0\"]\n[GameType \"61,15\"]\n\n1. a1 b1 2. c1 black 3. d1 e1 1-0\n\n\
    [Black \"one\"] [White \"two\"] [GameType \"61,19\"]\n1.a1 b1 2. c1 white\n3. -- d1 0-1\n";

pub(super) const RIF: &str = r#"<?xml version="1.0"?>
<!DOCTYPE database [<!ENTITY big "big">]>
<database><rules><rule id="1" name="Soosyrv-8"/><rule id="2" name="Gomoku - Swap2" category="2"/>
<rule id="3" name="Free" category="1"><info>old</info></rule></rules>
<games>
<game id="7" tournament="1" round="3" rule="1" black="2" white="1" bresult="0" alt="a1,b1">
<move>h8 h9
 h7 h6 i9</move><info>A &amp; B &big;</info></game>
<game rule="2" bresult="0.5"><move/></game>
<game rule="3" bresult="1"/>
</games>
<players><player id="1" name="Wh&#105;te" surname="O'Stone"/><player id="2" name="Black"/></players>
<tournaments><tournament id="1" name="Open [A]"/></tournaments></database>
"#;

pub(super) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn psq_is_read_as_people_save_it() {
    let record = read(
        "My best game\n piskvorky 15 x 15, 0:4, 1 \n\n8, 8, 0\n9,7,412\r6,10\nhomo-ann\nbob.exe\n-1\n0,League_A\n",
    );
    assert_eq!((line(&record).as_str(), record.rule, record.result), ("h8i7f10", None, Some(Outcome::Draw)));
    assert_eq!(record.names, ["bob.exe", "ann"], "the second player began");
}

#[test]
fn a_name_in_a_psq_may_be_a_number() {
    let record = read("Piskvorky 15x15\n8,8,0\n007\nbob\n-1\n0,Renju\n");
    assert_eq!((record.names, record.rule), (["007", "bob"].map(String::from), Some(Rule::Renju)));
}

#[test]
fn a_psq_that_lacks_names_keeps_its_status() {
    assert_eq!(read("Piskvorky 15x15\n8,8,0\nann\n-1\n0\n").names, ["ann", ""]);
    let record = read("Piskvorky 15x15\n8,8,0\n-1\n1,Renju\n0\n");
    assert_eq!((record.names, record.rule), (["", ""].map(String::from), Some(Rule::Renju)));
}

#[test]
fn a_date_is_a_title_and_not_a_move() {
    assert_eq!(line(&read("26.12.2026\none\ntwo\n0,0,703\n")), "a1");
    assert_eq!(line(&read("2024\n15\n15\n1\n7 7\n")), "h8");
}

#[test]
fn a_slip_in_playok_spoils_only_its_own_game() {
    for slip in [PLAYOK.replace("c1 black", "z1\nblack"), PLAYOK.replace("61,15", "61,x")] {
        assert_eq!(games_or_faults(&slip), ["fault", "a19b19c19d19"]);
    }
}

#[test]
fn an_encoding_that_cannot_be_written_is_refused() {
    let options = WriteOptions { encoding: Some("utf-16".into()), ..WriteOptions::default() };
    let error = read("h8").write(Format::RenLib, &options).unwrap_err();
    assert_eq!(error.to_string(), "RenLib cannot be written in UTF-16LE");
}

#[test]
fn a_gomocup_result_takes_its_colour_from_the_name_or_the_board() {
    let archive = |moves: &str, last| {
        String::from_utf8(write(&read(moves), Format::Psq))
            .unwrap()
            .replace("\n0\r\n", &format!("\n-1\n{last}"))
    };
    let on_time = archive("h8i7", "1,Renju");
    assert_eq!(read_with(&on_time, named("2024/3_10_2_2.psq")).result, WHITE_WINS);
    let renamed = read_with(&on_time, named("final.psq"));
    assert_eq!(
        (renamed.rule, renamed.result, renamed.doubts()),
        (Some(Rule::Renju), None, &[RecordDoubt::WinningSeat][..])
    );
    let five = read(archive("a1a2b1b2c1c2d1d2e1", "2,freestyle2016"));
    assert_eq!((five.rule, five.result, five.doubts()), (Some(Rule::Freestyle), BLACK_WINS, &[][..]));
    assert_eq!(
        read_with(write(&renamed, Format::Psq), named("2026_12_24_1.psq")).result,
        None,
        "a date is no result"
    );
}

#[test]
fn only_an_engine_is_named_as_a_program_for_piskvork_to_start() {
    for (name, written) in [
        ("Ann", "homo-Ann"),
        ("", "homo-?"),
        ("pbrain-a.exe", "pbrain-a.exe"),
        ("ENGINE21.R.zip", "ENGINE21.R.zip"),
        ("C:\\Windows\\calc.exe", "homo-C:\\Windows\\calc.exe"),
        ("a\r\nb.exe", "homo-a  b.exe"),
    ] {
        let record = Record { names: [name.into(), "b".into()], ..Record::default() };
        assert_eq!(String::from_utf8(write(&record, Format::Psq)).unwrap().lines().nth(1), Some(written));
    }
}

#[test]
fn rec_counts_from_zero_and_leaves_the_colours_open() {
    let text = "one\r\ntwo\r\n0,0,703\r\n19,10,0\r\n-2\r\n";
    let record = read(text);
    assert_eq!(
        (line(&record).as_str(), record.rule, record.size),
        ("a1t11", Some(Rule::Freestyle), Size::new(20, 20).ok())
    );
    assert_eq!(
        (record.doubts(), record.names.clone()),
        (&[RecordDoubt::Players][..], ["one", "two"].map(String::from))
    );
    let told =
        read_with(format!("A title\n{text}"), ReadOptions { first_named: Some(Color::White), ..named("") });
    assert_eq!((told.doubts(), told.names.clone()), (&[][..], ["two", "one"].map(String::from)));
}

#[test]
fn sav_has_the_row_first() {
    let text = "10\r\n15\r\n2\r\n7 12\r\n0 1\r\n";
    let record = read(text);
    assert_eq!((line(&record).as_str(), record.size), ("m8b1", Size::new(15, 10).ok()));
    assert_eq!(write(&record, Format::Sav), text.as_bytes());
}

#[test]
fn binary_pos_is_in_doubt_until_its_writer_is_named() {
    let bytes = [3, 112, 1, 224];
    let record = read(bytes);
    assert_eq!((line(&record).as_str(), record.doubts()), ("h8a2o15", &[RecordDoubt::Transposed][..]));
    let told = read_with(bytes, ReadOptions { counts_along_rows: Some(true), ..named("") });
    assert_eq!((line(&told).as_str(), told.doubts()), ("h8b1o15", &[][..]));
    assert_eq!(read_with(b"\nabcdefghij", named("A.POS")).moves().len(), 10, "these bytes could be text");
    assert_eq!(line(&read_with("h8i7\n", named("a.pos"))), "h8i7");
    let cut = read_all(&bytes[..3], &named("a.pos")).unwrap_err();
    assert!(cut.to_string().starts_with("game 1: byte 3, move 3: the file ends"), "{cut}");
}

#[test]
fn a_binary_pos_that_starts_like_a_gzip_is_read() {
    let bytes: Vec<u8> = [0x1f, 0x8b].into_iter().chain((0..30).map(|place| 7 * place)).collect();
    assert_eq!(read_with(bytes, named("a.pos")).moves().len(), 31);
}

#[test]
fn playok_names_seats_and_the_last_stone_tells_their_colours() {
    let games = read_all(PLAYOK, &ReadOptions::default()).unwrap();
    let summary = |game: &Record| (line(game), game.names.join(" "), game.result);
    assert_eq!(summary(&games[0]), ("a15b15c15d15e15".into(), "two one".into(), WHITE_WINS));
    assert_eq!(summary(&games[1]), ("a19b19c19d19".into(), "one two".into(), WHITE_WINS));
    assert!(games[0].to_sgf().contains("DT[2026-06-22]"));
    assert_eq!(
        summary(&read(PLAYOK.replace("3. d1 e1 ", ""))),
        ("a15b15c15".into(), "two one".into(), WHITE_WINS)
    );
    assert_eq!(line(&read("1. a1 b1 2. c1 white 3. -- d1 1-0")), "a15b15c15d15");
}

#[test]
fn rif_games_are_joined_with_their_tables_gzipped_or_not() {
    for content in [RIF.as_bytes().to_vec(), gzip(RIF.as_bytes())] {
        let games = read_all(content, &ReadOptions::default()).unwrap();
        let headers: Vec<_> = games.iter().map(|game| (game.rule.unwrap(), game.result)).collect();
        assert_eq!(
            headers,
            [(Rule::Renju, WHITE_WINS), (Rule::Standard, Some(Outcome::Draw)), (Rule::Renju, BLACK_WINS)]
        );
        assert_eq!(outline(games[0].root()), "h8 h7 h9 h10 i7 a15=5A b15=5A");
        assert!(
            games[0].to_sgf().contains("PB[Black]PW[White O'Stone]RE[W+]GC[A & B &big;]EV[Open [A\\]]RO[3]")
        );
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    assert_faults(&[
        ("Piskvorky 15x15\n8,8,0\n9,x,0\n", "line 3, move 2: this is not a move"),
        ("Piskvorky 15x15\n8,8,0\noops\n9,9,0\n", "line 3, move 2: this is not a move"),
        ("Piskvorky 15x15\n8;8;0\n", "line 2, move 1: this is not a move"),
        ("Piskvorky 15x15\n8,8,0\n10,1", "line 3, move 2: the file ends"),
        ("Piskvorky 15x15\n8,8,0\nB,2,0\none\ntwo\n0", "line 3, move 2: this is not a move"),
        (&RIF.replace('\n', "\r").replace("0.5", "2"), "game 2: line 9: bresult"),
        ("(;GM[4]\r;B[hh]\r\n;W[ig]\r?)", "line 4: '?' is out of place"),
        ("Piskvorky 40x40\n", "line 1: each side"),
        ("one\ntwo\n1,1,5\n2,2", "line 4, move 2: this is not a move"),
        ("15\n15\n3\n7 7\n7 8\n", "line 5, move 3: the file ends"),
        ("15\n15\n1\n7 7\n7 8\n", "line 5: it has more moves than the 1"),
        ("15\n15\n1\n7 15\n", "line 4, move 1: this is not a row and a column"),
        (&PLAYOK.replace("c1 black", "z1 black"), "game 1: line 8, move 3: z1 is off the 15x15 board"),
        (&PLAYOK.replace("0-1", ""), "game 2: line 12: the file ends before the game's result"),
        (&RIF.replace("h6", "6h"), "game 1: line 6, move 4: \"6h\" is not a point"),
        (&RIF.replace("0.5", "2"), "game 2: line 9: bresult"),
        (&RIF.replace("</database>", ""), "line 14: the file ends before its closing tag"),
        (&RIF.replace("</games>", "</game>"), "line 11: "),
    ]);
    let packed = gzip(RIF.as_bytes());
    assert!(fault(&packed[..100]).starts_with("byte 100: the gzip is damaged"));
}

pub(super) const CCGC: &str =
    "Round 1\n{[C5][甲][B team][后手胜][2025.08.01 9:30 Hefei][Cup];B(H,8)MARK[1];W(A,1);\nb(o，15)}\n";

#[test]
fn a_contest_record_has_players_a_result_and_rows_from_the_bottom() {
    let games = read_all(CCGC.repeat(2), &named("")).unwrap();
    assert_eq!((games.len(), line(&games[1]), games[1].result), (2, "h8a15o1".into(), WHITE_WINS));
    let sgf = games[0].to_sgf();
    assert!(sgf.contains("RU[4]PB[甲]PW[B team]RE[W+]DT[2025-08-01 9:30]PC[Hefei]EV[Cup]"), "{sgf}");
    assert_faults(&[
        (&CCGC.replace("b(o", "W(o"), "line 3, move 3: it is black's turn"),
        (&CCGC.replace("];W", "]W"), "line 2, move 1"),
        (&CCGC.replace("A,1", "A,16"), "move 2: a16 is off"),
        (&CCGC.replace('}', ""), "line 2: the file ends"),
    ]);
}

#[test]
fn a_mistyped_first_move_of_a_rec_is_no_name() {
    assert_faults(&[("one\ntwo\nl0,l0,5\n8,8,5\n", "line 3, move 1")]);
}
