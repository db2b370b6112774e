// What is asked about a position. Tables, oracles, solutions and discovery all speak in these terms.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/operators.hpp"

namespace gameproof {

/// Every value is an integer. An outcome is 1 if the player to move wins, and 0 otherwise.
enum class ValueKind : std::uint8_t { Outcome, Grundy };

struct ValueFacts {
  Op query;                 // The query whose result is the value.
  Type type;                // Of that result.
  std::string_view plural;  // For messages.
};

constexpr ValueFacts facts_of(ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return {Op::Win, Type::Truth, "outcomes"};
    case ValueKind::Grundy: return {Op::Grundy, Type::Integer, "Grundy values"};
  }
  return {};
}

/// The kind of value that an operator asks for; empty if its result does not depend on play.
constexpr std::optional<ValueKind> value_asked_by(Op op) {
  if (op == Op::Win || op == Op::Lose) return ValueKind::Outcome;
  if (op == Op::Grundy) return ValueKind::Grundy;
  return std::nullopt;
}

}  // namespace gameproof
