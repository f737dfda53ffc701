//! What a line typed during a game means.

use std::path::PathBuf;

use crate::game::{Act, PairOrder, Rows, Size, leading_point};
use crate::record::narrow;

pub const HELP: &str = "\
h8 or 8 8   play there: a column letter and a row, or a row and a column
r, undo [N] take back a move, or N; against the engine, back to your turn
redo [N]    make again what was taken back
hint        suggest a move
pass        lay no stone
white, 3    in an opening: a colour, a number, two-more or ten-offers
resign      give up this game
new         start another game
level [N]   show the engine's level, or set it from 1 to 5
save FILE   save the game: as SGF, or by the ending .psq, .pos, .lib or .sav
q           quit
help        show this list
On a terminal you can also click a point, or use the arrow keys and Enter.
(X) is the last move, [X] the winning line, and ! a point forbidden to black.";

#[derive(Debug, PartialEq)]
pub enum Typed {
    /// A point may still be off this game's board.
    Act(Act),
    /// A point that no board has.
    OffBoard,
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

pub fn parse(line: &str, rows: Rows, size: Size) -> Typed {
    let fold = |text: &str| text.chars().map(narrow).collect::<String>().to_lowercase();
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    match (fold(word).as_str(), rest.trim()) {
        ("", _) => Typed::Blank,
        ("q" | "quit" | "exit", "") => Typed::Quit,
        ("help" | "?", "") => Typed::Help,
        ("hint", "") => Typed::Hint,
        ("resign", "") => Typed::Resign,
        ("new", "") => Typed::New,
        ("level", "") => Typed::Level(None),
        ("level", number) => Typed::Level(Some(fold(number).parse().unwrap_or(0))),
        ("redo", "") => Typed::Redo(1),
        ("redo", count) => fold(count).parse().map_or(Typed::Unreadable, Typed::Redo),
        ("y" | "yes", "") => Typed::Yes,
        ("n" | "no", "") => Typed::No,
        ("r" | "undo", "") => Typed::Undo(1),
        // `r 5` is not taken for a count, since it could as well be the point r5.
        ("undo", count) => fold(count).parse().map_or(Typed::Unreadable, Typed::Undo),
        ("save", path) => Typed::Save(path.trim_matches(['"', '\'']).into()),
        _ => match leading_point(fold(line).trim(), rows, size, PairOrder::Labels) {
            Some((point, "")) => point.map_or(Typed::OffBoard, |point| Typed::Act(Act::Point(point))),
            _ => fold(line).parse().map_or(Typed::Unreadable, Typed::Act),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Typed {
        super::parse(line, Rows::Top, Size::STANDARD)
    }

    fn act(word: &str) -> Typed {
        Typed::Act(word.parse().unwrap())
    }

    #[test]
    fn a_move_is_read_in_every_form() {
        for text in ["j3", " J3 ", "3 10", "3,10", "3 , 10", "３，１０", "３\u{3000}１０", "ｊ３", "3、10"]
        {
            assert_eq!(parse(text), act("j3"), "{text}");
        }
    }

    #[test]
    fn commands_and_points_with_the_same_letter_are_told_apart() {
        assert_eq!(["r", "r5", "r 5"].map(parse), [Typed::Undo(1), act("r5"), Typed::Unreadable]);
        assert_eq!(
            ["UNDO 3", "q", "q1", "White", "8"].map(parse),
            [Typed::Undo(3), Typed::Quit, act("q1"), act("white"), act("8")]
        );
        assert_eq!(parse("Save My Game.sgf"), Typed::Save("My Game.sgf".into()));
        assert!(["8,8,8", "h", "hh", "五子", "undo x"].iter().all(|text| parse(text) == Typed::Unreadable));
    }

    #[test]
    fn the_help_and_a_prompt_fit_80_by_24() {
        assert!(HELP.lines().count() < 24 && HELP.lines().all(|line| line.len() < 80));
    }
}
