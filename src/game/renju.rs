//! Black's forbidden points, as the tournament referees judge them.

use std::fmt;

use super::{Board, Color::Black, Direction, Point};

/// Why a point is forbidden to black in renju. A stone that makes exactly five is never a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once.
    DoubleFour,
    /// Two threes at once, each of which a legal move could make an open four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["overline", "double four", "double three"][*self as usize])
    }
}

/// The foul that a black stone on this empty point would be. The board is left as it was.
pub fn foul(board: &mut Board, point: Point) -> Option<Foul> {
    if makes_five(board, point) {
        return None;
    }
    board.imagine(point, Black, |board| {
        let lines = Direction::ALL.into_iter();
        if lines.clone().any(|line| board.run(point, Black, line).length > 5) {
            Some(Foul::Overline)
        } else if lines.clone().map(|line| fours(board, point, line)).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else if lines.filter(|&line| is_real_three(board, point, line)).count() > 1 {
            Some(Foul::DoubleThree)
        } else {
            None
        }
    })
}

fn makes_five(board: &Board, point: Point) -> bool {
    Direction::ALL.into_iter().any(|line| board.run(point, Black, line).length == 5)
}

/// The empty points at the ends of the run through `stone`: only there can the run grow.
fn open_ends(board: &Board, stone: Point, line: Direction) -> Vec<Point> {
    board.run(stone, Black, line).ends.into_iter().flatten().filter(|&end| board.is_empty(end)).collect()
}

/// How many points of this line would complete exactly five through `stone`.
fn completions(board: &Board, stone: Point, line: Direction) -> usize {
    open_ends(board, stone, line).into_iter().filter(|&end| board.run(end, Black, line).length == 5).count()
}

fn is_open_four(board: &Board, stone: Point, line: Direction) -> bool {
    board.run(stone, Black, line).length == 4 && completions(board, stone, line) == 2
}

/// An open four has two completions but is one four; `X.XXX.X` is two.
fn fours(board: &Board, stone: Point, line: Direction) -> usize {
    if is_open_four(board, stone, line) { 1 } else { completions(board, stone, line) }
}

/// A three is real if a move that is neither a foul nor a five turns it into an open four.
fn is_real_three(board: &mut Board, stone: Point, line: Direction) -> bool {
    open_ends(board, stone, line).into_iter().any(|end| {
        board.imagine(end, Black, |board| is_open_four(board, stone, line))
            && !makes_five(board, end)
            && foul(board, end).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::diagram;

    fn verdict(drawing: &str) -> Option<Foul> {
        let (mut board, marked) = diagram(drawing);
        foul(&mut board, marked[0])
    }

    #[test]
    fn two_open_threes_are_a_foul() {
        assert_eq!(verdict("........ / ........ / ..X.?X.. / ....X... / ....X..."), Some(Foul::DoubleThree));
    }

    #[test]
    fn a_four_with_one_three_is_legal() {
        assert_eq!(verdict("........ / ........ / .XX.?X.. / ....X... / ....X..."), None);
    }

    #[test]
    fn one_line_can_hold_two_fours() {
        for row in ["X.X?X.X", "XX.?X.XX", "XXX.?.XXX"] {
            assert_eq!(verdict(row), Some(Foul::DoubleFour), "{row}");
        }
        assert_eq!(verdict(".XX?X."), None);
    }

    #[test]
    fn six_in_a_row_is_a_foul_unless_the_stone_also_makes_five() {
        assert_eq!(verdict("XXX?XX"), Some(Foul::Overline));
        assert_eq!(verdict("XXX?XX / ...X.. / ...X.. / ...X.. / ...X.."), None);
    }

    #[test]
    fn a_three_that_could_only_grow_into_six_does_not_count() {
        assert_eq!(verdict("......... / ......... / X..X?X..X / ....X.... / ....X...."), None);
    }

    #[test]
    fn a_three_does_not_count_if_its_open_four_point_is_a_foul() {
        let drawing = "
            ........
            ...X....
            ...X....
            ...X....
            ..X.?X..
            ....X...
            ....X...";
        assert_eq!(verdict(drawing), None);
    }

    #[test]
    fn a_three_does_not_count_if_its_open_four_point_makes_five() {
        let drawing = "
            ...X....
            ...X....
            ...X....
            ...X....
            ..X.?X..
            ....X...
            ....X...";
        assert_eq!(verdict(drawing), None);
    }
}
