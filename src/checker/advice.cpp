#include "checker/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checker/claim_check.hpp"
#include "checker/closed_forms.hpp"
#include "checker/hint_trials.hpp"
#include "checker/missing_lemma.hpp"
#include "checker/widening.hpp"
#include "core/connectives.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/nearest_game.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

using Kind = OpenGoal::Kind;

constexpr Stage search_for_examples = {"examples", 10};
constexpr std::size_t most_examples = 3;
constexpr std::size_t most_shown_moves = 3;
constexpr std::size_t most_options = 200;
constexpr int least_typical_value = 4;

class Adviser {
 public:
  Adviser(Engines& engines, ClaimCheck& check, const OpenGoal& goal, Budget& budget)
      : engines_(engines),
        module_(engines.module()),
        evaluator_(engines.evaluator()),
        check_(check),
        claim_(check.claim()),
        goal_(goal),
        budget_(budget) {}

  /// Each part stands if the work runs out before the next.
  Advice advise(const std::vector<ClaimId>& solutions) {
    advice_.open_goal = goal_text({});
    within_limits([&] { add_examples(); });
    suggest_hints();
    within_limits([&] {
      if (goal_.uncovered && (suggest_solution(solutions) || suggest_closed_form() || suggest_widening())) return;
      suggest_lemma();
    });
    return advice_;
  }

 private:
  std::string text(const ExprPtr& expr) const {
    return language::print(module_, *expr, language::nearest_game(module_, check_.id()));
  }
  std::string quoted(const ExprPtr& expr) const { return '`' + text(expr) + '`'; }

  std::string unshown_text() const {
    switch (goal_.kind) {
      case Kind::Arithmetic: return "the arithmetic is not settled";
      case Kind::WinningMove: return "no winning move is known" + place_text();
      case Kind::SavingMove: return "no move that avoids a loss is known" + place_text();
      case Kind::NoWinningMove:
        if (!goal_.move) return "it is not shown that no move wins" + place_text();
        return fmt::format("it is not shown that the move `{}` never wins{}",
                           module_.games[goal_.subject->index].moves[*goal_.move].name, place_text());
      case Kind::NoSavingMove: return "it is not shown that every move loses" + place_text();
      case Kind::SmallerValue: return "no move is known to each value below " + quoted(goal_.subject);
      case Kind::NoEqualValue:
        return "it is not shown that no move reaches the value claimed for " + quoted(goal_.subject);
      case Kind::Value: return fmt::format("the value of {} does not follow from its equation", quoted(goal_.subject));
      case Kind::Witness: break;
    }
    return fmt::format("no witness is known for `{}`", joined(mapped(goal_.subject->bound, &Variable::name)));
  }

  /// Empty if the position is just the claim's variables.
  std::string place_text() const {
    const Exprs& coordinates = goal_.subject->args[0]->args;
    if (std::ranges::equal(coordinates, make_variables(claim_.variables),
                           [](const ExprPtr& a, const ExprPtr& b) { return same(*a, *b); })) {
      return "";
    }
    return " for " + quoted(goal_.subject);
  }

  std::string goal_text(const Exprs& cases) const {
    std::string clause = unshown_text();
    if (!cases.empty()) clause += " where " + listed(mapped(cases, [&](const ExprPtr& one) { return quoted(one); }));
    if (goal_.uncovered) {
      clause +=
          fmt::format("; neither the hypothesis nor a lemma tells {} there, so a more general claim may be easier",
                      quoted(goal_.uncovered));
    }
    return clause;
  }

  /// What is true of the subject where the goal is open, and the table has something to show.
  ExprPtr situation() const {
    if (goal_.kind == Kind::WinningMove || goal_.kind == Kind::NoSavingMove) return goal_.subject;
    if (goal_.kind == Kind::NoWinningMove || goal_.kind == Kind::SavingMove) return negation(goal_.subject);
    if (goal_.kind == Kind::SmallerValue) return make(Op::Greater, {goal_.subject, make_number(1)});
    return make_truth(true);
  }

  /// The first real values in these cases at which `fact` holds: the counterexamples to a claim that there are none.
  std::vector<Values> values_in(const Exprs& cases, const ExprPtr& fact) {
    Claim none = {static_cast<const Head&>(claim_), ClaimKind::Fallacy, negation(fact)};
    none.where = all_of(concatenated({claim_.where}, cases));
    StageRun run(search_for_examples, engines_.options(), budget_);
    const evaluator::Sweep found = evaluator_.sweep(module_.add(std::move(none)), std::nullopt, run.budget);
    if (found.finding.verdict != Verdict::Refuted) return {};
    return concatenated({found.finding.counterexample}, found.next_counterexamples);
  }

