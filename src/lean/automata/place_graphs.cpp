#include "lean/automata/place_graphs.hpp"

#include <fmt/core.h>

#include "lean/automata/digit_counts.hpp"

namespace gameproof::lean::machines {
namespace {

/// The bits of a key.
enum Finding : std::uint8_t { Related, FirstZero, SecondZero };

Integer key_of(bool related, bool first_zero, bool second_zero) {
  return (related ? 1 << Related : 0) + (first_zero ? 1 << FirstZero : 0) + (second_zero ? 1 << SecondZero : 0);
}

}  // namespace

Match match_of(Steps& steps, const PlaceGraph& graph, const ExprPtr& argument, const ExprPtr& result) {
  const Alphabet alphabet = steps.alphabet(2);
  Machine machine = {.start = key_of(graph.is_zero_at_zero, true, true)};
  machine.next = [&](const Integer& key, Column column) {
    const bool ends_in_zero = alphabet.digit(column, 0) == 0;
    const std::uint32_t second = alphabet.digit(column, 1);
    const bool is_zero = key.bit(FirstZero) && ends_in_zero;
    const bool related =
        graph.restarts(is_zero, ends_in_zero) ? key.bit(SecondZero) && second == 1 : key.bit(Related) && second == 0;
    return key_of(related, is_zero, key.bit(SecondZero) && second == 0);
  };
  machine.output = [](const Integer& key) { return verdict_output(key.bit(Related)); };
  const auto prove = [&](const std::string& follows) { return fmt::format("{} z0 z1 {}", graph.theorem, follows); };
  const ExprPtr statement = make(Op::Equal, {graph.function, slot(1)});
  const std::string text = text_with_counts(steps, statement, tracks_as_integers(2));
  return {statement, {argument, result}, steps.atom(text, 2, machine, prove, {std::string(graph.module)})};
}

}  // namespace gameproof::lean::machines
