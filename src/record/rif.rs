//! RenjuNet's `.rif`, the federation's database: XML with tables of rules, players and tournaments, and
//! games that refer to them. Rows count from the bottom of a 15x15 board.

use std::collections::HashMap;

use encoding_rs::Encoding;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::{RecordError, Result};
use super::limits::MAX_NESTING;
use super::options::{ReadOptions, encoding_named};
use super::record::Record;
use super::text::{excerpt, line_ends, numbered_lines, printable, rule_implied_by};
use crate::game::{Color, Move, Outcome, Rows, Rule, Size};

pub(super) fn is_rif(text: &str) -> bool {
    numbered_lines(text).take(8).any(|(_, line)| line.starts_with("<?xml") || line.starts_with("<database"))
}

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => encoding_named(&declaration.encoding()?.ok()?).ok(),
        _ => None,
    }
}

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let (tables, mut xml) = (Names::of(text), Xml::new(text));
    std::iter::from_fn(move || {
        let element = xml.next_element(&["game"]).transpose()?;
        Some(element.and_then(|element| {
            let line = xml.line();
            let (moves, info) = xml.game_texts()?;
            game(&element, &moves, info, &tables, options).map_err(|error| error.on_line(line))
        }))
    })
}

fn game(
    element: &BytesStart,
    moves: &str,
    info: String,
    tables: &Names,
    options: &ReadOptions,
) -> Result<Record> {
    let [black, white, rule, result, tournament, round, alt, swap] =
        attributes(element, ["black", "white", "rule", "bresult", "tournament", "round", "alt", "swap"])?;
    let rule_name = tables.name(NameKind::Rule, &rule);
    let result = match result.replace(',', ".").parse::<f32>() {
        Ok(1.0) => Some(Outcome::Win(Color::Black)),
        Ok(0.5) => Some(Outcome::Draw),
        Ok(0.0) => Some(Outcome::Win(Color::White)),
        _ if result.is_empty() => None,
        _ => {
            return Err(RecordError::bad_value(format!(
                "bresult is {:?}, not 1, 0.5 or 0",
                excerpt(&result)
            )));
        }
    };
    let mut record = Record {
        rule: options.rule.or_else(|| rule_of(rule_name, tables.name(NameKind::Category, &rule))),
        rule_name: Some(excerpt(rule_name)).filter(|name| !name.is_empty()),
        size: Some(Size::STANDARD),
        names: [black, white].map(|id| tables.name(NameKind::Player, &id).to_owned()),
        result,
        remark: info,
        ..Record::default()
    };
    record.add_property("EV", tables.name(NameKind::Tournament, &tournament));
    record.add_property("DT", tables.name(NameKind::Year, &tournament));
    record.add_property("RO", &round);
    record.add_property("SW", &swap);
    for (number, name) in (1..).zip(moves.split_whitespace()) {
        let made = match name {
            "pass" | "--" | "-" => Ok(Move::Pass),
            _ => Rows::Bottom.parse(Size::STANDARD, name).map(Move::Stone).map_err(RecordError::bad_value),
        };
        made.and_then(|made| record.push(made)).map_err(|error| error.at_move(number))?;
    }
    record.label_rejected_fifths(
        alt.split([' ', ',']).flat_map(|name| Rows::Bottom.parse(Size::STANDARD, name)),
    );
    Ok(record)
}

/// The names are of opening rules, in which "free" and "swap" say nothing of how a game is won.
fn rule_of(name: &str, category: &str) -> Option<Rule> {
    let says = |word| name.to_lowercase().contains(word);
    match category {
        _ if says("renju") || says("freestyle") => rule_implied_by(name),
        _ if says("gomoku") => Some(Rule::Standard),
        "1" => Some(Rule::Renju),
        _ => rule_implied_by(name)
            .filter(|&rule| rule != Rule::Freestyle)
            .or((category == "2").then_some(Rule::Standard)),
    }
}

/// The values of these attributes, empty where one is missing.
fn attributes<const N: usize>(element: &BytesStart, names: [&str; N]) -> Result<[String; N]> {
    let mut values = [const { String::new() }; N];
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(RecordError::bad_value)?;
        if let Some(place) = names.iter().position(|&name| name == attribute.key.0) {
            // Only XML's own five entities are expanded. Any other stays as it is written.
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
            values[place] = value.trim().to_owned();
        }
    }
    Ok(values)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NameKind {
    Rule,
    /// Of a rule: 1 for renju and 2 for gomoku.
    Category,
    Player,
    Tournament,
    /// Of a tournament.
    Year,
}

