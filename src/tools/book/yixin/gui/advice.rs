//! When a move is played from the book, and when a search is fit to be kept there.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::game::{Game, Point, Setup};
use crate::protocol::Advice;
use crate::search::{Limits, Report};
use crate::threats::{Force, Position, Urgency};
use crate::tools::book::Book;
use crate::tools::book::analysis::{Node, Value};
use crate::tools::book::key::{Canonical, successors};
use crate::tools::book::notes::Notes;

/// The book may take 1/N of a move's time to answer, up to the next.
const PATIENCE_DIVISOR: u32 = 4;
const MAX_PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_WITHOUT_CLOCK: Duration = Duration::from_secs(10);
/// Yixin's labels for a move that is to be played, and one that is not.
const PLAY: u8 = b'!';
const AVOID: u8 = b'x';

/// Nodes a second on one thread: a guess, until a search has shown it.
pub struct Speed(f64);

impl Default for Speed {
    fn default() -> Speed {
        Speed(500_000.0)
    }
}

impl Speed {
    pub fn measure(&mut self, report: &Report, threads: usize) {
        const SHORTEST_SAMPLE: Duration = Duration::from_millis(20);
        if report.elapsed() >= SHORTEST_SAMPLE && report.depth() > 0 {
            self.0 = report.nodes_per_second() as f64 / threads as f64;
        }
    }

    pub fn on(&self, threads: usize) -> f64 {
        self.0 * threads as f64
    }
}

/// A request for a move.
pub struct Request {
    setup: Setup,
    limits: Limits,
    /// What a search would get through, unless only its depth is limited.
    nodes: Option<u64>,
    /// For the book's answer.
    pub deadline: Instant,
}

impl Request {
    pub fn new(setup: &Setup, limits: &Limits, nodes_per_second: f64) -> Request {
        let clock = limits.time_manager(setup.stone_count());
        let in_time = clock.map(|clock| (clock.usual().as_secs_f64() * nodes_per_second) as u64);
        let deadline = clock.map_or(Instant::now() + PATIENCE_WITHOUT_CLOCK, |clock| {
            clock.start + (clock.usual() / PATIENCE_DIVISOR).min(MAX_PATIENCE)
        });
        let nodes = limits.nodes.into_iter().chain(in_time).min();
        Request { setup: setup.clone(), limits: limits.clone(), nodes, deadline }
    }

    /// Sente's own proof of a win comes first, then a move that is labelled to be played, then a value with enough effort
    /// behind it. Other people's results and scores count for nothing.
    pub fn answer(&self, book: &Book) -> Result<Advice> {
        let game = Game::from_setup(self.setup.clone());
        // A label that misses a five, a four or a three would lose the game, whoever set it.
        let mut position = Position::new(&self.setup);
        let is_quiet =
            position.urgency() == Urgency::Free && !position.can_make(Force::WinningFour, !game.turn());
        let labelled = if is_quiet { book.labelled_moves(&game)? } else { Vec::new() };
        let with =
            |wanted| labelled.iter().filter(move |(_, label)| *label == wanted).map(|(point, _)| *point);
        let avoid: Vec<Point> = with(AVOID).collect();
        if self.limits.multi_pv > 1 {
            return Ok(Advice { play: None, avoid });
        }
        let is_allowed = |point: &Point| !avoid.contains(point) && !self.limits.excluded.contains(point);
        let best =
            book.best_move(&game)?.filter(|(line, value)| is_allowed(&line[0]) && self.is_enough(*value));
        let is_win = best.as_ref().is_some_and(|(_, value)| value.score.is_win());
        let chosen = with(PLAY).find(is_allowed).filter(|_| !is_win);
        let play =
            chosen.map(|point| (point, "book move labelled !".to_owned())).or(best.map(|(line, value)| {
                (line[0], format!("book depth {} eval {} nodes {}", value.depth, value.score, value.nodes))
            }));
        Ok(Advice { play, avoid })
    }

    fn is_enough(&self, value: Value) -> bool {
        let reach = value.score.plies().unwrap_or(value.depth as usize);
        let is_as_deep = self.limits.depth.is_some_and(|depth| value.depth >= depth);
        let is_as_large = self.nodes.is_some_and(|nodes| value.nodes >= nodes);
        ends_before_draw(&self.setup, &self.limits, reach)
            && (value.score.is_win() || is_as_deep || is_as_large)
    }
}

/// Whether the search's result is the position's, whatever moves were barred and wherever this game is called a draw.
pub fn is_unrestricted(setup: &Setup, limits: &Limits, report: &Report) -> bool {
    limits.excluded.is_empty() && ends_before_draw(setup, limits, report.seldepth())
}

fn ends_before_draw(setup: &Setup, limits: &Limits, plies: usize) -> bool {
    limits.draw_limit.is_none_or(|limit| setup.stone_count() + plies < limit)
}

impl Book {
    /// The legal moves on which there is an opinion, and which Sente has not proven to lose, with its label in lower case.
    fn labelled_moves(&self, game: &Game) -> Result<Vec<(Point, u8)>> {
        let setup = game.setup();
        let here = Canonical::of(&setup);
        self.reading(|db| {
            let mut labelled = Vec::new();
            for (point, child) in successors(&setup) {
                let opinion = Notes::load(db, &child, setup.size())?.and_then(|notes| notes.opinion);
                if let Some(opinion) = opinion.filter(|_| game.check(point).is_ok()) {
                    if Node::load(db, &child.key, setup.size())?.is_some_and(|node| node.value.score.is_win())
                    {
                        continue;
                    }
                    let label = opinion.label.to_ascii_lowercase();
                    labelled.extend(here.mirrors(point).into_iter().map(|mirror| (mirror, label)));
                }
            }
            Ok(labelled)
        })
    }
}
