"""The benchmarks. Each checks the answers, and holds the times to their targets. Paths start at the project's root."""
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Report, Run, duration, expect, race, run, with_memory

HALVE = 'proofs/halve_or_diminish.game'
SQUARES = 'proofs/subtraction/subtract_a_square.game'
DISCOVERY_SECONDS = 10


@dataclass(frozen=True)
class Setup:
    gameproof: Path
    scratch: Path
    rounds: int
    pddl: Path | None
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


def install(*packages: str) -> None:
    subprocess.run(['scripts/install-packages', *packages], check=True)


def build_loop(source: str, scratch: Path) -> Path:
    program = scratch / Path(source).stem
    subprocess.run(['g++', '-O3', '-march=native', source, '-o', program], check=True)
    return program


def count_both_ways(setup: Setup, case: TableCase, last: int, rounds: int) -> list[Run]:
    ours: Command = [setup.gameproof, 'table', case.game, '--to', str(last), '--count']
    runs = race([with_memory([*case.loop, str(last)]), with_memory(ours)], rounds)
    expect(runs[0].output == runs[1].output, f'{case.name} to {last}: {runs[0].output} is not {runs[1].output}')
    return runs


def table_row(setup: Setup, case: TableCase, loop: Run, ours: Run) -> None:
    answer = ours.output.strip()
    expect(case.answer in (None, answer), f'{case.name}: {answer} is not {case.answer}')
    speedup, least = loop.seconds / ours.seconds, case.least_speedup
    wanted = f'{least:g}× faster' if least >= 1 else f'at most {1 / least:g}× slower'
    targets = [setup.report.target(wanted, speedup >= least)]
    if case.most_megabytes:
        targets.append(setup.report.target(f'{case.most_megabytes:g} MB', ours.megabytes() <= case.most_megabytes))
    setup.report.row(f'{case.name} to 10^{case.power_of_ten}', answer,
                     *(f'{duration(each.seconds)}, {each.megabytes():.0f} MB' for each in (loop, ours)),
                     f'{speedup:.1f}× faster' if speedup >= 1 else f'{1 / speedup:.1f}× slower', '; '.join(targets))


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
    report = setup.report
    report.table('Tables', '`table --count`', 'Answer', 'Plain loop', 'gameproof', 'Ratio', 'Target')
    wholes = []
    for case in cases:
        wholes.append(count_both_ways(setup, case, 10 ** case.power_of_ten, setup.rounds))
        table_row(setup, case, *wholes[-1])

    report.table('Growth from a tenth of each size to the whole', 'Game', 'Loop: time', 'gameproof: time',
                 'Loop: memory', 'gameproof: memory', 'Target')
    for case, whole in zip(cases, wholes):
        tenth = count_both_ways(setup, case, 10 ** (case.power_of_ten - 1), setup.rounds)
        times = [large.seconds / small.seconds for large, small in zip(whole, tenth)]
        sizes = [large.megabytes() / small.megabytes() for large, small in zip(whole, tenth)]
        report.row(case.name, *(f'×{factor:.1f}' for factor in times + sizes),
                   report.target('no faster than the loop', times[1] <= times[0] and sizes[1] <= sizes[0]))


def timed_row(setup: Setup, name: str, arguments: Command, limit: float, rounds: int) -> Run:
    result = race([[setup.gameproof, *arguments]], rounds)[0]
    setup.report.row(name, duration(result.seconds), setup.report.target(duration(limit), result.seconds <= limit))
    return result


def check(setup: Setup) -> None:
    setup.report.table('Halve-or-diminish', 'Task', 'Time', 'Target')
    timed_row(setup, '`check`, the whole file', ['check', HALVE], 2, setup.rounds)
    alone = 'bench/games/halve_or_diminish.game'
    timed_row(setup, '`check`, the closed form alone', ['check', alone], 0.15, setup.rounds_if_quick())
    answer = timed_row(setup, '`solve` at 10^1000 + 1, by search', ['solve', HALVE, '10^1000+1', '--json'], 0.1,
                       setup.rounds_if_quick()).json()
    # 10^1000 ends in an even number of binary zeros.
    expect((answer['outcome'], answer['method']) == ('win', 'search'), 'search did not find that 10^1000 + 1 wins')


def automata(setup: Setup) -> None:
    install('mona')
    report = setup.report
    report.table('Automata beside MONA', 'Game', 'MONA', 'gameproof', 'Of that, automata', 'Target')
    for script in sorted(Path('bench/peers').glob('*.mona')):
        command: Command = [setup.gameproof, 'check', f'bench/games/{script.stem}.game', '--engine', 'automata',
                            '--up-to', '0', '--json']
        mona, ours = race([['mona', '-q', script], command], setup.rounds_if_quick())
        expect('Formula is valid' in mona.output, f'MONA does not confirm {script}')
        own_seconds = sum(claim['engine_seconds'].get('automata', 0) for claim in ours.json()['claims'])
        limit = 5 * mona.seconds + 0.025
        report.row(script.stem, duration(mona.seconds), duration(ours.seconds), duration(own_seconds),
                   report.target(duration(limit), ours.seconds <= limit))
    huge_heaps(setup)


def huge_heaps(setup: Setup) -> None:
    setup.report.table('`solve` with heaps of 1,000 digits', 'Game', 'Time', 'Target')
    heaps = [str(3 ** 2095), str(7 ** 1183), str(10 ** 999 + 1)]
    for name, game, position in [('Nim', 'nim_3', heaps), ('Wythoff', 'wythoff', heaps[:2])]:
        solve = ['solve', f'bench/games/{game}.game', '--json']
        moves = timed_row(setup, name, [*solve, *position], 1, setup.rounds).json()['winning_moves']
        expect(bool(moves), f'{name}: no winning move was found')
        expect(run([setup.gameproof, *solve, *moves[0]['to']]).json()['outcome'] == 'lose', f'{name}: the move loses')


def proofs(setup: Setup) -> None:
    setup.report.table('The library', 'Task', 'Time', 'Target')
    timed_row(setup, '`check proofs`', ['check', 'proofs'], 60, 1)


def discover(setup: Setup, *arguments: str | Path) -> Run:
    return run([setup.gameproof, 'discover', *arguments, '--json', '--timeout', str(DISCOVERY_SECONDS)], (0, 1, 2))


def discovery(setup: Setup) -> None:
    report = setup.report
    report.table('Discovery from the rules alone', 'Game', 'Verdict', 'Time', 'Target')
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
        report.row(name, verdict, duration(result.seconds),
                   report.target('proved' if has_pattern else 'no claim, in time', is_met))
    if setup.pddl:
        pddl_discovery(setup, setup.pddl)


def pddl_discovery(setup: Setup, folder: Path) -> None:
    files = sorted(folder.rglob('*.pddl'))
    report = setup.report
    report.table(f'Discovery on {len(files)} PDDL files', 'Play', 'Refused', 'Proved', 'Median time', 'Target')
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
        report.row(play, str(len(runs) - len(games)), f'{len(times)} of {len(games)}, {share:.1%}', duration(median),
                   report.target('95%', share >= 0.95) + '; ' + report.target('130 ms', median <= 0.13))
