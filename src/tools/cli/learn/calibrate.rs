use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::eval::Score;
use crate::tools::say::say;
use crate::tools::train::{Prediction, SCALES, best_scale, predictions, read_games, scale_margin};

#[derive(clap::Args)]
pub struct Args {
    /// A file written by `sente selfplay`, or a shard
    games: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let predictions = predictions(&read_games(&args.games)?.games);
    ensure!(!predictions.is_empty(), "{} holds no estimates", args.games.display());
    let fit = match (best_scale(&predictions), scale_margin(&predictions)) {
        (Some(scale), Some(margin)) => format!("{scale:.0} (95% interval: {margin:.0} either way)"),
        (Some(scale), None) => format!("{scale:.0} (too few games to trust it)"),
        (None, _) => format!("not found from {} to {}", SCALES.start, SCALES.end),
    };
    say!("best scale {fit}, in use {:.0}", Score::CALIBRATED_SCALE);
    say!("positions  predicted  scored");
    let mut bands = [(0, 0.0, 0.0, 0.0); 10];
    for Prediction { score, result, weight, .. } in predictions {
        let [chance, result, weight] = [score.winning_chance(), result, weight].map(f64::from);
        let band = &mut bands[((chance * 10.0) as usize).min(9)];
        *band = (band.0 + 1, band.1 + weight, band.2 + chance * weight, band.3 + result * weight);
    }
    for (count, weight, predicted, scored) in bands.into_iter().filter(|band| band.0 > 0) {
        say!("{count:9} {:9.1}% {:6.1}%", 100.0 * predicted / weight, 100.0 * scored / weight);
    }
    Ok(())
}
