"""Periods that start late, and the table of the octal games."""
import json

from measure import duration, expect, race, run
from sections import Setup

LATE = 'tests/acceptance/periods/late_octal.game'
OCTAL = 'proofs/splitting/octal.game'
MOST_SECONDS = 5


def periods(setup: Setup) -> None:
    report = setup.report
    for code in ('127', '16', '56'):
        [proof] = race([[setup.gameproof, 'check', LATE, '--only', f'period_{code}', '--json']], setup.rounds)
        expect(proof.json()['claims'][0]['verdict'] == 'proved', f'the period of .{code}: {proof.output}')
        report.row(f'`check`: the period of the octal game .{code}', duration(proof.seconds))
        report.target(f'{MOST_SECONDS} s', proof.seconds <= MOST_SECONDS)

    table = run([setup.gameproof, 'discover', OCTAL, '--grundy', '--json',
                 '--set', 'd1=0..7', '--set', 'd2=0..7', '--set', 'd3=0'], exit_codes=(0, 1))
    rows = [json.loads(line) for line in table.output.splitlines()]
    found = {row['settings']['d1'] + row['settings']['d2']: (row['period'], row['preperiod']) for row in rows}
    # Gangolli and Plambeck, 1989.
    expect(found['16'] == ('149459', '105351') and found['56'] == ('144', '326640'), f'the octal games: {found}')
    proved = sum(row['verdict'] == 'proved' for row in rows)
    report.row(f'`discover`: the {len(rows)} octal games .00 to .77', f'{duration(table.seconds)}, {proved} proved')
