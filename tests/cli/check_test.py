"""`gameproof check`: its reports, flags and exit codes."""
import json
import os
import unittest
from xml.etree import ElementTree

from program import FOURS, GAMEPROOF, HALVING, TAKE_AWAY, ProgramTest


class Reports(ProgramTest):
    def test_json_has_the_promised_fields(self):
        claim, = self.run_json("check", HALVING, "--only", "parity_decides")["claims"]
        promised = {"file": HALVING, "kind": "fallacy", "name": "parity_decides", "verdict": "refuted",
                    "as_declared": True, "method": "exhaustion", "counterexample": {"n": "5"}, "checked_up_to": None}
        self.assertEqual({key: claim[key] for key in promised}, promised)
        self.assertIsInstance(claim["line"], int)
        self.assertIsInstance(claim["seconds"], float)

    def test_a_refutation_shows_the_play_and_the_next_counterexamples(self):
        text = self.run_program("check", HALVING, "--only", "parity_decides").stdout
        for part in ("n = 5", "5 wins: halve to 3", "also at n = 13, 17"):
            self.assertIn(part, text)
        self.assertNotIn("\033", text)

    def test_a_bounded_claim_says_why_and_fails_as_a_theorem(self):
        name = self.write("a.game", "game g(n) { move m(k) where k >= 1: n - k * k }\n"
                                    "theorem small(n): grundy(n) <= floor(isqrt(n) / 2) + 1000")
        claim, = self.run_json("check", name, "--effort", "0.01", code=1)["claims"]
        self.assertEqual(claim["verdict"], "bounded")
        self.assertTrue(claim["reason"])

    def test_the_default_range_is_wide_and_repeats(self):
        name = self.write("a.game", "game g(n) { move m(k) where k >= 1: n - k * k }\n"
                                    "lemma next_wins(n) where lose(n): win(n + 1)")
        ranges = [self.run_json("check", name)["claims"][0]["checked_up_to"] for _ in range(2)]
        self.assertEqual(ranges[0], ranges[1])
        self.assertGreaterEqual(int(ranges[0]), 10 ** 5)

    def test_up_to_sets_the_range(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        for last in (0, 77, 20_000_000):
            claim, = self.run_json("check", name, "--up-to", str(last))["claims"]
            self.assertEqual((claim["verdict"], claim["checked_up_to"]), ("proved", str(last)))

    def test_a_claim_without_variables_says_whether_it_was_evaluated(self):
        name = self.write("a.game", TAKE_AWAY + FOURS + "lemma near: lose(8)\nlemma far: lose(10 ^ 100)")
        claims = self.run_json("check", name, "--engine", "smt", "--up-to", "9", "--timeout", "1e6")["claims"]
        self.assertEqual([claim["notes"] for claim in claims],
                         [[], ["the evaluator confirms it"], ["it is beyond the evaluator's reach"]])

    def test_smt_alone_covers_bounded_ranges(self):
        name = self.write("a.game", "conjecture ones(a, b): popcount(a * b) <= popcount(a) * popcount(b)")
        claim, = self.run_json("check", name, "--engine", "smt", "--up-to", "3", "--bits", "4")["claims"]
        self.assertEqual((claim["verdict"], claim["method"], claim["bounded_up_to"]), ("bounded", "bit-vectors", "15"))

    def test_set_changes_a_const(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        self.assertEqual(self.verdicts(name, "--set", "most=4", code=1), {"fours": "refuted"})

    def test_standard_input(self):
        self.assertEqual(self.verdicts("-", input=TAKE_AWAY + FOURS), {"fours": "proved"})

    def test_a_bad_file_does_not_stop_the_others(self):
        self.write("игры и 遊び/a.game", "lemma broken: (1")
        self.write("игры и 遊び/b c.game", TAKE_AWAY + FOURS)
        self.write("игры и 遊び/deeper/d.game", "lemma wrong: 1 == 2")
        for jobs in ("1", "3"):
            report = self.run_json("check", "игры и 遊び", "--jobs", jobs, code=2)
            self.assertEqual([claim["verdict"] for claim in report["claims"]], ["proved", "refuted"])
            self.assertEqual([error["file"] for error in report["errors"]], ["игры и 遊び/a.game"])

    def test_junit(self):
        name = self.write("a<&>.game", "lemma right: 1 == 1\nlemma wrong: 2 < 1")
        self.run_program("check", name, "--junit", "out/report.xml", code=1)
        cases = ElementTree.parse(self.folder / "out/report.xml").iter("testcase")
        self.assertEqual([case.find("failure") is None for case in cases], [True, False])


class NeverASilentSuccess(ProgramTest):
    def test_nothing_to_check(self):
        (self.folder / "empty").mkdir()
        self.write("blank.game", "# only a comment\n")
        for path in ("missing.game", "empty", "blank.game"):
            self.assertIn(path, self.run_program("check", path, code=2).stderr)
            self.assertEqual(self.run_json("check", path, code=2)["errors"][0]["file"], path)

    def test_slips_get_a_mend(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        for words, mend in [(["check", name, "--only", "fors"], "`fours`"),
                            (["check", name, "--set", "mots=1"], "`most`"),
                            (["check", name, "--up-too", "5"], "`--up-to`"),
                            (["chek", name], "`check`"),
                            (["check", name, "--engine", "z3"], "evaluator|smt|automata"),
                            (["check", name, "--timeout", "0"], "positive"),
                            (["check", name, "--up-to=-1"], "0 or more"),
                            (["check", name, "--memory", "lots"], "500MB")]:
            self.assertIn(mend, self.run_program(*words, code=2).stderr)
            self.assertIn(mend, self.run_json(*words, code=2)["errors"][0]["message"])

    def test_each_command_has_an_example(self):
        for command in ("check", "solve", "table", "discover", "docs", "play", "convert"):
            self.assertIn(f"Example:\n  gameproof {command} ", self.run_program(command, "--help").stdout)


class Certificates(ProgramTest):
    def test_cvc5_confirms_every_obligation_of_halve_or_diminish(self):
        claims = self.run_json("check", HALVING, "--second-solver", "cvc5", "--timeout", "300")["claims"]
        by_z3 = [claim for claim in claims if claim["verdict"] == "proved" and claim["method"] != "exhaustion"]
        self.assertIn("closed_form", [claim["name"] for claim in by_z3])
        for claim in by_z3:
            self.assertEqual(claim["second_solver"]["result"], "confirmed", claim)

    def test_the_manifest_lists_each_file_and_what_has_no_certificate(self):
        name = self.write("a.game", TAKE_AWAY + FOURS + "lemma small: win(5)")
        self.run_program("check", name, "--emit-smt", "out")
        entry, = json.loads((self.folder / "out/manifest.json").read_text())["files"]
        listed = {item["file"] for owner in entry["rules"] + entry["claims"] for item in owner["obligations"]}
        self.assertEqual(listed, {path.name for path in self.folder.glob("out/*.smt2")})
        self.assertEqual([claim["has_certificate"] for claim in entry["claims"]], [True, False])
        self.assertIn("take", entry["claims"][0]["rules"])

    def with_solver_that_says(self, answer, code):
        solver = self.folder / self.write("bin/cvc5", f"#!/bin/sh\n/bin/cat >/dev/null\necho {answer}\n")
        solver.chmod(0o755)
        name = self.write("a.game", TAKE_AWAY + FOURS)
        environment = {**os.environ, "PATH": str(solver.parent)}
        return self.run_json("check", name, "--second-solver", "cvc5", code=code, env=environment)["claims"][0]

    def test_a_contradiction_is_a_fault(self):
        claim = self.with_solver_that_says("sat", code=3)
        self.assertEqual((claim["verdict"], claim["second_solver"]["result"]), ("unknown", "contradicted"))

    def test_doubt_is_reported(self):
        claim = self.with_solver_that_says("unknown", code=0)
        self.assertEqual((claim["verdict"], claim["second_solver"]["result"]), ("proved", "not confirmed"))

    def test_a_missing_solver_is_named(self):
        environment = {**os.environ, "PATH": os.path.dirname(GAMEPROOF)}
        done = self.run_program("check", HALVING, "--second-solver", "cvc5", code=2, env=environment)
        self.assertIn("cvc5", done.stderr)


if __name__ == "__main__":
    unittest.main()
