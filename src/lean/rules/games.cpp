// That a game ends, and that its options and gains are bounded. Each follows from a claim about each move.
#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/coordinates/mirror.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/measures.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using enum GameDemand::Property;

const Imports library = {"Gameproof.Theory.WellFormed"};

/// Bounds in terms of a position, smallest first: its size, a multiple of that, and the square of the multiple.
Exprs bounds_to_try(const Module& module, GameId id) {
  const Game& game = module.games[id];
  Exprs sizes = {make_number(1)};
  for (const ExprPtr& variable : make_variables(game.variables)) {
    const bool is_signed = game.variables[variable->index].is_signed;
    if (variable->type == Type::List) sizes.push_back(make(Op::Length, {variable}));
    const ExprPtr size = variable->type == Type::List ? make(Op::SumOf, {variable}) : variable;
    sizes.push_back(is_signed ? make(Op::Abs, {size}) : size);
  }
  Integer factor = 1;
  for (const ExprPtr& rule : expressions(module, {Declaration::Kind::Game, id})) {
    for_each_node(*unfolded(module, rule, limits::variables), [&](const Expr& node) { factor += abs(node.value) + 1; });
  }
  const ExprPtr size = make(Op::Add, std::move(sizes));
  const ExprPtr multiple = make(Op::Multiply, {make_number(factor), size});
  return {size, multiple, make(Op::Multiply, {multiple, multiple})};
}

ExprPtr is_within(const ExprPtr& value, const ExprPtr& bound, std::size_t scope) {
  if (value->type != Type::List) {
    return make(Op::And,
                {make(Op::LessEqual, {make(Op::Negate, {bound}), value}), make(Op::LessEqual, {value, bound})});
  }
  const ExprPtr member = is_within(make_variable(scope, "x"), bound, scope + 1);
  return make(Op::And, {make(Op::LessEqual, {make(Op::Length, {value}), bound}),
                        make_fold(Op::ForallIn, scope, "x", value, make_truth(true), member)});
}

class GameProofs {
 public:
  GameProofs(Development& development, GameId id) : development_(development), id_(id) {
    for (const Move& move : game_.moves) {
      for (const Branch& branch : branches(move)) {
        leaves_lists_ = leaves_lists_ || branch.target->op == Op::HeapList;
        most_heaps_ = std::max(most_heaps_, branch.target->args.size() / game_.variables.size());
      }
    }
  }

  std::string ends() {
    if (game_.allows_endless_play) throw NoProof("its play need not end");
    return first_proved<Exprs>(measures_of(development_, {Declaration::Kind::Game, id_}), [&](const Exprs& measure) {
      const std::string lowers =
          each_move([&](const ExprPtr& target, std::size_t scope) { return lowered_by(measure, *target, scope); });
      const char* rule = !splits_ ? "Game.ends_of" : leaves_lists_ ? "HeapGame.ends_of" : "HeapGame.ends_of_each";
      return fmt::format("{} {}\n    fun {} => {}", rule,
                         order_proof(development_, measure, game_.variables, game_.givens.size()), source_, lowers);
    });
  }

  std::string finite_options() {
    return first_proved<ExprPtr>(bounds_to_try(development_.module(), id_), [&](const ExprPtr& bound) {
      const std::string stays =
          each_move([&](const ExprPtr& target, std::size_t scope) { return bounded_by(bound, *target, scope); });
      return fmt::format("{}.finite_of fun {} =>\n    ⟨_, {}, {}⟩", splits_ ? "HeapGame" : "Game", source_,
                         finite_set(development_.term(bound)), stays);
    });
  }

  std::string bounded_gains() {
    return first_proved<ExprPtr>(bounds_to_try(development_.module(), id_), [&](const ExprPtr& bound) {
      std::vector<GainCase> cases;
      for (std::size_t move = 0; move < game_.moves.size(); ++move) cases.push_back(gain_case(move, bound));
      return fmt::format(
          "Game.gains_of fun {} q ⟨source, going, rule, target⟩ => by\n"
          "    refine ⟨?_, {}, fun gain gains => ?_⟩\n"
          "    · rcases rule with {}\n      {}\n"
          "    · rcases gains with {}\n      {}",
          source_, development_.term(bound), joined(mapped(cases, &GainCase::rule_pattern), " | "),
          joined(mapped(cases, &GainCase::has_gain), "\n      "), joined(mapped(cases, &GainCase::gain_pattern), " | "),
          joined(mapped(cases, &GainCase::is_bounded), "\n      "));
    });
  }

