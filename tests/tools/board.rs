//! The server of `sente board`, as its page talks to it. The page itself is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::Sandbox;

struct Server {
    child: Child,
    host: String,
    /// Of the address that it printed, with the `?`.
    query: String,
}

impl Server {
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Server {
        Server::of(sandbox.command(), flags)
    }

    fn of(mut command: Command, flags: &[&str]) -> Server {
        Server::spawn(command.args(["board", "--no-open", "--port", "0", "--store", "store"]).args(flags))
    }

    fn spawn(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let [host, query] = [2, 3].map(|part| first.split('/').nth(part).unwrap().to_owned());
        Server { host, query, child }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The status of the reply to a request with these header lines.
    fn status(&self, request: &str, headers: &str) -> u16 {
        let mut stream = self.connect();
        // The server may refuse a long request before all of it is sent.
        _ = stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes());
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).parse().unwrap()
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        let mut request = format!("ws://{}/socket{}", self.host, self.query).into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("http://{}", self.host).parse().unwrap());
        tungstenite::client(request, self.connect()).unwrap().0
    }

    fn tab(&self, table: &Value) -> Tab {
        let mut tab = Tab { socket: self.socket(), sent: 0, view: Value::Null, refusal: String::new() };
        tab.ask(json!({"type": "join", "table": table}));
        tab
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

struct Tab {
    socket: WebSocket<TcpStream>,
    sent: usize,
    view: Value,
    /// Of the last command.
    refusal: String,
}

impl Tab {
    fn send(&mut self, command: Value) {
        self.socket.send(Message::text(command.to_string())).unwrap();
        self.sent += 1;
        self.refusal.clear();
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            match message["type"].as_str() {
                Some("view") => self.view = message.clone(),
                Some("refusal") => self.refusal = message["text"].as_str().unwrap().to_owned(),
                _ => {}
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// Sends a command, and returns the refusal, which is empty if it was carried out.
    fn ask(&mut self, command: Value) -> &str {
        self.send(command);
        let sent = self.sent;
        self.wait_for(|message| message["handled"] == sent);
        &self.refusal
    }

    #[track_caller]
    fn order(&mut self, kind: &str) {
        assert_eq!(self.ask(json!({"type": kind})), "");
    }

    /// On 15x15, with rows from the bottom.
    fn click(&mut self, name: &str) -> &str {
        let point = json!({"x": name.as_bytes()[0] - b'a', "y": 15 - name[1..].parse::<u8>().unwrap()});
        self.ask(json!({"type": "point", "point": point}))
    }

    #[track_caller]
    fn play(&mut self, names: &str) {
        names.split(' ').for_each(|name| assert_eq!(self.click(name), ""));
    }

    fn new_game(&mut self, opponent: &str, rule: &str, opening: Option<&str>) -> &str {
        let terms = json!({"opponent": opponent, "seconds": 1, "side": "black", "rule": rule, "size": "15", "opening": opening});
        self.ask(json!({"type": "newGame", "terms": terms}))
    }

    fn open(&mut self, name: Option<&str>, content: &str) -> &str {
        self.socket.send(Message::binary(content.to_owned())).unwrap();
        self.ask(json!({"type": "open", "name": name, "options": {}}))
    }

    fn saved(&mut self) -> String {
        self.send(json!({"type": "save"}));
        self.wait_for(|message| message["type"] == "download")["text"].as_str().unwrap().replace('\n', "")
    }

    fn position(&self) -> &Value {
        &self.view["position"]["text"]
    }
}

#[test]
fn the_server_answers_only_its_own_page_with_its_secret_and_limits_requests() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.txt", "kept");
    let server = Server::start(&sandbox, &[]);
    let own = format!("Host: {}", server.host);
    let socket =
        "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: a2V5";
    let cases = [
        ("GET /", own.clone(), 200),
        ("GET /web/board.js", own.replace("127.0.0.1", "localhost"), 200),
        ("GET /", own.replace("127.0.0.1", "example.com"), 403),
        ("GET /", own.replace("127.0.0.1", "localhost.example.com"), 403),
        ("GET /", "Host: 127.0.0.1:1".into(), 403),
        ("GET /", "Accept: */*".into(), 403),
        ("GET /", format!("{own}\r\nOrigin: http://example.com"), 403),
        ("GET /socket", format!("{own}\r\n{socket}\r\nOrigin: http://{}", server.host), 101),
        ("GET /socket", format!("{own}\r\n{socket}\r\nOrigin: http://127.0.0.1:1"), 403),
        ("GET /socket", format!("{own}\r\n{socket}\r\nOrigin: null"), 403),
        ("GET /socket", format!("{own}\r\n{socket}"), 403),
        ("GET /secret.txt", own.clone(), 404),
        ("GET /web/../secret.txt", own.clone(), 404),
        ("POST /", format!("{own}\r\nContent-Length: 1000000000000000"), 413),
        ("POST /", format!("{own}\r\nTransfer-Encoding: chunked"), 413),
        ("GET /", format!("{own}\r\nCookie: {}", "x".repeat(1_000_000)), 431),
    ];
    for (request, headers, status) in cases {
        assert_eq!(
            server.status(&format!("{request}{}", server.query), &headers),
            status,
            "{request} {headers:.200}"
        );
    }
    let (headers, query) = (format!("{own}\r\n{socket}\r\nOrigin: http://{}", server.host), &server.query);
    let start = &query[..query.len() - 1];
    for guess in ["", "?secret=", start, &format!("{start}x"), &format!("{query}0")] {
        for path in ["/", "/socket"] {
            assert_eq!(server.status(&format!("GET {path}{guess}"), &headers), 403, "{path}{guess}");
        }
    }
}

#[test]
fn a_killed_server_loses_nothing_and_a_second_tab_gets_a_copy() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let mut tab = server.tab(&Value::Null);
    tab.new_game("person", "renju", Some("soosyrv-8"));
    tab.play("h8 h9 j10");
    tab.ask(json!({"type": "choose", "step": "black"}));
    let mut before = tab.view.clone();

    let mut other = server.tab(&before["table"]);
    other.play("g9");
    assert_ne!(other.view["table"], before["table"]);
    drop(server);

    let server = Server::start(&sandbox, &[]);
    (before["handled"], before["revision"]) = (1.into(), 1.into());
    assert_eq!(server.tab(&before["table"]).view, before);
    assert_eq!(server.tab(&other.view["table"]).position(), "h8h9j10g9");
}

#[test]
fn a_locked_book_stalls_nothing_and_gets_what_waited_for_it() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &["--book", "my.book", "h8 i9"]);
    let mut tab = server.tab(&Value::Null);
    tab.wait_for(|message| message["page"].is_object());
    let other = rusqlite::Connection::open(sandbox.path("my.book")).unwrap();
    other.busy_timeout(Duration::from_secs(60)).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();

    assert_eq!(tab.ask(json!({"type": "step", "to": "back"})), "");
    // Neither is written from the other's text, as if two tabs had opened the note at once.
    for text in ["one", "two"] {
        assert_eq!(tab.ask(json!({"type": "commentInBook", "before": "", "after": text})), "");
    }
    tab.wait_for(|message| message["fault"].as_str().is_some_and(|fault| fault.contains("locked")));
    drop(other);
    tab.wait_for(|message| message["page"]["comment"] == "one\n\ntwo" && message["fault"].is_null());
}

