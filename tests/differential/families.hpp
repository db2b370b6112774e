// Claims whose truth is known by construction: true ones that need a particular rule, and neighbours of theirs that are
// false only far out. They stand in families/SUBJECT.txt, whose notation families/README.md gives.
#pragma once

#include <cstdint>
#include <string>

#include "differential/generator.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {

bool has_families(Subject subject);
/// Requires such a subject. Consecutive numbers go through all the members of its families in turn.
std::string family_case(Subject subject, std::uint64_t number, Random& random);

}  // namespace gameproof::differential
