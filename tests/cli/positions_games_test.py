"""The answers of `solve --positions`, held against tables, the rules, and `solve` for one position."""
import csv
import itertools
import json
import os
import random
import unittest
from functools import reduce
from operator import xor

from program import HALVING, ProgramTest

FAR = 10 ** 18
WYTHOFF = """game wythoff(a, b) {
  move left(k) where k >= 1: (a - k, b)
  move right(k) where k >= 1: (a, b - k)
  move both(k) where k >= 1: (a - k, b - k)
}
"""
NIM_ROW = """game nim(h: list) {
  move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r
}
theorem bouton(h: list): lose(h) iff xor(h) == 0
"""
SIGNED = "game inward(x: int) {\n  move down(k) where k in 1..2 and x >= k: x - k\n  move up where x < 0: x + 1\n}\n"
DETOURS = """game detours(n) where n <= 40 {
  endless play draws
  move back where odd(n): n + 1
  move down: n - 1
}
"""
# The product keeps the automata out, which would solve the other half too.
HALF_STATED = """game pairs(a, b) {
  move both where a * b >= 1: (a - 1, b - 1)
}
theorem rising(a, b) where a <= b: win(a, b) iff odd(a)
game lopsided = pairs with { move level where a > b: (b, b) }
theorem still_rising(a, b) where a <= b: win(a, b) iff odd(a)
"""
EUCLID = """game euclid(a, b) where a >= 1 and b >= 1 {
  move left(k) where k >= 1: (a - k * b, b)
  move right(k) where k >= 1: (a, b - k * a)
}
theorem golden_cone(a, b) where 1 <= a <= b: lose(a, b) iff b <= floor(phi * a)
"""
# These depend on how the answer was found, or on how many moves were sought.
FREE_FIELDS = {"line", "method", "theorem", "score_method", "score_theorem", "remoteness", "all_moves_listed",
               "all_best_moves_listed", "winning_moves", "drawing_moves", "best_moves"}


def library(name):
    return os.path.abspath(f"proofs/{name}.game")


def written(values, joint=", "):
    return joint.join(map(str, values)) or "[]"


