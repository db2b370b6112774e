"""`check --watch`, as editors and users drive it."""
import json
import os
import pty
import queue
import shutil
import signal
import subprocess
import threading
import time
import unittest
from pathlib import Path

from program import FOURS, GAMEPROOF, TAKE_AWAY, ProgramTest

PATIENCE = 120
SMALL = "lemma small: 1 < 2\n"
CUBES = "theorem hard(x, y, z) where x >= 1 and y >= 1: x * x * x + y * y * y != z * z * z\n"


def verdicts(event):
    return {claim["name"]: claim["verdict"] for claim in event["claims"]}


def children_of(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
        except OSError:
            pass
    return found


def is_at_rest(pid):
    """Whether all its threads and children sleep."""
    stats = [*Path(f"/proc/{pid}/task").glob("*/stat"), *(Path(f"/proc/{child}/stat") for child in children_of(pid))]
    try:
        return all(stat.read_text().rpartition(")")[2].split()[0] == "S" for stat in stats)
    except OSError:
        return False


class WatchTest(ProgramTest):
    def start(self, *words, stdout=subprocess.PIPE):
        """Standard error arrives among the other lines, unless they are JSON."""
        self.process = subprocess.Popen([GAMEPROOF, "check", "--watch", *words], cwd=self.folder, stdout=stdout,
                                        stderr=subprocess.DEVNULL if "--json" in words else subprocess.STDOUT,
                                        encoding="utf-8", env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.lines = queue.Queue()
        if stdout == subprocess.PIPE:
            threading.Thread(target=self.read_lines, args=(self.process.stdout, self.lines), daemon=True).start()

    @staticmethod
    def read_lines(stream, lines):
        with stream:
            for line in stream:
                lines.put(line)

    def text_until(self, words):
        text = ""
        while words not in text:
            text += self.lines.get(timeout=PATIENCE)
        return text

    def event(self, is_wanted):
        while not is_wanted(event := json.loads(self.lines.get(timeout=PATIENCE))):
            pass
        return event

    def finished(self, **expected):
        return self.event(lambda event: event["event"] == "finished" and verdicts(event) == expected)

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def save_by_rename(self, name, text):
        os.replace(self.folder / self.write("draft", text), self.folder / name)

    def test_a_round_is_a_plain_check_with_what_was_kept(self):
        self.start(self.write("a.game", TAKE_AWAY + FOURS), "--json")
        self.assertEqual(self.finished(fours="proved")["kept"], [])
        self.save_by_rename("a.game", "# Moved.\n" + TAKE_AWAY + FOURS + "lemma eights(n): lose(8 * n)\n")
        first = self.event(lambda event: event["version"] == 2)
        self.assertEqual((first["event"], first["kept"], first["pending"]), ("read", ["fours"], ["eights"]))
        last = self.finished(fours="proved", eights="proved")
        self.assertEqual((last["file"], last["kept"], last["pending"]), ("a.game", ["fours"], []))
        for watched, plain in zip(last["claims"], self.run_json("check", "a.game")["claims"], strict=True):
            for field in plain.keys() - {"seconds", "engine_seconds", "checked_up_to"}:  # Tables last in a plain check.
                self.assertEqual(watched[field], plain[field], field)

    def test_every_way_of_saving(self):
        real = self.folder / self.write("real/a.game", SMALL)
        os.symlink("real/a.game", self.folder / "link.game")
        self.start("link.game", "--json")
        self.finished(small="proved")

        def with_backup(text):
            real.rename(real.with_suffix(".game~"))
            real.write_text(text)
            real.with_suffix(".game~").unlink()

        def with_new_folder(text):
            shutil.rmtree(real.parent)
            self.event(lambda event: event["errors"])
            self.write("real/a.game", text)

        def through_hard_link(text):
            os.link(real, self.folder / "twin")
            self.write("twin", text)

        def with_new_link(text):
            os.symlink(self.write("other/b.game", text), self.folder / "next")
            os.replace(self.folder / "next", self.folder / "link.game")

        ways = [real.write_text, lambda text: self.save_by_rename("real/a.game", text), with_backup, with_new_folder,
                through_hard_link, with_new_link, lambda text: self.write("other/b.game", text)]
        for number, save in enumerate(ways):
            save(SMALL + f"lemma way_{number}: {number} >= 0\n")
            self.assertEqual(self.finished(small="proved", **{f"way_{number}": "proved"})["kept"], ["small"])

    def test_a_folder_gains_and_loses_files(self):
        (self.folder / "games").mkdir()
        self.start("games", "--json")
        self.assertIn("holds no .game files", self.event(lambda event: True)["errors"][0]["message"])
        self.write("games/.#hidden.game", "nonsense")
        self.write("games/deep/er/a.game", SMALL)
        self.assertEqual(self.finished(small="proved")["file"], "games/deep/er/a.game")
        self.write("games/b.game", "fallacy wrong: 2 < 1\n")
        self.assertEqual(self.finished(wrong="refuted")["file"], "games/b.game")
        shutil.rmtree(self.folder / "games/deep")
        self.assertEqual(self.event(lambda event: event["event"] == "removed")["file"], "games/deep/er/a.game")

    def test_many_files_share_a_few_threads(self):
        for number in range(40):
            self.write(f"games/{number}.game", SMALL)
        self.start("games", "--json", "--jobs", "1")
        self.assertEqual(len({self.finished(small="proved")["file"] for _ in range(40)}), 40)
        self.assertLessEqual(len(os.listdir(f"/proc/{self.process.pid}/task")), 3)

    def test_the_text_tells_of_errors_and_of_what_was_kept(self):
        wrong = "lemma wrong: lose(5)\n"
        self.start(self.write("a.game", TAKE_AWAY + FOURS + wrong))
        self.assertRegex(self.text_until("2 checked"), r"a\.game\nproved +fours")
        self.save_by_rename("a.game", TAKE_AWAY + "lemma (\n")
        self.assertRegex(self.text_until("with errors"), r"a\.game, saved at \d\d:\d\d:\d\d\na\.game:3:7: error")
        self.save_by_rename("a.game", "\n" + TAKE_AWAY + FOURS + wrong + SMALL)
        text = self.text_until("checked in")
        self.assertIn("kept      fours and wrong\n", text)
        self.assertIn("NOT AS DECLARED: a.game:5 ", text)
        self.assertIn("3 claims: 2 proved, 1 refuted. 1 not as declared. (2 kept, 1 checked in ", text)
        self.assertNotIn("\033", text)

    def test_quiet(self):
        self.start(self.write("a.game", TAKE_AWAY + FOURS + "lemma wrong: lose(5)\n"), "--quiet")
        text = self.text_until("checked in")
        self.assertIn("FAILED    a.game: 1 proved, 1 refuted", text)
        self.assertRegex(text, "refuted +wrong")
        self.assertNotIn("fours", text)

    def test_a_terminal_has_colour(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(self.write("a.game", SMALL), stdout=terminal)
        os.close(terminal)
        text = b""
        while b"checked in" not in text:
            text += os.read(screen, 4096)
        self.assertIn(b"\033[32mproved", text)

    def test_set_and_only(self):
        self.start(self.write("a.game", TAKE_AWAY + FOURS + SMALL), "--set", "most=2", "--only", "fours")
        text = self.text_until("checked in")
        self.assertRegex(text, "refuted +fours +at n = 3")
        self.assertNotIn("small", text)
        self.save_by_rename("a.game", TAKE_AWAY + SMALL)
        self.text_until("--only fours: there is no claim of that name")
        self.save_by_rename("a.game", TAKE_AWAY + FOURS)
        self.text_until("1 kept")

    def test_an_edit_and_ctrl_c_end_the_solver(self):
        self.start(self.write("a.game", CUBES), "--json", "--effort", "1000", "--timeout", "600", "--up-to", "2")
        self.wait_until(lambda: children_of(self.process.pid))
        self.save_by_rename("a.game", SMALL)
        self.finished(small="proved")
        self.wait_until(lambda: is_at_rest(self.process.pid))
        self.save_by_rename("a.game", CUBES)
        self.event(lambda event: event["pending"] == ["hard"])
        self.wait_until(lambda: children_of(self.process.pid))
        solvers = children_of(self.process.pid)
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(PATIENCE), 130)
        self.assertEqual([pid for pid in solvers if os.path.exists(f"/proc/{pid}")], [])

    def test_it_ends_when_its_reader_has_gone(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.start(self.write("a.game", SMALL), "--json", stdout=writer)
        os.close(writer)
        self.assertEqual(self.process.wait(PATIENCE), 0)

    def test_what_cannot_be_watched_is_refused(self):
        self.write("a.game", TAKE_AWAY + FOURS)
        os.mkfifo(self.folder / "pipe.game")
        for words, complaint in [
                (["-"], "standard input"), (["pipe.game"], "a pipe"), (["missing.game"], "cannot find missing.game"),
                (["a.game", "--set", "most=1..3"], "not a range"), (["a.game", "--set", "least=1"], "no const"),
                (["a.game", "--only", "fives"], "no claim"), (["a.game", "--junit", "out.xml"], "--junit"),
                (["a.game", "--emit-smt", "out"], "--emit-smt"), (["a.game", "--emit-lean", "out"], "--emit-lean"),
                (["a.game", "--lean"], "--lean"), (["a.game", "--format", "csv"], "--format"),
                (["a.game", "--second-solver", "cvc5"], "--second-solver")]:
            with self.subTest(words):
                done = self.run_program("check", "--watch", *words, code=2, stdin=subprocess.DEVNULL, timeout=PATIENCE)
                self.assertIn(complaint, done.stderr)


if __name__ == "__main__":
    unittest.main()
