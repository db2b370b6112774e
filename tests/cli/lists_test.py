"""solve, play and table on lists and on heaps side by side."""
import csv
import functools
import io
import itertools
import operator
import random
import unittest

from program import ProgramTest

NIM = "game nim(n) { move take(k) where k >= 1: n - k }\n"
BOUTON = "theorem bouton(h: list): lose(h) iff xor(h) == 0\n"
MISERE = NIM.replace("{", "{ misere")
MISERE_BOUTON = "theorem misere_bouton(h: list): lose(h) iff xor(h) == (if (exists x in h: x >= 2) then 0 else 1)\n"
ROW = "game row(h: list) { move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: l ++ [x - k] ++ r }\n"
GREEDY = ROW.replace("k >= 1", "x == max(h) and k >= 1") + (
    "theorem pairs(h: list) where sum(h) >= 1: lose(h) iff even(count x in h: x == max(h))\n")
ONE_FROM_SOME = """game some(h: list) { move take(d: list) where len(d) == len(h) and 1 in d and max(d) == 1: h - d }
theorem all_even(h: list): lose(h) iff (forall x in h: even(x))
"""
# The second heap is counted down at the end, so that no search settles even the smallest option.
THIRDS = """game thirds(h: list) where len(h) == 2 {
  move take(x, r: list, k) where h == [x] ++ r and k >= 1: [x - 3 * k] ++ r
  move count_down where h[0] < 3: [h[0], h[1] - 1]
}
theorem small(h: list) where len(h) == 2: lose(h) iff floor(h[0] / 3) * 5 == h[1] % 2 * 5
"""
DOUBLING = """game doubling(h: list, limit) {
  move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and 1 <= k <= limit: (l ++ [x - k] ++ r, 2 * k)
}
"""
KAYLES = "game kayles(n) { move knock(i, k) where k in 1..2: i & n - k - i }\n"
DISGUISED_NIM = """game disguised(h: list) where len(h) == 2 {
  move first(k, j) where k >= 1: [h[0] - 3 * k - 6 * j, h[1]]
  move second(k) where k >= 1: [h[0], h[1] - k]
}
theorem equal(h: list) where len(h) == 2: lose(h) iff floor(h[0] / 3) * 5 == h[1] * 5
"""
CRUMBLE = "game crumble(n) { move cut(p: list) where sum(p) == n - 1 and (forall x in p: x >= 1): p }\n"


def xor(heaps):
    return functools.reduce(operator.xor, heaps, 0)


def huge_heaps(count):
    choose = random.Random(count)
    return [choose.randrange(10**29, 10**30) for _ in range(count)]


def lists_up_to(size):
    lists = [list(h) for length in range(size + 1) for h in itertools.product(range(size + 1), repeat=length)]
    return sorted(lists, key=lambda h: (max([len(h), *h]), len(h), h))


