#!/usr/bin/env python3
"""Runs the command lines of commands.txt, and holds what they give against recorded.json, which earlier releases gave.

Every recorded exit code, file, JSON field and line of a table is a promise. A later release may add fields, files and
warnings, and may reword prose. Times, and ranges that depend on the work allowed, keep only their type.
"""
import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
RECORD = HERE / "recorded.json"

# Fields that keep their type, but not their value. The record holds the name of the type, as in "<string>".
PROSE = {"message", "explanation", "reason", "notes", "line_cut_short", "source", "how_to_read", "argument", "shows"}
MEASURED = {"seconds", "engine_seconds", "checked_up_to", "bounded_up_to", "confirmed", "list_ranges"}
TYPES = {"<string>": (str,), "<number>": (int, float), "<list>": (list,), "<object>": (dict,)}
# The flags with which `table` prints for programs, not for people.
TABLE_FORMATS = {"--losing", "--grundy", "--count", "--format"}


def command_lines():
    lines = (HERE / "commands.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def read_written(path):
    """What is promised of a file that a command wrote."""
    if path.suffix == ".json":
        return json.loads(path.read_text(encoding="utf-8"))
    if path.suffix == ".xml":
        cases = ElementTree.parse(path).iter("testcase")
        return [{"name": case.get("name"), "problems": [each.tag for each in case if each.tag in ("failure", "error")]}
                for case in cases]
    return path.read_text(encoding="utf-8")


def run(gameproof, line):
    command, _, typed = line.partition(" | ")
    words = shlex.split(command)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(HERE / "files", Path(scratch) / "files")
        done = subprocess.run([gameproof, *words], cwd=folder, input=typed.replace("; ", "\n") + "\n",
                              capture_output=True, encoding="utf-8", timeout=600)
        written = sorted(path for path in folder.glob("out/*") if path.is_file() and path.name[0] != ".")
        result = {"exit_code": done.returncode, "written": {path.name: read_written(path) for path in written}}
    if "--json" in words:
        result["json"] = [json.loads(each) for each in done.stdout.splitlines()]
    elif words[0] == "convert" or (words[0] == "table" and TABLE_FORMATS.intersection(words)):
        result["lines"] = done.stdout.splitlines()
    else:
        result["prints"] = bool(done.stdout)
    return result


def type_name(value):
    return next((name for name, types in TYPES.items() if type(value) in types), value)


def promised(value, free_fields):
    """The part of a result that later releases must keep."""
    if isinstance(value, list):
        return [promised(each, free_fields) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, field in value.items():
        if key in free_fields or key.endswith((".md", ".html", ".dot")):
            kept[key] = type_name(field)
        elif key == "obligations":  # How a proof is cut into scripts may change.
            kept[key] = [{**promised(each, free_fields), "file": "<string>"} for each in field[:1]]
        elif not key.endswith(".smt2"):
            kept[key] = promised(field, free_fields)
    return kept


def breaches(recorded, actual, place):
    if isinstance(recorded, str) and recorded in TYPES:
        if type_name(actual) != recorded:
            yield f"{place} is {json.dumps(actual)}, not a {recorded[1:-1]}"
    elif isinstance(recorded, dict) and isinstance(actual, dict):
        for key, field in recorded.items():
            if key in actual:
                yield from breaches(field, actual[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is missing"
    elif isinstance(recorded, list) and isinstance(actual, list) and place.endswith((".warnings", ".obligations")):
        for each in recorded:
            if all(any(breaches(each, other, "")) for other in actual):
                yield f"{place} lacks {json.dumps(each)}"
    elif isinstance(recorded, list) and isinstance(actual, list) and len(recorded) == len(actual):
        for index, (old, new) in enumerate(zip(recorded, actual)):
            yield from breaches(old, new, f"{place}[{index}]")
    elif type(recorded) is not type(actual) or recorded != actual:
        yield f"{place} is {json.dumps(actual)}, not {json.dumps(recorded)}"


def record_new_commands(gameproof, record):
    for line in command_lines():
        if line not in record:
            fixed = {"checked_up_to"} if "--up-to" in line else set()
            record[line] = promised(run(gameproof, line), PROSE | (MEASURED - fixed))
    rows = (f"{json.dumps(line)}:\n  {json.dumps(result)}" for line, result in record.items())
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gameproof", type=Path, default=os.environ.get("GAMEPROOF", "build/gameproof"))
    parser.add_argument("--record", action="store_true", help="record new command lines; old ones are never changed")
    options = parser.parse_args()
    gameproof = options.gameproof.resolve()
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    if options.record:
        record_new_commands(gameproof, record)

    problems = [f"{line}: listed or recorded, but not both" for line in set(command_lines()) ^ set(record)]
    for line, recorded in record.items():
        problems += [f"{line}: {breach}" for breach in breaches(recorded, run(gameproof, line), "result")]
    print("\n".join([*problems, f"{len(record)} command lines, {len(problems)} broken promises"]))
    return 1 if problems or not record else 0


if __name__ == "__main__":
    sys.exit(main())
