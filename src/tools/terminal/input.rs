//! What a person types.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::{Path, PathBuf};

use crate::protocol::read_line;
use crate::tools::say::say;

pub const HELP: &str = "\
h8 or 8 8   play there: a column letter and a row, or a row and a column counted from the top left
r, undo [N] take back a move, or N; against the engine, back to your turn
hint        suggest a move
save FILE   save the game: as SGF, or by the ending .psq or .pos
q           quit
help        show this list
(X) is the last move, [X] the winning line, and ! a point forbidden to black.";

#[derive(Debug, PartialEq)]
pub enum Input {
    /// Counted from 0, and perhaps off the board.
    Move {
        x: i32,
        y: i32,
    },
    Undo(usize),
    Hint,
    Save(PathBuf),
    Quit,
    Help,
    Yes,
    No,
    Blank,
    Unreadable,
}

/// Asks, and returns the answer, or `None` at the end of the input.
pub fn ask(prompt: &str) -> Option<String> {
    let is_typed = stdin().is_terminal() && stdout().is_terminal();
    if is_typed {
        print!("{prompt} ");
        let _ = stdout().flush();
    } else {
        say!("{prompt}");
    }
    let line = read_line(&mut stdin().lock());
    if line.is_none() && is_typed {
        say!();
    }
    // An overlong line must not pass for its own beginning.
    line.map(|line| line.unwrap_or_else(|_| "(an overlong line)".to_owned()))
}

pub fn may_replace(path: &Path) -> bool {
    ask(&format!("{} exists. Replace it? [y/N]", path.display()))
        .is_some_and(|answer| parse(&answer) == Input::Yes)
}

/// Full-width letters, digits and commas, as a Chinese keyboard types them, count as the plain ones.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' => ',',
        _ => c,
    }
}

pub fn parse(line: &str) -> Input {
    let fold = |text: &str| text.chars().map(narrow).collect::<String>().to_lowercase();
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    match (fold(word).as_str(), rest.trim()) {
        ("", _) => Input::Blank,
        ("q" | "quit" | "exit", "") => Input::Quit,
        ("help" | "?", "") => Input::Help,
        ("hint", "") => Input::Hint,
        ("y" | "yes", "") => Input::Yes,
        ("n" | "no", "") => Input::No,
        ("r" | "undo", "") => Input::Undo(1),
        // `r 5` is not taken for a count, since it could as well be the point r5.
        ("undo", count) => fold(count).parse().map_or(Input::Unreadable, Input::Undo),
        ("save", path) => Input::Save(path.trim_matches(['"', '\'']).into()),
        _ => parse_move(fold(line).trim()).unwrap_or(Input::Unreadable),
    }
}

fn parse_move(text: &str) -> Option<Input> {
    let number = |text: &str| Some(text.trim().parse::<i128>().ok()?.clamp(-1, 1000) as i32 - 1);
    match text.bytes().next()? {
        letter @ b'a'..=b'z' => Some(Input::Move {
            x: (letter - b'a').into(),
            y: number(&text[1..]).filter(|_| !text.starts_with("r "))?,
        }),
        _ => {
            let (row, column) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace))?;
            Some(Input::Move { x: number(column)?, y: number(row)? })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_in_every_form() {
        for text in ["j3", " J3 ", "3 10", "3,10", "3 , 10", "３，１０", "３\u{3000}１０", "ｊ３", "3、10"]
        {
            assert_eq!(parse(text), Input::Move { x: 9, y: 2 }, "{text}");
        }
    }

    #[test]
    fn commands_and_points_with_the_same_letter_are_told_apart() {
        assert_eq!(
            ["r", "r5", "r 5"].map(parse),
            [Input::Undo(1), Input::Move { x: 17, y: 4 }, Input::Unreadable]
        );
        assert_eq!(
            ["UNDO 3", "q", "q1"].map(parse),
            [Input::Undo(3), Input::Quit, Input::Move { x: 16, y: 0 }]
        );
        assert_eq!(parse("Save My Game.sgf"), Input::Save("My Game.sgf".into()));
        assert!(
            ["8", "8,8,8", "h", "hh", "五子", "undo x"].iter().all(|text| parse(text) == Input::Unreadable)
        );
    }
}
