//! The session under a host that lives in memory.

mod commands;
mod explorer;
mod files;
mod leaving;
mod played;
mod proofs;
mod random;
mod sharing;
mod types;
mod undo;

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};

use super::*;
use crate::game::Act;
use crate::game::testing::point;

const GAME: &str = "(;GM[4]SZ[15]PB[A]PW[B]RE[B+R];B[hh];W[ig];B[hi];W[hg];B[gg])";

/// A session with its store, its engine's job and all that its page has been told.
struct Tab {
    session: Session,
    store: BTreeMap<TableId, Parts>,
    settings: Settings,
    is_store_full: bool,
    /// Whether another tab holds whatever this one loads.
    is_second: bool,
    job: Option<Job>,
    /// What the book has been asked, and has yet to answer.
    requests: Vec<BookRequest>,
    told: Vec<Value>,
}

impl Tab {
    fn new() -> Tab {
        Tab::unjoined(BTreeMap::new(), Settings::default()).joined(&Value::Null)
    }

    fn with(file: &str) -> Tab {
        let mut tab = Tab::new();
        assert_eq!(tab.open(Some("file.sgf"), file), "");
        tab
    }

    fn unjoined(store: BTreeMap<TableId, Parts>, settings: Settings) -> Tab {
        let session = Session::new(settings, store.len() as u64);
        Tab {
            session,
            store,
            settings,
            is_store_full: false,
            is_second: false,
            job: None,
            requests: Vec::new(),
            told: Vec::new(),
        }
    }

    #[track_caller]
    fn joined(mut self, table: &Value) -> Tab {
        assert_eq!(self.ask(json!({"type": "join", "table": table})), "");
        self
    }

    /// A new session that has nothing but the store, as after a reload or a restart.
    fn reloaded(&self) -> Tab {
        Tab::unjoined(self.store.clone(), self.settings).joined(&self.view()["table"])
    }

    fn second(&self) -> Tab {
        Tab { is_second: true, ..Tab::unjoined(self.store.clone(), self.settings) }
            .joined(&self.view()["table"])
    }

    fn feed(&mut self, event: Event) {
        let mut effects = VecDeque::from(self.session.handle(event));
        while let Some(effect) = effects.pop_front() {
            let answer = self.carry_out(effect);
            effects.extend(answer.into_iter().flat_map(|answer| self.session.handle(answer)));
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Send(message) => self.told.push(json!(message)),
            Effect::Work(job) => self.job = job,
            Effect::Book(request) => self.requests.push(request),
            Effect::Keep { .. } if self.is_store_full => {
                return Some(Event::Kept(Err(anyhow::anyhow!("full"))));
            }
            Effect::Keep { table, parts } => {
                self.store.entry(table).or_default().extend(parts);
                return Some(Event::Kept(Ok(())));
            }
            Effect::Join(None) => return Some(Event::Loaded(Ok(Loaded::Nothing))),
            Effect::Join(Some(table)) | Effect::Load(table) => {
                let parts = self.store[&table].clone();
                return Some(Event::Loaded(Ok(Loaded::Stored { table, is_copy: self.is_second, parts })));
            }
            Effect::KeepSettings(change) => self.settings = change.applied_to(self.settings),
            Effect::SendRecent(_) => {}
        }
        None
    }

    /// Sends a command, and returns the refusal, which is empty if it was carried out.
    fn ask(&mut self, command: Value) -> String {
        self.told.clear();
        self.feed(Event::Command(command.to_string()));
        self.feed(Event::Idle);
        self.last("refusal")["text"].as_str().unwrap_or_default().to_owned()
    }

    /// Each word is a command without fields, or else a step through the moves.
    #[track_caller]
    fn order(&mut self, words: &str) {
        for word in words.split(' ') {
            let is_step = ["first", "back", "next", "last", "above", "below"].contains(&word);
            let command = if is_step { json!({"type": "step", "to": word}) } else { json!({"type": word}) };
            assert_eq!(self.ask(command), "", "{word}");
        }
    }

