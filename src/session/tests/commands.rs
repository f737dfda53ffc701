//! Commands in, and effects out.

use super::*;

#[test]
fn a_bad_command_or_file_is_refused_and_changes_nothing() {
    let mut tab = Tab::new();
    tab.new_game("person", "renju", None);
    tab.play("f8 a1 g8 a3 h6 a5 h7 a7");
    let before = tab.view()["position"].clone();
    assert_eq!(tab.click("h8"), "h8 is forbidden (double three)");
    assert_eq!(tab.click("a1"), "a1 is occupied");
    assert!(tab.ask(json!({"type": "point", "point": {"x": 99, "y": 0}})).contains("off the board"));
    assert!(tab.ask(json!({"type": "fly"})).contains("fly"));
    assert!(
        tab.ask(json!({"type": "comment", "moves": [], "text": "x".repeat(1_000_000)})).contains("limit")
    );
    assert!(tab.new_game("person", "caro", Some("soosyrv-8")).contains("needs renju"));
    assert!(tab.open(Some("cut.sgf"), "(;GM[4];B[hh];W[h").starts_with("cut.sgf: "));
    assert!(tab.open(None, "h8 h9 h9").contains("move 3 (h9)"));
    assert_eq!(tab.view()["position"], before);
}

#[test]
fn a_burst_of_commands_is_kept_and_then_shown_once() {
    let mut session = Session::new(Settings::default(), 1);
    let commands = [json!({"type": "study"}), json!({"type": "pass"}), json!({"type": "pass"})];
    let effects: Vec<Effect> =
        commands.iter().flat_map(|command| session.handle(Event::Command(command.to_string()))).collect();
    assert!(effects.iter().all(|effect| matches!(effect, Effect::Work(_) | Effect::Book(_))));
    let kept = |effects: Vec<Effect>| match &effects[..] {
        [Effect::Keep { parts, .. }, Effect::Send(Message::View(_))] => {
            parts.iter().map(|(name, _)| name.clone()).collect()
        }
        _ => Vec::new(),
    };
    assert_eq!(kept(session.handle(Event::Idle)), ["undo", "sgf", "json"]);
    assert!(session.handle(Event::Idle).is_empty());
    session.handle(Event::Command(json!({"type": "step", "to": "back"}).to_string()));
    assert_eq!(kept(session.handle(Event::Idle)), ["json"]);
}

#[test]
fn no_view_is_shown_while_a_table_is_being_loaded() {
    let mut session = Session::new(Settings::default(), 1);
    assert!(matches!(
        session.handle(Event::Command(json!({"type": "join"}).to_string()))[..],
        [Effect::Join(None)]
    ));
    assert!(session.handle(Event::Idle).is_empty());
    session.handle(Event::Loaded(Ok(Loaded::Nothing)));
    assert!(matches!(session.handle(Event::Idle).last(), Some(Effect::Send(Message::View(_)))));
}

#[test]
fn the_computers_move_counts_only_for_the_job_that_is_still_wanted() {
    let mut tab = Tab::new();
    tab.new_game("1", "freestyle", None);
    tab.play("h8");
    let given_up = tab.job.clone().unwrap();
    assert_eq!(tab.click("a1"), "it is not your turn");
    assert_eq!(tab.job.as_ref().unwrap().id, given_up.id, "the same task is left to run");
    tab.order("takeBack");
    assert!(tab.job.is_none());
    tab.play("h8");
    tab.find(given_up.id, Finding::Acts(vec![Act::Point(point("a1"))]));
    assert_eq!(tab.position(), "h8");

    let job = tab.job.clone().unwrap();
    tab.find(job.id, TaskRunner::default().run(&job, &mut ()));
    assert_eq!(tab.view()["position"]["stones"].as_array().unwrap().len(), 2);
    assert!(tab.job.is_none());
}

#[test]
fn a_failing_store_is_told_until_it_recovers_and_then_gets_the_whole_table() {
    let mut tab = Tab::new();
    tab.new_game("person", "freestyle", None);
    tab.is_store_full = true;
    tab.play("h8");
    assert_eq!(tab.last("storeFault")["cause"], "full");
    tab.play("h9");
    assert!(tab.last("storeFault").is_null());
    tab.is_store_full = false;
    tab.order("study");
    assert_eq!(tab.last("storeFault"), &json!({"type": "storeFault", "cause": null}));
    assert_eq!(tab.reloaded().position(), "h8h9");
}

