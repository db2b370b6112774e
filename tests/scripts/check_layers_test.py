"""scripts/check-layers fails on each kind of include that it forbids, and on no other."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check-layers"


class CheckLayers(unittest.TestCase):
    def problems(self, *includes):
        """What the script says of a tree with these includes, each written `FILE HEADER`."""
        with tempfile.TemporaryDirectory() as source:
            for file, header in map(str.split, includes):
                path = Path(source, file)
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a") as text:
                    text.write(f'#include "{header}"\n')
            done = subprocess.run([sys.executable, SCRIPT, source], stderr=subprocess.PIPE, encoding="utf-8")
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_a_facade_and_a_shared_header_are_fine(self):
        self.assertEqual(self.problems("smt/prover.cpp smt/prover.hpp", "smt/prover.cpp smt/a/x.hpp",
                                       "smt/a/x.hpp smt/b/y.hpp", "smt/a/x.hpp smt/shared.hpp",
                                       "smt/b/y.cpp smt/b/y.hpp", "smt/b/y.cpp smt/shared.hpp",
                                       "smt/shared.hpp core/expr.hpp"), "")

    def test_layers_go_one_way(self):
        for include in ["core/x.cpp language/y.hpp", "smt/x.cpp evaluator/y.hpp", "automata/x.cpp smt/y.hpp",
                        "core/x.cpp core/../cli/y.hpp", "smt/a/x.cpp y.hpp"]:
            self.assertIn("may include only", self.problems(include))
        self.assertIn("is in no layer", self.problems("new/x.cpp core/y.hpp"))

    def test_subfolders_form_no_cycle(self):
        problems = self.problems("smt/a/x.cpp smt/b/y.hpp", "smt/b/y.cpp smt/c/z.hpp", "smt/c/z.cpp smt/a/w.hpp")
        self.assertEqual(problems.count("include one another"), 1)
        self.assertIn("src/smt/c/z.cpp:1: includes smt/a/w.hpp", problems)

    def test_a_top_level_header_hides_no_cycle(self):
        self.assertIn("include one another", self.problems("smt/a/x.cpp smt/all.hpp", "smt/all.hpp smt/a/y.hpp"))

    def test_the_reference_interpreter_reaches_no_fast_one(self):
        self.assertIn("must not depend", self.problems("evaluator/plain/x.cpp evaluator/compiled/y.hpp"))
        self.assertIn("must not depend", self.problems("evaluator/plain/x.cpp evaluator/table.hpp",
                                                       "evaluator/table.hpp evaluator/tables/y.hpp"))
        self.assertEqual(self.problems("evaluator/compiled/x.cpp evaluator/plain/y.hpp"), "")

    def test_checking_nothing_fails(self):
        self.assertIn("no sources", self.problems())


if __name__ == "__main__":
    unittest.main()
