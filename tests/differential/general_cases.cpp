// Most games here have a known solution, which is claimed as it is or nearly so: blurred far out, or said of rules that
// differ a little. The text carries the true solution too, so that the naive interpreter can judge positions that are
// too large to play. The other games are put together from random moves, and get laws and guesses for claims.
#include "differential/general_cases.hpp"

#include <algorithm>

#include "differential/case_writer.hpp"
#include "differential/general_rules.hpp"
#include "differential/labels.hpp"
#include "differential/laws.hpp"

namespace gameproof::differential {
namespace {

/// Each equals the list h, or the number n, unless that is far out.
constexpr std::string_view blurred_lists[] = {
    "[p % $W for p in h]",
    "[min(p, $W) for p in h]",
    "[p for p in h where p != $W]",
    "[(if p == $W then 1 else p) for p in h]",
    "[h[p] for p where p < min(len(h), $G - 1)]",
    "[h[p] for p where p < len(h) and p != $G - 1]",
    "(if len(h) == $G then tail(h) else h)",
    "(if len(h) >= $G then h ++ [1] else h)",
};
constexpr std::string_view blurred_numbers[] = {"(n % $F)", "min(n, $F)", "(if $n then n else n + 1)"};

Variable list_variable(std::string name, bool is_signed = false) { return {std::move(name), is_signed, true}; }

bool is_pair(std::string_view target) {
  if (!target.starts_with('(')) return false;
  int depth = 0;
  for (const char letter : target) {
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    if (letter == ')' || letter == ']' || letter == '}') --depth;
    if (depth == 0) break;
    if (letter == ',' && depth == 1) return true;
  }
  return false;
}

/// The body of a game. A target that is no pair leaves the second coordinate, if there is one, as it is.
std::string written_rules(const RandomGame& game, const std::vector<std::string>& rules) {
  const Scope parameters = {list_variable("l"), {"x"}, list_variable("m"), {"y"},
                            list_variable("r"), {"k"}, list_variable("d")};
  std::string text = " {\n";
  int moves = 0;
  for (std::string rule : split(join(rules, ";"), ';')) {
    if (!rule.starts_with("misere") && !rule.starts_with("ends") && !rule.starts_with("decreases")) {
      const std::size_t target = rule.rfind(": ") + 2;
      if (game.coordinates.size() == 2 && !is_pair(std::string_view(rule).substr(target))) {
        rule.insert(target, "(").append(", w)");
      }
      const Scope own = mentioned(parameters, rule);
      const std::string head = own.empty() ? "" : "(" + declare(own) + ")";
      rule = join({"move ", game.name, std::to_string(++moves), head, " where ", rule}, "");
    }
    text.append("  ").append(rule).append("\n");
  }
  return text + "}\n";
}

std::string opening(const RandomGame& game, const std::string& where) {
  return "game " + game.name + "(" + declare(game.coordinates) + ")" + (where.empty() ? "" : " where " + where);
}

class GeneralWriter : CaseWriter {
 public:
  GeneralWriter(Subject subject, Random& random)
      : CaseWriter(random, Grammar(random, random.pick({Dialect::Linear, Dialect::Linear, Dialect::Binary}))),
        subject_(subject) {}

  std::string run() {
    if (subject_ == Subject::Lists || (subject_ == Subject::Givens && random_.percent(15))) {
      write_without_game();
    } else if (random_.percent(55)) {
      write_solved_game();
    } else {
      write_random_game();
    }
    if (random_.percent(25)) add_echo();
    return text_;
  }

 private:
  std::string pick(Texts texts) { return std::string(random_.pick(texts)); }
  const Makings& makings() const { return makings_of(subject_); }

  void add_above(const std::string& declarations) {
    text_ += declarations;
    givens_ = mentioned({{"a"}, {"b"}, list_variable("s")}, declarations);
    // A claim that mentions s is about lists, and so is kept from Z3 and the automata.
    if (givens_.size() > 1 && givens_.back().is_list && random_.percent(70)) givens_.pop_back();
  }
  void add_givens() { add_above(grammar_.fill(pick(given_declarations()), {}, 0)); }

  RandomGame new_game(bool has_second_coordinate) const {
    RandomGame game = {.name = "g",
                       .coordinates = {subject_ == Subject::ListGames ? list_variable("h") : Variable{"n"}}};
    if (has_second_coordinate) game.coordinates.push_back({"w"});
    return game;
  }

  void add_variant(const std::string& rule) {
    RandomGame variant = games_[0];
    variant.name = "v";
    const std::string filled = grammar_.fill(rule, with_givens(variant.coordinates), 0);
    text_ += "game v = g with" + written_rules(variant, {filled});
    games_.push_back(std::move(variant));
  }

