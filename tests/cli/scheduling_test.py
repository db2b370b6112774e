"""Verdicts and answers that depend on what is tried when."""
import unittest
from pathlib import Path

from program import HALVING, ProgramTest

GAMES = Path(__file__).resolve().parent / "games"


class Scheduling(ProgramTest):
    def test_a_conjecture_is_refuted_at_a_permutation_of_where_its_equation_breaks(self):
        game = GAMES / "single_delete.game"
        report = self.run_json("check", game, "--engine", "automata", "--timeout", "600", code=1)
        self.assertEqual(report["claims"][0]["counterexample"], {"w": "15", "x": "14", "y": "12", "z": "40"})

    def test_a_stated_solution_answers_at_a_million_digits(self):
        answer = self.run_json("solve", HALVING, "10^1000000+1", "--timeout", "600")
        self.assertEqual((answer["outcome"], answer["theorem"]), ("win", "closed_form"))
        self.assertEqual(answer["winning_moves"], [{"move": "halve", "to": ["5" + "0" * 999_998 + "1"]}])


if __name__ == "__main__":
    unittest.main()
