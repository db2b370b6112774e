#include "endless/features.hpp"

#include <algorithm>
#include <bit>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/players.hpp"
#include "core/vectors.hpp"

namespace gameproof::endless {
namespace {

using lists::add_unless_alike;
using lists::difference;
using lists::indicator;

constexpr std::size_t most_summed_coordinates = 6;
constexpr std::size_t most_ordered_coordinates = 3;
constexpr std::size_t most_comparisons = 24;
constexpr int greatest_modulus = 12;
constexpr std::size_t most_tabled_positions = 32;
constexpr Work remoteness_work = 2 * work_per_millisecond;

/// No move changes a given, and two moves give the turn back.
Exprs changing_coordinates(const Arena& arena) {
  const std::size_t first = first_coordinate(arena.game());
  return {arena.position().begin() + static_cast<std::ptrdiff_t>(first), arena.position().end()};
}

Exprs sizes_of(const Arena& arena) {
  return mapped(changing_coordinates(arena), [&](const ExprPtr& coordinate) {
    return arena.terms().is_natural(*coordinate) ? coordinate : make(Op::Abs, {coordinate});
  });
}

/// The formulas that say where play goes, and where it stops.
Exprs rules_and(const Arena& arena, const ExprPtr& members) {
  Exprs formulas = {members, arena.rules().is_position(arena.position())};
  for (const lists::Rule& rule : arena.rules().rules(arena.position())) formulas.push_back(all_of(rule.guards));
  return mapped(formulas,
                [&](const ExprPtr& one) { return lists::expand(arena.session().module, arena.terms(), one); });
}

void add_from_comparison(const ExprPtr& comparison, Exprs& features) {
  const ExprPtr excess = difference(comparison->args[0], comparison->args[1]);
  for (const ExprPtr& gap : {excess, difference(make_number(0), excess)}) {
    add_unless_alike(features, make(Op::Max, {lists::sum_of({gap, make_number(1)}), make_number(0)}));
  }
  add_unless_alike(features, make(Op::Abs, {excess}));
  add_unless_alike(features, indicator(comparison));
  add_unless_alike(features, indicator(negation(comparison)));
}

/// A rank may fall from period to period, and rise or fall within each.
void add_from_modulus(const ExprPtr& size, int modulus, Exprs& features) {
  const ExprPtr remainder = make(Op::Remainder, {size, make_number(modulus)});
  for (int shift = 0; shift < modulus; ++shift) {
    const ExprPtr shifted = lists::sum_of({size, make_number(shift)});
    add_unless_alike(features, make(Op::FloorDivide, {shifted, make_number(modulus)}));
    add_unless_alike(features, indicator(make(Op::Equal, {remainder, make_number(shift)})));
  }
  add_unless_alike(features, difference(make_number(modulus), remainder));
}

std::optional<int> modulus_of(const Expr& node) {
  if (node.op == Op::Even || node.op == Op::Odd) return 2;
  if (node.op != Op::Remainder && node.op != Op::Divides) return std::nullopt;
  const Expr& divisor = *node.args[node.op == Op::Remainder ? 1 : 0];
  if (divisor.op != Op::Number || divisor.value < 2 || divisor.value > greatest_modulus) return std::nullopt;
  return static_cast<int>(divisor.value.small());
}

}  // namespace

Exprs plain_features(const Arena& arena) {
  const Exprs sizes = sizes_of(arena);
  if (sizes.size() > most_summed_coordinates) return concatenated(sizes, {make(Op::Add, sizes)});
  std::vector<Exprs> subsets;
  for (std::size_t members = 1; members < std::size_t{1} << sizes.size(); ++members) {
    Exprs& subset = subsets.emplace_back();
    for (std::size_t rest = members; rest != 0; rest &= rest - 1) subset.push_back(sizes[std::countr_zero(rest)]);
  }
  std::ranges::stable_sort(subsets, {}, &Exprs::size);
  return mapped(subsets, [](const Exprs& subset) { return make(Op::Add, subset); });
}

Exprs rich_features(const Arena& arena, const ExprPtr& members) {
  const Exprs coordinates = changing_coordinates(arena);
  const Exprs sizes = first_few(sizes_of(arena), most_summed_coordinates);
  Exprs features = plain_features(arena);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      features.push_back(make(Op::Abs, {difference(coordinates[j], coordinates[i])}));
      features.push_back(make(Op::Max, {sizes[j], sizes[i]}));
      features.push_back(make(Op::Min, {sizes[j], sizes[i]}));
      features.push_back(lists::sum_of({sizes[j], sizes[j], sizes[i]}));
      features.push_back(lists::sum_of({sizes[j], sizes[i], sizes[i]}));
    }
  }
  Exprs comparisons;
  std::vector<int> moduli;
  for_each_node(*make(Op::And, rules_and(arena, members)), [&](const Expr& node) {
    if (const std::optional<int> modulus = modulus_of(node)) add_once(moduli, *modulus);
    if (node.op == Op::InRange) {
      add_unless_alike(comparisons, make(Op::LessEqual, {node.args[1], node.args[0]}));
      add_unless_alike(comparisons, make(Op::LessEqual, {node.args[0], node.args[2]}));
    }
    if (is_comparison(node.op)) add_unless_alike(comparisons, with_arguments(node, node.args));
  });
  const auto is_of_position = [&](const ExprPtr& comparison) {
    return lists::mentions_only(comparison, arena.position()) && lists::mentions_any(comparison, coordinates);
  };
  for (const ExprPtr& comparison : first_few(filtered(comparisons, is_of_position), most_comparisons)) {
    add_from_comparison(comparison, features);
  }
  for (const int modulus : moduli) {
    for (const ExprPtr& size : sizes) add_from_modulus(size, modulus, features);
  }
  return features;
}

