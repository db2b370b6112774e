"""What the commands show of the advice on a failed proof."""
import unittest

from program import ProgramTest

STEPS = """def steps(n, total) where total < n + total + 1: if n == 0 then total else steps(n - 1, total + 2)
conjecture doubles(n): steps(n, 0) == 2 * n
theorem first: steps(1, 0) == 2
"""
LEMMA = "lemma steps_in_general(n, total) where total < n + total + 1: steps(n, total) == 2 * n + total"


class Advice(ProgramTest):
    def test_json_has_it_for_an_open_claim_alone(self):
        doubles, first = self.run_json("check", self.write("steps.game", STEPS))["claims"]
        self.assertIn("`steps(n - 1, 2)`", doubles["advice"]["open_goal"])
        [suggestion] = doubles["advice"]["suggestions"]
        self.assertEqual((suggestion["kind"], suggestion["source"]), ("lemma", LEMMA))
        self.assertIsNone(first["advice"])

    def test_the_terminal_shows_a_line_to_paste(self):
        self.assertIn(f"try above it: `{LEMMA}`", self.run_program("check", self.write("steps.game", STEPS)).stdout)

    def test_pages_keep_it_text(self):
        self.run_program("docs", self.write("steps.game", STEPS), "--html", "--output", "site")
        page = (self.folder / "site" / "steps.html").read_text(encoding="utf-8")
        self.assertIn(LEMMA.replace("<", "&lt;"), page)


if __name__ == "__main__":
    unittest.main()
