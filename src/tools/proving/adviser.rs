//! Playing from proofs, in the place of a book.

use crate::game::{Cell, Game, Setup};
use crate::protocol::{Advice, Database, DatabaseCommand, Gui};
use crate::search::{Limits, Report};
use crate::solve::Proof;

/// They need not have been checked, so a move is played only if it is legal, and no win is announced.
pub struct ProofAdviser(pub Vec<Proof>);

impl Database for ProofAdviser {
    fn advise(&mut self, setup: &Setup, limits: &Limits, _: usize, _: &mut dyn Gui) -> Advice {
        let is_plain =
            limits.multi_pv <= 1 && setup.size().points().all(|point| setup.board.get(point) != Cell::Dead);
        let game = Game::from_setup(setup.clone());
        let mut replies = self.0.iter().filter(|_| is_plain).filter_map(|proof| proof.reply(&game));
        let reply = replies.find(|point| !limits.excluded.contains(point));
        Advice { play: reply.map(|point| (point, "move from the proof".to_owned())), ..Advice::default() }
    }

    fn keep(&mut self, _: &Setup, _: &Limits, _: usize, _: &Report) {}

    fn obey(&mut self, _: DatabaseCommand, _: Option<Game>, _: &mut dyn Gui) {}
}
