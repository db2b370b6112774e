"""The benchmark's comparison with an earlier version, on two programs that only report times."""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "bench/main.py"


def write_program(path, runs):
    """Its runs report these times in turn, the last one for ever. A claim without a time is not proved."""
    reports = [json.dumps({"claims": [{"name": name, "verdict": "proved" if time else "bounded", "seconds": time or 1}
                                      for name, time in times.items()]}) for times in runs]
    path.parent.mkdir(parents=True)
    path.with_suffix(".txt").write_text("\n".join(reports) + "\n")
    path.write_text('#!/bin/sh\nhead -n 1 "$0.txt"\nsed -i \'1{$!d}\' "$0.txt"\n')
    path.chmod(0o755)


def bench(*arguments):
    return subprocess.run([sys.executable, "-B", BENCH, *arguments], capture_output=True, encoding="utf-8")


def compare(before, *now):
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old/gameproof"), Path(folder, "new/gameproof")
        write_program(old, [before])
        write_program(new, now)
        Path(folder, "nim.game").touch()
        return bench("old_claims", "--gameproof", new, "--baseline", old, "--baseline-files", folder)


class OldClaims(unittest.TestCase):
    def test_the_worst_ratio_is_reported(self):
        done = compare({"a": 1, "b": 0.1, "open": None}, {"a": 1.5, "b": 0.19, "open": 50})
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("the 2 claims that the baseline proves", done.stdout)
        self.assertRegex(done.stdout, "The worst of them: `b` in nim.game .* 1.90× the time")

    def test_each_slow_or_lost_claim_is_named(self):
        done = compare({"slow": 1, "lost": 1, "gone": 1, "fine": 1}, {"slow": 2.1, "lost": None, "fine": 1})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "`slow` .* 2.10× the time")
        self.assertRegex(done.stdout, "`lost` .* not proved")
        self.assertRegex(done.stdout, "`gone` .* not proved")
        self.assertNotIn("`fine`", done.stdout)

    def test_a_few_milliseconds_count_as_the_floor(self):
        self.assertEqual(compare({"a": 0.002}, {"a": 0.049}).returncode, 0)
        self.assertEqual(compare({"a": 0.002}, {"a": 0.051}).returncode, 1)

    def test_one_slow_run_is_noise(self):
        self.assertEqual(compare({"a": 1}, {"a": 9}, {"a": 1}).returncode, 0)

    def test_a_baseline_that_proves_nothing_is_a_failure(self):
        done = compare({"a": None}, {"a": 1})
        self.assertEqual(done.returncode, 2)
        self.assertIn("proved no claim", done.stderr)

    def test_bad_usage(self):
        for arguments, complaint in [(["old_claims"], "with --baseline"),
                                     (["--baseline", BENCH.parent], "is not a program"),
                                     (["--baseline", sys.executable], "with --baseline-files"),
                                     (["tables", "--baseline", sys.executable], "name that section too")]:
            done = bench(*arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(complaint, done.stderr)


if __name__ == "__main__":
    unittest.main()
