#include "lean/reductions/guy_smith.hpp"

#include <fmt/core.h>

#include "checker/period_finder.hpp"
#include "core/vectors.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/deduction/nested_moves.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean {
namespace {

/// A table that takes the evaluator longer is far too long for Lean.
constexpr double milliseconds_for_a_table = 1000;

const periods::Window& window_of(Development& development, GameId game, ValueKind kind) {
  checker::Engines& engines = development.engines();
  Budget share = development.budget().share(engines.options().work(milliseconds_for_a_table));
  const periods::Periodicity* found = engines.periods().seek(game, kind, checker::Occasion::Last, share);
  if (found == nullptr) throw NoProof("the table that shows its period is too long for Lean");
  return found->window;
}

Exprs heaps_of(const Expr& target) {
  if (target.op != Op::HeapList) return target.args;
  if (target.args[0]->op != Op::List) throw NoProof("a period is shown in Lean only where each move lists its heaps");
  return target.args[0]->args;
}

class PeriodProof {
 public:
  PeriodProof(Development& development, GameId id, ValueKind kind, const periods::Window& window)
      : development_(development), id_(id), kind_(kind), window_(window) {}

  std::string run() {
    const std::string window =
        fmt::format("(Window.mk {} {} {})", window_.period.start, window_.period.length, window_.threshold);
    const std::string alike = fmt::format("(Window.{} {})", splits_ ? "RaisedHeaps" : "Raised", window);
    const std::string matching = applied("Window.options_match", {window, opened_moves(development_, id_), alike,
                                                                  options_match(true), options_match(false)});
    const bool is_grundy = kind_ == ValueKind::Grundy;
    const std::string rules = is_grundy ? theorem_of(development_, {id_, GameDemand::Property::Short, splits_})
                                        : decisive_theorem(development_, id_, false) + " (fun _ _ => rfl)";
    const char* lemma = splits_ ? "heap_values_repeat" : is_grundy ? "grundy_repeats" : "losses_repeat";
    return development_.add_theorem(
        "period", fmt::format(": {}.Repeats fun x0 => {}", window, development_.term(value_at(heap_))),
        fmt::format("Window.{} {} (by decide)\n    {}\n    {} {}", lemma, window, matching, rules, table()),
        {splits_ ? "Gameproof.Periods.Splitting" : "Gameproof.Periods.GuySmith"});
  }

 private:
  ExprPtr ask(Op question, const ExprPtr& heap) const {
    return make_game_query(question, id_, {make(Op::Tuple, {heap})});
  }
  ExprPtr value_at(const ExprPtr& heap) const { return ask(kind_ == ValueKind::Grundy ? Op::Grundy : Op::Lose, heap); }
  ExprPtr raised(const ExprPtr& heap) const { return make(Op::Add, {heap, make_number(window_.period.length)}); }
  ExprPtr is_late(const ExprPtr& heap) const { return make(Op::LessEqual, {make_number(window_.period.start), heap}); }

  /// Lean's `Window.Table`.
  std::string table() {
    const Exprs are_positions = {ask(Op::Position, heap_), ask(Op::Position, raised(heap_))};
    const ExprPtr repeats = periods::recurrence(development_.module(), id_, kind_, window_.period.length);
    const ExprPtr neither = make(Op::And, mapped(are_positions, [](const ExprPtr& is) { return make(Op::Not, {is}); }));
    const ExprPtr range = make(Op::And, {is_late(heap_), make(Op::Less, {heap_, make_number(window_.threshold)})});
    return prove_by_evaluation(
        development_, step_claim("table", game_.variables, range,
                                 make(Op::Or, {make(Op::And, concatenated(are_positions, {repeats})), neither})));
  }

  /// Lean's `Window.Raised`.
  ExprPtr is_raised(const ExprPtr& low, const ExprPtr& high) const {
    const ExprPtr is_above =
        make(Op::And, {make(Op::Equal, {high, raised(low)}), is_late(low), make(Op::Less, {low, heap_})});
    return make(Op::Or, {make(Op::Equal, {high, low}), is_above});
  }

  /// Lean's `Window.RaisedHeaps`, if heaps split.
  ExprPtr are_alike(const Exprs& low, const Exprs& high) const {
    if (!splits_) return is_raised(low[0], high[0]);
    const auto each_raised = [&](const Exprs& order) {
      Exprs parts;
      while (parts.size() < std::min(low.size(), order.size()))
        parts.push_back(is_raised(low[parts.size()], order[parts.size()]));
      return make(Op::And, concatenated(parts, {make_truth(low.size() == order.size())}));
    };
    return make(Op::Or, {each_raised(high), each_raised({high.rbegin(), high.rend()})});
  }

  /// That each option of the smaller heap has its match, or each of the larger.
  std::string options_match(bool is_upwards) {
    const Module& module = development_.module();
    const auto has_no_match = [&](const ExprPtr& option, std::size_t outer) {
      const auto matches = [&](const ExprPtr& other, std::size_t scope) {
        const Exprs own = heaps_of(*deepen(option, outer, scope - outer));
        return is_upwards ? are_alike(own, heaps_of(*other)) : are_alike(heaps_of(*other), own);
      };
      return make(Op::Not, {some_move_from(module, id_, {is_upwards ? raised(heap_) : heap_}, outer, matches)});
    };
    const ExprPtr exception = some_move_from(module, id_, {is_upwards ? heap_ : raised(heap_)}, 1, has_no_match);
    const ExprPtr is_beyond = make(Op::LessEqual, {make_number(window_.threshold), heap_});
    return development_.prove(
        step_claim("options", signed_copies(game_.variables), is_beyond, make(Op::Not, {exception})));
  }

  Development& development_;
  GameId id_;
  ValueKind kind_;
  const periods::Window& window_;
  const Game& game_ = development_.module().games[id_];
  bool splits_ = splits_heaps(game_);
  ExprPtr heap_ = make_variables(game_.variables)[0];
};

}  // namespace

ProvedPeriod period_of(Development& development, GameId game, Op question) {
  const bool splits = splits_heaps(development.module().games[game]);
  const ValueKind kind = splits || question == Op::Grundy ? ValueKind::Grundy : ValueKind::Outcome;
  // The search for outcomes may answer with the period of the Grundy values, once that is known.
  const auto key = std::pair(game, kind);
  auto& windows = development.state<std::map<std::pair<GameId, ValueKind>, periods::Window>>();
  if (!windows.contains(key)) windows[key] = window_of(development, game, kind);
  const periods::Window& window = windows[key];
  std::string proof = development.once(fmt::format("period {} {}", game, facts_of(kind).plural),
                                       [&] { return PeriodProof(development, game, kind, window).run(); });
  if (splits && question != Op::Grundy) {
    proof = applied(question == Op::Win ? "Window.Repeats.heap_wins" : "Window.Repeats.heap_losses",
                    {proof, theorem_of(development, {game, GameDemand::Property::Short, true}), "rfl"});
  } else if (question == Op::Win) {
    proof = applied("Window.Repeats.wins", {proof, decisive_theorem(development, game, false)});
  }
  return {window.period, proof};
}

std::string prove_by_evaluation(Development& development, Claim claim) {
  const ClaimId id = development.add_step(std::move(claim));
  checker::Engines& engines = development.engines();
  Budget share = development.budget().share(engines.options().work(milliseconds_for_a_table));
  development.note_finding(id, engines.evaluator().sweep(id, std::nullopt, share).finding);
  return development.theorem_of(id);
}

}  // namespace gameproof::lean
