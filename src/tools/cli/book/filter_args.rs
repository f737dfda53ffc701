//! The flags that choose among a book's games.

use crate::tools::book::Filter;

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only games with a player whose name holds these words
    #[arg(long, value_name = "NAME", help_heading = "Which games count")]
    player: Option<String>,
    /// Only games of an event whose name holds these words
    #[arg(long, value_name = "NAME", help_heading = "Which games count")]
    event: Option<String>,
    /// Only games of this year, or of a span such as 2015-2019
    #[arg(long, value_parser = Filter::parse_years, help_heading = "Which games count")]
    year: Option<(u16, u16)>,
}

impl FilterArgs {
    pub fn filter(&self) -> Filter {
        let (player, event) =
            (self.player.clone().unwrap_or_default(), self.event.clone().unwrap_or_default());
        Filter { player, event, years: self.year }
    }
}
