//! Openings, clocks and endings.

use super::*;

#[test]
fn the_referee_credits_the_increment_that_the_engine_is_told_of() {
    for increment in ["--increment-ms 1000000", "--info time_increment=1000000"] {
        let sandbox = Sandbox::new();
        sandbox.write("openings", "h8");
        let flags =
            format!("--games 1 --draw-after 6 --openings openings --match-ms 500000 {increment} --log");
        sandbox.ok(&mock_match("sound", "sound", &flags));
        let log = sandbox.read("engines.log");
        let told = log.lines().filter_map(|line| line.split_once("#2 > INFO time_left "));
        let millions: Vec<u64> = told.map(|(_, ms)| ms.parse::<u64>().unwrap() / 1_000_000).collect();
        assert_eq!(millions, [0, 1, 2]);
        assert!(log.contains("#2 > INFO time_increment 1000000\n"));
    }
}

#[test]
fn games_that_both_engines_agree_on_are_adjudicated_and_counted_apart() {
    let sandbox = Sandbox::new();
    let flags = "--games 2 --draw-after 14 --adjudicate-win 500,2 --adjudicate-draw 10,2";
    sandbox
        .ok(&mock_match("say 'eval 600'", "say 'eval -M8'", &format!("{flags} --out won")))
        .says(&["0 wins, 0 losses, 0 draws; by adjudication 2 wins, 0 losses, 0 draws\n", "score 100.0%"]);
    assert!(sandbox.read("won/games/000001.sgf").contains("Adjudicated: both engines saw a win for black"));
    assert_eq!(sandbox.ok("report won --json").json()["pairings"][0]["wins_by_adjudication"], 2);
    sandbox.refuses(
        &mock_match("say 'eval 600'", "say 'eval -M8'", "--draw-after 14 --out won"),
        "adjudication",
    );
    sandbox
        .ok(&mock_match("say 'eval 3'", "say 'eval -10'", flags))
        .says(&["adjudication 0 wins, 0 losses, 2 draws"]);
    sandbox.ok(&mock_match("say 'eval 600'", "say 'eval 600'", flags)).says(&["0 losses, 2 draws\n"]);
}

#[test]
fn repeated_and_unpaired_games_are_left_out_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8");
    let ran =
        sandbox.ok(&mock_match("sound", "sound", "--draw-after 6 --games 5 --openings openings --json"));
    let summary = ran.says(&["3 games repeat an earlier one"]).json();
    assert_eq!([&summary["repeated_games"], &summary["pairings"][0]["draws"]], [3, 2]);
    sandbox
        .ok(&mock_match("sound", "sound", "--draw-after 12 --games 3"))
        .says(&["from 1 pair, too few for an Elo figure", "1 game has no pair and is left out"]);
}

#[test]
fn an_sprt_stops_the_match() {
    let flags = "--sprt -20,150 --adjudicate-win mate,1 --json";
    let ran = Sandbox::new().ok(&mock_match("say 'eval +M9'", "say 'eval -M8'", flags)).json();
    assert_eq!(ran["sprt"]["verdict"], "h1");
    assert!(ran["games_played"].as_u64() < Some(60));
}

#[test]
fn swap2_is_refereed() {
    let sandbox = Sandbox::new();
    for (answer, black, laid) in [("SWAP", 2, 3), ("9,9", 1, 3), ("9,9 3,12", 1, 5), ("owners", 2, 3)] {
        let (player, out) = (format!("swap2 '{answer}'"), answer.len());
        let flags = format!("--swap2 --games 1 --draw-after 8 --watch --out {out}");
        sandbox.ok(&mock_match(&player, &player, &flags)).says(&["1 draw\n", "the opener scored 50.0%"]);
        let record = sandbox.read(&format!("{out}/games/000001.sgf"));
        assert!(record.contains(&format!("PB[mock-engine #{black}]")), "{record}");
        assert!(record.contains(&format!("OS[{laid}]")), "{record}");
    }
    let three = "swap2 '1,1 2,2 3,3'";
    sandbox
        .ok(&mock_match(three, three, "--swap2 --games 1"))
        .says(&["forfeits, illegal move: it is time to choose a colour"]);
}

#[test]
fn two_sentes_play_every_opening_rule_and_the_records_keep_it() {
    let sandbox = Sandbox::new();
    for rule in ["swap2", "soosyrv-8", "taraguchi-10"] {
        let ran =
            sandbox.ok(&sente_match(&format!("--rule renju --opening {rule} --games 4 --out {rule} --log")));
        ran.says(&[
            "4 of 4 games",
            &format!("{rule}: the opener scored"),
            "forfeits: none",
            "forfeits: none",
        ]);
        assert!(sandbox.read(&format!("{rule}/engines.log")).contains("> INFO max_moves 16"));
        let record =
            sente::Record::read(sandbox.read(&format!("{rule}/games/000001.sgf")).as_bytes()).unwrap();
        let play = sente::Play::from_record(&record).unwrap();
        assert_eq!((play.opening_rule(), play.due(), play.draw_limit()), (rule.parse().ok(), None, Some(16)));
        assert!(play.ending().is_some_and(sente::Ending::is_on_board));
    }
}