/// The names that games refer to by id.
struct Names(HashMap<(NameKind, Box<str>), Box<str>>);

impl Names {
    /// Each name is copied into every game that refers to it, so a long one would multiply the file.
    const LONGEST_NAME: usize = 200;

    /// They are read first, as they may stand anywhere. A fault is left for the reading of the games to report.
    fn of(text: &str) -> Names {
        let (mut names, mut xml) = (HashMap::new(), Xml::new(text));
        while let Ok(Some(element)) = xml.next_element(&["rule", "player", "tournament"]) {
            let Ok([id, name, surname, category, start, year]) =
                attributes(&element, ["id", "name", "surname", "category", "start", "year"])
            else {
                continue;
            };
            let table = match element.name().0 {
                "rule" => NameKind::Rule,
                "player" => NameKind::Player,
                _ => NameKind::Tournament,
            };
            if table == NameKind::Rule && !category.is_empty() {
                names.insert((NameKind::Category, id.as_str().into()), category.into());
            }
            if table == NameKind::Tournament {
                let year = start.get(..4).filter(|_| year.is_empty()).unwrap_or(&year);
                names.insert((NameKind::Year, id.as_str().into()), excerpt(year).into());
            }
            names.insert(
                (table, id.into()),
                format!("{name} {surname}").trim().chars().take(Names::LONGEST_NAME).collect(),
            );
        }
        Names(names)
    }

    fn name(&self, table: NameKind, id: &str) -> &str {
        self.0.get(&(table, id.into())).map_or("", |name| name)
    }
}

/// The events of a document, with its depth limited and its lines counted.
struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
    /// An offset in the text, and the line that it is on.
    counted: (usize, usize),
}

impl<'a> Xml<'a> {
    fn new(text: &'a str) -> Xml<'a> {
        let mut reader = Reader::from_str(text);
        let config = reader.config_mut();
        (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
        Xml { text, reader, depth: 0, counted: (0, 1) }
    }

    fn line(&mut self) -> usize {
        let (from, to) = (self.counted.0, self.reader.buffer_position() as usize);
        let passed = self.text.as_bytes().get(from..to).unwrap_or_default();
        self.counted = (from + passed.len(), self.counted.1 + line_ends(passed));
        self.counted.1
    }

    fn next(&mut self) -> Result<Event<'a>> {
        let event = self.reader.read_event().map_err(|cause| {
            RecordError::malformed(printable(&cause.to_string().chars().take(120).collect::<String>()))
        });
        let checked = event.and_then(|event| {
            match event {
                Event::Start(_) if self.depth == MAX_NESTING => {
                    return Err(RecordError::too_large(MAX_NESTING, "nested elements"));
                }
                Event::Start(_) => self.depth += 1,
                Event::End(_) => self.depth = self.depth.saturating_sub(1),
                Event::Eof if self.depth > 0 => return Err(RecordError::cut_short("its closing tag")),
                _ => {}
            }
            Ok(event)
        });
        checked.map_err(|error| error.on_line(self.line()))
    }

    fn next_element(&mut self, names: &[&str]) -> Result<Option<BytesStart<'a>>> {
        loop {
            match self.next()? {
                Event::Start(element) if names.contains(&element.name().0) => return Ok(Some(element)),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    /// Reads to the end of the game that has just begun, and returns the texts of its `move` and its `info`.
    fn game_texts(&mut self) -> Result<(String, String)> {
        let (mut texts, mut inside, depth) = ([String::new(), String::new()], None, self.depth);
        while self.depth >= depth {
            let text = match self.next()? {
                Event::Start(element) => {
                    inside = ["move", "info"].into_iter().position(|name| name == element.name().0);
                    "\n".into()
                }
                Event::End(_) => {
                    inside = None;
                    continue;
                }
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                Event::GeneralRef(name) => {
                    let written = format!("&{};", name.into_inner());
                    unescape(&written).map_or_else(|_| written.clone(), String::from).into()
                }
                _ => continue,
            };
            if let Some(place) = inside {
                texts[place] += &text;
            }
        }
        let [moves, info] = texts;
        Ok((moves, info.trim().to_owned()))
    }
}
