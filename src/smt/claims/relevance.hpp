// Choosing the few facts that may bear on a claim, however many have been proved.
#pragma once

#include <cstdint>
#include <vector>

#include "core/module.hpp"

namespace gameproof::smt {

class FactIndex {
 public:
  explicit FactIndex(const Module& module) : module_(module) {}

  /// Some facts about the claim's games, defs and built-ins, or about games that those facts link them to.
  std::vector<ClaimId> relevant(ClaimId claim, const std::vector<ClaimId>& facts);

 private:
  /// A bit for each topic. Topics may share a bit, which only lets in an idle fact.
  using Topics = std::uint64_t;
  struct Summary {
    bool is_known = false;
    bool is_general = false;
    Topics topics = 0;
  };

  const Summary& summary(ClaimId claim);
  Topics topics_of(const Exprs& exprs) const;

  const Module& module_;
  std::vector<Summary> claims_;
  std::vector<Topics> definitions_;
};

}  // namespace gameproof::smt
