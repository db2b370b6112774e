#include "discovery/witnesses/term_bank.hpp"

#include <algorithm>
#include <cstdlib>

#include "discovery/syntax.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t most_terms = 14'000;
constexpr int greatest_cost = 9;
/// The product of two such values fits in a word.
constexpr Word greatest_value = Word{1} << 31;
constexpr Work value_work = 6;

}  // namespace

TermBank::TermBank(Subject& subject, const Grammar& grammar, std::vector<Values> points)
    : subject_(subject), grammar_(grammar), points_(std::move(points)), row_(points_.size()) {
  add_number(0);
  one_ = add_number(1);
  for (const Word constant : grammar.constants) constants_.push_back(add_number(constant));
  numbers_ = static_cast<Id>(size());
  for (int cost = 1; cost <= greatest_cost && size() < most_terms; ++cost) add_level(cost);
}

Word TermBank::apply(Kind kind, Word left, Word right) {
  if (left == no_value || right == no_value) return no_value;
  Word result = no_value;
  switch (kind) {
    case Kind::Sum: result = left + right; break;
    case Kind::Difference: result = left - right; break;
    case Kind::Product: result = left * right; break;
    case Kind::Quotient: return right < 1 ? no_value : evaluator::round_down(left, right);
    case Kind::Remainder: return right < 1 ? no_value : evaluator::residue(left, right);
    case Kind::Seed: return no_value;
  }
  return std::abs(result) < greatest_value ? result : no_value;
}

Word TermBank::value_of_seed(Id place, const Values& point) const {
  const std::optional<Integer> value = subject_.value(seeds_[place], point);
  return value && abs(*value) < greatest_value ? value->small() : no_value;
}

TermBank::Id TermBank::add_number(Word number) {
  seeds_.push_back(make_number(number));
  nodes_.push_back({.left = static_cast<Id>(seeds_.size() - 1), .cost = 1});
  std::ranges::fill(row_, number);
  is_worth_keeping();
  values_.insert(values_.end(), row_.begin(), row_.end());
  return static_cast<Id>(size() - 1);
}

void TermBank::add_seed(const Seed& seed) {
  seeds_.push_back(seed.term);
  add({.left = static_cast<Id>(seeds_.size() - 1), .cost = seed.cost});
}

void TermBank::add(const Node& node) {
  const std::size_t width = points_.size();
  subject_.budget.spend(50 + value_work * width);
  for (std::size_t i = 0; i < width; ++i) {
    row_[i] = node.kind == Kind::Seed
                  ? value_of_seed(node.left, points_[i])
                  : apply(node.kind, values_[node.left * width + i], values_[node.right * width + i]);
  }
  if (!is_worth_keeping()) return;
  nodes_.push_back(node);
  values_.insert(values_.end(), row_.begin(), row_.end());
}

/// Notes the row's fingerprint.
bool TermBank::is_worth_keeping() {
  const auto gaps = static_cast<std::size_t>(std::ranges::count(row_, no_value));
  if (2 * gaps > row_.size()) return false;
  const bool is_never_positive = std::ranges::none_of(row_, [](Word value) { return value > 0; });
  if (is_never_positive && !grammar_.is_signed) return false;
  std::uint64_t fingerprint = 0;
  for (const Word value : row_) {
    fingerprint = (fingerprint + static_cast<std::uint64_t>(value) + 1) * 0x9E3779B97F4A7C15U;
    fingerprint ^= fingerprint >> 29U;
  }
  return fingerprints_.insert(fingerprint).second;
}

std::vector<TermBank::Id> TermBank::varying_terms(int cost) const {
  const auto first = std::ranges::lower_bound(nodes_.begin() + numbers_, nodes_.end(), cost, {}, &Node::cost);
  const auto end = std::ranges::upper_bound(first, nodes_.end(), cost, {}, &Node::cost);
  std::vector<Id> ids;
  for (auto node = first; node != end; ++node) ids.push_back(static_cast<Id>(node - nodes_.begin()));
  return ids;
}

/// All pairs whose costs add up to `operands`.
void TermBank::combine(Kind kind, int operands, int cost) {
  const bool commutes = kind == Kind::Sum || kind == Kind::Product;
  for (int left_cost = 1; left_cost < operands; ++left_cost) {
    const std::vector<Id> rights = varying_terms(operands - left_cost);
    for (const Id left : varying_terms(left_cost)) {
      for (const Id right : rights) {
        if (size() >= most_terms) return;
        if (!commutes || left <= right) add({kind, left, right, cost});
      }
    }
  }
}

/// The plainest come first, since the bank may fill up on the way.
void TermBank::add_level(int cost) {
  for (const Seed& seed : grammar_.seeds) {
    if (seed.cost == cost) add_seed(seed);
  }
  const auto with_number = [&](Kind kind, Id number, int price) {
    for (const Id term : varying_terms(cost - price)) {
      if (size() < most_terms) add({kind, term, number, cost});
    }
  };
  with_number(Kind::Sum, one_, 1);
  with_number(Kind::Difference, one_, 1);
  combine(Kind::Sum, cost - 1, cost);
  combine(Kind::Difference, cost - 1, cost);
  for (const Id constant : constants_) {
    const int price = constant == constants_[0] ? 1 : 2;
    for (const Kind kind : {Kind::Quotient, Kind::Product}) with_number(kind, constant, price);
    for (const Kind kind : {Kind::Remainder, Kind::Sum, Kind::Difference}) with_number(kind, constant, 2);
    for (const Id term : varying_terms(cost - 2)) {
      if (size() < most_terms) add({Kind::Difference, constant, term, cost});
    }
  }
  if (!grammar_.is_nonlinear) return;
  for (const Kind kind : {Kind::Product, Kind::Quotient, Kind::Remainder}) combine(kind, cost - 2, cost);
}

ExprPtr TermBank::term(Id id) const {
  const Node& node = nodes_[id];
  switch (node.kind) {
    case Kind::Seed: break;
    case Kind::Sum: return tidied(make(Op::Add, {term(node.left), term(node.right)}));
    case Kind::Difference: return tidied(minus(term(node.left), term(node.right)));
    case Kind::Product: return tidied(make(Op::Multiply, {term(node.left), term(node.right)}));
    case Kind::Quotient: return make(Op::FloorDivide, {term(node.left), term(node.right)});
    case Kind::Remainder: return make(Op::Remainder, {term(node.left), term(node.right)});
  }
  return seeds_[node.left];
}

std::vector<Word> TermBank::values_at(const Values& point) const {
  subject_.budget.spend(value_work * size());
  std::vector<Word> values;
  values.reserve(size());
  for (const Node& node : nodes_) {
    values.push_back(node.kind == Kind::Seed ? value_of_seed(node.left, point)
                                             : apply(node.kind, values[node.left], values[node.right]));
  }
  return values;
}

}  // namespace gameproof::discovery