 private:
  struct GainCase {
    std::string rule_pattern;
    std::string has_gain;
    std::string gain_pattern;
    std::string is_bounded;
  };

  /// A proof of `¬ ∃ q, G.move p q ∧ ¬ condition q`, at the slots.
  std::string each_move(const TargetCondition& condition) {
    const ExprPtr exception = some_move(development_.module(), id_, [&](const ExprPtr& target, std::size_t scope) {
      return make(Op::Not, {condition(target, scope)});
    });
    const ExprPtr may_move = make(Op::And, first_few(exception->args, 2));
    const Exprs ways = game_.moves.size() > 1 ? exception->args[2]->args : Exprs{exception->args[2]};
    std::string none;
    for (std::size_t place = ways.size(); place-- > 0;) {
      const Claim claim = closed_claim(game_.name, game_.variables, may_move, make(Op::Not, {ways[place]}));
      const std::string own = applied(development_.prove(claim), concatenated(slots_, {"⟨h.1, h.2.1⟩"}));
      none = none.empty() ? own : fmt::format("(not_or.2 ⟨{}, {}⟩)", own, none);
    }
    const std::string opened = applied(moves_lemma(development_, id_), concatenated(slots_, {"_"}));
    return fmt::format("mt {}.1 fun h => {} h.2.2", opened, none);
  }

  ExprPtr heaps_in(const Expr& target) const {
    if (target.op == Op::HeapList) return target.args.back();
    return make(Op::List, mapped(parts_of(game_, target), [](const ExprPtr& part) { return part->args.back(); }));
  }

  ExprPtr lowered_by(const Exprs& measure, const Expr& target, std::size_t scope) const {
    if (!splits_) return is_lower(measure, target.args, scope);
    const auto at_heap = [&](const ExprPtr& heap, std::size_t inner) {
      return is_lower(measure, concatenated(first_few(target.args, game_.givens.size()), {heap}), inner);
    };
    const ExprPtr heaps = heaps_in(target);
    if (!leaves_lists_) return each_of(mapped(heaps->args, [&](const ExprPtr& heap) { return at_heap(heap, scope); }));
    return make_fold(Op::ForallIn, scope, "x", heaps, make_truth(true), at_heap(make_variable(scope, "x"), scope + 1));
  }

  ExprPtr bounded_by(const ExprPtr& bound, const Expr& target, std::size_t scope) const {
    const auto within = [&](const ExprPtr& value) { return is_within(value, bound, scope); };
    if (leaves_lists_) return within(heaps_in(target));
    if (splits_) return each_of(mapped(heaps_in(target)->args, within));
    return make(Op::And, mapped(Exprs(target.args.begin() + std::ssize(game_.givens), target.args.end()), within));
  }

  /// That finitely many targets meet bounded_by().
  std::string finite_set(const std::string& bound) const {
    const auto one = [&](bool is_list) { return fmt::format("(Finitely.{} {})", is_list ? "list" : "int", bound); };
    if (splits_) return leaves_lists_ ? one(true) : fmt::format("{}.few {}", one(false), most_heaps_);
    const std::vector<Variable> coordinates = coordinates_of(game_);
    std::string proof = one(coordinates.back().is_list);
    for (std::size_t i = coordinates.size() - 1; i-- > 0;)
      proof = fmt::format("({}.pair {})", one(coordinates[i].is_list), proof);
    return proof;
  }

  GainCase gain_case(std::size_t index, const ExprPtr& bound) {
    const Move& move = game_.moves[index];
    const std::vector<Variable> scope = concatenated(game_.variables, move.variables);
    const std::vector<std::string> names = slot_names(scope.size());
    const Exprs values = make_variables(scope);
    Exprs guards = range_conditions(move.variables, {values.begin() + std::ssize(slots_), values.end()}, scope.size());
    if (!is_true(*move.where)) guards.push_back(move.where);
    std::vector<std::string> proofs;
    while (proofs.size() < guards.size()) proofs.push_back(fmt::format("guard{}", proofs.size()));
    const std::vector<std::string> opening = concatenated({names.begin() + std::ssize(slots_), names.end()}, proofs);
    const auto with = [&](const std::vector<std::string>& more) {
      const std::vector<std::string> parts = concatenated(opening, more);
      return parts.size() == 1 ? parts[0] : "⟨" + joined(parts) + "⟩";
    };

    const bool has_one_target = move.target->op != Op::If;
    const auto is_position = [&](const ExprPtr& tuple) { return make_game_query(Op::Position, id_, {tuple}); };
    guards.push_back(is_position(make(Op::Tuple, make_variables(game_.variables))));
    guards.push_back(make(Op::Not, {deepen(is_over(game_), slots_.size(), move.variables.size())}));
    guards.push_back(has_one_target ? is_position(move.target) : make_truth(true));
    proofs.insert(proofs.end(), {"source", "going", has_one_target ? "(Eq.subst leads target)" : "True.intro"});
    const ExprPtr is_below = make(Op::LessEqual, {move.score ? move.score : make_number(0), bound});
    const std::string below = development_.prove(closed_claim(move.name, scope, make(Op::And, guards), is_below));

    std::string way = with({"rfl", "leads"});
    if (index + 1 < game_.moves.size()) way = fmt::format("(Or.inl {})", way);
    for (std::size_t i = 0; i < index; ++i) way = fmt::format("(Or.inr {})", way);
    return {with({"leads"}), fmt::format("· exact ⟨_, {}⟩", way), with({"amount", "leads"}),
            fmt::format("· exact Int.le_trans (Int.le_of_eq amount) ({} {})", applied(below, names),
                        conjunction_proof(proofs))};
  }