class Games(ProgramTest):
    def setUp(self):
        super().setUp()
        self.draw = random.Random(1)

    def far(self, width, count=30):
        return [[self.draw.randint(1, FAR) for _ in range(width)] for _ in range(count)]

    def answers(self, game, lines, *flags):
        done = self.run_program("solve", game, "--positions", "-", "--json", *flags, input="\n".join(lines))
        self.assertEqual(done.stderr, "")
        answers = list(map(json.loads, done.stdout.splitlines()))
        self.assertEqual([answer["line"] for answer in answers], list(range(1, len(lines) + 1)))
        return answers

    def assert_as_alone(self, game, line, answer, *flags):
        alone = self.run_json("solve", game, *line.split(), *flags)
        self.assertEqual(list(answer), ["schema", "line", *list(alone)[1:]])
        self.assertEqual({key: answer[key] for key in alone.keys() - FREE_FIELDS},
                         {key: alone[key] for key in alone.keys() - FREE_FIELDS})
        for moves in {"winning_moves", "drawing_moves", "best_moves"} & alone.keys():
            self.assertEqual(len(answer[moves]), min(1, len(alone[moves])), line)
            if alone["all_best_moves_listed" if moves == "best_moves" else "all_moves_listed"] and answer[moves]:
                self.assertIn(sorted(answer[moves][0]["to"]), [sorted(move["to"]) for move in alone[moves]])

    def assert_legal(self, game, moves, *flags):
        """By the evaluator's reading of the rules."""
        self.assertTrue(moves)
        term = "[" + ", ".join(f"(if legal({move}) then 1 else 0)" for move in moves) + "]"
        self.assertEqual(self.run_json("eval", game, term, *flags)["value"], ["1"] * len(moves))

    def assert_sound(self, game, positions, *flags, joint=", ", players=()):
        """Each move is legal, and leads to what the outcome needs. Gives the answers."""
        lines = [f"{player} {written(position, joint)}" for position in positions for player in players or [""]]
        answers = self.answers(game, lines, *flags)
        moves, targets, needed = [], [], []
        for answer in answers:
            found = answer["winning_moves"] + answer["drawing_moves"]
            self.assertEqual(len(found), answer["outcome"] != "lose" and not answer["is_over"], answer)
            for move in found:
                source, target = written(answer["position"], joint), written(move["to"], joint)
                if joint == ", ":
                    mover = [answer["mover"]] if players else []
                    moves.append(f"{written([*mover, source])} -> {target}")
                else:
                    self.assert_only_one_heap_moves(answer["position"], move, moves)
                targets.append(" ".join([*(name for name in players if name != answer["mover"]), target]))
                needed.append("lose" if answer["outcome"] == "win" else "draw")
        self.assert_legal(game, moves[:40] + moves[-40:], *flags)
        self.assertEqual([answer["outcome"] for answer in self.answers(game, targets, *flags)], needed)
        for place in 0, -1:
            self.assert_as_alone(game, lines[place].replace(",", " "), answers[place], *flags)
        return answers

    def assert_only_one_heap_moves(self, heaps, move, moves):
        heap, left = move.get("heap", 0), move["to"]
        end = len(left) - (len(heaps) - heap - 1)
        self.assertEqual((left[:heap], left[end:]), (heaps[:heap], heaps[heap + 1:]))
        moves.append(f"{heaps[heap]} -> {written(left[heap:end], ' & ')}")

    def assert_as_tabulated(self, game, width, last, *flags, players=(), joint=", "):
        """The far positions come first, so that a proved solution answers the near ones."""
        table = self.run_program("table", game, "--to", str(last), "--format", "csv", *flags).stdout
        cells = {tuple(row[:-1]): row[-1] for row in list(csv.reader(table.splitlines()))[1:]}
        near = sorted({cell[-width:] for cell in cells})
        answers = self.assert_sound(game, self.far(width) + near, *flags, players=players, joint=joint)[-len(cells):]
        self.assertEqual({(*[answer["mover"]] * bool(players), *answer["position"]): answer["outcome"]
                          for answer in answers}, cells)
        return {answer["method"] for answer in answers}

    def test_halving(self):
        answers = self.assert_sound(HALVING, self.far(1, 3000) + [[n] for n in range(1, 200)])
        self.assertEqual((answers[0]["method"], answers[-1]["theorem"]), ("search", "closed_form"))
        self.assert_as_tabulated(HALVING, 1, 200)

    def test_subtraction(self):
        self.assertEqual(self.assert_as_tabulated(library("subtraction/subtract_2_5_7"), 1, 100), {"theorem"})
        self.assert_as_tabulated(library("subtraction/up_to_k"), 1, 100, "--set", "k=10^9")

    def test_a_game_without_a_formula(self):
        game = library("subtraction/subtract_a_square")
        answers = self.assert_sound(game, [[n] for n in range(20000, -1, -1)])
        losers = self.run_program("table", game, "--to", "20000", "--losing").stdout.split()
        self.assertEqual([answer["position"][0] for answer in answers if answer["outcome"] == "lose"], losers[::-1])

    def test_nim_on_three_heaps(self):
        self.assertEqual(self.assert_as_tabulated(library("nim/nim"), 3, 8), {"theorem"})

    def test_wythoff(self):
        self.assertEqual(self.assert_as_tabulated(self.write("rules.game", WYTHOFF), 2, 30), {"discovery"})

    def test_a_solution_for_rising_coordinates_serves_only_a_symmetric_game(self):
        game = self.write("half.game", HALF_STATED)
        rows = [[FAR, FAR + 5], *itertools.product(range(6), repeat=2)]
        answers = self.answers(game, list(map(written, rows + [[FAR + 5, FAR + 1]])))
        self.assertEqual([(answer["outcome"], answer["theorem"]) for answer in answers],
                         [("win" if min(row) % 2 else "lose", "rising") for row in rows] + [("win", "rising")])
        answers = self.answers(game, list(map(written, rows)), "--game", "lopsided")
        self.assertEqual([answer["outcome"] == "win" for answer in answers],
                         [min(a, b) % 2 == (a <= b) for a, b in rows])

    def test_a_hard_theorem_is_proved_once_searches_add_up(self):
        rows = self.far(2, 8000)
        answers = self.answers(self.write("euclid.game", EUCLID), list(map(written, rows)))
        self.assertEqual((answers[0]["method"], {answer["method"] for answer in answers[-50:]}),
                         ("search", {"theorem"}))
        self.assertEqual([answer["outcome"] == "lose" for answer in answers],
                         [abs(a * a - b * b) < a * b for a, b in rows])

    def test_a_move_that_raises_a_coordinate(self):
        self.assertIn("theorem", self.assert_as_tabulated(library("fibonacci/fibonacci_nim"), 2, 25))

    def test_heaps_that_split(self):
        game = library("splitting/kayles")
        self.assert_as_tabulated(game, 1, 100, joint=" & ")
        self.assert_sound(game, self.far(3) + list(itertools.product(range(9), repeat=2)), joint=" & ")

    def test_heaps_side_by_side(self):
        near = list(itertools.product(range(4), repeat=3))
        for flags in [], ["--game", "reversed"]:
            answers = self.assert_sound(library("nim/any_number_of_heaps"), self.far(3) + near, *flags, joint=" & ")
            self.assertEqual([answer["outcome"] == "lose" for answer in answers[-len(near):]],
                             [a ^ b ^ c == (bool(flags) and max(a, b, c) <= 1) for a, b, c in near])

    def test_a_list(self):
        rows = self.far(4) + [list(row) for row in itertools.product(range(3), repeat=4)]
        game = self.write("row.game", NIM_ROW)
        answers = self.answers(game, list(map(str, rows)))
        for row, answer in zip(rows, answers):
            self.assertEqual(len(answer["winning_moves"]), reduce(xor, row) != 0)
            for move in answer["winning_moves"]:
                left = list(map(int, move["to"][0]))
                self.assertEqual((reduce(xor, left), [a > b for a, b in zip(row, left) if a != b]), (0, [True]))
        self.assert_as_alone(game, str(rows[-2]), answers[-2])

    def test_players(self):
        self.assert_as_tabulated(library("players/partisan_subtraction"), 1, 30, players=("left", "right"))

    def test_draws(self):
        self.assert_as_tabulated(library("draws/tie"), 1, 30)

    def test_negative_and_long_numbers(self):
        self.assert_sound(self.write("signed.game", SIGNED), [[x] for x in [*range(-20, 20), -10 ** 30 - 1, 10 ** 30]])

    def test_with_endless_play_a_win_comes_nearer(self):
        game = self.write("detours.game", DETOURS)
        answers = self.assert_sound(game, [[n] for n in range(41)])
        for n in range(1, 41, 2):
            self.assertEqual((answers[n]["winning_moves"][0]["to"], answers[n]["remoteness"]), ([str(n - 1)], str(n)))

    def test_scores(self):
        game = library("scores/cumulative_subtraction")
        answers = self.assert_sound(game, self.far(1) + [[n] for n in range(60)])[-60:]
        scores = []
        for n, answer in enumerate(answers):
            scores.append(max((k - scores[n - k] for k in (5, 7) if k <= n), default=0))
            self.assertEqual((int(answer["score"]), len(answer["best_moves"])), (scores[n], n >= 5))
            for move in answer["best_moves"]:
                left = int(move["to"][0])
                self.assertEqual((int(move["scores"]), n - left - scores[left]), (n - left, scores[n]))


if __name__ == "__main__":
    unittest.main()
