//! From SGF to records.
//!
//! A record has a node for each move, whereas SGF is also written with several moves in a node and with
//! nodes that have none. So the properties are taken as they come, and each note is given to its move.

use std::collections::{BTreeMap, BTreeSet};

use super::header::Header;
use super::syntax::{Property, Token, Tokens, find_start};
use super::values::{mover, read_color, read_move, read_opening, read_point, read_points};
use super::{go, puzzles};
use crate::game::{Color, Move, Point, Rule};
use crate::record::error::{RecordDoubt, RecordError, Result};
use crate::record::flat_tree::NodeId;
use crate::record::limits::MAX_SET_UP;
use crate::record::notes::NoteKind;
use crate::record::options::ReadOptions;
use crate::record::record::Record;

pub(in crate::record) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let mut tokens = Tokens::of_file(text);
    let trees = std::iter::from_fn(move || {
        tokens.next_tree()?;
        let games = puzzles::split(&mut tokens);
        let passed_over = &tokens.rest[..find_start(tokens.rest).unwrap_or(tokens.rest.len())];
        Some((games, [";B[", ";W["].iter().any(|node| passed_over.contains(node))))
    });
    trees.flat_map(move |(games, has_stray_moves)| {
        let damage = games.as_ref().err().cloned().map(Err);
        damage.into_iter().chain(games.into_iter().flatten().map(move |text| {
            let mut record = game(text.tokens(), options)?;
            if has_stray_moves {
                record.leave_out("moves after the game's closing parenthesis");
            }
            Ok(record)
        }))
    })
}

/// Each token comes with its line.
pub(super) fn game<'a>(
    tokens: impl Iterator<Item = (usize, Token<'a>)> + Clone,
    options: &ReadOptions,
) -> Result<Record> {
    let (header, first_line) =
        (Header::scan(tokens.clone()), tokens.clone().next().map_or(1, |(line, _)| line));
    let mut builder = Builder { record: header.record(options)?, ..Builder::default() };
    for (line, token) in tokens {
        builder.take(token).map_err(|error| error.on_line(line))?;
    }
    let mut record = builder.finish()?;
    // Without `GM`, it is komi that suggests Go.
    if header.text("GM").map_or(header.text("KM").is_some(), |game| game == "1") && record.rule.is_none() {
        go::tell_apart(&mut record).map_err(|error| error.on_line(first_line))?;
    }
    Ok(record)
}

#[derive(Default)]
struct Builder {
    record: Record,
    stones: BTreeMap<Point, Color>,
    points_set_up: usize,
    rejected_fifths: BTreeSet<Point>,
    /// The side to move at the start, once `PL` or a move has told.
    first: Option<Color>,
    /// Whether a `PL` since the main line's latest move gives the turn back to the side that made it.
    is_turn_given_back: bool,
    current: NodeId,
    /// Where each variation that is still open branched off.
    open: Vec<NodeId>,
    /// How many SGF nodes have begun.
    nodes_seen: usize,
    /// The notes from this count on have not been given to a move yet.
    settled_notes: usize,
    place: Place,
    /// True once the first variation has closed.
    is_side_line: bool,
    /// Where that variation ended.
    main_end: NodeId,
    /// The depth of a variation that is being passed over.
    skipping: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    /// In a variation that has had no move yet, whose notes wait for its first.
    VariationStart,
    /// In a node that has had no move yet. If none comes, its notes are on the move before.
    #[default]
    BeforeMove,
    AfterMove,
}

