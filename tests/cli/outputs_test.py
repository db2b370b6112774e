"""No output destroys a user's file, and no report passes what was not checked."""
import ctypes
import json
import os
import signal
import stat
import subprocess
import unittest
from xml.etree import ElementTree

from program import FOURS, GAMEPROOF, TAKE_AWAY, ProgramTest

GAME = TAKE_AWAY + FOURS
FILE_FLAGS = [("check", "--junit"), ("discover", "--dot"), ("discover", "--walnut")]
# With these the evaluator works on a conjecture until it is stopped.
ENDLESS_FLAGS = ["--engine", "evaluator", "--up-to", "10^15", "--timeout", "600", "--jobs", "1"]
PATIENCE = 120  # Seconds; only a hang takes so long.


def obey_permissions():
    """Drops the capabilities with which root reads any folder. For any other user this does nothing."""
    drop_from_bounding_set, override, read_and_search = 24, 1, 2
    for capability in (override, read_and_search):
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


class OutputTest(ProgramTest):
    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, cause, *words, **options):
        """Before any work, and with every file as it was."""
        before = self.files()
        done = self.run_program(*words, code=2, **options)
        self.assertIn(cause, done.stderr)
        self.assertFalse(done.stdout)
        self.assertEqual(self.files(), before)

    def cases(self, name="report.xml"):
        return [(case.get("name"), case[0].tag) for case in ElementTree.parse(self.folder / name).iter("testcase")]


class Pages(OutputTest):
    DOCS = ["docs", "a.game", "--output", "out"]

    def assert_no_rerun_is_advised(self, cause):
        report = self.run_program(*self.DOCS, "--check", code=1).stdout
        self.assertEqual(report.count(cause), 1, report)
        self.assertNotIn("without --check", report)
        self.assertIn(cause, self.run_program(*self.DOCS, code=2).stderr)

    def test_a_file_in_the_place_of_a_subfolder_is_named(self):
        self.write("a.game", GAME)
        self.write("out/pictures", "Mine.")
        self.assert_no_rerun_is_advised("out/pictures is in the way")

    def test_what_is_read_only_is_named(self):
        self.write("a.game", GAME)
        self.run_program("docs", "a.game", self.write("old.game", GAME), "--output", "out")
        for name in ("out/README.md", "out/old.md", "out"):
            path = self.folder / name
            mode = path.stat().st_mode
            path.chmod(0o555)
            self.assert_no_rerun_is_advised(f"{name}: it is read-only")
            path.chmod(mode)
        self.assertIn("without --check", self.run_program(*self.DOCS, "--check", code=1).stdout)


class Files(OutputTest):
    def test_a_game_file_is_no_target(self):
        for name in ("a.game", "b.game", "c.PDDL"):
            self.write(name, GAME)
        (self.folder / "link").symlink_to("c.PDDL")
        for command, flag in FILE_FLAGS + [("check", "--emit-smt"), ("docs", "--output"), ("check", "--trace-queries")]:
            for target in ("a.game", "c.PDDL", "new.game", "link"):
                with self.subTest(flag=flag, target=target):
                    self.assert_refused("a game file", command, flag, target, "b.game")

    def test_an_input_is_no_target(self):
        self.write("rules.txt", GAME)
        self.write("games/a.game", GAME)
        (self.folder / "soft").symlink_to("rules.txt")
        os.link(self.folder / "games/a.game", self.folder / "hard")
        for command, flag in FILE_FLAGS:
            for source, target in [("rules.txt", "./rules.txt"), ("rules.txt", "soft"), ("soft", "rules.txt"),
                                   ("games", "hard"), ("rules.txt", "new/../rules.txt")]:
                with self.subTest(flag=flag, target=target):
                    self.assert_refused("an input", command, source, flag, target)
            with open(self.folder / "rules.txt") as rules:
                self.assert_refused("an input", command, "-", flag, "rules.txt", stdin=rules)

    def test_what_is_read_only_is_no_target(self):
        self.write("a.game", GAME)
        (self.folder / self.write("kept", "Mine.")).chmod(0o444)
        (self.folder / "closed").mkdir(0o555)
        for command, flag in FILE_FLAGS:
            self.assert_refused("read-only", command, "a.game", flag, "kept")
        self.assert_refused("read-only", "check", "a.game", "--emit-smt", "closed")
        self.assert_refused("read-only", "docs", "a.game", "--output", "closed")

    def test_two_outputs_do_not_share_a_place(self):
        self.write("a.game", GAME)
        (self.folder / "link").symlink_to("x")
        for other in ("x", "./x", "link", "x/y"):
            self.assert_refused("give each its own", "discover", "a.game", "--dot", "x", "--walnut", other)
        self.assert_refused("give each its own", "check", "a.game", "--emit-smt", "x", "--trace-queries", "x/")
        self.run_program("check", "a.game", "--emit-smt", "out")
        self.assert_refused("give each its own", "check", "a.game", "--emit-smt", "out", "--junit", "out/manifest.json")
        self.run_program("check", "a.game", "--emit-smt", "out", "--junit", "out/report.xml")
        with open(self.folder / self.write("log", "Earlier.\n"), "a") as log:
            self.assert_refused("standard output", "check", "a.game", "--junit", "log", stdout=log)

    def test_a_file_keeps_its_mode_and_a_link_stays_a_link(self):
        self.write("a.game", GAME)
        target = self.folder / "target"
        (self.folder / "link").symlink_to("target")
        for (command, flag), mode in zip(FILE_FLAGS, (0o600, 0o666, 0o750)):
            target.write_text("")
            target.chmod(mode)
            self.run_program(command, "a.game", flag, "link")
            self.assertEqual(stat.S_IMODE(target.stat().st_mode), mode)
            self.assertTrue(target.read_text())

    def test_an_open_descriptor_is_appended_to(self):
        self.write("a.game", GAME)
        for target in ("/dev/stdout", "/dev/fd/{}"):
            with open(self.folder / self.write("log", "Earlier.\n"), "a") as log:
                self.run_program("check", "a.game", "--junit", target.format(log.fileno()), stdout=log,
                                 pass_fds=[log.fileno()])
            text = (self.folder / "log").read_text()
            self.assertTrue(text.startswith("Earlier.\nproved"), text)
            self.assertEqual(text.count("<testsuites"), 1)


