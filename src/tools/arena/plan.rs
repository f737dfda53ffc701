//! Who plays whom, from which opening. A game's number says all of that, so any machine can play any game.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Adjudication;
use crate::game::{Game, OpeningRule, Point, Rule, Size, Symmetry, parse_points};
use crate::play::Play;
use crate::record::printable;
use crate::tools::opponents::BrainSettings;

/// All that makes one match differ from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub engines: Vec<BrainSettings>,
    pub rule: Rule,
    pub size: Size,
    /// For each two engines that meet.
    pub games: u64,
    pub gauntlet: bool,
    /// With one, the engines lay the openings themselves.
    pub opening: Option<OpeningRule>,
    pub draw_after: Option<usize>,
    #[serde(default)]
    pub adjudication: Adjudication,
    pub sprt: Option<(f64, f64)>,
    pub seed: u64,
    /// In pos notation, in the order of play.
    pub openings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixture {
    /// From 1. Games 1 and 2 are a pair, as are 3 and 4.
    pub number: u64,
    /// By [`Seat`](crate::game::Seat): the first has black, or opens under an opening rule.
    pub engines: [usize; 2],
    round: u64,
}

/// The pair, from 0, of the game with this number.
pub fn pair_of(game: u64) -> u64 {
    (game - 1) / 2
}

impl Plan {
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let firsts = if self.gauntlet { 0..1 } else { 0..self.engines.len() };
        firsts.flat_map(|first| (first + 1..self.engines.len()).map(move |second| [first, second])).collect()
    }

    /// Round by round, so that a match stopped early is still balanced.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Clone + Send + use<> {
        let (pairings, games) = (self.pairings(), self.games);
        let count = pairings.len() as u64;
        (0..games.div_ceil(2) * count * 2).filter_map(move |index| {
            let (round, leg) = (index / 2 / count, index % 2);
            let mut engines = pairings[(index / 2 % count) as usize];
            engines.rotate_left(leg as usize);
            (2 * round + leg < games).then_some(Fixture { number: index + 1, engines, round })
        })
    }

    /// Safe to print.
    pub fn name(&self, engine: usize) -> String {
        printable(&self.engines[engine].name)
    }

    /// The game as it starts. The protocol has no pass.
    pub fn play(&self, fixture: Fixture) -> Result<Play> {
        let play = match self.opening {
            Some(opening) => Play::with_opening(opening, self.rule, self.size)?,
            None => Play::new(self.listed_opening(fixture.round as usize)?),
        };
        let draw_limit = self.draw_after.or(play.draw_limit());
        Ok(play.with_draw_limit(draw_limit).without_passes())
    }

    /// When the openings run out, they come round again under the next symmetry of the board.
    fn listed_opening(&self, round: usize) -> Result<Game> {
        ensure!(!self.openings.is_empty(), "the match has no openings");
        let (lap, place) = (round / self.openings.len(), round % self.openings.len());
        let symmetries: Vec<Symmetry> = Symmetry::all(self.size).collect();
        let reflect = |point| symmetries[lap % symmetries.len()].apply(point);
        let moves: Vec<Point> = parse_points(&self.openings[place])?.into_iter().map(reflect).collect();
        Game::from_moves(self.rule, self.size, &moves)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::game::format_points;

    pub fn plan(engines: usize, games: u64) -> Plan {
        let engines = (0..engines)
            .map(|number| BrainSettings { name: format!("e{number}"), ..BrainSettings::default() })
            .collect();
        let (rule, size, openings) = (Rule::Freestyle, Size::STANDARD, vec!["a2".into(), "c4".into()]);
        Plan {
            engines,
            rule,
            size,
            games,
            gauntlet: false,
            opening: None,
            draw_after: None,
            adjudication: Adjudication::default(),
            sprt: None,
            seed: 1,
            openings,
        }
    }

    #[test]
    fn each_opening_is_played_with_both_colours_and_then_mirrored() {
        let plan = plan(2, 7);
        let games: Vec<_> = plan
            .fixtures()
            .map(|fixture| {
                (fixture.engines[0], format_points(plan.play(fixture).unwrap().game().placed(), ""))
            })
            .collect();
        let expected = [(0, "a2"), (1, "a2"), (0, "c4"), (1, "c4"), (0, "o2"), (1, "o2"), (0, "m4")];
        assert_eq!(games, expected.map(|(black, opening)| (black, opening.to_owned())));
    }

    #[test]
    fn a_round_robin_has_every_pairing_and_a_gauntlet_only_the_first_engines() {
        assert_eq!(plan(4, 10).fixtures().count(), 60);
        assert_eq!(Plan { gauntlet: true, ..plan(4, 10) }.pairings(), [[0, 1], [0, 2], [0, 3]]);
    }
}
