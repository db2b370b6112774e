// The claim is that n + p has the value of n, from s on. The table shows it below the threshold. Beyond, each option of
// either heap is matched by one of the other that differs only in its largest heap: m + p against an m in s .. n - 1.
// By induction these have equal values, so the two heaps have the same set of options' values.
//
// The textbook's threshold, 2 * s + p + t, is only the caller's guess. Each condition is an ordinary claim about
// `legal`, so nothing here reads a rule, beyond the heaps that its target lists.
#include "periods/guy_smith.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "periods/written_targets.hpp"

namespace gameproof::periods {
namespace {

/// Requires a Tuple, Heaps, or a HeapList that is written out.
const Exprs& heaps_of(const Expr& target) { return target.op == Op::HeapList ? target.args[0]->args : target.args; }

/// The numbers of heaps that moves leave, apart from none. Requires written targets.
std::set<std::size_t> heap_counts(const Game& game) {
  std::set<std::size_t> counts;
  for (const Move& move : game.moves) {
    for (const Branch& branch : branches(move)) counts.insert(heaps_of(*branch.target).size());
  }
  counts.erase(0);
  return counts;
}

ExprPtr as_target(const Exprs& heaps) { return make(heaps.size() == 1 ? Op::Tuple : Op::Heaps, heaps); }

/// `[i, j]` becomes `i & j`, and `[]` the heap -1, which is no position.
ExprPtr without_lists(const ExprPtr& target) {
  const Exprs& args = target->args;
  if (target->op == Op::If) return with_arguments(*target, {args[0], without_lists(args[1]), without_lists(args[2])});
  if (target->op != Op::HeapList) return target;
  return as_target(heaps_of(*target).empty() ? Exprs{make_number(-1)} : heaps_of(*target));
}

/// A game that the provers can read, with the same options but for those that leave no heap.
GameId readable_twin(Module& module, GameId id) {
  Game twin = with_written_targets(module.games[id]).value();
  for (Move& move : twin.moves) move.target = without_lists(move.target);
  const auto is_same = [](const Move& one, const Move& other) { return same(*one.target, *other.target); };
  if (std::ranges::equal(twin.moves, module.games[id].moves, is_same)) return id;
  twin.extends.reset();
  return module.add(std::move(twin));
}

ExprPtr ask(Op query, GameId game, const ExprPtr& heap) {
  return make_game_query(query, game, {make(Op::Tuple, {heap})});
}

ExprPtr raised(const ExprPtr& heap, std::uint64_t length) { return make(Op::Add, {heap, make_number(length)}); }

/// A claim whose first variable is the heap, and the line of the outline that tells it.
struct Condition {
  Claim claim;
  const char* meaning;
};

class Conditions {
 public:
  Conditions(Module& module, GameId game, const Window& window)
      : id_(readable_twin(module, game)), game_(with_written_targets(module.games[game]).value()), window_(window) {}

  std::vector<Condition> all() const {
    std::vector<Condition> found;
    if (!is_true(*game_.where)) found.push_back(same_positions());
    for (const Move& move : game_.moves) {
      for (const Branch& branch : branches(move)) {
        if (heaps_of(*branch.target).empty()) found.push_back(leaves_something(move, branch));
      }
    }
    for (const std::size_t count : heap_counts(game_)) {
      found.push_back(forwards(count));
      found.push_back(backwards(count));
    }
    return found;
  }

 private:
  Condition same_positions() const {
    const ExprPtr body = make(Op::Iff, {ask(Op::Position, id_, later_), ask(Op::Position, id_, n_)});
    return {claim("same_positions", 0, make_truth(true), body), "The positions repeat: {}."};
  }

  /// The move's parameters follow the heap, in its own scope and in the claim's alike.
  Condition leaves_something(const Move& move, const Branch& branch) const {
    Exprs conditions = {ask(Op::Position, id_, n_)};
    for (const ExprPtr& ending : ending_conditions(game_)) conditions.push_back(negation(ending));
    const ExprPtr may_move = deepen(all_of(conditions), 1, move.variables.size());
    Claim result = claim("leaves_a_heap", 0, may_move, negation(all_of(concatenated({move.where}, branch.guards))));
    result.variables = concatenated(game_.variables, move.variables);
    return {result, "A move that leaves no heap is for small heaps only: {}."};
  }

  Condition forwards(std::size_t count) const {
    const Exprs heaps = heap_terms(count);
    const ExprPtr& largest = heaps.back();
    ExprPtr body = all_of({is_covered(largest), is_legal(later_, with_largest(heaps, raised(largest, length())))});
    if (window_.shares_options) body = any_of({is_legal(later_, heaps), body});
    return {claim("options_go_up", count, is_legal(n_, heaps), body),
            "Each option of the smaller heap has its match: {}."};
  }

  Condition backwards(std::size_t count) const {
    const Exprs heaps = heap_terms(count);
    const ExprPtr lowered = make(Op::Add, {heaps.back(), make(Op::Negate, {make_number(length())})});
    ExprPtr body = all_of({is_covered(lowered), is_legal(n_, with_largest(heaps, lowered))});
    if (window_.shares_options) body = any_of({is_legal(n_, heaps), body});
    return {claim("options_come_down", count, is_legal(later_, heaps), body),
            "Each option of the larger heap has its match: {}."};
  }

