#include "cli/table_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "checker/engines.hpp"
#include "checker/stages.hpp"

namespace gameproof::cli {
namespace {

namespace stage = checker::stage;

// The memory that a table may take before the rules are suspected.
constexpr double base_bytes = 32e6;
constexpr double bytes_per_position = 256;

}  // namespace

TableGuard::TableGuard(Module& module, GameId game, const checker::CheckOptions& options, Budget& budget)
    : module_(module), game_(game), options_(options), budget_(budget) {
  is_well_formed_ = examine(work_for(stage::rules_of_table, options));
  needs_watching_ = !is_well_formed_;
}

void TableGuard::run(std::uint64_t positions, const std::function<void(Budget&)>& step) {
  if (needs_watching_) {
    const auto size = static_cast<double>(positions);
    const double bytes = std::min((base_bytes + bytes_per_position * size) * std::max(options_.effort, 1.0),
                                  static_cast<double>(budget_.memory()));
    const double seconds = std::chrono::duration<double>(budget_.deadline() - Budget::Clock::now()).count();
    Budget modest(options_.work(stage::modest_table.milliseconds + stage::modest_position.milliseconds * size), seconds,
                  static_cast<std::size_t>(bytes), budget_.run());
    if (within_limits([&] { step(modest); }).value) return;
    if (!fault_) examine(unlimited_work);
    if (fault_) throw RuleFault(*fault_);
    needs_watching_ = false;
  }
  step(budget_);
}

std::optional<Diagnostic> TableGuard::warning(std::string_view product) const {
  std::optional<Diagnostic> fault = fault_;
  if (!fault) return fault;
  fault->severity = Severity::Warning;
  // The evaluator may pass over a move whose guard is undefined, so a finished table does not show that none is.
  fault->cause +=
      fmt::format("; the {} was made all the same, and is wrong if play from its positions meets that", product);
  return fault;
}

bool TableGuard::examine(Work work) {
  checker::Engines engines(module_, options_);
  Budget share = budget_.share(work);
  const auto is_well_formed = [&] {
    // This spares most games the start of Z3, which takes longer than a small table.
    if (engines.evaluator().is_evidently_well_formed(game_, share)) return true;
    return engines.well_formedness({Declaration::Kind::Game, game_}, share).is_proved;
  };
  try {
    return within_limits(is_well_formed).value.value_or(false);
  } catch (const RuleFault& fault) {
    fault_ = fault.diagnostic();
    return false;
  }
}

}  // namespace gameproof::cli
