//! The searches of `sente bench`. Every build counts the same nodes in them, whatever its processor or host.

use std::time::Duration;

use super::Engine;
use crate::game::{Game, Rule, parse_points};
use crate::search::{Limits, Report};

/// Two openings and two middle games, each searched under every rule.
const POSITIONS: [(&str, &str); 4] = [
    ("15", "d4e6g5f7"),
    ("15", "h8i7j9g9h6h10i11f8e7g7"),
    ("15", "d4e6g5f7f4g6d5h5e8d3e4g4f3c6f6f5"),
    ("20", "c9e10d12f8g11f12"),
];

/// Searches each position to `depth` with cleared tables, and shows its result to `each`. Returns the nodes and the
/// time of all the searches together.
pub fn bench(
    engine: &mut Engine,
    depth: u32,
    mut each: impl FnMut(&Game, &Report),
) -> anyhow::Result<(u64, Duration)> {
    let limits = Limits::new().depth(depth);
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for rule in Rule::ALL {
        for (size, moves) in POSITIONS {
            let game = Game::from_moves(rule, size.parse()?, &parse_points(moves)?)?;
            engine.clear();
            let report = engine.search(&game, &limits)?;
            each(&game, &report);
            nodes += report.nodes();
            time += report.elapsed();
        }
    }
    Ok((nodes, time))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change that is meant to alter play brings a new count, with its match result. No other change may.
    #[test]
    fn bench_counts_the_known_number_of_nodes() {
        assert_eq!(bench(&mut Engine::new(), 10, |_, _| {}).unwrap().0, 616317);
    }
}