  /// `legal` takes heaps in any order, so they may as well be sorted.
  Claim claim(const char* name, std::size_t count, const ExprPtr& premise, const ExprPtr& body) const {
    Claim result = {{.name = name, .variables = variables(count)}, ClaimKind::Lemma, body};
    Exprs conditions = {make(Op::GreaterEqual, {n_, make_number(window_.threshold)})};
    const Exprs heaps = heap_terms(count);
    for (std::size_t i = 1; i < count; ++i) conditions.push_back(make(Op::LessEqual, {heaps[i - 1], heaps[i]}));
    result.where = all_of(concatenated(conditions, {premise}));
    return result;
  }

  std::vector<Variable> variables(std::size_t count) const {
    std::vector<Variable> found = game_.variables;
    const char* stem = found[0].name.starts_with('h') ? "m" : "h";
    for (std::size_t i = 1; i <= count; ++i) found.push_back({count == 1 ? stem : fmt::format("{}{}", stem, i)});
    return found;
  }

  Exprs heap_terms(std::size_t count) const {
    const Exprs all = make_variables(variables(count));
    return {all.begin() + 1, all.end()};
  }

  static Exprs with_largest(Exprs heaps, ExprPtr largest) {
    heaps.back() = std::move(largest);
    return heaps;
  }

  /// Whether the induction hypothesis speaks of this heap.
  ExprPtr is_covered(const ExprPtr& heap) const {
    return all_of({make(Op::LessEqual, {make_number(window_.period.start), heap}), make(Op::Less, {heap, n_})});
  }

  ExprPtr is_legal(const ExprPtr& source, const Exprs& heaps) const {
    return make_game_query(Op::Legal, id_, {make(Op::Tuple, {source}), as_target(heaps)});
  }

  std::uint64_t length() const { return window_.period.length; }

  GameId id_;
  Game game_;
  const Window& window_;
  ExprPtr n_ = make_variables(game_.variables)[0];
  ExprPtr later_ = raised(n_, length());
};

lists::ProofStep line(std::string text, ExprPtr formula = nullptr) {
  return {.inference = lists::Inference::GameInduction, .text = std::move(text), .formula = std::move(formula)};
}

}  // namespace

bool is_in_scope(const Game& game, ValueKind kind) {
  if (!is_one_heap_game(game) || !game.givens.empty() || game.variables[0].is_signed) return false;
  if (!with_written_targets(game)) return false;
  return kind == ValueKind::Grundy ? !game.is_misere : kind == ValueKind::Outcome && !splits_heaps(game);
}

std::size_t most_heaps(const Game& game) {
  const std::set<std::size_t> counts = heap_counts(with_written_targets(game).value());
  return counts.empty() ? 1 : *counts.rbegin();
}

Attempt match_options(lists::Workshop& workshop, GameId game, const Window& window, Budget& budget) {
  Module& module = workshop.module();
  const std::string& n = module.games[game].variables[0].name;
  const std::string pair = fmt::format("the options of `{0}` and `{0} + {1}`", n, window.period.length);
  lists::Argument argument;
  for (const Condition& condition : Conditions(module, game, window).all()) {
    const ClaimId id = module.add(condition.claim);
    const Finding finding = workshop.prove_step(id, budget);
    if (has_counterexample(finding.verdict)) {
      const Integer& heap = finding.counterexample[0];
      return {.reason = fmt::format("{} do not match at {} = {}", pair, n, heap.to_string()), .failing_heap = heap};
    }
    if (finding.verdict != Verdict::Proved) {
      return {.reason = fmt::format("it was not shown that {} match: {}", pair, finding.reason)};
    }
    lists::ProofStep& step = argument.emplace_back(
        line(condition.meaning, make(Op::Implies, {condition.claim.where, condition.claim.body})));
    step.claim = id;
    step.proof = finding.proof;
    step.is_evident = finding.method == Method::Arithmetic && !finding.proof->has_certificate();
  }
  return {.argument = std::move(argument)};
}

Attempt prove_period(lists::Workshop& workshop, GameId game, ValueKind kind, const Window& window,
                     const std::vector<Value>& values, Budget& budget) {
  const Game& rules = workshop.module().games[game];
  const auto [start, length] = window.period;
  if (!is_in_scope(rules, kind) || window.threshold < start || values.size() < window.threshold + length) {
    throw InternalFault("a period was to be proved outside its rule");
  }
  const std::string& n = rules.variables[0].name;
  budget.spend(window.threshold - start);
  for (std::uint64_t heap = start; heap < window.threshold; ++heap) {
    if (values[heap] == values[heap + length]) continue;
    return {.reason = fmt::format("the period {} fails at {} = {}", length, n, heap)};
  }
  Attempt attempt = match_options(workshop, game, window, budget);
  if (!attempt.argument) return attempt;

  lists::Argument parts = {
      line(fmt::format("The evaluator finds it so for `{} <= {} < {}`.", start, n, window.threshold))};
  lists::append(parts, *attempt.argument);
  parts.push_back(line("Matching options have equal values by induction, so the two heaps have too."));
  const std::string heading = fmt::format("By the theorem of Guy and Smith, {{}} from `{} = {}` on.", n, start);
  return {.argument = lists::under(line(heading, recurrence(workshop.module(), game, kind, length)), parts)};
}

ExprPtr recurrence(const Module& module, GameId game, ValueKind kind, std::uint64_t length) {
  const ExprPtr n = make_variables(module.games[game].variables)[0];
  const Op query = kind == ValueKind::Grundy ? Op::Grundy : Op::Lose;
  return make(kind == ValueKind::Grundy ? Op::Equal : Op::Iff,
              {ask(query, game, raised(n, length)), ask(query, game, n)});
}

}  // namespace gameproof::periods
