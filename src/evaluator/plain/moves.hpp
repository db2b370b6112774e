// The options of one position, listed lazily from the rules as they were written.
#pragma once

#include "evaluator/plain/interpreter.hpp"

namespace gameproof::evaluator {

/// These throw RuleFault where the rule is undefined.
bool is_position(Interpreter& interpreter, GameId game, Arguments values);
/// For the coordinates of several positions in a row.
bool are_positions(Interpreter& interpreter, GameId game, Arguments coordinates);
/// The first of Game::endings that holds.
std::optional<std::size_t> ending_at(Interpreter& interpreter, GameId game, Arguments position);
/// Requires a position without a move.
Outcome final_outcome(Interpreter& interpreter, GameId game, Arguments position);

/// The coordinates of the heaps that a HeapList stands for, from the values of its arguments.
Values side_by_side(Arguments givens_and_list);
std::vector<Values> split_into_parts(Arguments coordinates, std::size_t width);
/// The same in order, since heaps in any order are one target.
std::vector<Values> sorted_parts(Arguments coordinates, std::size_t width);
/// About how much memory a copy of its own takes.
std::size_t bytes_of(Arguments values);

/// The sum of the absolute values and the lengths.
Integer size_of(Arguments values);
/// By size_of(), then lexicographic: the order in which search tries options.
bool is_smaller(Arguments a, Arguments b);

/// An option in the form in which it is listed.
struct Play {
  const Route* route = nullptr;
  Values parameters;
  Values target;  // The coordinates of one position, or of any number of heaps in a row.
  Integer score;

  Option to_option() const;
};

/// One target may come several times. Throws RuleFault for an undefined rule or options that are shown to be endless,
/// and LimitReached for options without a known end.
class OptionStream {
 public:
  /// SmallestFirst is as near to that as the form of the targets suggests.
  enum class Order : std::uint8_t { OfRules, SmallestFirst };

  OptionStream(Interpreter& interpreter, GameId game, Arguments position, Order order);

  std::optional<Play> next();
  /// Only throws, where a rule is undefined. next() passes over such parameters if nothing else bounds them.
  void try_parameters_up_to(const Integer& size);

 private:
  struct Source {
    const Route* route;
    std::unique_ptr<Tuples> parameters;
    std::optional<Play> head;
    bool is_spent = false;
  };

  void fill(Source& source);
  std::optional<Play> try_route(const Route& route, Arguments values);
  [[noreturn]] void refuse_range(const Source& source, bool is_endless) const;

  Interpreter& interpreter_;
  GameId game_;
  Rules& rules_;
  Values position_;
  Order order_;
  std::vector<Source> sources_;
};

}  // namespace gameproof::evaluator
