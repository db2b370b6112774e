// The next term is one that meets many of the open demands, and leaves each of the others an alternative in which it
// does not rise.
#include "endless/rank.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "endless/features.hpp"

namespace gameproof::endless {
namespace {

constexpr std::size_t most_terms = 8;
constexpr std::size_t most_branches = 40;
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

/// A term may rule out the alternatives that later ones need, so the search goes back on its choices.
class Search {
 public:
  Search(const Arena& arena, const Exprs& terms)
      : features_(mapped(terms, [&](const ExprPtr& term) { return Feature(arena, term); })) {}

  /// Allows more and more terms, so that the rank is short.
  std::optional<Exprs> run(const std::vector<Demand>& demands) {
    for (const std::size_t terms : {std::size_t{2}, most_terms}) {
      branches_ = 0;
      if (std::optional<Exprs> rank = complete(demands, terms)) return rank;
    }
    return std::nullopt;
  }

 private:
  struct Choice {
    ExprPtr term;
    std::vector<Demand> open;
  };

  std::optional<Exprs> complete(const std::vector<Demand>& open, std::size_t room) {
    if (open.empty()) return Exprs();
    if (room == 0 || ++branches_ > most_branches) return std::nullopt;
    for (const Choice& choice : choices(open)) {
      if (const std::optional<Exprs> rest = complete(choice.open, room - 1)) return concatenated({choice.term}, *rest);
    }
    return std::nullopt;
  }

  /// The best first.
  std::vector<Choice> choices(const std::vector<Demand>& open) {
    std::vector<Choice> found;
    for (Feature& feature : features_) {
      std::optional<std::vector<Demand>> rest = feature.leaves(open);
      if (rest && rest->empty()) return {{feature.term()}};
      if (rest && burden_of(*rest) < burden_of(open)) found.push_back({feature.term(), std::move(*rest)});
    }
    std::ranges::stable_sort(found, {}, [](const Choice& choice) { return burden_of(choice.open); });
    return found;
  }

  std::vector<Feature> features_;
  std::size_t branches_ = 0;
};

std::optional<Exprs> fit(const Arena& arena, const std::vector<Demand>& demands, const Exprs& terms) {
  return Search(arena, terms).run(demands);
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
