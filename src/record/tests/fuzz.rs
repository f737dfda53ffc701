//! Damages good files at random and reads them. Each reader gets a few hundred cases, or with
//! `SENTE_FUZZ_SECONDS=600` as many as fit in that time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::others::{CCGC, PLAYOK, RIF, gzip};
use super::*;
use crate::record::sgf::SgfTree;

const CASES: u64 = 400;
/// A case takes well under a millisecond.
const HANG: Duration = Duration::from_secs(60);

/// Bytes that mean something in one format or another.
const PIECES: &str = "(|)|;|[|]|\\|:|,|.|-|\n|\r| |\"|<|>|&|/|#|0|-1|15|26|27|255|99999999999999999999|(;|B[|W[tt]|W[]|\
    AB[aa:zz]|AE[hh]|PL[W]|SZ[5]|SZ[26:5]|GM[1]SZ[19]|CA[Big5]|CA[ISO-2022-JP]|RU[4]|RE[B]|LB[zz:]|MA[aa]|C[1ms]|5A[aa]|\
    {|}|XE[1]|XP[B+R]|ｈ８|pass|white|resign|1-0|1.|z26|--|Piskvorky 9x9|homo-|<game>|</game>|<move>|&#0;|<![CDATA[|[Black \"|黑|\u{feff}|\0";

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..=bytes.len());
    let end = bytes.len().min(at + rng.usize(1..24));
    let (removed, inserted) = match rng.u8(..12) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..end, Vec::new()),
        2 => (at..at, bytes[at..end].repeat(if rng.u8(..20) == 0 { 1100 } else { rng.usize(1..4) })),
        3 => (at..at, bytes[rng.usize(..=at)..at].iter().copied().take(200).collect()),
        4..=7 => {
            let changed =
                bytes.get(at).map_or(0, |byte| if rng.bool() { byte ^ 1 << rng.u8(..8) } else { rng.u8(..) });
            (at..end.min(at + 1), vec![changed])
        }
        _ => {
            let piece = PIECES.split('|').nth(rng.usize(..PIECES.split('|').count())).unwrap();
            (at..if rng.bool() { at } else { end }, piece.into())
        }
    };
    bytes.splice(removed, inserted);
}

fn random_options(rng: &mut Rng, file_name: &str) -> ReadOptions {
    if rng.u8(..3) > 0 {
        return named(file_name);
    }
    ReadOptions {
        rule: rng.choice(Rule::ALL).filter(|_| rng.bool()),
        size: Size::new(rng.usize(..30), rng.usize(..30)).ok(),
        rows: if rng.bool() { Rows::Top } else { Rows::Bottom },
        encoding: rng.choice(["gbk", "utf-16le", "latin1"]).filter(|_| rng.u8(..4) == 0).map(String::from),
        joins_lines: Some(rng.bool()).filter(|_| rng.bool()),
        ..named(file_name)
    }
}

/// Returns whether the file had a game that is legal.
fn check(bytes: &[u8], options: &ReadOptions) -> bool {
    let _ = SgfTree::parse(&String::from_utf8_lossy(bytes));
    let games = RecordFile::new(bytes, options).map(|file| file.records().take(20).collect());
    let mut has_game = false;
    for game in games.unwrap_or_else(|error| vec![Err(error)]) {
        match game {
            Ok(record) => has_game |= check_record(&record),
            Err(error) => {
                let is_placed = error.place().line.or(error.place().byte).is_some();
                assert!(is_placed || *error.kind() == RecordErrorKind::NoGame, "no place in: {error}");
                assert!(!error.to_string().contains(char::is_control), "{:?}", error.to_string());
            }
        }
    }
    has_game
}

/// Whatever is read can be replayed or says where it cannot, and reads the same once it is written.
fn check_record(record: &Record) -> bool {
    let Ok(sgf) = record.write(Format::Sgf, &WriteOptions::default()) else {
        assert!(record.nodes().any(|node| node.made() == Some(point("t20").into())));
        return false;
    };
    let sgf = String::from_utf8(sgf).unwrap();
    let again = read(&sgf);
    assert_eq!(
        (again.moves(), again.nodes().count(), &again.stones),
        (record.moves(), record.nodes().count(), &record.stones),
        "{sgf}"
    );
    let written = [Format::Psq, Format::List, Format::RenLib, Format::Sav]
        .map(|format| (format, record.write(format, &WriteOptions::default())));
    let replayed = match record.replay() {
        Ok(replayed) => replayed,
        Err(error) => {
            assert!(
                matches!(error.kind(), RecordErrorKind::Illegal(..) | RecordErrorKind::UnknownRule(_)),
                "{error}"
            );
            return false;
        }
    };
    assert_eq!(again.outcome(), Ok(replayed.outcome()), "{sgf}");
    record.rule_doubt(&replayed);
    for (format, bytes) in written {
        record.losses(format);
        let Ok(bytes) = bytes else { continue };
        // A list of no moves is an empty line, and set-up stones can lengthen a line past the limit.
        match Record::read(&bytes) {
            // RenLib cannot say that a game stops before its line does.
            Ok(_) if format == Format::RenLib && record.nodes().any(RecordNode::is_end) => {}
            Ok(again) => assert!(again.moves().ends_with(&record.moves()), "{format}"),
            Err(error) => assert!(
                bytes == b"\n" || matches!(error.kind(), RecordErrorKind::TooLarge { .. }),
                "{format}: {error}"
            ),
        }
    }
    true
}

