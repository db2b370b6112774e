// Relevance by shared topics: games, recursive defs, and arithmetic that the solver cannot do by itself.
#include "smt/claims/relevance.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_general_facts = 20;
constexpr std::size_t earliest_general_facts = 4;
constexpr std::size_t most_particular_facts = 8;
constexpr std::uint64_t game_bits = 0xFFFF'FFFF'0000'0000U;

std::uint64_t bit(std::size_t place) { return std::uint64_t{1} << place; }
bool has_variables(const ExprPtr& expr) {
  return contains(*expr, [](const Expr& node) { return node.op == Op::Variable; });
}

std::uint64_t arithmetic_topic(const Expr& node) {
  const bool divides = node.op == Op::Remainder || node.op == Op::FloorDivide || node.op == Op::CeilDivide;
  if ((node.op == Op::Multiply && std::ranges::count_if(node.args, has_variables) > 1) ||
      (divides && has_variables(node.args[1])) || (node.op == Op::Divides && has_variables(node.args[0])) ||
      (node.op == Op::Power && has_variables(node.args[0]))) {
    return bit(0);
  }
  const bool is_builtin = (node.op >= Op::Isqrt && node.op <= Op::LeastFib) || node.op == Op::Power ||
                          node.op == Op::IsPrime || node.op == Op::Count || node.op == Op::Sum;
  return is_builtin && std::ranges::any_of(node.args, has_variables) ? bit(1 + static_cast<std::size_t>(node.op) % 19)
                                                                     : 0;
}

}  // namespace

FactIndex::Topics FactIndex::topics_of(const Exprs& exprs) const {
  Topics topics = 0;
  for (const ExprPtr& expr : exprs) {
    for_each_node(*expr, [&](const Expr& node) {
      if (node.op == Op::Win || node.op == Op::Lose || node.op == Op::Grundy) topics |= bit(32 + node.index % 32);
      if (node.op == Op::Call && node.index < definitions_.size()) topics |= definitions_[node.index];
      topics |= arithmetic_topic(node);
    });
  }
  return topics;
}

const FactIndex::Summary& FactIndex::summary(ClaimId claim) {
  Summary& kept = claims_[claim];
  if (!kept.is_known) {
    const Claim& stated = module_.claims[claim];
    kept = {true, !stated.variables.empty() || has_variables(stated.body), topics_of({stated.where, stated.body})};
  }
  return kept;
}

std::vector<ClaimId> FactIndex::relevant(ClaimId claim, const std::vector<ClaimId>& facts) {
  for (DefinitionId id = definitions_.size(); id < module_.definitions.size(); ++id) {
    const Definition& definition = module_.definitions[id];
    const Topics own = definition.is_recursive || definition.automaton ? bit(20 + id % 12) : 0;
    definitions_.push_back(own | topics_of(expressions(module_, {Declaration::Kind::Definition, id})));
  }
  claims_.resize(module_.claims.size());

  Topics wanted = summary(claim).topics;
  std::vector<ClaimId> chosen;
  std::size_t general = 0;
  std::size_t particular = 0;
  for (int pass = 0; pass < 2 && wanted != 0; ++pass) {
    const Topics before = wanted;
    const auto consider = [&](ClaimId fact) {
      const Summary& about = summary(fact);
      const Topics key = (about.topics & game_bits) != 0 ? about.topics & game_bits : about.topics;
      if ((key & before) == 0 || (!about.is_general && particular == most_particular_facts)) return;
      if (fact == claim || std::ranges::count(chosen, fact) > 0) return;
      ++(about.is_general ? general : particular);
      chosen.push_back(fact);
      wanted |= about.topics;
    };
    // A game's solution tends to come first, and the steps towards this claim last.
    for (auto fact = facts.begin(); fact != facts.end() && general < earliest_general_facts; ++fact) consider(*fact);
    for (auto fact = facts.rbegin(); fact != facts.rend() && general < most_general_facts; ++fact) consider(*fact);
    if (wanted == before) break;
  }
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace gameproof::smt