class SolveTest(ProgramTest):
    def solve(self, text, *words):
        return self.run_json("solve", self.write("a.game", text), *words)

    def target(self, text, heaps, *words):
        """Of the first winning move from heaps that are given as a const, and by a theorem."""
        answer = self.solve(text + f"const heaps = {heaps}\n", "heaps", *words)
        self.assertIn(answer["method"], ("theorem", "discovery"))
        target = answer["winning_moves"][0]["to"]
        return [int(heap) for heap in (target[0] if isinstance(target[0], list) else target)]

    def assert_one_heap_shrinks(self, before, after):
        self.assertEqual([new < old for old, new in zip(before, after, strict=True) if new != old], [True])

    def test_heaps_side_by_side_in_each_spelling(self):
        text = NIM + "const heaps = [3, 4, 5]\ndef from_three(n): [3 + i for i where i < n]\n"
        for words in (["[3, 4, 5]"], ["3 & 4 & 5"], ["3", "&", "2^2", "&", "5"], ["[3,", "4,", "5]"], ["[3, 4] & 5"],
                      ["heaps"], ["from_three(3)"]):
            answer = self.solve(text, *words)
            self.assertEqual((answer["position"], answer["winning_moves"], answer["all_moves_listed"]),
                             (list("345"), [{"move": "take", "to": list("145"), "heap": 0}], True))
        self.assertIn("3 & 4 & 5: the player to move wins, by moving to 1 & 4 & 5 (take).",
                      self.run_program("solve", "a.game", "heaps").stdout)

    def test_a_list_coordinate_is_an_array(self):
        for word in ("[3, 4, 5]", "3 & 4 & 5"):
            answer = self.solve(ROW, word)
            self.assertEqual((answer["position"], answer["winning_moves"][0]["to"]), ([list("345")], [list("145")]))

    def test_misere_play_and_no_heap(self):
        self.assertEqual(self.solve(NIM, "1 & 1 & 1", "--misere")["outcome"], "lose")
        self.assertEqual(self.solve(NIM, "[]")["outcome"], "lose")
        self.assertIn("wins, having no move", self.run_program("solve", "a.game", "[]", "--misere").stdout)
        self.assertEqual([n for n in range(13) if self.solve(KAYLES, str(n), "--misere")["outcome"] == "lose"],
                         [1, 4, 9, 12])

    def test_bad_positions_get_a_mend(self):
        for text, words, mend in [(NIM, ["3", "4"], "'3 & 4'"), (ROW, ["3", "4"], "'[3, 4]'"), (ROW, ["3"], "'[3]'"),
                                  (NIM, ["3 & -1"], "n >= 0"), (ROW, ["[-1]"], "no member of h is negative"),
                                  (NIM, ["3 &"], "lacks a heap"), (NIM + "const heaps = [1]", ["heap"], "`heaps`"),
                                  (NIM, ["max([])"], "undefined"), (ROW, ["3,4"], "one list: '[3, 4]'"),
                                  (NIM, ["(3, 4)"], "one list: '[3, 4]'"), (NIM, ["m + 1"], "fixed givens and defs"),
                                  ("game g(a, b) { move m: (a - 1, b) }", ["1 & 2"], "side by side")]:
            self.assertIn(mend, self.run_program("solve", self.write("a.game", text), *words, code=2).stderr)

    def test_a_position_may_be_typed_as_it_is_printed(self):
        for words in (["([3, 4], 2)"], ["([3,", "4],", "2)"], ["[3, 4]", "(1 + 1) * (2 - 1)"]):
            self.assertEqual(self.solve(DOUBLING, *words)["position"], [["3", "4"], "2"])

    def test_a_position_that_cannot_be_worked_out_is_not_blamed_on_the_file(self):
        name = self.write("a.game", NIM + "def above(n): [i for i where i > n]\n")
        for word, code, message in [("[i for i where i > 0]", 2, r"`: `\[... for i\]` has no finite range; bound"),
                                    ("above(1)", 2, r"`above\(1\)`: a.game:2:15: .* has no finite range"),
                                    ("[1 for i where i < 10^8]", 1, "members; give a smaller value")]:
            self.assertRegex(self.run_program("solve", name, word, code=code).stderr,
                             "^gameproof: the position: .*" + message)

    def test_nim_with_a_hundred_thousand_heaps(self):
        heaps = huge_heaps(100_000)
        for text in (NIM + BOUTON, ROW + BOUTON, MISERE + MISERE_BOUTON):
            target = self.target(text, heaps)
            self.assert_one_heap_shrinks(heaps, target)
            self.assertEqual(xor(target), 0)
        shown = self.run_program("solve", "a.game", "heaps").stdout
        index = next(i for i in range(len(heaps)) if heaps[i] != target[i])
        self.assertIn(f"{heaps[index]} -> {target[index]} at index {index}", shown)
        self.assertIn("... 99996 more ...", shown)
        self.assertLess(len(shown), 500)

    def test_the_solution_is_discovered_if_none_is_stated(self):
        heaps = huge_heaps(200)
        for text, words in [(NIM, []), (NIM, ["--misere"]), (ROW, [])]:
            self.assertEqual(xor(self.target(text, heaps, *words)), 0)
        self.assertEqual(self.solve(NIM, "10^30 & 10^30")["outcome"], "lose")

    def test_the_end_of_misere_nim(self):
        for ones in (2000, 2001):
            heaps = [1] * ones + [10**30]
            self.assertEqual(self.target(MISERE + MISERE_BOUTON, heaps), [1] * ones + [(ones + 1) % 2])

    def test_a_move_to_a_grundy_value(self):
        text = "given k where k >= 1\ngame up_to(n) { move take(j) where 1 <= j <= k: n - j }\n" \
               "theorem values(n): grundy(n) == n % (k + 1)\n"
        heaps = huge_heaps(50)
        target = self.target(text, heaps, "--set", "k=10^12")
        self.assertEqual(xor(heap % (10**12 + 1) for heap in target), 0)
        self.assertIn(sum(heaps) - sum(target), range(1, 10**12 + 1))

    def test_a_move_that_the_rules_confine_to_one_heap(self):
        heaps = huge_heaps(5000)
        target = self.target(GREEDY, heaps)
        self.assert_one_heap_shrinks(heaps, target)
        self.assertEqual((max(target), target.count(max(target))), (sorted(heaps)[-2], 2))

    def test_a_list_parameter(self):
        heaps = huge_heaps(5000)
        self.assertEqual(self.target(ONE_FROM_SOME, heaps), [heap - heap % 2 for heap in heaps])

    def test_a_parameter_is_found_by_bisection(self):
        self.assertEqual(self.target(THIRDS, [3 * 10**30, 10**20]), [0, 10**20])

    def test_a_move_that_no_guess_finds_is_not_made_up(self):
        answer = self.solve(DISGUISED_NIM, "[3 * 7^40, 10^20]")
        self.assertEqual((answer["outcome"], answer["winning_moves"], answer["all_moves_listed"]), ("win", [], False))
        self.assertIn("no winning move was found", self.run_program("solve", "a.game", "[3 * 7^40, 10^20]").stdout)

    def test_claims_about_some_positions_serve_too(self):
        text = KAYLES.replace("1..2", "1..2 or k * k == n > 0")  # Its whole solution is not discovered.
        text += "lemma mirror(n): lose(n & n)\ntheorem first(n) where n >= 1: win(n)\n"
        self.assertEqual(self.solve(text, "10^30 & 10^30")["theorem"], "mirror")
        answer = self.solve(text, "10^30")
        self.assertEqual((answer["theorem"], answer["winning_moves"][0]["to"]), ("first", [str(10**30 // 2 - 1)] * 2))

    def test_a_line_of_play_ends_with_the_winner(self):
        for text, position in [(NIM, "3 & 4 & 5"), (ROW, "[3, 4, 5]"), (CRUMBLE, "6 & 2"), (ONE_FROM_SOME, "[3, 2]")]:
            answer = self.solve(text, position, "--line")
            self.assertEqual(len(answer["line"]) % 2 == 1, answer["outcome"] == "win")
            self.assertIsNone(answer["line_cut_short"])


class PlayTest(ProgramTest):
    def play(self, text, position, *entries):
        return self.run_program("play", self.write("a.game", text), position, input="\n".join(entries) + "\n").stdout

    def test_each_way_to_move_among_heaps(self):
        for entry in ("3 -> 1", "1 & 4 & 5", "[5, 4, 1]", "3 -> take 2", "take 2 at index 0"):
            self.assertRegex(self.play(NIM, "3 & 4 & 5", entry), r"gameproof moves 1 -> 0|gameproof moves 5 -> 4")
        shown = self.play(NIM, "3 & 4 & 5", "hint", "take 2", "1 & 1 & 5", "6 -> 1")
        for part in ("You win by moving 3 -> 1 (take)", "fits several heaps", "do not allow", "6 is not on the board"):
            self.assertIn(part, shown)

    def test_each_way_to_move_in_a_list(self):
        for entry in ("[1, 4, 5]", "1 & 4 & 5", "3 -> 1", "take [] 3 [4, 5] 2", "take([], 3, [4, 5], 2)", "take 3 2",
                      "take 2 at index 0"):
            self.assertIn("gameproof moves to [0, 4, 5]", self.play(ROW, "[3, 4, 5]", entry))
        shown = self.play(ROW, "[3, 4, 5]", "hint", "moves", "take 2", "[1, 1, 5]", "7", "take [] 4 [4, 5] 2")
        for part in ("You win by moving to [1, 4, 5]", "  [3, 4, 0] (take)", "fits several places", "`h` is a list"):
            self.assertIn(part, shown)
        self.assertEqual(shown.count("do not allow"), 2)

    def test_a_list_parameter(self):
        shown = self.play(ONE_FROM_SOME, "[1, 1]", "take [2, 0]", "take [1, 1]")
        self.assertRegex(shown, r"(?s)do not allow.*gameproof has no move at \[0, 0\]. You win!")

    def test_a_member_of_a_list_beside_a_number(self):
        for entry in ("3 -> 2", "3 -> 2 at index 0", "([2, 0], 2)"):
            self.assertIn("gameproof moves to ([0, 0], 4)", self.play(DOUBLING, "([3, 0], 2)", entry))
        self.assertIn("do not allow", self.play(DOUBLING, "([3, 0], 2)", "3 -> 0"))
        either = DOUBLING.replace("k) where", "k, j) where j <= 1 and").replace("2 * k", "k + j")
        self.assertIn("may fit several moves, so give values for h, limit", self.play(either, "([3], 2)", "3 -> 2"))

    def test_a_wrong_entry_is_told_what_is_wrong(self):
        mistakes = {"6 -> 1": "6 is not on the board", "3 -> 1 at index 1": "3 is not at index 1",
                    "3 -> 1 at index 7": "nothing at index 7; the indices run from 0 to 2",
                    "take 1 at index 3": "nothing at index 3", "[i for i where i > 0]": "has no finite range"}
        for text in (NIM, ROW):
            answers = self.play(text, "[3, 4, 5]", *mistakes).split("Try again: ")[1:]
            for mend, answer in zip(mistakes.values(), answers, strict=True):
                self.assertIn(mend, answer)

    def test_the_prompt_does_not_repeat_a_long_list(self):
        self.assertIn("you may move 1 -> 0 at index 0 (take), 1 -> 0 at index 1 (take), ", self.play(ROW, str([1] * 9)))
        self.assertIn("you may move to [0, 1, 1] (take), ", self.play(ROW, "[1, 1, 1]"))

    def test_a_split_into_any_number_of_parts(self):
        for entry in ("1 & 1 & 1", "[1, 1, 1]", "cut [1, 1, 1]"):
            self.assertRegex(self.play(CRUMBLE, "4", entry, "[]"), r"(?s)1 -> \[\] \(cut\).*gameproof wins")

    def test_long_positions_are_abbreviated(self):
        shown = self.play(ROW + BOUTON + f"const heaps = {huge_heaps(3000)}", "heaps", "hint", "take 1 at index 7")
        self.assertRegex(shown, r"(?s)2996 more.*You win by moving \d+ -> \d+ at index \d+.*gameproof moves \d+ -> ")
        self.assertLess(len(shown), 3000)


class TableTest(ProgramTest):
    def table(self, text, words, **options):
        return self.run_program("table", self.write("a.game", text), *words.split(), **options)

    def test_positions_come_by_size(self):
        lists = lists_up_to(3)
        losing = [h for h in lists if xor(h) == 0]
        self.assertEqual(self.table(ROW, "--to 3 --losing").stdout.splitlines(), [str(h) for h in losing])
        self.assertEqual(self.table(ROW, "--to 3 --count").stdout, f"{len(losing)}\n")
        self.assertEqual(list(csv.reader(io.StringIO(self.table(ROW, "--to 3 --grundy --format csv").stdout))),
                         [["h", "grundy"]] + [[str(h), str(xor(h))] for h in lists])
        self.assertIn("lose  []\nlose  [0]\nwin   [1]\n\n2 of 3 positions lose.", self.table(ROW, "--to 1").stdout)

    def test_json(self):
        table = self.run_json("table", self.write("a.game", ROW), "--to", "2", "--grundy")
        self.assertEqual([(entry["position"], entry["grundy"]) for entry in table["positions"]],
                         [([[str(x) for x in h]], str(xor(h))) for h in lists_up_to(2)])
        self.assertEqual(self.run_json("table", "a.game", "--to", "1", "--losing")["losing"], [[[]], [["0"]]])

    def test_a_fixed_length_reaches_far(self):
        text = ROW.replace("(h: list) {", "(h: list) where len(h) == 2 {")
        self.assertEqual(self.table(text, "--to 60 --losing").stdout.splitlines(), [str([n, n]) for n in range(61)])

    def test_a_number_beside_a_list(self):
        text = "game g(n, h: list) { move one: (n - 1, h) \n move drop where len(h) >= 1: (n, tail(h)) }"
        self.assertEqual(self.table(text, "--to 1 --losing --format csv").stdout, "n,h\n0,[]\n1,[0]\n1,[1]\n")

    def test_misere_splitting(self):
        self.assertEqual(self.table(KAYLES, "--to 20 --losing --misere").stdout.split(), ["1", "4", "9", "12", "20"])

    def test_refusals(self):
        self.assertIn("give --to 6", self.table(ROW, "--to 30 --memory 100MB", code=1).stderr)
        self.assertIn("memory", self.table(ROW.replace(") {", ") where len(h) >= 1 {"), "--to 30 --count --memory 5MB",
                                           code=1).stderr)
        self.assertIn("--format csv", self.table(ROW, "--to 2 --format bfile", code=2).stderr)
        endless = "game g(h: list) { move turn where len(h) >= 1: tail(h) ++ [h[0]] }"
        self.assertIn("a.game:1", self.table(endless, "--to 2", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
