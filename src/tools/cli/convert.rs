use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::record::{Format, Record, WriteOptions, printable};
use crate::study::{Document, Refusal};
use crate::tools::cli::common::Overwrite;
use crate::tools::cli::game_args::{GameArgs, NotesTold, SOURCE_HELP};
use crate::tools::files::{Destination, cannot_write, numbered, record_format, series};
use crate::tools::say::{remark, say};

/// How many bad games are named one by one.
const LISTED_FAULTS: usize = 10;
const MAX_FILES: usize = 20_000;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "GAME", help = SOURCE_HELP)]
    source: OsString,
    /// The file to write: by its ending .psq, .lib, .sav, a list of moves for .pos or .txt, a diagram for .svg, or SGF
    out: PathBuf,
    /// Leave out the games that are damaged or break the rules, and write the rest; with --encoding, also the letters that are not in it
    #[arg(long)]
    skip_bad: bool,
    /// The encoding of the text in a .lib or .psq that is written, such as gbk [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    out_encoding: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let target = Target::of_path(&args.out)?;
    ensure!(
        args.out_encoding.is_none() || matches!(target, Target::Record(Format::Psq | Format::RenLib)),
        "--out-encoding is only for .lib and .psq"
    );
    let input = args.game.open(Some(Path::new(&args.source)))?;
    let options = WriteOptions { rows: args.game.rows.of_files(), encoding: args.out_encoding.clone() };
    let mut conversion =
        Conversion { args, input: &input, target, options, losses: BTreeSet::new(), faults: 0 };
    if let Err(damage) = input.require_whole() {
        let advice = (input.count() > 0).then_some("the games before it");
        conversion.skip(damage, "it is left out, and so is all that follows it", advice)?;
    }
    let mut first = args.overwrite.claim(&args.out, None)?;
    // What is said must not end up in the record, when that goes to standard output.
    let is_stream = first.is_stream();
    let tell = |message: String| if is_stream { remark!("{message}") } else { say!("{message}") };
    if let Target::Record(format) = target
        && format.holds_many()
    {
        conversion.write_together(format, &mut first)?;
        tell(format!("Wrote {}", first.path().display()));
    } else {
        conversion.write_apart(first, tell)?;
    }
    if conversion.faults > LISTED_FAULTS {
        remark!("note: there are {} more such games", conversion.faults - LISTED_FAULTS);
    }
    if !conversion.losses.is_empty() {
        tell(format!("Left out, as it cannot hold them: {}", Vec::from_iter(conversion.losses).join(", ")));
    }
    Ok(())
}

/// What is written of each game.
#[derive(Clone, Copy)]
enum Target {
    Record(Format),
    /// Of the position at the end of its main line.
    Diagram,
}

impl Target {
    fn of_path(path: &Path) -> Result<Target> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Ok(Target::Diagram);
        }
        record_format(path).map(Target::Record).map_err(|error| anyhow!("{error}; a diagram ends in .svg"))
    }
}

struct Conversion<'a> {
    args: &'a Args,
    input: &'a Document,
    target: Target,
    options: WriteOptions,
    losses: BTreeSet<String>,
    faults: usize,
}

