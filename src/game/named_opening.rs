//! The 26 openings of renju, as the Renju International Federation names and numbers them.

use std::fmt;

use super::{Color, Game, Point, Rule, Setup, Symmetry};

/// Steps from the centre: to the right, and up.
type Offset = (i32, i32);

/// Each name with black's second stone, when white's stone is just above the centre.
const DIRECT: [(&str, Offset); 13] = [
    ("Kansei", (0, 2)),
    ("Keigetsu", (1, 2)),
    ("Sosei", (2, 2)),
    ("Kagetsu", (1, 1)),
    ("Zangetsu", (2, 1)),
    ("Ugetsu", (1, 0)),
    ("Kinsei", (2, 0)),
    ("Shogetsu", (0, -1)),
    ("Kyugetsu", (1, -1)),
    ("Shingetsu", (2, -1)),
    ("Zuisei", (0, -2)),
    ("Sangetsu", (1, -2)),
    ("Yusei", (2, -2)),
];

/// Each name with black's second stone, when white's stone is just above the centre and to its right.
const INDIRECT: [(&str, Offset); 13] = [
    ("Chosei", (2, 2)),
    ("Kyogetsu", (2, 1)),
    ("Kosei", (2, 0)),
    ("Suigetsu", (2, -1)),
    ("Ryusei", (2, -2)),
    ("Ungetsu", (1, 0)),
    ("Hogetsu", (1, -1)),
    ("Rangetsu", (1, -2)),
    ("Gingetsu", (0, -1)),
    ("Myojo", (0, -2)),
    ("Shagetsu", (-1, -1)),
    ("Meigetsu", (-1, -2)),
    ("Suisei", (-2, -2)),
];

/// The first three stones of a renju game, in any orientation. It prints as `Kagetsu (D4)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedOpening {
    name: &'static str,
    /// `D` for a direct opening, and `I` for an indirect one.
    series: char,
    number: usize,
}

impl NamedOpening {
    /// There is one if white is to move, black has the centre, white has a stone next to it, and black's only other stone
    /// is in the central 5x5. A board with an even side has no centre that its mirror images share.
    pub fn of(setup: &Setup) -> Option<NamedOpening> {
        let (size, centre) = (setup.size(), setup.size().centre());
        let has_centre = Symmetry::all(size).all(|symmetry| symmetry.apply(centre) == centre);
        let is_begun = setup.stone(centre) == Some(Color::Black) && setup.turn() == Color::White;
        if setup.rule() != Rule::Renju || !has_centre || !is_begun {
            return None;
        }
        let others: Vec<_> = setup.stones().filter(|&(point, _)| point != centre).collect();
        let (white, black) = match others[..] {
            [(white, Color::White), (black, Color::Black)] => (white, black),
            [(black, Color::Black), (white, Color::White)] => (white, black),
            _ => return None,
        };
        let offset =
            |point: Point| (point.x() as i32 - centre.x() as i32, centre.y() as i32 - point.y() as i32);
        let mut pairs = images(offset(white)).into_iter().zip(images(offset(black)));
        pairs.find_map(|(white, black)| {
            let (series, openings) = match white {
                (0, 1) => ('D', &DIRECT),
                (1, 1) => ('I', &INDIRECT),
                _ => return None,
            };
            let index = openings.iter().position(|&(_, third)| third == black)?;
            Some(NamedOpening { name: openings[index].0, series, number: index + 1 })
        })
    }

    /// That of the first three stones, whether they were played or set up.
    pub fn of_game(game: &Game) -> Option<NamedOpening> {
        let moves = game.moves().get(..3_usize.checked_sub(game.start().stone_count())?)?;
        let stones: Vec<Point> = moves.iter().map(|made| made.point()).collect::<Option<_>>()?;
        NamedOpening::of(&game.start().after(&stones))
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({}{})", self.name, self.series, self.number)
    }
}

/// Under each rotation and mirroring about the centre.
fn images((x, y): Offset) -> [Offset; 8] {
    [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::game::Size;

    /// Rows count from the bottom, as in renju's books.
    fn name(rule: Rule, size: &str, moves: &str) -> Option<String> {
        let size: Size = size.parse().unwrap();
        let point = |name: &str| {
            let from_top: Point = name.parse().unwrap();
            Point::new(from_top.x(), size.height() - 1 - from_top.y())
        };
        let moves: Vec<Point> = moves.split(' ').map(point).collect();
        NamedOpening::of_game(&Game::from_moves(rule, size, &moves).unwrap()).map(|name| name.to_string())
    }

    #[test]
    fn the_26_classes_of_three_stones_have_one_name_each() {
        let (size, centre) = (Size::STANDARD, Size::STANDARD.centre());
        let mut names = BTreeMap::new();
        for white in size.points().filter(|&point| point != centre && point.distance(centre) <= 2) {
            for black in size.points().filter(|&point| point != centre && point != white) {
                let setup = Setup::new(Rule::Renju, size).after(&[centre, white, black]);
                let name = NamedOpening::of(&setup);
                assert_eq!(name.is_some(), white.distance(centre) == 1 && black.distance(centre) <= 2);
                if let Some(name) = name {
                    let class = format!("{:?}", setup.canonical().0.stones().collect::<Vec<_>>());
                    assert_eq!(*names.entry(class).or_insert(name), name);
                }
            }
        }
        assert_eq!(names.len(), 26);
        assert_eq!(names.values().map(|opening| opening.name).collect::<BTreeSet<_>>().len(), 26);
    }

    #[test]
    fn a_renju_game_keeps_the_name_of_its_first_three_stones() {
        assert_eq!(name(Rule::Renju, "15", "h8 h9 i9").unwrap(), "Kagetsu (D4)");
        assert_eq!(name(Rule::Renju, "15", "h8 i9 i7 g9 a1").unwrap(), "Hogetsu (I7)");
        assert_eq!(name(Rule::Renju, "19", "j10 i9 l12").unwrap(), "Suisei (I13)");
        assert_eq!(name(Rule::Renju, "15", "h8 h9"), None);
        assert_eq!(name(Rule::Freestyle, "15", "h8 h9 i9"), None);
        assert_eq!(name(Rule::Renju, "20", "k10 k11 l11"), None);
    }
}
