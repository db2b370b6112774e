"""`docs --latex`, compiled by pdflatex and read back; and formulas in `##` text, in each format."""
import re
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import ProgramTest

SMALL = "game take(n) { move one: n - 1 }\nlemma first: win(1)\n"
HALVE = r"""## Take one, or go to $\lceil n/2 \rceil$. After Erdős.
game halve(n) where n >= 1 {
  ends when n == 1
  move diminish: n - 1
  move halve: ceil(n / 2)
}
def twice(k): 2 * k
## Every even number wins.
lemma even_wins(k) where k >= 1: win(twice(k))
fallacy parity(n) where n >= 1: win(n) iff even(n)
"""
NIM = """game nim(a, b) { move l(k) where k >= 1: (a - k, b)  move r(k) where k >= 1: (a, b - k) }
theorem same(a, b): lose(a, b) iff a xor b == 0
"""
SQUARES = """game squares(n) { move m(k) where k >= 1: n - k * k }
conjecture small(n): grundy(n) <= floor(isqrt(n) / 2) + 1000
"""
PAPER = r"""\documentclass[twocolumn]{article}
\usepackage{amsthm}
\usepackage{../out/gameproof}
\newtheorem{theorem}{Theorem}
\newtheorem{lemma}[theorem]{Lemma}
\newcommand\gameproof{ours}
\begin{document}
\begin{theorem}Mine, and \gameproof.\end{theorem}
\input{../out/pieces/halve.game-halve}
\input{../out/pieces/halve.def-twice}
{\gameproofEvidencefalse\gameproofOutlinesfalse\input{../out/pieces/halve.even_wins}}
\input{../out/pieces/halve.figure-1}
\input{../out/pieces/halve.page-notation}
See \ref{gameproof:halve:even_wins} and \ref{gameproof:halve:figure-1}.
\gameproofLeantrue\input{../out/more/nim}
\end{document}
"""
# Each would read canary.tex or write written.tex, or break the document, if TeX obeyed it.
HOSTILE = [r"\input{canary}", r"\input canary ", r"^^5cinput canary ", r"\csname input\endcsname canary ",
           r"\immediate\openout9=written.tex ", r"\immediate\write18{touch written.tex}",
           r"\catcode124=0 |input canary ", r"\end{verbatim}\input{canary}", r"\fi\end{document}", "}}]", "{{",
           "100% #1 & a_b ~"]


def source(name):
    return (Path(__file__).parents[2] / "src/report/math" / name).read_text(encoding="utf-8")


