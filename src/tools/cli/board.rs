use std::path::PathBuf;

use anyhow::Result;

use super::game_args::{GameArgs, SOURCE_HELP};
use crate::session::{Settings, Workbook};
use crate::tools::board::{BookFile, Common, Secret, Store, listen, serve};
use crate::tools::load;
use crate::tools::say::{remark, say};

const ROWS_HELP: &str = "Where row 1 is: top or bottom [default: as last set in the page, at first bottom; top in a file of moves that run together]";

#[derive(clap::Args)]
#[command(mut_arg("rows", |rows| rows.help(ROWS_HELP)))]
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
    /// The book that the explorer shows and analysis is kept in, which is made if it is missing [default: sente.book in the store]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let store = Store::new(args.store.clone())?;

    let mut given = args.game.given()?;
    given.options.rows = args.game.rows.stated().unwrap_or(store.settings().rows);
    let (rows, names_board) =
        (given.options.rows, given.options.rule.is_some() || given.options.size.is_some());
    let has_game = args.source.is_some() || args.game.has_setup() || names_board;
    let open = || Workbook::open(&load::open(args.source.as_deref(), given)?, args.game.game, rows);
    let settings = Settings { rows, ..store.settings() };
    let first = has_game.then(open).transpose()?;

    let listener = listen(args.port)?;
    let (server, secret) = (listener.local_addr()?, Secret::of(&store)?);
    say!("The board is at {}\nCtrl-C stops it; your games are kept.", secret.address(server));
    let open_browser = || anyhow::Ok(open::that_detached(secret.write_redirect(server, &store)?)?);
    if !args.no_open && open_browser().is_err() {
        remark!("No browser could be started, so open that address yourself.");
    }
    let book = BookFile::new(args.book.clone().unwrap_or_else(|| store.usual_book()));
    serve(listener, secret, Common::new(store, book, settings, first))
}
