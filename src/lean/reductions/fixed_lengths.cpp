#include "lean/reductions/fixed_lengths.hpp"

#include <fmt/core.h>

#include <set>

#include "checker/engines.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/cases.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/reductions/transport.hpp"
#include "lean/syntax/formulas.hpp"
#include "lists/fixed_length/cases_proof.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

constexpr double milliseconds_for_a_rank = 5000;

ExprPtr admitted(const Claim& claim) { return admits(claim, make_variables(claim.variables), claim.variables.size()); }

/// The ranges and the `where`.
std::size_t premises_of(const Claim& claim) {
  const std::size_t ranges =
      range_conditions(claim.variables, make_variables(claim.variables), claim.variables.size()).size();
  return ranges + (is_true(*claim.where) ? 0 : 1);
}

class ClaimProof {
 public:
  ClaimProof(Development& development, ClaimId id, const Finding& finding)
      : development_(development), id_(id), finding_(finding) {}

  std::string run() {
    const Lengths lengths(development_, 0, claim_.variables, admitted(claim_));
    // The longest first, since their copies may serve the shorter ones.
    Names theorems(lengths.layouts().size());
    for (std::size_t i = theorems.size(); i-- > 0;) theorems[i] = at_layout(lengths.layouts()[i]);

    const Names slots = slot_names(claim_.variables.size());
    Names premises;
    while (premises.size() < premises_of(claim_)) premises.push_back(fmt::format("premise{}", premises.size()));
    const std::string tactic = lengths.take_apart(slots, "h", [&](std::size_t at, const Names& coordinates) {
      return applied(theorems[at], concatenated(coordinates, {"h"}));
    });
    const std::string opening =
        slots.empty() && premises.empty() ? "" : "intro " + joined(concatenated(slots, premises), " ") + "; ";
    return development_.add_proof(id_,
                                  fmt::format("by {}have h := {}; {}", opening,
                                              premises.empty() ? "True.intro" : conjunction_proof(premises), tactic),
                                  members_library);
  }

 private:
  /// `∀ coordinates, ranges ∧ where → body`.
  std::string at_layout(const Layout& layout) {
    transport_.note_lengths(layout);
    const std::vector<Variable> coordinates = lists::fixed::coordinates_of(claim_.variables, layout);
    const std::size_t scope = coordinates.size();
    const Exprs values = written_out(claim_.variables, layout, 0);
    const Rewritten condition = transport_.rewrite(admitted(claim_), values, scope);
    const ExprPtr body = substitute(claim_.body, values, scope);
    const Cases cases = cases_of(development_, 0, coordinates, condition.expr);

    const std::string binders = integer_binders(0, scope);
    std::string proof =
        fmt::format("{} {} ({}{})", applied(cases.cover, slot_names(scope)), forwards(condition.proof, "h"),
                    scope == 0 ? "" : "fun" + binders + " => ", development_.term(body));
    for (const Case& part : cases.all) proof += "\n    " + at_case(part, body);
    return development_.add_theorem(
        "lengths",
        fmt::format("{} (h : {}) : {}", binders, development_.term(substitute(admitted(claim_), values, scope)),
                    development_.term(body)),
        proof, transport_.imports());
  }

  std::string at_case(const Case& part, const ExprPtr& body) {
    const Names slots = slot_names(part.variables.size());
    const Rewritten goal = transport_.rewrite(body, part.values, slots.size());
    const Claim step = step_claim(claim_.name, part.variables, part.where, goal.expr);
    const std::string holds = Hypotheses(development_, slots, part.premise, "h").instance(theorem_for(step), step);
    return fmt::format("(fun {} => {})", joined(concatenated(slots, {"h"}), " "), backwards(goal.proof, holds));
  }

