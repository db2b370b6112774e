"""The lemma pages of games with lists and givens: what they state, and what their pictures show."""
import re
import unittest

from figures import columns_of, mosaics
from program import ProgramTest

NIM = "game nim(n) { move take(k) where k >= 1: n - k }\n"


class ListPages(ProgramTest):
    def page_of(self, text, *flags):
        self.run_program("docs", self.write("f.game", text), "--output", "pages", *flags)
        return re.sub(r"[*\\]", "", (self.folder / "pages" / "f.md").read_text(encoding="utf-8"))

    def picture(self, number):
        return (self.folder / "pages" / "pictures" / f"f.{number}.svg").read_text(encoding="utf-8")

    def labels(self, number):
        return re.findall(r">([^<]*)</text>", self.picture(number))

    def test_a_given_has_a_card_and_a_row_for_each_setting(self):
        page = self.page_of("given k where k >= 3\ngame g(n) { move take(j) where 1 <= j <= k: n - j }\n"
                            "theorem t(n): lose(n) iff k + 1 divides n\n")
        self.assertIn("Any k with k ≥ 3", page)
        self.assertIn("For all k, n with k ≥ 3:", page)
        self.assertNotIn("lose(k", page)
        self.assertEqual([label for label in self.labels(1) if "=" in label], [f"k = {k}" for k in range(3, 11)])
        self.assertEqual(columns_of("lose", mosaics(self.picture(1))[0][0]), list(range(0, 41, 4)))

    def test_a_fixed_list_is_a_constant(self):
        page = self.page_of("given s: list\ngame g(n) { move take(j) where j in s and j >= 1: n - j }\n",
                            "--set", "s=[1, 3]")
        self.assertIn("s := [1, 3]", page)

    def test_heaps_side_by_side_are_drawn_once_each(self):
        page = self.page_of(NIM + "theorem bouton(h: list): lose(h) iff xor(h) == 0\n")
        self.assertIn("Two heaps side by side.", page)
        self.assertIn("Order makes no difference", page)
        self.assertEqual("".join(self.labels(4)[:12]), "none" + "11" + "22" + "33" + "123" + "44")

    def test_lists_keep_their_order_where_it_matters(self):
        page = self.page_of("game queue(h: list) where (forall x in h: x >= 1) {\n"
                            "  move some(x, r: list, k) where h == [x] ++ r and 1 <= k < x: [x - k] ++ r\n"
                            "  move all(x, r: list) where h == [x] ++ r: r\n}\n")
        self.assertIn("Lists of length 3.", page)
        self.assertNotIn("Order makes no difference", page)
        self.assertEqual("".join(self.labels(3)[:5]), "none" + "11" + "12")

    def test_only_what_the_file_declares_appears(self):
        page = self.page_of("game g(h: list) where len(h) == 2 {\n"
                            "  move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and k >= 1: "
                            "l ++ [x - k] ++ r\n"
                            "}\nlemma twins(a): lose([a, a])\ndef last(n): n\n")
        self.assertEqual(page.count("The game "), 1)
        self.assertIn("last(n) := n", page)


if __name__ == "__main__":
    unittest.main()