fn fuzz(file_name: &'static str, sample: fn(&mut Rng) -> Vec<u8>) {
    let seconds = std::env::var("SENTE_FUZZ_SECONDS").ok().map(|seconds| seconds.parse().unwrap());
    let (start, (sender, cases)) = (Instant::now(), channel());
    // The cases run on a thread of their own, so that this one can name a case that never returns.
    let worker = std::thread::spawn(move || {
        let has_time =
            |&case: &u64| seconds.map_or(case < CASES, |seconds| start.elapsed().as_secs() < seconds);
        let (mut run, mut accepted, mut good) = (0, 0, Vec::new());
        for case in (0..).take_while(has_time) {
            let rng = &mut Rng::with_seed(case);
            if case % 16 == 0 {
                good = sample(rng);
                assert!(check(&good, &named(file_name)), "{}", good.escape_ascii());
            }
            let mut bytes = good.clone();
            let (changes, options) = (rng.usize(1..4).pow(2).div_ceil(2), random_options(rng, file_name));
            (0..changes).for_each(|_| mutate(rng, &mut bytes));
            sender.send(case).unwrap();
            let checked = catch_unwind(AssertUnwindSafe(|| check(&bytes, &options)));
            accepted += u64::from(
                checked.unwrap_or_else(|_| panic!("case {case}, {options:?}: {}", bytes.escape_ascii())),
            );
            run += 1;
        }
        (run, accepted)
    });
    let mut last = 0;
    loop {
        match cases.recv_timeout(HANG) {
            Ok(case) => last = cases.try_iter().last().unwrap_or(case),
            Err(RecvTimeoutError::Timeout) => panic!("case {last} hangs"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    let (run, accepted) = worker.join().unwrap();
    println!("{file_name}: {run} cases, of which {accepted} had a legal game");
    assert!(accepted < run, "the damage does nothing");
}

fn study(rng: &mut Rng) -> Record {
    let rule = rng.choice(Rule::ALL).unwrap();
    random_study(rng, rule, Size::STANDARD)
}

fn one_of(rng: &mut Rng, samples: &[&str]) -> Vec<u8> {
    samples[rng.usize(..samples.len())].into()
}

#[test]
fn sgf() {
    fuzz("a.sgf", |rng| {
        let written = study(rng).to_sgf();
        let foreign = "(;GM[1]CA[gb2312]SZ[15]RU[RIF]RE[W+R]5A[aa]AB[aa:ab]AW[cc]PL[W]W[hh]B[];C[5ms](;W[ig])(;C[x];B[jj]);)";
        let book = "(;AW[oo](;AB[aa];W[bb](;XE[1])(;B[cc]C[x]))(;B[dd])(;C[y](;AB[ee])(;AE[oo];W[ff])))";
        one_of(rng, &[&written, &written.repeat(2), foreign, book, "(;GM[1]SZ[19];B[ab];W[aa];B[jj];W[ba])"])
    });
}

#[test]
fn psq() {
    fuzz("1_2_3_1.psq", |rng| {
        [&write(&study(rng), Format::Psq)[..], &one_of(rng, &["", "2,Freestyle15\r\n"])].concat()
    });
}

#[test]
fn rec() {
    fuzz("a.rec", |rng| one_of(rng, &["one\r\ntwo\r\n10,10,703\r\n9,9,15\r\n10,9,0\r\n0,19,31\r\n-1\r\n"]));
}

#[test]
fn list() {
    fuzz("a.txt", |rng| {
        let plain = line(&study(rng));
        let typed = [
            "Title\n1. h8 i9\n2. h7 pass\n3. f8 1-0\n1. h8 h9",
            "Black h8\nWhite i9 resigns",
            "7,7 8,8\n9,9\n\n7,7 1,1\n",
            "{a}\n黑ｈ８ {b\nc} 白i9\n{d}\nhttps://www.gomocalc.com/#/h8h9",
        ];
        one_of(rng, &[&plain, "h8i7\nh8h9 # two\nh8_i9，h7", typed[0], typed[1], typed[2], typed[3]])
    });
}

#[test]
fn renlib() {
    fuzz("a.lib", |rng| write(&random_study(rng, Rule::Renju, Size::STANDARD), Format::RenLib));
}

#[test]
fn sav() {
    fuzz("a.sav", |rng| write(&study(rng), Format::Sav));
}

#[test]
fn binary_pos() {
    fuzz("a.pos", |rng| {
        let game = random_game(rng, Rule::Freestyle, Size::STANDARD, 60);
        let moves = game.placed().iter().map(|point| (15 * point.x() + point.y()) as u8);
        [game.placed().len() as u8].into_iter().chain(moves).collect()
    });
}

#[test]
fn rif() {
    fuzz("a.rif", |_| RIF.into());
}

#[test]
fn gzipped() {
    fuzz("a.rif.gz", |_| gzip(RIF.as_bytes()));
}

#[test]
fn playok() {
    fuzz("a.txt", |_| PLAYOK.into());
}

#[test]
fn ccgc() {
    fuzz("a.txt", |_| CCGC.into());
}
