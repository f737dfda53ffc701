use crate::support::*;

const DOUBLE_THREE: &str = "f8a1g8o1h6a15h7o15";
/// White's j7 ignores a three, and black's o15 lets the win go.
const TWO_MISTAKES: &str = ";B[ca];W[hh];B[da];W[ii];B[ea];W[ji];B[oa]";

#[test]
fn a_proof_is_saved_and_verified_and_a_damaged_one_rejected() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pos", format!("{DOUBLE_THREE}m3m5"));
    sandbox
        .ok("solve game.pos 8 --proof proof.sgf --time-ms 60000 --memory-mb 1")
        .says(&["win\nblack plays ", " 1 "]);
    sandbox.ok("verify proof.sgf --rows top").says(&["verified: black wins", DOUBLE_THREE]);
    let proof = sandbox.read("proof.sgf");
    assert!(proof.contains("XV[2]"));
    let branch = proof
        .lines()
        .find(|line| line.starts_with("(;W[") && line.matches('(').count() == line.matches(')').count())
        .unwrap();
    sandbox.run("verify -", &proof.replacen(branch, "", 1)).exits(1).says(&["is not refuted"]);
    sandbox.ok("solve game.pos 8 --proof proof.sgf --nodes 100000");
    sandbox.refuses("solve h8 --proof proof.sgf", "nothing was written");
}

#[test]
fn solve_has_three_answers_and_each_names_the_side() {
    let sandbox = Sandbox::new();
    for (arguments, result, side) in [
        (format!("{DOUBLE_THREE} --nodes 100000"), "win", "black"),
        ("h8 --nodes 3000".to_owned(), "no threat win", "white"),
        (format!("{DOUBLE_THREE} --time-ms 0"), "unknown", "black"),
    ] {
        let answer = sandbox.ok(&format!("solve --json {arguments}")).json();
        assert_eq!([&answer["result"], &answer["to_move"]], [result, side]);
        sandbox.ok(&format!("solve {arguments}")).says(&[&format!("{result}\n"), side]);
    }
    sandbox.refuses("solve h8h8", "move 2 (h8): occupied");
    sandbox.refuses("solve h8 2", "only 1 moves");
    sandbox.refuses("solve a1a2b1b2c1c2d1d2e1", "already over (black wins)");
    sandbox.refuses(&format!("solve {DOUBLE_THREE}h8 --rule renju"), "already over (white wins");
    sandbox.run("solve", "").exits(2);
}

#[test]
fn a_puzzle_of_set_up_stones_is_solved_in_the_rows_that_it_was_given_in() {
    let sandbox = Sandbox::new();
    let puzzle = "--white-stones b2,c2,d2 --black-stones f2 --to-move white --rows bottom";
    sandbox.ok(
        "solve --white-stones b2,c2,d2,e2 --black-stones a2 --to-move white --rows bottom --proof five.sgf",
    )
    .says(&["white plays f2\n"]);
    assert!(sandbox.read("five.sgf").contains("XV[2]XM[0]\n\n;W[fn]"));
    sandbox.ok("verify five.sgf").says(&["white wins", "5 set-up stones"]);
    sandbox.write("four.sgf", "(;GM[4]SZ[15]RU[freestyle]XV[2]XM[0]AW[bn][cn][dn]AB[an]PL[W];W[en])");
    sandbox.refuses("verify four.sgf --rows bottom", "after e2: the defence f2 is not refuted");
    assert_eq!(sandbox.ok(&format!("analyse {puzzle} --nodes 500 --json")).json()["to_move"], "white");
    let open_three = "(;GM[4]SZ[15]AB[fb][gb][hb]PL[W];W[])";
    sandbox.run("solve - --rows bottom --proof pass.sgf", open_three).exits(0).says(&["black plays ", "14 "]);
    sandbox
        .ok("verify pass.sgf")
        .says(&["3 set-up stones (black on f14 g14 h14) and pass, with white moving first"]);
}

