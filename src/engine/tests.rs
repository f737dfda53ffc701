use std::time::Duration;

use super::*;
use crate::eval::Score;
use crate::game::testing::{game, point, points, random_game, setup};
use crate::game::{Act, OpeningRule, Symmetry};
use crate::game::{Color, Game, Mirrors, Outcome, Point, Rule, Setup, Size};
use crate::play::Play;
use crate::search::{Limits, Report, StopSignal, callbacks};

fn seeded(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_seed(seed);
    engine
}

fn choice(engine: &mut Engine, level: u8, setup: &Setup, limits: &Limits) -> Point {
    engine.search_at(Level::new(level).unwrap(), setup, limits, &mut ()).unwrap().best_move()
}

fn search(setup: &Setup, nodes: u64) -> Report {
    Engine::new().analyse(setup, &Limits::new().nodes(nodes), &mut ()).unwrap()
}

#[test]
fn it_takes_a_five_rather_than_block_one() {
    let (setup, marked) = setup(Rule::Standard, Color::White, ".XXXX. / OOOO?.");
    let report = search(&setup, 1000);
    assert_eq!((report.best_move(), report.score()), (marked[0], Score::win_in(1)));
}

#[test]
fn at_every_level_it_prefers_a_five_that_is_no_overline() {
    let moves = points("d8a1e8c1f8e1g8g1h5i1h6k1h7m1h9o1h10a15");
    for symmetry in Symmetry::all(Size::STANDARD) {
        let reflect = |point| symmetry.apply(point);
        let moves: Vec<_> = moves.iter().copied().map(reflect).collect();
        let setup = Game::from_moves(Rule::Renju, Size::STANDARD, &moves).unwrap().setup();
        for level in 1..=5 {
            let chosen = choice(&mut seeded(1), level, &setup, &Limits::new().nodes(1000));
            assert_eq!(chosen, reflect(point("c8")), "level {level}, {symmetry:?}");
        }
    }
}

#[test]
fn it_finds_a_double_three() {
    let report = search(&game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup(), 50_000);
    assert_eq!((report.best_move(), report.score()), (point("h8"), Score::win_in(5)));
}

#[test]
fn a_five_after_the_draw_limit_wins_for_neither_side() {
    // One engine serves for all, since what its table has learned under one limit must not mislead it under another.
    let mut engine = Engine::new();
    for (moves, result) in [
        ("f8a1g8o1h6a15h7o15", Score::win_in(5)),
        ("f8a1g8o1h8a15", Score::win_in(3)),
        ("f8a1g8b1h6c1h7o15h8", Score::loss_in(6)),
    ] {
        let game = game(Rule::Freestyle, moves);
        let five = game.moves().len() + result.plies().unwrap();
        let mut score =
            |limit| engine.search(&game, &Limits::new().nodes(50_000).draw_limit(limit)).unwrap().score();
        assert_eq!([five, five - 1, five].map(&mut score), [result, Score::DRAW, result], "{moves}");
    }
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
    let lines = Engine::new()
        .search(&game(Rule::Renju, "h8h9j10g7"), &Limits::new().depth(5).lines(3))
        .unwrap()
        .lines;
    assert!(lines.is_sorted_by_key(|line| -line.score));
    assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<std::collections::HashSet<_>>().len(), 3);
}

#[test]
fn several_threads_find_the_same_win() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    let report = engine.search(&game(Rule::Freestyle, "f8a1g8o1h6a15h7o15"), &Limits::new().depth(8));
    assert!(report.unwrap().score().is_win());
}

/// Plays on from a position where `winner` has a proven win. The loser gets the longer search.
fn play_out(mut game: Game, winner: Color, engine: &mut Engine) {
    let start = game.placed().to_vec();
    let mut defender = Engine::new();
    while game.outcome().is_none() {
        let player = if game.turn() == winner { &mut *engine } else { &mut defender };
        let report = player.analyse(&game.setup(), &Limits::new().nodes(30_000), &mut ()).unwrap();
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
            let score = engine.analyse(&game.setup(), &Limits::new().nodes(10_000), &mut ()).unwrap().score();
            if score.is_win() && score.plies() > Some(7) {
                long_wins += 1;
                let winner = game.turn();
                play_out(game, winner, &mut engine);
            }
        }
    }
}

