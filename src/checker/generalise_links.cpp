// Tables grow until one shows a deciding term or a recurrence. A term gives a reduced game, and the link is proved by
// induction along the moves of both games. A recurrence is proved as it stands, and then written as a recursive def.
#include "checker/generalise_links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/discover_claim.hpp"
#include "core/vectors.hpp"
#include "discovery/recurrences.hpp"
#include "discovery/reduced_games.hpp"
#include "discovery/survey.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

using discovery::Sample;

constexpr std::size_t fewest_cells_for_term = 3000;
constexpr std::size_t fewest_cells_for_recurrence = 15'000;
constexpr std::size_t cells_of_last_table = 200'000;
/// Z3 is given no more lemmas than this at once.
constexpr std::int64_t most_classes = 20;

bool scales(const Expr& node) {
  if (node.op != Op::Add) return node.op == Op::Multiply || node.op == Op::FloorDivide || node.op == Op::CeilDivide;
  const auto is_repeated = [&](const ExprPtr& part) {
    return std::ranges::count_if(node.args, [&](const ExprPtr& other) { return same(*part, *other); }) > 1;
  };
  return std::ranges::any_of(node.args, is_repeated);
}

/// The same, with each query about the game replaced by a call of the def.
ExprPtr with_calls(const ExprPtr& expr, GameId game, DefinitionId definition) {
  if (value_asked_by(expr->op) && expr->index == game) return make_call(definition, expr->type, expr->args[0]->args);
  if (expr->args.empty()) return expr;
  return with_arguments(*expr,
                        mapped(expr->args, [&](const ExprPtr& arg) { return with_calls(arg, game, definition); }));
}

class LinkSearch {
 public:
  LinkSearch(Engines& engines, GameId game, ValueKind kind, std::vector<CheckedClaim>& lemmas, Budget& budget)
      : engines_(engines),
        module_(engines.module()),
        game_(module_.games[game]),
        question_(position_question(module_, game, kind)),
        lemmas_(lemmas),
        budget_(budget) {}

  std::optional<Link> run() {
    within_limits([&] { explore(); });
    return std::move(link_);
  }

 private:
  void explore() {
    discovery::Survey survey(engines_.evaluator(), module_, question_.game, question_.kind);
    // Tables and guesses have their own work, so that a game without a link costs little.
    Work allowed = budget_.remaining() / 4;
    const auto search = [&](const auto& step) {
      Budget share = budget_.share(allowed);
      step(share);
      allowed = share.remaining();
    };
    Sample sample;
    bool has_tried_terms = false;
    while (!link_ && sample.labels.size() < cells_of_last_table) {
      bool has_table = false;
      search([&](Budget& share) { has_table = survey.next(sample, share); });
      if (!has_table) return;
      if (sample.labels.size() >= fewest_cells_for_term && !std::exchange(has_tried_terms, true)) {
        std::vector<discovery::DecidingTerm> terms;
        search([&](Budget& share) { terms = discovery::deciding_terms(sample, unused_name(module_, "t"), share); });
        for (const discovery::DecidingTerm& term : terms) reduce(term);
      }
      if (link_ || sample.labels.size() < fewest_cells_for_recurrence) continue;
      const auto accepts = [&](const discovery::Recurrence& recurrence) { return try_recurrence(recurrence); };
      search([&](Budget& share) { discovery::guess_recurrences(sample, *question_.query, share, accepts); });
      if (has_resisted_) return;
    }
  }

  /// A def is passed each given unchanged, so a game that changes one may call no such def.
  bool passes_givens() const {
    const auto has_givens = [&](Declaration used) { return !module_.head(used).givens.empty(); };
    return std::ranges::any_of(used_directly(expressions(module_, {Declaration::Kind::Game, question_.game})),
                               has_givens);
  }

  void reduce(const discovery::DecidingTerm& deciding) {
    if (link_) return;
    Game reduced = discovery::reduced_game(game_, deciding);
    if (reduced.givens != game_.givens && passes_givens()) return;
    const Exprs position = discovery::reduced_position(deciding, make_variables(game_.variables));
    link_to_game(std::move(reduced), position);
    if (link_) link_->deciding = deciding;
  }

