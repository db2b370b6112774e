// Says which term was undefined, and why. The givens that lowering put before a call's or a position's own arguments
// are left out.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/list_text.hpp"
#include "evaluator/plain/interpreter.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/position_text.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

/// Empty unless a variable stands as the player. One that is named like a coordinate is just in the wrong place.
std::string player_mend(const Game& game, const Expr& position) {
  if (position.op != Op::Tuple) return "";
  const Expr& player = *position.args[mover_slot(game)];
  if (player.op != Op::Variable || player.name.empty()) return "";
  const auto namesake = std::ranges::find(game.variables, player.name, &Variable::name);
  if (namesake != game.variables.end() && &*namesake != &game.variables[mover_slot(game)]) return "";
  return fmt::format("; add `where {} in {{{}}}`", player.name, joined(game.players));
}

std::string describe_outsider(Interpreter& interpreter, const Expr& query, const Values& args) {
  const Game& game = interpreter.module.games[query.index];
  const Op form = query.args[0]->op;
  const std::vector<Values> parts =
      split_into_parts(form == Op::HeapList ? side_by_side(args) : args, game.variables.size());
  const auto is_inside = [&](const Values& part) { return is_position(interpreter, query.index, part); };
  // The last is not asked about: it is the one if no other is.
  const Values& outsider = *std::find_if_not(parts.begin(), parts.end() - 1, is_inside);
  if (!game.players.empty() && (outsider[mover_slot(game)] < 0 || outsider[mover_slot(game)] > 1)) {
    return fmt::format("{} is no player of `{}`{}", outsider[mover_slot(game)].to_string(), game.name,
                       player_mend(game, *query.args[0]));
  }
  const std::string shown = describe_position(game, outsider);
  if (query.op == Op::Remoteness && has_draws(game) && is_inside(outsider)) return shown + " is a draw";
  return fmt::format("{}{} is no position of `{}`", form == Op::Tuple ? "" : "the heap ", shown, game.name);
}

/// The condition that a function of lists did not meet at these arguments. Null for other terms.
ExprPtr missed_condition(const Expr& term, const Values& args) {
  const auto length = [&](std::size_t place) { return make(Op::Length, {term.args[place]}); };
  if (term.op == Op::AddLists || term.op == Op::SubtractLists) return make(Op::Equal, {length(1), length(0)});
  if (term.op == Op::Index && args[1].sign() >= 0) return make(Op::Less, {term.args[1], length(0)});
  if (term.op == Op::Tail || term.op == Op::MinOf || term.op == Op::MaxOf) {
    return make(Op::GreaterEqual, {length(0), make_number(1)});
  }
  return nullptr;
}

}  // namespace

std::string describe_call(const Definition& definition, Arguments args) {
  const std::vector<std::string> texts = mapped(to_values(args.subspan(definition.givens.size())), abridged);
  return texts.empty() ? definition.name : definition.name + "(" + joined(texts) + ")";
}

std::string Walker::describe_gap(std::optional<GameId> nearest) const {
  const Module& module = interpreter_.module;
  const Gap gap = gap_;  // A copy, since finding the heap that is no position takes runs of its own.
  const Expr& term = *gap.term;
  const Values& args = gap.arguments;
  std::string reason;
  if (term.op == Op::Call) {
    const Definition& definition = module.definitions[term.index];
    reason = fmt::format("{} is outside the range of `{}`", describe_call(definition, args), definition.name);
  } else if (is_game_query(term.op)) {
    reason = describe_outsider(interpreter_, term, args);
  } else if (role_of(term.op) == Role::ListFunction) {
    reason = describe_list_gap(term.op, args);
  } else {
    const Requirement requirement = requirement_of(term.op);
    const Integer least = *std::min_element(args.begin() + static_cast<std::ptrdiff_t>(requirement.first), args.end());
    reason = fmt::format("{}, and here it is {}", requirement.text, least.to_string());
  }
  return fmt::format("`{}` is undefined: {}", language::print(module, term, nearest), reason);
}

std::string Walker::mend_gap() const {
  const Expr& term = *gap_.term;
  const auto is_written_out = [](const ExprPtr& list) { return list->op == Op::List; };
  if (term.op == Op::AddLists && std::ranges::any_of(term.args, is_written_out)) {
    return "write `++` to join lists; `+` adds two lists of one length, member by member";
  }
  const ExprPtr condition = missed_condition(term, gap_.arguments);
  return fmt::format("rule those values out with {} to the left of that term{}",
                     condition ? "`" + language::print(interpreter_.module, *condition) + "`" : "a condition",
                     term.op == Op::AddLists ? ", or write `++` to join the lists" : "");
}

}  // namespace gameproof::evaluator
