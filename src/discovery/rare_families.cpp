#include "discovery/rare_families.hpp"

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "discovery/bands.hpp"
#include "discovery/joint_measures.hpp"
#include "discovery/pieces.hpp"
#include "discovery/quadrics.hpp"
#include "discovery/quotients.hpp"
#include "discovery/sets.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

/// Each family costs about what the common ones do together, at most.
constexpr Work least_work = 3 * work_per_millisecond;
constexpr Work work_per_point = 4000;

struct Family {
  const char* name;
  ExprPtr (*guess)(const Dataset&, Budget&);
  bool sorts_heaps = false;
  std::size_t fewest_open_axes = 2;
};

std::vector<Family> families_for(ValueKind kind) {
  const Family joint_measure = {"a measure of all heaps", guess_joint_measure};
  const Family quotient = {"a quotient of polynomials", guess_quotient, true};
  switch (kind) {
    case ValueKind::Outcome:
      return {{"equal measures", guess_equal_measures},
              {"a side of a quadric", guess_side_of_quadric, true},
              {"a quadric", guess_quadric, true},
              {"bands", guess_bands, false, 1}};
    case ValueKind::Grundy: return {joint_measure, quotient, {"linear pieces", guess_pieces}};
    case GAMEPROOF_OPTIMA: return {joint_measure, quotient};
  }
  return {};
}

/// Adds `factor` times `term` to a linear form, whose last entry is its constant. False if the term is not linear.
bool add_linear(const Expr& term, std::int64_t factor, std::vector<std::int64_t>& form) {
  if (term.op == Op::Number) form.back() += factor * term.value.small();
  if (term.op == Op::Variable) form[term.index] += factor;
  if (term.op == Op::Negate) return add_linear(*term.args[0], -factor, form);
  if (term.op == Op::Add) {
    return std::ranges::all_of(term.args, [&](const ExprPtr& arg) { return add_linear(*arg, factor, form); });
  }
  if (term.op == Op::Multiply && term.args.size() == 2 && term.args[0]->op == Op::Number) {
    return add_linear(*term.args[1], factor * term.args[0]->value.small(), form);
  }
  return term.op == Op::Number || term.op == Op::Variable;
}

/// Says a guess about sorted heaps in the game's coordinates, with as few `min` and `max` as it can.
class Unsorter {
 public:
  explicit Unsorter(const View& view) : view_(view) {
    axes_ = filtered(view.data.all_axes(), [&](std::size_t axis) { return view.terms[axis]->op != Op::Variable; });
    heaps_ = mapped(axes_, [&](std::size_t axis) { return view.data.variables[axis]; });
  }

  ExprPtr operator()(const ExprPtr& expr) const {
    std::vector<std::int64_t> form(view_.terms.size() + 1, 0);
    if (add_linear(*expr, 1, form)) return linear_term(std::move(form));
    if (ExprPtr symmetric = with_pair_unsorted(*expr)) return symmetric;
    Exprs args = mapped(expr->args, *this);
    if (expr->op == Op::Power && args[0]->op == Op::Abs && args[1]->value == 2) args[0] = args[0]->args[0];
    return with_arguments(*expr, std::move(args));
  }

 private:
  /// Null unless the node ends in the smaller and the greater of two heaps, and cannot tell them apart.
  ExprPtr with_pair_unsorted(const Expr& node) const {
    const bool is_blind = node.op == Op::Multiply || node.op == Op::Equal || node.op == Op::NotEqual;
    if (axes_.size() != 2 || (!is_blind && node.op != Op::Less)) return nullptr;
    const std::size_t first = node.args.size() - 2;
    if (!is_slot(*node.args[first], axes_[0]) || !is_slot(*node.args.back(), axes_[1])) return nullptr;
    return make(is_blind ? node.op : Op::NotEqual, concatenated(mapped(first_few(node.args, first), *this), heaps_));
  }

  /// What the inner ranks have in common goes to the sum of all heaps.
  ExprPtr linear_term(std::vector<std::int64_t> form) const {
    std::vector<std::pair<std::int64_t, ExprPtr>> multiples;
    const std::int64_t second = form[axes_[1]];
    if (axes_.size() == 2 && form[axes_[0]] == -second) {
      multiples.emplace_back(second, make(Op::Abs, {minus(heaps_[0], heaps_[1])}));
      form[axes_[0]] = form[axes_[1]] = 0;
    } else if (axes_.size() > 2 || form[axes_[0]] == second) {
      for (const ExprPtr& heap : heaps_) multiples.emplace_back(second, heap);
      for (const std::size_t axis : axes_) form[axis] -= second;
    }
    for (std::size_t axis = 0; axis < view_.terms.size(); ++axis) multiples.emplace_back(form[axis], view_.terms[axis]);
    return combination(multiples, form.back());
  }

  const View& view_;
  std::vector<std::size_t> axes_;
  Exprs heaps_;
};

}  // namespace

ExprPtr guess_from_rare_families(ValueKind kind, const Dataset& data, const std::optional<View>& sorted,
                                 Budget& budget) {
  if (data.size() == 0) return nullptr;
  for (const Family& family : families_for(kind)) {
    if (data.open_axes().size() < family.fewest_open_axes) continue;
    Budget share = budget.share(std::min(budget.remaining() / 4, least_work + work_per_point * data.size()));
    const auto guess = [&]() -> ExprPtr {
      if (!family.sorts_heaps || !sorted) return family.guess(data, share);
      const ExprPtr of_sorted = family.guess(sorted->data, share);
      return of_sorted ? Unsorter(*sorted)(of_sorted) : nullptr;
    };
    const auto run = [&] { return traced(family.name, share, guess); };
    if (ExprPtr found = within_limit(Limit::Work, run).value_or(nullptr)) return found;
  }
  return nullptr;
}

}  // namespace gameproof::discovery