  /// Without those that hold wherever the others do.
  Exprs telling_cases() {
    Exprs kept = goal_.cases;
    for (const ExprPtr& one : goal_.cases) {
      const Exprs others = filtered(kept, [&](const ExprPtr& other) { return other != one; });
      if (values_in(others, negation(one)).empty()) kept = others;
    }
    return kept;
  }

  /// Very small values show no pattern, so they serve only if there are no others.
  std::vector<Values> typical_values_in(const Exprs& cases) {
    const auto is_not_tiny = [](const ExprPtr& variable) {
      return make(Op::GreaterEqual, {variable, make_number(least_typical_value)});
    };
    const Exprs bounds = mapped(make_variables(claim_.variables), is_not_tiny);
    const std::vector<Values> points = values_in(concatenated(bounds, cases), situation());
    return points.empty() ? values_in(cases, situation()) : points;
  }

  /// Cases are named only if real values meet them.
  void add_examples() {
    Exprs cases = telling_cases();
    std::vector<Values> points = typical_values_in(cases);
    while (points.empty() && !cases.empty()) {
      cases.pop_back();
      points = typical_values_in(cases);
    }
    advice_.open_goal = goal_text(cases);
    if (points.size() > most_examples) points.erase(points.begin(), points.end() - most_examples);
    for (const Values& point : points) {
      const std::optional<std::string> fact = fact_at(point);
      if (!fact) continue;
      advice_.examples.push_back(point.empty() ? *fact
                                               : fmt::format("at {}, {}", describe(claim_.variables, point), *fact));
    }
  }

  std::optional<Values> position_at(const Values& point) {
    if (!value_asked_by(goal_.subject->op) || goal_.subject->args[0]->op != Op::Tuple) return std::nullopt;
    Values position;
    for (const ExprPtr& coordinate : goal_.subject->args[0]->args) {
      const std::optional<Integer> value = evaluator_.evaluate(coordinate, point, budget_);
      if (!value) return std::nullopt;
      position.push_back(*value);
    }
    if (!evaluator_.is_position(goal_.subject->index, position, budget_)) return std::nullopt;
    return position;
  }

  std::string move_text(const Option& option) const {
    return checker::move_text(module_.games[goal_.subject->index].moves[option.move], option.parameters);
  }

  /// What the table has for the subject, where that helps to write a hint.
  std::optional<std::string> fact_at(const Values& point) {
    if (goal_.kind == Kind::Witness) return witness_at(point);
    if (goal_.kind != Kind::WinningMove && goal_.kind != Kind::SmallerValue) return std::nullopt;
    const std::optional<Values> position = position_at(point);
    if (!position) return std::nullopt;
    if (goal_.kind == Kind::SmallerValue) return moves_to_smaller_values(*position);
    const MoveList found = evaluator_.winning_moves(goal_.subject->index, *position, most_shown_moves, budget_);
    if (found.moves.empty()) return std::nullopt;
    const std::string moves = listed(mapped(found.moves, [&](const Option& option) { return move_text(option); }));
    if (!found.is_complete) return fmt::format("{} win, among others", moves);
    return fmt::format("only {} win{}", moves, found.moves.size() == 1 ? "s" : "");
  }

  std::optional<std::string> moves_to_smaller_values(const Values& position) {
    const GameId game = goal_.subject->index;
    const Integer own = evaluator_.grundy(game, position, budget_);
    std::map<Integer, std::string> moves;
    for (const Option& option : evaluator_.options(game, position, most_options, budget_)) {
      const Integer value = evaluator_.grundy(game, flattened(option.parts), budget_);
      if (value < own) moves.try_emplace(value, fmt::format("{} reaches {}", move_text(option), value.to_string()));
    }
    std::vector<std::string> clauses;
    clauses.reserve(moves.size());
    for (const auto& [value, clause] : moves) clauses.push_back(clause);
    if (clauses.empty()) return std::nullopt;
    return listed(clauses, most_shown_moves + 1);
  }

  std::optional<std::string> witness_at(const Values& point) {
    const Expr& wanted = *goal_.subject;
    const Exprs scope = mapped(point, [](const Integer& value) { return make_number(value); });
    const Exprs padded = concatenated(scope, Exprs(goal_.variables.size() - scope.size(), make_number(0)));
    const ExprPtr closed = substitute(goal_.subject, padded, 0);
    const Claim none = {{.name = claim_.name, .variables = wanted.bound, .where = closed->args[0]},
                        ClaimKind::Fallacy,
                        negation(closed->args[1])};
    StageRun run(search_for_examples, engines_.options(), budget_);
    const Finding found = evaluator_.sweep(module_.add(none), std::nullopt, run.budget).finding;
    if (found.verdict != Verdict::Refuted) return std::nullopt;
    return "the least is " + describe(wanted.bound, found.counterexample);
  }

