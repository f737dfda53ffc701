//! Who is to act, what they may do, and how the game ends.

use crate::game::{
    Act, ActError, Color, Due, Ending, Game, IllegalMove, Opening, OpeningRule, Outcome, Point, Rule, Seat,
    Size,
};

/// A game between two [`Seat`]s: its opening rule, a log of acts that can be undone and redone, and its [`Ending`].
///
/// ```
/// use sente::{Color, Engine, Level, Limits, OpeningRule, Play, Rule, Seat, Size};
///
/// let mut play = Play::with_opening(OpeningRule::Swap2, Rule::Standard, Size::STANDARD)?;
/// for word in ["h8", "a1", "i8"] {
///     play.act(word.parse()?)?;
/// }
/// for act in Engine::new().choose(&play, Level::FULL, &Limits::new().nodes(5000), &mut ()) {
///     play.act(act)?;
/// }
/// assert_eq!(play.color_of(Seat::Second), Color::Black);
///
/// play.resign(Seat::First)?;
/// assert!(play.to_record().to_sgf().contains("RE[B+R]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    /// With the moves that were given, which nobody can take back.
    start: Game,
    draw_limit: Option<usize>,
    allows_passes: bool,
    log: Vec<(Seat, LogEntry)>,
    /// What was taken back, the next to be redone last.
    undone: Vec<(Seat, LogEntry)>,
    /// These two follow from the start and the log.
    pub(super) opening: Opening,
    game: Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LogEntry {
    Act(Act),
    End(Ending),
}

impl Play {
    /// Plays on from the end of this game, with no opening rule, and with passes allowed. As at Gomocup, renju without
    /// set-up stones is drawn when 25 points are left, from 15x15 up.
    pub fn new(start: Game) -> Play {
        Play {
            draw_limit: start.usual_draw_limit(),
            allows_passes: true,
            log: Vec::new(),
            undone: Vec::new(),
            opening: Opening::new(None),
            game: start.clone(),
            start,
        }
    }

    /// The same from the empty board, under an opening rule.
    ///
    /// # Errors
    /// If the opening rule does not [suit](OpeningRule::suits) the rule and the board.
    pub fn with_opening(opening: OpeningRule, rule: Rule, size: Size) -> Result<Play, ActError> {
        if !opening.suits(rule, size) {
            return Err(ActError::Unsuited);
        }
        Ok(Play { opening: Opening::new(Some(opening)), ..Play::new(Game::new(rule, size)) })
    }

    /// Draws the game once this many stones are on the board, or with `None` only once it is full.
    #[must_use]
    pub fn with_draw_limit(self, stones: Option<usize>) -> Play {
        Play { draw_limit: stones.filter(|&stones| stones < self.game.size().area()), ..self }
    }

    /// Forbids passing, as the Gomocup protocol does. Black then loses if it has only forbidden points left.
    #[must_use]
    pub fn without_passes(self) -> Play {
        Play { allows_passes: false, ..self }
    }

    /// The game as it was before the first act.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The stones so far. Fifth moves on offer are not among them.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The stones at which the game is drawn, if that comes before a full board.
    pub fn draw_limit(&self) -> Option<usize> {
        self.draw_limit
    }