#[test]
fn a_saved_game_has_its_opening_and_its_resignation() {
    let mut tab = Tab::new();
    tab.new_game("person", "standard", Some("swap2"));
    tab.play("h8 a1 i8");
    tab.ask(json!({"type": "choose", "step": "black"}));
    assert_eq!(tab.view()["prompt"]["detail"], "Player 2 swapped to black.");
    tab.order("resign");
    let saved = tab.saved();
    assert!(saved.contains("PB[Player 2]PW[Player 1]RE[B+R]OS[3]XO[swap2 h8 a15 i8 black]"), "{saved}");
    tab.order("takeBack");
    assert!(!tab.saved().contains("RE["));
}

#[test]
fn playing_on_from_a_study_leaves_its_names_result_and_main_line_alone() {
    let mut tab = Tab::new();
    tab.open(Some("game.sgf"), "(;GM[4]PB[engine-a]RE[B+R];B[hh];W[hg])");
    tab.ask(json!({"type": "step", "to": "back"}));
    let mut terms = tab.view()["settings"]["terms"].clone();
    terms["opponent"] = "person".into();
    tab.ask(json!({"type": "playFromHere", "terms": terms}));
    tab.play("h9");
    tab.order("takeBack");
    tab.play("a1");
    tab.order("resign");
    let saved = tab.saved();
    assert!(
        saved.ends_with(
            "PB[engine-a]RE[B+R];B[hh](;W[hg])(;W[ao]C[Black – White, from move 2: black resigns]))"
        ),
        "{saved}"
    );
}

#[test]
fn a_change_of_the_rule_alone_keeps_the_moves() {
    let mut tab = Tab::new();
    tab.open(None, "f8 a1 g8 a3 h6 a5 h7 a7");
    tab.order("setUp");
    tab.ask(json!({"type": "arrange", "turn": "black", "rule": "renju"}));
    tab.order("finishSetUp");
    assert_eq!(tab.position(), "f8a1g8a3h6a5h7a7");
    assert_eq!(tab.click("h8"), "h8 is forbidden (double three)");
}

#[test]
fn a_review_comments_on_the_mistakes_as_the_command_line_does_and_only_once() {
    let mut tab = Tab::new();
    tab.open(None, "(;AB[aa][ba][ca][da]AW[ac][bc][cc][dc]PL[B];B[oo];W[ec])");
    let mut review = || {
        tab.order("review");
        let job = tab.job.clone().unwrap();
        tab.find(job.id, TaskRunner::default().run(&job, &mut ()));
        tab.saved()
    };
    let once = review();
    assert!(once.contains("missed win]BM[1];W[ec])(;B[ea]C[better line: win in 1])"), "{once}");
    assert_eq!(review(), once);
}

#[test]
fn the_games_before_the_damage_in_a_file_can_be_opened() {
    let mut tab = Tab::new();
    assert_eq!(tab.open(Some("cut.sgf"), "(;B[hh])(;B[aa])(;B[h"), "");
    assert!(tab.view()["prompt"]["detail"].as_str().unwrap().contains("rest cannot be read"));
    tab.ask(json!({"type": "otherGame", "game": 2}));
    assert_eq!((tab.position(), &tab.view()["file"]["games"]), (&json!("a15"), &json!(2)));
}

#[test]
fn after_every_random_command_a_reload_brings_back_what_was_shown() {
    let (mut tab, mut rng) = (Tab::new(), fastrand::Rng::with_seed(1));
    let plain = "pass resume retry takeBack undo redo resign study mainLine promote delete stop setUp clear finishSetUp";
    for opening in [None, Some("swap2"), Some("soosyrv-8"), Some("taraguchi-10")].repeat(4) {
        tab.new_game("person", "renju", opening);
        for _ in 0..80 {
            let point = json!({"x": rng.u8(6..9), "y": rng.u8(5..10)});
            tab.ask(match rng.u8(..10) {
                0..2 => json!({"type": rng.choice(plain.split(' ').collect::<Vec<_>>())}),
                2 => json!({"type": "step", "to": rng.choice(["first", "back", "next", "last", "above", "below"])}),
                3 => json!({"type": "choose", "step": rng.choice(["black", "white", "two-more", "ten-offers", "2"])}),
                4 => json!({"type": "put", "point": point, "color": "white"}),
                _ => json!({"type": "point", "point": point}),
            });
            let reloaded = tab.reloaded();
            for part in ["table", "mode", "names", "position", "input", "prompt", "tree", "refused"] {
                assert_eq!(reloaded.view()[part], tab.view()[part], "{opening:?}");
            }
        }
    }
}