  /// No claim can compare two values of a given, so the recurrence is left to a twin that has coordinates for them.
  void free_givens() {
    if (passes_givens() || !game_.players.empty()) return;
    Game twin = game_;
    twin.extends.reset();
    twin.givens.clear();
    for (Move& move : twin.moves) move.givens.clear();
    link_to_game(std::move(twin), make_variables(game_.variables));
  }

  void link_to_game(Game other, const Exprs& position) {
    other.name = unused_name(module_, game_.name + "_reduced");
    const GameId id = module_.add(std::move(other));
    if (!is_well_formed({Declaration::Kind::Game, id})) return;
    link_to("reduction", make_game_query(question_.query->op, id, {make(Op::Tuple, position)}));
  }

  /// True if no other recurrence need be tried.
  bool try_recurrence(const discovery::Recurrence& recurrence) {
    if (recurrence.axis < game_.givens.size()) {
      free_givens();
      return has_resisted_ = true;
    }
    if (!prove_recurrence(recurrence)) return has_resisted_;
    has_resisted_ = true;
    const DefinitionId id = module_.definitions.size();
    const Type type = question_.query->type;
    const Exprs variables = make_variables(game_.variables);
    Definition definition;
    definition.name = unused_name(module_, type == Type::Truth ? "loses" : "value_at");
    definition.variables = game_.variables;
    definition.where = question_.where;
    definition.type = type;
    definition.body = with_calls(with_players_named(module_, question_.game, recurrence.value), question_.game, id);
    definition.decreases = {variables[recurrence.axis]};
    definition.is_recursive = true;
    module_.add(std::move(definition));
    if (is_well_formed({Declaration::Kind::Definition, id})) link_to("solution", make_call(id, type, variables));
    return true;
  }

  /// A fault in guessed rules is no fault of the user's.
  bool is_well_formed(Declaration declaration) {
    try {
      return engines_.well_formedness(declaration, budget_).is_proved;
    } catch (const RuleFault&) {
      return false;
    }
  }

  void link_to(const std::string& name, const ExprPtr& value) {
    const TraceStep step(budget_, name_in_trace(engines_, *value));
    ClaimCheck check(engines_, stated(name, {value}));
    if (survives_sweep(check) && is_proved_by(stage::guess_long_smt, check)) {
      link_ = {question_.game, question_.kind, check.id(), value};
    }
  }

  /// All at once, or else class by class.
  bool prove_recurrence(const discovery::Recurrence& recurrence) {
    const TraceStep step(budget_, name_in_trace(engines_, *recurrence.value));
    ClaimCheck check(engines_, stated("recurrence", {recurrence.value}));
    if (!survives_sweep(check)) return false;
    if (is_proved_by(stage::guess_quick_smt, check)) return true;
    if (check.evidence().counterexample()) return false;
    if (recurrence.modulus == 1 || recurrence.modulus > most_classes) return is_proved_by(stage::guess_long_smt, check);
    ClaimCheck near(engines_, stated("recurrence_base", {.value = recurrence.near, .domain = recurrence.is_near}));
    if (!is_proved_by_classes(near, recurrence, {}) || !is_proved_by_classes(check, recurrence, {near.id()}))
      return false;
    engines_.add_fact(check.id(), budget_);
    return true;
  }

