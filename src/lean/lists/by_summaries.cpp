// The facts become a step about integers. A counterexample to it may have summaries that no list has. Then a member
// that they promise is named, or an invariant is proved that rules them out, and the provers are asked again.
#include "lean/lists/by_summaries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/invariants.hpp"

namespace gameproof::lean::summaries {
namespace {

using Kind = Fold::Kind;

constexpr std::size_t most_rounds = 40;

/// Where `given` holds, `member` is a member of the strand, and of this kind.
struct Promise {
  const Strand* strand = nullptr;
  ExprPtr given;
  ExprPtr member;
  ExprPtr kind;
  std::string proof;  // If the member is a variable, it shows that there is one.
};

std::vector<Promise> promises_of(Workspace& workspace, const Strand& strand) {
  const std::string list = workspace.text(strand.list);
  const ExprPtr& length = strand.summaries[0].term;
  const ExprPtr zero = make_number(0);
  std::vector<Promise> promises;
  for (const Summary& summary : strand.summaries) {
    const Fold& fold = summary.fold;
    const auto add = [&](const char* lemma, const ExprPtr& given, const ExprPtr& kind) {
      const ExprPtr member = workspace.terms.fresh({.name = "x", .is_signed = true});
      promises.push_back({&strand, given, member, fold.of(kind).at(workspace.terms, member),
                          fold_lemma(workspace, fold, lemma, {list})});
    };
    const ExprPtr is_nonzero = make(Op::NotEqual, {summary.term, zero});
    if (fold.is_extreme()) {
      add("attained", make(Op::Or, {is_at_least(length, 1), is_nonzero}), make(Op::Equal, {fold.body, summary.term}));
    } else if (fold.kind == Kind::Xor) {
      add("nonzero", is_nonzero, make(Op::NotEqual, {fold.body, zero}));
    } else {
      add("positive", is_at_least(summary.term, 1), is_at_least(fold.body, 1));
      if (!summary.is_natural) add("negative", make(Op::Less, {summary.term, zero}), make(Op::Less, {fold.body, zero}));
    }
  }
  for (const ExprPtr& place : strand.places) {
    promises.push_back({&strand, make(Op::And, {is_at_least(place, 0), make(Op::Less, {place, length})}),
                        make(Op::Index, {strand.list, place}), make_truth(true),
                        workspace.applied_to("Fold.nth_promise", {strand.list, place})});
  }
  return promises;
}

/// The strand's conditions, and what its summaries say of every member.
std::vector<MemberFact> bounds_on(Workspace& workspace, const Strand& strand) {
  std::vector<MemberFact> bounds = strand.conditions;
  for (const Summary& summary : strand.summaries) {
    const Fold& fold = summary.fold;
    std::vector<std::string> arguments = {workspace.text(strand.list)};
    if (!fold.is_extreme()) {
      if (fold.kind != Kind::Sum || !summary.is_natural) continue;
      arguments.push_back(*summary.is_natural);
    }
    const Exprs sides = fold.kind == Kind::Min ? Exprs{summary.term, fold.body} : Exprs{fold.body, summary.term};
    bounds.push_back({{Kind::All, fold.member, make(Op::LessEqual, sides), fold.list},
                      fold_lemma(workspace, fold, "bound", arguments)});
  }
  return bounds;
}

class Refinement {
 public:
  Refinement(Workspace& workspace, Block& block, const std::deque<Strand>& strands, Facts facts)
      : workspace_(workspace), block_(block), facts_(std::move(facts)) {
    for (const Strand& strand : strands) {
      watched_ = concatenated(std::move(watched_), invariants_.emplace_back(workspace, block, strand).arguments());
      promises_ = concatenated(std::move(promises_), promises_of(workspace, strand));
      watched_ = concatenated(std::move(watched_), strand.places);
      const auto is_extreme = [](const Summary& summary) { return summary.fold.is_extreme(); };
      if (!strand.places.empty() || std::ranges::any_of(strand.summaries, is_extreme)) {
        watched_.push_back(strand.summaries[0].term);
      }
    }
  }

  std::string run() {
    // Each member that is named is a further variable, which the automata pay dearly for.
    const auto is_xor = [](const Expr& node) { return node.op == Op::Xor || node.op == Op::XorOf; };
    const bool prefers_invariants = contains(*make(Op::And, mapped(facts_, &Fact::formula)), is_xor);
    for (std::size_t round = 0; round < most_rounds; ++round) {
      const Steps::Answer answer = steps_.attempt(facts_, make_truth(false), watched_);
      if (answer.proof) return *answer.proof;
      if (!answer.counterexample) throw NoProof("no prover settles a step about the summaries of its lists");
      const lists::Model& model = *answer.counterexample;
      if (prefers_invariants ? !learn(model) && !name_members(model) : !name_members(model) && !learn(model)) break;
    }
    throw NoProof("it does not follow from the summaries of its lists");
  }

 private:
  bool learn(const lists::Model& model) {
    for (Invariants& of_strand : invariants_) {
      std::optional<Fact> found = of_strand.exclude(steps_, model);
      if (!found) continue;
      facts_.push_back(std::move(*found));
      return true;
    }
    return false;
  }

  bool name_members(const lists::Model& model) {
    return 0 < std::erase_if(promises_, [&](const Promise& promise) {
             if (steps_.value_in(model, promise.given) != Integer(1)) return false;
             name_member(promise);
             return true;
           });
  }

  void name_member(const Promise& promise) {
    const bool is_new = promise.member->op == Op::Variable;
    const std::string kept = is_new ? block_.obtain({promise.member}, promise.proof) : block_.name(promise.proof);
    const auto add = [&](const ExprPtr& formula, const std::string& proof) {
      facts_.push_back({make(Op::Implies, {promise.given, formula}), proof});
    };
    // The conditions come first, since they keep the rest defined.
    for (const MemberFact& bound : bounds_on(workspace_, *promise.strand)) {
      const std::string condition = workspace_.function({bound.fold.member}, bound.fold.body);
      add(bound.fold.at(workspace_.terms, promise.member),
          fmt::format("(Fold.at_promised (P := {}) {} {} :)", condition, kept, bound.proof));
    }
    add(promise.kind, fmt::format("(Fold.promised {} :)", kept));
  }

  Workspace& workspace_;
  Block& block_;
  Facts facts_;
  Steps steps_{workspace_};
  std::deque<Invariants> invariants_;
  std::vector<Promise> promises_;
  Exprs watched_;
};

std::optional<std::string> attempt(Workspace& workspace, const Facts& facts, bool merges) {
  Block block(workspace);
  Summariser summariser(workspace, block, facts, merges);
  Facts plain = summariser.run();
  if (merges && !summariser.has_kept_all()) return std::nullopt;
  return block.close(Refinement(workspace, block, summariser.strands(), std::move(plain)).run());
}

}  // namespace

std::string refute_by_summaries(Workspace& workspace, const Facts& facts) {
  if (std::optional<std::string> proof = attempt(workspace, facts, true)) return *proof;
  return attempt(workspace, facts, false).value();
}

}  // namespace gameproof::lean::summaries