class Folders(OutputTest):
    def certify(self, *words, code=0):
        self.run_program("check", "a.game", "--emit-smt", "out", *words, code=code)
        return {path.name for path in (self.folder / "out").iterdir()}

    def test_a_foreign_file_is_never_replaced(self):
        self.write("a.game", GAME)
        self.write("out/manifest.json", '{"name": "my app"}')
        self.assert_refused("out/manifest.json is in the way", "check", "a.game", "--emit-smt", "out")
        (self.folder / "out/manifest.json").unlink()
        certificate = self.write("out/" + min(self.certify()), "; Mine now.")
        self.assertIn("is in the way", self.run_program("check", "a.game", "--emit-smt", "out", code=2).stderr)
        self.assertEqual((self.folder / certificate).read_text(), "; Mine now.")

    def test_the_certificate_of_a_refuted_claim_goes_and_a_copy_stays(self):
        self.write("a.game", GAME)
        certificate, = [name for name in self.certify() if ".fours." in name]
        copies = {"mine.smt2", "0009.a.b.c.smt2", "kept/" + certificate}
        for name in copies:
            self.write("out/" + name, (self.folder / "out" / certificate).read_text())
        self.assertNotIn(certificate, self.certify("--set", "most=4", code=1))
        self.assertTrue(all((self.folder / "out" / name).exists() for name in copies))

    def test_a_folder_of_the_first_release_is_ours(self):
        self.write("a.game", "lemma small: 1 < 2")
        self.write("out/manifest.json", json.dumps(
            {"schema": 1, "how_to_read": "Each obligation is an SMT-LIB 2 script that must be unsat. The", "files": []},
            indent=2))
        script = "; Expected answer: unsat. fours has no counterexample at which n is least.\n(set-logic QF_UFNIA)\n"
        self.write("out/0001.a.fours.fours_step.smt2", script)
        self.write("out/mine.smt2", script)
        self.assertEqual(self.certify(), {"manifest.json", "mine.smt2"})

    def test_a_mistyped_path_costs_no_certificate(self):
        self.write("a.game", GAME)
        self.certify()
        before = self.files()
        self.run_program("check", "b.game", "--emit-smt", "out", code=2)
        self.assertEqual(self.files(), before)

    def test_the_drafts_of_a_killed_run_are_cleared(self):
        self.write("a.game", GAME)
        with subprocess.Popen(["true"]) as ended:
            draft = f".gameproof-{ended.pid}-0"
        for place, words in [("pages/pictures", ["docs", "--output", "pages"]), ("out", ["check", "--emit-smt", "out"]),
                             ("reports", ["check", "--junit", "reports/r.xml"])]:
            self.run_program(*words, "a.game")
            self.write(f"{place}/{draft}", "Half")
            self.write(f"{place}/.gameproof-notes", "Mine.")
            self.run_program(*words, "a.game")
            self.assertEqual([path.name for path in (self.folder / place).glob(".*")], [".gameproof-notes"])

    def test_a_signal_while_pages_are_written_leaves_no_draft(self):
        for number in range(150):
            self.write(f"games/{number}.game", "lemma small: 1 < 2")
        for ending in (signal.SIGTERM, signal.SIGHUP):
            out = self.folder / ending.name
            out.mkdir()
            with subprocess.Popen([GAMEPROOF, "docs", "games", "--output", out], cwd=self.folder,
                                  stdout=subprocess.DEVNULL) as process:
                while not os.listdir(out) and process.poll() is None:
                    pass
                process.send_signal(ending)
            self.assertEqual(list(out.glob(".*")), [])


