//! The points where each colour would make a four or better, with a log for taking changes back.

use super::point_set::PointSet;
use super::shape::Force;
use crate::game::{Color, Point};

#[derive(Clone)]
pub(super) struct Forcing {
    /// By colour: the points that make at least a four, at least a winning four, and five.
    sets: [[PointSet; 3]; 2],
    /// By point: a bit for each of those sets that it is in, white's in the upper half.
    memberships: [u8; Point::INDICES],
    /// Each point that changed, with the bits that did.
    log: Vec<(Point, u8)>,
}

impl Forcing {
    pub fn new() -> Forcing {
        Forcing { sets: Default::default(), memberships: [0; Point::INDICES], log: Vec::new() }
    }

    #[inline]
    pub fn points(&self, force: Force, color: Color) -> &PointSet {
        &self.sets[color.index()][force as usize - 1]
    }

    #[inline]
    pub fn has(&self, point: Point) -> bool {
        self.memberships[point.index()] != 0
    }

    /// Sorts the point into the sets for what black and white would make there.
    #[inline]
    pub fn update(&mut self, point: Point, forces: [Force; 2]) {
        let [black, white] = forces.map(|force| (1u8 << force as u8) - 1);
        let changed = self.memberships[point.index()] ^ (black | white << 4);
        if changed != 0 {
            self.log.push((point, changed));
            self.toggle(point, changed);
        }
    }

    /// Where [`Forcing::rewind`] returns to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        while self.log.len() > mark
            && let Some((point, changed)) = self.log.pop()
        {
            self.toggle(point, changed);
        }
    }

    /// Makes the changes so far final.
    pub fn forget(&mut self) {
        self.log.clear();
    }

    #[inline]
    fn toggle(&mut self, point: Point, mut changed: u8) {
        self.memberships[point.index()] ^= changed;
        while changed != 0 {
            let bit = changed.trailing_zeros() as usize;
            self.sets[bit / 4][bit % 4].toggle(point);
            changed &= changed - 1;
        }
    }
}
