#include "periods/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/limited.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"

namespace gameproof::periods {
namespace {

constexpr std::uint64_t first_size = 128;
constexpr std::uint64_t greatest_size = std::uint64_t{1} << 26;
constexpr std::uint64_t greatest_modulus = 10'000;
/// Up to this work a table is quadrupled, and beyond it the rules are examined first.
constexpr Work cheap_table_work = 4 * work_per_millisecond;
constexpr Work glance_work = 3 * work_per_millisecond;
constexpr Work cell_work = 4;

/// A guess at the period of the rules themselves, from the numbers by which they divide.
std::uint64_t modulus_of_rules(lists::Workshop& workshop, GameId game, Budget& budget) {
  const Module& module = workshop.module();
  Exprs roots = expressions(module, {Declaration::Kind::Game, game});
  for (const Declaration used : dependencies(module, roots)) roots = concatenated(roots, expressions(module, used));
  std::uint64_t remainders = 1;
  std::uint64_t quotients = 1;
  const auto include = [&](std::uint64_t& multiple, const ExprPtr& divisor) {
    if (contains(*divisor, [](const Expr& node) { return node.op == Op::Variable; })) return;
    const Integer value = workshop.evaluator().evaluate(divisor, {}, budget).value_or(0);
    if (value < 1 || value > greatest_modulus) return;
    const std::uint64_t wider = std::lcm(multiple, static_cast<std::uint64_t>(value.small()));
    if (wider <= greatest_modulus) multiple = wider;
  };
  for (const ExprPtr& root : roots) {
    for_each_node(*root, [&](const Expr& node) {
      if (node.op == Op::Even || node.op == Op::Odd) include(remainders, make_number(2));
      if (node.op == Op::Divides) include(remainders, node.args[0]);
      if (node.op == Op::Remainder) include(remainders, node.args[1]);
      if (node.op == Op::FloorDivide || node.op == Op::CeilDivide) include(quotients, node.args[1]);
    });
  }
  return remainders * quotients;
}

/// The most that a move takes from two neighbouring heaps, unless that is a third of them, or the options are too many.
std::optional<std::uint64_t> greatest_take(evaluator::Evaluator& evaluator, GameId game, std::int64_t heap,
                                           Budget& budget) {
  constexpr std::size_t most_options = 2000;
  Integer greatest;
  for (const Integer n : {heap, heap + 1}) {
    if (!evaluator.is_position(game, {n}, budget)) continue;
    const std::vector<Option> options = evaluator.options(game, {n}, most_options, budget);
    if (options.size() == most_options) return std::nullopt;
    for (const Option& option : options) {
      const Values heaps = flattened(option.parts);
      greatest = std::max(greatest, std::accumulate(heaps.begin(), heaps.end(), n, std::minus()));
    }
  }
  return 3 * greatest < heap ? std::optional(greatest.small()) : std::nullopt;
}

}  // namespace

Search::Search(const Module& module, GameId game, ValueKind kind)
    : id_(game), game_(module.games[game]), kind_(kind), heaps_(most_heaps(game_)) {}

void Search::measure_take(evaluator::Evaluator& evaluator, Budget& budget) {
  if (std::exchange(has_measured_take_, true)) return;
  // A heap that splits has too many options to list far out.
  const std::int64_t heap = heaps_ == 1 ? 1 << 20 : heaps_ == 2 ? 60 : 24;
  Budget glance = budget.share(glance_work);
  take_ = within_limits([&] { return greatest_take(evaluator, id_, heap, glance); }).value.value_or(std::nullopt);
}

bool Search::seems_octal(evaluator::Evaluator& evaluator, Budget& budget) {
  if (heaps_ > 2) return false;
  measure_take(evaluator, budget);
  return seemed_octal();
}

void Search::run(lists::Workshop& workshop, std::uint64_t least_end, Budget& budget) {
  // Half as much work again would not reach the next table.
  if (result_ || is_hopeless_ || budget.remaining() / 3 * 2 <= most_offered_) return;
  most_offered_ = budget.remaining();
  const auto stop = within_limits([&] { explore(workshop, least_end, budget); }).stop;
  if (stop) reason_ += fmt::format("{}{}", reason_.empty() ? "" : ", and ", stop->what());
  if (result_) values_ = {};
}

void Search::explore(lists::Workshop& workshop, std::uint64_t least_end, Budget& budget) {
  measure_take(workshop.evaluator(), budget);
  if (values_.empty()) extend(workshop, first_size + 4 * take_.value_or(0), budget);
  for (;;) {
    const std::uint64_t size = values_.size();
    const Period period = likely_period(values_, std::max(size / 8, take_.value_or(0)), budget);
    const std::string range = fmt::format("for {} <= {}", game_.variables[0].name, size - 1);
    has_seen_no_period_ = period.end() == size;
    std::uint64_t wanted = (table_work_ < cheap_table_work ? 4 : 2) * size;
    if (has_seen_no_period_) {
      reason_ = "no period shows " + range;
    } else {
      reason_ = fmt::format("the period {} holds from {} on {}, which is too short a table to prove it", period.length,
                            period.start, range);
      const Window window = window_for(period);
      wanted = window.threshold + window.period.length;
      if (wanted <= size && period.end() < least_end) {
        most_offered_ = 0;
        reason_.clear();
        return;
      }
      if (wanted <= size) {
        if (!attempt(workshop, window, budget)) return;
        continue;
      }
      wanted = std::max(wanted, size + size / 4);
    }
    if (!extend(workshop, wanted, budget)) return;
  }
}

/// False if that would be in vain.
bool Search::extend(lists::Workshop& workshop, std::uint64_t size, Budget& budget) {
  if (size > greatest_size) {
    is_hopeless_ = true;
    return false;
  }
  if (table_work_ >= cheap_table_work && !may_succeed(workshop, budget)) return false;
  if (!values_.empty() && table_work_ / values_.size() > budget.remaining() / size) {
    throw LimitReached(Limit::Work, "a longer table needs more work (raise it with --effort)");
  }
  const TraceStep step(budget, fmt::format("table of {} up to {}", facts_of(kind_).plural, size - 1));
  const Work before = budget.spent();
  budget.require_memory(3 * size * sizeof(Value), "the table to find a period in");
  const evaluator::Table table = workshop.evaluator().table({.game = id_, .kind = kind_, .last = {size - 1}}, budget);
  budget.spend(cell_work * size);
  std::vector<Value> values(size, no_value);
  for (std::uint64_t heap = table.next_position(0); heap < size; ++heap) {
    if (!table.is_position(heap)) continue;
    if (!table.is_known(heap)) throw LimitReached(Limit::Size, table.reason(table.state(heap)));
    values[heap] = static_cast<Value>(table.value(heap));
  }
  values_ = std::move(values);
  table_work_ = budget.spent() - before;
  return true;
}

/// If the options do not match even beyond the longest table, then no table will help.
bool Search::may_succeed(lists::Workshop& workshop, Budget& budget) {
  if (has_checked_rules_) return true;
  const TraceStep step(budget, "the options far out");
  Window window = window_for({.start = greatest_size, .length = modulus_of_rules(workshop, id_, budget)});
  window.threshold += greatest_size;
  const Attempt far_out = match_options(workshop, id_, window, budget);
  if (far_out.argument) return has_checked_rules_ = true;
  is_hopeless_ = far_out.failing_heap.has_value();
  has_seen_no_period_ = false;
  reason_ = (is_hopeless_ ? "the theorem of Guy and Smith does not apply: " : "") + far_out.reason;
  return false;
}

/// The largest of the heaps that n + p leaves must be at least s + p; and one more, where no heap may be empty.
Window Search::window_for(Period period) const {
  period.length = std::lcm(period.length, multiple_);
  const std::uint64_t threshold = heaps_ * (period.end() + 1) - period.length + take_.value_or(period.length);
  return {period, std::max(threshold, least_threshold_), !take_};
}

/// True if it failed, but has shown what to try next.
bool Search::attempt(lists::Workshop& workshop, const Window& window, Budget& budget) {
  TraceStep step(budget, fmt::format("period {} from {}", window.period.length, window.period.start));
  Attempt tried = prove_period(workshop, id_, kind_, window, values_, budget);
  step.set_result(tried.argument ? "proved" : tried.reason);
  if (tried.argument) {
    result_ = {Sequence(values_, window.period), window, std::move(*tried.argument)};
    return false;
  }
  reason_ = tried.reason;
  if (!tried.failing_heap || !may_succeed(workshop, budget)) return false;
  multiple_ = modulus_of_rules(workshop, id_, budget);
  if (window.period.length % multiple_ == 0) {
    least_threshold_ = 2 * std::min(*tried.failing_heap, Integer(greatest_size)).small() + 1;
  }
  return true;
}

}  // namespace gameproof::periods
