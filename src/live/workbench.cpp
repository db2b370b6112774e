#include "live/workbench.hpp"

#include <algorithm>
#include <new>

#include "checker/reviews.hpp"
#include "core/vectors.hpp"

namespace gameproof::live {
namespace {

using checker::CheckedClaim;

const CheckedClaim* find_claim(const std::vector<CheckedClaim>& claims, ClaimId id) {
  const auto found = std::ranges::find(claims, id, &CheckedClaim::id);
  return found == claims.end() ? nullptr : &*found;
}

/// The claims that a proof uses, directly or not. The lemmas of a claim for which `is_end` holds are left out.
template <typename Test>
std::vector<ClaimId> reached_from(const CheckedClaim& claim, const std::vector<CheckedClaim>& proved,
                                  const Test& is_end) {
  std::vector<ClaimId> reached = claim.finding.lemmas;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const CheckedClaim* lemma = is_end(reached[next]) ? nullptr : find_claim(proved, reached[next]);
    if (lemma == nullptr) continue;
    for (const ClaimId used : lemma->finding.lemmas) add_once(reached, used);
  }
  std::erase(reached, claim.id);
  return reached;
}

}  // namespace

Workbench::Workbench(const Assignment& first, checker::CheckOptions options, Catalogue& catalogue)
    : edition_(first.edition),
      effort_(first.effort),
      options_(std::move(options)),
      catalogue_(catalogue),
      frozen_(edition_->document()) {
  if (options_.run != nullptr) run_.set_trace(options_.run->trace());
  options_.run = &run_;
}

bool Workbench::suits(const Assignment& next, const Standing& standing) const {
  if (is_spoilt_ || run_.is_interrupted() || next.edition != edition_ || next.effort != effort_) return false;
  if (!next.is_claim()) return true;
  const ClaimId claim = next.subject.index;
  if (has_skipped_rules_ && !edition_->module().claims[claim].hints.empty()) return false;
  return claim >= next_claim_ && standing.are_known(held_, claim);
}

std::vector<Record> Workbench::carry_out(const Assignment& assignment) {
  std::vector<Record> records;
  is_spoilt_ = true;
  try {
    if (!tools_) tools_ = std::make_unique<Tools>(*edition_->document(), options_);
    records = assignment.is_claim() ? attempt_claim(assignment) : examine_rule(assignment);
    is_spoilt_ = false;
  } catch (const Interrupted&) {
    return {};
  } catch (const RuleFault& fault) {
    records = {wrong_rules(assignment, fault.diagnostic())};
  } catch (const LimitReached& stop) {
    records = {failure(assignment, stop.what())};
  } catch (const std::bad_alloc&) {
    tools_.reset();
    records = {failure(assignment, "the machine ran out of memory")};
  } catch (const std::exception& fault) {
    records = {failure(assignment, std::string("a fault in gameproof: ") + fault.what())};
    records[0].fault = fault.what();
    records[0].is_conclusive = true;
  }
  return records;
}

bool Workbench::is_asked(ClaimId claim) const {
  return options_.only.empty() || is_among(edition_->module().claims[claim].name, options_.only);
}

/// Any earlier claim that --only leaves out may have led to the error, in rules that the subject does not reach.
Record Workbench::wrong_rules(const Assignment& assignment, const Diagnostic& error) const {
  Record record = {.subject = assignment.key(), .is_conclusive = true};
  std::vector<Declaration> tried;
  for (ClaimId claim = 0; assignment.is_claim() && claim < assignment.subject.index; ++claim) {
    if (is_asked(claim)) continue;
    tried.push_back({Declaration::Kind::Claim, claim});
    record.rests_on.insert(edition_->claim(claim).whole);
  }
  record.diagnostics = {edition_->anchor(error, assignment.subject, tried)};
  return record;
}

Record Workbench::failure(const Assignment& assignment, const std::string& reason) const {
  Record record = {.subject = assignment.key(), .effort = effort_, .offered = offered_by(assignment.facts)};
  if (!assignment.is_claim()) return record;
  const CheckedClaim unknown = {.id = assignment.subject.index, .finding = {.reason = reason}};
  const checker::CheckedFile file = {edition_->document(), edition_->module().claims.size(), {unknown}};
  record.result = std::make_shared<const Result>(Result{std::make_shared<const checker::CheckedFile>(file), unknown});
  return record;
}

