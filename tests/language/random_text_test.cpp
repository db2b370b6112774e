// Seeded random expressions over every operator must read back from their printed text.
#include <gtest/gtest.h>

#include <random>

#include "language/read_back.hpp"
#include "support/read.hpp"

namespace gameproof::language {
namespace {

// In a form, I stands for an integer, B for a truth value, L for a list, and V for one new variable.
const std::vector<std::string> integer_leaves = {"a", "count", "sum", "0", "1", "2", "k", "p"};
const std::vector<std::string> integer_forms = {"-I",
                                                "I + I",
                                                "I - I + I",
                                                "I * I",
                                                "I * I * I",
                                                "I % I",
                                                "floor(I / I)",
                                                "ceil(I / I)",
                                                "pow(I + a, I)",
                                                "2 ^ (I + a)",
                                                "I ^ 2",
                                                "I xor I",
                                                "min(I, I)",
                                                "ctz(I, k)",
                                                "digit(I, I, 3)",
                                                "floor(phi * I)",
                                                "floor(I * phi * I)",
                                                "grundy(I & I)",
                                                "remoteness(I & I)",
                                                "shortest(L)",
                                                "if B then I else I",
                                                "let V = I: V * I",
                                                "let V = B: if V then I else I",
                                                "count V where B: B",
                                                "sum V where V < I: I",
                                                "L[I]",
                                                "len(L)",
                                                "sum(L)",
                                                "I xor xor(L)",
                                                "min(L)",
                                                "max(L) - mex(L)",
                                                "count V in L: B",
                                                "sum V in L where B: V * I",
                                                "let V = L: V[I]",
                                                "grundy(L)"};
const std::vector<std::string> list_leaves = {"[]", "[a]", "s", "r"};
const std::vector<std::string> list_forms = {"[I, I]",
                                             "L ++ L ++ L",
                                             "L + L",
                                             "L - L + L",
                                             "tail(L)",
                                             "sorted(L)",
                                             "[I for V in L]",
                                             "[V + I for V in L where B]",
                                             "[I for V where B]",
                                             "[I for V: int where V < I]",
                                             "if B then L else L",
                                             "let V = L: V ++ L"};
const std::vector<std::string> truth_leaves = {"true", "false", "a < sum", "sum <= count"};
const std::vector<std::string> truth_forms = {"not B",
                                              "B and B",
                                              "B or B or B",
                                              "B implies B",
                                              "B iff B",
                                              "I == I",
                                              "I < I <= I",
                                              "I != I > I",
                                              "I divides I < I",
                                              "I in {I, I}",
                                              "I not in I..I",
                                              "(I, I) in {(I, 1)}",
                                              "even(I)",
                                              "win(I)",
                                              "draw(I)",
                                              "legal(I -> I & I)",
                                              "h.lose(I, I)",
                                              "duel.draw(1, I)",
                                              "duel.legal(I + a, I -> let V = I: V)",
                                              "if B then B else B",
                                              "let V = B: B or V",
                                              "let V = I: V < I",
                                              "legal(let V = I: V -> let V = I: V & I)",
                                              "h.win(let V = I: (V, I))",
                                              "forall V: int: B",
                                              "exists V where B: B",
                                              "L == L",
                                              "L != L == L",
                                              "I in L",
                                              "I not in L",
                                              "forall V in L: B",
                                              "exists V in L where V < I: B",
                                              "forall V: list: B",
                                              "exists V: int list where V == L: B",
                                              "let V = I in L: V",
                                              "lose(L & I)",
                                              "legal(I -> L)",
                                              "row.win(L, I)"};
const std::vector<std::string> target_forms = {"I",
                                               "I & I",
                                               "if B then (I & I) else I",
                                               "if B then I else (I & I)",
                                               "let V = I: V & I",
                                               "(let V = I: V) & I",
                                               "L",
                                               "if B then L else I",
                                               "if B then (let V = I: I & V) else let V = B: if V then I else I"};

class Writer {
 public:
  std::string expand(const std::vector<std::string>& forms, int depth, bool in_rule = false) {
    std::string form = forms[random_() % forms.size()];
    const auto asks_game = [&] {
      return std::ranges::any_of(
          std::initializer_list<const char*>{"grundy", "win", "legal", "lose", "draw", "remoteness", "shortest"},
          [&](const char* word) { return form.find(word) != std::string::npos; });
    };
    while (in_rule && asks_game()) form = forms[random_() % forms.size()];
    const std::string variable = "v" + std::to_string(depth);
    std::string text;
    for (const char c : form) {
      const bool is_leaf = depth == 0 || random_() % 4 == 0;
      if (c == 'I') text += "(" + expand(is_leaf ? integer_leaves : integer_forms, depth - 1, in_rule) + ")";
      if (c == 'B') text += "(" + expand(is_leaf ? truth_leaves : truth_forms, depth - 1, in_rule) + ")";
      if (c == 'L') text += "(" + expand(is_leaf ? list_leaves : list_forms, depth - 1, in_rule) + ")";
      if (c != 'I' && c != 'B' && c != 'L') text += c == 'V' ? variable : std::string(1, c);
    }
    return text;
  }

 private:
  std::mt19937 random_{1};
};

TEST(RandomText, ReadsBackFromItsPrintedForm) {
  Writer writer;
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    std::string text = "const k = 5  given p, s: list where p in s  game h(a, b) {}  game row(l: list, a) {} ";
    text += "game duel(a) { players first, second } ";
    text += "game g(a) { move m(count, sum, r: list) where ";
    text += writer.expand(truth_forms, 2, true) + ": ";
    text += writer.expand(target_forms, 2, true) + " } def f(a, count, sum, r: int list) decreases ";
    text += writer.expand(integer_forms, 2) + ", a: ";
    text += writer.expand(truth_forms, 3);
    EXPECT_EQ(gameproof::testing::read_back_fault(gameproof::testing::read_module(text)), "") << text;
  }
}

}  // namespace
}  // namespace gameproof::language
