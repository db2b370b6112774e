// A proof that is kept as text.
#pragma once

#include "core/proof.hpp"

namespace gameproof {

struct PrintedProof final : Proof {
  std::vector<OutlineStep> steps;
  std::vector<Obligation> queries;
  std::string lowered;

  std::vector<OutlineStep> outline(const Module& /*module*/) const override { return steps; }
  bool has_certificate() const override { return !queries.empty(); }
  std::vector<Obligation> obligations(const Module& /*module*/) const override { return queries; }
  std::string measure(const Module& /*module*/) const override { return lowered; }
};

}  // namespace gameproof
