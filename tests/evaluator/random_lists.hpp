// Seeded random terms and conditions about lists, as text, and all the small lists to try them on.
#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

#include "core/list.hpp"

namespace gameproof::testing {

/// Boxed, with at most `length` members, each in least .. greatest.
inline Values all_lists(std::size_t length, int least, int greatest) {
  Values lists = {List().boxed()};
  for (std::size_t next = 0; next < lists.size() && List::unboxed(lists[next]).length() < length; ++next) {
    for (int member = least; member <= greatest; ++member) {
      Values members = List::unboxed(lists[next]).to_values();
      members.emplace_back(member);
      lists.push_back(List(std::move(members)).boxed());
    }
  }
  return lists;
}

class RandomLists {
 public:
  using Names = std::vector<std::string>;

  static constexpr const char* definitions =
      "const some = [2, 0, 1]\n"
      "def padded(v: int list) where len(v) >= 1: if v[len(v) - 1] == 0 then v else v ++ [0]\n"
      "def total(v: list): if len(v) == 0 then 0 else v[0] + total(tail(v))\n";

  /// The variables that the text may mention.
  RandomLists(unsigned seed, Names lists, Names numbers)
      : engine_(seed), lists_(std::move(lists)), numbers_(std::move(numbers)) {}

  unsigned below(std::size_t end) { return static_cast<unsigned>(engine_() % end); }
  std::string pick(const Names& choices) { return choices[below(choices.size())]; }

  std::string list(int depth) {
    if (depth <= 0) return below(8) == 0 ? pick({"[]", "[1]", "some"}) : pick(lists_);
    return fill(pick({"L", "L", "[N]", "[N, N]", "(L ++ L)", "(L ++ [N] ++ L)", "([N] ++ L)", "(L ++ [N])", "sorted(L)",
                      "tail(L)", "(L + L)", "(L - L)", "padded(L)", "(if C then L else L)", "[M for V in L]",
                      "[M for V in L where D]", "[M for V where V < len(L)]", "[M for V where V < 3 and D]"}),
                depth - 1);
  }

  std::string number(int depth) {
    if (depth <= 0) return below(3) == 0 ? std::to_string(below(4)) : pick(numbers_);
    return fill(pick({"N",
                      "N",
                      "len(L)",
                      "len(L)",
                      "sum(L)",
                      "sum(L)",
                      "min(L)",
                      "max(L)",
                      "xor(L)",
                      "mex(L)",
                      "L[N]",
                      "(N + N)",
                      "(N - N)",
                      "(2 * N)",
                      "(N % N)",
                      "total(L)",
                      "(count V in L: D)",
                      "(sum V in L: M)",
                      "(sum V in L where D: M)",
                      "(count V where V < len(A): A[V] > N)",
                      "(sum V where V < len(A): V * A[V])"}),
                depth - 1);
  }

  std::string condition(int depth) {
    if (depth <= 0) return fill("N " + pick({"<", "<=", "==", "!=", ">="}) + " N", 0);
    return fill(pick({"N <= N",
                      "N == N",
                      "N > N",
                      "N <= 2",
                      "N == 2",
                      "N >= 1",
                      "L == L",
                      "L == L",
                      "L != L",
                      "sorted(A) == A",
                      "N in L",
                      "N not in L",
                      "(C and C)",
                      "(C or C)",
                      "(not C)",
                      "(forall V in L: D)",
                      "(exists V in L: D)",
                      "(forall V in L where D: D)",
                      "(exists V in L where D: D)",
                      "(forall V where V < len(A): A[V] <= N)",
                      "(exists V where V < len(A): A[V] == L[V])",
                      "(forall V where V + 1 < len(A): A[V] <= A[V + 1])",
                      "(forall V where V <= len(A): A[V] != N)",
                      "(len(A) >= 1 and A[len(A) - 1] == N)"}),
                depth - 1, 1);
  }

 private:
  /// L, N and C stand for a list, a number and a condition. V is a new variable, which M and D may mention, and A is
  /// one list variable throughout.
  std::string fill(const std::string& form, int depth, int more_for_terms = 0) {
    const std::string bound = fmt::format("v{}", ++bound_count_);
    const std::string same_list = pick(lists_);
    std::string text;
    for (const char letter : form) {
      const bool is_inner = letter == 'M' || letter == 'D';
      if (is_inner) numbers_.insert(numbers_.end(), 3, bound);
      if (letter == 'L') {
        text += list(depth + static_cast<int>(below(more_for_terms + 1)));
      } else if (letter == 'N' || letter == 'M') {
        text += number(depth + static_cast<int>(below(2 * more_for_terms + 1) > 0 || (is_inner && below(3) == 0)));
      } else if (letter == 'C' || letter == 'D') {
        text += condition(depth);
      } else {
        text += letter == 'V' ? bound : letter == 'A' ? same_list : std::string(1, letter);
      }
      if (is_inner) numbers_.resize(numbers_.size() - 3);
    }
    return text;
  }

  std::mt19937 engine_;
  Names lists_;
  Names numbers_;
  int bound_count_ = 0;
};

}  // namespace gameproof::testing
