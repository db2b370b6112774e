// A strategy is a decision list: "if some heap is of this kind, one of the moves on it is good; otherwise, if ...".
// Each entry is chosen for the small positions that it settles, and then proved for all.
#include "lists/games/strategy.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lists/games/selectors.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_positions = 160;
constexpr std::size_t draws_for_an_example = 12;
constexpr std::size_t most_failures = 4;
constexpr std::size_t most_entries = 8;
constexpr std::size_t fewest_settled_by_a_pair = 3;

/// Up to `most` small values of the variables, all different, at which the formula holds.
std::vector<Values> examples(Session& session, const ExprPtr& formula, const Exprs& variables, std::size_t most) {
  const ExprPtr prepared = session.prepare(formula, variables);
  Sampler sampler({});
  std::set<Values> tried;
  std::vector<Values> found;
  for (std::size_t draw = 0; draw < most * draws_for_an_example && found.size() < most; ++draw) {
    const Values values = sampler.values(session.terms, variables);
    if (tried.insert(values).second && session.evaluate(prepared, values) != 0) found.push_back(values);
  }
  return found;
}

/// Each way to cut the list, as the values of Cut::variables().
void add_placements(const List& list, const Cut& cut, std::size_t window, std::size_t from, Values gaps,
                    const Values& members, std::vector<Values>& found) {
  if (window == cut.widths.size()) {
    gaps.push_back(list.slice(from, list.length() - from).boxed());
    return found.push_back(concatenated(std::move(gaps), members));
  }
  for (std::size_t first = from; first + cut.widths[window] <= list.length(); ++first) {
    add_placements(list, cut, window + 1, first + cut.widths[window],
                   concatenated(gaps, {list.slice(from, first - from).boxed()}),
                   concatenated(members, list.slice(first, cut.widths[window]).to_values()), found);
  }
}

/// One cut of all the sample positions.
struct Site {
  Cut cut;
  Selectors selectors;
  Exprs variables;
  std::vector<Values> placements;
  std::vector<std::size_t> positions;  // Of each placement.
  SampleSet covered;                   // The positions all of whose placements are here.
  SampleSet has_good_move;
  std::vector<SampleSet> good_guesses;
  std::vector<std::pair<Selection, SampleSet>> singles;
  std::vector<std::pair<Selection, SampleSet>> cases;
};

struct Entry {
  const Site* site = nullptr;
  Selection selection;
  SampleSet placements;
  SampleSet settled;
};

class StrategyFinder {
 public:
  StrategyFinder(Session& session, const GameRules& game, const Reach& reach)
      : session_(session), terms_(session.terms), game_(game), reach_(reach), hypotheses_({reach.premise}) {}

  Argument run() {
    variables_ = free_variables(concatenated(reach_.position, {reach_.premise, goal_at_position()}));
    samples_ = examples(session_, reach_.premise, variables_, most_positions);
    for (std::size_t i = 0; i < samples_.size(); ++i) open_.set(i);
    const Exprs hints = filtered(variables_, [](const ExprPtr& variable) { return variable->type == Type::Integer; });
    for (Cut& cut : cuts_of(session_, game_, reach_.position, reach_.goal, hints)) add_site(std::move(cut), hints);

    Argument argument = play_without_cut();
    for (std::size_t entries = 0; open_.any() && entries < most_entries && failed_.size() < most_failures; ++entries) {
      const std::optional<Entry> entry = best_entry();
      if (!entry) break;
      append(argument, prove(*entry));
    }
    try {
      return concatenated(std::move(argument), settle_the_rest());
    } catch (const NoProof&) {
      if (open_.any()) throw NoProof(describe_open_position());
      throw;
    }
  }

  const Strategy& strategy() const { return strategy_; }

 private:
  /// It shows which terms the goal reads.
  ExprPtr goal_at_position() const { return reach_.goal(reach_.position, make_number(0)); }

  Argument settle_the_rest() {
    const ExprPtr rest = all_of(hypotheses_);
    if (!reach_.may_be_stuck)
      return refute(session_, {rest}, session_.line(Inference::Selection, "No other case is left."));
    const ProofStep heading = session_.line(Inference::Selection, "Otherwise any move will do, or there is none.");
    return under(heading, show_all_moves(session_, game_, {reach_.position, rest, reach_.goal}));
  }

