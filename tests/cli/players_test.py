"""solve and play with players, endings, draws, lengths and scores."""
import functools
import time
import unittest

from program import FOURS, HALVING, TAKE_AWAY, ProgramTest

HANDICAP = """game handicap(n) where n >= 1 {
  players alice, bob
  bob wins when n == 1
  move diminish: n - 1
  move halve by bob: ceil(n / 2)
}
"""
UNEVEN = """game uneven(n) {
  players left, right
  move a(k) by left where k in {1, 4}: n - k
  move b(k) by right where k in {2, 3}: n - k
}
"""
FRONT_ONLY = """given most where most >= 1
game front_only(h: list) {
  players ann, ben
  move front(x, r: list) by ann where h == [x] ++ r and x <= most: r
  move shrink(l: list, x, r: list) by ben where h == l ++ [x] ++ r: l ++ [x - 1] ++ r
}
"""
TIE = "game tie(n) {\n draw when n == 1\n move take(k) where k in {2, 3}: n - k\n}\n"
BACK_AND_FORTH = """game back_and_forth(n) {
  endless play draws
  move take(k) where k in {1, 2}: n - k
  move put_back where n % 3 == 0 and n >= 9: n + 1
}
"""
# From 3 both moves win. But at 4 the loser must go back to 3, so the first of them gets nowhere.
DETOUR = """game detour(n) where n <= 4 {
  endless play draws
  move away where n == 3: 4
  move back where n == 4: 3
  move down where 1 <= n <= 3: n - 1
}
"""
POKER = """game poker(a, b, mine, yours) {
  endless play draws
  move take_a(k) where k >= 1: (a - k, b, yours, mine + k)
  move take_b(k) where k >= 1: (a, b - k, yours, mine + k)
  move put_a(k) where k >= 1: (a + k, b, yours, mine - k)
  move put_b(k) where k >= 1: (a, b + k, yours, mine - k)
}
"""
COLLECT = "game collect(n) { move take(k) where k in {5, 7}: n - k scores k }\n"
PRICES = "game prices(n) { move sell(price: int) where price in {-1, 2, 4}: n - 1 scores price }\n"
EITHER_END = """game either_end(h: list) {
  move front(x, r: list) where h == [x] ++ r: r scores x
  move back(l: list, x) where h == l ++ [x]: l scores x
}
"""


