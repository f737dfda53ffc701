use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::eval::Score;
use crate::tools::say::say;
use crate::tools::train::{Prediction, best_scale, predictions, read_games};

#[derive(clap::Args)]
pub struct Args {
    /// A file written by `sente selfplay`, or a shard
    games: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let predictions = predictions(&read_games(&args.games)?.games);
    ensure!(!predictions.is_empty(), "{} holds no estimates", args.games.display());
    say!("best scale {:.0}, in use {:.0}", best_scale(&predictions), Score::CALIBRATED_SCALE);
    say!("positions  predicted  scored");
    let mut bands = [(0, 0.0, 0.0, 0.0); 10];
    for Prediction { score, result, weight } in predictions {
        let [chance, result, weight] = [score.winning_chance(), result, weight].map(f64::from);
        let band = &mut bands[((chance * 10.0) as usize).min(9)];
        *band = (band.0 + 1, band.1 + weight, band.2 + chance * weight, band.3 + result * weight);
    }
    for (count, weight, predicted, scored) in bands.into_iter().filter(|band| band.0 > 0) {
        say!("{count:9} {:9.1}% {:6.1}%", 100.0 * predicted / weight, 100.0 * scored / weight);
    }
    Ok(())
}
