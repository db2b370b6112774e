"""`gameproof table`."""
import os
import pty
import signal
import subprocess
import unittest

from program import GAMEPROOF, ProgramTest

TAKE = "game take(n) where n >= 1 { move some(k) where k in 1..2: n - k }"
NIM = "game nim(a, b) where b <= 2 { move l(k) where k > 0: (a - k, b)  move r(k) where k > 0: (a, b - k) }"
BAND = "game band(a, b) where a <= b <= a + 1 { move l: (a - 1, b)  move r: (a, b - 1) }"
SLOW = "game slow(n) { move a: n - 1 - n % 2 }"
LEGEND = "the player to move loses at each L and wins at each dot"


class Table(ProgramTest):
    def table(self, game, arguments, **options):
        return self.run_program("table", "-", *arguments.split(), input=game, **options)

    def start_slow_table(self, *words, **options):
        command = [GAMEPROOF, "table", self.write("slow.game", SLOW), "--to", "4*10^9", "--memory", "1GB", *words]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.kill)
        return process

    def test_lists(self):
        for game, arguments, text in [
            (TAKE, "--to 7 --losing", "1\n4\n7\n"),
            (TAKE, "--to 7 --losing --misere", "2\n5\n"),
            (TAKE, "--to 7 --count", "3\n"),
            (TAKE, "--to 0 --count", "0\n"),
            (TAKE, "--to 3 --grundy", "1,0\n2,1\n3,2\n"),
            (TAKE, "--to 2 --format csv", "n,outcome\n1,lose\n2,win\n"),
            (TAKE, "--to 2 --format csv --grundy", "n,grundy\n1,0\n2,1\n"),
            (TAKE, "--to 3 --format bfile", "1 0\n2 1\n3 1\n"),
            (TAKE, "--to 7 --format bfile --losing", "1 1\n2 4\n3 7\n"),
            (NIM, "--to 9 --losing --format csv", "a,b\n0,0\n1,1\n2,2\n"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.table(game, arguments).stdout, text)

    def test_one_coordinate_is_a_folded_row(self):
        self.assertEqual(self.table(TAKE, "--to 22").stdout.splitlines(), [
            f"take(n): {LEGEND}", "",
            "  n  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19",
            " 0+     L  .  .  L  .  .  L  .  .  L  .  .  L  .  .  L  .  .  L",
            "20+  .  .  L", "",
            "8 of 22 positions lose."])

    def test_two_coordinates_are_a_grid(self):
        self.assertEqual(self.table(NIM, "--to 3").stdout.splitlines(), [
            f"nim(a, b): {LEGEND}", "",
            "a \\ b  0  1  2",
            "    0  L  .  .",
            "    1  .  L  .",
            "    2  .  .  L",
            "    3  .  .  .", "",
            "3 of 12 positions lose."])

    def test_json(self):
        name = self.write("take.game", TAKE)
        head = {"schema": 1, "game": "take", "misere": False, "variables": ["n"], "to": "2", "settings": {},
                "losing_count": "1"}
        self.assertEqual(self.run_json("table", name, "--to", "2", "--count"), head)
        self.assertEqual(self.run_json("table", name, "--to", "2", "--losing"), {**head, "losing": [["1"]]})
        self.assertEqual(self.run_json("table", name, "--to", "2", "--grundy")["positions"],
                         [{"position": ["1"], "outcome": "lose", "grundy": "0"},
                          {"position": ["2"], "outcome": "win", "grundy": "1"}])

    def test_stages_join_without_gap_or_overlap(self):
        printed = self.table(TAKE, "--to 3000000 --losing").stdout
        self.assertTrue(printed == "".join(f"{n}\n" for n in range(1, 3000001, 3)))

    def test_ends_cleanly_and_early_when_the_reader_leaves(self):
        with self.start_slow_table("--losing", "--timeout", "20", stderr=subprocess.PIPE) as process:
            self.assertEqual(process.stdout.readline(), "0\n")
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), ("", 0))

    def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_the_work(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        environment = {**os.environ, "TERM": "xterm"}
        with self.start_slow_table("--count", "--timeout", "30", stderr=terminal, env=environment) as process:
            os.close(terminal)
            shown = b""
            while b"cells/s" not in shown:
                shown += os.read(screen, 200)
            process.send_signal(signal.SIGINT)
            self.assertEqual((process.stdout.read(), process.wait()), ("", 130))

    def test_few_positions_in_a_box_that_would_not_fit(self):
        self.assertEqual(self.table(BAND, "--to 50000 --count --memory 100MB").stdout, "50001\n")
        self.assertEqual(self.table(BAND, "--to 5000 --grundy").stdout.split()[:3], ["0,0,0", "0,1,1", "1,1,0"])
        self.assertEqual(self.table("game few(n) where n <= 5 { move a: n - 1 }", "--to 10^30 --count").stdout, "3\n")

    def test_refusals_say_why_and_print_nothing(self):
        for game, arguments, code, reason in [
            (TAKE, "--to 10^9 --memory 50MB", 1, "the table needs 125 MB"),
            (TAKE, "--to 10^30", 1, "which no machine has"),
            (TAKE, "--to 9 --grundy --losing", 2, "does not go with --losing"),
            (TAKE, "--to 9 --count --format bfile", 2, "does not go with --count"),
            (NIM, "--to 9 --format bfile", 2, "use --format csv"),
            ("game loop(n) { move stay: n }", "--to 9", 2, "error"),
        ]:
            with self.subTest(arguments):
                done = self.table(game, arguments, code=code)
                self.assertIn(reason, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_endless_play_is_the_error_that_solve_gives(self):
        for game in ("game o(n) { move a: n + 1 }", "game o(a, b) { move a: (a + 1, b)  move b: (a, b - 1) }"):
            done = self.table(game, "--to 5 --memory 200MB", code=2)
            self.assertIn("error: play in `o` can go on for ever", done.stderr)
            self.assertEqual(done.stdout, "")

    def test_endless_play_beyond_the_table_is_a_warning(self):
        for rule in ("move b where n == 1000000: n", "move b where n >= 100: n + 1"):
            done = self.table(f"game o(n) {{ move a: n - 1  {rule} }}", "--to 5 --losing")
            self.assertEqual(done.stdout, "0\n2\n4\n")
            self.assertIn("warning: play in `o` can go on for ever", done.stderr)
        self.assertEqual(self.table(TAKE, "--to 5").stderr, "")

    def test_a_table_of_undefined_rules_is_not_vouched_for(self):
        done = self.table("game g(n) { move m(k) where k >= 1 and n % (n - 5) == 1: n - k }", "--to 12")
        self.assertRegex(done.stderr, "warning: .*undefined.*is wrong if play from its positions meets that")

    def test_everyday_rules_are_examined_without_z3(self):
        for name in ("halve_or_diminish", "wythoff", "digit_or_root", "nim_3"):
            done = self.run_program("table", os.path.abspath(f"bench/games/{name}.game"), "--to", "3", "--trace")
            self.assertIn("table of", done.stderr)
            self.assertNotIn("Z3", done.stderr)

    def test_a_bfile_with_gaps_gets_a_warning(self):
        evens = "game evens(n) where even(n) { move a: n - 2 }"
        done = self.table(evens, "--to 4 --format bfile")
        self.assertEqual(done.stdout, "0 0\n2 1\n4 0\n")
        self.assertRegex(done.stderr, "(?s)warning: .* skips 1.*--losing")
        self.assertEqual(self.table(evens, "--to 4 --format bfile --losing").stderr, "")
        self.assertEqual(self.table(TAKE, "--to 4 --format bfile").stderr, "")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertIn("cannot write", self.table(TAKE, "--to 100", code=2, stdout=full).stderr)


if __name__ == "__main__":
    unittest.main()
