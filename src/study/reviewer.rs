//! Searching each position of a game, and asking the solver about it.

use super::judgement::{Judgement, Mark};
use crate::engine::Engine;
use crate::eval::Score;
use crate::game::{Game, Mirrors, Move, Point};
use crate::search::{Limits, Line, Monitor, muted};
use crate::solve::Solver;

/// How many times the usual effort a move gets before it is marked.
const SECOND_LOOK: u32 = 4;
/// From this winning chance on, the solver gets its full effort. Below it, it gets a glance.
const NEAR_WIN: f32 = 0.75;
const GLANCES_IN_FULL_EFFORT: u64 = 20;
/// The solver's full effort is never less than what it does in an instant.
const LEAST_SOLVER_NODES: u64 = 100_000;
const SOLVER_NODES_PER_MS: u64 = 500;

/// Judges the moves of a game.
///
/// ```
/// use sente::{Comments, Engine, Limits, Record, Reviewer, Rows, annotate};
///
/// let mut record = Record::read(b"h8 a1 i8 a2 j8 o15")?;
/// let game = record.game()?;
/// let judgements = Reviewer::new(&mut Engine::new(), Limits::new().nodes(2000), &mut ()).review(&game, 5).unwrap();
/// annotate(&mut record, game.moves(), &judgements, Comments::EveryMove, Rows::Top);
/// assert!(record.to_sgf().contains("white: loss in 4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    monitor: &'a mut dyn Monitor<Judgement>,
}

impl<'a> Reviewer<'a> {
    /// Each position is searched within the `limits`, which need a time or a number of nodes.
    pub fn new(
        engine: &'a mut Engine,
        limits: Limits,
        monitor: &'a mut dyn Monitor<Judgement>,
    ) -> Reviewer<'a> {
        Reviewer { engine, limits, monitor }
    }

    /// Judges the moves after the first `skipped`, and returns them in order, unless it is stopped.
    ///
    /// It works from the last move back, so that what a later position proved is known in the earlier ones.
    /// That is also the order in which the monitor hears of them.
    pub fn review(&mut self, game: &Game, skipped: usize) -> Option<Vec<Judgement>> {
        let (mut game, mut judgements) = (game.clone(), Vec::new());
        let mut after = self.worth_of_last_move(&game, 1);
        while game.moves().len() > skipped {
            let judged = self.judge_last_move(&mut game, after);
            let (judgement, best) =
                judged.filter(|_| !self.limits.is_signalled() && !self.monitor.should_stop())?;
            after = for_previous_mover(best);
            self.monitor.progress(&judgement);
            judgements.push(judgement);
        }
        judgements.reverse();
        Some(judgements)
    }

    /// Judges a forbidden move, which lost the game at its end.
    pub fn judge_foul(&mut self, game: &Game, foul: Point) -> Judgement {
        let best = self.lines(game, 1, 1).into_iter().next();
        self.judgement(game, foul.into(), Score::loss_in(1), best)
    }

    /// Takes the move back. `after` is what the position that it led to is worth to its player.
    /// Also returns the worth of the position before it.
    fn judge_last_move(&mut self, game: &mut Game, after: Score) -> Option<(Judgement, Score)> {
        let with_move = game.clone();
        let made = game.undo()?;
        let images = made.point().map_or(Vec::new(), |point| Mirrors::of(&game.setup()).images(point));
        let (same, others): (Vec<_>, Vec<_>) =
            self.lines(game, 2, 1).into_iter().partition(|line| images.contains(&line.first_move()));
        let mut alternative = others.into_iter().next();
        let known =
            [after].into_iter().chain(same.iter().map(Line::score)).find(|score| score.plies().is_some());
        // The move may win as well, only less obviously, so it gets a longer look before it is marked.
        let mut score = known.unwrap_or_else(|| {
            match alternative.as_ref().and_then(|line| Mark::of(after, line.score())) {
                Some(_) => self.worth_of_last_move(&with_move, SECOND_LOOK),
                None => after,
            }
        });
        // Refuting one alternative says nothing of the others, so this is taken before the solver has seen it.
        let best = alternative.as_ref().map_or(score, |line| line.score().max(score));
        if let Some(line) = &mut alternative {
            if line.score().is_win() {
                score = made.point().map_or(score, |point| self.prove_win(game, point, score));
            } else if score.is_win() {
                line.score = self.prove_win(game, line.first_move(), line.score());
            } else if score.is_loss() {
                line.score = self.prove_loss(game, line.first_move(), line.score());
            }
        }
        Some((self.judgement(game, made, score, alternative), best))
    }

    fn judgement(&mut self, before: &Game, made: Move, score: Score, alternative: Option<Line>) -> Judgement {
        let mark = alternative.as_ref().and_then(|line| Mark::of(score, line.score()));
        let alternative = alternative
            .map(|line| if mark.is_some() { played_out(self.engine, before, &line) } else { line });
        Judgement { place: before.moves().len(), color: before.turn(), made, score, alternative, mark }
    }

    fn worth_of_last_move(&mut self, game: &Game, times: u32) -> Score {
        if game.winning_line().is_some() {
            return Score::win_in(1);
        }
        self.lines(game, 1, times).first().map_or(Score::DRAW, |best| for_previous_mover(best.score()))
    }

    /// There are none if the side to move has no point to play.
    fn lines(&mut self, game: &Game, count: usize, times: u32) -> Vec<Line> {
        let limits = Limits {
            time: self.limits.time.map(|time| time * times),
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_mul(times.into())),
            ..self.limits.clone().lines(count).merge_mirrors(true)
        };
        let report = self.engine.analyse(&game.setup(), &limits, &mut muted(self.monitor));
        let mut lines = report.map_or(Vec::new(), |report| report.lines);
        if let Some(win) = lines.first().and_then(|best| self.winning_line(game, best.score())) {
            let images = Mirrors::of(&game.setup()).images(win.first_move());
            lines.retain(|line| !images.contains(&line.first_move()));
            lines.insert(0, win);
        }
        lines
    }

    /// The solver's win in a position that the search gave this score.
    fn winning_line(&mut self, game: &Game, score: Score) -> Option<Line> {
        let solution = self.solver(score)?.solve_with(game, &mut muted(self.monitor)).ok()?;
        solution.proof().map(|proof| Line { score: Score::win_in(proof.plies()), moves: proof.line() })
    }

    /// The score of a move, which becomes a win if the solver proves that.
    fn prove_win(&mut self, game: &Game, point: Point, score: Score) -> Score {
        let Some(solver) = self.solver(score) else { return score };
        solver.plies_to_win(game, point, &mut muted(self.monitor)).map_or(score, Score::win_in)
    }

    /// The same for a loss.
    fn prove_loss(&mut self, game: &Game, point: Point, score: Score) -> Score {
        let mut after = game.clone();
        let refutation = after.play(point).ok().and_then(|()| self.winning_line(&after, -score));
        refutation.map_or(score, |line| for_previous_mover(line.score()))
    }

    /// For a side with this score, unless that is proven already.
    fn solver(&self, score: Score) -> Option<Solver> {
        let by_time = self.limits.time.map(|time| time.as_millis() as u64 * SOLVER_NODES_PER_MS);
        let nodes = self.limits.nodes.or(by_time).unwrap_or(0).max(LEAST_SOLVER_NODES);
        let share = if score.winning_chance() >= NEAR_WIN { 1 } else { GLANCES_IN_FULL_EFFORT };
        let limits = Limits { signal: self.limits.signal.clone(), ..Limits::new().nodes(nodes / share) };
        score.plies().is_none().then(|| Solver::within(limits))
    }
}

