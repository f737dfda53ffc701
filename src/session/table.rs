//! One game, and what is being done with it.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::game_options::{GameOptions, Opponent};
use super::live_game::LiveGame;
use super::reviewed::Reviewed;
use super::task::{Analysis, Solved};
use crate::game::{Act, Game, Move, Rows, Setup};
use crate::record::{Record, counted};
use crate::study::{Study, Toward};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Play,
    Study,
    SetUp(Draft),
}

/// Something that the user has asked about the position. It ends when the position changes.
#[derive(Clone)]
pub enum Question {
    Hint(Option<Act>),
    Solve(Option<Solved>),
    /// The proof that the user defends against was asked for its move, and has none.
    NoProof,
}

pub struct Table {
    pub study: Study,
    pub mode: Mode,
    /// It outlasts a visit to the study. There is always one in [`Mode::Play`].
    pub live: Option<LiveGame>,
    /// It outlasts the deletion of its moves, which an undo can bring back.
    pub reviewed: Option<Reviewed>,
    pub question: Option<Question>,
    pub analysis: Option<Analysis>,
    /// What the user should know about the game's file.
    pub notes: Vec<String>,
}

impl Default for Table {
    fn default() -> Table {
        Table::of_terms(GameOptions::default()).expect("the default options are valid")
    }
}

impl Table {
    /// For study, at the last legal move of the main line.
    pub fn of_record(record: Record, notes: Vec<String>) -> Result<Table> {
        let mut moves = record.moves();
        let mut study = Study::new(record)?;
        while study.go_to(&moves, Rows::default()).is_err() && moves.pop().is_some() {}
        Ok(Table { notes, ..Table::of_study(study) })
    }

    pub fn of_setup(setup: Setup) -> Result<Table> {
        Table::of_record(Record::from(&Game::from_setup(setup)), Vec::new())
    }

    pub fn of_terms(terms: GameOptions) -> Result<Table> {
        let mut table = Table::of_setup(Setup::new(terms.rule, terms.size))?;
        if terms.opponent != Opponent::Nobody {
            table.begin(terms, Rows::default())?;
        }
        Ok(table)
    }

