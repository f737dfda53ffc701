//! A proof as SGF. `docs/proofs.md` has the format.

use std::collections::HashMap;

use super::verify::{Claim, stones_of};
use crate::game::{Move, Point};
use crate::prover::Tree;
use crate::record::{Record, sgf_move, sgf_root};

/// The text, and the number of moves in its tree, which is cut short once that is over `most`. The attacker must be
/// to move.
pub fn sgf(claim: &Claim, most: usize) -> (String, usize) {
    let (game, version) = (&claim.game, if claim.is_abridged { 3 } else { 2 });
    let mut header = Record::from(game);
    header.result = None;
    let mut text = format!("{}XV[{version}]XM[{}]\n", sgf_root(&header), game.moves().len());
    text.extend(game.moves().iter().enumerate().map(|(place, &made)| sgf_move(game.mover(place), made)));
    text.push('\n');
    let mut writer = ProofWriter { claim, text, moves: 0, most, line: Vec::new(), written: HashMap::new() };
    writer.attack(&claim.tree);
    (writer.text + ")\n", writer.moves)
}

struct ProofWriter<'a> {
    claim: &'a Claim,
    text: String,
    moves: usize,
    most: usize,
    line: Vec<Move>,
    /// By position, the first tree that was written for it.
    written: HashMap<Vec<u16>, usize>,
}

impl ProofWriter<'_> {
    fn attack(&mut self, tree: &Tree) {
        let attack =
            tree.stones().next().filter(|&(point, _)| self.is_free(point) && self.moves <= self.most);
        let Some((point, next)) = attack else { return };
        let stones = stones_of(&self.line);
        if self.written.get(&stones).is_some_and(|&earlier| self.may_refer(tree, earlier)) {
            self.text += "C[proven earlier]";
            return;
        }
        self.written.entry(stones).or_insert(tree.identity());
        self.push(point.into());
        self.defend(next);
        self.line.pop();
    }

    /// Any proof of a position will do, except in a tree that is replayed with more stones on the board: a threat, or
    /// any part of an abridged proof. Only this very tree is known to hold there. A threat's fours are spelled out.
    fn may_refer(&self, tree: &Tree, earlier: usize) -> bool {
        match (self.claim.is_abridged, self.line.contains(&Move::Pass)) {
            (true, _) => earlier == tree.identity(),
            (false, true) => earlier == tree.identity() && !tree.is_all_fours(),
            (false, false) => tree.height() > 1,
        }
    }

    fn defend(&mut self, tree: &Tree) {
        let stones =
            tree.stones().filter(|&(point, _)| self.is_free(point)).map(|(point, next)| (point.into(), next));
        let branches: Vec<_> =
            stones.chain(tree.after(Move::Pass).map(|threat| (Move::Pass, threat))).collect();
        let (open, close) = if branches.len() > 1 { ("\n(", ")") } else { ("", "") };
        for (made, next) in branches {
            self.text += open;
            self.push(made);
            self.attack(next);
            self.line.pop();
            self.text += close;
        }
    }

    /// A tree that serves in several positions has moves that are moot in some.
    fn is_free(&self, point: Point) -> bool {
        self.claim.game.board().is_empty(point) && !self.line.contains(&point.into())
    }

    fn push(&mut self, made: Move) {
        let game = &self.claim.game;
        self.text += &sgf_move(game.mover(game.moves().len() + self.line.len()), made);
        self.moves += 1;
        self.line.push(made);
    }
}
