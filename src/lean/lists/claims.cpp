#include "lean/lists/claims.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/along_moves.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/links.hpp"
#include "lean/lists/optima.hpp"
#include "lean/lists/questions.hpp"
#include "lean/lists/tableau.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lean {
namespace summaries {
namespace {

/// Lean reads some 20 kB of such a proof in a second.
constexpr std::size_t longest_proof = 1'000'000;

class ClaimProver {
 public:
  ClaimProver(Workspace& workspace, const Claim& claim)
      : workspace_(workspace), variables_(terms_.fresh(claim.variables)) {
    for (const ExprPtr& range : ranges_of(terms_, claim.variables, variables_))
      ranges_.push_back({range, workspace.hypothesis()});
    goal_ =
        workspace.open(is_true(*claim.where) ? claim.body : make(Op::Implies, {claim.where, claim.body}), variables_);
  }

  std::string run() {
    const std::string proof = by_any_way();
    const std::vector<std::string> names = concatenated(workspace_.texts(variables_), mapped(ranges_, &Fact::proof));
    return names.empty() ? proof : fmt::format("fun {} => {}", joined(names, " "), proof);
  }

 private:
  /// Empty if it does not apply.
  using Way = std::function<std::optional<std::string>()>;

  /// The reason for a failure is that of the last way that applies.
  std::string by_any_way() {
    const Facts earlier = earlier_claims_for(workspace_, goal_);
    std::vector<Way> ways = {[&] { return from(ranges_, goal_, {}); }};
    if (!earlier.empty()) ways.emplace_back([&] { return from(ranges_, goal_, earlier); });
    ways.emplace_back([&] { return by_the_moves(earlier); });
    ways.emplace_back([&] { return along_moves(); });
    const bool calls_a_def =
        contains(*goal_, [](const Expr& node) { return node.op == Op::Call && mentions_list(node); });
    for (const ExprPtr& variable : variables_) {
      if (variable->type == Type::List && calls_a_def) ways.emplace_back([&] { return by_induction_on(variable); });
    }
    std::string reason;
    for (const Way& way : ways) {
      try {
        if (std::optional<std::string> proof = way()) return *proof;
      } catch (const NoProof& failure) {
        reason = failure.what();
      } catch (const lists::NoProof& failure) {
        reason = failure.what();
      }
    }
    throw NoProof(reason);
  }

  /// The goal's own folds are read first, so that those in the other facts are written as them where they agree.
  std::string from(const Facts& facts, const ExprPtr& goal, const Facts& later) {
    const Facts theory = theory_for(workspace_, concatenated({goal}, mapped(later, &Fact::formula)));
    return show(workspace_, facts, goal, concatenated(later, theory));
  }

  std::optional<std::string> along_moves() {
    lists::Session& session = workspace_.session;
    if (const std::optional<Fact> holds = by_best_move(workspace_, goal_, ranges_))
      return from(ranges_, goal_, {*holds});
    const ExprPtr formula = lists::expand(session.module, terms_, goal_);
    const std::optional<lists::Statement> statement = lists::statement_of(session, formula);
    if (!statement) return std::nullopt;
    lists::show_definitions_total(session, {formula});
    return from(ranges_, goal_, {by_induction_along_moves(workspace_, *statement, ranges_)});
  }

  std::optional<std::string> by_the_moves(const Facts& earlier) {
    const Facts links = facts_about_moves(workspace_, goal_);
    if (links.empty()) return std::nullopt;
    return from(ranges_, goal_, concatenated(earlier, links));
  }

  /// The other variables stay as they are.
  std::string by_induction_on(const ExprPtr& list) {
    const auto is_its_own = [&](const Fact& range) { return mentions_any(range.formula, {list}); };
    const Facts own = filtered(ranges_, is_its_own);
    const Facts others = filtered(ranges_, std::not_fn(is_its_own));
    const ExprPtr motive = implied_by(mapped(own, &Fact::formula), goal_);
    const auto at = [&](const Exprs& pieces) { return terms_.replace(motive, {{list->index, from_pieces(pieces)}}); };
    const Exprs parts = terms_.fresh({{"x", true}, {"rest", true, true}});
    const Fact holds = {at({parts[1]}), workspace_.hypothesis()};
    const std::string start = from(others, at({}), {});
    const Facts known =
        concatenated({holds}, earlier_claims_for(workspace_, make(Op::And, {holds.formula, at(parts)})));
    const std::string step =
        workspace_.function(parts, fmt::format("fun {} => {}", holds.proof, from(others, at(parts), known)));
    return applied("Fold.induction",
                   concatenated({workspace_.function({list}, motive), workspace_.text(list), start, step},
                                mapped(own, &Fact::proof)));
  }

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  Exprs variables_;
  Facts ranges_;
  ExprPtr goal_;
};

}  // namespace
}  // namespace summaries

std::optional<std::string> prove_by_summaries(Development& development, ClaimId id) {
  if (!development.engines().needs_lists({Declaration::Kind::Claim, id})) return std::nullopt;
  const Finding* finding = development.finding_of(id);
  const bool has_lemmas = finding != nullptr && finding->method == Method::Summaries;
  summaries::Workspace workspace(development, has_lemmas ? finding->lemmas : development.facts_for(id));
  try {
    const std::string proof = summaries::ClaimProver(workspace, development.module().claims[id]).run();
    if (proof.size() > summaries::longest_proof) throw NoProof("its proof by summaries would be too long for Lean");
    return development.add_proof(id, proof, workspace.imports());
  } catch (const lists::NoProof& failure) {
    throw NoProof(failure.what());
  }
}

}  // namespace gameproof::lean
