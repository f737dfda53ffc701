//! A plain board that also counts the stones in every five points in a row. The counts only say where to look:
//! what wins and what is forbidden is always asked of the rule.

use crate::game::{Board, Cell, Color, Direction, Point, Rule, Setup};

/// Five points in a row.
pub struct Window {
    direction: Direction,
    pub points: [Point; 5],
    /// The points just beyond it, which can enclose a five or make it an overline.
    ends: [Option<Point>; 2],
}

impl Window {
    pub fn points_and_ends(&self) -> impl Iterator<Item = Point> + use<> {
        self.points.into_iter().chain(self.ends.into_iter().flatten())
    }
}

/// A row, column or diagonal. Its bits count from its first point.
#[derive(Default)]
struct Line {
    /// By their first point.
    windows: Vec<Window>,
    /// By colour.
    stones: [u32; 2],
    /// By colour, the windows that hold three of its stones and no enemy's, and those that hold four.
    strong: [[u32; 2]; 2],
}

impl Line {
    fn count(&mut self) {
        let all = (1 << self.windows.len()) - 1;
        self.strong = [0, 1].map(|side| {
            // A binary counter for every window at once.
            let (mut ones, mut twos, mut fours, mut free) = (0, 0, 0, all);
            for step in 0..5 {
                let stone = self.stones[side] >> step;
                (ones, twos, fours) = (ones ^ stone, twos ^ ones & stone, fours | twos & ones & stone);
                free &= !(self.stones[1 - side] >> step);
            }
            [free & twos & ones, free & fours & !ones]
        });
    }
}

pub struct Grid {
    rule: Rule,
    board: Board,
    lines: Vec<Line>,
    /// By point and direction, the place of its line and its bit there.
    crossings: Vec<[(usize, u32); 4]>,
    /// As [`Line::strong`], and then by direction: a bit for each line that has such a window.
    strong: [[[u64; 4]; 2]; 2],
}

/// The room in [`Grid::lines`] for each direction: a word's bits, which is enough for the largest board's 51 diagonals.
const PLACES: usize = 64;

/// Clears the lowest bit that is set, and returns its place.
fn take_bit(set: &mut u64) -> usize {
    let place = set.trailing_zeros() as usize;
    *set &= *set - 1;
    place
}

impl Grid {
    pub fn new(setup: &Setup) -> Grid {
        let (size, mut lines, mut crossings) = (setup.size(), Vec::new(), vec![[(0, 0); 4]; Point::INDICES]);
        for direction in Direction::ALL {
            lines.resize_with(PLACES * direction as usize, Line::default);
            for first in size.points().filter(|&point| size.step(point, direction, -1).is_none()) {
                let at = |steps: usize| size.step(first, direction, steps as i32);
                let points: Vec<Point> = (0..).map_while(at).collect();
                for (bit, point) in points.iter().enumerate() {
                    crossings[point.index()][direction as usize] = (lines.len(), 1 << bit);
                }
                let windows = (0..points.len()).map_while(|start| {
                    let ends = [start.checked_sub(1).and_then(at), at(start + 5)];
                    Some(Window { direction, points: *points[start..].first_chunk()?, ends })
                });
                lines.push(Line { windows: windows.collect(), ..Line::default() });
            }
        }
        let mut grid = Grid {
            rule: setup.rule(),
            board: Board::new(size),
            lines,
            crossings,
            strong: Default::default(),
        };
        setup.stones().for_each(|(point, color)| grid.put(point, color));
        grid
    }

    pub fn put(&mut self, point: Point, color: Color) {
        self.board.set(point, Cell::Stone(color));
        self.toggle(point, color);
    }

    pub fn lift(&mut self, point: Point, color: Color) {
        self.board.set(point, Cell::Empty);
        self.toggle(point, color);
    }

    fn toggle(&mut self, point: Point, color: Color) {
        for (direction, (place, bit)) in self.crossings[point.index()].into_iter().enumerate() {
            let line = &mut self.lines[place];
            line.stones[color.index()] ^= bit;
            line.count();
            for (lines, &windows) in self.strong.as_flattened_mut().iter_mut().zip(line.strong.as_flattened())
            {
                let shift = place % PLACES;
                lines[direction] = lines[direction] & !(1 << shift) | u64::from(windows != 0) << shift;
            }
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn setup(&self, turn: Color) -> Setup {
        Setup { rule: self.rule, board: self.board.clone(), turn, recent: [None; 2] }
    }

    /// The windows with three `stones` of `color`, or with four, and no enemy stone.
    pub fn strong(&self, color: Color, stones: usize) -> impl Iterator<Item = &Window> {
        let (side, kind) = (color.index(), stones - 3);
        let (mut lines, mut line, mut windows) = (self.strong[side][kind], &self.lines[0], 0);
        std::iter::from_fn(move || {
            if windows == 0 {
                let direction = lines.iter().position(|&lines| lines != 0)?;
                line = &self.lines[PLACES * direction + take_bit(&mut lines[direction])];
                windows = line.strong[side][kind].into();
            }
            Some(&line.windows[take_bit(&mut windows)])
        })
    }

    /// Each window that lacks one stone for a five of `color`'s that wins, with the empty point.
    fn fives(&self, color: Color) -> impl Iterator<Item = (Point, &Window)> {
        self.strong(color, 4).filter_map(move |window| {
            let point = window.points.into_iter().find(|&point| self.board.is_empty(point))?;
            self.rule.wins_along(&self.board, point, color, window.direction).then_some((point, window))
        })
    }

    fn has_four(&self, color: Color) -> bool {
        self.strong[color.index()][1] != [0; 4]
    }

    /// The first empty point, row by row, on which `color` wins.
    pub fn five(&self, color: Color) -> Option<Point> {
        self.has_four(color).then(|| self.fives(color).map(|(point, _)| point).min())?
    }

    /// The empty points where an enemy stone leaves `color` no five to make, if it has one.
    pub fn blocks(&mut self, color: Color) -> Option<impl Iterator<Item = Point> + use<>> {
        let (five, window) = self.has_four(color).then(|| self.fives(color).next())??;
        let [before, after] = if self.rule.is_caro() { window.ends } else { [None; 2] };
        let mut is_block = |&point: &Point| {
            self.board.is_empty(point) && {
                self.board.set(point, Cell::Stone(!color));
                let is_block = self.five(color).is_none();
                self.board.set(point, Cell::Empty);
                is_block
            }
        };
        Some([before, Some(five), after].map(|point| point.filter(&mut is_block)).into_iter().flatten())
    }

    pub fn is_foul(&self, point: Point, color: Color) -> bool {
        self.rule.foul(&self.board, point, color).is_some()
    }

    pub fn is_legal(&self, point: Point, color: Color) -> bool {
        self.board.is_empty(point) && !self.is_foul(point, color)
    }

    /// Whether a stone elsewhere could have made this one a foul. That takes two threes, one of which is not
    /// real yet; the line of a four is no three.
    pub fn is_near_foul(&self, stone: Point, color: Color) -> bool {
        let has_three = |&direction: &Direction| {
            let mut windows = self.strong(color, 3).chain(self.strong(color, 4));
            windows.any(|window| window.direction == direction && window.points.contains(&stone))
        };
        self.rule.has_fouls(color)
            && Direction::ALL.into_iter().filter(has_three).count()
                >= 2 + usize::from(self.five(color).is_some())
    }
}