    /// The opening rule, even after the opening.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening.rule
    }

    /// What the opening asks for next. Once there is nothing, the colours are settled and only moves remain.
    pub fn due(&self) -> Option<Due> {
        self.opening.stage().map(|(_, due)| due)
    }

    /// The fifth moves offered so far. They stay listed after one is kept.
    pub fn offers(&self) -> &[Point] {
        &self.opening.offers
    }

    /// How many fifth moves are to be offered in all, or 0 until that is settled.
    pub fn offers_wanted(&self) -> usize {
        self.opening.offers_wanted
    }

    /// How many of the game's moves were given, or laid under the opening rule, and so were no player's free choice.
    pub fn prescribed_moves(&self) -> usize {
        self.start.moves().len() + self.opening.stones
    }

    /// All that has been done, and by whom.
    pub fn acts(&self) -> impl DoubleEndedIterator<Item = (Seat, Act)> {
        self.log.iter().filter_map(|&(seat, entry)| match entry {
            LogEntry::Act(act) => Some((seat, act)),
            LogEntry::End(_) => None,
        })
    }

    /// Who has this colour for now.
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.opening.black } else { !self.opening.black }
    }

    /// The colour that this seat has for now.
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.opening.black { Color::Black } else { Color::White }
    }

    /// Who is to act. In an opening that need not be the owner of the next stone's colour.
    pub fn actor(&self) -> Seat {
        self.seat_of(self.opening.stage().map_or(self.game.turn(), |(color, _)| color))
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(&(_, LogEntry::End(ending))) = self.log.last() {
            return Some(ending);
        }
        let is_stuck = || !self.allows_passes && self.game.must_pass();
        self.game.ending(self.draw_limit).or_else(|| is_stuck().then_some(Ending::NoLegalMove))
    }

    /// Whether the [`actor`](Play::actor) may do this now.
    pub fn check(&self, act: Act) -> Result<(), ActError> {
        match act {
            _ if self.ending().is_some() => Err(ActError::GameOver),
            Act::Point(point) if self.due().is_none() => self.game.check(point).map_err(ActError::Illegal),
            Act::Pass if self.due().is_none() => self.allows_passes.then_some(()).ok_or(ActError::NoPasses),
            _ => self.opening.check(&self.game, act),
        }
    }

    /// Everything that the actor may do now. There is something until the game ends.
    pub fn legal_acts(&self) -> Vec<Act> {
        let counts = (1..=Act::MAX_COUNT).map(Act::Count);
        let acts = Act::WORDS.into_iter().chain(counts).chain(self.game.size().points().map(Act::Point));
        acts.filter(|&act| self.check(act).is_ok()).collect()
    }

    /// Does something for the actor. A refused act changes nothing.
    pub fn act(&mut self, act: Act) -> Result<(), ActError> {
        self.check(act)?;
        self.undone.clear();
        self.apply((self.actor(), LogEntry::Act(act)));
        Ok(())
    }

    /// Gives up for this seat, whoever is to act.
    pub fn resign(&mut self, seat: Seat) -> Result<(), ActError> {
        self.end(Ending::Resignation(self.color_of(seat)))
    }

    /// Ends the game for a reason that the board does not show, such as a clock. It counts as the loser's doing.
    pub fn end(&mut self, ending: Ending) -> Result<(), ActError> {
        let is_true = match ending {
            _ if self.ending().is_some() => return Err(ActError::GameOver),
            Ending::NoLegalMove => self.game.must_pass(),
            Ending::Foul(point, foul) => self.game.check(point) == Err(IllegalMove::Forbidden(foul)),
            _ => !ending.is_on_board(),
        };
        let seat = match ending.outcome() {
            _ if !is_true => return Err(ActError::FalseEnding),
            Outcome::Win(winner) => self.seat_of(!winner),
            Outcome::Draw => self.actor(),
        };
        self.undone.clear();
        self.apply((seat, LogEntry::End(ending)));
        Ok(())
    }

    /// Drops an ending that the board does not show, so that the game goes on.
    pub fn reopen(&mut self) {
        self.log.pop_if(|(_, entry)| matches!(entry, LogEntry::End(_)));
    }

    /// Whether one of these seats has done anything that [`undo`](Play::undo) would take back.
    pub fn can_undo(&self, seats: &[Seat]) -> bool {
        self.log.iter().any(|(seat, _)| seats.contains(seat))
    }

    /// Takes back the last thing that one of these seats did, a resignation too, with all that the other seat has
    /// done since. Returns whether there was anything.
    pub fn undo(&mut self, seats: &[Seat]) -> bool {
        let Some(last) = self.log.iter().rposition(|(seat, _)| seats.contains(seat)) else { return false };
        let mut kept = std::mem::take(&mut self.log);
        self.undone.extend(kept.drain(last..).rev());
        self.opening = Opening::new(self.opening.rule);
        self.game = self.start.clone();
        kept.into_iter().for_each(|entry| self.apply(entry));
        true
    }

    /// The reverse of [`undo`](Play::undo), with the same replies as before. It works until something else is done.
    pub fn redo(&mut self, seats: &[Seat]) -> bool {
        let Some(first) = self.undone.pop() else { return false };
        self.apply(first);
        while let Some(reply) = self.undone.pop_if(|(seat, _)| !seats.contains(seat)) {
            self.apply(reply);
        }
        true
    }

    fn apply(&mut self, (seat, entry): (Seat, LogEntry)) {
        let made = match entry {
            LogEntry::Act(act) if self.due().is_some() => {
                self.opening.apply(seat, act).map(|point| self.game.play(point))
            }
            LogEntry::Act(Act::Point(point)) => Some(self.game.play(point)),
            LogEntry::Act(_) => Some(self.game.pass()),
            LogEntry::End(_) => None,
        };
        debug_assert!(made.is_none_or(|made| made.is_ok()), "every entry was checked when it was first made");
        self.log.push((seat, entry));
    }
}