#[test]
fn a_store_of_version_1_opens_whole() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("store")).unwrap();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/board-1")).unwrap().flatten()
    {
        std::fs::copy(file.path(), sandbox.path("store").join(file.file_name())).unwrap();
    }
    let server = Server::start(&sandbox, &[]);
    for (table, mode, stones) in [(301962526, "study", 7), (401019039, "play", 2), (420683590, "setup", 6)] {
        let record = sandbox.read(&format!("store/{table}.sgf"));
        let mut tab = server.tab(&json!(table));
        assert_eq!(
            (&tab.view["mode"], tab.view["position"]["stones"].as_array().unwrap().len()),
            (&json!(mode), stones)
        );
        // Only an edit has the record written anew, from what was read.
        for text in ["edited", ""] {
            assert_eq!(tab.ask(json!({"type": "comment", "moves": [], "text": text})), "");
        }
        let version = concat!("Sente:", env!("CARGO_PKG_VERSION"));
        assert_eq!(tab.saved(), record.replace('\n', "").replace("Sente:0.1.0", version));
        tab.order("undo");
    }
    let mut tab = server.tab(&json!(401019039));
    tab.order("takeBack");
    tab.order("redo");
    assert_eq!(tab.position(), "h8g7");

    let mut tab = server.tab(&json!(7));
    assert_eq!(
        (&tab.view["settings"]["theme"], &tab.view["tree"]["comment"]),
        (&json!("dark"), &json!("even"))
    );
    assert_eq!(tab.view["review"]["chances"].as_array().unwrap().len(), 5);
    tab.order("resume");
    assert_eq!(tab.position(), "h8h9j10g9");
    assert_eq!(tab.view["names"], json!(["Player 2", "Player 1"]));
}

#[test]
fn a_record_of_65_megabytes_opens_again() {
    let sandbox = Sandbox::new();
    sandbox.write("large.sgf", format!("(;GM[4]XX[{}];B[hh])", "x".repeat(65_000_000)));
    let table = Server::start(&sandbox, &["large.sgf"]).tab(&Value::Null).view["table"].clone();
    assert_eq!(Server::start(&sandbox, &[]).tab(&table).position(), "h8");
}

