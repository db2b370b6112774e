// Says which term was undefined, and why. The givens that lowering put before a call's or a position's own arguments
// are left out.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "evaluator/arithmetic/lists.hpp"
#include "evaluator/plain/interpreter.hpp"
#include "evaluator/plain/walker.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

/// The values of one row of the head's variables, or of several rows.
std::vector<std::string> without_givens(const Head& head, Arguments values) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % head.variables.size() >= head.givens.size()) texts.push_back(abridged(values[i]));
  }
  return texts;
}

std::string describe_outsider(const Game& game, Op form, Arguments coordinates) {
  const std::vector<std::string> texts = without_givens(game, coordinates);
  const std::string shown = texts.size() == 1 ? texts[0] : "(" + joined(texts) + ")";
  return fmt::format("{}{} is no position of `{}`", form == Op::Tuple ? "" : "one of the heaps ", shown, game.name);
}

}  // namespace

std::string describe_call(const Definition& definition, Arguments args) {
  const std::vector<std::string> texts = without_givens(definition, args);
  return texts.empty() ? definition.name : definition.name + "(" + joined(texts) + ")";
}

std::string Walker::describe_gap(std::optional<GameId> nearest) const {
  const Module& module = interpreter_.module;
  const Expr& term = *gap_.term;
  const Values& args = gap_.arguments;
  std::string reason;
  if (term.op == Op::Call) {
    const Definition& definition = module.definitions[term.index];
    reason = fmt::format("{} is outside the range of `{}`", describe_call(definition, args), definition.name);
  } else if (is_game_query(term.op)) {
    reason = describe_outsider(module.games[term.index], term.args[0]->op, args);
  } else if (role_of(term.op) == Role::ListFunction) {
    reason = describe_list_gap(term.op, args);
  } else {
    const Requirement requirement = requirement_of(term.op);
    const Integer least = *std::min_element(args.begin() + static_cast<std::ptrdiff_t>(requirement.first), args.end());
    reason = fmt::format("{}, and here it is {}", requirement.text, least.to_string());
  }
  return fmt::format("`{}` is undefined: {}", language::print(module, term, nearest), reason);
}

}  // namespace gameproof::evaluator
