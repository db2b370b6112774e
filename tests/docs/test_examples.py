"""The runner of the manual's examples can fail, and can mend what it finds."""
import sys
import unittest

from harness import ROOT, ScratchTest

DOCUMENT = """<!-- file: a.txt -->
```text
one
two
```
<!-- append: a.txt -->
```text
three
```
```console
$ cat a.txt; false
...
{last}
$ echo $?
1
```
"""


class ExamplesTest(ScratchTest):
    def examples(self, *flags: str, status: int = 0) -> str:
        return self.command(sys.executable, ROOT / "tests/docs/run_examples.py", "page.md", *flags, status=status)

    def test_other_output_fails_until_it_is_updated(self) -> None:
        self.write("page.md", DOCUMENT.format(last="thre"))
        self.assertIn("+three", self.examples(status=1))
        self.examples("--update")
        self.assertEqual(self.read("page.md"), DOCUMENT.format(last="three"))
        self.assertIn("2 commands, 0 with", self.examples())

    def compare(self, documented: str, printed: str, status: int, flags: str = "") -> None:
        self.write("page.md", f"```console\n$ echo '{printed}' # {flags}\n{documented}\n```\n")
        self.examples(status=status)

    def test_times_and_ranges_that_depend_on_work_may_move(self) -> None:
        self.compare("proved a by induction; evaluated up to 31", "proved a by induction; evaluated up to 2900", 0)
        self.compare("bounded   a   up to 31, by exhaustion", "bounded   a   up to 7, by exhaustion", 0)
        self.compare('"checked_up_to":"31","seconds":0.5', '"checked_up_to":"7","seconds":1e-05', 0)
        self.compare("It took 1.5 s.", "It took 20 ms.", 0)

    def test_all_else_is_exact(self) -> None:
        self.compare("proved a by induction; evaluated up to 31", "proved a by automata; evaluated up to 31", 1)
        self.compare("proved a by induction; evaluated up to 31", "proved a by induction", 1)
        self.compare("refuted a at n = 5", "refuted a at n = 6", 1)
        self.compare("There is no position up to 5.", "There is no position up to 6.", 1)
        self.compare("evaluated up to 31", "evaluated up to 30", 1, "--up-to 31")

    def test_running_nothing_fails(self) -> None:
        self.write("page.md", "No examples.\n")
        self.examples(status=1)


if __name__ == "__main__":
    unittest.main()
