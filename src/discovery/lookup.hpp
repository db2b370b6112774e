// Writes a finite table of values as a short term.
#pragma once

#include <map>
#include <vector>

#include "discovery/sample.hpp"

namespace gameproof::discovery {

/// The value for each of some numbers. A term is free at all others.
using Entries = std::map<std::int64_t, Label>;

std::vector<std::int64_t> keys_of(const Entries& entries);

/// A case for each value, or for each stretch on which the values are linear in `key`, whichever is shorter.
/// Null if there are no entries, or it would take too many cases.
ExprPtr lookup(const ExprPtr& key, const Entries& entries, Budget& budget);
/// The same for the key `n % period`, with the least modulus that serves.
ExprPtr periodic_lookup(const ExprPtr& n, std::int64_t period, const Entries& entries, Budget& budget);

}  // namespace gameproof::discovery
