//! What wins under each rule.

use std::fmt;
use std::str::FromStr;

use super::{Board, Cell, Color, Direction, Foul, NotationError, Point, renju};

/// What wins a game, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for black, who also has forbidden points; five or more for white.
    Renju,
    /// Exactly five, not enclosed by enemy stones at both ends.
    Caro,
    /// As [`Rule::Caro`], but six or more also win, even if enclosed.
    Caro6,
}

impl Rule {
    pub(crate) const ALL: [Rule; 5] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::Caro6];

    /// The rule's number in the Gomocup protocol.
    pub(crate) fn number(self) -> u8 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro => 9,
            Rule::Caro6 => 8,
        }
    }

    /// Reads the protocol's bit mask. Bit 2 (continuous game) is the manager's business, and renju
    /// already implies bit 1 (exactly five).
    pub(crate) fn from_number(number: u64) -> Option<Rule> {
        let number = if number & !2 == 5 { 4 } else { number & !2 };
        Rule::ALL.into_iter().find(|rule| u64::from(rule.number()) == number)
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Rule::Caro | Rule::Caro6)
    }

    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Rule::Renju && color == Color::Black
    }

    /// Whether a run of this length wins. It is `enclosed` if enemy stones touch both its ends.
    pub(crate) fn run_wins(self, color: Color, length: usize, enclosed: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(enclosed && self.is_caro()),
            _ => matches!((self, color), (Rule::Freestyle | Rule::Caro6, _) | (Rule::Renju, Color::White)),
        }
    }

    /// The run that a stone of `color` on `point` wins with, if it does.
    pub(crate) fn winning_line(self, board: &Board, point: Point, color: Color) -> Option<Vec<Point>> {
        let direction = Direction::ALL.into_iter().find(|&way| self.wins_along(board, point, color, way))?;
        let run = board.run(point, color, direction);
        let steps = (0..run.length as i32).map(|n| n - run.before as i32);
        Some(steps.filter_map(|n| board.size().step(point, direction, n)).collect())
    }

    pub(crate) fn wins(self, board: &Board, point: Point, color: Color) -> bool {
        Direction::ALL.into_iter().any(|direction| self.wins_along(board, point, color, direction))
    }

    pub(crate) fn wins_along(self, board: &Board, point: Point, color: Color, direction: Direction) -> bool {
        let run = board.run(point, color, direction);
        let is_enemy = |end: Option<Point>| end.is_some_and(|end| board.get(end) == Cell::Stone(!color));
        self.run_wins(color, run.length, run.ends.into_iter().all(is_enemy))
    }

    /// Why `color` may not play on this empty point, if it may not.
    pub(crate) fn foul(self, board: &Board, point: Point, color: Color) -> Option<Foul> {
        self.has_fouls(color).then(|| renju::foul(board, point)).flatten()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Reads a name or a protocol number.
impl FromStr for Rule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Rule, NotationError> {
        let text = text.trim();
        let named = Rule::ALL.into_iter().find(|rule| rule.to_string().eq_ignore_ascii_case(text));
        named.or_else(|| Rule::from_number(text.parse().ok()?)).ok_or(NotationError::Rule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::diagram;

    /// The rules under which black wins by playing on the `?`.
    fn winning_rules(row: &str) -> Vec<Rule> {
        let (board, marked) = diagram(row);
        Rule::ALL.into_iter().filter(|rule| rule.wins(&board, marked[0], Color::Black)).collect()
    }

    #[test]
    fn an_open_five_wins_everywhere_and_a_four_nowhere() {
        assert_eq!(winning_rules(".XX?XX."), Rule::ALL);
        assert_eq!(winning_rules(".XX?X.X"), []);
    }

    #[test]
    fn an_overline_wins_in_freestyle_and_caro6() {
        assert_eq!(winning_rules("OXX?XXXO"), [Rule::Freestyle, Rule::Caro6]);
    }

    #[test]
    fn only_touching_enemy_stones_enclose_a_caro_five() {
        assert_eq!(winning_rules("OXX?XXO"), [Rule::Freestyle, Rule::Standard, Rule::Renju]);
        for open in ["XX?XXO", "O.XX?XXO", "#XX?XXO"] {
            assert_eq!(winning_rules(open), Rule::ALL, "{open}");
        }
    }

    #[test]
    fn a_white_overline_wins_in_renju() {
        let (board, marked) = diagram("OOO?OO");
        assert_eq!(Rule::Renju.winning_line(&board, marked[0], Color::White).unwrap().len(), 6);
    }

    #[test]
    fn rules_are_read_by_name_and_number() {
        let read = |text: &str| text.parse::<Rule>().ok();
        assert_eq!(["Renju", "4", "5", "6"].map(read), [Some(Rule::Renju); 4]);
        assert_eq!(
            ["2", "3", "8", "11"].map(read),
            [Rule::Freestyle, Rule::Standard, Rule::Caro6, Rule::Caro].map(Some)
        );
        assert_eq!(["12", "16", "-1", "go"].map(read), [None; 4]);
    }
}
