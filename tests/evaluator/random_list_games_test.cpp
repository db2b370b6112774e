// Seeded random list games. Mode::Fast sorts lists and runs compiled rules, and is held against Mode::Plain, which does
// neither. Both rest on the quick argument that a game is well-formed, so that is held against playing every option.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "evaluator/evaluator.hpp"
#include "evaluator/random_text.hpp"
#include "evaluator/rules/order.hpp"
#include "evaluator/soak.hpp"
#include "support/read.hpp"

namespace gameproof::evaluator {
namespace {

using testing::RandomText;
using Names = RandomText::Names;

struct MoveForm {
  std::string start;
  Names guards;
  Names targets;
};

const std::vector<MoveForm>& move_forms() {
  static const std::vector<MoveForm> forms = {
      {"(l: list, x, r: list, k) where h == l ++ [x] ++ r and 1 <= k <= x",
       {"k in {1, 3}", "k in h", "x == max(h)", "x == min(h)", "k <= len(l) + 1", "k <= sum(l ++ r)", "x not in l ++ r",
        "(forall y in l: y < x)", "k divides x", "x >= max(r)", "2 * k >= x", "k != mex(h)", "6 % (x - k) == 0"},
       {"l ++ [x - k] ++ r", "l ++ [x - k] ++ r", "r ++ l ++ [x - k]", "l ++ [k - 1, x - k] ++ r", "[x - k] ++ r",
        "sorted(l ++ [x - k] ++ r)", "if k == x then l ++ r else l ++ [x - k] ++ r", "trim(l ++ [x - k] ++ r)",
        "l ++ [x - 2 * k] ++ r", "l ++ [k] ++ r"}},
      {"(l: list, x, y, r: list) where h == l ++ [x, y] ++ r",
       {"x > y", "x == y", "x != y", "odd(x + y)", "l == []", "r[0] != y", "len(r) == len(l)"},
       {"l ++ [x + y] ++ r", "l ++ [x - 1, y + 1] ++ r", "l ++ [x + 1, y - 1] ++ r", "l ++ [y, x] ++ r", "r ++ l",
        "l ++ [max(x - 2, 0), y] ++ r", "l ++ [x * 2 ^ 62 % 3] ++ r"}},
      {"(l: list, x, c: list, r: list) where l ++ [x] ++ c ++ [x] ++ r == h",
       {"x >= 1", "c != []"},
       {"l ++ c ++ r", "c"}},
      {"(l: list, r: list) where h == l ++ [1] ++ r",
       {"sum(l) <= sum(r)", "len(h) != 2"},
       {"l ++ r", "l ++ [0, 0] ++ r"}},
      {"(l: list, x) where h == l ++ [x] ++ l", {"x <= 2"}, {"l", "l ++ l"}},
      {"(l: list, x, r: list, a: list, y, b: list) where h == l ++ [x] ++ r and l ++ r == a ++ [y] ++ b",
       {"x < y", "x == y", "a == l"},
       {"a ++ [abs(x - y)] ++ b", "[x - 1, y - 1] ++ a ++ b"}},
      {"(d: list) where len(d) == len(h) and sum(d) >= 1",
       {"max(d) == 1", "0 in d", "(count x in d: x >= 1) <= 2", "d[0] == 0", "d != h", "xor(d) != 0"},
       {"h - d", "sorted(h - d)", "tail(h - d)"}},
      {"(k) where 1 <= k <= 2",
       {"len(h) >= 1", "k in h", "(exists x in h: x > k)", "(sum x in h: x * x) > k", "total(h) > k"},
       {"[x - k for x in h]", "[x - k for x in h where x >= k]", "tail(h)", "[h[i] for i where k <= i < len(h)]"}},
  };
  return forms;
}

/// The first form is the likeliest.
std::string random_moves(RandomText& random, const std::vector<MoveForm>& forms) {
  std::string text;
  for (unsigned moves = 1 + random.below(2); moves > 0; --moves) {
    const MoveForm& form = forms[random.below(3) == 0 ? 0 : random.below(forms.size())];
    text += "  move m" + std::to_string(moves) + form.start;
    for (unsigned guards = random.below(3); guards > 0; --guards) text += " and " + random.pick(form.guards);
    text += ": " + random.pick(form.targets) + "\n";
  }
  return text;
}

std::string random_game(unsigned seed) {
  RandomText random(seed, false);
  std::string text =
      "def trim(u: int list): [x for x in u where x != 0]\n"
      "def total(u: list): if u == [] then 0 else u[0] + total(tail(u))\ngame g(h: list)";
  if (random.below(3) == 0) {
    text += " where " + random.pick({"(forall x in h: x >= 1)", "len(h) != 1", "sum(h) != 3", "h == sorted(h)",
                                     "(forall i where i + 1 < len(h): h[i] != h[i + 1])"});
  }
  text += random.below(4) == 0 ? " {\n  misere\n" : " {\n";
  if (random.below(4) == 0)
    text += "  ends when " + random.pick({"h == []", "len(h) <= 1", "h == [1, 2]", "3 in h"}) + "\n";
  return text + random_moves(random, move_forms()) + "}";
}

/// A list that may hold negative numbers, a second list, and a number.
std::string random_wide_game(unsigned seed) {
  static const std::vector<MoveForm> forms = {
      {"(l: int list, x: int, r: int list, k) where h == l ++ [x] ++ r and 1 <= k <= abs(x)",
       {"k <= n", "k in s", "k not in s", "x > 0", "k >= n - 1", "len(s) <= 4", "xor(h) != k", "s[0] != k"},
       {"(l ++ [x - k] ++ r, s, n)", "(l ++ r, s ++ [k], 2 * k)", "(l ++ [abs(x) - k] ++ r, s, k)", "(l ++ r, l, n)",
        "(l ++ r, s, len(l))", "(r, [x], n - 1)", "(l ++ r, sorted(l ++ r), n)"}},
      {"(l: list, x, r: list) where h == l ++ [x] ++ r",
       {"x == n", "x in s"},
       {"(l ++ r, s, x)", "(l ++ r, [x] ++ s, n)"}},
      {"(l: list, x, r: list) where s == l ++ [x] ++ r",
       {"x <= n", "x in h", "x >= sum(h)", "len(l) < len(h)"},
       {"(h, l ++ r, n)", "(h, l ++ r, n - x)", "(h, l ++ [x - 1] ++ r, x)", "(l, r, n)", "(h ++ [-x], l ++ r, n)"}},
      {"(k: int) where k in h", {"k != 0", "k >= 1", "k <= n"}, {"(h, s, n - k)", "(h, s, n - abs(k) - 1)"}},
      {"(d: list) where len(d) == len(s) and sum(d) == 1",
       {"n >= 1", "len(h) == len(s)"},
       {"(h, s - d, n)", "(h + d, s - d, n)"}},
      {"(i, j) where 1 <= i + 2 * j <= n", {"i == j", "j <= len(s)"}, {"(h, s, n - i - j)", "(h, [i, j], n - 1)"}},
  };
  RandomText random(seed, false);
  return "game g(h: int list, s: list, n)" + random.pick({"", "", " where n <= 4", " where 2 not in h"}) +
         random.pick({" {\n", " {\n", " {\n  misere\n", " {\n  ends when n == 1\n"}) + random_moves(random, forms) +
         "}";
}

Values random_position(RandomText& random, const Game& game) {
  Values position;
  for (const Variable& coordinate : game.variables) {
    const int least = coordinate.is_signed && random.below(2) == 0 ? -1 : 0;
    Values members(random.below(game.variables.size() == 1 ? 5 : 4));
    for (Integer& member : members) member = least + static_cast<int>(random.below(4));
    position.push_back(coordinate.is_list ? List(std::move(members)).boxed() : Integer(random.below(5)));
  }
  return position;
}

/// Where several faults lie below a position, the modes may name different ones. Empty at a limit.
std::optional<std::string> outcome(Evaluator& evaluator, ValueKind kind, const Values& position) {
  Budget budget(60 * work_per_millisecond);
  try {
    return within_limits([&] { return evaluator.value(0, kind, position, budget).to_string(); }).value;
  } catch (const RuleFault&) {
    return "a fault";
  }
}

TEST(RandomListGames, FastAgreesWithPlain) {
  std::map<std::string, std::size_t> seen;
  for (unsigned seed = 0; seed < cases(300); ++seed) {
    const std::string text = seed % 3 == 0 ? random_wide_game(seed) : random_game(seed);
    SCOPED_TRACE(text);
    const Module module = testing::read_module(text);
    Evaluator fast(module, Mode::Fast);
    Evaluator plain(module, Mode::Plain);
    Budget budget;
    const bool is_well_formed = fast.is_evidently_well_formed(0, budget);
    seen["sorted"] += order_free_coordinates({module, &budget}, module.games[0]).size();
    seen["well-formed"] += is_well_formed ? 1 : 0;
    RandomText random(seed, false);
    for (int round = 0; round < 8; ++round) {
      const Values position = random_position(random, module.games[0]);
      if (!plain.is_position(0, position, budget)) continue;
      // Grundy values need every option, whatever is thought of the game.
      const ValueKind kind = round % 2 == 0 && !module.games[0].is_misere ? ValueKind::Grundy : ValueKind::Outcome;
      const std::optional<std::string> expected = outcome(plain, kind, position);
      const std::optional<std::string> found = outcome(fast, kind, position);
      if (!expected || !found) break;
      ASSERT_EQ(*found, *expected) << to_string(position);
      ASSERT_FALSE(is_well_formed && *expected == "a fault") << to_string(position);
      ++seen[*expected];
    }
  }
  for (const char* kind : {"sorted", "well-formed", "a fault", "0", "1", "2"}) EXPECT_GT(seen[kind], cases(10)) << kind;
}

/// The same heaps as a list game, in which a move replaces one member.
TEST(RandomListGames, MisereHeapsAgreeWithTheirListGame) {
  unsigned losses = 0;
  for (unsigned seed = 0; seed < cases(25); ++seed) {
    RandomText random(seed, false);
    const std::string guard =
        "1 <= k <= 3 and i <= n and " + random.pick({"k != 2", "k == 2", "odd(i)", "i != k", "i == 0"});
    const std::string parts = random.pick({"i, n - k - i", "n - k", "i, i, n - k - 2 * i"});
    const std::string text = fmt::format(R"(
        game heaps(n) {{ misere move m(i, k) where {0}: [{1}] }}
        game row(h: list) {{
          misere
          move m(l: list, n, r: list, i, k) where h == l ++ [n] ++ r and {0}: l ++ [x for x in [{1}] where x != 0] ++ r
        }})",
                                         guard, parts);
    SCOPED_TRACE(text);
    const Module module = testing::read_module(text);
    Evaluator evaluator(module);
    Budget budget;
    for (int round = 0; round < 12; ++round) {
      Values heaps(random.below(4));
      for (Integer& heap : heaps) heap = random.below(7);
      const bool wins = evaluator.wins(0, heaps, budget);
      ASSERT_EQ(wins, evaluator.wins(1, {List(heaps).boxed()}, budget)) << to_string(heaps);
      losses += wins ? 0 : 1;
    }
  }
  EXPECT_GT(losses, cases(25));
}

}  // namespace
}  // namespace gameproof::evaluator
