//! Measurements that take minutes. They are seeded and limited by nodes, so every machine gets the same figures:
//!
//! ```sh
//! cargo test --lib engine::strength -- --ignored --nocapture
//! ```

use std::collections::HashSet;

use fastrand::Rng;

use super::{Balance, Engine, Level, balanced_opening, opening_steps};
use crate::game::opening::{Opening, OpeningRule, Seat};
use crate::game::{Color, Game, Outcome, Point, Rule, Size};
use crate::search::Limits;

/// A game still undecided after this many moves counts as a draw.
const LONGEST_GAME: usize = 120;

fn seeded(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_seed(seed);
    engine
}

fn choose(engine: &mut Engine, level: u8, game: &Game, limits: &Limits) -> Option<Point> {
    Some(engine.search_at(Level::new(level)?, &game.setup(), limits, &mut ()).ok()?.best_move())
}

fn play_out(mut game: Game, mut choose: impl FnMut(&Game) -> Option<Point>) -> Outcome {
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        match choose(&game) {
            Some(point) => game.play(point).unwrap(),
            None => return Outcome::Win(!game.turn()),
        }
    }
    game.outcome().unwrap_or(Outcome::Draw)
}

/// Prints the games, given in half points, and returns their score as a percentage.
fn tally(title: &str, games: impl Iterator<Item = u8>) -> f64 {
    let mut counts = [0; 3];
    games.for_each(|half_points| counts[usize::from(half_points)] += 1);
    let [losses, draws, wins] = counts;
    let score = 50.0 * f64::from(2 * wins + draws) / f64::from(wins + draws + losses);
    println!("{title}: {wins} wins, {losses} losses, {draws} draws, {score:.1}%");
    score
}

#[test]
#[ignore = "plays 600 games"]
fn choosing_the_opening_steps_by_search_beats_choosing_them_at_random() {
    let (for_opening, for_move) = (Limits::new().nodes(30_000), Limits::new().nodes(3000));
    let scores = OpeningRule::ALL.map(|opening_rule| {
        let rule = if opening_rule == OpeningRule::Swap2 { Rule::Standard } else { Rule::Renju };
        let games = (0..200).map(|seed| {
            let (mut rng, seat) = (Rng::with_seed(seed), [Seat::First, Seat::Second][seed as usize % 2]);
            let mut opening = Opening::new(opening_rule, rule, Size::STANDARD).unwrap();
            while opening.due().is_some() {
                let steps = if opening.actor() == seat {
                    opening_steps(&mut seeded(rng.u64(..)), &opening, &for_opening, &mut ())
                } else {
                    vec![rng.choice(opening.legal_steps()).unwrap()]
                };
                steps.into_iter().for_each(|step| opening.apply(step).unwrap());
            }
            let mut engines = Color::BOTH.map(|_| Engine::new());
            let choose = |game: &Game| choose(&mut engines[game.turn().index()], 5, game, &for_move);
            play_out(opening.game().clone(), choose).half_points(opening.color_of(seat))
        });
        tally(&opening_rule.to_string(), games)
    });
    assert!(scores.iter().all(|&score| score >= 65.0));
}

#[test]
#[ignore = "plays 160 games"]
fn each_level_beats_the_one_below() {
    let full_strength = Limits::new().nodes(100_000);
    let balance = Balance { nodes: 10_000, tolerance: 0.08 };
    let opening = |seed| {
        let rule = [Rule::Freestyle, Rule::Renju][seed as usize % 2];
        balanced_opening(&mut Engine::new(), &mut Rng::with_seed(seed), rule, Size::STANDARD, balance)
    };
    let openings: Vec<Game> = (0..20).map(opening).collect();
    let scores = [2, 3, 4, 5].map(|number| {
        let games = (0..40).map(|seed| {
            let color = Color::BOTH[seed % 2];
            let mut engines = [0, 1].map(|_| seeded(seed as u64));
            let choose = |game: &Game| {
                let side = u8::from(game.turn() == color);
                choose(&mut engines[usize::from(side)], number - 1 + side, game, &full_strength)
            };
            play_out(openings[seed / 2].clone(), choose).half_points(color)
        });
        tally(&format!("level {number} against {}", number - 1), games)
    });
    assert!(scores.iter().all(|&score| score > 60.0));
}

/// The other side always answers the same position in the same way, as a person with a memorised line does.
#[test]
#[ignore = "plays 160 openings"]
fn the_first_ten_moves_are_rarely_the_same_even_as_mirror_images() {
    let size = Size::STANDARD;
    let mut is_varied = true;
    for (number, color) in (1..=4).flat_map(|number| Color::BOTH.map(|color| (number, color))) {
        let starts = (0..20).map(|seed| {
            let mut engine = seeded(seed);
            let mut game = Game::new(Rule::Freestyle, size);
            while game.moves().len() < 10 && game.outcome().is_none() {
                let point = if game.turn() == color {
                    choose(&mut engine, number, &game, &Limits::new())
                } else {
                    choose(&mut Engine::new(), 5, &game, &Limits::new().nodes(1000))
                };
                game.play(point.unwrap()).unwrap();
            }
            let image = |symmetry| game.placed().iter().map(|&point| size.reflect(point, symmetry)).collect();
            (0..size.symmetries()).map(image).collect::<Vec<Vec<Point>>>()
        });
        let starts: Vec<_> = starts.collect();
        let exact: HashSet<_> = starts.iter().map(|images| &images[0]).collect();
        let mirrored: HashSet<_> = starts.iter().map(|images| images.iter().min()).collect();
        println!(
            "level {number} as {color}: {} starts in 20, {} without mirrors",
            exact.len(),
            mirrored.len()
        );
        is_varied &= exact.len() >= 15 && mirrored.len() >= 10;
    }
    assert!(is_varied);
}
