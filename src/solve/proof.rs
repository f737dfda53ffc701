//! From a solved position to its main line, and to the whole proof as SGF. `docs/analysis.md` has the format.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::{Answer, Prover};
use crate::eval::threat_score;
use crate::game::{Color, Game, Point};
use crate::record::{Record, write_header, write_move};
use crate::search::root_moves;
use crate::threats::{Force, Position, Urgency, Vcf};

/// Why the side to move at the end of a game wins.
pub struct Proof<'a> {
    game: &'a Game,
    attack: Attack,
    /// The length of the longest line.
    plies: usize,
}

impl Proof<'_> {
    /// The root property that marks an SGF file as a proof, with the format's version.
    pub const MARK: &'static str = "XV[1]";

    /// Whether every line comes to its five before the rule calls a draw.
    pub fn beats_move_limit(&self) -> bool {
        self.game.rule().move_limit().is_none() || self.plies <= self.game.moves_left()
    }

    pub fn to_sgf(&self) -> String {
        let game = self.game;
        let mut out = write_header(&Record::of(game, Default::default())).trim_end().to_owned();
        out += &format!("{}XM[{}]\n", Proof::MARK, game.placed().len());
        out.extend(
            game.placed()
                .iter()
                .enumerate()
                .map(|(played, &point)| write_move(Color::after(played), Some(point))),
        );
        out.push('\n');
        self.attack.write(game.turn(), &mut out);
        out + ")\n"
    }
}

/// An attacking move, with the proof that it wins.
struct Attack {
    point: Point,
    /// The win by fours that follows if the defender passes. A four needs none.
    threat: Option<Box<Attack>>,
    /// The moves that stop the threat, each with the attack that goes on. That is missing if the same
    /// position has been proven earlier in the tree.
    defences: Vec<(Point, Option<Attack>)>,
}

impl Prover {
    /// After a win has been found: its line down to the five, against the defences that took most work.
    pub fn main_line(&mut self) -> Result<Vec<Point>> {
        let mut line = Vec::new();
        loop {
            let point = self.winning_move()?;
            line.push(point);
            if self.position.can_make(Force::Five, self.position.turn()) {
                (1..line.len()).for_each(|_| self.position.undo());
                return Ok(line);
            }
            self.position.play(point);
            let defence = self.hardest_defence()?;
            line.push(defence);
            self.position.play(defence);
        }
    }

    fn hardest_defence(&mut self) -> Result<Point> {
        let moves = root_moves(&mut self.position, &[]);
        let work = |point| self.table.get(self.position.key_after(point)).map_or(0, |entry| entry.work);
        moves
            .iter()
            .max_by_key(|&point| (work(point), threat_score(&self.position, point)))
            .context("the defender has no move")
    }

    /// Solves again whatever the table has forgotten, or never needed.
    fn winning_move(&mut self) -> Result<Point> {
        if let Some(win) = self.win_by_fours() {
            return Ok(win.point);
        }
        ensure!(self.solve(|_| false) == Answer::Win, "a proven line could not be rebuilt");
        let best = self.table.get(self.position.key()).and_then(|entry| entry.best);
        best.or_else(|| Some(thorough_vcf().find(&mut self.position)?.point))
            .context("a proven move could not be found again")
    }

    /// After a win has been found in the position at the end of `game`: the whole tree.
    pub fn proof<'a>(&mut self, game: &'a Game) -> Result<Proof<'a>> {
        let is_five = self.position.can_make(Force::Five, game.turn());
        let attack = self.attack(&mut HashSet::new())?;
        Ok(Proof { game, plies: if is_five { 1 } else { attack.plies() }, attack })
    }

    fn attack(&mut self, proven: &mut HashSet<u64>) -> Result<Attack> {
        let mut attack = Attack { point: self.winning_move()?, threat: None, defences: Vec::new() };
        if self.position.can_make(Force::Five, self.position.turn()) {
            return Ok(attack);
        }
        self.position.play(attack.point);
        let mut defences = *self.position.empty_points();
        if self.position.urgency() == Urgency::FacingFour {
            defences = self.position.blocks();
        } else {
            self.position.pass();
            attack.threat = Attack::by_fours(&mut self.position).map(Box::new);
            self.position.undo();
        }
        for point in &defences {
            if !self.position.is_legal(point) {
                continue;
            }
            self.position.play(point);
            if !attack.threat.as_ref().is_some_and(|threat| threat.still_wins(&mut self.position)) {
                let is_new = proven.insert(self.position.key());
                attack.defences.push((point, is_new.then(|| self.attack(proven)).transpose()?));
            }
            self.position.undo();
        }
        self.position.undo();
        Ok(attack)
    }
}

fn thorough_vcf() -> Vcf {
    Vcf::new(2, 100_000)
}

impl Attack {
    fn by_fours(position: &mut Position) -> Option<Attack> {
        let point = Vcf::new(0, 1000).find(position).or_else(|| thorough_vcf().find(position))?.point;
        position.play(point);
        let blocks = position.blocks();
        let follow = |block| {
            position.play(block);
            let next = Attack::by_fours(position);
            position.undo();
            Some((block, Some(next?)))
        };
        let defences = blocks.iter().map(follow).collect::<Option<_>>();
        position.undo();
        Some(Attack { point, threat: None, defences: defences? })
    }

    /// The length of the longest line, for a move that is not itself the five.
    fn plies(&self) -> usize {
        let next =
            self.defences.iter().filter_map(|defence| defence.1.as_ref()).chain(self.threat.as_deref());
        2 + next.map(Attack::plies).max().unwrap_or(1)
    }

    /// Whether this very line of fours wins in the position.
    fn still_wins(&self, position: &mut Position) -> bool {
        let attacker = position.turn();
        if position.can_make(Force::Five, attacker) {
            return true;
        }
        if !position.is_empty(self.point) || !position.is_legal(self.point) {
            return false;
        }
        position.play(self.point);
        let wins = position.urgency() == Urgency::FacingFour
            && position.blocks().iter().all(|block| {
                position.play(block);
                let next = self
                    .defences
                    .iter()
                    .find(|defence| defence.0 == block)
                    .and_then(|defence| defence.1.as_ref());
                let wins = next.is_some_and(|next| next.still_wins(position));
                position.undo();
                wins
            });
        position.undo();
        wins
    }

    fn write(&self, attacker: Color, out: &mut String) {
        *out += &write_move(attacker, Some(self.point));
        let defences = self.defences.iter().map(|(point, next)| (Some(*point), next.as_ref()));
        let branches: Vec<_> =
            defences.chain(self.threat.as_deref().map(|threat| (None, Some(threat)))).collect();
        let (open, close) = if branches.len() > 1 { ("\n(", ")") } else { ("", "") };
        for (defence, next) in branches {
            *out += open;
            *out += &write_move(!attacker, defence);
            match next {
                Some(next) => next.write(attacker, out),
                None => *out += "C[proven earlier]",
            }
            *out += close;
        }
    }
}
