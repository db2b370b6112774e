"""`plot`: each format is read back, and its marks are held against `table`."""
import math
import os
import re
import subprocess
import unittest

from figures import colours, columns_of, labels, mark_places, mosaics, read_png, read_ppm, swatches
from program import HALVING, TAKE_AWAY, ProgramTest

WYTHOFF = os.path.abspath("proofs/wythoff/wythoff.game")
# It has losers, winners, draws and places that are no position, and is not symmetric.
MIXED = """game mixed(a, b) where a + 2 * b != 9 {
  draw when a == 5 and b == 1
  move left(k) where k in {1, 3}: (a - k, b)
  move down: (a, b - 2)
}
"""
THREE = "game three(a, b, c) { move x: (a - 1, b, c)  move y: (a, b - 2, c)  move z: (a - 1, b, c - 1) }\n"
HANDICAP = "game handicap(n) { players alice, bob  draw when n == 1  move two: n - 2  move three by bob: n - 3 }\n"
NIM = """game nim(h: list) {
  move take(l: list, x, r: list, k) where h == l ++ [x] ++ r and 1 <= k <= x: l ++ [x - k] ++ r
}
"""
ONE_PAGE_EACH = r"""\documentclass{article}\usepackage{tikz,amsmath,amssymb}\hoffset=-1in\voffset=-1in
\newcommand\page[1]{\setbox0\hbox{\input{#1}\unskip}\pdfpagewidth=\wd0\pdfpageheight=\ht0\shipout\box0}
\begin{document}PAGES\end{document}
"""


class PlotTest(ProgramTest):
    def plot(self, *words, output="p.svg"):
        self.done = self.run_program("plot", *words, "--output", output)
        data = (self.folder / output).read_bytes()
        return data if output.endswith(".png") else data.decode("utf-8")

    def table(self, *words):
        """The last field of each line, by the fields before it."""
        lines = self.run_program("table", *words, "--format", "csv").stdout.splitlines()[1:]
        rows = [[int(field) if field.isdigit() else field for field in line.split(",")] for line in lines]
        return {tuple(row[:-1]): row[-1] for row in rows}

    def typeset(self, *names):
        self.write("paper.tex", ONE_PAGE_EACH.replace("PAGES", "".join(rf"\page{{{name}}}" for name in names)))
        done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-recorder", "paper.tex"],
                              cwd=self.folder, capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout[-2000:])

    def refusal(self, *words, output="p.svg", code=2):
        message = self.run_program("plot", *words, "--output", output, code=code).stderr
        self.assertEqual(list(self.folder.glob("p.*")) + list(self.folder.glob(".gameproof*")), [])
        return message


def plane(values, across, up, rest=()):
    return [[values.get((x, y, *rest), "back") for x in across] for y in reversed(up)]


