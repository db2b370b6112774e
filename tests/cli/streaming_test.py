"""`gameproof table` prints rows as they are settled, and what it has printed stays valid if it is stopped."""
import json
import signal
import subprocess
import unittest

from program import GAMEPROOF, ProgramTest

# Each of these tables would take hours.
TREBLECROSS = "game g(n) { move a(i): i & n - 3 - i }"
THREE_HEAPS = "game g(n) { move a(i, j): i & j & n - 1 - i - j }"
SHATTER = "game g(n) { move a(p: list) where len(p) >= 2 and min(p) >= 1 and sum(p) == n: p }"
NEAR_DIVISORS = "game g(n) { move a(j, k) where j < k < n and (j * k) % n == 1: n - k }"
FAR_START = "game g(n) where n >= 10^12 { move a(j, k) where j < k <= n - 10^12 and (j * k) % 7 == 1: n - k }"
CASES = [
    (TREBLECROSS, "--to 10^7"),
    (TREBLECROSS, "--to 10^7 --grundy"),
    (TREBLECROSS, "--to 10^7 --losing"),
    (TREBLECROSS, "--to 10^7 --format csv"),
    (TREBLECROSS, "--to 10^7 --format bfile --grundy"),
    (TREBLECROSS, "--to 10^7 --of grundy(n+1)"),
    (TREBLECROSS, "--to 1000 --misere --format csv"),
    (THREE_HEAPS, "--to 50000 --grundy"),
    (SHATTER, "--to 1000 --grundy"),
    (NEAR_DIVISORS, "--to 50000 --grundy"),
    (FAR_START, "--to 10^12+50000 --grundy"),
]


class Streaming(ProgramTest):
    def start(self, game, arguments):
        command = [GAMEPROOF, "table", self.write("g.game", game), *arguments.split(), "--timeout", "60"]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.kill)
        return process

    def test_the_first_rows_come_at_once_and_the_work_ends_with_the_reader(self):
        for game, arguments in CASES:
            with self.subTest(game=game, arguments=arguments), self.start(game, arguments) as process:
                self.assertTrue(all(process.stdout.readline() for _ in range(5)))
                process.stdout.close()
                self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_an_interrupt_leaves_whole_rows(self):
        with self.start(TREBLECROSS, "--to 10^7 --grundy") as process:
            printed = process.stdout.read(200_000)
            process.send_signal(signal.SIGINT)
            printed += process.stdout.read()
            self.assertEqual(process.wait(), 130)
        last = str(printed.count(b"\n") - 1)
        self.assertTrue(printed.decode() == self.run_program("table", "g.game", "--to", last, "--grundy").stdout)

    def test_json_that_is_cut_short_ends_with_the_error(self):
        with self.start(TREBLECROSS, "--to 10^7 --grundy --json") as process:
            printed = process.stdout.read(200_000)
            process.send_signal(signal.SIGINT)
            table = json.loads(printed + process.stdout.read())
            self.assertEqual(process.wait(), 130)
        self.assertIn("interrupted", table["errors"][0]["message"])
        self.assertNotIn("losing_count", table)
        whole = self.run_json("table", "g.game", "--to", str(len(table["positions"]) - 1), "--grundy")
        self.assertTrue(table["positions"] == whole["positions"])

    def test_a_late_fault_ends_the_json_too(self):
        name = self.write("g.game", "game g(n) { move a: n - 1  move stay where n == 40000: n }")
        table = self.run_json("table", name, "--to", "2^20", "--grundy", code=2)
        self.assertEqual(table["positions"][3], {"position": ["3"], "outcome": "win", "grundy": "1"})
        self.assertEqual(table["errors"][0]["line"], 1)

    def test_rows_of_several_coordinates_join_without_gap_or_overlap(self):
        name = self.write("g.game", "game g(a, b) { move m(k) where k >= 1 and k * k <= a * a: (a - k, b) }")
        printed = self.run_program("table", name, "--to", "300", "--grundy").stdout
        self.assertTrue(printed == "".join(f"{a},{b},{a}\n" for a in range(301) for b in range(301)))


if __name__ == "__main__":
    unittest.main()
