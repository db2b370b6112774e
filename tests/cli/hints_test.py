"""What the commands show of hints, and of their warnings."""
import unittest

from program import ProgramTest

NIM = """game nim(n) { move take(k) where k >= 1: n - k }
theorem wins(n): win(n) iff n > 0
  strategy: take(if n < 3 then n else 1)
theorem values(n): grundy(n) == n
  using wins
  strategy to v: take(n - v)
"""
CAUSE = "this strategy does not win at n = 3"


class Hints(ProgramTest):
    def test_a_warning_has_its_place_and_leaves_the_exit_code(self):
        name = self.write("nim.game", NIM)
        self.assertIn(f"nim.game:3:3: warning: {CAUSE}", self.run_program("check", name).stderr)
        [warning] = self.run_json("check", name)["warnings"]
        self.assertEqual((warning["line"], warning["column"]), (3, 3))
        self.assertIn(CAUSE, warning["message"])

    def test_only_reports_the_hints_of_the_chosen_claim(self):
        self.assertEqual(self.run_json("check", self.write("nim.game", NIM), "--only", "values")["warnings"], [])

    def test_convert_keeps_hints(self):
        self.assertIn("\n  using wins\n  strategy to v: take(n - v)\n",
                      self.run_program("convert", self.write("nim.game", NIM)).stdout)

    def test_pages_show_hints_and_warnings_with_their_claim(self):
        name = self.write("nim.game", NIM)
        self.run_program("docs", name, "--output", "pages")
        page = (self.folder / "pages" / "nim.md").read_text(encoding="utf-8")
        first, second = page.split("`using wins`")
        self.assertIn("`strategy: take(if n < 3 then n else 1)`", first)
        self.assertIn(CAUSE, first)
        self.assertNotIn("Warning", second)
        self.run_program("docs", name, "--html", "--output", "site")
        self.assertIn("if n &lt; 3 then", (self.folder / "site" / "nim.html").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
