//! A game that is being played: who sits where, the opening, and the moves since.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::json::{self, Word};
use super::study::{Study, check};
use super::terms::{Opponent, Terms};
use crate::game::opening::{Opening, Seat, Step};
use crate::game::{Color, Game, Move, Outcome, Rows, Setup};
use crate::record::RecordNode;

/// The fifth moves of an opening are offered after this many stones.
const STONES_BEFORE_OFFERS: usize = 4;

/// All that happened, as the store keeps it.
#[derive(Clone, Serialize, Deserialize)]
pub struct History {
    terms: Terms,
    /// The moves that were on the board already.
    #[serde(with = "json::moves")]
    given: Vec<Move>,
    steps: Vec<Word<Step>>,
    /// Those after the given moves or the opening.
    #[serde(with = "json::moves")]
    moves: Vec<Move>,
    resigned: bool,
    /// Whether the record is this game's own, rather than a study in which it is one more variation.
    owns_record: bool,
}

#[derive(Clone)]
pub struct Contest {
    history: History,
    opening: Option<Opening>,
    game: Game,
}

impl Contest {
    /// A game from the cursor of the study.
    pub fn new(terms: Terms, study: &Study) -> Result<Contest> {
        let record = study.record();
        let owns_record = record.root().first_child().is_none() && record.names.iter().all(String::is_empty);
        let given = study.cursor().to_vec();
        let history =
            History { terms, given, steps: Vec::new(), moves: Vec::new(), resigned: false, owns_record };
        Contest::replay(history, study.game().start())
    }

    pub fn replay(history: History, start: &Setup) -> Result<Contest> {
        let steps: Vec<Step> = history.steps.iter().map(|step| step.0).collect();
        let open = |Word(rule)| Opening::from_steps(rule, start.rule(), start.size(), &steps);
        let opening = history.terms.opening.map(open).transpose()?;
        let mut game = opening
            .as_ref()
            .map_or_else(|| Game::from_setup(start.clone()), |opening| opening.game().clone());
        history.given.iter().chain(&history.moves).try_for_each(|&made| game.make(made))?;
        Ok(Contest { history, opening, game })
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn terms(&self) -> Terms {
        self.history.terms
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves that were on the board when it began.
    pub fn given(&self) -> &[Move] {
        &self.history.given
    }

    /// The moves that both sides chose freely.
    pub fn moves(&self) -> &[Move] {
        &self.history.moves
    }

    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    pub fn opening_under_way(&self) -> Option<&Opening> {
        self.opening().filter(|opening| opening.due().is_some())
    }

    /// The side that has given up. Against the computer that is the user, whoever is to move.
    pub fn resigner(&self) -> Option<Color> {
        let seat = if self.is_person(self.actor()) { self.actor() } else { !self.actor() };
        self.history.resigned.then(|| self.color_of(seat))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        // The limit on a renju game's length does not bind a proof.
        let on_board = if self.terms().opponent.0 == Opponent::Proof {
            self.game.outcome()
        } else {
            self.game.refereed_outcome()
        };
        on_board.or(self.resigner().map(|color| Outcome::Win(!color)))
    }

    pub fn seat_of(&self, color: Color) -> Seat {
        self.opening().map_or(first_seat_of(color), |opening| opening.seat_of(color))
    }

    pub fn color_of(&self, seat: Seat) -> Color {
        if self.seat_of(Color::Black) == seat { Color::Black } else { Color::White }
    }

    pub fn actor(&self) -> Seat {
        self.opening_under_way().map_or(self.seat_of(self.game.turn()), Opening::actor)
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.terms().opponent.0 == Opponent::Person || seat == first_seat_of(self.terms().side)
    }

    pub fn awaits_person(&self) -> bool {
        self.outcome().is_none() && self.is_person(self.actor())
    }

    pub fn name(&self, seat: Seat) -> String {
        match self.terms().opponent.0 {
            Opponent::Computer(level) if !self.is_person(seat) => level.to_string(),
            Opponent::Proof if !self.is_person(seat) => "The proof".into(),
            Opponent::Person if self.opening.is_some() => {
                format!("Player {}", if seat == Seat::First { 1 } else { 2 })
            }
            Opponent::Person => format!("{:?}", self.color_of(seat)),
            _ => "You".into(),
        }
    }

    /// Black's, then white's.
    pub fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| self.name(self.seat_of(color)))
    }

