mod games;
mod growth;
mod keys;
mod trees;
mod values;

use std::ops::Deref;

use super::{Book, Filter, Page};
use crate::game::{Game, Move, Symmetry};

/// A book in a scratch folder.
struct Scratch(Book, #[expect(dead_code, reason = "dropping it deletes the folder")] tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        let folder = tempfile::tempdir().unwrap();
        Scratch(Book::open(&folder.path().join("book")).unwrap(), folder)
    }

    fn page(&self, game: &Game) -> Page {
        self.look_up(game, &Filter::default(), usize::MAX).unwrap()
    }
}

impl Deref for Scratch {
    type Target = Book;

    fn deref(&self) -> &Book {
        &self.0
    }
}

/// A game from the empty board, under a random symmetry.
fn mirrored(rng: &mut fastrand::Rng, game: &Game) -> (Game, Symmetry) {
    let symmetry = rng.choice(Vec::from_iter(Symmetry::all(game.size()))).unwrap();
    let mut image = Game::new(game.rule(), game.size());
    for made in game.moves() {
        image.make(made.point().map_or(Move::Pass, |point| symmetry.apply(point).into())).unwrap();
    }
    (image, symmetry)
}
