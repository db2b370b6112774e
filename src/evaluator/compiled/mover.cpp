#include "evaluator/compiled/mover.hpp"

#include <limits>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/play/rulebook.hpp"
#include "evaluator/ranges/analysis.hpp"

namespace gameproof::evaluator {
namespace {

/// Empty if no word lies in the range.
Stretch words_in(const Interval& range) {
  const Interval words =
      intersect(range, {Integer(std::numeric_limits<Word>::min()), Integer(std::numeric_limits<Word>::max())});
  return words.is_empty() ? Stretch{1, 0} : Stretch{words.low.value.small(), words.high.value.small()};
}

}  // namespace

Mover::Mover(Context& context, GameId game) : width_(context.module.games[game].variables.size()) {
  const Override everywhere(context.analysis->evaluates_fixed_terms, false);
  Compiler& compiler = *context.compiler;
  const Rules& rules = context.rulebook->rules(game);
  const Conditions position = {.variables = context.module.games[game].variables, .parts = conjuncts(rules.position)};
  Box box = extend({}, 0, position.variables);
  if (Box narrowed = box; !Ranges(context, position).narrow(narrowed).is_empty) box = std::move(narrowed);
  for (const Interval& range : box) ranges_.push_back(words_in(range));
  compiler.compile_test(rules.position, box, where_);
  where_work_ = 2 + total_work(where_);
  compiler.compile_test(rules.goes_on, box, goes_on_);

  work_ = 2 + total_work(goes_on_);
  const Trust trust = context.rulebook->is_sound(game) ? Trust::Definedness : Trust::None;
  for (const Route& route : rules.routes) {
    Box inner = box;
    Way way = {Loop(context, route.conditions, inner, {.trust = trust, .tested = route.guard_parts})};
    for (const ExprPtr& output : route.conditions.outputs) way.outputs.push_back(compiler.compile(output, inner));
    if (way.outputs.size() > Frame().size()) way.outputs = {impossible()};
    way.loop.add_visit_work(1 + way.outputs.size() + total_work(way.outputs));
    work_ += way.loop.entry_work();
    ways_.push_back(std::move(way));
  }
}

bool Mover::meets_where(const Word* coordinates, Machine& machine) const {
  machine.context.spend(where_work_);
  Frame frame;
  std::copy_n(coordinates, width_, frame.begin());
  return all_hold(where_, frame.data(), machine);
}

}  // namespace gameproof::evaluator