  Development& development_;
  GameId id_;
  const Game& game_ = development_.module().games[id_];
  std::vector<std::string> slots_ = slot_names(game_.variables.size());
  std::string source_ = position_at(game_, slots_);
  bool splits_ = splits_heaps(game_);
  bool leaves_lists_ = false;
  std::size_t most_heaps_ = 0;
};

std::string proof_of(Development& development, const GameDemand& demand, const std::vector<std::string>& givens) {
  const auto part = [&](GameDemand::Property property, bool is_of_sum) {
    return applied(theorem_of(development, {demand.game, property, is_of_sum}), givens);
  };
  if (demand.property == Short)
    return conjunction_proof({part(Ends, demand.is_of_sum), part(FiniteOptions, demand.is_of_sum)});
  if (demand.is_of_sum && !splits_heaps(development.module().games[demand.game]))
    return part(demand.property, false) + ".sum";
  if (const auto copy = demand.property == BoundedGains ? std::nullopt : whole_copy(development, demand.game)) {
    return fmt::format("{} {}", demand.property == Ends ? copy->ends : copy->finite_options,
                       theorem_of(development, {copy->game, demand.property}));
  }
  GameProofs proofs(development, demand.game);
  if (demand.property == Ends) return proofs.ends();
  return demand.property == FiniteOptions ? proofs.finite_options() : proofs.bounded_gains();
}

/// `proof` has the givens in scope.
std::string for_all_givens(const std::vector<std::string>& givens, const std::string& proof) {
  return givens.empty() ? proof : fmt::format("fun {} => {}", joined(givens, " "), proof);
}

}  // namespace

std::string theorem_of(Development& development, const GameDemand& demand) {
  const std::string key =
      fmt::format("game {} {} {}", demand.game, static_cast<int>(demand.property), demand.is_of_sum);
  return development.once(key, [&] {
    const Module& module = development.module();
    const std::vector<std::string> givens = slot_names(module.games[demand.game].givens.size());
    const Phrase statement = demand_text(module, demand, {module, Style::Plain, development.vocabulary()},
                                         development.name_of({Declaration::Kind::Game, demand.game}));
    return development.add_theorem("rules", ": " + language::on_one_line(statement.text),
                                   for_all_givens(givens, proof_of(development, demand, givens)), library);
  });
}

std::string decisive_theorem(Development& development, GameId game, bool is_of_sum) {
  return development.once(fmt::format("decisive {} {}", game, is_of_sum), [&] {
    const Game& rules = development.module().games[game];
    const std::vector<std::string> slots = slot_names(rules.variables.size());
    const std::vector<std::string> givens = first_few(slots, rules.givens.size());
    const std::string ends = applied(theorem_of(development, {game, Ends, is_of_sum}), givens);
    std::string no_draw = "nofun";
    for (std::size_t i = 0; has_named_endings(rules) && i < rules.endings.size(); ++i)
      no_draw = fmt::format("(ite_ne nofun {})", no_draw);
    return development.add_theorem(
        "decisive",
        fmt::format("{} : {}{}.Decisive", slot_binders(first_few(rules.variables, givens.size())),
                    game_at(development, game, slots), is_of_sum ? ".sum" : ""),
        fmt::format("{}.decisive fun {} => {}", ends, is_of_sum ? "_" : position_at(rules, slots), no_draw),
        {"Gameproof.Theory.Outcomes"});
  });
}

}  // namespace gameproof::lean
