// Guesses at a move's parameters: ways to make one from a heap and from the amounts that a solution speaks of.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/list.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::checker {

/// What a solution's formula comes to at the position in hand.
struct Clues {
  Values xors;     // Of its exclusive ors.
  Values amounts;  // Of its other integer terms.
  ExprPtr worth;   // What a heap adds to an exclusive or, as a term in slot 0; null if it is the heap itself.
};

/// `formula` has `values` in its slots.
Clues clues_in(const ExprPtr& formula, const Values& values, const Module& module, evaluator::Evaluator& evaluator,
               Budget& budget);

/// The next greatest member, the least, and the greatest. None for the empty list.
Values extremes_of(const List& list);

/// The two sides of the first equation in the formula, as their difference. Null if it has none.
ExprPtr gap_in(const ExprPtr& formula);

struct Recipe {
  /// For a heap x of worth w, and the amount c.
  enum class Form : std::uint8_t {
    DownToXor,      // w - (w xor c)
    Xor,            // w xor c
    UpToXor,        // (w xor c) - w
    DownTo,         // x - c
    Amount,         // c
    Remainder,      // x % c
    RemainderLess,  // (x - 1) % c
    Half,           // floor((x - c) / 2)
  };

  Form form = Form::Amount;
  Integer amount;
  std::size_t member = 0;  // Which of a site's numbers is the heap.

  bool uses_worth() const { return form == Form::DownToXor || form == Form::Xor || form == Form::UpToXor; }
  /// `heap` is its worth, if that is what the form uses.
  std::optional<Integer> value_for(const Integer& heap) const;

  friend bool operator==(const Recipe&, const Recipe&) = default;
};

/// The likeliest first, for sites that have this many numbers, along this list.
std::vector<Recipe> recipes_for(const Clues& clues, std::size_t members, const List& list);

}  // namespace gameproof::checker
