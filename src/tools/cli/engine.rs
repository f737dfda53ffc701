use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::engine_args::EngineArgs;
use crate::engine::Engine;
use crate::game::Rows;
use crate::protocol::serve;
use crate::tools::book::yixin::EngineBook;
use crate::tools::proving::{ProofAdviser, ProofFile};

/// Beside the program, when that is named as Yixin-Board wants it.
const GUI_BOOK: &str = "sente.book";

#[derive(clap::Args)]
pub struct Args {
    /// Play from this book, keep the analysis there, and serve it to Yixin-Board; it is made if it is missing
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Never change the book
    #[arg(long, requires = "book")]
    read_only: bool,
    /// Play from this proof wherever it reaches the position. It may be given for each rule
    #[arg(long, value_name = "FILE", conflicts_with = "book")]
    proof: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let engine = args.engine.factory()?();
    if !args.proof.is_empty() {
        let proofs = args.proof.iter().map(|path| Ok(ProofFile::read(path, Rows::Top)?.proof));
        let adviser = ProofAdviser(proofs.collect::<Result<_>>()?);
        return Ok(serve(engine, || Some(Box::new(adviser))));
    }
    let Some(path) = &args.book else { return Ok(serve(engine, || None)) };
    if args.read_only {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    }
    serve_with_book(engine, path.clone(), args.read_only)
}

/// Yixin-Board runs `engine` or `engine.exe`, and passes no flags of ours. `None` if the program has another name.
pub fn run_if_named_for_gui() -> Option<Result<ExitCode>> {
    let program = PathBuf::from(std::env::args_os().next()?);
    let name = program.file_name()?;
    ["engine", "engine.exe"].iter().any(|wanted| name.eq_ignore_ascii_case(wanted)).then(|| {
        // A link keeps its book beside itself, and not beside what it points to.
        let has_folder = program.parent() != Some(Path::new(""));
        let program = if has_folder { program.clone() } else { std::env::current_exe()? };
        serve_with_book(Engine::new(), program.with_file_name(GUI_BOOK), false)
    })
}

fn serve_with_book(engine: Engine, path: PathBuf, read_only: bool) -> Result<ExitCode> {
    let book = EngineBook::open(path, read_only, engine.weights.checksum())?;
    Ok(serve(engine, || Some(Box::new(book))))
}
