// A fold is a term of one heap, a choice of places in the list, and a way to combine. The term of one heap is an
// ordinary integer expression, over the question's variables, then the heap, then the list's greatest and least
// members.
#include "discovery/lists/folds.hpp"

#include <algorithm>

#include "core/list.hpp"
#include "discovery/syntax.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t greatest_modulus = 8;
constexpr std::int64_t greatest_divisor = 4;
constexpr std::int64_t greatest_threshold = 4;
/// The value of a heap was not picked from many, so its length says nothing against it.
constexpr std::size_t greatest_member_cost = 6;

using Heaps = std::vector<std::int32_t>;

enum class Places : std::uint8_t { All, Odd, Even, OddFromEnd, EvenFromEnd, AllButFirst };
constexpr Places some_places[] = {Places::Odd, Places::Even, Places::OddFromEnd, Places::EvenFromEnd,
                                  Places::AllButFirst};

bool takes(Places places, std::size_t place, std::size_t length) {
  switch (places) {
    case Places::All: return true;
    case Places::Odd: return place % 2 == 1;
    case Places::Even: return place % 2 == 0;
    case Places::OddFromEnd: return (length - place) % 2 == 1;
    case Places::EvenFromEnd: return (length - place) % 2 == 0;
    case Places::AllButFirst: return place >= 1;
  }
  return false;
}

/// Null for all places.
ExprPtr condition_for(Places places, const ExprPtr& place, const ExprPtr& length) {
  switch (places) {
    case Places::All: break;
    case Places::Odd: return make(Op::Odd, {place});
    case Places::Even: return make(Op::Even, {place});
    case Places::OddFromEnd: return make(Op::Odd, {minus(length, place)});
    case Places::EvenFromEnd: return make(Op::Even, {minus(length, place)});
    case Places::AllButFirst: return make(Op::GreaterEqual, {place, make_number(1)});
  }
  return nullptr;
}

/// `op` is XorOf, MinOf or MaxOf; any other adds.
std::int32_t combined(Op op, const Heaps& members, Places places) {
  std::int32_t result = op == Op::MinOf || op == Op::MaxOf ? no_value : 0;
  for (std::size_t place = 0; place < members.size(); ++place) {
    if (!takes(places, place, members.size())) continue;
    const std::int32_t member = members[place];
    if (member == no_value || (op == Op::XorOf && member < 0)) return no_value;
    if (op == Op::XorOf) {
      result ^= member;
    } else if (op == Op::MinOf || op == Op::MaxOf) {
      if (result == no_value || (member < result) == (op == Op::MinOf)) result = member;
    } else {
      result += member;
    }
  }
  return result;
}

std::int32_t word_of(const Integer& value) { return value.is_list() ? 0 : static_cast<std::int32_t>(value.small()); }

/// A term or a condition of one heap, and its value at each heap of each example.
struct Member {
  ExprPtr expr;
  std::vector<Heaps> values;

  std::size_t cost() const { return std::min(size_of(*expr), greatest_member_cost); }
};

/// Adds the folds of one list variable.
class FoldMaker {
 public:
  FoldMaker(const Question& question, const Examples& examples, std::size_t slot, std::vector<FoldTerm>& terms,
            Budget& budget)
      : question_(question), examples_(examples), slot_(slot), terms_(terms), budget_(budget) {
    for (const Values& point : examples.points) {
      Heaps& heaps = lists_.emplace_back();
      for (const Integer& heap : List::unboxed(point[slot])) heaps.push_back(word_of(heap));
    }
  }

  void add_all(const Vocabulary& vocabulary) {
    add_ends(vocabulary);
    add_folds(heap_, Rank::Central);
    add_counts_of_extremes();
    add_counts(heap_);
    for (std::int64_t m = 2; m <= greatest_modulus; ++m) add_folds(modulo(heap_, m), Rank::Special);
    for (std::int64_t m = 2; m <= greatest_divisor; ++m) add_folds(divided(heap_, m), Rank::Special);
    add_folds(plus(heap_, -1), Rank::Special);
    add_folds(plus(heap_, 1), Rank::Special);
    for (const ExprPtr& variable : make_variables(question_.variables)) {
      if (variable->type == Type::Integer) add_uses_of(variable);
    }
    if (!vocabulary.heap_value) return;
    Exprs scope = make_variables(question_.variables);
    scope.back() = heap_;
    const ExprPtr value = substitute(vocabulary.heap_value, scope, scope_ + 1);
    add_folds(value, Rank::Special);
    add_counts(value);
  }

 private:
  template <typename Compute>
  void add(const ExprPtr& expr, std::size_t cost, Rank rank, const std::vector<Heaps>& lists, const Compute& compute) {
    budget_.spend(1000 + 25 * lists.size());
    FoldTerm term{expr, cost, rank};
    for (const Heaps& heaps : lists) term.values.push_back(compute(heaps));
    terms_.push_back(std::move(term));
  }

