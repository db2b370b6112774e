// By induction along moves. The value is what some move yields, or 0 without one, so whatever holds of each of those
// holds of it. It is also the best of them, so one good move bounds it from the other side.
#include "lists/games/optima.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/games/statement.hpp"
#include "lists/games/strategy.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lists {
namespace {

class OptimumProof {
 public:
  OptimumProof(Session& session, const ExprPtr& query, const GameRules& game, const Exprs& position)
      : session_(session),
        terms_(session.terms),
        query_(query),
        statement_{game, position},
        value_(terms_.fresh({.name = "v", .is_signed = query->op == Op::Score})) {}

  Argument run(const ExprPtr& formula) {
    const ExprPtr is_position = expand(session_.module, terms_, statement_.game.is_position(statement_.position));
    Argument argument = refute(session_, {negation(is_position), negation(formula)});
    ExprPtr body = with_term_replaced(formula, *query_, value_);
    condition_ = is_position;
    for (; body->op == Op::Implies && !mentions_any(body->args[0], {value_}); body = body->args[1]) {
      condition_ = all_of({condition_, body->args[0]});
    }
    hypothesis_ = implication(condition_, body);
    for (const ExprPtr& part : conjuncts(body)) read(part);

    if (!of_each_move_.empty()) append(argument, show_of_each_move(all_of(of_each_move_)));
    for (const ExprPtr& bound : is_least() ? upper_ : lower_) append(argument, show_attained(bound));
    return argument;
  }

 private:
  bool is_least() const { return query_->op == Op::Shortest; }

  void read(const ExprPtr& part) {
    const bool is_left = is_comparison(part->op) && alike(*part->args[0], *value_);
    const bool is_right = is_comparison(part->op) && alike(*part->args[1], *value_);
    const ExprPtr other = is_left || is_right ? part->args[is_left ? 1 : 0] : value_;
    if (part->op == Op::NotEqual || mentions_any(other, {value_})) return of_each_move_.push_back(part);
    const Op op = is_left ? part->op : mirrored(part->op);
    if (op != Op::Less && op != Op::LessEqual) add_lower(sum_of({other, make_number(op == Op::Greater ? 1 : 0)}));
    if (op != Op::Greater && op != Op::GreaterEqual) add_upper(sum_of({other, make_number(op == Op::Less ? -1 : 0)}));
  }

  void add_lower(const ExprPtr& bound) {
    lower_.push_back(bound);
    if (is_least()) of_each_move_.push_back(make(Op::GreaterEqual, {value_, bound}));
  }

  void add_upper(const ExprPtr& bound) {
    upper_.push_back(bound);
    if (!is_least()) of_each_move_.push_back(make(Op::LessEqual, {value_, bound}));
  }

  /// What a move yields, if its target has this value.
  ExprPtr yield(const ExprPtr& value, const ExprPtr& score) const {
    return query_->op == Op::Score ? difference(score, value) : sum_of({value, make_number(1)});
  }

  ExprPtr with_value(const ExprPtr& formula, const ExprPtr& value) const {
    return terms_.simplify(terms_.replace(formula, bindings_of({value_}, {value})));
  }

  Argument show_of_each_move(const ExprPtr& property) const {
    const Goal keeps = [&](const Exprs& target, const ExprPtr& score) {
      const ExprPtr is_covered = at(terms_, statement_, make_truth(true), target);
      const ExprPtr known = implication(is_covered, moved(hypothesis_, target));
      return implication(known, with_value(property, yield(value_, score)));
    };
    const Goal any = [](const Exprs&, const ExprPtr&) { return make_truth(true); };
    const ExprPtr needs_move = all_of({condition_, negation(with_value(property, make_number(0)))});
    Argument argument = show_part(session_, "what each move yields is as claimed", [&] {
      return show_all_moves(session_, statement_.game, {statement_.position, condition_, keeps});
    });
    append(argument, show_part(session_, "there is a move wherever the value cannot be 0", [&] {
             return show_good_move(session_, statement_.game, {statement_.position, needs_move, any});
           }));
    return argument;
  }

  Argument show_attained(const ExprPtr& bound) const {
    const Op is_as_good = is_least() ? Op::LessEqual : Op::GreaterEqual;
    // A score is the better, the lower that of the target is.
    const Exprs& at_target = query_->op == Op::Longest ? lower_ : upper_;
    const Goal attains = [&](const Exprs& target, const ExprPtr& score) {
      const auto suffices = [&](const ExprPtr& known) {
        return make(is_as_good, {yield(moved(known, target), score), bound});
      };
      return all_of({at(terms_, statement_, condition_, target), any_of(mapped(at_target, suffices))});
    };
    const ExprPtr zero_suffices = terms_.compare(is_as_good, make_number(0), bound);
    return show_part(session_, "some move attains the bound, unless play has ended", [&] {
      const Reach moves = {statement_.position, all_of({condition_, negation(zero_suffices)}), attains};
      const Reach may_end = {statement_.position, all_of({condition_, zero_suffices}), attains, true};
      Argument argument = show_good_move(session_, statement_.game, moves);
      // No play is shorter than 0.
      if (query_->op != Op::Longest) append(argument, show_good_move(session_, statement_.game, may_end));
      return argument;
    });
  }

  ExprPtr moved(const ExprPtr& term, const Exprs& target) const {
    return terms_.replace(term, bindings_of(statement_.position, target));
  }

  Session& session_;
  Terms& terms_;
  ExprPtr query_;
  Statement statement_;  // Only its game and position.
  ExprPtr value_;
  ExprPtr condition_;
  ExprPtr hypothesis_;
  Exprs lower_;
  Exprs upper_;
  Exprs of_each_move_;
};

}  // namespace

std::optional<Argument> show_optimum(Session& session, const ExprPtr& formula) {
  const Exprs queries = queries_in(session, formula);
  if (queries.size() != 1 || !is_among(queries[0]->op, {Op::Shortest, Op::Longest, Op::Score})) return std::nullopt;
  const auto asked = GameRules::asked_by(session.module, session.terms, *queries[0]);
  if (!asked || asked->first.is_side_by_side() || !are_free_variables(asked->second, formula)) return std::nullopt;
  return OptimumProof(session, queries[0], asked->first, asked->second).run(formula);
}

}  // namespace gameproof::lists
