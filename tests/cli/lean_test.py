"""`check --lean`, with a fake Lean: what counts as confirmed, the reports, the limits and the cache."""
import json
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from faults_test import PATIENCE, status_of, wait_for
from program import GAMEPROOF, ProgramTest

VERSION = Path("lean/lean-toolchain").read_text(encoding="utf-8").strip().partition(":v")[2]
FAKE_LEAN = f"#!{sys.executable} -S\n" + Path(__file__).with_name("fake_lean.py").read_text(encoding="utf-8")
THREE = "const step = 1\n" + "".join(f"lemma {name}(n): n + step > n\n" for name in ["first", "second", "third"])
OPEN = "conjecture twins(n): exists p where p > n: is_prime(p) and is_prime(p + 2)\n"
REJECTION = "Check.lean:30:2: error: omega could not prove the goal"


class FakeLeanTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / self.write("bin/lean", FAKE_LEAN)).chmod(0o755)
        (self.folder / "tmp").mkdir()
        self.words = ["check", self.write("a.game", THREE), "--lean", "--up-to", "3"]

    def tearDown(self):
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def environment(self, **fake):
        places = {"PATH": "bin", "TMPDIR": "tmp", "XDG_CACHE_HOME": "cache", "FAKE_LOG": "log"}
        return {"FAKE": json.dumps({"version": f"Lean (version {VERSION}, Release)", **fake}),
                **{name: str(self.folder / place) for name, place in places.items()}}

    def claims(self, *flags, code=0, **fake):
        return self.run_json(*self.words, *flags, code=code, env=self.environment(**fake))["claims"]

    def log(self):
        path = self.folder / "log"
        return path.read_text(encoding="utf-8").splitlines() if path.exists() else []

    def hanging_processes(self):
        return [int(pid) for line in self.log() if line.startswith("hanging") for pid in line.split()[1:]]

    def assert_all_have_ended(self, pids):
        self.assertTrue(pids)
        self.assertTrue(wait_for(lambda: not any(map(status_of, pids))))

    def assert_only_the_second_fails(self, deed, reason, *flags):
        claims = self.claims(*flags, code=1, theorems={"second": deed})
        self.assertEqual([claim["lean"] for claim in claims], ["confirmed", "failed", "confirmed"], deed)
        self.assertIn(reason, claims[1]["lean_reason"])
        self.assertEqual(claims[1]["verdict"], "proved")

    def assert_all_fail(self, reason, *flags, **fake):
        claims = self.claims(*flags, code=1, **fake)
        self.assertEqual([claim["lean"] for claim in claims], ["failed"] * 3)
        self.assertIn(reason, claims[0]["lean_reason"])


class Evidence(FakeLeanTest):
    def test_only_the_three_axioms_confirm(self):
        printed = "'Audit.A.{}' depends on axioms: [propext, {}Classical.choice, Quot.sound]"
        for deed, reason in [(printed.format("second", "sorryAx, "), "sorryAx"), (printed.format("first", ""), "first"),
                             ("", "the audit fails"), ("confirmed", "the audit fails"),
                             (REJECTION + "\n" + printed.format("second", ""), "omega could not")]:
            self.assert_only_the_second_fails(deed, reason)

    def test_quiet_names_only_the_failures(self):
        done = self.run_program(*self.words, "--quiet", code=1, env=self.environment(theorems={"second": "quit"}))
        self.assertRegex(done.stdout, r"All as declared.\nfailed +second .*\nIn Lean: 2 confirmed, 1 failed.\n\Z")

    def test_an_early_end_costs_only_its_claim(self):
        self.assert_only_the_second_fails("quit", "without an answer")
        self.assert_only_the_second_fails("crash", f"signal {int(signal.SIGSEGV)}")

    def test_a_module_that_is_not_compiled_fails_what_needs_it(self):
        self.assert_all_fail("Lean wrote nothing", compile="quit")
        self.assert_all_fail("omega could not", compile=REJECTION)

    def test_a_program_that_is_not_lean_confirms_nothing(self):
        self.assert_all_fail("does not tell its version", version="Hello")
        self.write("bin/lean", "not a program")
        self.assert_all_fail("could not start")

    def test_a_missing_or_other_lean_is_refused_before_any_work(self):
        other = self.run_program(*self.words, code=2, env=self.environment(version="Lean (version 4.1.0, Release)"))
        self.assertIn("is version 4.1.0", other.stderr)
        (self.folder / "bin/lean").unlink()
        missing = self.run_program(*self.words, code=2, env=self.environment())
        self.assertIn("no `lean` on PATH", missing.stderr)
        for done in [other, missing]:
            self.assertIn(f"conda-forge lean4={VERSION}", done.stderr)
            self.assertEqual(done.stdout, "")


