"""Runs gameproof beside its baselines, checks the answers, and prints the figures as a Markdown table.

Exit codes: 0 every target was met; 1 some were missed; 2 bad usage, or a program failed or gave a wrong answer.
"""
import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import counting
import periods
import positions
import sections
import spellings
import splitting
import watching
from measure import Report, WrongAnswer

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / 'docs/performance.md'
SECTIONS = {each.__name__: each for each in
            (sections.tables, splitting.splitting, spellings.spellings, spellings.symmetry,
             sections.check, sections.automata, counting.counting, sections.lists, sections.proofs,
             sections.old_claims, sections.discovery, periods.periods, positions.positions, watching.watching)}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog='bench/run', description=__doc__,
                                     epilog='Example: bench/run tables automata --rounds 5',
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument('sections', nargs='*', metavar='SECTION', help=f'{", ".join(SECTIONS)} (default: all)')
    parser.add_argument('--pddl', type=Path, metavar='DIR', help='a folder of PDDL games for the discovery section')
    parser.add_argument('--rounds', type=int, default=3, metavar='N', help='report the median of N runs (default: 3)')
    parser.add_argument('--gameproof', type=Path, metavar='FILE', help='measure this program instead of building one')
    parser.add_argument('--baseline', type=Path, metavar='FILE', help='an earlier gameproof, for old_claims')
    parser.add_argument('--baseline-files', type=Path, action='append', metavar='DIR',
                        help='a folder of .game files as the baseline knew them; may be repeated (default: proofs and '
                             'tests/acceptance of the checkout whose build folder holds the baseline)')
    parser.add_argument('--update', action='store_true', help='also put the table in docs/performance.md')
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f'there is no section `{name}`; choose from {", ".join(SECTIONS)}')
    if arguments.rounds < 1:
        parser.error('--rounds must be at least 1')
    if arguments.pddl and not any(arguments.pddl.rglob('*.pddl')):
        parser.error(f'{arguments.pddl} is not a folder with .pddl files')
    if arguments.pddl and arguments.sections and 'discovery' not in arguments.sections:
        parser.error('--pddl belongs to the discovery section; name that section too')
    if arguments.update and arguments.sections:
        parser.error('--update replaces the whole table; name no sections')
    if arguments.baseline and arguments.sections and 'old_claims' not in arguments.sections:
        parser.error('--baseline belongs to the old_claims section; name that section too')
    if not arguments.baseline and (arguments.baseline_files or 'old_claims' in arguments.sections):
        parser.error('name an earlier gameproof with --baseline')
    arguments.baseline = arguments.baseline and find_baseline(parser, arguments.baseline, arguments.baseline_files)
    return arguments


def find_baseline(parser: argparse.ArgumentParser, program: Path, folders: list[Path] | None) -> sections.Baseline:
    if not program.is_file() or not os.access(program, os.X_OK):
        parser.error(f'--baseline: {program} is not a program')
    checkout = program.resolve().parent.parent
    files: list[Path] = []
    for folder in folders or [checkout / 'proofs', checkout / 'tests/acceptance']:
        found = sorted(folder.resolve().rglob('*.game'))
        if not found:
            parser.error(f"{folder} is not a folder with .game files; name the baseline's with --baseline-files")
        files += found
    return sections.Baseline(program.resolve(), files)


def build_gameproof() -> Path:
    subprocess.run(['scripts/build'], stdout=sys.stderr, check=True)
    return ROOT / 'build/gameproof'


def describe_machine() -> str:
    details = Path('/proc/cpuinfo')
    model = re.search(r'model name\s*: (.*)', details.read_text()) if details.exists() else None
    return f'{model[1] if model else platform.machine()}, {os.cpu_count()} cores'


def update_page(lines: list[str]) -> None:
    before, opening, rest = PAGE.read_text(encoding='utf-8').partition('<!-- figures -->\n')
    _, closing, after = rest.partition('\n<!-- end of figures -->')
    if not closing:
        raise OSError(f'{PAGE} has lost the comments that mark its figures')
    PAGE.write_text(before + opening + '\n'.join(lines) + '\n' + closing + after, encoding='utf-8')


def main() -> int:
    arguments = read_arguments()
    gameproof, pddl = (path and path.resolve() for path in (arguments.gameproof, arguments.pddl))
    os.chdir(ROOT)
    gameproof = gameproof or build_gameproof()
    print(f'The load at the start is {os.getloadavg()[0]:.1f}.', file=sys.stderr)
    report = Report(describe_machine())
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        setup = sections.Setup(gameproof, Path(scratch), arguments.rounds, pddl, arguments.baseline, report)
        for name in arguments.sections or SECTIONS:
            try:
                SECTIONS[name](setup)
            except WrongAnswer as failure:
                print(f'bench/run: {name}: {failure}', file=sys.stderr)
                failures += 1
    unfinished = f' Sections that failed: {failures}.' if failures else ''
    print(f'\nTargets met: {report.met} of {report.met + report.missed}.{unfinished}', file=sys.stderr)
    if arguments.update and not failures:
        update_page(report.lines)
    return 2 if failures else 1 if report.missed else 0


if __name__ == '__main__':
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        print(f'bench/run: {error}', file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
