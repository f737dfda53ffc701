//! The manager's own idea of the board, by which every move of the engine is judged with the plain rules.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};

use crate::game::{Board, Cell, Color, Point, Rule, Size};

/// A command: its word, and the numbers on its line and in its block.
struct Sent {
    word: String,
    rest: String,
    rows: Vec<Vec<usize>>,
}

#[derive(Default)]
pub struct Manager {
    /// Commands that have not been matched with a reply yet.
    pending: VecDeque<Sent>,
    in_block: bool,
    size: Option<Size>,
    rule: Rule,
    is_continuous: bool,
    is_yixin: bool,
    /// With their fields: 1 for the engine's, 2 for the opponent's, 3 for dead.
    stones: Vec<(Point, usize)>,
    pub wants_detail: bool,
    pub has_ended: bool,
    pub engine_has_won: bool,
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}

impl Manager {
    pub fn sent(&mut self, line: &str) {
        let line = line.trim_start_matches('\u{feff}').trim().to_ascii_uppercase();
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        self.has_ended |= word == "END";
        self.wants_detail |= rest.starts_with("SHOW_DETAIL");
        match self.pending.back_mut() {
            _ if line.is_empty() => {}
            Some(last) if last.word == "YXHASHLOAD" && last.rest.is_empty() => last.rest = line.clone(),
            _ if word == "DONE" && self.in_block => self.in_block = false,
            Some(block) if self.in_block => block.rows.push(numbers(&line)),
            _ => {
                self.in_block = word.ends_with("BOARD")
                    || word.starts_with("YXQUERY")
                    || word.starts_with("YXSOOSORV") && word != "YXSOOSORVSTEP1"
                    || matches!(word, "YXBLOCK" | "YXBLOCKUNDO");
                self.pending.push_back(Sent {
                    word: word.to_owned(),
                    rest: rest.to_owned(),
                    rows: vec![numbers(rest)],
                });
            }
        }
    }

    pub fn received(&mut self, reply: &str) -> Result<()> {
        // Of the several lines that answer a swap2 step, the first stands for them all.
        if ["MOVE2", "MOVE3", "MOVE5"].iter().any(|word| reply.contains(word)) {
            return Ok(());
        }
        let request = loop {
            let sent = self.pending.pop_front().context("nothing asked for this reply")?;
            let answered = ["YXNBEST", "YXSHOWFORBID", "YXBALANCE", "YXSWAP2", "YXSEARCH", "YXSOOSORV"]
                .iter()
                .any(|word| sent.word.starts_with(word));
            if answered || !(sent.word.starts_with("YX") || sent.word == "INFO") {
                break sent;
            }
            self.apply(&sent)?;
        };
        if reply.starts_with("ERROR") {
            return Ok(());
        }
        self.apply(&request)?;
        if reply.starts_with(|c: char| c.is_ascii_digit()) {
            let moves = numbers(reply);
            moves
                .chunks(2)
                .enumerate()
                .try_for_each(|(place, pair)| self.judge(Point::new(pair[0], pair[1]), 1 + place % 2))?;
        }
        Ok(())
    }

    fn apply(&mut self, sent: &Sent) -> Result<()> {
        let (line, block) = (&sent.rows[0], &sent.rows[1..]);
        let point = |row: &[usize]| Point::new(row[0], row[1]);
        match sent.word.as_str() {
            "START" | "RECTSTART" => {
                let (width, height) = (line[0], line[line.len() - 1]);
                let size = if self.is_yixin { Size::new(height, width) } else { Size::new(width, height) };
                (self.size, self.stones) = (Some(size?), Vec::new());
            }
            "RESTART" => self.stones.clear(),
            "TURN" => self.stones.push((point(line), 2)),
            "TAKEBACK" => self.stones.retain(|stone| stone.0 != point(line)),
            "BOARD" | "YXBOARD" => self.stones = block.iter().map(|row| (point(row), row[2])).collect(),
            "SWAP2BOARD" => {
                self.stones =
                    block.iter().enumerate().map(|(place, row)| (point(row), 2 - place % 2)).collect()
            }
            "YXSHOWINFO" => self.is_yixin = true,
            "INFO" if sent.rest == "RULE 2" && self.is_yixin => self.rule = Rule::Renju,
            "INFO" if sent.rest.starts_with("RULE ") => {
                self.rule = sent.rest[5..].parse().unwrap_or(self.rule);
                self.is_continuous = line.first().is_some_and(|number| number & 2 != 0);
            }
            _ => {}
        }
        Ok(())
    }

    /// The board, and the colour of the side with this field when it is to move.
    fn board(&self, mover: usize) -> (Board, Color) {
        let count = |field| self.stones.iter().filter(|stone| stone.1 == field).count();
        let is_even =
            if self.is_continuous { self.stones.len().is_multiple_of(2) } else { count(1) == count(2) };
        let color = if is_even { Color::Black } else { Color::White };
        let mut board = Board::new(self.size.unwrap_or(Size::STANDARD));
        for &(point, field) in &self.stones {
            board.set(
                point,
                if field == 3 {
                    Cell::Dead
                } else {
                    Cell::Stone(if field == mover { color } else { !color })
                },
            );
        }
        (board, color)
    }

    /// A foul passes only if black has nothing else.
    fn judge(&mut self, point: Point, field: usize) -> Result<()> {
        let (board, color) = self.board(field);
        ensure!(
            board.size().contains(point) && board.is_empty(point),
            "{point} is not a free point of {board:?}"
        );
        let is_foul = |point| self.rule.foul(&board, point, color).is_some();
        ensure!(!is_foul(point) || board.empty_points().all(is_foul), "{point} is forbidden on {board:?}");
        self.engine_has_won = self.rule.wins(&board, point, color);
        self.stones.push((point, field));
        Ok(())
    }

    /// A weak opponent, which blocks fours and otherwise plays at random next to the last stone.
    pub fn opponent_move(&self, rng: &mut fastrand::Rng) -> Option<Point> {
        let (board, color) = self.board(2);
        let last = self.stones.last().map_or(board.size().centre(), |stone| stone.0);
        let harmless = board.empty_points().filter(|&point| {
            self.rule.foul(&board, point, color).is_none() && !self.rule.wins(&board, point, color)
        });
        let ranked = harmless
            .map(|point| (!self.rule.wins(&board, point, !color), point.distance(last), rng.u32(..), point));
        ranked.min().map(|rank| rank.3)
    }
}