class Reports(FakeLeanTest):
    def test_a_claim_without_a_proof_is_no_failure(self):
        self.write("a.game", THREE + OPEN)
        claims = self.claims("--effort", "0.01")
        self.assertEqual([(claim["lean"], claim["lean_reason"]) for claim in claims],
                         [("confirmed", None)] * 3 + [("no proof", "its verdict is `bounded`")])

    def test_without_the_flag_lean_is_not_asked(self):
        self.words.remove("--lean")
        for flags in [[], ["--emit-lean", "out"]]:
            self.assertEqual([claim["lean"] for claim in self.claims(*flags)], [None] * 3)
        self.assertEqual(self.log(), [])

    def test_text_and_junit_show_a_failure(self):
        done = self.run_program(*self.words, self.write("b.game", OPEN), "--effort", "0.01", "--junit", "report.xml",
                                code=1, env=self.environment(theorems={"second": REJECTION}))
        self.assertRegex(done.stdout, r"a.game\nconfirmed first .*\nfailed    second .*omega could not.*\nconfirmed ")
        self.assertRegex(done.stdout, r"b.game\nno proof  twins +its verdict is `bounded`\n")
        self.assertTrue(done.stdout.endswith("In Lean: 2 confirmed, 1 with no proof, 1 failed.\n"), done.stdout)
        cases = ElementTree.parse(self.folder / "report.xml").iter("testcase")
        self.assertEqual([[part.get("type") for part in case] for case in cases], [[None], ["lean"], [None], [None]])

    def test_each_row_of_a_sweep_is_checked(self):
        words = [*self.words, "--set", "step=1..2", "--only", "first", "--only", "second"]
        environment = self.environment(theorems={"second": REJECTION})
        self.assertEqual(self.run_program(*words, "--format", "csv", code=1, env=environment).stdout.splitlines(), [
            "step,as declared,first,second,lean first,lean second,error",
            "1,true,proved,proved,confirmed,failed,", "2,true,proved,proved,confirmed,failed,"])
        text = self.run_program(*words, "--junit", "report.xml", code=1, env=environment).stdout
        self.assertIn("step=2  FAILED IN LEAN", text)
        self.assertEqual(ElementTree.parse(self.folder / "report.xml").getroot().get("failures"), "2")

    def test_a_file_with_errors_does_not_stop_the_others(self):
        claims = self.claims(self.write("b.game", "lemma ("), code=2)
        self.assertEqual([claim["lean"] for claim in claims], ["confirmed"] * 3)


class Limits(FakeLeanTest):
    def test_the_time_limit_costs_only_its_claim(self):
        self.claims()  # Fills the cache, so that few runs must keep within the limit.
        self.assert_only_the_second_fails("hang", "time limit of 3 s", "--timeout", "3")
        self.assert_all_have_ended(self.hanging_processes())
        self.assert_only_the_second_fails("babble", "time limit", "--timeout", "3")

    def test_the_memory_limit_costs_only_its_claim(self):
        self.assert_only_the_second_fails("swell", "memory limit of 300 MB", "--memory", "300MB")

    def test_an_interrupt_keeps_what_is_confirmed_and_leaves_nothing(self):
        for sent, code in [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)]:
            (self.folder / "log").unlink(missing_ok=True)
            with subprocess.Popen([GAMEPROOF, *self.words, "--json", "--emit-lean", "out"], cwd=self.folder,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                  env=self.environment(theorems={"second": "hang"})) as process:
                pids = wait_for(self.hanging_processes)
                process.send_signal(sent)
                report = json.loads(process.communicate(timeout=PATIENCE)[0])
            self.assertEqual(process.returncode, code)
            self.assertTrue(report["interrupted"])
            self.assertEqual([claim["lean"] for claim in report["claims"]], ["confirmed", None, None])
            self.assert_all_have_ended(pids)
            self.assertFalse((self.folder / "out").exists())


class Cache(FakeLeanTest):
    def compiled_from_the_library(self, *flags, **fake):
        (self.folder / "log").unlink(missing_ok=True)
        self.assertEqual({claim["lean"] for claim in self.claims(*flags, **fake)}, {"confirmed"})
        return [line for line in self.log() if line.startswith("Gameproof/")]

    def test_each_imported_module_is_compiled_once(self):
        compiled = self.compiled_from_the_library(self.write("b.game", THREE), "--jobs", "2", "--emit-lean", "out")
        imported = [str(path.relative_to(self.folder / "out")) for path in self.folder.glob("out/Gameproof/**/*.lean")]
        self.assertCountEqual(compiled, imported)
        self.assertLess(len(compiled), len(list(Path("lean/Gameproof").rglob("*.lean"))))
        self.assertEqual(self.compiled_from_the_library(), [])
        self.assertCountEqual(self.compiled_from_the_library(version=f"Lean (version {VERSION}, Debug)"), imported)

    def test_a_damaged_entry_is_compiled_again(self):
        self.compiled_from_the_library()
        [entry] = self.folder.glob("cache/**/Gameproof.Meaning.Game-*")
        entry.write_bytes(entry.read_bytes()[:-1])
        self.assertEqual(self.compiled_from_the_library(), ["Gameproof/Meaning/Game.lean"])

    def test_it_works_without_a_cache(self):
        self.write("cache", "A file, where the folder should be.")
        self.assertEqual(self.compiled_from_the_library(), self.compiled_from_the_library())


if __name__ == "__main__":
    unittest.main()