class LatexTest(ProgramTest):
    def docs(self, *flags, code=0):
        return self.run_program("docs", "games", "--output", "out", "--effort", "0.05", *flags, code=code)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8", errors="replace")

    def pdflatex(self, name):
        """Gives the names of the files that TeX read or wrote."""
        path = self.folder / name
        done = subprocess.run(["pdflatex", "-no-shell-escape", "-recorder", "-halt-on-error", path.name],
                              cwd=path.parent, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout[-2000:])
        return {Path(line).name for line in re.findall(r"(?m)^(?:INPUT|OUTPUT) (.*)", self.read(name[:-3] + "fls"))}

    def typeset(self, name):
        """Gives the text without its spaces, and the files used. Nothing may stick out, be missing or be a bitmap."""
        files = self.pdflatex(name)
        log = self.read(name[:-3] + "log")
        self.assertEqual(re.findall(r"(?:Overfull|Missing character|multiply defined).*\n.*", log), [])
        self.assertEqual([file for file in files if file.endswith("pk")], [])
        text = subprocess.check_output(["pdftotext", "-raw", name[:-3] + "pdf", "-"], cwd=self.folder, encoding="utf-8")
        return re.sub(r"\s", "", text), files

    def assert_says(self, text, *parts):
        for part in parts:
            self.assertIn(part.replace(" ", ""), text, part)

    def test_the_main_document_tells_theorems_from_other_claims(self):
        self.write("games/halve.game", HALVE + "theorem wrong: win(3)\nfallacy right: win(2)\n")
        self.write("games/squares.game", SQUARES)
        self.docs("--latex", code=1)
        text, _ = self.typeset("out/index.tex")
        self.assert_says(text, "move halve: ceil(n / 2)", "Lemma 2 (even_wins) For all k with k ≥ 1: win(twice(k))",
                         "Every even number wins.", "Outline of the proof", "Figure 1: Positions up to",
                         "Refuted claim 3 (parity) The following is false.", "It is false first at n = 5",
                         "Refuted claim 4 (wrong) (Not as declared: the file calls it a theorem.)",
                         "Theorem 5 (right) (Not as declared: the file calls it a fallacy.)",
                         "Unproved claim 6 (small) The following is not proved", "Checked: only for values up to")
        self.assertNotIn("InLean", text)

    def test_a_paper_in_another_folder_includes_pieces_and_pages(self):
        self.write("games/halve.game", HALVE)
        self.write("games/more/nim.game", NIM)
        self.docs("--latex")
        self.pdflatex(self.write("paper/paper.tex", PAPER))
        text, _ = self.typeset("paper/paper.tex")
        self.assert_says(text, "Theorem 1. Mine, and ours.", "move diminish: n - 1", "Definition 2 (twice)",
                         "Lemma 3 (even_wins)", "See 3 and 1.", "Theorem 4 (same)", "State Result On 00 On 11",
                         "def same : Prop")
        self.assertEqual(text.count("Variablesrangeover"), 2)
        self.assertEqual([text.count(part) for part in ("Method:", "Outlineoftheproof", "parity")], [1, 1, 0])

    def test_no_text_of_a_user_runs_a_command(self):
        places = ["{}", "`{}`", "${}x$", "$${}$$", "$\\text{{{}}}$", "$\\operatorname{{{}}}$"]
        prose = "".join(f"## {place.format(text)}\n##\n" for text in HOSTILE for place in places)
        moves = "".join(f"  ## {text}\n" for text in HOSTILE)
        self.write("games/a.game", f"{prose}game take(n) {{\n{moves}  move one: n - 1\n}}\nlemma first: win(1)\n")
        names = [*HOSTILE[:3], "}}]%#\n", "игра", "index", "pgfutil-common", "x" * 240, "{$ ~/\\input canary "]
        for name in names:
            self.write(f"games/{name}.game", "lemma one: 1 > 0\n")
        self.write("out/canary.tex", "CHIRP")
        self.docs("--latex")
        text, files = self.typeset("out/index.tex")
        self.assertEqual(files & {"canary.tex", "written.tex"}, set())
        self.assertNotIn("runsystem", self.read("out/index.log"))
        self.assertNotIn("CHIRP", text)
        self.assertEqual(text.count("(one)"), len(names))
        for hostile in HOSTILE:
            self.assertGreaterEqual(text.count(hostile.replace(" ", "")), len(places), hostile)

        control = r"\documentclass{article}\begin{document}" + HOSTILE[2] + HOSTILE[4] + r"\end{document}"
        self.assertLessEqual({"canary.tex", "written.tex"}, self.pdflatex(self.write("out/control.tex", control)))

    def test_every_allowed_command_and_known_character_compiles(self):
        tables = source("symbols.cpp") + source("tree.cpp")
        uses = {"Fraction": "{a}{b}", "Binomial": "{a}{b}", "Stack": "{a}{b}", "Root": "[3]{a}", "Negation": "=",
                "Fenced": r"(a\right.", "SizedSign": "(", "Table": r"{a\\b}"}
        formulas = []
        for name, character, form in re.findall(r'\{"((?:[^"\\]|\\.)+)", (?:"(.+?)", )?([A-Z]\w+)', tables):
            name = name.replace("\\\\", "\\")
            if character:
                formulas.append(character if not character.isascii() and not name[-1].isalpha() else name + " A")
            elif name.isalpha():
                formulas.append(rf"\begin{{{name}}} [a & b \\ *c & d \end{{{name}}}")
            else:
                formulas.append(name + uses.get(form, "{A}"))
        self.assertGreater(len(formulas), 280)
        formulas += [r"{\hat x^2}", r"\hat{\hat x^2}",
                     r"\begin{cases} \sqrt[\begin{cases} a & b \end{cases}]{c} \end{cases}"]
        characters = sorted(set(re.findall(r"[^\x00-\x7f]", source("symbols.cpp") + source("tex_text.cpp"))))
        prose = "".join(f"## ${formula}_1^2$\n" for formula in formulas) + "## " + " ".join(characters) + "\n"
        self.write("games/a.game", prose + "lemma one: 1 > 0\n")
        self.assertEqual(self.docs("--latex").stderr, "")
        self.assertEqual(re.findall(r"U\+\w+", self.typeset("out/index.tex")[0]), [])
        self.docs("--html")
        elements = [ElementTree.fromstring(math) for math in re.findall("<math.*?</math>", self.read("out/a.html"))]
        self.assertEqual(len(elements), len(formulas))

    def test_what_is_long_or_deep_stays_on_the_page(self):
        name = "long_" * 30 + "name"
        terms = " + ".join(f"{i} * n" for i in range(2, 80))
        cases = r"\begin{cases} 1 & \text{" + "many words " * 15 + r"} \end{cases}"
        self.write("games/a.game", f"## {'w' * 3000}\n##\n## ${terms}$ $${terms}$$ $${cases}$$\n"
                   f"game {'g' * 150}(n) {{ move {name}: n - 1 }}\n"
                   f"lemma {name}({name}): {name} + {'9' * 400} > 0\nlemma sum(n): {terms} >= 0\n"
                   f"lemma tower: {'1 ^ (' * 60}1{')' * 60} == 1\n"
                   f"lemma set(n) where n < 9: n in {{{', '.join(map(str, range(150)))}}}\n")
        self.docs("--latex")
        outline = "".join(rf"\gameproofItem{{{depth}}}{{step {depth}}}" for depth in range(40))
        self.write("out/index.tex", self.read("out/index.tex").replace(r"\end{document}", outline + r"\end{document}"))
        self.assert_says(self.typeset("out/index.tex")[0], "9" * 200, "148, 149}", "(40) step 39")

    def test_the_name_of_a_paper_is_refused_as_the_folder(self):
        done = self.run_program("docs", self.write("a.game", SMALL), "--latex", "--output", "paper.tex", code=2)
        self.assertIn("writes a folder", done.stderr)
        self.assertFalse((self.folder / "paper.tex").exists())

    def test_formulas_in_html_and_markdown(self):
        prose = r"## Of $|x|. y$ it costs $5 and $6, \$n\$ or `$n$`. So $$\frac{n}{2}$$ wins."
        self.write("games/a.game", f"{prose}\n{SMALL}")
        self.assertEqual(self.docs().stderr, "")
        sentence = r"Of $`\vert x\vert .y`$ it costs \$5 and \$6, \$n\$ or `$n$`."
        self.assertIn(sentence + " So\n\n```math\n\\frac{n}{2}\n```\n\nwins.\n", self.read("out/a.md"))
        self.assertIn(f"| {sentence} |", self.read("out/README.md"))
        self.docs("--html")
        self.assertIn("</math> it costs $5 and $6, $n$ or <code>$n$</code>.", self.read("out/a.html"))
        self.assertIn('<math display="block"><mfrac><mi>n</mi><mn>2</mn></mfrac></math>', self.read("out/a.html"))

    def test_a_formula_that_is_not_understood_is_text_with_a_warning(self):
        self.write("games/a.game", "## Ünder $a +\n  ##  é \\alpah$ and <b>.\n##\n## é $\\alpah$\n" + SMALL)
        warnings = self.docs("--html").stderr
        self.assertRegex(warnings, r"(?s)a.game:2:7: warning: `é` cannot stand.*a.game:4:7: warning: `\\alpah` is not")
        self.assertIn(r"did you mean `\alpha`?", warnings)
        self.assertIn(r"<p>Ünder $a + é \alpah$ and &lt;b&gt;.</p>", self.read("out/a.html"))

    def test_the_folder_is_checked_and_its_other_files_are_kept(self):
        self.write("games/a.game", SMALL + "lemma second: win(3)\n")
        self.docs()
        self.assertIn("missing: out/gameproof.sty", self.docs("--latex", "--check", code=1).stdout)
        self.docs("--latex")
        self.docs("--check")
        self.docs("--latex", "--check")
        self.write("out/mine.tex", self.read("out/a.tex"))
        self.write("games/a.game", SMALL)
        report = self.docs("--latex", "--check", code=1).stdout
        self.assertIn("stale: out/a.tex\nstale: out/index.tex\nleft over: out/pieces/a.second.tex\n", report)
        self.docs("--latex")
        self.docs("--html")
        self.docs("--latex", "--check")
        names = ["mine.tex", "a.md", "pieces/a.first.tex", "pieces/a.second.tex"]
        self.assertEqual([(self.folder / "out" / name).exists() for name in names], [True, True, True, False])
        self.write("out/index.tex", "Mine.")
        self.assertIn("out/index.tex is in the way", self.docs("--latex", code=2).stderr)
        self.assertEqual(self.read("out/index.tex"), "Mine.")


if __name__ == "__main__":
    unittest.main()
