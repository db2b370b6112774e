"""The benchmarks. Each checks the answers, and holds the times to their targets. Paths start at the project's root."""
import csv
import random
import statistics
import subprocess
import sys
from dataclasses import dataclass
from functools import reduce
from operator import xor
from pathlib import Path

import slowdowns
from measure import Command, Report, Run, duration, expect, race, ratio, run, with_memory

HALVE = 'proofs/halve_or_diminish.game'
SQUARES = 'proofs/subtraction/subtract_a_square.game'
BOUTON = 'bench/games/bouton.game'
DISCOVERY_SECONDS = 10


@dataclass(frozen=True)
class Baseline:
    """An earlier gameproof, and the files as it knew them."""
    program: Path
    files: list[Path]


@dataclass(frozen=True)
class Setup:
    gameproof: Path
    scratch: Path
    rounds: int
    pddl: Path | None
    baseline: Baseline | None
    report: Report

    def rounds_if_quick(self) -> int:
        """Runs of a few milliseconds are noisier, and cheap to repeat."""
        return 5 * self.rounds


@dataclass(frozen=True)
class TableCase:
    name: str
    game: str
    power_of_ten: int
    loop: Command
    least_speedup: float
    answer: str | None = None
    most_megabytes: float | None = None
    flags: tuple[str, ...] = ()


def install(*packages: str) -> None:
    subprocess.run(['scripts/install-packages', *packages], check=True)


def build_loop(source: str, scratch: Path) -> Path:
    program = scratch / Path(source).stem
    subprocess.run(['g++', '-std=c++20', '-O3', '-march=native', source, '-o', program], check=True)
    return program


def count_both_ways(setup: Setup, case: TableCase, last: int, rounds: int) -> list[Run]:
    ours: Command = [setup.gameproof, 'table', case.game, '--to', str(last), '--count', *case.flags]
    runs = race([with_memory([*case.loop, str(last)]), with_memory(ours)], rounds)
    expect(runs[0].output == runs[1].output, f'{case.name} to {last}: {runs[0].output} is not {runs[1].output}')
    return runs


def table_row(setup: Setup, case: TableCase, loop: Run, ours: Run) -> None:
    answer = ours.output.strip()
    expect(case.answer in (None, answer), f'{case.name}: {answer} is not {case.answer}')
    loops_cost, our_cost = (f'{duration(each.seconds)}, {each.megabytes():.0f} MB' for each in (loop, ours))
    report = setup.report
    report.row(f'`table --count`: {case.name} to 10^{case.power_of_ten}', our_cost, f'plain loop: {loops_cost}',
               ratio(loop, ours))
    report.target(f"{case.least_speedup:g} times the loop's speed", loop.seconds >= case.least_speedup * ours.seconds)
    if case.most_megabytes:
        report.target(f'{case.most_megabytes:g} MB', ours.megabytes() <= case.most_megabytes)


def growth_row(setup: Setup, case: TableCase, whole: list[Run]) -> None:
    tenth = count_both_ways(setup, case, 10 ** (case.power_of_ten - 1), setup.rounds)
    times = [large.seconds / small.seconds for large, small in zip(whole, tenth)]
    sizes = [large.megabytes() / small.megabytes() for large, small in zip(whole, tenth)]
    loop, ours = (f'time ×{time:.1f}, memory ×{size:.1f}' for time, size in zip(times, sizes))
    setup.report.row('Its growth from a tenth of that size', ours, f'plain loop: {loop}')
    setup.report.target('to grow no faster than the loop', times[1] <= times[0] and sizes[1] <= sizes[0])


def tables(setup: Setup) -> None:
    install('g++', 'time')
    loops = build_loop('bench/peers/plain_loops.cpp', setup.scratch)
    cases = [
        TableCase('halve-or-diminish', HALVE, 9, [loops, 'halve'], 8, '333333335', 200),
        TableCase('subtract-a-square', SQUARES, 8, [loops, 'squares'], 3, '346814'),
        TableCase('Wythoff', 'bench/games/wythoff.game', 4, [loops, 'wythoff'], 2, '7641'),
        TableCase('digit-or-root', 'bench/games/digit_or_root.game', 8,
                  [build_loop('bench/digit_or_root.cpp', setup.scratch)], 1 / 5),
    ]
    for case in cases:
        whole = count_both_ways(setup, case, 10 ** case.power_of_ten, setup.rounds)
        table_row(setup, case, *whole)
        growth_row(setup, case, whole)
    draws_and_scores(setup)


def draws_and_scores(setup: Setup) -> None:
    loops = build_loop('bench/peers/draws_and_scores.cpp', setup.scratch)
    for case in [
        TableCase('back-and-forth, with endless play,', 'bench/games/back_and_forth.game', 7, [loops, 'back_and_forth'],
                  1 / 5, '3'),
        TableCase('the scores of taking 5 or 7', 'bench/games/collect.game', 7, [loops, 'collect'], 1 / 5,
                  flags=('--of', 'score(n)')),
    ]:
        table_row(setup, case, *count_both_ways(setup, case, 10 ** case.power_of_ten, setup.rounds_if_quick()))


