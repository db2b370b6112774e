// Whatever values a rule's parameters are given here, its guards stay in the formula. So a poor choice only fails.
#include "lists/games/cuts.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "lists/summaries/abstraction.hpp"
#include "lists/summaries/hypotheses.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_guesses_for_a_rule = 600;
constexpr std::size_t most_windows = 3;

/// The members of a pattern, and the lists between them, from left to right.
void collect_pieces(const ExprPtr& pattern, Exprs& pieces) {
  if (pattern->op != Op::Concat && pattern->op != Op::List) return pieces.push_back(pattern);
  for (const ExprPtr& part : pattern->args) collect_pieces(part, pieces);
}

bool is_list(const ExprPtr& term) { return term->type == Type::List; }

/// Such as `min(h) % 4`: often the amount to take.
Exprs remainders_in(const ExprPtr& formula) {
  const Exprs variables = free_variables({formula});
  Exprs found;
  for_each_node(*formula, [&](const Expr& node) {
    if (node.op != Op::Remainder) return;
    const ExprPtr remainder = with_arguments(node, node.args);
    if (mentions_only(remainder, variables)) add_unless_alike(found, remainder);
  });
  return found;
}

class CutMaker {
 public:
  CutMaker(Session& session, const GameRules& game, const Exprs& position, const Goal& goal, const Exprs& hints)
      : session_(session), terms_(session.terms), game_(game), position_(position), goal_(goal), hints_(hints) {}

  std::vector<Cut> run() {
    for (const Rule& rule : game_.rules(position_)) {
      Bindings values;
      const std::size_t cut = match(rule, values);
      add_moves(rule, values, cuts_[cut]);
    }
    return std::move(cuts_);
  }

 private:
  /// Gives values to the parameters of the rule's first pattern, and says at which cut.
  std::size_t match(const Rule& rule, Bindings& values) {
    for (const ExprPtr& guard : rule.guards) {
      for (const ExprPtr& list : filtered(position_, is_list)) {
        for (const ExprPtr& place : rule.parameters) {
          const ExprPtr longer = list_longer_than(*guard, *place);
          if (!longer || !alike(*longer, *list)) continue;
          const std::size_t cut = cut_with(list, {1});
          values[place->index] = length_of(cuts_[cut].gaps[0]);
          return cut;
        }
        if (guard->op != Op::EqualLists || !has_alike(guard->args, *list)) continue;
        Exprs pieces;
        collect_pieces(guard->args[alike(*guard->args[0], *list) ? 1 : 0], pieces);
        return match(rule, list, pieces, values);
      }
    }
    return 0;
  }

  std::size_t match(const Rule& rule, const ExprPtr& list, const Exprs& pieces, Bindings& values) {
    const auto bind = [&](const ExprPtr& piece, const ExprPtr& value) {
      if (has_alike(rule.parameters, *piece)) values.emplace(piece->index, value);
    };
    const auto gaps = static_cast<std::size_t>(std::ranges::count_if(pieces, is_list));
    if (gaps <= 1) {
      // The ends of the list fix everything.
      const auto before = std::ranges::find_if(pieces, is_list) - pieces.begin();
      const auto from_end = [&](std::ptrdiff_t place) {
        return difference(length_of(list), make_number(std::ssize(pieces) - place));
      };
      for (std::ptrdiff_t i = 0; i < std::ssize(pieces); ++i) {
        if (i == before) {
          const bool is_last = i + 1 == std::ssize(pieces);
          bind(pieces[i], slice(list, before, is_last ? nullptr : from_end(i + 1)));
        } else {
          bind(pieces[i], make(Op::Index, {list, i < before ? make_number(i) : from_end(i)}));
        }
      }
      return 0;
    }
    std::vector<std::size_t> widths;
    for (const ExprPtr& piece : pieces) {
      if (is_list(piece)) {
        widths.push_back(0);
      } else if (!widths.empty()) {
        ++widths.back();
      }
    }
    widths.pop_back();
    if (!is_list(pieces.front()) || !is_list(pieces.back()) || widths.size() > most_windows) return 0;
    if (is_among(std::size_t{0}, widths)) return 0;
    const std::size_t index = cut_with(list, widths);
    auto gap = cuts_[index].gaps.begin();
    auto member = cuts_[index].members.begin();
    for (const ExprPtr& piece : pieces) bind(piece, is_list(piece) ? *gap++ : *member++);
    return index;
  }

