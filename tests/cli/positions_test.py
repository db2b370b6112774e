"""`gameproof solve --positions`: its input, its output and its limits."""
import csv
import json
import signal
import subprocess
import unittest

from program import GAMEPROOF, HALVING, TAKE_AWAY, ProgramTest

PAIRS = "const far = 7\ngame pairs(a, b: int) {\n  move left: (a - 1, b)\n}\n"
ROW = "game row(h: list) { move take(l: list, x, r: list) where h == l ++ [x] ++ r: l ++ [x - 1] ++ r }\n"
DUEL = "game duel(a, b) {\n  players alice, bob\n  move left by alice: (a - 1, b)\n  move right by bob: (a, b - 1)\n}\n"
COLLECT = "game collect(n) { move take(k) where k in {5, 7}: n - k scores k }\n"
SQUARES = "game squares(n) { move take(k) where k >= 1: n - k * k }\n"
THREE_ANSWERS = "6\twin\thalve\t3\n3\tlose\t-\t-\n4\twin\tdiminish\t3\n"


class PositionsTest(ProgramTest):
    def solve(self, game, lines, *flags, code=0):
        path = game if game == HALVING else self.write("a.game", game)
        (self.folder / "in.txt").write_bytes(lines if isinstance(lines, bytes) else lines.encode())
        return self.run_program("solve", path, "--positions", "in.txt", *flags, code=code)

    def rows(self, *words, **options):
        return [line.split("\t") for line in self.solve(*words, **options).stdout.splitlines()]

    def assert_all_read_as(self, position, game, lines, *flags):
        rows = self.rows(game, "\n".join(lines), *flags)
        self.assertEqual([row[0] for row in rows], [position] * len(lines))