class Marks(PlotTest):
    def test_every_format_shows_the_table(self):
        words = (self.write("m.game", MIXED), "--to", "11,7")
        expected = plane(self.table(*words), range(12), range(8))
        self.assertEqual({ink for row in expected for ink in row}, {"win", "lose", "draw", "back"})
        svg = self.plot(*words)
        self.assertEqual(mosaics(svg), [expected])
        self.assertEqual(swatches(svg), {"loses": "lose", "draws": "draw", "wins": "win", "no position": "back"})

        self.plot(*words, output="p.tex")
        self.typeset("p")
        page = subprocess.run(["pdftoppm", "-r", "200", "paper.pdf"], cwd=self.folder, capture_output=True, check=True)
        for image in [read_png(self.plot(*words, output="p.png")), read_ppm(page.stdout)]:
            for places, inks in zip(mark_places(svg), expected, strict=True):
                for place, ink in zip(places, inks, strict=True):
                    self.assertLessEqual(math.dist(image.at_shares(place), colours(svg)[ink]), 2, (place, ink))

    def test_losing_leaves_out_wins_and_draws(self):
        words = (self.write("m.game", MIXED), "--to", "9")
        inks = {"lose": "lose", "win": "back", "draw": "back", "back": "win"}
        expected = [[inks[ink] for ink in row] for row in plane(self.table(*words), range(10), range(10))]
        svg = self.plot(*words, "--losing")
        self.assertEqual(mosaics(svg), [expected])
        self.assertEqual(swatches(svg), {"loses": "lose", "does not lose": "back", "no position": "win"})

    def test_no_loser_of_wythoffs_beams_vanishes(self):
        lines = self.run_program("table", WYTHOFF, "--to", "5000", "--losing").stdout.split()
        expected = {(int(a) // 10, 500 - int(b) // 10) for a, b in (line.split(",") for line in lines)}
        svg = self.plot(WYTHOFF, "--to", "5000")
        self.assertEqual({(x, y) for y, row in enumerate(mosaics(svg)[0]) for x in columns_of("lose", row)}, expected)
        self.assertIn("Each mark stands for 10 × 10 positions.", labels(svg))
        self.assertIn("5000", labels(svg))

        png = self.plot(WYTHOFF, "--to", "5000", output="p.png")
        image, inks = read_png(png), colours(svg)
        top = next(y for y, row in enumerate(image.rows) if inks["win"] * 100 in row)
        left = image.rows[top].index(inks["win"] * 100) // 3
        blue = {(x, y) for x in range(501) for y in range(501) if image.at(left + 2 * x, top + 2 * y) == inks["lose"]}
        self.assertEqual(blue, expected)
        for data in [svg, png, self.plot(WYTHOFF, "--to", "5000", output="p.tex")]:
            self.assertLess(len(data), 100_000)

    def test_shared_marks_are_right_whichever_way_the_table_runs(self):
        game = self.write("g.game", "game g(a, b, c) { draw when a == 700 and b <= 2  move m where a != 900: (0, 0, 0) "
                                    "\n ends when a == 0 and b == 0 }")
        across = mosaics(self.plot(game, "--to", "1200,3,1", "--slice", "c=1"))[0]
        self.assertEqual([columns_of("draw", row) for row in across], [[], [233], [233], [233]])
        self.assertEqual([columns_of("lose", row) for row in across], [[300], [300], [300], [0, 300]])
        up = mosaics(self.plot(game, "--to", "1200,3,0", "--axes", "b,a"))[0]
        self.assertEqual([list(row) for row in zip(*reversed(up))], across[::-1])

    def test_one_coordinate_is_folded_into_rows(self):
        values = self.table(HALVING, "--to", "75")
        svg = self.plot(HALVING, "--from", "13", "--to", "75", "--wrap", "12")
        self.assertEqual(sum(mosaics(svg)[0], []), [values[(n,)] if 13 <= n <= 75 else "back" for n in range(12, 84)])
        self.assertLessEqual({"n mod 12", "12+", "72+", "75"}, set(labels(svg)))
        self.assertNotIn("no position", labels(svg))
        self.assertIn("no position", labels(self.plot(HALVING, "--to", "75")))

    def test_each_player_has_a_strip(self):
        words = (self.write("h.game", HANDICAP), "--to", "30")
        values = self.table(*words)
        strips = [[[values[(mover, n)] for n in range(31)]] for mover in ["alice", "bob"]]
        svg = self.plot(*words)
        self.assertEqual((mosaics(svg), labels(svg)[:2]), (strips, ["alice starts", "bob starts"]))
        self.assertEqual(mosaics(self.plot(*words, "--slice", "mover=bob", "--wrap", "31")), strips[1:])

    def test_slices_and_axes_can_be_chosen(self):
        game = self.write("t.game", THREE)
        values = self.table(game, "--to", "9")
        self.assertEqual(mosaics(self.plot(game, "--to", "5,4,2")),
                         [plane(values, range(6), range(5), [c]) for c in range(3)])
        svg = self.plot(game, "--from", "2", "--to", "6", "--slice", "a=9,0..1", "--axes", "c,b")
        self.assertEqual(mosaics(svg), [[[values[(a, b, c)] for c in range(2, 7)] for b in range(6, 1, -1)]
                                        for a in [0, 1, 9]])
        self.assertEqual([label for label in labels(svg) if "=" in label], ["a = 0", "a = 1", "a = 9"])
        self.assertEqual(len(mosaics(self.plot(game, "--to", "40"))), 12)
        self.assertIn("only for the slices up to c = 11", self.done.stderr)

    def test_negative_and_huge_ranges(self):
        game = self.write("s.game", "game s(n: int, m) where n >= -6 { move m: (n - 2, m) }")
        svg = self.plot(game, "--from", "-8,-1", "--to", "3,1")
        self.assertEqual(mosaics(svg), [[["back"] * 2 + (["lose"] * 2 + ["win"] * 2) * 2 + ["lose"] * 2] * 2])
        self.assertIn("-8", labels(svg))
        self.assertIn("`m` is never negative", self.done.stderr)
        svg = self.plot(game, "--from", "10^30,0", "--to", "10^30+9,1", "--of", "n % 3")
        self.assertEqual(mosaics(svg)[0][0], [swatches(svg)[str((10**30 + i) % 3)] for i in range(10)])
        self.assertIn("n - 1e30", labels(svg))

    def test_the_members_of_a_list_are_coordinates(self):
        game = self.write("n.game", NIM)
        for words, thirds in [((), [0]), (("--length", "3"), range(4))]:
            self.assertEqual(mosaics(self.plot(game, "--to", "3", *words)),
                             [[["win" if a ^ b ^ c else "lose" for a in range(4)] for b in range(3, -1, -1)]
                              for c in thirds])
        self.plot(self.write("f.game", NIM.replace(") {", ") where len(h) == 3 {", 1)), "--to", "2")
        self.assertIn("of 27 positions", self.done.stdout)
        two = self.write("two.game", "game two(h: list, s: list) { move m(x, r: list) where h == [x] ++ r: (r, s) }")
        self.assertIn("two(h, s), lists of length 2 and 2", labels(self.plot(two, "--to", "1")))

    def test_the_rules_can_be_changed(self):
        words = (self.write("t.game", "game other(n) { move m: n - 1 }\n" + TAKE_AWAY), "--to", "19", "--game", "take",
                 "--misere", "--set", "most=4")
        svg = self.plot(*words)
        self.assertEqual(columns_of("lose", mosaics(svg)[0][0]), [1, 6, 11, 16])
        self.assertIn("take(n), misere, with most=4", labels(svg))
        loop = self.write("l.game", "game l(n) { move down where n != 3: n - 1  move stay where n == 3: n }")
        self.assertEqual(columns_of("draw", mosaics(self.plot(loop, "--to", "5", "--draws"))[0][0]), [3, 4, 5])

    def test_undecided_positions_are_shown_even_among_losers(self):
        game = self.write("u.game", "game u(n) { endless play draws  move up where n >= 3: n * n "
                                    "move down where n < 3: n - 1 }")
        self.assertEqual(mosaics(self.plot(game, "--to", "4", "--losing")),
                         [[["lose", "back", "lose", "undecided", "undecided"]]])
        self.assertIn("2 positions are undecided", self.done.stderr)


class Numbers(PlotTest):
    def test_few_values_have_a_swatch_each(self):
        words = (WYTHOFF, "--to", "40", "--of", "floor(a / (b % 5)) % 3 - 1")
        svg = self.plot(*words)
        key = swatches(svg)
        self.assertEqual(list(key), ["-1", "0", "1", "undefined"])
        expected = [[key[str(value)] for value in row] for row in plane(self.table(*words), range(41), range(41))]
        self.assertEqual(mosaics(svg), [expected])
        self.assertIn("undefined at 369 positions", self.done.stderr)

    def test_many_values_darken_as_they_rise(self):
        words = (WYTHOFF, "--to", "15", "--grundy")
        svg = self.plot(*words)
        values = sum(plane(self.table(*words), range(16), range(16)), [])
        self.assertEqual(labels(svg)[:256], list(map(str, values)))
        inks = sorted(set(zip(values, sum(mosaics(svg)[0], []))))
        self.assertEqual((inks[0], len(inks)), ((0, "zero"), len(set(values))))
        lightness = [sum(colours(svg)[ink]) for _, ink in inks[1:]]
        self.assertEqual(lightness, sorted(set(lightness), reverse=True))

    def test_shared_marks_keep_zeros_and_rare_values(self):
        def places(ink, svg):
            return {(x, y) for y, row in enumerate(mosaics(svg)[0]) for x in columns_of(ink, row)}
        losers = places("lose", self.plot(WYTHOFF, "--to", "520"))
        self.assertEqual(places("zero", self.plot(WYTHOFF, "--to", "520", "--grundy")), losers)
        svg = self.plot(WYTHOFF, "--to", "520", "--of", "if lose(a, b) then 5 else 7")
        self.assertEqual(places(swatches(svg)["5"], svg), losers)

    def test_a_chart_has_a_dot_at_the_height_of_each_value(self):
        words = (HALVING, "--to", "40", "--grundy")
        svg = self.plot(*words)
        dots = re.findall(r'<circle cx="[\d.]+" cy="([\d.]+)" r="[\d.]+" class="gp-(\w+)"', svg)
        heights = sorted({float(y) for y, _ in dots}, reverse=True)
        self.assertEqual([(heights.index(float(y)), ink) for y, ink in dots],
                         [(value, "dim" if value else "lose") for value in self.table(*words).values()])
        self.assertEqual(columns_of(swatches(svg)["no position"], mosaics(svg)[0][0]), [0])


class Files(PlotTest):
    def test_tex_takes_hostile_text_and_noise(self):
        title = r"</text><script>&\input{secret}\end{tikzpicture}$^_%#~ é 中"
        game = self.write("g.game", "game a_b(x_1, y) { move m: (x_1 - 1, y) }")
        words = (game, "--to", "3", "--of", "x_1^2 % 3", "--title", title + "\x1b\n")
        self.assertIn(title + "\ufffd ", labels(self.plot(*words)))
        read_png(self.plot(*words, output="p.png"))
        self.plot(*words, output="hostile.tex")
        noise = self.plot(game, "--to", "299", "--of", "(x_1 * x_1 * 31 + y * y * y + x_1 * y) % 1009 % 7",
                          output="noise.tex")
        self.assertIn("coarser", self.done.stderr)
        self.assertIn("Each mark stands for 2", noise)
        self.write("secret.tex", "read")
        self.typeset("hostile", "noise")
        self.assertNotIn("secret", (self.folder / "paper.fls").read_text())

    def test_json(self):
        self.write("t.game", THREE)
        answer = self.run_json("plot", "t.game", "--from", "1", "--to", "4,3,2", "--output", "a/p.PNG")
        losers = [key for key, value in self.table("t.game", "--to", "4,3,2").items() if value == "lose" and min(key)]
        self.assertEqual(answer, {
            "schema": 1, "game": "three", "misere": False, "variables": ["a", "b", "c"], "from": ["1", "1", "1"],
            "to": ["4", "3", "2"], "settings": {}, "output": "a/p.PNG", "format": "png", "axes": ["a", "b"],
            "panels": ["c = 1", "c = 2"], "positions_per_mark": ["1", "1"], "position_count": "24",
            "losing_count": str(len(losers)), "drawn_count": "0", "undecided_count": "0"})
        error = self.run_json("plot", "t.game", "--to", "4", "--output", "p.gif", code=2)["errors"][0]
        self.assertIn("end it in .svg, .png, or .tex", error["message"])

    def test_bad_requests_name_the_mend_and_write_nothing(self):
        game = self.write("t.game", THREE)
        for words, mend in [("--to 1,2", "one bound, or one for each"), ("--to 1,000", "write `1_000`"),
                            ("--from 5 --to 3", "--from at most"), ("--from -5 --to -3", "never negative"),
                            ("--to 3 --losing --grundy", "leave out one"), ("--to 3 --of a --losing", "leave out one"),
                            ("--to 3 --slice d=1", "has a, b and c"), ("--to 3 --slice c", "NAME=VALUES"),
                            ("--to 3 --slice c=4..1", "c=0..5"), ("--to 3 --slice c=0..10^30", "at most 36 panels"),
                            ("--to 3 --slice c=1 --slice c=2", "twice"), ("--to 3 --slice c=-1", "no position"),
                            ("--to 3 --slice a=1 --slice b=1 --slice c=1", "no axis"),
                            ("--to 3 --axes a,a", "ACROSS,UP"), ("--to 3 --wrap 2", "--axes a"),
                            ("--to 3 --axes a,c --slice c=1", "both an axis and sliced"),
                            ("--to 3 --length 2", "leave out --length"), ("--to 3 --set k=1..2", "one value")]:
            self.assertIn(mend, self.refusal(game, *words.split()), words)
        self.assertIn("--length 1 or more", self.refusal(self.write("n.game", NIM), "--to", "3", "--length", "0"))
        given = self.write("k.game", "given k\ngame g(n) { move m: n - k - 1 }")
        self.assertIn("add --set k=VALUE", self.refusal(given, "--to", "3"))
        self.assertIn("raise it with --memory", self.refusal(WYTHOFF, "--to", "10^6", "--memory", "50MB", code=1))
        self.assertIn("lower --to", self.refusal(WYTHOFF, "--to", "10^30", code=1))

    def test_only_a_plot_is_replaced(self):
        game = self.write("game.svg", THREE)
        self.assertIn("it is an input", self.refusal(game, "--to", "3", output=game))
        self.assertIn("did not write", self.refusal(game, "--to", "3", output=self.write("paper.tex", "My paper")))
        (self.folder / "folder.png").mkdir()
        self.assertIn("it is a folder", self.refusal(game, "--to", "3", output="folder.png"))
        self.assertEqual([(self.folder / name).read_text() for name in [game, "paper.tex"]], [THREE, "My paper"])
        first = self.plot(game, "--to", "2", output="q.tex")
        self.refusal(game, "--to", "3", "--of", "d", output="q.tex")
        self.assertEqual((self.folder / "q.tex").read_text(), first)
        self.assertNotEqual(self.plot(game, "--to", "3", output="q.tex"), first)


if __name__ == "__main__":
    unittest.main()
