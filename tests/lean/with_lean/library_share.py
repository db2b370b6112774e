"""usage: library_share.py [PATH...]

Has Lean check proofs/, or these paths, and prints the share of the decided claims that it confirms, with the cost.
The library's modules are compiled afresh. The exit code is that of `gameproof check --lean`.
"""
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict

STATUSES = ["confirmed", "failed", "no proof"]
SLOWEST = 5


def print_row(label, cells):
    print(f"{label:<14}" + "".join(f"{cell:>11}" for cell in cells))


def print_table(claims):
    groups = defaultdict(list)
    for claim in claims:
        groups[claim["method"] if claim["verdict"] == "proved" else "refutation"].append(claim)
    print_row("method", ["claims", *STATUSES, "share", "seconds"])
    for label, group in [*sorted(groups.items()), ("all", claims)]:
        counts = Counter(claim["lean"] for claim in group)
        print_row(label, [len(group), *[counts[status] for status in STATUSES],
                          f"{counts['confirmed'] / len(group):.0%}",
                          f"{sum(claim['lean_seconds'] for claim in group):.0f}"])


def main():
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as cache:
        words = [os.environ["GAMEPROOF"], "check", "--lean", "--json", "--timeout", "600", *sys.argv[1:]]
        done = subprocess.run(words if sys.argv[1:] else [*words, "proofs"], stdout=subprocess.PIPE,
                              env={**os.environ, "XDG_CACHE_HOME": cache})
    seconds = time.monotonic() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = json.loads(done.stdout)
    for error in report["errors"]:
        print(f"{error['file']}: {error['message']}", file=sys.stderr)
    decided = [claim for claim in report["claims"] if claim["verdict"] in ("proved", "refuted") and claim["lean"]]
    if not decided:
        return done.returncode or 1

    for claim in decided:
        if claim["lean"] != "confirmed":
            print(f"{claim['lean']:<10}{claim['file']} {claim['name']}: {claim['lean_reason']}")
    print()
    print_table(decided)
    print("\nThe slowest in Lean:")
    for claim in sorted(decided, key=lambda claim: -claim["lean_seconds"])[:SLOWEST]:
        print(f"{claim['lean_seconds']:6.1f} s  {claim['file']} {claim['name']}")
    print(f"\nIn all {seconds:.0f} s, and {usage.ru_utime + usage.ru_stime:.0f} s of processor time. "
          f"The largest process took {usage.ru_maxrss * 1024 / 1e9:.1f} GB.")
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
