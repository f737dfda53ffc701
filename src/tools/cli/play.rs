use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::players::PlayerArgs;
use crate::game::{Color, Game, OpeningRule, Seat};
use crate::play::Play;
use crate::record::{Format, Record, WriteOptions};
use crate::search::Limits;
use crate::study::LoadedGame;
use crate::tools::cli::common::on_interrupt;
use crate::tools::cli::game_args::{GameArgs, NotesTold};
use crate::tools::files::read_bytes;
use crate::tools::opponents::Remote;
use crate::tools::say::say;
use crate::tools::terminal::{Dialogue, Player, Saver, TerminalGame};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    players: PlayerArgs,
    /// Begin with an opening rule: swap2, or in renju soosyrv-8 or taraguchi-10. Whoever is named for black opens
    #[arg(long, value_name = "RULE")]
    #[arg(conflicts_with_all = ["load", "host", "join", "black_stones", "white_stones", "to_move"])]
    opening: Option<OpeningRule>,
    /// Makes the engine's openings, and the choices of levels 1 to 4, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw with . X and O, without colour
    #[arg(long)]
    ascii: bool,
    /// Continue a game: a record file, a list of moves such as h8i9f6, or - for standard input
    #[arg(long, value_name = "GAME")]
    load: Option<PathBuf>,
    /// Save the game there after every move [default: sente-game-N.sgf, when you leave it]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Wait for another player to join, on loopback unless an address is given. The host has black unless only --white is given
    #[arg(long, value_name = "[ADDRESS:]PORT")]
    host: Option<String>,
    /// Join a host, who chooses the game and the colours
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["host", "load", "rule", "size"])]
    join: Option<String>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (loaded, saver) = load(args)?;
    on_interrupt(saver.signal_handler())?;
    let mut dialogue = Dialogue::new(args.ascii, args.game.rows(), args.load.as_deref());
    dialogue.repeat_notes(loaded.notes.clone());
    let (game, names) = (loaded.replayed.game, &loaded.record.names);
    let rng = &mut args.seed.map_or_else(Rng::new, Rng::with_seed);
    let mut play = match args.opening {
        Some(opening) => Play::with_opening(opening, game.rule(), game.size())?,
        None => Play::from_record(&loaded.record)?,
    };
    play.reopen();
    let mut players = if args.host.is_none() && args.join.is_none() {
        let mut players = args.players.both(names, play.color_of(play.actor()), rng)?;
        for (color, player) in Color::BOTH.into_iter().zip(&mut players) {
            if let Player::Guest(brain) = player {
                // A loaded game may stand in the middle of the other seat's turn, where no engine can be asked.
                let mut probe = play.clone();
                while play.due().is_some() && play.actor() != play.seat_of(color) && probe.undo(&Seat::BOTH) {
                }
                brain.require_opening(&probe)?;
            }
        }
        if args.save.is_some() {
            saver.keep_every_move(args.save.as_deref())?;
        }
        players
    } else {
        ensure!(game.is_plain(), "a network game cannot have set-up stones or passes, and black begins it");
        ensure!(play.due().is_none(), "a network game cannot go on in the middle of an opening rule");
        let (player, color) = args.players.one(names, rng)?;
        saver.keep_every_move(args.save.as_deref())?;
        let (remote, game, color) = connect(args, game, color)?;
        if args.join.is_some() {
            play = Play::from_record(&Record::from(&game))?;
        }
        // The other end knows only the usual limit.
        play = play.with_draw_limit(game.usual_draw_limit());
        let mut players = [player, Player::Remote(remote)];
        players.rotate_left(color.index());
        players
    };
    if play.seat_of(Color::Black) == Seat::Second {
        players.reverse();
    }
    let limits = Limits::new().time(Duration::from_millis(args.players.turn_ms.into()));
    TerminalGame { play, players, dialogue, saver, limits, fault: None }.run()
}

/// The game to start from. Its file may be replaced unasked only if no way of playing on could lose a part of it.
fn load(args: &Args) -> Result<(LoadedGame, Saver)> {
    let input = args.game.open(args.load.as_deref())?;
    let mut loaded = input.game(args.game.game.unwrap_or(1))?;
    input.require_decoded(&loaded.record)?;
    if input.count() > 1 && args.game.game.is_none() {
        let count = input.count();
        loaded
            .notes
            .push(format!("it holds {count} games, and this is the first; choose another with --game"));
    }
    if !loaded.record.left_out.is_empty() {
        loaded.notes.push(format!("left out of what is saved: {}", loaded.record.left_out.join(", ")));
    }
    NotesTold::default().tell(&input, &loaded);
    let is_own =
        |&path: &&Path| input.format() == Some(Format::of_path(path)) && holds_only(path, &loaded, args);
    let own_file = input.path().filter(is_own);
    let saver = Saver::new(loaded.record.clone(), own_file, args.game.rows.of_files());
    Ok((loaded, saver))
}

/// Whether saving the game would write all that its file holds.
fn holds_only(path: &Path, loaded: &LoadedGame, args: &Args) -> bool {
    let (record, replayed) = (&loaded.record, &loaded.replayed);
    let Some(Ok(bytes)) = path.is_file().then(|| read_bytes(path)) else { return false };
    let is_all_written = match Format::of_path(path) {
        Format::Sgf => {
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let is_bare_tree = text.trim().starts_with('(') && text.trim().ends_with(')');
            is_bare_tree && loaded.games_in_file == 1 && record.losses(Format::Sgf).is_empty()
        }
        format => {
            record.write(format, &WriteOptions { rows: args.game.rows.of_files(), encoding: None })
                == Ok(bytes)
        }
    };
    is_all_written && !record.has_variations() && replayed.ending.is_none_or(|ending| ending.is_on_board())
}

/// Returns the other end, the game and this end's colour. A host brings the last two.
fn connect(args: &Args, game: Game, color: Color) -> Result<(Remote, Game, Color)> {
    let with_address =
        |text: &str| if text.contains(':') { text.to_owned() } else { format!("127.0.0.1:{text}") };
    if let Some(address) = &args.join {
        let stream =
            TcpStream::connect(with_address(address)).with_context(|| format!("cannot reach {address}"))?;
        return Remote::accept(stream);
    }
    let address = with_address(args.host.as_deref().unwrap_or_default());
    let listener = TcpListener::bind(&address).with_context(|| format!("cannot listen on {address}"))?;
    say!("Waiting for a player on {}", listener.local_addr()?);
    Ok((Remote::offer(listener.accept()?.0, &game, !color)?, game, color))
}
