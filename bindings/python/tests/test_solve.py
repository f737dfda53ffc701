import pickle

import pytest
import sente_gomoku as sg


def test_a_proof_survives_its_checker_and_beats_a_defender(three):
    solution = pickle.loads(pickle.dumps(sg.solve(three, nodes=10_000)))
    assert (solution.answer, solution.side, solution.limit_reached) == ("win", "black", False)
    proof = sg.verify(solution.proof.to_sgf())
    assert (proof.game(), len(proof.line), proof.reply(sg.Game())) == (three, 3, None)
    while three.outcome is None:
        three.play(proof.reply(three) or three.legal_moves[0])
    assert three.outcome == proof.winner == "black"


def test_either_side_can_be_asked_about(three):
    three.play("i4")
    lost, won = sg.solve(three, nodes=10_000), sg.solve(three, side="black", nodes=10_000)
    assert (lost.answer, lost.side, lost.proof.winner) == ("loss", "white", "black")
    assert (won.answer, won.side) == ("win", "black")
    assert sg.solve(three, side="white", nodes=10_000).answer == "no threat win"


def test_a_limit_leaves_the_answer_open(level):
    solution = sg.solve(level, nodes=300)
    assert (solution.proof, solution.limit_reached) == (None, True)


def test_a_false_proof_is_refused():
    with pytest.raises(sg.ProofError, match="not refuted"):
        sg.verify("(;GM[4]SZ[15]RU[freestyle]XV[2]XM[0]AB[fh][gh][hh]PL[B];B[jh])")
    with pytest.raises(sg.ProofError, match="no proof"):
        sg.verify("(;GM[4];B[hh])")
    with pytest.raises(sg.ProofError, match="damaged"):
        sg.verify(b"SENTEPRF\x01\0\0\0 and no more")


def test_a_proof_is_checked_as_its_file_holds_it(three, checkout):
    proof = sg.solve(three, nodes=10_000).proof
    for content in [proof.to_packed(), proof.to_sgf().encode("utf-8-sig")]:
        assert sg.verify(content).reply(three) == proof.reply(three)
    with pytest.raises(TypeError, match="content as str or bytes"):
        sg.verify(checkout / "proofs/freestyle-15.proof")


def test_a_packed_proof_stays_packed(three):
    proof = pickle.loads(pickle.dumps(sg.verify(sg.solve(three, nodes=10_000).proof.to_packed())))
    assert (proof.winner, proof.game()) == ("black", three)
    with pytest.raises(ValueError, match="too large for SGF"):
        proof.to_sgf()
