use fastrand::Rng;

use super::*;
use crate::eval::Score;
use crate::game::testing::random_game;
use crate::game::{Rule, Size};

/// Games of every rule and shape of board, with every kind of turn, and scores that the codec keeps exactly.
pub fn random_games(count: u32) -> Vec<PlayedGame> {
    let mut rng = Rng::with_seed(22);
    let game = |number| {
        let (rule, size) =
            (rng.choice(Rule::ALL).unwrap(), Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap());
        let length = rng.usize(..60);
        let mut opening = random_game(&mut rng, rule, size, length).placed().to_vec();
        let moves = opening.split_off(rng.usize(..=opening.len()));
        let turn = |place: usize| {
            let best = moves[if rng.bool() { place } else { rng.usize(place..moves.len()) }];
            let score =
                rng.choice([Score::DRAW, Score::estimate(-36), Score::estimate(135), Score::LIKELY_WIN]);
            Turn {
                played: moves[place],
                label: score.filter(|_| rng.u8(..5) > 0).map(|score| Label { best, score }),
            }
        };
        let turns = (0..moves.len()).map(turn).collect();
        PlayedGame { number: number * 3, rule, size, outcome: rng.choice(OUTCOMES).unwrap(), opening, turns }
    };
    (0..count).map(game).collect()
}

#[test]
fn a_shard_gives_back_its_games_in_the_order_of_their_numbers() {
    let games = random_games(200);
    let reversed: Vec<PlayedGame> = games.iter().rev().cloned().collect();
    assert_eq!(read(&write("origin", &reversed)).unwrap(), ("origin".into(), games));
}

#[test]
fn games_that_are_passed_over_leave_the_others_as_they_are() {
    let mut games = random_games(40);
    let bytes = write("origin", &games);
    let wanted = open(&bytes, |game| game.rule == Rule::Renju).unwrap().1.map(Result::unwrap);
    games.retain(|game| game.rule == Rule::Renju);
    assert!(!games.is_empty() && wanted.eq(games));
}

#[test]
fn any_bits_are_refused_or_are_a_game_on_empty_points() {
    let mut rng = Rng::with_seed(23);
    let mut read = 0;
    for game in random_games(300) {
        let mut writer = bits::BitWriter::default();
        codec::encode(&game, 0, &mut writer);
        let mut bytes = writer.into_bytes();
        *rng.choice(&mut bytes).unwrap() = rng.u8(..);
        let ranked = RankedGame::read(&mut bits::BitReader::new(&bytes), 0);
        let Ok(game) = ranked.and_then(|game| game.decode()) else { continue };
        let mut empty: Vec<_> = game.size.points().collect();
        for stone in game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played)) {
            empty.swap_remove(empty.iter().position(|&point| point == stone).unwrap());
        }
        read += 1;
    }
    assert!((1..300).contains(&read));
}