#[test]
fn a_second_answer_to_the_same_view_does_nothing() {
    fn twice(tab: &mut Tab, mut command: Value) {
        command["answers"] = tab.view()["revision"].clone();
        assert_eq!([tab.ask(command.clone()), tab.ask(command)], ["", ""]);
    }
    let mut tab = Tab::new();
    tab.new_game("person", "renju", Some("soosyrv-8"));
    tab.play("h8 h9 h10");
    tab.ask(json!({"type": "choose", "step": "white"}));
    tab.play("h7");
    tab.ask(json!({"type": "choose", "step": "1"}));
    tab.ask(json!({"type": "choose", "step": "black"}));
    twice(&mut tab, json!({"type": "point", "point": coordinates("g9")}));
    assert!(tab.view()["prompt"]["title"].as_str().unwrap().contains("keep one"));

    tab.new_game("person", "freestyle", None);
    tab.play("h8 h9 h10");
    for (kind, after) in [("pass", 4), ("takeBack", 3), ("undo", 2), ("redo", 3), ("delete", 2)] {
        twice(&mut tab, json!({"type": kind}));
        assert_eq!(tab.view()["tree"]["cursor"], after, "{kind}");
    }
    let answers = tab.view()["revision"].clone();
    for name in ["a1", "a2"] {
        tab.ask(json!({"type": "point", "point": coordinates(name), "answers": answers}));
    }
    assert_eq!(tab.position(), "h8h9a1a2", "a quick hand need not wait");
}

#[test]
fn a_hidden_tab_rests_from_analysis_and_still_answers_a_move() {
    let mut tab = Tab::with(GAME);
    for hidden in [true, false, true] {
        tab.ask(json!({"type": "hidden", "hidden": hidden}));
        assert_eq!(tab.job.is_none(), hidden);
    }
    tab.new_game("1", "freestyle", None);
    tab.play("h8");
    assert!(tab.job.is_some());
}

#[test]
fn a_second_tab_says_that_it_has_a_copy_and_stores_only_the_settings_that_it_changes() {
    let mut first = Tab::with(GAME);
    let mut second = first.second();
    assert_eq!([&first.view()["isCopy"], &second.view()["isCopy"]], [false, true]);
    first.ask(json!({"type": "settings", "settings": {"lines": 10}}));
    second.settings = first.settings;
    second.ask(json!({"type": "settings", "settings": {"numbers": true}}));
    assert_eq!((second.settings.lines, second.settings.numbers), (10, true));
}

#[test]
fn a_review_knows_the_opening_of_a_saved_game() {
    let mut tab = Tab::new();
    tab.new_game("person", "standard", Some("swap2"));
    tab.play("h8 a1 i8");
    tab.ask(json!({"type": "choose", "step": "black"}));
    tab.play("g8 i9 j10");
    let released = include_str!("../../../tests/fixtures/board-1/301962526.sgf");
    for (file, stones) in [(tab.saved().as_str(), 3), (released, 5)] {
        let mut tab = Tab::with(file);
        tab.order("review");
        assert!(
            matches!(*tab.job.unwrap().task, task::Task::Review { prescribed, .. } if prescribed == stones)
        );
    }
}

#[test]
fn the_better_move_is_marked_where_it_could_have_been_played() {
    let mut tab = Tab::with("(;AB[aa][ba][ca][da]AW[ac][bc][cc][dc]PL[B];B[oo];W[ec])");
    tab.order("review");
    let job = tab.job.clone().unwrap();
    tab.find(job.id, TaskRunner::default().run(&job, &mut ()));
    tab.order("back");
    assert!(tab.view()["review"]["better"].is_null());
    tab.order("back");
    assert_eq!(tab.view()["review"]["better"], coordinates("e15"));
    assert_eq!(tab.view()["review"]["verdict"], "For black, ✓ e15 is better than o1.");
}
