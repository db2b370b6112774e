#!/usr/bin/env python3
"""usage: expected_verdicts.py GAMEPROOF FILE

Checks one .game file, and compares the result with what the file says of itself.
A claim must come out as declared, unless its first line ends in `# expect VERDICT[|VERDICT] [name=value ...]`.
A list is written without spaces: `h=[1,2]`.
In proofs/ each conjecture and fallacy must have such a comment, so that none can weaken unnoticed.
A file that opens with `# expect error [line N] [saying TEXT]` must be refused with such an error.
"""
import json
import re
import subprocess
import sys
from pathlib import Path


def refusal_problems(heading, code, report):
    line = re.search(r" line (\d+)", heading)
    text = heading.partition(" saying ")[2]
    if code != 2:
        yield f"exit code {code}, not 2"
    if not any(text in error["message"] and (not line or error["line"] == int(line[1])) for error in report["errors"]):
        yield f"no error fits `{heading}`: {report['errors']}"
    yield from (f"{claim['name']} was proved" for claim in report["claims"] if claim["verdict"] == "proved")


def pinned_value(text):
    """As JSON has it: a decimal string, or an array of them."""
    return re.findall(r"-?\d+", text) if text.startswith("[") else text


def claim_problems(lines, code, report):
    declared = sum(line.split(" ")[0] in ("lemma", "theorem", "conjecture", "fallacy") for line in lines)
    if report["errors"] or not declared or len(report["claims"]) != declared:
        yield f"{len(report['claims'])} verdicts for {declared} claims; errors: {report['errors']}"
    for claim in report["claims"]:
        wish = lines[claim["line"] - 1].partition("# expect ")[2].split()
        values = {name: pinned_value(text) for name, text in (word.split("=") for word in wish[1:])}
        fits = claim["verdict"] in wish[0].split("|") if wish else claim["as_declared"]
        if not fits or (values and values != claim["counterexample"]):
            yield f"expected {wish or claim['kind']}: {claim}"
    wanted_code = 0 if all(claim["as_declared"] for claim in report["claims"]) else 1
    if code != wanted_code:
        yield f"exit code {code}, not {wanted_code}"


def unpinned_claims(lines):
    for line in lines:
        if line.startswith(("conjecture ", "fallacy ")) and "# expect " not in line:
            yield f"add `# expect VERDICT` to: {line}"


def main(gameproof, path):
    # Effort is counted in work, so a generous time limit changes nothing but the risk on a busy machine.
    done = subprocess.run([gameproof, "check", "--json", "--timeout", "300", path], stdout=subprocess.PIPE)
    report = json.loads(done.stdout)
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    if lines[0].startswith("# expect error"):
        problems = list(refusal_problems(lines[0], done.returncode, report))
    else:
        problems = list(claim_problems(lines, done.returncode, report))
    if Path(path).parts[0] == "proofs":
        problems += unpinned_claims(lines)
    print("\n".join(problems) or f"{path} is as expected")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
