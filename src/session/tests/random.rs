//! Seeded random sessions, with reloads, restarts and second tabs.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::task::{Solved, Task};
use super::*;
use crate::eval::Score;
use crate::game::{Game, Point};
use crate::play::Play;
use crate::record::Record;
use crate::search::Line;
use crate::study::{Judgement, Mark};

const SESSIONS: u64 = 90;
const COMMANDS: usize = 120;
const PLAIN: &str = "pass resume resume retry takeBack resign study study mainLine promote promote delete undo undo redo \
    hint review solve defend showProof stop setUp clear finishSetUp";

fn start(seed: u64) -> Tab {
    let mut tab = Tab::new();
    let refusal = match seed % 6 {
        0 => tab.open(None, GAME),
        1 => tab.open(
            None,
            &format!("{GAME}(;PB[C]RE[0];B[gg]C[好](;W[hh])(;W[hi];B[ii]))(;AB[hh]PB[D]RE[W+T])"),
        ),
        2 => tab.open(None, "h8 i9 g7"),
        3 => tab.new_game("person", "renju", Some("swap2")),
        4 => tab.new_game("1", "freestyle", None),
        _ => tab.new_game("person", "freestyle", None),
    };
    assert_eq!(refusal, "");
    tab
}

/// The points are few, so that lines meet and fives are made.
fn any_point(rng: &mut Rng) -> Point {
    Point::new(rng.usize(6..9), rng.usize(5..10))
}

fn any_command(tab: &Tab, rng: &mut Rng) -> Value {
    let opponent = rng.choice(["person", "1"]).unwrap();
    match rng.u8(..20) {
        0..7 => json!({"type": rng.choice(PLAIN.split_whitespace().collect::<Vec<_>>())}),
        7..10 => {
            json!({"type": "step", "to": rng.choice(["first", "back", "back", "next", "last", "above", "below"])})
        }
        10 => json!({"type": "playFromHere", "terms": terms(opponent, "freestyle", None)}),
        11 => json!({"type": "comment", "moves": [], "text": rng.choice(["", "a]\\", " 好\r\n\t", "5ms"])}),
        12 if tab.view()["file"].is_null() => {
            json!({"type": "choose", "step": rng.choice(["black", "two-more"])})
        }
        12 => json!({"type": "otherGame", "game": rng.u8(1..4)}),
        _ if tab.view()["mode"] == "setup" => {
            json!({"type": "put", "point": any_point(rng), "color": "white"})
        }
        _ => json!({"type": "point", "point": any_point(rng)}),
    }
}

/// What an engine might find, without the time that one takes.
fn any_finding(task: &Task, rng: &mut Rng) -> Option<Finding> {
    let mut free_point = |game: &Game| Some(any_point(rng)).filter(|&point| game.check(point).is_ok());
    Some(match task {
        Task::Play { play, .. } | Task::FollowProof(play) => {
            Finding::Acts(vec![Act::Point(free_point(play.game())?)])
        }
        Task::Solve(game) => {
            Finding::Solved(Solved::Win { winner: game.turn(), line: vec![free_point(game)?] })
        }
        Task::Review { game, .. } => {
            let mut before = game.clone();
            let made = before.undo()?;
            let better = Line { score: Score::win_in(3), moves: vec![free_point(game)?] };
            let (place, color, mark) = (before.moves().len(), before.turn(), Some(Mark::Blunder));
            Finding::Reviewed(vec![Judgement {
                place,
                color,
                made,
                score: Score::DRAW,
                alternative: Some(better),
                mark,
            }])
        }
        Task::Analyse { .. } | Task::Hint(_) | Task::FollowProofFile(_) => return None,
    })
}

/// As a job or a finding goes between a browser's workers.
fn by_way_of_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn assert_survives_json(job: &Job) {
    let sent = by_way_of_json(job);
    match (&*job.task, &*sent.task) {
        // What was taken back is not sent.
        (Task::Play { play, .. }, Task::Play { play: sent, .. })
        | (Task::Hint(play), Task::Hint(sent))
        | (Task::FollowProof(play), Task::FollowProof(sent)) => {
            let state = |play: &Play| (play.game().clone(), play.actor(), play.due(), play.draw_limit());
            assert_eq!(state(play), state(sent));
        }
        _ => assert!(*job == sent),
    }
}

