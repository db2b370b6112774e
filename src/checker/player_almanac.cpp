#include "checker/player_almanac.hpp"

#include <algorithm>

#include "checker/period_finder.hpp"
#include "core/vectors.hpp"
#include "evaluator/exchanges.hpp"

namespace gameproof::checker {
namespace {

constexpr std::int64_t near_numbers = 1 << 22;
constexpr Work recall_work = 15;
constexpr Work lookup_work = 60;
/// Matching a position to a claim costs about as much again as its formula.
constexpr Work formula_factor = 2;

}  // namespace

std::vector<Declaration> Almanac::well_formed() const {
  std::vector<Declaration> proved;
  for (const auto& [declaration, result] : engines_.examined()) {
    if (result.is_proved) proved.push_back(declaration);
  }
  return proved;
}

void Almanac::catch_up() {
  if (std::exchange(fact_count_, engines_.facts().size()) == engines_.facts().size()) return;
  facts_.emplace(engines_, budget_);
  within_limits(
      [&] { exchangeable_ = evaluator::exchangeable_groups(engines_.module(), game_, well_formed(), budget_); });
}

void Almanac::start_afresh() {
  fresh_.emplace(engines_.module());
  for (const Declaration declaration : well_formed()) fresh_->assume_well_formed(declaration);
}

/// The quickest source goes first.
std::optional<Integer> Almanac::known(ValueKind kind, const Values& row) {
  if (facts() == nullptr) return std::nullopt;
  if (std::optional<Integer> periodic = engines_.periods().known().value(game_, kind, row)) return periodic;
  if (std::optional<Integer> stated = facts_->value_by_formula(game_, kind, row)) return stated;
  if (std::optional<Integer> stated = stated_in_order(kind, row)) return stated;
  return facts_->value(game_, kind, row);
}

/// The solution of a symmetric game is often stated only where the coordinates rise, or fall.
std::optional<Integer> Almanac::stated_in_order(ValueKind kind, const Values& row) {
  if (exchangeable_.empty()) return std::nullopt;
  for (const bool falls : {false, true}) {
    Values ordered = row;
    for (const std::vector<std::size_t>& group : exchangeable_) {
      Values members = mapped(group, [&](std::size_t slot) { return row[slot]; });
      std::ranges::sort(members);
      if (falls) std::ranges::reverse(members);
      for (std::size_t i = 0; i < group.size(); ++i) ordered[group[i]] = members[i];
    }
    if (ordered == row) continue;
    if (std::optional<Integer> stated = facts_->value_by_formula(game_, kind, ordered)) return stated;
  }
  return std::nullopt;
}

Integer Almanac::value(ValueKind kind, const Values& row, Budget& budget) {
  if (row.size() != 1 && adds_heaps_ && !is_optimum(kind)) {
    Integer total;
    for (const Integer& heap : row) {
      heap_[0] = heap;
      total = bit_xor(total, value(ValueKind::Grundy, heap_, budget));
    }
    return kind == ValueKind::Grundy ? total : value_of(total == 0 ? Outcome::Loss : Outcome::Win);
  }
  const bool is_near_number = row.size() == 1 && row[0].is_small() && row[0].sign() >= 0 && row[0] < near_numbers;
  if (kind != ValueKind::Outcome || !is_near_number) return look_up(kind, row, budget);
  const auto number = static_cast<std::size_t>(row[0].small());
  if (number >= near_outcomes_.size()) near_outcomes_.resize(number + 1);
  std::optional<Outcome>& outcome = near_outcomes_[number];
  if (!outcome) outcome = static_cast<Outcome>(look_up(kind, row, budget).small());
  budget.spend(recall_work);
  return value_of(*outcome);
}

Integer Almanac::look_up(ValueKind kind, const Values& row, Budget& budget) {
  const Work before = budget_.spent();
  std::optional<Integer> found = known(kind, row);
  budget.spend(lookup_work + formula_factor * (budget_.spent() - before));
  if (found) return std::move(*found);
  return evaluator().value(game_, kind, row, budget);
}

}  // namespace gameproof::checker
