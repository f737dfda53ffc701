//! In a symmetric position, moves that are each other's mirror images are one move.

use super::{Point, Setup, Size};

/// The reflections and turns that leave a position as it is.
#[derive(Clone, Debug)]
pub struct Mirrors {
    size: Size,
    symmetries: Vec<usize>,
}

impl Mirrors {
    pub fn of(setup: &Setup) -> Mirrors {
        Mirrors { size: setup.size(), symmetries: setup.symmetries() }
    }

    /// The point itself, and every other that is the same move, in order.
    pub fn images(&self, point: Point) -> Vec<Point> {
        let mut images: Vec<Point> =
            self.symmetries.iter().map(|&symmetry| self.size.reflect(point, symmetry)).collect();
        images.sort();
        images.dedup();
        images
    }
}
