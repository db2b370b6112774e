// A random formula is nearly always false at 0, which tests little. So a claim starts as a law, as a formula that
// survived the smallest values, as the value of a term at one point, or as discovery's guess at a game's solution.
// Then it may be spoilt: by one mutation, or at one point far out.
#include "differential/generator.hpp"

#include <algorithm>
#include <optional>

#include "differential/case_writer.hpp"
#include "differential/families.hpp"
#include "differential/general_cases.hpp"
#include "differential/hints.hpp"
#include "differential/laws.hpp"
#include "differential/play_cases.hpp"
#include "differential/rules.hpp"
#include "discovery/guess.hpp"
#include "evaluator/evaluator.hpp"
#include "language/printer.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

using evaluator::Evaluator;

constexpr Work guess_work = 12 * work_per_millisecond;
/// Every seed that is a multiple of this gives a partial def. The judge covers ranges at those seeds.
constexpr std::uint64_t partial_def_period = 20;

/// In the order of Subject.
constexpr std::string_view subject_names[] = {
    "integers", "givens",    "lists",     "list-games",  "heaps",   "players", "endings",   "draws",    "lengths",
    "scores",   "hints",     "nonlinear", "descents",    "numbers", "grundy",  "witnesses", "residues", "spelling",
    "links",    "recursion", "symmetry",  "numerations", "counts",  "totals",  "periods",   "roots",    "brackets"};

class Generator : CaseWriter {
 public:
  explicit Generator(Random& random) : CaseWriter(random, Grammar(random)) {}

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
    return survivor([&] { return game_law(game_laws()); });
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
};

/// Half are of a family. Z3 seldom refutes those at once, and only then does it get as far as the hints.
std::string hinted_case(Random& random) {
  using enum Subject;
  const Subject plain = random.pick({Integers, Integers, Integers, Givens, Givens, Lists, ListGames, Heaps, Players,
                                     Endings, Draws, Lengths, Scores});
  const Subject aimed =
      random.pick({Nonlinear, Descents, Descents, Numbers, Grundy, Grundy, Witnesses, Residues, Spelling});
  const Subject subject = random.percent(50) ? plain : aimed;
  return with_random_hints(generate(random.below(1'000'000), {subject}), random);
}

}  // namespace

std::string name_of(Subject subject) { return std::string(subject_names[static_cast<std::size_t>(subject)]); }

Subject subject_named(const std::string& name) {
  const auto* found = std::ranges::find(subject_names, name);
  if (found == std::end(subject_names)) throw UsageError("there is no subject `" + name + "`");
  return static_cast<Subject>(found - std::begin(subject_names));
}

std::string generate(std::uint64_t seed, const std::vector<Subject>& subjects) {
  // A seed and a subject give one text, whichever other subjects were on offer.
  const Subject subject = Random(~seed).pick(subjects);
  Random random(seed);
  if (subject == Subject::Hints) return hinted_case(random);
  if (has_families(subject)) return family_case(subject, seed, random);
  if (is_about_play(subject)) return play_case(subject, random);
  if (subject != Subject::Integers) return general_case(subject, random);
  Generator generator(random);
  return seed % partial_def_period == 0 ? generator.run_with_partial_def() : generator.run();
}

}  // namespace gameproof::differential