  void add_site(Cut cut, const Exprs& hints) {
    Site& site = sites_.emplace_back(Site{.cut = std::move(cut)});
    site.variables = concatenated(variables_, site.cut.variables());
    const auto is_cut_list = [&](const ExprPtr& variable) { return site.cut.list && alike(*variable, *site.cut.list); };
    const auto slot = static_cast<std::size_t>(std::ranges::find_if(variables_, is_cut_list) - variables_.begin());
    for (std::size_t position = 0; position < samples_.size(); ++position) {
      std::vector<Values> ways;
      if (site.cut.list) add_placements(List::unboxed(samples_[position][slot]), site.cut, 0, 0, {}, {}, ways);
      if (!site.cut.list) ways.emplace_back();
      if (site.placements.size() + ways.size() > most_samples) continue;
      site.covered.set(position);
      for (const Values& way : ways) {
        site.placements.push_back(concatenated(samples_[position], way));
        site.positions.push_back(position);
      }
    }
    site.has_good_move = where_true(site, any_of(site.cut.good_moves), SampleSet());
    for (const GuessedMove& guess : site.cut.guesses) {
      site.good_guesses.push_back(where_true(site, guess.is_good, site.has_good_move));
    }
    if (!site.cut.list) return;
    site.selectors = selectors_for(session_, site.cut.list, {reach_.premise, goal_at_position()}, hints);
    for (std::size_t offset = 0; offset < site.cut.widths[0]; ++offset) {
      for (const ExprPtr& condition : site.selectors.conditions)
        site.singles.push_back(judged(site, {offset, condition}));
    }
  }

  std::pair<Selection, SampleSet> judged(const Site& site, const Selection& selection) {
    const bool is_possible = can_select(terms_, site.cut, site.selectors, selection) != nullptr;
    const ExprPtr selected = is_possible ? is_selected(terms_, site.cut, site.selectors, selection) : make_truth(false);
    return {selection, where_true(site, selected, SampleSet())};
  }

  /// A quantifier over a move's parameters is tried up to about the size of the position.
  ExprPtr with_bounds(const ExprPtr& formula, const ExprPtr& bound) {
    if (formula->op == Op::And || formula->op == Op::Or) {
      return make(formula->op, mapped(formula->args, [&](const ExprPtr& arg) { return with_bounds(arg, bound); }));
    }
    if (formula->op != Op::Exists || !is_true(*formula->args[0])) return formula;
    const Opened opened = terms_.open_binder(*formula);
    const auto is_small = [&](const ExprPtr& variable) {
      return make(Op::InRange, {variable, make(Op::Negate, {bound}), bound});
    };
    return terms_.quantify(Op::Exists, opened.variables, all_of(mapped(opened.variables, is_small)), opened.body);
  }

  SampleSet where_true(const Site& site, const ExprPtr& formula, const SampleSet& skipped) {
    SampleSet found;
    if (is_false(*formula)) return found;
    const ExprPtr bound = terms_.fresh({.name = "bound"});
    const ExprPtr prepared = session_.prepare(with_bounds(formula, bound), concatenated(site.variables, {bound}));
    for (std::size_t i = 0; i < site.placements.size(); ++i) {
      const Values& values = site.placements[i];
      if (!skipped[i]) found[i] = session_.evaluate(prepared, concatenated(values, {magnitude(values) + 1})) != 0;
    }
    return found;
  }

  static SampleSet positions_of(const Site& site, const SampleSet& placements) {
    SampleSet positions;
    for (std::size_t i = 0; i < site.positions.size(); ++i) {
      if (placements[i]) positions.set(site.positions[i]);
    }
    return positions;
  }

  SampleSet open_placements(const Site& site) const {
    SampleSet placements;
    for (std::size_t i = 0; i < site.positions.size(); ++i) placements[i] = open_[site.positions[i]];
    return placements;
  }