  /// What needs no term of one heap.
  void add_ends(const Vocabulary& vocabulary) {
    const auto add_plain = [&](const ExprPtr& expr, Rank rank, const auto& compute) {
      add(expr, size_of(*expr), rank, lists_, compute);
    };
    const auto at = [&](const ExprPtr& place) { return make(Op::Index, {list_, place}); };
    add_plain(length_, Rank::Central, [](const Heaps& h) { return static_cast<std::int32_t>(h.size()); });
    add_plain(at(make_number(0)), Rank::Central, [](const Heaps& h) { return h.empty() ? no_value : h[0]; });
    add_plain(at(make_number(1)), Rank::Plain, [](const Heaps& h) { return h.size() < 2 ? no_value : h[1]; });
    add_plain(at(plus(length_, -1)), Rank::Central, [](const Heaps& h) { return h.empty() ? no_value : h.back(); });
    add(make(Op::MexOf, {list_}), 4, Rank::Plain, lists_, [](const Heaps& h) {
      std::int32_t missing = 0;
      while (std::ranges::find(h, missing) != h.end()) ++missing;
      return missing;
    });
    if (!vocabulary.leading_ones || question_.variables[slot_].is_signed) return;
    add(make_call(*vocabulary.leading_ones, Type::Integer, {list_}), 10, Rank::Special, lists_, [](const Heaps& h) {
      const auto larger = std::ranges::find_if(h, [](std::int32_t heap) { return heap >= 2; });
      return static_cast<std::int32_t>(std::count(h.begin(), larger, 1));
    });
  }

  void add_counts_of_extremes() {
    const ExprPtr is_greatest = make(Op::Equal, {heap_, make_variable(scope_ + 1, "greatest")});
    const ExprPtr is_least = make(Op::Equal, {heap_, make_variable(scope_ + 2, "least")});
    add_count(is_greatest, Rank::Central);
    add_count(is_least, Rank::Central);
  }

  void add_counts(const ExprPtr& term) {
    const Rank rank = term == heap_ ? Rank::Plain : Rank::Special;
    for (std::int64_t c = 1; c <= greatest_threshold; ++c) {
      const bool is_central = term == heap_ && c == 1;
      add_count(make(Op::GreaterEqual, {term, make_number(c)}), is_central ? Rank::Central : rank);
      add_count(make(Op::Equal, {term, make_number(c - 1)}), rank);
    }
    if (term != heap_) return;
    add_count(make(Op::Odd, {term}), Rank::Central);
    add_count(make(Op::Even, {term}), Rank::Plain);
    for (std::int64_t modulus = 3; modulus <= 4; ++modulus) {
      for (std::int64_t rest = 0; rest < modulus; ++rest)
        add_count(among(modulo(term, modulus), {rest}), Rank::Special);
    }
  }

  void add_uses_of(const ExprPtr& variable) {
    for (const ExprPtr& modulus : {plus(variable, 1), variable}) {
      const ExprPtr rest = make(Op::Remainder, {heap_, modulus});
      add_folds(rest, Rank::Special);
      add_count(make(Op::Equal, {rest, make_number(0)}), Rank::Special);
      add_count(make(Op::GreaterEqual, {rest, make_number(2)}), Rank::Special);
    }
    add_folds(make(Op::FloorDivide, {heap_, variable}), Rank::Special);
    for (const Op op : {Op::GreaterEqual, Op::Greater, Op::Equal}) add_count(make(op, {heap_, variable}), Rank::Plain);
  }

  void add_count(const ExprPtr& condition, Rank rank) {
    const Member member = measured(condition);
    const ExprPtr count = make_fold(Op::CountIn, scope_, heap_->name, list_, make_truth(true), at(condition, heap_));
    add(count, 2 + member.cost(), rank, member.values,
        [](const Heaps& truths) { return combined(Op::SumOf, truths, Places::All); });
  }

  void add_folds(const ExprPtr& term, Rank rank) {
    const Member member = measured(term);
    for (const Op op : {Op::SumOf, Op::XorOf, Op::MaxOf, Op::MinOf}) add_fold(op, member, Places::All, rank);
    for (const Places places : some_places) {
      add_fold(Op::XorOf, member, places, Rank::Special);
      if (term == heap_) add_fold(Op::SumOf, member, places, Rank::Plain);
    }
  }

  void add_fold(Op op, const Member& member, Places places, Rank rank) {
    const std::size_t cost_of_members = member.expr == heap_ ? 2 : 3 + member.cost();
    const std::size_t cost_of_places = places == Places::All ? 0 : 6;
    const std::size_t cost = cost_of_members + cost_of_places;
    // The greatest and least heaps come after the total, which needs no guard against an empty list.
    const bool is_partial = op == Op::MaxOf || op == Op::MinOf;
    add(fold(op, member.expr, places), cost + (is_partial ? 1 : 0), rank, member.values,
        [&](const Heaps& values) { return combined(op, values, places); });
  }

