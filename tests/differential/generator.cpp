// A random formula is nearly always false at 0, which tests little. So a claim starts as a law, as a formula that
// survived the smallest values, as the value of a term at one point, or as discovery's guess at a game's solution.
// Then it may be spoilt: by one mutation, or at one point far out.
#include "differential/generator.hpp"

#include <algorithm>
#include <optional>

#include "differential/edits.hpp"
#include "differential/laws.hpp"
#include "differential/rules.hpp"
#include "discovery/guess.hpp"
#include "evaluator/evaluator.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

using evaluator::Evaluator;

constexpr Work glance_work = work_per_millisecond / 4;
constexpr Work guess_work = 12 * work_per_millisecond;
constexpr int most_drafts = 8;
/// Every seed that is a multiple of this gives a partial def. The judge covers ranges at those seeds.
constexpr std::uint64_t partial_def_period = 20;

struct Draft {
  Scope variables;
  std::string where = "true";
  std::string body;
};

/// Empty if the evaluator meets a limit or a fault in the rules; both are to be expected here.
template <typename Attempt>
auto if_possible(const Attempt& attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const LimitReached&) {
    return std::nullopt;
  } catch (const RuleFault&) {
    return std::nullopt;
  }
}

/// A tower of powers can pass the reader's limit. Any other refusal is a fault, which the judge reports.
bool is_about_size(const Diagnostic& diagnostic) { return diagnostic.cause.find("too large") != std::string::npos; }