    pub fn of_study(study: Study) -> Table {
        Table {
            study,
            mode: Mode::Study,
            live: None,
            reviewed: None,
            question: None,
            analysis: None,
            notes: Vec::new(),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.has_empty_record() && !matches!(self.mode, Mode::SetUp(_))
    }

    fn has_empty_record(&self) -> bool {
        let record = self.study.record();
        record.stones.is_empty()
            && record.root().first_child().is_none()
            && record.root().comment().is_empty()
    }

    /// For the list of recent games.
    pub fn title(&self) -> String {
        let record = self.study.record();
        let who = match &record.names {
            [black, white] if black.is_empty() && white.is_empty() => "Study".to_owned(),
            [black, white] => format!("{black:.40} – {white:.40}"),
        };
        format!("{who}, {}, {}", self.study.game().rule(), counted(record.main_line().count(), "move"))
    }

    /// For saving it: the players' names.
    pub fn file_stem(&self) -> String {
        let words =
            self.study.record().names.iter().flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        format!("{:.60}", if stem.is_empty() { "study" } else { &stem })
    }

    /// What stands on the board.
    pub fn shown_game(&self) -> Game {
        match &self.mode {
            Mode::Play | Mode::Study => self.study.game().clone(),
            Mode::SetUp(draft) => Game::from_setup(draft.setup()),
        }
    }

    /// The game, if it is being played rather than studied.
    pub fn playing(&self) -> Option<&LiveGame> {
        self.live.as_ref().filter(|_| matches!(self.mode, Mode::Play))
    }

    pub fn is_looking_back(&self) -> bool {
        self.playing().is_some_and(|live| live.game().moves() != self.study.cursor())
    }

    pub fn solution(&self) -> Option<&Solved> {
        match &self.question {
            Some(Question::Solve(solution)) => solution.as_ref(),
            _ => None,
        }
    }

    pub fn draft(&mut self) -> Result<&mut Draft> {
        match &mut self.mode {
            Mode::SetUp(draft) => Ok(draft),
            _ => bail!("no position is being set up"),
        }
    }

    /// Returns the table for the new position, if it cannot take this one's place. A change of the rule alone keeps the
    /// moves, since many files name none.
    pub fn finish_set_up(&mut self, rows: Rows) -> Result<Option<Table>> {
        let (setup, shown) = (self.draft()?.setup(), self.study.game().setup());
        if setup == shown {
            self.switch_to(Mode::Study);
            return Ok(None);
        }
        let (mut table, loses_nothing) = if setup.turn() == shown.turn() && setup.stones().eq(shown.stones())
        {
            let mut record = self.study.record().clone();
            let was_unstated = record.rule.replace(setup.rule()).is_none();
            let mut study = Study::new(record)?;
            study.is_played = self.study.is_played;
            study.go_to(self.study.cursor(), rows).with_context(|| format!("in {}", setup.rule()))?;
            (Table::of_study(study), was_unstated)
        } else {
            (Table::of_setup(setup)?, self.has_empty_record())
        };
        if loses_nothing {
            table.study.is_changed = true;
            *self = table;
            return Ok(None);
        }
        self.switch_to(Mode::Study);
        Ok(Some(table))
    }

    pub fn switch_to(&mut self, mode: Mode) {
        (self.mode, self.question) = (mode, None);
    }

    /// Starts a game from the cursor. It is a variation, unless it goes on from the end of a free study.
    pub fn begin(&mut self, terms: GameOptions, rows: Rows) -> Result<()> {
        ensure!(!self.study.is_over(), "the game is over here");
        ensure!(terms.opponent != Opponent::Nobody, "a game needs an opponent");
        let owns_record = !self.study.is_played && self.study.record().moves() == self.study.cursor();
        self.set_game(LiveGame::new(terms, self.study.game().clone(), owns_record)?, rows)
    }

    /// Starts again where the game began, as a variation, so that the first attempt stays as it was.
    pub fn retry(&mut self, rows: Rows) -> Result<()> {
        let live = self.playing().context("no game is being played")?;
        self.set_game(LiveGame::new(live.terms, live.play.start().clone(), false)?, rows)
    }

    fn set_game(&mut self, live: LiveGame, rows: Rows) -> Result<()> {
        live.write_into(&mut self.study, rows)?;
        self.live = Some(live);
        self.switch_to(Mode::Play);
        Ok(())
    }

    /// Sets the user to defend against the proof that was just found.
    pub fn defend(&mut self, terms: GameOptions, rows: Rows) -> Result<()> {
        let Some(&Solved::Win { winner, .. }) = self.solution() else {
            bail!("there is no proof to play against")
        };
        self.begin(GameOptions { opponent: Opponent::Proof, side: !winner, opening: None, ..terms }, rows)
    }

    /// Adds the line of the proof that was just found as a variation, and steps into it.
    pub fn show_proof(&mut self, rows: Rows) -> Result<()> {
        let Some(Solved::Win { line, .. }) = self.solution() else { bail!("there is no proof to show") };
        let (mut moves, start) = (self.study.cursor().to_vec(), self.study.cursor().len());
        moves.extend(line.iter().map(|&point| Move::Stone(point)));
        self.study.add(&moves)?;
        self.go_to(moves.get(..=start).unwrap_or(&moves), rows)
    }

    /// Shows the game as it stands.
    pub fn resume(&mut self, rows: Rows) -> Result<()> {
        let live = self.live.as_ref().context("no game is being played")?;
        self.study.go_to(live.game().moves(), rows)?;
        self.switch_to(Mode::Play);
        Ok(())
    }

    /// Something that the user does on the board, in a game or in the study.
    pub fn act(&mut self, act: Act, rows: Rows) -> Result<()> {
        match (&self.mode, act) {
            (Mode::Play, _) if self.is_looking_back() => self.resume(rows),
            (Mode::Play, _) => self.change_game(rows, |live| {
                ensure!(live.play.ending().is_some() || live.awaits_person(), "it is not your turn");
                live.act(act, rows)
            }),
            (Mode::Study, Act::Point(_) | Act::Pass) => {
                self.study.play(act.point().map_or(Move::Pass, Move::Stone), rows)?;
                self.question = None;
                Ok(())
            }
            _ => bail!("no game is being played"),
        }
    }

    pub fn change_game(
        &mut self,
        rows: Rows,
        change: impl FnOnce(&mut LiveGame) -> Result<()>,
    ) -> Result<()> {
        let mut live = self.playing().context("no game is being played")?.clone();
        change(&mut live)?;
        self.set_game(live, rows)
    }

    /// Goes back to an earlier state of the game that is being played.
    pub fn go_back_to(&mut self, earlier: LiveGame, rows: Rows) -> Result<()> {
        let later = self.playing().context("no game is being played")?.clone();
        self.set_game(earlier, rows)?;
        later.erase_after(&mut self.study);
        self.drop_what_is_cut_off();
        Ok(())
    }

    pub fn go_to(&mut self, moves: &[Move], rows: Rows) -> Result<()> {
        let is_in_game = self.playing().is_none_or(|live| live.game().moves().starts_with(moves));
        if is_in_game && moves != self.study.cursor() && !matches!(self.mode, Mode::SetUp(_)) {
            self.study.go_to(moves, rows)?;
            self.question = None;
        }
        Ok(())
    }

    /// While a game is played, only its own moves are stepped through.
    pub fn step(&mut self, direction: Toward, rows: Rows) -> Result<()> {
        let target = match (self.playing().map(|live| live.game().moves()), direction) {
            (Some(moves), Toward::Next) => moves.get(..=self.study.cursor().len()).map(<[Move]>::to_vec),
            (Some(moves), Toward::Last) => Some(moves.to_vec()),
            _ => self.study.toward(direction),
        };
        target.map_or(Ok(()), |moves| self.go_to(&moves, rows))
    }

    pub fn delete(&mut self, rows: Rows) -> Result<()> {
        self.study.delete(rows)?;
        self.question = None;
        self.drop_what_is_cut_off();
        Ok(())
    }

    /// Ends a game, or a review under way, whose moves are no longer in the record.
    pub fn drop_what_is_cut_off(&mut self) {
        self.live.take_if(|live| self.study.record().find(live.game().moves()).is_none());
        self.reviewed
            .take_if(|reviewed| !reviewed.is_done && self.study.record().find(&reviewed.moves).is_none());
        if self.live.is_none() && matches!(self.mode, Mode::Play) {
            self.mode = Mode::Study;
        }
    }

    /// Starts to review the game that is being played, or else the line through the cursor.
    pub fn review(&mut self) -> Result<()> {
        let line = self.study.line_end();
        let game = self.playing().map_or_else(|| line.game(), |live| Ok(live.game().clone()))?;
        ensure!(!game.moves().is_empty(), "there are no moves to review");
        let opening = self.live.as_ref().filter(|live| live.terms.opening.is_some());
        let laid = opening.map(|live| &live.game().moves()[..live.play.prescribed_moves()]);
        let prescribed = match laid {
            Some(laid) if game.moves().starts_with(laid) => laid.len(),
            _ => {
                let played = self.study.record().lines().played;
                let shared = played.iter().zip(game.moves()).take_while(|(one, other)| one == other);
                self.study.record().opening_length().min(shared.count())
            }
        };
        self.reviewed = Some(Reviewed::new(game.moves().to_vec(), prescribed));
        self.switch_to(Mode::Study);
        Ok(())
    }

    pub fn review_under_way(&self) -> Option<&Reviewed> {
        self.reviewed.as_ref().filter(|reviewed| !reviewed.is_done)
    }

    /// Puts away whatever the prompt of the study shows.
    pub fn stop(&mut self) {
        if self.question.take().is_none() && self.reviewed.take_if(|reviewed| !reviewed.is_done).is_none() {
            self.notes.clear();
        }
    }
}
