// Premise selection by shared symbols: games, recursive defs, and arithmetic that the solver cannot do by itself.
#include "smt/claims/relevance.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "smt/theory/meaning.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_general_facts = 20;
constexpr std::size_t earliest_general_facts = 4;
constexpr std::size_t most_particular_facts = 8;
constexpr std::size_t most_facts_on_rules = 8;

bool has_variables(const ExprPtr& expr) {
  return contains(*expr, [](const Expr& node) { return node.op == Op::Variable; });
}

bool is_nonlinear(const Expr& node) {
  if (node.op == Op::Multiply) return std::ranges::count_if(node.args, has_variables) > 1;
  if (node.op == Op::Divides || node.op == Op::Power) return has_variables(node.args[0]);
  return meaning_of(node.op).domain == Domain::PositiveDivisor && has_variables(node.args.back());
}

}  // namespace

FactIndex::Topics FactIndex::topics_of(const Exprs& exprs) const {
  Topics topics;
  const auto add_topics = [&](const Expr& node) {
    if (is_list_operator(node.op)) return;  // Every def is indexed, though no claim that comes here uses this one.
    const Meaning meaning = meaning_of(node.op);
    if (meaning.domain == Domain::GamePositions) {
      topics.emplace(Declaration{Declaration::Kind::Game, node.index});
    } else if (node.op == Op::Call && node.index < definitions_.size()) {
      topics.insert(definitions_[node.index].begin(), definitions_[node.index].end());
    } else if (is_nonlinear(node)) {
      topics.emplace(Op::Multiply);
    } else if (meaning.is_opaque && std::ranges::any_of(node.args, has_variables)) {
      topics.emplace(node.op);
    }
  };
  for (const ExprPtr& expr : exprs) for_each_node(*expr, add_topics);
  return topics;
}

const FactIndex::Summary& FactIndex::summary(ClaimId claim) {
  std::optional<Summary>& kept = claims_[claim];
  if (kept) return *kept;
  const Claim& stated = module_.claims[claim];
  const Topics topics = topics_of({stated.where, stated.body});
  Topics games = topics;
  std::erase_if(games, [](const auto& topic) {
    const Declaration* declaration = std::get_if<Declaration>(&topic);
    return declaration == nullptr || declaration->kind != Declaration::Kind::Game;
  });
  Topics rule_keys;
  if (games.empty()) {
    rule_keys = topics;
    for (const Declaration used : used_directly({stated.where, stated.body})) rule_keys.emplace(used);
  }
  const bool is_general = !stated.variables.empty() || has_variables(stated.body);
  return kept.emplace(Summary{is_general, topics, games.empty() ? topics : games, std::move(rule_keys)});
}

std::vector<ClaimId> FactIndex::relevant(ClaimId claim, const std::vector<ClaimId>& facts) {
  for (DefinitionId id = definitions_.size(); id < module_.definitions.size(); ++id) {
    const Declaration declaration = {Declaration::Kind::Definition, id};
    Topics topics = topics_of(expressions(module_, declaration));
    if (module_.definitions[id].is_recursive || module_.definitions[id].automaton) topics.emplace(declaration);
    definitions_.push_back(std::move(topics));
  }
  claims_.resize(module_.claims.size());

  Topics wanted = summary(claim).topics;
  std::vector<ClaimId> chosen;
  std::size_t general = 0;
  std::size_t particular = 0;
  for (int pass = 0; pass < 2 && !wanted.empty(); ++pass) {
    const Topics before = wanted;
    const auto consider = [&](ClaimId fact) {
      const Summary& about = summary(fact);
      if (!about.is_general && particular == most_particular_facts) return;
      if (std::ranges::none_of(about.keys, [&](const auto& key) { return before.contains(key); })) return;
      if (fact == claim || std::ranges::count(chosen, fact) > 0) return;
      ++(about.is_general ? general : particular);
      chosen.push_back(fact);
      wanted.insert(about.topics.begin(), about.topics.end());
    };
    // A game's solution tends to come first, and the steps towards this claim last.
    for (auto fact = facts.begin(); fact != facts.end() && general < earliest_general_facts; ++fact) consider(*fact);
    for (auto fact = facts.rbegin(); fact != facts.rend() && general < most_general_facts; ++fact) consider(*fact);
    if (wanted == before) break;
  }
  for (const LemmaHint& named : module_.claims[claim].hints.lemmas) {
    if (named.claim != claim && is_among(named.claim, facts)) add_once(chosen, named.claim);
  }
  std::ranges::sort(chosen);
  return chosen;
}

std::vector<ClaimId> FactIndex::relevant_to_rules(ClaimId claim, const std::vector<ClaimId>& facts,
                                                  const std::vector<ClaimId>& chosen) {
  const auto is_candidate = [&](ClaimId fact) {
    return summary(fact).is_general && !summary(fact).rule_keys.empty() && fact != claim && !is_among(fact, chosen);
  };
  std::vector<ClaimId> found = filtered(facts, is_candidate);
  if (found.empty()) return found;
  Topics wanted;
  for (const Declaration used : dependencies(module_, {module_.claims[claim].where, module_.claims[claim].body})) {
    wanted.emplace(used);
    if (used.kind == Declaration::Kind::Game) wanted.merge(topics_of(expressions(module_, used)));
  }
  std::erase_if(found, [&](ClaimId fact) {
    return std::ranges::none_of(summary(fact).rule_keys, [&](const auto& key) { return wanted.contains(key); });
  });
  std::ranges::reverse(found);
  return first_few(found, most_facts_on_rules);
}

}  // namespace gameproof::smt
