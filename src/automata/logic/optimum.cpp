#include "automata/logic/optimum.hpp"

#include <algorithm>

namespace gameproof::automata {
namespace {

constexpr int greatest_exponent = 256;

Linear exponent_of(const Linear& weight, Scope& scope) {
  const Numeration numeration = scope.algebra().numeration();
  Counter counter = {.name = "a value that counts digits", .base = numeration.base};
  counter.power = [weight] { return weight; };
  counter.reduced = [weight, numeration, &scope](Reduction reduction) {
    const Dfa zeros = scope.atoms().statistic(Statistic::TrailingZeros, numeration, reduction);
    return scope.tabulated(table_of_outputs(scope.apply(zeros, {weight}, 0), scope.algebra()));
  };
  return scope.counted(std::move(counter));
}

}  // namespace

Dfa valid_codes(Coding coding, Track first, Theory& theory) {
  Algebra& algebra = theory.algebra;
  Atoms& atoms = theory.atoms;
  switch (coding) {
    case Coding::Natural: break;
    case Coding::Signed: return algebra.either(atoms.track_equals(first, 0), atoms.track_equals(first + 1, 0));
    case Coding::Power: return algebra.place(atoms.is_power(algebra.numeration()), {first});
  }
  return algebra.truth(true);
}

std::optional<Values> encoded(Coding coding, const Integer& value, Numeration numeration) {
  if (coding == Coding::Signed) return Values{std::max(value, Integer(0)), std::max(-value, Integer(0))};
  if (value < 0 || (coding == Coding::Power && value > greatest_exponent)) return std::nullopt;
  return Values{coding == Coding::Power ? power(numeration.base, value) : value};
}

Integer decoded(Coding coding, const Values& code, Numeration numeration) {
  switch (coding) {
    case Coding::Natural: break;
    case Coding::Signed: return code[0] - code[1];
    case Coding::Power: return multiplicity(code[0], numeration.base);
  }
  return code[0];
}

Linear decoded(Coding coding, const Linears& code, Scope& scope) {
  switch (coding) {
    case Coding::Natural: break;
    case Coding::Signed: return code[0] - code[1];
    case Coding::Power: return exponent_of(code[0], scope);
  }
  return code[0];
}

Optimum Optimum::from_graph(const Dfa& graph, Coding coding, Track first, Theory& theory) {
  Algebra& algebra = theory.algebra;
  Dfas graphs = {graph};
  if (coding == Coding::Signed) {
    const auto moved_down = [&](Track track) { return std::min(track, first); };
    graphs = {algebra.exists(first + 1, graph),
              rename_tracks(algebra.exists(first, graph), moved_down, algebra.budget())};
  }
  const auto function_of = [&](const Dfa& part) { return Function::from_graph(part, first, algebra, theory.atoms); };
  return {coding, graph, mapped(graphs, function_of)};
}

Linear Optimum::at(const Linears& position, Scope& scope) const {
  return decoded(coding, mapped(code, [&](const Function& part) { return part.at(position, scope); }), scope);
}

}  // namespace gameproof::automata
