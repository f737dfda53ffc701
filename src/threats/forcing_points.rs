//! The points where each colour would make a four or better, with a log for taking changes back.

use std::ops::Range;

use super::pattern::Force;
use super::point_set::{PointSet, ones};
use crate::game::{Color, Point};

#[derive(Clone)]
pub(super) struct ForcingPoints {
    /// By colour: the points that make at least a four, at least a winning four, and five.
    sets: [[PointSet; 3]; 2],
    /// By point: a bit for each of those sets that it is in, white's in the upper half.
    memberships: [u8; Point::INDICES],
    /// The index of each point that changed, with the bits that did.
    log: Box<[(u16, u8)]>,
    logged: usize,
}

impl ForcingPoints {
    /// The log has room for `room` changes.
    pub fn new(room: usize) -> ForcingPoints {
        ForcingPoints {
            sets: Default::default(),
            memberships: [0; Point::INDICES],
            log: vec![(0, 0); room + 1].into(),
            logged: 0,
        }
    }

    #[inline]
    pub fn points(&self, force: Force, color: Color) -> &PointSet {
        &self.sets[color.index()][force as usize - 1]
    }

    #[inline]
    pub fn has(&self, point: Point) -> bool {
        self.memberships[point.index()] != 0
    }

    /// Files each point under what black and white would make there. Which points change is unpredictable, so
    /// the changes are logged without a branch, and applied afterwards.
    #[inline(always)]
    pub fn update(&mut self, points: impl Iterator<Item = (Point, [Force; 2])>) {
        let (start, mut end) = (self.logged, self.logged);
        for (point, forces) in points {
            let [black, white] = forces.map(|force| (1u8 << force as u8) - 1);
            let changed = self.memberships[point.index()] ^ (black | white << 4);
            self.log[end] = (point.index() as u16, changed);
            end += usize::from(changed != 0);
        }
        self.toggle(start..end);
        self.logged = end;
    }

    /// Where [`ForcingPoints::rewind`] returns to.
    #[inline]
    pub fn mark(&self) -> usize {
        self.logged
    }

    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        self.toggle(mark..self.logged);
        self.logged = mark;
    }

    pub fn clear(&mut self) {
        (self.sets, self.memberships, self.logged) = (Default::default(), [0; Point::INDICES], 0);
    }

    /// Makes the changes so far final.
    pub fn forget(&mut self) {
        self.logged = 0;
    }

    /// Makes or unmakes the changes in this part of the log.
    #[inline(always)]
    fn toggle(&mut self, places: Range<usize>) {
        for &(index, changed) in &self.log[places] {
            let point = Point::from_index(index.into());
            self.memberships[point.index()] ^= changed;
            for bit in ones(changed.into()) {
                self.sets[bit / 4][bit % 4].toggle(point);
            }
        }
    }
}
