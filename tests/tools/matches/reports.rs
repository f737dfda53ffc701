//! What is kept of a match, and what is made from that.

use serde_json::Value;

use super::*;

#[test]
fn a_record_keeps_what_each_engine_said_and_the_log_keeps_every_line() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let flags = format!("--games 1 --draw-after 3 --openings openings --nodes 200 --out out --log {PATIENT}");
    sandbox.ok(&format!("match '{ENGINE}' {} {flags}", mock("say 'a hunch]'")));
    let result: Value = serde_json::from_str(&sandbox.read("out/results-1-of-1.jsonl")).unwrap();
    let (white, black) = (&result["thoughts"][0], &result["thoughts"][1]);
    assert_eq!(white["text"], "a hunch]");
    let line = black["line"].as_str().unwrap();
    assert_eq!(result["moves"], format!("h8a1{}", line.split(' ').next().unwrap()));
    let record = sandbox.read("out/games/000001.sgf");
    assert!(record.contains("a hunch\\]"), "{record}");
    assert!(record.contains(&format!("score {}, depth {}, line {line}", black["score"], black["depth"])));

    let log = sandbox.read("out/engines.log");
    let entries: Vec<(&str, &str)> = log.lines().skip(1).map(|line| line.split_once(' ').unwrap()).collect();
    assert!(entries.iter().map(|(time, _)| time.parse::<f64>().unwrap()).is_sorted());
    let of_the_mock = entries.iter().filter_map(|(_, entry)| entry.strip_prefix("game 1 mock-engine "));
    let lines: Vec<&str> = of_the_mock.skip_while(|line| *line != "> BOARD").collect();
    assert_eq!(lines, ["> BOARD", "> 7,7,2", "> DONE", "< MESSAGE a hunch]", "< 0,0", "> END"]);
    assert!(log.contains("game 1 pbrain-sente < MESSAGE depth "));
}

/// `steady` beats both others, and they draw.
fn field(sandbox: &Sandbox, flags: &str) -> Ran {
    let [weak, steady] = ["say 'eval -M8'", "say 'eval +M9'"].map(mock);
    let names = "--name 1:'say \"\\\x01' --name 2:steady --name 3:'</script>'";
    sandbox.ok(&format!("match {weak} {steady} {weak} {names} --games 6 --draw-after 14 --adjudicate-win mate,1 {PATIENT} {flags}"))
}

#[test]
fn a_field_gets_a_rating_list_and_a_cross_table() {
    let sandbox = Sandbox::new();
    field(&sandbox, "--out out").says(&[
        "18 of 18",
        "95% interval",
        "1  steady",
        "100.0%",
        "total",
        "1  steady",
        "12/12",
    ]);
    let report = sandbox.ok("report out --json").json();
    assert_eq!(report["engines"][0]["name"], "say \"\\\x01");
    let elos: Vec<f64> = (0..3).map(|rank| report["ratings"][rank]["elo"].as_f64().unwrap()).collect();
    assert!(elos[0] > 200.0 && (elos[1] - elos[2]).abs() < 1e-6 && elos.iter().sum::<f64>().abs() < 1e-6);
    field(&sandbox, "--gauntlet").says(&["12 of 12 games"]);
}

#[test]
fn the_pgn_and_the_page_hold_every_game_and_replace_only_their_own_kind() {
    let sandbox = Sandbox::new();
    field(&sandbox, "--out out");
    for command in ["report --html out --pgn", "report out --pgn --html"] {
        sandbox.ok(command).says(&["Wrote 18 games to out/match.pgn", "Wrote out/match.html"]);
    }
    let pgn = sandbox.read("out/match.pgn");
    assert_eq!(["\n1-0\n", "\n0-1\n", "\n1/2-1/2\n"].map(|result| pgn.matches(result).count()), [6, 6, 6]);
    let first = "[Round \"1\"]\n[White \"say \\\"\\\\\"]\n[Black \"steady\"]\n[Result \"0-1\"]\n[Termination \"adjudication\"]";
    assert!(pgn.contains(first), "{pgn}");
    assert!(pgn.matches("\n[Seal ").count() == 1 && !sandbox.path("out/.match.pgn.seal").exists());
    let page = sandbox.read("out/match.html");
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    assert_eq!(page.matches("Adjudicated: both").count(), 12);

    sandbox.write("notes", "precious");
    sandbox.refuses("report out --html notes", "notes is kept");
    sandbox.refuses("report out --pgn out/results-1-of-1.jsonl --force", "is an input");
    assert_eq!(sandbox.read("notes"), "precious");
}
