//! Defending against a proof from a file.

use super::*;
use crate::game::Game;
use crate::record::Record;
use crate::session::TaskRunner;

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
}

#[test]
fn an_opened_proof_beats_any_defence_without_a_search() {
    let (mut tab, mut rng) = (Tab::new(), fastrand::Rng::with_seed(1));
    for _ in 0..5 {
        assert_eq!(tab.open_proof(PACKED), "");
        while tab.game().outcome().is_none() {
            let point = rng.choice(tab.game().legal_moves()).unwrap();
            assert_eq!(tab.ask(json!({"type": "point", "point": point})), "");
            let job = tab.job.clone().unwrap();
            tab.find(job.id, TaskRunner::default().run(&job, &mut crate::search::callbacks(|| true, |_| ())));
            assert!(tab.last("refusal").is_null());
        }
        assert!(tab.saved().contains("PB[The proof]") && tab.saved().contains("RE[B+"), "{}", tab.saved());
    }
}

#[test]
fn a_damaged_proof_is_refused_by_name_and_the_game_on_show_stays() {
    let mut tab = Tab::with("(;B[hh])");
    assert!(tab.open_proof(&PACKED[..100]).starts_with("quiet.proof: it is damaged"));
    assert_eq!(tab.position(), "h8");
}
