// Seeded random expressions and games, as text.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace gameproof::testing {

class RandomText {
 public:
  using Names = std::vector<std::string>;

  /// With `has_edges`, constants also come from the edges of the machine word.
  RandomText(unsigned seed, bool has_edges) : random_(seed), has_edges_(has_edges) {}

  /// Whatever terms and conditions may call.
  static constexpr const char* definitions =
      "def half(u) where u != 3: floor(u / 2)\n"
      "def near(u, v: int): (u >= 2 and v == u - 1) or (u in {2, 3} and v == 0)\n"
      "def steps(u): if u == 0 then 0 else 1 + steps(floor(u / 3))\n";

  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
  std::string pick(const Names& choices) { return choices[below(choices.size())]; }
  std::string small() { return std::to_string(below(7)); }

  std::string number() {
    if (!has_edges_ || below(2) == 0) return below(6) == 0 ? "(-" + small() + ")" : small();
    const std::string edge =
        pick({"2 ^ 63", "-(2 ^ 63)", "2 ^ 62", "-(2 ^ 62)", "2 ^ 64", "2 ^ 32", "2 ^ 52", "2 ^ 30", "3037000499"});
    return "(" + edge + pick({"", " - 1", " + 1", " - 3"}) + ")";
  }

  std::string term(const Names& names, int depth) {
    if (depth <= 0) return below(3) == 0 ? number() : pick(names);
    return fill(pick({"T",
                      "(T + T)",
                      "(T + T + N)",
                      "(T - T)",
                      "(T - N)",
                      "(T * T)",
                      "(N * T)",
                      "(V * V)",
                      "(-T)",
                      "(T % T)",
                      "(T % P)",
                      "floor(T / T)",
                      "floor(T / P)",
                      "ceil(T / P)",
                      "ceil(T / T)",
                      "(T ^ 2)",
                      "(T ^ 3)",
                      "pow(P, min(T, 70))",
                      "pow(T, min(T, 5))",
                      "abs(T)",
                      "min(T, T)",
                      "max(T, T, T)",
                      "isqrt(T)",
                      "gcd(T, T)",
                      "(T xor T)",
                      "bit_and(T, T)",
                      "bit_or(T, T)",
                      "popcount(T)",
                      "bit_length(T)",
                      "ctz(T)",
                      "ctz(T, P)",
                      "digit(T, T, P)",
                      "digit_sum(T, P)",
                      "digit_count(T, P)",
                      "floor(phi * T)",
                      "fib(min(T, 99))",
                      "least_fib(T)",
                      "(if C then T else T)",
                      "half(T)",
                      "steps(T)"}),
                names, depth);
  }

  std::string condition(const Names& names, int depth) {
    if (depth <= 0) return fill(pick({"V <= T", "V > T", "V == T", "V != T", "even(V)", "V in {N, N, N}"}), names, 1);
    return fill(pick({"T < T",
                      "T <= T",
                      "T == T",
                      "T != T",
                      "T > T",
                      "T >= N",
                      "V <= T",
                      "T == N",
                      "T divides T",
                      "V divides T",
                      "T % V == 0",
                      "T in {T, T}",
                      "T in {N, N, N}",
                      "T in T..T",
                      "T not in N..N",
                      "(T, T) in {(N, N), (V, N)}",
                      "even(T)",
                      "odd(T)",
                      "is_prime(min(T, 2 ^ 64))",
                      "is_power(T, P)",
                      "near(T, T)",
                      "(not C)",
                      "(C and C)",
                      "(C and C)",
                      "(C or C)",
                      "(C or C)",
                      "(C implies C)",
                      "(C iff C)",
                      "(if C then C else C)",
                      "Q"}),
                names, depth);
  }