class Input(PositionsTest):
    def test_encodings_and_line_ends(self):
        text = "6\n\n# a café\n3  # lost\n \t\n4"
        for data in (text.encode(), (text + "\n").replace("\n", "\r\n").encode("utf-8-sig"), text.encode("cp1252"),
                     text.replace("\n", "\r").encode(), text.replace("\n", "\r\n").encode("utf-16"),
                     ("\ufeff" + text).encode("utf-16-be")):
            done = self.solve(HALVING, data)
            self.assertEqual((done.stdout, done.stderr), (THREE_ANSWERS, ""), data)

    def test_lines_that_cross_the_reader_s_blocks(self):
        for encoding in "utf-8", "utf-16":
            done = self.solve(HALVING, ("6\r\n3\r\n4\r\n" * 10000 + "x").encode(encoding), code=2)
            self.assertEqual(done.stdout, THREE_ANSWERS * 10000 + "-\terror\t-\t-\n")
            self.assertIn("in.txt:30001: error", done.stderr)

    def test_spellings_of_coordinates(self):
        self.assert_all_read_as("(7, -100)", PAIRS, [
            "7 -100", "7\t-100", "7,-100", " 7 , -100 ,", "7;-100", "(7, -100)", '"7","-100"', "'(7, -100)'",
            "far -10^2", "far, 0 - 100", "2 * 3 + 1 -100", "007 (-100)", "max(1, far) -100"])
        self.assert_all_read_as("(3, 100)", PAIRS, ["3,100"])
        self.assert_all_read_as("bob (3, 4)", DUEL, ["bob 3 4", "bob,3,4", "(bob, 3, 4)", "bob (3, 4)"])

    def test_spellings_of_lists_and_heaps(self):
        marked = ["[3, 4, 5]", "'[3,4,5]'", "3 & 4 & 5", "3&4&5", "[3, 2^2] & 5"]
        bare = ["3 4 5", "3,4,5", "(3, 4, 5)"]
        self.assert_all_read_as("[3, 4, 5]", ROW, marked + bare)
        self.assert_all_read_as("[3]", ROW, ["3", "[3]"])
        self.assert_all_read_as("3 & 4 & 5", TAKE_AWAY, marked)
        self.assert_all_read_as("3 & 4 & 5", TAKE_AWAY, marked + bare, "--heaps")
        self.assertEqual(self.rows(TAKE_AWAY, "[]"), [["[]", "lose", "-", "-"]])

    def test_a_long_list_is_not_abridged(self):
        row, = self.rows(ROW, "0 " * 99 + "1")
        self.assertEqual((json.loads(row[0]), json.loads(row[3])), ([0] * 99 + [1], [0] * 100))

    def test_a_bad_line_keeps_its_place(self):
        for game, line, cause in [
                (HALVING, "six", "six"), (HALVING, "0", "0 is not a position"), (HALVING, "3 4 5", "add --heaps"),
                (HALVING, "1,000", "group digits"), (HALVING, "2.5", "cannot read"),
                (HALVING, "\0\x1b[2J", "cannot read"), (PAIRS, "(3, 4", "cannot read"),
                (HALVING, "7" * (17 << 20), "longer than the limit"), (ROW, "1,000 2,000", "group digits"),
                (PAIRS, "3", "has 2 values, not 1"), (PAIRS, "3,,4", "a field is empty"),
                (PAIRS, "#N/A,4", "spreadsheet"), (ROW, "3,#REF!", "spreadsheet"),
                (DUEL, "3 4", "names the player"), (DUEL, "alise 3 4", "did you mean `alice`")]:
            good = {HALVING: "3", ROW: "2", PAIRS: "0 0", DUEL: "bob 1 0"}[game]
            done = self.solve(game, f"{good}\n\n{line}\n{good}\n", code=2)
            self.assertEqual([row.split("\t")[1] for row in done.stdout.splitlines()], ["lose", "error", "lose"], cause)
            self.assertRegex(done.stderr, rf"\Ain.txt:3: error: .*{cause}.*\n.*of 3 lines, 1 had an error\n\Z")
            self.assertNotIn("\x1b", done.stderr)

    def test_input_that_cannot_be_used(self):
        self.assertIn("holds no position", self.solve(HALVING, "# nothing\n").stderr)
        self.assertIn("gzip", self.solve(HALVING, b"\x1f\x8b\x08\n6\n", code=2).stderr)
        for path in "missing.txt", ".":
            self.assertIn(f"cannot read {path}", self.run_program("solve", HALVING, "--positions", path, code=2).stderr)
        with open(self.folder / self.write("in.txt", "6\n"), "a") as same:
            self.run_program("solve", HALVING, "--positions", "in.txt", stdout=same, code=2)
        self.assertEqual((self.folder / "in.txt").read_text(), "6\n")

    def test_a_forgotten_flag_is_named(self):
        for words in [[], ["-"], [self.write("data.txt", "6\n")]]:
            self.assertIn("--positions", self.run_program("solve", HALVING, *words, code=2).stderr)
        self.assertIn(f"gameproof check {HALVING}", self.run_program(HALVING, code=2).stderr)

    def test_flags_that_do_not_go_with_it(self):
        for flags, cause in [(["6"], "a position on the command line"), (["--line"], "--line"),
                             (["--set", "far=1..2"], "not a range"), (["--json", "--format", "csv"], "--json"),
                             (["--heaps"], "leave out --heaps")]:
            self.assertIn(cause, self.solve(PAIRS, "1 2", *flags, code=2).stderr)
        self.assertIn("both come from", self.run_program("solve", "-", "--positions", "-", input="", code=2).stderr)
        self.assertIn("--positions", self.run_program("solve", HALVING, "6", "--heaps", code=2).stderr)


