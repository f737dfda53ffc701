use super::*;

const STUDY: &str = "(;C[start];B[hh](;W[aa]C[a];B[ab])(;W[bb]C[b])(;W[cc]C[c];B[cd]LB[aa:x]))";

#[test]
fn a_promoted_line_leads_and_the_others_keep_their_order() {
    let mut record = read(STUDY);
    record.promote_line(&moves("h8c3d4"));
    assert_eq!(outline(record.root()), r#""start" h8 (c3"c" (d4) (c4 a1=x)) (a1"a" a2) (b2"b")"#);
    assert_eq!(line(&read(record.to_sgf())), "h8c3d4");
}

#[test]
fn a_removed_line_takes_its_notes_with_it() {
    let mut record = read(STUDY);
    record.remove_line(&moves("h8a1"));
    record.remove_line(&moves("h8o15"));
    assert_eq!(outline(record.root()), r#""start" h8 (b2"b") (c3"c" c4 a1=x)"#);
}

#[test]
fn notes_are_replaced_and_removed_in_any_order() {
    let mut record = read(STUDY);
    record.add_line(&moves("h8c3c4")).set_label(point("a1"), "y").set_mark(point("b1"), true);
    record.add_line(&moves("h8a1")).set_comment("a\nmore");
    record.add_line(&[]).set_comment("");
    assert_eq!(outline(record.root()), r#"h8 (a1"a\nmore" a2) (b2"b") (c3"c" c4 *b1 a1=y)"#);
}

#[test]
fn no_depth_overflows_the_stack() {
    let mut record = Record::default();
    record.add_line(&vec![Move::Pass; 70_001]);
    let copy = record.clone();
    assert_eq!(copy.main_line().last().unwrap().turn(), Color::White);
    assert_eq!(write(&copy, Format::RenLib).len(), 20 + 2 * 70_002);
    assert_eq!(copy.to_sgf().matches(';').count(), 70_002);
}

#[test]
fn moves_after_the_end_of_a_game_are_written_under_a_repeat_of_its_last_move() {
    let mut record = read("(;B[hh](;W[aa]C[last])(;W[bb]))");
    record.add_variation(&moves("h8a1c3"));
    record.add_variation(&moves("h8a1d4"));
    let sgf = record.to_sgf();
    assert!(sgf.ends_with(";B[hh](;W[aa]C[last])\n(;W[aa](;B[cc])\n(;B[dd]))\n(;W[bb]))\n"), "{sgf}");
    let again = read(&sgf);
    assert_eq!((line(&again), again.to_sgf()), ("h8a1".into(), sgf));
    assert_eq!(outline(again.root()), outline(record.root()));
}
