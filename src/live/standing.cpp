#include "live/standing.hpp"

#include <algorithm>
#include <tuple>

#include "core/vectors.hpp"

namespace gameproof::live {
namespace {

/// A moderate attempt that fails only says that it ran out of work, so a quick one is better to show.
auto worth_of(const RecordPtr& record) {
  const bool is_decided = record->is_proof() || has_counterexample(record->result->claim.finding.verdict);
  return std::tuple(is_decided, record->effort == Effort::Full, record->effort == Effort::Quick);
}

Effort effort_after(std::optional<Effort> spent) {
  if (!spent) return Effort::Quick;
  return spent == Effort::Quick ? Effort::Moderate : Effort::Full;
}

}  // namespace

Keys offered_by(const std::vector<Fact>& facts) {
  Keys keys;
  for (const Fact& fact : facts) {
    if (fact.kind != Fact::Kind::ProvedUnasked) keys.insert(fact.key);
  }
  return keys;
}

Standing::Standing(std::shared_ptr<const Edition> edition, const Memory& memory, const std::vector<std::string>& only)
    : edition_(std::move(edition)) {
  if (!add_rules(memory)) return;
  bool is_any_due = false;
  for (ClaimId id = 0; id < edition_->module().claims.size(); ++id) {
    const std::deque<RecordPtr>& records = memory.records(edition_->claim(id).whole);
    if (!only.empty() && !is_among(edition_->module().claims[id].name, only)) {
      add_unasked(id, records);
      continue;
    }
    const ClaimStanding claim = judge(id, records);
    if (claim.record) {
      // A warning that a named lemma is not proved waits until that is sure.
      const bool is_premature = !claim.record->lacked.empty() && (is_any_due || claim.due);
      if (claim.record->fault) faults_.push_back(*claim.record->fault);
      for (const Anchored& anchored : claim.record->diagnostics) {
        if (!is_premature) diagnostics_.push_back(edition_->locate(anchored));
      }
      if (!claim.record->result) return;
    }
    is_any_due = is_any_due || claim.due;
    claims_.push_back(claim);
    add_facts_of(claim, records);
  }
}

/// False if one of them has an error.
bool Standing::add_rules(const Memory& memory) {
  std::set<std::pair<std::uint32_t, std::string>> reported;  // A game made `with` another repeats that one's faults.
  for (const Declaration rule : edition_->module().order) {
    if (rule.kind == Declaration::Kind::Claim) continue;
    const std::deque<RecordPtr>& records = memory.records(edition_->keys().at(rule));
    if (records.empty()) {
      unexamined_rules_.push_back(rule);
      continue;
    }
    if (!records[0]->is_conclusive) doubtful_rules_.insert(records[0]->subject);
    if (records[0]->fault) faults_.push_back(*records[0]->fault);
    for (const Anchored& anchored : records[0]->diagnostics) {
      Diagnostic diagnostic = edition_->locate(anchored);
      if (reported.emplace(diagnostic.span.line, diagnostic.cause).second)
        diagnostics_.push_back(std::move(diagnostic));
    }
  }
  return !is_among(Severity::Error, mapped(diagnostics_, &Diagnostic::severity));
}

void Standing::add_unasked(ClaimId claim, const std::deque<RecordPtr>& records) {
  const auto holds = [&](const RecordPtr& record) { return record->is_proof() && are_known(record->rests_on, claim); };
  add_fact({Fact::Kind::Unasked, edition_->claim(claim).whole, claim});
  if (std::ranges::any_of(records, holds))
    add_fact({Fact::Kind::ProvedUnasked, edition_->claim(claim).statement, claim});
}

ClaimStanding Standing::judge(ClaimId claim, const std::deque<RecordPtr>& records) const {
  const Keys lacked = named_lemmas(claim).second;
  std::vector<RecordPtr> holding;
  for (const RecordPtr& record : records) {
    if (!are_known(record->rests_on, claim)) continue;
    if (record->is_conclusive && std::ranges::includes(lacked, record->lacked)) return {claim, record};
    holding.push_back(record);
  }
  if (holding.empty()) return {claim, nullptr, Effort::Quick};

  const Keys offered = offered_by(facts_for(claim));
  std::optional<Effort> spent;
  for (const RecordPtr& record : holding) {
    if (record->offered != offered) continue;
    if (record->effort == Effort::Full) return {claim, record};
    if (spent != Effort::Moderate) spent = record->effort;
  }
  return {claim, *std::ranges::max_element(holding, {}, worth_of), effort_after(spent)};
}

/// A claim that resists leaves the solutions of all its attempts, as each would be found on the way of a plain check.
void Standing::add_facts_of(const ClaimStanding& claim, const std::deque<RecordPtr>& records) {
  if (!claim.record) return;
  for (const RecordPtr& record : records) {
    if (claim.record->is_conclusive && record != claim.record) continue;
    for (const SolutionPtr& solution : record->solutions) {
      if (may_use(*solution, claim.id)) add_fact({Fact::Kind::Discovered, solution->key, claim.id, solution});
    }
  }
  if (claim.record->is_proof()) add_fact({Fact::Kind::Proved, edition_->claim(claim.id).statement, claim.id});
}

void Standing::add_fact(Fact fact) {
  if (known_after_.emplace(fact.key, fact.claim).second) facts_.push_back(std::move(fact));
}

bool Standing::is_finished() const {
  return unexamined_rules_.empty() &&
         std::ranges::none_of(claims_, [](const ClaimStanding& claim) { return claim.due.has_value(); });
}

bool Standing::are_known(const Keys& keys, ClaimId claim) const {
  return std::ranges::all_of(keys, [&](Key key) {
    const auto known = known_after_.find(key);
    return known != known_after_.end() && known->second < claim;
  });
}

bool Standing::may_use(const Solution& solution, ClaimId claim) const {
  const auto is_declared = [&](Key rule) { return edition_->find(rule).has_value(); };
  return are_known(solution.lemmas, claim) && std::ranges::all_of(solution.rules, is_declared);
}

std::vector<Fact> Standing::facts_for(ClaimId claim) const {
  Keys topics = edition_->claim(claim).topics;
  const auto is_topic = [&](Key key) { return topics.contains(key); };
  std::vector<Fact> related;
  for (bool has_grown = true; has_grown;) {
    const std::size_t before = topics.size();
    related.clear();
    for (const Fact& fact : facts_) {
      if (fact.claim >= claim) break;
      const Keys& own = fact.solution ? fact.solution->topics : edition_->claim(fact.claim).topics;
      if (!own.empty() && std::ranges::none_of(own, is_topic)) continue;
      related.push_back(fact);
      topics.insert(own.begin(), own.end());
    }
    has_grown = topics.size() > before;
  }
  return related;
}

std::pair<Keys, Keys> Standing::named_lemmas(ClaimId claim) const {
  Keys known;
  Keys lacking;
  for (const LemmaHint& lemma : edition_->module().claims[claim].hints.lemmas) {
    if (lemma.claim == claim) continue;
    const ClaimKeys& keys = edition_->claim(lemma.claim);
    const Key key = are_known({keys.whole}, claim) ? keys.whole : keys.statement;
    (are_known({key}, claim) ? known : lacking).insert(key);
  }
  return {known, lacking};
}

}  // namespace gameproof::live
