"""A recursive def that is undefined somewhere must hide no counterexample from the bit-vector check."""
import unittest

from program import ProgramTest

# Where x(n) is 0 the claim is false, and mentions f(0) twice, with arguments of different widths.
DEFS = "def f(n): if n == 3 then f(1) else even(ctz(n))\ndef x(n): abs((n xor {}) - {})\n"
BODY = "x(n) != 0 and (odd(x(n)) implies f(x(n)) and not f(2 * x(n)))\n"


class PartialDef(ProgramTest):
    def check(self, text, *words):
        report = self.run_json("check", "-", "--engine", "smt", "--timeout", "600", *words, input=text, code=1)
        claim = report["claims"][0]
        return claim["verdict"], claim["counterexample"], claim["smallest"]

    def test_the_range_does_not_pass_the_counterexample(self):
        text = DEFS.format(1234567, 4000000) + "conjecture a(n): " + BODY
        self.assertEqual(self.check(text, "--up-to", "10"), ("refuted", {"n": "3137415"}, True))

    def test_a_later_counterexample_is_not_called_the_smallest(self):
        text = DEFS.format(1234567, 4000000) + "conjecture a(n): (n xor 77) != 9000000 and " + BODY
        self.assertEqual(self.check(text, "--up-to", "10"), ("refuted", {"n": "3137415"}, True))

    def test_the_engines_agree(self):
        text = DEFS.format(1234, 40000) + "conjecture a(n): " + BODY
        self.assertEqual(self.check(text, "--up-to", "100000", "--effort", "0.2"), ("refuted", {"n": "39058"}, True))


if __name__ == "__main__":
    unittest.main()
