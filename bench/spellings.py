"""Games in several spellings, which must give the same table at much the same speed; and search with symmetry."""
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Command, duration, expect, race, ratio
from sections import Setup

FOLDER = Path(__file__).resolve().parent / 'games/spellings'
GREATEST_RATIO = 3


@dataclass(frozen=True)
class Spellings:
    """A file whose games are all the same. Its line `# table FLAGS` says which table to ask for."""
    file: Path
    games: list[str]
    flags: list[str]


def read_spellings() -> list[Spellings]:
    found = []
    for file in sorted(FOLDER.glob('*.game')):
        text = file.read_text(encoding='utf-8')
        flags = shlex.split(re.findall(r'^# table (.*)', text, re.MULTILINE)[0])
        found.append(Spellings(file, re.findall(r'^game (\w+)', text, re.MULTILINE), flags))
    return found


def spellings(setup: Setup) -> None:
    rows = []
    for each in read_spellings():
        commands: list[Command] = [[setup.gameproof, 'table', each.file, '--game', game, '--count', *each.flags]
                                   for game in each.games]
        runs = race(commands, setup.rounds)
        expect(len({run.output for run in runs}) == 1, f'the spellings in {each.file.name} give different tables')
        times = [run.seconds for run in runs]
        rows.append((max(times) / min(times), each, times))
    rows.sort(key=lambda row: row[0], reverse=True)

    too_slow = [row for row in rows if row[0] > GREATEST_RATIO]
    report = setup.report
    report.row(f'`table --count`: {len(rows)} games in {sum(len(row[2]) for row in rows)} spellings', '', '',
               f'slowest to fastest: median {rows[len(rows) // 2][0]:.1f}×')
    for factor, each, times in too_slow or rows[:1]:
        slowest, fastest = (f'`{each.games[times.index(time)]}`: {duration(time)}' for time in (max(times), min(times)))
        report.row(f'{"Among them" if too_slow else "The worst of them"}: {each.file.stem}', slowest, fastest,
                   f'{factor:.1f}× slower')
        report.target(f'at most {GREATEST_RATIO} times as slow', not too_slow)


def symmetry(setup: Setup) -> None:
    heaps = ['12', '14', '15', '40']
    peer, ours = race([[sys.executable, 'bench/peers/single_delete.py', *heaps],
                       [setup.gameproof, 'solve', 'bench/games/single_delete.game', *heaps, '--json']], setup.rounds)
    expect(peer.output.strip() == ours.json()['outcome'] == 'lose', 'single-delete Nim: the position was not lost')
    setup.report.row(f'`solve`: single-delete Nim at ({", ".join(heaps)})', duration(ours.seconds),
                     f'memoised Python: {duration(peer.seconds)}', ratio(peer, ours))
    setup.report.target("Python's time", ours.seconds <= peer.seconds)
