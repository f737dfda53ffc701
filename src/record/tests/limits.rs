use super::others::gzip;
use super::*;
use crate::record::limits::MAX_MEGABYTES;

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let nested = |depth: usize| "(;".repeat(depth) + &")".repeat(depth);
    assert!(Record::read(nested(1000).as_bytes()).is_ok());
    assert_faults(&[
        (&nested(1001), "line 1: it is over the limit of 1000 nested variations"),
        (&format!("(;{})", "B[]W[]".repeat(451)), "move 901: it is over the limit of 900 moves"),
        (&"pass\n".repeat(901), "line 901: it is over the limit of 900 moves"),
        (&format!("(;{})", "AB[aa:zz]".repeat(3)), "over the limit of 2000 set-up stones"),
        (&format!("<database>{}", "<a>".repeat(1000)), "over the limit of 1000 nested elements"),
    ]);
}

#[test]
fn nodes_without_moves_take_no_room() {
    let record = read(format!("(;B[hh]{})", ";".repeat(200_000)));
    assert_eq!(record.nodes().count(), 2);
}

#[test]
fn a_gzip_that_unpacks_to_too_much_is_refused() {
    let bomb = gzip(&[b';'; 1_000_000]).repeat(MAX_MEGABYTES + 1);
    assert_eq!(fault(bomb), "it is over the limit of 128 MB");
}
