"""The comparison with the release can fail, and allows what a later release may change."""
import copy
import json
import subprocess
import sys
import unittest

import promises

RECORDED = {"exit_code": 1, "json": [{"claims": [{"verdict": "refuted", "smallest": True, "seconds": "<number>",
                                                  "counterexample": {"n": "2"}, "reason": None, "notes": "<list>"}],
                                      "warnings": [{"line": 5, "message": "<string>"}]}]}
ACTUAL = {"exit_code": 1, "json": [{"claims": [{"verdict": "refuted", "smallest": True, "seconds": 0.25, "new": 1,
                                                "counterexample": {"n": "2"}, "reason": None, "notes": ["any"]}],
                                    "warnings": [{"line": 1, "message": "new"}, {"line": 5, "message": "any"}]}]}


def breaches_after(change):
    actual = copy.deepcopy(ACTUAL)
    change(actual["json"][0])
    return list(promises.breaches(RECORDED, actual, "result"))


class Comparison(unittest.TestCase):
    def test_fields_and_warnings_may_be_added(self):
        self.assertEqual(breaches_after(lambda report: None), [])

    def test_no_value_or_type_may_change(self):
        for field, value in [("verdict", "bounded"), ("smallest", 1), ("seconds", "0.25"), ("seconds", None),
                             ("counterexample", {"n": 2}), ("counterexample", None), ("reason", ""), ("notes", "")]:
            with self.subTest(field=field, value=value):
                self.assertEqual(len(breaches_after(lambda report: report["claims"][0].update({field: value}))), 1)

    def test_nothing_may_be_lost(self):
        self.assertTrue(breaches_after(lambda report: report["claims"][0].pop("reason")))
        self.assertTrue(breaches_after(lambda report: report["claims"].pop()))
        self.assertTrue(breaches_after(lambda report: report["warnings"].pop()))

    def test_a_program_that_does_nothing_breaks_every_promise(self):
        done = subprocess.run([sys.executable, "-B", promises.__file__, "--gameproof", "/bin/false"],
                              stdout=subprocess.PIPE, encoding="utf-8")
        self.assertEqual(done.returncode, 1)
        for line in json.loads(promises.RECORD.read_text(encoding="utf-8")):
            self.assertIn(f"{line}: result", done.stdout)


if __name__ == "__main__":
    unittest.main()
