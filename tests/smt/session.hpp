// A prover for a module given as text, which has checked every game and def.
#pragma once

#include <map>
#include <string>

#include "smt/prover.hpp"
#include "support/read.hpp"

namespace gameproof::testing {

class SmtSession {
 public:
  explicit SmtSession(const std::string& text, bool is_explaining = false)
      : module_(read_module(text)), prover_(module_) {
    prover_.set_explaining(is_explaining);
    for (const Declaration declaration : module_.order) {
      if (declaration.kind == Declaration::Kind::Claim) continue;
      Budget budget(3000 * work_per_millisecond);
      soundness_ = prover_.check_well_formedness(declaration, budget);
    }
  }

  const Module& module() const { return module_; }
  smt::Prover& prover() { return prover_; }
  ClaimId last_claim() const { return module_.claims.size() - 1; }
  /// Of the last game or def.
  const WellFormedness& soundness() const { return soundness_; }

  /// Tries the claims in order, each with those proved before it as facts.
  std::map<std::string, Finding> prove_all(Work milliseconds) {
    std::map<std::string, Finding> findings;
    std::vector<ClaimId> facts;
    for (ClaimId id = 0; id < module_.claims.size(); ++id) {
      Budget budget(milliseconds * work_per_millisecond);
      const Finding& finding = findings[module_.claims[id].name] = prover_.prove(id, facts, budget);
      if (finding.verdict == Verdict::Proved) facts.push_back(id);
    }
    return findings;
  }

  Finding prove_last(Work milliseconds = 1000) { return prove_all(milliseconds).at(module_.claims.back().name); }

 private:
  Module module_;
  smt::Prover prover_;
  WellFormedness soundness_;
};

inline const std::string halving =
    "game halving(n) where n >= 1 { ends when n == 1  move diminish: n - 1  move halve: ceil(n / 2) }\n";
inline const std::string closed_form = "theorem closed_form(n) where n >= 2: win(n) iff even(ctz(n - 1))\n";
inline const std::string take_away = "game take_away(n) { move take(k) where 1 <= k <= 3: n - k }\n";
inline const std::string two_heaps =
    "game nim(a, b) { move left(k) where k >= 1: (a - k, b)  move right(k) where k >= 1: (a, b - k) }\n";
inline const std::string kayles = "game kayles(n) { move knock(i, k) where k in 1..2: i & n - k - i }\n";

}  // namespace gameproof::testing
