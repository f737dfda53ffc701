//! A file of several games is one document.

use super::*;

#[test]
fn edits_last_across_games_and_restarts_and_are_saved_together() {
    let mut tab = Tab::with("(;B[aa])(;B[bb])(;B[cc])");
    tab.comment("one");
    tab.turn_to(3);
    tab.comment("three");
    tab.turn_to(2);
    let mut tab = tab.reloaded();
    assert_eq!(tab.position(), "b14");
    tab.turn_to(1);
    assert!(tab.saved().contains("C[one]"));
    let file = tab.saved_file();
    assert!(file.contains("C[one]\n;B[aa]") && file.contains("C[three]\n;B[cc]"), "{file}");
    assert_eq!(Seen::in_file(&file).len(), 3);
    tab.order("undo");
    assert_eq!(tab.view()["file"]["game"], 3, "an undo shows what it changes");
}

#[test]
fn games_that_were_only_viewed_push_no_own_game_out_of_the_recent_ones() {
    let mut tab = Tab::with(&"(;B[aa])".repeat(101));
    (2..=101).for_each(|game| assert_eq!(tab.turn_to(game), ""));
    assert_eq!(tab.recent(), ["file.sgf, 101 games"]);
    let viewed = tab.store.values().next().unwrap()[HEAD].clone();
    tab.comment("mine");
    let own = tab.store.values().next().unwrap()[HEAD].clone();
    let heads = (1..).zip(vec![viewed; 150].into_iter().chain([own])).map(|(table, head)| (table, 0, head));
    let listed = recent_games(heads);
    assert_eq!((listed.len(), listed[100].table), (101, 151));
}

#[test]
fn a_game_that_cannot_be_shown_is_named_and_passed_over() {
    let mut tab = Tab::with("(;B[aa];W[aa])(;B[bb])(;B[c])(;B[dd])(;B[ee];W[ee])");
    for (asked, shown, position, told) in
        [(2, 2, "b14", ""), (3, 4, "d12", "game 3: "), (3, 2, "b14", "game 3: ")]
    {
        assert_eq!(tab.turn_to(asked), "");
        assert_eq!((&tab.view()["file"]["game"], tab.position()), (&json!(shown), &json!(position)));
        assert!(tab.view()["prompt"]["detail"].as_str().unwrap_or_default().contains(told));
    }
    for (asked, told) in [(1, "game 1: move 2"), (5, "game 5: move 2"), (0, "1 to 5"), (6, "1 to 5")] {
        assert!(tab.turn_to(asked).contains(told), "{asked}");
        assert_eq!((&tab.view()["file"]["game"], tab.position()), (&json!(2), &json!("b14")));
    }
    assert_eq!(Seen::in_file(&tab.saved_file()).len(), 4);
}

#[test]
fn a_copy_that_lacks_anything_says_what_and_does_not_take_the_name_of_the_original() {
    for (rest, lacks) in [
        ("(;B[bb])", None),
        ("(;B[c])", Some("game 3")),
        ("(;B[bb](;W[cc])(;AW[dd];W[ee]))", Some("parts of game 3")),
        ("(;B[b", Some("the damaged end")),
    ] {
        let mut tab = Tab::with(&format!("(;B[aa])(;B[aa]){rest}"));
        tab.order("saveAll");
        assert_eq!(tab.last("download")["name"], lacks.map_or("file.sgf", |_| "file-incomplete.sgf"));
        let notice = lacks.map(|lacks| format!("file-incomplete.sgf lacks what cannot be read: {lacks}."));
        assert_eq!(tab.last("notice")["text"], json!(notice));
    }
}

#[test]
fn a_record_that_has_outgrown_the_limit_on_files_opens_again() {
    let mut tab = Tab::with(GAME);
    let table = serde_json::from_value(tab.view()["table"].clone()).unwrap();
    let sgf = tab.store.get_mut(&table).unwrap().get_mut("sgf").unwrap();
    *sgf = sgf.replace("PB[A]", &format!("PB[A]XX[{}]", "x".repeat(crate::record::MAX_BYTES)));
    assert_eq!(tab.reloaded().position(), tab.position());
}
