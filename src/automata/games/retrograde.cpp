#include "automata/games/retrograde.hpp"

#include <algorithm>

namespace gameproof::automata {

PossibleOutcomes::PossibleOutcomes(Rules& rules, Exclusions exclusions)
    : rules_(rules), exclusions_(std::move(exclusions)) {
  GAMEPROOF_REQUIRE(exclusions_.size() == all_outcomes.size() && !splits_heaps(rules.game()));
}

bool PossibleOutcomes::is_consistent() { return algebra_.is_empty(algebra_.all(exclusions_)); }

Dfa PossibleOutcomes::sure(Outcome outcome) {
  Dfas others = {rules_.positions()};
  for (const Outcome other : all_outcomes) {
    if (other != outcome) others.push_back(excluded(other));
  }
  return algebra_.all(std::move(others));
}

Dfa PossibleOutcomes::open() {
  Dfa rest = rules_.positions();
  for (const Outcome outcome : all_outcomes) rest = algebra_.minus(rest, sure(outcome));
  return rest;
}

void PossibleOutcomes::rule_out(Outcome outcome, const Dfa& positions) {
  excluded(outcome) = algebra_.either(excluded(outcome), positions);
}

void PossibleOutcomes::settle(Outcome outcome, const Dfa& positions) {
  for (const Outcome other : all_outcomes) {
    if (other != outcome) rule_out(other, positions);
  }
}

void PossibleOutcomes::settle_ends() {
  const Dfa unsettled = open();
  for (const Outcome outcome : all_outcomes) settle(outcome, algebra_.both(unsettled, rules_.ends_in(outcome)));
}

bool PossibleOutcomes::go_back_one_move() {
  const Exclusions before = exclusions_;
  const auto without_option = [&](const Dfa& from, const Dfa& to) {
    return algebra_.minus(from, rules_.has_option(from, to));
  };
  const auto open_to = [&](Outcome outcome) { return algebra_.minus(open(), excluded(outcome)); };
  settle(Outcome::Win, rules_.has_option(open_to(Outcome::Win), sure(Outcome::Loss)));
  rule_out(Outcome::Win, without_option(open_to(Outcome::Win), possible(Outcome::Loss)));
  rule_out(Outcome::Loss, rules_.has_option(open_to(Outcome::Loss), excluded(Outcome::Win)));
  rule_out(Outcome::Draw, without_option(open_to(Outcome::Draw), possible(Outcome::Draw)));
  const auto are_equal = [&](const Dfa& left, const Dfa& right) { return algebra_.are_equal(left, right); };
  return !std::ranges::equal(before, exclusions_, are_equal);
}

}  // namespace gameproof::automata
