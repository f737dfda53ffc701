//! Balanced openings. From the empty board the first player wins, so such games teach and measure little.

use fastrand::Rng;

use crate::engine::Engine;
use crate::game::{Game, Point, Rule, Size};
use crate::search::Limits;
use crate::threats::{Force, Position};

/// Draws random openings until searches of growing length, up to `nodes`, put the expected result within `tolerance`
/// of a half. The tolerance slowly widens, so that this ends even on a board where nothing is even.
pub fn balanced_opening(
    engine: &mut Engine,
    rng: &mut Rng,
    rule: Rule,
    size: Size,
    nodes: u64,
    mut tolerance: f32,
) -> Game {
    loop {
        tolerance *= 1.002;
        let count = rng.usize(2..=8);
        let game = random_stones(rng, rule, size, count);
        engine.clear();
        let mut passes = |nodes, slack| {
            let report = engine.search(&game, &Limits::new().nodes(nodes));
            report.is_ok_and(|report| (report.score().chance() - 0.5).abs() < tolerance + slack)
        };
        if passes(nodes / 64, 0.15) && passes(nodes / 8, 0.07) && passes(nodes, 0.0) {
            return game;
        }
    }
}

/// A few stones in a small box, none of which makes a three. The box may lie anywhere: it is the edge that
/// cancels black's lead.
pub fn random_stones(rng: &mut Rng, rule: Rule, size: Size, count: usize) -> Game {
    loop {
        let mut span = |side: usize| {
            let length = rng.usize(4..=7).min(side);
            let start = rng.usize(..=side - length);
            start..start + length
        };
        let (columns, rows) = (span(size.width()), span(size.height()));
        let points: Vec<Point> =
            (0..count).map(|_| Point::new(rng.usize(columns.clone()), rng.usize(rows.clone()))).collect();
        if let Ok(game) = Game::from_moves(rule, size, &points) {
            let position = Position::new(&game.setup());
            if !position.can_make(Force::Four, game.turn()) && !position.can_make(Force::Four, !game.turn()) {
                return game;
            }
        }
    }
}
