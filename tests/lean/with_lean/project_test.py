"""A project from `check --emit-lean` builds with Lake alone, and no longer does once it cheats."""
import re
import tempfile
import unittest
from pathlib import Path

from harness import LeanTest, run_tool
from program import GAMEPROOF

TAKE_AWAY = """const most = 2
game take(n) { move take(k) where 1 <= k <= most: n - k }
theorem fours(n): lose(n) iff n % 4 == 0
fallacy from(n): lose(n)
conjecture twins(n): exists p where p > n: is_prime(p) and is_prime(p + 2)
"""
SUMS = "lemma grows(n): n + 7 > n\n"
VERDICT = r"(?m)^theorem (verdict_\d+) : (.*) :=\n.*$"


class Project(LeanTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        (folder / "take away.game").write_text(TAKE_AWAY, encoding="utf-8")
        (folder / "sums.game").write_text(SUMS, encoding="utf-8")
        done = run_tool(GAMEPROOF, "check", ".", "--set", "most=3", "--emit-lean", "out", folder=folder)
        assert done.returncode == 0, done.stdout
        cls.project = folder / "out"

    def edit(self, name, pattern, replacement):
        path = self.project / name
        text = path.read_text(encoding="utf-8")
        self.addCleanup(path.write_text, text, encoding="utf-8")
        self.assertRegex(text, pattern)
        path.write_text(re.sub(pattern, replacement, text), encoding="utf-8")

    def lake(self, *words, succeeds):
        done = run_tool("lake", *words, folder=self.project)
        self.assertEqual(done.returncode == 0, succeeds, done.stdout)
        return done.stdout

    def inspect(self, succeeds):
        self.lake("build", succeeds=True)
        return self.lake("env", "lean", "--run", "Inspect.lean", succeeds=succeeds)

    def test_it_builds_and_prints_the_axioms_of_each_theorem(self):
        audited = re.findall(r"'Audit\.(\S+)' depends on axioms", self.lake("build", "--wfail", succeeds=True))
        self.assertEqual(audited, ["Sums.grows", "TakeAway.fours", "TakeAway.from"])
        self.assertCountEqual(self.inspect(succeeds=True).splitlines(),
                              ["proved   Statements.Sums.grows", "proved   Statements.TakeAway.fours",
                               "refuted  Statements.TakeAway.from"])

    def test_a_changed_statement_fails_the_build(self):
        self.edit("Statements/Sums.lean", r"n \+ 7", "n - 7")
        self.assertIn("error: Proofs/Sums.lean", self.lake("build", succeeds=False))

    def test_a_proof_that_is_left_out_fails_the_audit(self):
        self.edit("Proofs/Sums.lean", VERDICT, r"theorem \1 : \2 := sorry")
        self.assertIn("error: Audit.lean", self.lake("build", succeeds=False))

    def test_an_added_axiom_fails_the_audit(self):
        self.edit("Proofs/Sums.lean", VERDICT, r"axiom \1 : \2")
        self.assertIn("error: Audit.lean", self.lake("build", succeeds=False))

    def test_a_proof_of_something_else_fails_the_audit(self):
        self.edit("Proofs/Sums.lean", VERDICT, r"theorem \1 : True := trivial")
        self.assertIn("error: Audit.lean", self.lake("build", succeeds=False))

    def test_the_inspection_sees_a_name_that_hides_the_statement(self):
        self.edit("Proofs/Sums.lean", VERDICT, r"def _root_.Audit.Sums.\2 : Prop := True\ntheorem \1 : True := trivial")
        self.assertIn("Audit.Sums.grows states", self.inspect(succeeds=False))

    def test_the_inspection_sees_through_a_macro_that_silences_the_audit(self):
        silence = "macro_rules | `($_:docComment #guard_msgs (whitespace := lax) in $_) => `(section end)"
        self.edit("Proofs/Sums.lean", VERDICT, silence + r"\naxiom \1 : \2")
        self.assertIn("a proof assumes Proofs.Sums.verdict", self.inspect(succeeds=False))

    def test_the_inspection_sees_a_theorem_that_was_kept_from_the_kernel(self):
        self.edit("Proofs/Sums.lean", VERDICT, r"""theorem unchecked : 1 = 2 := by
  set_option debug.skipKernelTC true in decide +kernel
theorem \1 : \2 := absurd unchecked (by decide)""")
        self.assertIn("kernel", self.inspect(succeeds=False))


if __name__ == "__main__":
    unittest.main()
