//! Defending against a proof from a file.

use std::io::Read;

use flate2::Compression;
use flate2::read::GzEncoder;

use super::*;
use crate::game::Game;
use crate::record::Record;
use crate::session::TaskRunner;
use crate::session::task::Task;

/// Of `e6 a10 f6 j1 e4` on 10x10, with white to move.
const PACKED: &[u8] = include_bytes!("../../../tests/fixtures/packed-1.proof");

impl Tab {
    fn game(&mut self) -> Game {
        Record::from_sgf(&self.saved()).unwrap().game().unwrap()
    }

    fn open_proof(&mut self, bytes: &[u8]) -> String {
        self.feed(Event::Upload(bytes.into()));
        self.ask(json!({"type": "open", "name": "quiet.proof", "options": {}}))
    }

    /// The engine is stopped from the start, so it answers only what needs no search.
    fn run_job(&mut self) {
        let job = self.job.clone().unwrap();
        self.find(job.id, TaskRunner::default().run(&job, &mut crate::search::callbacks(|| true, |_| ())));
    }
}

#[test]
fn an_opened_proof_beats_any_defence_without_a_search() {
    let (mut tab, mut rng) = (Tab::new(), fastrand::Rng::with_seed(1));
    for _ in 0..5 {
        assert_eq!(tab.open_proof(PACKED), "");
        while tab.game().outcome().is_none() {
            let point = rng.choice(tab.game().legal_moves()).unwrap();
            assert_eq!(tab.ask(json!({"type": "point", "point": point})), "");
            tab.run_job();
            assert!(tab.last("refusal").is_null());
        }
        assert!(tab.saved().contains("PB[The proof]") && tab.saved().contains("RE[B+"), "{}", tab.saved());
    }
}

#[test]
fn after_a_reload_the_game_asks_for_its_proof_at_once_and_goes_on_with_it() {
    let mut tab = Tab::new();
    assert_eq!(tab.open_proof(PACKED), "");
    assert_eq!(tab.ask(json!({"type": "point", "point": {"x": 0, "y": 4}})), "");
    let mut tab = tab.reloaded();
    assert!(*tab.job.as_ref().unwrap().task == Task::FollowProofFile(None));
    tab.run_job();
    assert_eq!(tab.view()["prompt"]["title"], "Open the proof to go on");
    assert!(tab.job.is_none());

    assert_eq!(tab.open_proof(PACKED), "");
    tab.run_job();
    assert_eq!(tab.view()["prompt"]["title"], "Your move");
    assert_eq!(tab.game().moves().len(), 7);
}

/// A new game would have the rule and size of the settings, and would leave the proof in them as the opponent.
#[test]
fn a_game_against_a_proof_from_the_empty_board_is_tried_again_in_place() {
    // It claims that h8 wins freestyle on 15x15, and lists no defence.
    let numbers: &[u8] = &[0, 15, 15, 0, 0, 0, 0, 0, 113, 0, 0];
    let mut file = b"SENTEPRF\x01\0\0\0".to_vec();
    GzEncoder::new(numbers, Compression::fast()).read_to_end(&mut file).unwrap();
    let mut tab = Tab::new();
    assert_eq!(tab.open_proof(&file), "");
    tab.run_job();
    tab.order("resign");
    assert_eq!(tab.view()["prompt"]["buttons"][1]["command"]["type"], "retry");
    tab.order("retry");
    tab.run_job();
    assert_eq!(tab.position(), "h8");
}

#[test]
fn a_damaged_proof_is_refused_by_name_and_the_game_on_show_stays() {
    let mut tab = Tab::with("(;B[hh])");
    assert!(tab.open_proof(&PACKED[..100]).starts_with("quiet.proof: it is damaged"));
    assert_eq!(tab.position(), "h8");
}