/// A search's line ends where the result is plain to the engine. This takes a proven one on to the five.
pub fn played_out(engine: &mut Engine, game: &Game, line: &Line) -> Line {
    let (mut game, start) = (game.clone(), game.placed().len());
    let mut next = line.clone();
    while next.moves().iter().all(|&point| game.play(point).is_ok())
        && next.score().plies().is_some()
        && let Ok(report) = engine.search(&game, &Limits::new().depth(1).nodes(2000))
    {
        next = report.lines()[0].clone();
    }
    Line { score: line.score(), moves: game.placed()[start..].to_vec() }
}

fn for_previous_mover(score: Score) -> Score {
    (-score).nearer(-1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, points};
    use crate::search::StopSignal;

    fn review(game: &Game, skipped: usize, signal: &StopSignal) -> Option<Vec<Judgement>> {
        let limits = Limits::new().nodes(2000);
        Reviewer { engine: &mut Engine::new(), limits, monitor: &mut signal.clone() }.review(game, skipped)
    }

    #[test]
    fn an_ignored_three_is_a_blunder_and_an_unmade_four_a_missed_win() {
        let game = game(Rule::Freestyle, "c1h8d1i9e1j9o1g7f1b1g1");
        let judgements = review(&game, 5, &StopSignal::new()).unwrap();
        let [ignored, unmade, .., five] = &judgements[..] else { panic!("moves are missing") };
        assert_eq!((ignored.place, ignored.mark), (5, Some(Mark::Blunder)));
        assert!(points("b1f1").contains(&ignored.alternative.as_ref().unwrap().first_move()));
        let win = unmade.alternative.as_ref().unwrap();
        assert_eq!(
            (unmade.mark, win.score(), win.moves().len()),
            (Some(Mark::MissedWin), Score::win_in(3), 3)
        );
        assert_eq!((five.score, five.mark, five.black_chance()), (Score::win_in(1), None, 1.0));
    }

    #[test]
    fn what_the_solver_proves_is_shown_as_proven() {
        let mut game = game(Rule::Freestyle, "h8h9i9a1j8o1");
        let proof = Solver::new().nodes(LEAST_SOLVER_NODES).solve(&game).unwrap().proof().unwrap().clone();
        proof.line().into_iter().take(2).for_each(|point| game.play(point).unwrap());
        let mut reviewer =
            Reviewer { engine: &mut Engine::new(), limits: Limits::new().nodes(20), monitor: &mut () };
        let [attack, defence] = &reviewer.review(&game, 6).unwrap()[..] else { panic!("moves are missing") };
        assert!(attack.score.is_win() && defence.score.is_loss(), "{attack:?} {defence:?}");
        assert_eq!((attack.mark, defence.mark), (None, None));
    }

    #[test]
    fn a_mirror_image_of_the_move_is_no_alternative() {
        for second in points("g7g9i7i9") {
            let judgements =
                review(&game(Rule::Freestyle, &format!("h8{second}")), 1, &StopSignal::new()).unwrap();
            assert!(!points("g7g9i7i9").contains(&judgements[0].alternative.as_ref().unwrap().first_move()));
        }
    }

    #[test]
    fn a_stopped_review_judges_nothing() {
        let signal = StopSignal::new();
        signal.stop();
        assert!(review(&game(Rule::Freestyle, "h8h9"), 0, &signal).is_none());
    }
}
