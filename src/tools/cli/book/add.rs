use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use crate::record::{Record, printable};
use crate::study::Document;
use crate::tools::book::yixin::{self, SQLITE_MARK};
use crate::tools::book::{Added, Book, Importer};
use crate::tools::cli::game_args::{GameArgs, NotesTold};
use crate::tools::files::starts_with;
use crate::tools::say::{outlast_output, remark, say};

/// How many faults are named one by one.
const LISTED_FAULTS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file, which is made if it is missing
    book: PathBuf,
    /// Records in any format, Yixin's .db, lists of moves such as h8i9f6, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<OsString>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let book = Book::open(&args.book)?;
    book.require_whole()?;
    outlast_output();
    let mut addition = Addition { args, importer: Importer::new(&book), told: Added::default(), faults: 0 };
    for source in &args.sources {
        addition.add_file(Path::new(source))?;
    }
    addition.importer.commit()?;
    say!("{}: {}", args.book.display(), addition.importer.added());
    let faults = if addition.faults == 1 {
        "1 game or file".into()
    } else {
        format!("{} games or files", addition.faults)
    };
    ensure!(
        addition.faults == 0,
        "{faults} could not be added; all else is in the book, and counts once if it is added again"
    );
    Ok(())
}

/// A bad game or file is named and passed over. Only trouble with the book itself ends the run.
struct Addition<'a> {
    args: &'a Args,
    importer: Importer<'a>,
    told: Added,
    faults: usize,
}

impl Addition<'_> {
    fn add_file(&mut self, source: &Path) -> Result<()> {
        if yixin::is_database(source) && !starts_with(source, SQLITE_MARK) {
            return self.add_database(source);
        }
        let opened = || {
            let advice = "is a database, and no record; `sente book merge` joins one book to another";
            ensure!(!starts_with(source, SQLITE_MARK), "{} {advice}", source.display());
            self.args.game.open(Some(source))
        };
        let Some(input) = self.unless_bad(opened()) else { return Ok(()) };
        let Some(records) = self.unless_bad(input.records(self.args.game.game)) else { return Ok(()) };
        let mut notes = NotesTold::default();
        for (number, record) in records {
            let record = record.and_then(|record| input.require_decoded(&record).map(|()| record));
            if let Some(record) = self.unless_bad(record) {
                self.add_record(&input, number, record, &mut notes)?;
            }
            self.tell_progress();
        }
        self.unless_bad(input.require_whole());
        Ok(())
    }

    fn add_database(&mut self, source: &Path) -> Result<()> {
        let Some(file) = self.unless_bad(yixin::load(source, self.args.game.encoding.as_deref())) else {
            return Ok(());
        };
        if let Some(omission) = file.omission() {
            remark!("note: {}", printable(&omission));
        }
        file.add_to(&mut self.importer)
    }

    fn add_record(
        &mut self,
        input: &Document,
        number: usize,
        record: Record,
        notes: &mut NotesTold,
    ) -> Result<()> {
        let is_tree = Importer::is_tree(&record, input.format());
        match input.check(number, record) {
            Ok(game) => {
                notes.tell(input, &game);
                if is_tree {
                    self.importer.add_tree(&game.record)
                } else {
                    self.importer.add_game(&game.record, &game.replayed.game, game.replayed.outcome())
                }
            }
            Err(refusal) if is_tree && refusal.record.root().game().is_ok() && refusal.is_played_on => {
                self.importer.add_tree(&refusal.record)
            }
            // The federation's games go on after fouls and fives that nobody noticed. Without a rule, it is more
            // likely that the game was not freestyle.
            Err(refusal) if refusal.is_played_on && refusal.record.rule.is_some() => {
                self.importer.add_played_on(&refusal.record)
            }
            Err(refusal) => {
                self.report(&refusal.cause);
                Ok(())
            }
        }
    }

    fn tell_progress(&mut self) {
        let added = self.importer.added();
        if (added.games, added.known_games) != (self.told.games, self.told.known_games) {
            say!("So far: {added}");
            self.told = added;
        }
    }

    fn unless_bad<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|cause| self.report(cause)).ok()
    }

    fn report(&mut self, cause: &Error) {
        self.faults += 1;
        if self.faults <= LISTED_FAULTS {
            remark!("error: {}", printable(&format!("{cause:#}")));
        }
    }
}