impl Builder {
    fn take(&mut self, token: Token) -> Result<()> {
        match token {
            Token::Node => {
                self.nodes_seen += 1;
                if self.place != Place::VariationStart || self.nodes_seen == 1 {
                    self.settle_notes(Place::BeforeMove);
                }
            }
            Token::Open => {
                if self.place != Place::VariationStart {
                    self.settle_notes(Place::VariationStart);
                }
                self.open.push(self.current);
            }
            Token::Close => {
                self.settle_notes(Place::BeforeMove);
                self.skipping.take_if(|depth| *depth == self.open.len());
                if !self.is_side_line {
                    self.main_end = self.current;
                }
                self.current = self.open.pop().unwrap_or(NodeId::ROOT);
                self.is_side_line = true;
            }
            Token::Property(_) if self.skipping.is_some() => {}
            Token::Property(property) => match self.property(&property) {
                // The game is still of use without the rest of a side line.
                Err(error) if self.is_side_line && !error.is_fatal() => {
                    self.record.leave_out("variations with set-up stones or damaged moves");
                    self.skipping = Some(self.open.len());
                }
                other => other?,
            },
        }
        Ok(())
    }

    fn settle_notes(&mut self, place: Place) {
        self.record.notes.move_latest(self.settled_notes, self.current);
        (self.settled_notes, self.place) = (self.record.notes.len(), place);
    }

