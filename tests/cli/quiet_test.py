"""`gameproof check --quiet`."""
import unittest

from program import ProgramTest

RULES = "const most = 3\ngame take(n) { move take(k) where 1 <= k <= most: n - k }\n"
GOOD = RULES + "lemma four: lose(4)\nfallacy five: lose(5)\n"


class Quiet(ProgramTest):
    def test_one_file_has_its_line_and_the_summary(self):
        done = self.run_program("check", self.write("good.game", GOOD), "--quiet")
        self.assertEqual(done.stdout, "ok        good.game: 1 proved, 1 refuted\n"
                                      "2 claims: 1 proved, 1 refuted. All as declared.\n")

    def test_only_what_is_wrong_is_told_in_full(self):
        self.write("good.game", GOOD)
        self.write("wrong.game", GOOD + "lemma six: lose(6)\n")
        loud = self.run_program("check", "wrong.game", code=1).stdout
        told = loud[loud.index("refuted   six"):loud.index("3 claims")]
        told += "FAILED    wrong.game: 1 proved, 2 refuted; 1 not as declared\n"
        self.assertEqual(self.run_program("check", "wrong.game", "--quiet", code=1).stdout,
                         told + "3 claims: 1 proved, 2 refuted. 1 not as declared.\n")
        self.assertEqual(self.run_program("check", "wrong.game", "good.game", "--quiet", code=1).stdout,
                         told + "ok        good.game: 1 proved, 1 refuted\n"
                                "5 claims in 2 files: 2 proved, 3 refuted. 1 not as declared.\n")

    def test_errors_and_warnings_stay(self):
        files = self.write("broken.game", "lemma"), self.write("bare.game", RULES)
        done = self.run_program("check", *files, "--quiet", code=2)
        self.assertIn("ERROR     broken.game: no verdicts\nok        bare.game: no verdicts\n", done.stdout)
        self.assertEqual(done.stderr, self.run_program("check", *files, code=2).stderr)
        self.assertIn("this file has no claims", done.stderr)

    def test_a_sweep_keeps_the_rows_that_are_not_as_declared(self):
        done = self.run_program("check", self.write("good.game", GOOD), "--set", "most=2..3", "--quiet", code=1)
        self.assertRegex(done.stdout, r"\Amost=2 +NOT AS DECLARED.*\n2 settings: .*1 as declared.*\n\Z")

    def test_data_formats_are_refused(self):
        for flags in ["--json"], ["--format", "csv"]:
            done = self.run_program("check", self.write("good.game", GOOD), "--quiet", *flags, code=2)
            self.assertIn(f"--quiet does not go with {flags[0]}", done.stderr)


if __name__ == "__main__":
    unittest.main()
