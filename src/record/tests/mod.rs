//! The readers and writers from outside, by the bytes that go in and come out.

mod editing;
mod fuzz;
mod limits;
mod lists;
mod others;
mod renlib;
mod sgf;

use super::*;
use crate::game::testing::{point, points, random_game};
use crate::game::{Color, Move, Outcome, Rows, Rule, Size};

const BLACK_WINS: Option<Outcome> = Some(Outcome::Win(Color::Black));
const WHITE_WINS: Option<Outcome> = Some(Outcome::Win(Color::White));

fn read(content: impl AsRef<[u8]>) -> Record {
    Record::read(content.as_ref()).unwrap()
}

fn read_all(content: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Vec<Record>, RecordError> {
    RecordFile::new(content.as_ref(), options)?.records().collect()
}

fn read_with(content: impl AsRef<[u8]>, options: ReadOptions) -> Record {
    read_all(content, &options).unwrap().remove(0)
}

fn named(file_name: &str) -> ReadOptions {
    ReadOptions { file_name: file_name.to_owned(), ..ReadOptions::default() }
}

fn write(record: &Record, format: Format) -> Vec<u8> {
    record.write(format, &WriteOptions::default()).unwrap()
}

/// The first error in reading and replaying all of a file.
fn fault(content: impl AsRef<[u8]>) -> String {
    let games = read_all(content, &ReadOptions::default());
    games.and_then(|games| games.iter().try_for_each(|game| game.game().map(drop))).unwrap_err().to_string()
}

/// The main line of each game of a file, or `fault`.
fn games_or_faults(content: &str) -> Vec<String> {
    let file = RecordFile::new(content, &ReadOptions::default()).unwrap();
    file.records().map(|game| game.map_or("fault".to_owned(), |game| line(&game))).collect()
}

#[track_caller]
fn assert_faults(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        assert!(fault(text).contains(cause), "{text}: {}", fault(text));
    }
}

/// The main line as `h8i7passf10`.
fn line(record: &Record) -> String {
    record.moves().iter().map(Move::to_string).collect()
}

fn moves(text: &str) -> Vec<Move> {
    points(text).into_iter().map(Move::Stone).collect()
}

/// The tree with all that is written on it, as in `h8"comment" i7=label *j9 (i7)(j9)`.
fn outline(node: RecordNode) -> String {
    let mut out = node.made().map(|made| made.to_string()).unwrap_or_default();
    out.extend(
        Some(node.comment()).filter(|comment| !comment.is_empty()).map(|comment| format!("{comment:?}")),
    );
    let labels = node.labels().map(|(point, label)| format!(" {point}={label}"));
    let mut notes: Vec<String> = labels.chain(node.marks().map(|point| format!(" *{point}"))).collect();
    notes.sort();
    out.extend(notes);
    match node.children().collect::<Vec<_>>()[..] {
        [] => {}
        [only] => out += &format!(" {}", outline(only)),
        ref several => out.extend(several.iter().map(|&child| format!(" ({})", outline(child)))),
    }
    out.trim().to_owned()
}

const AWKWARD: [&str; 11] = [
    "",
    "a]b\\",
    "(;B[aa])",
    "黑 方",
    "7",
    "8,8,1",
    "Piskvorky 9x9",
    "<script>",
    "a:b",
    "CA[Big5]",
    "one\ntwo\n\nfour",
];

/// Random lines with passes, comments, labels and marks. Its main line is legal.
fn random_study(rng: &mut fastrand::Rng, rule: Rule, size: Size) -> Record {
    let mut record = Record::from(&random_game(rng, rule, size, 12));
    let all: Vec<_> = size.points().collect();
    for _ in 0..rng.usize(..12) {
        let mut line = rng.choice(record.nodes().collect::<Vec<_>>()).unwrap().moves();
        let [first, second, third] = [(); 3].map(|()| all[rng.usize(..all.len())]);
        if line != record.moves() && rng.bool() {
            line.push(if rng.u8(..5) == 0 { Move::Pass } else { first.into() });
        }
        let child = record.add_line(&line).id();
        let child = record.node(child).first_child().and_then(|child| child.made()?.point());
        let own = line.last().and_then(|made| made.point());
        let mut node = record.add_line(&line);
        node.set_comment(rng.choice(AWKWARD).unwrap());
        node.set_label(child.filter(|_| rng.bool()).unwrap_or(second), rng.choice(AWKWARD).unwrap());
        node.set_mark(own.filter(|_| rng.bool()).unwrap_or(third), rng.bool());
    }
    record
}

#[test]
fn the_main_line_survives_every_format_and_everything_survives_sgf() {
    let mut rng = fastrand::Rng::with_seed(15);
    for rule in Rule::ALL.repeat(20) {
        let size = Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap();
        let mut record = random_study(&mut rng, rule, size);
        record.names = [0, 1].map(|_| rng.choice(&AWKWARD[..10]).unwrap().to_string());
        let (first, time) = (record.moves()[0], Some(std::time::Duration::from_millis(rng.u64(1..9999))));
        record.add_line(&[first]).set_time(time);

        let again = read(record.to_sgf());
        assert_eq!((outline(again.root()), again.to_sgf()), (outline(record.root()), record.to_sgf()));
        assert_eq!((again.rule, again.size), (Some(rule), Some(size)));
        for format in [Format::Sgf, Format::Psq, Format::List, Format::Sav] {
            let games = read_all(write(&record, format), &ReadOptions::default()).unwrap();
            assert_eq!((games.len(), games[0].moves()), (1, record.moves()), "{format}");
            if matches!(format, Format::Sgf | Format::Psq) {
                assert_eq!(
                    (&games[0].names, games[0].main_line().next().unwrap().time()),
                    (&record.names, time)
                );
            }
        }
    }
}

