use super::Scratch;
use crate::game::testing::{game, point};
use crate::game::{Move, Rule};
use crate::record::Record;
use crate::tools::book::{Added, Filter, Importer};

const STUDY: &str = "(;GM[4]RU[renju];B[hh]C[the centre]LB[hg:A]\
    (;W[ig]C[indirect](;B[gi];W[ki]C[met])(;B[gi]C[again]))(;W[hg]MA[aa];B[hg]C[impossible])(;W[];B[ab]C[after a pass]))";

impl Scratch {
    fn study(&self, record: &Record) -> Added {
        let mut importer = Importer::new(self);
        importer.add_tree(record, "study.lib").unwrap();
        importer.commit().unwrap();
        importer.added()
    }

    fn comment(&self, moves: &str) -> String {
        self.page(&game(Rule::Renju, moves)).entry.unwrap().notes.comment
    }
}

#[test]
fn a_trees_notes_go_to_its_positions_and_are_joined_but_never_repeated() {
    let (book, study) = (Scratch::new(), Record::read(STUDY.as_bytes()).unwrap());
    assert!(Importer::is_tree(&study, None));
    assert_eq!(book.study(&study), Added { positions: 8, impossible: 1, ..Added::default() });
    let other = Record::read(b"(;GM[4]RU[renju];B[hh]LB[gh:B];W[gi]C[diagonal])").unwrap();
    for record in [&other, &study, &other] {
        assert_eq!(book.study(record).positions, 0);
    }
    assert_eq!([book.comment("h8g7"), book.comment("g9k9h8i7")], ["indirect\n\ndiagonal", "met"]);
    let page = book.page(&game(Rule::Renju, "h8"));
    assert_eq!((page.moves.len(), page.tally.games()), (2, 0));
    assert_eq!(Vec::from_iter(page.entry.unwrap().notes.labels.into_values()), ["A/B"; 4]);
}

#[test]
fn a_label_is_set_and_removed_on_all_its_mirror_images() {
    let (book, setup) = (Scratch::new(), game(Rule::Renju, "h8").setup());
    let labels = || Vec::from_iter(book.entry(&setup).unwrap().unwrap().notes.labels.into_values());
    for (name, text) in [("h7", "A"), ("i8", "B")] {
        book.edit(&setup, |notes| drop(notes.labels.insert(point(name), text.into()))).unwrap();
        assert_eq!(labels(), [text; 4]);
    }
    book.edit(&setup, |notes| drop(notes.labels.remove(&point("h9")))).unwrap();
    assert!(labels().is_empty());
}

#[test]
fn a_branch_holds_every_note_and_says_what_no_move_leads_to() {
    let (book, copy, empty) = (Scratch::new(), Scratch::new(), game(Rule::Renju, ""));
    book.study(&Record::read(STUDY.as_bytes()).unwrap());
    book.edit(&game(Rule::Renju, "h8a1b5c9").setup(), |notes| notes.comment = "far off".into()).unwrap();
    let (record, unreached) = book.branch(&empty, &Filter::default(), 1).unwrap();
    assert_eq!((unreached, copy.study(&record).positions), (1, 8));
    let is_alike = |setup, entry| {
        assert_eq!(Some(entry), book.entry(&setup)?);
        Ok(())
    };
    copy.each_entry(None, is_alike).unwrap();

    let later = game(Rule::Renju, "h8g9");
    let (record, unreached) = book.branch(&later, &Filter::default(), 1).unwrap();
    assert_eq!((unreached, record.nodes().count(), record.moves()[2]), (0, 5, Move::Stone(point("i7"))));
}

#[test]
fn a_value_on_a_move_comes_in_as_the_files_opinion_and_not_as_a_label() {
    let book = Scratch::new();
    book.study(
        &Record::read(b"(;GM[4]RU[renju];B[hh];W[ig]LB[gi:W3][ii:(14%)][aa:L2](;B[gi])(;B[ii]))").unwrap(),
    );
    let page = book.page(&game(Rule::Renju, "h8i7"));
    let verdicts = page.moves.into_iter().filter_map(|found| found.entry?.notes.opinion?.verdict());
    assert_eq!(Vec::from_iter(verdicts), ["win in 3", "14%"]);
    assert!(page.entry.unwrap().notes.labels.values().all(|label| label == "L2"));
}

#[test]
fn a_record_is_a_game_if_anything_says_that_it_was_played() {
    let is_tree = |header: &str, note: &str| {
        Importer::is_tree(&Record::read(format!("(;GM[4]{header};B[hh]{note})").as_bytes()).unwrap(), None)
    };
    assert!(is_tree("PB[Black]PW[White]", "C[x]") && is_tree("XT[1]", ""));
    assert!(!is_tree("EV[Cup]", "C[x]") && !is_tree("PB[Ann]", "C[x]") && !is_tree("", ""));
}
