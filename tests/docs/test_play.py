"""`gameproof play`, with the moves piped in."""
import unittest

from harness import ROOT, ScratchTest

HALVE = "halve_or_diminish.game"


class PlayTest(ScratchTest):
    def play(self, game: str, arguments: str, *entries: str) -> str:
        typed = "".join(entry + "\n" for entry in entries)
        return self.gameproof("play", ROOT / "proofs" / game, *arguments.split(), typed=typed)

    def test_good_moves_win_and_one_slip_loses(self) -> None:
        self.assertTrue(self.play(HALVE, "6", "halve", "1").endswith("You win!\n"))
        slip = self.play(HALVE, "6", "5", "2")
        self.assertIn("gameproof moves to 3 (halve).", slip)
        self.assertTrue(slip.endswith("You have no move at 1. gameproof wins.\n"))

    def test_hints(self) -> None:
        self.assertIn("You win by moving to 9172015 (diminish).", self.play(HALVE, "9172016", "hint"))
        self.assertIn("Every move loses", self.play(HALVE, "7", "hint"))

    def test_a_wrong_entry_asks_again_and_the_end_of_input_quits(self) -> None:
        wrong = ["4", "6", "-3", "halv", "halve 2", "1, 2", "3 & 3", "&", "->", "9 -> 8", "(", "\x1b[2J"]
        text = self.play(HALVE, "6", "", *wrong)
        self.assertEqual(text.count("Try again"), len(wrong), text)
        self.assertNotIn("\x1b", text)
        self.assertTrue(text.endswith("Game left at 6.\n"))

    def test_misere_and_moving_second(self) -> None:
        self.assertTrue(self.play(HALVE, "2 --misere", "1").endswith("gameproof wins.\n"))
        self.assertTrue(self.play(HALVE, "3 --second", "1").endswith("You win!\n"))

    def test_parameters_are_held_to_their_move(self) -> None:
        text = self.play("wythoff/wythoff.game", "4 5", "both 0", "left -1", "both 5", "both", "both 3", "quit")
        self.assertEqual(text.count("Try again"), 4, text)
        self.assertEqual(text.count("gameproof moves"), 1)

    def test_a_huge_position(self) -> None:
        huge = 10 ** 100
        text = self.play("nim/nim.game", "10^100 10^100 5", "(10^100, 10^100, 0)", "hint")
        self.assertIn(f"At ({huge}, {huge}, 5)", text)
        self.assertIn("You win by moving", text)

    def test_split_heaps(self) -> None:
        text = self.play("splitting/kayles.game", "3", "1 & 1", "1 -> 0")
        self.assertTrue(text.endswith("You win!\n"), text)

    def test_no_position_is_refused(self) -> None:
        self.gameproof("play", ROOT / "proofs" / HALVE, "0", status=2)


if __name__ == "__main__":
    unittest.main()
