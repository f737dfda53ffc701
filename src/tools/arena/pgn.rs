//! The results as PGN, for rating programs such as Ordo and BayesElo.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;

use super::standings::Novelty;
use super::{SavedMatch, pair_of};
use crate::tools::files::BLANK_SEAL;

/// Writes each game that is no repeat, and returns how many. `White` is the engine that moved first, as in
/// chess, so that what those programs call white's advantage is that of the first move. A game that Sente
/// does not rate, for a forfeit in its pair or a change of build, has the result `*`, so that they do not either.
pub fn write_pgn(saved: &SavedMatch, output: &mut dyn Write) -> Result<u64> {
    let (plan, mut count) = (&saved.plan, 0);
    let mut forfeited = HashSet::new();
    let standings = saved.read(|result, _, _| {
        forfeited.extend(result.forfeit.as_ref().map(|_| pair_of(result.game)));
        Ok(())
    })?;
    saved.read(|result, novelty, _| {
        if novelty == Novelty::Repeat {
            return Ok(());
        }
        let [first, second] = result.sides.each_ref().map(|side| plan.name(side.engine));
        let is_mixed = result.sides.iter().any(|side| standings.engines[side.engine].is_mixed);
        let is_rated = !is_mixed && !forfeited.contains(&pair_of(result.game));
        let score = match result.black_half_points {
            _ if !is_rated => "*",
            0 => "0-1",
            1 => "1/2-1/2",
            _ => "1-0",
        };
        let termination = match result.forfeit_kind() {
            Some("time") => "time forfeit",
            Some("crash") => "abandoned",
            Some(_) => "rules infraction",
            None if result.adjudication.is_some() => "adjudication",
            None => "normal",
        };
        for (tag, value) in [
            ("Event", "Sente match"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", &result.game.to_string()),
            ("White", &first),
            ("Black", &second),
            ("Result", score),
            ("Termination", termination),
            ("Rule", &format!("{} {}", plan.rule, plan.size)),
        ] {
            writeln!(output, "[{tag} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        if count == 0 {
            writeln!(output, "[Seal \"{BLANK_SEAL}\"]")?;
        }
        count += 1;
        Ok(writeln!(output, "\n{score}\n")?)
    })?;
    Ok(count)
}