#[test]
fn an_engine_that_lacks_the_opening_rule_is_named_before_any_game() {
    let sandbox = Sandbox::new();
    for (rule, command) in [("swap2", "SWAP2BOARD"), ("soosyrv-8", "SOOSYRV8BOARD")] {
        let flags = format!("--rule renju --opening {rule} --nodes 100 {PATIENT} --out out");
        let cause = format!("mock-engine cannot play {rule}: it gave no valid answer to {command}");
        sandbox.refuses(&format!("match '{ENGINE}' {} {flags}", mock("sound")), &cause);
        sandbox.refuses(&format!("play --rule renju --opening {rule} --white {}", mock("sound")), &cause);
    }
    assert!(!sandbox.path("out").exists());
    sandbox.refuses(&sente_match("--opening taraguchi-10"), "needs renju");
    sandbox.write("plain.sh", "while read -r word _; do case $word in START) echo OK;; *BOARD*|DONE*) echo UNKNOWN $word;; esac; done");
    sandbox.refuses("match 'sh plain.sh' 'sh plain.sh' --opening swap2", "refusal: 'UNKNOWN SWAP2BOARD'");
}

#[test]
fn the_random_swap2_player_varies_its_openings_and_never_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", MOCK);
    let player = format!("\"'{}/scripts/random-swap2.sh' sh bot.sh sound\"", env!("CARGO_MANIFEST_DIR"));
    sandbox.ok(&format!("match {player} {player} --swap2 --games 6 --draw-after 8 {PATIENT}")).says(&[
        "6 different openings",
        "forfeits: none",
        "forfeits: none",
    ]);
}

#[test]
fn generated_openings_depend_on_the_seed_alone_and_can_be_played() {
    let sandbox = Sandbox::new();
    let openings = sandbox.ok("openings --size 12 --count 3 --nodes 300 --tolerance 30").text;
    assert_eq!(
        sandbox.ok("openings --size 12 --count 3 --nodes 300 --tolerance 30 --concurrency 3").text,
        openings
    );
    sandbox.write("openings", &openings);
    sandbox.ok(&sente_match("--size 12 --games 2 --openings openings")).says(&["12x12: 2 of 2 games"]);
}

#[test]
fn a_record_marks_the_stones_of_its_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", "h8i9c3");
    sandbox.ok(&mock_match("sound", "sound", "--games 1 --draw-after 6 --openings openings --out out"));
    assert!(sandbox.read("out/games/000001.sgf").contains("OS[3]"));
}

#[test]
fn draw_after_replaces_the_draw_of_renju() {
    // Stripes with no five and no foul on all but the last two rows.
    let names =
        (0..195).map(|at| (at % 15, at / 15)).map(|(x, y)| ((x / 2 + y) % 2, (b'a' + x) as char, y + 1));
    let (black, white): (Vec<_>, Vec<_>) = names.partition(|stone| stone.0 == 0);
    let stones = black.iter().zip(&white).flat_map(|(black, white)| [black, white]);
    let sandbox = Sandbox::new();
    sandbox.write("openings", stones.map(|(_, column, row)| format!("{column}{row}")).collect::<String>());
    for (flag, length) in [("", 200), ("--draw-after 204", 204), ("--draw-after 198", 198)] {
        let flags = format!(
            "--rule renju --games 1 --nodes 2000 --openings openings {flag} --out {length} {PATIENT}"
        );
        sandbox.ok(&format!("match '{ENGINE}' '{ENGINE}' {flags}")).says(&["1 draw\n"]);
        sandbox
            .ok(&format!("replay {length}/games/000001.sgf"))
            .says(&[&format!("of {length}"), "Result: draw"]);
    }
}

#[test]
fn black_with_only_forbidden_points_loses_without_a_forfeit() {
    let sandbox = Sandbox::new();
    sandbox.write("openings", ONLY_FOULS_LEFT);
    sandbox
        .ok(&mock_match("sound", "sound", "--rule renju --size 6x5 --games 1 --openings openings --out out"))
        .says(&["0 wins, 1 loss, 0 draws\n", "forfeits: none"]);
    assert!(sandbox.read("out/games/000001.sgf").contains("only forbidden points"));
}