class Output(PositionsTest):
    def test_scores_have_columns_of_their_own(self):
        self.assertEqual(self.rows(COLLECT, "4\n17\nx", code=2), [
            ["4", "lose", "-", "-", "0", "-", "-"], ["17", "win", "take", "12", "3", "take", "12"],
            ["-", "error", "-", "-", "-", "-", "-"]])

    def test_csv(self):
        done = self.solve(DUEL, '# moves\nalice 1 0\nbob 1 0\n=bob "1"\n', "--format", "csv", code=2)
        rows = list(csv.reader(done.stdout.splitlines()))
        self.assertEqual(rows[:3], [["line", "position", "outcome", "move", "to", "method", "winner", "error"],
                                    ["2", "alice (1, 0)", "win", "left", "(0, 0)", "search", "alice", ""],
                                    ["3", "bob (1, 0)", "lose", "", "", "search", "alice", ""]])
        self.assertEqual(rows[3][:-1], ["4", "", "error", "", "", "", ""])
        self.assertIn("names the player", rows[3][-1])

    def test_json_names_the_line_of_an_error(self):
        first, second = map(json.loads, self.solve(HALVING, '\n"x\n6', "--json", code=2).stdout.splitlines())
        self.assertEqual((first["line"], first["outcome"], first["errors"][0]["line"]), (2, None, 2))
        self.assertEqual((second["line"], second["outcome"]), (3, "win"))

    def test_the_game_from_standard_input(self):
        done = self.run_program("solve", "-", "--positions", self.write("in.txt", "5"), "--set", "most=4", "--misere",
                                input=TAKE_AWAY)
        self.assertEqual(done.stdout, "5\twin\ttake\t1\n")

    def test_as_a_coprocess_until_an_interrupt(self):
        with subprocess.Popen([GAMEPROOF, "solve", HALVING, "--positions", "-"], text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            for line, outcome in ("6\n", "win"), ("x\r", "error"), ("\n10^30+3\n", "lose"):
                print(line, end="", file=process.stdin, flush=True)
                self.assertEqual(process.stdout.readline().split("\t")[1], outcome)
            process.send_signal(signal.SIGINT)
            process.stdin.close()
            self.assertEqual(process.wait(), 130)

    def test_it_ends_when_its_reader_does(self):
        done = subprocess.run(["sh", "-c", 'yes 6 | "$0" solve "$1" --positions - | head -n 1', GAMEPROOF, HALVING],
                              capture_output=True, text=True, timeout=300)
        self.assertEqual(done.stdout, "6\twin\thalve\t3\n")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = self.run_program("solve", HALVING, "--positions", "-", input="6\n", stdout=full, code=2)
        self.assertIn("cannot write to standard output", done.stderr)


class Limits(PositionsTest):
    def test_a_hopeless_game_gets_its_full_try_once(self):
        far = [str(2 * 10 ** 18 + 1000 * i) for i in range(200)]
        done = self.solve(SQUARES, "\n".join(["20", *far, "5000", "20"]), "--memory", "2MB", "--effort", "0.01", code=1)
        rows = [line.split("\t") for line in done.stdout.splitlines()]
        self.assertEqual([row[:2] for row in rows],
                         [["20", "lose"], *([n, "unknown"] for n in far), ["5000", "win"], ["20", "lose"]])
        self.assertRegex(done.stderr, r"\Ain.txt:2: error: .*--memory")
        self.assertEqual(done.stderr.count("solve it by itself"), 199)
        self.assertIn("of 203 lines, 200 met a limit", done.stderr)

    def test_a_wrong_theorem_is_not_used(self):
        wrong = TAKE_AWAY + "theorem wrong(n): lose(n) iff n % 4 == 0 and n != 2 ^ 60\n"
        answer = json.loads(self.solve(wrong, "2^60", "--json", "--effort", "0.1").stdout)
        self.assertEqual((answer["outcome"], answer["method"]), ("lose", "discovery"))

    def test_rules_that_are_no_game_stop_the_run(self):
        done = self.solve("game loop(n) { move stay: n }", "1\n2\n", code=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("a.game:1:", done.stderr)


if __name__ == "__main__":
    unittest.main()
