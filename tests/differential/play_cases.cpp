// Most games here are periodic, and the claims are read off their tables. Then the rules are changed far out, and the
// claims stay. The text carries the old values as closed forms, for the positions below the change, so that the naive
// interpreter can work out the new ones around it.
#include "differential/play_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "differential/case_writer.hpp"
#include "differential/far_rules.hpp"
#include "differential/labels.hpp"
#include "differential/play_patterns.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

// #W, #L and #U are the winners, losers and draws by the table, and #N is the position one period on.
constexpr std::string_view outcome_shapes[] = {
    "(lose(#P) iff #L) and (win(#P) iff #W)",
    "(lose(#P) iff #L) and (win(#P) iff #W)",
    "(lose(#P) iff #L) and (draw(#P) iff #U)",
    "lose(#P) iff #L",
    "lose(#P) iff #L",
    "win(#P) iff #W",
    "draw(#P) iff #U",
    "#L implies lose(#P)",
    "#W implies win(#P)",
    "if #L then lose(#P) else if #W then win(#P) else draw(#P)",
    "lose(#P) implies #L",
    "n < #B or (win(#N) iff win(#P))",
};
// #V is the query, #E its value by the table, and #G what a period adds from #B on.
constexpr std::string_view optimum_shapes[] = {
    "#V(#P) == #E", "#V(#P) == #E", "#V(#P) == #E", "#V(#P) <= #E", "#V(#P) >= #E", "n < #B or #V(#N) == #V(#P) + #G",
};

class PlayWriter : CaseWriter {
 public:
  PlayWriter(Subject subject, Random& random)
      : CaseWriter(random, Grammar(random, random.pick({Dialect::Linear, Dialect::Linear, Dialect::Binary}))),
        subject_(subject),
        features_(random_features(subject, random)) {}

  std::string run() {
    const int sort = random_.between(1, 100);
    if (sort <= 62) {
      write_periodic_game();
    } else if (sort <= 86) {
      write_known_game();
    } else {
      write_extended_game();
    }
    if (random_.percent(12)) add_echo();
    return text_;
  }

 private:
  ValueKind kind_asked() {
    if (features_.has_scores && (subject_ == Subject::Scores || random_.percent(50))) return ValueKind::Score;
    if (subject_ != Subject::Lengths && random_.percent(85)) return ValueKind::Outcome;
    if (features_.is_endless) return ValueKind::Remoteness;
    return random_.pick({ValueKind::Shortest, ValueKind::Longest, ValueKind::Remoteness});
  }

  /// A claim about each position of the last game, for either player or for one.
  Draft of_each_position(std::string body) {
    Scope next = coordinates_;
    for (Variable& variable : next) variable.name += "1";
    const std::string own = names(coordinates_);
    const std::string player = features_.has_players ? "p, " : "";
    body = replace_all(std::move(body), "#P", player + own);
    body = replace_all(std::move(body), "#S", player + "n + @k" + own.substr(1));
    body = replace_all(std::move(body), "#Q", (features_.has_players ? "1 - p, " : "") + names(next));
    body = replace_all(replace_all(std::move(body), "#T", names(next)), "#D", declare(next));
    Draft draft = {coordinates_, "true", grammar_.fill(body, coordinates_, 0)};
    if (has_where_) draft.where = fmt::format("position({}{})", player, own);
    if (features_.has_players && !has_where_ && random_.percent(40)) {
      draft.body = fmt::format("let p = {}: {}", random_.pick({"alice", "bob"}), draft.body);
    } else if (features_.has_players) {
      draft.variables.insert(draft.variables.begin(), {"p"});
      if (!has_where_) draft.where = random_.pick({"p <= 1", "p in {alice, bob}", "position(p, 0)", "p == bob"});
    }
    if (random_.percent(12)) draft.where += grammar_.fill(" and n >= $c", {}, 0);
    return draft;
  }

  Draft law(ValueKind kind) {
    return survivor([&] { return of_each_position(std::string(random_.pick(laws_about(kind)))); }, 10);
  }

