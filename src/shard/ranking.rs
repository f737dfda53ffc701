//! The empty points in order of a rough merit, so that a likely move can be stored as a small number.
//!
//! Stored games can be read only with exactly this order. So it owes nothing to the engine, and none of its
//! numbers may change without a new version of the formats.

use crate::game::{Direction, Point, Size};

/// What a window of five points gives each of them, by how many stones it holds, if all are of one side.
const OWN: [i32; 6] = [0, 6, 20, 40, 4000, 0];
const ENEMY: [i32; 6] = [0, 4, 18, 50, 2000, 0];
/// What each step away from the last move costs, and each from the move before.
const DISTANCE: [i32; 2] = [6, 4];
const FAR: usize = 5;

/// A point's key is its merit times this, less its place in the board's rows, so that equal merits go row by row.
const PLACES: i32 = 1024;
/// Taken from the key of a point with a stone, which puts it below every empty one.
const TAKEN: i32 = 1 << 30;

pub struct Ranking {
    size: Size,
    empty_points: usize,
    /// Each side's stones in the window that starts at a point, by direction.
    windows: Vec<[[u8; 2]; 4]>,
    /// Each point's key by the windows alone, with the first player to move and with the second.
    window_keys: [Vec<i32>; 2],
    recent: [Point; 2],
    mover: usize,
}

impl Ranking {
    pub fn new(size: Size) -> Ranking {
        let keys: Vec<i32> = (0..size.area() as i32).map(|place| -place).collect();
        Ranking {
            size,
            empty_points: size.area(),
            windows: vec![[[0; 2]; 4]; size.area()],
            window_keys: [keys.clone(), keys],
            recent: [size.centre(); 2],
            mover: 0,
        }
    }

    /// How many empty points come before this one.
    pub fn rank(&self, point: Point) -> u32 {
        let keys = self.keys();
        let own = keys[self.place(point)];
        keys.iter().filter(|&&key| key > own).count() as u32
    }

    pub fn point(&self, rank: u32) -> Option<Point> {
        let rank = Some(rank as usize).filter(|&rank| rank < self.empty_points)?;
        let key = *self.keys().select_nth_unstable(self.size.area() - 1 - rank).1;
        let place = (-key).rem_euclid(PLACES) as usize;
        self.size.point_at(place % self.size.width(), place / self.size.width())
    }

    fn place(&self, point: Point) -> usize {
        point.y() * self.size.width() + point.x()
    }

    /// The few near points gain what they cost less than the far ones, which gives the same order.
    fn keys(&self) -> Vec<i32> {
        let (mut keys, width) = (self.window_keys[self.mover].clone(), self.size.width());
        let near = |middle: usize, end: usize| middle.saturating_sub(FAR - 1)..end.min(middle + FAR);
        for (stone, cost) in self.recent.into_iter().zip(DISTANCE) {
            for y in near(stone.y(), self.size.height()) {
                for x in near(stone.x(), width) {
                    let distance = x.abs_diff(stone.x()).max(y.abs_diff(stone.y()));
                    keys[y * width + x] += PLACES * cost * (FAR - distance) as i32;
                }
            }
        }
        keys
    }

    pub fn play(&mut self, stone: Point) {
        for direction in Direction::ALL {
            let mut line = Vec::with_capacity(9);
            line.extend(
                (-4..=4).filter_map(|n| self.size.step(stone, direction, n)).map(|point| self.place(point)),
            );
            for window in line.windows(5) {
                let stones = &mut self.windows[window[0]][direction as usize];
                let before = worth(*stones);
                stones[self.mover] += 1;
                let after = worth(*stones);
                for (mover, keys) in self.window_keys.iter_mut().enumerate() {
                    window.iter().for_each(|&place| keys[place] += PLACES * (after[mover] - before[mover]));
                }
            }
        }
        let place = self.place(stone);
        self.window_keys.iter_mut().for_each(|keys| keys[place] -= TAKEN);
        self.empty_points -= 1;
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

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;

    /// The slow twin: the order as it is defined, worked out from the stones alone.
    fn in_order(size: Size, stones: &[Point]) -> Vec<Point> {
        let mut merits = vec![0; Point::INDICES];
        for (start, direction) in size.points().flat_map(|point| Direction::ALL.map(|each| (point, each))) {
            let window: Vec<Point> = (0..5).filter_map(|n| size.step(start, direction, n)).collect();
            let count =
                |side| stones.iter().skip(side).step_by(2).filter(|stone| window.contains(stone)).count();
            if window.len() == 5 {
                let gain = worth([count(0) as u8, count(1) as u8])[stones.len() % 2];
                window.iter().for_each(|point| merits[point.index()] += gain);
            }
        }
        let recent = |age| stones.iter().rev().nth(age).copied().unwrap_or(size.centre());
        let cost = |point: Point, age: usize| DISTANCE[age] * point.distance(recent(age)).min(FAR) as i32;
        let mut empty: Vec<Point> = size.points().filter(|point| !stones.contains(point)).collect();
        empty.sort_by_key(|&point| Reverse(merits[point.index()] - cost(point, 0) - cost(point, 1)));
        empty
    }

    #[test]
    fn the_order_is_the_defined_one_after_every_stone() {
        let mut rng = fastrand::Rng::with_seed(24);
        for size in ["5", "6x13", "15x7", "26"].map(|text| text.parse::<Size>().unwrap()) {
            let (mut ranking, mut stones) = (Ranking::new(size), Vec::new());
            for _ in 0..size.area().min(80) {
                let order = in_order(size, &stones);
                for (rank, &point) in (0..).zip(&order) {
                    assert_eq!((ranking.rank(point), ranking.point(rank)), (rank, Some(point)));
                }
                assert_eq!(ranking.point(order.len() as u32), None);
                let among = if rng.bool() { order.len().min(3) } else { order.len() };
                stones.push(order[rng.usize(..among)]);
                ranking.play(stones[stones.len() - 1]);
            }
        }
    }
}
