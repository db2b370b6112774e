"""Runs gameproof in a scratch folder, as a user would."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMEPROOF = Path(os.environ.get("GAMEPROOF", ROOT / "build/gameproof")).resolve()


class ScratchTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def command(self, *words: str | Path, status: int = 0, typed: str = "") -> str:
        """Both streams of a command that must end with this status."""
        done = subprocess.run(words, cwd=self.folder, input=typed, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", timeout=300)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def gameproof(self, *words: str | Path, status: int = 0, typed: str = "") -> str:
        return self.command(GAMEPROOF, *words, status=status, typed=typed)