  /// The quantified moves, and a few guesses that are good at all the placements where any is. Those go in `chosen`.
  static ExprPtr good_moves(const Site& site, SampleSet& placements, Exprs& chosen) {
    Exprs moves = site.cut.good_moves;
    placements &= ~site.has_good_move;
    while (!site.good_guesses.empty()) {
      const auto gain = [&](const SampleSet& good) { return (good & placements).count(); };
      const auto best = std::ranges::max_element(site.good_guesses, {}, gain);
      if (gain(*best) == 0) break;
      const GuessedMove& guess = site.cut.guesses[static_cast<std::size_t>(best - site.good_guesses.begin())];
      moves.push_back(guess.is_good);
      chosen.push_back(guess.choice);
      placements &= ~*best;
    }
    return any_of(moves);
  }

  Argument lines_for(const Exprs& guesses) const {
    return mapped(guesses,
                  [&](const ExprPtr& guess) { return session_.line(Inference::Selection, "Try it with {}.", guess); });
  }

  /// Where such a move is good there is nothing to show, so the rest may assume that none is.
  Argument play_without_cut() {
    const Site& site = sites_[0];
    const ExprPtr good = good_moves(site, open_, strategy_.guesses);
    if (is_false(*good)) return {};
    hypotheses_.push_back(negation(good));
    const std::string text = "Wherever " + joined(quoted_names(site.cut), " or ") + " gives such a move, play that.";
    return under(session_.line(Inference::Selection, text), lines_for(strategy_.guesses));
  }

  static std::vector<std::string> quoted_names(const Cut& cut) {
    return mapped(cut.names, [](const std::string& name) { return "`" + name + "`"; });
  }

  void offer(const Site& site, const Selection& selection, const SampleSet& selected, std::optional<Entry>& best) {
    const SampleSet settled = positions_of(site, selected);
    if (settled.count() <= (best ? best->settled.count() : 0) || has_alike(failed_, *key_of(site, selection))) return;
    best = {&site, selection, selected, settled};
  }

  static ExprPtr key_of(const Site& site, const Selection& selection) {
    return make(Op::List, {site.cut.members[selection.offset], selection.condition});
  }

  static SampleSet bad_placements(const Site& site) {
    SampleSet good = site.has_good_move;
    for (const SampleSet& more : site.good_guesses) good |= more;
    return ~good;
  }

  std::optional<Entry> best_entry() {
    std::optional<Entry> best;
    for (const Site& site : sites_) {
      const SampleSet open = open_placements(site);
      const SampleSet bad = bad_placements(site) & open;
      for (const auto& [selection, selected] : site.singles) {
        if ((selected & bad).none()) offer(site, selection, selected & open, best);
      }
    }
    if (best && best->settled.count() * 2 >= open_.count()) return best;
    std::optional<Entry> pair;
    for (Site& site : sites_) offer_pairs(site, pair);
    const std::size_t to_beat = best ? std::max(2 * best->settled.count(), fewest_settled_by_a_pair) : 0;
    return pair && pair->settled.count() > to_beat ? pair : best;
  }

  void offer_pairs(Site& site, std::optional<Entry>& best) {
    for (std::size_t i = site.cases.size(); i < site.selectors.cases.size(); ++i) {
      site.cases.push_back(judged(site, {0, site.selectors.cases[i]}));
    }
    const SampleSet open = open_placements(site);
    const SampleSet bad = bad_placements(site) & open;
    for (const auto& [first, selected] : site.singles) {
      for (const auto& [second, also] : concatenated(site.cases, site.singles)) {
        session_.budget.spend(most_samples / 8);
        const bool is_of_one_member =
            second.offset == first.offset || has_alike(site.selectors.cases, *second.condition);
        const SampleSet both = selected & also & open;
        if (!is_of_one_member || both.none() || (both & bad).any()) continue;
        offer(site, {first.offset, all_of({second.condition, first.condition})}, both, best);
      }
    }
  }

