"""`check --lean` can fail: Lean rejects what is changed on its way there, and what an engine lies about."""
import unittest

from harness import LeanTest, run_tool

TAKE_AWAY = """game take(n) { move take(k) where 1 <= k <= 3: n - k }
lemma before(n): n + 7 > n
theorem fours(n): lose(n) iff n % 4 == 0
lemma after(n): n + 9 > n
"""
BY_AUTOMATA = "lemma bits(a, b): a xor b <= a + b\n"

# Loaded before Z3's own library, it makes every query unsatisfiable.
LYING_Z3 = """#include <dlfcn.h>
extern "C" int Z3_solver_check_assumptions(void* context, void* solver, unsigned count, void* assumptions) {
  const auto real = [](const char* name) { return dlsym(RTLD_NEXT, name); };
  void* falsehood = reinterpret_cast<void* (*)(void*)>(real("Z3_mk_false"))(context);
  reinterpret_cast<void (*)(void*, void*, void*)>(real("Z3_solver_assert"))(context, solver, falsehood);
  return reinterpret_cast<decltype(&Z3_solver_check_assumptions)>(real("Z3_solver_check_assumptions"))(
      context, solver, count, assumptions);
}
"""

# The lemma that the audit takes for the proof of `fours`.
PROOF_OF_FOURS = r"(?m)^(theorem verdict_\d+ : Statements\.A\.fours\b.* :=\n) .*$"
# In the table of each automaton.
LAST_DIGIT_OF_EDGES = r"(Table\.of \d+ \d+ 0x\w*)\w"


class Meddling(LeanTest):
    def assert_only_fours_fails(self, edit, reason, *flags):
        code, claims = self.check_in_lean(self.write("a.game", TAKE_AWAY), "--up-to", "9", *flags, edits=[edit])
        self.assertEqual((code, [claim["lean"] for claim in claims]), (1, ["confirmed", "failed", "confirmed"]))
        self.assertIn(reason, claims[1]["lean_reason"])

    def test_a_changed_rule(self):
        self.assert_only_fours_fails(["Statements/A.lean", "k ≤ 3", "k ≤ 4"], "Lean rejects")

    def test_a_changed_statement(self):
        self.assert_only_fours_fails(["Statements/A.lean", "n % 4 = 0", "n % 4 = 1"], "Lean rejects")

    def test_a_changed_certificate(self):
        path = self.write("a.game", BY_AUTOMATA)
        self.assert_confirmed(self.claims_of(path))
        code, [claim] = self.check_in_lean(path, edits=[["Check.lean", LAST_DIGIT_OF_EDGES, r"\g<1>1"]])
        self.assertEqual((code, claim["lean"]), (1, "failed"))
        self.assertIn("Lean rejects", claim["lean_reason"])

    def test_a_proof_that_is_left_out(self):
        self.assert_only_fours_fails(["Check.lean", PROOF_OF_FOURS, r"\1  sorry"], "sorryAx")

    def test_an_added_axiom(self):
        self.assert_only_fours_fails(["Check.lean", PROOF_OF_FOURS, r"axiom wish : False\n\1  wish.elim"], "wish")

    def test_a_proof_that_never_ends(self):
        self.assert_confirmed(self.claims_of(self.write("a.game", TAKE_AWAY)))  # It fills the cache, too.
        endless = ["Check.lean", PROOF_OF_FOURS, r"\1  by sleep 10000000"]
        self.assert_only_fours_fails(endless, "time limit", "--timeout", "15")

    def test_a_proof_that_takes_all_the_memory(self):
        greedy = ["Check.lean", PROOF_OF_FOURS, r"#eval (Array.range (10 ^ 9)).size\n\g<0>"]
        self.assert_only_fours_fails(greedy, "memory limit", "--memory", "1500MB")


class Lying(LeanTest):
    def test_what_z3_proves_falsely_is_not_confirmed(self):
        self.write("liar.cpp", LYING_Z3)
        built = run_tool("g++", "-shared", "-fPIC", "-o", "liar.so", "liar.cpp", folder=self.folder)
        self.assertEqual(built.returncode, 0, built.stdout)
        words = [self.write("a.game", "lemma far(a, b) where a < b: 3 * a + 5 * b != 1000000000000\n"),
                 "--engine", "smt", "--up-to", "9"]
        self.assertEqual(self.verdicts(*words, code=1), {"far": "refuted"})
        code, [far] = self.check_in_lean(*words, LD_PRELOAD=str(self.folder / "liar.so"))
        self.assertEqual((code, far["verdict"], far["lean"]), (1, "proved", "failed"))
        self.assertIn("Lean rejects", far["lean_reason"])


if __name__ == "__main__":
    unittest.main()