class NothingUncheckedPasses(OutputTest):
    def stop_in_the_second_file(self, ending):
        self.write("games/a.game", "lemma first: 1 < 2")
        self.write("games/b.game", "conjecture slow(n): is_prime(n) or n >= 0\nlemma after: 2 < 3")
        self.write("games/c.game", "lemma last: 3 < 4")
        self.run_program("check", "games/a.game", "--junit", "report.xml")
        with subprocess.Popen([GAMEPROOF, "check", "games", "--junit", "report.xml", *ENDLESS_FLAGS], cwd=self.folder,
                              stdout=subprocess.PIPE, text=True) as process:
            self.addCleanup(process.kill)
            self.assertEqual(process.stdout.readline(), "games/a.game\n")
            process.send_signal(ending)
            process.communicate(timeout=PATIENCE)
        return process.returncode

    def test_claims_and_files_that_were_not_reached_are_errors(self):
        for ending, code in [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP)]:
            self.assertEqual(self.stop_in_the_second_file(ending), code)
            self.assertEqual(self.cases(),
                             [("first", "system-out"), ("slow", "error"), ("after", "error"), ("last", "error")])

    def test_a_killed_run_leaves_no_green_report(self):
        self.stop_in_the_second_file(signal.SIGKILL)
        self.assertEqual(self.cases(), [("error 1", "error")])

    def test_a_usage_error_leaves_no_green_report(self):
        self.write("a.game", GAME)
        self.write("taken/manifest.json", "Mine.")
        for slip in (["--only", "fors"], ["--up-too", "5"], ["--timeout", "0"], ["--set", "mots=1"],
                     ["--emit-smt", "taken"], ["--emit-smt", "a.game/out"]):
            for junit in (["--junit", "report.xml"], ["--junit=report.xml"]):
                self.run_program("check", "a.game", *junit)
                self.run_program("check", "a.game", *slip, *junit, code=2)
                self.assertIn(("error 1", "error"), self.cases(), slip)

    def test_neither_of_two_reports_stays_green(self):
        self.write("a.game", GAME)
        for name in ("one.xml", "two.xml"):
            self.run_program("check", "a.game", "--junit", name)
        self.run_program("check", "a.game", "--junit", "one.xml", "--junit=two.xml", code=2)
        self.assertEqual(self.cases("one.xml") + self.cases("two.xml"), [("error 1", "error")] * 2)

    def test_a_usage_error_costs_no_other_file(self):
        self.write("a.game", GAME)
        self.write("rules.txt", GAME)
        self.run_program("check", "a.game", "--junit", "report.xml")
        for target in ("a.game", "rules.txt"):
            self.assert_refused("required", "check", "--junit", target)
        self.assert_refused("an input", "check", "report.xml", "--junit", "report.xml")

    def test_linked_folders_are_searched_once(self):
        self.write("games/real/a.game", "lemma right: 1 < 2")
        self.write("elsewhere/b.game", "lemma wrong: 2 < 1")
        for link, target in [("linked", "../elsewhere"), ("again", "real"), ("real/loop", ".."), ("self", "self")]:
            (self.folder / "games" / link).symlink_to(target)
        claims = self.run_json("check", "games", code=1)["claims"]
        self.assertEqual([claim["file"] for claim in claims], ["games/linked/b.game", "games/real/a.game"])

    def test_an_unreadable_folder_is_named_and_stops_no_other(self):
        for name in "abcde":
            self.write(f"games/{name}/x.game", f"lemma {name}: 1 < 2")
        for name, mode in (("b", 0o000), ("d", 0o444)):
            (self.folder / "games" / name).chmod(mode)
            self.addCleanup((self.folder / "games" / name).chmod, 0o755)
        report = self.run_json("check", "games", code=2, preexec_fn=obey_permissions)
        self.assertEqual([claim["name"] for claim in report["claims"]], ["a", "c", "e"])
        self.assertEqual([error["file"] for error in report["errors"]], ["games/b", "games/d/x.game"])


if __name__ == "__main__":
    unittest.main()