  /// In `form`, T is a term, C a condition, Q a quantifier, V a name, N a number and P a small number from 2 on.
  std::string fill(const std::string& form, const Names& names, int depth) {
    std::string text;
    for (const char letter : form) {
      switch (letter) {
        case 'T': text += term(names, depth - 1 - static_cast<int>(below(2))); break;
        case 'C': text += condition(names, depth - 1); break;
        case 'Q': text += quantifier(names, depth - 1); break;
        case 'V': text += pick(names); break;
        case 'N': text += number(); break;
        case 'P': text += std::to_string(2 + below(4)); break;
        default: text += letter;
      }
    }
    return text;
  }

  /// Mostly sound, but now and then with a cycle or an undefined rule.
  std::string game(bool has_two_heaps) {
    const Names coordinates = has_two_heaps ? Names{"a", "b"} : Names{"a"};
    const bool splits = !has_two_heaps && below(4) == 0;
    std::string text = has_two_heaps ? "game g(a, b)" : "game g(a)";
    if (below(3) == 0)
      text += fill(pick({" where V >= 1", " where V != P", " where V <= 9", " where V <= V + P"}), coordinates, 1);
    text += " {\n";
    if (!splits && below(4) == 0) text += "  misere\n";
    if (below(3) == 0) text += "  ends when " + condition(coordinates, 0) + "\n";
    for (unsigned move = 0, moves = 1 + below(3); move < moves; ++move) {
      text += "  move m" + std::to_string(move) + rest_of_move(coordinates, splits) + "\n";
    }
    return text + "}\n";
  }

 private:
  std::string quantifier(Names names, int depth) {
    const std::string name = "q" + std::to_string(names.size());
    const std::string last = "min(" + term(names, depth - 1) + ", 5)";
    names.push_back(name);
    const std::string head = name + pick({" where ", ": int where -3 <= "}) + name + " <= " + last;
    const std::string where = below(2) == 0 ? head : head + " and " + condition(names, depth - 1);
    if (below(4) == 0) return "(sum " + where + ": " + term(names, depth) + ") <= " + small();
    if (below(3) == 0) return "(count " + where + ": " + condition(names, depth) + ") >= 2";
    return pick({"(forall ", "(exists "}) + where + ": " + condition(names, depth) + ")";
  }

  std::string rest_of_move(Names names, bool splits) {
    const bool has_two_heaps = names.size() == 2;
    if (below(3) == 0) {
      const std::string first =
          pick({"a - P", "a - 1", "floor(a / P)", "ceil(a / P)", "isqrt(a)", "a - 1 - a % P", "a - 1 - abs(T)",
                "a - popcount(a)", "if C then a - 1 else a - P", "min(a + 1, 12)"});
      return fill(
          pick({" where a >= 2", " where a >= 2 and C"}) + ": " + (has_two_heaps ? "(" + first + ", V)" : first), names,
          2);
    }
    names.emplace_back("k");
    std::string head =
        pick({"(k) where k >= 1", "(k) where 1 <= k <= P", "(k) where k in {1, P, 7}", "(k: int) where 0 < k",
              "(k) where k divides a and a >= 1", "(k) where k >= 1 and a % k == 0", "(k) where is_power(k, P)",
              "(k) where (k == 1 or 4 <= k <= a)", "(k) where 1 <= k <= a and C"});
    if (splits && below(2) == 0)
      return fill(head + ": " + pick({"k & a - k - 1", "k - 1 & a - k", "k & k & a - 3 * k"}), names, 2);
    const std::string first =
        pick({"a - k", "a - k", "a - k * k", "a - 2 ^ k", "a - P * k", "a - fib(k)", "a - k * k * k - k"});
    if (!has_two_heaps) return fill(head + ": " + first, names, 2);
    if (below(4) == 0) {
      head = pick({"(k, j) where k + j >= 1", "(k: int, j: int) where k > 0 and j + j == P * k",
                   "(k, j) where 1 <= k <= j <= k + P"});
      return fill(head + ": (a - k, b - j)", names, 2);
    }
    return fill(
        head + ": " +
            pick({"(" + first + ", b)", "(" + first + ", k)", "(a - k, b - k)", "(b, a - k)", "(a - k * (b + 1), b)"}),
        names, 2);
  }

  std::mt19937 random_;
  bool has_edges_;
};

}  // namespace gameproof::testing
