//! The lines that the engine writes.

use std::io::Write;

use super::notation::{pair, pairs};
use crate::game::{Point, Size};
use crate::search::Report;

pub struct Output<W> {
    writer: W,
    /// Nobody is listening any more.
    pub is_closed: bool,
}

impl<W: Write> Output<W> {
    pub fn new(writer: W) -> Output<W> {
        Output { writer, is_closed: false }
    }

    /// One write for the whole line, since some managers cannot put a line together from pieces.
    pub fn line(&mut self, text: impl std::fmt::Display) {
        log::debug!("sent {text}");
        let written =
            self.writer.write_all(format!("{text}\n").as_bytes()).and_then(|()| self.writer.flush());
        self.is_closed |= written.is_err();
    }

    /// The best line comes last. Yixin-Board's pairs are row then column and it counts rows from the bottom,
    /// so points are renamed if the size of its board is given.
    pub fn summary(&mut self, report: &Report, yixin_board: Option<Size>) {
        let name = |point: &Point| {
            yixin_board.map_or(*point, |size| Point::new(point.y(), size.width() - 1 - point.x())).to_string()
        };
        let Report { depth, seldepth, nodes, .. } = report;
        let (nps, time) = (report.nodes_per_second(), report.elapsed.as_millis());
        for (rank, line) in report.lines.iter().enumerate().rev() {
            let (score, moves) = (line.score, line.moves.iter().map(name).collect::<Vec<_>>().join(" "));
            self.line(match rank {
                0 => format!("MESSAGE depth {depth}-{seldepth} eval {score} nodes {nodes} nps {nps} time {time} pv {moves}"),
                _ => format!("MESSAGE line {} eval {score} pv {moves}", rank + 1),
            });
        }
    }

    /// What Yixin-Board draws on its board while the engine thinks, as far as `detail` asks for it.
    pub fn live(&mut self, report: &Report, detail: u8) {
        if detail & 1 != 0 {
            self.line("MESSAGE REALTIME REFRESH");
            report
                .losing
                .iter()
                .for_each(|&point| self.line(format!("MESSAGE REALTIME LOSE {}", pair(point))));
            for line in &report.lines {
                for state in ["POS", "DONE"] {
                    self.line(format!("MESSAGE REALTIME {state} {}", pair(line.moves[0])));
                }
            }
            self.line(format!("MESSAGE REALTIME BEST {}", pair(report.best_move())));
            self.line(format!("MESSAGE REALTIME VAL {}", report.score().units()));
        }
        for (rank, line) in report.lines.iter().enumerate().filter(|_| detail & 2 != 0) {
            self.line(format!("INFO PV {rank}"));
            self.line(format!("INFO NUMPV {}", report.lines.len()));
            self.line(format!("INFO DEPTH {}", report.depth));
            self.line(format!("INFO EVAL {}", line.score));
            self.line(format!("INFO WINRATE {:.4}", line.score.winning_chance()));
            self.line(format!("INFO BESTLINE {}", pairs(&line.moves)));
            self.line("INFO PV DONE");
        }
    }
}