def timed_row(setup: Setup, name: str, arguments: Command, limit: float, rounds: int) -> Run:
    result = race([[setup.gameproof, *arguments]], rounds)[0]
    setup.report.row(name, duration(result.seconds))
    setup.report.target(duration(limit), result.seconds <= limit)
    return result


def check(setup: Setup) -> None:
    timed_row(setup, '`check`: halve-or-diminish, all claims', ['check', HALVE], 2, setup.rounds)
    alone = 'bench/games/halve_or_diminish.game'
    timed_row(setup, '`check`: its closed form alone', ['check', alone], 0.15, setup.rounds_if_quick())
    answer = timed_row(setup, '`solve`: its position 10^1000 + 1, by search', ['solve', HALVE, '10^1000+1', '--json'],
                       0.1, setup.rounds_if_quick()).json()
    # 10^1000 ends in an even number of binary zeros.
    expect((answer['outcome'], answer['method']) == ('win', 'search'), 'search did not find that 10^1000 + 1 wins')


def automata(setup: Setup) -> None:
    install('mona')
    report = setup.report
    for script in sorted(Path('bench/peers').glob('*.mona')):
        command: Command = [setup.gameproof, 'check', f'bench/games/{script.stem}.game', '--engine', 'automata',
                            '--up-to', '0', '--json']
        mona, ours = race([['mona', '-q', script], command], setup.rounds_if_quick())
        expect('Formula is valid' in mona.output, f'MONA does not confirm {script}')
        own_seconds = sum(claim['engine_seconds'].get('automata', 0) for claim in ours.json()['claims'])
        limit = 5 * mona.seconds + 0.025
        report.row(f'`check` by automata: {script.stem}', f'{duration(ours.seconds)}; automata {duration(own_seconds)}',
                   f'MONA: {duration(mona.seconds)}', ratio(mona, ours))
        report.target(duration(limit), ours.seconds <= limit)
    task = '`check`: the losers of 2-Wythoff, with `floor(sqrt(2) * n)`'
    pell = timed_row(setup, task, ['check', 'bench/games/two_wythoff.game', '--json'], 0.2, setup.rounds_if_quick())
    expect([claim['verdict'] for claim in pell.json()['claims']] == ['proved'], '2-Wythoff was not proved')
    huge_heaps(setup)


def huge_heaps(setup: Setup) -> None:
    heaps = [str(3 ** 2095), str(7 ** 1183), str(10 ** 999 + 1)]
    for name, game, position in [('Nim', 'nim_3', heaps), ('Wythoff', 'wythoff', heaps[:2])]:
        solve = ['solve', f'bench/games/{game}.game', '--json']
        task = f'`solve`: {name} with heaps of 1,000 digits'
        moves = timed_row(setup, task, [*solve, *position], 1, setup.rounds).json()['winning_moves']
        expect(bool(moves), f'{name}: no winning move was found')
        expect(run([setup.gameproof, *solve, *moves[0]['to']]).json()['outcome'] == 'lose', f'{name}: the move loses')


def lists(setup: Setup) -> None:
    install('g++', 'time')
    for play, file in [('normal', BOUTON), ('misère', 'bench/games/misere_bouton.game')]:
        task = f"`check`: Bouton's theorem for any number of heaps, {play} play"
        claims = timed_row(setup, task, ['check', file, '--json'], 0.5, setup.rounds).json()['claims']
        expect([claim['verdict'] for claim in claims] == ['proved'], f'{file} was not proved')
    many_heaps(setup)
    ordered_zeckendorf(setup)
    subtraction_sets(setup)


def many_heaps(setup: Setup) -> None:
    generator = random.Random(1901)
    heaps = [generator.randrange(10 ** 29, 10 ** 30) for _ in range(100_000)]
    file = setup.scratch / 'many_heaps.game'
    file.write_text(f'{Path(BOUTON).read_text(encoding="utf-8")}const heaps = {heaps}\n', encoding='utf-8')
    answer = timed_row(setup, '`solve`: Nim with 100,000 heaps of 30 digits', ['solve', file, 'heaps', '--json'], 1,
                       setup.rounds).json()
    expect(answer['outcome'] == 'win' and bool(answer['winning_moves']), 'many heaps: no winning move was found')
    left = [int(heap) for heap in answer['winning_moves'][0]['to']]
    taken = [before - after for before, after in zip(heaps, left) if before != after]
    is_move = len(left) == len(heaps) and len(taken) == 1 and taken[0] > 0
    expect(is_move and reduce(xor, left) == 0, 'many heaps: the move does not win')


