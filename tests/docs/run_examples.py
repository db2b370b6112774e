#!/usr/bin/env python3
"""Runs the ```console blocks of Markdown files, and compares what the commands print.

In a block, a line that starts with "$ " is a bash command, and the lines after it are its output, standard error
included. A line of just "..." stands for any lines. A time stands for any time, and a range that depends on the work
allowed for any range, unless the command fixes it with --up-to. All else must be exactly as shown.

Each file's commands run in one scratch folder, which holds a copy of proofs/ and build/gameproof. A fenced block after
<!-- file: NAME --> is saved there first, and one after <!-- append: NAME --> is added to that file.
"""
import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^(?:<!-- (?P<action>file|append): (?P<name>\S+) -->\n)?"
                   r"```(?P<language>\w*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)
GAP = "..."
TIME = re.compile(r'\b\d+(\.\d+)? (ms|s|seconds)\b|(?<=seconds":) ?[\d.e-]+')
RANGE = re.compile(r'(?P<words>\b(evaluated|checked|confirms it|holds|table|counterexample|^bounded .*?) up to '
                   r'|_up_to": ?")\d+')


@dataclass
class Example:
    command: str
    output: list[str]

    def text(self) -> str:
        return "".join(line + "\n" for line in ["$ " + self.command, *self.output])


def read_examples(body: str) -> list[Example]:
    examples: list[Example] = []
    for line in body.splitlines():
        if line.startswith("$ "):
            examples.append(Example(line[2:], []))
        elif examples:
            examples[-1].output.append(line.rstrip())
        else:
            sys.exit(f"a console block must open with '$ ', not with: {line}")
    return examples


def without_measurements(line: str, command: str) -> str:
    line = TIME.sub("<time>", line)
    return line if "--up-to" in command else RANGE.sub(r"\g<words><range>", line)


def matches(example: Example, actual: list[str]) -> bool:
    def steady(lines: list[str]) -> list[str]:
        return [without_measurements(line, example.command) for line in lines]

    pattern = "".join(r"(?:.*\n)*" if line == GAP else re.escape(line + "\n") for line in steady(example.output))
    return re.fullmatch(pattern, "".join(line + "\n" for line in steady(actual))) is not None


def renewed(example: Example, actual: list[str]) -> list[str]:
    """The new output, with the old gaps if the lines between them can be told again."""
    if GAP in example.output and actual:
        nearest = [line if line == GAP else difflib.get_close_matches(line, actual, 1, 0)[0] for line in example.output]
        if matches(Example(example.command, nearest), actual):
            return nearest
    return actual


def save(block: re.Match[str], folder: Path) -> None:
    if block["action"]:
        with (folder / block["name"]).open("a" if block["action"] == "append" else "w", encoding="utf-8") as file:
            file.write(block["body"])


class Shell:
    """Runs one document's commands, and keeps the differences."""

    def __init__(self, gameproof: Path, folder: Path) -> None:
        shutil.copytree(ROOT / "proofs", folder / "proofs")
        (folder / "build").mkdir()
        (folder / "build/gameproof").symlink_to(gameproof.resolve())
        self.folder = folder
        self.status = 0
        self.commands = 0
        self.differences: list[str] = []

    def run(self, command: str) -> list[str]:
        path = f"{self.folder / 'build'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-c", f"(exit {self.status}); {command}"], cwd=self.folder, timeout=300,
                              env={**os.environ, "PATH": path, "LC_ALL": "C.UTF-8"}, encoding="utf-8",
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.status = done.returncode
        self.commands += 1
        return [line.rstrip() for line in done.stdout.splitlines()]

    def renew(self, block: re.Match[str]) -> str:
        save(block, self.folder)
        if block["language"] != "console":
            return block[0]
        examples = read_examples(block["body"])
        for example in examples:
            actual = self.run(example.command)
            if not matches(example, actual):
                difference = difflib.unified_diff(example.output, actual, "documented", "printed", lineterm="")
                self.differences.append("\n".join(["$ " + example.command, *difference]))
                example.output = renewed(example, actual)
        opening = block.string[block.start():block.start("body")]
        return opening + "".join(example.text() for example in examples) + "```"


def check(document: Path, gameproof: Path, update: bool) -> Shell:
    with tempfile.TemporaryDirectory() as folder:
        shell = Shell(gameproof, Path(folder))
        text = BLOCK.sub(shell.renew, document.read_text(encoding="utf-8"))
    for difference in shell.differences:
        print(f"{document}: {difference}\n")
    if update and shell.differences:
        document.write_text(text, encoding="utf-8")
    return shell


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", nargs="*", type=Path, help="default: README.md and docs/*.md")
    parser.add_argument("--gameproof", type=Path, default=os.environ.get("GAMEPROOF", ROOT / "build/gameproof"))
    parser.add_argument("--update", action="store_true", help="rewrite the outputs that differ")
    parser.add_argument("--extract", type=Path, metavar="DIR", help="run nothing; save the named blocks in DIR")
    options = parser.parse_args()
    documents: list[Path] = options.documents or [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]

    if options.extract:
        for document in documents:
            for block in BLOCK.finditer(document.read_text(encoding="utf-8")):
                save(block, options.extract)
        return 0

    shells = [check(document, options.gameproof, options.update) for document in documents]
    commands = sum(shell.commands for shell in shells)
    differences = sum(len(shell.differences) for shell in shells)
    print(f"{commands} commands, {differences} with other output than documented")
    if differences and not options.update:
        print("If the new output is right, run tests/docs/run_examples.py --update")
        return 1
    return 0 if commands else 1


if __name__ == "__main__":
    sys.exit(main())
