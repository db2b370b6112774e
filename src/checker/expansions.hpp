// Claims about lists, put to the provers for integers one choice of lengths at a time.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checker/engines.hpp"
#include "lists/fixed_length/cases_proof.hpp"

namespace gameproof::checker {

/// Its findings speak of the claim itself: values are lists again, and lemmas are those that the file declares.
class Expansions {
 public:
  explicit Expansions(Engines& engines) : engines_(engines) {}

  /// The greatest length, if the claim fixes its lengths and can be written out. The first call does that.
  std::optional<std::size_t> fixed_length(ClaimId claim, Budget& budget);
  /// Why it cannot be written out though it fixes its lengths; otherwise empty.
  std::string obstacle(ClaimId claim, Budget& budget) { return fixed(claim, budget).reason; }
  /// The expansions of such a claim, and those of them that are not proved yet.
  std::optional<std::vector<ClaimId>> cases(ClaimId claim, Budget& budget);
  std::vector<ClaimId> open_cases(ClaimId claim, Budget& budget);

  bool is_case(ClaimId claim) const { return sources_.contains(claim); }

  using Prove = std::function<Finding(ClaimId)>;
  /// One prover's word on all the cases. A case that any has proved stays so.
  Finding ask(ClaimId claim, Budget& budget, const Prove& prove);
  /// See ListMethod::EachLength.
  Finding try_each_length(ClaimId claim, Budget& budget);
  /// Empty unless the game or def fixes its lengths and can be written out.
  std::optional<WellFormedness> examine(Declaration game_or_definition, Budget& budget);

 private:
  struct Case {
    lists::fixed::Layout layout;
    ClaimId id = 0;
  };
  using Cases = std::vector<Case>;

  struct Fixed {
    std::optional<Cases> cases;
    std::string reason;  // Why there are none, though the lengths are fixed.
  };

  const Fixed& fixed(ClaimId claim, Budget& budget);
  Cases write_out(ClaimId claim, const std::vector<lists::fixed::Layout>& layouts, Budget& budget);
  Cases cases_of_length(ClaimId claim, std::size_t length, Budget& budget);
  void examine_rules(ClaimId expanded, Budget& budget);
  std::vector<ClaimId> expanded_facts(ClaimId claim, const Case& part, Budget& budget);
  std::vector<lists::fixed::Layout> layouts_for(ClaimId fact, ClaimId claim, const Case& part, Budget& budget);
  Hints hints_for(ClaimId claim, const Case& part, Budget& budget);
  Finding settle(ClaimId claim, const Case& part, Budget& budget, const Prove& prove);
  Finding joined_proof(ClaimId claim, const Cases& cases) const;
  std::vector<ProofPtr> proofs_of_rules(const Exprs& roots) const;

  Engines& engines_;
  Module& module_ = engines_.module();
  std::map<ClaimId, Fixed> fixed_;
  std::map<ClaimId, ClaimId> sources_;  // Of expansions.
  std::map<ClaimId, Finding> proofs_;   // Of expansions.
  std::map<ClaimId, std::vector<lists::fixed::Layout>> proved_layouts_;
};

}  // namespace gameproof::checker
