//! What a match prints, as it goes and at its end.

use std::time::Duration;

use anyhow::Result;

use crate::game::Color;
use crate::play::Play;
use crate::tools::arena::{Finished, Plan, Summary};
use crate::tools::say::{remark, say};
use crate::tools::terminal::screen::Screen;

const DIALOGUE_LINES_SHOWN: usize = 6;

pub fn show(screen: &mut Screen, plan: &Plan, play: &Play, engines: [usize; 2]) {
    let (game, name) = (play.game(), |color| plan.name(engines[play.seat_of(color).index()]));
    let [black, white] = Color::BOTH.map(|color| format!("{} {}", screen.stone(color), name(color)));
    screen.show(&format!("{black}   {white}   {}, move {}", plan.rule, game.placed().len()), game);
    // Leave the last position up for long enough to be seen.
    if play.ending().is_some() && screen.is_terminal() {
        std::thread::sleep(Duration::from_secs(1));
    }
}

pub fn announce(plan: &Plan, finished: &Finished, is_saved: bool) {
    let result = &finished.result;
    let [black, white] = result.sides.each_ref().map(|side| plan.name(side.engine));
    let (winner, loser) = if result.black_half_points == 2 { (black, white) } else { (white, black) };
    let way = if result.adjudication.is_some() { " by adjudication" } else { "" };
    match &result.forfeit {
        Some(fault) => remark!("game {}: {loser} forfeits, {fault}", result.game),
        None if result.black_half_points == 1 => remark!("game {}: draw{way}", result.game),
        None => remark!("game {}: {winner} wins{way}", result.game),
    }
    // With nowhere to keep the dialogue, its end is shown.
    let lines: Vec<&str> =
        finished.dialogue.iter().filter(|_| !is_saved).flat_map(|dialogue| dialogue.lines()).collect();
    lines[lines.len().saturating_sub(DIALOGUE_LINES_SHOWN)..].iter().for_each(|line| remark!("    {line}"));
}

pub fn print_summary(summary: &Summary, json: bool) -> Result<()> {
    if json {
        say!("{}", serde_json::to_string_pretty(summary)?);
        summary.warnings().iter().for_each(|warning| remark!("{warning}"));
    } else {
        say!("{summary}");
    }
    Ok(())
}
