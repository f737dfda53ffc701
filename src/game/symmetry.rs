//! Mirror images and rotations of a position.

use super::{Point, Setup, Size};

/// One of the ways in which a board maps onto itself: eight for a square, and four for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    /// Bit 0 mirrors the columns and bit 1 the rows. After that, bit 2 exchanges them.
    number: usize,
}

impl Symmetry {
    /// All those of a board. The first changes nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Symmetry> + Clone {
        (0..if size.is_square() { 8 } else { 4 }).map(move |number| Symmetry { size, number })
    }

    /// The image of a point. One that is off the board stays where it is.
    pub fn apply(self, point: Point) -> Point {
        if !self.size.contains(point) {
            return point;
        }
        let x = if self.number & 1 == 0 { point.x() } else { self.size.width() - 1 - point.x() };
        let y = if self.number & 2 == 0 { point.y() } else { self.size.height() - 1 - point.y() };
        if self.number & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
    }

    /// The symmetry that undoes this one. Only the two quarter turns are not their own inverse.
    pub fn inverse(self) -> Symmetry {
        Symmetry { number: if matches!(self.number, 5 | 6) { self.number ^ 3 } else { self.number }, ..self }
    }
}

/// The symmetries that leave a position as it is. Moves that they map onto each other are one move.
#[derive(Clone, Debug)]
pub struct Mirrors(Vec<Symmetry>);

impl Mirrors {
    pub fn of(setup: &Setup) -> Mirrors {
        let (board, size) = (&setup.board, setup.size());
        let keeps = |symmetry: &Symmetry| {
            size.points().all(|point| board.get(point) == board.get(symmetry.apply(point)))
        };
        Mirrors(Symmetry::all(size).filter(keeps).collect())
    }

    #[cfg(feature = "tools")]
    pub fn is_symmetric(&self) -> bool {
        self.0.len() > 1
    }

    /// The point itself, and every other that is the same move, in order.
    pub fn images(&self, point: Point) -> Vec<Point> {
        let mut images: Vec<Point> = self.0.iter().map(|symmetry| symmetry.apply(point)).collect();
        images.sort();
        images.dedup();
        images
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::random_game;
    use crate::game::{Game, Rule};

    #[test]
    fn all_images_of_a_position_have_one_canonical_form_and_can_be_mapped_back() {
        let mut rng = fastrand::Rng::with_seed(26);
        for size in ["15", "8", "9x6"].map(|text| text.parse::<Size>().unwrap()) {
            for length in 0..20 {
                let game = random_game(&mut rng, Rule::Freestyle, size, length);
                let canonical = game.setup().canonical().0;
                for symmetry in Symmetry::all(size) {
                    let moves: Vec<Point> =
                        game.placed().iter().map(|&point| symmetry.apply(point)).collect();
                    let image = Game::from_moves(game.rule(), size, &moves).unwrap().setup();
                    let (form, there) = image.canonical();
                    assert_eq!(form, canonical);
                    assert!(
                        size.points()
                            .all(|point| form.stone(point) == image.stone(there.inverse().apply(point)))
                    );
                }
            }
        }
    }
}
