//! Deleting a position, or the positions under it.

use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};

use crate::game::{Game, Setup};
use crate::protocol::excerpt;
use crate::tools::book::Opinion;
use crate::tools::book::key::{Canonical, Key, predecessors};
use crate::tools::book::yixin::transfer::Shown;
use crate::tools::book::{Book, Entry, Filter};

/// Which moves are deleted, by what the GUI shows for them.
pub struct Selection {
    kind: Kind,
    /// Whether to look under the moves that stay.
    is_recursive: bool,
}

enum Kind {
    With(&'static [u8]),
    Without(&'static [u8]),
    /// Wins and losses with no known length.
    Uncounted,
    /// Wins and losses in at most so many plies.
    Within(i32),
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Selection> {
        let (name, number) = text.split_once(' ').unwrap_or((text, ""));
        let stem = name.strip_suffix("recursive");
        let kind = match stem.unwrap_or(name) {
            "" => Kind::Without(b""),
            "w" => Kind::With(b"w"),
            "l" => Kind::With(b"l"),
            "wl" => Kind::With(b"wl"),
            "wld" => Kind::With(b"wld"),
            "nonwl" => Kind::Without(b"wl"),
            "nonwld" => Kind::Without(b"wld"),
            "wlnostep" => Kind::Uncounted,
            "wlinstep" => Kind::Within(
                number.trim().parse().ok().context("nothing was deleted: wlinstep needs a number")?,
            ),
            _ => bail!("nothing was deleted: there is no filter {}", excerpt(name)),
        };
        Ok(Selection { kind, is_recursive: stem.is_some() })
    }
}

impl Selection {
    fn takes(&self, entry: &Entry) -> bool {
        let opinion = Shown::of(entry).map(|shown| shown.opinion);
        let label = opinion.as_ref().map_or(0, |opinion| opinion.label.to_ascii_lowercase());
        let plies = opinion.as_ref().and_then(Opinion::plies_to_five);
        match self.kind {
            Kind::With(labels) => labels.contains(&label),
            Kind::Without(labels) => !labels.contains(&label),
            Kind::Uncounted => b"wl".contains(&label) && plies.is_none(),
            Kind::Within(most) => plies.is_some_and(|plies| plies <= most),
        }
    }
}

/// The selected moves' positions and all that follows them, except what a position that stays also leads to.
/// It goes ply by ply, so that the fate of all a position's parents is known before its own.
pub fn below(book: &Book, root: &Game, selection: Selection) -> Result<Vec<Setup>> {
    let mut doomed = Vec::new();
    // With whether each is deleted.
    let mut parents = BTreeMap::from([(Canonical::of(&root.setup()).key, (root.clone(), false))]);
    while !parents.is_empty() {
        let (mut children, mut seen) = (BTreeMap::new(), HashSet::new());
        for (parent, _) in parents.values() {
            for found in book.look_up(parent, &Filter::default(), 0)?.moves {
                let mut game = parent.clone();
                game.play(found.point)?;
                let (setup, key) = (game.setup(), Canonical::of(&game.setup()).key);
                let Some(entry) = found.entry.filter(|_| seen.insert(key.clone())) else { continue };
                let is_selected = selection.takes(&entry);
                let lets_go = |parent: &Key| {
                    parents.get(parent).is_some_and(|&(_, is_deleted)| is_deleted || is_selected)
                };
                let mut is_deleted = is_selected || predecessors(&setup).any(|parent| lets_go(&parent));
                for other in predecessors(&setup).filter(|parent| !lets_go(parent)) {
                    is_deleted &= !parents.contains_key(&other) && book.entry(&other.setup()?)?.is_none();
                }
                doomed.extend(is_deleted.then_some(setup));
                if is_deleted || selection.is_recursive && !is_selected {
                    children.insert(key, (game, is_deleted));
                }
            }
        }
        parents = children;
    }
    Ok(doomed)
}

/// Also removes the labels of the moves that lead to them.
pub fn remove(book: &Book, positions: &[Setup]) -> Result<()> {
    book.remove(positions)?;
    for setup in positions {
        for (point, mover) in setup.stones().filter(|&(_, color)| color != setup.turn()) {
            let mut parent = setup.clone();
            parent.remove(point);
            parent.set_turn(mover);
            if book.entry(&parent)?.is_some_and(|entry| entry.notes.labels.contains_key(&point)) {
                book.edit(&parent, |notes| _ = notes.labels.remove(&point))?;
            }
        }
    }
    Ok(())
}
