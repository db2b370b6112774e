"""`gameproof table` for games with players, draws and scores, and for any term."""
import unittest

from program import ProgramTest

UNEVEN = """game uneven(n) {
  players left, right
  move a(k) by left where k in {1, 4}: n - k
  move b(k) by right where k in {2, 3}: n - k
}"""
OWN_HEAPS = "game own(a, b) { players ann, bo  move x by ann: (a - 1, b)  move y by bo: (a, b - 1) }"
OWN_ENDS = """game ends_(h: list) {
  players ann, bo
  move front(x, r: list) by ann where h == [x] ++ r and x == 0: r
  move back(l: list, x) by bo where h == l ++ [x]: l
}"""
BAND = """game band(a, b) where a <= b <= a + 1 {
  players ann, bo  draw when b == 1  move l: (a - 1, b)  move r: (a, b - 1)
}"""
TIE = "const tied = 1 game tie(n) { draw when n == tied  move take(k) where k in {2, 3}: n - k }"
CLIMB = "game climb(n) { endless play draws  move down where n <= 2: n - 1  move up where n >= 3: n + 1 }"
COLLECT = "game collect(n) { move take(k) where k in {2, 3}: n - k scores k }"
COINS = """game coins(h: list) {
  move front(x, r: list) where h == [x] ++ r: r scores x
  move back(l: list, x) where h == l ++ [x]: l scores x
}"""
LOOP = "game loop(n) { move take: n - 1  move stay where n == 2: n }"


class TableTest(ProgramTest):
    def table(self, game, arguments, *more, **options):
        return self.run_program("table", "-", *arguments.split(), *more, input=game, **options)

    def lines(self, game, arguments, *more):
        return self.table(game, arguments, *more).stdout.splitlines()

    def json(self, game, arguments, *more, **options):
        return self.run_json("table", "-", *arguments.split(), *more, input=game, **options)


class Players(TableTest):
    def test_one_coordinate_has_a_row_for_each_starter(self):
        self.assertEqual(self.lines(UNEVEN, "--to 21"), [
            "uneven(n): the player who starts loses at each L and wins at each dot", "",
            "               n  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19",
            " left starts  0+  L  .  .  L  .  .  L  L  .  L  L  .  L  L  L  L  L  L  L  L",
            "right starts  0+  L  L  .  .  L  .  .  L  .  .  .  .  .  .  .  .  .  .  .  .", "",
            " left starts 20+  L  L",
            "right starts 20+  .  .", "",
            "When left starts, 16 of 22 positions lose.",
            "When right starts, 4 of 22 positions lose."])

    def test_two_coordinates_have_a_grid_for_each_starter(self):
        self.assertEqual(self.lines(OWN_HEAPS, "--to 1")[2:11], [
            "ann starts", "a \\ b  0  1", "    0  L  L", "    1  .  L", "",
            "bo starts", "a \\ b  0  1", "    0  L  .", "    1  L  L"])

    def test_lines_name_the_mover_and_the_bound_does_not_touch_it(self):
        for game, arguments, lines in [
            (UNEVEN, "--to 0 --format csv", ["mover,n,outcome", "left,0,lose", "right,0,lose"]),
            (UNEVEN, "--to 1 --losing", ["left,0", "right,0", "right,1"]),
            (UNEVEN, "--to 1 --count", ["left,1", "right,2"]),
            (UNEVEN, "--to 1 --count --misere", ["left,1", "right,0"]),
            (UNEVEN, "--to 1 --count --format csv",
             ["losing_count,losing_count left,losing_count right,error", "3,1,2,"]),
            (OWN_ENDS, "--to 0 --format csv", ["mover,h,outcome", "ann,[],lose", "bo,[],lose"]),
            (OWN_ENDS, "--to 1 --losing", ["ann,[]", "ann,[1]", "bo,[]"]),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.lines(game, arguments), lines)

    def test_json(self):
        table = self.json(UNEVEN, "--to 1")
        self.assertEqual((table["players"], table["variables"], table["losing_count"]), (["left", "right"], ["n"], "3"))
        self.assertEqual(table["by_mover"], {"left": {"losing_count": "1"}, "right": {"losing_count": "2"}})
        self.assertEqual(table["positions"][1], {"mover": "left", "position": ["1"], "outcome": "win"})
        self.assertEqual(self.json(UNEVEN, "--to 1 --losing")["losing"][2], {"mover": "right", "position": ["1"]})

    def test_a_sparse_table_agrees_with_a_dense_one(self):
        sparse = self.lines(BAND, "--to 5000 --format csv")
        self.assertEqual(len(sparse), 1 + 2 * 10001)
        self.assertIn("bo,2,3,draw", sparse)
        self.assertLessEqual(set(self.lines(BAND, "--to 9 --format csv")), set(sparse))


