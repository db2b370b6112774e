// Arguing from the rules of a position: by all its moves, or by one that serves.
#pragma once

#include "smt/explanation/inquiry.hpp"

namespace gameproof::smt {

/// Whether the instance is the equation of the call, or a part of that.
bool is_rule_of(const Instance& instance, Term call);

/// Why the fact holds within the context: by moves, if that takes the equation of one of its calls, and otherwise by
/// reasons. Nothing if the instances are not found to show it.
std::optional<Argument> argue(Inquiry& inquiry, Term context, Term fact, const Instances& instances);

}  // namespace gameproof::smt