  /// The members from `first` on, and before `end` if that is given.
  ExprPtr slice(ExprPtr list, std::ptrdiff_t first, const ExprPtr& end) {
    if (!end) {
      for (std::ptrdiff_t i = 0; i < first; ++i) list = make(Op::Tail, {list});
      return list;
    }
    const ExprPtr place = terms_.fresh({.name = "i"});
    const ExprPtr within =
        all_of({make(Op::Less, {place, end}), terms_.compare(Op::GreaterEqual, place, make_number(first))});
    return terms_.quantify(Op::Collect, {place}, within, make(Op::Index, {list, place}));
  }

  std::size_t cut_with(const ExprPtr& list, const std::vector<std::size_t>& widths) {
    for (std::size_t i = 1; i < cuts_.size(); ++i) {
      if (alike(*cuts_[i].list, *list) && cuts_[i].widths == widths) return i;
    }
    Cut cut = {.list = list, .widths = widths};
    const bool is_signed = !terms_.is_natural(*list);
    for (const std::size_t width : widths) {
      cut.gaps.push_back(terms_.fresh({"l", is_signed, true}));
      for (std::size_t i = 0; i < width; ++i)
        cut.members.push_back(terms_.fresh({cut.members.empty() ? "x" : "y", is_signed}));
    }
    cut.gaps.push_back(terms_.fresh({"r", is_signed, true}));
    cuts_.push_back(std::move(cut));
    return cuts_.size() - 1;
  }

  void add_moves(const Rule& rule, const Bindings& values, Cut& cut) {
    const Exprs chosen = replaced(terms_, rule.parameters, values);
    const ExprPtr in_range = terms_.in_range(terms_.declared(rule.parameters), chosen);
    ExprPtr good =
        all_of({in_range, terms_.replace(all_of({game_.is_legal(rule), goal_(rule.target, rule.gain())}), values)});
    good = expand(session_.module, terms_, good);
    if (cut.list) good = terms_.replace(good, bindings_of({cut.list}, {cut.whole()}));
    const Exprs open = filtered(rule.parameters, [&](const ExprPtr& one) { return !values.contains(one->index); });
    add_once(cut.names, rule.name);

    // Parameters are left to a quantifier, the last first, for as long as the formula has summaries.
    std::size_t guessed = 0;
    Exprs ordered = concatenated(filtered(open, is_list), filtered(open, std::not_fn(is_list)));
    while (guessed < ordered.size() && !may_quantify(good, ordered, guessed, cut)) ++guessed;
    const ExprPtr rest = quantified(good, ordered, guessed);
    if (guessed == 0) return cut.good_moves.push_back(rest);
    std::vector<GuessedMove> moves = {{rest, make_truth(true)}};
    for (const ExprPtr& parameter : first_few(ordered, guessed)) moves = at_guesses(moves, parameter, cut);
    cut.guesses = concatenated(std::move(cut.guesses), moves);
  }

  ExprPtr quantified(const ExprPtr& good, const Exprs& open, std::size_t first) {
    const Exprs variables(open.begin() + static_cast<std::ptrdiff_t>(first), open.end());
    return variables.empty() ? good : terms_.quantify(Op::Exists, variables, make_truth(true), good);
  }

  bool may_quantify(const ExprPtr& good, const Exprs& open, std::size_t first, const Cut& cut) {
    if (is_list(open[first])) return false;
    std::vector<GuessedMove> moves = {{quantified(good, open, first), make_truth(true)}};
    for (const ExprPtr& list : filtered(first_few(open, first), is_list)) {
      moves = first_few(at_guesses(moves, list, cut), 1);
    }
    Exprs formulas = mapped(moves, &GuessedMove::is_good);
    for (std::size_t exposures = 0; exposures < 2 * most_windows && !formulas.empty(); ++exposures) {
      try {
        Abstraction(session_, {}).abstract(formulas[0]);
        return true;
      } catch (const Exposure& exposure) {
        const ExprPtr& list = exposure.lists[0];
        const ExprPtr member = singleton(terms_.fresh({.name = "x"}));
        const ExprPtr longer = make(Op::Concat, exposure.is_at_front ? Exprs{member, list} : Exprs{list, member});
        formulas = replaced(terms_, formulas, bindings_of({list}, {longer}));
      } catch (const NoProof&) {
        return false;
      }
    }
    return false;
  }

