// By induction along the moves. The value is what some move yields, or 0 without one, so whatever holds of each of
// those holds of it. It is also the best of them, so one good move bounds it from the other side.
#include "lean/lists/optima.hpp"

#include <fmt/core.h>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/board.hpp"
#include "lean/lists/forms.hpp"
#include "lean/syntax/operator_sets.hpp"
#include "lists/games/statement.hpp"

namespace gameproof::lean::summaries {
namespace {

class OptimumProof {
 public:
  OptimumProof(Workspace& workspace, const ExprPtr& query, const Board& board, const Facts& ranges)
      : workspace_(workspace), query_(query), board_(board), around_(board.around(ranges, is_position_)) {
    workspace.require("Lists.Optima");
    optimum_ = fmt::format("(Game.Short.{}_optimum {} {})", operator_of(query->op).name,
                           board.property(GameDemand::Property::Short),
                           is_score() ? board.property(GameDemand::Property::BoundedGains) : "");
  }

  Fact run(const ExprPtr& formula) {
    ExprPtr body = lists::with_term_replaced(formula, *query_, value_);
    condition_ = board_.further_ranges(board_.coordinates());
    for (; body->op == Op::Implies && !mentions_any(body->args[0], {value_}); body = body->args[1]) {
      condition_ = all_of({condition_, body->args[0]});
    }
    hypothesis_ = make(Op::Implies, {condition_, body});
    for (const ExprPtr& part : conjuncts(body)) read(part);

    Facts known;
    if (!of_each_move_.empty()) known.push_back(of_each_move(make(Op::And, of_each_move_)));
    for (const ExprPtr& bound : is_least() ? upper_ : lower_) known.push_back(of_one_move(bound));
    const ExprPtr goal = with_value(hypothesis_, query_);
    const std::string next =
        board_.at_any_position({is_position_, at_options_}, show(workspace_, around_, goal, known));
    return {
        make(Op::Implies, {board_.is_position(), goal}),
        applied("Game.Optimum.induction", {optimum_, board_.function(hypothesis_, {value_}), next, board_.position()})};
  }

 private:
  bool is_least() const { return query_->op == Op::Shortest; }
  bool is_score() const { return query_->op == Op::Score; }

  void read(const ExprPtr& part) {
    const bool is_left = is_comparison(part->op) && alike(*part->args[0], *value_);
    const bool is_right = is_comparison(part->op) && alike(*part->args[1], *value_);
    const ExprPtr other = is_left || is_right ? part->args[is_left ? 1 : 0] : value_;
    if (part->op == Op::NotEqual || mentions_any(other, {value_})) return of_each_move_.push_back(part);
    const Op op = is_left ? part->op : mirrored(part->op);
    if (op != Op::Less && op != Op::LessEqual) {
      lower_.push_back(op == Op::Greater ? make(Op::Add, {other, make_number(1)}) : other);
      if (is_least()) of_each_move_.push_back(make(Op::GreaterEqual, {value_, lower_.back()}));
    }
    if (op != Op::Greater && op != Op::GreaterEqual) {
      upper_.push_back(op == Op::Less ? make(Op::Add, {other, make_number(-1)}) : other);
      if (!is_least()) of_each_move_.push_back(make(Op::LessEqual, {value_, upper_.back()}));
    }
  }

  ExprPtr yield(const ExprPtr& value, const ExprPtr& gain) const {
    return make(Op::Add, is_score() ? Exprs{gain, make(Op::Negate, {value})} : Exprs{value, make_number(1)});
  }

  ExprPtr is_as_good(const ExprPtr& value, const ExprPtr& bound) const {
    return make(is_least() ? Op::LessEqual : Op::GreaterEqual, {value, bound});
  }

  ExprPtr with_value(const ExprPtr& formula, const ExprPtr& value) const {
    return workspace_.terms.replace(formula, {{value_->index, value}});
  }

  Facts inside() const { return concatenated(around_, {{condition_, is_inside_}}); }

  /// A proof that no value in the range has a move that meets the aim.
  std::string no_move(const lists::Goal& aim) const {
    const Fact moves = board_.some_move_with_gain(aim, is_score());
    Facts facts = inside();
    if (!is_score()) facts.push_back({is_at_least(value_, 0), further_});
    facts.push_back({moves.formula, applied("Iff.mp", {moves.proof, about_moves_})});
    return fmt::format("(fun {} {} {} => {})", workspace_.text(value_), further_, about_moves_,
                       refute(workspace_, {facts}));
  }