std::vector<Record> Workbench::examine_rule(const Assignment& assignment) {
  Record record = {.subject = assignment.key()};
  for (const Diagnostic& found : checker::examine_rule(tools_->engines, assignment.subject, tools_->document.path)) {
    record.diagnostics.push_back(edition_->anchor(found, assignment.subject));
  }
  const auto examined = tools_->engines.examined().find(assignment.subject);
  record.is_conclusive = examined != tools_->engines.examined().end() && examined->second.is_proved;
  return {record};
}

void Workbench::adopt(ClaimId claim, Method method) {
  if (tools_->engines.is_fact(claim)) return;
  Budget budget = options_.budget();
  tools_->engines.add_fact(claim, budget);
  tools_->proved.push_back({.id = claim, .finding = {.verdict = Verdict::Proved, .method = method}});
}

ClaimId Workbench::adopt(const Solution& solution) {
  const ClaimId id = implant(solution, *edition_, tools_->document.module);
  adopt(id, solution.method);
  return id;
}

/// Each rule has its own limits, and none of a quick attempt's. It takes long to fail at showing that one is
/// well-formed, so a quick attempt does not try again, unless a warning on a hint may have to say why it failed.
/// Gives the first rule that was skipped so.
std::optional<Declaration> Workbench::prepare_rules(const Assignment& assignment) {
  const Claim& claim = edition_->module().claims[assignment.subject.index];
  const bool may_skip = effort_ == Effort::Quick && claim.hints.empty();
  std::optional<Declaration> first_skipped;
  for (const Declaration rule : dependencies(edition_->module(), terms_with_hints(claim))) {
    const bool is_skipped = may_skip && assignment.doubtful_rules.contains(edition_->keys().at(rule));
    Budget whole = options_.budget();
    Budget budget = whole.share(is_skipped ? 0 : unlimited_work);
    tools_->engines.well_formedness(rule, budget);
    if (is_skipped && !first_skipped) first_skipped = rule;
  }
  has_skipped_rules_ = has_skipped_rules_ || first_skipped;
  return first_skipped;
}

/// Brings the engines to where a plain check would have them at this claim.
void Workbench::prepare_facts(const Assignment& assignment) {
  const ClaimId id = assignment.subject.index;
  const Module& module = edition_->module();
  for (; next_claim_ <= id; ++next_claim_) {
    if (is_asked(next_claim_)) tools_->scheduler.pass_over(next_claim_);
  }
  const auto is_doubtful = [&](Declaration rule) {
    return assignment.doubtful_rules.contains(edition_->keys().at(rule));
  };
  for (const Fact& fact : assignment.facts) {
    if (fact.kind == Fact::Kind::Unasked || !held_.insert(fact.key).second) continue;
    if (fact.solution) {
      meanings_[adopt(*fact.solution)] = {fact.key};
      continue;
    }
    tools_->scheduler.pass_over(fact.claim);
    meanings_[fact.claim] = {fact.key};
    const Claim& lemma = module.claims[fact.claim];
    if (std::ranges::none_of(used_directly({lemma.where, lemma.body}), is_doubtful)) adopt(fact.claim, Method::None);
  }
}

