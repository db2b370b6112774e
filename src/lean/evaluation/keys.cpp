// What the tables of one game or def share: the coding of their keys, and the programs for one heap.
#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/evaluation/normal_form.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::evaluation {
namespace {

using Kind = Subject::Kind;
using Texts = std::vector<std::string>;

std::vector<Variable> variables_of(const Module& module, const Subject& subject) {
  if (subject.kind == Kind::Definition) return module.definitions[subject.index].variables;
  std::vector<Variable> variables = module.games[subject.index].variables;
  if (subject.is_board()) variables.back().is_list = true;
  return variables;
}

}  // namespace

std::string heap_rules(Development& development, GameId id, const Texts& givens) {
  const std::string rules = game_at(development, id, givens);
  return splits_heaps(development.module().games[id]) ? rules : rules + ".heaps";
}

const Coding& Compiler::coding(const Subject& subject) {
  // All kinds of value share one, and with it the program for the options.
  const Subject shared = subject.with(ValueKind::Outcome);
  if (const auto known = codings_.find(shared); known != codings_.end()) return known->second;
  std::vector<Values> keys;
  for (const auto& [other, table] : rehearsal_.tables()) {
    if (other.with(ValueKind::Outcome) != shared) continue;
    for (const auto& [key, entry] : table) keys.push_back(key);
  }
  return codings_.try_emplace(shared, variables_of(development_.module(), subject), keys).first->second;
}

const Coding& Compiler::value_coding(const Subject& subject) {
  if (const auto known = value_codings_.find(subject); known != value_codings_.end()) return known->second;
  std::vector<Values> lists;
  for (const auto& [key, entry] : rehearsal_.tables()[subject]) lists.push_back({entry.value});
  return value_codings_.try_emplace(subject, std::vector<Variable>{{.is_list = true}}, lists).first->second;
}

std::string Compiler::coding_name(const Subject& subject) {
  const Coding& keys = coding(subject);
  return add_definition(
      "coding", fmt::format(": Eval.Coding {} ({})", literal(keys.limit()), tuple_type(keys.variables())), keys.text());
}

std::string Compiler::key_function(const Subject& subject, const Texts& givens) {
  std::string own = "position";
  if (subject.kind == Kind::TidyBoard) {
    own = applied("Eval.tidy", {applied(heap_moves(subject.index).program, givens),
                                applied(position_test(subject.index).program, givens), own});
  }
  return function("position",
                  applied("Eval.Coding.key", {coding_name(subject), tuple_of(concatenated(givens, {own}))}));
}

Proved Compiler::heap_moves(GameId id) {
  const Game& game = development_.module().games[id];
  const Texts slots = slot_names(game.variables.size());
  const Proved all = options({Kind::Heap, id}, View::Itself);
  Proved lists = {applied(all.program, concatenated(slots, {"[]"})), applied(all.theorem, slots)};
  if (!splits_heaps(game))
    lists = {applied("List.map", {"([·])", lists.program}), applied("Eval.Options.heaps", {lists.theorem})};
  const std::string binders = slot_binders(game.variables);
  const std::string program = add_definition("heap_moves", binders + " : List (List Int)", lists.program);
  const std::string move = applied(heap_rules(development_, id, slots) + ".move", {slots.back()});
  return {program,
          add_theorem("lists_moves", binders + " : " + applied("Eval.Options", {move, "id", applied(program, slots)}),
                      lists.theorem)};
}

Proved Compiler::position_test(GameId id) {
  const Game& game = development_.module().games[id];
  const Texts slots = slot_names(game.variables.size());
  const ExprPtr formula =
      normal_form(development_.module(), admits(game, make_variables(game.variables), slots.size()), slots.size());
  const Code test = compile(formula, Context(game.variables));
  const std::string binders = slot_binders(game.variables);
  const std::string program = add_definition("inside", binders + " : Nat", test.program);
  const std::string position = applied(game_at(development_, id, slots) + ".position", {position_at(game, slots)});
  return {program,
          add_theorem("tests_position", binders + " : " + applied("Eval.Tests", {position, applied(program, slots)}),
                      typed(test.proof, applied("Eval.Tests", {text(formula), test.program})))};
}

}  // namespace gameproof::lean::evaluation
