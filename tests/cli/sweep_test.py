"""--set for givens, and sweeps over its ranges."""
import csv
import io
import json
import os
import pty
import signal
import subprocess
import unittest
from xml.etree import ElementTree

from program import FOURS, GAMEPROOF, TAKE_AWAY, ProgramTest

COMPLETION = os.path.abspath("packaging/gameproof.bash")
UP_TO = """given k where k >= 1
game up_to(n) { move take(j) where 1 <= j <= k: n - j }
theorem losers(n): lose(n) iff k + 1 divides n
"""
TWO = "given a, b where 1 <= a < b\ngame two(n) { move take(k) where k in {a, b}: n - k }\n"
ANY_SET = "given s: list where len(s) >= 1 and min(s) >= 1\ngame subtract(n) { move take(k) where k in s: n - k }\n"


class SettingTest(ProgramTest):
    def error(self, text, command, *words):
        return self.run_program(command, self.write("a.game", text), *words, code=2).stderr

    def test_a_fixed_given_is_played_and_reported(self):
        name = self.write("a.game", UP_TO)
        answer = self.run_json("solve", name, "10", "--set", "k=3")
        self.assertEqual((answer["winning_moves"], answer["settings"]), ([{"move": "take", "to": ["8"]}], {"k": "3"}))
        self.assertEqual(self.run_json("check", name, "--set", "k=3")["settings"], {"k": "3"})
        self.assertEqual(self.run_json("discover", name, "--set", "k=3")["settings"], {"k": "3"})

    def test_a_list_is_a_value(self):
        name = self.write("a.game", ANY_SET)
        for value in ("[1, 3, 4]", "1 & 3 & 4", "[i for i where 1 <= i <= 4 and i != 2]"):
            table = self.run_json("table", name, "--to", "9", "--losing", "--set", "s=" + value)
            self.assertEqual((table["losing"], table["settings"]), ([["0"], ["2"], ["7"], ["9"]], {"s": list("134")}))

    def test_a_value_outside_the_where_is_an_error(self):
        for command in (["check"], ["convert"], ["discover"], ["solve", "5"], ["table", "--to", "5"], ["play", "5"]):
            self.assertRegex(self.error(UP_TO, *command, "--set", "k=0"), r"(?s)a.game:1:.*--set k=0 .*k >= 1")
        self.assertIn("--set s=[0, 1]", self.error(ANY_SET, "check", "--set", "s=[0, 1]"))
        self.assertIn("--set a=2 --set b=2", self.error(TWO, "check", "--set", "a=2", "--set", "b=2"))

    def test_a_partial_setting_must_leave_the_others_a_value(self):
        self.assertIn("--set b=1 leaves no value for `a`", self.error(TWO, "check", "--set", "b=1"))
        name = self.write("a.game", TWO + "lemma only: a == 1\n")
        self.assertEqual(self.verdicts(name, "--set", "b=2"), {"only": "proved"})

    def test_play_needs_every_given_of_the_game(self):
        for command in (["solve", "5"], ["table", "--to", "5"], ["play", "5"]):
            self.assertIn("add --set b=VALUE", self.error(TWO, *command, "--set", "a=1"))
        self.assertIn("add --set 's=[...]'", self.error(ANY_SET, "solve", "5"))
        self.assertIn("add --set b=VALUE", self.error(TWO, "solve", "5", "--set", "a=1..3"))

    def test_a_huge_given_is_no_obstacle_to_a_move(self):
        answer = self.run_json("solve", self.write("a.game", UP_TO), "10^30", "--set", "k=10^12")
        self.assertEqual(answer["winning_moves"][0]["to"], [str(10**30 - 10**30 % (10**12 + 1))])

    def test_convert_and_docs_take_givens(self):
        name = self.write("a.game", ANY_SET + "lemma small(n) where n < min(s): lose(n)\n")
        self.assertIn("given s: list where", self.run_program("convert", name).stdout)
        fixed = self.write("b.game", self.run_program("convert", name, "--set", "s=[1, 3]").stdout)
        self.assertEqual(self.run_program("table", fixed, "--to", "5", "--losing").stdout.split(), ["0", "2", "4"])
        self.run_program("docs", name, "--set", "s=[1, 3]", "--output", "pages")
        self.assertIn("1, 3", (self.folder / "pages/a.md").read_text())

    def test_a_value_that_cannot_be_read_gets_the_mend_that_fits(self):
        for setting, mend in [
                ("a=1,3", "write --set 'a=[1, 3]' for a list, or --set a=FIRST..LAST"),
                ("a=1,000", "write `1_000`"),
                ("a=1:5", "write --set a=1..5"),
                ("a=1,b=2", "write --set a=1 --set b=2"),
                ("b=a+1", "the file's names cannot stand here"),
                ("b=f(1)", "the file's names cannot stand here"),
                ("=3", "has no name; write --set NAME=VALUE"),
                ("a", "has no value; write --set NAME=VALUE"),
                ("a=", "has no value; write --set NAME=VALUE"),
                ("a=1..", "lacks an end; write --set NAME=VALUE or --set NAME=FIRST..LAST"),
                ("a=count i where i > 0: true", "has no finite range; bound its variables")]:
            with self.subTest(setting):
                self.assertIn(mend, self.error(TWO, "check", "--set", setting))
        counted = "a=count i, j where i < 2 and j < 3: true"
        self.assertIn("const a = 6", self.run_program("convert", "a.game", "--set", counted).stdout)

    def test_a_given_without_values_is_blamed_for_an_empty_claim(self):
        text = "given k where k < 0\nlemma bare: k == 7\nlemma guarded where k > 1: k == 7\n"
        bare, guarded = self.run_json("check", self.write("a.game", text))["warnings"]
        self.assertEqual((bare["line"], bare["column"], guarded["line"]), (1, 7, 3))
        self.assertIn("the `where` of the givens that `bare` uses", bare["message"])
        self.assertIn("together with those of its givens", guarded["message"])

    def test_a_discovered_claim_does_not_repeat_the_where_of_a_given(self):
        self.assertIn("theorem losing_positions(n): ", self.run_program("discover", self.write("a.game", UP_TO)).stdout)

    def test_certificates_state_the_settings(self):
        self.run_program("check", self.write("a.game", UP_TO), "--set", "k=3", "--engine", "smt", "--emit-smt", "out")
        self.assertEqual(json.loads((self.folder / "out/manifest.json").read_text())["settings"], {"k": "3"})

    def test_completion_offers_no_path_as_a_value(self):
        self.write("some/a.game", "")
        script = """source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                    _gameproof "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        for words, offered in [("k =", ""), ("k = s", ""), ("k = 3 s", "some")]:
            command = ["bash", "-c", script, "bash", COMPLETION, GAMEPROOF, "check", "--set", *words.split()]
            self.assertEqual(subprocess.check_output(command, cwd=self.folder, encoding="utf-8").strip(), offered)

    def test_ranges_that_cannot_be_swept_are_refused(self):
        for text, words, cause in [
                (UP_TO, "play 5 --set k=1..3", "is a range"),
                (UP_TO, "convert --set k=1..3", "is a range"),
                (UP_TO, "docs --output pages --set k=1..3", "is a range"),
                (UP_TO, "table --to 5 --set k=1..3", "add --count"),
                (UP_TO, "check --set k=3..1", "empty range"),
                (UP_TO, "check --set k=1..2..3", "not a range"),
                (UP_TO, "check --set k=-3..0", "no values in the ranges"),
                (UP_TO, "check --set kk=1..3", "no given"),
                (UP_TO, "check --set k=1..3 --emit-smt out", "one setting"),
                (UP_TO, "check --set k=1..3 --json --format csv", "leave out one"),
                (UP_TO, "discover --set k=1..3 --dot a.dot", "one automaton"),
                (UP_TO, "solve 5 --set k=1..3 --line", "add --json"),
                (UP_TO, "check --set k=1..10^30", "limit of 100000 rows"),
                (ANY_SET, "check --set s=1..3", "is a list"),
                (TWO, "check --set a=1..10^9 --set b=1..10^9", "limit of 100000 rows"),
                ("given a, b where a * a == 2 * b * b + 3\n", "check --set a=0..10^9 --set b=0..10^9", "too many")]:
            with self.subTest(words):
                self.assertIn(cause, self.error(text, *words.split()))


class SweepTest(ProgramTest):
    def sweep(self, text, command, words, **options):
        return self.run_program(command, self.write("a.game", text), *words.split(), **options)

    def lines(self, text, command, words, **options):
        done = self.sweep(text, command, words + " --json", **options)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def records(self, text, command, words, **options):
        return list(csv.DictReader(io.StringIO(self.sweep(text, command, words + " --format csv", **options).stdout)))

    def test_check_has_a_row_for_each_value_and_the_greatest_exit_code(self):
        self.assertEqual(self.sweep(TAKE_AWAY + FOURS, "check", "--set most=2..2+2", code=1).stdout.splitlines(),
                         ["most=2  NOT AS DECLARED: fours refuted at n = 3",
                          "most=3  as declared: fours proved",
                          "most=4  NOT AS DECLARED: fours refuted at n = 4",
                          "3 settings: 2 NOT AS DECLARED, 1 as declared."])
        lines = self.lines(TAKE_AWAY + FOURS, "check", "--set most=2..3", code=1)
        self.assertEqual([(line["settings"], line["claims"][0]["verdict"]) for line in lines],
                         [({"most": "2"}, "refuted"), ({"most": "3"}, "proved")])
        self.assertEqual(self.records(TAKE_AWAY + FOURS, "check", "--set most=3..3"),
                         [{"most": "3", "as declared": "true", "fours": "proved", "error": ""}])

    def test_combinations_meet_the_where_in_the_order_of_the_flags(self):
        for jobs in (1, 2):
            records = self.records(TWO, "table", f"--to 20 --count --set b=0..4 --set a=-1..9 --jobs {jobs}")
            self.assertEqual([(int(record["b"]), int(record["a"])) for record in records],
                             [(b, a) for b in range(5) for a in range(1, b)])
        self.assertEqual(records[0]["losing_count"], "7")

    def test_narrow_conditions_make_wide_ranges_cheap(self):
        text = "const m = 1\ngiven a where a <= m <= 2\ngame g(n) { move take: n - a - 1 }"
        lines = self.lines(text, "table", "--to 3 --count --set m=1..10^20 --set a=1..10^20")
        self.assertEqual([(line["settings"]["m"], line["settings"]["a"]) for line in lines],
                         [("1", "1"), ("2", "1"), ("2", "2")])

    def test_a_given_may_stay_open(self):
        lines = self.lines(TWO + "lemma least: a == 1\n", "check", "--set b=0..3", code=1)
        self.assertEqual([(line["settings"], line["claims"][0]["counterexample"]) for line in lines],
                         [({"b": "2"}, None), ({"b": "3"}, {"a": "2"})])

    def test_discover_proves_each_row(self):
        records = self.records(TWO, "discover", "--set a=1..2 --set b=1..4")
        self.assertEqual([record["verdict"] for record in records], ["proved"] * 5)
        for record in records:
            name = self.write("b.game", TWO + f"theorem found(n): {record['solution']}\n")
            self.run_program("check", name, "--set", "a=" + record["a"], "--set", "b=" + record["b"])

    def test_solve_has_a_move_in_each_row_and_a_row_may_fail_alone(self):
        self.assertEqual(self.sweep(UP_TO, "solve", "12-2*k --set k=5..7", code=2).stdout.splitlines(),
                         ["k=5  win: move to 0 (take)", "k=6  lose",
                          "k=7  error: -2 is not a position of `up_to`; give one where n >= 0"])

    def test_csv_quotes_lists(self):
        text = ANY_SET + "const start = 0\n"
        self.assertEqual(self.sweep(text, "solve", "start&2 --set s=[1,3] --set start=1..1 --format csv").stdout,
                         's,start,outcome,move,to,method,error\n"[1, 3]",1,win,take,0 & 2,search,\n')

    def test_a_warning_is_printed_once(self):
        done = self.sweep(TAKE_AWAY, "check", "--set most=1..5")
        self.assertEqual(done.stderr.count("has no claims"), 1)

    def test_an_error_of_no_setting_is_told_once(self):
        for text, setting in [("game g(n) {", "k=1..5"), (UP_TO, "k=-3..0"), (ANY_SET, "s=1..3")]:
            done = self.sweep(text, "check", "--set " + setting, code=2)
            self.assertEqual((done.stdout, done.stderr.count("error")), ("", 1))
        self.assertIn("no values", self.records(UP_TO, "check", "--set k=-3..0", code=2)[0]["error"])

    def test_a_count_in_csv_needs_no_range(self):
        self.assertEqual(self.records(UP_TO, "table", "--to 11 --count --set k=1"),
                         [{"k": "1", "losing_count": "6", "error": ""}])

    def test_a_given_that_must_be_a_constant(self):
        text = "given b where b >= 2\nlemma last(n): digit(n, 0, b) == n % b\n"
        self.assertEqual([line["settings"]["b"] for line in self.lines(text, "check", "--set b=0..3")], ["2", "3"])

    def test_each_file_takes_the_ranges_that_it_declares(self):
        self.write("b.game", TAKE_AWAY + FOURS)
        records = self.records(UP_TO, "check", "b.game --set k=1..2")
        self.assertEqual([(record["file"], record["k"], record["losers"], record["fours"]) for record in records],
                         [("a.game", "1", "proved", ""), ("a.game", "2", "proved", ""), ("b.game", "", "", "proved")])

    def test_standard_input_is_read_once(self):
        done = self.run_program("table", "-", "--to", "11", "--count", "--set", "k=1..3", input=UP_TO)
        self.assertEqual(done.stdout, "k=1  6\nk=2  4\nk=3  3\n")

    def test_junit_keeps_the_settings_apart(self):
        self.sweep(TAKE_AWAY + FOURS, "check", "--set most=2..3 --junit out.xml", code=1)
        cases = ElementTree.parse(self.folder / "out.xml").iter("testcase")
        self.assertEqual([(case.get("name"), case[0].tag) for case in cases],
                         [("fours[most=2]", "failure"), ("fours[most=3]", "system-out")])

    def test_junit_names_a_fixed_given_beside_a_range(self):
        self.sweep(TWO + "lemma apart: a < b\n", "check", "--set a=1 --set b=2..3 --junit out.xml")
        cases = ElementTree.parse(self.folder / "out.xml").iter("testcase")
        self.assertEqual([case.get("name") for case in cases], ["apart[a=1 b=2]", "apart[a=1 b=3]"])

    def test_rows_come_at_once_with_progress_and_stop_at_an_interrupt(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        words = [GAMEPROOF, "check", self.write("a.game", UP_TO), "--set", "k=1..50000"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, stderr=terminal, encoding="utf-8",
                              env={**os.environ, "TERM": "xterm"}) as process:
            os.close(terminal)
            self.assertRegex(process.stdout.readline(), "^k=1 +as declared")
            shown = b""
            while b"settings/s" not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            process.stdout.read()
            self.assertEqual(process.wait(), 130)


if __name__ == "__main__":
    unittest.main()
