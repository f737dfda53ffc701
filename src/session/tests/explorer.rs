//! The explorer, with the test in the place of the book.

use super::*;
use crate::eval::Score;
use crate::game::Point;
use crate::record::Record;
use crate::search::callbacks;
use crate::session::task::Analysis;

impl Tab {
    fn with_book(file: &str) -> Tab {
        let mut tab = Tab::with(file);
        tab.hear(BookAnswer::ReadFault(None));
        tab
    }

    fn hear(&mut self, answer: BookAnswer) {
        self.feed(Event::Book(answer));
        self.feed(Event::Idle);
    }

    fn watched(&self) -> Option<&Query> {
        let watch = self.requests.iter().rev().find_map(|request| match request {
            BookRequest::Watch(query) => Some(query),
            _ => None,
        });
        watch?.as_deref()
    }

    fn hear_page(&mut self, page: BookPage) {
        self.hear(BookAnswer::Page(self.watched().unwrap().id, page.into()));
    }

    fn explorer(&self) -> &Value {
        self.last("explorer")
    }

    fn set(&mut self, name: &str, is_on: bool) {
        let mut settings = json!(self.settings);
        settings[name] = is_on.into();
        assert_eq!(self.ask(json!({"type": "settings", "settings": settings})), "");
    }

    fn work_id(&self) -> u64 {
        let Some(BookRequest::Work(Some((id, _)))) = self.requests.last() else {
            panic!("no work has begun")
        };
        *id
    }

    /// Runs the job with the real engine until it ends, or has given the book something.
    fn kept_of_job(&mut self) -> SearchResult {
        let (job, kept) = (self.job.clone().unwrap(), std::cell::RefCell::new(None));
        let note = |finding: &Finding| {
            if matches!(finding, Finding::WorthKeeping(_)) {
                kept.borrow_mut().get_or_insert(finding.clone());
            }
        };
        TaskRunner::default().run(&job, &mut callbacks(|| kept.borrow().is_some(), note));
        self.order("first");
        self.find(job.id, kept.take().unwrap());
        let Some(BookRequest::Keep(result)) = self.requests.pop() else { panic!("nothing is kept") };
        *result
    }
}

fn commented(text: &str) -> BookPage {
    BookPage { comment: text.to_owned(), ..BookPage::default() }
}

/// A move on the top row.
fn line(x: usize, score: Score) -> Candidate {
    Candidate::new(vec![Point::new(x, 0)], score)
}

/// In a position that has been searched to depth 20.
fn rated(line: Candidate, depth: u32) -> BookRow {
    BookRow {
        points: vec![line.moves[0], Point::new(14 - line.moves[0].x(), 0)],
        value: Some(BookValue { line, depth, is_shallow: depth < 20 }),
        opinion: None,
        opening: None,
        comment: String::new(),
        results: Results::default(),
    }
}

#[test]
fn a_host_without_a_book_shows_no_explorer() {
    let mut tab = Tab::with(GAME);
    assert!(tab.explorer().is_null());
    assert_eq!(tab.ask(json!({"type": "growBook"})), "the book is not open");
}

#[test]
fn the_explorer_never_comes_before_the_first_view() {
    let mut tab = Tab::unjoined(BTreeMap::new(), Settings::default());
    tab.hear(BookAnswer::ReadFault(None));
    assert!(tab.told.is_empty());
    assert!(!tab.joined(&Value::Null).explorer().is_null());
}

#[test]
fn only_the_page_of_the_position_and_the_filter_on_show_is_shown() {
    let mut tab = Tab::with_book(GAME);
    let left = tab.watched().unwrap().id;
    tab.hear_page(commented("five"));
    assert_eq!(tab.explorer()["page"]["comment"], "five");

    tab.order("back");
    assert_eq!(tab.watched().unwrap().game.moves().len(), 4);
    tab.hear(BookAnswer::Page(left, commented("five").into()));
    assert!(tab.explorer()["page"].is_null());
    tab.hear_page(commented("four"));
    tab.comment("asks the book nothing");
    assert_eq!(tab.explorer()["page"]["comment"], "four");

    let filter = |player: &str| json!({"type": "filterGames", "filter": {"player": player, "event": "", "since": 2015}});
    assert_eq!(tab.ask(filter("Ando")), "");
    assert!(tab.explorer()["page"].is_null());
    assert!(tab.ask(filter(&"a".repeat(101))).contains("at most 100"));
    assert_eq!(tab.watched().unwrap().filter.player, "Ando");
}

#[test]
fn a_game_in_play_gets_nothing_from_the_book_unless_analysis_is_on() {
    let mut tab = Tab::with_book(GAME);
    tab.set("analyse", false);
    tab.hear_page(commented("secret"));
    tab.play_from_here();
    assert!(tab.watched().is_none() && tab.explorer()["page"].is_null());

    tab.order("study back");
    assert!(tab.watched().is_none());
    assert_eq!(tab.explorer()["isWithheld"], true);
    tab.set("analyse", true);
    assert!(tab.watched().is_some());
    tab.order("resume");
    assert!(tab.watched().is_none());

    tab.set("analyse", false);
    tab.order("resign study");
    assert!(tab.watched().is_some());
}

