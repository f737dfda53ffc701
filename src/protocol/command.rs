//! What a manager can say, as types.

use anyhow::{Context, Result, anyhow, bail};

use super::database::{DatabaseCommand, unsupported};
use super::info::Setting;
use super::notation::{excerpt, parse_point};
use crate::game::{Act, OpeningRule, Point, Size};

/// A command that was understood. Whether its points are on the board, and free, is yet to be seen.
#[derive(Debug, PartialEq)]
pub enum Command {
    Start(Size),
    RectStart(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Takeback(Point),
    Play(Point),
    /// `SWAP2BOARD` or one of its extensions, with the opening so far.
    Opening(OpeningRule, Vec<Act>),
    About,
    End,
    Stop,
    Info(Setting),
    Yixin(YixinCommand),
    Database(DatabaseCommand),
    /// To be answered with `ERROR`.
    Invalid(String),
    Unknown(String),
    /// A fault in a command that never gets a reply. It is mentioned before the next move.
    Complaint(String),
}

/// The commands of Yixin-Board.
#[derive(Debug, PartialEq)]
pub enum YixinCommand {
    ShowInfo,
    SetBoard(Vec<(Point, Owner)>),
    BestLines(usize),
    ShowForbidden,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    ClearTable,
    Balance {
        stones: usize,
        target: i32,
    },
    /// With this many stones on the board.
    Swap2Step(usize),
}

/// Whose a stone is. The protocol does not speak of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own,
    Opponent,
    Dead,
}

impl Command {
    pub fn needs_reply(&self) -> bool {
        use YixinCommand::*;
        match self {
            Command::End | Command::Stop | Command::Info(_) | Command::Complaint(_) => false,
            Command::Database(_) => false,
            Command::Yixin(yixin) => {
                matches!(yixin, BestLines(_) | ShowForbidden | Balance { .. } | Swap2Step(_))
            }
            _ => true,
        }
    }

    pub fn needs_search(&self) -> bool {
        use YixinCommand::*;
        match self {
            Command::Yixin(yixin) => matches!(yixin, BestLines(_) | Balance { .. } | Swap2Step(_)),
            Command::Begin | Command::Turn(_) | Command::Board(_) | Command::Opening(..) => true,
            _ => false,
        }
    }

    /// Reads a one-line command from its upper-case `word` and the rest of its line.
    /// Returns `None` for those that are ignored.
    pub fn parse(word: &str, rest: &str) -> Option<Command> {
        let yixin = |yixin| Ok(Command::Yixin(yixin));
        let number = || {
            if rest.is_empty() {
                Ok(0)
            } else {
                rest.parse::<i32>().with_context(|| format!("{word} needs a whole number"))
            }
        };
        if let Some(setting) = DatabaseCommand::setting(rest).filter(|_| word == "INFO") {
            return Some(Command::Database(setting));
        }
        let command = match word {
            "START" => rest.parse::<Size>().map(Command::Start).map_err(Into::into),
            "RECTSTART" => rest.parse::<Size>().map(Command::RectStart).map_err(Into::into),
            "RESTART" => Ok(Command::Restart),
            "BEGIN" => Ok(Command::Begin),
            "TURN" => parse_point(rest).map(Command::Turn),
            "TAKEBACK" => parse_point(rest).map(Command::Takeback),
            "PLAY" => parse_point(rest).map(Command::Play),
            "ABOUT" => Ok(Command::About),
            "END" => Ok(Command::End),
            "YXSTOP" => Ok(Command::Stop),
            "INFO" => Ok(Setting::parse(rest)?
                .map_or_else(|error| Command::Complaint(format!("{error:#}")), Command::Info)),
            "YXSHOWINFO" => yixin(YixinCommand::ShowInfo),
            "YXNBEST" => number().and_then(|lines| yixin(YixinCommand::BestLines(lines.max(1) as usize))),
            "YXSEARCHDEFEND" => yixin(YixinCommand::BestLines(usize::MAX)),
            "YXSHOWFORBID" => yixin(YixinCommand::ShowForbidden),
            "YXBLOCKRESET" => yixin(YixinCommand::UnblockAll),
            "YXHASHCLEAR" => yixin(YixinCommand::ClearTable),
            "YXBALANCEONE" => number().and_then(|target| yixin(YixinCommand::Balance { stones: 1, target })),
            "YXBALANCETWO" => number().and_then(|target| yixin(YixinCommand::Balance { stones: 2, target })),
            "YXSWAP2STEP1" => yixin(YixinCommand::Swap2Step(0)),
            "YXSWAP2STEP2" => yixin(YixinCommand::Swap2Step(3)),
            "YXSWAP2STEP3" => yixin(YixinCommand::Swap2Step(5)),
            "YXSAVEDATABASE" => Ok(Command::Database(DatabaseCommand::Save)),
            "YXDBCHECK" | "YXDBFIX" => Ok(Command::Database(DatabaseCommand::Refused(unsupported(word)))),
            _ if word.starts_with("YXSOOSORVSTEP") => {
                Err(anyhow!("the Soosorv-8 opening rule is not supported here: choose another rule"))
            }
            _ if word.starts_with("YX") => return None,
            _ => Ok(Command::Unknown(format!("command {}", excerpt(word)))),
        };
        Some(command.unwrap_or_else(|error| Command::Invalid(error.to_string())))
    }
}

/// Reads a row of a `BOARD` block.
pub fn parse_stone(text: &str) -> Result<(Point, Owner)> {
    let parts = text.rsplit_once(',').filter(|(point, _)| point.contains(','));
    let (point, field) = parts.with_context(|| format!("{} is not a stone x,y,field", excerpt(text)))?;
    let field = match field.trim() {
        "1" => Owner::Own,
        "2" => Owner::Opponent,
        "3" => Owner::Dead,
        other => bail!("the field must be 1, 2 or 3, not {}", excerpt(other)),
    };
    Ok((parse_point(point)?, field))
}
