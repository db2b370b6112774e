// The terms that a guess about lists is made of, each with its value at every example.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "discovery/lists/examples.hpp"

namespace gameproof::discovery {

inline constexpr std::int32_t no_value = std::numeric_limits<std::int32_t>::min();

/// How widely a term is combined with others. Each rank is also used as those after it are.
enum class Rank : std::uint8_t {
  Central,  // Compared with, and added to, the other central terms.
  Plain,    // Its remainders are looked at.
  Special,  // Only compared with small numbers, and asked for its parity.
};

struct FoldTerm {
  ExprPtr expr;
  std::size_t cost = 0;  // About its number of nodes.
  Rank rank = Rank::Special;
  std::vector<std::int32_t> values;  // no_value where it is undefined.
};

/// What is known beforehand that a guess may use.
struct Vocabulary {
  ExprPtr heap_value;                        // As guess_heap_value() gives it; may be null.
  std::optional<DefinitionId> leading_ones;  // Where the module holds leading_ones_definition().
};

/// The number of ones before the first larger heap, which no built-in fold gives. It will be definition `id`.
Definition leading_ones_definition(std::string name, DefinitionId id);

/// The integer variables, and the folds of each list.
std::vector<FoldTerm> folds_of(const Question& question, const Examples& examples, const Vocabulary& vocabulary,
                               Budget& budget);

/// `stem`, or a name like it that none of the variables has.
std::string fresh_name(const std::vector<Variable>& variables, const std::string& stem);
/// `xor([value for x in h])`, where `h` is the last variable and `value` is a term over the others and then `x`.
ExprPtr nim_sum(const std::vector<Variable>& variables, const ExprPtr& value);

}  // namespace gameproof::discovery
