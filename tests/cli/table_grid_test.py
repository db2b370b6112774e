"""`table --grid`, and a bound for each coordinate."""
import os
import unittest

from program import HALVING, ProgramTest

WYTHOFF = os.path.abspath("proofs/wythoff/wythoff.game")
HEAPS = """game heaps(h: list, n) {
  move take(l: list, x, r: list) where h == l ++ [x] ++ r and x >= 1: (l ++ [x - 1] ++ r, n)
  move spend: (h, n - 2)
}
"""


class TableGrid(ProgramTest):
    def lines(self, *words):
        return self.run_program("table", *words).stdout.splitlines()

    def test_two_coordinates(self):
        self.assertEqual(self.lines(WYTHOFF, "--to", "2,4", "--grundy", "--grid"), [
            "wythoff(a, b): the Grundy values",
            "",
            "a \\ b |  0  1  2  3  4",
            "------+---------------",
            "    0 |  0  1  2  3  4",
            "    1 |  1  2  0  4  5",
            "    2 |  2  0  1  5  3"])

    def test_the_widest_value_sets_the_columns_and_gaps_are_marked(self):
        game = self.write("g.game", "game g(a, b) where a != b { players ann, bo  move m by ann: (a - 1, b) }")
        self.assertEqual(self.lines(game, "--to", "1,2", "--of", "floor(-300 / b)", "--grid")[2:], [
            "a \\ b |    0    1    2",
            "------+---------------",
            "    0 |      -300 -150",
            "    1 |    x      -150",
            "",
            "At each x the term is undefined."])
        titles = [line for line in self.lines(game, "--to", "2", "--of", "remoteness(mover, a, b)", "--grid")
                  if "starts" in line]
        self.assertEqual(titles, ["ann starts", "bo starts"])

    def test_one_coordinate_is_folded_and_three_are_stacked(self):
        words = (HALVING, "--to", "45", "--grundy")
        rows = [line.split("|") for line in self.lines(*words, "--grid")[4:]]
        self.assertEqual([label.strip() for label, _ in rows], ["0+", "20+", "40+"])
        values = [line.split(",")[1] for line in self.lines(*words)]
        self.assertEqual("".join(cells for _, cells in rows).split(), values)
        game = self.write("g.game", "game g(a, b, c) { move m: (a - 1, b, c) }")
        self.assertEqual(self.lines(game, "--to", "1,0,1", "--of", "5 * a + c", "--grid")[1:], [
            "", "a = 0", "b \\ c |  0  1", "------+------", "    0 |  0  1",
            "", "a = 1", "b \\ c |  0  1", "------+------", "    0 |  5  6"])

    def test_outcomes_are_a_grid_anyway(self):
        self.assertEqual(self.lines(WYTHOFF, "--to", "5", "--grid"), self.lines(WYTHOFF, "--to", "5"))

    def test_each_coordinate_has_its_bound(self):
        self.assertEqual(self.lines(WYTHOFF, "--to", "100,3", "--losing"), ["0,0", "1,2", "2,1", "5,3"])
        answer = self.run_json("table", WYTHOFF, "--to", "3,10^2", "--count")
        self.assertEqual((answer["to"], answer["losing_count"]), (["3", "100"], "4"))
        self.assertEqual(self.run_json("table", WYTHOFF, "--to", "3", "--count")["to"], "3")

    def test_a_list_has_a_bound_on_its_size(self):
        game = self.write("h.game", HEAPS)
        wanted = [one for one in self.run_json("table", game, "--to", "3")["positions"]
                  if len(one["position"][0]) <= 2 and "3" not in one["position"][0]]
        self.assertEqual(self.run_json("table", game, "--to", "2,3")["positions"], wanted)
        self.assertEqual(len(self.run_json("table", game, "--to", "2,100")["positions"]), 13 * 101)

    def test_refusals(self):
        for words, mend in [("--to 1,2,3", "one for each coordinate"), ("--to 3,-1", "give 0 or more"),
                            ("--to 1,000", "write `1_000`"), ("--to 3 --grid --losing", "leave out one"),
                            ("--to 3 --grundy --grid --format csv", "leave out one"),
                            ("--to 5000 --grundy --grid", "gameproof plot")]:
            self.assertIn(mend, self.run_program("table", WYTHOFF, *words.split(), code=2).stderr, words)
        done = self.run_program("table", self.write("h.game", HEAPS), "--to", "2", "--grundy", "--grid", code=2)
        self.assertIn("leave out --grid", done.stderr)


if __name__ == "__main__":
    unittest.main()
