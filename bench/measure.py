"""Times whole processes, and prints the results as Markdown."""
import json
import shlex
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]


class WrongAnswer(Exception):
    """A program failed or gave a wrong answer, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    seconds: float
    exit_code: int
    output: str
    errors: str

    def json(self) -> Any:
        return json.loads(self.output)

    def megabytes(self) -> float:
        """The peak resident memory of a command that was wrapped by with_memory()."""
        return int(self.errors.split()[-1]) * 1024 / 1e6


def with_memory(command: Command) -> Command:
    """GNU time starts the program, because a child of Python would count Python's own memory too."""
    return ['/usr/bin/time', '--format=%M', *command]


def run(command: Command, exit_codes: Sequence[int] = (0,)) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode not in exit_codes:
        words = shlex.join(map(str, command))
        raise WrongAnswer(f'`{words}` ended with exit code {done.returncode}\n{done.stdout[-500:]}{done.stderr[-500:]}')
    return Run(seconds, done.returncode, done.stdout, done.stderr)


def race(commands: Sequence[Command], rounds: int) -> list[Run]:
    """Each command's median run. They take turns, so that a change in the machine's load falls on all of them."""
    results: list[list[Run]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, runs in zip(commands, results):
            runs.append(run(command))
    return [sorted(runs, key=lambda each: each.seconds)[rounds // 2] for runs in results]


def expect(holds: bool, complaint: str) -> None:
    if not holds:
        raise WrongAnswer(complaint)


def duration(seconds: float) -> str:
    return f'{seconds * 1000:.3g} ms' if seconds < 0.9995 else f'{seconds:.3g} s'


class Report:
    """Prints each row as soon as it is measured, and counts the targets."""

    def __init__(self) -> None:
        self.met = 0
        self.missed = 0

    def table(self, title: str, *columns: str) -> None:
        print(f'\n### {title}\n')
        self.row(*columns)
        self.row(*['---'] * len(columns))

    def row(self, *cells: str) -> None:
        print('| ' + ' | '.join(cells) + ' |', flush=True)

    def target(self, text: str, is_met: bool) -> str:
        self.met += is_met
        self.missed += not is_met
        return f'{text}: {"met" if is_met else "**missed**"}'
