"""The grammars in editors/, against the language's words. Vim's is run in Neovim, and TextMate's by its patterns."""
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import GAMEPROOF, ProgramTest

VIM = Path("editors/vim").resolve()
VSCODE = Path("editors/vscode")
PATTERNS = json.loads((VSCODE / "gameproof.tmLanguage.json").read_text(encoding="utf-8"))["patterns"]
# The unit tests hold the glossary to the language's vocabulary. Each entry shows its word in a typical place.
GLOSSARY = re.findall(r'\{Fit::(\w+),\s*"(\w+)",\s*"([^"]+)"',
                      Path("src/lsp/source/glossary.cpp").read_text(encoding="utf-8"))

# A line, a part of it, and that part's Vim group and TextMate scope.
PLACES = [
    ("## lemma 1", "lemma", "Documentation", "comment.line.documentation"),
    ("### lemma 1", "lemma", "Comment", "comment.line.number-sign"),
    ("const a = 1 ## lemma", "lemma", "Comment", "comment.line.number-sign"),
    ("theorem even(n): true", "theorem", "Declaration", "storage.type"),
    ("theorem even(n): true", "even", "Name", "entity.name.function"),
    ("  move halve: ceil(n / 2)", "halve", "Name", "entity.name.function"),
    ("  move halve: ceil(n / 2)", "ceil", "Builtin", "support.function.builtin"),
    ("  misère", "misère", "Rule", "keyword.control.rule"),
    ("  draw when n == 1", "draw", "Rule", "keyword.control.rule"),
    ("lemma a: tie.draw(9_172_016)", "draw", "Question", "support.function.question"),
    ("lemma a: tie.draw(9_172_016)", "9_172_016", "Number", "constant.numeric.integer"),
    ("lemma a: ∀ x: x ≥ 0", "∀", "Keyword", "keyword.control"),
    ("lemma a: ∀ x: x ≥ 0", "≥", "Operator", "keyword.operator"),
    ("given s: int list", "list", "Type", "support.type"),
    ("  using other(n - 1)", "using", "Hint", "keyword.other.hint"),
    ("lemma a: 1 < sum x in h: x", "sum", "Keyword", "keyword.control"),
    ("lemma a: 1 < sum(h)", "sum", "Builtin", "support.function.builtin"),
    ("lemma a: 1 < sum and true", "sum", None, None),
    ("lemma a: digit(n, i, base) == 0", "base", None, None),
    ("lemma a: max + list == score", "max", None, None),
    ("lemma a: max + list == score", "list", None, None),
    ("lemma a: window2 == is_even(n)", "window2", None, None),
    ("lemma a: window2 == is_even(n)", "is_even", None, None),
]


def textmate_scopes(line):
    """For each character. Of the patterns that match first, the earliest in the grammar wins."""
    scopes = [None] * len(line)
    at = 0
    while True:
        found = [(match, rule) for rule in PATTERNS if (match := re.compile(rule["match"]).search(line, at))]
        if not found:
            return scopes
        match, rule = min(found, key=lambda pair: pair[0].start())
        for group, capture in rule.get("captures", {0: rule}).items():
            for column in range(*match.span(int(group))):
                scopes[column] = capture["name"].removesuffix(".gameproof")
        at = match.end()


def style_of(part, line, styles):
    """The one style of all the characters of `part`."""
    start = re.search(rf"(?<!\w){part}(?!\w)", line).start()
    (style,) = set(styles[start:start + len(part)])
    return style


