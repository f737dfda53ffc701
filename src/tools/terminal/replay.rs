//! Stepping through a recorded game.

use std::io::{IsTerminal, stdin};

use console::{Key, Term};

use crate::game::{Color, Game};
use crate::record::{Record, Replayed, printable};
use crate::tools::say::say;
use crate::tools::terminal::screen::Screen;

/// Lets the person step through the game, or in a pipe prints its end. Returns whether to go on to the next game.
pub fn replay(title: &str, record: &Record, replayed: &Replayed, screen: &mut Screen) -> bool {
    let total = replayed.game.placed().len();
    if !screen.is_terminal() || !stdin().is_terminal() {
        *screen = Screen::new(true);
        show(title, record, replayed, &replayed.game, screen);
        return true;
    }
    let mut game = Game::new(replayed.game.rule(), replayed.game.size());
    loop {
        show(title, record, replayed, &game, screen);
        say!("Right or Enter: forward   Left: back   Home, End   g: next game   q: quit");
        let shown = game.placed().len();
        let wanted = match Term::stdout().read_key() {
            Ok(Key::ArrowRight | Key::ArrowDown | Key::Enter | Key::Char(' ' | 'n' | 'f')) => {
                total.min(shown + 1)
            }
            Ok(Key::ArrowLeft | Key::ArrowUp | Key::Backspace | Key::Char('b' | 'p')) => {
                shown.saturating_sub(1)
            }
            Ok(Key::Home | Key::Char('s')) => 0,
            Ok(Key::End | Key::Char('e')) => total,
            Ok(Key::Char('g')) => return true,
            Ok(Key::Char('q' | '\u{4}') | Key::Escape | Key::CtrlC) | Err(_) => return false,
            Ok(_) => shown,
        };
        game = replayed.game.clone();
        while game.placed().len() > wanted {
            game.undo();
        }
    }
}

fn show(title: &str, record: &Record, replayed: &Replayed, game: &Game, screen: &mut Screen) {
    let name = |color: Color| {
        Some(printable(&record.names[color.index()]))
            .filter(|name| !name.is_empty())
            .unwrap_or(color.to_string())
    };
    let [black, white] = Color::BOTH.map(|color| format!("{} {}", screen.stone(color), name(color)));
    let (shown, total) = (game.placed().len(), replayed.game.placed().len());
    screen.show(&format!("{title}{black}   {white}   {}, move {shown} of {total}", game.rule()), game);
    let comment = shown.checked_sub(1).map_or(&record.remark, |last| &record.moves[last].comment);
    comment.lines().take(8).for_each(|line| say!("  {}", printable(line)));
    if shown == total {
        say!("Result: {}", replayed.ending());
    }
}
