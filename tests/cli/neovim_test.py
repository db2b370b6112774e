"""The language server from a real editor: Neovim without a display, set up by the lines in the manual."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import GAMEPROOF, ProgramTest

TEXT = """## Nehmen 🎲 — höchstens drei.
const most = 3
game take(n) { move take(k) where 1 ≤ k ≤ most: n - k }  # 🎲 é
theorem fours(n) where n ≥ 0: lose(n) iff n % 4 == 0
def steps(n, total): if n == 0 then total else steps(n - 1, total + 2)
conjecture doubles(n): steps(n, 0) == 2 * n
"""


class Neovim(ProgramTest):
    def test_a_sitting(self):
        manual = Path("docs/editors.md").read_text(encoding="utf-8")
        self.write("init.lua", re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
        self.write("dé 🎲.game", TEXT)
        (self.folder / "bin").mkdir()
        (self.folder / "bin" / "gameproof").symlink_to(GAMEPROOF)
        environment = {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}", "HOME": str(self.folder),
                       "LANG": "C.UTF-8", "STEPS": str(Path(__file__).resolve().with_name("neovim_sitting.lua"))}
        done = subprocess.run(["nvim", "--headless", "-u", "NONE", "-i", "NONE", "-n", "--cmd", "luafile init.lua",
                               "dé 🎲.game", "-c", "lua dofile(vim.env.STEPS)", "-c", "cquit"],
                              cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", timeout=600)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("🎲 é\n\ntheorem losing_positions(n)", (self.folder / "dé 🎲.game").read_text(encoding="utf-8"))
        self.assertEqual(self.verdicts("dé 🎲.game"),
                         dict.fromkeys(["losing_positions", "fours", "steps_in_general", "doubles"], "proved"))


if __name__ == "__main__":
    unittest.main()
