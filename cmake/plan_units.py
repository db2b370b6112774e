#!/usr/bin/env python3
"""usage: plan_units.py FOLDER INCLUDE_ROOT SOURCE...

Groups a target's sources into a few units, writes a file for each into FOLDER, and prints their paths as a CMake list.
A unit compiles several times faster than its sources do one by one, since they instantiate the same templates.

Within a unit, a source can see what earlier ones keep to themselves. So no source comes after one whose private
names it mentions. This reads the text, and relies on clang-format's layout.
"""
import json
import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MOST_LINES = 8000  # Larger units gain little, and leave a core idle at the end.

INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
NOT_CODE = re.compile(r"""R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*" | (?<!\w)'(?:\\.|[^'\\\n])+'
                          | //[^\n]* | /\*.*?\*/""", re.DOTALL | re.VERBOSE)
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
UNQUALIFIED_NAME = re.compile(r"(?<![\w.])(?<!->)(?<!::)[A-Za-z_]\w*")
USING_DECLARATION = re.compile(r"^using ([\w:]+)::(\w+);", re.MULTILINE)
# What brings in names that are not sought here, or changes the meaning of any text that follows.
LEAKS_FURTHER_NAMES = re.compile(r"^(using namespace|using enum|enum (?!class)|#define)", re.MULTILINE)
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>;{}]*>")
DECLARED_TYPE = re.compile(r"^(?:class|struct|union|enum class) (\w+)(?![\w:])", re.MULTILINE)
DECLARED_OTHERWISE = re.compile(r"^(?=[A-Za-z\[])(?!TEST|namespace [\w:]* ?\{)[^(={;]*?(?<![\w:])(\w+)(?:[({;\[]| =)",
                                re.MULTILINE)

Import = tuple[str, str]  # A header, and a name that it declares.


def code_in(text: str) -> str:
    return NOT_CODE.sub("", text)


def declared_names(text: str) -> set[str]:
    """Those at namespace scope, where declarations start in the first column."""
    code = code_in(text)
    replaced = 1
    while replaced:
        code, replaced = TEMPLATE_ARGUMENTS.subn("", code)
    return set(DECLARED_TYPE.findall(code) + DECLARED_OTHERWISE.findall(code))


def imported_by(text: str, root: Path) -> set[Import]:
    """What the project's headers declare, as far as the text includes them."""
    headers = [folder / name for name in INCLUDE.findall(text) for folder in (root, root.parent / "src")]
    return set[Import]().union(*(exported_by(header, root) for header in headers))


@cache
def exported_by(header: Path, root: Path) -> set[Import]:
    if not header.is_file():
        return set()
    text = header.read_text(encoding="utf-8")
    return {(str(header), name) for name in declared_names(text)} | imported_by(text, root)


@dataclass(frozen=True)
class Source:
    name: str  # As an #include has it.
    lines: int
    includes: list[str]
    imported: set[Import]
    private: set[str]
    borrowed: set[tuple[str, str]]  # Each `using scope::name`.
    mentioned: set[str]
    leaks_further_names: bool

    def may_precede(self, later: "Source") -> bool:
        own = self.private | {name for _, name in self.borrowed - later.borrowed}
        return not self.leaks_further_names and own.isdisjoint(later.mentioned)

    def clashes_with_headers_of(self, other: "Source") -> bool:
        own = self.private | {name for _, name in self.borrowed}
        return any(name in own for _, name in other.imported - self.imported)


def read_source(path: Path, root: Path) -> Source:
    text = path.read_text(encoding="utf-8")
    code = code_in(text)
    imported = imported_by(text, root)
    unnamed = "".join(UNNAMED_NAMESPACE.findall(text))
    return Source(name=path.relative_to(root).as_posix(),
                  lines=text.count("\n"),
                  includes=INCLUDE.findall(text),
                  imported=imported,
                  private=declared_names(unnamed) | (declared_names(text) - {name for _, name in imported}),
                  borrowed=set(USING_DECLARATION.findall(code)),
                  mentioned=set(UNQUALIFIED_NAME.findall(code)),
                  leaks_further_names=LEAKS_FURTHER_NAMES.search(code) is not None)


def insert(source: Source, unit: list[Source]) -> bool:
    """False if the unit has no place for it."""
    if sum(member.lines for member in [source, *unit]) > MOST_LINES:
        return False
    if any(source.clashes_with_headers_of(member) or member.clashes_with_headers_of(source) for member in unit):
        return False
    place = next((index for index, member in enumerate(unit) if not member.may_precede(source)), len(unit))
    if not all(source.may_precede(member) for member in unit[place:]):
        return False
    unit.insert(place, source)
    return True


def plan(sources: list[Source]) -> list[list[Source]]:
    units: list[list[Source]] = []
    for source in sources:
        if not any(insert(source, unit) for unit in units):
            units.append([source])
    return units


def unit_text(unit: list[Source]) -> str:
    """Headers go first, so that none sees a private name. Paths are relative, so that checkouts share a cache."""
    headers = [header for source in unit for header in source.includes]
    names = [*dict.fromkeys(headers), *(source.name for source in unit)]
    return "".join(f'#include "{name}"\n' for name in names)


def write_units(folder: Path, root: Path, paths: list[Path]) -> list[Path]:
    files = []
    for number, unit in enumerate(plan([read_source(path, root) for path in paths]), 1):
        file = folder / f"unit_{number}.cpp"
        text = unit_text(unit)
        if not file.exists() or file.read_text(encoding="utf-8") != text:  # Otherwise it would be compiled again.
            file.write_text(text, encoding="utf-8")
        files.append(file)
    return files


def main() -> None:
    folder, root, *paths = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    headers = [header for place in (root, root.parent / "src") for header in place.rglob("*.hpp")]
    inputs = {str(path): path.stat().st_mtime_ns for path in [Path(__file__), *paths, *headers]}
    record = folder / "plan.json"
    known = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    if known.get("inputs") != inputs:
        known = {"inputs": inputs, "units": [str(file) for file in write_units(folder, root, sorted(paths))]}
        record.write_text(json.dumps(known), encoding="utf-8")
    print(";".join(known["units"]), end="")


if __name__ == "__main__":
    main()