#[test]
fn a_win_that_only_the_prover_finds_is_then_won_without_any_search() {
    let moves = "p7l8q8p6o8n7i7n8n9q6o6n5p9o7m9q5r4q9n6p5";
    let mut game = Game::from_moves(Rule::Freestyle, Size::new(20, 20).unwrap(), &points(moves)).unwrap();
    let mut engine = Engine::new();
    let report = engine.search(&game, &Limits::new().for_play().nodes(100_000)).unwrap();
    assert!(report.score().is_win() && report.is_settled);
    let mut line = game.clone();
    report.lines()[0].moves().iter().for_each(|&point| line.play(point).unwrap());
    let five = game.moves().len() + report.score().plies().unwrap();
    while game.outcome().is_none() {
        let best = if game.turn() == Color::Black {
            let report = engine.search(&game, &Limits::new().for_play().nodes(1)).unwrap();
            assert!(report.score() >= Score::win_in(five - game.moves().len()), "{:?}", game.moves());
            assert!(report.is_settled);
            report.best_move()
        } else {
            search(&game.setup(), 5000).best_move()
        };
        game.play(best).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
}

#[test]
fn the_spare_time_of_a_forced_move_finds_a_vct_that_the_score_does_not_promise() {
    let game = game(Rule::Freestyle, "i9j10l12i8k12h9i12h12g10i11k9h11h10g11f11j9k8k10j12");
    // A clock that starts tomorrow stands still, so that only the nodes end the search.
    let start = Some(web_time::Instant::now() + Duration::from_secs(86_400));
    let turn = Limits { start, ..Limits::new().for_play().time(Duration::from_secs(1)).nodes(40_000) };
    assert!(Engine::new().search(&game, &turn).unwrap().score().is_win());
    let clock = turn.clock(Duration::from_secs(5), Duration::ZERO);
    assert!(Engine::new().search(&game, &clock).unwrap().nodes() < 5000);
}

#[test]
fn no_depth_is_begun_once_the_monitor_has_seen_enough() {
    let setup = Setup::new(Rule::Freestyle, Size::STANDARD).after(&points("b2c4"));
    for enough in 1..=4 {
        let depth = std::cell::Cell::new(0);
        let mut monitor =
            crate::callbacks(|| depth.get() >= enough, |report: &crate::Report| depth.set(report.depth()));
        assert_eq!(Engine::new().analyse(&setup, &Limits::new(), &mut monitor).unwrap().depth(), enough);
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
        let mut judged = 0;
        while judged < if rule == Rule::Renju { 100 } else { 12 } {
            let mut game = random_game(&mut rng, rule, size, 1000);
            let stones = size.area() - rng.usize(2..=5);
            while game.placed().len() > stones {
                game.undo();
            }
            if size.area() - game.placed().len() > 6 {
                continue;
            }
            judged += 1;
            let score = match Engine::new().search(&game, &Limits::new().nodes(20_000)) {
                Err(SearchError::NoLegalMove) => Score::loss_in(1),
                report => report.unwrap().score(),
            };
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
    let mirrors = Mirrors::of(&game.setup());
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

#[test]
fn a_level_varies_its_play_with_the_seed_and_repeats_it_with_the_same() {
    for number in 1..=3 {
        let start = |seed| {
            let mut engine = seeded(seed);
            let mut game = game(Rule::Renju, "h8h9j10");
            for _ in 0..4 {
                game.play(choice(&mut engine, number, &game.setup(), &Limits::new())).unwrap();
            }
            game.placed().to_vec()
        };
        let first = start(0);
        assert_eq!(start(0), first);
        assert!((1..6).any(|seed| start(seed) != first), "level {number}");
    }
}

#[test]
fn a_weaker_level_keeps_to_the_limit_on_memory() {
    let (mut engine, limit) = (seeded(0), 70_000_000);
    engine.set_memory(limit);
    choice(&mut engine, 2, &game(Rule::Renju, "h8").setup(), &Limits::new().nodes(50_000_000));
    assert!(engine.weaker.unwrap().1.memory.table.bytes() < limit);
}

#[test]
fn no_level_gambles_with_a_win_or_a_forced_block() {
    for (number, seed) in (1..=5).flat_map(|number| (0..4).map(move |seed| (number, seed))) {
        let mut engine = seeded(seed);
        for drawing in ["X.OOO?. / ....... / X.....X", "OXXXX?"] {
            let (setup, marked) = setup(Rule::Freestyle, Color::White, drawing);
            let chosen = choice(&mut engine, number, &setup, &Limits::new().depth(2));
            assert_eq!(chosen, marked[0], "level {number} on {drawing}");
        }
    }
}

#[test]
fn among_endlessly_nested_double_threes_black_plays_a_surely_legal_point() {
    let mut setup = Setup::new(Rule::Renju, Size::LARGEST);
    for point in Size::LARGEST.points().filter(|point| (point.x() + 5 * point.y()) % 6 < 2) {
        setup.put(point, Color::Black).unwrap();
    }
    let best = search(&setup, 300).best_move();
    assert_eq!(Game::from_setup(setup).check(best), Ok(()));
}

#[test]
fn an_excluded_move_is_played_at_no_level() {
    let (setup, best) = (game(Rule::Freestyle, "f8a1g8o1h6a15h7o15").setup(), point("h8"));
    for level in 1..=5 {
        assert_ne!(choice(&mut seeded(1), level, &setup, &Limits::new().nodes(2000).exclude(&[best])), best);
    }
}

#[test]
fn the_mirror_image_of_an_excluded_win_is_played_in_its_place() {
    let game = game(Rule::Freestyle, "g8h1h8a15i8o15");
    for [excluded, image] in [["f8", "j8"], ["j8", "f8"]].map(|pair| pair.map(point)) {
        let limits = Limits::new().nodes(1000).merge_mirrors(true).exclude(&[excluded]);
        assert_eq!(Engine::new().search(&game, &limits).unwrap().best_move(), image);
    }
}

#[test]
fn the_policy_is_a_distribution_over_the_legal_moves_and_the_value_sees_a_lead() {
    let (game, mut engine) = (game(Rule::Renju, "f8a1g8a3h6a5h7o15"), Engine::new());
    let policy = engine.policy(&game.setup());
    let mut points: Vec<Point> = policy.iter().map(|&(point, _)| point).collect();
    assert!(points[0].distance(point("h8")) <= 3 && policy.is_sorted_by(|one, other| one.1 >= other.1));
    points.sort();
    assert_eq!(points, game.legal_moves());
    assert!((policy.iter().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-3);
    assert!(engine.evaluate(&game.setup()).winning_chance() > 0.7);
}

fn opening(opening_rule: OpeningRule, steps: &str) -> Play {
    let mut play = Play::with_opening(opening_rule, Rule::Renju, Size::STANDARD).unwrap();
    steps.split_whitespace().for_each(|word| play.act(word.parse().unwrap()).unwrap());
    play
}

#[test]
fn it_takes_a_whole_turn_in_any_opening_at_any_step_even_when_stopped() {
    let mut signal = StopSignal::new();
    signal.stop();
    let (mut engine, mut rng) = (seeded(3), fastrand::Rng::with_seed(3));
    for opening_rule in OpeningRule::ALL.repeat(3) {
        let mut play = opening(opening_rule, "");
        while play.due().is_some() {
            let mut taken = play.clone();
            for act in engine.choose(&play, Level::FULL, &Limits::new(), &mut signal) {
                assert_eq!((taken.actor(), taken.act(act)), (play.actor(), Ok(())));
            }
            assert_ne!(taken.actor(), play.actor());
            play.act(rng.choice(play.legal_acts()).unwrap()).unwrap();
        }
    }
}

#[test]
fn in_a_game_the_search_is_told_the_draw_limit() {
    let play = Play::new(game(Rule::Freestyle, "f8a1g8o1h6a15h7o15"));
    let sees_a_win = |limit| {
        let (play, mut is_won) = (play.clone().with_draw_limit(limit), false);
        let mut monitor = callbacks(|| false, |report: &Report| is_won |= report.score().is_win());
        Engine::new().choose(&play, Level::FULL, &Limits::new().nodes(20_000), &mut monitor);
        drop(monitor);
        is_won
    };
    assert_eq!([None, Some(12)].map(sees_a_win), [true, false]);
}

#[test]
fn it_takes_the_better_side_of_an_uneven_opening() {
    use OpeningRule::{Soosyrv8, Swap2, Taraguchi10};
    for (opening_rule, steps, expected) in [
        (Swap2, "h8 a1 i8", "black"),
        (Swap2, "a1 h8 o15", "white"),
        (Soosyrv8, "h8 h9 i9", "black"),
        (Soosyrv8, "h8 h9 i9 white a1 2", "black"),
        (Soosyrv8, "h8 h9 i9 white a1", "8"),
        (Soosyrv8, "h8 h9 i9 white g7 3 black i8 o15 j9", "o15"),
        (Taraguchi10, "h8 white h9 black i8 white e11", "ten-offers"),
    ] {
        let (opening, limits) = (opening(opening_rule, steps), Limits::new().nodes(5000));
        let chosen = seeded(1).choose(&opening, Level::FULL, &limits, &mut ());
        assert_eq!(chosen[0], expected.parse::<Act>().unwrap(), "{opening_rule} {steps}");
    }
}
