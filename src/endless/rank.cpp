// Greedy: the next term is the one that meets most of the open demands, and leaves each of the others an alternative
// in which it does not rise.
#include "endless/rank.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "endless/features.hpp"

namespace gameproof::endless {
namespace {

constexpr std::size_t most_terms = 8;
constexpr Work comparison_work = 60;

class Feature {
 public:
  Feature(const Arena& arena, ExprPtr term)
      : session_(&arena.session()), term_(std::move(term)), prepared_(session_->prepare(term_, arena.position())) {}

  const ExprPtr& term() const { return term_; }

  /// What later terms must still do, after this one. Empty if it rises in every alternative of some demand.
  std::optional<std::vector<Demand>> leaves(const std::vector<Demand>& demands) {
    std::vector<Demand> open;
    for (const Demand& demand : demands) {
      Demand rest = narrowed(demand);
      if (rest.alternatives.empty()) return std::nullopt;
      const bool is_met = std::ranges::any_of(rest.alternatives, &std::vector<Values>::empty);
      if (!is_met) open.push_back(std::move(rest));
    }
    return open;
  }

 private:
  Demand narrowed(const Demand& demand) {
    const Integer before = at(demand.from);
    const auto rises = [&](const Values& position) { return at(position) > before; };
    const auto stays = [&](const Values& position) { return at(position) == before; };
    Demand rest = {demand.from};
    for (const std::vector<Values>& targets : demand.alternatives) {
      if (std::ranges::none_of(targets, rises)) rest.alternatives.push_back(filtered(targets, stays));
    }
    return rest;
  }

  Integer at(const Values& position) {
    session_->budget.spend(comparison_work);
    const auto known = values_.find(position);
    return known != values_.end() ? known->second : values_[position] = session_->evaluate(prepared_, position);
  }

  lists::Session* session_;
  ExprPtr term_;
  ExprPtr prepared_;
  std::map<Values, Integer> values_;
};

/// Fewer open demands are better, and then fewer positions in them.
std::pair<std::size_t, std::size_t> burden_of(const std::vector<Demand>& demands) {
  std::size_t positions = 0;
  for (const Demand& demand : demands) {
    positions += std::ranges::min(mapped(demand.alternatives, &std::vector<Values>::size));
  }
  return {demands.size(), positions};
}

std::optional<Exprs> fit(const Arena& arena, std::vector<Demand> open, const Exprs& terms) {
  std::vector<Feature> features = mapped(terms, [&](const ExprPtr& term) { return Feature(arena, term); });
  Exprs rank;
  while (!open.empty() && rank.size() < most_terms) {
    std::vector<Demand> least = open;
    ExprPtr best;
    for (Feature& feature : features) {
      std::optional<std::vector<Demand>> rest = feature.leaves(open);
      if (!rest || burden_of(*rest) >= burden_of(least)) continue;
      least = std::move(*rest);
      best = feature.term();
      if (least.empty()) break;
    }
    if (!best) break;
    rank.push_back(best);
    open = std::move(least);
  }
  return open.empty() ? std::optional(rank) : std::nullopt;
}

}  // namespace

std::optional<Exprs> fit_rank(const Arena& arena, const Demands& demands, const ExprPtr& members) {
  if (std::optional<Exprs> rank = fit(arena, demands.all(), plain_features(arena))) return rank;
  const Exprs features = rich_features(arena, members);
  if (std::optional<Exprs> rank = fit(arena, demands.all(), features)) return rank;
  if (std::optional<Exprs> rank = fit(arena, demands.all(), piecewise_features(arena, features))) return rank;
  const ExprPtr table = table_feature(arena, demands.positions());
  return table ? fit(arena, demands.all(), concatenated(features, {table})) : std::nullopt;
}

}  // namespace gameproof::endless