  void write_without_game() {
    if (subject_ == Subject::Givens || random_.percent(8)) add_givens();
    Scope variables = {list_variable("h", random_.percent(20))};
    if (subject_ == Subject::Givens) variables = {{"n", random_.percent(20)}};
    if (subject_ == Subject::Lists && random_.percent(30)) variables.push_back(list_variable("u"));
    if (random_.percent(20)) variables.push_back({"w", random_.percent(30)});
    const Scope scope = with_givens(variables);
    grammar_.set_careless(random_.percent(20));

    if (subject_ == Subject::Lists && random_.percent(20)) {
      const std::vector<std::string> parts =
          split(grammar_.fill(grammar_.choose(recursive_list_laws()), scope, 0), '|');
      const std::string definition = "def t(h: list): " + parts[0] + "\n";
      text_ += random_.percent(25) ? mutant_of(definition) : definition;
      add_claim({.variables = variables, .body = parts[1]});
      if (random_.percent(50)) return;
    }
    for (int left = random_.between(1, 2); left > 0; --left) add_claim(claim_without_game(variables));
  }

  Draft claim_without_game(const Scope& variables) {
    const Scope scope = with_givens(variables);
    const auto filled = [&](const std::string& pattern, int depth) {
      Draft draft = {.variables = variables, .body = grammar_.fill(pattern, scope, depth)};
      if (random_.percent(30)) draft.where = some_values(variables);
      return draft;
    };
    const int sort = random_.between(1, 100);
    if (sort <= 15) return survivor([&] { return filled(random_.pick({"$t", "$t or $t", "$a $r $a"}), 2); });
    const bool is_of_integers = subject_ == Subject::Givens ? sort <= 85 : sort <= 25;
    return filled(grammar_.choose(is_of_integers ? arithmetic_laws() : list_laws()), random_.pick({0, 0, 0, 1, 1, 2}));
  }

  /// A `where` for a claim. Many fix the length of the first list.
  std::string some_values(const Scope& variables) {
    const char* pattern = random_.pick({"$t", "$v >= $k", "$v <= $c", "$v == $k"});
    if (variables[0].is_list && random_.percent(80)) {
      pattern = random_.pick({"len(h) == $k - 1", "len(h) == 2", "len(h) == 3", "len(h) <= $k", "len(h) >= $k",
                              "len(h) == 12", "(forall @Y in h: $g)"});
    }
    return grammar_.fill(pattern, with_givens(variables), 0);
  }

  void write_solved_game() {
    const SolvedGame solved = random_.pick(makings().solved);
    const std::string all =
        join({std::string(solved.rules), std::string(solved.loses), std::string(solved.above)}, "|");
    const std::vector<std::string> parts = split(grammar_.fill(all, {}, 0), '|');
    const std::string& loses = parts[1];
    const bool is_misere = parts[0].starts_with("misere");
    add_above(parts[2]);
    const RandomGame game = games_.emplace_back(new_game(solved.has_second_coordinate));
    const std::string rules = opening(game, std::string(solved.where)) + written_rules(game, {parts[0]});
    const Scope variables = subject_ == Subject::Heaps ? Scope{list_variable("h")} : game.coordinates;

    const int sort = random_.between(1, 100);
    const bool turns_misere = sort > 35 && sort <= 39 && !is_misere;
    const bool has_values = !is_misere && !turns_misere && sort > 9;  // A mutant may be a misère game.
    if (sort <= 18) {
      text_ += sort <= 9 ? mutant_of(rules) : with_one_more_rule(parts[0]);
    } else {
      text_ += label::line(label::well_formed) + rules + label::line(label::closed_form);
      text_ += "def g_loses(" + declare(variables) + "): " + replace_all(loses, "#", variables[0].name) + "\n";
    }
    if (subject_ == Subject::Heaps && has_values && random_.percent(60)) add_value_of_one_heap(loses);
    if (sort > 18 && sort <= 35) add_variant(pick(makings().far_rules));
    if (turns_misere) add_variant("misere");
    add_claim(solution(loses, variables, sort > 39 && sort <= 64, has_values));
    if (random_.percent(35)) add_claim(random_.percent(50) ? solution(loses, variables, true, has_values) : law());
  }

  /// A prover that overlooks the new rule, or the new `where`, would still find the old solution.
  std::string with_one_more_rule(const std::string& rules) {
    const RandomGame& game = games_[0];
    const Makings& from = makings();
    // The other patterns for games with givens speak of givens that this one may lack.
    const bool is_free = subject_ != Subject::Givens;
    const auto filled = [&](Texts texts) { return grammar_.fill(pick(texts), game.coordinates, 0); };
    if (is_free && random_.percent(35)) return opening(game, filled(from.wheres)) + written_rules(game, {rules});
    const Texts more =
        is_free ? random_.pick({from.endings, from.endings, from.lowering, from.keeping}) : from.far_rules;
    return opening(game, "") + written_rules(game, {rules, filled(more)});
  }

  /// The fact from which the list prover gets heaps side by side. It is read off a solution `xor([... for q in #])`.
  void add_value_of_one_heap(const std::string& loses) {
    constexpr std::string_view xor_of = "xor([";
    constexpr std::string_view sum_of = "even(sum q in #: ";
    std::string value = "q";
    if (loses.starts_with(xor_of)) value = loses.substr(xor_of.size(), loses.rfind(" for q") - xor_of.size());
    if (loses.starts_with(sum_of)) value = "(" + loses.substr(sum_of.size()) + " % 2";
    add_plain_claim({{{"q"}}, positions({{"q"}}), "grundy(q) == " + value});
  }

