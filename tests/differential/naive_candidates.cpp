// The values that the naive interpreter tries for a quantifier's variables or a move's parameters. They only have to
// include all that meet the `where`, which is then evaluated as it stands.
//
// The candidates are exact where the `where` opens with plain bounds, such as `k <= n`, `len(d) == len(h)` or
// `sum(d) < n`, or with `h == l ++ [x] ++ r`, for which h is cut in every way. Otherwise they are a box that is a
// guess.
#include <algorithm>

#include "differential/naive.hpp"

namespace gameproof::differential {
namespace {

constexpr int rim = 6;
constexpr int widest = 2000;

/// Operators that are defined wherever their arguments are.
constexpr Op total_operators[] = {Op::Number, Op::Truth,      Op::Negate, Op::Add,     Op::Multiply, Op::Abs,
                                  Op::Min,    Op::Max,        Op::Even,   Op::Odd,     Op::InSet,    Op::InRange,
                                  Op::Not,    Op::And,        Op::Or,     Op::List,    Op::Concat,   Op::Length,
                                  Op::SumOf,  Op::EqualLists, Op::InList, Op::CountIn, Op::ForallIn, Op::ExistsIn};

/// The variable of a slot, or `measure` of it.
struct Subject {
  std::size_t slot = 0;
  Op measure = Op::Variable;

  bool is(const Expr& expr) const {
    if (expr.op != measure) return false;
    return measure == Op::Variable ? expr.index == slot : Subject{slot}.is(*expr.args[0]);
  }
};

/// The terms of which the greatest, or the least, bounds the subject by this condition; none if it is no plain bound.
Exprs bounding_terms(const Expr& condition, Subject subject, bool from_above) {
  const Exprs& args = condition.args;
  const Op op = condition.op;
  if (op == Op::Equal && subject.is(*args[1])) return {args[0]};
  if (op == Op::InSet || op == Op::InRange || op == Op::InList || op == Op::Equal) {
    return subject.is(*args[0]) ? Exprs(args.begin() + 1, args.end()) : Exprs();
  }
  if (!is_comparison(op) || op == Op::NotEqual) return {};
  const bool is_on_left = (op == Op::Less || op == Op::LessEqual) == from_above;
  return subject.is(*args[is_on_left ? 0 : 1]) ? Exprs{args[is_on_left ? 1 : 0]} : Exprs();
}

/// `l ++ [x, y] ++ r` as l, x, y, r.
void add_pieces(const ExprPtr& pattern, Exprs& pieces) {
  if (pattern->op != Op::Concat && pattern->op != Op::List) return pieces.push_back(pattern);
  for (const ExprPtr& arg : pattern->args) add_pieces(arg, pieces);
}

}  // namespace

class Naive::Candidates {
 public:
  Candidates(Naive& naive, const std::vector<Variable>& variables, const Expr* target, Environment& scope,
             const Visit& visit)
      : naive_(naive), variables_(variables), target_(target), scope_(scope), visit_(visit) {}

  bool visit_all(const ExprPtr& where) {
    // What stands before a bound is evaluated outside it too, and might be undefined there.
    for (const ExprPtr& condition : conjuncts(where)) {
      opening_.push_back(condition);
      if (!is_total(*condition)) break;
    }
    Values known = scope_.values;
    for (const auto& [given, value] : naive_.setting_) known.push_back(value);
    for (const Integer& value : known) radius_ = std::max(radius_, 2 * total_weight({value}) + 3 * rim);
    scope_.values.resize(first_ + variables_.size());
    choose(false);
    scope_.values.resize(first_);
    return is_exact_;
  }

 private:
  /// What is known of a list variable's values.
  struct Shape {
    std::size_t slot = 0;
    std::size_t length = 0;
    Values caps;  // Of each member.
    bool is_on_rim = false;
  };

  bool is_total(const Expr& expr) const {
    return !contains(expr, [&](const Expr& node) {
      if (node.op == Op::Variable) return scope_.lets.contains(node.index);
      if (node.op == Op::Call) return !naive_.module_.definitions[node.index].given;
      return !is_comparison(node.op) && std::ranges::count(total_operators, node.op) == 0;
    });
  }

