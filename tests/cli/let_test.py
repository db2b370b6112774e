"""What the commands print of a file with `let`: its names, as they were written."""
import unittest

from program import ProgramTest

TAKE = """game take(n) where let least = 0: n >= least {
  move some(k) where k in 1..3: let rest = n - k: rest
  decreases let heap = n: heap
}
"""


class Let(ProgramTest):
    def test_explanations_use_the_names(self):
        text = ("fallacy apart(a, b): let gap = b - a: let bound = a + 2: gap + 1 <= bound\n"
                "lemma share(a, b): let each = floor(a / b): each <= a\n")
        shown = self.run_program("check", self.write("f.game", text), code=1).stdout
        self.assertIn("`gap + 1` is 3, and `bound` is 2", shown)
        self.assertIn("`each` is undefined: ", shown)

    def test_messages_about_rules_use_the_names(self):
        text = "game g(n) { move m(d) where d <= 2: let each = floor(n / d): each - 1 }\nlemma t: lose(0)\n"
        self.assertIn("`each`", self.run_program("check", self.write("f.game", text), code=2).stderr)

    def test_convert_and_discover_keep_each_let(self):
        name = self.write("take.game", TAKE)
        for command in "convert", "discover":
            with self.subTest(command):
                shown = self.run_program(command, name).stdout
                self.assertIn("let rest = n - k: rest", shown)
                self.assertEqual(self.run_program("convert", self.write("again.game", shown)).stderr, "")

    def test_pages_keep_each_let(self):
        name = self.write("take.game", TAKE + "theorem fours(n): let period = 4: lose(n) iff period divides n\n")
        self.run_program("docs", name, "--output", "pages")
        page = (self.folder / "pages" / "take.md").read_text(encoding="utf-8")
        self.assertIn("let rest = n - k: rest", page)
        self.assertRegex(page, r"let \W?period\W? := 4 in ")
        self.assertIn("lowers `let heap = n: heap`", page)

    def test_a_value_on_the_command_line(self):
        report = self.run_json("solve", self.write("take.game", TAKE), "let t = 10: t * t")
        self.assertEqual((report["position"], report["outcome"]), (["100"], "lose"))


if __name__ == "__main__":
    unittest.main()
