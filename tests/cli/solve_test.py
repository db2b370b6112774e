"""`gameproof solve`."""
import unittest

from program import FOURS, HALVING, TAKE_AWAY, ProgramTest

NIM = """game nim(a, b, c) {
  move first(k) where k >= 1: (a - k, b, c)
  move second(k) where k >= 1: (a, b - k, c)
  move third(k) where k >= 1: (a, b, c - k)
}
theorem bouton(a, b, c): lose(a, b, c) iff a xor b xor c == 0
"""
SQUARES = "game squares(n) { move take(k) where k >= 1: n - k * k }"


class Solve(ProgramTest):
    def test_the_olympiad_number(self):
        self.assertIn("wins, by moving to 9172015", self.run_program("solve", HALVING, "9172016").stdout)

    def test_json_has_the_promised_fields(self):
        promised = {"schema": 1, "position": ["6"], "outcome": "win", "method": "search",
                    "winning_moves": [{"move": "halve", "to": ["3"]}]}
        answer = self.run_json("solve", HALVING, "6")
        self.assertEqual({key: answer[key] for key in promised}, promised)

    def test_a_thousand_digits_by_search_alone(self):
        answer = self.run_json("solve", HALVING, "10^1000+1")
        self.assertEqual((answer["outcome"], answer["method"]), ("win", "search"))
        self.assertEqual(answer["winning_moves"], [{"move": "halve", "to": [str(5 * 10 ** 999 + 1)]}])

    def test_a_stated_solution_is_proved_and_used(self):
        heaps = [10 ** 1000, 3 ** 2000, 7 ** 1100]
        answer = self.run_json("solve", self.write("nim.game", NIM), *map(str, heaps))
        self.assertEqual((answer["outcome"], answer["theorem"]), ("win", "bouton"))
        self.assertTrue(answer["winning_moves"])
        for move in answer["winning_moves"]:
            a, b, c = map(int, move["to"])
            self.assertEqual(a ^ b ^ c, 0)
            self.assertEqual(sorted((new > old) - (new < old) for new, old in zip((a, b, c), heaps)), [-1, 0, 0])

    def test_a_list_that_may_be_incomplete_says_so(self):
        name = self.write("a.game", SQUARES)
        self.assertTrue(self.run_json("solve", name, "9")["all_moves_listed"])
        answer = self.run_json("solve", name, "10^40+7")
        self.assertEqual((answer["winning_moves"][0]["to"], answer["all_moves_listed"]), (["7"], False))

    def test_a_false_solution_is_not_used(self):
        name = self.write("a.game", TAKE_AWAY + FOURS.replace("== 0", "== 0 and n < 10 ^ 50"))
        answer = self.run_json("solve", name, "10^100")
        self.assertEqual((answer["outcome"], answer["method"]), ("lose", "discovery"))

    def test_misere_and_the_choice_of_game(self):
        name = self.write("a.game", SQUARES + "\n" + TAKE_AWAY)
        answer = self.run_json("solve", name, "10^30+1", "--game", "take", "--misere")
        self.assertEqual(answer["outcome"], "lose")

    def test_a_line_alternates_and_ends_the_game(self):
        line = self.run_json("solve", HALVING, "9172016", "--line")["line"]
        self.assertEqual((len(line) % 2, line[-1]["to"]), (1, ["1"]))

    def test_a_line_through_split_heaps(self):
        name = self.write("a.game", "game kayles(n) { move knock(i, k) where k in 1..2: i & n - k - i }")
        line = self.run_json("solve", name, "11", "--line")["line"]
        self.assertEqual((len(line) % 2, set(line[-1]["to"])), (1, {"0"}))

    def test_a_position_out_of_reach_stops_at_a_limit(self):
        done = self.run_program("solve", self.write("a.game", SQUARES), "3*10^40", "--timeout", "1", code=1)
        self.assertRegex(done.stderr, "--timeout|--memory")

    def test_bad_positions_are_explained(self):
        for values, mend in [(["0"], "n >= 1"), (["3", "4"], "1 value"), (["9^9^9"], "bits"), (["n"], "position")]:
            self.assertIn(mend, self.run_program("solve", HALVING, *values, code=2).stderr)

    def test_endless_play_is_refused(self):
        name = self.write("a.game", "game g(n) { move down: n - 1\n move stay where n == 10 ^ 30: n }")
        self.assertEqual(self.run_json("solve", name, "5", code=2)["errors"][0]["line"], 2)


if __name__ == "__main__":
    unittest.main()
