#!/usr/bin/env python3
"""Measures `sente book` on made-up games: adding them, asking for positions, and being killed. It needs Linux."""

import argparse
import json
import os
import random
import re
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

Point = tuple[int, int]
GAMES_IN_A_FILE = 150_000
# Any five points in a line have all five values of (x + 2y) mod 5. Each side keeps off one, so no game ends early.
AREA = sorted(((x, y) for x in range(15) for y in range(15)), key=lambda p: (p[0] - 7) ** 2 + (p[1] - 7) ** 2)[:160]
ALLOWED = [[(x, y) for x, y in AREA if (x + 2 * y) % 5 != barred] for barred in (0, 2)]


def made_up(number: int) -> list[Point]:
    """25 to 65 moves. Early ones have few choices, so that openings are shared as in real games."""
    rng = random.Random(number)
    moves: dict[Point, None] = {}
    length, choices = rng.randint(25, 65), 1
    while len(moves) < length:
        allowed = ALLOWED[len(moves) % 2]
        moves[allowed[int(rng.random() * min(choices, len(allowed)))]] = None
        choices += 1
    return list(moves)


def write_games(path: Path, numbers: range) -> str:
    with path.open("w") as out:
        for number in numbers:
            moves = "".join(f";{'BW'[n % 2]}[{chr(97 + x)}{chr(97 + y)}]" for n, (x, y) in enumerate(made_up(number)))
            header = f"PB[Black {number}]PW[White {number % 997}]EV[Event {number % 89}]DT[{1990 + number % 35}]"
            out.write(f"(;GM[4]RU[freestyle]{header}RE[{['B+R', 'W+R', '0'][number % 3]}]{moves})\n")
    return str(path)


def show(sente: str, book: Path, moves: list[Point], *flags: str) -> tuple[float, int]:
    """The milliseconds that the whole command takes, and how many games it finds."""
    position = "".join(f"{chr(97 + x)}{y + 1}" for x, y in moves)
    start = time.perf_counter()
    page = subprocess.check_output(
        [sente, "book", "show", str(book), position, "--rule", "freestyle", "--json", *flags]
    )
    return 1000 * (time.perf_counter() - start), sum(json.loads(page)["results"].values())


def measure_adding(sente: str, folder: Path, games: int) -> None:
    book, rng = folder / f"{games}.book", random.Random(1)
    parts = (range(first, min(first + GAMES_IN_A_FILE, games)) for first in range(0, games, GAMES_IN_A_FILE))
    files = [write_games(folder / f"{part.start}.sgf", part) for part in parts]
    start = time.perf_counter()
    adding = subprocess.Popen([sente, "book", "add", str(book), *files], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(adding.pid, 0)
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    if status != 0 or show(sente, book, [])[1] != games:
        raise SystemExit("not every game was added")
    print(
        f"{games} games: {seconds:.1f} s ({cpu:.1f} s of CPU), {usage.ru_maxrss * 1024 / 1e6:.0f} MB of memory,",
        end=" ",
    )
    print(f"{book.stat().st_size / 1e6:.0f} MB of disk")
    times = []
    for number in rng.sample(range(games), 500):
        moves = made_up(number)
        moves = moves[: rng.randint(0, len(moves))]
        milliseconds, _ = show(sente, book, moves)
        times.append(milliseconds)
        if len(moves) > 8 and show(sente, book, moves, "--player", f"Black {number}")[1] == 0:
            raise SystemExit(f"game {number} is not found after {len(moves)} moves")
    empty = statistics.median(show(sente, book, [])[0] for _ in range(21))
    median, worst = statistics.median(times), max(times)
    print(f"  500 positions: median {median:.1f} ms, worst {worst:.1f}; the empty board {empty:.1f}")


def measure_killing(sente: str, folder: Path, kills: int) -> None:
    """Kills `grow` and `add` in turn. After each the book must be sound, and hold what was last reported."""
    book, rng, unfinished = folder / "killed.book", random.Random(2), 0
    for kill in range(kills):
        if kill % 2:
            files = [write_games(folder / "more.sgf", range(3000 * kill, 3000 * kill + 3000))]
            command, pattern, table = ["add", str(book), *files], r"(\d+) new games", "games"
        else:
            command, pattern, table = (
                ["grow", str(book), "d4e4g6f3", "--nodes-each", "200"],
                r"analysed (\d+)",
                "analyses",
            )
        before = count(book, table) if kill % 2 else 0
        running = subprocess.Popen([sente, "book", *command], stdout=subprocess.PIPE, text=True)
        time.sleep(rng.uniform(0, 2.5))
        running.kill()
        reported = max(map(int, re.findall(pattern, running.communicate()[0])), default=0)
        unfinished += Path(f"{book}-journal").exists()
        if book.exists():
            show(sente, book, [])
        if count(book, table) < before + reported or (
            book.exists() and show(sente, book, [])[1] != count(book, "games")
        ):
            raise SystemExit(f"kill {kill + 1} lost work")
    print(
        f"{kills} kills, {unfinished} of them in the middle of a write: the book is whole and nothing reported is lost"
    )


def count(book: Path, table: str) -> int:
    if not book.exists() or book.stat().st_size == 0:
        return 0
    with closing(sqlite3.connect(book)) as db:
        if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise SystemExit("the book is damaged")
        return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sente", help="a release build")
    parser.add_argument("--games", type=int, nargs="*", default=[15_000, 150_000])
    parser.add_argument("--kills", type=int, default=100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for games in args.games:
            measure_adding(args.sente, Path(folder), games)
        if args.kills:
            measure_killing(args.sente, Path(folder), args.kills)


if __name__ == "__main__":
    main()