  void write_periodic_game() {
    const PeriodicGame game = periodic_game(features_, grammar_, random_);
    const std::string rules = "game g(n)" + body_of("g", game.rules);
    const language::Document document = language::read_text(rules);
    const ValueKind kind = kind_asked();
    text_ = label::line(label::well_formed) + rules;
    if (document.has_errors()) return;  // The judge reports that.

    Naive naive(document.module);
    const Game& played = document.module.games[0];
    const auto outcomes = PeriodicTable::read_off(naive, played, ValueKind::Outcome, game.modulus, 0);
    if (!outcomes) return add_claim(law(kind));
    tables_.emplace(ValueKind::Outcome, *outcomes);
    if (const auto table = PeriodicTable::read_off(naive, played, kind, outcomes->period(), outcomes->start())) {
      tables_.emplace(kind, *table);
    }

    const int sort = random_.between(1, 100);
    if (sort <= 8) {
      text_.clear();
      text_ = mutant_of(rules);
      // The claims below would not read without the last move that scores.
      if (kind == ValueKind::Score && text_.find(" scores") == std::string::npos) text_ = rules;
    } else if (sort <= 40) {
      add_closed_forms(game, "g", "true");
    } else {
      add_changed_game(game, far_change(game, features_, *outcomes, naive, random_), kind);
    }
    add_periodic_claims(kind, sort > 40);
  }

  void add_periodic_claims(ValueKind kind, bool is_changed) {
    // A proof about lengths may need the outcomes as a fact.
    if (kind == ValueKind::Remoteness && random_.percent(60)) add_plain_claim(from_table(outcome_shapes[0], kind));
    if (is_changed && random_.percent(85)) {
      add_plain_claim(solution(kind));
    } else {
      add_claim(solution(kind));
    }
    if (random_.percent(30)) add_claim(random_.percent(50) ? solution(kind) : law(kind));
  }

  void add_changed_game(const PeriodicGame& game, const FarChange& change, ValueKind kind) {
    const std::string above = change.needs_given ? "given z\n" : "";
    const std::string known = change.is_well_formed ? label::line(label::well_formed) : "";
    if (change.only_adds) {
      // What is proved of the old game must not be taken for true of the new one.
      if (random_.percent(40)) add_plain_claim(solution(kind));
      text_ += above + known + "game v = g with" + body_of("v", change.rules);
    } else {
      text_ = above + known + "game v(n)" + body_of("v", change.rules);
    }
    add_closed_forms(game, "v", change.unchanged);
  }

  void add_closed_forms(const PeriodicGame& game, const std::string& name, const std::string& where) {
    for (const auto& [kind, table] : tables_) {
      if (!game.descends || !table.rises_evenly()) continue;
      text_ += fmt::format("{}def {}{}({}n) where {}: {}\n", label::line(label::closed_form), name,
                           closed_form_suffix(kind), features_.has_players ? "p, " : "", where, table.term());
    }
  }

  Draft solution(ValueKind kind) {
    if (!tables_.contains(kind)) return law(kind);
    if (kind == ValueKind::Outcome) return from_table(random_.pick(outcome_shapes), kind);
    const char* guard = kind == ValueKind::Remoteness ? random_.pick({"#U or ", "#U or ", "draw(#P) or ", ""}) : "";
    return from_table(guard + std::string(random_.pick(optimum_shapes)), kind);
  }

  Draft from_table(std::string_view shape, ValueKind kind) {
    const PeriodicTable& outcomes = tables_.at(ValueKind::Outcome);
    const PeriodicTable& table = tables_.contains(kind) ? tables_.at(kind) : outcomes;
    const std::map<std::string, std::string> parts = {
        {"#W", outcomes.formula_for(value_of(Outcome::Win))},
        {"#L", outcomes.formula_for(value_of(Outcome::Loss))},
        {"#U", outcomes.formula_for(value_of(Outcome::Draw))},
        {"#V", std::string(operator_of(facts_of(kind).query).name)},
        {"#E", table.term()},
        {"#G", table.gain()},
        {"#B", std::to_string(table.start())},
        {"#N", fmt::format("{}n + {}", features_.has_players ? "p, " : "", table.period())}};
    std::string body(shape);
    for (const auto& [hole, text] : parts) body = replace_all(std::move(body), hole, text);
    return of_each_position(std::move(body));
  }

