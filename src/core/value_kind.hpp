// What is asked about a position. Tables, oracles, solutions and discovery all speak in these terms.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/operators.hpp"

namespace gameproof {

/// For the player to move.
enum class Outcome : std::uint8_t { Loss = 0, Win = 1, Draw = 2 };

/// Every value is an integer. That of an outcome is its enumerator's.
enum class ValueKind : std::uint8_t { Outcome, Grundy, Shortest, Longest, Remoteness, Score };

/// Stands for the remoteness of a draw, where the query is undefined.
inline constexpr int no_remoteness = -1;

constexpr int value_of(Outcome outcome) { return static_cast<int>(outcome); }

/// The same result, for the other player.
constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::Draw) return outcome;
  return outcome == Outcome::Win ? Outcome::Loss : Outcome::Win;
}

/// The query that holds just at this outcome.
constexpr Op query_of(Outcome outcome) {
  if (outcome == Outcome::Draw) return Op::Draw;
  return outcome == Outcome::Win ? Op::Win : Op::Lose;
}

/// The outcome at which an operator holds; empty unless it is `win`, `lose` or `draw`.
constexpr std::optional<Outcome> outcome_asked_by(Op op) {
  if (op == Op::Win) return Outcome::Win;
  if (op == Op::Lose) return Outcome::Loss;
  if (op == Op::Draw) return Outcome::Draw;
  return std::nullopt;
}

/// Whether the value is the best that the options offer: a length of play, or a score.
constexpr bool is_optimum(ValueKind kind) { return kind != ValueKind::Outcome && kind != ValueKind::Grundy; }

struct ValueFacts {
  Op query;                 // The query whose result is the value.
  Type type;                // Of that result.
  std::string_view plural;  // For messages.
};

constexpr ValueFacts facts_of(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return {Op::Win, Type::Truth, "outcomes"};
    case ValueKind::Grundy: return {Op::Grundy, Type::Integer, "Grundy values"};
    case ValueKind::Shortest: return {Op::Shortest, Type::Integer, "lengths of the shortest plays"};
    case ValueKind::Longest: return {Op::Longest, Type::Integer, "lengths of the longest plays"};
    case ValueKind::Remoteness: return {Op::Remoteness, Type::Integer, "remotenesses"};
    case ValueKind::Score: return {Op::Score, Type::Integer, "scores"};
  }
  return {};
}

/// The kind of value that an operator asks for; empty if its result does not depend on play.
constexpr std::optional<ValueKind> value_asked_by(Op op) {
  if (outcome_asked_by(op)) return ValueKind::Outcome;
  if (op == Op::Grundy) return ValueKind::Grundy;
  if (op == Op::Shortest) return ValueKind::Shortest;
  if (op == Op::Longest) return ValueKind::Longest;
  if (op == Op::Remoteness) return ValueKind::Remoteness;
  if (op == Op::Score) return ValueKind::Score;
  return std::nullopt;
}

}  // namespace gameproof

// For a switch that treats them alike.
// clang-format off
#define GAMEPROOF_OPTIMA \
  ValueKind::Shortest: case ValueKind::Longest: case ValueKind::Remoteness: case ValueKind::Score
// clang-format on