    /// Takes a step of the opening, or makes a move, for whoever is to act.
    pub fn act(&mut self, act: Act, rows: Rows) -> Result<()> {
        ensure!(self.outcome().is_none(), "the game is over");
        match (self.opening.as_mut().filter(|opening| opening.due().is_some()), act) {
            (Some(opening), _) => {
                let step = act.step().context("nobody may pass in the opening")?;
                opening.apply(step)?;
                self.game = opening.game().clone();
                self.history.steps.push(Word(step));
            }
            (None, Act::Move(made)) => {
                check(&self.game, made, rows)?;
                self.game.make(made)?;
                self.history.moves.push(made);
            }
            (None, Act::Step(_)) => bail!("the opening is over"),
        }
        Ok(())
    }

    pub fn resign(&mut self) -> Result<()> {
        ensure!(self.outcome().is_none(), "the game is over");
        self.history.resigned = true;
        Ok(())
    }

    /// Goes back to the beginning. The moves made so far stay in the record, as a variation.
    pub fn restart(&mut self) -> Result<()> {
        let history =
            History { steps: Vec::new(), moves: Vec::new(), resigned: false, ..self.history.clone() };
        *self = Contest::replay(history, self.game.start())?;
        Ok(())
    }

    /// The game as it was before the last thing that a person did, if one has done anything.
    pub fn undone(&self) -> Option<Contest> {
        let mut history = self.history.clone();
        if std::mem::take(&mut history.resigned) {
            return Some(Contest { history, ..self.clone() });
        }
        loop {
            if history.moves.pop().is_none() {
                history.steps.pop()?;
            }
            let earlier = Contest::replay(history.clone(), self.game.start()).ok()?;
            if earlier.awaits_person() {
                return Some(earlier);
            }
        }
    }

    /// Puts the game into the record, and the cursor at its end.
    pub fn write_into(&self, study: &mut Study, rows: Rows) -> Result<()> {
        let moves = self.game.moves();
        study.add(moves)?;
        study.go_to(moves, rows)?;
        if !self.history.owns_record {
            return Ok(());
        }
        study.promote();
        let record = study.edit();
        (record.names, record.result) = (self.names(), self.outcome());
        if let Some(opening) = self.opening() {
            record.remark = format!("Opening: {}", opening.opening_rule());
            record.prescribed_moves = opening.game().moves().len();
            if let Some(before_offers) = moves.get(..STONES_BEFORE_OFFERS) {
                let mut node = record.add_line(before_offers);
                self.game
                    .size()
                    .points()
                    .for_each(|point| _ = node.set_mark(point, opening.offers().contains(&point)));
            }
        }
        Ok(())
    }

    /// Removes this game's moves beyond the cursor, as far as nothing was written or tried there.
    pub fn erase_after(&self, study: &mut Study) {
        let moves = self.game.moves();
        for length in (study.cursor().len() + 1..=moves.len()).rev() {
            let line = &moves[..length];
            let is_bare = |node: RecordNode| node.first_child().is_none() && node.comment().is_empty();
            // In somebody's study, a bare move may have been there before this game.
            if self.history.owns_record && study.find(line).is_some_and(is_bare) {
                study.edit().remove_line(line);
            }
        }
    }
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Move(Move),
    Step(Step),
}

impl Act {
    pub fn step(self) -> Option<Step> {
        match self {
            Act::Move(made) => made.point().map(Step::Point),
            Act::Step(step) => Some(step),
        }
    }
}

fn first_seat_of(color: Color) -> Seat {
    if color == Color::Black { Seat::First } else { Seat::Second }
}