#[test]
fn analysis_deepens_and_counts_mirror_images_as_one_move() {
    let sandbox = Sandbox::new();
    sandbox.ok("analyse h8h9h10h7 --depth 2 --lines 2").says(&[
        "black to move",
        "depth 1",
        "  2. ",
        "depth 2",
        "Mirror",
    ]);
    let result = sandbox.ok("analyse h8h9h10h7 --nodes 4000 --lines 4 --json").json();
    let lines = result["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 4);
    for line in lines {
        let name = line["move"].as_str().unwrap();
        let image = format!("{}{}", char::from(b'a' + b'o' - name.as_bytes()[0]), &name[1..]);
        assert!(
            image == name || line["mirrors"][0] == image && lines.iter().all(|other| other["move"] != image)
        );
        assert_eq!(line["line"][0], name);
    }
    assert!(
        lines.is_sorted_by_key(|line| std::cmp::Reverse((1000.0 * line["chance"].as_f64().unwrap()) as u32))
    );
}

#[test]
fn a_won_line_is_shown_down_to_the_five() {
    let best = &Sandbox::new().ok("analyse f2a9g2a11h2a13 --lines 1 --nodes 1000 --json").json()["lines"][0];
    assert_eq!((best["win_in"].as_u64(), best["line"].as_array().unwrap().len()), (Some(3), 3));
}

#[test]
fn a_review_writes_a_table_a_record_and_a_page_in_which_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", format!("(;PB[</script><img src=x>]{TWO_MISTAKES}C[hmm])"));
    sandbox.ok("review game.sgf --nodes 2000 --html").says(&[
        "   6 white  j7",
        "blunder     better: ",
        "   7 black  o15",
        "win in 3",
        "missed win",
        "\nSummary for black (</script><img src=x>): 4 moves",
        "1 missed win",
        "\nSummary for white: 3 moves",
    ]);
    sandbox.ok("replay game.review.sgf").says(&["hmm", "best alternative", "missed win"]);
    assert!(sandbox.read("game.review.sgf").contains("C[better line: win in 3];W["));
    let page = sandbox.read("game.review.html");
    assert!(page.contains("\\u003c/script>") && !page.contains("<img") && !page.contains("http"));
    sandbox.refuses("review game.sgf --out game.sgf", "would be overwritten");
}

#[test]
fn a_review_takes_every_game_from_the_move_asked_for_and_gets_past_a_bad_one() {
    let sandbox = Sandbox::new();
    let foul = "(;RU[renju];B[fh];W[aa];B[gh];W[oa];B[hf];W[ao];B[hg];W[oo];B[hh])";
    sandbox.write("games.sgf", format!("(;PW[a\u{1}b]{TWO_MISTAKES})(;B[hh];W[hh]){foul}"));
    let ran = sandbox.run("review games.sgf --from 7 --nodes 1000 --json --html page.html --rows bottom", "");
    let review = ran.exits(1).says(&["game 2", "occupied", "1 of the 3 games"]).json();
    let [first, third] = &review["games"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!([&first["moves"][0]["move"], &first["moves"][0]["mark"]], ["o15", "missed win"]);
    assert_eq!([&first["summary"]["white"]["moves"], &first["summary"]["black"]["worst_move"]], [0, 7]);
    assert_eq!([&third["game"], &third["moves"][2]["number"], &third["moves"][2]["loss_in"]], [3, 9, 1]);
    assert_eq!(review["files"], serde_json::json!(["games.review.sgf", "page.html", "page-3.html"]));
    assert_eq!(sandbox.read("games.review.sgf").matches("Reviewed by Sente").count(), 2);
    sandbox.ok("review games.sgf --game 3 --from 9 --nodes 500").says(&["Wrote games-3.review.sgf"]);
}

#[test]
fn a_pasted_game_with_a_pass_is_reviewed() {
    let sandbox = Sandbox::new();
    sandbox.run("review - --nodes 1000", "(;GM[4]AB[fb][gb][hb]PL[W];W[];B[ib])").exits(0).says(&[
        "   1 white  pass",
        "   2 black  i14     win in 3",
        "Wrote game.review.sgf",
    ]);
}

#[test]
fn a_review_takes_several_files() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("old")).unwrap();
    sandbox.write("a.sgf", "(;B[hh])(;B[aa])");
    sandbox.write("old/a.sgf", "(;B[bb])");
    let review = sandbox.ok("review a.sgf old/a.sgf --nodes 10 --json").json();
    assert_eq!(review["files"], serde_json::json!(["a.review.sgf", "a.review-2.sgf"]));
    assert_eq!([&review["games"][1]["file"], &review["games"][2]["file"]], ["a.sgf", "old/a.sgf"]);
    sandbox.ok("review a.sgf old/a.sgf --nodes 10 --out all.sgf --html all.html").says(&[
        "a.sgf: Game 2 of 2",
        "old/a.sgf: Game 1 of 1",
        "all.sgf",
        "all.html",
        "all-2.html",
        "all-3.html",
    ]);
    assert_eq!(sandbox.read("all.sgf").matches("Reviewed by Sente").count(), 3);
    sandbox.refuses("review h8 i9", "put its moves in quotes");
}

