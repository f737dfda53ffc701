//! A proof as SGF. `docs/analysis.md` has the format.

use std::collections::HashMap;

use super::tree::Tree;
use crate::game::{Color, Game, Move, Point};
use crate::record::{Record, sgf_move, sgf_root};

/// The text, and the number of moves in its tree.
pub fn sgf(game: &Game, tree: &Tree) -> (String, usize) {
    let mut header = Record::from(game);
    header.result = None;
    let mut text = format!("{}XV[2]XM[{}]\n", sgf_root(&header), game.moves().len());
    text.extend(game.moves().iter().enumerate().map(|(place, &made)| sgf_move(game.mover(place), made)));
    text.push('\n');
    let mut writer =
        ProofWriter { text, moves: 0, attacker: game.turn(), line: Vec::new(), written: HashMap::new() };
    writer.attack(tree);
    (writer.text + ")\n", writer.moves)
}

struct ProofWriter {
    text: String,
    moves: usize,
    attacker: Color,
    line: Vec<Move>,
    /// By the stones added and whether each is the attacker's, the first tree that was written for that position.
    written: HashMap<Vec<(Point, bool)>, usize>,
}

impl ProofWriter {
    fn attack(&mut self, tree: &Tree) {
        let Some((point, next)) = tree.stones().next() else { return };
        let stones = self.stones();
        if self.written.get(&stones).is_some_and(|&earlier| self.may_refer(tree, earlier)) {
            self.text += "C[proven earlier]";
            return;
        }
        self.written.entry(stones).or_insert(tree.identity());
        self.push(self.attacker, point.into());
        self.defend(next);
        self.line.pop();
    }

    /// Any proof of a position will do, except in a threat: only this very tree is known to beat the defences
    /// that are left out. A threat's fours are always spelled out.
    fn may_refer(&self, tree: &Tree, earlier: usize) -> bool {
        if self.line.contains(&Move::Pass) {
            earlier == tree.identity() && !tree.is_all_fours()
        } else {
            tree.height() > 1
        }
    }

    fn defend(&mut self, tree: &Tree) {
        let (open, close) = if tree.branches().len() > 1 { ("\n(", ")") } else { ("", "") };
        let defences = tree.stones().map(|(point, next)| (Move::Stone(point), next));
        for (made, next) in defences.chain(tree.after(Move::Pass).map(|threat| (Move::Pass, threat))) {
            self.text += open;
            self.push(!self.attacker, made);
            self.attack(next);
            self.line.pop();
            self.text += close;
        }
    }

    fn push(&mut self, color: Color, made: Move) {
        self.text += &sgf_move(color, made);
        self.moves += 1;
        self.line.push(made);
    }

    fn stones(&self) -> Vec<(Point, bool)> {
        let line = self.line.iter().enumerate();
        let mut stones: Vec<_> =
            line.filter_map(|(place, made)| Some((made.point()?, place % 2 == 0))).collect();
        stones.sort_unstable();
        stones
    }
}
