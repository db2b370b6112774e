// What the user may choose about a check.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"

namespace gameproof::checker {

enum class Engine : std::uint8_t { Evaluator, Smt, Automata };

constexpr std::string_view to_string(Engine engine) {
  return engine == Engine::Evaluator ? "evaluator" : engine == Engine::Smt ? "smt" : "automata";
}

struct CheckOptions {
  std::optional<Integer> up_to;  // The cross-check's range, in place of its fixed work.
  std::optional<Engine> engine;  // The only one that may decide.
  std::vector<std::string> only;
  unsigned bits = 64;
  double timeout = 30;
  double effort = 1;
  std::size_t memory = default_memory_limit();
  bool is_explaining = false;  // Gather outlines and small automata.
  bool asks_second_solver = false;
  const Run* run = nullptr;  // Interrupts and traces the work.

  bool allows(Engine candidate) const { return !engine || *engine == candidate; }
  /// The work that takes about this long, times the effort.
  Work work(double milliseconds) const {
    const double wanted = milliseconds * effort * work_per_millisecond;
    return wanted < static_cast<double>(unlimited_work) ? static_cast<Work>(wanted) : unlimited_work;
  }
  /// The limits for one claim, game or position.
  Budget budget() const { return Budget(unlimited_work, timeout, memory, run); }
};

}  // namespace gameproof::checker
