//! The session under a host that lives in memory.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

use super::*;
use crate::game::Act;
use crate::game::testing::point;

/// A session with its store, its engine's job and all that its page has been told.
struct Tab {
    session: Session,
    store: BTreeMap<TableId, (String, String)>,
    is_store_full: bool,
    job: Option<Job>,
    told: Vec<Value>,
}

impl Tab {
    fn new() -> Tab {
        let session = Session::new(Settings::default(), 1);
        let mut tab =
            Tab { session, store: BTreeMap::new(), is_store_full: false, job: None, told: Vec::new() };
        tab.ask(json!({"type": "join"}));
        tab
    }

    /// A new session with the same store, which joins the table on show.
    fn reloaded(&self) -> Tab {
        let mut tab =
            Tab { session: Session::new(Settings::default(), 2), store: self.store.clone(), ..Tab::new() };
        tab.ask(json!({"type": "join", "table": self.view()["table"]}));
        tab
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
            Effect::Keep { .. } if self.is_store_full => {
                return Some(Event::Kept(Err(anyhow::anyhow!("full"))));
            }
            Effect::Keep { table, sgf, state } => {
                let sgf = sgf.unwrap_or_else(|| self.store[&table].0.clone());
                self.store.insert(table, (sgf, state));
                return Some(Event::Kept(Ok(())));
            }
            Effect::Join(None) => return Some(Event::Loaded(Ok(Loaded::Nothing))),
            Effect::Join(Some(table)) | Effect::Load(table) => {
                let (sgf, state) = self.store[&table].clone();
                let stored = Loaded::Stored {
                    table,
                    is_copy: false,
                    sgf: sgf.into(),
                    state: state.into(),
                    file: None,
                };
                return Some(Event::Loaded(Ok(stored)));
            }
            Effect::KeepSettings(_) | Effect::SendRecent(_) => {}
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

    #[track_caller]
    fn order(&mut self, kind: &str) {
        assert_eq!(self.ask(json!({"type": kind})), "");
    }

    /// On 15x15, with rows from the bottom.
    fn click(&mut self, name: &str) -> String {
        let named = point(name);
        self.ask(json!({"type": "point", "point": {"x": named.x(), "y": 14 - named.y()}}))
    }

    #[track_caller]
    fn play(&mut self, names: &str) {
        names.split(' ').for_each(|name| assert_eq!(self.click(name), ""));
    }

    fn new_game(&mut self, opponent: &str, rule: &str, opening: Option<&str>) -> String {
        let terms = json!({"opponent": opponent, "seconds": 1, "side": "black", "rule": rule, "size": "15", "opening": opening});
        self.ask(json!({"type": "newGame", "terms": terms}))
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

    fn saved(&mut self) -> String {
        self.order("save");
        self.last("download")["text"].as_str().unwrap().replace('\n', "")
    }
}

#[test]
fn a_bad_command_or_file_is_refused_and_changes_nothing() {
    let mut tab = Tab::new();
    tab.new_game("person", "renju", None);
    tab.play("f8 a1 g8 a3 h6 a5 h7 a7");
    let before = tab.view()["position"].clone();
    assert_eq!(tab.click("h8"), "h8 is forbidden (double three)");
    assert_eq!(tab.click("a1"), "a1 is occupied");
    assert!(tab.ask(json!({"type": "point", "point": {"x": 99, "y": 0}})).contains("off the board"));
    assert!(tab.ask(json!({"type": "fly"})).contains("fly"));
    assert!(
        tab.ask(json!({"type": "comment", "moves": [], "text": "x".repeat(1_000_000)})).contains("limit")
    );
    assert!(tab.new_game("person", "caro", Some("soosyrv-8")).contains("needs renju"));
    assert!(tab.open(Some("cut.sgf"), "(;GM[4];B[hh];W[h").starts_with("cut.sgf: "));
    assert!(tab.open(None, "h8 h9 h9").contains("move 3 (h9)"));
    assert_eq!(tab.view()["position"], before);
}

#[test]
fn a_burst_of_commands_is_kept_and_then_shown_once() {
    let mut session = Session::new(Settings::default(), 1);
    let commands = [json!({"type": "study"}), json!({"type": "pass"}), json!({"type": "pass"})];
    let effects: Vec<Effect> =
        commands.iter().flat_map(|command| session.handle(Event::Command(command.to_string()))).collect();
    assert!(effects.iter().all(|effect| matches!(effect, Effect::Work(_))));
    assert!(matches!(
        session.handle(Event::Idle)[..],
        [Effect::Keep { sgf: Some(_), .. }, Effect::Send(Message::View(_))]
    ));
    assert!(session.handle(Event::Idle).is_empty());
    session.handle(Event::Command(json!({"type": "step", "to": "back"}).to_string()));
    assert!(matches!(session.handle(Event::Idle)[..], [Effect::Keep { sgf: None, .. }, _]));
}

#[test]
fn no_view_is_shown_while_a_table_is_being_loaded() {
    let mut session = Session::new(Settings::default(), 1);
    assert!(matches!(
        session.handle(Event::Command(json!({"type": "join"}).to_string()))[..],
        [Effect::Join(None)]
    ));
    assert!(session.handle(Event::Idle).is_empty());
    session.handle(Event::Loaded(Ok(Loaded::Nothing)));
    assert!(matches!(session.handle(Event::Idle).last(), Some(Effect::Send(Message::View(_)))));
}

#[test]
fn the_computers_move_counts_only_for_the_job_that_is_still_wanted() {
    let mut tab = Tab::new();
    tab.new_game("1", "freestyle", None);
    tab.play("h8");
    let given_up = tab.job.clone().unwrap();
    assert_eq!(tab.click("a1"), "it is not your turn");
    assert_eq!(tab.job.as_ref().unwrap().id, given_up.id, "the same task is left to run");
    tab.order("undo");
    assert!(tab.job.is_none());
    tab.play("h8");
    tab.find(given_up.id, Finding::Acts(vec![Act::Point(point("a1"))]));
    assert_eq!(tab.position(), "h8");

    let job = tab.job.clone().unwrap();
    tab.find(job.id, TaskRunner::default().run(&job, &mut ()));
    assert_eq!(tab.view()["position"]["stones"].as_array().unwrap().len(), 2);
    assert!(tab.job.is_none());
}

#[test]
fn a_failing_store_is_told_once_and_gets_the_whole_table_when_it_recovers() {
    let mut tab = Tab::new();
    tab.new_game("person", "freestyle", None);
    tab.is_store_full = true;
    tab.play("h8");
    assert!(tab.last("notice")["text"].as_str().unwrap().contains("save it yourself: full"));
    tab.play("h9");
    assert!(tab.last("notice").is_null());
    tab.is_store_full = false;
    tab.order("study");
    assert_eq!(tab.reloaded().position(), "h8h9");
}

#[test]
fn a_saved_game_has_its_opening_and_its_resignation() {
    let mut tab = Tab::new();
    tab.new_game("person", "standard", Some("swap2"));
    tab.play("h8 a1 i8");
    tab.ask(json!({"type": "choose", "step": "black"}));
    assert_eq!(tab.view()["prompt"]["detail"], "Player 2 swapped to black.");
    tab.order("resign");
    let saved = tab.saved();
    assert!(saved.contains("PB[Player 2]PW[Player 1]RE[B+R]OS[3]XO[swap2 h8 a15 i8 black]"), "{saved}");
    tab.order("undo");
    assert!(!tab.saved().contains("RE["));
}

#[test]
fn playing_on_from_a_study_leaves_its_names_result_and_main_line_alone() {
    let mut tab = Tab::new();
    tab.open(Some("game.sgf"), "(;GM[4]PB[engine-a]RE[B+R];B[hh];W[hg])");
    tab.ask(json!({"type": "step", "to": "back"}));
    let mut terms = tab.view()["settings"]["terms"].clone();
    terms["opponent"] = "person".into();
    tab.ask(json!({"type": "playFromHere", "terms": terms}));
    tab.play("h9");
    tab.order("undo");
    tab.play("a1");
    tab.order("resign");
    let saved = tab.saved();
    assert!(saved.ends_with("PB[engine-a]RE[B+R];B[hh](;W[hg])(;W[ao]))"), "{saved}");
}

#[test]
fn a_change_of_the_rule_alone_keeps_the_moves() {
    let mut tab = Tab::new();
    tab.open(None, "f8 a1 g8 a3 h6 a5 h7 a7");
    tab.order("setUp");
    tab.ask(json!({"type": "arrange", "turn": "black", "rule": "renju"}));
    tab.order("finishSetUp");
    assert_eq!(tab.position(), "f8a1g8a3h6a5h7a7");
    assert_eq!(tab.click("h8"), "h8 is forbidden (double three)");
}

#[test]
fn a_review_comments_on_the_mistakes_as_the_command_line_does_and_only_once() {
    let mut tab = Tab::new();
    tab.open(None, "(;AB[aa][ba][ca][da]AW[ac][bc][cc][dc]PL[B];B[oo];W[ec])");
    let mut review = || {
        tab.order("review");
        let job = tab.job.clone().unwrap();
        tab.find(job.id, TaskRunner::default().run(&job, &mut ()));
        tab.saved()
    };
    let once = review();
    assert!(once.contains("missed win]BM[1];W[ec])(;B[ea]C[better line: win in 1])"), "{once}");
    assert_eq!(review(), once);
}

#[test]
fn the_games_before_the_damage_in_a_file_can_be_opened() {
    let mut tab = Tab::new();
    assert_eq!(tab.open(Some("cut.sgf"), "(;B[hh])(;B[aa])(;B[h"), "");
    assert!(tab.view()["prompt"]["detail"].as_str().unwrap().contains("rest cannot be read"));
    tab.ask(json!({"type": "otherGame", "game": 2}));
    assert_eq!((tab.position(), &tab.view()["file"]["games"]), (&json!("a15"), &json!(2)));
}

#[test]
fn after_every_random_command_a_reload_brings_back_what_was_shown() {
    let (mut tab, mut rng) = (Tab::new(), fastrand::Rng::with_seed(1));
    let plain = "pass resume retry undo undo resign study mainLine promote delete restore stop setUp clear finishSetUp";
    for opening in [None, Some("swap2"), Some("soosyrv-8"), Some("taraguchi-10")].repeat(4) {
        tab.new_game("person", "renju", opening);
        for _ in 0..80 {
            let point = json!({"x": rng.u8(6..9), "y": rng.u8(5..10)});
            tab.ask(match rng.u8(..10) {
                0..2 => json!({"type": rng.choice(plain.split(' ').collect::<Vec<_>>())}),
                2 => json!({"type": "step", "to": rng.choice(["first", "back", "next", "last", "above", "below"])}),
                3 => json!({"type": "choose", "step": rng.choice(["black", "white", "two-more", "ten-offers", "2"])}),
                4 => json!({"type": "put", "point": point, "color": "white"}),
                _ => json!({"type": "point", "point": point}),
            });
            let reloaded = tab.reloaded();
            for part in ["table", "mode", "names", "position", "input", "prompt", "tree", "refused"] {
                assert_eq!(reloaded.view()[part], tab.view()[part], "{opening:?}");
            }
        }
    }
}

/// Collects the declaration of a type, and of every type that it names.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            self.1.insert(T::ident(&self.0), format!("export {}\n", T::decl(&self.0)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_session() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Message>();
    let heading =
        "// Generated from src/session by `SENTE_WRITE_TYPES=1 cargo test --lib pages_types`.\n".to_owned();
    let text: String = [heading].into_iter().chain(declarations.1.into_values()).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/wire.d.ts");
    if std::env::var_os("SENTE_WRITE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "{path} is out of date; its first line says what to run"
    );
}
