#include "lean/automata/declared.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/automata/recurrences.hpp"
#include "lean/automata/terms.hpp"

namespace gameproof::lean::machines {
namespace {

/// The twin of `declared` in Declared.lean: a key is one more than a state, and 0 once an edge is missing.
Machine machine_of(const Definition& def, const Alphabet& alphabet) {
  const std::vector<DigitAutomaton::State>& states = def.automaton.value().states;
  Machine machine = {.start = 1};
  machine.next = [&](const Integer& key, Column column) -> Integer {
    if (key == 0) return 0;
    const auto digits =
        mapped(first_tracks(alphabet.tracks()), [&](std::size_t track) { return alphabet.digit(column, track); });
    for (const DigitAutomaton::Edge& edge : states[key.small() - 1].edges) {
      if (edge.digits == digits) return edge.target + 1;
    }
    return 0;
  };
  machine.output = [&](const Integer& key) {
    const std::int64_t value = key == 0 ? 0 : states[key.small() - 1].output;
    return def.type == Type::Truth ? verdict_output(value != 0) : number_output(value);
  };
  return machine;
}

}  // namespace

Meaning meaning_of_declared(Steps& steps, const Expr& call) {
  Development& development = steps.development();
  const Definition& def = development.module().definitions[call.index];
  const Numeration numeration = steps.numeration();
  if (!def.automaton || def.automaton->numeration != numeration) return {};
  const std::size_t tracks = call.args.size();
  const auto prove = [&](const std::string& follows) {
    const std::string spells = numeration.is_recurrence()
                                   ? recurrence_text(numeration) + ".spells"
                                   : fmt::format("(Numerations.radix_spells {} rfl)", numeration.base);
    return fmt::format("Numerations.declared_{} {} {} {} rfl\n    {}", def.type == Type::Truth ? "truth" : "number",
                       spells, tracks, track_list(tracks), follows);
  };
  const ExprPtr statement = with_arguments(call, mapped(first_tracks(tracks), slot));
  const Alphabet alphabet = steps.alphabet(tracks);
  const Imports imports = {numeration.is_recurrence() ? "Gameproof.Numerations.Spelling"
                                                      : "Gameproof.Numerations.Declared"};
  const std::string text = development.term(statement, tracks_as_integers(tracks));
  return Match{statement, call.args, steps.atom(text, tracks, machine_of(def, alphabet), prove, imports)};
}

}  // namespace gameproof::lean::machines