class Draws(TableTest):
    def test_a_draw_is_a_third_mark(self):
        self.assertEqual(self.lines(TIE, "--to 6"), [
            "tie(n): the player to move loses at each L, wins at each dot and draws at each D", "",
            " n  0  1  2  3  4  5  6",
            "0+  L  D  .  .  D  L  D", "",
            "2 of 7 positions lose and 3 are drawn."])

    def test_a_draw_is_no_loss_in_any_form(self):
        for arguments, lines in [
            ("--to 6 --losing", ["0", "5"]),
            ("--to 6 --count", ["2"]),
            ("--to 2 --format csv", ["n,outcome", "0,lose", "1,draw", "2,win"]),
            ("--to 2 --format bfile", ["0 0", "1 2", "2 1"]),
            ("--to 6 --count --set tied=1..1", ["tied=1  2 (3 drawn)"]),
            ("--to 6 --count --format csv", ["losing_count,drawn_count,error", "2,3,"]),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.lines(TIE, arguments), lines)
        table = self.json(TIE, "--to 6")
        self.assertEqual((table["drawn_count"], table["positions"][1]["outcome"]), ("3", "draw"))

    def test_the_flag_allows_endless_play(self):
        self.assertIn("for ever", self.table(LOOP, "--to 3", code=2).stderr)
        done = self.table(LOOP, "--to 3 --draws --format csv")
        self.assertEqual((done.stdout.split()[1:], done.stderr), (["0,lose", "1,win", "2,draw", "3,draw"], ""))

    def test_undecided_positions_are_marked_with_the_reason(self):
        lines = self.lines(CLIMB, "--to 4")
        self.assertEqual(lines[3], "0+  L  .  L  ?  ?")
        self.assertRegex(lines[-1], r"^Those are marked \?. For example, .*for ever")
        table = self.json(CLIMB, "--to 4")
        self.assertEqual((table["undecided_count"], table["positions"][3]["outcome"]), ("2", "undecided"))
        self.assertTrue(table["undecided_reason"])

    def test_a_count_that_may_be_too_low_fails(self):
        done = self.table(CLIMB, "--to 4 --count", code=1)
        self.assertEqual(done.stdout, "2\n")
        self.assertIn("2 positions are undecided", done.stderr)


class Terms(TableTest):
    def test_any_integer_term(self):
        for game, term, values in [
            (COLLECT, "score(n)", "0 0 2 3 3 1"),
            (COLLECT, "longest(n) - shortest(n)", "0 0 0 0 1 0"),
            (COLLECT, "grundy(n) % 2", "0 0 1 1 0 0"),
            (COLLECT + " def big(n): -(10 ^ 20) * n", "big(n)", " ".join(str(-n * 10 ** 20) for n in range(6))),
            (TIE, "remoteness(n)", "0 undefined 1 1 undefined 2"),
            (UNEVEN, "remoteness(right, n)", "0 0 1 1 2 3"),
        ]:
            with self.subTest(term):
                lines = [f"{n},{value}" for n, value in enumerate(values.split())]
                self.assertEqual(self.lines(game, "--to 5 --of", term), lines)

    def test_each_form(self):
        for game, arguments, lines in [
            (COLLECT, "--to 2 --format csv --of score(n)", ["n,value", "0,0", "1,0", "2,2"]),
            (COLLECT, "--to 2 --format bfile --of score(n)-1", ["0 -1", "1 -1", "2 1"]),
            (COLLECT, "--to 5 --count --of score(n)-1", ["-1,2", "0,1", "1,1", "2,2"]),
            (COLLECT, "--to 5 --count --of 10^9*(n%2)", ["0,3", "1000000000,3"]),
            (COLLECT, "--to 5 --count --of grundy(n)", ["0,3", "1,2", "2,1"]),
            (TIE, "--to 2 --count --format csv --of remoteness(n)", ["value,count", "0,1", "1,1", "undefined,1"]),
            (TIE, "--to 2 --count --set tied=1..1 --of remoteness(n)", ["tied=1  0=1 1=1 (1 undefined)"]),
            (UNEVEN, "--to 1 --of remoteness(mover,n)", ["left,0,0", "left,1,1", "right,0,0", "right,1,0"]),
            (UNEVEN, "--to 1 --count --of remoteness(mover,n)", ["left,0,1", "left,1,1", "right,0,2"]),
            (COINS, "--to 1 --of score(h)", ["[],0", "[0],0", "[1],1"]),
            (COINS, "--to 1 --count --of max(h)", ["0,1", "1,1", "undefined,1"]),
            (OWN_ENDS, "--to 1 --of len(h)", ["[],0", "[0],1", "[1],1"]),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.lines(game, arguments), lines)

    def test_json_and_the_reason_for_a_gap(self):
        table = self.json(TIE, "--to 1 --of remoteness(n)")
        self.assertEqual(table["positions"], [{"position": ["0"], "value": "0"},
                                              {"position": ["1"], "value": None, "state": "undefined"}])
        self.assertEqual((table["of"], table["undefined_count"]), ("remoteness(n)", "1"))
        self.assertIn("draw", table["undefined_reason"])
        self.assertEqual(self.json(COLLECT, "--to 1 --count --of score(n)")["value_counts"],
                         [{"value": "0", "count": "2"}])
        self.assertIn("skips 1, which has no value", self.table(TIE, "--to 3 --format bfile --of remoteness(n)").stderr)


class Refusals(TableTest):
    def test_each_names_its_cause(self):
        for game, arguments, reason in [
            (UNEVEN, "--grundy", "`players`, and so no Grundy values"),
            (TIE, "--grundy", "no Grundy values"),
            (COLLECT, "--grundy --draws", "no Grundy values"),
            (COLLECT, "--grundy --of n", "--of does not go with --grundy"),
            (COLLECT, "--losing --of n", "does not go with --losing"),
            (COLLECT, "--of m", "--of: "),
            (COLLECT, "--draws --of score(n)", "endless play"),
            (UNEVEN, "--format bfile", "one for each player"),
            ("game split(n) { move m(i) where 1 <= i < n: i & n - i }", "--draws", "splits heaps"),
        ]:
            with self.subTest(arguments):
                done = self.table(game, "--to 3 " + arguments, code=2)
                self.assertIn(reason, done.stderr)
                self.assertEqual(done.stdout, "")


if __name__ == "__main__":
    unittest.main()