  bool is_open(const Expr& node) const {
    return node.op == Op::Variable && node.index >= first_ && node.index - first_ < is_set_.size() &&
           !is_set_[node.index - first_];
  }
  bool is_known(const Expr& expr) const {
    return !contains(expr, [&](const Expr& node) { return is_open(node); });
  }

  Integer known_value(const Expr& expr) {
    try {
      return naive_.value(expr, scope_);
    } catch (const Undefined&) {
      throw GivesUp();
    }
  }

  std::optional<Integer> bound(Subject subject, bool from_above) {
    for (const ExprPtr& condition : opening_) {
      const Exprs terms = bounding_terms(*condition, subject, from_above);
      if (terms.empty() || !std::ranges::all_of(terms, [&](const ExprPtr& term) { return is_known(*term); })) continue;
      Values ends;
      for (const ExprPtr& term : terms) ends.push_back(known_value(*term));
      if (condition->op == Op::InList) ends = unpacked(Integer(ends[0]));
      if (ends.empty()) return 0;
      return from_above ? std::ranges::max(ends) : std::ranges::min(ends);
    }
    return std::nullopt;
  }

  template <typename Continue>
  void with(std::size_t slot, Integer value, const Continue& go_on) {
    naive_.spend(1);
    if (!is_in_range(variables_[slot - first_], value)) return;
    scope_.values[slot] = std::move(value);
    is_set_[slot - first_] = true;
    go_on();
    is_set_[slot - first_] = false;
  }

  void choose(bool is_on_rim) {
    const std::size_t next = std::find(is_set_.begin(), is_set_.end(), false) - is_set_.begin();
    if (next == is_set_.size()) return visit_(is_on_rim);
    for (const ExprPtr& condition : opening_) {
      if (choose_by_cutting(*condition, is_on_rim) || choose_an_option(*condition, is_on_rim)) return;
    }
    if (variables_[next].is_list) return choose_list(first_ + next, is_on_rim);
    choose_number(first_ + next, is_on_rim);
  }

  void choose_number(std::size_t slot, bool is_on_rim) {
    const std::optional<Integer> low = variables_[slot - first_].is_signed ? bound({slot}, false) : Integer(0);
    const std::optional<Integer> high = bound({slot}, true);
    const bool is_guess = !low || !high;
    is_exact_ = is_exact_ && !is_guess;
    const Integer last = high.value_or(radius_);
    Integer number = low.value_or(-radius_);
    if (last - number > widest) throw GivesUp();
    for (; number <= last; number += 1) {
      with(slot, number, [&] { choose(is_on_rim || (is_guess && abs(number) > radius_ - rim)); });
    }
  }

  bool choose_by_cutting(const Expr& condition, bool is_on_rim) {
    if (condition.op != Op::EqualLists) return false;
    const std::size_t whole = is_known(*condition.args[0]) ? 0 : 1;
    const ExprPtr& pattern = condition.args[1 - whole];
    if (!is_known(*condition.args[whole]) || !is_total(*pattern)) return false;
    Exprs pieces;
    add_pieces(pattern, pieces);
    if (std::ranges::none_of(pieces, [&](const ExprPtr& piece) { return is_open(*piece); })) return false;
    cut(pieces, unpacked(known_value(*condition.args[whole])), is_on_rim);
    return true;
  }

  void cut(std::span<const ExprPtr> pieces, std::span<const Integer> members, bool is_on_rim) {
    if (pieces.empty()) return members.empty() ? choose(is_on_rim) : void();
    const Expr& piece = *pieces[0];
    const bool is_list = piece.type == Type::List;
    const std::size_t shortest = !is_list ? 1 : pieces.size() == 1 ? members.size() : 0;
    const std::size_t longest = is_list ? members.size() : std::min<std::size_t>(1, members.size());
    for (std::size_t length = shortest; length <= longest; ++length) {
      naive_.spend(1 + length / 8);
      const auto go_on = [&] { cut(pieces.subspan(1), members.subspan(length), is_on_rim); };
      if (is_open(piece)) {
        with(piece.index, is_list ? packed(Values(members.data(), members.data() + length)) : members[0], go_on);
      } else {
        go_on();
      }
    }
  }