  Fact by(const std::string& lemma, const ExprPtr& conclusion, const std::vector<std::string>& arguments) const {
    const std::string proof = applied(
        "Game.Optimum." + lemma,
        concatenated({optimum_, board_.function(hypothesis_, {value_}), board_.position(), at_options_}, arguments));
    return {make(Op::Implies, {condition_, conclusion}),
            fmt::format("(fun ({} : {}) => {})", is_inside_, workspace_.text(condition_), proof)};
  }

  Fact of_each_move(const ExprPtr& property) const {
    const std::string keeps = no_move([&](const Exprs& target, const ExprPtr& gain) {
      return make(Op::And, {board_.at(hypothesis_, target), denied(with_value(property, yield(value_, gain)))});
    });
    const Fact needs_move = {denied(with_value(property, make_number(0))), further_};
    const auto anywhere = [](const Exprs& /*target*/) { return make_truth(true); };
    const std::string starts = board_.refute_no_move(concatenated(inside(), {needs_move}), about_moves_, anywhere,
                                                     all_of({board_.is_position(), condition_, needs_move.formula}));
    return by("of_each_move", with_value(property, query_),
              {workspace_.function({value_}, property), keeps,
               fmt::format("(fun {} {} => {})", further_, about_moves_, starts)});
  }

  Fact of_one_move(const ExprPtr& bound) const {
    // A score is the better, the lower that of the target is.
    const Exprs& at_target = query_->op == Op::Longest ? lower_ : upper_;
    const lists::Goal attains = [&](const Exprs& target, const ExprPtr& gain) {
      const auto suffices = [&](const ExprPtr& known) {
        return is_as_good(yield(board_.at(known, target), gain), bound);
      };
      return make(Op::And, {board_.at(condition_, target), make(Op::Or, mapped(at_target, suffices))});
    };
    const std::string enough = no_move([&](const Exprs& target, const ExprPtr& gain) {
      return make(Op::And, {attains(target, gain), board_.at(hypothesis_, target),
                            denied(is_as_good(yield(value_, gain), bound))});
    });
    const Fact goes_on = board_.or_some_move(denied(is_as_good(make_number(0), bound)), further_);
    const std::string found =
        board_.refute_no_move(inside(), about_moves_, board_.some_move_with_gain(attains, is_score()), attains,
                              all_of({board_.is_position(), condition_}), {goes_on});
    return by("of_one_move", is_as_good(query_, bound),
              {board_.function(attains), workspace_.text(bound), enough,
               fmt::format("(fun {} {} => {})", about_moves_, further_, found)});
  }

  Workspace& workspace_;
  ExprPtr query_;
  const Board& board_;
  // The hypotheses of each part of the induction.
  std::string is_position_ = workspace_.hypothesis();
  std::string at_options_ = workspace_.hypothesis();
  std::string is_inside_ = workspace_.hypothesis();
  std::string about_moves_ = workspace_.hypothesis();
  std::string further_ = workspace_.hypothesis();
  Facts around_;
  std::string optimum_;
  ExprPtr value_ = workspace_.terms.fresh({.name = "v", .is_signed = is_score()});
  ExprPtr condition_;
  ExprPtr hypothesis_;
  Exprs lower_;
  Exprs upper_;
  Exprs of_each_move_;
};

}  // namespace

std::optional<Fact> by_best_move(Workspace& workspace, const ExprPtr& formula, const Facts& ranges) {
  const Exprs queries = lists::queries_in(workspace.session, formula);
  if (queries.size() != 1 || !is_one_of(queries[0]->op, {Op::Shortest, Op::Longest, Op::Score})) return std::nullopt;
  const auto asked = lists::GameRules::asked_by(workspace.session.module, workspace.terms, *queries[0]);
  if (!asked || !lists::are_free_variables(asked->second, formula)) return std::nullopt;
  const Board board(workspace, asked->first, asked->second);
  return OptimumProof(workspace, queries[0], board, ranges).run(formula);
}

}  // namespace gameproof::lean::summaries
