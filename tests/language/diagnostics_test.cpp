// What the .game reader says about mistakes: where, why, how to mend it, and nothing more.
#include <gtest/gtest.h>

#include "language/mistakes.hpp"

namespace gameproof::language {
namespace {

const std::string heap = "game g(n) { move down: n - 1 }\n";
const std::string pair = "game h(a, b) { move down: (a - 1, b) }\n";

TEST(Diagnostics, HabitsFromOtherLanguagesGetTheRightSpelling) {
  expect_only({
      {"lemma t(n): n > 0 @&& n < 2", "write `and`"},
      {"lemma t(n): n > 0 @|| n < 2", "write `or`"},
      {"lemma t(n): @!even(n)", "write `not`"},
      {"lemma t(n): n @// 2 == 0", "floor(a / b)"},
      {"@// the game's rules\nlemma t: true", "write `#`"},
      {"@/* a\n move */ lemma t: true", "`#`"},
      {"lemma t(n): 2 @** n > 0", "2 ^ n"},
      {"lemma t(n): n @mod 2 == 0", "%"},
      {"lemma t(n): even(n @mod 2)", "%"},
      {"lemma t(n): @mod(n, 2) == 0", "%"},
      {"lemma t(n): 3 @| n", "divides"},
      {"lemma t(n): even(@2n)", "`2 * n`"},
      {"lemma t(n): even(2@(n + 1))", "`*`"},
      {"lemma t(n): even(@n(n + 1))", "`*`"},
      {"lemma t(n): even((n + 1)@(n + 2))", "`*`"},
      {"lemma t(n): n < @1e6", "10 ^ 6"},
      {"lemma t(n): n < @1.5", "not an integer"},
      {"lemma t(n): n < @0x1F", "decimal"},
      {"lemma a: true\n@Lemma t: true", "write `lemma`"},
      {"@theorum t: true", "write `theorem`"},
      {"game g(n) {\n move a: n - 1\n @Move b: n - 2\n}", "write `move`"},
      {"lemma t: true@;", "`;`"},
      {"lemma gr@öße: true", "U+00F6"},
      {"lemma t(n): even @n", "`even(n)`"},
      {"lemma t(n): n == @+1", "remove it"},
      {"game g(n) {\n move a: n - 1\n @b: n - 2\n}", "`move`"},
      {"lemma t: true@.", "full stop"},
      {"lemma t: true @AND true", "write `and`"},
      {"lemma t: true @=> true", "implies"},
      {"lemma t: true @-> true", "implies"},
      {"lemma t: @True", "did you mean `true`"},
      {"lemma t: forall x @in 1..3: x > 0", "where x in"},
      {"lemma t(n: @nat): true", "`int`"},
      {"lemma t(n): n in @(1, 2)", "`{1, 2}`"},
      {"lemma t(n): n in {1@..3}", "range"},
      {"lemma t(n): even(n) @& odd(n)", "`and`"},
      {"lemma t(n): @(n & 1) == 0", "bit_and"},
      {"def f(n) @= n", "def name(variables)"},
      {"game take@-away(n) { move a: n - 1 }\nlemma t: win(1)", "`_`"},
      {"game g(n) { move a: n - 1 @where n > 1 }", "before the `:`"},
      {heap + "lemma t: win(@9,172,016)", "9_172_016"},
      {"const n = @9,172,016\nlemma t: n > 0", "9_172_016"},
      {"lemma t(n) where n < @1,000: true", "1_000"},
      {"lemma t(n): even(n + @1,000)", "1_000"},
  });
  expect_only({{"lemma t(n): max(n, @1,000) > 0", "1_000"}}, Severity::Warning);
  EXPECT_EQ(shown(read_text("lemma t(n): n in {1,2,100} or n in {1, 100} or n in {1,1000}")), "");
}

TEST(Diagnostics, SpellingsThatCouldBeMisreadAreRefused) {
  expect_only({
      {"lemma t(n): @n / 2 == 1", "floor(a / b)"},
      {"lemma t(n): floor(@n + 1 / 2) == 1", "brackets"},
      {"lemma t(a, b): floor(@a / 2 * b) == 1", "brackets"},
      {"lemma t(a): ceil(@a / 2 / 3) == 1", "brackets"},
      {"lemma t(a): @floor(a) == 1", "no division"},
      {"lemma t(a, b): @a ^ b == 0", "`a xor b` or `pow(a, b)`"},
      {"lemma t(a): @a ^ 1 == 0", "xor"},
      {"lemma t: @digit_sum(99) == 18", "base"},
      {"lemma t: true iff true @iff true", "chain"},
      {"lemma t(n): 0 < n @in {1}", "chain"},
      {"game g(n) { move a: if n > 3 then 1 @& 2 else 0 }", "brackets"},
      {"game g(n) { move a: if n > 3 then 1 else 0 @& 2 }", "brackets"},
      {"game g(n) { move a: 1 & @if n > 3 then 1 else 0 }", "brackets"},
  });
}

TEST(Diagnostics, NamesAndTypes) {
  expect_only({
      {heap + "lemma t: @loose(0)", "did you mean `lose`?"},
      {"lemma t(limit): @limt > 0", "did you mean `limit`?"},
      {"lemma t: @f(1) > 0\ndef f(n): n", "above"},
      {heap + "lemma t: @G.win(1)", "did you mean `g`?"},
      {"const k = 1\nlemma t(@k): true", "hide"},
      {"lemma t(n): exists @n: true", "already a variable"},
      {"game g(n) { move a(@n): 0 }", "already a variable"},
      {heap + "const n = 1\ngame h = g with { move b: @n - 2 }", "both a coordinate"},
      {"const k = 1\ndef @k: 2", "already"},
      {"lemma t: true\nfallacy @t: false", "already a claim named `t`, at line 1"},
      {heap + "game h = g with { move @down: 0 }", "already a move"},
      {"lemma t(@position): true", "reserved"},
      {"const k = @k + 1", "its own declaration"},
      {"def f(n) where @f(n) > 0: 1", "its own declaration"},
      {"lemma t(n): @n % 2", "truth value is needed"},
      {"lemma t(n): @even(n) + 1 > 0", "integer is needed"},
      {"lemma t(n): @even(n) == odd(n)", "iff"},
      {"lemma t(n): if n > 0 then true else @1", "both branches"},
      {"def f(n): n == 0 or @f(n - 1) + 1 > 0", "integer is needed"},
      {"lemma t(a, b): @(a, b) == (1, 2)", "(a, b) in"},
      {"lemma t(a, b): (a, b) in {(1, 2), @3}", "2 parts"},
      {"lemma t(a): a in @{}", "empty"},
      {"lemma t: @gcd(1) == 1", "takes 2 arguments"},
      {"def f(a, b): a\nlemma t: @f(1) == 1", "`f(a, b)`"},
      {"lemma t(n): ctz(8, @n) == 1", "constant"},
      {"const b = 3\nlemma t: is_power(8, @b - 2)", "at least 2"},
  });
}

TEST(Diagnostics, Let) {
  expect_only({
      {"lemma t(n): let @n = 1: n > 0", "already a variable"},
      {"lemma t: let d = 1: let @d = 2: d > 0", "already a variable"},
      {"lemma t: let d = 1: d > 0 and exists @d: true", "already a variable"},
      {"const d = 1\nlemma t: let @d = 2: d > 0", "hide"},
      {"lemma t: let d = @d + 1: d > 0", "unknown name `d`"},
      {"lemma t: (let d = 1: d > 0) and @d > 0", "unknown name `d`"},
      {"lemma t: let d = @nope: d > 0 and not d", "unknown name `nope`"},
      {"lemma t: let d @1: d > 0", "`let name = value: body`"},
      {"lemma t: let d@: int = 1: d > 0", "expected `=`"},
      {"lemma t: let d @== 1: d > 0", "expected `=`"},
      {"lemma t: let d @:= 1: d > 0", "`let`"},
      {"lemma t(n):\n  let d = n\n  @let e = d:\n  let f = e: f > 0", "expected `:`"},
      {"lemma t(n): let d = n@\nlemma u: true", "expected `:`"},
      {"lemma t(n): let d = n + 1 @in d > 0", "not `in`"},
      {"lemma t(n): let p = n > 1 @in p", "not `in`"},
      {"lemma t(n): let d = n @in d in 1..3", "not `in`"},
      {"lemma t: let a = 1@, b = 2: a < b", "its own `let`"},
      {"lemma t: let f@(x) = x: f(1) > 0", "`def`"},
      {"lemma t: let @position = 1: true", "reserved"},
      {"lemma t: let p = true: @p + 1 > 0", "integer is needed"},
      {"lemma t: let d = 1: d > 0 and @d", "truth value is needed"},
      {"lemma t: let p = true: @p == p", "iff"},
      {"lemma t(n): let d = n: ctz(8, @d) + ctz(n) > 0", "constant"},
      {"lemma t(n): let d = ctz(8, @n): d + d > 0", "constant"},
      {"lemma t: let e = 9 ^ 9: @9 ^ e > 0", "too large"},
      {"lemma t(n): floor(@let d = 2: n / d) > 0", "one division"},
      {"lemma t: true\n@let k = 3", "write `const`"},
      {heap + "lemma t: let p = @(1, 2): win(p)", "tuple"},
      {"game g(n) { move a(i): 1 & @let j = i: j & j }", "before the first heap"},
      {heap + "game h(n) { move a where let p = @g.win(n): p: 0 }", "rules"},
  });
  expect_only({{"lemma t(n): let @d = n + 1: n > 0", "never used"}}, Severity::Warning);
}

TEST(Diagnostics, ListsInTheWayOfOtherLanguages) {
  expect_only({
      {"lemma t(h: list): h[1@:] == h", "`tail(h)`"},
      {"lemma t(h: list): h[@:1] == h", "sliced"},
      {"lemma t(h: list): h[0@..1] == h", "sliced"},
      {"lemma t(h: list, n): h == @[0] * n", "[0 for i where i < n]"},
      {"lemma t(a, b): @[a + b] * 2 > 0", "do not group"},
      {"lemma t(h: list): h.@len > 0", "`len(h)`"},
      {"lemma t(h: list): @length(h) > 0", "`len(h)`"},
      {"lemma t(h: list): @sort(h) == h", "`sorted(h)`"},
      {"lemma t(h: list): len @h > 0", "`len(h)`"},
      {"lemma t(h: list): @for x in h: x > 0", "`forall x in h: p`"},
      {"lemma t(h: list): sum(x @for x in h) > 0", "square brackets"},
      {"lemma t(h: list): h == [x for x in h @if x > 0]", "`where`"},
      {"lemma t(h: list): h == [x for x in h @for y in h]", "one variable"},
      {"lemma t(h: list): h == [i for i, @j where i < j < 3]", "one variable"},
      {"lemma t(h: list): h == [i for i@]", "`in` or `where`"},
      {"lemma t(h: list): h == [i for i @in 1..3]", "where i in"},
      {"lemma t(h: list): h == [i for i in @range(3)]", "[i for i where i < n]"},
      {"lemma t(h: list): h == [1@..3]", "[i for i where i in 1..9]"},
      {"lemma t(h: list): h == [1 @2]", "comma"},
      {"lemma t(h: list): h == [1, 2,@]", "remove the comma"},
      {"lemma t(h: list): h == @[1, 2\nlemma u: true", "never closed"},
      {"lemma t(h: list): h == [1, 2]@]", "closes nothing"},
      {"lemma t(h: list): h == @{1, 2}", "[1, 2]"},
      {"lemma t(h: list, x): h == x @:: h", "[x] ++ r"},
      {"lemma t(h: list): forall x, y @in h: x == y", "forall x in h: forall y in h"},
      {"lemma t(h: list): forall x in h@, y in h: x == y", "nest them"},
      {"lemma t(h: list): forall x @in {1, 2}: x in h", "where x in"},
      {"lemma t(h: @List): true", "`list`"},
      {"lemma t(h: @list[int]): true", "`int list`"},
      {"lemma t(h: @list of int): true", "`int list`"},
      {"lemma t(h: @[int]): true", "`int list`"},
      {"lemma t: forall h: @List: true", "`list`"},
      {"lemma t(a, b): @xor(a, b) == 0", "`a xor b`"},
      {"lemma t(a, b): @mex(a, b) == 0", "mex([a, b])"},
      {heap + "game l(h: list) {\n move m(x, r: list) where h == [x] ++ r\n  @[x - 1] ++ r\n}", "`:`"},
  });
  expect_only({{"lemma t: len([@1,000]) == 2", "1_000"}, {"lemma t(h: list): h[@-1] > 0", "h[len(h) - 1]"}},
              Severity::Warning);
  EXPECT_EQ(shown(read_text("lemma t: len([100,200,300]) == 3")), "");
}

TEST(Diagnostics, ListsAndIntegersDoNotMix) {
  const std::string row = "game r(h: list) { move drop where len(h) > 0: tail(h) }\n";
  expect_only({
      {"lemma t: len([@[1], [2]]) == 2", "do not nest"},
      {"lemma t(h: list): h == [@h for x in h]", "do not nest"},
      {"lemma t(h: list): @h[0][1] > 0", "do not nest"},
      {"lemma t(h: list): @h in h", "do not nest"},
      {"lemma t: len(@3) == 1", "`[n]`"},
      {"lemma t(h): len(@h) == 1", "`h: list`"},
      {"lemma t(h): @h[0] == 1", "`h: list`"},
      {"lemma t(h): forall x in @h: x > 0", "`h: list`"},
      {"lemma t(n): n in @3", "a set such as"},
      {"lemma t(h: list): even(@h)", "`sum(h)`"},
      {"lemma t(h: list): max(@h, 1) > 0", "integer is needed"},
      {"lemma t(h: list): @h", "truth value is needed"},
      {"lemma t(h: list): h == @0", "list is needed"},
      {"lemma t(h: list): @h < h", "not lists"},
      {"lemma t(h: list): @h >= 1", "forall x in h"},
      {"lemma t(h: list): h + @1 == h", "[x + 1 for x in h]"},
      {"lemma t(h: list, x): h ++ @x == h", "`[x]`"},
      {"lemma t(h: list): (sum x in h: @x > 0) > 0", "integer is needed"},
      {"lemma t(h: list): forall x in [@x]: true", "unknown name"},
      {"lemma t(h: list): len(if true then h else @0) > 0", "a list"},
      {"lemma t: @nope == [1]", "unknown name"},
      {"def f(h: list): len(h)\nlemma t: f(@1) > 0", "list is needed"},
      {"def f(h: list): if len(h) == 0 then 0 else f(@h[0])", "list is needed"},
      {"automaton @a(h: list) { base 2  state 0 = true: 0 -> 0 }", "not lists"},
      {heap + "lemma t(h: list): position(@h)", "one position"},
      {pair + "lemma t: win(@[1, 2])", "2 coordinates"},
      {row + "lemma t: win(@1, 2)", "`[a, b]`"},
      {row + "lemma t: win(@1 & 2)", "played on a list"},
      {row + "lemma t: win(@1)", "list is needed"},
      {"game g(n) { misere }\nlemma t: @grundy([1]) == 0", "grundy"},
  });
}

TEST(Diagnostics, Givens) {
  expect_only({
      {"given k @= 3\nlemma t: k > 0", "--set k="},
      {"given k @>= 1", "given k where k >= 1"},
      {"given a @b", "given a, b"},
      {"given k @in 1..3", "where k in"},
      {"given @(a, b)", "no brackets"},
      {"given k: @nat", "`int`"},
      {"given k where k >= 1@: true", "no body"},
      {"given k where @k", "truth value"},
      {"given @move", "reserved"},
      {"given k, @k", "already"},
      {"@Given k\nlemma t: k > 0", "write `given`"},
      {"@param k\nlemma t: k > 0", "write `given`"},
      {"given k\nlemma t(@k): k > 0", "hide the given"},
      {"given k\nlemma t(n): ctz(n + 1, @k) > 0", "--set k=2"},
      {"given k\nconst b = k + 2\nlemma t(n): ctz(n + 1, @b) > 0", "`k` is left open"},
      {"game g(n) {\n  @given k\n  move a: n - k\n}\nlemma t: win(1)", "above the game"},
      {heap + "given k where @win(k)", "`given`"},
      {heap + "def w(n): win(n)\ngiven k where @w(k)", "asks about a game"},
  });
}

TEST(Diagnostics, RulesAboutGames) {
  expect_only({
      {"lemma t: @win(1)", "there is none"},
      {"game @g { }", "coordinate"},
      {"game g(a, b) { move down: @a - 1 }", "2 coordinates"},
      {pair + "lemma t: win(@1 & 2)", "one coordinate"},
      {heap + "lemma t: position(@1 & 2)", "one position"},
      {heap + "game h(n) { move a where @g.win(n): 0 }", "rules"},
      {heap + "def w(n): win(n)\ndef v(n): w(n)\ngame h(n) { ends when @v(n) }", "asks about a game"},
      {heap + "game h = g with { misere }\nlemma t: @grundy(1) == 0", "grundy"},
      {"game g(n) { decreases n @decreases n }", "only one"},
      {heap + "@move up: n + 1", "outside a game"},
      {"game g(n) @{\n move a: n - 1\nlemma t: win(1)", "never closed"},
      {"game g(n) {\n move a: @(n - 1\n}\nlemma t: win(1)", "never closed"},
      {"game g(n) {\n move a: n -@\n move b: 0\n}", "expected an expression"},
      {"@# nothing\n", "empty"},
  });
}

TEST(Diagnostics, AutomataAreValidated) {
  const std::string open = "automaton f(n) { base 2 ";
  expect_only({
      {open + "state 0 = true: 0 -> 0, @0 -> 0 }", "already has an edge"},
      {open + "state 0 = true: 0 -> 0, @2 -> 0 }", "not a digit"},
      {open + "state 0 = true: 0 -> 0, 1 -> @1 }", "no state 1"},
      {open + "state 0 = true: @(0, 0) -> 0 }", "2 digits"},
      {open + "@state 0 = true: 0 -> 1 state 1 = true }", "leading zeros"},
      {open + "state 0 = true: 0 -> 0 state @2 = true }", "`state 1`"},
      {open + "state 0 = true: 0 -> 0 state 1 = @3 }", "mix"},
      {open + "state 0 = @9223372036854775808: 0 -> 0 }", "too large"},
      {"automaton f(n) { base @1 state 0 = true: 0 -> 0 }", "base 1"},
      {"automaton f(n) { base recurrence(@0, 1) state 0 = true: 0 -> 0 }", "p = 0"},
      {"automaton f(n) { base recurrence(@101, 1) state 0 = true: 0 -> 0 }", "p = 101"},
      {"automaton f(n) { base recurrence(2, @3) state 0 = true: 0 -> 0 }", "q = 3"},
      {"automaton f(n) { base recurrence(2, @0) state 0 = true: 0 -> 0 }", "q = 0"},
      {"automaton f(n) { base recurrence(2, -@1) state 0 = true: 0 -> 0 }", "q = -1"},
      {"automaton f(n) { base recurrence(2, @q) state 0 = true: 0 -> 0 }", "a number"},
      {"automaton f(n) { base recurrence(2, 1) state 0 = true: 0 -> 0, @3 -> 0 }", "not a digit"},
      {"automaton f(@n: int) { base 2 state 0 = true: 0 -> 0 }", "negative"},
  });
}

TEST(Diagnostics, EachMistakeIsReportedOnceAndItsUsesAreNot) {
  const Document document = read_text(R"(def broken(n): n +
game g(n) {
  move one: n - * 1
  move two: m - 2
  move fine where broken(n) > 0: n - 3
}
lemma uses_them: win(broken(1))
game h(a b) { move x: a }
lemma about_h: win(1, 2) and g.lose(1, 2)
lemma two(n): evn(n) or n
)");
  std::vector<std::uint32_t> lines;
  lines.reserve(document.diagnostics.size());
  for (const Diagnostic& diagnostic : document.diagnostics) lines.push_back(diagnostic.span.line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{1, 3, 4, 8, 9, 10, 10})) << shown(document);
}

TEST(Diagnostics, AreShownWithACaretUnderTheCharacters) {
  EXPECT_EQ(shown(read_text("lemma t(n):\n\tn ≥ 1 ⇒ evn(n)")),
            "f:2:10: error: unknown function `evn`\n"
            " 2 | \tn ≥ 1 ⇒ evn(n)\n"
            "   | \t        ^~~\n"
            "   = help: did you mean `even`?\n");
  const std::string long_line = shown(read_text("lemma t:" + std::string(5000, ' ') + "nope # \033[2J"));
  EXPECT_LT(long_line.size(), 500U);
  EXPECT_NE(long_line.find("nope #"), std::string::npos);
  EXPECT_EQ(long_line.find('\033'), std::string::npos);
}

TEST(Diagnostics, ShowNoControlCharacterRaw) {
  const Diagnostic diagnostic = {Severity::Warning, {1, 5, 2}, "one\ntwo", "\033[2J"};
  EXPECT_EQ(render(diagnostic, "a\nlemma t: proved\r\xFF", "\033\xE9\t x\u202E y\nnext"),
            "a\\nlemma t: proved\\r\\xff:1:5: warning: one\\ntwo\n"
            " 1 | \\x1b\\xe9\t x\\u202e y\n"
            "   |         \t ^~~~~~~\n"
            "   = help: \\x1b[2J\n");
  EXPECT_NE(shown(read_text("lemma t: nope # \u202E")).find("nope # \\u202e\n"), std::string::npos);
}

TEST(Diagnostics, EachOfManyIsShownFromTheTextAroundIt) {
  constexpr std::uint32_t many = 10'000;
  constexpr std::uint32_t item_width = 8;
  for (const char separator : {' ', '\n'}) {
    std::string text;
    std::vector<Diagnostic> warnings;
    for (std::uint32_t i = 0; i < many; ++i) {
      text += "é≤" + std::to_string(many + i) + separator;
      const Span span = separator == ' ' ? Span{1, i * item_width + 3, 5} : Span{i + 1, 3, 5};
      warnings.push_back({Severity::Warning, span, "cause", "mend"});
    }
    const DiagnosticRenderer renderer("f", text);
    for (std::uint32_t i = 0; i < many; ++i) {
      const std::string one = renderer.render(warnings[i]);
      ASSERT_LT(one.size(), 400U);
      ASSERT_NE(one.find("é≤" + std::to_string(many + i)), std::string::npos) << one;
      ASSERT_NE(one.find(" ^~~~~\n"), std::string::npos) << one;
    }
    // Whatever counted lines or columns from the start of the text would now lose its place.
    const std::string last = renderer.render(warnings.back());
    std::fill(text.begin(), text.end() - 1000, '\n');
    EXPECT_EQ(renderer.render(warnings.back()), last);
  }
}

}  // namespace
}  // namespace gameproof::language
