use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Child;

use crate::support::*;

/// Starts a host on a free loopback port, and returns it with its address.
fn host(sandbox: &Sandbox, flags: &str, input: &str) -> (Child, String) {
    let mut host = sandbox.start(&format!("play --host 0 {flags}"), input);
    let mut line = String::new();
    BufReader::with_capacity(1, host.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().rsplit(' ').next().unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"), "{line}");
    (host, address)
}

#[test]
fn two_people_play_a_game_and_both_keep_the_record() {
    let sandbox = Sandbox::new();
    let (host, address) =
        host(&sandbox, "--white human --rule standard --size 9 --save host.sgf", "a2\nundo\nb2\nc2\nd2\n");
    sandbox.run(&format!("play --join {address}"), "a1\nb1\na2\nc1\nd1\ne1\n").exits(0).says(&[
        "standard",
        "a2 is occupied",
        "Black wins.",
        "Saved sente-game-1.sgf",
    ]);
    finish(host).exits(0).says(&["cannot be taken back", "Black wins."]);
    for file in ["host.sgf", "sente-game-1.sgf"] {
        sandbox.ok(&format!("replay {file}")).says(&["standard, move 9 of 9", "Result: black wins"]);
    }
}

#[test]
fn a_resignation_or_a_forfeit_is_in_both_records_and_leaving_is_in_neither() {
    for (player, input, has_result) in
        [("human", "resign\n", true), ("true", "", true), ("human", "q\n", false)]
    {
        let sandbox = Sandbox::new();
        let (host, address) = host(&sandbox, "--load h8 --white human --save host.sgf", "h9\n");
        let flags = format!("--black {player} --save guest.sgf");
        sandbox.run(&format!("play --join {address} {flags}"), input).exits(0);
        finish(host).exits(0);
        let results = ["host.sgf", "guest.sgf"].map(|file| sandbox.read(file).contains("RE[W+"));
        assert_eq!(results, [has_result; 2], "{player} {input}");
    }
}

#[test]
fn a_peer_that_stops_at_quit_hears_nothing_new_and_need_not_hang_up() {
    for (input, sent, heard) in [("resign\n", "", "QUIT\nRESIGN\n"), ("h8\n", "QUIT\n", "MOVE h8\nQUIT\n")] {
        let sandbox = Sandbox::new();
        let (host, address) = host(&sandbox, "", input);
        let (mut peer, mut text) = (TcpStream::connect(address).unwrap(), String::new());
        peer.write_all(format!("SENTE 1\n{sent}").as_bytes()).unwrap();
        finish(host).exits(0);
        peer.read_to_string(&mut text).unwrap();
        assert_eq!(text.split_once('\n').unwrap().1, heard);
    }
}

#[test]
fn both_ends_pass_for_black_when_it_has_only_forbidden_points() {
    let sandbox = Sandbox::new();
    let (host, address) = host(&sandbox, &format!("--rule renju --size 6x5 --load {ONLY_FOULS_LEFT}"), "");
    let ending = ["move 29: pass", "move 31: pass", "Draw: the board is full."];
    sandbox.ok(&format!("play --join {address} --white engine --turn-ms 10")).says(&ending);
    finish(host).exits(0).says(&ending);
}

#[test]
fn a_bad_peer_ends_the_game_with_the_record_saved() {
    let long = "x".repeat(5000);
    for (sent, cause) in [
        ("MOVE h8\n", "illegal move: h8 is occupied"),
        ("MOVE z26\n", "illegal move: z26 is off the board"),
        ("save \x1b[2J\x07owned\n", "garbage: 'save ?[2J?owned'"),
        (long.as_str(), "overlong line"),
        ("MOVE a", "connection was dropped"),
    ] {
        let sandbox = Sandbox::new();
        let (host, address) = host(&sandbox, "", "h8\n");
        let mut peer = TcpStream::connect(address).unwrap();
        peer.write_all(format!("SENTE 1\n{sent}").as_bytes()).unwrap();
        let _ = peer.shutdown(Shutdown::Write);
        let ran = finish(host).exits(1).says(&["Saved sente-game-1.sgf", cause]);
        assert!(ran.text.chars().all(|c| c == '\n' || !c.is_control()));
        assert!(sandbox.read("sente-game-1.sgf").contains(";B[hh])"));
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_bad_offer_is_refused() {
    for (offer, cause) in [
        ("SENTE 1 renju 99x99 black\n", "no valid game"),
        ("SENTE 2\n", "another version"),
        ("HTTP/1.1 400\n", "not `sente play`"),
    ] {
        let (sandbox, listener) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let guest = sandbox.start(&format!("play --join {}", listener.local_addr().unwrap()), "");
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(offer.as_bytes()).unwrap();
        finish(guest).exits(1).says(&[cause]);
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn the_record_is_safe_before_the_game_begins_and_while_the_peer_is_silent() {
    let sandbox = Sandbox::new();
    sandbox.write("other.sgf", "precious");
    sandbox.refuses("play --host 0 --save other.sgf", "name another file");
    sandbox.refuses("play --host 0 --save no/folder.sgf", "cannot write");
    let (mut host, address) = host(&sandbox, "", "h8\n");
    let mut peer = TcpStream::connect(address).unwrap();
    peer.write_all(b"SENTE 1\n").unwrap();
    wait_until(|| sandbox.read_so_far("sente-game-1.sgf").contains(";B[hh])"));
    host.kill().unwrap();
    host.wait().unwrap();
}
