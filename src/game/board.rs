//! Stones on a grid.

use std::fmt;

use super::{Color, Direction, Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Empty,
    Stone(Color),
    /// Out of play, as in a continuous game. It ends a line just as the edge does.
    Dead,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Cell>,
}

impl Board {
    pub fn new(size: Size) -> Board {
        Board { size, cells: vec![Cell::Empty; Point::INDICES] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    pub fn set(&mut self, point: Point, cell: Cell) {
        debug_assert!(self.size.contains(point));
        self.cells[point.index()] = cell;
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.get(point) == Cell::Empty
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.is_empty(point))
    }

    /// Runs `look` with a stone on an empty point, then lifts the stone again.
    pub fn imagine<T>(&mut self, point: Point, color: Color, look: impl FnOnce(&mut Board) -> T) -> T {
        debug_assert!(self.is_empty(point));
        self.set(point, Cell::Stone(color));
        let seen = look(self);
        self.set(point, Cell::Empty);
        seen
    }

    /// The unbroken run of `color` through `point`, which counts as that colour whatever stands on it.
    pub fn run(&self, point: Point, color: Color, direction: Direction) -> Run {
        let extend = |sign: i32| {
            let mut stones = 0;
            loop {
                match self.size.step(point, direction, sign * (stones + 1)) {
                    Some(next) if self.get(next) == Cell::Stone(color) => stones += 1,
                    end => return (stones as usize, end),
                }
            }
        };
        let ((before, first_end), (after, last_end)) = (extend(-1), extend(1));
        Run { before, length: before + 1 + after, ends: [first_end, last_end] }
    }
}

/// A diagram, as the tests draw them.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.size.points().try_for_each(|point| {
            let symbol = match self.get(point) {
                Cell::Empty => '.',
                Cell::Stone(Color::Black) => 'X',
                Cell::Stone(Color::White) => 'O',
                Cell::Dead => '#',
            };
            write!(f, "{}{symbol}", if point.x() == 0 { "\n" } else { "" })
        })
    }
}

pub struct Run {
    /// How many of its stones come before the point it was measured from.
    pub before: usize,
    pub length: usize,
    /// The points just beyond it, where they are on the board.
    pub ends: [Option<Point>; 2],
}
