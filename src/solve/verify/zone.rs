//! Which of the defender's moves have to be tried against a threat.
//!
//! A stone changes how a win by fours goes in three ways only: it takes a point that the attacker plays, it stands in or
//! beside a four, or it gives the defender a four. Against any slower threat, and wherever a foul plays a part, every
//! move is tried.

use super::grid::{Grid, Window};
use crate::game::{Color, Point};

/// It grows as the threat is checked. `None` is the whole board, which needs no more notes.
pub struct Zone(Option<Vec<Point>>);

impl Zone {
    pub const NOTHING: Zone = Zone(Some(Vec::new()));
    pub const WHOLE: Zone = Zone(None);

    /// Takes in a position on the way to the attacker's five.
    pub fn note(&mut self, grid: &Grid, attacker: Color) {
        if let Some(points) = &mut self.0 {
            let fours = Color::BOTH.into_iter().flat_map(|color| grid.strong(color, 4));
            points.extend(fours.flat_map(Window::points_and_ends));
            points.extend(grid.strong(!attacker, 3).flat_map(|window| window.points));
        }
    }

    /// The same, just after the attacker has played `stone`.
    pub fn note_attack(&mut self, grid: &Grid, stone: Point, attacker: Color) {
        match &mut self.0 {
            Some(points) if !grid.is_near_foul(stone, attacker) => points.push(stone),
            _ => *self = Zone::WHOLE,
        }
        self.note(grid, attacker);
    }

    /// Its empty points and those of `more`, row by row.
    pub fn with(self, more: impl Iterator<Item = Point>, grid: &Grid) -> Vec<Point> {
        let Some(mut points) = self.0 else { return grid.board().empty_points().collect() };
        points.extend(more);
        points.retain(|&point| grid.board().is_empty(point));
        points.sort_unstable();
        points.dedup();
        points
    }
}