impl Conversion<'_> {
    /// One game at a time, so that a database takes little more memory than its file.
    fn write_together(&mut self, format: Format, out: &mut Destination) -> Result<()> {
        let options = self.options.clone();
        let written = out.write_with(|output| {
            self.each_game(|record| match format {
                Format::Sgf => Ok(write!(output, "{}", record.sgf())?),
                _ => Ok(output.write_all(&record.write(format, &options)?)?),
            })
        });
        // A bad game abandons the writing too, but the output is not to be blamed for that.
        written
            .map_err(|error| if error.is::<io::Error>() { error } else { anyhow!("{}", error.root_cause()) })
    }

    /// Nothing is written until every game is known to fit, and every file to be free.
    fn write_apart(&mut self, first: Destination, tell: impl Fn(String)) -> Result<()> {
        let (target, options, rows) = (self.target, self.options.clone(), self.args.game.rows());
        let mut files = Vec::new();
        self.each_game(|record| {
            ensure!(
                files.len() < MAX_FILES,
                "each game would need its own file, and there are over {MAX_FILES}; \
                 choose one with --game, or write SGF"
            );
            let cannot = || cannot_write(&series(first.path()).nth(files.len()).unwrap_or_default());
            let bytes = match target {
                Target::Record(format) => record.write(format, &options),
                Target::Diagram => record.game().map(|game| game.to_svg(rows).into_bytes()),
            };
            files.push(bytes.with_context(cannot)?);
            Ok(())
        })?;
        if files.len() > 1 {
            let kind = match target {
                Target::Record(format) => format!("{format} file"),
                Target::Diagram => "diagram".to_owned(),
            };
            tell(format!("A {kind} holds one game, so each of the {} gets its own.", files.len()));
        }
        let claim = |number| self.args.overwrite.choose(series(&numbered(first.path(), number)), None);
        let others = (2..=files.len()).map(claim).collect::<Result<Vec<_>>>()?;
        for (mut out, bytes) in [first].into_iter().chain(others).zip(files) {
            out.write(&bytes)?;
            tell(format!("Wrote {}", out.path().display()));
        }
        Ok(())
    }

    fn each_game(&mut self, mut take: impl FnMut(&Record) -> Result<()>) -> Result<()> {
        let (input, mut notes, mut taken) = (self.input, NotesTold::default(), 0);
        // The federation's games and players' studies go on after fouls and fives, and are wanted all the same.
        let is_database =
            input.format() == Some(Format::Rif) && input.count() > 1 && self.args.game.game.is_none();
        let may_play_on = matches!(input.format(), Some(Format::Rif | Format::RenLib));
        let keeps_bad = !self.args.skip_bad;
        let keeps = |refusal: &Refusal| keeps_bad && (is_database || may_play_on && refusal.is_played_on);
        for (number, record) in input.records(self.args.game.game)? {
            let checked = record.and_then(|record| match input.check(number, record) {
                Ok(game) => {
                    if game.record.garbling().is_none() || self.args.skip_bad {
                        notes.tell(input, &game);
                    }
                    Ok((game.certain_outcome(), game.record))
                }
                Err(refusal) if keeps(&refusal) => {
                    self.report(&refusal.cause, "it is written as it stands");
                    Ok((None, refusal.record))
                }
                Err(refusal) => Err(refusal.cause),
            });
            let (on_board, mut record) = match checked {
                Ok(game) => game,
                Err(cause) => {
                    self.skip(cause, "it is left out", (input.count() > 1).then_some("the other games"))?;
                    continue;
                }
            };
            if let Target::Record(format) = self.target {
                if !(self.args.skip_bad && self.args.game.encoding.is_some()) {
                    input.require_decoded(&record)?;
                }
                self.losses.extend(record.losses(format));
            }
            record.result = record.result.or(on_board);
            take(&record)?;
            taken += 1;
        }
        ensure!(taken > 0, "{}: no game is left to write", input.name());
        Ok(())
    }

    /// Goes on without a bad part of the file, if that was asked for. `rest` is what could be written without it.
    fn skip(&mut self, cause: anyhow::Error, consequence: &str, rest: Option<&str>) -> Result<()> {
        match rest.filter(|_| self.args.game.game.is_none()) {
            _ if self.args.skip_bad => self.report(&cause, consequence),
            Some(rest) => return Err(anyhow!("{cause:#} (--skip-bad writes {rest})")),
            None => return Err(cause),
        }
        Ok(())
    }

    fn report(&mut self, cause: &anyhow::Error, consequence: &str) {
        self.faults += 1;
        if self.faults <= LISTED_FAULTS {
            remark!("note: {}; {consequence}", printable(&format!("{cause:#}")));
        }
    }
}