#[test]
fn kept_lines_stand_among_the_best_moves_until_the_search_is_as_deep() {
    let mut tab = Tab::with_book(GAME);
    let best = |tab: &Tab| {
        let analysis = tab.last("analysis");
        let lines = analysis["lines"].as_array().unwrap().iter();
        let lines =
            lines.map(|line| format!("{} {}", line["moves"][0]["x"], line["brief"].as_str().unwrap()));
        (lines.collect::<Vec<_>>().join(", "), analysis["keptDepth"].as_u64())
    };
    let search = |tab: &mut Tab, depth| {
        let lines = vec![
            line(13, Score::estimate(-50)),
            line(4, Score::estimate(-100)),
            line(3, Score::estimate(-150)),
        ];
        tab.find(
            tab.job.as_ref().unwrap().id,
            Finding::Analysis(Analysis { depth, lines, ..Analysis::default() }),
        );
    };
    let (outdated, lost) = (rated(line(2, Score::estimate(300)), 12), rated(line(3, Score::loss_in(8)), 2));
    let moves = vec![outdated, rated(line(1, Score::DRAW), 20), lost];
    tab.hear_page(BookPage { verdict: Some("50%".to_owned()), moves, ..BookPage::default() });
    assert_eq!(best(&tab), ("1 50%, 3 L8".to_owned(), Some(20)));
    search(&mut tab, 5);
    assert_eq!(best(&tab), ("1 50%, 4 38%, 3 L8".to_owned(), Some(20)));
    search(&mut tab, 20);
    assert_eq!(best(&tab), ("13 44%, 4 38%, 3 L8".to_owned(), None));

    tab.set("analyse", false);
    assert!(tab.view()["analysis"].is_null() && !tab.explorer()["page"].is_null());
}

#[test]
fn analysis_and_proofs_are_kept_for_their_own_position_even_after_it_is_left() {
    let mut tab = Tab::with_book(GAME);
    let kept = tab.kept_of_job();
    assert_eq!((kept.setup.stones().count(), kept.report.lines().len()), (5, 4));

    let mut tab = Tab::with_book("h8 a1 i8 a3 j8 a5");
    tab.order("solve");
    let kept = tab.kept_of_job();
    assert_eq!((kept.setup.stones().count(), kept.report.score()), (6, Score::win_in(3)));
}

#[test]
fn a_game_of_the_book_opens_at_the_position_and_leaves_a_way_back() {
    let mut tab = Tab::with_book("h8 i9 a1");
    let (study, saved) = (tab.view()["table"].clone(), tab.saved());
    let game = |query| BookAnswer::Game(query, Ok((Record::from_sgf(GAME).unwrap().into(), 2)));
    let left = tab.watched().unwrap().id;
    tab.order("back");
    tab.hear(game(left));
    assert_eq!(tab.view()["table"], study);

    for _ in 0..2 {
        tab.hear(game(tab.watched().unwrap().id));
        assert_eq!((tab.position(), &tab.view()["names"]), (&json!("h8i9"), &json!(["A", "B"])));
        assert_eq!(tab.explorer()["wayBack"], study);
    }
    assert_eq!(tab.ask(json!({"type": "reopen", "table": study})), "");
    assert!(tab.explorer()["wayBack"].is_null());
    assert_eq!(tab.saved(), saved);

    tab.is_store_full = true;
    tab.comment("not stored");
    tab.hear(game(tab.watched().unwrap().id));
    assert!(!tab.last("confirmLeaving").is_null());
    assert_eq!(tab.view()["table"], study);
}

#[test]
fn growth_goes_on_behind_other_positions_until_it_is_stopped() {
    let mut tab = Tab::with_book(GAME);
    tab.order("growBook");
    let id = tab.work_id();
    tab.order("first");
    assert!(tab.ask(json!({"type": "growBook"})).contains("at work already"));
    tab.hear(BookAnswer::Progress(id, "3 searches".to_owned()));
    let work = json!({"state": "growing", "title": "Growing after 5. g9", "detail": "3 searches"});
    assert_eq!(tab.explorer()["work"], work);

    tab.order("stopBook");
    assert!(matches!(tab.requests.last(), Some(BookRequest::Work(None))));
    tab.hear(BookAnswer::Progress(id, "4 searches".to_owned()));
    assert!(tab.explorer()["work"].is_null());

    tab.order("growBook");
    tab.hear(BookAnswer::Ended(tab.work_id(), Err(anyhow::anyhow!("it is damaged"))));
    assert_eq!(tab.explorer()["work"]["detail"], "it is damaged");
}
