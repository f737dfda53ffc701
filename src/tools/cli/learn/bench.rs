use anyhow::Result;

use crate::engine::{Engine, bench};
use crate::game::{Game, Rule, parse_points};
use crate::search::Limits;
use crate::tools::cli::engine_args::EngineArgs;
use crate::tools::say::say;

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(long, default_value_t = 14)]
    depth: u32,
    /// Instead search level openings to each of these limits, and show how the tree grows
    #[arg(long, value_name = "N,...", value_delimiter = ',', conflicts_with = "depth")]
    nodes: Vec<u64>,
    #[command(flatten)]
    engine: EngineArgs,
}

/// Freestyle on 20x20. A proof would end a search early, and these are far from one.
const LEVEL_OPENINGS: [&str; 4] = ["g19h16", "k10o8m8", "h7h5c5f8c6", "i4k5h7i5g8"];
/// Branching is the mean over so many of the last depths, since one alone varies widely.
const BRANCHING_DEPTHS: usize = 6;

pub fn run(args: &Args) -> Result<()> {
    let mut engine = args.engine.factory()?();
    if args.nodes.is_empty() {
        count_nodes(&mut engine, args.depth)?;
    }
    for &nodes in &args.nodes {
        show_growth(&mut engine, nodes)?;
    }
    Ok(())
}

fn count_nodes(engine: &mut Engine, depth: u32) -> Result<()> {
    let (nodes, time) = bench(engine, depth, |game, report| {
        let (rule, size) = (game.rule(), game.size().width());
        say!("{rule:9} {size} {:>3} {:>5} {:>9}", report.best_move(), report.score(), report.nodes());
    })?;
    say!("{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64());
    Ok(())
}

fn show_growth(engine: &mut Engine, nodes: u64) -> Result<()> {
    let mut sums = [0.0; 4];
    for moves in LEVEL_OPENINGS {
        let game = Game::from_moves(Rule::Freestyle, "20".parse()?, &parse_points(moves)?)?;
        let mut counts = Vec::new();
        engine.clear();
        let report =
            engine.search_with(&game, &Limits::new().nodes(nodes), |report| counts.push(report.nodes()))?;
        let figures = [
            report.depth().into(),
            report.seldepth() as f64,
            branching(&counts),
            100.0 * report.table_hit_rate(),
        ];
        sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
    }
    let [depth, seldepth, branching, hits] = sums.map(|sum| sum / LEVEL_OPENINGS.len() as f64);
    say!(
        "{nodes} nodes: depth {depth:.1}, longest line {seldepth:.0}, branching {branching:.2}, table hits {hits:.0}%"
    );
    Ok(())
}

/// The factor by which a depth multiplies the nodes, given their count after each.
fn branching(counts: &[u64]) -> f64 {
    match &counts[counts.len().saturating_sub(BRANCHING_DEPTHS + 1)..] {
        [first, between @ .., last] => (*last as f64 / *first as f64).powf(1.0 / (between.len() + 1) as f64),
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branching_is_the_geometric_mean_of_the_last_depths() {
        for (counts, expected) in
            [(&[1, 100, 150, 400, 900, 1000, 3000, 6400][..], 2.0), (&[5, 15], 3.0), (&[5], 1.0)]
        {
            assert!((branching(counts) - expected).abs() < 1e-9, "{counts:?}");
        }
    }
}
