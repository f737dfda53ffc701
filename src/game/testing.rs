//! Short ways to write positions in tests.

use super::{Board, Cell, Color, Game, Point, Rule, Setup, Size, parse_points};

pub fn point(text: &str) -> Point {
    points(text)[0]
}

pub fn points(text: &str) -> Vec<Point> {
    parse_points(text).unwrap()
}

/// A game on 15x15 from pos notation.
pub fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::STANDARD, &points(moves)).unwrap()
}

/// Draws the top left corner of a 15x15 board: `X` black, `O` white, `#` dead, `.` empty.
/// Rows are separated by white space or `/`. Also returns the empty points marked `?`.
pub fn diagram(drawing: &str) -> (Board, Vec<Point>) {
    let mut board = Board::new(Size::STANDARD);
    let mut marked = Vec::new();
    for (y, row) in drawing.split_whitespace().filter(|row| *row != "/").enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let point = Point::new(x, y);
            match symbol {
                'X' => board.set(point, Cell::Stone(Color::Black)),
                'O' => board.set(point, Cell::Stone(Color::White)),
                '#' => board.set(point, Cell::Dead),
                '?' => marked.push(point),
                _ => assert_eq!(symbol, '.'),
            }
        }
    }
    (board, marked)
}

/// A [`diagram`] with a side to move.
pub fn setup(rule: Rule, turn: Color, drawing: &str) -> (Setup, Vec<Point>) {
    let (board, marked) = diagram(drawing);
    (Setup { rule, board, turn, recent: [None; 2] }, marked)
}

/// A game of up to `length` random moves crowded into one part of the board, in which nobody has won.
pub fn random_game(rng: &mut fastrand::Rng, rule: Rule, size: Size, length: usize) -> Game {
    let (width, height) = (size.width().min(8), size.height().min(8));
    let (left, top) = (rng.usize(..=size.width() - width), rng.usize(..=size.height() - height));
    let mut game = Game::new(rule, size);
    for _ in 0..length {
        let point = Point::new(left + rng.usize(..width), top + rng.usize(..height));
        if game.play(point).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
