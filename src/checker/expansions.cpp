#include "checker/expansions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/stages.hpp"
#include "checker/steps.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

using lists::fixed::Layout;
using lists::fixed::longest_list;

constexpr std::size_t longest_tried = 12;
/// These can only give a counterexample.
constexpr std::size_t lengths_beyond_a_gap = 2;
constexpr std::size_t most_facts = 12;
constexpr std::size_t most_layouts_of_a_fact = 8;

Declaration declaration_of(ClaimId id) { return {Declaration::Kind::Claim, id}; }

/// Of the methods that proved the cases, the one that does most.
Method leading_method(const std::vector<Method>& methods) {
  for (const Method method : {Method::Rank, Method::Induction, Method::Automata, Method::Arithmetic}) {
    if (is_among(method, methods)) return method;
  }
  return methods.empty() ? Method::Arithmetic : Method::Exhaustion;
}

std::size_t longest_literal(const Claim& claim) {
  std::size_t longest = 0;
  for (const ExprPtr& root : {claim.where, claim.body}) {
    for_each_node(*root, [&](const Expr& node) {
      if (node.op == Op::List || node.op == Op::Heaps) longest = std::max(longest, node.args.size());
    });
  }
  return longest;
}

}  // namespace

Expansions::Cases Expansions::write_out(ClaimId claim, const std::vector<Layout>& layouts, Budget& budget) {
  Cases cases;
  for (const Layout& layout : layouts) {
    const std::optional<ClaimId> id = engines_.expander().claim(claim, layout, {}, budget);
    if (!id) continue;
    if (engines_.needs_lists(declaration_of(*id))) {
      throw InternalFault("a list was left in a claim that was written out");
    }
    sources_[*id] = claim;
    cases.push_back({layout, *id});
  }
  return cases;
}

/// What is found about rules is kept, so it must not depend on how much work happens to be left.
void Expansions::examine_rules(ClaimId expanded, Budget& budget) {
  Budget aside = budget.aside(work_for(stage::well_formedness, engines_.options()));
  engines_.obstacle(expanded, aside);
  within_limits([&] { budget.spend(aside.spent()); });
}

const Expansions::Fixed& Expansions::fixed(ClaimId claim, Budget& budget) {
  if (const auto known = fixed_.find(claim); known != fixed_.end()) return known->second;
  Fixed result;
  {
    StageRun run(stage::expansion, engines_.options(), budget);
    const Declaration whole = declaration_of(claim);
    const auto layouts =
        within_limits([&] { return engines_.expander().layouts(whole, std::nullopt, run.budget); }).value;
    if (layouts && *layouts) {
      auto written = within_limits([&] { return write_out(claim, **layouts, run.budget); });
      result.cases = std::move(written.value);
      if (written.stop) result.reason = fmt::format("it cannot be written out without lists: {}", written.stop->what());
    }
    const std::string obstacle = result.reason.empty() ? "the lengths are open" : result.reason;
    run.trace.set_result(result.cases ? "written out" : obstacle);
  }
  return fixed_[claim] = std::move(result);
}

std::optional<std::size_t> Expansions::fixed_length(ClaimId claim, Budget& budget) {
  const std::optional<Cases>& all = fixed(claim, budget).cases;
  if (!all) return std::nullopt;
  return all->empty() ? 0 : longest_list(all->back().layout);
}

std::optional<std::vector<ClaimId>> Expansions::cases(ClaimId claim, Budget& budget) {
  const std::optional<Cases>& all = fixed(claim, budget).cases;
  return all ? std::optional(mapped(*all, &Case::id)) : std::nullopt;
}

std::vector<ClaimId> Expansions::open_cases(ClaimId claim, Budget& budget) {
  const std::vector<ClaimId> all = cases(claim, budget).value_or(std::vector<ClaimId>());
  return filtered(all, [&](ClaimId id) { return !proofs_.contains(id); });
}

/// The longest lengths that the case may meet, with the same values of the givens.
std::vector<Layout> Expansions::layouts_for(ClaimId fact, ClaimId claim, const Case& part, Budget& budget) {
  lists::fixed::Expander& expander = engines_.expander();
  std::size_t longest = std::max(longest_list(part.layout), longest_literal(module_.claims[claim]));
  for (const GameId game : expander.games_under(part.id)) {
    longest = std::max(longest, longest_list(expander.expansion(game)->layout));
  }
  const std::vector<DefinitionId>& own_givens = module_.claims[claim].givens;
  const std::vector<DefinitionId>& givens = module_.claims[fact].givens;
  std::vector<Layout> layouts;
  for (Layout& layout : expander.layouts(declaration_of(fact), longest, budget).value_or(std::vector<Layout>())) {
    for (std::size_t i = 0; i < givens.size(); ++i) {
      const auto own = std::ranges::find(own_givens, givens[i]);
      if (own != own_givens.end()) layout[i] = part.layout[own - own_givens.begin()];
    }
    add_once(layouts, layout);
  }
  std::ranges::reverse(layouts);
  return first_few(std::move(layouts), most_layouts_of_a_fact);
}

