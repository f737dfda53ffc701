//! The board as text.

use console::Style;

use crate::game::{Cell, Color, Game, Move, Point, Rows};

/// The characters that a point takes, as does the label of a row.
const CELL_WIDTH: usize = 3;

/// Both colours are named by their shape as well, since a black stone cannot be shown on a dark terminal.
pub fn stone(color: Color, ascii: bool) -> console::StyledObject<char> {
    let (symbol, style) = match (color, ascii) {
        (Color::Black, true) => ('X', Style::new()),
        (Color::White, true) => ('O', Style::new()),
        (Color::Black, false) => ('●', Style::new().cyan().bold()),
        (Color::White, false) => ('○', Style::new().yellow().bold()),
    };
    style.apply_to(symbol)
}

/// The last move stands in parentheses, the winning line in brackets, and black's forbidden points are `!`.
pub fn draw_board(game: &Game, rows: Rows, ascii: bool) -> String {
    draw_with_cursor(game, rows, ascii, None)
}

/// The cursor has marks of its own, so that it shows without colour too.
pub fn draw_with_cursor(game: &Game, rows: Rows, ascii: bool, cursor: Option<Point>) -> String {
    let forbidden = game.forbidden_points();
    let paint =
        |text: &str, style: Style| if ascii { text.to_owned() } else { style.apply_to(text).to_string() };
    grid(game, rows, |point| {
        let symbol = match game.board().get(point) {
            Cell::Stone(color) => stone(color, ascii).to_string(),
            _ if forbidden.iter().any(|&(foul, _)| foul == point) => paint("!", Style::new().red()),
            _ => paint(if ascii { "." } else { "·" }, Style::new().dim()),
        };
        let (left, right, style) = if cursor == Some(point) {
            (">", "<", Style::new().reverse())
        } else if game.winning_line().is_some_and(|line| line.contains(&point)) {
            ("[", "]", Style::new().green().bold())
        } else if game.moves().last() == Some(&Move::Stone(point)) {
            ("(", ")", Style::new())
        } else {
            (" ", " ", Style::new())
        };
        format!("{}{symbol}{}", paint(left, style.clone()), paint(right, style))
    })
}

/// The position with the moves of `line` numbered on it.
pub fn draw_numbered(game: &Game, rows: Rows, line: &[Point]) -> String {
    grid(game, rows, |point| match (game.board().get(point), line.iter().position(|&step| step == point)) {
        (Cell::Stone(color), _) => format!(" {} ", stone(color, true)),
        (_, Some(place)) => format!("{:>2} ", place + 1),
        (_, None) => " . ".to_owned(),
    })
}

/// The column of the board that is drawn at this column of the text, counted from 0.
pub fn column_at(text_column: usize) -> Option<usize> {
    (text_column / CELL_WIDTH).checked_sub(1)
}

/// Columns have letters above and numbers below, for both ways to name a move.
fn grid(game: &Game, rows: Rows, cell: impl Fn(Point) -> String) -> String {
    let size = game.size();
    let row = |label: String, cell: &dyn Fn(usize) -> String| {
        format!("{label:>2} {}", (0..size.width()).map(cell).collect::<String>()).trim_end().to_owned()
    };
    let number = |y| rows.orient(size, Point::new(0, y)).y() + 1;
    let mut lines = vec![row(String::new(), &|x| format!(" {} ", char::from(b'a' + x as u8)))];
    lines.extend((0..size.height()).map(|y| row(number(y).to_string(), &|x| cell(Point::new(x, y)))));
    lines.push(row(String::new(), &|x| format!("{:>2} ", x + 1)));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game;

    #[test]
    fn labels_stay_aligned_and_marks_keep_their_columns() {
        let drawing = draw_board(&game(Rule::Renju, "i10a1j10a3k8a5k9o10"), Rows::Top, true);
        let rows: Vec<&str> = drawing.lines().collect();
        assert_eq!(rows[0], "    a  b  c  d  e  f  g  h  i  j  k  l  m  n  o");
        assert_eq!(rows[9], " 9  .  .  .  .  .  .  .  .  .  .  X  .  .  .  .");
        assert_eq!(rows[10], "10  .  .  .  .  .  .  .  .  X  X  !  .  .  . (O)");
        assert_eq!(rows[16], "    1  2  3  4  5  6  7  8  9 10 11 12 13 14 15");
    }

    #[test]
    fn rows_from_the_bottom_change_the_labels_and_move_no_stone() {
        let drawing = draw_board(&game(Rule::Renju, "b1"), Rows::Bottom, true);
        let rows: Vec<&str> = drawing.lines().collect();
        assert!(rows[1].starts_with("15  . (X) ") && rows[15].starts_with(" 1  .  . "), "{drawing}");
    }
}
