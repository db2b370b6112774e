"""Lean confirms the cases of each method, and the library's best-known theorems."""
import unittest
from pathlib import Path

from harness import ROOT, LeanTest

CLASSICS = ["halve_or_diminish", "nim/nim", "wythoff/wythoff", "fibonacci/fibonacci_nim"]


def is_marked_without_proof(claim):
    """The mark ends the claim's first line."""
    line = Path(claim["file"]).read_text(encoding="utf-8").splitlines()[claim["line"] - 1]
    return line.rstrip().endswith("# lean: no proof")


class Claims(LeanTest):
    def test_each_case_is_confirmed_unless_it_is_marked(self):
        claims = self.claims_of(ROOT / "tests/lean/cases")
        self.assert_confirmed(claim for claim in claims if not is_marked_without_proof(claim))
        self.assertEqual([claim["name"] for claim in claims
                          if is_marked_without_proof(claim) and claim["lean"] != "no proof"], [])

    def test_the_classics_are_confirmed(self):
        self.assert_confirmed(self.claims_of(*[ROOT / f"proofs/{name}.game" for name in CLASSICS]))

    def test_boutons_theorem_is_confirmed(self):
        self.assert_confirmed(self.claims_of(ROOT / "proofs/nim/any_number_of_heaps.game", "--only", "bouton"))


if __name__ == "__main__":
    unittest.main()
