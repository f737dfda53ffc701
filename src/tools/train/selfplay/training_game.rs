//! A game played for its labels. Nodes go only to positions that the network is asked about, and now and then a
//! lesser move is tried, because a search spends most of its time judging bad lines.

use std::cell::OnceCell;

use fastrand::Rng;

use super::match_game::{PATIENCE, play_out};
use super::policy::sample_move;
use crate::engine::Engine;
use crate::game::{Game, Outcome, Point};
use crate::search::{Limits, Report, callbacks};
use crate::threats::{Position, Urgency};
use crate::tools::train::games::{Label, PlayedGame, Turn};
use crate::tools::train::samples::wins_by_fours;

pub const EXPLORE_ONE_IN: u32 = 14;
const EXPLORING_TEMPERATURE: f32 = 1.3;
/// Level games are long and all alike, so most are given up after this many turns.
const SHORT_PATIENCE: usize = 45;
const PATIENT_ONE_IN: u32 = 3;

pub fn play(engine: &mut Engine, rng: &mut Rng, nodes: u64, number: u32, opening: Game) -> PlayedGame {
    let mut position = Position::new(&opening.setup());
    let patience = if rng.u32(..PATIENT_ONE_IN) == 0 { PATIENCE } else { SHORT_PATIENCE };
    engine.clear();
    play_out(number, opening, patience, |game| {
        if wins_by_fours(&mut position) {
            return Err(Outcome::Win(game.turn()));
        }
        let turn = if let Some(block) = only_block(&mut position) {
            Turn { played: block, label: None }
        } else {
            let label = label(engine, game, nodes).ok_or(Outcome::Win(!game.turn()))?;
            let explores = label.score.is_estimate() && rng.u32(..EXPLORE_ONE_IN) == 0;
            let other = explores
                .then(|| sample_move(engine, &mut position, rng, EXPLORING_TEMPERATURE, &[label.best]));
            Turn { played: other.flatten().unwrap_or(label.best), label: Some(label) }
        };
        position.commit(turn.played);
        Ok(turn)
    })
}

fn only_block(position: &mut Position) -> Option<Point> {
    let blocks = (position.urgency() == Urgency::FacingFour).then(|| position.blocks())?;
    blocks.first().filter(|_| blocks.len() == 1)
}

/// Searches whole depths, for about this many nodes on average. A search cut short while its best move was failing would
/// still give that move's old score. There is no label if every point is forbidden.
fn label(engine: &mut Engine, game: &Game, nodes: u64) -> Option<Label> {
    // The first depth that uses half the nodes, or that settles the game, is the last.
    let last = OnceCell::new();
    let watch = |report: &Report| {
        if report.nodes() >= nodes / 2 || !report.score().is_estimate() {
            last.get_or_init(|| report.clone());
        }
    };
    let limits = Limits::new().nodes(nodes.saturating_mul(3));
    let report =
        engine.analyse(&game.setup(), &limits, &mut callbacks(|| last.get().is_some(), watch)).ok()?;
    let report = last.into_inner().unwrap_or(report);
    Some(Label { best: report.best_move(), score: report.score() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::tools::train::SelfPlay;

    #[test]
    fn training_games_are_legal_explore_a_little_and_search_nothing_that_fours_decide() {
        let leagues = Rule::ALL.map(|rule| format!("{rule}:11").parse().unwrap()).to_vec();
        let (play, mut engine) = (SelfPlay { leagues, nodes: 300, seed: 3 }, Engine::new());
        let games: Vec<PlayedGame> = (0..40).map(|number| play.training_game(&mut engine, number)).collect();
        assert_eq!(play.training_game(&mut Engine::new(), 7), games[7]);
        for played in &games {
            let mut game = Game::from_moves(played.rule, played.size, &played.opening).unwrap();
            for turn in &played.turns {
                let mut position = Position::new(&game.setup());
                assert!(!wins_by_fours(&mut position));
                assert_eq!(turn.label.is_none(), only_block(&mut position).is_some());
                assert!(turn.label.is_none_or(|label| game.check(label.best).is_ok()));
                game.play(turn.played).unwrap();
            }
        }
        let searched: usize = games.iter().map(PlayedGame::positions).sum();
        let explored = games.iter().flat_map(|game| &game.turns).filter(|turn| turn.explores()).count();
        assert!((3..10).contains(&(100 * explored / searched)), "{explored} of {searched}");
    }
}
