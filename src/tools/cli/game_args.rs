//! The flags of every command that takes a game.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::rows::RowsArg;
use crate::game::{Color, Outcome, Point, Rows, Rule, Size, parse_points};
use crate::record::{ReadOptions, narrow, printable};
use crate::study::{Document, Given, LoadedGame};
use crate::tools::load;
use crate::tools::say::remark;

/// The help for the argument that names the game.
pub const SOURCE_HELP: &str = "A record file, a list of moves such as h8i9f6, or - for standard input";

#[derive(clap::Args)]
pub struct GameArgs {
    /// Which game of the file
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    /// Where no rule is stated: freestyle, standard, renju, caro or caro6, or the protocol's number [default: freestyle, but renju in a .lib]
    #[arg(long)]
    rule: Option<Rule>,
    /// Where no size is stated: 5 to 26, or WIDTHxHEIGHT [default: 15]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    pub rows: RowsArg,

    /// Black stones that stand before the first move, such as "h8 i9"
    #[arg(long, value_name = "POINTS", help_heading = "Setting up a position")]
    black_stones: Option<String>,
    /// White stones that stand before the first move
    #[arg(long, value_name = "POINTS", help_heading = "Setting up a position")]
    white_stones: Option<String>,
    /// Who makes the first move [default: white if black has a stone more, black if both have as many]
    #[arg(long, value_name = "COLOR", help_heading = "Setting up a position")]
    to_move: Option<Color>,

    /// The encoding of its text, such as gbk, big5 or cp1251 [default: the one it names, or UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Where a file does not say")]
    pub encoding: Option<String>,
    /// The result
    #[arg(long, value_name = "WINNER", ignore_case = true, help_heading = "Where a file does not say")]
    #[arg(value_parser = winner())]
    result: Option<Outcome>,
    /// What the lines of a list are
    #[arg(long, ignore_case = true, help_heading = "Where a file does not say")]
    layout: Option<ListLayout>,
    /// Which program wrote a binary .pos [default: yixin]
    #[arg(long, value_name = "PROGRAM", ignore_case = true, help_heading = "Where a file does not say")]
    pos_from: Option<PosWriter>,
    /// The colour of the player whom a .rec names first [default: black]
    #[arg(long, value_name = "COLOR", help_heading = "Where a file does not say")]
    first_named: Option<Color>,
}

fn winner() -> impl TypedValueParser<Value = Outcome> {
    let words = PossibleValuesParser::new(["black", "white", "draw"]);
    words.map(|word| word.parse().map_or(Outcome::Draw, Outcome::Win))
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ListLayout {
    OneGame,
    GamePerLine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PosWriter {
    Yixin,
    Renlib,
}

impl GameArgs {
    pub fn rows(&self) -> Rows {
        self.rows.of_people()
    }

    /// Whether stones or a side to move were given, which make a position without any file or list.
    pub fn has_setup(&self) -> bool {
        self.black_stones.is_some() || self.white_stones.is_some() || self.to_move.is_some()
    }

    /// Without a `source` it is the empty board, with any stones that were given.
    pub fn open(&self, source: Option<&Path>) -> Result<Document> {
        load::open(source, self.given()?)
    }

    /// The chosen game, or all of them, one at a time. What the file leaves open is said on standard error.
    pub fn games<'a>(
        &self,
        input: &'a Document,
    ) -> Result<impl Iterator<Item = Result<LoadedGame>> + use<'a>> {
        let mut notes = NotesTold::default();
        Ok(input.games(self.game)?.inspect(move |game| game.iter().for_each(|game| notes.tell(input, game))))
    }

    pub fn given(&self) -> Result<Given> {
        let options = ReadOptions {
            rule: self.rule,
            size: self.size,
            rows: self.rows(),
            run_together_rows: Some(self.rows.of_files()),
            encoding: self.encoding.clone(),
            joins_lines: self.layout.map(|layout| layout == ListLayout::OneGame),
            counts_along_rows: self.pos_from.map(|writer| writer == PosWriter::Renlib),
            first_named: self.first_named,
            ..ReadOptions::default()
        };
        let stones = self.stones()?;
        let count = |color| stones.iter().filter(|&&(_, owner)| owner == color).count();
        let first = match (self.to_move, count(Color::Black), count(Color::White)) {
            (Some(side), ..) => Some(side),
            (None, black, white) if black == white => None,
            (None, black, white) if black == white + 1 => Some(Color::White),
            (None, black, white) => {
                bail!("with {black} black and {white} white stones, say whose move it is with --to-move")
            }
        };
        Ok(Given { options: ReadOptions { first, ..options }, stones, result: self.result })
    }

    fn stones(&self) -> Result<Vec<(Point, Color)>> {
        let (mut stones, mut used) = (Vec::new(), HashSet::new());
        for (color, text) in Color::BOTH.into_iter().zip([&self.black_stones, &self.white_stones]) {
            let points =
                parse_points(&text.iter().flat_map(|text| text.chars()).map(narrow).collect::<String>());
            for point in points.with_context(|| format!("--{color}-stones"))? {
                ensure!(used.insert(point), "--{color}-stones: {point} has a stone already");
                stones.push((point, color));
            }
        }
        Ok(stones)
    }
}

/// Says what files leave open, each thing once.
#[derive(Default)]
pub struct NotesTold(HashSet<String>);

impl NotesTold {
    pub fn tell(&mut self, input: &Document, game: &LoadedGame) {
        for note in game.notes.clone().into_iter().filter(|note| self.0.insert(note.clone())) {
            let place =
                if input.count() > 1 { format!(", first in game {}", game.number) } else { String::new() };
            remark!("note: {}{place}: {note}", printable(input.name()));
        }
    }
}
