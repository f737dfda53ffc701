//! Black's forbidden points, as the tournament referees judge them.

use super::{Board, Cell, Color::Black, Direction, Point};

/// Why a point is forbidden to black in renju. A stone that makes exactly five is never a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Foul {
    /// Six or more in a row.
    #[error("overline")]
    Overline,
    /// Two fours at once.
    #[error("double four")]
    DoubleFour,
    /// Two threes at once, each of which a legal move could make an open four.
    ///
    /// Whether that move is legal can hang on further threes. On a composed board where hundreds of them
    /// leave the question open, they are taken to be real, so that no test runs long.
    #[error("double three")]
    DoubleThree,
}

/// Whether a three is real depends on whether another point is a foul, and so on. Games need a handful of
/// such questions, but a composed board can need any number, so one verdict may ask only this many.
const MAX_QUESTIONS: u32 = 500;

/// The foul that a black stone on this empty point would be.
///
/// The chain of questions is followed one step further at a time, since a short proof usually lies beside
/// the long ones. What looks like a double three and cannot be settled in time counts as one, so a point
/// that is called legal always is.
pub fn foul(board: &Board, point: Point) -> Option<Foul> {
    if !has_stones_for_a_foul(board, point) {
        return None;
    }
    let board = &mut board.clone();
    let mut questions = MAX_QUESTIONS;
    for depth in 1.. {
        match judge(board, point, depth, &mut questions) {
            Ruling::Legal => return None,
            Ruling::Forbidden(foul) => return Some(foul),
            Ruling::Unsettled if questions == 0 => break,
            Ruling::Unsettled => {}
        }
    }
    Some(Foul::DoubleThree)
}

/// Every foul needs two black stones nearby on each of two lines, or four on one. Most points have neither.
fn has_stones_for_a_foul(board: &Board, point: Point) -> bool {
    let is_black = |&near: &Point| board.get(near) == Cell::Stone(Black);
    let pairs = |line| board.size().around(point, line, 4).filter(is_black).count() / 2;
    Direction::ALL.into_iter().map(pairs).sum::<usize>() >= 2
}

enum Ruling {
    Legal,
    Forbidden(Foul),
    Unsettled,
}

fn judge(board: &mut Board, point: Point, depth: u32, questions: &mut u32) -> Ruling {
    if makes_five(board, point) {
        return Ruling::Legal;
    }
    board.imagine(point, Black, |board| {
        let lines = Direction::ALL.into_iter();
        if lines.clone().any(|line| board.run(point, Black, line).length > 5) {
            Ruling::Forbidden(Foul::Overline)
        } else if lines.map(|line| fours(board, point, line)).sum::<usize>() > 1 {
            Ruling::Forbidden(Foul::DoubleFour)
        } else {
            judge_threes(board, point, depth, questions)
        }
    })
}

/// Counts the real threes through `stone`, for as long as the count can still go either way.
fn judge_threes(board: &mut Board, stone: Point, depth: u32, questions: &mut u32) -> Ruling {
    let mut threes = Direction::ALL.map(|line| open_four_points(board, stone, line)).to_vec();
    threes.retain(|points| !points.is_empty());
    let (mut at_least, mut at_most) = (0, threes.len());
    for points in threes {
        if at_least >= 2 || at_most < 2 {
            break;
        }
        match is_real_three(board, &points, depth, questions) {
            Some(true) => at_least += 1,
            Some(false) => at_most -= 1,
            None => {}
        }
    }
    match (at_least, at_most) {
        (2.., _) => Ruling::Forbidden(Foul::DoubleThree),
        (_, ..2) => Ruling::Legal,
        _ => Ruling::Unsettled,
    }
}

/// A three is real if one of its open-four `points` is legal. `None` if that takes a longer look.
fn is_real_three(board: &mut Board, points: &[Point], depth: u32, questions: &mut u32) -> Option<bool> {
    let mut is_settled = true;
    for &point in points {
        if depth == 0 || *questions == 0 {
            return None;
        }
        *questions -= 1;
        match judge(board, point, depth - 1, questions) {
            Ruling::Legal => return Some(true),
            Ruling::Forbidden(_) => {}
            Ruling::Unsettled => is_settled = false,
        }
    }
    is_settled.then_some(false)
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

/// The points that turn a three through `stone` into an open four, without making five elsewhere.
fn open_four_points(board: &mut Board, stone: Point, line: Direction) -> Vec<Point> {
    let mut ends = open_ends(board, stone, line);
    ends.retain(|&end| {
        board.imagine(end, Black, |board| is_open_four(board, stone, line)) && !makes_five(board, end)
    });
    ends
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;
    use crate::game::testing::diagram;

    fn verdict(drawing: &str) -> Option<Foul> {
        let (board, marked) = diagram(drawing);
        foul(&board, marked[0])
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

    /// The rule for threes as it is stated, with no thought for the cost.
    fn is_forbidden_by_definition(board: &mut Board, point: Point) -> bool {
        let is_real = |board: &mut Board, line| {
            open_four_points(board, point, line)
                .into_iter()
                .any(|end| !is_forbidden_by_definition(board, end))
        };
        match judge(board, point, 0, &mut 0) {
            Ruling::Legal => false,
            Ruling::Forbidden(_) => true,
            Ruling::Unsettled => board.imagine(point, Black, |board| {
                Direction::ALL.into_iter().filter(|&line| is_real(board, line)).count() > 1
            }),
        }
    }

    fn black_where(size: Size, mut is_black: impl FnMut(Point) -> bool) -> Board {
        let mut board = Board::new(size);
        size.points().filter(|&point| is_black(point)).for_each(|point| board.set(point, Cell::Stone(Black)));
        board
    }

    #[test]
    fn the_short_cuts_change_no_verdict_on_crowded_boards() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..30 {
            let mut board = black_where(Size::new(11, 11).unwrap(), |_| rng.u8(..4) == 0);
            for point in board.empty_points().collect::<Vec<_>>() {
                let expected = is_forbidden_by_definition(&mut board, point);
                assert_eq!(foul(&board, point).is_some(), expected, "{point} on {board:?}");
            }
        }
    }

    fn is_settled(board: &mut Board, point: Point) -> bool {
        let mut questions = MAX_QUESTIONS;
        (1..MAX_QUESTIONS)
            .any(|depth| !matches!(judge(board, point, depth, &mut questions), Ruling::Unsettled))
    }

    #[test]
    fn a_board_full_of_threes_that_hang_on_each_other_is_settled_within_the_limit() {
        let mut board = black_where(Size::LARGEST, |point| (point.x() + 5 * point.y()) % 6 < 2);
        let row: Vec<Point> = board.empty_points().filter(|point| point.y() == 12).collect();
        assert!(row.into_iter().all(|point| is_settled(&mut board, point)));
    }

    #[test]
    fn a_double_three_too_tangled_to_settle_counts_as_one() {
        let mut board = black_where(Size::LARGEST, |point| point.x() % 6 < 2);
        let row: Vec<Point> = board.empty_points().filter(|point| point.y() == 12).collect();
        let tangled = row.into_iter().find(|&point| !is_settled(&mut board, point)).unwrap();
        assert_eq!(foul(&board, tangled), Some(Foul::DoubleThree));
    }
}