@functools.cache
def halving(n):
    """Whether the mover wins, and the remoteness."""
    options = [halving(target) for target in {n - 1, (n + 1) // 2}] if n > 1 else []
    wins = [length for is_won, length in options if not is_won]
    return (True, 1 + min(wins)) if wins else (False, 1 + max((length for _, length in options), default=-1))


def targets(moves):
    return [move["to"] for move in moves]


class Case(ProgramTest):
    def solve(self, text, *words, **options):
        return self.run_json("solve", self.write("a.game", text), *words, **options)

    def shown(self, text, *words):
        return self.run_program("solve", self.write("a.game", text), *words).stdout

    def play(self, text, words, *entries):
        typed = "".join(entry + "\n" for entry in entries)
        return self.run_program("play", self.write("a.game", text), *words.split(), input=typed).stdout


class Players(Case):
    def test_the_mover_is_named_and_is_no_coordinate(self):
        for words in (["left", "4"], ["left 4"], ["(left, 4)"], ["left,", "2 + 2"]):
            answer = self.solve(UNEVEN, *words)
            self.assertEqual((answer["mover"], answer["position"], answer["outcome"], answer["winner"]),
                             ("left", ["4"], "win", "left"))
            self.assertIn(["0"], targets(answer["winning_moves"]))
        self.assertIn("right to move at 4: right loses, and left wins.", self.shown(UNEVEN, "right", "4"))

    def test_a_missing_or_unknown_player_gets_a_mend(self):
        for words, mend in [(["4"], "start with `left` or `right`"), (["0", "4"], "names the player to move"),
                            (["rigth", "4"], "did you mean `right`"), (["left"], "1 value after the player"),
                            (["left", "right"], "is a player"), (["left", "1 & 2"], "since it has `players`"),
                            (["left", "-1"], "-1 is not a position")]:
            self.assertIn(mend, self.run_program("solve", self.write("a.game", UNEVEN), *words, code=2).stderr)
        refused = self.run_program("solve", self.write("a.game", HANDICAP), "bob", "0", code=2).stderr
        self.assertIn("0 is not a position of `handicap`; give one where n >= 1\n", refused)

    def test_an_ending_is_named_as_written(self):
        for mover, outcome in [("alice", "lose"), ("bob", "win")]:
            answer = self.solve(HANDICAP, mover, "1")
            self.assertEqual((answer["outcome"], answer["winner"], answer["ending"], answer["is_over"]),
                             (outcome, "bob", "bob wins when n == 1", True))
        self.assertIn("The game is over by `bob wins when n == 1`: bob wins.",
                      self.shown(HANDICAP, "alice", "5", "--line"))

    def test_a_line_takes_turns(self):
        line = self.solve(UNEVEN, "right", "20", "--line")["line"]
        self.assertEqual([(step["player"], step["move"]) for step in line[:3]],
                         [("right", "b"), ("left", "a"), ("right", "b")])

    def test_a_claim_about_each_player_answers_a_huge_position(self):
        text = UNEVEN + "theorem dominates(n) where n >= 12: win(right, n) and lose(left, n)\n"
        for mover in ("left", "right"):
            answer = self.solve(text, mover, "10^30")
            self.assertEqual((answer["winner"], answer["theorem"]), ("right", "dominates"))
        self.assertEqual(targets(answer["winning_moves"]), [[str(10**30 - 2)], [str(10**30 - 3)]])

    def test_a_move_is_shown_with_its_parameters(self):
        shown = self.shown(UNEVEN, "left", "4", "--line")
        for part in ("0 (a(4))", "left  a(4) to 0"):
            self.assertIn(part, shown)
        self.assertIn("You win!", self.play(UNEVEN, "left 4", "a(4)"))
        self.assertIn("by moving to 0 (take).", self.shown(TAKE_AWAY, "3"))

    def test_a_term_without_its_player_is_told_of_mover(self):
        refused = self.run_program("table", self.write("a.game", UNEVEN), "--to=3", "--of=longest(n)", code=2).stderr
        self.assertIn("write `longest(mover, n)`", refused)

    def test_a_player_without_a_bound_gets_one(self):
        claim = "theorem t(p, n) {}: win(p, n) or lose(p, n)\n"
        shown = self.run_program("check", self.write("a.game", UNEVEN + claim.format("")), code=1).stdout
        self.assertIn("2 is no player of `uneven`; add `where p in {left, right}`", shown)
        self.run_program("check", self.write("a.game", UNEVEN + claim.format("where p in {left, right}")))

    def test_lists_givens_and_ranges(self):
        rows = self.shown(FRONT_ONLY, "ann", "[2]", "--set", "most=1..2", "--format", "csv")
        self.assertEqual(rows.splitlines(), ["most,outcome,move,to,method,winner,error", "1,lose,,,search,ben,",
                                             "2,win,front,[],search,ann,"])

    def test_each_side_plays_its_own_moves(self):
        shown = self.play(HANDICAP, "alice 4", "halve", "2", "help", "3")
        for part in ("You are alice, and gameproof is bob.", "At 4 you may move to 3 (diminish)\n", "only bob may play",
                     "do not allow", "  diminish\n`hint`"):
            self.assertIn(part, shown)
        shown = self.play(HANDICAP, "alice 3 --second", "halve")
        self.assertIn("You are bob", shown)
        self.assertTrue(shown.endswith("The game is over at 1, by `bob wins when n == 1`. You win!\n"), shown)

    def test_each_way_to_move_in_a_list(self):
        for entry in ("[2, 0]", "1 -> 0", "shrink 1", "shrink at index 1"):
            self.assertIn("gameproof moves to [0] (front)", self.play(FRONT_ONLY, "ben [2,1] --set most=2", entry))


class Draws(Case):
    def test_a_draw_is_kept_up_to_its_ending(self):
        answer = self.solve(TIE, "9", "--line")
        self.assertEqual((answer["outcome"], answer["winning_moves"], answer["remoteness"]), ("draw", [], None))
        self.assertEqual(targets(answer["drawing_moves"]), [["6"]])
        self.assertEqual((answer["line"][-1]["to"], answer["line_ending"]), (["1"], "draw when n == 1"))
        self.assertTrue(self.play(TIE, "4", "hint", "1").endswith("by `draw when n == 1`. It is a draw.\n"))

    def test_the_losers_alone_do_not_make_the_rest_winners(self):
        text = TIE + "theorem losers(n): lose(n) iff n % 5 == 0\n"
        self.assertEqual([self.solve(text, f"10^30+{rest}")["outcome"] for rest in range(5)],
                         ["lose", "draw", "win", "win", "draw"])

    def test_a_drawn_line_stops_at_a_repetition(self):
        answer = self.solve(BACK_AND_FORTH, "9", "--line")
        self.assertEqual((answer["outcome"], targets(answer["line"]), answer["line_repeats"]),
                         ("draw", [["10"], ["9"]], 0))
        self.assertIn("has come up again, and it is a draw", self.shown(BACK_AND_FORTH, "9", "--line"))

    def test_a_huge_draw_comes_from_a_proof(self):
        text = BACK_AND_FORTH + "theorem all(n): (lose(n) iff n in {0, 3, 6}) and (win(n) iff n <= 8 and n % 3 != 0)\n"
        answer = self.solve(text, "10^30", "--line")
        self.assertEqual((answer["outcome"], answer["theorem"]), ("draw", "all"))
        self.assertIsNotNone(answer["line_repeats"])

    def test_a_win_makes_progress(self):
        answer = self.solve(DETOUR, "3", "--line")
        self.assertEqual((targets(answer["winning_moves"]), answer["remoteness"]), ([["2"], ["4"]], "3"))
        self.assertEqual(targets(answer["line"]), [["2"], ["1"], ["0"]])
        self.assertTrue(self.play(DETOUR, "4", "back", "down").endswith("gameproof wins.\n"))
        self.assertIn("You win by moving to 2", self.play(DETOUR, "3", "hint"))

    def test_a_remoteness_is_discovered(self):
        text = "game slide(n) {\n endless play draws\n move down: n - 1\n move stay where odd(n): n\n}"
        self.assertEqual(self.solve(text, "10^30+1")["remoteness"], str(10**30 + 1))

    def test_a_line_that_cannot_reach_its_end_is_cut_short(self):
        answer = self.solve(POKER, "10^30", "10^29", "5", "7", "--line")
        self.assertEqual((len(answer["line"]), answer["remoteness"]), (1000, str(4 * 10**29 + 15)))

    def test_a_draw_is_offered_at_a_repetition(self):
        self.assertTrue(self.play(BACK_AND_FORTH, "9", "quit").endswith("Game left at 9.\n"))
        shown = self.play(BACK_AND_FORTH, "9", "put_back", "quit")
        self.assertIn("has come up before", shown)
        self.assertTrue(shown.endswith("Game drawn at 9.\n"))

    def test_an_undecided_position_says_why(self):
        text = "game climb(n) {\n endless play draws\n move up: n + 1\n ends when is_prime(n) and n > 10^20\n}"
        name = self.write("a.game", text)
        self.assertIn("may go on for ever", self.run_program("solve", name, "5", "--effort", "0.02", code=1).stderr)


class Lengths(Case):
    def test_a_line_is_as_long_as_the_remoteness(self):
        for n in (12, 77, 100, 201):
            answer = self.run_json("solve", HALVING, str(n), "--line")
            heaps = [n] + [int(step["to"][0]) for step in answer["line"]]
            self.assertEqual([halving(heap)[1] for heap in heaps], list(range(int(answer["remoteness"]), -1, -1)))

    def test_the_winning_lines_reach_far(self):
        answer = self.run_json("solve", HALVING, "10^30", "--line")
        self.assertEqual((answer["line_is_optimal"], answer["remoteness"]), (True, str(len(answer["line"]))))

    def test_heaps_side_by_side(self):
        nim = "game nim(n) { move take(k) where k >= 1: n - k }"
        self.assertIn("takes 7 moves", self.shown(nim, "3 & 5", "--line"))

    def test_a_remoteness_out_of_reach_is_owned_up_to(self):
        self.assertIn("may not be the quickest", self.shown(TAKE_AWAY + FOURS, "10^30", "--line", "--effort", "0.1"))

    def test_a_stated_remoteness_is_used(self):
        text = TAKE_AWAY + FOURS + "theorem rounds(n): remoteness(n) == 2 * floor(n / 4) + min(n % 4, 1)\n"
        answer = self.solve(text, "10^30", "--line")
        self.assertEqual((answer["remoteness"], answer["line_is_optimal"]), (str(10**30 // 2), True))


class Scores(Case):
    def test_the_best_move_is_not_the_greedy_one(self):
        answer = self.solve(COLLECT, "17", "--line")
        self.assertEqual((answer["score"], answer["best_moves"]),
                         ("3", [{"move": "take", "to": ["12"], "scores": "5"}]))
        self.assertEqual([step["totals"] for step in answer["line"]], [["5", "0"], ["5", "7"], ["10", "7"]])
        self.assertIn("the first player wins, 10 to 7", self.shown(COLLECT, "17", "--line"))

    def test_a_stated_score_answers_a_huge_position(self):
        answer = self.solve(PRICES + "theorem lead(n): score(n) == 4 * (n % 2)\n", "10^30+1")
        self.assertEqual((answer["score"], answer["score_theorem"], answer["best_moves"][0]["scores"]),
                         ("4", "lead", "4"))
        self.assertEqual(len(answer["winning_moves"]), 1)

    def test_both_questions_share_the_timeout(self):
        text = "game primes(n) { move take(k) where is_prime(k) or k == 1 and n % 7 == 3: n - k scores k % 5 }"
        start = time.monotonic()
        self.run_program("solve", self.write("a.game", text), "10^18", "--timeout", "3", code=1)
        self.assertLess(time.monotonic() - start, 5.5)

    def test_a_score_out_of_reach_leaves_time_for_the_outcome(self):
        text = "game count(n) { move down: n - 1 scores (if is_prime(n) then 1 else 0) }\n"
        answer = self.solve(text + "theorem wrong(n): score(n) == 0\n", "10^18", "--timeout", "3", code=1)
        self.assertEqual((answer["score"], answer["outcome"]), (None, "lose"))
        self.assertIn("`wrong` would give it, but was not proved", answer["unreached"])

    def test_heaps_side_by_side_have_no_score(self):
        self.assertIsNone(self.solve(COLLECT, "5 & 7")["score"])
        self.assertIn("Scores are left out", self.play(COLLECT, "5&7"))
        lure = "game lure(n) {\n move one: n - 1 scores 9\n move two: n - 2\n}"
        self.assertIn("gameproof moves to 0 (two)", self.play(lure, "1&2", "1 -> 0"))

    def test_the_totals_decide_a_match(self):
        shown = self.play(EITHER_END, "[4,5,1,3]", "hint", "front", "[1]")
        self.assertIn("At best you end 3 ahead, by moving to [4, 5, 1] (back, scores 3).", shown)
        self.assertTrue(shown.endswith("You have 7, and gameproof has 6. You win!\n"), shown)

    def test_one_target_with_several_scores(self):
        for entry, end in [("1", "You have 4, and gameproof has 4. It is a draw."),
                           ("sell 2", "You have 2, and gameproof has 4. gameproof wins.")]:
            self.assertIn(end, self.play(PRICES, "2", entry))


if __name__ == "__main__":
    unittest.main()
