"""Every search here has no limit, so a test that fails to stop one never ends."""

import math
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sente_gomoku as sg


@pytest.fixture
def ctrl_c():
    """A timer that can press it only while the GIL is free. A shell's background jobs ignore the signal."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("work", ["search", "choose", "review", "solve"])
def test_ctrl_c_stops_the_work_and_leaves_the_engine_usable(work, level, ctrl_c):
    engine = sg.Engine(threads=2, memory_mb=64)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        (sg.solve if work == "solve" else getattr(engine, work))(level, time=math.inf)
    assert engine.search(level, depth=1).depth == 1


def test_an_exception_in_a_callback_ends_the_work_and_propagates(engine, level, three):
    calls = []

    def fail(*news):
        calls.append(news)
        raise LookupError("mine")

    for work in [engine.search, sg.solve]:
        for callback in ["progress", "stop"]:
            with pytest.raises(LookupError, match="mine"):
                work(level, time=math.inf, **{callback: fail})
    with pytest.raises(LookupError, match="mine"):
        engine.review(three, nodes=100, progress=fail)
    assert len(calls) == 5
    with pytest.raises(TypeError, match="not callable"):
        engine.search(level, progress=5)


def test_stop_is_asked_after_each_depth(engine, level):
    reports = []
    report = engine.search(level, time=math.inf, progress=reports.append, stop=lambda: len(reports) == 2)
    assert report.depth == 2


def test_a_callback_may_change_the_game_but_not_use_the_engine(engine, level):
    engine.search(level, depth=2, progress=lambda _: level.undo())
    assert level.moves == []
    with pytest.raises(RuntimeError, match="busy"):
        engine.search(sg.Game("h8"), depth=2, progress=lambda _: engine.clear())


def test_a_busy_engine_refuses_another_thread_while_another_engine_works(engine, level):
    started, stop = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            engine.search, level, time=math.inf, progress=lambda _: started.set(), stop=stop.is_set
        )
        try:
            assert started.wait(60)
            with pytest.raises(RuntimeError, match="busy"):
                engine.evaluate(level)
            assert sg.Engine().search(level, depth=1).depth == 1
        finally:
            stop.set()
    assert level.is_legal(search.result().best_move)


def test_python_exits_quietly_while_a_daemon_thread_searches():
    program = """
import threading, sente_gomoku as sg
started = threading.Event()
options = {"time": float("inf"), "stop": started.set}
threading.Thread(target=sg.Engine().search, args=[sg.Game("a1")], kwargs=options, daemon=True).start()
started.wait()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_ctrl_c_leaves_a_long_check_and_python_exits_without_it(checkout):
    program = """
import os, pathlib, signal, sys, threading, sente_gomoku as sg
content = pathlib.Path(sys.argv[1]).read_bytes()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    sg.verify(content)
except KeyboardInterrupt:
    print("stopped")
"""
    command = [sys.executable, "-c", program, checkout / "proofs/freestyle-15.proof"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "stopped\n", "")