#[test]
fn each_format_says_what_it_cannot_hold() {
    let record = read("(;RU[RIF]PB[a]RE[B+R]DT[2026]LB[aa:x];B[hh]C[5ms\nfine]BM[1]MA[bb](;W[ig])(;W[aa]))");
    let lost = |format| record.losses(format).join(", ");
    assert_eq!(lost(Format::Sgf), "the file's own name for the rule");
    assert_eq!(
        lost(Format::RenLib),
        "move times, the SGF property DT, the players' names, the stated result, which moves are mistakes"
    );
    assert!(lost(Format::Psq).starts_with(
        "comments, labels, marks, the SGF property DT, the rule, the stated result, variations"
    ));
}

#[test]
fn a_format_without_a_set_up_gets_moves_that_lead_to_it_or_refuses() {
    let puzzle = read("(;AB[aa][bb]AW[cc]PL[W];W[dd])");
    assert_eq!(write(&puzzle, Format::List), b"a1c3b2d4\n");
    assert_eq!(line(&read(write(&puzzle, Format::Psq))), "a1c3b2d4");
    assert!(puzzle.losses(Format::Sav)[0].starts_with("the set-up"));

    let uneven = read("(;RU[renju]AB[aa][bb]PL[B];B[dd])");
    assert_eq!(write(&uneven, Format::List), b"a1passb2passd4\n");
    assert_eq!(read(write(&uneven, Format::RenLib)).game().unwrap().setup(), uneven.game().unwrap().setup());
    for format in [Format::Psq, Format::Sav, Format::Rif] {
        let error = uneven.write(format, &WriteOptions::default()).unwrap_err();
        assert!(matches!(error.kind(), RecordErrorKind::Unwritable(_)), "{error}");
    }
}

#[test]
fn a_last_move_that_is_a_foul_loses_the_game() {
    let replayed = read("(;RU[4];B[fg];W[aa];B[gg];W[ac];B[he];W[ae];B[hf];W[ag];B[hg])").replay().unwrap();
    assert_eq!(replayed.describe(Rows::Bottom), "white wins, as black's h9 is forbidden (double three)");
}

/// Renju on a board of this side, played without a five or a foul until this many points are left.
fn long_renju(side: usize, left: usize) -> Record {
    let size = Size::new(side, side).unwrap();
    let (black, white): (Vec<_>, Vec<_>) = size.points().partition(|p| (p.x() / 2 + p.y()) % 2 == 0);
    let line = black.into_iter().zip(white).flat_map(|(black, white)| [black.into(), white.into()]);
    let mut record = Record { rule: Some(Rule::Renju), size: Some(size), ..Record::default() };
    record.add_line(&line.take(side * side - left).collect::<Vec<_>>());
    record
}

#[test]
fn a_stated_result_outranks_the_draw_at_25_empty_points() {
    for side in [15, 16] {
        assert_eq!(long_renju(side, 26).outcome(), Ok(None));
        let mut record = long_renju(side, 25);
        assert_eq!(record.outcome(), Ok(Some(Outcome::Draw)));
        record.result = WHITE_WINS;
        assert_eq!(
            read(record.to_sgf()).replay().unwrap().describe(Rows::Top),
            "white wins, as the record states"
        );
    }
}

#[test]
fn a_five_outranks_the_stated_result() {
    assert_eq!(read("a1a2b1b2c1c2d1d2e1 0-1").outcome(), Ok(BLACK_WINS));
}

#[test]
fn a_missing_rule_is_in_doubt_only_if_it_changes_the_outcome() {
    let doubt = |text: &str| read(text).doubt_about_rule();
    assert_eq!(doubt("a1a2b1b2c1c2d1d2e1"), None);
    assert_eq!(doubt("a1a2b1b2c1c2e1e2f1h8d1"), Some(RecordDoubt::Rule(Rule::Standard, None)));
    assert_eq!(doubt("f8a1g8a3h6a5h7a7h8"), Some(RecordDoubt::Rule(Rule::Renju, WHITE_WINS)));
    assert_eq!(doubt("b1a1c1g1d1h8e1h9f1"), Some(RecordDoubt::Rule(Rule::Caro, None)));
}

#[test]
fn an_opening_is_stated_or_shown_by_its_missing_times() {
    let psq = |times: &[u32]| {
        let moves = (1..).zip(times).map(|(x, time)| format!("{x},1,{time}\n"));
        read(format!("Piskvorky 15x15\n{}", moves.collect::<String>())).opening_length()
    };
    assert_eq!(
        [psq(&[0, 0, 0, 90, 80, 0]), psq(&[0; 6]), psq(&[5, 0, 5]), psq(&[0, 0, 1, 0, 0, 0])],
        [3, 0, 0, 0]
    );
    assert_eq!(read("(;B[aa]C[opening move];W[bb]C[183ms])").opening_length(), 1);
    assert_eq!(read("(;OS[2];B[aa];W[bb]C[183ms])").opening_length(), 2);
}
