//! What a line typed during a game means.

use std::path::PathBuf;

use crate::record::narrow;

pub const HELP: &str = "\
h8 or 8 8   play there: a column letter and a row, or a row and a column
r, undo [N] take back a move, or N; against the engine, back to your turn
redo [N]    make again what was taken back
hint        suggest a move
pass        lay no stone
resign      give up this game
new         start another game
level [N]   show the engine's level, or set it from 1 to 5
save FILE   save the game: as SGF, or by the ending .psq, .pos, .lib or .sav
q           quit
help        show this list
On a terminal you can also click a point, or use the arrow keys and Enter.
(X) is the last move, [X] the winning line, and ! a point forbidden to black.";

#[derive(Debug, PartialEq)]
pub enum Input {
    /// Counted from 0 as the labels run, and perhaps off the board.
    Move {
        x: i32,
        y: i32,
    },
    Pass,
    Undo(usize),
    Redo(usize),
    Resign,
    New,
    /// With the number to change to, if one is given.
    Level(Option<u8>),
    Hint,
    Save(PathBuf),
    Quit,
    Help,
    Yes,
    No,
    Blank,
    Unreadable,
}

pub fn parse(line: &str) -> Input {
    let fold = |text: &str| text.chars().map(narrow).collect::<String>().to_lowercase();
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    match (fold(word).as_str(), rest.trim()) {
        ("", _) => Input::Blank,
        ("q" | "quit" | "exit", "") => Input::Quit,
        ("help" | "?", "") => Input::Help,
        ("hint", "") => Input::Hint,
        ("pass", "") => Input::Pass,
        ("resign", "") => Input::Resign,
        ("new", "") => Input::New,
        ("level", "") => Input::Level(None),
        ("level", number) => Input::Level(Some(fold(number).parse().unwrap_or(0))),
        ("redo", "") => Input::Redo(1),
        ("redo", count) => fold(count).parse().map_or(Input::Unreadable, Input::Redo),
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

    #[test]
    fn the_help_and_a_prompt_fit_80_by_24() {
        assert!(HELP.lines().count() < 24 && HELP.lines().all(|line| line.len() < 80));
    }
}
