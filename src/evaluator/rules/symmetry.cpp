// Each rule is written as a text that is the same for terms which differ only in the order of sums, products and the
// like. An exchange of two coordinates is a symmetry if it leaves the texts of the `where` and the endings as they are,
// and turns the text of each move into that of some move.
//
// A move may give its target in any order, so the texts of its coordinates are sorted within each group. That assumes
// what is to be shown, as an induction along the moves may. So the groups start as large as they can be, and are split
// until all exchanges within them pass with those same groups.
#include "evaluator/rules/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/inlining.hpp"

namespace gameproof::evaluator {
namespace {

using Texts = std::vector<std::string>;

constexpr Work node_work = 250;
constexpr std::size_t most_nodes = 100'000;

/// Where all terms are defined, that is.
bool ignores_order(Op op) {
  return op == Op::And || op == Op::Or || op == Op::Iff || op == Op::Multiply || op == Op::Min || op == Op::Max ||
         op == Op::Xor || op == Op::BitAnd || op == Op::BitOr || op == Op::Gcd || op == Op::Lcm;
}

std::string joined(const Texts& texts) { return fmt::format("({})", fmt::join(texts, " ")); }

std::string in_any_order(Texts texts) {
  std::ranges::sort(texts);
  return joined(texts);
}

/// Equal texts mean equal values, wherever both terms are defined.
class Writer {
 public:
  Writer(Context& context, std::size_t& nodes) : context_(context), nodes_(nodes) {}

  /// From now on each of the two slots is written for the other.
  void exchange(std::size_t a, std::size_t b) {
    while (names_.size() <= std::max(a, b)) names_.push_back(names_.size());
    std::swap(names_[a], names_[b]);
  }

  std::string text(const ExprPtr& expr) {
    if (expr->type == Type::Integer && (expr->op == Op::Add || expr->op == Op::Negate)) return sum(Linear(expr));
    if (expr->op == Op::Multiply && Linear(expr).terms.size() == 1) return sum(Linear(expr));
    return expr->op == Op::And || expr->op == Op::InRange ? conjunction({expr}) : atom(*expr);
  }

  std::string conjunction(const Exprs& conditions) {
    std::set<std::string> parts;
    for (const ExprPtr& part : conjuncts(make(Op::And, conditions))) {
      if (part->op != Op::InRange) {
        parts.insert(text(part));
        continue;
      }
      for (const Linear& fact : inequalities(*part)) parts.insert("0<=" + sum(fact));
    }
    return "all" + joined({parts.begin(), parts.end()});
  }

 private:
  std::size_t name(std::size_t slot) const { return slot < names_.size() ? names_[slot] : slot; }

  std::string sum(const Linear& form) {
    Texts terms;
    for (const Linear::Term& term : form.terms) terms.push_back(term.factor.to_string() + "*" + atom(*term.atom));
    return "sum" + form.constant.to_string() + in_any_order(std::move(terms));
  }

  std::string up_to_sign(const Linear& form) { return std::min(sum(form), sum(Linear().add(form, -1))); }

  std::string atom(const Expr& expr) {
    context_.spend(node_work);
    ++nodes_;
    const Op op = expr.op;
    if (op == Op::Variable) return fmt::format("x{}", name(expr.index));
    if (op == Op::Abs) return "abs" + up_to_sign(Linear(expr.args[0]));
    if (op == Op::Equal || op == Op::NotEqual) {
      return (op == Op::Equal ? "0==" : "0!=") + up_to_sign(Linear(expr.args[0]).add(expr.args[1], -1));
    }
    if (is_comparison(op)) return "0<=" + sum(inequalities(expr)[0]);
    if (op == Op::InSet) return "in" + in_any_order(equations(expr));
    Texts args = mapped(expr.args, [&](const ExprPtr& arg) { return text(arg); });
    if (ignores_order(op)) std::ranges::sort(args);
    for (const Variable& bound : expr.bound) args.push_back(fmt::format("{:d}{:d}", bound.is_signed, bound.is_list));
    return fmt::format("op{}:{}:{}{}", static_cast<int>(op), expr.index, expr.value.to_string(), joined(args));
  }

  Texts equations(const Expr& set) {
    Texts cases;
    for (const ExprPtr& member : std::span(set.args).subspan(1)) {
      cases.push_back(text(pairwise_equal(components(set.args[0]), components(member))));
    }
    return cases;
  }

  Context& context_;
  std::size_t& nodes_;
  std::vector<std::size_t> names_;
};

class SymmetryFinder {
 public:
  SymmetryFinder(Simplifier& simplifier, const Game& game, const Rules& rules, const std::vector<Route>& routes)
      : context_(simplifier.context()), width_(game.variables.size()) {
    const auto written_out = [&](const ExprPtr& rule) { return inlined(simplifier, rule, width_); };
    conditions_ = mapped(concatenated({rules.position}, has_named_endings(game) ? rules.endings : Exprs{rules.goes_on}),
                         written_out);
    for (const Route& route : routes) {
      Conditions& move = moves_.emplace_back(route.conditions);
      const auto in_move = [&](const ExprPtr& term) { return inlined(simplifier, term, move.end_slot()); };
      move.parts = mapped(move.parts, in_move);
      for (std::size_t slot = width_; slot < move.end_slot(); ++slot) {
        if (move.variables[slot - width_].is_signed) continue;
        move.parts.push_back(make(Op::GreaterEqual, {make_variable(slot, "_"), make_number(0)}));
      }
      move.outputs = mapped(move.outputs, in_move);
      if (move.gain) move.gain = in_move(move.gain);
    }
    std::vector<std::size_t> heaps;
    for (std::size_t slot = game.givens.size() + (game.players.empty() ? 0 : 1); slot < width_; ++slot) {
      heaps.push_back(slot);
    }
    groups_ = {heaps};
  }

