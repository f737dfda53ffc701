use super::{Scratch, mirrored};
use crate::game::testing::game;
use crate::game::{Color, Game, Outcome, Rule, Size};
use crate::record::Record;
use crate::tools::book::visits::OUTCOMES;
use crate::tools::book::{Added, Filter, Importer, Tally, Trust};

impl Scratch {
    fn add(&self, records: &[Record]) -> Added {
        let mut importer = Importer::new(self);
        for record in records {
            importer.add_game(record, &record.game().unwrap(), record.outcome().unwrap()).unwrap();
        }
        importer.commit().unwrap();
        importer.added()
    }
}

fn sgf(header: &str, moves: &str) -> Record {
    Record::read(format!("(;GM[4]{header}{moves})").as_bytes()).unwrap()
}

const MOVES: &str = ";B[hh];W[ig];B[gi];W[ki]";

#[test]
fn every_position_of_every_game_is_found_as_a_search_through_all_of_them_would() {
    let (mut rng, book, size) = (fastrand::Rng::with_seed(28), Scratch::new(), Size::new(5, 5).unwrap());
    let mut played = Vec::new();
    for number in 0..60 {
        let mut game = Game::new(Rule::Standard, size);
        for _ in 0..rng.usize(1..7) {
            let middle = game.legal_moves().into_iter().filter(|point| point.distance(size.centre()) < 2);
            game.make(rng.choice(Vec::from_iter(middle)).unwrap().into()).unwrap();
        }
        let mut record = Record::from(&game);
        (record.names[0], record.result) = (format!("player {number}"), rng.choice(OUTCOMES).unwrap());
        played.push((game, record));
    }
    let records: Vec<Record> = played.iter().map(|(_, record)| record.clone()).collect();
    assert_eq!(records.chunks(25).map(|batch| book.add(batch).games).sum::<u64>(), 60);

    let form =
        |game: &Game, count: usize| Some(game.start().after(game.placed().get(..count)?).canonical().0);
    for (mut game, _) in played.iter().step_by(2).cloned() {
        while let (image, count) = (mirrored(&mut rng, &game).0, game.moves().len())
            && game.undo().is_some()
        {
            let tally_of = |wanted: &[&Game]| {
                let mut tally = Tally::default();
                let passes = |game: &Game, part: &Game| {
                    form(game, part.moves().len()) == form(part, part.moves().len())
                };
                let games = played.iter().filter(|(game, _)| wanted.iter().all(|part| passes(game, part)));
                games.for_each(|(_, record)| tally.count(record.result));
                tally
            };
            let page = book.page(&image);
            assert_eq!((page.tally, page.games.len() as u32), (tally_of(&[&image]), page.tally.games()));
            assert_eq!(book.game_at(page.games[0].id, &image.setup()).unwrap().1, count);
            let going_on = played
                .iter()
                .filter(|(game, _)| game.moves().len() > count && form(game, count) == form(&image, count));
            assert_eq!(
                page.moves.iter().map(|found| found.tally.games() as usize).sum::<usize>(),
                going_on.count()
            );
            for found in &page.moves {
                let mut next = image.clone();
                next.play(found.point).unwrap();
                assert!((1..=tally_of(&[&image, &next]).games()).contains(&found.tally.games()));
            }
        }
    }
}

#[test]
fn a_game_counts_once_however_much_each_copy_tells() {
    let (book, start) = (Scratch::new(), game(Rule::Freestyle, "h8"));
    let mirrored = ";B[hh];W[gg];B[ii];W[ei]";
    let copies =
        [sgf("", MOVES), sgf("PB[Ann]PW[Bo]RE[W+R]", mirrored), sgf("PB[ANN]EV[Cup]DT[2019-05-01]", MOVES)];
    assert_eq!(book.add(&copies[..1]).games, 1);
    assert_eq!(book.add(&copies), Added { known_games: 3, ..Added::default() });
    let page = book.page(&start);
    assert_eq!(page.tally, Tally { white: 1, ..Tally::default() });
    let record = book.game_at(page.games[0].id, &start.setup()).unwrap().0;
    assert_eq!(
        (&record.names, record.result),
        (&["Ann".into(), "Bo".into()], Some(Outcome::Win(Color::White)))
    );
    assert_eq!(record.property("EV").unwrap(), "Cup");

    let others = [sgf("PB[Cy]", MOVES), sgf("PB[Ann]DT[2020]", MOVES), sgf("RU[renju]", MOVES)];
    assert_eq!(
        (book.add(&others).games, book.add(&others).games, book.page(&start).tally.games()),
        (3, 0, 3)
    );
    let copy = Scratch::new();
    assert_eq!([0, 1].map(|_| copy.merge(&book, "", Trust::Estimates).unwrap().0.games), [4, 0]);
    assert_eq!(copy.page(&start), book.page(&start));
}

#[test]
fn filters_match_words_in_any_order_and_take_them_as_text() {
    let book = Scratch::new();
    book.add(&[
        sgf("PB[Ants Soosõrv]PW[Bo]EV[World Cup]DT[1999-08-01]", MOVES),
        sgf("PB[Bo]PW[100% O'Neil]EV[Open]DT[20190102]", MOVES),
        sgf("PB[Cy]PW[Di]", MOVES),
    ]);
    let count = |player: &str, event: &str, years: Option<&str>| {
        let years = years.map(|text| Filter::parse_years(text).unwrap());
        let filter = Filter { player: player.into(), event: event.into(), years };
        book.look_up(&game(Rule::Freestyle, "h8"), &filter, 0)
            .unwrap()
            .moves
            .first()
            .map_or(0, |found| found.tally.games())
    };
    assert_eq!(
        [count("SOOSÕRV, ants", "", None), count("bo", "", None), count("bo", "cup", None)],
        [1, 2, 1]
    );
    assert_eq!([count("%", "", None), count("o'n", "", None), count("_", "", None)], [1, 1, 0]);
    assert_eq!(["2019", "1990-2019", "2000-", "-1998"].map(|years| count("", "", Some(years))), [1, 2, 1, 0]);
    assert!(["x", "2019-2015", "1-2-3"].iter().all(|text| Filter::parse_years(text).is_err()));
}

#[test]
fn a_round_or_a_date_parts_two_games_with_the_same_moves() {
    let headers = ["RO[1]DT[2001]", "RO[7]", "RO[1]DT[2001-8-1]", "RO[1]DT[20010801]", "RO[1]DT[2001-08-05]"];
    let book = Scratch::new();
    assert_eq!(headers.map(|header| book.add(&[sgf(header, MOVES)]).games), [1, 1, 0, 0, 1]);
}

#[test]
fn every_copys_comments_and_variations_are_kept_with_the_game() {
    let book = Scratch::new();
    let copies = [
        ";B[hh]C[one];W[ig]C[a rather long comment, and then some more]",
        ";B[hh]C[two](;W[gg]LB[gf:A])(;W[fh]C[or])",
    ];
    book.add(&[0, 1, 1].map(|copy| sgf("PB[Ann]", copies[copy])));
    let sgf = book.game_at(1, &game(Rule::Freestyle, "").setup()).unwrap().0.to_sgf();
    for part in ["C[one\ntwo]", "rather long", "LB[if:A]", "W[jh]C[or]"] {
        assert_eq!(sgf.matches(part).count(), 1, "{part} in {sgf}");
    }
}
