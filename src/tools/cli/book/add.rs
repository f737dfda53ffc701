use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use super::open_to_write;
use crate::record::printable;
use crate::tools::book::yixin;
use crate::tools::book::{Added, Importer};
use crate::tools::cli::game_args::{GameArgs, NotesTold};
use crate::tools::files::{SQLITE_MARK, starts_with};
use crate::tools::say::{remark, say};

/// How many faults are named one by one.
const LISTED_FAULTS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file, which is made if it is missing
    book: PathBuf,
    /// Records in any format, Yixin's .db, lists of moves such as h8i9f6, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    sources: Vec<OsString>,
    /// What the records are [default: a tree if it has variations or notes, but no players, event or result]
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<RecordKind>,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum RecordKind {
    /// The main line counts as a game, and comments stay in its record
    Games,
    /// Every variation and comment goes to its position
    Trees,
}

pub fn run(args: &Args) -> Result<()> {
    let book = open_to_write(&args.book)?;
    let mut addition = Addition { args, importer: Importer::new(&book), told: Added::default(), faults: 0 };
    addition.importer.as_trees = args.kind.map(|kind| kind == RecordKind::Trees);
    for source in &args.sources {
        addition.add_file(Path::new(source))?;
    }
    addition.importer.commit()?;
    say!("{}: {}", args.book.display(), addition.importer.summary());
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
        let Some(input) = self.unless_bad(self.args.game.open(Some(source))) else { return Ok(()) };
        let Some(records) = self.unless_bad(input.records(self.args.game.game)) else { return Ok(()) };
        let mut notes = NotesTold::default();
        for record in records {
            if let Some(fault) = self.importer.add_record(&input, record, |game| notes.tell(&input, game))? {
                self.report(&fault);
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