  /// The method that served the checker goes first.
  std::string theorem_for(const Claim& step) {
    checker::Engines& engines = development_.engines();
    const std::vector<ClaimId> known = facts();
    const ClaimId id = development_.add_step(step, known);
    if (engines.needs_lists({Declaration::Kind::Claim, id})) {
      throw NoProof("some of its heaps side by side are not written out in Lean");
    }
    if (finding_.method == Method::Automata)
      development_.note_finding(id, development_.ask(checker::Engine::Automata, id));
    if (finding_.method == Method::Rank) {
      Budget share = development_.budget().share(engines.options().work(milliseconds_for_a_rank));
      engines.add_step(id, std::nullopt, known);
      development_.note_finding(id, engines.ask_for_rank(id, share));
    }
    return development_.theorem_of(id);
  }

  /// The lemmas of the checker's proof. One about lists is written out at each length that the case meets.
  std::vector<ClaimId> facts() {
    std::vector<ClaimId> known;
    for (const ClaimId lemma : finding_.lemmas) {
      if (!development_.engines().needs_lists({Declaration::Kind::Claim, lemma})) {
        known.push_back(lemma);
        continue;
      }
      const std::vector<Variable>& variables = module_.claims[lemma].variables;
      for (const std::size_t length : has_list(variables) ? transport_.lengths() : std::set<std::size_t>{0}) {
        const auto room = [&](const Variable& at) {
          return at.is_list ? lists::fixed::Room{length} : lists::fixed::Room();
        };
        if (const std::optional<ClaimId> fact = written_fact(lemma, mapped(variables, room))) known.push_back(*fact);
      }
    }
    return known;
  }

  /// Empty if the lemma says nothing at these lengths.
  std::optional<ClaimId> written_fact(ClaimId id, const Layout& layout) {
    const Claim& lemma = module_.claims[id];
    const std::vector<Variable> coordinates = lists::fixed::coordinates_of(lemma.variables, layout);
    const Exprs values = written_out(lemma.variables, layout, 0);
    const Rewritten condition = transport_.rewrite(admitted(lemma), values, coordinates.size());
    const Cases cases = cases_of(development_, 0, coordinates, condition.expr);
    if (cases.all.empty()) return std::nullopt;

    const Case& part = cases.all[0];
    const Names slots = slot_names(part.variables.size());
    const Exprs terms =
        mapped(values, [&](const ExprPtr& value) { return substitute(value, part.values, slots.size()); });
    const Rewritten admits_them = transport_.rewrite(admitted(lemma), terms, slots.size());
    const Rewritten body = transport_.rewrite(lemma.body, terms, slots.size());
    const Claim fact = step_claim(lemma.name, part.variables, part.where, body.expr);

    Hypotheses known(development_, slots);
    Names binders = slots;
    Exprs premises = range_conditions(fact.variables, make_variables(fact.variables), slots.size());
    if (!is_true(*fact.where)) premises.push_back(fact.where);
    for (const ExprPtr& premise : premises)
      known.add(premise, binders.emplace_back(fmt::format("premise{}", binders.size())));
    Names arguments = mapped(terms, [&](const ExprPtr& term) { return development_.term(term); });
    for (std::size_t i = 0; i < premises_of(lemma); ++i) arguments.push_back(part_proof("h", i, premises_of(lemma)));
    const std::string proof =
        fmt::format("have h := {}; {}", backwards(admits_them.proof, known.prove(admits_them.expr)),
                    forwards(body.proof, applied(development_.theorem_of(id), arguments)));
    return development_.add_proved(
        fact, binders.empty() ? proof : fmt::format("fun {} => {}", joined(binders, " "), proof), transport_.imports());
  }

  Development& development_;
  ClaimId id_;
  const Finding& finding_;
  const Module& module_ = development_.module();
  const Claim& claim_ = module_.claims[id_];
  Transport transport_{development_};
};

}  // namespace

std::optional<std::string> write_fixed_lengths(Development& development, ClaimId claim, const Finding& finding) {
  if (!lists::fixed::is_by_cases(*finding.proof)) return std::nullopt;
  return ClaimProof(development, claim, finding).run();
}

}  // namespace gameproof::lean
