"""Runs gameproof as a user would, in a scratch folder."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

GAMEPROOF = os.path.abspath(os.environ.get("GAMEPROOF", "build/gameproof"))
HALVING = os.path.abspath("proofs/halve_or_diminish.game")
TAKE_AWAY = "const most = 3\ngame take(n) { move take(k) where 1 <= k <= most: n - k }\n"
FOURS = "theorem fours(n): lose(n) iff n % 4 == 0\n"


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def run_program(self, *words, code=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([GAMEPROOF, *words], cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8", **options)
        self.assertEqual(done.returncode, code, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def run_json(self, *words, **options):
        return json.loads(self.run_program(*words, "--json", **options).stdout)

    def verdicts(self, *words, **options):
        return {claim["name"]: claim["verdict"] for claim in self.run_json("check", *words, **options)["claims"]}
