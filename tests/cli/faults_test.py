"""What happens when the solver dies, the user interrupts, or the disk or the memory is full."""
import json
import os
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import FOURS, GAMEPROOF, TAKE_AWAY, ProgramTest

# Z3 works on the middle claim until it is stopped.
STUBBORN = """lemma before(n): n + 1 > n
conjecture cubes(x: int, y: int, z: int): x * x * x + y * y * y + z * z * z != 114
lemma after(n): n + 2 > n
"""
PATIENCE = 120  # Seconds; only a hang takes so long.


def status_of(pid):
    """The fields of /proc/PID/stat from the state on, or None once the process has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else fields


def children_of(parent):
    pids = [int(entry) for entry in os.listdir("/proc") if entry.isdigit()]
    return {pid: fields for pid in pids if (fields := status_of(pid)) and int(fields[1]) == parent}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


class SolverProcess(ProgramTest):
    def start_until_the_solver_is_busy(self, timeout="600"):
        words = ["check", self.write("a.game", STUBBORN), "--json", "--engine", "smt", "--up-to", "3",
                 "--effort", "1e6", "--timeout", timeout]
        process = subprocess.Popen([GAMEPROOF, *words], cwd=self.folder, stdout=subprocess.PIPE)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        ticks = os.sysconf("SC_CLK_TCK") // 4
        solvers = wait_for(lambda: [pid for pid, stat in children_of(process.pid).items() if int(stat[11]) > ticks])
        return process, solvers[0]

    def test_an_interrupt_keeps_the_verdicts_so_far(self):
        process, solver = self.start_until_the_solver_is_busy()
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=PATIENCE)[0])
        self.assertEqual(process.returncode, 130)
        self.assertEqual([(claim["name"], claim["verdict"]) for claim in report["claims"]], [("before", "proved")])
        self.assertIsNone(status_of(solver))

    def test_no_child_outlives_sigkill(self):
        process, solver = self.start_until_the_solver_is_busy()
        process.kill()
        self.assertTrue(wait_for(lambda: status_of(solver) is None))

    def test_a_dead_solver_costs_only_its_claim(self):
        for death in (signal.SIGKILL, signal.SIGSEGV):
            process, solver = self.start_until_the_solver_is_busy(timeout="6")
            os.kill(solver, death)
            report = json.loads(process.communicate(timeout=PATIENCE)[0])
            self.assertEqual([claim["verdict"] for claim in report["claims"]], ["proved", "bounded", "proved"])

    def test_the_time_limit_holds(self):
        claims = self.run_json("check", self.write("a.game", STUBBORN), "--effort", "1e6", "--up-to", "3",
                               "--only", "cubes", "--timeout", "1", timeout=PATIENCE)["claims"]
        self.assertEqual(claims[0]["verdict"], "bounded")
        self.assertIn("--timeout", claims[0]["reason"])


class FullDisk(ProgramTest):
    def test_standard_output(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        with open("/dev/full", "w") as full:
            for words in (["check", name], ["check", name, "--json"], ["solve", name, "5"], ["convert", name],
                          ["table", name, "--to", "9"], ["discover", name]):
                self.assertIn("No space left", self.run_program(*words, stdout=full, code=2).stderr)

    def test_earlier_output_stays_whole(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        for words in (["check", name, "--junit", "out/junit.xml"], ["check", name, "--emit-smt", "out"],
                      ["docs", name, "--output", "out"]):
            self.run_program(*words)
            before = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
            done = self.run_program(*words, "--set", "most=7", code=2,
                                    preexec_fn=limited(resource.RLIMIT_FSIZE, 100))
            self.assertIn("cannot write", done.stderr)
            self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}, before)

    def test_an_unwritable_place_loses_no_verdict(self):
        name = self.write("a.game", TAKE_AWAY + FOURS)
        report = self.run_json("check", name, "--junit", "a.game/report.xml", code=2)
        self.assertEqual(report["claims"][0]["verdict"], "proved")
        self.assertIn("cannot write a.game/report.xml", report["errors"][0]["message"])


class LimitsUnderAMemoryCap(ProgramTest):
    def capped(self, text, *words, code):
        name = self.write("a.game", text)
        done = self.run_program(words[0], name, *words[1:], code=code, timeout=PATIENCE,
                                preexec_fn=limited(resource.RLIMIT_AS, 1 << 30))
        return done.stdout + done.stderr

    def test_input_past_a_limit_is_refused(self):
        for text, cause in [("#" + "x" * (17 << 20), "16"),
                            ("lemma a: " + "(" * 100_000 + "1" + ")" * 100_000 + " == 1", "200"),
                            ("lemma a(" + ", ".join(f"x{i}" for i in range(1000)) + "): true", "64"),
                            ("lemma a: " + "9" * 2_000_000 + " > 0", "bits"),
                            ("lemma a: 9 ^ 9 ^ 9 > 0", "bits")]:
            self.assertIn(cause, self.capped(text, "check", code=2)[:1000])

    def test_a_table_that_cannot_fit_is_refused_with_its_size(self):
        self.assertRegex(self.capped(TAKE_AWAY, "table", "--to", "10^12", "--count", code=1), r"needs .*125 GB")

    def test_runaway_recursion_and_growth_stop_at_a_limit(self):
        for text in ("def f(n): if n == 0 then 0 else gcd(f(n - 1), n) + 1\nlemma a: is_prime(f(10 ^ 12))",
                     "def up(n, i): if i == 0 then n else up(n * n, i - 1)\nlemma a: popcount(up(3, 60)) > 5",
                     "game g(n) { move m(k) where k >= 1: n - k * k }\nlemma a: win(3 * 10 ^ 40)"):
            self.assertRegex(self.capped(text, "check", "--effort", "0.2", code=1), "^unknown")


class LargeInput(ProgramTest):
    """Quadratic work on any of these would outlast the patience."""

    def test_ten_thousand_claims(self):
        text = TAKE_AWAY + "".join(f"lemma c{i}: win({4 * i + 1})\n" for i in range(10_000))
        verdicts = self.verdicts(self.write("a.game", text), timeout=PATIENCE)
        self.assertEqual(list(verdicts.values()), ["proved"] * 10_000)

    def test_a_set_and_a_chain_of_a_hundred_thousand(self):
        numbers = [str(6 * i) for i in range(100_000)]
        text = (f"lemma in_set(n): n in {{{', '.join(numbers)}}} implies even(n)\n"
                f"fallacy in_chain(n): n == {' or n == '.join(numbers)}")
        verdicts = self.verdicts(self.write("a.game", text), "--timeout", "300", timeout=PATIENCE)
        self.assertEqual(verdicts, {"in_set": "proved", "in_chain": "refuted"})


if __name__ == "__main__":
    unittest.main()
