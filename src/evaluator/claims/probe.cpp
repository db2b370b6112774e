// Looks for faults in a game or a def where they are easiest to understand: at small values.
#include <fmt/core.h>

#include "evaluator/claims/claims.hpp"
#include "evaluator/plain/walker.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/search.hpp"
#include "evaluator/play/solver.hpp"

namespace gameproof::evaluator {
namespace {

/// A sound game can only have dead ends, and a move that overshoots the goal does so early.
constexpr Work sound_game_work = work_per_millisecond / 2;
constexpr Work undecided_work = 20'000;

/// Visits the candidates for a head's variables, small ones first, until `visit` returns false or `work` is spent.
template <typename Visit>
void visit_small_values(Context& context, const Head& head, Work work, const Visit& visit) {
  try_within(context, work, [&] {
    Conditions conditions = {.variables = head.variables};
    conditions.require(head.where, context);
    const Box box = extend({}, 0, head.variables);
    const std::size_t shells_per_doubling = 2 * head.variables.size();
    Integer covered = -1;
    for (Integer extent = 0;;) {
      const std::optional<Integer> nearest = Ranges(context, conditions).outside(box, covered).nearest;
      if (!nearest && !head.variables.empty()) return;
      const Integer more = nearest ? floor_divide(extent, shells_per_doubling) : 0;
      const Shell shell = {covered, nearest.value_or(0) + more};
      Tuples tuples(context, conditions, {}, {.shell = shell});
      while (tuples.next() == Tuples::Step::Found) {
        try {
          if (!visit(tuples.values())) return;
        } catch (const LimitReached& stop) {
          if (stop.limit() != Limit::Size) throw;
          context.spend(undecided_work);
        }
      }
      if (!nearest) return;
      covered = shell.outer;
      extent += more + 1;
    }
  });
}

Diagnostic dead_end_warning(const Game& game, const Values& position) {
  return {.severity = Severity::Warning,
          .span = game.endings[0]->span.line != 0 ? game.endings[0]->span : game.span,
          .cause = fmt::format(
              "`{}` has a dead end outside its `ends when`: at {} there is no move, so the player to move {}",
              game.name, describe(game.variables, position), game.is_misere ? "wins" : "loses"),
          .mend = "if a move overshoots the goal, widen `ends when` or restrict the move"};
}

/// Options come first: one endless play would otherwise take all the work.
void probe_game(Context& context, GameId id, std::vector<Diagnostic>& warnings) {
  const Game& game = context.module.games[id];
  const bool is_sound = context.rulebook->is_sound(id);
  if (is_sound && game.endings.empty()) return;
  const Work half = context.budget->remaining() / 2;
  visit_small_values(context, game, is_sound ? sound_game_work : half, [&](const Values& values) {
    if (!is_position(context, id, values) || has_ended(context, id, values)) return true;
    OptionStream stream(context, id, values, OptionStream::Order::OfRules);
    const bool has_option = stream.next().has_value();
    while (!is_sound && stream.next()) {
    }
    if (!has_option && !game.endings.empty() && warnings.empty()) warnings.push_back(dead_end_warning(game, values));
    return !is_sound || warnings.empty();
  });
  if (is_sound) return;
  Memo& memo = context.solver->memo(id, ValueKind::Outcome);
  visit_small_values(context, game, unlimited_work, [&](const Values& values) {
    if (is_position(context, id, values)) search(context, memo, values);
    return true;
  });
}

void probe_definition(Context& context, DefinitionId id) {
  const Definition& definition = context.module.definitions[id];
  if (!definition.is_recursive) return;
  const ExprPtr call = make_call(id, definition.type, make_variables(definition.variables));
  visit_small_values(context, definition, unlimited_work, [&](const Values& values) {
    context.walker->run(call, values);
    return true;
  });
}

}  // namespace

std::vector<Diagnostic> probe_declaration(Context& context, Declaration declaration) {
  std::vector<Diagnostic> warnings;
  try {
    if (declaration.kind == Declaration::Kind::Game) probe_game(context, declaration.index, warnings);
    if (declaration.kind == Declaration::Kind::Definition) probe_definition(context, declaration.index);
  } catch (const LimitReached&) {
  }
  return warnings;
}

}  // namespace gameproof::evaluator
