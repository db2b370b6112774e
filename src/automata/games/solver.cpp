#include "automata/games/solver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gameproof::automata {
namespace {

/// The latest facts about a game are the likeliest to state its solution.
constexpr std::size_t most_facts = 48;
constexpr std::size_t most_games_in_one_inquiry = 32;

/// A game may be asked about from inside a recursive def. Nothing that is kept may rest on a guess about that def.
class FreshStart {
 public:
  explicit FreshStart(Theory& theory) : theory_(theory) { exchange(); }
  FreshStart(const FreshStart&) = delete;
  FreshStart& operator=(const FreshStart&) = delete;
  ~FreshStart() { exchange(); }

 private:
  void exchange() {
    unfolding_.swap(theory_.unfolding);
    guessed_.swap(theory_.guessed);
  }

  Theory& theory_;
  std::set<Instance> unfolding_;
  std::map<Instance, Unfolded> guessed_;
};

std::string states(const Dfa& dfa) { return fmt::format("{} state{}", dfa->size(), dfa->size() == 1 ? "" : "s"); }

}  // namespace

Rules& Solver::rules(GameId game) {
  std::unique_ptr<Rules>& known = rules_[game];
  if (!known) known = std::make_unique<Rules>(theory_, game);
  return *known;
}

const Solution* Solver::solution(GameId game) const {
  const auto known = solutions_.find(game);
  return known == solutions_.end() ? nullptr : &known->second;
}

Unanswered Solver::unsolved(GameId game, const char* what) const {
  const auto failure = inquiry_->failures.find(game);
  if (failure != inquiry_->failures.end()) return Unanswered(failure->second);
  return Unanswered(
      fmt::format("neither it nor an earlier claim gives all the {} of `{}`", what, theory_.module.games[game].name));
}

Dfa Solver::losing(GameId game) {
  if (solution(game) == nullptr) {
    std::vector<ClaimId> claims = relevant_facts(game);
    claims.push_back(inquiry_->claim);
    const bool has_values =
        std::ranges::any_of(claims, [&](ClaimId claim) { return mentioned(claim).values.contains(game); });
    const bool splits = splits_heaps(theory_.module.games[game]);
    if (!splits) solve(game, ValueKind::Outcome, has_values);
    if (solution(game) == nullptr && (splits || has_values)) solve(game, ValueKind::Grundy, false);
    if (solution(game) == nullptr) throw unsolved(game, splits ? "Grundy values" : "losing positions");
  }
  inquiry_->used.insert(game);
  return solution(game)->losing;
}

Linear Solver::grundy(GameId game, const Linears& position, Scope& scope) {
  const Solution* known = solution(game);
  if (known == nullptr && !splits_heaps(theory_.module.games[game])) solve(game, ValueKind::Outcome, true);
  if (known == nullptr || !known->values || known->values->cap) solve(game, ValueKind::Grundy, false);
  known = solution(game);
  if (known == nullptr || !known->values) throw unsolved(game, "Grundy values");
  inquiry_->used.insert(game);
  const GrundyValues values = *known->values;
  if (!values.cap) return values.function.at(position, scope);
  const auto reduced = [this, game, values, position, &scope](Reduction reduction) {
    if (reduction.kind != Reduction::Kind::Cap || reduction.size > values.cap) throw unsolved(game, "Grundy values");
    return values.function.at(position, scope);
  };
  return scope.counted({.name = "a Grundy value", .reduced = reduced});
}

std::vector<ClaimId> Solver::relevant_facts(GameId game) {
  std::vector<ClaimId> found;
  for (auto fact = inquiry_->facts.rbegin(); fact != inquiry_->facts.rend() && found.size() < most_facts; ++fact) {
    theory_.algebra.budget().spend(50);
    if (mentioned(*fact).outcomes.contains(game)) found.insert(found.begin(), *fact);
  }
  return found;
}

/// The facts together with the claim; then, in case the claim is false, the facts alone.
std::vector<Solver::Evidence> Solver::gather(GameId game, ValueKind question) {
  Algebra& algebra = theory_.algebra;
  StatementReader reader(rules(game), game, question, solution(game) != nullptr, inquiry_->holds_powers);
  const std::optional<Statement> own = reader.read(theory_.module.claims[inquiry_->claim], &inquiry_->memo);
  const std::vector<Unsupported> own_refusals = reader.refusals();
  for (const Unsupported& refusal : own_refusals) {
    if (refusal.wanted()) throw Unsupported(refusal);
  }
  const auto add = [&](Evidence& evidence, const Statement& statement, ClaimId source) {
    for (std::size_t i = 0; i < evidence.exclusions.size(); ++i) {
      evidence.exclusions[i] = algebra.either(evidence.exclusions[i], statement.exclusions[i]);
    }
    evidence.sources.push_back(source);
  };
  Evidence proved = {Exclusions(question == ValueKind::Outcome ? 2 : 1, algebra.truth(false))};
  for (const ClaimId fact : relevant_facts(game)) {
    // One costly fact must not stand in the way of the others.
    algebra.attempt(algebra.budget().remaining() / 3, [&] {
      Memo memo;
      if (const std::optional<Statement> statement = reader.read(theory_.module.claims[fact], &memo)) {
        Evidence wider = proved;
        add(wider, *statement, fact);
        proved = std::move(wider);
      }
    });
  }
  for (const Unsupported& refusal : reader.refusals()) {
    if (const std::optional<Numeration>& other = refusal.wanted()) inquiry_->wanted.push_back(*other);
  }
  if (!own_refusals.empty() && proved.sources.empty()) throw Unsupported(own_refusals[0]);
  if (!own) return {proved};
  Evidence claimed = proved;
  add(claimed, *own, inquiry_->claim);
  claimed.is_direct = own->is_direct;
  if (proved.sources.empty()) return {claimed};
  return {claimed, proved};
}

