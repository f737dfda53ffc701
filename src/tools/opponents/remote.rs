//! A game over TCP. The other end can say three things, and each is parsed into numbers before any use.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Color, Game, Point, format_points, parse_points};
use crate::protocol::excerpt;

const GREETING: &str = "SENTE";
const VERSION: &str = "1";
/// Enough for a greeting with a full board of moves.
const MAX_LINE_BYTES: u64 = 4096;
const TIME_TO_GREET: Duration = Duration::from_secs(10);

pub enum Message {
    Move(Point),
    Quit,
}

pub struct Remote(BufReader<TcpStream>);

impl Remote {
    /// Offers the game, in which the other end plays `color`.
    pub fn offer(stream: TcpStream, game: &Game, color: Color) -> Result<Remote> {
        let mut remote = Remote(BufReader::new(stream));
        let moves = format_points(game.placed(), "");
        remote.write(
            format!("{GREETING} {VERSION} {} {} {color} {moves}", game.rule(), game.size()).trim_end(),
        )?;
        remote.read_greeting()?;
        Ok(remote)
    }

    /// Takes the game that is offered, and returns it with our colour.
    pub fn accept(stream: TcpStream) -> Result<(Remote, Game, Color)> {
        let mut remote = Remote(BufReader::new(stream));
        let words = remote.read_greeting()?;
        let read = || {
            let [rule, size, color, moves @ ..] = &words[..] else { return None };
            let color =
                Color::BOTH.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(color))?;
            let moves = parse_points(&moves.concat()).ok()?;
            Some((Game::from_moves(rule.parse().ok()?, size.parse().ok()?, &moves).ok()?, color))
        };
        let (game, color) = read()
            .with_context(|| format!("the other end offered no valid game: {}", excerpt(&words.join(" "))))?;
        remote.write(&format!("{GREETING} {VERSION}"))?;
        Ok((remote, game, color))
    }

    /// Returns the words after the version.
    fn read_greeting(&mut self) -> Result<Vec<String>> {
        self.0.get_ref().set_read_timeout(Some(TIME_TO_GREET))?;
        let line = self.read()?;
        self.0.get_ref().set_read_timeout(None)?;
        let mut words = line.split_whitespace();
        ensure!(
            words.next() == Some(GREETING),
            "the other end is not `sente play`: it sent {}",
            excerpt(&line)
        );
        ensure!(words.next() == Some(VERSION), "the other end speaks another version of the game protocol");
        Ok(words.map(str::to_owned).collect())
    }

    pub fn send(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Move(point) => self.write(&format!("MOVE {point}")),
            Message::Quit => self.write("QUIT"),
        }
    }

    pub fn receive(&mut self) -> Result<Message> {
        let line = self.read()?;
        match line.strip_prefix("MOVE ").map(parse_points) {
            Some(Ok(points)) if points.len() == 1 => Ok(Message::Move(points[0])),
            None if line == "QUIT" => Ok(Message::Quit),
            _ => bail!("the other end sent garbage: {}", excerpt(&line)),
        }
    }

    fn write(&mut self, line: &str) -> Result<()> {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).context("the connection was dropped")
    }

    fn read(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        let count = self
            .0
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .context("the connection was dropped")?;
        ensure!(
            bytes.ends_with(b"\n") || (count as u64) < MAX_LINE_BYTES,
            "the other end sent an overlong line"
        );
        ensure!(bytes.ends_with(b"\n"), "the connection was dropped");
        Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
    }
}
