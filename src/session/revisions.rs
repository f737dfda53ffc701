//! Telling a click that answers the present view from one that has been overtaken, as the second of a double click is.

use crate::game::Point;

/// What has made each view out of date: a click on a point, or anything else.
#[derive(Default)]
pub struct Revisions(Vec<Option<Point>>);

impl Revisions {
    pub fn latest(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, clicked: Option<Point>) {
        self.0.push(clicked);
    }

    /// Whether an answer to this revision still means what the user meant. A quick hand may click one point after
    /// another without waiting for the views between them.
    pub fn accepts(&self, revision: usize, clicked: Option<Point>) -> bool {
        let is_other_point =
            |since: &Option<Point>| since.zip(clicked).is_some_and(|(one, other)| one != other);
        self.0.iter().skip(revision).all(is_other_point)
    }
}