    fn property(&mut self, property: &Property) -> Result<()> {
        if let Some(color) = mover(&property.name) {
            let number = self.record.node(self.current).number() + 1;
            let played = match property.values().nth(1) {
                Some(_) => Err(RecordError::bad_value("one move names two points")),
                None => self.play(color, &property.value()),
            };
            return played.map_err(|error| error.at_move(number));
        }
        let is_root = self.nodes_seen <= 1;
        match &*property.name {
            "AB" => self.set_up(property, Some(Color::Black))?,
            "AW" => self.set_up(property, Some(Color::White))?,
            "AE" => self.set_up(property, None)?,
            "PL" if self.is_at_start() => self.first = read_color(&property.value()),
            "PL" => self.hand_turn_to(read_color(&property.value())),
            "C" => property.values().for_each(|comment| self.comment(&comment)),
            "XE" => self.note(NoteKind::End, ""),
            "XP" => self.note(NoteKind::Played, &property.value()),
            "BM" => self.note(NoteKind::Mistake, &property.value()),
            "LB" if property.values().all(|value| label(&value).is_some()) => {
                for value in property.values() {
                    label(&value)
                        .into_iter()
                        .for_each(|(point, text)| self.note(NoteKind::Label(point), text));
                }
            }
            "MA" if property.values().all(|value| read_point(&value).is_ok()) => {
                let points = property.values().flat_map(|value| read_point(&value));
                points.for_each(|point| self.note(NoteKind::Mark(point), ""));
            }
            // c-gomoku-cli gives the reason for the result here.
            "TE" if is_root => {
                let remark = &mut self.record.remark;
                remark.extend([if remark.is_empty() { "" } else { "\n" }, property.value().trim()]);
            }
            // The first SGF named the operating system here.
            "OS" if is_root && property.value().parse::<usize>().is_ok() => {
                self.record.prescribed_moves = property.value().parse().unwrap_or_default();
            }
            "XO" if is_root && read_opening(&property.value()).is_some() => {
                self.record.opening = read_opening(&property.value());
            }
            "XD" if is_root && property.value().parse::<usize>().is_ok() => {
                self.record.draw_limit = property.value().parse().ok();
            }
            "5A" => self.rejected_fifths.extend(property.values().flat_map(|value| read_point(&value))),
            _ if Header::consumes(property) => {}
            name if !name.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                self.record.leave_out("properties whose names SGF does not allow");
            }
            name => {
                let written = format!("{name}{}", property.written);
                if is_root {
                    self.settle_notes(self.place);
                    self.record.notes.push(NodeId::ROOT, NoteKind::Property, &written);
                    self.settled_notes += 1;
                } else {
                    self.note(NoteKind::Property, &written);
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<()> {
        let made = read_move(value, self.record.board_size())?;
        // The first move outranks `PL`, which editors leave as it was.
        if self.record.root().first_child().is_none() {
            (self.first, self.record.first) = (Some(color), color);
        }
        let turn = self.record.node(self.current).turn();
        let may_move_twice = self.is_side_line || std::mem::take(&mut self.is_turn_given_back);
        if color != turn {
            if !may_move_twice || made == Move::Pass {
                return Err(RecordError::bad_value(format!("it is {turn}'s turn")));
            }
            // A study shows a threat by letting one side move twice.
            self.current = self.record.append(self.current, Move::Pass)?;
        }
        // In the root, whatever stands before the move is about the position before it.
        if self.place == Place::AfterMove || self.nodes_seen <= 1 {
            self.settle_notes(Place::AfterMove);
        }
        // A variation that repeats the game's last move holds what was tried after the game.
        let end = self.record.node(self.main_end);
        if end.made() == Some(made) && end.parent().is_some_and(|parent| parent.id() == self.current) {
            self.current = self.main_end;
            self.note(NoteKind::End, "");
        } else {
            self.current = self.record.append(self.current, made)?;
        }
        self.settle_notes(Place::AfterMove);
        Ok(())
    }

    /// `PL` can make the side to move pass, unless the next move or the end of the game says otherwise. Beside a move
    /// it is what an editor left behind.
    fn hand_turn_to(&mut self, color: Option<Color>) {
        if !self.is_side_line && self.place != Place::AfterMove {
            self.is_turn_given_back = color == Some(!self.record.node(self.current).turn());
        }
    }

    fn is_at_start(&self) -> bool {
        !self.is_side_line && self.current == NodeId::ROOT
    }

    /// Puts stones of this colour on the property's points, or clears them.
    fn set_up(&mut self, property: &Property, color: Option<Color>) -> Result<()> {
        for value in property.values() {
            for point in read_points(&value)? {
                // The moves of the root node may stand before its stones.
                if !self.is_at_start() && self.nodes_seen > 1 {
                    return Err(RecordError::bad_value("set-up stones can only stand before the first move"));
                }
                self.points_set_up += 1;
                if self.points_set_up > MAX_SET_UP {
                    return Err(RecordError::too_large(MAX_SET_UP, "set-up stones"));
                }
                match color {
                    Some(color) => self.stones.insert(point, color),
                    None => self.stones.remove(&point),
                };
            }
        }
        Ok(())
    }

    /// A first line such as `183ms` is the move's time, as c-gomoku-cli writes it.
    fn comment(&mut self, mut comment: &str) {
        let (first, rest) = comment.split_once('\n').unwrap_or((comment, ""));
        let time = first.strip_suffix("ms").filter(|time| time.parse::<u64>().is_ok());
        if let Some(time) = time.filter(|_| self.nodes_seen > 1 || self.place == Place::AfterMove) {
            self.note(NoteKind::Time, time);
            comment = rest;
        }
        if !comment.is_empty() {
            self.note(NoteKind::Comment, comment);
        }
    }

    fn note(&mut self, kind: NoteKind, text: &str) {
        self.record.notes.push(self.current, kind, text);
    }

    fn finish(mut self) -> Result<Record> {
        self.settle_notes(Place::BeforeMove);
        let Builder { mut record, stones, first, rejected_fifths, is_turn_given_back, .. } = self;
        let count = |color| stones.values().filter(|&&owner| owner == color).count();
        record.first = first.unwrap_or_else(|| match count(Color::Black).checked_sub(count(Color::White)) {
            Some(0) => Color::Black,
            Some(1) => Color::White,
            _ => {
                record.doubts.push(RecordDoubt::Turn);
                Color::Black
            }
        });
        record.stones = stones.into_iter().collect();
        record.notes.sort();
        if !rejected_fifths.is_empty() && record.rule_name.is_none() {
            record.rule.get_or_insert(Rule::Renju);
        }
        record.label_rejected_fifths(rejected_fifths);
        if is_turn_given_back && record.outcome() == Ok(None) {
            record.push(Move::Pass)?;
        }
        Ok(record)
    }
}

fn label(value: &str) -> Option<(Point, &str)> {
    let (point, text) = value.split_once(':')?;
    Some((read_point(point).ok()?, text))
}
