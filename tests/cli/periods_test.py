"""Periods in `discover`, `check` and `solve`."""
import json
import os
import unittest

from program import HALVING, TAKE_AWAY, ProgramTest

OCTAL = os.path.abspath("proofs/splitting/octal.game")
KAYLES = "game kayles(n) { move knock(i, k) where k in 1..2: i & n - k - i }\n"
LONG = "game long(n) { move take(k) where k in {15, 43, 58}: n - k }\n"


def digits(code):
    return [word for place, digit in enumerate(code, 1) for word in ("--set", f"d{place}={digit}")]


class Periods(ProgramTest):
    def discover(self, text, *words, **options):
        return self.run_json("discover", self.write("a.game", text), *words, "--timeout", "300", **options)

    def assert_checks(self, found):
        verdicts = self.verdicts("-", "--timeout", "300", input=found["source"])
        self.assertEqual(set(verdicts.values()), {"proved"})

    def test_periodic_values_are_a_list(self):
        found = self.discover("game g(n) { move take(k) where k in {1, 3, 4}: n - k }", "--grundy")
        self.assertEqual(found["listing"], "[0, 1, 0, 1, 2, 3, 2][n % 7]")
        self.assertIn(found["listing"], found["source"])
        self.assertNotIn("[", found["formula"])
        self.assertEqual((found["period"], found["preperiod"]), ("7", "0"))
        self.assert_checks(found)

    def test_a_list_is_printed_however_few_heaps_show_it(self):
        dawsons_chess = "game g(n) { move a(i) where 1 <= i <= n: max(i - 2, 0) & max(n - i - 1, 0) }"
        found = self.discover(dawsons_chess, "--grundy")
        self.assertRegex(found["listing"], r"^if n < 52 then \[0, 1, 1, 2, 0, 3, .*\]\[n % 34\]$")
        self.assert_checks(found)

    def test_a_count_goes_by_whole_periods(self):
        name = self.write("a.game", LONG)
        count = [self.run_json("eval", name, f"count n where n < 1485 * {periods}: grundy(n) == 1", "--timeout", "300")
                 for periods in (1, 10 ** 15)]
        self.assertEqual(int(count[1]["value"]), int(count[0]["value"]) * 10 ** 15)
        self.assertEqual(count[1]["method"], "periodicity")

    def test_the_period_is_that_of_what_was_asked_for(self):
        for words, period in [(["--grundy"], ("12", "71")), ([], ("1", "1"))]:
            found = self.discover(KAYLES, *words)
            self.assertEqual((found["period"], found["preperiod"]), period)
        self.assertEqual(self.discover(TAKE_AWAY, "--misere")["period"], "4")
        self.assertEqual(self.discover(TAKE_AWAY, "--of", "grundy(n) % 2")["period"], "2")

    def test_other_solutions_have_no_period(self):
        with open(HALVING, encoding="utf-8") as halving:
            games = [(halving.read(),), ("game g(n) where n <= 30 { move take: n - 1 }",),
                     ("game g(n) { move take(k) where k >= 1: n - k }", "--grundy")]
        for game in games:
            found = self.discover(*game)
            self.assertEqual((found["verdict"], found["period"], found["preperiod"]), ("proved", None, None))

    def test_a_long_period_is_stated_as_such(self):
        found = self.discover(LONG, "--grundy")
        self.assertEqual((found["form"], found["formula"], found["period"]), ("period", None, "1485"))
        self.assertIn("grundy(n + 1485) == grundy(n)", found["source"])
        self.assert_checks(found)

    def test_a_row_for_each_octal_game(self):
        rows = self.run_program("discover", OCTAL, "--grundy", *digits(["7", "6..7", "0"]), "--effort", "0.05",
                                "--timeout", "300", code=1).stdout.splitlines()
        self.assertRegex(rows[0], r"^d2=6  unknown: no period shows for n <= \d+")
        self.assertEqual(rows[1], "d2=7  proved: period 12, preperiod 71")

    def test_the_losers_are_still_exported(self):
        self.discover(KAYLES, "--dot", "a.dot")
        self.assertIn("digraph", (self.folder / "a.dot").read_text())

    def test_a_winning_move_that_comes_after_endlessly_many_others(self):
        game = "game g(n) { move first(i): 2 * i & n - 2 - 2 * i  move second(a, b) where a + b == n - 1: a & b }\n"
        for heap in (10 ** 18 + 1, 10 ** 18 + 3):
            answer = self.run_json("solve", self.write("g.game", game), str(heap), "--timeout", "300")
            left = " & ".join(answer["winning_moves"][0]["to"])
            claim = f"lemma good: legal({heap} -> {left}) and lose({left})"
            self.assertEqual(self.verdicts("-", "--timeout", "300", input=game + claim), {"good": "proved"})

    def test_the_certificate_holds_the_conditions_on_the_moves(self):
        name = self.write("k.game", KAYLES + "theorem period(n) where n >= 71: grundy(n + 12) == grundy(n)")
        [claim] = self.run_json("check", name, "--emit-smt", "out", "--timeout", "300")["claims"]
        self.assertEqual((claim["method"], claim["has_certificate"]), ("periodicity", True))
        [entry] = json.loads((self.folder / "out/manifest.json").read_text())["files"][0]["claims"]
        self.assertIn("not certified", entry["argument"])
        self.assertTrue(any("legal(n + 12 -> " in each["shows"] for each in entry["obligations"]))


if __name__ == "__main__":
    unittest.main()
