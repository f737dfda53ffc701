//! What a transcript cannot show.

use std::io::{self, Cursor, Write};
use std::time::{Duration, Instant};

use super::command::Command;
use super::database::{Action, DatabaseCommand};
use super::inbox::Inbox;
use super::interpreter::Interpreter;
use super::reader::Commands;
use crate::engine::Engine;
use crate::game::{Move, Point};

fn run<W: Write>(script: impl Into<Vec<u8>>, writer: W) -> Interpreter<W> {
    let mut session =
        Interpreter::new(Engine::new(), Inbox::open(Commands::new(Cursor::new(script.into()))), writer);
    session.run();
    session
}

fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    run(script, &mut output);
    let lines = output.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    lines.map(|line| String::from_utf8(line.to_vec()).unwrap()).collect()
}

/// Panics on the live output, which is written from inside the search. It also keeps each write apart.
struct Saboteur<'a>(&'a mut Vec<String>);

impl Write for Saboteur<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(!bytes.starts_with(b"MESSAGE REALTIME"));
        self.0.push(String::from_utf8_lossy(bytes).into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_panic_in_the_search_still_gives_a_sound_move_and_says_so() {
    let mut writes = Vec::new();
    let board = "BOARD\n2,2,1\n3,3,2\n4,4,2\n5,5,2\n6,6,2\nDONE\n";
    run(
        format!(
            "START 15\nINFO thread_num 2\nINFO max_depth 3\nINFO show_detail 1\n{board}INFO show_detail 0\n{board}"
        ),
        Saboteur(&mut writes),
    );
    assert!(writes[1].starts_with("MESSAGE the search failed"));
    assert!(writes[3].starts_with("MESSAGE depth"));
    assert_eq!([&writes[0], &writes[2], &writes[4]], ["OK\n", "7,7\n", "7,7\n"]);
}

#[test]
fn a_weaker_level_searches_little_and_varies_with_the_seed() {
    let first_reply =
        |seed| replies(format!("START 15\nINFO level 3\nINFO seed {seed}\nINFO max_node 900000\nTURN 7,7\n"));
    let nodes: u64 = first_reply(0)[1].split(' ').nth(6).unwrap().parse().unwrap();
    assert!((2000..3000).contains(&nodes), "{nodes}");
    assert_eq!(first_reply(1)[2], first_reply(1)[2]);
    assert!((2..8).any(|seed| first_reply(seed)[2] != first_reply(1)[2]));
}

#[test]
fn a_node_limit_gives_the_same_search_whatever_came_before() {
    let board = "BOARD\n3,3,1\n4,5,2\n6,4,1\n5,6,2\nDONE\n";
    let lines = replies(format!("START 15\nINFO max_node 5000\n{board}TURN 0,14\n{board}"));
    let without_times = |line: &str| {
        (line.split(" nps ").next().map(str::to_owned), line.split(" pv ").nth(1).map(str::to_owned))
    };
    assert_eq!(without_times(&lines[1]), without_times(&lines[5]));
}

#[test]
fn a_node_limit_gives_the_same_swap2_whatever_came_before() {
    let swap2 = "INFO seed 4\nSWAP2BOARD\nDONE\n";
    let lines = replies(format!("START 15\nINFO max_node 20000\n{swap2}{swap2}{swap2}"));
    assert_eq!([&lines[2], &lines[3]], [&lines[1]; 2]);
}

#[test]
fn a_swap2_step_is_one_move_on_the_clock_however_many_lines_it_prints() {
    let clock = "INFO time_left 1000\nINFO time_increment 100000\nINFO max_node 100";
    let session = run(format!("START 15\n{clock}\nYXSWAP2STEP1\n"), io::sink());
    let left = session.settings.limits(Instant::now()).time_left.unwrap();
    assert!(left <= Duration::from_secs(101), "a clock with one increment, not {left:?}");
}

#[test]
fn any_input_gets_exactly_one_clean_reply_for_each_request() {
    let pieces: Vec<&[u8]> = b"START 5|START 7|RECTSTART 6,5|RESTART|BEGIN|TURN |TURN |TURN |PLAY |TAKEBACK |BOARD\n|DONE|DONE|SWAP2BOARD\n|\
        YXBOARD\n|YXBLOCK\n|YXNBEST 9|YXBALANCETWO|YXSHOWFORBID|YXSTOP|INFO rule 4|INFO rule 9|INFO rule |ABOUT|\xff\x1b|\r||"
        .split(|&byte| byte == b'|')
        .collect();
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..30 {
        let mut script = b"INFO max_node 300\n".to_vec();
        for _ in 0..150 {
            let piece = pieces[rng.usize(..pieces.len())];
            script.extend(piece);
            if piece.is_empty() || piece.ends_with(b" ") || piece.ends_with(b"\n") {
                script.extend(
                    format!(
                        "{},{}{}",
                        rng.i32(-1..7),
                        rng.i32(0..6),
                        rng.choice(["", "", ",1", ",2"]).unwrap()
                    )
                    .bytes(),
                );
            }
            script.extend(if piece.ends_with(b"\n") { "\nDONE\n" } else { "\n" }.bytes());
        }
        let requests = Commands::new(&script[..]).filter(|command| command.needs_reply()).count();
        let lines = replies(script);
        assert!(
            lines.iter().all(|line| line.bytes().all(|byte| (b' '..=b'~').contains(&byte))
                && !line.contains("search failed"))
        );
        assert_eq!(lines.iter().filter(|line| !line.starts_with("MESSAGE ")).count(), requests);
    }
}

#[test]
fn no_comment_hides_the_next_command_or_is_taken_for_one() {
    let mut rng = fastrand::Rng::with_seed(14);
    let pieces: [&[u8]; 10] =
        [b"\\\"", b"\\\\", b"\n", b"\r\n", b"\r", b"end", b"done", b"about", b" ", b"\xd6"];
    // The long ones put the limit on a line among the escapes, at the closing quote and within `done`.
    for padding in (0..200).map(|_| 0).chain(65_490..65_520) {
        let mut script = [&b"yxedittextdatabase \""[..], &vec![b'x'; padding]].concat();
        let pieces = if padding == 0 { &pieces[..] } else { &pieces[..2] };
        (0..8).for_each(|_| script.extend(*rng.choice(pieces).unwrap()));
        script.extend(
            if padding == 0 && rng.bool() { "\"7,7\ndone\nbegin\n" } else { "\"done\nbegin\n" }.bytes(),
        );
        let commands: Vec<_> = Commands::new(&script[..]).collect();
        assert_eq!(commands, [Command::Begin], "{padding}, then {}", script[20 + padding..].escape_ascii());
    }
}

#[test]
fn a_comment_arrives_as_it_was_typed_or_not_at_all() {
    let read = |quoted: &[u8]| {
        let script = [b"yxedittextdatabase \"", quoted, b"\"7,7\n-1,-1\ndone\n"].concat();
        let mut commands = Commands::new(&script[..]);
        commands.has_database = true;
        let Some(Command::Database(command)) = commands.next() else { panic!("no database command") };
        assert_eq!(commands.next(), None);
        command
    };
    let mut rng = fastrand::Rng::with_seed(28);
    for length in 0..200 {
        let pieces = ["\"", "\\", "\n", "end", "done", " ", "中"];
        let typed: String = (0..length % 12).map(|_| rng.choice(pieces).unwrap()).collect();
        let command = read(typed.replace('\\', "\\\\").replace('"', "\\\"").as_bytes());
        let moves = vec![Move::Stone(Point::new(7, 7)), Move::Pass];
        assert_eq!(command, DatabaseCommand::At(moves, Action::EditComment(typed)));
    }
    for (quoted, cause) in
        [(&b"\xd6\xd0"[..], "not UTF-8"), (&[b'x'; 70_000], "64 KiB"), (&[b'\n'; 70_000], "64 KiB")]
    {
        assert!(matches!(read(quoted), DatabaseCommand::Refused(reason) if reason.contains(cause)));
    }
}
