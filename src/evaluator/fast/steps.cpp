#include "evaluator/fast/steps.hpp"

#include <algorithm>
#include <functional>

namespace gameproof::evaluator {
namespace {

constexpr std::size_t most_ways = 32;
constexpr std::size_t most_narrowings = 8 * most_ways;
constexpr std::size_t fewest_lanes = 8;
/// A smaller box would not repay the unrolling.
constexpr std::uint64_t fewest_cells = 2'000;

}  // namespace

StepLister::StepLister(Compiler& compiler, GameId game, const Grid& grid)
    : compiler_(compiler), grid_(grid), mover_(compiler.mover(game)), machine_{compiler.interpreter()} {
  if (grid.cells() < fewest_cells || grid.last(grid.lane_axis()) + 1 < fewest_lanes) return;
  const Rules& rules = compiler.interpreter().rulebook.rules(game);
  Box box;
  for (std::size_t axis = 0; axis < grid.width(); ++axis) {
    const WordRange range = mover_->range(axis);
    box.push_back(intersect(Interval{Integer(range.low), Integer(range.high)}, Interval{0, Integer(grid.last(axis))}));
    if (box.back().is_empty()) return;
  }
  compiler.compile_test(rules.position, box, where_);
  compiler.compile_test(rules.goes_on, box, goes_on_);
  for (const Route& route : compiler.interpreter().rulebook.plain_routes(game)) {
    if (unroll(route, extend(box, box.size(), route.conditions.variables), box)) continue;
    move_with_many_ways_ = route.move;
    return;
  }
  lane_work_ += total_work(where_) + total_work(goes_on_);
  layers_.resize(grid.layers());
  for (Layer& layer : layers_) {
    layer.is_position.fill(1);
    layer.ways.resize(ways_.size());
  }
  is_usable_ = true;
}

/// Halves the parameters' ranges down to single values. False if there are too many.
bool StepLister::unroll(const Route& route, Box box, const Box& positions) {
  if (Ranges(compiler_.analysis(), route.conditions).narrow(box).is_empty) return true;
  if (++narrowings_ > most_narrowings) return false;
  const auto open = std::find_if_not(box.begin() + std::ssize(positions), box.end(), std::mem_fn(&Interval::is_point));
  if (open == box.end()) {
    add_way(route, box, positions);
    return ways_.size() <= most_ways;
  }
  if (!open->is_finite()) return false;
  const Interval whole = *open;
  const Integer middle = floor_divide(whole.low.value + whole.high.value, 2);
  *open = {whole.low, middle};
  if (!unroll(route, box, positions)) return false;
  *open = {middle + 1, whole.high};
  return unroll(route, box, positions);
}

void StepLister::add_way(const Route& route, const Box& point, Box box) {
  const Conditions& conditions = route.conditions;
  Exprs values = make_variables(std::vector<Variable>(box.size()));
  for (const Interval& parameter : std::span(point).subspan(box.size()))
    values.push_back(make_number(parameter.low.value));
  const auto fixed = [&](const ExprPtr& expr) {
    return compiler_.simplifier().simplify(substitute(expr, values, conditions.first_slot));
  };
  Way way;
  // Without gaps, the ranges of the coordinates tell whether a target is a position.
  const std::size_t tested = mover_->has_no_gaps() ? route.guard_parts : conditions.parts.size();
  for (const ExprPtr& part : std::span(conditions.parts).first(tested))
    compiler_.compile_test(fixed(part), box, way.tests);
  for (const ExprPtr& output : conditions.outputs) way.outputs.push_back(compiler_.compile(fixed(output), box));
  way.gain = conditions.gain ? compiler_.compile(fixed(conditions.gain), box) : Operand::constant(0);
  lane_work_ += total_work(way.tests) + total_work(way.outputs) + way.gain.work;
  ways_.push_back(std::move(way));
}

bool StepLister::lies_within_ranges(const Block& block) const {
  for (std::size_t axis = 0; axis < grid_.width(); ++axis) {
    const Word more = axis == block.varying ? static_cast<Word>(block.size) - 1 : 0;
    if (!mover_->range(axis).has(block.slots[axis]) || !mover_->range(axis).has(block.slots[axis] + more)) return false;
  }
  return true;
}

bool StepLister::list(const GridBlock& block, CellRange& reach) {
  if (!is_usable_) return false;
  machine_.is_stuck = false;
  is_interior_ = true;
  machine_.context.spend(layers_.size() * (30 + 10 * ways_.size() + block.lanes * lane_work_ / 4));
  Frame slots;
  for (std::size_t layer = 0; layer < layers_.size() && !machine_.is_stuck; ++layer) {
    grid_.read_position(block.first + layer, slots.data());
    const Block lanes = {slots.data(), grid_.lane_axis(), block.lanes};
    if (!lies_within_ranges(lanes)) return false;
    list_layer(lanes, block.first + layer, layers_[layer], reach);
  }
  return !machine_.is_stuck;
}

void StepLister::list_layer(const Block& block, std::uint64_t first, Layer& layer, CellRange& reach) {
  if (!where_.empty()) {
    layer.is_position.fill(1);
    apply_tests(where_, block, layer.is_position, machine_);
  }
  Column goes_on = layer.is_position;
  apply_tests(goes_on_, block, goes_on, machine_);
  const bool all_go_on =
      (where_.empty() && goes_on_.empty()) || std::count(goes_on.begin(), goes_on.begin() + block.size, 0) == 0;
  bool can_all_move = false;
  for (std::size_t i = 0; i < ways_.size() && !machine_.is_stuck; ++i) {
    const Way& way = ways_[i];
    Steps& listed = layer.ways[i];
    if (!way.gain.is_constant()) {
      way.gain.get_block(block, listed.gains, machine_);
    } else if (!std::exchange(listed.has_same_gain, true)) {
      listed.gains.fill(way.gain.offset);
    }
    const std::optional<Word> step = common_step(way, block);
    if (step) {
      reach.add(first + *step);
      reach.add(first + *step + (block.size - 1) * grid_.layers());
    }
    if (step && all_go_on && way.tests.empty()) {
      if (std::exchange(listed.same_step, step) != step) listed.steps.fill(*step);
      can_all_move = true;
      continue;
    }
    listed.same_step.reset();
    listed.steps = goes_on;
    apply_tests(way.tests, block, listed.steps, machine_);
    if (step) {
      for_each_lane(block, [&, same = *step](std::size_t lane) {
        listed.steps[lane] = listed.steps[lane] != 0 ? same : no_move;
      });
    } else {
      locate(way, block, first, listed.steps, reach);
      is_interior_ = false;
    }
  }
  is_interior_ = is_interior_ && can_all_move;
}

/// Empty unless every lane's target lies in the box and the ranges, and at the same distance.
std::optional<Word> StepLister::common_step(const Way& way, const Block& block) {
  Word step = 0;
  for (std::size_t axis = 0; axis < grid_.width(); ++axis) {
    const Operand& output = way.outputs[axis];
    const Word slope = output.slot == block.varying ? output.scale : 0;
    if (output.node || slope != (axis == block.varying ? 1 : 0)) return std::nullopt;
    Word low = 0;
    const bool overflows = __builtin_mul_overflow(block.slots[output.slot], output.scale, &low) ||
                           __builtin_add_overflow(low, output.offset, &low);
    const Word greatest = std::min(mover_->range(axis).high, static_cast<Word>(grid_.last(axis)));
    const Word more = slope * (static_cast<Word>(block.size) - 1);
    if (overflows || low < std::max<Word>(mover_->range(axis).low, 0) || low > greatest - more) return std::nullopt;
    step += (low - block.slots[axis]) * static_cast<Word>(grid_.stride(axis));
  }
  return step;
}

/// `steps` comes holding 1 where the move's tests hold.
void StepLister::locate(const Way& way, const Block& block, std::uint64_t first, Column& steps, CellRange& reach) {
  machine_.context.spend(block.size * (1 + grid_.width()));
  for_each_lane(block, [&](std::size_t i) { steps[i] = steps[i] != 0 ? 0 : no_move; });
  Column coordinates;
  for (std::size_t axis = 0; axis < grid_.width(); ++axis) {
    way.outputs[axis].get_block(block, coordinates, machine_);
    const WordRange range = mover_->range(axis);
    const std::uint64_t last = grid_.last(axis);
    const auto stride = static_cast<Word>(grid_.stride(axis));
    for (std::size_t i = 0; i < block.size; ++i) {
      if (!range.has(coordinates[i])) steps[i] = no_move;
      if (steps[i] < 0) continue;
      steps[i] = static_cast<std::uint64_t>(coordinates[i]) > last ? outside : steps[i] + coordinates[i] * stride;
    }
  }
  for (std::size_t i = 0; i < block.size; ++i) {
    if (steps[i] < 0) continue;
    reach.add(steps[i]);
    steps[i] -= static_cast<Word>(first + i * grid_.layers());
  }
}

}  // namespace gameproof::evaluator
