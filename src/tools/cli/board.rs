use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches};

use super::game_args::{GameArgs, SOURCE_HELP};
use crate::tools::board::{Shared, Source, Store, listen, serve};
use crate::tools::load::Input;
use crate::tools::say::{remark, say};

const ROWS_HELP: &str = "Where row 1 is: top or bottom [default: as last set in the page, at first bottom]";

#[derive(clap::Args)]
#[command(mut_arg("rows", |rows| rows.hide_default_value(true).help(ROWS_HELP)))]
pub struct Args {
    #[arg(value_name = "FILE", help = SOURCE_HELP)]
    source: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any [default: 5515, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Where games and settings are kept [default: .sente/board in the home folder]
    #[arg(long, value_name = "FOLDER", env = "SENTE_STORE")]
    store: Option<PathBuf>,
    // This comes first, since reading `game` takes its values out of the matches.
    #[command(flatten)]
    stated: Stated,
    #[command(flatten)]
    game: GameArgs,
}

/// Whether the user gave `--rows`, whose default here is the page's own setting.
struct Stated {
    rows: bool,
}

impl FromArgMatches for Stated {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Stated, clap::Error> {
        let has_value = matches.get_raw("rows").into_iter().flatten().any(|value| !value.is_empty());
        Ok(Stated { rows: has_value && matches.value_source("rows") != Some(ValueSource::DefaultValue) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Stated::from_arg_matches(matches).map(|stated| *self = stated)
    }
}

impl clap::Args for Stated {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let in_home = || Some(std::env::home_dir()?.join(".sente").join("board"));
    let store =
        Store::new(args.store.clone().or_else(in_home).context("there is no home folder; give --store")?);

    let mut given = args.game.given()?;
    if !args.stated.rows {
        given.options.rows = store.settings().rows.0;
    }
    let (rows, names_board) =
        (given.options.rows, given.options.rule.is_some() || given.options.size.is_some());
    let has_game = args.source.is_some() || args.game.has_setup() || names_board;
    let input = has_game.then(|| Input::open(args.source.as_deref(), given)).transpose()?;
    let source = input.map(|input| Source::command_line(input, args.game.game.unwrap_or(1)));
    let shared = Shared::new(store, rows, source)?;

    let listener = listen(args.port)?;
    let address = format!("http://{}/", listener.local_addr()?);
    say!("The board is at {address}\nCtrl-C stops it; your games are kept.");
    if !args.no_open && open::that_detached(&address).is_err() {
        remark!("No browser could be started, so open that address yourself.");
    }
    serve(listener, shared).map(|()| ExitCode::SUCCESS)
}