def ordered_zeckendorf(setup: Setup) -> None:
    ones = 25
    program = build_loop('bench/peers/ordered_zeckendorf.cpp', setup.scratch)
    solve: Command = [setup.gameproof, 'solve', 'bench/games/ordered_zeckendorf.game', str([1] * ones), '--json']
    peer, ours = race([with_memory([program, str(ones)]), with_memory(solve)], setup.rounds)
    expect(peer.output.startswith('win') and ours.json()['outcome'] == 'win', f'{ones} ones were not found to win')
    peers_cost, our_cost = (f'{duration(each.seconds)}, {each.megabytes():.0f} MB' for each in (peer, ours))
    report = setup.report
    report.row(f'`solve`: the ordered Zeckendorf game from {ones} ones', our_cost, f'memoised search: {peers_cost}',
               f'{ratio(peer, ours)}, {ours.megabytes() / peer.megabytes():.2f}× the memory')
    report.target("the search's time", ours.seconds <= peer.seconds)
    report.target("the search's memory", ours.megabytes() <= peer.megabytes())


def subtraction_sets(setup: Setup) -> None:
    ranges = [word for name in 'abc' for word in ('--set', f'{name}=1..12')]
    sweep = ['discover', 'bench/games/three_amounts.game', *ranges, '--format', 'csv']
    result = timed_row(setup, '`discover`: all 220 subtraction sets {a, b, c} up to 12', sweep, 3, setup.rounds)
    verdicts = [row['verdict'] for row in csv.DictReader(result.output.splitlines())]
    expect(verdicts == ['proved'] * 220, f'{verdicts.count("proved")} of 220 subtraction sets were proved')


def proofs(setup: Setup) -> None:
    timed_row(setup, '`check proofs`', ['check', 'proofs'], 60, 1)


def old_claims(setup: Setup) -> None:
    if not setup.baseline:
        print('bench/run: old_claims is skipped without --baseline', file=sys.stderr)
        return
    claims = slowdowns.compare(setup.baseline.program, setup.gameproof, setup.baseline.files, setup.rounds)
    report = setup.report
    kept = [(each.before, each.now) for each in claims if each.now is not None]
    before, now = sum(old for old, _ in kept), sum(new for _, new in kept)
    report.row(f'`check`: the {len(claims)} claims that the baseline proves', f'{len(kept)} proved, {duration(now)}',
               f'earlier gameproof: {duration(before)}', f'{now / before:.2f}× the time' if before else '')
    too_slow = [each for each in claims if each.ratio() > slowdowns.GREATEST_RATIO]
    for each in too_slow or claims[:1]:
        ours = 'not proved' if each.now is None else duration(each.now)
        comparison = '' if each.now is None else f'{each.ratio():.2f}× the time'
        report.row(f'{"Among them" if too_slow else "The worst of them"}: {each.claim}', ours,
                   f'earlier gameproof: {duration(each.before)}', comparison)
        report.target(f"proved, in at most {slowdowns.GREATEST_RATIO} times the baseline's time", not too_slow)


def discover(setup: Setup, *arguments: str | Path) -> Run:
    return run([setup.gameproof, 'discover', *arguments, '--json', '--timeout', str(DISCOVERY_SECONDS)], (0, 1, 2))


def discovery(setup: Setup) -> None:
    report = setup.report
    for name, arguments, has_pattern in [
        ('halve-or-diminish', [HALVE], True),
        ('Mark', ['proofs/mark/mark.game'], True),
        ('Mark in base 3', ['proofs/mark/mark_3.game'], True),
        ('i-Mark({1},{3})', ['bench/games/imark_1_3.game'], True),
        ('three-heap Nim', ['bench/games/nim_3.game'], True),
        ('Wythoff', ['bench/games/wythoff.game'], True),
        ('Fibonacci nim', ['proofs/fibonacci/fibonacci_nim.game'], True),
        ("Kayles' values", ['proofs/splitting/kayles.game', '--grundy'], True),
        ('subtract-a-square', [SQUARES], False),
        ('i-Mark({1},{2,3})', ['proofs/mark/imark_1_23.game'], False),
    ]:
        result = discover(setup, *arguments)
        verdict = result.json()['verdict']
        expect(verdict != 'error', f'{name}: {result.output}')
        is_met = (verdict == 'proved') == has_pattern and result.seconds <= DISCOVERY_SECONDS + 1
        report.row(f'`discover`: {name}', f'{duration(result.seconds)}, {verdict}')
        report.target('proved' if has_pattern else 'no claim, in time', is_met)
    if setup.pddl:
        pddl_discovery(setup, setup.pddl)


def pddl_discovery(setup: Setup, folder: Path) -> None:
    files = sorted(folder.rglob('*.pddl'))
    report = setup.report
    plays: dict[str, list[str]] = {'normal': [], 'misère': ['--misere']}
    for play, flags in plays.items():
        runs: list[Run] = []
        for file in files:
            if sys.stderr.isatty():
                print(f'{len(runs)} of {len(files)}\r', end='', file=sys.stderr)
            runs.append(discover(setup, file, *flags))
        games = [each for each in runs if each.exit_code != 2]
        times = [each.seconds for each in games if each.json()['verdict'] == 'proved']
        expect(bool(times), f'no game in {folder} was proved')
        share, median = len(times) / len(games), statistics.median(times)
        report.row(f'`discover`: {len(games)} PDDL games, {play} play',
                   f'median {duration(median)}, {share:.1%} proved')
        report.target('95% proved', share >= 0.95)
        report.target('130 ms', median <= 0.13)
