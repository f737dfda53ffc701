//! A plain board that also counts the stones in every five points in a row. The counts only say where to look:
//! what wins and what is forbidden is always asked of the rule.

use crate::game::{Board, Cell, Color, Direction, Game, Point, Rule};

/// Five points in a row.
pub struct Window {
    direction: Direction,
    pub points: [Point; 5],
    /// The points just beyond it, which can enclose a five in caro.
    ends: [Option<Point>; 2],
    /// By colour.
    stones: [u8; 2],
}

impl Window {
    /// The stones of `color` in it, or none if an enemy stone keeps them from ever being five.
    pub fn strength(&self, color: Color) -> usize {
        if self.stones[(!color).index()] == 0 { self.stones[color.index()].into() } else { 0 }
    }

    pub fn points_and_ends(&self) -> impl Iterator<Item = Point> {
        self.points.into_iter().chain(self.ends.into_iter().flatten())
    }
}

pub struct Grid {
    rule: Rule,
    board: Board,
    windows: Vec<Window>,
    /// By point, the places of its windows.
    crossings: Vec<Vec<usize>>,
    /// By colour, the places of the windows that lack one stone.
    fours: [Vec<usize>; 2],
}

impl Grid {
    pub fn new(game: &Game) -> Grid {
        let (size, mut windows, mut crossings) = (game.size(), Vec::new(), vec![Vec::new(); Point::INDICES]);
        for (first, direction) in size.points().flat_map(|point| Direction::ALL.map(|way| (point, way))) {
            let step = |steps| size.step(first, direction, steps);
            let Ok(points) = <[Point; 5]>::try_from((0..5).filter_map(step).collect::<Vec<_>>()) else {
                continue;
            };
            points.iter().for_each(|point| crossings[point.index()].push(windows.len()));
            windows.push(Window { direction, points, ends: [step(-1), step(5)], stones: [0; 2] });
        }
        let mut grid = Grid {
            rule: game.rule(),
            board: Board::new(size),
            windows,
            crossings,
            fours: Default::default(),
        };
        game.setup().stones().for_each(|(point, color)| grid.put(point, color));
        grid
    }

    pub fn put(&mut self, point: Point, color: Color) {
        self.board.set(point, Cell::Stone(color));
        self.count(point, color, 1);
    }

    pub fn lift(&mut self, point: Point, color: Color) {
        self.board.set(point, Cell::Empty);
        self.count(point, color, -1);
    }

    fn count(&mut self, point: Point, color: Color, change: i8) {
        for &place in &self.crossings[point.index()] {
            let window = &mut self.windows[place];
            let four_of = |window: &Window| Color::BOTH.into_iter().find(|&side| window.strength(side) == 4);
            if let Some(side) = four_of(window) {
                self.fours[side.index()].retain(|&other| other != place);
            }
            window.stones[color.index()] = window.stones[color.index()].wrapping_add_signed(change);
            if let Some(side) = four_of(window) {
                self.fours[side.index()].push(place);
            }
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn windows(&self) -> &[Window] {
        &self.windows
    }

    pub fn windows_through(&self, point: Point) -> impl Iterator<Item = &Window> {
        self.crossings[point.index()].iter().map(|&place| &self.windows[place])
    }

    fn fours(&self, color: Color) -> impl Iterator<Item = &Window> {
        self.fours[color.index()].iter().map(|&place| &self.windows[place])
    }

    /// An empty point on which `color` wins.
    pub fn five(&self, color: Color) -> Option<Point> {
        self.fours(color).flat_map(|window| window.points).find(|&point| self.wins(point, color))
    }

    pub fn wins(&self, point: Point, color: Color) -> bool {
        self.board.is_empty(point) && self.rule.wins(&self.board, point, color)
    }

    /// The empty points where an enemy stone leaves `color` no five to make.
    pub fn blocks(&mut self, color: Color) -> Vec<Point> {
        let near = self.fours(color).flat_map(Window::points_and_ends);
        let mut points: Vec<Point> = near.filter(|&point| self.board.is_empty(point)).collect();
        points.sort_unstable();
        points.dedup();
        points.retain(|&point| {
            self.board.set(point, Cell::Stone(!color));
            let is_block = self.five(color).is_none();
            self.board.set(point, Cell::Empty);
            is_block
        });
        points
    }

    pub fn is_foul(&self, point: Point, color: Color) -> bool {
        self.rule.foul(&self.board, point, color).is_some()
    }

    /// Whether a stone elsewhere could have made this one a foul. That takes two threes, one of which is not
    /// real yet; the line of a four is no three.
    pub fn is_near_foul(&self, stone: Point, color: Color) -> bool {
        let has_three = |&direction: &Direction| {
            self.windows_through(stone)
                .any(|window| window.direction == direction && window.strength(color) >= 3)
        };
        self.rule.has_fouls(color)
            && Direction::ALL.into_iter().filter(has_three).count()
                >= 2 + usize::from(self.five(color).is_some())
    }
}
