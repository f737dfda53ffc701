//! The one kind of win that the checker finds for itself: a VCF in which each four uses the stone of the one
//! before, or blocks a four. Such a chain leaves so few moves that the search needs no table.

use super::grid::Grid;
use super::zone::Zone;
use crate::game::{Color, Point};

/// A search that has tried this many fours gives up. A real one takes a few dozen.
pub const MOST_FOURS: u32 = 2000;

pub struct Chain<'a> {
    pub grid: &'a mut Grid,
    pub attacker: Color,
    /// Is told of the chain that is found.
    pub zone: &'a mut Zone,
    pub fours_left: u32,
}

impl Chain<'_> {
    /// The attacker's five, or else the first four of a chain that goes on from `previous`.
    pub fn find(&mut self, previous: Option<Point>) -> Option<Point> {
        if let Some(five) = self.grid.five(self.attacker) {
            return Some(five);
        }
        let four = match self.grid.blocks(!self.attacker) {
            Some(mut blocks) => blocks.find(|&block| self.wins_with(block)),
            None => self.winning_four(previous),
        }?;
        self.zone.note(self.grid, self.attacker);
        Some(four)
    }

    /// Points in several windows are tried first, since they soonest end the game.
    fn winning_four(&mut self, previous: Option<Point>) -> Option<Point> {
        let mut points = Vec::with_capacity(32);
        self.grid.strong(self.attacker, 3).for_each(|window| {
            if previous.is_none_or(|stone| window.points.contains(&stone)) {
                points.extend(window.points.into_iter().filter(|&point| self.grid.board().is_empty(point)));
            }
        });
        points.sort_unstable();
        let with = |is_double| points.chunk_by(Point::eq).filter(move |alike| (alike.len() > 1) == is_double);
        with(true).chain(with(false)).map(|alike| alike[0]).find(|&four| self.wins_with(four))
    }

    fn wins_with(&mut self, four: Point) -> bool {
        if self.fours_left == 0 || self.grid.is_foul(four, self.attacker) {
            return false;
        }
        self.fours_left -= 1;
        self.grid.put(four, self.attacker);
        let blocks = self.grid.blocks(self.attacker);
        let wins = blocks.is_some_and(|mut blocks| blocks.all(|block| self.beats(block, four)));
        if wins {
            self.zone.note_attack(self.grid, four, self.attacker);
        }
        self.grid.lift(four, self.attacker);
        wins
    }

    fn beats(&mut self, block: Point, four: Point) -> bool {
        if self.grid.is_foul(block, !self.attacker) {
            *self.zone = Zone::WHOLE;
            return true;
        }
        self.grid.put(block, !self.attacker);
        let wins = self.find(Some(four)).is_some();
        self.grid.lift(block, !self.attacker);
        wins
    }
}
