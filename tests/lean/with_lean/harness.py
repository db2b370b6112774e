"""Runs gameproof with a real Lean, in a scratch folder."""
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
sys.path.append(str(ROOT / "tests/cli"))

from program import GAMEPROOF, ProgramTest  # noqa: E402


class LeanTest(ProgramTest):
    maxDiff = None

    def check_in_lean(self, *words, edits=(), **variables):
        """The exit code, and the report on each claim.

        Even without edits, Lean is run through the meddler: the cache is for one `lean`, and all tests share it.
        """
        environment = {**os.environ, **variables, "EDITS": json.dumps(edits), "REAL_LEAN": shutil.which("lean"),
                       "PATH": f"{HERE / 'meddler'}:{os.environ['PATH']}"}
        done = subprocess.run([GAMEPROOF, "check", "--lean", "--json", *words], cwd=self.folder, env=environment,
                              stdout=subprocess.PIPE)
        report = json.loads(done.stdout)
        self.assertEqual(report["errors"], [])
        return done.returncode, report["claims"]

    def claims_of(self, *words):
        """They must be as declared. The time limit is long, since a busy machine must not cost a proof."""
        _, claims = self.check_in_lean(*words, "--timeout", "600")
        self.assertEqual([claim["name"] for claim in claims if not claim["as_declared"]], [])
        return claims

    def assert_confirmed(self, claims):
        claims = list(claims)
        self.assertTrue(claims)
        self.assertEqual([f"{claim['file']}: {claim['name']}: {claim['lean']}: {claim['lean_reason']}"
                          for claim in claims if claim["lean"] != "confirmed"], [])


def run_tool(*words, folder):
    return subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