/// Earlier claims about lists, and this one at the lengths already proved, where they share a game or def with the
/// case.
std::vector<ClaimId> Expansions::expanded_facts(ClaimId claim, const Case& part, Budget& budget) {
  const auto used_by = [&](ClaimId id) { return dependencies(module_, expressions(module_, declaration_of(id))); };
  const auto are_related = [&](ClaimId one, ClaimId other) {
    const std::vector<Declaration> used = used_by(one);
    return std::ranges::any_of(used_by(other), [&](Declaration declaration) { return is_among(declaration, used); });
  };
  std::vector<ClaimId> sources = filtered(engines_.facts_for(claim), [&](ClaimId fact) {
    return engines_.needs_lists(declaration_of(fact)) && are_related(fact, claim);
  });
  if (sources.size() > most_facts) sources.erase(sources.begin(), sources.end() - most_facts);
  sources.push_back(claim);

  const std::vector<GameId> games = engines_.expander().games_under(part.id);
  std::vector<ClaimId> facts;
  for (const ClaimId source : sources) {
    Budget share = budget.share(std::min(work_for(stage::expansion, engines_.options()), budget.remaining() / 4));
    within_limits([&] {
      for (const Layout& layout : source == claim ? proved_layouts_[claim] : layouts_for(source, claim, part, share)) {
        const std::optional<ClaimId> fact = engines_.expander().claim(source, layout, games, share);
        if (!fact || !are_related(*fact, part.id)) continue;
        sources_[*fact] = source;
        facts.push_back(*fact);
      }
    });
  }
  return filtered(facts, [&](ClaimId fact) {
    examine_rules(fact, budget);
    return !engines_.obstacle(fact, budget);
  });
}

Hints Expansions::hints_for(ClaimId claim, const Case& part, Budget& budget) {
  if (module_.claims[claim].hints.empty()) return {};
  Budget share = budget.share(budget.remaining() / 4);
  return within_limits([&] { return engines_.expander().hints(claim, part.layout, share); }).value.value_or(Hints());
}

/// What `prove` finds for one case, in terms of the claim.
Finding Expansions::settle(ClaimId claim, const Case& part, Budget& budget, const Prove& prove) {
  if (const auto known = proofs_.find(part.id); known != proofs_.end()) return known->second;
  const std::string condition = lists::fixed::describe(module_.claims[claim].variables, part.layout);
  const TraceStep step(budget, condition.empty() ? "written out" : condition);
  examine_rules(part.id, budget);
  engines_.add_step(part.id, claim, expanded_facts(claim, part, budget));
  Finding finding = prove(part.id);

  for (ClaimId& lemma : finding.lemmas) lemma = sources_.contains(lemma) ? sources_[lemma] : lemma;
  std::erase(finding.lemmas, claim);
  if (has_counterexample(finding.verdict) || !finding.counterexample.empty()) {
    const Values coordinates =
        std::exchange(finding.counterexample, lists::fixed::gathered(part.layout, finding.counterexample));
    // A list is at least as large as it is long, so tuples of different sizes may become lists of one size.
    finding.is_smallest = finding.is_smallest && magnitude(coordinates) == magnitude(finding.counterexample);
  }
  if (finding.verdict == Verdict::Proved) {
    proofs_[part.id] = finding;
    proved_layouts_[claim].push_back(part.layout);
  } else if (!finding.reason.empty() && !condition.empty()) {
    finding.reason = fmt::format("where `{}`, {}", condition, finding.reason);
  }
  return finding;
}

/// Those of the expanded games and defs, which no report lists by themselves.
std::vector<ProofPtr> Expansions::proofs_of_rules(const Exprs& roots) const {
  std::vector<ProofPtr> proofs;
  for (const Declaration used : dependencies(module_, roots)) {
    const auto examined = engines_.examined().find(used);
    if (!module_.is_declared(used) && examined != engines_.examined().end()) proofs.push_back(examined->second.proof);
  }
  return proofs;
}

/// Requires that all the cases are proved.
Finding Expansions::joined_proof(ClaimId claim, const Cases& cases) const {
  Finding whole = {.verdict = Verdict::Proved};
  std::vector<lists::fixed::ProvedCase> parts;
  std::vector<Method> methods;
  Exprs statements;
  for (const Case& part : cases) {
    const Finding& finding = proofs_.at(part.id);
    parts.push_back({lists::fixed::describe(module_.claims[claim].variables, part.layout), finding.proof});
    methods.push_back(finding.method);
    for (const ClaimId lemma : finding.lemmas) add_once(whole.lemmas, lemma);
    statements = concatenated(std::move(statements), expressions(module_, declaration_of(part.id)));
  }
  whole.method = leading_method(methods);
  whole.proof = lists::fixed::proof_by_cases(std::move(parts), proofs_of_rules(statements));
  return whole;
}

