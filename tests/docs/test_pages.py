"""`gameproof docs`: what the pages say, and what happens to the output folder."""
import re
import unittest
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

from harness import GAMEPROOF, ScratchTest

SMALL = "game take(n) { move one: n - 1 }\nlemma first: win(1)\n"
HALVE = """## Take one, or halve.
game halve(n) where n >= 1 {
  ends when n == 1
  move diminish: n - 1
  move halve: ceil(n / 2)
}
## Every even number wins.
lemma even_wins(k) where k >= 1: win(2 * k)
fallacy parity(n) where n >= 1: win(n) iff even(n)
"""
SQUARES = """game squares(n) { move m(k) where k >= 1: n - k * k }
conjecture small(n): grundy(n) <= floor(isqrt(n) / 2) + 1000
"""
HOSTILE = '<script>alert(1)</script> [a](b) ![c](d) *e* &amp; `<i>|` --> ]]> "'


class Outline(HTMLParser):
    """The tags, addresses and text of a page, which must nest properly."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.open_tags: list[str] = []
        self.tags: set[str] = set()
        self.addresses: list[str] = []
        self.text = ""
        self.feed(html)
        assert not self.open_tags, self.open_tags

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        self.addresses += [value or "" for name, value in attrs if name in ("href", "src")]
        if tag != "meta":
            self.open_tags.append(tag)

    def handle_endtag(self, tag: str) -> None:
        opened = self.open_tags.pop()
        assert opened == tag, (opened, tag)

    def handle_data(self, data: str) -> None:
        self.text += data


class PagesTest(ScratchTest):
    def docs(self, *flags: str, status: int = 0) -> str:
        return self.gameproof("docs", "games", "--output", "out", *flags, status=status)

    def output(self) -> dict[str, bytes]:
        out = self.folder / "out"
        return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}

    def test_a_proof_by_automata_shows_its_automaton(self) -> None:
        self.write("games/nim.game", "game nim(a, b) { move l(k) where k >= 1: (a - k, b)  "
                   "move r(k) where k >= 1: (a, b - k) }\ntheorem same(a, b): lose(a, b) iff a xor b == 0\n")
        self.docs()
        outline = self.read("out/nim.md").partition("Outline of the proof")[2]
        self.assertIn("| State | Result | On 00 | On 11 |\n| --- | --- | --- | --- |\n| A | loses | A | A |", outline)
        self.assertIn("\n  - No move (`l`, `r`) leads from a loser to a loser.", outline)
        self.docs("--html")
        outline = self.read("out/nim.html").partition("Outline of the proof")[2]
        self.assertRegex(outline, r"(?s)<svg.*</svg>.*<td>loses</td>")

    def test_a_page_has_the_rules_the_claims_and_the_evidence(self) -> None:
        self.write("games/halve.game", HALVE)
        self.docs()
        page = self.read("out/halve.md")
        for part in ["move halve: ceil(n / 2)", "Every even number wins.", "> win(2*k*)", "`even_wins`: proved",
                     "Outline of the proof", "SMT-LIB obligation", "`parity`: refuted", "false first at n = 5",
                     "halve to 3"]:
            self.assertIn(part, page)
        pictures = re.findall(r"\]\((pictures/[^)]*)\)", page)
        self.assertGreaterEqual(len(pictures), 2)
        strip, *_ = [ElementTree.fromstring(self.read("out/" + picture)) for picture in pictures]
        losers = [label.text for label in strip.findall("{*}text") if label.get("class") == "gp-back"]
        self.assertEqual(losers[:8], "1 3 7 9 11 15 19 23".split())
        self.docs("--check", "--jobs", "1")

    def test_a_page_has_the_lean_statements_and_says_which_have_proofs(self) -> None:
        self.write("games/a.game", SQUARES + "## Sums grow.\nlemma grows(n): n + 1 > n\n")
        for flags, name in [((), "out/a.md"), (("--html",), "out/a.html")]:
            self.docs(*flags, "--effort", "0.05")
            page = self.read(name)
            for part in ["def squares : Game Int where", "def small : Prop", "def small.defined", "def grows : Prop"]:
                self.assertIn(part, page)
            self.assertRegex(page, r"(?s)Lean proof\W+(dt><dd>)?none; its verdict is .*Lean proof\W+(dt><dd>)?yes")
            self.assertEqual(page.count("Sums grow."), 1)

    def test_a_false_theorem_is_shown_as_one_and_fails(self) -> None:
        self.write("games/a.game", SMALL + "theorem wrong: win(2)\n")
        self.docs(status=1)
        self.assertIn("`wrong`: refuted, not as declared", self.read("out/a.md"))
        self.assertIn("**Certificate:** none", self.read("out/a.md"))
        self.assertIn("**1 not as declared**", self.read("out/README.md"))

    def test_text_stays_text(self) -> None:
        self.write("games/<b>--x.game", f"## {HOSTILE}\n{SMALL}")
        self.docs("--html")
        self.docs()
        for name in ["_b_-_x.html", "index.html"]:
            page = Outline(self.read("out/" + name))
            self.assertFalse(page.tags & {"script", "img", "i", "b", "link"})
            self.assertIn(HOSTILE.replace("`", ""), page.text)
        for name in ["_b_-_x.md", "README.md"]:
            self.assertIn(r"\<script\>alert(1)\</script\> \[a\](b) !\[c\](d) \*e\* \&amp; <code>\<i\>\|</code>",
                          self.read("out/" + name))

    def test_names_that_clash_get_a_page_each_and_links_hold(self) -> None:
        names = ["index", "README", "a b", "a_b", "A_b", "deep/er/a_b", "игра"]
        for name in names:
            self.write(f"games/{name}.game", SMALL)
        self.docs("--html")
        self.assertEqual(len({name.lower() for name in self.output()}), len(names) + 1)
        self.assertEqual(len(set(Outline(self.read("out/index.html")).addresses)), len(names))
        for page in (self.folder / "out").rglob("*.html"):
            for address in Outline(page.read_text(encoding="utf-8")).addresses:
                self.assertTrue((page.parent / unquote(address)).is_file(), address)

    def test_check_finds_each_kind_of_difference_and_writes_nothing(self) -> None:
        self.write("games/a.game", SMALL)
        gone = self.write("games/old/b.game", SMALL)
        self.assertIn("missing: out/a.md", self.docs("--check", status=1))
        self.docs()
        self.write("out/notes.md", self.read("out/a.md"))
        before = self.output()
        gone.unlink()
        self.write("games/a.game", "## New words.\n" + SMALL)
        report = self.docs("--check", status=1)
        self.assertIn("stale: out/a.md", report)
        self.assertIn("left over: out/old/b.md", report)
        self.assertEqual(self.output(), before)

        self.docs()
        self.docs("--check")
        self.assertFalse((self.folder / "out/old").exists())
        self.assertEqual(self.output()["notes.md"], before["notes.md"])

    def test_a_users_file_is_not_overwritten(self) -> None:
        self.write("games/a.game", SMALL)
        self.write("out/README.md", "Mine.")
        self.assertIn("out/README.md is in the way", self.docs(status=2))
        self.assertEqual(self.output(), {"README.md": b"Mine."})

    def test_check_does_not_advise_a_run_that_would_refuse(self) -> None:
        self.write("games/a.game", SMALL)
        self.write("out/README.md", "Mine.")
        report = self.docs("--check", status=1)
        self.assertIn("out/README.md is in the way", report)
        self.assertNotIn("run this again", report)

    def test_check_passes_over_what_depends_on_the_work_allowed(self) -> None:
        self.write("games/a.game", HALVE + SQUARES)
        for flags, name in [((), "out/a.md"), (("--html",), "out/a.html")]:
            self.docs(*flags, "--effort", "0.2")
            page = self.read(name)
            self.docs(*flags, "--effort", "0.1", "--check")
            for old, new in [("bounded", "proved"), ("n = 5", "n = 6"), ("n = 13", "n = 15"), ("1000", "1001")]:
                self.assertIn(old, page)
                self.write(name, page.replace(old, new))
                self.assertIn(f"stale: {name}", self.docs(*flags, "--effort", "0.1", "--check", status=1))
            self.docs(*flags, "--effort", "0.1")
            self.assertNotEqual(self.read(name), page)

    def test_a_bounded_claim_does_not_read_as_proved(self) -> None:
        self.write("games/a.game", SQUARES + "conjecture again(n): grundy(n) <= floor(isqrt(n) / 2) + 1000\n")
        self.docs("--effort", "0.05")
        self.assertIn("**Checked:** only for values up to", self.read("out/a.md"))
        self.assertNotRegex(self.read("out/a.md").split("## Notation")[0], "exhaustion|confirmed")

    def test_addresses_and_emoji_names_stay_text(self) -> None:
        self.write("games/a.game", "## Ask ann@example.org, www.example.org or https://example.org :smile:\n" + SMALL)
        self.docs()
        self.assertIn(r"ann@<!-- -->example.org, www\.example.org or https\://example.org :<!-- -->smile:",
                      self.read("out/a.md"))

    def test_a_slice_without_positions_has_no_panel(self) -> None:
        self.write("games/a.game", "game g(a, b, c) where c in {1, 4} { move m: (a - 1, b, c) }")
        self.docs()
        self.assertEqual(re.findall(r">c = (\d)<", self.read("out/pictures/a.1.svg")), ["1", "4"])

    def test_a_bad_file_keeps_its_page_and_does_not_stop_the_others(self) -> None:
        self.write("games/a.game", SMALL)
        self.docs()
        page = self.read("out/a.md")
        self.write("games/a.game", "game (")
        self.write("games/b.game", SMALL)
        self.docs(status=2)
        self.assertEqual(self.read("out/a.md"), page)
        self.assertIn("`first`: proved", self.read("out/b.md"))
        self.assertIn("has errors", self.read("out/README.md"))

    def test_a_failed_write_leaves_the_earlier_output_whole(self) -> None:
        self.write("games/a.game", SMALL)
        self.docs()
        before = self.output()
        self.write("games/a.game", "## " + "Many words. " * 9000 + "\n" + SMALL)
        limited = 'ulimit -f 50; exec "$0" docs games --output out'
        self.assertIn("cannot write", self.command("bash", "-c", limited, GAMEPROOF, status=2))
        self.assertEqual(self.output(), before)
        self.assertIn("cannot write", self.gameproof("docs", "games", "--output", "games/a.game", status=2))

    def test_junit_counts_failures_and_errors(self) -> None:
        self.write('games/a<&">.game', SMALL + "theorem wrong(n): lose(n)\n")
        self.write("games/b.game", "lemma x: \x01 <")
        self.gameproof("check", "games", "--junit", "report.xml", status=2)
        first, second = ElementTree.parse(self.folder / "report.xml").getroot()
        self.assertEqual([first.get(key) for key in ("name", "tests", "failures")], ['games/a<&">.game', "2", "1"])
        self.assertEqual([failure.get("message") for failure in first.iter("failure")],
                         ["theorem wrong: refuted at n = 1"])
        self.assertEqual(second.get("errors"), str(len(list(second.iter("error")))))
        self.assertNotEqual(second.get("errors"), "0")


if __name__ == "__main__":
    unittest.main()
