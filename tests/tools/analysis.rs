use crate::support::*;

const DOUBLE_THREE: &str = "f8a1g8o1h6a15h7o15";

#[test]
fn a_proof_is_saved_and_verified_and_a_damaged_one_rejected() {
    let desk = Desk::new();
    desk.write("game.pos", format!("{DOUBLE_THREE}m3m5"));
    desk.ok("solve game.pos 8 --proof proof.sgf --time-ms 60000 --memory-mb 1")
        .says(&["win\nblack plays ", " 1 "]);
    desk.ok("verify proof.sgf").says(&["verified: black wins", DOUBLE_THREE]);
    let proof = desk.read("proof.sgf");
    let branch = proof
        .lines()
        .find(|line| line.starts_with("(;W[") && line.matches('(').count() == line.matches(')').count())
        .unwrap();
    desk.write("proof.sgf", proof.replacen(branch, "", 1));
    desk.refuses("verify proof.sgf", "is not refuted");
    desk.refuses("solve h8 --proof game.pos", "nothing was written");
}

#[test]
fn solve_has_three_answers() {
    let desk = Desk::new();
    for (arguments, result) in [
        (DOUBLE_THREE.to_owned(), "win"),
        ("h8h9".to_owned(), "no threat win"),
        (format!("{DOUBLE_THREE} --time-ms 0"), "unknown"),
    ] {
        assert_eq!(
            desk.ok(&format!("solve --json --memory-mb 1 --time-ms 60000 {arguments}")).json()["result"],
            result
        );
    }
    desk.refuses("solve h8h8", "move 2 (h8): occupied");
    desk.refuses("solve h8 2", "only 1 moves");
}

#[test]
fn a_review_writes_a_table_a_record_and_a_page_in_which_names_stay_text() {
    let desk = Desk::new();
    desk.write("game.sgf", "(;PB[</script><img src=x>];B[ca];W[hh];B[da];W[ii];B[ea];W[ji];B[oa]C[hmm])");
    desk.ok("review game.sgf --nodes 5000 --html").says(&[
        "   6 white  j9",
        "blunder",
        "   7 black  o1",
        "win in 3",
        "missed win",
    ]);
    desk.ok("replay game.review.sgf").says(&["hmm", "best alternative", "missed win"]);
    let page = desk.read("game.review.html");
    assert!(page.contains("\\u003c/script>") && !page.contains("<img") && !page.contains("http"));
    desk.refuses("review game.sgf --out game.sgf", "would be overwritten");
}
