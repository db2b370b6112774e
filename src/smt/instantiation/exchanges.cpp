#include "smt/instantiation/exchanges.hpp"

#include "smt/instantiation/hints.hpp"

namespace gameproof::smt {

std::optional<Exchanges::value_type> exchange_in(const LemmaHint& hint) {
  if (hint.claim != own_claim) return std::nullopt;
  std::vector<std::size_t> moved;
  for (std::size_t place = 0; place < hint.arguments.size(); ++place) {
    if (hint.arguments[place]->op != Op::Variable) return std::nullopt;
    if (hint.arguments[place]->index != place) moved.push_back(place);
  }
  if (moved.size() != 2) return std::nullopt;
  if (hint.arguments[moved[0]]->index != moved[1] || hint.arguments[moved[1]]->index != moved[0]) return std::nullopt;
  return std::pair(moved[0], moved[1]);
}

Exchanges exchanges_in(const Hints* hints) {
  Exchanges exchanges;
  if (hints == nullptr) return exchanges;
  for (const LemmaHint& hint : hints->lemmas) {
    if (const auto exchange = exchange_in(hint)) add_once(exchanges, *exchange);
  }
  return exchanges;
}

Terms exchanged_calls(const Problem& problem, Term game_call) {
  const auto known = problem.symmetries.find(game_call->function.index);
  if (known == problem.symmetries.end() || game_call->function.heaps > 1) return {};
  return mapped(known->second, [&](const auto& exchange) {
    Terms position = game_call->args;
    std::swap(position[exchange.first], position[exchange.second]);
    return rebuild(game_call, std::move(position));
  });
}

}  // namespace gameproof::smt
