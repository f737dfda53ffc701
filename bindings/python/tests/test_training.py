import numpy as np
import pytest
import sente_gomoku as sg


@pytest.fixture
def shard(sente, tmp_path):
    sente("selfplay", "--out", "games", "--games", 4, "--nodes", 200, "--leagues", "renju:15x15,caro:11x9")
    sente("pack", "games", "--out", "1.shard")
    return tmp_path / "1.shard"


def rows(batches):
    return [(batch.rule, planes.tobytes()) for batch in batches for planes in batch.planes]


def test_an_epoch_has_each_position_once_in_an_order_that_the_seed_repeats(shard):
    data = sg.TrainingData(shard.parent)
    assert {(league.rule, league.size) for league in data.leagues} == {("renju", (15, 15)), ("caro", (11, 9))}
    in_order, shuffled = rows(data.batches(7, shuffle=False)), rows(data.batches(7, seed=1))
    assert len(set(in_order)) == len(in_order) == len(data)
    assert sorted(shuffled) == sorted(in_order) and shuffled != in_order
    assert shuffled == rows(data.batches(7, seed=1)) != rows(data.batches(7, seed=2))
    assert len(sg.TrainingData([shard, str(shard)])) == 2 * len(data)


def test_the_arrays_describe_real_games(shard):
    (league,) = sg.TrainingData(shard, rule="caro", size=(11, 9)).leagues
    batch = league.take(np.arange(len(league)))
    assert batch.planes.shape == (len(batch), 2, 9, 11)
    assert ((batch.value >= 0) & (batch.value <= 1)).all()
    for planes, is_black, best in zip(batch.planes, batch.black_to_move, batch.best_move, strict=True):
        black, white = (np.argwhere(plane.T) for plane in (planes if is_black else planes[::-1]))
        game = sg.Game(
            rule="caro", size=(11, 9), black=black, white=white, first="black" if is_black else "white"
        )
        assert len(black) - len(white) == (0 if is_black else 1)
        assert game.is_legal((best % 11, best // 11)) and np.array_equal(game.planes(), planes)
    for_black = np.where(batch.black_to_move, batch.result, 1 - batch.result)
    assert len(set(zip(batch.game, for_black, strict=True))) == len(set(batch.game)) == 2

    # Within a game, a position follows from the one before by the best move, unless that turn explored.
    stones = batch.planes.sum(axis=1).reshape(len(batch), -1)
    followed = np.flatnonzero(batch.best_play_follows[:-1] & (batch.game[:-1] == batch.game[1:]))
    assert len(followed) > 0 and stones[followed + 1, batch.best_move[followed]].all()


def test_a_shard_of_the_first_release_opens_and_a_damaged_one_is_named(checkout, tmp_path):
    path = checkout / "tests/fixtures/version-1.shard"
    data = sg.TrainingData(path)
    for index in [-1, len(data.leagues[0]), 2**62]:
        with pytest.raises(IndexError):
            data.leagues[0].take([index])
    with pytest.raises(ValueError, match="batch_size"):
        data.batches(0)
    with pytest.raises(ValueError, match="no position"):
        sg.TrainingData(path, size=26)
    with pytest.raises(FileNotFoundError):
        sg.TrainingData(tmp_path / "missing")
    (tmp_path / "cut.shard").write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut.shard: the shard is cut short"):
        sg.TrainingData(tmp_path)


def test_the_examples_of_the_readme_run(shard, checkout, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "training-data").mkdir()
    shard.rename("training-data/1.shard")
    blocks = (checkout / "bindings/python/README.md").read_text().split("```python\n")[1:]
    names = {}
    for block in blocks:
        exec(block.split("```")[0], names)  # noqa: S102
    printed = capsys.readouterr().out.splitlines()
    assert printed[0] == "{'h8': 'double three'}" and "black" in printed
    assert sg.read_records("reviewed.sgf")[0].outcome == "black"
    assert names["inputs"].shape[1:] == (2, 15, 15)