  CoordinateGroups find() {
    groups_ = split([&](std::size_t a, std::size_t b) { return keeps_conditions(a, b); });
    while (!groups_.empty()) {
      known_moves_.clear();
      for (const Conditions& move : moves_) known_moves_.insert(text_of(move, writer()));
      CoordinateGroups finer = split([&](std::size_t a, std::size_t b) { return keeps_moves(a, b); });
      if (finer == groups_) break;
      groups_ = std::move(finer);
    }
    return groups_;
  }

 private:
  Writer writer() { return {context_, nodes_}; }

  /// The exchanges of one coordinate with each other one generate all orders of a group.
  template <typename Test>
  CoordinateGroups split(const Test& can_exchange) {
    CoordinateGroups finer;
    for (const std::vector<std::size_t>& group : groups_) {
      const auto first = std::ssize(finer);
      for (const std::size_t slot : group) {
        const auto home = std::find_if(finer.begin() + first, finer.end(), [&](const std::vector<std::size_t>& part) {
          return nodes_ <= most_nodes && can_exchange(part[0], slot);
        });
        (home == finer.end() ? finer.emplace_back() : *home).push_back(slot);
      }
    }
    return filtered(finer, [](const std::vector<std::size_t>& group) { return group.size() > 1; });
  }

  bool keeps_conditions(std::size_t a, std::size_t b) {
    Writer exchanged = writer();
    exchanged.exchange(a, b);
    return std::ranges::all_of(conditions_, [&](const ExprPtr& condition) {
      return exchanged.conjunction({condition}) == writer().conjunction({condition});
    });
  }

  bool keeps_moves(std::size_t a, std::size_t b) {
    Writer exchanged = writer();
    exchanged.exchange(a, b);
    return std::ranges::all_of(moves_, [&](const Conditions& move) { return is_known(move, exchanged); });
  }

  /// Two parameters may change places along with the coordinates, as in `(a - i, b - j)`.
  bool is_known(const Conditions& move, const Writer& exchanged) {
    if (known_moves_.contains(text_of(move, exchanged))) return true;
    for (std::size_t a = width_; a < move.end_slot(); ++a) {
      for (std::size_t b = width_; b < a && nodes_ <= most_nodes; ++b) {
        Writer renamed = exchanged;
        renamed.exchange(a, b);
        if (known_moves_.contains(text_of(move, renamed))) return true;
      }
    }
    return false;
  }

  std::string text_of(const Conditions& move, Writer names) const {
    Texts target = mapped(move.outputs, [&](const ExprPtr& output) { return names.text(output); });
    for (const std::vector<std::size_t>& group : groups_) {
      Texts members = mapped(group, [&](std::size_t slot) { return target[slot]; });
      std::ranges::sort(members);
      for (std::size_t i = 0; i < group.size(); ++i) target[group[i]] = members[i];
    }
    const std::string score = move.gain ? names.text(move.gain) : "";
    return joined({std::to_string(move.variables.size()), names.conjunction(move.parts), joined(target), score});
  }

  Context& context_;
  std::size_t width_;
  Exprs conditions_;
  std::vector<Conditions> moves_;
  CoordinateGroups groups_;
  std::set<std::string> known_moves_;
  std::size_t nodes_ = 0;  // That have been written.
};

/// The least and the greatest of two terms become those terms.
void unsort(ExprPtr& least, ExprPtr& greatest) {
  if (least->op != Op::Min || greatest->op != Op::Max || least->args.size() != 2) return;
  const Exprs pair = least->args;
  const auto are_same = [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); };
  if (!std::ranges::is_permutation(pair, greatest->args, are_same)) return;
  least = pair[0];
  greatest = pair[1];
}

}  // namespace

CoordinateGroups exchangeable_coordinates(Simplifier& simplifier, const Game& game, const Rules& rules,
                                          const std::vector<Route>& routes) {
  if (rules.splits_heaps || game.variables.size() < 2) return {};
  return SymmetryFinder(simplifier, game, rules, routes).find();
}

Exprs lined_up(Exprs target, const CoordinateGroups& groups) {
  for (const std::vector<std::size_t>& group : groups) {
    for (const std::size_t a : group) {
      for (const std::size_t b : group) unsort(target[a], target[b]);
    }
    for (const std::size_t slot : group) {
      const auto is_made_from_it = [&](std::size_t place) { return mentions_slot(*target[place], slot); };
      if (std::ranges::count_if(group, is_made_from_it) != 1) continue;
      std::swap(target[slot], target[*std::ranges::find_if(group, is_made_from_it)]);
    }
  }
  return target;
}

}  // namespace gameproof::evaluator
