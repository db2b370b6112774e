"""`gameproof discover` with players, with draws, and with --of. What it prints is proved by `check`."""
import unittest

from program import HALVING, ProgramTest

PARTISAN = """game g(n) {
  players left, right
  move a(k) by left where k in {1, 2}: n - k
  move b(k) by right where k in {1, 3}: n - k
}"""
TIE = "game g(n) { draw when n == 1  move take(k) where k in {2, 3}: n - k }"
LOOP = """game g(n) {
  endless play draws
  move take(k) where k in {1, 2}: n - k
  move put_back where n % 3 == 0 and n >= 9: n + 1
}"""
SCORING = "game g(n) { move take(k) where k in SET: n - k scores k }"
LEAD = """game g(n, d: int) {
  draw when n == 0 and d == 0
  mover wins when n == 0 and d > 0
  move take(k) where k in SET: (n - k, -d - k)
}"""
LINE = """game g(x: int) {
  move down(k) where k in 1..2 and k <= x: x - k
  move up(k) where k in 1..3 and k <= -x: x + k
}"""
NIM = "game g(a, b) { move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k) }"


class DiscoverValues(ProgramTest):
    def discover(self, text, *words, **options):
        return self.run_json("discover", self.write("a.game", text), *words, "--timeout", "300", **options)

    def solved(self, text, *words):
        found = self.discover(text, *words)
        self.assertEqual(found["verdict"], "proved", found["reason"])
        self.assertEqual(set(self.verdicts("-", input=found["source"]).values()), {"proved"})
        return found

    def test_players_go_by_their_names(self):
        found = self.solved(PARTISAN)
        self.assertEqual(found["formula"], "if mover == left then n == 0 else n in {0, 2} or n >= 4")
        self.assertIn("where mover in {left, right}", found["source"])
        self.assertEqual((found["variables"], found["winners"], found["term"]), (["mover", "n"], None, None))

    def test_a_tie_is_a_third_outcome(self):
        found = self.solved(TIE)
        self.assertEqual([found[part] for part in ("formula", "winners", "draws")],
                         ["n % 5 == 0", "n % 5 in {2, 3}", "n % 5 in {1, 4}"])
        self.assertIn("# The draws: n % 5 in {1, 4}.", self.run_program("discover", "a.game").stdout)

    def test_endless_play(self):
        found = self.solved(LOOP)
        self.assertEqual((found["formula"], found["draws"]), ("n in {0, 3, 6}", "n >= 9"))

    def test_play_that_climbs_for_ever(self):
        found = self.solved("game g(n) { endless play draws\n"
                            "  move down where n <= 7: n - 1  move up where n > 7: n + 1 }")
        self.assertEqual(found["draws"], "n >= 8")

    def test_a_lone_exception_beyond_every_table(self):
        found = self.solved("game g(n) where n <= 10 ^ 15 { endless play draws\n"
                            "  move out where even(n): n + 1  move back where odd(n): n - 1 }")
        self.assertEqual((found["formula"], found["winners"]), (f"n == {10 ** 15}", "false"))

    def test_draws_in_a_list_of_fixed_length(self):
        found = self.solved("game g(h: list) where len(h) == 2 { draw when sum(h) == 1\n"
                            "  move t(l: list, x, r: list, k) where h == l ++ [x] ++ r and k in 2..3:\n"
                            "    l ++ [x - k] ++ r }")
        self.assertEqual(found["draws"], "(h[0] - h[1]) % 5 in {1, 4}")

    def test_a_signed_lead_is_compared_with_a_boundary(self):
        found = self.solved(LEAD.replace("SET", "1..3"))
        margin = "d + (if n % 6 <= 3 then n % 6 else 6 - n % 6)"
        self.assertEqual([found[part] for part in ("formula", "winners", "draws")],
                         [f"{margin} < 0", f"{margin} > 0", f"{margin} == 0"])
        self.solved(LEAD.replace("SET", "{1, 4}").replace("draw when n == 0 and d == 0", ""))

    def test_a_partial_claim_rests_on_a_signed_solution(self):
        text = LEAD.replace("SET", "1..3") + "\ntheorem ties(n): draw(n, 0) iff 6 divides n"
        self.assertEqual(self.verdicts("-", input=text), {"ties": "proved"})

    def test_each_side_of_zero_has_its_own_pattern(self):
        self.assertEqual(self.solved(LINE)["formula"], "if x >= 0 then x % 3 == 0 else -x % 4 == 0")
        self.assertEqual(self.solved(LINE, "--of", "longest(x)")["formula"], "abs(x)")
        self.assertEqual(self.solved(LINE, "--grundy")["formula"], "if x >= 0 then x % 3 else -x % 4")

    def test_endless_play_on_both_sides_of_zero(self):
        found = self.solved("game g(x: int) { endless play draws  ends when x == 0\n"
                            "  move step(k: int) where k in {-1, 2}: x - k }")
        self.assertEqual(found["draws"], "if x >= 0 then x >= 4 else x <= -2")
        found = self.solved("game g(x: int) { endless play draws  ends when x == 0\n"
                            "  move take(k) where k in 1..2: x - k }")
        self.assertIn(found["draws"], ("x <= -1", "x < 0"))

    def test_the_lengths_of_two_coordinates_are_compared(self):
        found = self.solved("game g(a, b) where a >= 1 and b >= 1 { players l, r\n"
                            "  move x by l: (floor(a / 2), b)  move y by r: (a, floor(b / 2)) }")
        self.assertIn("bit_length(a) <= bit_length(b)", found["formula"])

    def test_a_scoring_game_points_to_its_score(self):
        path = self.write("a.game", SCORING.replace("SET", "1..2"))
        plain = self.run_program("discover", path)
        self.assertIn("--of 'score(n)'", plain.stderr)
        self.assertNotIn("--of", plain.stdout)
        for words in (["--json"], ["--of", "score(n)"]):
            self.assertEqual(self.run_program("discover", path, *words).stderr, "")

    def test_scores(self):
        found = self.solved(SCORING.replace("SET", "1..10"), "--of", "score(n)")
        self.assertEqual((found["term"], found["domain"]), ("score(n)", None))
        self.assertEqual(found["formula"], "if n % 20 <= 10 then n % 20 else 20 - n % 20")
        self.solved(SCORING.replace("SET", "{2, 10, 13, 14}"), "--of", "score(n)")

    def test_a_long_preperiod(self):
        self.assertIn("n % 102", self.solved(SCORING.replace("SET", "{50, 51}"), "--of", "score(n)")["formula"])

    def test_a_length_for_all_values_of_a_given(self):
        found = self.solved("given m where m >= 1\n" + SCORING.replace("SET", "1..m"), "--of", "shortest(n)")
        self.assertIn("floor(n / m)", found["formula"])

    def test_nothing_is_claimed_of_a_term_without_values(self):
        self.assertIn("no position has a known value", self.discover(TIE, "--of", "ctz(0 - n)", code=1)["reason"])

    def test_lengths(self):
        self.assertEqual(self.solved(NIM, "--of", "longest(a, b)")["formula"], "a + b")
        found = self.run_json("discover", HALVING, "--of", "longest(n) - shortest(n)", "--timeout", "300")
        self.assertEqual((found["verdict"], found["formula"]), ("proved", "n - 1 - bit_length(n - 1)"))

    def test_a_remoteness_leaves_out_the_draws_and_comes_after_the_outcomes(self):
        found = self.solved(TIE, "--of", "remoteness(n)")
        self.assertEqual(found["domain"], "n % 5 in {0, 2, 3}")
        self.assertEqual(list(self.verdicts("-", input=found["source"])), ["outcomes", "remotenesses"])

    def test_a_term_keeps_to_where_it_is_defined(self):
        found = self.solved(SCORING.replace("SET", "{2, 3}"), "--of", "score(n) - score(n - 1)")
        self.assertEqual(found["domain"], "n >= 1")

    def test_a_recursive_def(self):
        found = self.solved("def t(n): if n == 0 then 0 else t(n - 1) + n\n" + TIE, "--of", "t(n)")
        self.assertEqual(found["formula"], "floor((n * n + n) / 2)")

    def test_what_needs_sums_is_refused(self):
        for flag in ("--grundy", "--heaps"):
            self.assertEqual(self.discover(TIE, flag, code=2)["verdict"], "error")
        self.run_program("discover", HALVING, "--heaps", "--of", "longest(n)", code=2)


if __name__ == "__main__":
    unittest.main()