  /// For `legal(h -> g)`, since a box of lists would be too large.
  bool choose_an_option(const Expr& condition, bool is_on_rim) {
    if (condition.op != Op::Legal || condition.args[1]->op != Op::Tuple || !is_known(*condition.args[0])) return false;
    const Expr& list = *condition.args[1]->args[0];
    if (list.type != Type::List || !is_open(list) || !is_total(*condition.args[1]->args.back())) return false;
    Values source;
    for (const ExprPtr& coordinate : condition.args[0]->args) source.push_back(known_value(*coordinate));
    if (!naive_.is_position(condition.index, source)) return true;
    std::set<Integer> reached;
    const std::size_t slot = naive_.module_.games[condition.index].players.empty() ? 0 : 1;
    for (const auto& [option, scores] : naive_.turn_at(condition.index, source).options)
      reached.insert(option[0][slot]);
    for (const Integer& value : reached) with(list.index, value, [&] { choose(is_on_rim); });
    return true;
  }

  /// In the target `h - d`, the members of h.
  std::optional<Values> minuend(std::size_t slot) {
    if (target_ == nullptr || target_->op != Op::Tuple) return std::nullopt;
    for (const ExprPtr& part : target_->args) {
      if (part->op == Op::SubtractLists && Subject{slot}.is(*part->args[1]) && is_known(*part->args[0])) {
        return unpacked(known_value(*part->args[0]));
      }
    }
    return std::nullopt;
  }

  void choose_list(std::size_t slot, bool is_on_rim) {
    const std::optional<Values> caps = minuend(slot);
    const std::optional<Integer> sum = caps ? total_weight(*caps) : bound({slot, Op::SumOf}, true);
    if (!sum || variables_[slot - first_].is_signed) throw GivesUp();
    const std::optional<Integer> known_longest = bound({slot, Op::Length}, true);
    is_exact_ = is_exact_ && known_longest;
    const Integer shortest = std::max(bound({slot, Op::Length}, false).value_or(0), Integer(0));
    const Integer longest = known_longest.value_or(std::max(*sum, shortest) + 1);
    if (longest > widest || *sum > widest) throw GivesUp();
    for (Integer length = shortest; length <= longest; length += 1) {
      Shape shape{slot, static_cast<std::size_t>(length.small())};
      if (caps && caps->size() != shape.length) throw GivesUp();  // The target might be undefined.
      shape.caps = caps.value_or(Values(shape.length, *sum));
      shape.is_on_rim = is_on_rim || (!known_longest && length == longest);
      Values members;
      extend(shape, members, *sum);
    }
  }

  void extend(const Shape& shape, Values& members, const Integer& room) {
    naive_.spend(1);
    if (members.size() == shape.length) return with(shape.slot, packed(members), [&] { choose(shape.is_on_rim); });
    for (Integer member = 0; member <= std::min(room, shape.caps[members.size()]); member += 1) {
      members.push_back(member);
      extend(shape, members, room - member);
      members.pop_back();
    }
  }

  Naive& naive_;
  const std::vector<Variable>& variables_;
  const Expr* target_;
  Environment& scope_;
  const Visit& visit_;
  std::size_t first_ = scope_.values.size();
  std::vector<bool> is_set_ = std::vector<bool>(variables_.size());
  Exprs opening_;  // The conditions that may serve as bounds.
  Integer radius_ = 3 * rim;
  bool is_exact_ = true;
};

bool Naive::for_each_tuple(const std::vector<Variable>& variables, const ExprPtr& where, const Expr* target,
                           Environment& scope, const Visit& visit) {
  return Candidates(*this, variables, target, scope, visit).visit_all(where);
}

}  // namespace gameproof::differential
