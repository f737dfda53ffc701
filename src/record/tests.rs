use super::*;
use crate::game::testing::{game, point, points, random_game};

fn parse(text: &str) -> Result<Vec<Record>> {
    parse_records(text, Assumed::default())
}

fn fault(text: &str) -> String {
    format!("{:#}", parse(text).and_then(|records| records[0].replay().map(drop)).unwrap_err())
}

#[test]
fn moves_survive_every_format_and_everything_survives_sgf() {
    let mut rng = fastrand::Rng::with_seed(15);
    let awkward = ["", "a]b\\", "(;B[aa])", "黑 方", "7", "8,8,1", "Piskvorky 9x9", "<script>"];
    for rule in Rule::ALL.repeat(20) {
        let size = Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap();
        let names = [0, 1].map(|_| rng.choice(awkward).unwrap().to_owned());
        let mut record = Record::of(&random_game(&mut rng, rule, size, 30), names);
        for entry in &mut record.moves {
            (entry.milliseconds, entry.comment) =
                (rng.bool().then(|| rng.u64(1..9999)), rng.choice(awkward).unwrap().to_owned());
        }
        assert_eq!(parse(&Format::Sgf.write(&record)).unwrap(), [record.clone()]);
        for format in [Format::Psq, Format::Pos] {
            let read = parse(&format.write(&record)).unwrap();
            assert_eq!((read.len(), read[0].points()), (1, record.points()));
        }
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    for text in [
        "Club night (round 2)\r\n\r\n(;gm[4]SiZe[15]\r\n ;b[HH] ;W [ig]C[x\\]y](;B[fj])(;B[aa]))\r\nthe end",
        "My best game\n piskvorky 15 x 15, 11:11, 0 \n\n8, 8, 0\n9,7,412\r6,10\nann\nbob\n-1\n2,League_A\n",
        "Opening study\n# black first\n H8 I7, F10  # so far\n",
        "h8\ni7\nf10\n",
    ] {
        let records = parse(text).unwrap();
        assert_eq!((records.len(), records[0].points()), (1, points("h8i7f10")), "{text}");
    }
}

#[test]
fn in_psq_the_second_player_may_have_begun() {
    assert_eq!(parse("Piskvorky 20x20, 0:4, 1\n10,10,5\nann\nbob\n0").unwrap()[0].names, ["bob", "ann"]);
}

#[test]
fn a_bad_record_names_the_place_and_the_cause() {
    for (text, cause) in [
        ("(;GM[4]\n;B[hh];B[ii])", "game 1: line 2, move 2: it is white's turn"),
        ("(;GM[4];B[hh];W[hh])", "move 2 (h8): occupied"),
        ("(;SZ[9];B[jj])", "move 1 (j10): off the board"),
        ("(;B[h])", "move 1: \"h\" is not a point"),
        ("(;B[hh])\n(;B[hh", "game 2: line 2: the value of B has no closing bracket"),
        ("(;GM[1];B[hh])", "not a game of gomoku"),
        ("(;AB[hh])", "set-up stones"),
        ("(;RU[pente];B[hh])", "--rule"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0\n", "line 3, move 2: this is not a move"),
        ("Piskvorky 15x15\n8,8,0\noops\n9,9,0\n", "line 3, move 2: this is not a move"),
        ("Piskvorky 15x15\n8;8;0\n", "line 2, move 1: this is not a move"),
        ("hh8i9j10\nh8", "line 1: move 1"),
        ("Piskvorky 40x40\n", "line 1: each side"),
        ("h8i7\nh8ii7", "line 2: move 2"),
        ("h8t20", "move 2 (t20): off the 15x15 board; give the size with --size"),
        ("just words", "holds no game"),
    ] {
        assert!(fault(text).contains(cause), "{text}: {}", fault(text));
    }
}

#[test]
fn nesting_is_limited_but_a_long_side_line_is_harmless() {
    let nested = |depth: usize| "(;".repeat(depth) + &")".repeat(depth);
    assert!(parse(&nested(1000)).is_ok());
    assert!(fault(&nested(1001)).contains("nested over 1000 deep"));
    assert_eq!(parse(&format!("(;(;B[hh])({}))", ";".repeat(200_000))).unwrap()[0].extras, ["variations"]);
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = fastrand::Rng::with_seed(16);
    let record = Record::of(&game(Rule::Renju, "h8i7f10a1o15"), ["é".into(), "b".into()]);
    let mut accepted = 0;
    for format in [Format::Sgf, Format::Psq, Format::Pos].repeat(2000) {
        let mut chars: Vec<char> = format.write(&record).chars().collect();
        let at = rng.usize(..chars.len());
        chars[at] = rng.choice("()[];\\,-09az\né黑".chars().collect::<Vec<_>>()).unwrap();
        let records = parse(&chars.into_iter().collect::<String>()).unwrap_or_default();
        accepted += records.iter().filter(|record| record.replay().is_ok()).count();
    }
    assert!((500..5000).contains(&accepted), "{accepted}");
}

#[test]
fn a_last_move_that_is_a_foul_loses_the_game() {
    let replayed =
        parse("(;RU[4];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh])").unwrap()[0].replay().unwrap();
    assert_eq!(replayed.ending(), "white wins, as black's h8 is forbidden (double three)");
}

#[test]
fn openings_are_read_in_both_forms() {
    let read =
        |text| parse_openings(text, Rule::Freestyle, Size::STANDARD).map_err(|error| format!("{error:#}"));
    assert_eq!(
        read("Openings 2026\n0,0, 1,-1, -2,2\r\n\nH8i7f10\n-7,7"),
        Ok(vec![points("h8i7f10"), points("h8i7f10"), vec![point("a15")]])
    );
    assert_eq!(read("0,0\n0,0, 8,0"), Err("line 2: move 2 (8,0): off the board".into()));
    assert_eq!(read("0,0, 1"), Err("line 1: the last move lacks its second offset".into()));
    assert_eq!(read(",,,\n0,0,,\n;;"), Ok(vec![points("h8")]));
    assert_eq!(read("NaN,0, 1,-1\n0,0").map_err(|error| error.starts_with("line 1")), Err(true));
    assert_eq!(read("h8h8"), Err("line 1: move 2 (h8): occupied".into()));
}

#[test]
fn every_rule_has_built_in_openings_and_none_mirrors_another() {
    for (rule, size) in Rule::ALL
        .map(|rule| (rule, Size::STANDARD))
        .into_iter()
        .chain([(Rule::Freestyle, Size::new(20, 20).unwrap())])
    {
        let distinct: std::collections::HashSet<_> =
            builtin_openings(rule, size).unwrap().iter().map(|opening| canonical(opening, size)).collect();
        assert_eq!(distinct.len(), 50, "{rule}");
    }
}
