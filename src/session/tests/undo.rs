//! Undo and redo.

use super::*;

#[test]
fn a_move_is_undone_with_its_answer_and_redone_with_the_same() {
    let mut tab = Tab::new();
    tab.new_game("1", "freestyle", None);
    for (own, answer) in [("h8", "a15"), ("h9", "b15")] {
        tab.play(own);
        tab.find(tab.job.as_ref().unwrap().id, Finding::Acts(vec![Act::Point(point(answer))]));
    }
    tab.order("takeBack undo");
    assert!(tab.is_refused("undo") && tab.is_refused("takeBack"));
    let mut tab = tab.reloaded();
    tab.order("redo redo");
    assert_eq!((tab.position(), tab.job.is_none()), (&json!("h8a1h9b1"), true));
}

#[test]
fn taking_a_move_back_keeps_later_edits_and_can_be_redone() {
    let mut tab = Tab::new();
    tab.new_game("person", "freestyle", None);
    tab.play("h8 h9");
    tab.comment("mine");
    let before = tab.saved();
    tab.order("takeBack");
    assert!(tab.saved().ends_with("C[mine];B[hh])"));
    tab.order("redo");
    assert_eq!(tab.saved(), before);
}

#[test]
fn typing_one_comment_is_one_step() {
    let mut tab = Tab::with(GAME);
    ["好", "好棋", "好手"].into_iter().for_each(|text| tab.comment(text));
    tab.order("undo");
    assert!(tab.is_refused("undo") && !tab.saved().contains("C["));
    tab.order("redo");
    assert!(tab.saved().contains("C[好手]"));
}

#[test]
fn clearing_a_set_up_and_leaving_it_are_undone() {
    let mut tab = Tab::with(GAME);
    let stones = |tab: &Tab| tab.view()["position"]["stones"].as_array().unwrap().len();
    tab.order("setUp clear study undo");
    assert_eq!((stones(&tab), &tab.view()["mode"]), (0, &json!("setup")));
    tab.order("undo");
    assert_eq!(stones(&tab), 5);
}

#[test]
fn a_game_whose_moves_were_all_deleted_is_still_kept() {
    let mut tab = Tab::new();
    tab.new_game("person", "freestyle", None);
    tab.play("h8 h9 h10");
    tab.order("study first next delete");
    let table = tab.view()["table"].clone();
    tab.new_game("person", "freestyle", None);
    assert_eq!(tab.recent(), ["Black – White, freestyle, 0 moves (more to undo or redo)"]);
    tab.ask(json!({"type": "reopen", "table": table}));
    tab.order("undo resume");
    assert_eq!(tab.position(), "h8h9h10");
}

#[test]
fn no_step_is_applied_to_a_record_that_another_program_has_changed() {
    let mut tab = Tab::with(GAME);
    tab.play("a1");
    let table = serde_json::from_value(tab.view()["table"].clone()).unwrap();
    let sgf = tab.store.get_mut(&table).unwrap().get_mut("sgf").unwrap();
    *sgf = sgf.replace("PB[A]", "PB[Anna]");
    let mut tab = tab.reloaded();
    let before = tab.saved();
    assert!(tab.ask(json!({"type": "undo"})).contains("has changed"));
    assert_eq!(tab.saved(), before);
}
