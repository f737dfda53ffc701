//! The files that `sente review` writes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::study::Document;
use crate::tools::cli::common::{Overwrite, require_other_file};
use crate::tools::files::{
    Destination, Origin, is_same_file, numbered, require_ending, sealable_sgf, series,
};

#[derive(clap::Args)]
pub struct FileArgs {
    /// One annotated SGF of all the games [default: NAME.review.sgf in the current folder, for each file]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page for each game [default: NAME.review.html in the current folder]
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub struct ReviewFiles {
    /// One for each input, or one for all, with the games so far.
    records: Vec<(Destination, String)>,
    /// By the input's place and the game's number.
    pages: HashMap<(usize, usize), Destination>,
    written_pages: Vec<PathBuf>,
}

impl FileArgs {
    /// Claims the files for all games of the inputs, or `only` that of each. `settings` is what else decides the review.
    pub fn claim(&self, inputs: &[Document], only: Option<usize>, settings: Origin) -> Result<ReviewFiles> {
        let sources = || inputs.iter().filter_map(Document::path);
        // Inputs in different folders or formats may share a name, and one may be the review of another.
        let mut taken = HashSet::new();
        let mut claim = |path: &Path, ending, origin: Origin, is_given| -> Result<Destination> {
            let origin = Some(origin.and(ending));
            require_ending(path, ending)?;
            let destination = if is_given {
                sources().try_for_each(|source| require_other_file(path, source))?;
                self.overwrite.claim(path, origin)?
            } else {
                let is_spare = |name: &PathBuf| {
                    !taken.contains(name) && !sources().any(|source| is_same_file(name, source))
                };
                self.overwrite.choose(series(path).filter(is_spare), origin)?
            };
            taken.insert(destination.path().to_owned());
            Ok(destination)
        };
        let (mut records, mut pages, mut origin) = (Vec::new(), HashMap::new(), settings);
        let mut earlier_games = 0;
        for (place, input) in inputs.iter().enumerate() {
            for (number, record) in input.records(only)? {
                let Ok(record) = record else { continue };
                input.require_decoded(&record)?;
                let game = record.to_sgf();
                origin = origin.and(&game);
                let Some(given) = &self.html else { continue };
                let is_given = given.is_some() && pages.is_empty();
                let path = match given {
                    Some(path) if is_given => path.clone(),
                    Some(path) => numbered(path, earlier_games + number),
                    None => usual_name(input, number, "html"),
                };
                ensure!(Some(&path) != self.out.as_ref(), "--out and --html name the same file");
                pages.insert((place, number), claim(&path, "html", settings.and(game), is_given)?);
            }
            earlier_games += input.count();
            if self.out.is_none() {
                records.push(claim(&usual_name(input, only.unwrap_or(1), "sgf"), "sgf", origin, false)?);
                origin = settings;
            }
        }
        records.extend(self.out.as_ref().map(|path| claim(path, "sgf", origin, true)).transpose()?);
        let records = records.into_iter().map(|record| (record, String::new())).collect();
        Ok(ReviewFiles { records, pages, written_pages: Vec::new() })
    }
}

fn usual_name(input: &Document, number: usize, ending: &str) -> PathBuf {
    let stem = input.path().and_then(Path::file_stem).map_or("game".into(), |stem| stem.to_string_lossy());
    let stem = format!("{stem}.{ending}");
    let name = series(stem.as_ref()).nth(number.saturating_sub(1)).unwrap_or_default();
    name.with_extension(format!("review.{ending}"))
}

impl ReviewFiles {
    /// Takes a finished game of the input at this place.
    pub fn add(
        &mut self,
        place: usize,
        number: usize,
        sgf: &str,
        page: impl FnOnce() -> String,
    ) -> Result<()> {
        let last = self.records.len() - 1;
        self.records[place.min(last)].1 += sgf;
        if let Some(mut destination) = self.pages.remove(&(place, number)) {
            destination.write(page().as_bytes())?;
            self.written_pages.push(destination.path().to_owned());
        }
        Ok(())
    }

    /// Says that the review ends in the input at this place. A part of a review must not replace a whole one.
    pub fn cut_short(&mut self, place: usize) -> Result<()> {
        let last = self.records.len() - 1;
        let (destination, _) = &mut self.records[place.min(last)];
        if !destination.is_stream() && destination.path().exists() {
            *destination = Destination::first_free(series(destination.path()), None)?;
        }
        Ok(())
    }

    /// Writes the records, and returns the names of all that was written.
    pub fn finish(self) -> Result<Vec<String>> {
        let mut written = Vec::new();
        for (mut destination, sgf) in self.records.into_iter().filter(|(_, sgf)| !sgf.is_empty()) {
            destination.write(sealable_sgf(&sgf).as_bytes())?;
            written.push(destination.path().to_owned());
        }
        Ok(written.iter().chain(&self.written_pages).map(|path| path.display().to_string()).collect())
    }
}
