"""The pages and reports of games with players, endings, draws and scores."""
import json
import re
import unittest

from figures import columns_of, mosaics
from program import ProgramTest

OWN = """game own(n) {
  players ann, bo
  bo wins when n == 7
  ends when n == 1
  move one by ann: n - 1
  move two: n - 2
}
"""
ANYONE = OWN + "def fares_well(q, n): win(q, n)\nfallacy anyone(p, n) where p <= 1: fares_well(p, n + 2)\n"
BACK = """game back(n) {
  endless play draws
  move take(k) where k in {1, 2}: n - k
  move put_back where n % 3 == 0 and n >= 9: n + 1
}
"""


class RulePages(ProgramTest):
    def page_of(self, text):
        self.run_program("docs", self.write("f.game", text), "--output", "pages")
        return re.sub(r"[*\\]", "", (self.folder / "pages" / "f.md").read_text(encoding="utf-8"))

    def picture(self, number):
        return (self.folder / "pages" / "pictures" / f"f.{number}.svg").read_text(encoding="utf-8")

    def labels(self, number):
        return re.findall(r">([^<]*)</text>", self.picture(number))

    def cells(self, number, shade):
        """Of a picture in rows: the shaded places of each."""
        return [columns_of(shade, strip[0]) for strip in mosaics(self.picture(number))]

    def test_players_and_endings_are_stated_in_words(self):
        page = self.page_of(OWN + "lemma l: win(ann, 2)\n")
        for part in ["Only ann may play `one`.", "`n == 7`, and then bo wins.",
                     "`n == 1`, and then the player to move loses.", "win(ann, 2)"]:
            self.assertIn(part, page)
        self.assertNotIn("Constant", page)
        self.assertEqual(self.labels(1)[:2], ["ann starts", "bo starts"])
        self.assertEqual([7 in row for row in self.cells(1, "lose")], [True, False])

    def test_each_starter_has_a_plane(self):
        page = self.page_of("game own(a, b) { players ann, bo  move x by ann: (a - 1, b)  move y by bo: (a, b - 1) }")
        self.assertRegex(page, "(?s)When ann starts.*When bo starts")
        self.assertNotEqual(self.picture(1), self.picture(2))

    def test_a_variable_that_stands_for_a_player_shows_the_name(self):
        self.assertIn("false first at p = bo, n = 1", self.page_of(ANYONE.replace("n + 2", "2 + 2 * p * n")))
        text = self.run_program("check", "f.game", "--junit", "r.xml").stdout
        self.assertIn("at p = bo, n = 1", text)
        self.assertIn("(p, n) = (bo, ", text)
        self.assertIn("at p = bo, n = 1", (self.folder / "r.xml").read_text(encoding="utf-8"))
        self.assertEqual(self.run_json("check", "f.game")["claims"][0]["counterexample"], {"p": "1", "n": "1"})

    def test_the_target_of_legal_has_no_player_where_givens_are_open(self):
        page = self.page_of("given k where k >= 1\ngame g(n) { players ann, bo  move m by ann: n - k }\n"
                            "def can(n): legal(ann, n -> 0)\n")
        self.assertIn("legal(ann, n → 0)", page)
        self.assertEqual(self.labels(1)[:2], ["k = 1, ann starts", "k = 1, bo starts"])

    def test_endless_play_is_not_said_to_end(self):
        page = self.page_of(BACK + "theorem draws(n): draw(n) iff n >= 9\n")
        for part in ["Play that goes on for ever is a draw.", "The amber ones are draws.", "three outcomes"]:
            self.assertIn(part, page)
        self.assertNotIn("Every play ends", page)
        self.assertEqual(columns_of("draw", sum(mosaics(self.picture(1))[0], [])), list(range(9, 96)))
        self.assertIn("draws", self.labels(1))

    def test_a_proof_by_rank_is_explained(self):
        page = self.page_of("game poker(n, mine, yours) {\n  endless play draws\n"
                            "  move take(k) where k >= 1: (n - k, yours, mine + k)\n"
                            "  move put(k) where k >= 1: (n + k, yours, mine - k)\n}\n"
                            "theorem as_nim(n, mine, yours): lose(n, mine, yours) iff n == 0\n")
        self.assertIn("rank, for endless play: a win is forced", page)

    def test_a_certificate_does_not_say_that_endless_play_ends(self):
        self.run_program("check", self.write("f.game", BACK), "--emit-smt", "out")
        manifest = json.loads((self.folder / "out" / "manifest.json").read_text(encoding="utf-8"))
        self.assertTrue(manifest["files"][0]["rules"][0]["endless_play"])
        self.assertIn("need not end", manifest["how_to_read"])

    def test_draws_under_givens_have_their_own_shade(self):
        self.page_of("given t where t >= 3\ngame g(n) { draw when n == t  move m where n <= 9: n - 1 }\n")
        self.assertEqual(self.cells(1, "draw")[0], list(range(3, 10)))

    def test_scores_and_lengths_are_drawn_where_claims_ask(self):
        game = "game pay(n) { move one: n - 1 scores -3  move two where n >= 50: n - 2 }\n"
        self.assertNotIn("The score of", self.page_of(game))
        page = self.page_of(game + "lemma l: score(1) == -3 and longest(2) == 2\n")
        for part in ["scores `-3` for `one` and nothing for any other move",
                     "The score of the player to move at each n", "The length of the longest play"]:
            self.assertIn(part, page)
        self.assertNotIn("shortest", page)
        self.assertIn("-3", self.labels(4))


if __name__ == "__main__":
    unittest.main()
