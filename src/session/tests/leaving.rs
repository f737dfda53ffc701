//! No way of leaving a game loses it unasked.

use super::*;

/// A game, and every way to leave it. The store fails only now, so nothing has warned of it yet.
fn with_each_way_out(check: impl Fn(Tab, Value)) {
    for way in ["newGame", "open", "reopen", "finishSetUp"] {
        let mut tab = Tab::with(GAME);
        let earlier = tab.view()["table"].clone();
        tab.new_game("person", "freestyle", None);
        tab.play("h8");
        tab.is_store_full = true;
        let mut queued = vec![json!({"type": "point", "point": coordinates("h9")})];
        if way == "finishSetUp" {
            queued.extend([json!({"type": "setUp"}), json!({"type": "clear"})]);
            queued.push(json!({"type": "put", "point": coordinates("a1"), "color": "black"}));
        }
        queued.iter().for_each(|command| tab.feed(Event::Command(command.to_string())));
        tab.feed(Event::Upload("c3".into()));
        let terms = terms("person", "renju", None);
        let command = json!({"type": way, "terms": terms, "options": {}, "table": earlier});
        assert_eq!(tab.ask(command.clone()), "");
        assert!(!tab.last("confirmLeaving").is_null() && tab.position() == "h8h9", "{way}");
        check(tab, command);
    }
}

#[test]
fn a_game_that_cannot_be_stored_is_left_only_once_the_user_agrees() {
    with_each_way_out(|mut tab, _| {
        let table = tab.view()["table"].clone();
        assert!(tab.saved().ends_with(";B[hh];W[hg])"));
        assert_eq!(tab.ask(json!({"type": "leave", "agreed": true})), "");
        assert!(tab.view()["table"] != table && tab.position() != "h8h9");
    });
}

#[test]
fn staying_holds_when_the_store_recovers_and_then_leaving_needs_no_question() {
    with_each_way_out(|mut tab, way_out| {
        tab.is_store_full = false;
        for agreed in [false, true] {
            tab.ask(json!({"type": "leave", "agreed": agreed}));
            assert_eq!([tab.position(), tab.reloaded().position()], ["h8h9"; 2]);
        }
        if way_out["type"] == "finishSetUp" {
            tab.order("undo");
        }
        tab.feed(Event::Upload("c3".into()));
        assert_eq!(tab.ask(way_out), "");
        assert!(tab.last("confirmLeaving").is_null() && tab.position() != "h8h9");
    });
}

#[test]
fn an_empty_board_is_left_without_a_question() {
    let mut tab = Tab::new();
    tab.is_store_full = true;
    assert_eq!(tab.open(None, "h8"), "");
    assert_eq!(tab.position(), "h8");
}
