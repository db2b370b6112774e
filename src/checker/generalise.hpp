// For games that discovery cannot solve: says that the game equals something simpler, and moves claims over to that.
// Every step is an ordinary claim, proved by the provers. Nothing here is trusted.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "checker/claim_check.hpp"
#include "checker/discover.hpp"
#include "checker/generalise_links.hpp"

namespace gameproof::checker {

class Generaliser {
 public:
  /// Whatever it proves becomes a fact, and is added to `lemmas`.
  Generaliser(Engines& engines, std::vector<CheckedClaim>& lemmas) : engines_(engines), lemmas_(lemmas) {}

  /// Proves lemmas for a claim that is not settled, and asks Z3 again if there are any.
  void help(ClaimCheck& check, Budget& budget);
  /// Offers the claim the recurrence of windows.hpp. Such games have no formula, so this goes before discovery.
  void try_windows(ClaimCheck& check, Budget& budget);
  /// A proved solution, which may call a recursive def. It is not added to the lemmas.
  std::optional<Discovery> solve(GameId game, ValueKind kind, Budget& budget);

 private:
  struct Attempt {
    Work offered = 0;
    std::optional<Link> link;
  };
  using Subject = std::pair<GameId, ValueKind>;

  /// A failed search is repeated only with more work.
  const std::optional<Link>& link_for(Subject subject, Budget& budget);
  /// Whether it has a link for some game of the claim.
  bool transfer(ClaimCheck& check, Budget& budget);
  void settle(ClaimCheck& check, Budget& budget);
  std::optional<Discovery> discover_once(Subject subject, Budget& budget);

  Engines& engines_;
  std::vector<CheckedClaim>& lemmas_;
  std::map<Subject, Attempt> attempts_;
  std::map<Subject, Work> discovery_work_;
  std::map<GameId, Work> window_work_;
};

}  // namespace gameproof::checker