  /// Z3 is slow with many remainders, and most of them fold away once the divided coordinate is `modulus * x + r`.
  /// Each class is then restated in the claim's own terms, so that joining them takes no arithmetic.
  bool is_proved_by_classes(ClaimCheck& check, const discovery::Recurrence& recurrence,
                            const std::vector<ClaimId>& facts) {
    const Exprs variables = make_variables(game_.variables);
    const ExprPtr& x = variables[recurrence.axis];
    const auto added = [&](Claim claim) {
      claim.name = unused_name(module_, claim.name + "_class");
      claim.hints = {};  // They speak of the claim's own variables.
      return module_.add(std::move(claim));
    };
    std::vector<ClaimId> classes;
    for (std::int64_t residue = 0; residue < recurrence.modulus; ++residue) {
      Exprs values = variables;
      values[recurrence.axis] = discovery::plus(discovery::times(recurrence.modulus, x), residue);
      Claim claim = check.claim();
      claim.where = substitute(claim.where, values, values.size());
      claim.body = substitute(claim.body, values, values.size());
      ClaimCheck written_out(engines_, added(std::move(claim)));
      if (!is_step_proved(written_out, facts)) return false;

      claim = check.claim();
      claim.where = all_of({claim.where, discovery::among(discovery::modulo(x, recurrence.modulus), {residue})});
      ClaimCheck restated(engines_, added(std::move(claim)));
      if (!is_step_proved(restated, {written_out.id()})) return false;
      classes.push_back(restated.id());
    }
    return is_step_proved(check, classes);
  }

  /// From these facts alone. It does not become a fact, as so many would crowd out the user's lemmas.
  bool is_step_proved(ClaimCheck& check, const std::vector<ClaimId>& facts) {
    engines_.add_step(check.id(), std::nullopt, facts);
    check.run(stage::guess_long_smt, budget_);
    if (check.evidence().is_proved()) lemmas_.push_back(check.verdict(budget_));
    return check.evidence().is_proved();
  }

  ClaimId stated(const std::string& name, const discovery::Answer& answer) {
    discovery::Question question = question_;
    question.name = unused_name(module_, name);
    return state(module_, question, answer);
  }

  bool survives_sweep(ClaimCheck& check) {
    check.run(stage::guess_range, budget_);
    return !check.evidence().counterexample();
  }

  /// If so, the claim becomes a fact.
  bool is_proved_by(const Stage& stage, ClaimCheck& check) {
    check.run(stage, budget_);
    if (!check.evidence().is_proved()) {
      has_resisted_ = !check.evidence().counterexample();
      return false;
    }
    engines_.add_fact(check.id(), budget_);
    lemmas_.push_back(check.verdict(budget_));
    return true;
  }

  Engines& engines_;
  Module& module_;
  const Game& game_;
  const discovery::Question question_;
  std::vector<CheckedClaim>& lemmas_;
  Budget& budget_;
  std::optional<Link> link_;
  bool has_resisted_ = false;  // A guess seems true, so that a larger table would only give it again.
};

}  // namespace

std::string unused_name(const Module& module, const std::string& stem) {
  std::string name = stem;
  const auto has_it = [&](const Head& head) {
    return head.name == name || is_among(name, mapped(head.variables, &Variable::name));
  };
  const auto game_has_it = [&](const Game& game) { return has_it(game) || std::ranges::any_of(game.moves, has_it); };
  const auto is_named_so = [&](const Head& head) { return head.name == name; };
  for (int n = 2;
       std::ranges::any_of(module.games, game_has_it) || std::ranges::any_of(module.definitions, is_named_so) ||
       std::ranges::any_of(module.claims, is_named_so);
       ++n) {
    name = fmt::format("{}_{}", stem, n);
  }
  return name;
}

bool may_have_link(Engines& engines, GameId game) {
  const Module& module = engines.module();
  const Game& rules = module.games[game];
  const Declaration declaration = {Declaration::Kind::Game, game};
  if (has_draws(rules) || splits_heaps(rules) || engines.needs_lists(declaration)) return false;
  if (!engines.options().allows(Engine::Smt) || std::ranges::any_of(rules.variables, &Variable::is_signed))
    return false;
  Exprs roots = expressions(module, declaration);
  for (const Declaration used : dependencies(module, roots))
    roots = concatenated(std::move(roots), expressions(module, used));
  return std::ranges::any_of(roots, [](const ExprPtr& root) { return contains(*root, scales); });
}

std::optional<Link> find_link(Engines& engines, GameId game, ValueKind kind, std::vector<CheckedClaim>& lemmas,
                              Budget& budget) {
  return LinkSearch(engines, game, kind, lemmas, budget).run();
}

}  // namespace gameproof::checker
