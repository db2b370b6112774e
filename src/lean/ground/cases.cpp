// Two watched literals, learning at the first unique implication point, and decisions by move-to-front.
#include "lean/ground/cases.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr Work work_per_assignment = 80;

}  // namespace

Cases::Cases(Raw goal, Steps& steps, Budget& budget) : steps_(steps), budget_(budget) { goal_ = code_of({goal}); }

Cases::Code Cases::code_of(Literal literal) {
  const auto [entry, is_new] = variables_.try_emplace(literal.formula, static_cast<Code>(states_.size()));
  const Code variable = entry->second;
  if (is_new) {
    states_.push_back({literal.formula});
    watchers_.resize(2 * states_.size());
    order_.push_back(variable);
    if (is_connective(literal.formula)) {
      for (const StepId step : steps_.gate(literal.formula)) add(step);
    }
  }
  return 2 * variable + (literal.holds ? 0 : 1);
}

void Cases::add(StepId step) {
  backtrack(0);
  std::vector<Code> codes;
  for (const Literal literal : steps_[step].clause) add_once(codes, code_of(literal));
  if (contradiction_ || std::ranges::any_of(codes, [&](Code code) { return is_true(code); })) return;
  std::erase_if(codes, [&](Code code) { return is_true(code ^ 1); });
  if (codes.empty()) {
    contradiction_ = simplified({}, step);
  } else if (codes.size() == 1) {
    assign(codes[0], step);
  } else {
    watch(std::move(codes), step);
  }
}

void Cases::watch(std::vector<Code> codes, StepId step) {
  watchers_[codes[0]].push_back(clauses_.size());
  watchers_[codes[1]].push_back(clauses_.size());
  clauses_.push_back({std::move(codes), step});
}

StepId Cases::simplified(Literals clause, StepId step) {
  std::vector<StepId> premises;
  for (const Literal literal : steps_[step].clause) {
    if (!is_among(literal, clause)) premises.push_back(states_[variables_.at(literal.formula)].reason);
  }
  premises.push_back(step);
  return steps_.chain(std::move(clause), premises);
}

void Cases::assign(Code code, StepId reason) {
  budget_.spend(work_per_assignment);
  State& state = states_[code / 2];
  state.reason = decisions_.empty() ? simplified({literal_of(code)}, reason) : reason;
  state.is_assigned = true;
  state.value = code % 2 == 0;
  state.level = decisions_.size();
  state.rank = trail_.size();
  trail_.push_back(code);
}

std::optional<StepId> Cases::propagate() {
  for (; propagated_ < trail_.size(); ++propagated_) {
    const Code failed = trail_[propagated_] ^ 1;
    std::vector<std::size_t>& watching = watchers_[failed];
    for (std::size_t i = watching.size(); i-- > 0;) {
      auto& [codes, step] = clauses_[watching[i]];
      if (codes[0] == failed) std::swap(codes[0], codes[1]);
      if (is_true(codes[0])) continue;
      const auto other = std::find_if(codes.begin() + 2, codes.end(), [&](Code code) { return !is_true(code ^ 1); });
      if (other == codes.end()) {
        if (is_true(codes[0] ^ 1)) return step;
        assign(codes[0], step);
        continue;
      }
      std::swap(codes[1], *other);
      watchers_[codes[1]].push_back(watching[i]);
      watching[i] = watching.back();
      watching.pop_back();
    }
  }
  return std::nullopt;
}

void Cases::backtrack(std::size_t level) {
  if (decisions_.size() <= level) return;
  for (; trail_.size() > decisions_[level]; trail_.pop_back()) states_[trail_.back() / 2].is_assigned = false;
  decisions_.resize(level);
  propagated_ = trail_.size();
  next_in_order_ = 0;
}

void Cases::learn(StepId conflict) {
  std::vector<Code> learned = {0};
  std::vector<StepId> units;
  std::vector<StepId> reasons;
  std::size_t open = 0;
  std::size_t place = trail_.size();
  for (StepId step = conflict;; step = states_[trail_[place] / 2].reason) {
    reasons.push_back(step);
    for (const Literal literal : steps_[step].clause) {
      const Code code = code_of(literal);
      State& state = states_[code / 2];
      if (std::exchange(state.is_seen, true)) continue;
      if (state.level == decisions_.size()) {
        ++open;
      } else if (state.level == 0) {
        units.push_back(state.reason);
      } else {
        learned.push_back(code);
      }
    }
    for (--place; !states_[trail_[place] / 2].is_seen;) --place;
    if (--open == 0) break;
  }
  learned[0] = trail_[place] ^ 1;
  units.insert(units.end(), reasons.rbegin(), reasons.rend());
  const StepId step = steps_.chain(mapped(learned, [&](Code code) { return literal_of(code); }), units);

  budget_.spend(5 * order_.size());
  std::stable_partition(order_.begin(), order_.end(), [&](Code variable) { return states_[variable].is_seen; });
  for (std::size_t i = 0; i < order_.size() && states_[order_[i]].is_seen; ++i) states_[order_[i]].is_seen = false;

  const auto level_of = [&](Code code) { return states_[code / 2].level; };
  std::ranges::stable_sort(learned, std::greater(), level_of);
  backtrack(learned.size() == 1 ? 0 : level_of(learned[1]));
  assign(learned[0], step);
  if (learned.size() > 1) watch(std::move(learned), step);
}

std::optional<Cases::Code> Cases::next_decision() {
  if (decisions_.empty() && !is_true(goal_ ^ 1)) return goal_ ^ 1;
  for (; next_in_order_ < order_.size(); ++next_in_order_) {
    const Code variable = order_[next_in_order_];
    if (!states_[variable].is_assigned) return 2 * variable + (states_[variable].value ? 0 : 1);
  }
  return std::nullopt;
}

std::optional<StepId> Cases::solve() {
  while (!contradiction_) {
    if (const std::optional<StepId> conflict = propagate()) {
      if (decisions_.empty()) return contradiction_ = simplified({}, *conflict);
      learn(*conflict);
      continue;
    }
    if (is_true(goal_)) return states_[goal_ / 2].reason;
    const std::optional<Code> decision = next_decision();
    if (!decision) return std::nullopt;
    decisions_.push_back(trail_.size());
    assign(*decision, 0);
  }
  return contradiction_;
}

}  // namespace gameproof::lean::ground
