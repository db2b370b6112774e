"""`check --emit-lean`, which needs no Lean: what the project holds, and what happens to its folder."""
import re
import unittest

from program import ProgramTest

SMALL = "const step = 1\nlemma grows(n): n + step > n\n"
OPEN = "conjecture twins(n): exists p where p > n: is_prime(p) and is_prime(p + 2)\n"


class Project(ProgramTest):
    def emit(self, *words, **options):
        return self.run_program("check", *words, "--emit-lean", "out", "--effort", "0.01", env={}, **options)

    def files(self):
        out = self.folder / "out"
        return {str(path.relative_to(out)): path.read_text(encoding="utf-8")
                for path in out.rglob("*") if path.is_file()}

    def stated(self):
        return sorted(path.stem for path in self.folder.glob("out/Statements/*.lean"))

    def test_it_holds_all_that_it_imports(self):
        self.assertIn("Wrote a Lean project to out", self.emit(self.write("a.game", SMALL)).stdout)
        files = self.files()
        self.assertLessEqual({"lakefile.toml", "lean-toolchain", "README.md", "Audit.lean"}, set(files))
        del files["Inspect.lean"]
        imported = {module for text in files.values() for module in re.findall(r"^import (\S+)", text, re.M)}
        self.assertEqual({module.replace(".", "/") + ".lean" for module in imported},
                         {name for name in files if "/" in name})

    def test_a_claim_without_a_proof_is_listed_and_is_no_theorem(self):
        path = self.write("a.game", SMALL + OPEN + "lemma other: 1 < 2")
        done = self.emit(path, "--only", "grows", "--only", "twins")
        self.assertRegex(done.stdout, "no proof  twins +its verdict is `bounded`")
        files = self.files()
        self.assertEqual(re.findall(r"^theorem (\w+)", files["Audit.lean"], re.M), ["grows"])
        self.assertNotIn("theorem", files["Statements/A.lean"])
        self.assertIn("def twins : Prop", files["Statements/A.lean"])
        self.assertIn("- `twins`: its verdict is `bounded`\n- `other`: --only left it out\n", files["README.md"])
        self.assertIn("-- No proof of twins: its verdict is `bounded`", files["Audit.lean"])

    def test_settings_are_stated_where_they_apply(self):
        self.emit(self.write("a.game", SMALL), self.write("b.game", "lemma other: 1 < 2"), "--set", "step=5")
        files = self.files()
        self.assertIn("def step : Int := 5", files["Statements/A.lean"])
        self.assertEqual(sorted(name for name, text in files.items() if "settings step=5 only" in text),
                         ["Audit.lean", "README.md", "Statements/A.lean"])

    def test_it_takes_one_setting(self):
        path = self.write("a.game", SMALL)
        self.assertIn("not a range", self.emit(path, "--set", "step=1..2", code=2).stderr)
        self.assertIn("does not go with", self.emit(path, "--format", "csv", code=2).stderr)

    def test_every_input_gets_a_module_of_its_own(self):
        paths = [self.write(name, SMALL) for name in ["a b.game", "more/a_b.game", "ab.game", "игра.game", "x\n#.game"]]
        self.emit(*paths, "-", input=SMALL)
        self.assertEqual(self.stated(), ["AB", "AB_2", "Ab_3", "GameFile", "Stdin", "X"])

    def test_what_is_left_over_goes_and_the_users_files_stay(self):
        self.emit(self.write("a.game", SMALL), self.write("b.game", SMALL))
        own = {"Statements/Copy.lean": self.files()["Statements/A.lean"], ".lake/A.olean": "", "notes.md": "Mine."}
        for name, text in own.items():
            self.write("out/" + name, text)
        self.write("out/lean-toolchain", "leanprover/lean4:v4.0.0\n")
        self.emit("b.game")
        self.assertEqual(self.stated(), ["B", "Copy"])
        self.assertLessEqual(own.items(), self.files().items())
        self.assertNotIn("v4.0.0", self.files()["lean-toolchain"])

    def test_a_users_file_is_not_replaced(self):
        for name in ["lakefile.toml", "lean-toolchain", "README.md", "Proofs/A.lean"]:
            self.write("out/" + name, "Mine.")
            self.assertIn(f"out/{name} is in the way", self.emit(self.write("a.game", SMALL), code=2).stderr)
            self.assertEqual(self.files(), {name: "Mine."})
            (self.folder / "out" / name).unlink()

    def test_no_other_output_may_lie_in_its_way(self):
        for name in ["out", "out/README.md", "out/Proofs/A.lean"]:
            self.assertIn("the same place", self.emit(self.write("a.game", SMALL), "--junit", name, code=2).stderr)
        self.emit("a.game", "--junit", "out/report.xml")

    def test_a_file_with_errors_is_named_and_alone_changes_nothing(self):
        self.emit(self.write("a.game", SMALL), self.write("bad.game", "lemma ("), code=2)
        before = self.files()
        self.assertEqual(self.stated(), ["A"])
        self.assertIn("## bad.game\n\nIt has errors", before["README.md"])
        self.assertIn("out was left as it is", self.emit("bad.game", code=2).stderr)
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