  ExprPtr fold(Op op, const ExprPtr& term, Places places) const {
    const ExprPtr place = make_variable(scope_, fresh_name(question_.variables, "i"));
    if (const ExprPtr condition = condition_for(places, place, length_)) {
      const ExprPtr where = all_of({make(Op::Less, {place, length_}), condition});
      const ExprPtr body = at(term, make(Op::Index, {list_, place}));
      return make(op, {make_quantifier(Op::Collect, scope_, {{.name = place->name}}, where, body)});
    }
    if (term == heap_) return make(op, {list_});
    return make(op, {make_fold(Op::CollectIn, scope_, heap_->name, list_, make_truth(true), at(term, heap_))});
  }

  /// A term of one heap, under a binder that gives that heap.
  ExprPtr at(const ExprPtr& term, const ExprPtr& heap) const {
    Exprs values = make_variables(question_.variables);
    values.insert(values.end(), {heap, make(Op::MaxOf, {list_}), make(Op::MinOf, {list_})});
    return substitute(term, values, scope_ + 1);
  }

  Member measured(const ExprPtr& term) const {
    Member member{term};
    const Work each = work_of(*term);
    std::vector<std::int32_t> point(scope_ + 3);
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      budget_.spend(60 + each * lists_[i].size());
      std::ranges::transform(examples_.points[i], point.begin(), word_of);
      point[scope_ + 1] = combined(Op::MaxOf, lists_[i], Places::All);
      point[scope_ + 2] = combined(Op::MinOf, lists_[i], Places::All);
      for (std::int32_t& heap : member.values.emplace_back(lists_[i])) {
        point[scope_] = heap;
        const std::int64_t value = value_of(*term, point);
        const bool is_small = value != undefined && std::abs(value) <= largest_example + 1;
        heap = is_small ? static_cast<std::int32_t>(value) : no_value;
      }
    }
    return member;
  }

  const Question& question_;
  const Examples& examples_;
  std::size_t slot_;
  std::vector<FoldTerm>& terms_;
  Budget& budget_;
  std::size_t scope_ = question_.variables.size();
  ExprPtr list_ = make_reference(slot_, question_.variables[slot_]);
  ExprPtr length_ = make(Op::Length, {list_});
  ExprPtr heap_ = make_variable(scope_, fresh_name(question_.variables, "x"));
  std::vector<Heaps> lists_;
};

}  // namespace

Definition leading_ones_definition(std::string name, DefinitionId id) {
  const Variable heaps = {.name = "h", .is_list = true};
  const ExprPtr list = make_reference(0, heaps);
  const ExprPtr first = make(Op::Index, {list, make_number(0)});
  const ExprPtr stops = any_of({among(make(Op::Length, {list}), {0}), make(Op::GreaterEqual, {first, make_number(2)})});
  const ExprPtr goes_on = make(Op::Add, {first, make_call(id, Type::Integer, {make(Op::Tail, {list})})});
  Definition definition{{.name = std::move(name), .variables = {heaps}}};
  definition.body = make(Op::If, {stops, make_number(0), goes_on});
  definition.is_recursive = true;
  return definition;
}

std::vector<FoldTerm> folds_of(const Question& question, const Examples& examples, const Vocabulary& vocabulary,
                               Budget& budget) {
  std::vector<FoldTerm> terms;
  for (const ExprPtr& variable : make_variables(question.variables)) {
    if (variable->type == Type::List) {
      FoldMaker(question, examples, variable->index, terms, budget).add_all(vocabulary);
      continue;
    }
    FoldTerm& term = terms.emplace_back(FoldTerm{variable, 1, Rank::Central});
    for (const Values& point : examples.points) term.values.push_back(word_of(point[variable->index]));
  }
  return terms;
}

std::string fresh_name(const std::vector<Variable>& variables, const std::string& stem) {
  std::string name = stem;
  while (std::ranges::find(variables, name, &Variable::name) != variables.end()) name += stem;
  return name;
}

ExprPtr nim_sum(const std::vector<Variable>& variables, const ExprPtr& value) {
  const std::size_t scope = variables.size();
  Exprs values = make_variables(variables);
  const ExprPtr list = std::exchange(values.back(), make_variable(scope, fresh_name(variables, "x")));
  if (value->op == Op::Variable && value->index == scope - 1) return make(Op::XorOf, {list});
  const ExprPtr body = substitute(value, values, scope + 1);
  return make(Op::XorOf, {make_fold(Op::CollectIn, scope, values.back()->name, list, make_truth(true), body)});
}

}  // namespace gameproof::discovery
