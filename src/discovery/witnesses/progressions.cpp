#include "discovery/witnesses/progressions.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::size_t fewest_members = 4;
constexpr std::size_t most_exceptions = 2;
constexpr Word greatest_member = 1 << 20;

/// Its member with the index t is (square * t * t + linear * t) / 2 + first.
struct Progression {
  Word square = 0;
  Word linear = 0;
  Word first = 0;

  Word at(Word t) const { return (square * t * t + linear * t) / 2 + first; }
  Word common_factor() const { return std::gcd(std::gcd(square, linear), Word{2}); }

  /// The member at `t + shift`. Its only product is `t * t`, or else half of `t * (t + 1)`.
  ExprPtr member(const ExprPtr& t, Word shift, bool is_halved) const {
    const ExprPtr product = make(Op::Multiply, {t, is_halved ? tidied(plus(t, 1)) : t});
    const ExprPtr curve = is_halved ? times(square, divided(product, 2)) : times(square / 2, product);
    const Word slope = (linear - (is_halved ? square : 0)) / 2 + square * shift;
    return tidied(plus(make(Op::Add, {curve, times(slope, t)}), at(shift)));
  }
  /// The greatest index whose member is at most `bound`.
  ExprPtr index_below(const ExprPtr& bound) const {
    const Word factor = common_factor();
    Exprs parts = {tidied(times(2 / factor, minus(make_number(first), bound))), make_number(linear / factor)};
    if (square != 0) parts.push_back(make_number(square / factor));
    return floor_of_root(std::move(parts));
  }
};

/// The rising one that has these members, whose indices follow one another.
std::optional<Progression> through(const std::map<Word, Word>& members) {
  if (members.size() < fewest_members) return std::nullopt;
  auto member = members.begin();
  const auto [t, first] = *member++;
  const Word step = member++->second - first;
  Progression found = {.square = member->second - first - 2 * step};
  found.linear = 2 * step - found.square * (2 * t + 1);
  found.first = first - found.at(t);
  const auto fits = [&](const auto& entry) { return found.at(entry.first) == entry.second; };
  const bool rises = found.square > 0 || (found.square == 0 && found.linear > 0);
  return rises && std::ranges::all_of(members, fits) ? std::optional(found) : std::nullopt;
}

/// The index of each value, if all but the first few make a quadratic progression. The index 0 is next to its vertex.
std::map<Word, Word> indices_of(std::vector<Word> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  for (std::size_t skipped = 0; skipped <= most_exceptions; ++skipped) {
    std::map<Word, Word> members;
    for (std::size_t i = skipped; i < values.size(); ++i) members[static_cast<Word>(i)] = values[i];
    const std::optional<Progression> found = through(members);
    if (!found || found->square == 0) continue;
    const Word shift = evaluator::round_down(found->linear, 2 * found->square);
    std::map<Word, Word> indices;
    for (const auto& [index, value] : members) indices[value] = index + shift;
    return indices;
  }
  return {};
}

/// A linear term, and its value at each loser.
struct Column {
  ExprPtr term;
  std::vector<Word> values;
};

/// The variables, the claim's linear terms, and the sum and differences of the variables.
std::vector<Column> columns_of(const Grammar& grammar, Subject& subject, const std::vector<Values>& losers) {
  const Exprs variables = make_variables(subject.claim.variables);
  Exprs terms = variables;
  for (std::size_t i = 1; i < variables.size(); ++i) terms.push_back(minus(variables[i], variables[i - 1]));
  terms.push_back(make(Op::Add, variables));
  for (const Seed& seed : grammar.seeds) {
    const bool is_difference = seed.term->op == Op::Add && !is_constant(*seed.term->args.back());
    if (is_difference && !contains(*seed.term, is_nonlinear_node)) terms.push_back(seed.term);
  }
  std::vector<Column> columns;
  for (const ExprPtr& term : terms) {
    Column column = {term};
    for (const Values& loser : losers) {
      const std::optional<Integer> value = subject.value(term, loser);
      if (value && abs(*value) < greatest_member) column.values.push_back(value->small());
    }
    const bool is_new = std::ranges::find(columns, column.values, &Column::values) == columns.end();
    if (is_new && column.values.size() == losers.size()) columns.push_back(std::move(column));
  }
  return columns;
}

/// The column as a function of the index that the key gives each loser.
std::optional<Progression> in_step(const Column& column, const Column& key, const std::map<Word, Word>& indices) {
  std::map<Word, Word> members;
  for (std::size_t i = 0; i < key.values.size(); ++i) {
    const auto index = indices.find(key.values[i]);
    if (index == indices.end()) continue;
    const auto [member, is_new] = members.emplace(index->second, column.values[i]);
    if (!is_new && member->second != column.values[i]) return std::nullopt;
  }
  // The first losers may be exceptions in this column, though they are none in the key.
  for (std::size_t skipped = 0; skipped <= most_exceptions && !members.empty(); ++skipped) {
    if (const std::optional<Progression> found = through(members)) return found;
    members.erase(members.begin());
  }
  return std::nullopt;
}

}  // namespace

void add_progressions(Grammar& grammar, Subject& subject, const std::vector<Values>& losers) {
  const std::vector<Column> columns = columns_of(grammar, subject, losers);
  const auto key = std::ranges::find_if(columns, [](const Column& one) { return !indices_of(one.values).empty(); });
  if (key == columns.end()) return;
  std::map<Word, Word> indices = indices_of(key->values);
  if (indices.size() > fewest_members) indices.erase(indices.begin());

  std::vector<Progression> aims;
  std::vector<Seed> places;
  for (const Column& column : columns) {
    const std::optional<Progression> found = in_step(column, *key, indices);
    if (!found) continue;
    aims.push_back(*found);
    // Each further square root makes the proof much harder.
    const bool is_further_root = found->square != 0 && &column != &*key;
    places.push_back({found->index_below(column.term), is_further_root ? 3 : 1});
  }
  // With one product for all members, their differences are linear terms.
  const bool is_halved = std::ranges::any_of(aims, [](const Progression& aim) { return aim.common_factor() == 1; });
  std::vector<Seed> seeds = places;
  for (const auto& [index, cost] : places) {
    for (const Progression& aim : aims) {
      for (const int shift : {0, 1, -1}) {
        seeds.push_back({aim.member(index, shift, is_halved), cost + std::abs(shift)});
      }
    }
  }
  grammar.seeds = concatenated(std::move(grammar.seeds), seeds);
}

}  // namespace gameproof::discovery
