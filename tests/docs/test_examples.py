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

    def test_running_nothing_fails(self) -> None:
        self.write("page.md", "No examples.\n")
        self.examples(status=1)


if __name__ == "__main__":
    unittest.main()
