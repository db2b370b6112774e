"""Holds gameproof to an earlier version of itself, claim by claim."""
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import expect, run

GREATEST_RATIO = 2
# A claim that took less counts as having taken this long, since a few milliseconds are mostly noise.
FLOOR_SECONDS = 0.025
# Effort is counted in work, so a generous time limit only keeps a busy machine from changing verdicts.
CHECK = ['check', '--json', '--timeout', '600']


@dataclass(frozen=True)
class Comparison:
    claim: str
    before: float
    now: float | None  # None if it is no longer proved.

    def ratio(self) -> float:
        return float('inf') if self.now is None else self.now / max(self.before, FLOOR_SECONDS)


def proved_claims(program: Path, file: Path) -> dict[str, float]:
    """Their times, by name. A file that is refused has none."""
    result = run([program, *CHECK, file], (0, 1, 2))
    expect(result.output.startswith('{'), f'{program} gave no report on {file}\n{result.errors[-500:]}')
    return {claim['name']: claim['seconds'] for claim in result.json()['claims'] if claim['verdict'] == 'proved'}


def least_time(runs: list[dict[str, float]], claim: str) -> float | None:
    return min(times[claim] for times in runs) if all(claim in times for times in runs) else None


def compare_file(baseline: Path, gameproof: Path, file: Path, rounds: int) -> list[Comparison]:
    """The programs take turns. Noise only adds time, so each claim's least counts, and a file that passes is left."""
    before: list[dict[str, float]] = []
    now: list[dict[str, float]] = []
    comparisons: list[Comparison] = []
    for _ in range(rounds):
        before.append(proved_claims(baseline, file))
        now.append(proved_claims(gameproof, file))
        comparisons = [Comparison(f'`{claim}` in {file.name}', seconds, least_time(now, claim))
                       for claim in before[0] if (seconds := least_time(before, claim)) is not None]
        if all(each.ratio() <= GREATEST_RATIO for each in comparisons):
            break
    return comparisons


def compare(baseline: Path, gameproof: Path, files: Sequence[Path], rounds: int) -> list[Comparison]:
    """For each claim that the baseline proves, the worst first."""
    comparisons = [each for file in files for each in compare_file(baseline, gameproof, file, rounds)]
    expect(bool(comparisons), f'{baseline} proved no claim')
    return sorted(comparisons, key=Comparison.ratio, reverse=True)
