"""The program needs no other file of ours, starts Z3 under tight limits, and survives the end of its memory."""
import json
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from program import GAMEPROOF, ProgramTest

NEEDS_Z3 = "lemma squares(a, b) where a < b: a * a < b * b\n"
LARGE_NUMBERS = """def f(n, x) where n >= 0: if n == 0 then x % 7 else (f(n - 1, x + 1) * 3 + x) % 7
lemma easy: 1 + 1 == 2
lemma big: f(3000, 2 ^ 4000000) == 1
"""


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class Worker(ProgramTest):
    def check_with_a_copy(self, **options):
        copy = shutil.copy(GAMEPROOF, self.folder)
        words = [copy, "check", self.write("a.game", NEEDS_Z3), "--json", "--up-to", "3", "--timeout", "600"]
        return json.loads(subprocess.run(words, cwd=self.folder, stdout=subprocess.PIPE, **options).stdout)["claims"][0]

    def test_a_copied_program_needs_no_other_file(self):
        self.assertEqual(self.check_with_a_copy()["verdict"], "proved")

    def test_where_no_file_can_be_written_only_this_builds_worker_is_run(self):
        no_files = limited(resource.RLIMIT_FSIZE, 0)
        self.assertIn("put this build's `gameproof-z3` beside", self.check_with_a_copy(preexec_fn=no_files)["reason"])
        worker = Path(shutil.copy(Path(GAMEPROOF).with_name("gameproof-z3"), self.folder))
        self.assertEqual(self.check_with_a_copy(preexec_fn=no_files)["verdict"], "proved")
        worker.write_bytes(worker.read_bytes() + b"another version")
        self.assertIn("could not start", self.check_with_a_copy(preexec_fn=no_files)["reason"])


class LargeNumbers(ProgramTest):
    def test_the_end_of_memory_keeps_the_verdicts_so_far(self):
        report = self.run_json("check", self.write("a.game", LARGE_NUMBERS), "--timeout", "600", code=1,
                               preexec_fn=limited(resource.RLIMIT_AS, 120_000 << 10))
        self.assertEqual([claim["verdict"] for claim in report["claims"]], ["proved", "unknown"])
        self.assertIn("memory", report["claims"][1]["reason"])

    def test_the_end_of_memory_while_rules_are_examined_is_no_fault(self):
        rules = LARGE_NUMBERS.split("lemma")[0] + "game h(n) { move a where f(3000, 2 ^ 4000000) == 1: n - 1 }\n"
        report = self.run_json("check", self.write("a.game", rules + "lemma easy: 1 + 1 == 2"), "--memory", "1GB",
                               "--effort", "100", "--timeout", "600",
                               preexec_fn=limited(resource.RLIMIT_AS, 45_000 << 10))
        self.assertEqual([claim["verdict"] for claim in report["claims"]], ["proved"])
        self.assertIn("ran out of memory", report["warnings"][0]["message"])


if __name__ == "__main__":
    unittest.main()