#[test]
fn every_answer_names_its_rule_which_for_a_library_is_renju() {
    let sandbox = Sandbox::new();
    // Black's h8 would make two fours.
    sandbox.ok("convert 'e8 d8 f8 h4 g8 a1 h5 a3 h6 o1 h7 o3' study.lib");
    for (flag, rule, wins) in [("", "renju", false), ("--rule freestyle", "freestyle", true)] {
        let answer = sandbox.ok(&format!("solve study.lib --nodes 300 --json {flag}")).json();
        assert_eq!([&answer["rule"], &answer["rows"]], [rule, "bottom"]);
        assert_eq!(answer["line"][0] == "h8", wins, "{answer}");
        for command in ["solve", "analyse", "review --from 12"] {
            sandbox
                .ok(&format!("{command} study.lib --nodes 10 {flag}"))
                .says(&[&format!("in {rule} on 15x15")]);
        }
    }
}

#[test]
fn a_lost_position_is_called_so_and_its_proof_is_saved_only_for_the_named_winner() {
    let (sandbox, lost) = (Sandbox::new(), format!("solve {DOUBLE_THREE}h8 --nodes 100000 --proof p.sgf"));
    sandbox.ok(&lost).says(&["loss\nblack wins whatever white plays"]);
    assert!(!sandbox.path("p.sgf").exists());
    let answer = sandbox.ok(&format!("{lost} --for black --json")).json();
    assert_eq!([&answer["result"], &answer["side"], &answer["to_move"]], ["win", "black", "white"]);
    sandbox.ok("verify p.sgf").says(&["black wins", "by h8"]);
}

#[test]
fn solve_says_whether_its_limit_was_reached() {
    let sandbox = Sandbox::new();
    let is_limited =
        |arguments: &str| sandbox.ok(&format!("solve --json {arguments}")).json()["limit_reached"].as_bool();
    assert_eq!(is_limited("h8i9 --nodes 99"), Some(true));
    assert_eq!(is_limited(&format!("{DOUBLE_THREE} --nodes 100000")), Some(false));
    assert_eq!(is_limited("--white-stones b1c1d1e1 --to-move black --nodes 100000"), Some(false));
    sandbox.ok("solve h8i9 --nodes 99").says(&["within the limit"]);
}

#[test]
fn each_of_up_to_twenty_games_gets_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("three.pos", "a1a2b1b2c1c2d1d2\na1a2b1b2c1c2d1d2e1\na1\n");
    sandbox.write("many.sgf", "(;B[hh])".repeat(21));
    for command in ["solve --nodes 100", "analyse --nodes 100"] {
        let ran = sandbox
            .run(&format!("{command} three.pos --json"), "")
            .exits(1)
            .says(&["game 2 is already over"]);
        let lines: Vec<serde_json::Value> = ran.text.lines().flat_map(serde_json::from_str).collect();
        let describe = |line: &serde_json::Value| {
            format!("{} {} {}", line["game"], line["to_move"], line["error"].is_string())
        };
        assert_eq!(
            lines.iter().map(describe).collect::<Vec<_>>(),
            ["1 \"black\" false", "2 null true", "3 \"white\" false"]
        );
        sandbox.ok(&format!("{command} three.pos 1")).says(&["Game 1 of 3", "Game 2 of 3", "Game 3 of 3"]);
        sandbox.refuses(&format!("{command} many.sgf"), "--game");
        assert_eq!(sandbox.ok(&format!("{command} many.sgf --game 21 --json")).json()["game"], 21);
    }
    sandbox.refuses("solve three.pos --proof proof.sgf", "--game");
    sandbox.ok("play --load many.sgf").says(&["it holds 21 games", "--game"]);
}

#[test]
fn a_review_does_not_blame_a_prescribed_opening() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", format!("(;OS[6]{TWO_MISTAKES})"));
    let first = |flag| {
        sandbox.ok(&format!("review game.sgf --nodes 100 --json {flag}")).json()["games"][0]["moves"][0]["number"].clone()
    };
    assert_eq!([first(""), first("--from 1")], [7, 1]);
    assert!(sandbox.read("game.review.sgf").contains("OS[6]"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_does_not_replace_the_whole_one() {
    use std::io::{BufRead, BufReader};

    use nix::sys::signal::{Signal, kill};

    let sandbox = Sandbox::new();
    // Their tables are more than a pipe holds, so the signal is sent before the review ends.
    sandbox.write("games.sgf", "(;SZ[5]PB[@];B[cc])".replace('@', &"a".repeat(100_000)).repeat(4));
    sandbox.ok("review games.sgf --nodes 1");
    let whole = sandbox.read("games.review.sgf");
    let mut child = sandbox.start("review games.sgf --nodes 1", "");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "Game 1 of 4");
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    let last = lines.last().unwrap();
    let is_interrupted = !child.wait().unwrap().success();
    assert_eq!(last, if is_interrupted { "Wrote games.review-2.sgf" } else { "Wrote games.review.sgf" });
    assert_eq!(sandbox.read("games.review.sgf"), whole);
}