std::vector<Record> Workbench::attempt_claim(const Assignment& assignment) {
  const ClaimId id = assignment.subject.index;
  const Keys offered = offered_by(assignment.facts);
  const std::optional<Declaration> skipped = prepare_rules(assignment);
  prepare_facts(assignment);
  const std::size_t first_inherited = tools_->proved.size();
  std::map<ClaimId, SolutionPtr> inherited;
  for (const SolutionPtr& solution : assignment.own_solutions) {
    if (!held_.insert(solution->key).second) continue;
    const ClaimId implanted = adopt(*solution);
    inherited[implanted] = solution;
    meanings_[implanted] = solution->lemmas;
  }
  const std::size_t first_new = tools_->proved.size();
  checker::ClaimReview review =
      checker::review_claim(tools_->engines, tools_->scheduler, id, effort_, tools_->document.path);
  if (skipped && !review.is_conclusive) {
    review.result.finding.reason = "`" + edition_->module().head(*skipped).name + "` is not known to be well-formed";
    review.result.notes.clear();
  }

  Record record = record_of(review.result, first_inherited, offered);
  record.effort = effort_;
  record.is_conclusive = review.is_conclusive || review.fault;
  record.fault = review.fault;
  std::vector<Diagnostic> warnings = review.warnings;
  if (review.result.is_vacuous) warnings.push_back(checker::vacuity_warning(edition_->module(), id));
  for (const Diagnostic& warning : warnings)
    record.diagnostics.push_back(edition_->anchor(warning, assignment.subject));
  if (!has_counterexample(review.result.finding.verdict)) record.lacked = assignment.lacked;
  if (record.is_proof()) record.rests_on.insert(assignment.named.begin(), assignment.named.end());

  std::vector<Record> records;
  for (std::size_t i = first_new; i < tools_->proved.size(); ++i) {
    const CheckedClaim& lemma = tools_->proved[i];
    if (lemma.id < id) records.push_back(record_of(lemma, tools_->proved.size(), offered));
  }
  record.solutions = new_solutions(first_new, offered);
  for (const auto& [implanted, solution] : inherited) {
    record.solutions.push_back(solution);
    meanings_[implanted] = {solution->key};
  }
  if (record.is_proof()) {
    held_.insert(edition_->claim(id).statement);
    meanings_[id] = {edition_->claim(id).statement};
    tools_->proved.push_back(review.result);
  }
  records.push_back(std::move(record));
  return records;
}

/// Where the trail is lost, the proof is taken to rest on all that it was offered.
Keys Workbench::lemmas_under(const CheckedClaim& claim, const Keys& offered) const {
  Keys keys;
  for (const ClaimId lemma : reached_from(claim, tools_->proved, [&](ClaimId id) { return meanings_.contains(id); })) {
    if (meanings_.contains(lemma)) {
      keys.merge(Keys(meanings_.at(lemma)));
    } else if (find_claim(tools_->proved, lemma) == nullptr) {
      keys.merge(Keys(offered));
    } else if (lemma < edition_->module().claims.size()) {
      keys.insert(edition_->claim(lemma).whole);  // One that --only leaves out.
    }
  }
  return keys;
}

/// Its file has the lemmas that it uses, and all that was proved from `first_new` on.
Record Workbench::record_of(const CheckedClaim& claim, std::size_t first_new, const Keys& offered) {
  const std::vector<CheckedClaim>& proved = tools_->proved;
  checker::CheckedFile file = {frozen_document(), edition_->module().claims.size(), {claim}};
  const std::vector<ClaimId> used = reached_from(claim, proved, [](ClaimId /*id*/) { return false; });
  for (std::size_t i = 0; i < proved.size(); ++i) {
    if (i >= first_new || is_among(proved[i].id, used)) file.supporting.push_back(proved[i]);
  }
  const ClaimKeys& keys = edition_->claim(claim.id);
  Record record = {.subject = keys.whole, .purpose = keys.purpose, .offered = offered};
  record.result = std::make_shared<const Result>(Result{std::make_shared<const checker::CheckedFile>(file), claim});

  // Provers do not say which facts led them to a counterexample, or served to replay it.
  const bool is_evaluated = claim.finding.method == Method::Exhaustion && claim.notes.empty();
  if (has_counterexample(claim.finding.verdict) && claim.finding.is_smallest && !is_evaluated)
    record.rests_on = offered;
  if (record.is_proof()) record.rests_on = lemmas_under(claim, offered);
  return record;
}

std::vector<SolutionPtr> Workbench::new_solutions(std::size_t first_new, const Keys& offered) {
  std::vector<SolutionPtr> solutions;
  for (std::size_t i = first_new; i < tools_->proved.size(); ++i) {
    const CheckedClaim& proved = tools_->proved[i];
    if (!tools_->engines.is_fact(proved.id) || !is_portable_solution(*edition_, tools_->document.module, proved.id))
      continue;
    Solution solution = extract_solution(edition_, frozen_document(), proved, catalogue_);
    solution.lemmas = lemmas_under(proved, offered);
    solutions.push_back(std::make_shared<const Solution>(std::move(solution)));
  }
  for (const SolutionPtr& solution : solutions) {
    held_.insert(solution->key);
    meanings_[solution->claim] = {solution->key};
  }
  return solutions;
}

std::shared_ptr<language::Document> Workbench::frozen_document() {
  if (frozen_->module.order.size() != tools_->document.module.order.size())
    frozen_ = std::make_shared<language::Document>(tools_->document);
  return frozen_;
}

}  // namespace gameproof::live
