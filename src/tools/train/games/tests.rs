//! Both kinds of file, whole, cut and damaged.

use std::fs;

use fastrand::Rng;

use super::*;
use crate::eval::Score;
use crate::game::testing::{point, points};
use crate::game::{Outcome, Rule, Size};
use crate::shard::tests::random_games;

fn parse(bytes: &[u8]) -> anyhow::Result<file::Contents> {
    file::parse(bytes)
}

fn sample(number: u32, last_score: Score) -> PlayedGame {
    let turns =
        vec![Turn::searched(point("a1"), Score::estimate(-36)), Turn::searched(point("o15"), last_score)];
    PlayedGame {
        number,
        rule: Rule::Caro,
        size: Size::STANDARD,
        outcome: Outcome::Draw,
        opening: points("h8i9"),
        turns,
    }
}

#[test]
fn a_shard_cut_or_damaged_anywhere_is_refused() {
    let whole = shard::write("origin", &random_games(4));
    for place in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[place] ^= 16;
        assert!(parse(&damaged).is_err() && parse(&whole[..place]).is_err(), "byte {place}");
    }
    let cause = |bytes: &[u8]| parse(bytes).err().unwrap().to_string();
    assert!(
        cause(&whole[..40]).contains("cut short") && cause(&[&whole[..], b"\n"].concat()).contains("longer")
    );
}

const VERSION_1: &[u8] =
    b"sente-games 1\nany\n\x07\0\0\0\x09\x0f\x0f\x01\x02\0\x02\0\x07\x07\x08\x08\0\0\xdc\xff\x0e\x0e\x27\x75";

#[test]
fn version_1_stays_readable() {
    assert_eq!(parse(VERSION_1).unwrap().games, [sample(7, Score::win_in(9))]);
}

#[test]
fn a_file_cut_anywhere_in_a_game_resumes_after_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let games = [0, 1, 2].map(|number| sample(number, Score::LIKELY_WIN));
    let add = |game| {
        GameFile::open(&path, "same").unwrap().0.append(game).unwrap();
        fs::read(&path).unwrap()
    };
    let (one, two) = (add(&games[0]), add(&games[1]));
    for kept in one.len()..two.len() {
        assert_eq!(parse(&two[..kept]).unwrap().is_cut, kept > one.len());
        fs::write(&path, &two[..kept]).unwrap();
        assert_eq!(parse(&add(&games[2])).unwrap().games, [games[0].clone(), games[2].clone()]);
    }
    assert!(
        format!("{:#}", GameFile::open(&path, "same and more").err().unwrap()).contains("other settings")
    );
}

#[test]
fn damage_to_any_game_of_a_growing_file_is_told_from_a_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let mut file = GameFile::open(&path, "any").unwrap().0;
    let header = fs::read(&path).unwrap().len();
    random_games(3).iter().for_each(|game| file.append(game).unwrap());
    let whole = fs::read(&path).unwrap();
    for place in header..whole.len() {
        let mut damaged = whole.clone();
        damaged[place] ^= 16;
        assert!(
            parse(&damaged).is_err_and(|error| error.to_string().ends_with("is damaged")),
            "byte {place}"
        );
    }
}

#[test]
fn a_file_of_games_is_judged_by_its_content_however_large_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "sente-games 1\nany\n").unwrap();
    file.as_file().set_len(1 << 27).unwrap();
    assert!(holds_games(file.path()));
    assert!(format!("{:#}", read_games(file.path()).err().unwrap()).contains("game 1 is damaged"));
}

#[test]
fn damage_to_version_1_is_refused_or_still_a_legal_game() {
    let mut rng = Rng::with_seed(6);
    let whole = [VERSION_1, &VERSION_1["sente-games 1\nany\n".len()..]].concat();
    let refused = (0..2000).filter(|_| {
        let mut bytes = whole.clone();
        *rng.choice(&mut bytes).unwrap() = rng.u8(..);
        parse(&bytes).is_err()
    });
    assert!(refused.count() > 1000);
}
