// The ways in which a known list fits a pattern, as in `h == l ++ [x, x + 1] ++ r`.
#pragma once

#include "evaluator/ranges/analysis.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {

/// Whether it is an equation between two lists, and so may turn out to be a pattern.
bool is_list_equation(const ExprPtr& condition);

class Matches {
 public:
  /// Empty unless `box` fixes one side of the equation, and the other joins open variables, fixed lists and single
  /// members. `values` holds the slots that the box fixes.
  static std::optional<Matches> of(const Expr& equation, const Box& box, const Values& values, Semantics& semantics);

  /// Sets the slots() to the next match within the box. No two matches agree on all of them.
  bool next(const Box& box, Values& values, Budget& budget);
  const std::vector<std::size_t>& slots() const { return slots_; }
  /// The members of the pattern that are open terms, such as `x + 1`. They fit anything here.
  const Exprs& loose_members() const { return loose_members_; }

 private:
  struct Piece {
    enum class Kind : std::uint8_t { Variable, Repeat, Fixed, Loose };

    Kind kind;
    bool is_list;
    std::size_t source = 0;    // A Variable's slot, or the earlier piece that a Repeat repeats.
    Integer value;             // Of a Fixed one.
    std::size_t shortest = 1;  // This and the next bound its length.
    std::size_t longest = 1;
    std::size_t shortest_after = 0;  // This and the next bound the length of the later pieces together.
    std::size_t longest_after = 0;
    std::size_t first = 0;  // This and the next place it in the subject.
    std::size_t length = 0;
  };

  explicit Matches(List subject) : subject_(std::move(subject)) {}

  bool add(const ExprPtr& term, const Box& box, const Values& values, Semantics& semantics);
  void add_variable(const Expr& variable, const Box& box);
  bool place(std::size_t index, Budget& budget);
  bool lengthen(Piece& piece) const;
  bool bind(const Box& box, Values& values, Budget& budget) const;

  List subject_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> slots_;
  Exprs loose_members_;
  bool has_started_ = false;
};

}  // namespace gameproof::evaluator