  /// Of the last game.
  Draft solution(const std::string& loses, const Scope& variables, bool is_spoilt, bool has_values) {
    const Scope scope = with_givens(variables);
    const Variable& first = variables[0];
    const bool is_blurred = is_spoilt && random_.percent(60);
    const std::string blurred = grammar_.fill(first.is_list ? pick(blurred_lists) : pick(blurred_numbers), scope, 0);
    std::string formula = "(" + replace_all(loses, "#", is_blurred ? blurred : first.name) + ")";
    if (is_spoilt && !is_blurred) {
      formula = "(" + formula + grammar_.fill(random_.pick({" and $n", " or not $n", " iff $n"}), scope, 0) + ")";
    }
    const char* shape = random_.pick(
        {"lose(P) iff F", "lose(P) iff F", "lose(P) iff F", "win(P) iff not F", "F implies lose(P)", "F or win(P)"});
    Draft draft = {variables, positions(variables),
                   replace_all(replace_all(shape, "P", names(variables)), "F", formula)};
    if (has_values && loses.starts_with("xor(") && formula.ends_with(" == 0)") && random_.percent(25)) {
      draft.body = "grundy(" + names(variables) + ") == " + formula.substr(0, formula.rfind(" == 0")) + ")";
    }
    if (random_.percent(25)) draft.where += " and " + some_values(variables);
    return draft;
  }

  /// The `where` that keeps a claim to positions of the last game. It is left out where all values are positions.
  std::string positions(const Scope& variables) {
    if (text_.find(opening(games_[0], "") + " where ") == std::string::npos || random_.percent(10)) return "true";
    if (subject_ != Subject::Heaps) return "position(" + names(variables) + ")";
    std::vector<std::string> conditions;
    for (const Variable& variable : variables) {
      const std::string& name = variable.name;
      conditions.push_back(variable.is_list ? "(forall e in " + name + ": position(e))" : "position(" + name + ")");
    }
    return join(conditions, " and ");
  }

  void write_random_game() {
    const Makings& from = makings();
    const bool has_givens = subject_ == Subject::Givens || random_.percent(15);
    if (has_givens) add_givens();
    const RandomGame game = games_.emplace_back(new_game(subject_ == Subject::ListGames && random_.percent(12)));
    const int sort = random_.between(1, 100);
    const bool is_planted = sort <= 18;
    const bool is_wild = !is_planted && sort <= 28;

    std::vector<std::string> rules = {pick(has_givens ? from.with_given : from.lowering)};
    if (random_.percent(35)) rules.push_back(pick(from.lowering));
    if (random_.percent(25)) rules.push_back(pick(from.keeping));
    if (game.coordinates.size() == 2) {
      rules.emplace_back(random_.pick({"true: (h, w - 1)", "true: (h ++ [$k - 1], w - 1)",
                                       "h == l ++ [x] ++ r and 1 <= k <= w: (l ++ [x - k] ++ r, k)"}));
    }
    const bool is_misere = random_.percent(subject_ == Subject::Heaps ? 45 : 20);
    if (is_misere) rules.emplace_back("misere");
    if (!is_planted && random_.percent(15)) rules.push_back(pick(from.endings));
    if (is_planted || is_wild) rules.push_back(pick(is_planted ? from.faults : from.wild));
    const Scope scope = with_givens(game.coordinates);
    for (std::string& rule : rules) rule = grammar_.fill(rule, scope, 0);
    const std::string where = !is_planted && random_.percent(30) ? grammar_.fill(pick(from.wheres), scope, 0) : "";

    if (!is_wild) text_ += label::line(is_planted ? label::ill_formed : label::well_formed);
    text_ += opening(game, where) + written_rules(game, rules);
    if (random_.percent(20)) add_variant(!is_misere && random_.percent(40) ? "misere" : pick(from.far_rules));
    for (int left = is_planted ? 1 : random_.between(1, 2); left > 0; --left) add_claim(law());
  }

  Draft law() {
    const bool is_of_heaps = subject_ == Subject::Heaps;
    const std::span<const Pattern> laws = subject_ == Subject::ListGames ? list_game_laws() : game_laws();
    return survivor([&] { return is_of_heaps ? heap_law() : game_law(laws); }, is_of_heaps ? 40 : 15);
  }

  Draft heap_law() {
    const std::string pattern = grammar_.choose(heap_laws());
    const Scope variables = mentioned({list_variable("h"), list_variable("u"), {"n"}, {"w"}}, pattern);
    Draft draft = {variables, positions(variables), grammar_.fill(pattern, with_givens(variables), 0)};
    if (random_.percent(20)) draft.where += " and " + some_values(variables);
    return draft;
  }

  Subject subject_;
};

}  // namespace

std::string general_case(Subject subject, Random& random) { return GeneralWriter(subject, random).run(); }

}  // namespace gameproof::differential
