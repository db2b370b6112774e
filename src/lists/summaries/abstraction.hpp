// From formulas about lists to formulas about integers.
//
// A list term is a row of segments: single members, and list variables seen through a filter and a map. A fold of it is
// a term in the folds of its segments, and each fold of a list variable becomes an integer variable, a summary. For any
// values of the lists, and the summaries that those have, the two formulas agree.
#pragma once

#include "lists/summaries/session.hpp"

namespace gameproof::lists {

/// List variables of one length, read side by side, and the variables that stand for one reading.
struct Strand {
  Exprs lists;
  Exprs members;
  ExprPtr place;
  bool is_implicit = false;  // It stands for a call, or the range of a comprehension, and is in no formula.

  Exprs reading() const;
};

enum class Fold : std::uint8_t { Sum, Xor, Min, Max, Call };

struct Summary {
  std::size_t strand = 0;
  Fold fold = Fold::Sum;
  ExprPtr keeps;     // Which members count.
  ExprPtr value;     // What each contributes; for Call, the call of a recursive def.
  ExprPtr variable;  // The integer that stands for it,
  ExprPtr term;      // and its meaning. Other summaries stand in this as their variables.

  bool is_length() const { return fold == Fold::Sum && is_number(*value, 1); }
};

/// Thrown where a formula looks at the first or last member of a list variable: it must be split into cases first.
struct Exposure : NoProof {
  Exposure(Exprs exposed, bool at_front)
      : NoProof("one of its defs looks further into a list than its first member"),
        lists(std::move(exposed)),
        is_at_front(at_front) {}

  Exprs lists;
  bool is_at_front;
};

class Abstraction {
 public:
  /// The lists of each group are known to have one length.
  Abstraction(Session& session, const std::vector<Exprs>& groups);

  /// Of an expanded formula or integer term. Throws NoProof for what has no summary.
  ExprPtr abstract(const ExprPtr& expr);
  /// The same for a formula that holds. Later ones are simplified by it, and so agree only where it does.
  ExprPtr assume(const ExprPtr& formula);
  /// Back from summaries to folds.
  ExprPtr restore(const ExprPtr& expr) const;

  const std::deque<Strand>& strands() const { return strands_; }
  const std::vector<Summary>& summaries() const { return summaries_; }
  /// Each variable that was brought in, with what it stands for, in terms of those before it.
  const std::vector<std::pair<ExprPtr, ExprPtr>>& meanings() const { return meanings_; }
  /// What is known of the other variables that were brought in.
  const Exprs& constraints() const { return constraints_; }
  /// Two list variables of which the formulas so far saw only the members of both together, in any order.
  std::optional<std::pair<ExprPtr, ExprPtr>> twins() const;

 private:
  struct Segment {
    std::optional<std::size_t> strand;  // Empty for a single member.
    ExprPtr guard;                      // The segment is there only if this holds.
    ExprPtr keeps;                      // True for a single member.
    ExprPtr value;
  };
  struct Shape {
    std::vector<Segment> segments;
    bool is_ordered = true;  // Otherwise only the members are right.
  };
  /// The members that a binder ranges over, and the binder's parts at one of them.
  struct Range {
    Shape shape;
    Exprs members;  // One for each of the lists that are read side by side.
    std::vector<Shape> columns;
    ExprPtr place;  // Null if it is not asked for.
    ExprPtr where;
    ExprPtr body;
  };

  // Formulas, in abstraction.cpp.
  ExprPtr abstract_by_form(const ExprPtr& expr);
  ExprPtr abstract_node(const ExprPtr& expr);
  ExprPtr abstract_guarded(const Expr& node);
  ExprPtr abstract_list_function(const ExprPtr& expr);
  ExprPtr abstract_binder(const Expr& binder);
  ExprPtr abstract_call(const ExprPtr& call);
  /// A recursive def's equation, and true, where a list's first member is at hand. Otherwise the call in normal form.
  std::pair<ExprPtr, bool> step_into(const ExprPtr& call);
  ExprPtr abstract_query(const ExprPtr& query);
  ExprPtr member_at(const ExprPtr& list, const ExprPtr& place);
  ExprPtr order_statistic(const ExprPtr& sorted, const ExprPtr& place);
  ExprPtr are_equal(const ExprPtr& equation);
  ExprPtr least_excluded(const ExprPtr& mex);
  /// A variable for a term of which nothing is known but that it has one value. True in `second` if it is new.
  std::pair<ExprPtr, bool> opaque(const ExprPtr& term, bool is_signed);
  void require_fixed(const ExprPtr& term) const;

  // List terms, in shapes.cpp.
  std::size_t add_strand(const Exprs& lists);
  Shape shape_of(const ExprPtr& list);
  Shape shape_of_variable(const ExprPtr& list);
  Shape shape_of_call(const ExprPtr& call);
  /// Requires an ordered shape.
  ExprPtr term_of(const Shape& shape);
  ExprPtr members_of(const Strand& strand, const ExprPtr& keeps, const ExprPtr& value);
  Shape without_first(Shape shape);
  Shape heap_by_heap(const Expr& node);
  static bool are_aligned(const Shape& one, const Shape& other);
  std::optional<Range> range_of(const Expr& binder);
  std::optional<Range> range_of_places(const Expr& quantifier);
  Shape implicit_shape(const ExprPtr& length);
  /// The list of `value` at each member of the range that meets `keeps`.
  Shape mapped_range(const Range& range, const ExprPtr& keeps, const ExprPtr& value);
  void require_order(const Shape& shape);
  [[noreturn]] void expose(const Segment& segment, bool is_at_front) const;

  // Folds, in folds.cpp.
  ExprPtr length(const Shape& shape);
  ExprPtr length(const Segment& segment);
  ExprPtr sum(const Shape& shape);
  ExprPtr sum_along(std::size_t strand, const ExprPtr& value);
  ExprPtr nim_sum(const Shape& shape);
  ExprPtr extreme(Fold fold, const Shape& shape);
  ExprPtr summarise(Summary summary);
  ExprPtr meaning_of(const Summary& summary);
  ExprPtr within_strand(std::size_t strand, const ExprPtr& expr);
  bool varies(std::size_t strand, const ExprPtr& expr) const;

  Session& session_;
  Terms& terms_;
  std::deque<Strand> strands_;
  std::vector<Summary> summaries_;
  std::vector<std::pair<ExprPtr, ExprPtr>> meanings_;
  Exprs constraints_;
  Exprs assumed_;
  Exprs bound_;                // The variables of the binders around the term in hand.
  std::vector<Shape> folded_;  // For twins().
  bool has_seen_order_ = false;
  std::size_t unfoldings_ = 0;
};

}  // namespace gameproof::lists
