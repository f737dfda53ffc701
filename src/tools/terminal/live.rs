//! A game in a terminal that is drawn afresh for every key, with a cursor and the mouse.

use std::io::{self, Write, stdout};
use std::ops::ControlFlow::{self, Break, Continue};

use crossterm::cursor::MoveTo;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};

use super::diagram::draw_with_cursor;
use super::frame::Frame;
use super::keyboard::{Capture, next_event};
use crate::game::{Game, Point, Rows};
use crate::tools::prompt::MAX_LINE_BYTES;

pub struct Live {
    rows: Rows,
    ascii: bool,
    heading: String,
    game: Game,
    /// What has been said since the last answer.
    notes: Vec<String>,
    /// Stands in place of the board until the next key.
    pub page: Option<&'static str>,
    typed: String,
    cursor: Option<Point>,
}

impl Live {
    pub fn new(game: &Game, rows: Rows, ascii: bool) -> Live {
        let (heading, typed) = Default::default();
        Live { rows, ascii, heading, game: game.clone(), notes: Vec::new(), page: None, typed, cursor: None }
    }

    pub fn show(&mut self, heading: &str, game: &Game) {
        (self.heading, self.game) = (heading.to_owned(), game.clone());
        self.notes.clear();
        let _ = self.paint("");
    }

    pub fn tell(&mut self, text: &str) {
        self.notes.extend(text.lines().map(str::to_owned));
        let _ = self.paint("");
    }

    /// Reads a line. A point chosen by cursor or mouse comes back as its name, as if it had been typed.
    /// Ctrl-C, Ctrl-D and a terminal that has gone give `None`.
    pub fn ask(&mut self, prompt: &str) -> Option<String> {
        let answer = self.read(prompt).ok().flatten();
        self.typed.clear();
        (self.cursor, self.page) = (None, None);
        let _ = self.paint("");
        self.notes.clear();
        answer
    }

    pub fn ask_for_key(&mut self, prompt: &str) -> Option<KeyCode> {
        let capture = Capture::new().ok()?;
        let key = loop {
            self.paint(prompt).ok()?;
            if let Event::Key(key) = next_event().ok()? {
                break key;
            }
        };
        drop(capture);
        self.paint("").ok()?;
        (key.modifiers != KeyModifiers::CONTROL).then_some(key.code)
    }

    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let _capture = Capture::new()?;
        loop {
            let frame = self.paint(&format!("{prompt} {}", self.entry()))?;
            let effect = match next_event()? {
                Event::Key(key) => self.press(key),
                Event::Mouse(click) => {
                    match frame.point_at(self.game.size(), click.column.into(), click.row.into()) {
                        Some(point) => Break(Some(self.name(point))),
                        None => Continue(()),
                    }
                }
                _ => continue,
            };
            self.page = None;
            if let Break(answer) = effect {
                return Ok(answer);
            }
        }
    }

    /// Breaks with the answer, or with none if the person leaves.
    fn press(&mut self, key: KeyEvent) -> ControlFlow<Option<String>> {
        // AltGr, which some keyboards need for plain characters, arrives as Ctrl with Alt.
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Char('c'), true) => return Break(None),
            (KeyCode::Char('d'), true) if self.typed.is_empty() => return Break(None),
            // An Enter pressed while the engine thought has become a line feed, which is Ctrl-J.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return Break(Some(self.entry())),
            (KeyCode::Char(' '), false) if self.cursor.is_some() => return Break(Some(self.entry())),
            (KeyCode::Char('u'), true) | (KeyCode::Esc, _) => (self.typed, self.cursor) = Default::default(),
            (KeyCode::Char('h'), true) | (KeyCode::Backspace, _) => drop(self.typed.pop()),
            (KeyCode::Char(letter), false) if self.typed.len() < MAX_LINE_BYTES => {
                self.cursor = None;
                self.typed.push(letter);
            }
            (KeyCode::Left, _) => self.nudge(-1, 0),
            (KeyCode::Right, _) => self.nudge(1, 0),
            (KeyCode::Up, _) => self.nudge(0, -1),
            (KeyCode::Down, _) => self.nudge(0, 1),
            _ => {}
        }
        Continue(())
    }

    /// The cursor's point, or else what is typed.
    fn entry(&self) -> String {
        self.cursor.map_or_else(|| self.typed.clone(), |point| self.name(point))
    }

    fn nudge(&mut self, right: i32, down: i32) {
        let from = self.focus();
        self.cursor = self.game.size().point(from.x() as i32 + right, from.y() as i32 + down).or(Some(from));
        self.typed.clear();
    }

    /// The cursor, or the point that it sets out from: the last stone, since play is usually near it.
    fn focus(&self) -> Point {
        self.cursor.or(self.game.placed().last().copied()).unwrap_or(self.game.size().centre())
    }

    fn name(&self, point: Point) -> String {
        self.rows.name(self.game.size(), point)
    }

    fn paint(&self, prompt: &str) -> io::Result<Frame> {
        // A terminal that does not know its size says 0.
        let (width, height) =
            terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or((80, 24));
        let mut text =
            self.page.map_or_else(|| self.notes.clone(), |page| page.lines().map(str::to_owned).collect());
        text.push(prompt.to_owned());
        let frame = if self.page.is_some() {
            Frame::of_text(&text, width.into())
        } else {
            let diagram = draw_with_cursor(&self.game, self.rows, self.ascii, self.cursor);
            Frame::new(&self.heading, &diagram, self.focus().y(), &text, (width.into(), height.into()))
        };
        let mut output = io::BufWriter::new(stdout());
        for (number, line) in (0..).zip(&frame.lines) {
            queue!(output, MoveTo(0, number), Clear(ClearType::CurrentLine), Print(line))?;
        }
        queue!(output, Clear(ClearType::FromCursorDown))?;
        output.flush()?;
        Ok(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::KeyCode::*;
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::game;

    fn answer(moves: &str, rows: Rows, keys: &[KeyCode]) -> Option<String> {
        let mut live = Live::new(&game(Rule::Renju, moves), rows, true);
        keys.iter().find_map(|&key| live.press(key.into()).break_value()?)
    }

    #[test]
    fn the_cursor_sets_out_from_the_last_stone_and_stops_at_the_edge() {
        assert_eq!(answer("", Rows::Top, &[Left, Right, Enter]).unwrap(), "h8");
        assert_eq!(answer("", Rows::Bottom, &[Up, Right, Enter]).unwrap(), "i9");
        assert_eq!(answer("h8b2", Rows::Top, &[Up, Up, Up, Left, Left, Down, Char(' ')]).unwrap(), "a2");
    }

    #[test]
    fn typing_takes_over_from_the_cursor() {
        assert_eq!(
            answer("", Rows::Top, &[Up, Char('c'), Char('4'), Backspace, Char('3'), Enter]).unwrap(),
            "c3"
        );
        assert_eq!(answer("", Rows::Top, &[Char('q'), Esc, Char('r'), Enter]).unwrap(), "r");
    }

    #[test]
    fn ctrl_c_leaves_whatever_is_typed() {
        let mut live = Live::new(&game(Rule::Renju, ""), Rows::Top, true);
        assert!(live.press(Char('h').into()).is_continue());
        let [d, c] = ['d', 'c'].map(|letter| live.press(KeyEvent::new(Char(letter), KeyModifiers::CONTROL)));
        assert_eq!((d, c), (Continue(()), Break(None)));
    }
}
