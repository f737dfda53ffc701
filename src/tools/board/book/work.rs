//! The long work: growing a branch, and adding a file.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::Link;
use crate::engine::Engine;
use crate::game::Game;
use crate::record::{counted, encoding_named};
use crate::search::StopSignal;
use crate::session::{BookAnswer, BookWork};
use crate::study::Document;
use crate::tools::book::yixin::DbFile;
use crate::tools::book::{Book, Filter, Growth, Importer};

/// Another program's longest transactions take some seconds.
const PATIENCE: Duration = Duration::from_secs(30);
/// Where all the ranked fifth moves are playable, growing again ranks so many more.
const MORE_FIFTHS: usize = 6;
const GAMES_PER_REPORT: usize = 500;

pub fn run(link: &Link, id: u64, work: BookWork, stop: &StopSignal) {
    let progress = |text| (link.answer)(BookAnswer::Progress(id, text));
    let carry_out = || {
        let mut book = link.file.open_to_write(PATIENCE)?;
        match work {
            BookWork::Grow { root, threads } => grow(&mut book, root, threads, stop, |text| {
                link.note_change();
                progress(text);
            }),
            BookWork::Add(document) => add(&book, &document, stop, progress),
            BookWork::AddDatabase { name, bytes, encoding } => {
                add_database(&book, &name, bytes, encoding.as_deref())
            }
        }
    };
    let end = catch_unwind(AssertUnwindSafe(carry_out)).unwrap_or_else(|_| Err(anyhow!("Sente has a fault")));
    link.note_change();
    (link.answer)(BookAnswer::Ended(id, end));
}

fn grow(
    book: &mut Book,
    root: Game,
    threads: usize,
    stop: &StopSignal,
    progress: impl Fn(String),
) -> Result<String> {
    let fifths = book.look_up(&root, &Filter::default(), 0)?.fifth_moves.filter(|fifths| !fifths.is_complete);
    let usual = Growth::new(vec![root]);
    let root_moves = fifths.map_or(0, |fifths| fifths.playable + MORE_FIFTHS).max(usual.root_moves);
    let searches = |count: u64| format!("{count} search{} kept", if count == 1 { "" } else { "es" });
    let grown = Growth { threads, root_moves, ..usual }.run(book, Engine::new, stop, |_, grown| {
        progress(searches(grown.searches));
        Ok(())
    })?;
    let end = if grown.is_finished { "Nothing is left to grow: the result is known" } else { "Stopped" };
    Ok(format!("{end}. {}.", searches(grown.searches)))
}

fn add_database(book: &Book, name: &str, bytes: Vec<u8>, encoding: Option<&str>) -> Result<String> {
    let encoding = encoding.map(encoding_named).transpose()?;
    let file = DbFile::parse(bytes, name, encoding).with_context(|| format!("cannot read {name}"))?;
    let mut importer = Importer::new(book);
    file.add_to(&mut importer)?;
    importer.commit()?;
    let omission = file.omission().map(|omission| format!(" {omission}.")).unwrap_or_default();
    Ok(format!("{name}: {}.{omission}", importer.summary()))
}

/// A bad game is passed over. Only trouble with the book itself is an error.
fn add(book: &Book, document: &Document, stop: &StopSignal, progress: impl Fn(String)) -> Result<String> {
    let (mut importer, mut first_fault, mut faults) = (Importer::new(book), None, 0);
    for (number, record) in document.records(None)?.take_while(|_| !stop.is_stopped()) {
        let fault = importer.add_record(document, (number, record), |_| ())?;
        faults += usize::from(fault.is_some());
        first_fault = first_fault.or(fault);
        if number % GAMES_PER_REPORT == 0 {
            progress(format!("{number} of {} games read", document.count()));
        }
    }
    importer.commit()?;
    let sentences = [
        Some(format!("{}: {}.", document.name(), importer.summary())),
        stop.is_stopped().then(|| "Stopped; add the file again for the rest.".to_owned()),
        first_fault.map(|first| format!("Left out {}, beginning with {first:#}.", counted(faults, "game"))),
        document.require_whole().err().map(|damage| format!("The rest cannot be read: {damage:#}.")),
    ];
    Ok(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
