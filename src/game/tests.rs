//! Whole games: set-ups, passes, undo and the ways to end.

use super::testing::{game, point, random_game, setup};
use super::*;

#[test]
fn a_five_ends_the_game_and_undo_reopens_it() {
    let mut game = game(Rule::Standard, "a1a2b1b2c1c2d1d2e1");
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
    assert_eq!(
        (game.play(point("e2")), game.pass()),
        (Err(IllegalMove::GameOver), Err(IllegalMove::GameOver))
    );
    assert_eq!(game.legal_moves(), []);
    assert_eq!(game.undo(), Some(Move::Stone(point("e1"))));
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_refused_move_says_why() {
    let game = game(Rule::Renju, "f8a1g8a3h6a5h7a7");
    assert_eq!(game.check(point("p1")), Err(IllegalMove::OffBoard));
    assert_eq!(game.check(point("a1")), Err(IllegalMove::Occupied));
    assert_eq!(game.check(point("h8")), Err(IllegalMove::Forbidden(Foul::DoubleThree)));
    assert_eq!(game.forbidden_points(), [(point("h8"), Foul::DoubleThree)]);
    assert_eq!(game.legal_moves().len(), 225 - 8 - 1);
}

#[test]
fn a_point_off_the_board_holds_nothing_and_takes_nothing() {
    let mut setup = Setup::new(Rule::Renju, Size::STANDARD);
    assert_eq!(setup.put(point("z26"), Color::Black), Err(IllegalMove::OffBoard));
    assert_eq!((setup.stone(point("z26")), setup.remove(point("z26"))), (None, None));
}

#[test]
fn passes_hand_over_the_move_and_end_nothing() {
    let mut game = game(Rule::Renju, "h8");
    for turn in [Color::Black, Color::White, Color::Black] {
        game.pass().unwrap();
        assert_eq!((game.turn(), game.outcome()), (turn, None));
    }
    game.play(point("h9")).unwrap();
    assert_eq!((game.stone(point("h9")), game.is_plain()), (Some(Color::Black), false));
}

#[test]
fn a_set_up_that_holds_a_winning_line_is_over_whoever_is_to_move() {
    let outcome = |rule, turn, drawing| Game::from_setup(setup(rule, turn, drawing).0).outcome();
    for turn in Color::BOTH {
        assert_eq!(outcome(Rule::Renju, turn, "OOOOO"), Some(Outcome::Win(Color::White)));
        assert_eq!(outcome(Rule::Renju, turn, "XXXXXX"), None);
        assert_eq!(outcome(Rule::Caro, turn, "OXXXXXO"), None);
        assert_eq!(outcome(Rule::Standard, turn, "XXXXX / OOOOO"), Some(Outcome::Win(!turn)));
    }
}

/// Fills the board in a pattern with no five and no foul, until the referee stops the game.
fn fill(rule: Rule, side: usize) -> Game {
    let size = Size::new(side, side).unwrap();
    let mut game = Game::new(rule, size);
    for point in size.points() {
        if game.ending(game.usual_draw_limit()).is_none() {
            if game.turn() != Color::BOTH[(point.x() / 2 + point.y()) % 2] {
                game.pass().unwrap();
            }
            game.play(point).unwrap();
        }
    }
    game
}

#[test]
fn the_referee_draws_renju_with_25_points_left_from_15x15_up() {
    for (rule, side, stones) in [
        (Rule::Renju, 15, 200),
        (Rule::Renju, 20, 375),
        (Rule::Renju, 6, 36),
        (Rule::Renju, 14, 196),
        (Rule::Freestyle, 16, 256),
    ] {
        let game = fill(rule, side);
        assert_eq!(
            (game.ending(game.usual_draw_limit()).map(Ending::outcome), game.placed().len()),
            (Some(Outcome::Draw), stones)
        );
    }
}

#[test]
fn the_referees_draw_is_no_rule_of_the_game_and_binds_no_puzzle() {
    let game = fill(Rule::Renju, 15);
    assert_eq!((game.outcome(), game.legal_moves().len()), (None, 25));
    assert_eq!(Game::from_setup(game.setup()).usual_draw_limit(), None);
}

#[test]
fn undo_retraces_any_game_from_any_set_up() {
    let mut rng = fastrand::Rng::with_seed(1);
    let size = Size::new(7, 6).unwrap();
    for rule in Rule::ALL.repeat(20) {
        let mut start = random_game(&mut rng, rule, size, 12).setup();
        if rng.bool() {
            start.set_turn(!start.turn());
        }
        let mut game = Game::from_setup(start);
        let mut earlier = Vec::new();
        while game.outcome().is_none() && earlier.len() < 60 {
            earlier.push(game.clone());
            assert_eq!(game.mover(game.moves().len()), game.turn());
            let stone = rng.choice(game.legal_moves()).filter(|_| rng.u8(..5) > 0);
            game.make(stone.map_or(Move::Pass, Move::Stone)).unwrap();
            assert_eq!(Game::from_setup(game.setup()).outcome(), game.outcome());
        }
        while let Some(before) = earlier.pop() {
            game.undo();
            assert_eq!((&game, game.setup().recent), (&before, before.setup().recent));
        }
        assert_eq!(game.undo(), None);
    }
}
