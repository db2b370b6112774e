// The values that reading itself needs: bases, the sizes of powers, and numbers on the command line.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/module.hpp"

namespace gameproof::language {

/// Works out arithmetic on numbers and consts. It leaves conditions, quantifiers and functions to the engines.
class Constants {
 public:
  /// Gives up on values of more than `most_bits`, which keeps reading quick.
  explicit Constants(std::size_t most_bits) : most_bits_(most_bits) {}

  /// To be called for each of the module's definitions, in order.
  void add(const Definition& definition);
  /// Empty if the value is undefined, too large, or not plain arithmetic.
  std::optional<Integer> fold(const Expr& expr) const;
  /// Appends the members of lists that are written out and joined by `++`. False for anything else.
  bool fold_list(const Expr& expr, Values& members) const;
  /// Whether the power is certain to pass limits::integer_bits.
  bool is_huge_power(const Expr& base, const Expr& exponent) const;

 private:
  std::optional<Integer> apply(Op op, const Integer& n) const;
  std::optional<Integer> apply(Op op, const Integer& a, const Integer& b) const;
  std::optional<Integer> fold_arguments(const Expr& expr) const;

  std::size_t most_bits_;
  std::vector<std::optional<Integer>> definitions_;
};

}  // namespace gameproof::language