  void write_known_game() {
    std::vector<KnownGame> fitting(known_games().begin(), known_games().end());
    std::erase_if(fitting, [&](const KnownGame& game) { return game.subject != subject_; });
    const KnownGame known = random_.pick(fitting);
    const std::string whole = fmt::format("{}|{}|{}", known.game, known.claims, known.changes);
    const std::vector<std::string> parts = split(grammar_.fill(whole, {}, 0), '|');
    const bool is_changed = random_.percent(65);
    const std::string far_term(known.far_term);
    const std::string is_far =
        fmt::format("{} {} {}", far_term, random_.pick({"==", ">=", ">="}), far_place(random_).to_string());
    const std::string change = replace_all(random_.pick(split(parts[2], ';')), "?", is_far);

    text_ = is_changed && far_term == "z" ? "given z\n" : "";
    text_ += parts[0];
    if (is_changed) text_ += (random_.percent(30) ? " }\ngame v = g with { " : "\n  ") + change;
    text_ += " }\n";
    for (int left = random_.between(1, 2); left > 0; --left) {
      const std::string body = random_.pick(split(parts[1], ';'));
      Draft draft = {.variables = mentioned({{"p"}, {"n"}, {"w"}, {"u"}, {"h", false, true}}, body), .body = body};
      is_changed ? add_plain_claim(draft) : add_claim(std::move(draft));
    }
  }

  /// Any game of the subject `integers`, with more rules.
  void write_extended_game() {
    const RandomGame base = random_game("g", grammar_, random_);
    text_ = base.text;
    coordinates_ = base.coordinates;
    has_where_ = true;
    if (base.splits) features_ = {};
    const auto filled = [&](const char* pattern) { return grammar_.fill(pattern, coordinates_, 0); };
    const auto target = [&](const char* first) { return "(" + filled(first) + names(coordinates_).substr(1) + ")"; };

    RuleTexts rules;
    if (features_.has_players) rules.others.emplace_back("players alice, bob");
    if (features_.is_endless) rules.others.emplace_back("endless play draws");
    if (!base.is_misere && random_.percent(15)) rules.others.emplace_back("misere");
    for (int left = features_.endings; left > 0; --left) {
      const char* condition = random_.pick({"$t", "$v == $c", "n <= $k", "$v == $v + 1", "n == $F"});
      rules.endings.push_back(random_ending(features_, filled(condition), random_));
    }
    rules.moves.push_back({.player = random_player(features_, random_),
                           .where = filled(random_.pick({"true", "$t"})),
                           .target = target("n - $k"),
                           .score = features_.has_scores ? filled(random_.pick({"$i", "$v", "$X"})) : ""});
    if (features_.is_endless) {
      rules.moves.push_back({.player = random_player(features_, random_),
                             .where = filled(random_.pick({"$t", "$t and n < $c", "n == $c", "n >= $F"})),
                             .target = target(random_.pick({"n", "n + $k", "n + $k", "2 * n"}))});
    }
    text_ += "game v = g with" + body_of("v", rules);
    for (int left = random_.between(1, 2); left > 0; --left) add_claim(law(kind_asked()));
  }

  Subject subject_;
  Features features_;
  Scope coordinates_ = {{"n"}};
  bool has_where_ = false;  // Not every tuple need be a position.
  std::map<ValueKind, PeriodicTable> tables_;
};

}  // namespace

bool is_about_play(Subject subject) {
  return is_among(subject,
                  std::vector{Subject::Players, Subject::Endings, Subject::Draws, Subject::Lengths, Subject::Scores});
}

std::string play_case(Subject subject, Random& random) { return PlayWriter(subject, random).run(); }

}  // namespace gameproof::differential