void Solver::solve(GameId game, ValueKind question, bool needs_a_statement) {
  if (question == ValueKind::Grundy && theory_.module.games[game].is_misere) return;
  const FreshStart fresh_start(theory_);
  const Work before = theory_.algebra.budget().spent();
  rules(game).steps();  // Rules outside the logic are refused before any other effort is spent.
  if (inquiry_->tried.size() >= 2 * most_games_in_one_inquiry || !inquiry_->tried.emplace(game, question).second)
    return;

  const std::vector<Evidence> bodies = gather(game, question);
  const Work reading = theory_.algebra.budget().spent() - before;
  for (const Evidence& evidence : bodies) {
    if (needs_a_statement && evidence.sources.empty()) return;
    for (const bool tries_symmetry : {true, false}) {
      Completion completion(rules(game), game, hints_, tries_symmetry, reading);
      if (try_candidate(game, question, evidence, completion)) return;
      if (!completion.used_symmetry()) break;
    }
  }
}

bool Solver::try_candidate(GameId game, ValueKind question, const Evidence& evidence, Completion& completion) {
  Algebra& algebra = theory_.algebra;
  Rules& game_rules = rules(game);

  Dfa losing = solution(game) != nullptr ? solution(game)->losing : nullptr;
  std::optional<GrundyValues> values;
  if (question == ValueKind::Outcome) {
    losing = completion.losing(evidence.exclusions);
    if (!losing) return false;
  } else {
    values = completion.values(evidence.exclusions, losing, !splits_heaps(game_rules.game()));
    if (!values) return false;
  }
  const Dfa faults = values ? grundy_faults(game_rules, *values) : outcome_faults(game_rules, losing);
  if (const auto fault = game_rules.coordinates().smallest(faults, {}, algebra, theory_.atoms)) {
    const Values position = game_rules.coordinates().gather(fault->track_values);
    if (!inquiry_->broken_position) {
      inquiry_->broken_position = position;
      inquiry_->is_broken_position_a_suggestion = evidence.is_direct;
    }
    inquiry_->failures.emplace(game, fmt::format("the solution stated for `{}` breaks the game's equation at {}",
                                                 game_rules.game().name, to_string(position)));
    return false;
  }
  if (!values) {
    solutions_[game].losing = losing;
    record(game, evidence, completion, fmt::format("Its losing positions ({})", states(losing)),
           game_rules.game().is_misere ? "a position wins exactly when it has no move, or one to a losing position"
                                       : "a position wins exactly when it has a move to a losing position");
    return true;
  }
  const Track value = game_rules.value_track();
  const Function& grundy = values->function;
  losing = algebra.exists({value}, {grundy.graph, algebra.place(theory_.atoms.sum_equals({1}, 0), {value})});
  Solution& solved = solutions_[game];
  solved.losing = losing;
  if (solved.values && values->cap && solved.values->cap >= values->cap) return false;
  solved.values = values;
  record(game, evidence, completion,
         fmt::format("Its Grundy values{} ({})", values->cap ? fmt::format(" below {}", *values->cap) : "",
                     states(grundy.table ? grundy.table->dfa : grundy.graph)),
         "each is the least value that none of the position's options has");
  return true;
}

void Solver::record(GameId game, const Evidence& evidence, const Completion& completion, const std::string& what,
                    const char* equation) {
  Solution& solved = solutions_[game];
  solved.sources.insert(evidence.sources.begin(), evidence.sources.end());
  std::vector<std::string> names;
  for (const ClaimId source : evidence.sources)
    names.push_back(fmt::format("`{}`", theory_.module.claims[source].name));
  std::string text = what + " are ";
  if (!names.empty()) text += "read from " + listed(names) + (completion.means().empty() ? "" : ", and ");
  if (!completion.means().empty()) text += (names.empty() ? "found " : "completed ") + listed(completion.means());
  if (names.empty() && completion.means().empty()) text += "those that are already known";
  solved.outline.push_back({1, text + "."});
  solved.outline.push_back({1, fmt::format("They obey the game's equation at every position: {}.", equation)});
}

}  // namespace gameproof::automata
