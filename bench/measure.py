"""Times whole processes, and prints the results as Markdown."""
import json
import shlex
import subprocess
import sys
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


def ratio(baseline: Run, ours: Run) -> str:
    speedup = baseline.seconds / ours.seconds
    return f'{speedup:.1f}× faster' if speedup >= 1 else f'{1 / speedup:.1f}× slower'


class Report:
    """Prints one table, each row as soon as it is measured. Missed targets go to standard error."""

    def __init__(self, machine: str) -> None:
        self.lines: list[str] = []
        self.met = 0
        self.missed = 0
        self.write(f'Machine: {machine}.\n')
        self.row('Task', 'gameproof', 'Baseline', 'Ratio')
        self.row('---', '---', '---', '---')

    def write(self, line: str) -> None:
        self.lines.append(line)
        print(line, flush=True)

    def row(self, task: str, ours: str, baseline: str = '', comparison: str = '') -> None:
        self.write(f'| {task} | {ours} | {baseline} | {comparison} |')

    def target(self, text: str, is_met: bool) -> None:
        """For the row that was printed last."""
        self.met += is_met
        self.missed += not is_met
        if not is_met:
            print(f'bench/run: the row above misses its target: {text}', file=sys.stderr)
