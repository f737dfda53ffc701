//! Joining one book to another.

use std::cmp::Reverse;

use anyhow::Result;

use super::analysis::{Analysis, Node, Value, next_best};
use super::book::Book;
use super::fork::Fork;
use super::games::{NewGame, load_record};
use super::import::{Added, Importer};
use super::key::{Canonical, Key};
use super::negamax::Changes;
use super::notes::Notes;
use super::opinion::Opinion;
use super::records::legal_part;
use crate::engine::Engine;
use crate::eval::Score;
use crate::game::{Game, Outcome};
use crate::search::Limits;

/// How far the values of another book are believed.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// They are only shown, as that book's opinions.
    Nothing,
    /// They become this book's, but each proof is searched for again. One that is not found stays an opinion.
    Estimates,
    Everything,
}

/// A proof is given twice the nodes that it is said to have taken, within these limits.
const NODES_TO_CONFIRM: (u64, u64) = (200_000, 20_000_000);

impl Book {
    /// Adds all that `other` holds, under the name `source`. Returns what was added, and how many analyses.
    pub fn merge(&self, other: &Book, source: &str, trust: Trust) -> Result<(Added, usize)> {
        // The two books are never locked at once, or two merges in opposite directions would wait for each other.
        let (mut importer, mut nodes) = (Importer::new(self), other.nodes()?);
        for key in other.keys("notes")? {
            let setup = key.setup()?;
            importer.add_notes(&setup, other.entry(&setup)?.unwrap_or_default().notes)?;
        }
        let count =
            other.reading(|db| Ok(db.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?))?;
        for id in 1..=count {
            let (header, record) = other.reading(|db| load_record(db, id))?;
            importer.push_game(NewGame::new(header, &legal_part(&record)?, record.to_sgf()))?;
        }
        let doubted = match trust {
            Trust::Nothing => nodes.drain(..).map(|(key, node)| (key, node.value)).collect(),
            Trust::Estimates => self.prove_again(other, &mut nodes)?,
            Trust::Everything => Vec::new(),
        };
        for (key, value) in doubted {
            let opinion = Some(Opinion::from_value(value, source));
            importer.add_notes(&key.setup()?, Notes { opinion, ..Notes::default() })?;
        }
        importer.commit()?;
        Ok((importer.added(), self.merge_nodes(nodes)?))
    }

    /// Replaces each proof among the nodes by the result of a new search, and returns those that did not hold.
    fn prove_again(&self, other: &Book, nodes: &mut [(Key, Node)]) -> Result<Vec<(Key, Value)>> {
        let (mut engine, mut doubted) = (Engine::new(), Vec::new());
        let network = engine.weights.checksum();
        // Later positions go first, and leave their proofs in the engine's table.
        nodes.sort_by_cached_key(|(key, _)| Reverse(key.stone_count()));
        for (key, Node { analysis, others, value, .. }) in nodes {
            let (setup, (least, most)) = (key.setup()?, NODES_TO_CONFIRM);
            let game = Game::from_setup(setup.clone());
            let limits = Limits::new().nodes((2 * analysis.nodes).clamp(least, most)).merge_mirrors(true);
            if analysis.score.plies().is_some() {
                let known = self.entry(&setup)?.and_then(|entry| entry.analysis);
                *analysis = known.filter(|known| known.score.plies().is_some()).unwrap_or_else(|| {
                    let score = match game.outcome() {
                        Some(Outcome::Draw) => Score::DRAW,
                        Some(Outcome::Win(winner)) if winner == game.turn() => Score::win_in(0),
                        Some(Outcome::Win(_)) => Score::loss_in(0),
                        None => Score::loss_in(1),
                    };
                    let without_move = Analysis { score, depth: 0, nodes: 0, network, line: Vec::new() };
                    engine
                        .search(&game, &limits)
                        .map_or(without_move, |report| Analysis::of(&report, network))
                });
                *others = others.map(|_| analysis.score);
                doubted.extend(analysis.score.plies().is_none().then(|| (key.clone(), *value)));
            } else if others.is_some_and(|bound| bound.plies().is_some()) {
                let rated =
                    other.reading(|db| Fork::load(db, &game))?.map(|fork| fork.rated(&Canonical::of(&setup)));
                let rated = rated.unwrap_or_default();
                let report = engine.search(&game, &limits.exclude(&rated)).ok();
                *others = Some(next_best(report.as_ref(), &rated).1);
            }
        }
        Ok(doubted)
    }

    /// One transaction, since a bound on the unrated moves holds only beside the moves that were rated.
    fn merge_nodes(&self, nodes: Vec<(Key, Node)>) -> Result<usize> {
        self.writing(|db| {
            let (mut changes, mut taken) = (Changes::default(), 0);
            for (key, node) in nodes {
                let theirs = node.clone();
                changes.offer(db, &key.setup()?, node.analysis, |ours, is_better| {
                    taken += usize::from(is_better);
                    // The tighter bound, unless it is an estimate from far less search than the other book has.
                    let both = || ours.into_iter().chain([&theirs]).filter(|node| node.others.is_some());
                    let most = both().map(|node| node.analysis.nodes).max()?;
                    let counts = |node: &&Node| {
                        !node.analysis.falls_short_of(most) || node.others.is_some_and(Score::is_loss)
                    };
                    both().filter(counts).filter_map(|node| node.others).min()
                })?;
            }
            changes.back_up(db)?;
            Ok(taken)
        })
    }

    fn nodes(&self) -> Result<Vec<(Key, Node)>> {
        self.reading(|db| {
            let mut nodes = Vec::new();
            for key in
                db.prepare("SELECT position FROM analyses")?.query_map([], |row| row.get::<_, Key>(0))?
            {
                let key = key?;
                nodes.extend(Node::load(db, &key, key.setup()?.size())?.map(|node| (key, node)));
            }
            Ok(nodes)
        })
    }
}
