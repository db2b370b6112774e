"""How soon `check --watch` answers a save, beside claims that resist proof."""
import json
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import Run, WrongAnswer, duration, expect, ratio, run
from sections import Setup

RESISTING = Path('bench/games/resisting.game')
MOST_VERDICT_SECONDS = 0.3
MOST_ERROR_SECONDS = 0.05
PAUSE_SECONDS = 0.5


class Watch:
    def __init__(self, gameproof: Path, path: Path) -> None:
        self.path = path
        self.version = 1
        self.process = subprocess.Popen([gameproof, 'check', '--watch', '--json', path], stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL, text=True)

    def await_event(self, is_wanted: Callable[[Any], bool]) -> Any:
        for line in self.process.stdout or []:
            event = json.loads(line)
            if event['version'] == self.version and is_wanted(event):
                return event
        raise WrongAnswer('`check --watch` ended by itself')

    def save(self, text: str, is_answer: Callable[[Any], bool]) -> tuple[float, Any]:
        """Saves by renaming, as editors do. The pause lets the long stages take up their work again."""
        time.sleep(PAUSE_SECONDS)
        draft = self.path.with_suffix('.draft')
        draft.write_text(text, encoding='utf-8')
        self.version += 1
        start = time.perf_counter()
        draft.rename(self.path)
        event = self.await_event(is_answer)
        return time.perf_counter() - start, event

    def time_verdict(self, text: str, name: str) -> float:
        seconds, event = self.save(text, lambda event: name not in event['pending'])
        expect(verdicts(event).get(name) == 'proved' and name not in event['kept'], f'`{name}` after an edit: {event}')
        return seconds

    def time_error(self, text: str) -> float:
        seconds, event = self.save(text + 'lemma (\n', lambda event: True)
        expect(bool(event['errors']), f'a syntax error went unnoticed: {event}')
        return seconds

    def close(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.communicate()


def verdicts(report: Any) -> dict[str, str]:
    return {claim['name']: claim['verdict'] for claim in report['claims']}


def watching(setup: Setup) -> None:
    text = RESISTING.read_text(encoding='utf-8')
    plain = run([setup.gameproof, 'check', RESISTING, '--json'], exit_codes=(1,))
    expect(list(verdicts(plain.json()).values()).count('bounded') == 4, f'four claims should resist: {plain.output}')
    path = setup.scratch / RESISTING.name
    path.write_text(text, encoding='utf-8')
    squares = (root * root for root in range(3, 1000))
    errors: list[float] = []

    def time_edits(name: str, term: str) -> float:
        times = []
        for _ in range(setup.rounds):
            edited = text.replace(term, f'win(n + {next(squares)})')
            times.append(watch.time_verdict(edited, name))
            errors.append(watch.time_error(edited))
        return statistics.median(times)

    watch = Watch(setup.gameproof, path)
    try:
        watch.await_event(lambda event: 'last' not in event['pending'])
        # The four may use the first lemma, so an edit there has them tried again.
        while_running = max(time_edits('first', 'win(n + 1)'), time_edits('last', 'win(n + 4)'))
        _, finished = watch.save(text, lambda event: bool(event['event'] == 'finished'))
        expect(verdicts(finished) == verdicts(plain.json()), f'the verdicts differ from a plain check: {finished}')
        when_done = max(time_edits('last', 'win(n + 4)'), time_edits('first', 'win(n + 1)'))
    finally:
        watch.close()

    for task, seconds, most in (
            ('the verdict on an edited claim, while four that resist are worked on', while_running,
             MOST_VERDICT_SECONDS),
            ('the same once they are done', when_done, MOST_VERDICT_SECONDS),
            ('a syntax error in that file', statistics.median(errors), MOST_ERROR_SECONDS)):
        setup.report.row(f'`check --watch`: {task}', duration(seconds), f'`check`: {duration(plain.seconds)}',
                         ratio(plain, Run(seconds, 0, '', '')))
        setup.report.target(duration(most), seconds <= most)