Exprs piecewise_features(const Arena& arena, const Exprs& features) {
  const ExprPtr zero = make_number(0);
  Exprs tests;
  if (!arena.game().players.empty())
    tests.push_back(make(Op::Equal, {arena.position()[mover_slot(arena.game())], zero}));
  const Exprs coordinates = first_few(changing_coordinates(arena), most_ordered_coordinates);
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (!arena.terms().is_natural(*coordinates[i])) tests.push_back(make(Op::Less, {coordinates[i], zero}));
    for (std::size_t j = 0; j < i; ++j) tests.push_back(make(Op::Less, {coordinates[j], coordinates[i]}));
  }
  Exprs pieces = features;
  for (const ExprPtr& test : tests) {
    for (const ExprPtr& feature : features) {
      pieces.push_back(make(Op::If, {test, feature, zero}));
      pieces.push_back(make(Op::If, {test, zero, feature}));
    }
  }
  return pieces;
}

ExprPtr table_feature(const Arena& arena, const std::vector<Values>& positions) {
  lists::Session& session = arena.session();
  std::vector<std::pair<Integer, Values>> known;
  for (const Values& position : positions) {
    Budget share = session.budget.share(remoteness_work);
    const auto ask = [&] {
      return session.workshop.evaluator().value(arena.rules().id(), ValueKind::Remoteness, position, share);
    };
    const std::optional<Integer> remoteness = within_limits(ask).value;
    if (remoteness && *remoteness != no_remoteness) known.emplace_back(*remoteness, position);
  }
  if (known.empty()) return nullptr;
  std::ranges::sort(known);
  known = first_few(std::move(known), most_tabled_positions);
  ExprPtr table = make_number(known.back().first + 1);
  for (std::size_t row = known.size(); row-- > 0;) {
    Exprs is_here;
    for (std::size_t i = 0; i < arena.position().size(); ++i) {
      is_here.push_back(make(Op::Equal, {arena.position()[i], make_number(known[row].second[i])}));
    }
    table = make(Op::If, {all_of(is_here), make_number(known[row].first), table});
  }
  return table;
}

}  // namespace gameproof::endless
