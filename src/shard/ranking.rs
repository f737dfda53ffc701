//! The empty points in order of a rough merit, so that a likely move can be stored as a small number.
//!
//! Stored games can be read only with exactly this order. So it owes nothing to the engine, and none of its
//! numbers may change without a new version of the formats.

use std::cmp::Reverse;

use crate::game::{Direction, Point, Size};

/// What a window of five points gives each of them, by how many stones it holds, if all are of one side.
const OWN: [i32; 6] = [0, 6, 20, 40, 4000, 0];
const ENEMY: [i32; 6] = [0, 4, 18, 50, 2000, 0];
/// What each step away from the last move costs, and each from the move before.
const DISTANCE: [i32; 2] = [6, 4];
const FAR: usize = 5;

pub struct Ranking {
    size: Size,
    empty: Vec<Point>,
    /// Each side's stones in the window that starts at a point, by direction.
    windows: Vec<[[u8; 2]; 4]>,
    /// What the windows give a point, with the first player to move and with the second.
    merits: Vec<[i32; 2]>,
    recent: [Point; 2],
    mover: usize,
}

impl Ranking {
    pub fn new(size: Size) -> Ranking {
        Ranking {
            size,
            empty: size.points().collect(),
            windows: vec![[[0; 2]; 4]; Point::INDICES],
            merits: vec![[0; 2]; Point::INDICES],
            recent: [size.centre(); 2],
            mover: 0,
        }
    }

    /// How many empty points come before this one.
    pub fn rank(&self, point: Point) -> u32 {
        let place = self.place(point);
        self.empty.iter().filter(|&&other| self.place(other) < place).count() as u32
    }

    pub fn point(&self, rank: u32) -> Option<Point> {
        let mut places: Vec<_> = self.empty.iter().map(|&point| self.place(point)).collect();
        let rank = Some(rank as usize).filter(|&rank| rank < places.len())?;
        Some(places.select_nth_unstable(rank).1.1)
    }

    /// Equal merits go row by row.
    fn place(&self, point: Point) -> (Reverse<i32>, Point) {
        let cost = |age: usize| DISTANCE[age] * point.distance(self.recent[age]).min(FAR) as i32;
        (Reverse(self.merits[point.index()][self.mover] - cost(0) - cost(1)), point)
    }

    pub fn play(&mut self, stone: Point) {
        for direction in Direction::ALL {
            let line: Vec<Point> = (-4..=4).filter_map(|n| self.size.step(stone, direction, n)).collect();
            for window in line.windows(5) {
                let stones = &mut self.windows[window[0].index()][direction as usize];
                let before = worth(*stones);
                stones[self.mover] += 1;
                let after = worth(*stones);
                for point in window {
                    let merit = &mut self.merits[point.index()];
                    *merit = [0, 1].map(|mover| merit[mover] + after[mover] - before[mover]);
                }
            }
        }
        self.empty.retain(|&point| point != stone);
        (self.recent, self.mover) = ([stone, self.recent[0]], 1 - self.mover);
    }
}

/// What a window with these stones is worth to either mover.
fn worth(stones: [u8; 2]) -> [i32; 2] {
    match stones.map(usize::from) {
        [first, 0] => [OWN[first], ENEMY[first]],
        [0, second] => [ENEMY[second], OWN[second]],
        _ => [0, 0],
    }
}