    fn click(&mut self, name: &str) -> String {
        self.ask(json!({"type": "point", "point": coordinates(name)}))
    }

    #[track_caller]
    fn play_from_here(&mut self) {
        assert_eq!(
            self.ask(json!({"type": "playFromHere", "terms": terms("person", "freestyle", None)})),
            ""
        );
    }

    fn turn_to(&mut self, game: usize) -> String {
        self.ask(json!({"type": "otherGame", "game": game}))
    }

    /// On the start.
    fn comment(&mut self, text: &str) {
        assert_eq!(self.ask(json!({"type": "comment", "moves": [], "text": text})), "");
    }

    #[track_caller]
    fn play(&mut self, names: &str) {
        names.split(' ').for_each(|name| assert_eq!(self.click(name), ""));
    }

    fn new_game(&mut self, opponent: &str, rule: &str, opening: Option<&str>) -> String {
        self.ask(json!({"type": "newGame", "terms": terms(opponent, rule, opening)}))
    }

    fn open(&mut self, name: Option<&str>, content: &str) -> String {
        self.feed(Event::Upload(content.into()));
        self.ask(json!({"type": "open", "name": name, "options": {}}))
    }

    fn find(&mut self, id: u64, finding: Finding) {
        self.feed(Event::Found(id, finding));
        self.feed(Event::Idle);
    }

    fn last(&self, kind: &str) -> &Value {
        self.told.iter().rfind(|message| message["type"] == kind).unwrap_or(&Value::Null)
    }

    fn view(&self) -> &Value {
        self.last("view")
    }

    fn position(&self) -> &Value {
        &self.view()["position"]["text"]
    }

    fn is_refused(&self, command: &str) -> bool {
        self.view()["refused"].as_array().unwrap().contains(&command.into())
    }

    fn saved(&mut self) -> String {
        self.order("save");
        self.last("download")["text"].as_str().unwrap().replace('\n', "")
    }

    /// Every game, byte for byte.
    fn saved_file(&mut self) -> String {
        self.order(if self.view()["file"].is_null() { "save" } else { "saveAll" });
        self.last("download")["text"].as_str().unwrap().to_owned()
    }

    /// The titles, in no order of time.
    fn recent(&self) -> Vec<String> {
        let heads = self.store.iter().map(|(&table, parts)| (table, 0, parts[HEAD].clone()));
        recent_games(heads).into_iter().map(|game| game.title).collect()
    }
}

/// On 15x15, with rows from the bottom.
fn coordinates(name: &str) -> Value {
    json!({"x": point(name).x(), "y": 14 - point(name).y()})
}

fn terms(opponent: &str, rule: &str, opening: Option<&str>) -> Value {
    json!({"opponent": opponent, "seconds": 1, "side": "black", "rule": rule, "size": "15", "opening": opening})
}

/// A game as any reader of SGF sees it, found without Sente's own.
#[derive(Clone, Debug, PartialEq)]
struct Seen {
    names: [String; 2],
    result: String,
    moves: Vec<String>,
}

impl Seen {
    /// The main line ends where the first variation closes. No comment in these tests has a parenthesis.
    fn in_game(sgf: &str) -> Seen {
        let main = sgf.split(')').next().unwrap();
        let value = |text: &str| text.split(']').next().unwrap().to_owned();
        let property = |name: &str| main.split_once(name).map_or(String::new(), |(_, rest)| value(rest));
        let nodes = main.split(';').filter(|node| node.starts_with("B[") || node.starts_with("W["));
        Seen {
            names: ["PB[", "PW["].map(property),
            result: property("RE["),
            moves: nodes.map(|node| value(node) + "]").collect(),
        }
    }

    fn in_file(sgf: &str) -> Vec<Seen> {
        sgf.split("(;FF[4]").skip(1).map(Seen::in_game).collect()
    }
}
