use std::time::Duration;

use super::*;
use crate::eval::Score;
use crate::game::testing::{game, point, points, random_game, setup};
use crate::game::{Color, Game, Outcome, Rule, Size};

fn search(setup: &Setup, nodes: u64) -> Report {
    Engine::new().think(setup, &Request::nodes(nodes), &mut ()).unwrap()
}

#[test]
fn it_takes_a_five_rather_than_block_one() {
    let (setup, marked) = setup(Rule::Standard, Color::White, ".XXXX. / OOOO?.");
    let report = search(&setup, 1000);
    assert_eq!((report.best_move(), report.score()), (marked[0], Score::win_in(1)));
}

#[test]
fn it_finds_a_double_three() {
    let report = search(&game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup(), 50_000);
    assert_eq!((report.best_move(), report.score()), (point("h8"), Score::win_in(5)));
}

#[test]
fn when_lost_it_plays_the_longest_defence() {
    // Black has two open threes. White's one four puts the end off by two plies.
    let report = search(&game(Rule::Freestyle, "f8a1g8b1h6c1h7o15h8").setup(), 50_000);
    assert!(points("d1e1").contains(&report.best_move()));
    assert_eq!(report.score(), Score::loss_in(6));
}

#[test]
fn extra_lines_have_different_moves_in_order_of_merit() {
    let request = Request { extra_lines: 2, depth: Some(5), ..Request::default() };
    let lines =
        Engine::new().think(&game(Rule::Renju, "h8h9j10g7").setup(), &request, &mut ()).unwrap().lines;
    assert!(lines.is_sorted_by_key(|line| -line.score));
    assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<std::collections::HashSet<_>>().len(), 3);
}

#[test]
fn several_threads_find_the_same_win() {
    let mut engine = Engine::new();
    engine.threads = 3;
    let request = Request { depth: Some(8), ..Request::default() };
    assert!(
        engine
            .think(&game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup(), &request, &mut ())
            .unwrap()
            .score()
            .is_win()
    );
}

/// Plays on from a position where `winner` has a proven win. The loser gets the longer search.
fn play_out(mut game: Game, winner: Color, engine: &mut Engine) {
    let start = game.placed().to_vec();
    let mut defender = Engine::new();
    while game.outcome().is_none() {
        let player = if game.turn() == winner { &mut *engine } else { &mut defender };
        let report = player.think(&game.setup(), &Request::nodes(30_000), &mut ()).unwrap();
        assert!(game.turn() == winner || !report.score().is_win(), "both sides win after {start:?}");
        game.play(report.best_move()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{} after {start:?}", game.rule());
}

#[test]
fn announced_wins_are_won_under_the_plain_rules() {
    let mut rng = fastrand::Rng::with_seed(5);
    for rule in Rule::ALL {
        let mut long_wins = 0;
        while long_wins < 8 {
            let length = rng.usize(10..30);
            let game = random_game(&mut rng, rule, Size::new(12, 12).unwrap(), length);
            let mut engine = Engine::new();
            let score = engine.think(&game.setup(), &Request::nodes(10_000), &mut ()).unwrap().score();
            if score.is_win() && score.plies() > Some(7) {
                long_wins += 1;
                let winner = game.turn();
                play_out(game, winner, &mut engine);
            }
        }
    }
}

/// The mover's half points with perfect play, by the plain rules.
fn perfect_result(game: &mut Game) -> u8 {
    let mover = game.turn();
    if let Some(outcome) = game.outcome() {
        return outcome.half_points(mover);
    }
    let mut best = 0;
    for point in game.setup().board.empty_points().collect::<Vec<_>>() {
        if game.play(point).is_ok() {
            best = best.max(2 - perfect_result(game));
            game.undo();
        }
    }
    best
}

#[test]
fn the_last_moves_of_a_game_are_judged_as_the_plain_rules_judge_them() {
    let mut rng = fastrand::Rng::with_seed(17);
    let size = Size::new(8, 8).unwrap();
    for rule in Rule::ALL {
        for _ in 0..if rule == Rule::Renju { 150 } else { 15 } {
            let mut game = random_game(&mut rng, rule, size, 1000);
            let stones = size.area() - rng.usize(2..=5);
            while game.placed().len() > stones {
                game.undo();
            }
            if size.area() - game.placed().len() > 6 {
                continue;
            }
            let score = search(&game.setup(), 20_000).score();
            let expected = perfect_result(&mut game);
            assert_eq!(
                (score.is_win(), score.is_loss()),
                (expected == 2, expected == 0),
                "{rule} {:?}",
                game.placed()
            );
        }
    }
}

#[test]
fn mirror_images_take_one_line_only_when_asked_to() {
    let game = game(Rule::Freestyle, "h8h9h10h7");
    let mirrors = crate::search::Mirrors::of(game.board());
    let distinct = |merges| {
        let limits = Limits::new().depth(4).lines(4).merge_mirrors(merges);
        let report = Engine::new().search(&game, &limits).unwrap();
        let moves = report.lines().iter().map(|line| mirrors.images(line.first_move()));
        moves.collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(distinct(true), 4);
    assert!(distinct(false) < 4);
}

#[test]
fn an_interrupted_search_reports_the_lines_of_its_last_complete_depth() {
    let game = game(Rule::Freestyle, "h8i9");
    for nodes in (1..=12).map(|step| step * 700) {
        let mut complete = Vec::new();
        let limits = Limits::new().nodes(nodes).lines(3);
        let report = Engine::new().search_with(&game, &limits, |report| complete = report.lines().to_vec());
        assert_eq!(report.unwrap().lines(), complete, "{nodes} nodes");
    }
}

#[test]
fn a_signal_stops_a_search_that_has_no_other_limit() {
    let signal = StopSignal::new();
    let limits = Limits::new().stop_on(&signal).time(Duration::MAX).clock(Duration::MAX, Duration::MAX);
    let stop_at_three = |report: &Report| {
        if report.depth() == 3 {
            signal.stop();
        }
    };
    let report = Engine::new().search_with(&game(Rule::Renju, "h8h9"), &limits, stop_at_three).unwrap();
    assert!((3..8).contains(&report.depth()));
}

#[test]
fn a_finished_game_has_no_best_move() {
    let won = game(Rule::Standard, "a1a2b1b2c1c2d1d2e1");
    assert_eq!(Engine::new().search(&won, &Limits::new()).unwrap_err(), SearchError::GameOver);
}
