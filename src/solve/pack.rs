//! Writing a packed proof. `docs/proofs.md` has the format.

use std::collections::HashSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::verify::Claim;
use super::verify::packed::{MARK, ONE_BYTE, VERSION};
use crate::game::{Color, Move, Point};
use crate::prover::Tree;

/// The claim must be abridged. An attack is written once for all its clones, so a [`Shelf`](super::shelf::Shelf) makes
/// the file smaller.
pub fn pack(claim: &Claim) -> Vec<u8> {
    let (game, size) = (&claim.game, claim.game.size());
    let recent = vec![Vec::new(); Point::INDICES];
    let mut writer = Writer { bytes: Vec::new(), width: size.width(), written: HashSet::new(), recent };
    [game.rule().number().into(), size.width(), size.height()]
        .into_iter()
        .for_each(|number| writer.number(number));
    for color in Color::BOTH {
        let stones = game.start().stones().filter(|&(_, owner)| owner == color);
        writer.moves(&stones.map(|(point, _)| point.into()).collect::<Vec<_>>());
    }
    writer.number(game.start().turn().index());
    writer.moves(game.moves());
    writer.number(claim.attacker.index());
    if claim.attacker == game.turn() {
        writer.attack(&claim.tree)
    } else {
        writer.defences(&claim.tree)
    }
    let mut file = GzEncoder::new([&MARK[..], &VERSION.to_le_bytes()].concat(), Compression::best());
    file.write_all(&writer.bytes).and_then(|()| file.finish()).expect("memory takes every write")
}

struct Writer {
    bytes: Vec<u8>,
    width: usize,
    /// The identities of the attacks.
    written: HashSet<usize>,
    /// The same by the index of their point, with the one that was used last at the end.
    recent: Vec<Vec<usize>>,
}

impl Writer {
    fn attack(&mut self, tree: &Tree) {
        let Some((point, defences)) = tree.stones().next() else { return self.made(Move::Pass) };
        self.made(point.into());
        if self.written.insert(tree.identity()) {
            self.number(0);
            self.defences(defences);
        } else {
            let recent = &mut self.recent[point.index()];
            let place =
                recent.iter().rposition(|&other| other == tree.identity()).expect("it has been written");
            let rank = recent.len() - place;
            recent.remove(place);
            self.number(rank);
        }
        self.recent[point.index()].push(tree.identity());
    }

    fn defences(&mut self, tree: &Tree) {
        self.number(tree.branches().len());
        for (reply, next) in tree.branches() {
            self.made(*reply);
            self.attack(next);
        }
    }

    fn moves(&mut self, moves: &[Move]) {
        self.number(moves.len());
        moves.iter().for_each(|&made| self.made(made));
    }

    fn made(&mut self, made: Move) {
        self.number(made.point().map_or(0, |point| 1 + point.y() * self.width + point.x()));
    }

    fn number(&mut self, mut number: usize) {
        while let Some(rest) = number.checked_sub(ONE_BYTE) {
            self.bytes.push((ONE_BYTE + rest % 16) as u8);
            number = rest / 16;
        }
        self.bytes.push(number as u8);
    }
}