/// Lets the engine or the user do one thing, and returns its name.
fn act(tab: &mut Tab, rng: &mut Rng) -> String {
    let job = tab.job.clone().filter(|_| rng.bool());
    let job = job.inspect(assert_survives_json);
    if let Some((id, finding)) = job.and_then(|job| Some((job.id, any_finding(&job.task, rng)?))) {
        tab.find(id, by_way_of_json(&finding));
        return "engine".to_owned();
    }
    let (command, table) = (any_command(tab, rng), tab.view()["table"].clone());
    tab.ask(command.clone());
    if tab.view()["table"] != table {
        assert_eq!(
            tab.ask(json!({"type": "reopen", "table": table})),
            "",
            "a set-up leaves the game in the store"
        );
    }
    command["type"].as_str().unwrap().to_owned()
}

fn interrupt(tab: &mut Tab, rng: &mut Rng) {
    if rng.bool() {
        let mut second = tab.second();
        assert_eq!(second.saved_file(), tab.saved_file());
        (0..5).for_each(|_| _ = act(&mut second, rng));
        tab.store = second.store;
    }
    *tab = tab.reloaded();
}

/// Whether the game in play is the record's own, and no later attempt.
fn is_playing_own_game(tab: &Tab) -> bool {
    let table = serde_json::from_value(tab.view()["table"].clone()).unwrap();
    tab.view()["mode"] == "play" && tab.store[&table][HEAD].contains(r#""owns_record":true"#)
}

fn go_all_the_way(tab: &mut Tab, command: &str, rng: &mut Rng) -> usize {
    let mut steps = 0;
    while !tab.is_refused(command) {
        tab.order(command);
        steps += 1;
        if rng.u8(..10) == 0 {
            interrupt(tab, rng);
        }
    }
    steps
}

#[test]
fn a_game_changes_only_when_it_is_edited_by_name_and_undoing_everything_restores_the_first_file() {
    let (mut steps, mut with_promoted_line, mut with_trial_after_end) = (0, 0, 0);
    for seed in 0..SESSIONS {
        let (mut tab, rng) = (start(seed), &mut Rng::with_seed(seed));
        let first = tab.saved_file();
        let (as_opened, is_opened) = (Seen::in_file(&first), seed % 6 < 3);
        let (mut file, mut earlier, mut has_deleted) =
            (first.clone(), BTreeSet::from([first.clone()]), false);
        for _ in 0..COMMANDS {
            if rng.u8(..10) == 0 {
                interrupt(&mut tab, rng);
                assert_eq!(tab.saved_file(), file, "seed {seed}");
            }
            let is_playing = !is_opened && is_playing_own_game(&tab);
            let (kind, before) = (act(&mut tab, rng), Seen::in_file(&file));
            file = tab.saved_file();
            let (after, context) = (Seen::in_file(&file), format!("seed {seed}, {kind}: {file}"));
            match kind.as_str() {
                "undo" | "redo" => assert!(earlier.contains(&file), "{context}"),
                "promote" | "delete" => assert_eq!(after[0].names, before[0].names, "{context}"),
                "point" | "pass" | "choose" | "resign" | "takeBack" | "engine" if is_playing => {}
                "finishSetUp" | "playFromHere" | "defend" if !is_opened && before[0].moves.is_empty() => {}
                _ => assert_eq!(after, before, "{context}"),
            }
            assert!(kind != "retry" || !is_playing_own_game(&tab), "{context}");
            // Save gives the stored text, which would hide whatever is lost when that is read.
            for game in file.split("(;FF[4]").skip(1).map(|rest| format!("(;FF[4]{rest}")) {
                assert_eq!(
                    Record::from_sgf(&game).unwrap().to_sgf(),
                    game.replace("\r\n", "\n"),
                    "seed {seed}"
                );
            }
            has_deleted |= kind == "delete";
            for (now, opened) in after.iter().zip(&as_opened).filter(|_| is_opened) {
                assert_eq!(now.names, opened.names, "{context}");
                if now.moves != opened.moves {
                    assert_eq!(now.result, "", "{context}");
                } else if !has_deleted {
                    assert_eq!(now.result, opened.result, "{context}");
                }
            }
            with_promoted_line += usize::from(file.contains("XP["));
            with_trial_after_end += usize::from(file.contains("(;B[gg])\n(;B[gg]"));
            earlier.insert(file.clone());
        }
        go_all_the_way(&mut tab, "redo", rng);
        let last = tab.saved_file();
        steps += go_all_the_way(&mut tab, "undo", rng);
        assert_eq!(tab.saved_file(), first, "seed {seed}");
        go_all_the_way(&mut tab, "redo", rng);
        assert_eq!(tab.saved_file(), last, "seed {seed}");
    }
    let coverage = [steps, with_promoted_line, with_trial_after_end];
    assert!(coverage.iter().all(|&count| count > 500), "{coverage:?}");
}
