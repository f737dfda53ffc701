import json
import math
import pickle

import numpy as np
import pytest
import sente_gomoku as sg
from sente_gomoku import _native


def test_the_bench_counts_the_same_nodes_as_the_command(sente):
    native = int(sente("bench", "--depth", 3).splitlines()[-1].split()[0])
    assert _native.bench(3)[0] == native > 0


def test_a_search_agrees_with_the_command(engine, sente):
    native = json.loads(sente("analyse", "d4 e6 g5 f7", "--nodes", 2000, "--lines", 2, "--json"))
    report = engine.search(sg.Game("d4 e6 g5 f7"), nodes=2000, lines=2)
    assert (report.nodes, report.depth) == (native["nodes"], native["depth"])
    assert report.best_move == native["lines"][0]["move"]


def test_each_depth_is_reported_and_a_cleared_engine_repeats_itself(engine, level):
    reports = []
    last = engine.search(level, depth=3, lines=2, progress=reports.append)
    assert [report.depth for report in reports] == [1, 2, 3]
    assert reports[-1].lines == last.lines == pickle.loads(pickle.dumps(last)).lines
    engine.clear()
    assert engine.search(level, depth=3, lines=2).nodes == last.nodes
    assert engine.search(level, depth=3, exclude=[last.best_move]).best_move != last.best_move


def test_a_proven_score_tells_its_length(engine, three):
    report = engine.search(three, depth=4)
    assert (report.score.win_in, report.score.loss_in, str(report.score)) == (3, None, "win in 3")
    three.play(report.best_move)
    assert engine.search(three, depth=4).score.loss_in == 2


@pytest.mark.parametrize("strength", range(1, 6))
def test_every_level_makes_a_five_and_a_seed_repeats_its_choice(strength, level):
    assert sg.Engine().choose(sg.Game(black="a1 b1 c1 d1"), level=strength) == "e1"
    assert len({sg.Engine(seed=7).choose(level, level=strength, nodes=300) for _ in range(2)}) == 1


def test_the_weakest_level_varies_with_the_seed():
    assert len({sg.Engine(seed=seed).choose(sg.Game("h8"), level=1) for seed in range(8)}) > 1


def test_the_policy_is_a_distribution_over_the_legal_moves(engine):
    game = sg.Game(rule="renju", size=(15, 11), black="f8 g8 h6 h7", white="a1 a3 o1 o3")
    value, policy = engine.evaluate(game)
    assert (policy.shape, policy.dtype, policy.flags.writeable) == ((11, 15), np.float32, True)
    assert {game.name((x, y)) for y, x in np.argwhere(policy)} == set(game.legal_moves)
    assert policy.sum() == pytest.approx(1, abs=1e-4) and value > 0.5

    values, policies = engine.evaluate_batch([sg.Game(size=(15, 11)), game])
    assert values[1] == value != values[0] and np.array_equal(policies[1], policy)
    for games in [[], [game, sg.Game()]]:
        with pytest.raises(ValueError, match="a batch needs"):
            engine.evaluate_batch(games)


def test_other_weights_are_used_or_refused(engine, level, checkout):
    linear = (checkout / "src/eval/linear/shipped.lin").read_bytes()
    assert sg.Engine(weights=linear).evaluate(level)[0] != engine.evaluate(level)[0]
    with pytest.raises(ValueError, match="cut short"):
        sg.Engine(weights=linear[:100])


def test_a_review_marks_a_missed_win_in_a_copy_of_the_record(engine):
    record, heard = sg.Record(sg.Game("c1 h8 d1 i9 e1 j9 o1")), []
    review = engine.review(record, nodes=200, skip=6, progress=heard.append)
    (missed,) = review.judgements
    assert (missed.number, missed.color, missed.move, missed.mark) == (7, "black", "o1", "missed win")
    assert missed.alternative.score.win_in == 3 and heard == [missed]
    assert (review.black.missed_wins, review.black.worst_move, review.white.moves) == (1, 7, 0)
    annotated = pickle.loads(pickle.dumps(review)).record
    assert f"best alternative {missed.alternative.moves[0]}" in annotated.main_line[-1].comment
    assert record.main_line[-1].comment == ""


def test_a_review_judges_a_foul(engine):
    (record,) = sg.parse_records("f8 a1 g8 o1 h6 a15 h7 o15 h8", rule="renju")
    (foul,) = engine.review(record, nodes=200, skip=8).judgements
    assert (foul.move, foul.score.loss_in) == ("h8", 1)


def test_a_finished_game_has_nothing_to_search(engine, won):
    for work in [engine.search, engine.choose, engine.evaluate, sg.solve]:
        with pytest.raises(sg.GameOverError):
            work(won)


@pytest.mark.parametrize("number", [-1, -(2**63), 2**64, 10**400, math.nan, "1"], ids=lambda n: str(n)[:20])
def test_a_bad_number_is_refused(engine, level, number):
    takers = [
        (sg.Engine, [], ["threads", "memory_mb", "seed"]),
        (engine.search, [level], ["nodes", "depth", "lines"]),
        (engine.choose, [level], ["level"]),
        (engine.review, [level], ["nodes", "skip"]),
        (sg.solve, [level], ["nodes", "memory_mb"]),
    ]
    for function, arguments, names in takers:
        for name in names:
            with pytest.raises((ValueError, OverflowError, TypeError)):
                function(*arguments, **{name: number})


@pytest.mark.parametrize("time", [-0.1, -math.inf, math.nan])
def test_a_bad_time_is_refused(engine, level, time):
    with pytest.raises(ValueError, match="time must be"):
        engine.search(level, time=time)


def test_the_extreme_limits_give_a_move(engine, level):
    largest = {"time": 1e308, "nodes": 2**63 - 1, "depth": 2**32 - 1, "lines": 676, "stop": lambda: True}
    for limits in [largest, {"time": 0}, {"nodes": 1}]:
        assert level.is_legal(engine.search(level, **limits).best_move)
