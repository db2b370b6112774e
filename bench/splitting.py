"""Tables of octal games, against a specialist's sparse-space loop."""
from measure import Command, duration, expect, race, ratio
from sections import Setup, build_loop, install

GREATEST_SLOWDOWN = 1.5


def splitting(setup: Setup) -> None:
    install('g++')
    program = build_loop('bench/peers/octal_sparse.cpp', setup.scratch)
    for digits, last in [('127', 100_000), ('16', 600_000), ('56', 700_000)]:
        table: Command = [setup.gameproof, 'table', 'bench/games/late_octal.game', '--game', f'octal_{digits}',
                          '--to', str(last), '--count']
        peer, ours = race([[program, digits, str(last)], table], setup.rounds_if_quick())
        expect(peer.output == ours.output, f'.{digits} to {last}: {ours.output} is not {peer.output}')
        setup.report.row(f'`table --count`: the octal game .{digits} to {last:,}', duration(ours.seconds),
                         f'sparse-space loop: {duration(peer.seconds)}', ratio(peer, ours))
        setup.report.target(f"{GREATEST_SLOWDOWN} times the loop's time",
                            ours.seconds <= GREATEST_SLOWDOWN * peer.seconds)
