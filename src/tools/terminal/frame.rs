//! Fitting a game into a window, and finding the point under a click.

use std::ops::Range;

use console::{measure_text_width, truncate_str};

use super::diagram::column_at;
use crate::game::{Point, Size};

/// The heading and the column letters stand above the first row.
const LINES_ABOVE: usize = 2;

/// The lines of one screenful.
pub struct Frame {
    pub lines: Vec<String>,
    /// The rows of the board that are in view.
    shown: Range<usize>,
}

impl Frame {
    /// A heading, a diagram and some text. In a low window the column numbers go first, then the rows
    /// furthest from `focus`, and last the middle of the text.
    pub fn new(heading: &str, diagram: &str, focus: usize, text: &[String], window: (usize, usize)) -> Frame {
        let (width, height) = window;
        let mut text = Frame::of_text(text, width).lines;
        if text.len() > height / 2 + 1 {
            text.splice(height / 2..text.len() - 1, []);
        }
        let diagram: Vec<&str> = diagram.lines().collect();
        let rows = diagram.len() - 2;
        let room = height.saturating_sub(LINES_ABOVE + text.len()).max(1);
        let first = focus.saturating_sub(room / 2).min(rows.saturating_sub(room));
        let picture =
            [heading, diagram[0]].into_iter().chain(diagram[1 + first..].iter().copied().take(room));
        let lines = picture.map(|line| truncate_str(line, width, "").into_owned()).chain(text).collect();
        Frame { lines, shown: first..rows.min(first + room) }
    }

    /// Text alone, with long lines continued on the next.
    pub fn of_text(text: &[String], width: usize) -> Frame {
        let lines = text.iter().flat_map(|line| wrap(line, width)).collect();
        Frame { lines, shown: 0..0 }
    }

    /// The point that is drawn at this place in the window.
    pub fn point_at(&self, size: Size, column: usize, line: usize) -> Option<Point> {
        let y = self.shown.clone().nth(line.checked_sub(LINES_ABOVE)?)?;
        size.point(column_at(column)? as i32, y as i32)
    }
}

/// Breaks at spaces, and inside a word that is wider than the window.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let fits = |text: &str| measure_text_width(text) <= width;
    let pieces = text.split_inclusive(' ').flat_map(|word| word.split_inclusive(move |_| !fits(word)));
    let mut lines = vec![String::new()];
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line}{piece}")) => *line += piece,
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Rows, Rule};
    use crate::tools::terminal::diagram::draw_with_cursor;

    #[test]
    fn the_cursor_is_in_view_and_a_click_on_it_finds_its_point_in_any_window() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let size = Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap();
            let cursor = Point::new(rng.usize(..size.width()), rng.usize(..size.height()));
            let diagram = draw_with_cursor(&Game::new(Rule::Caro, size), Rows::Bottom, true, Some(cursor));
            let (text, height) = (["word ".repeat(rng.usize(..30)), "prompt".to_owned()], rng.usize(6..35));
            let frame = Frame::new("heading", &diagram, cursor.y(), &text, (80, height));
            assert!(frame.lines.len() <= height && frame.lines.iter().all(|line| line.len() <= 80));
            let mut marks = frame.lines.iter().enumerate().filter_map(|(n, line)| Some((line.find('>')?, n)));
            let (column, line) = marks.next().unwrap();
            assert!((0..3).all(|offset| frame.point_at(size, column + offset, line) == Some(cursor)));
            for (column, line) in [(2, line), (column, 1), (column, frame.lines.len() - 1)] {
                assert_eq!(frame.point_at(size, column, line), None);
            }
        }
    }

    #[test]
    fn long_text_is_continued_and_never_cut() {
        assert_eq!(wrap("one two three 0123456789ab", 10), ["one two ", "three 0123", "456789ab"]);
    }
}
