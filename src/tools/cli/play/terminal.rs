use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::game::{Color, Game};
use crate::record::Record;
use crate::tools::cli::common::{BoardArgs, read_game};
use crate::tools::load::Loaded;
use crate::tools::opponents::{Brain, BrainSettings, CommandLine, Remote};
use crate::tools::say::say;
use crate::tools::terminal::screen::Screen;
use crate::tools::terminal::{Level, Saver, Seat, Sitting};

#[derive(clap::Args)]
pub struct Args {
    /// `human`, `engine`, or another engine's command [default: human, or engine if white is human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// The same for white [default: engine]
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    /// From 1, which a beginner can beat, to 5, full strength
    #[arg(long, default_value_t = Level::FULL, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
    /// An engine's time for a move
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    turn_ms: u32,
    /// Draw with . X and O, without colour
    #[arg(long)]
    ascii: bool,
    /// Continue a saved game
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Which game of that file
    #[arg(long, value_name = "N", default_value_t = 1, requires = "load")]
    game: usize,
    /// Wait for another player to join, on loopback unless an address is given. The host has black unless only --white is given
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "network")]
    host: Option<String>,
    /// Join a host, who chooses the game and the colours
    #[arg(long, value_name = "ADDRESS:PORT", group = "network", conflicts_with_all = ["load", "rule", "size"])]
    join: Option<String>,
    /// Where to save a network game [default: sente-game-N.sgf]
    #[arg(long, value_name = "FILE", requires = "network")]
    save: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let turn = Duration::from_millis(args.turn_ms.into());
    let (game, mut saver) = starting_game(args)?;
    if args.host.is_none() && args.join.is_none() {
        let white = args.white.as_deref().unwrap_or("engine");
        let black = args.black.as_deref().unwrap_or(if white.eq_ignore_ascii_case("human") {
            "engine"
        } else {
            "human"
        });
        let players = [Player::new(black, args)?, Player::new(white, args)?];
        Sitting::new(game, [players[0].seat()?, players[1].seat()?], Screen::new(args.ascii), saver, turn)
            .play_locally()?;
        return Ok(ExitCode::SUCCESS);
    }

    ensure!(
        args.black.is_none() || args.white.is_none(),
        "over the network this end has one player: give --black or --white, not both"
    );
    let player = Player::new(args.black.as_deref().or(args.white.as_deref()).unwrap_or("human"), args)?;
    let seat = player.seat()?;
    if let Some(path) = &args.save {
        saver.keep_in(path, Record::of(&game, Default::default()))?;
    }
    let (remote, game, color) = match &args.join {
        Some(address) => Remote::accept(
            TcpStream::connect(with_address(address)).with_context(|| format!("cannot reach {address}"))?,
        )?,
        None => host(args, game)?,
    };
    let mut seats = [seat, Seat::Remote(remote)];
    seats.rotate_left(color.index());
    Sitting::new(game, seats, Screen::new(args.ascii), saver, turn).play_remotely()?;
    Ok(ExitCode::SUCCESS)
}

fn starting_game(args: &Args) -> Result<(Game, Saver)> {
    let Some(path) = &args.load else {
        return Ok((Game::new(args.board.rule(), args.board.size()), Saver::default()));
    };
    let Loaded { record, replayed, games_in_file, .. } = read_game(path, &args.board, args.game)?;
    let holds_nothing_else =
        games_in_file == 1 && record.extras.is_empty() && replayed.outcome == replayed.game.outcome();
    Ok((replayed.game, Saver::continuing(record, holds_nothing_else.then_some(path))))
}

fn host(args: &Args, game: Game) -> Result<(Remote, Game, Color)> {
    let address = with_address(args.host.as_deref().unwrap_or_default());
    let listener = TcpListener::bind(&address).with_context(|| format!("cannot listen on {address}"))?;
    say!("Waiting for a player on {}", listener.local_addr()?);
    let color = if args.white.is_some() { Color::White } else { Color::Black };
    Ok((Remote::offer(listener.accept()?.0, &game, !color)?, game, color))
}

fn with_address(text: &str) -> String {
    if text.contains(':') { text.to_owned() } else { format!("127.0.0.1:{text}") }
}

/// What a seat is made from.
enum Player {
    Human,
    Engine(u8, Duration),
    Guest(BrainSettings),
}

impl Player {
    fn new(text: &str, args: &Args) -> Result<Player> {
        Ok(match text.to_lowercase().as_str() {
            "human" => Player::Human,
            "engine" => Player::Engine(args.level, Duration::from_millis(args.turn_ms.into())),
            _ => Player::Guest(BrainSettings {
                name: CommandLine::parse(text)?.short_name(),
                command: text.to_owned(),
                turn_ms: Some(args.turn_ms.into()),
                memory_mb: BrainSettings::DEFAULT_MEMORY_MB,
                // A friendly game can wait for a slow engine.
                tolerance_ms: 5000,
                pause_ms: 5,
                ..BrainSettings::default()
            }),
        })
    }

    fn seat(&self) -> Result<Seat<'_>> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Ok(match self {
            Player::Human => Seat::Human,
            Player::Engine(level, turn) => Seat::Engine(Box::new(Level::new(*level, *turn))),
            Player::Guest(settings) => {
                let mut brain = Brain::new(settings, &NEVER)?;
                brain.launch()?;
                Seat::Guest(Box::new(brain), settings.name.clone())
            }
        })
    }
}
