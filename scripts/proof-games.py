#!/usr/bin/env python3
"""Plays black from a proof of the empty 15x15 board, and counts the games that it wins by the proof's moves alone.

An engine would repeat one game, so white's first 0, 1 or 2 stones fall at random within four points of the centre,
and its nodes vary. Without an engine, all white's stones are scattered over the whole board.
"""

import argparse
import random
import shlex
import subprocess
import sys
import time

SIDE = 15
RULES = {"freestyle": 0, "standard": 1}
Point = tuple[int, int]
POINTS = [(x, y) for x in range(SIDE) for y in range(SIDE)]
CENTRAL = [(x, y) for x, y in POINTS if max(abs(x - SIDE // 2), abs(y - SIDE // 2)) <= 4]


class Engine:
    def __init__(self, command: list[str], rule: str, pause: float) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.pause = pause
        self.ask(f"START {SIDE}")
        self.settings = f"INFO rule {RULES[rule]}\nINFO timeout_turn 60000\nINFO timeout_match 0\n"

    def ask(self, request: str) -> tuple[str, str]:
        """The reply, and the messages before it."""
        assert self.process.stdin and self.process.stdout
        time.sleep(self.pause)
        print(request, file=self.process.stdin, flush=True)
        messages = ""
        while (line := self.process.stdout.readline()).startswith(("MESSAGE", "DEBUG", "INFO")):
            messages += line
        return line, messages

    def move(self, game: list[Point], nodes: int) -> tuple[Point, str]:
        rows = "".join(f"{x},{y},{1 + (len(game) - place) % 2}\n" for place, (x, y) in enumerate(game))
        reply, messages = self.ask(f"{self.settings}INFO max_node {nodes}\nBOARD\n{rows}DONE")
        x, y = map(int, reply.split(","))
        if (x, y) in game or (x, y) not in POINTS:
            sys.exit(f"the move {x},{y} is illegal after {game}")
        return (x, y), messages


def is_won(game: list[Point], rule: str) -> bool:
    """Whether the last move has made a five."""
    own, (x, y) = set(game[::-2]), game[-1]

    def run(dx: int, dy: int) -> int:
        return next(steps for steps in range(SIDE) if (x + (steps + 1) * dx, y + (steps + 1) * dy) not in own)

    lengths = [1 + run(dx, dy) + run(-dx, -dy) for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]]
    return 5 in lengths or rule == "freestyle" and max(lengths) > 5


def play(black: Engine, white: Engine | None, rule: str, nodes: int, rng: random.Random) -> tuple[bool, list[Point]]:
    game: list[Point] = []
    random_stones, nodes = rng.randrange(3), rng.randint(nodes // 10, nodes)
    while not (game and is_won(game, rule)):
        if len(game) % 2 == 0:
            point, messages = black.move(game, 1)
            if "from the proof" not in messages:
                return False, game
        elif white and len(game) // 2 >= random_stones:
            point, _ = white.move(game, nodes)
        else:
            point = rng.choice([point for point in (CENTRAL if white else POINTS) if point not in game])
        game.append(point)
    return len(game) % 2 == 1, game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sente", help="a built `sente`")
    parser.add_argument("proof")
    parser.add_argument("rule", choices=RULES)
    parser.add_argument("--white", metavar="COMMAND", help="an engine that takes INFO max_node")
    parser.add_argument("--nodes", type=int, default=10_000, help="white's most nodes for a move")
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    black = Engine([args.sente, "engine", "--proof", args.proof], args.rule, 0)
    # Some engines miss a command that comes just after their move.
    white = Engine(shlex.split(args.white), args.rule, 0.005) if args.white else None
    results = [play(black, white, args.rule, args.nodes, random.Random(seed)) for seed in range(args.games)]
    failures = [game for is_proven, game in results if not is_proven]
    for game in failures:
        print("not won from the proof:", game)
    distinct = {tuple(game) for _, game in results}
    print(f"won {args.games - len(failures)} of {args.games}; {len(distinct)} distinct", end="; ")
    print(f"the longest has {max(map(len, distinct))} moves")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