class EditorsTest(ProgramTest):
    def in_neovim(self, lines, expression):
        self.write("sample.game", "\n".join(lines) + "\n")
        self.write("ask.vim", f"call writefile([json_encode({expression})], 'answer.json')\n")
        homes = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "DATA", "STATE")}
        done = subprocess.run(["nvim", "--clean", "--headless", "-n", "--cmd", "let &rtp = $ADDED . ',' . &rtp",
                               "sample.game", "-S", "ask.vim", "-c", "qall!"],
                              cwd=self.folder, env={**os.environ, **homes, "ADDED": str(VIM)}, timeout=120,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads((self.folder / "answer.json").read_text(encoding="utf-8"))

    def vim_groups(self, lines):
        """For each character of each line."""
        group = "synIDattr(synID(row + 1, byteidx(line, column) + 1, 1), 'name')"
        each_line = f"{{row, line -> map(range(strchars(line)), {{column -> {group}}})}}"
        rows = self.in_neovim(lines, f"map(getline(1, '$'), {each_line})")
        return [[name.removeprefix("gameproof") or None for name in row] for row in rows]

    def test_each_word_of_the_language_is_highlighted(self):
        self.assertGreater(len(GLOSSARY), 90)
        rows = self.vim_groups([line for _, _, line in GLOSSARY])
        for (fit, word, line), groups in zip(GLOSSARY, rows, strict=True):
            with self.subTest(line):
                group = style_of(word, line, groups)
                scope = style_of(word, line, textmate_scopes(line))
                self.assertIsNotNone(group)
                self.assertIsNotNone(scope)
                self.assertEqual(group == "Question", fit == "Question")
                self.assertEqual(scope == "support.function.question", fit == "Question")

    def test_no_other_word_is_in_a_grammar(self):
        known = {word for _, word, _ in GLOSSARY} | {"misère"}
        textmate = " ".join(rule["match"] for rule in PATTERNS)
        syntax = (VIM / "syntax/gameproof.vim").read_text(encoding="utf-8")
        keywords = re.findall(r"^syntax keyword \w+ (.*?)(?: nextgroup.*)?$", syntax, re.MULTILINE)
        matches = re.findall(r"syntax match \w+ /(.*)/", syntax) + re.findall(r"let s:\w+ = '(.*)'", syntax)
        for text in (textmate, " ".join(keywords + matches)):
            plain = re.sub(r"\\ze|\\.|\[:alnum:\]|A-Za-z_|s:before_name", " ", text)
            self.assertEqual(set(re.findall(r"[a-z][a-z_è]+", plain)), known)

    def test_a_word_is_highlighted_by_its_place(self):
        rows = self.vim_groups([line for line, *_ in PLACES])
        for (line, part, group, scope), groups in zip(PLACES, rows, strict=True):
            with self.subTest(line=line, part=part):
                self.assertEqual(style_of(part, line, groups), group)
                self.assertEqual(style_of(part, line, textmate_scopes(line)), scope)

    def test_neovim_knows_the_file_type_and_its_comments(self):
        self.assertEqual(self.in_neovim([""], "[&filetype, &commentstring]"), ["gameproof", "# %s"])

    def test_the_extension_is_whole_and_no_workspace_can_choose_its_program(self):
        package = json.loads((VSCODE / "package.json").read_text(encoding="utf-8"))
        parts = package["contributes"]
        self.assertTrue((VSCODE / package["main"]).is_file())
        self.assertEqual(json.loads((VSCODE / parts["languages"][0]["configuration"]).read_text())["comments"],
                         {"lineComment": "#"})
        grammar = json.loads((VSCODE / parts["grammars"][0]["path"]).read_text(encoding="utf-8"))
        self.assertEqual(grammar["scopeName"], parts["grammars"][0]["scopeName"])
        self.assertEqual(parts["configuration"]["properties"]["gameproof.path"]["scope"], "machine")

    def test_the_extension_has_the_limits_of_the_server_as_its_defaults(self):
        package = json.loads((VSCODE / "package.json").read_text(encoding="utf-8"))
        settings = package["contributes"]["configuration"]["properties"]
        usage = subprocess.run([GAMEPROOF, "lsp", "--help"], capture_output=True, encoding="utf-8", check=True).stdout
        for name in ("timeout", "effort"):
            self.assertRegex(usage, rf"--{name} .*\(default: {settings['gameproof.' + name]['default']}\)")
        self.assertEqual(settings["gameproof.set"]["default"], {})


if __name__ == "__main__":
    unittest.main()
