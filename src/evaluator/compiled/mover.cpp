#include "evaluator/compiled/mover.hpp"

#include <limits>

namespace gameproof::evaluator {
namespace {

/// Empty if no word lies in the range.
WordRange words_in(const Interval& range) {
  const Interval words =
      intersect(range, {Integer(std::numeric_limits<Word>::min()), Integer(std::numeric_limits<Word>::max())});
  return words.is_empty() ? WordRange{1, 0} : WordRange{words.low.value.small(), words.high.value.small()};
}

}  // namespace

Mover::Mover(Compiler& compiler, GameId game) : width_(compiler.interpreter().module.games[game].variables.size()) {
  Interpreter& interpreter = compiler.interpreter();
  const Rules& rules = interpreter.rulebook.rules(game);
  const Conditions position = {.variables = interpreter.module.games[game].variables,
                               .parts = conjuncts(rules.position)};
  Box box = extend({}, 0, position.variables);
  if (Box narrowed = box; !Ranges(compiler.analysis(), position).narrow(narrowed).is_empty) box = std::move(narrowed);
  for (const Interval& range : box) ranges_.push_back(words_in(range));
  compiler.compile_test(rules.position, box, where_);
  where_work_ = 2 + total_work(where_);
  const auto compile = [&](const ExprPtr& condition) { return compiler.compile(condition, box); };
  endings_ = Endings(interpreter.module.games[game], rules, compile);
  compiler.compile_test(rules.goes_on, box, goes_on_);

  work_ = 2 + total_work(goes_on_);
  is_well_formed_ = interpreter.rulebook.is_well_formed(game);
  const Trust trust = is_well_formed_ ? Trust::Definedness : Trust::None;
  for (const Route& route : interpreter.rulebook.plain_routes(game)) {
    Box inner = box;
    Way way = {Loop(compiler, route.conditions, inner, {.trust = trust, .tested = route.guard_parts})};
    for (const ExprPtr& output : route.conditions.outputs) way.outputs.push_back(compiler.compile(output, inner));
    if (way.outputs.size() >= Frame().size()) way.outputs = {impossible()};
    if (route.conditions.gain) way.gain = compiler.compile(route.conditions.gain, inner);
    way.loop.add_visit_work(1 + way.outputs.size() + total_work(way.outputs) + (way.gain ? 1 + way.gain->work : 0));
    work_ += way.loop.entry_work();
    way.route = route.written;
    ways_.push_back(std::move(way));
  }
}

/// `cells` comes holding 1 where the move's guards hold.
void Mover::locate_block(const Way& way, const Block& block, const Table& table, Column& cells,
                         Machine& machine) const {
  Column coordinates;
  for (std::size_t axis = 0; axis < width_; ++axis) {
    way.outputs[axis].get_block(block, coordinates, machine);
    const WordRange range = ranges_[axis];
    const std::uint64_t last = table.last()[axis];
    if (width_ == 1 && range.low >= 0) {
      for_each_lane(block, [&](std::size_t i) {
        const bool is_within = static_cast<std::uint64_t>(coordinates[i]) - range.low <=
                               static_cast<std::uint64_t>(range.high - range.low);
        cells[i] = is_within && cells[i] != 0 ? coordinates[i] : BlockOptions::none;
      });
      return;
    }
    for (std::size_t i = 0, size = block.size; i < size; ++i) {
      const Word before = axis == 0 ? cells[i] - 1 : cells[i];
      const Word value = coordinates[i];
      if (before == BlockOptions::none || !range.has(value)) {
        cells[i] = BlockOptions::none;
      } else if (before == BlockOptions::outside || static_cast<std::uint64_t>(value) > last) {
        cells[i] = BlockOptions::outside;
      } else {
        cells[i] = before * static_cast<Word>(last + 1) + value;
      }
    }
  }
}

void Mover::list_block(const Block& block, const Table& table, BlockOptions& options, Machine& machine) const {
  const auto is_plain = [&](const Way& way) {
    // A block does not work out the scores, and so would not meet one that is undefined.
    return way.loop.as_tests() != nullptr && way.outputs.size() == width_ && (!way.gain || is_well_formed_);
  };
  const auto is_within = [&](std::size_t axis, Word more) {
    return ranges_[axis].low <= block.slots[axis] && block.slots[axis] + more <= ranges_[axis].high;
  };
  for (std::size_t axis = 0; axis < width_; ++axis) {
    if (!is_within(axis, axis == block.varying ? static_cast<Word>(block.size) - 1 : 0)) machine.give_up();
  }
  if (machine.is_stuck || !std::ranges::all_of(ways_, is_plain)) {
    machine.give_up();
    return;
  }
  machine.context.spend(block.size * (2 + ways_.size() * (1 + width_) + (where_work_ + work_) / 5));
  options.is_position.fill(1);
  apply_tests(where_, block, options.is_position, machine);
  Column goes_on = options.is_position;
  apply_tests(goes_on_, block, goes_on, machine);
  options.cells.resize(ways_.size());
  for (std::size_t way = 0; way < ways_.size() && !machine.is_stuck; ++way) {
    options.cells[way] = goes_on;
    apply_tests(*ways_[way].loop.as_tests(), block, options.cells[way], machine);
    locate_block(ways_[way], block, table, options.cells[way], machine);
  }
}

bool Mover::meets_where(const Word* coordinates, Machine& machine) const {
  machine.context.spend(where_work_);
  Frame frame;
  std::copy_n(coordinates, width_, frame.begin());
  return all_hold(where_, frame.data(), machine);
}

}  // namespace gameproof::evaluator
