"""Lean's definitions of the built-ins and of games give the evaluator's values, on small arguments.

Each term is evaluated by gameproof, and Lean must then confirm that its own definitions give the same.
"""
import itertools
import unittest

from harness import LeanTest

SIGNED = [-7, -2, -1, 0, 1, 6]
NATURAL = [0, 1, 2, 3, 4, 5, 8, 9, 12, 27, 88, 89]
POSITIVE = NATURAL[1:]
FEW = [0, 1, 2, 5, 6]
LISTS = ["[3]", "[2, 0, 1, 2]", "[5, 1, 0]"]
SIGNED_LISTS = [*LISTS, "[]", "[-4, 0, 7, -4]"]

# A term, and the values for each of its places.
BUILT_INS = [
    ("{} % {}", SIGNED, [1, 2, 5]), ("floor({} / {})", SIGNED, [1, 2, 5]), ("ceil({} / {})", SIGNED, [1, 2, 5]),
    ("pow({}, {})", SIGNED, [0, 1, 3]), ("abs({})", SIGNED), ("min({}, 0, 3)", SIGNED), ("max({}, 0, -3)", SIGNED),
    ("gcd({}, {})", SIGNED, [-4, 0, 9]), ("lcm({}, {})", SIGNED, [-4, 0, 9]), ("{} divides {}", SIGNED, [-14, 0, 6]),
    ("even({})", SIGNED), ("odd({})", SIGNED), ("is_prime({})", [-3, *NATURAL]), ("isqrt({})", NATURAL),
    ("{} in {{-2, 1, 6}}", SIGNED), ("{} in -1..1", SIGNED),
    ("{} xor {}", FEW, [0, 3, 12]), ("bit_and({}, {})", FEW, [0, 3, 12]), ("bit_or({}, {})", FEW, [0, 3, 12]),
    ("popcount({})", NATURAL), ("bit_length({})", NATURAL), ("ctz({})", POSITIVE), ("ctz({}, 3)", POSITIVE),
    ("digit({}, {}, 3)", [0, 5, 88], [0, 1, 4, 5]), ("digit_sum({}, 10)", NATURAL), ("digit_count({}, 3)", NATURAL),
    ("is_power({}, 3)", [-3, *NATURAL]), ("fib({})", FEW), ("least_fib({})", POSITIVE), ("floor(phi * {})", NATURAL),
    ("floor(sqrt(2) * {})", SIGNED), ("ceil({} / phi)", SIGNED),
    ("len({})", SIGNED_LISTS), ("sum({})", SIGNED_LISTS), ("mex({})", SIGNED_LISTS), ("sorted({})", SIGNED_LISTS),
    ("xor({})", [*LISTS, "[]"]), ("min({})", LISTS), ("max({})", LISTS), ("tail({})", LISTS),
    ("[5, 1, 0][{}]", [0, 1, 2]), ("{} ++ [9]", SIGNED_LISTS),
    ("[1, 2] + [{}, 0]", SIGNED), ("[1, 2] - [0, {}]", SIGNED),
    ("0 in {}", SIGNED_LISTS), ("[2 * x for x in {} where x != 0]", SIGNED_LISTS),
    ("count x in {}: even(x)", SIGNED_LISTS), ("sum x in {} where x != 1: x * x", SIGNED_LISTS),
    ("forall x in {}: x >= 0", SIGNED_LISTS), ("exists x in {}: x == 1", SIGNED_LISTS),
    ("[x * x for x where x < {}]", FEW), ("count x, y where x <= y < {}: odd(x + y)", FEW),
    ("sum x where x < {}: x - 2", FEW),
    ("evil({})", NATURAL), ("ends_in_one({})", NATURAL),
]
AUTOMATA = """automaton evil(n) { base 2  state 0 = true: 0 -> 0, 1 -> 1  state 1 = false: 0 -> 1, 1 -> 0 }
automaton ends_in_one(n) { base fibonacci  state 0 = 0: 0 -> 0, 1 -> 1  state 1 = 5: 0 -> 0 }
"""

HEAPS = range(7)
OUTCOMES = [("win({})", HEAPS), ("lose({})", HEAPS)]
GAMES = [
    ("game g(n) { move take(k) where k in {1, 4}: n - k scores k }",
     [*OUTCOMES, *[(value + "({})", HEAPS) for value in ["grundy", "shortest", "longest", "remoteness", "score"]],
      ("legal({} -> {})", [1, 5], [0, 1, 4]), ("win({} & {})", [1, 4], [0, 1, 2])]),
    ("game g(n) where n != 2 { misere  ends when n == 4  move take(k) where 1 <= k <= 2: n - k }",
     [("position({})", [-1, *HEAPS]), ("win({})", [0, 1, 3, 4, 5, 6, 7]), ("legal({} -> 3)", [2, 4, 5])]),
    ("game g(n) { draw when n == 1  mover wins when n <= 1  move take(k) where k in {2, 3}: n - k }",
     [*OUTCOMES, ("draw({})", HEAPS)]),
    ("game g(n) { endless play draws  move down: n - 1  move up where n == 4: n + 1  move jump where n == 7: 0 }",
     [*OUTCOMES, ("draw({})", HEAPS)]),
    ("game g(n) { players ann, bob  bob wins when n == 1  move one: n - 1  move two by ann: n - 2 }",
     [("win({}, {})", ["ann", "bob"], HEAPS)]),
    ("game g(n) { move knock(i, k) where k in 1..2: i & n - k - i }",
     [("grundy({})", HEAPS), ("legal(4 -> {} & 1)", [1, 2, 3]), ("lose([{}, 2, 1])", [1, 3])]),
    ("game g(a, b) { move left(k) where k >= 1: (a - k, b)  move both: (a - 1, b - 1) }",
     [("lose({}, {})", range(3), range(3))]),
]


def instances(template, *choices):
    return [template.format(*[f"({value})" if str(value).startswith("-") else value for value in values])
            for values in itertools.product(*choices)]


class Meaning(LeanTest):
    def equation(self, path, term):
        value = self.run_json("eval", path, f"({term})")["value"]
        if isinstance(value, bool):
            return f"({term})" if value else f"not ({term})"
        return f"({term}) == " + (f"[{', '.join(value)}]" if isinstance(value, list) else value)

    def write_equations(self, name, rules, terms):
        path = self.write(name, rules + "\n")
        claims = [" and ".join(self.equation(path, term) for term in instances(*each)) for each in terms]
        return self.write(name, rules + "".join(f"\nlemma values_{i}: {claim}" for i, claim in enumerate(claims)))

    def assert_agreement(self, *paths):
        claims = self.claims_of(*paths, "--engine", "evaluator")
        self.assertEqual({claim["verdict"] for claim in claims}, {"proved"})
        self.assert_confirmed(claims)

    def test_built_ins(self):
        self.assert_agreement(self.write_equations("built_ins.game", AUTOMATA, BUILT_INS))

    def test_games(self):
        self.assert_agreement(*[self.write_equations(f"game_{i}.game", *game) for i, game in enumerate(GAMES)])


if __name__ == "__main__":
    unittest.main()
