//! A game over TCP. The other end can say four things, and each is parsed into numbers before any use.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Color, Game, Point, format_points, parse_points};
use crate::protocol::{LineEnd, LineReader, excerpt};

const GREETING: &str = "SENTE";
const VERSION: &str = "1";
/// Enough for a greeting with a full board of moves.
const MAX_LINE_BYTES: usize = 4096;
/// For the greeting, and for any other line once it has begun. A player may think for as long as they like.
const TIME_FOR_A_LINE: Duration = Duration::from_secs(10);
/// For the line that may follow `QUIT`, from a peer that keeps the connection open.
const TIME_FOR_A_LAST_WORD: Duration = Duration::from_secs(2);

pub enum PeerMessage {
    Move(Point),
    Quit,
    /// It is sent after a `QUIT`, at which a peer that does not know it stops reading.
    Resign,
}

/// A connection with one deadline for a whole line, which a peer cannot put off by dripping bytes.
struct Connection {
    stream: TcpStream,
    patience: Duration,
    /// The first byte sets it, unless it is set.
    deadline: Option<Instant>,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left == Some(Duration::ZERO) {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(left)?;
        let count = self.stream.read(buffer)?;
        // The LF of a CR and LF may be all that is left of the line before.
        if buffer[..count] != *b"\n" {
            self.deadline.get_or_insert(Instant::now() + self.patience);
        }
        Ok(count)
    }
}

pub struct Remote(LineReader<BufReader<Connection>>);

impl Remote {
    fn new(stream: TcpStream, patience: Duration) -> Remote {
        let connection = Connection { stream, patience, deadline: Some(Instant::now() + patience) };
        // Nothing is read ahead, so that the connection sees the first byte of every line.
        Remote(LineReader::new(BufReader::with_capacity(1, connection), MAX_LINE_BYTES))
    }

    fn connection(&mut self) -> &mut Connection {
        self.0.input.get_mut()
    }

    /// Offers the game, in which the other end plays `color`.
    pub fn offer(stream: TcpStream, game: &Game, color: Color) -> Result<Remote> {
        let mut remote = Remote::new(stream, TIME_FOR_A_LINE);
        let moves = format_points(game.placed(), "");
        remote.write(
            format!("{GREETING} {VERSION} {} {} {color} {moves}", game.rule(), game.size()).trim_end(),
        )?;
        remote.read_greeting()?;
        Ok(remote)
    }

    /// Takes the game that is offered, and returns it with our colour.
    pub fn accept(stream: TcpStream) -> Result<(Remote, Game, Color)> {
        let mut remote = Remote::new(stream, TIME_FOR_A_LINE);
        let words = remote.read_greeting()?;
        let read = || {
            let [rule, size, color, moves @ ..] = &words[..] else { return None };
            let color: Color = color.parse().ok()?;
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
        let line = self.read()?;
        let mut words = line.split_whitespace();
        ensure!(
            words.next() == Some(GREETING),
            "the other end is not `sente play`: it sent {}",
            excerpt(&line)
        );
        ensure!(words.next() == Some(VERSION), "the other end speaks another version of the game protocol");
        Ok(words.map(str::to_owned).collect())
    }

    pub fn send(&mut self, message: PeerMessage) -> Result<()> {
        match message {
            PeerMessage::Move(point) => self.write(&format!("MOVE {point}")),
            PeerMessage::Quit => self.write("QUIT"),
            PeerMessage::Resign => self.write("QUIT\nRESIGN"),
        }
    }

    pub fn receive(&mut self) -> Result<PeerMessage> {
        let line = self.read()?;
        match line.strip_prefix("MOVE ").map(parse_points) {
            Some(Ok(points)) if points.len() == 1 => Ok(PeerMessage::Move(points[0])),
            None if line == "QUIT" => {
                self.connection().deadline = Some(Instant::now() + TIME_FOR_A_LAST_WORD);
                Ok(if self.read().is_ok_and(|line| line == "RESIGN") {
                    PeerMessage::Resign
                } else {
                    PeerMessage::Quit
                })
            }
            _ => bail!("the other end sent garbage: {}", excerpt(&line)),
        }
    }

    fn write(&mut self, line: &str) -> Result<()> {
        self.connection()
            .stream
            .write_all(format!("{line}\n").as_bytes())
            .context("the connection was dropped")
    }

    fn read(&mut self) -> Result<String> {
        let line = self.0.read();
        let connection = self.connection();
        connection.deadline = None;
        match line {
            Ok(Some(line)) if line.end == LineEnd::TooLong => bail!("the other end sent an overlong line"),
            Ok(Some(line)) if line.end != LineEnd::Missing => Ok(line.text().to_owned()),
            Ok(_) => bail!("the connection was dropped"),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
                bail!("the other end took over {} s to send a line", connection.patience.as_secs())
            }
            Err(error) => Err(error).context("the connection was dropped"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_peer_that_drips_bytes_is_given_up_on() {
        for is_greeted in [false, true] {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let mut peer = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let mut remote = Remote::new(listener.accept().unwrap().0, Duration::from_millis(100));
            if is_greeted {
                remote.connection().deadline = None;
            }
            std::thread::spawn(move || {
                while peer.write_all(b" ").is_ok() {
                    std::thread::sleep(Duration::from_millis(10));
                }
            });
            let error = remote.receive().err().unwrap().to_string();
            assert!(error.contains("to send a line"), "{error}");
        }
    }
}