Draft about(const RandomGame& game, std::string body) {
  return {game.coordinates, game.name + ".position(" + names(game.coordinates) + ")", std::move(body)};
}

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed), grammar_(random_) {}

  std::string run() {
    const bool has_game = random_.percent(55);
    if (has_game && random_.percent(12)) add_definition("e");
    if (has_game) add_games();
    if (random_.percent(has_game ? 12 : 45)) add_definition("f");
    grammar_.set_careless(random_.percent(25));
    if (has_game && random_.percent(75)) add_solution();
    for (int left = random_.between(1, 2); left > 0; --left) add_claim(has_game ? game_claim() : other_claim());
    if (random_.percent(30)) add_echo();
    return text_;
  }

  /// A recursive def that is undefined at 0, and a claim that is false only far out. There it mentions two calls at 0,
  /// which it does not reach. Nothing that a prover asserts of those calls may hide the counterexample.
  std::string run_with_partial_def() {
    const char* recursion = random_.pick({"if n == $m + 1 then p(1)", "if n == 1 then p(2) and p(3)",
                                          "if n in 2..3 then not p(n - 1)", "if n > 0 and n % 8 == 0 then p(n - 7)"});
    text_ = grammar_.fill(join({"def p(n):", recursion, "else", std::string(random_.pick(partial_formulas()))}, " "),
                          {}, 0) +
            "\n";
    const int far = random_.between(2'000, 60'000);
    std::string body = "x != " + std::to_string(far);
    if (random_.percent(40)) body += " and x != " + std::to_string(far + random_.between(3, 999));
    body += random_.pick({" and (p(D) or p(2 * D) or D >= 1)", " and (p(D) or not p($m * D) or D >= 1)",
                          " and (D == 0 implies (p(D) iff p(4 * D)))"});
    body = replace_all(grammar_.fill(body, {}, 0), "D", "abs(x - " + std::to_string(far) + ")");
    return text_ + claim_text({.variables = {{"x"}}, .body = body});
  }

 private:
  void add_definition(const std::string& name) { text_ += random_definition(name, grammar_, random_); }

  void add_games() {
    games_.push_back(random_game("g", grammar_, random_));
    if (random_.percent(30)) games_.push_back(random_variant("h", games_[0], grammar_, random_));
    if (games_.size() == 1 && random_.percent(8)) games_.push_back(random_game("h", grammar_, random_));
    for (const RandomGame& game : games_) text_ += game.text;
    const RandomGame& last = games_.back();
    const std::string position = "(" + join(std::vector<std::string>(last.coordinates.size(), "$p"), ", ") + ")";
    grammar_.offer(Type::Truth, last.name + ".win" + position);
    grammar_.offer(Type::Truth, last.name + ".lose" + position);
    if (!last.is_misere) grammar_.offer(Type::Integer, last.name + ".grundy" + position);
  }

  std::string claim_text(const Draft& draft) const {
    const std::string variables = draft.variables.empty() ? "" : "(" + declare(draft.variables) + ")";
    const std::string where = draft.where == "true" ? "" : " where " + draft.where;
    return "lemma c" + std::to_string(claims_) + variables + where + ": " + draft.body + "\n";
  }

  void add_claim(Draft draft) {
    if (!draft.variables.empty() && random_.percent(20)) {
      const char* needle = random_.pick({" and $v != $F", " iff $v != $F", " and 1 % abs($v - $F) >= 0",
                                         " and $v % @F != @F - 1", " and $v > -$F", " and $v < $F"});
      draft.body = "(" + draft.body + ")" + grammar_.fill(needle, draft.variables, 0);
    }
    std::string claim = claim_text(draft);
    const language::Document document = language::read_text(text_ + claim);
    if (std::ranges::any_of(document.diagnostics, is_about_size)) claim = claim_text({.body = "true"});
    if (!document.has_errors() && random_.percent(18)) {
      claim = mutant_or(claim, document.module, document.module.order.back());
    }
    text_ += claim;
    ++claims_;
  }

  /// A mutant of an earlier claim, which may now serve as a fact that nearly fits.
  void add_echo() {
    language::Document document = language::read_text(text_);
    if (document.has_errors()) return;
    Claim echo = random_.pick(document.module.claims);
    echo.name = "echo";
    const Declaration added{Declaration::Kind::Claim, document.module.add(std::move(echo))};
    text_ += mutant_or("", document.module, added);
  }

  std::string mutant_or(const std::string& otherwise, const Module& module, Declaration claim) {
    const std::vector<std::string> others = mutants(module, claim);
    const std::string mutant = others.empty() ? otherwise : random_.pick(others);
    return language::read_text(text_ + mutant).has_errors() ? otherwise : mutant;
  }

  /// A draft that reads and, as a rule, holds for the smallest values.
  template <typename Write>
  Draft survivor(const Write& write) {
    Draft kept{.body = "true"};
    for (int tries = 0; tries < most_drafts; ++tries) {
      Draft draft = write();
      const language::Document document = language::read_text(text_ + claim_text(draft));
      if (document.has_errors()) continue;  // Such as `grundy` in misère play.
      kept = std::move(draft);
      if (random_.percent(5)) break;
      Evaluator evaluator(document.module, evaluator::Mode::Plain);
      Budget budget(glance_work);
      const auto sweep = if_possible([&] { return evaluator.sweep(claims_, Integer(3), budget); });
      if (!sweep || (sweep->has_instance && !has_counterexample(sweep->finding.verdict))) break;
    }
    return kept;
  }

  Scope random_variables() {
    Scope variables = {{"x", random_.percent(30)}, {"y", random_.percent(25)}, {"z", random_.percent(25)}};
    variables.resize(random_.pick({0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3}));
    return variables;
  }

  Draft filled(const std::string& pattern, int depth) {
    Draft draft{.variables = random_variables()};
    if (random_.percent(25)) {
      draft.where = grammar_.fill(random_.pick({"$t", "$t", "$v >= $c", "$v >= $F", "$v <= $c"}), draft.variables, 1);
    }
    draft.body = grammar_.fill(pattern, draft.variables, depth);
    return draft;
  }

  Draft other_claim() {
    const int sort = random_.between(1, 100);
    if (sort <= 50) return filled(grammar_.choose(arithmetic_laws()), random_.pick({0, 0, 1, 1, 2}));
    if (sort <= 72) return value_at_a_point();
    return survivor([&] { return filled(random_.pick({"$t", "$t or $t", "$a $r $a", "$a != $c"}), 2); });
  }

  /// A claim that turns on one term's exact value at one point.
  Draft value_at_a_point() {
    Draft draft{.variables = random_variables()};
    Values point;
    std::vector<std::string> pins;
    for (const Variable& variable : draft.variables) {
      const Integer size = *Integer::parse(grammar_.fill(random_.percent(25) ? "$F" : "$c", {}, 0));
      point.push_back(variable.is_signed && random_.percent(60) ? -size : size);
      pins.push_back(variable.name + " == " + point.back().to_string());
    }
    const std::string term =
        grammar_.fill(random_.pick({"($i + $a)", "($a - $a)", "(if $t then 1 else 0)"}), draft.variables, 2);
    draft.body = term + " == 0";
    const language::Document document = language::read_text(text_ + claim_text(draft));
    if (document.has_errors()) return draft;
    Evaluator evaluator(document.module, evaluator::Mode::Plain);
    Budget budget(glance_work);
    const ExprPtr& expr = document.module.claims.back().body->args[0];
    const Integer value = if_possible([&] { return evaluator.evaluate(expr, point, budget).value_or(0); }).value_or(0);
    if (value.bit_length() > 300) return draft;
    if (!pins.empty()) draft.where = join(pins, " and ");
    draft.body = term + random_.pick({" == ", " == ", " != "}) + value.to_string();
    return draft;
  }

  Draft game_claim() {
    if (random_.percent(20)) return other_claim();
    return survivor([&] { return game_law(); });
  }

  Draft game_law() {
    const RandomGame game = random_.pick(games_);
    Scope second = game.coordinates;
    for (Variable& variable : second) variable.name += "1";
    const std::string position = names(game.coordinates);
    std::string law = replace_all(grammar_.choose(game_laws()), "~", game.name);
    law = replace_all(replace_all(law, "P", position), "R", position.substr(1));
    law = replace_all(replace_all(law, "Q", names(second)), "D", declare(second));
    Draft draft = about(game, grammar_.fill(law, game.coordinates, 0));
    if (random_.percent(25)) draft.where += grammar_.fill(" and n >= $c", {}, 0);
    if (random_.percent(10)) draft.where = "true";
    return draft;
  }

  /// States the solution of one game, and perhaps claims the same of the other.
  void add_solution() {
    const GameId id = random_.below(games_.size());
    const bool of_values = !games_[id].is_misere && random_.percent(games_[id].splits ? 80 : 30);
    const ValueKind kind = of_values ? ValueKind::Grundy : ValueKind::Outcome;
    const std::string solution = if_possible([&] { return guess(id, kind); }).value_or("");
    if (solution.empty()) return;
    for (const RandomGame& game : games_) {
      const bool fits = game.coordinates.size() == games_[id].coordinates.size() && !(of_values && game.is_misere);
      if (!fits || (&game != &games_[id] && random_.percent(30))) continue;
      const std::string position = "(" + names(game.coordinates) + ")";
      const std::string question = of_values ? ".grundy" + position + " == (" : ".lose" + position + " iff (";
      Draft draft = about(game, join({game.name, question, solution, ")"}, ""));
      if (random_.percent(30)) {
        const char* part = random_.pick({" and n >= $c", " and n >= $k", " and n <= $v", " and $t", " and n <= $F"});
        draft.where += grammar_.fill(part, game.coordinates, 0);
      }
      add_claim(std::move(draft));
    }
  }

  /// A formula or a call of a learnt automaton that fits a small table; empty if there is none.
  std::string guess(GameId game, ValueKind kind) {
    language::Document document = language::read_text(text_);
    if (document.has_errors()) return "";
    Module& module = document.module;
    const Scope& coordinates = games_[game].coordinates;
    constexpr std::uint64_t last[] = {0, 95, 14, 6};
    Budget budget(guess_work);
    const evaluator::TableRequest request{game, kind, std::vector(coordinates.size(), last[coordinates.size()])};
    const discovery::Sample sample =
        discovery::sample_of(Evaluator(module).table(request, budget), kind, make_variables(coordinates), budget);
    if (random_.percent(85)) {
      const Exprs guesses = discovery::guess_expressions(sample, budget);
      if (!guesses.empty()) return language::print(module, *random_.pick(guesses));
    }
    Definition learnt;
    learnt.name = "learnt";
    learnt.variables = coordinates;
    learnt.type = kind == ValueKind::Grundy ? Type::Integer : Type::Truth;
    learnt.automaton = discovery::learn_automaton(sample, grammar_.numeration(), budget);
    if (!learnt.automaton || coordinates[0].is_signed) return "";
    text_ += language::print(module, {Declaration::Kind::Definition, module.add(std::move(learnt))});
    return "learnt(" + names(coordinates) + ")";
  }

  Random random_;
  Grammar grammar_;
  std::string text_;
  std::vector<RandomGame> games_;
  ClaimId claims_ = 0;
};

}  // namespace

std::string generate(std::uint64_t seed) {
  Generator generator(seed);
  return seed % partial_def_period == 0 ? generator.run_with_partial_def() : generator.run();
}

}  // namespace gameproof::differential
