"""`gameproof discover`: what it prints is proved by `check`, and it claims nothing where there is no pattern."""
import itertools
import json
import os
import unittest

from program import HALVING, TAKE_AWAY, ProgramTest

PELL_PLACES = """
automaton place(n) { base recurrence(2, 1)  state 0 = false: 0 -> 0, 1 -> 1  state 1 = true: 0 -> 1 }
game take_a_place(n) { move take(k) where k >= 1 and place(k): n - k }
"""


def library(name):
    return os.path.abspath(f"proofs/{name}.game")


class Discover(ProgramTest):
    def discover(self, *words, **options):
        return self.run_json("discover", *words, "--timeout", "300", **options)

    def test_classic_games_are_solved_and_the_text_checks(self):
        games = [[library(name)] for name in ("halve_or_diminish", "mark/mark", "mark/mark_3", "nim/nim",
                                              "wythoff/wythoff", "fibonacci/fibonacci_nim")]
        games += [[os.path.abspath("bench/games/imark_1_3.game")], [library("splitting/kayles"), "--grundy"]]
        for words in games:
            with self.subTest(words):
                found = self.discover(*words)
                self.assertEqual(found["verdict"], "proved")
                self.assertEqual(list(self.verdicts("-", input=found["source"]).values()), ["proved"])

    def test_the_formula_reads_as_a_person_would_write_it(self):
        found = self.discover(HALVING)
        self.assertEqual((found["form"], found["variables"]), ("formula", ["n"]))
        self.assertIn("odd(ctz(n - 1))", found["formula"])

    def test_misere_text_is_the_misere_game(self):
        found = self.discover(self.write("a.game", TAKE_AWAY), "--misere")
        self.assertEqual(found["formula"], "n % 4 == 1")
        losers = self.run_program("table", "-", "--to", "9", "--losing", input=found["source"]).stdout
        self.assertEqual(losers.split(), ["1", "5", "9"])

    def test_no_pattern_no_claim(self):
        for name in ("subtraction/subtract_a_square", "mark/imark_1_23"):
            found = self.discover(library(name), code=1)
            self.assertEqual((found["verdict"], found["formula"]), ("unknown", None))

    def test_the_text_keeps_its_meaning_where_definitions_change_places(self):
        game = "def far(n): step(n)\ngame g(n) { move m: n - far(n) * USE }\n"
        for text in ("def step(n): gcd(n, 2)\ndef gcd(a, b): 1\n" + game.replace("USE", "gcd(n, n)"),
                     "def step(n): let one = n % 2: 2 - one\nconst one = 1\n" + game.replace("USE", "one")):
            with self.subTest(text):
                found = self.discover(self.write("f.game", text))
                self.assertEqual(list(self.verdicts("-", input=found["source"]).values()), ["proved"])

    def test_endless_play_costs_only_its_own_file(self):
        self.write("games/a.game", "game g(n) where n <= 9 { move down: n - 2  move up: n + 1 }")
        self.write("games/b.game", TAKE_AWAY)
        lines = self.run_program("discover", "games", "--json", code=2).stdout.splitlines()
        self.assertEqual([json.loads(line)["verdict"] for line in lines], ["error", "proved"])

    def test_automata_are_exported(self):
        self.discover(HALVING, "--dot", "a.dot", "--walnut", "a.txt")
        self.assertIn("digraph", (self.folder / "a.dot").read_text())
        self.assertTrue((self.folder / "a.txt").read_text().startswith("msd_2"))

    def walnut_accepts(self, name, *words):
        """Runs a file in Walnut's format on words of one length."""
        outputs, edges, state = {}, {}, None
        for line in filter(None, (self.folder / name).read_text().splitlines()[1:]):
            if "->" in line:
                digits, target = line.split(" -> ")
                edges[state, tuple(digits.split())] = target
            else:
                state, outputs[state] = line.split()
        state = "0"
        for column in zip(*words):
            state = edges.get((state, column))
        return outputs.get(state) == "1"

    def test_a_recurrence_is_exported_with_its_custom_base(self):
        game = self.write("pell.game", PELL_PLACES)
        told = self.run_program("discover", game, "--walnut", "a.txt").stderr
        self.assertIn("add --walnut-bases", told)
        for _ in range(2):
            self.discover(game, "--walnut", "a.txt", "--walnut-bases", "bases")
        self.assertTrue((self.folder / "a.txt").read_text().startswith("msd_p2q1\n"))
        adder = (self.folder / "bases/msd_p2q1_addition.txt").read_text()
        self.assertTrue(adder.startswith("{0,1,2} {0,1,2} {0,1,2}\n"))

        words = ["".join(digits) for digits in itertools.product("012", repeat=3)]
        numbers = [word for word in words if self.walnut_accepts("bases/msd_p2q1.txt", word)]
        self.assertEqual([7 * int(a) + 3 * int(b) + int(c) for a, b, c in numbers], list(range(17)))
        self.assertEqual([n for n in range(17) if self.walnut_accepts("a.txt", numbers[n])], list(range(0, 17, 2)))
        for x, y in itertools.product(range(9), repeat=2):
            sums = [z for z in words if self.walnut_accepts("bases/msd_p2q1_addition.txt", numbers[x], numbers[y], z)]
            self.assertEqual(sums, [numbers[x + y]])

    def test_a_custom_base_replaces_no_other_file(self):
        game = self.write("pell.game", PELL_PLACES)
        self.write("bases/msd_p2q1.txt", "mine")
        for words, said in ((["--walnut", "a.txt", "--walnut-bases", "bases"], "another file has that name"),
                            (["--walnut", "new/msd_p2q1.txt", "--walnut-bases", "new"], "give each its own"),
                            (["--walnut-bases", "new"], "add --walnut FILE")):
            self.assertIn(said, self.run_program("discover", game, *words, code=2).stderr)
        self.assertEqual((self.folder / "bases/msd_p2q1.txt").read_text(), "mine")
        self.assertFalse((self.folder / "a.txt").exists())


if __name__ == "__main__":
    unittest.main()
