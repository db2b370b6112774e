"""cmake/plan_units.py: a source means in its unit what it means alone."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PLANNER = Path(__file__).resolve().parents[2] / "cmake" / "plan_units.py"


def private(declarations):
    return f"namespace {{\n{declarations}\n}}  // namespace\n"


class PlanUnits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.root = self.folder / "src"
        self.root.mkdir()

    def run_planner(self, **files):
        for name, text in files.items():
            (self.root / name.replace("_", ".")).write_text(text)
        done = subprocess.run([sys.executable, PLANNER, self.folder / "units", self.root, *self.root.glob("*.cpp")],
                              capture_output=True, text=True, check=True)
        return [Path(name) for name in done.stdout.split(";")]

    def plan(self, **files):
        return [[line.split('"')[1] for line in unit.read_text().splitlines()] for unit in self.run_planner(**files)]

    def test_unrelated_sources_share_a_unit_with_the_headers_first(self):
        units = self.plan(a_cpp=private("int one() { return 1; }"), b_cpp='#include "b.hpp"\n', b_hpp="int two();\n")
        self.assertEqual(units, [["b.hpp", "a.cpp", "b.cpp"]])

    def test_sources_with_the_same_private_name_are_kept_apart(self):
        for declaration in ["constexpr int limit = 1;", "struct Step {};", "using Row = std::map<int, int>;",
                            "std::function<void(int)> make(int a,\n    int b);", "enum class Kind : int { A };",
                            "template <typename T>\nconst T& first(const T& all) {\n  return all;\n}",
                            "std::vector<int>\nwrapped(int a);", "const char* const names[] = {};"]:
            with self.subTest(declaration):
                self.assertEqual(self.plan(a_cpp=private(declaration), b_cpp=private(declaration)),
                                 [["a.cpp"], ["b.cpp"]])

    def test_a_private_overload_cannot_capture_a_call_in_another_source(self):
        caller = '#include "b.hpp"\nint main() { return size(1); }\n'
        overload = '#include "b.hpp"\n' + private("int size(int) { return 1; }")
        header = "#pragma once\ninline int size(long) { return 0; }\n"
        units = self.run_planner(a_cpp=overload, b_cpp=caller, b_hpp=header)
        self.assertEqual(len(units), 1)
        subprocess.run(["c++", "-I", self.root, "-o", self.folder / "program", *units], check=True)
        self.assertEqual(subprocess.run([self.folder / "program"]).returncode, 0)

    def test_a_header_does_not_meet_a_private_name_of_its_own(self):
        units = self.plan(a_cpp=private("int size(int);"), b_cpp='#include "b.hpp"\n', b_hpp="int size(long);\n")
        self.assertEqual(units, [["a.cpp"], ["b.hpp", "b.cpp"]])

    def test_a_header_does_not_meet_a_borrowed_name_of_its_own(self):
        units = self.plan(a_cpp='#include "a.hpp"\nusing far::Answer;\n', a_hpp="struct Answer {};\n",
                          b_cpp='#include "b.hpp"\n', b_hpp="struct Answer {};\n")
        self.assertEqual(units, [["a.hpp", "a.cpp"], ["b.hpp", "b.cpp"]])

    def test_members_comments_and_strings_part_nothing(self):
        other = 'int b(Row row) { return row.size() + std::size("size"); }  // size\n'
        self.assertEqual(self.plan(a_cpp=private("int size();"), b_cpp=other), [["a.cpp", "b.cpp"]])

    def test_nothing_follows_a_source_that_opens_a_scope_or_defines_a_macro(self):
        for line in ["using enum Op;", "using namespace std;", "#define A 1", "enum { A, B };"]:
            with self.subTest(line):
                self.assertEqual(self.plan(a_cpp=line + "\n", b_cpp="int b();\n"), [["b.cpp", "a.cpp"]])

    def test_a_unit_is_written_again_only_when_its_members_change(self):
        [unit] = self.run_planner(a_cpp="int a();\n")
        written = unit.stat().st_mtime_ns
        self.run_planner(a_cpp="int other();\n")
        self.assertEqual(unit.stat().st_mtime_ns, written)
        self.assertEqual(self.plan(b_cpp="int b();\n"), [["a.cpp", "b.cpp"]])


if __name__ == "__main__":
    unittest.main()