  void suggest_hints() {
    if (goal_.kind != Kind::WinningMove && goal_.kind != Kind::SmallerValue && goal_.kind != Kind::Witness) return;
    const std::vector<std::string> written = language::print_hints(module_, check_.id());
    for (const std::string& line : check_.leads().hint_lines) {
      if (is_among(line, written)) continue;
      advice_.suggestions.push_back({Suggestion::Kind::Hint, line, "it fits the table, but was not enough by itself"});
    }
  }

  bool suggest_solution(const std::vector<ClaimId>& solutions) {
    const std::vector<Declaration> used = dependencies(module_, {claim_.where, claim_.body});
    const auto is_at_hand = [&](Declaration declaration) { return is_among(declaration, used); };
    return std::ranges::any_of(solutions, [&](ClaimId id) {
      const Claim& solution = module_.claims[id];
      return std::ranges::all_of(dependencies(module_, {solution.where, solution.body}), is_at_hand) &&
             suggest(id, claim_.name + "_in_general");
    });
  }

  bool suggest_closed_form() {
    if (goal_.uncovered->op != Op::Call) return false;
    const std::optional<ClaimId> lemma = guess_closed_form(engines_, goal_.uncovered->index, budget_);
    return lemma && suggest(*lemma, module_.claims[*lemma].name);
  }

  /// Only the strongest that fits is offered for a condition: a weaker one would say less than the claim does.
  bool suggest_widening() {
    return std::ranges::any_of(widenings(module_, claim_), [&](const std::vector<Claim>& lemmas) {
      for (const Claim& lemma : lemmas) {
        const ClaimId id = module_.add(lemma);
        if (fits_table(engines_, id, budget_)) return suggest(id, lemma.name);
      }
      return false;
    });
  }

  /// The attempt with guessed hints got further, so its lemma is the one that is missing.
  void suggest_lemma() {
    // Without a game or a def, the model's assumptions are only the claim's own parts.
    if (dependencies(module_, {claim_.where, claim_.body}).empty()) return;
    const Leads& leads = check_.leads();
    const bool has_hints = leads.open_goal_with_hints != nullptr;
    const OpenGoal& goal = has_hints ? *leads.open_goal_with_hints : goal_;
    const Override<Hints> loan(module_.claims[check_.id()].hints, has_hints ? leads.hints : claim_.hints);
    if (const std::optional<ClaimId> lemma = guess_missing_lemma(engines_, check_.id(), goal, budget_)) {
      suggest(*lemma, module_.claims[*lemma].name);
    }
  }

  bool suggest(ClaimId id, const std::string& name) {
    const std::optional<LemmaTrial> trial = try_lemma(engines_, check_.id(), id, budget_);
    if (!trial) return false;
    const Claim& lemma = module_.claims[id];
    std::vector<std::string> variables;
    for (std::size_t slot = lemma.givens.size(); slot < lemma.variables.size(); ++slot) {
      variables.push_back(lemma.variables[slot].name + (lemma.variables[slot].is_signed ? ": int" : ""));
    }
    std::string source = "lemma " + name;
    if (!variables.empty()) source += '(' + joined(variables) + ')';
    if (!is_true(*lemma.where)) source += " where " + text(lemma.where);
    source += ": " + text(lemma.body);

    std::string remark = "it fits the table";
    if (trial->checked_up_to && !variables.empty()) remark += " up to " + trial->checked_up_to->to_string();
    if (trial->is_proved) remark = "gameproof proves it";
    if (trial->suffices) remark += ", and the claim follows from it";
    advice_.suggestions.push_back({Suggestion::Kind::Lemma, source, remark});
    return true;
  }

  Engines& engines_;
  Module& module_;
  evaluator::Evaluator& evaluator_;
  ClaimCheck& check_;
  const Claim& claim_;
  const OpenGoal& goal_;
  Budget& budget_;
  Advice advice_;
};

}  // namespace

std::optional<Advice> advise(Engines& engines, ClaimCheck& check, const std::vector<ClaimId>& solutions,
                             Budget& budget) {
  const std::shared_ptr<const OpenGoal> goal = check.leads().open_goal;
  if (!goal || check.needs_lists()) return std::nullopt;
  StageRun run(stage::advice, engines.options(), budget, check.claim().kind);
  return Adviser(engines, check, *goal, run.budget).advise(solutions);
}

}  // namespace gameproof::checker
