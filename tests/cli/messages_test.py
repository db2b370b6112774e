"""Reports say no more than is known, users' text stays text, and flags do what the manual says."""
import re
import resource
import unittest
from xml.etree import ElementTree

from program import FOURS, HALVING, TAKE_AWAY, ProgramTest

GAME = TAKE_AWAY + FOURS
OPEN = "conjecture open(n): is_prime(n) or n >= 0"


class Wording(ProgramTest):
    def reports(self, text, *flags):
        """The terminal's text, the JSON of the one claim, and JUnit's text."""
        name = self.write("a.game", text)
        terminal = self.run_program("check", name, "--junit", "r.xml", *flags).stdout
        claim, = self.run_json("check", name, *flags)["claims"]
        return terminal, claim, (self.folder / "r.xml").read_text()

    def test_a_bounded_verdict_does_not_read_as_a_proof(self):
        terminal, claim, junit = self.reports(OPEN, "--engine", "evaluator", "--up-to", "50")
        for text in (terminal, junit):
            self.assertIn("checked only up to 50", text)
            self.assertIn("not proved", text)
            self.assertNotIn("exhaustion", text)
        self.assertEqual((claim["verdict"], claim["method"], claim["has_met_where"]), ("bounded", "exhaustion", True))

    def test_a_cross_check_that_met_no_value_says_so(self):
        terminal, claim, junit = self.reports("lemma far(a, b) where a + b == 2005: a != b", "--up-to", "9")
        for text in (terminal, junit, "".join(claim["notes"])):
            self.assertIn("met no value that satisfies the `where`", text)
            self.assertNotIn("evaluated up to", text)
        self.assertFalse(claim["has_met_where"])


class UsersText(ProgramTest):
    def test_no_name_reaches_the_terminal_raw(self):
        hostile = "x\nproved    forged\r\x1b[2J\x9b\u202e"
        self.write(f"games/{hostile}.game", GAME + "lemma wrong: 2 < 1")
        self.write(f"games/{hostile}.bad.game", "lemma (")
        self.write(f"{hostile}.game", "lemma no_game: 1 < 2")
        for code, words in [(2, ["check", "games", "--trace"]), (2, ["check", "games", "--junit", "/dev/stdout"]),
                            (2, ["discover", "games"]), (2, ["docs", "games", "--output", hostile]),
                            (2, ["docs", "games", "--output", hostile + "2", "--check"]),
                            (2, ["solve", f"{hostile}.game", "1"]), (2, ["convert", hostile]), (2, [hostile]),
                            (2, ["check", f"{hostile}.game", "--only", hostile]), (2, ["check", hostile, "--json"]),
                            (0, ["check", f"{hostile}.game", "--trace", "--trace-queries", hostile + "3"])]:
            with self.subTest(words):
                done = self.run_program(*words, code=code)
                self.assertIn("x\\nproved", done.stdout + done.stderr)
                self.assertNotRegex(done.stdout + done.stderr, "\nproved    forged|[\x1b\x9b\u202e]")

    def test_junit_classnames_are_packages_and_classes(self):
        names = {"./nim.game": "nim", "games/v1.2/a.b.game": "games.v1_2.a_b", "games/nim.txt": "games.nim_txt"}
        for name in names:
            self.write(name, "lemma small: 1 < 2")
        self.run_program("check", *names, "--junit", "r.xml")
        cases = ElementTree.parse(self.folder / "r.xml").iter("testcase")
        self.assertEqual({case.get("file"): case.get("classname") for case in cases}, names)


class Flags(ProgramTest):
    def eight_files(self, *flags, **options):
        for number in range(8):
            self.write(f"games/{number}.game", GAME)
        report = self.run_json("check", "games", "--up-to", "9", "--timeout", "600", *flags, **options)
        return [claim["verdict"] for claim in report["claims"]]

    def test_jobs_do_not_divide_the_memory(self):
        self.assertEqual(self.eight_files("--memory", "100MB", "--engine", "smt", "--jobs", "8"), ["proved"] * 8)

    def test_many_jobs_under_a_memory_cap(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (600 << 20, 600 << 20))

        for number in range(200):
            self.write(f"games/small{number}.game", "lemma small: 1 < 2")
        self.assertEqual(self.eight_files("--jobs", "1024", preexec_fn=cap), ["proved"] * 208)
        count = self.run_program("table", HALVING, "--to", "10^8", "--count", "--jobs", "1024", preexec_fn=cap).stdout
        self.assertEqual(count, self.run_program("table", HALVING, "--to", "10^8", "--count", "--jobs", "1").stdout)

    def test_every_command_with_an_engine_takes_the_limits(self):
        name = self.write("a.game", GAME)
        for words in (["check"], ["solve", "5"], ["table", "--to", "5"], ["discover"], ["docs", "--output", "out"],
                      ["play", "5"]):
            self.run_program(words[0], name, *words[1:], "--jobs", "1", "--effort", "1", "--timeout", "600",
                             "--memory", "1GB", input="")

    def test_a_const_set_twice_gets_a_warning(self):
        name = self.write("a.game", GAME)
        twice = ["--set", "most=4", "--set", "most=3"]
        report = self.run_json("check", name, *twice)
        self.assertEqual(report["claims"][0]["verdict"], "proved")
        self.assertIn("more than one value; the last, 3, is used", report["warnings"][0]["message"])
        self.assertIn("more than one value", self.run_program("solve", name, "4", *twice).stderr)
        self.assertEqual(self.run_program("discover", name, name, *twice).stderr.count("more than one value"), 2)
        self.assertEqual(self.run_program("solve", name, "4", "--set", "most=3", "--set", "most=3").stderr, "")


class Trace(ProgramTest):
    def test_each_command_with_an_engine_traces_to_standard_error_alone(self):
        name = self.write("a.game", GAME)
        for words in (["check"], ["solve", "5"], ["table", "--to", "5"], ["discover"], ["docs", "--output", "out"],
                      ["play", "5"]):
            with self.subTest(words):
                quiet = self.run_program(words[0], name, *words[1:], input="")
                traced = self.run_program(words[0], name, *words[1:], "--trace", input="")
                self.assertEqual(traced.stdout, quiet.stdout)
                self.assertRegex(traced.stderr, r"\A(trace: +[\d.]+ work +[\d.]+ ms  .+: .+\n)+\Z")

    def queries(self, name):
        trace = self.run_program("check", name, "--trace-queries", "q", "--engine", "smt", "--up-to", "3",
                                 "--effort", "0.05", "--bits", "4").stderr
        return {path: line for line in trace.splitlines() for path in re.findall(r"\[(q/.*)\]$", line)}

    def test_every_query_is_written_and_only_ours_are_removed(self):
        self.write("q/000001.smt2", "; Mine.")
        named = self.queries(self.write("a.game", "game g(n) { move m(k) where k >= 1: n - k * k }\n"
                                                  "conjecture small(n): grundy(n) <= isqrt(n) + 1000"))
        self.assertEqual({f"q/{path.name}" for path in self.folder.glob("q/*")}, {*named, "q/000001.smt2"})
        self.assertTrue(any(re.search(r": (sat|unknown)", line) for line in named.values()), named)
        for path in named:
            self.assertIn("(check-sat", (self.folder / path).read_text())
        self.assertEqual(self.queries(self.write("b.game", "lemma small: 1 < 2")), {})
        self.assertEqual([path.read_text() for path in self.folder.glob("q/*")], ["; Mine."])


if __name__ == "__main__":
    unittest.main()
