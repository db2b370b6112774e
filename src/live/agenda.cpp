#include "live/agenda.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::live {

void Agenda::note_edit(const Edition& edition, const Standing* before, std::int64_t edit) {
  std::map<Key, std::int64_t> edits;
  std::set<std::string> resisting;
  for (const Declaration declaration : edition.module().order) {
    const Key key = edition.whole_key(declaration);
    edits[key] = edits_.contains(key) ? edits_.at(key) : edit;
    const std::string& name = edition.module().head(declaration).name;
    if (resisting_.contains(name)) resisting.insert(name);
  }
  for (const ClaimStanding& claim : before != nullptr ? before->claims() : std::vector<ClaimStanding>()) {
    if (!claim.record) continue;
    const std::string& name = before->edition()->module().claims[claim.id].name;
    if (claim.record->is_conclusive) {
      resisting.erase(name);
    } else {
      resisting.insert(name);
    }
  }
  last_edit_ = edit;
  edits_ = std::move(edits);
  resisting_ = std::move(resisting);
}

std::optional<Choice> Agenda::next(Lane lane, const Standing& standing, const Assignment* beside) const {
  if (standing.unexamined_rules().empty())
    return lane == Lane::Quick ? next_quick(standing, beside) : next_long(standing, beside);
  if (lane == Lane::Long) return std::nullopt;
  const Declaration rule = standing.unexamined_rules()[0];
  return Choice{{.edit = edits_.at(standing.edition()->whole_key(rule))}, rule};
}

/// The lane takes further attempts too, so that a claim need not wait for those that resist in the long lane.
std::optional<Choice> Agenda::next_quick(const Standing& standing, const Assignment* in_long_lane) const {
  const Edition& edition = *standing.edition();
  std::optional<Choice> best;
  for (const ClaimStanding& claim : standing.claims()) {
    if (!claim.due) continue;
    const Key key = edition.claim(claim.id).whole;
    const std::int64_t edit = edits_.at(key);
    const bool is_full = claim.due == Effort::Full;
    if (is_full && edit == 0) continue;
    if (claim.record && in_long_lane != nullptr && in_long_lane->key() == key) {
      const bool has_new_lemmas = offered_by(in_long_lane->facts) != offered_by(standing.facts_for(claim.id));
      if (is_full || !has_new_lemmas) continue;
    }
    const bool is_moderate = claim.due == Effort::Moderate;
    const bool resists = resisting_.contains(edition.module().claims[claim.id].name);
    Offer offer = {
        .edit = edit, .step = (is_moderate ? 2 : 0) + (resists ? 1 : 0), .is_spare = is_moderate && edit == 0};
    if (claim.record) offer.round = is_full ? Offer::Round::Last : Offer::Round::Further;
    if (!best || offer.precedes(best->offer)) best = {offer, {Declaration::Kind::Claim, claim.id}, *claim.due};
  }
  return best;
}

std::optional<Choice> Agenda::next_long(const Standing& standing, const Assignment* in_quick_lane) const {
  for (const ClaimStanding& claim : standing.claims()) {
    const Key key = standing.edition()->claim(claim.id).whole;
    const bool is_taken =
        in_quick_lane != nullptr && in_quick_lane->key() == key && in_quick_lane->effort == Effort::Full;
    const bool is_being_typed = !claim.record && edits_.at(key) == last_edit_;
    if (!claim.due || is_taken || is_being_typed) continue;
    return Choice{{Offer::Round::Last, last_edit_}, {Declaration::Kind::Claim, claim.id}, Effort::Full};
  }
  return std::nullopt;
}

Assignment assign(const Choice& choice, const Standing& standing, const Memory& memory) {
  Assignment assignment = {standing.edition(), choice.subject, choice.effort};
  if (!assignment.is_claim()) return assignment;
  const ClaimId claim = choice.subject.index;
  assignment.doubtful_rules = standing.doubtful_rules();
  assignment.facts = standing.facts_for(claim);
  std::tie(assignment.named, assignment.lacked) = standing.named_lemmas(claim);
  // A quick attempt goes without, so that a claim which needs no discovered solution is not said to use one.
  if (choice.effort == Effort::Quick) return assignment;
  assignment.own_solutions = filtered(memory.solutions_for(standing.edition()->claim(claim).purpose),
                                      [&](const SolutionPtr& solution) { return standing.may_use(*solution, claim); });
  return assignment;
}

bool is_outdated(const Assignment& assignment, const Standing& standing) {
  const std::optional<Declaration> subject = standing.edition()->find(assignment.key());
  if (!subject) return true;
  if (!assignment.is_claim()) return false;
  const auto claim = std::ranges::find(standing.claims(), subject->index, &ClaimStanding::id);
  if (claim == standing.claims().end() || !claim->due) return true;
  return std::ranges::any_of(assignment.facts, [&](const Fact& fact) {
    const std::optional<Declaration> lemma = standing.edition()->find(fact.key);
    return !fact.solution && !(lemma && lemma->index < subject->index);
  });
}

}  // namespace gameproof::live
