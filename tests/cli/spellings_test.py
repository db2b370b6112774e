"""The games of bench/games/spellings: all spellings of one give the same table, by the same method."""
import re
import sys
import unittest

from program import ProgramTest

sys.path.insert(0, "bench")
from spellings import read_spellings  # noqa: E402


class Spellings(ProgramTest):
    def table(self, each, game, *flags):
        has_three_heaps = each.file.stem in ("nim", "moore", "silver_dollar")
        words = [*each.flags[2:], "--to", "24" if has_three_heaps else "70", *flags]
        return self.run_program("table", each.file, "--game", game, *words)

    def rows(self, each, game):
        lines = self.table(each, game, "--format", "csv").stdout.splitlines()[1:]
        return sorted(re.sub(r'[\[\]" ]', "", line) for line in lines)

    def method(self, each, game):
        trace = self.table(each, game, "--count", "--trace").stderr
        return re.findall(r"cells > (?:table of .*?: )?(.*)", trace)[-1]

    def test_same_table_by_the_same_method(self):
        self.assertGreaterEqual(len(read_spellings()), 20)
        for each in read_spellings():
            with self.subTest(each.file.name):
                first, *others = each.games
                rows, method = self.rows(each, first), self.method(each, first)
                self.assertGreaterEqual(len(rows), 70)
                self.assertTrue(others)
                for game in others:
                    self.assertEqual(self.rows(each, game), rows, game)
                    self.assertEqual(self.method(each, game), method, game)


class Reasons(ProgramTest):
    def trace(self, game, *words):
        return self.run_program(words[0], self.write("g.game", game), *words[1:], "--trace").stderr

    def test_a_table_names_the_move_that_is_slow(self):
        for rules, reason in [
            ("move half(k) where 1 <= k and 2 * k <= n: n - k", "move `half`: its `where` ties a parameter to the"),
            ("move odd_bits where odd(popcount(n)): n - 2", "move `odd_bits`: its `where` tests the position by"),
            ("move digit: n - 1 - n % 100", "move `digit`: its target is neither"),
            ("move bits(k) where k >= 1: n - k - popcount(k)", "move `bits`: what it takes is not seen to rise"),
            ("ends when is_prime(n)", "an ending is more than linear"),
            ("players a, b", "the game has players"),
        ]:
            trace = self.trace(f"game g(n) {{ move one: n - 1  {rules} }}", "table", "--to", "200", "--count")
            self.assertIn(f"table of `g` up to {'1, ' if 'players' in rules else ''}200: no fast method fits: {reason}",
                          trace)

    def test_other_commands_name_the_method_too(self):
        game = "game g(n) { move half(k) where 1 <= k and 2 * k <= n: n - k }\nlemma l(n) where n < 3000: n >= 0 and "
        game += "(lose(n) iff is_power(n + 1, 2))"
        for words in [("check", "--engine", "evaluator"), ("discover",), ("solve", "700")]:
            trace = self.trace(game, *words)
            self.assertIn("no fast method fits: move `half`", trace, words)
            self.assertIn("fill the table cell by cell", trace, words)

    def test_search_says_what_it_keeps_sorted(self):
        game = "game g(a, t, b) { move l: (a - t - 1, t, b)  move r: (b - t - 1, t, a) }"
        self.assertIn("symmetry of `g`: a, b are kept sorted", self.trace(game, "solve", "9", "1", "4"))

    def test_a_table_gains_from_the_proof_that_play_ends(self):
        game = """game g(a, b) { move l(k) where k >= 1: (min(a - k, b), max(a - k, b))
                                 move r(k) where k >= 1: (min(a, b - k), max(b - k, a)) }"""
        result = self.run_program("table", self.write("g.game", game), "--to", "40", "--count", "--trace")
        self.assertEqual(result.stdout, "41\n")
        self.assertIn("outcomes row by row", result.stderr)


if __name__ == "__main__":
    unittest.main()
