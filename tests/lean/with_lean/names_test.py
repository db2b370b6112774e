"""Users' names and comments stay names and comments.

The proofs speak of copies without those, and Lean checks that the two agree. So a name that came to mean something
else in the statement would keep its claim from being confirmed.
"""
import re
import unittest

from harness import ROOT, LeanTest, run_tool

PRINT_TOKENS = """import Lean.Parser.Extension
import Lean.Elab.Command
#eval show Lean.CoreM Unit from do
  for token in (Lean.Parser.getTokenTable (← Lean.getEnv)).values do IO.println token
"""
# What the statements, the audit or Lean's own elaborator might mention, or might make up.
SUSPECTS = """Audit Proofs Statements Gameproof Classical Int Nat List Prop True False And Or Not Iff Eq Exists Prod A
_root_ _private _ __ _x rec mk casesOn eq_1 eq_def match_1 _proof_1 defined definedAt denied verdict_1 claim_1 x0 this
propext target gain rule over named gains sum ite id fst snd some none rfl min max""".split()
COMMENTS = ["-/ example : False := trivial /-", "/-", "-/", "/--/", "-", "/", "\\", '"', "«", "-- a", "--/ #exit",
            "\x1b[2J", "\u202e", "\u2028 #exit", "\x0b#exit", "\x01", "\timport Gameproof.Missing", "{} {0} %s"]


def reserved_words():
    manual = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    return set(re.search(r"Reserved: `([^`]*)`", manual)[1].split())


def library_names():
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "lean/Gameproof/Meaning").glob("*.lean"))
    return re.findall(r"\b(?:def|abbrev|structure|inductive) (\w+)", text)


class Names(LeanTest):
    def hostile_names(self):
        tokens = run_tool("lean", self.write("Tokens.lean", PRINT_TOKENS), folder=self.folder).stdout.split()
        self.assertIn("fun", tokens)
        words = {word for word in [*tokens, *SUSPECTS, *library_names()] if re.fullmatch(r"[A-Za-z_]\w*", word, re.A)}
        return sorted(words - reserved_words())

    def assert_all_confirmed(self, *paths):
        self.assert_confirmed(self.claims_of(*paths, "--up-to", "2"))

    def test_each_word_of_lean_can_name_a_claim_a_variable_and_a_def(self):
        names = self.hostile_names()
        claims = "".join(f"lemma {name}({name}): ({name}) + 1 > 0\n" for name in names)
        defs = "".join(f"def {name}(n): n + 1\n" for name in names)
        uses = "".join(f"lemma uses_{first}(n): " + " and ".join(f"{name}(n) > n" for name in names[first:first + 20])
                       + "\n" for first in range(0, len(names), 20))
        builtins = "lemma builtins(n): builtin.max(n, builtin.abs(n)) == n and builtin.even(2 * n)"
        self.assert_all_confirmed(self.write("a.game", claims), self.write("b.game", f"{defs}{uses}{builtins}\n"))

    def test_a_game_keeps_its_meaning_under_any_names(self):
        text = """game fun(target, gain) { move end(rule) where 1 <= rule <= 2: (target - rule, gain) }
        lemma fun(Lose, at): lose(Lose, at) iff Lose % 3 == 0"""
        self.assert_all_confirmed(self.write("a.game", text))

    def test_comments_and_file_names_stay_comments(self):
        text = "".join(f"## {comment}\ngame g{number}(n) {{\n## {comment}\nmove m: n - 1 }}\n"
                       f"## {comment}\n## {comment}\nlemma c{number}(n): n + 1 > n\n"
                       for number, comment in enumerate(COMMENTS))
        self.assert_all_confirmed(self.write("type\n#exit «.game", text), self.write("classical.game", text))


if __name__ == "__main__":
    unittest.main()