Finding Expansions::ask(ClaimId claim, Budget& budget, const Prove& prove) {
  const Fixed& written = fixed(claim, budget);
  if (!written.cases) return {.reason = written.reason.empty() ? "its lists have no fixed length" : written.reason};
  std::optional<Finding> failure;
  std::optional<Finding> open;
  bool are_all_smallest = true;
  for (const Case& part : *written.cases) {
    const Override<Hints> loan(engines_.module().claims[part.id].hints, hints_for(claim, part, budget));
    Finding finding = settle(claim, part, budget, prove);
    if (has_counterexample(finding.verdict)) {
      are_all_smallest = are_all_smallest && finding.is_smallest;
      if (!failure || comes_before(finding.counterexample, failure->counterexample)) failure = std::move(finding);
    } else if (finding.verdict != Verdict::Proved) {
      open = std::move(finding);
      break;  // The longer lists are harder still.
    }
  }
  if (!failure) return open ? *open : joined_proof(claim, *written.cases);
  failure->is_smallest = are_all_smallest && !open;
  return *failure;
}

/// Those whose longest list has just this length.
Expansions::Cases Expansions::cases_of_length(ClaimId claim, std::size_t length, Budget& budget) {
  const std::optional<std::vector<Layout>> layouts = engines_.expander().layouts(declaration_of(claim), length, budget);
  if (!layouts) throw LimitReached(Limit::Size, "it has too many choices of lengths");
  return write_out(claim, filtered(*layouts, [&](const Layout& one) { return longest_list(one) == length; }), budget);
}

Finding Expansions::try_each_length(ClaimId claim, Budget& budget) {
  const Claim& stated = module_.claims[claim];
  if (!has_list(stated.variables)) return {};
  Cases proved;
  std::size_t proved_length = 0;
  std::optional<Finding> gap;  // Why the first length that is not proved is not.
  std::size_t last = longest_tried;
  for (std::size_t length = 0; length <= last; ++length) {
    const auto written = within_limits([&] { return cases_of_length(claim, length, budget); });
    if (written.stop && written.stop->limit() == Limit::Size && !gap) {
      gap = {.reason =
                 fmt::format("it cannot be written out for lists of length {}: {}", length, written.stop->what())};
    }
    if (!written.value) break;
    for (const Case& part : *written.value) {
      Budget half = budget.share(budget.remaining() / 2);
      const auto prove = [&](ClaimId id) { return Workshop(engines_, claim).prove_step(id, half); };
      Finding finding = settle(claim, part, half, prove);
      finding.is_smallest = false;  // A longer list may have smaller heaps.
      if (has_counterexample(finding.verdict)) return finding;
      if (finding.verdict == Verdict::Proved || gap) continue;
      gap = std::move(finding);
      last = std::min(last, length + (stated.kind == ClaimKind::Fallacy ? lengths_beyond_a_gap : 0));
    }
    if (gap) continue;
    proved = concatenated(std::move(proved), *written.value);
    proved_length = length;
  }
  if (fixed_length(claim, budget) && open_cases(claim, budget).empty()) return engines_.ask(Engine::Smt, claim, budget);
  if (proved.empty() || proved_length == 0) return gap.value_or(Finding());
  Finding finding = joined_proof(claim, proved);
  finding.verdict = Verdict::Bounded;
  finding.proved_length = proved_length;
  return finding;
}

std::optional<WellFormedness> Expansions::examine(Declaration game_or_definition, Budget& budget) {
  const auto write = [&](Budget& share) { return engines_.expander().all_cases(game_or_definition, share); };
  const auto cases = run_stage(stage::expansion, engines_.options(), budget, write).value_or(std::nullopt);
  if (!cases) return std::nullopt;
  std::vector<lists::fixed::ProvedCase> parts;
  for (const Declaration part : *cases) {
    if (engines_.needs_lists(part)) throw InternalFault("a list was left in rules that were written out");
    const WellFormedness& examined = engines_.well_formedness(part, budget);
    if (!examined.is_proved) return WellFormedness{.reason = examined.reason};
    const bool is_game = part.kind == Declaration::Kind::Game;
    const std::vector<Variable>& variables = module_.head(game_or_definition).variables;
    parts.push_back(
        {is_game ? lists::fixed::describe(variables, engines_.expander().expansion(part.index)->layout) : "",
         examined.proof});
  }
  return WellFormedness{.is_proved = true, .proof = lists::fixed::proof_by_cases(std::move(parts), {})};
}

}  // namespace gameproof::checker
