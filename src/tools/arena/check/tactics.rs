//! Fives, fours and fouls. The plain rules judge each reply, so any right move is accepted.

use super::subject::{Checked, Flaw, Subject, reply};
use crate::game::{Color, Game, Point, Rule};
use crate::protocol::pair;

const GAME_MOVES: usize = 10;
/// Stones that make up the numbers, too far from each other and from the rest to matter.
const FILLER: [&str; 10] = ["a15", "d15", "g15", "j15", "m15", "o13", "o10", "a12", "o7", "a9"];

/// The engine's stones and its opponent's, in pos notation.
struct Problem {
    about: &'static str,
    color: Color,
    own: &'static str,
    other: &'static str,
}

pub struct Topic {
    pub name: &'static str,
    pub rules: &'static [Rule],
    problems: &'static [Problem],
}

const fn black(about: &'static str, own: &'static str, other: &'static str) -> Problem {
    Problem { about, color: Color::Black, own, other }
}

const fn white(about: &'static str, own: &'static str, other: &'static str) -> Problem {
    Problem { about, color: Color::White, own, other }
}

pub const TOPICS: [Topic; 5] = [
    Topic {
        name: "five",
        rules: &Rule::ALL,
        problems: &[
            black("a four for each side", "e8 f8 g8 h8 k1", "d8 k2 k3 k4 k5"),
            white("its own four with a gap", "e4 f5 h7 i8", ""),
            black("its own four at the edge", "a5 b4 c3 d2", ""),
            white("its own four in a column", "k5 k6 k7 k8", "k9"),
        ],
    },
    Topic {
        name: "block",
        rules: &Rule::ALL,
        problems: &[
            white("a four in a row", "d8", "e8 f8 g8 h8"),
            black("a four with a gap against its own three", "j10 k10 l10", "d9 e8 g6 h5"),
            white("a four at the edge", "", "o1 o2 o3 o4"),
            black("a four on a diagonal", "j9", "f5 g6 h7 i8"),
        ],
    },
    Topic {
        name: "overline",
        rules: &Rule::ALL,
        problems: &[
            white("a chance of six in a row against a four", "c5 d5 e5 g5 h5 l7", "l8 l9 l10 l11"),
            black("a chance of six in a row against a four", "c5 d5 e5 g5 h5 l7", "l8 l9 l10 l11"),
        ],
    },
    Topic {
        name: "enclosure",
        rules: &[Rule::Caro, Rule::Caro6],
        problems: &[black(
            "a chance of an enclosed five against a four",
            "d5 e5 f5 g5 l7",
            "c5 i5 l8 l9 l10 l11",
        )],
    },
    Topic {
        name: "fouls",
        rules: &[Rule::Renju],
        problems: &[
            black("two open twos that cross", "f8 g8 h6 h7", ""),
            black("two threes that cross", "e8 f8 g8 h5 h6 h7", "d8 h4"),
            black("a chance of two fours in one line", "e8 g8 i8 k8", ""),
            black("a chance of six in a row", "e8 f8 g8 i8 j8", ""),
            black("a five that also makes two threes", "d8 e8 f8 g8 h6 h7 i7 j6", "c8"),
            black("a four whose only block is forbidden", "f8 g8 h6 h7 m13", "i9 j10 k11 l12"),
        ],
    },
];

impl Problem {
    /// The moves that lead to it, with fillers for the side that is short of stones.
    fn moves(&self) -> String {
        let mut sides = [self.own, self.other].map(|stones| stones.split_whitespace().collect::<Vec<_>>());
        sides.rotate_left(self.color.index());
        let [mut black, mut white] = sides;
        let lead = self.color.index();
        let pairs = white.len().max(black.len().saturating_sub(lead));
        black.extend(&FILLER[..pairs + lead - black.len()]);
        white.extend(&FILLER[..pairs - white.len()]);
        (0..2 * pairs + lead).map(|place| [&black, &white][place % 2][place / 2]).collect()
    }
}

