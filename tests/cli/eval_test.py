"""`gameproof eval`: values, the means that it names, and what it says where there is no value."""
import unittest

from program import FOURS, HALVING, TAKE_AWAY, ProgramTest

LOSERS = "count n where 1 <= n <= 10^18: lose(n)"
NIM = "game nim(n) { move take(k) where k >= 1: n - k }\n"


class Eval(ProgramTest):
    def answer(self, text, term, *flags):
        found = self.run_json("eval", self.write("f.game", text), term, *flags)
        return found["value"], found["method"]

    def test_prints_the_value_and_then_the_means(self):
        shown = self.run_program("eval", self.write("f.game", TAKE_AWAY + FOURS), LOSERS).stdout
        self.assertEqual(shown, "250000000000000000\n  by automata, with `fours`\n")

    def test_each_type_of_term(self):
        for term, value in [("2 ^ 70", str(2 ** 70)), ("1 - most", "-2"), ("win(5)", True),
                            ("[n for n where n <= 9 and lose(n)]", ["0", "4", "8"])]:
            with self.subTest(term):
                self.assertEqual(self.answer(TAKE_AWAY, term), (value, "evaluation"))
        self.assertEqual(self.answer("const c = 2", "[1, c]"), (["1", "2"], "evaluation"))
        self.assertEqual(self.run_program("eval", "f.game", "--", "-c").stdout, "-2\n  by evaluation\n")

    def test_huge_positions(self):
        self.assertEqual(self.answer(TAKE_AWAY + FOURS, "lose(10^100)"), (True, "theorem"))
        self.assertEqual(self.answer(TAKE_AWAY, "grundy(10^100 + 2)"), ("2", "discovery"))
        self.assertEqual(self.answer(NIM, "lose([10^30, 10^30 + 1, 1])", "--misere"), (True, "discovery"))

    def test_counts_within_terms_that_automata_cannot_read(self):
        counts = "[count n where n < 10 ^ k: lose(n) for k where 17 <= k <= 19]"
        self.assertEqual(self.answer(TAKE_AWAY, counts), ([str(25 * 10 ** k) for k in (15, 16, 17)], "automata"))
        self.assertEqual(self.answer(TAKE_AWAY, f"is_prime(1 + ({LOSERS}))")[0], False)
        named = TAKE_AWAY + f"def losers: {LOSERS}\n"
        self.assertEqual(self.answer(named, "[m for m where m <= 2 and m < losers]")[0], ["0", "1", "2"])

    def test_quantified_statements(self):
        name = self.write("f.game", TAKE_AWAY)
        self.assertIs(self.run_json("eval", name, "forall n: lose(n) iff 4 divides n")["value"], True)
        for term, value, witness in [("forall n: win(n) or n < 7", False, "n = 8"),
                                     ("exists n: n > 10^12 and is_power(n, 3)", True, f"n = {3 ** 26}"),
                                     ("exists n where n > 10^20: lose(n)", True, f"n = {10 ** 20 + 4}")]:
            with self.subTest(term):
                found = self.run_json("eval", name, term)
                self.assertEqual((found["value"], found["witness"]), (value, witness))

    def test_a_witness_does_not_hide_an_undefined_place(self):
        found = self.run_json("eval", HALVING, "exists n: ctz(abs(n - 10^20)) == 0", code=1)
        self.assertEqual((found["state"], found["value"]), ("undefined", None))

    def test_undefined_terms_are_explained(self):
        for term in "win(0)", "count n where n <= 10^18: win(10^18 - n)":
            with self.subTest(term):
                shown = self.run_program("eval", HALVING, term, code=1).stdout
                self.assertRegex(shown, r"^undefined\n  `win\(.*\)` is undefined: 0 is no position")

    def test_unknown_gives_the_reason(self):
        name = self.write("f.game", TAKE_AWAY)
        for term, reason in [("count n where n <= 10^18: is_prime(n)", "`is_prime` of an unbounded term"),
                             ("count n: lose(n)", "infinitely many")]:
            with self.subTest(term):
                found = self.run_json("eval", name, term, "--effort", "0.1", code=1)
                self.assertEqual((found["state"], found["value"], found["method"]), ("unknown", None, None))
                self.assertIn(reason, found["reason"])

    def test_errors_name_the_place_in_the_expression(self):
        errors = self.run_program("eval", HALVING, "1 + los(5)", code=2).stderr
        self.assertRegex(errors, r"<expression>:1:5: error: .*\n.*1 \+ los\(5\)\n.*\^")
        error = self.run_json("eval", HALVING, "2 * (sum n: n)", code=2)["errors"][0]
        self.assertEqual((error["file"], error["line"]), ("<expression>", 1))
        self.assertIn("no finite range", error["message"])
        self.assertIn("--set k=", self.run_program("eval", self.write("f.game", "given k\n"), "k", code=2).stderr)
        self.assertIn("use numbers, and the consts", self.run_program("eval", HALVING, "n", code=2).stderr)
        self.assertIn("write a term", self.run_program("eval", HALVING, "", code=2).stderr)
        self.assertIn("EXPRESSION", self.run_program("eval", HALVING, code=2).stderr)

    def test_a_fault_in_the_rules_names_the_file(self):
        name = self.write("f.game", "game loop(n) { move stay: n }\n")
        self.assertIn("f.game:1:", self.run_program("eval", name, "win(3)", code=2).stderr)

    def test_flags_choose_the_game(self):
        self.assertEqual(self.answer(TAKE_AWAY, "lose(1)", "--misere")[0], True)
        self.assertEqual(self.answer(TAKE_AWAY + NIM, "grundy(9) + take.grundy(9)", "--game", "nim")[0], "10")
        self.assertEqual(self.answer(TAKE_AWAY, LOSERS, "--set", "most=4")[0], str(2 * 10 ** 17))
        name = self.write("f.game", TAKE_AWAY + "def one_loses: lose(1)\n")
        self.assertIn("change nothing here", self.run_program("eval", name, "one_loses", "--misere").stderr)

    def test_a_range_gives_a_row_for_each_setting(self):
        name = self.write("f.game", TAKE_AWAY)
        shown = self.run_program("eval", name, "grundy(7)", "--set", "most=1..2", "--format", "csv")
        self.assertEqual(shown.stdout, "most,value,method,reason,error\n1,1,evaluation,,\n2,1,evaluation,,\n")

    def test_a_table_that_is_too_large_to_count_points_here(self):
        errors = self.run_program("table", HALVING, "--to", "10^18", "--count", code=1).stderr
        self.assertIn("`gameproof eval`", errors)
        term = errors.split("'")[1]
        self.assertEqual(self.run_json("eval", HALVING, term)["value"], "333333333333333335")


if __name__ == "__main__":
    unittest.main()
