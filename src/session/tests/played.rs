//! A game that was played stays as it was played.

use super::*;
use crate::game::Color;

#[test]
fn a_trial_after_the_end_is_a_variation_under_a_repeat_of_the_last_move() {
    let mut tab = Tab::with(GAME);
    let first = tab.saved();
    tab.play("a1");
    assert!(tab.saved().ends_with("RE[B+R];B[hh];W[ig];B[hi];W[hg](;B[gg])(;B[gg];W[ao]))"));
    tab.play("o1 a2 o3 a3 o5 a4 o7 a5");
    assert_eq!(Seen::in_game(&tab.saved()), Seen::in_game(GAME));

    let mut tab = Tab::with(&tab.saved());
    tab.order("first last next");
    assert_eq!(tab.view()["prompt"]["title"], "Black wins, as the record states");
    tab.order("below above below delete");
    assert_eq!(tab.saved(), first);
}

#[test]
fn playing_on_and_the_solvers_line_are_variations_too() {
    let mut tab = Tab::with(GAME);
    tab.order("solve");
    let win = task::Solved::Win { winner: Color::White, line: vec![point("a1"), point("a2")] };
    tab.find(tab.job.as_ref().unwrap().id, Finding::Solved(win));
    tab.order("showProof mainLine");
    tab.play_from_here();
    tab.play("b1 b2");
    tab.order("resign retry");
    tab.play("c1");
    let saved = tab.saved();
    let trials = "(;W[aa];B[ab])(;W[bo];B[bn]C[Black – White, from move 6: white resigns])(;W[co])))";
    assert!(saved.ends_with(&format!("(;B[gg]{trials}")), "{saved}");
    assert_eq!(Seen::in_game(&saved), Seen::in_game(GAME));
}

#[test]
fn a_promoted_line_has_no_result_and_the_game_gets_its_own_back_even_from_a_saved_file() {
    for (to_trial, to_game) in [("back", "last below"), ("last", "last back")] {
        let mut tab = Tab::with(GAME);
        tab.order(to_trial);
        tab.play("a1");
        let before = tab.saved();
        tab.order("promote");
        let promoted = Seen::in_game(&tab.saved());
        assert!(
            promoted.result.is_empty() && promoted.moves.last().unwrap().ends_with("[ao]"),
            "{promoted:?}"
        );
        let mut tab = Tab::with(&tab.saved());
        tab.order(to_game);
        tab.order("promote");
        assert_eq!(tab.saved(), before);
    }
}

#[test]
fn deleting_a_promoted_line_brings_the_game_back_and_deleting_a_move_of_the_game_promotes_nothing() {
    let mut tab = Tab::with(GAME);
    tab.order("back");
    tab.play("a1");
    tab.order("promote delete");
    assert_eq!(Seen::in_game(&tab.saved()), Seen::in_game(GAME));
    tab.play("a1");
    tab.order("above delete");
    assert!(tab.saved().ends_with("PW[B];B[hh];W[ig];B[hi](;W[hg])(;W[hg];B[ao]))"));
}

#[test]
fn a_live_game_ignores_what_is_tried_in_the_study_and_does_not_reverse_a_promote() {
    let mut tab = Tab::new();
    tab.new_game("person", "freestyle", None);
    tab.play("h8");
    tab.order("study");
    tab.play("a1");
    assert_eq!(Seen::in_game(&tab.saved()).moves, ["B[hh]"]);
    tab.order("promote resume");
    tab.play("h9");
    tab.order("resign");
    assert!(tab.saved().ends_with("PW[White];B[hh](;W[ao])(;W[hg]XP[W+R]))"));
    tab.order("study promote");
    assert!(tab.saved().ends_with("RE[W+R];B[hh](;W[hg])(;W[ao]))"));
}

#[test]
fn a_game_from_the_end_of_a_free_study_is_its_own_and_outlasts_a_second_attempt() {
    let mut tab = Tab::new();
    tab.new_game("none", "freestyle", None);
    tab.play("h8 h9");
    tab.play_from_here();
    tab.play("a1");
    tab.order("resign retry");
    tab.play("b1");
    assert!(tab.saved().ends_with("PB[Black]PW[White]RE[B+R]OS[2];B[hh];W[hg](;B[ao])(;B[bo]))"));
}

#[test]
fn an_attempt_keeps_its_players_and_result_in_a_comment_until_its_end_is_taken_back() {
    let mut tab = Tab::with(GAME);
    tab.play_from_here();
    tab.play("a1");
    let comment = |text| json!({"type": "comment", "moves": [], "text": text});
    let mut on_last_move = comment("mine");
    on_last_move["moves"] = ["h8", "i9", "h7", "h9", "g9", "a1"].map(coordinates).into();
    assert_eq!(tab.ask(on_last_move), "");
    for later_edit in ["", "later"] {
        tab.order("resign");
        tab = tab.reloaded();
        assert_eq!(tab.view()["tree"]["comment"], "mine\nBlack – White, from move 6: black resigns");
        tab.ask(comment(later_edit));
        tab.order("takeBack");
        assert!(tab.saved().ends_with(";W[ao]C[mine]))"), "{later_edit}");
    }
}
