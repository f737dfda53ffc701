//! Who sits where: as the flags say, or else as a loaded game was played.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::engine::{Engine, Level};
use crate::game::Color;
use crate::search::StopSignal;
use crate::tools::opponents::{Brain, BrainSettings, CommandLine};
use crate::tools::terminal::{Named, Player};

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// `human`, `engine`, or another engine's command [default: human, or engine if white is human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// The same for white [default: engine]
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    /// From 1, which a beginner can beat, to 5, full strength [default: 5, or that of the loaded game]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: Option<u8>,
    /// An engine's time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    pub turn_ms: u32,
}

impl PlayerArgs {
    /// Black's and white's players in a game whose record has these names, and in which `turn` is to act.
    pub fn both(&self, names: &[String; 2], turn: Color, rng: &mut Rng) -> Result<[Player; 2]> {
        let [black, white] = match (self.black.as_deref(), self.white.as_deref()) {
            (None, None) => as_before(names, turn),
            (None, Some(white)) if white.eq_ignore_ascii_case("human") => ["engine", white],
            (black, white) => [black.unwrap_or("human"), white.unwrap_or("engine")],
        };
        Ok([self.player(Color::Black, black, names, rng)?, self.player(Color::White, white, names, rng)?])
    }

    /// This end's player in a network game, with the colour that it has if it is the host.
    pub fn one(&self, names: &[String; 2], rng: &mut Rng) -> Result<(Player, Color)> {
        ensure!(
            self.black.is_none() || self.white.is_none(),
            "over the network this end has one player: give --black or --white, not both"
        );
        let had_white = self.black.is_none()
            && names.each_ref().map(|name| Named::of(name)) == [Named::Nobody, Named::Human];
        let color = if self.white.is_some() || had_white { Color::White } else { Color::Black };
        let choice = self.black.as_deref().or(self.white.as_deref()).unwrap_or("human");
        Ok((self.player(color, choice, names, rng)?, color))
    }

    fn player(&self, color: Color, choice: &str, names: &[String; 2], rng: &mut Rng) -> Result<Player> {
        let level_of = |color: Color| Named::of(&names[color.index()]).level();
        let level = self.level.and_then(Level::new).or(level_of(color)).or(level_of(!color));
        Ok(match choice.to_lowercase().as_str() {
            "human" => Player::Human,
            "engine" => {
                let mut engine = Box::new(Engine::new());
                engine.set_seed(rng.u64(..));
                Player::Engine(engine, level.unwrap_or(Level::FULL))
            }
            _ => Player::Guest(Box::new(self.guest(choice).with_context(|| {
                format!(
                    "--{color} must be human, engine, or the command of another engine such as ./pbrain-other"
                )
            })?)),
        })
    }

    fn guest(&self, command: &str) -> Result<Brain> {
        let settings = BrainSettings {
            name: CommandLine::parse(command)?.short_name(),
            command: command.to_owned(),
            turn_ms: Some(self.turn_ms.into()),
            memory_mb: BrainSettings::DEFAULT_MEMORY_MB,
            // A friendly game can wait for a slow engine.
            tolerance_ms: 5000,
            pause_ms: BrainSettings::DEFAULT_PAUSE_MS,
            ..BrainSettings::default()
        };
        let mut brain = Brain::new(settings, StopSignal::new())?;
        brain.launch()?;
        Ok(brain)
    }
}

/// The seats of a saved game. A name never starts a program: Sente stands in for any other opponent.
/// Where the names tell nothing the person has the move, as in a puzzle or at the moment of saving.
fn as_before(names: &[String; 2], turn: Color) -> [&'static str; 2] {
    Color::BOTH.map(|color| match [color, !color].map(|side| Named::of(&names[side.index()])) {
        [Named::Engine(_), _] => "engine",
        [Named::Human, _] | [_, Named::Engine(_)] => "human",
        [_, other] if other != Named::Human && color == turn => "human",
        _ => "engine",
    })
}
