#include "live/solutions.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "live/description.hpp"

namespace gameproof::live {
namespace {

std::vector<Declaration> rules_under(const Module& module, ClaimId claim) {
  return dependencies(module, {module.claims[claim].where, module.claims[claim].body});
}

template <typename Heads>
std::string free_name(const Heads& heads, const std::string& stem) {
  std::string name = stem;
  for (int n = 2; std::ranges::find(heads, name, &Head::name) != heads.end(); ++n) {
    name = stem + '_' + std::to_string(n);
  }
  return name;
}

/// Rewrites the ids of one module into those of another.
class Renumbering {
 public:
  Renumbering(const Edition& from, const Edition& to) : from_(from), to_(to) {}

  void add_own(Declaration definition, DefinitionId id) { own_[definition] = id; }

  ExprPtr term(const ExprPtr& source) const {
    if (!source) return nullptr;
    Expr node = *source;
    node.span = {};
    if (node.op == Op::Call) node.index = id_of({Declaration::Kind::Definition, node.index});
    if (is_game_query(node.op)) node.index = id_of({Declaration::Kind::Game, node.index});
    return with_arguments(node, terms(source->args));
  }

  Exprs terms(const Exprs& sources) const {
    return mapped(sources, [&](const ExprPtr& source) { return term(source); });
  }

  void rewrite(Head& head) const {
    head.span = {};
    head.where = term(head.where);
    for (DefinitionId& given : head.givens) given = id_of({Declaration::Kind::Definition, given});
  }

 private:
  std::size_t id_of(Declaration source) const {
    const auto own = own_.find(source);
    return own != own_.end() ? own->second : to_.find(from_.keys().at(source)).value().index;
  }

  const Edition& from_;
  const Edition& to_;
  std::map<Declaration, DefinitionId> own_;
};

}  // namespace

/// The lemmas on the way to a solution, and the links to reduced games, serve only the search that made them.
bool is_portable_solution(const Edition& edition, const Module& grown, ClaimId claim) {
  const auto is_added_game = [&](Declaration rule) {
    return rule.kind == Declaration::Kind::Game && !edition.keys().contains(rule);
  };
  return claim >= edition.module().claims.size() && grown.claims[claim].kind == ClaimKind::Theorem &&
         std::ranges::none_of(rules_under(grown, claim), is_added_game);
}

Solution extract_solution(std::shared_ptr<const Edition> edition, std::shared_ptr<const language::Document> source,
                          const checker::CheckedClaim& proved, Catalogue& catalogue) {
  const Module& grown = source->module;
  const std::vector<Declaration> rules = rules_under(grown, proved.id);
  Solution solution = {.topics = edition->topics_among(rules), .method = proved.finding.method, .claim = proved.id};
  std::map<Declaration, Key> keys = edition->keys();
  for (const Declaration part : concatenated(rules, {{Declaration::Kind::Claim, proved.id}})) {
    if (edition->keys().contains(part)) continue;
    Description description(keys, part);
    description.add_word("");
    description.add_subject(grown);
    solution.key = catalogue.key_of(description.text());  // The claim comes last.
    keys[part] = solution.key;
    for (const Declaration used : description.uses()) {
      if (edition->keys().contains(used)) solution.rules.insert(keys.at(used));
    }
  }
  solution.edition = std::move(edition);
  solution.source = std::move(source);
  return solution;
}

ClaimId implant(const Solution& solution, const Edition& edition, Module& module) {
  const Module& source = solution.source->module;
  Renumbering renumbering(*solution.edition, edition);
  for (const Declaration rule : rules_under(source, solution.claim)) {
    if (solution.edition->keys().contains(rule)) continue;
    renumbering.add_own(rule, module.definitions.size());
    Definition definition = source.definitions[rule.index];
    renumbering.rewrite(definition);
    definition.name = free_name(module.definitions, definition.name);
    definition.body = renumbering.term(definition.body);
    definition.decreases = renumbering.terms(definition.decreases);
    module.add(std::move(definition));
  }
  Claim claim = source.claims[solution.claim];
  renumbering.rewrite(claim);
  claim.name = free_name(module.claims, claim.name);
  claim.body = renumbering.term(claim.body);
  claim.hints = {};
  return module.add(std::move(claim));
}

}  // namespace gameproof::live
