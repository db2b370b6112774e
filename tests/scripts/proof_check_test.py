"""scripts/proof-check, in a checkout with a small library and a build that does nothing."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMEPROOF = os.path.abspath(os.environ.get("GAMEPROOF", "build/gameproof"))
HALVING = """game halve_or_diminish(n) where n >= 1 {
  ends when n == 1
  move diminish: n - 1
  move halve: ceil(n / 2)
}
lemma alice_wins: win(9172016)
fallacy three_wins: win(3)
"""
PAIRS = "game pairs(a, b) {\n move left: (a - 1, b)\n move right: (a, b - 1)\n}\nlemma corner: lose(0, 0)\n"


class ProofCheck(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.checkout = self.folder / "it's a $checkout"
        self.write("scripts/build", "#!/bin/sh\n").chmod(0o755)
        shutil.copy(ROOT / "scripts/proof-check", self.checkout / "scripts")
        self.write("proofs/halve_or_diminish.game", HALVING)
        self.write("proofs/wythoff/wythoff.game", PAIRS)
        self.write("proofs/README.md", "No game.\n")
        self.write("docs/tutorial.md", "The tutorial.\n")
        (self.checkout / "build").mkdir()
        (self.checkout / "build/gameproof").symlink_to(GAMEPROOF)

    def write(self, name, text):
        path = self.checkout / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run_script(self, *words, code=0, cwd=None, text=""):
        done = subprocess.run([self.checkout / "scripts/proof-check", *words], cwd=cwd or self.checkout, input=text,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stdout

    def test_the_first_run(self):
        self.assertRegex(self.run_script(), r"(?s)\nproved +alice_wins [^\n]*\nrefuted +three_wins [^\n]*\n2 claims.*"
                                            r"wins, by moving to 9172015.*\nok +proofs/wythoff/wythoff.game: 1 proved\n"
                                            r"1 claim: 1 proved. All as declared.\n\nTry next")

    def test_the_answer_comes_from_the_rules(self):
        self.write("proofs/halve_or_diminish.game", "game g(n) { move down: n - 1 }\nlemma zero: lose(0)\n")
        self.assertIn("9172016: the player to move loses", self.run_script())

    def test_the_suggestions_work_from_any_folder(self):
        for cwd in self.folder, self.checkout / "build":
            steps = self.run_script(cwd=cwd).partition("Try next:")[2]
            commands = [line.strip() for line in steps.splitlines() if line.startswith("    ")]
            self.assertEqual(len(commands), 5)
            for command in commands:
                # The watch would never end by itself.
                done = subprocess.run(["bash", "-c", command.replace(" --watch", "")], cwd=cwd, capture_output=True,
                                      stdin=subprocess.DEVNULL)
                self.assertEqual(done.returncode, 0, (command, done.stderr))
            self.assertIn("<svg", (cwd / "wythoff.svg").read_text())

    def test_a_wrong_claim_in_any_file_fails_it(self):
        for name, text in ("halve_or_diminish.game", HALVING), ("wythoff/wythoff.game", PAIRS):
            self.write(f"proofs/{name}", text + "lemma wrong: 1 == 2\n")
            output = self.run_script(code=1)
            self.assertIn(f"NOT AS DECLARED: proofs/{name}", output)
            self.assertIn("proofs/wythoff/wythoff.game: 1 proved", output)
            self.assertNotIn("Try next", output)
            self.write(f"proofs/{name}", text)

    def test_flags_are_told_from_paths(self):
        one = "proofs/wythoff/wythoff.game"
        for flags in ["--quiet"], ["--trace"], ["--jobs", "1"], ["--jobs=1"], ["--engine", "evaluator", "--quiet"]:
            self.assertIn("3 claims in 2 files", self.run_script(*flags))
            self.assertIn("1 claim: 1 proved", self.run_script(*flags, one))
        self.assertIn("1 claim: 1 proved", self.run_script("--quiet", "-", text=PAIRS))
        self.assertIn("Usage: gameproof check", self.run_script("-h"))


if __name__ == "__main__":
    unittest.main()