#[test]
#[cfg(target_os = "linux")]
fn the_store_is_private_and_the_browser_is_started_without_the_secret() {
    use std::fs::{Permissions, create_dir_all, read_dir, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    let mode = |name: &str| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let set_mode = |name, mode| set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    create_dir_all(sandbox.path(".sente/board")).unwrap();
    set_mode(".sente/board", 0o755);
    let planted = "0".repeat(32);
    sandbox.write(".sente/board/secret", &planted);
    set_mode(".sente/board/secret", 0o644);
    sandbox.write("xdg-open", "#!/bin/sh\necho \"$@\" >\"$HOME/opened\"\n");
    set_mode("xdg-open", 0o755);
    let start = |flags: &[&str]| {
        let mut command = sandbox.command();
        command.env("HOME", sandbox.path("")).env("PATH", sandbox.path("")).env_remove("SENTE_STORE");
        Server::spawn(command.args(["board", "--port", "0"]).args(flags))
    };

    let server = start(&[]);
    server.tab(&Value::Null).new_game("person", "renju", None);
    crate::support::wait_until(|| sandbox.path("opened").metadata().is_ok_and(|file| file.len() > 0));
    assert_eq!(sandbox.read("opened").trim(), sandbox.path(".sente/board/open.html").to_str().unwrap());
    assert!(
        sandbox.read(".sente/board/open.html").contains(&server.query) && !server.query.contains(&planted)
    );
    assert_eq!(mode(".sente/board"), 0o700);
    let files = read_dir(sandbox.path(".sente/board")).unwrap().flatten();
    assert_eq!(files.map(|file| mode(file.path().to_str().unwrap())).collect::<Vec<_>>(), [0o600; 7]);
    assert_eq!(start(&["--no-open"]).query, server.query);

    assert_ne!(start(&["--no-open", "--store", "new/store"]).query, server.query);
    assert_eq!(["new", "new/store"].map(mode), [0o700; 2]);
}

#[test]
fn a_table_that_cannot_be_read_is_left_as_it_is() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("store")).unwrap();
    sandbox.write("store/7.sgf", "(;GM[4];B[hh])");
    sandbox.write("store/7.json", r#"{"version": 3}"#);
    let server = Server::start(&sandbox, &[]);
    let mut tab = server.tab(&json!(7));
    assert!(tab.refusal.contains("a later version"), "{}", tab.refusal);
    tab.play("a1");
    assert_eq!(
        [sandbox.read("store/7.sgf"), sandbox.read("store/7.json")],
        ["(;GM[4];B[hh])", r#"{"version": 3}"#]
    );
}

#[test]
fn play_goes_on_where_the_store_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write("store", "a file");
    let server = Server::start(&sandbox, &[]);
    let mut tab = server.tab(&Value::Null);
    tab.new_game("person", "freestyle", None);
    tab.play("h8 h9");
    assert!(tab.saved().contains(";B[hh];W[hg]"));
}

#[test]
fn the_command_line_opens_a_game_and_sets_the_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", "(;GM[4];B[aa])(;GM[4];B[hg])");
    assert_eq!(Server::start(&sandbox, &["two.sgf", "--game", "2"]).tab(&Value::Null).position(), "h9");
    assert_eq!(Server::start(&sandbox, &["--rows", "top"]).tab(&Value::Null).position(), "h7");
    assert!(Server::start(&sandbox, &["h8h9"]).tab(&Value::Null).saved().contains(";B[hh];W[hg]"));
    sandbox.refuses("board --no-open --store store missing.sgf", "missing.sgf");
    let server = Server::start(&sandbox, &[]);
    let port = server.host.split_once(':').unwrap().1;
    sandbox.refuses(&format!("board --no-open --store store --port {port}"), "cannot listen on port");
}

#[test]
fn what_a_file_loses_or_breaks_is_told_and_the_rest_is_opened() {
    let sandbox = Sandbox::new();
    let played_on = "(;GM[4];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea];W[oo];B[nn])";
    let with_set_up = "(;GM[4];B[hh];W[ig](;B[ii])(;AW[aa];B[bb]))";
    for (sgf, told, last) in [(played_on, "10 (o1)", 9), (with_set_up, "eft out", 3)] {
        sandbox.write("game.sgf", sgf);
        let server = Server::start(&sandbox, &["game.sgf"]);
        let mut tab = server.tab(&Value::Null);
        let from_command_line = tab.view.clone();
        assert_eq!(tab.open(Some("game.sgf"), sgf), "");
        for view in [from_command_line, server.tab(&tab.view["table"]).view] {
            assert!(view["prompt"]["detail"].as_str().unwrap().contains(told), "{}", view["prompt"]);
            assert_eq!(view["position"]["stones"].as_array().unwrap().len(), last);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_search_and_the_growth_end_when_the_page_closes() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let threads = || std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    let mut tab = server.tab(&Value::Null);
    tab.ask(json!({"type": "settings", "settings": {"threads": 2}}));
    tab.open(None, "h8 i9");
    tab.wait_for(|message| message["page"]["verdict"].is_string());
    tab.order("growBook");
    // The server's own, the session's, the two that search, and the book's reader, writer and work.
    assert!(threads() >= 7);
    drop(tab);
    crate::support::wait_until(|| threads() == 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_tab_is_told_when_the_system_refuses_it_a_thread() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command();
    command.env("RUST_MIN_STACK", "1000000000000000");
    let server = Server::of(command, &[]);
    assert!(server.socket().read().unwrap().to_string().contains("refuses a thread"));
}
