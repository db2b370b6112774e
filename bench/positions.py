"""`solve --positions` on 100,000 lines, against a run of `solve` for each."""
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from math import isqrt
from operator import xor

from measure import duration, expect, race
from sections import HALVE, SQUARES, Setup

LINES = 100_000
MOST_SECONDS = 1
SINGLE_RUNS = 5


@dataclass(frozen=True)
class Case:
    name: str
    game: str
    numbers: int
    power_of_ten: int
    loses: Callable[[list[int]], bool] | None
    flags: tuple[str, ...] = ()
    player: str = ''


def halving_loses(position: list[int]) -> bool:
    below = position[0] - 1
    return below == 0 or (below & -below).bit_length() % 2 == 0


def nim_loses(heaps: list[int]) -> bool:
    return reduce(xor, heaps) == 0


def wythoff_loses(position: list[int]) -> bool:
    gap = max(position) - min(position)
    return min(position) == (gap + isqrt(5 * gap * gap)) // 2


CASES = [
    Case('halve-or-diminish', HALVE, 1, 18, halving_loses),
    Case('subtract a square', SQUARES, 1, 6, None),
    Case('subtract 2, 5 or 7', 'proofs/subtraction/subtract_2_5_7.game', 1, 18,
         lambda position: position[0] % 22 in {0, 1, 4, 10, 13, 14}),
    Case('Kayles', 'proofs/splitting/kayles.game', 1, 18, lambda position: False),
    Case('Nim on three heaps', 'proofs/nim/nim.game', 3, 18, nim_loses),
    Case('Nim on five heaps side by side', 'proofs/nim/any_number_of_heaps.game', 5, 18, nim_loses, ('--heaps',)),
    Case("Wythoff's game", 'bench/games/wythoff.game', 2, 18, wythoff_loses),
    Case('partisan subtraction', 'proofs/players/partisan_subtraction.game', 1, 18, lambda position: False,
         player='right '),
]


def positions(setup: Setup) -> None:
    draw = random.Random(1)
    path = setup.scratch / 'positions.txt'
    for case in CASES:
        rows = [[draw.randint(1, 10 ** case.power_of_ten) for _ in range(case.numbers)] for _ in range(LINES)]
        path.write_text(''.join(case.player + ' '.join(map(str, row)) + '\n' for row in rows))
        solve = [str(setup.gameproof), 'solve', case.game]
        ours, = race([[*solve, '--positions', path, *case.flags]], setup.rounds)
        answers = [line.split('\t') for line in ours.output.splitlines()]
        expect(len(answers) == LINES and all(answer[2] != '?' for answer in answers), f'{case.name}: a move is missing')
        if case.loses:
            expect([answer[1] == 'lose' for answer in answers] == list(map(case.loses, rows)),
                   f'{case.name}: an outcome is wrong')
        singles = race([[*solve, *answer[0].split(), '--json'] for answer in answers[:SINGLE_RUNS]], 1)
        expect([single.json()['outcome'] for single in singles] == [answer[1] for answer in answers[:SINGLE_RUNS]],
               f'{case.name}: `solve` gives another outcome')
        each = sum(single.seconds for single in singles) / SINGLE_RUNS
        setup.report.row(f'`solve --positions`: {case.name}, {LINES:,} lines up to 10^{case.power_of_ten}',
                         f'{duration(ours.seconds)}; {round(LINES / ours.seconds, -3):,.0f} lines a second',
                         f'`solve`: {duration(each)} a line', f'{each * LINES / ours.seconds:,.0f}× faster')
        setup.report.target(f'{MOST_SECONDS} s', ours.seconds <= MOST_SECONDS)
