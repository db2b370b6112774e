"""The man page and the completion cover every command and flag in --help."""
import re
import unittest

from harness import GAMEPROOF, ROOT, ScratchTest

FLAG = re.compile(r"--[a-z][a-z-]*")
COMPLETE = """source "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_gameproof "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
for word in "${COMPREPLY[@]}"; do echo "$word"; done"""


class HelpTest(ScratchTest):
    def flags_by_command(self) -> dict[str, set[str]]:
        commands = re.findall(r"^  (\w+)", self.gameproof("--help").split("Subcommands:")[1].split("\n\n")[0], re.M)
        self.assertIn("check", commands)
        return {name: set(FLAG.findall(self.gameproof(name, "--help").split("Example:")[0])) for name in commands}

    def complete(self, *words: str) -> set[str]:
        script = ROOT / "packaging/gameproof.bash"
        return set(self.command("bash", "-c", COMPLETE, "bash", script, GAMEPROOF, *words).splitlines())

    def test_each_command_has_an_example(self) -> None:
        for command in self.flags_by_command():
            self.assertIn(f"Example:\n  gameproof {command} ", self.gameproof(command, "--help"))

    def test_the_man_page_has_each_flag_and_no_others(self) -> None:
        page = (ROOT / "packaging/gameproof.1").read_text(encoding="utf-8").replace("\\-", "-")
        sections = {part.split()[0]: set(FLAG.findall(part)) for part in re.split(r"^\.S[HS] ", page, flags=re.M)}
        flags = self.flags_by_command()
        for command in flags:
            self.assertEqual(flags[command] - sections["COMMON"], sections[command], command)
        self.assertEqual(sections["COMMON"].difference(*flags.values()), {"--version"})

    def test_the_manual_says_which_commands_take_each_common_flag(self) -> None:
        table = (ROOT / "docs/commands.md").read_text(encoding="utf-8").split("## Common flags")[1].split("\n## ")[0]
        rows = re.findall(r"^\| `(--[a-z-]+)[^|]*\| ([^|]*)\|", table, re.M)
        self.assertGreater(len(rows), 5)
        flags = self.flags_by_command()
        for flag, cell in rows:
            named = set(re.findall(r"`(\w+)`", cell))
            listed = set(flags) - named if cell.startswith("all") else named
            self.assertEqual({command for command in flags if flag in flags[command]}, listed, flag)

    def test_completion_offers_each_command_and_flag(self) -> None:
        flags = self.flags_by_command()
        self.assertEqual(self.complete(""), {*flags, "--help", "--version"})
        for command in flags:
            self.assertEqual(self.complete(command, "--"), flags[command], command)

    def test_completion_offers_what_fits(self) -> None:
        for name in ["my game.game", "notes.txt", "more/nim.pddl"]:
            self.write(name, "")
        self.assertEqual(self.complete("check", "--json", ""), {"my game.game", "more"})
        self.assertEqual(self.complete("convert", "more/"), {"more/nim.pddl"})
        self.assertEqual(self.complete("check", "--engine", ""), {"evaluator", "smt", "automata"})
        self.assertEqual(self.complete("check", "--junit", "n"), {"notes.txt"})
        self.assertEqual(self.complete("docs", "--output", ""), {"more"})
        self.assertEqual(self.complete("plot", "--output", "m"), {"more"})
        self.assertEqual(self.complete("solve", "--positions", "n"), {"notes.txt"})
        self.assertEqual(self.complete("check", "--junit", "my"), set())
        self.assertEqual(self.complete("check", "--junit", "more/"), set())
        self.assertEqual(self.complete("check", "--engine", "=", "s"), {"smt"})
        self.assertEqual(self.complete("table", "--format", "="), {"csv", "bfile"})
        self.assertEqual(self.complete("solve", "--trace-queries", ""), {"more"})
        self.assertEqual(self.complete("check", "--timeout", ""), set())


if __name__ == "__main__":
    unittest.main()
