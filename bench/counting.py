"""Counts and sums over ranges that no table holds."""
from measure import duration, expect, race
from sections import Setup

RANGES = 'tests/acceptance/counting/huge_ranges.game'
MOST_SECONDS = 0.3


def halving_losers(last: int) -> int:
    """1 loses, and so does each n for which n - 1 has an odd number of trailing zeros."""
    return 1 + sum(((last - 1) >> zeros) - ((last - 1) >> zeros + 1) for zeros in range(1, last.bit_length(), 2))


def counting(setup: Setup) -> None:
    for claim in 'how_many', 'their_total', 'a_third_rounded_down', 'one_of_any_four', 'small', 'large':
        result, = race([[setup.gameproof, 'check', RANGES, '--only', claim]], setup.rounds)
        setup.report.row(f'`check`: `{claim}` in huge_ranges.game, from the rules alone', duration(result.seconds))
        setup.report.target(f'{MOST_SECONDS} s', result.seconds <= MOST_SECONDS)
    for digits in 18, 1000:
        term = f'count n where 1 <= n <= 10^{digits}: lose(n)'
        result, = race([[setup.gameproof, 'eval', RANGES, term, '--json']], setup.rounds)
        expect(int(result.json()['value']) == halving_losers(10 ** digits), f'{term}: {result.output}')
        setup.report.row(f'`eval`: the losers of halve-or-diminish up to 10^{digits}', duration(result.seconds))
        setup.report.target(f'{MOST_SECONDS} s', result.seconds <= MOST_SECONDS)