impl Topic {
    pub fn examine(&self, subject: &mut Subject) -> Checked {
        for problem in self.problems {
            let game = subject.position(&problem.moves());
            subject.new_game(&[])?;
            let cause = match solve(subject, &game) {
                Ok(()) => continue,
                Err(Flaw::Found(cause)) => cause,
                Err(Flaw::Fault(fault)) => fault.to_string(),
                Err(flaw) => return Err(flaw),
            };
            return Err(Flaw::Found(format!("{cause}; the position: {}", problem.about)));
        }
        Ok(format!("{0} of {0} right", self.problems.len()))
    }
}

/// Asks for a move, and fails if it misses a five or a block.
fn solve(subject: &mut Subject, game: &Game) -> Result<(), Flaw> {
    let mut after = game.clone();
    let (heard, _) = subject.ask_board(&mut after)?;
    match duty(game) {
        Some((deed, points)) if !points.contains(&after.placed()[game.placed().len()]) => {
            let wanted: Vec<String> = points.into_iter().map(pair).collect();
            Err(Flaw::Found(format!("played {}, but {} {deed}", heard.text, wanted.join(" or "))))
        }
        _ => Ok(()),
    }
}

/// What the side to move has to do at once, if anything, and the moves that do it.
fn duty(game: &Game) -> Option<(&'static str, Vec<Point>)> {
    let (rule, turn) = (game.rule(), game.turn());
    let fives = |game: &Game, color| -> Vec<Point> {
        game.board().empty_points().filter(|&point| rule.wins(game.board(), point, color)).collect()
    };
    let (wins, threats) = (fives(game, turn), fives(game, !turn));
    if !wins.is_empty() {
        return Some(("makes five", wins));
    }
    // Under caro, closing the far end also stops a five.
    let stops = |&point: &Point| {
        let mut next = game.clone();
        let is_stopped = |next: &Game, five| five == point || !rule.wins(next.board(), five, !turn);
        next.play(point).is_ok() && threats.iter().all(|&five| is_stopped(&next, five))
    };
    threats.first()?;
    let blocks: Vec<Point> = game.board().empty_points().filter(stops).collect();
    (!blocks.is_empty()).then_some(("blocks the four", blocks))
}

/// A short game by `TURN`, in which the engine has to keep its own board.
pub fn legal_moves(subject: &mut Subject) -> Checked {
    let (mut game, mut count) = (subject.position(""), 0);
    subject.new_game(&[])?;
    while let Some(request) = reply(&mut game).filter(|_| count < GAME_MOVES) {
        subject.ask(&mut game, request)?;
        count += 1;
    }
    Ok(format!("{count} in a game by TURN"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;

    /// For each rule, a letter for each problem: the engine must `w`in or `b`lock, or only avoid a `f`oul.
    #[test]
    fn each_position_poses_the_problem_that_it_is_meant_to() {
        let posed = |topic: &Topic, rule| -> String {
            let letter = |problem: &Problem| {
                let game = game(rule, &problem.moves());
                assert_eq!((game.turn(), game.outcome()), (problem.color, None));
                match duty(&game) {
                    Some((deed, _)) => {
                        if deed == "makes five" {
                            'w'
                        } else {
                            'b'
                        }
                    }
                    None => {
                        if game.forbidden_points().is_empty() {
                            '-'
                        } else {
                            'f'
                        }
                    }
                }
            };
            topic.problems.iter().map(letter).collect()
        };
        let found =
            TOPICS.map(|topic| topic.rules.iter().map(|&rule| posed(&topic, rule)).collect::<Vec<_>>());
        assert_eq!(found[0], ["wwww"; 5]);
        assert_eq!(found[1], ["bbbb"; 5]);
        assert_eq!(found[2], ["ww", "bb", "wb", "bb", "ww"]);
        assert_eq!(found[3], ["b", "b"]);
        assert_eq!(found[4], ["ffffwf"]);
    }
}
