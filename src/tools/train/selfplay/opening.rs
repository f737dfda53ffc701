//! Where training games begin. The network must judge whatever opening it is given, so they are of several kinds, and
//! need not be very even.

use fastrand::Rng;

use super::League;
use super::policy::sample_move;
use crate::engine::Engine;
use crate::game::{Game, Point};
use crate::search::Limits;
use crate::threats::Position;
use crate::tools::random_opening::random_stones;

const TEMPERATURE: f32 = 1.6;
/// How far the expected result may be from a half. It widens with each refusal, since some kinds are never even.
const TOLERANCE: f32 = 0.2;
const WIDENING: f32 = 0.01;

#[derive(Clone, Copy)]
enum OpeningKind {
    /// Random stones close together, as a tournament's openings are.
    Clustered,
    /// Plausible moves after a random start.
    Plausible,
    /// Plausible moves from the centre, as people play.
    Central,
    /// Three stones anywhere, as a swap2 opener may lay them.
    Scattered,
}

pub fn varied_opening(engine: &mut Engine, rng: &mut Rng, league: League, nodes: u64) -> Game {
    let kind = match rng.u32(..100) {
        0..45 => OpeningKind::Clustered,
        45..80 => OpeningKind::Plausible,
        80..90 => OpeningKind::Central,
        _ => OpeningKind::Scattered,
    };
    let mut tolerance = TOLERANCE;
    engine.clear();
    loop {
        let game = propose(kind, engine, rng, league);
        let report = engine.search(&game, &Limits::new().nodes(nodes / 8));
        if report.is_ok_and(|report| (report.score().chance() - 0.5).abs() < tolerance) {
            return game;
        }
        tolerance += WIDENING;
    }
}

fn propose(kind: OpeningKind, engine: &Engine, rng: &mut Rng, League { rule, size }: League) -> Game {
    let (first, stones): (Vec<Point>, usize) = match kind {
        OpeningKind::Clustered => {
            let count = rng.usize(2..=8);
            return random_stones(rng, rule, size, count);
        }
        OpeningKind::Plausible => (random_stones(rng, rule, size, 2).placed().to_vec(), rng.usize(4..=12)),
        OpeningKind::Central => (vec![size.centre()], rng.usize(4..=12)),
        OpeningKind::Scattered => (rng.choose_multiple(size.points(), 3), 3),
    };
    let mut game = Game::from_moves(rule, size, &first).expect("three different points are legal");
    let mut position = Position::new(&game.setup());
    while game.placed().len() < stones
        && let Some(point) = sample_move(engine, &mut position, rng, TEMPERATURE, &[])
        && game.play(point).is_ok()
    {
        position.commit(point);
    }
    if game.outcome().is_some() {
        game.undo();
    }
    game
}
