// Keeps `table` and `plot` from following endless play until the memory is gone, at little cost to tables that are
// fine.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "checker/options.hpp"
#include "core/diagnostic.hpp"
#include "core/module.hpp"

namespace gameproof::cli {

/// Examines a game's rules briefly at first, and in full only if its table takes more than its size can explain.
/// A fault in the rules need not touch the positions of the table, so the table is tried in any case.
class TableGuard {
 public:
  TableGuard(Module& module, GameId game, const checker::CheckOptions& options, Budget& budget);

  /// Runs `step`, which works out this many positions; perhaps twice. Throws RuleFault if the rules are to blame for
  /// its reaching a limit.
  void run(std::uint64_t positions, const std::function<void(Budget&)>& step);

  /// Whether the first, brief examination proved the rules to be well-formed.
  bool is_well_formed() const { return is_well_formed_; }
  /// What is known to be wrong with the rules, now that the `product` ("table") has been made.
  std::optional<Diagnostic> warning(std::string_view product) const;

 private:
  /// True if the rules are proved to be well-formed.
  bool examine(Work work);

  Module& module_;
  GameId game_;
  const checker::CheckOptions& options_;
  Budget& budget_;
  std::optional<Diagnostic> fault_;
  bool is_well_formed_ = false;
  bool needs_watching_ = true;
};

}  // namespace gameproof::cli
