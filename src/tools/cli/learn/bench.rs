use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use crate::engine::Limits;
use crate::game::{Game, Rule, parse_points};
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = 14)]
    depth: u32,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Two openings and two middle games, each searched under every rule.
const POSITIONS: [(&str, &str); 4] = [
    ("15", "d4e6g5f7"),
    ("15", "h8i7j9g9h6h10i11f8e7g7"),
    ("15", "d4e6g5f7f4g6d5h5e8d3e4g4f3c6f6f5"),
    ("20", "c9e10d12f8g11f12"),
];

pub fn run(args: &Args) -> Result<ExitCode> {
    let limits = Limits::new().depth(args.depth);
    let (mut nodes, mut time) = (0, Duration::ZERO);
    let mut engine = args.engine.factory()?();
    for rule in Rule::ALL {
        for (size, moves) in POSITIONS {
            let game = Game::from_moves(rule, size.parse()?, &parse_points(moves)?)?;
            engine.clear();
            let report = engine.search(&game, &limits)?;
            say!("{rule:9} {size} {:>3} {:>5} {:>9}", report.best_move(), report.score(), report.nodes());
            nodes += report.nodes();
            time += report.elapsed();
        }
    }
    say!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(ExitCode::SUCCESS)
}