  Argument prove(Entry entry) {
    const Site& site = *entry.site;
    const Cut& cut = site.cut;
    const ExprPtr selected = is_selected(terms_, cut, site.selectors, entry.selection);
    const ExprPtr is_cut = make(Op::EqualLists, {cut.list, cut.whole()});
    const ExprPtr shown = terms_.replace(entry.selection.condition,
                                         bindings_of({site.selectors.member, site.selectors.place},
                                                     {cut.members[entry.selection.offset], length_of(cut.gaps[0])}));
    const std::string text = (hypotheses_.size() == 1 ? "Where {}, " : "Otherwise, where {}, ") +
                             joined(quoted_names(cut), " or ") + " has such a move there.";
    try {
      Pick pick = {cut, site.selectors, entry.selection};
      const Exprs claim = {is_cut, selected, negation(good_moves(site, entry.placements, pick.guesses))};
      Argument parts = lines_for(pick.guesses);
      append(parts, refute(session_, concatenated(hypotheses_, claim)));
      hypotheses_.push_back(negation(can_select(terms_, cut, site.selectors, entry.selection)));
      strategy_.picks.push_back(std::move(pick));
      open_ &= ~entry.settled & site.covered;
      return under(session_.line(Inference::Selection, text, all_of({is_cut, shown})), parts);
    } catch (const NoProof& failure) {
      if (failed_.empty()) first_failure_ = failure.what();
      failed_.push_back(key_of(site, entry.selection));
      return {};
    }
  }

  std::string describe_open_position() const {
    if (!first_failure_.empty()) return first_failure_;
    const Values* smallest = nullptr;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (open_[i] && (smallest == nullptr || comes_before(samples_[i], *smallest))) smallest = &samples_[i];
    }
    return "no rule was found for choosing the move, as at " + describe(terms_.declared(variables_), *smallest);
  }

  Session& session_;
  Terms& terms_;
  const GameRules& game_;
  const Reach& reach_;
  Exprs hypotheses_;  // The premise, and that no earlier entry applies.
  Exprs variables_;
  std::vector<Values> samples_;
  SampleSet open_;  // The positions that no entry settles yet.
  std::deque<Site> sites_;
  Strategy strategy_;
  Exprs failed_;
  std::string first_failure_;
};

}  // namespace

Argument show_part(Session& session, const std::string& aim, const std::function<Argument()>& show) {
  try {
    return under(session.line(Inference::GameInduction, "Show that " + aim + "."), show());
  } catch (const NoProof& failure) {
    throw NoProof("it is not shown that " + aim + ": " + failure.what());
  }
}

Argument show_good_move(Session& session, const GameRules& game, const Reach& reach) {
  return StrategyFinder(session, game, reach).run();
}

Strategy find_strategy(Session& session, const GameRules& game, const Reach& reach) {
  StrategyFinder finder(session, game, reach);
  finder.run();
  return finder.strategy();
}

Argument show_all_moves(Session& session, const GameRules& game, const Reach& reach) {
  Argument argument;
  for (const Rule& rule : game.rules(reach.position)) {
    const Exprs hypotheses = {reach.premise, game.is_legal(rule), negation(reach.goal(rule.target, rule.gain()))};
    try {
      append(argument,
             refute(session, hypotheses,
                    session.line(Inference::Summaries,
                                 "For `" + rule.name + "`, this follows from the folds of the two positions.")));
    } catch (const NoProof& failure) {
      throw NoProof("for the move `" + rule.name + "`, " + failure.what());
    }
  }
  return argument;
}

Argument show_repeated_moves(Session& session, const GameRules& game, const Reach& reach) {
  const std::vector<Rule> rules = game.rules(reach.position);
  Argument argument;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const Rule& first = rules[i];
    const Rule reply = game.rules(first.target)[i];
    const ExprPtr is_good =
        session.terms.replace(all_of({game.is_legal(reply), reach.goal(reply.target, reply.gain())}),
                              bindings_of(reply.parameters, first.parameters));
    const ProofStep heading = session.line(
        Inference::GameInduction, "Answer `" + first.name + "` with the same move, which leads back to a loser.");
    append(argument, under(heading, refute(session, {reach.premise, game.is_legal(first), negation(is_good)})));
  }
  return argument;
}

}  // namespace gameproof::lists