  std::vector<GuessedMove> at_guesses(const std::vector<GuessedMove>& moves, const ExprPtr& parameter, const Cut& cut) {
    std::vector<GuessedMove> found;
    for (const ExprPtr& value : is_list(parameter) ? guessed_lists(cut) : guessed_numbers(cut)) {
      const ExprPtr in_range = terms_.in_range(terms_.declared(*parameter), value);
      const ExprPtr equation = make(is_list(parameter) ? Op::EqualLists : Op::Equal, {parameter, value});
      for (const GuessedMove& move : moves) {
        if (found.size() == most_guesses_for_a_rule) return found;
        const ExprPtr is_good = terms_.replace(move.is_good, bindings_of({parameter}, {value}));
        found.push_back({all_of({in_range, is_good}), all_of({move.choice, equation})});
      }
    }
    return found;
  }

  Exprs at_cut(const Exprs& terms, const Cut& cut) {
    return cut.list ? replaced(terms_, terms, bindings_of({cut.list}, {cut.whole()})) : terms;
  }

  /// Levels to bring a heap down to, and the amounts that do so.
  Exprs guessed_numbers(const Cut& cut) {
    Exprs levels = concatenated({make_number(0), make_number(1), make_number(2)}, at_cut(hints_, cut));
    for (const ExprPtr& list : cut.list ? Exprs{make(Op::Concat, cut.gaps)} : filtered(position_, is_list)) {
      const ExprPtr has_members = make(Op::GreaterEqual, {length_of(list), make_number(1)});
      for (const Op op : {Op::MaxOf, Op::MinOf}) {
        const ExprPtr extreme = choice(has_members, make(op, {list}), make_number(0));
        for (const int offset : {0, -1, 1}) levels.push_back(sum_of({extreme, make_number(offset)}));
      }
      if (cut.list && terms_.is_natural(*list) && has_nim_sum_) levels.push_back(make(Op::XorOf, {list}));
    }
    for (const ExprPtr& remainder : at_cut(remainders_, cut)) add_unless_alike(levels, remainder);
    Exprs all = levels;
    for (const ExprPtr& member : cut.members) {
      for (const ExprPtr& level : levels) add_unless_alike(all, difference(member, level));
    }
    return all;
  }

  /// Heap by heap: all of it, a remainder, all above a level, or one token from the heaps of some kind.
  Exprs guessed_lists(const Cut& cut) {
    Exprs found;
    for (const ExprPtr& list : at_cut(filtered(position_, is_list), cut)) {
      const ExprPtr heap = terms_.fresh({.name = "x", .is_signed = !terms_.is_natural(*list)});
      const ExprPtr least = make(Op::MinOf, {list});
      Exprs maps = {heap, make_number(0), make_number(1), difference(heap, least), least};
      for (const ExprPtr& level : concatenated({make_number(1), make_number(2), make_number(3)}, at_cut(hints_, cut))) {
        const ExprPtr capped = make(Op::Min, {heap, level});
        maps.insert(maps.end(),
                    {make(Op::Remainder, {heap, make_number(2)}),
                     make(Op::Remainder, {heap, sum_of({level, make_number(1)})}), capped, difference(heap, capped)});
      }
      for (const ExprPtr& extreme : {least, make(Op::MaxOf, {list})}) {
        for (const Op op : {Op::Equal, Op::NotEqual}) {
          const ExprPtr is_chosen = make(op, {heap, extreme});
          maps.insert(maps.end(), {indicator(is_chosen), choice(is_chosen, heap, make_number(0))});
        }
      }
      for (const ExprPtr& map : maps)
        add_unless_alike(found, terms_.fold(Op::CollectIn, heap, list, make_truth(true), map));
    }
    found.push_back(make(Op::List, {}));
    return found;
  }

  Session& session_;
  Terms& terms_;
  const GameRules& game_;
  const Exprs& position_;
  const Goal& goal_;
  const Exprs& hints_;
  bool has_nim_sum_ =
      contains(*goal_(position_, make_number(0)), [](const Expr& node) { return node.op == Op::XorOf; });
  Exprs remainders_ = remainders_in(goal_(position_, make_number(0)));
  std::vector<Cut> cuts_ = {Cut()};
};

}  // namespace

Exprs Cut::variables() const { return concatenated(gaps, members); }

ExprPtr Cut::whole() const {
  Exprs parts = {gaps[0]};
  auto member = members.begin();
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const auto end = member + static_cast<std::ptrdiff_t>(widths[i]);
    parts.insert(parts.end(), {make(Op::List, Exprs(member, end)), gaps[i + 1]});
    member = end;
  }
  return make(Op::Concat, std::move(parts));
}

std::vector<Cut> cuts_of(Session& session, const GameRules& game, const Exprs& position, const Goal& goal,
                         const Exprs& hints) {
  return CutMaker(session, game, position, goal, hints).run();
}

}  // namespace gameproof::lists
