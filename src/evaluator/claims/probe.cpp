// Looks for faults in a game or a def where they are easiest to understand: at small values.
#include <fmt/core.h>

#include "core/players.hpp"
#include "evaluator/claims/claims.hpp"
#include "evaluator/claims/measures.hpp"
#include "evaluator/claims/strips.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

/// A well-formed game can only have dead ends, and a move that overshoots the goal does so early.
constexpr Work well_formed_game_work = work_per_millisecond / 2;
constexpr Work undecided_work = 20'000;
constexpr std::size_t list_shells_per_doubling = 16;

/// Until `visit` returns false. `covered` is the radius of the last finished shell.
template <typename Visit>
void visit_shells(Interpreter& interpreter, const Conditions& conditions, Integer& covered, const Visit& visit) {
  const std::vector<Variable>& variables = conditions.variables;
  const Box box = extend({}, 0, variables);
  const std::size_t shells_per_doubling = has_list(variables) ? list_shells_per_doubling : 2 * variables.size();
  for (Integer extent = 0;;) {
    const std::optional<Integer> nearest = Ranges(interpreter.analysis, conditions).outside(box, covered).nearest;
    if (!nearest && !variables.empty()) return;
    const Integer more = nearest ? floor_divide(extent, shells_per_doubling) : 0;
    const Shell shell = {covered, nearest.value_or(0) + more};
    Tuples tuples(interpreter.analysis, conditions, {}, {.shell = shell});
    while (tuples.next() == Tuples::Step::Found) {
      if (!visit(tuples.values())) return;
    }
    if (!nearest) return;
    covered = shell.outer;
    extent += more + 1;
  }
}

/// Visits the candidates for a head's variables, small ones first, until `visit` returns false or `work` is spent.
template <typename Visit>
void visit_small_values(Interpreter& interpreter, const Head& head, Work work, const Visit& visit) {
  const auto goes_on = [&](const Values& values) {
    const std::optional<bool> answer = within_limit(Limit::Size, [&] { return visit(values); });
    if (!answer) interpreter.spend(undecided_work);
    return answer != false;
  };
  within_share(interpreter.budget, work, [&] {
    Conditions conditions = {.variables = head.variables};
    conditions.require(head.where, interpreter.simplifier);
    Integer covered = -1;
    const auto by_shells = [&] { visit_shells(interpreter, conditions, covered, goes_on); };
    if (!has_list(head.variables)) return by_shells();
    if (within_share(interpreter.budget, interpreter.budget->remaining() / 2, by_shells)) return;
    const std::optional<Box> hull = Ranges(interpreter.analysis, conditions).hull(extend({}, 0, head.variables));
    if (!hull) return;
    cover_strips(interpreter, conditions, *hull, covered,
                 [&](const Values& values) { return goes_on(values) ? Trial::Passed : Trial::Failed; });
  });
}

/// The `ends when` that a move might overshoot; null if there is none. A game that names some outcomes leaves the
/// others to the rule for having no move, as a game with players does for the one who is stuck.
const Ending* goal_of(const Game& game) {
  if (game.endings.empty() || has_named_endings(game) || !game.players.empty()) return nullptr;
  return &game.endings.front();
}

Diagnostic dead_end_warning(const Game& game, const Ending& goal, const Values& position) {
  return {.severity = Severity::Warning,
          .span = goal.condition->span.line != 0 ? goal.condition->span : game.span,
          .cause = fmt::format(
              "`{}` has a dead end outside its `ends when`: at {} there is no move, so the player to move {}",
              game.name, describe(game.variables, position), verb_of(outcome_without_move(game))),
          .mend = "if a move overshoots the goal, widen `ends when` or restrict the move"};
}

/// In `move m(i) where h[i] > 0` only the rule's being defined bounds `i`, so no listing of options meets the fault.
/// Z3 finds those of games without lists.
void probe_unbounded_parameters(Interpreter& interpreter, GameId id) {
  if (!interpreter.rulebook.rules(id).is_provisional) return;
  if (!needs_lists(interpreter.module, {Declaration::Kind::Game, id})) return;
  const Work half = interpreter.budget->remaining() / 2;
  visit_small_values(interpreter, interpreter.module.games[id], half, [&](const Values& values) {
    if (!is_position(interpreter, id, values)) return true;
    OptionStream(interpreter, id, values, OptionStream::Order::OfRules).try_parameters_up_to(magnitude(values) + 1);
    return true;
  });
}

/// Options come first: one endless play would otherwise take all the work.
void probe_game(Interpreter& interpreter, GameId id, std::vector<Diagnostic>& warnings) {
  const Game& game = interpreter.module.games[id];
  const bool has_measure = has_binding_measure(game) && needs_lists(interpreter.module, {Declaration::Kind::Game, id});
  const bool is_well_formed = !has_measure && interpreter.rulebook.is_well_formed(id);
  const Ending* const goal = goal_of(game);
  if (is_well_formed && goal == nullptr) return;
  const Work half = interpreter.budget->remaining() / 2;
  visit_small_values(interpreter, game, is_well_formed ? well_formed_game_work : half, [&](const Values& values) {
    if (!is_position(interpreter, id, values) || ending_at(interpreter, id, values)) return true;
    OptionStream stream(interpreter, id, values, OptionStream::Order::OfRules);
    std::optional<Play> play = stream.next();
    const bool has_option = play.has_value();
    for (; play && !is_well_formed; play = stream.next()) {
      if (has_measure) check_measure(interpreter, game, values, play->to_option());
    }
    if (!has_option && goal != nullptr && warnings.empty()) warnings.push_back(dead_end_warning(game, *goal, values));
    return !is_well_formed || warnings.empty();
  });
  if (is_well_formed) return;
  probe_unbounded_parameters(interpreter, id);
  if (game.allows_endless_play) return;  // A search could only meet the faults that the listings have.
  Memo& memo = interpreter.memo(id, ValueKind::Outcome);
  visit_small_values(interpreter, game, unlimited_work, [&](const Values& values) {
    if (is_position(interpreter, id, values)) search(interpreter, memo, values);
    return true;
  });
}

void probe_definition(Interpreter& interpreter, DefinitionId id) {
  const Definition& definition = interpreter.module.definitions[id];
  if (!definition.is_recursive) return;
  const ExprPtr call = make_call(id, definition.type, make_variables(definition.variables));
  const bool has_measure =
      !definition.decreases.empty() && needs_lists(interpreter.module, {Declaration::Kind::Definition, id});
  visit_small_values(interpreter, definition, unlimited_work, [&](const Values& values) {
    interpreter.walker.run(call, values);
    if (has_measure) check_measure(interpreter, id, values);
    return true;
  });
}

}  // namespace

std::vector<Diagnostic> probe_declaration(Interpreter& interpreter, Declaration declaration) {
  std::vector<Diagnostic> warnings;
  within_limits([&] {
    if (declaration.kind == Declaration::Kind::Game) probe_game(interpreter, declaration.index, warnings);
    if (declaration.kind == Declaration::Kind::Definition) probe_definition(interpreter, declaration.index);
  });
  return warnings;
}

}  // namespace gameproof::evaluator
