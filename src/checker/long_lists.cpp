#include "checker/long_lists.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_constants = 12;
constexpr int longest_list = 20'000;
constexpr std::array usual_lengths = {7, 12, 17, 33, 64, 101};
constexpr Work candidate_work = 2'000;
constexpr Work member_work = 40;
/// No one list may take more than this part of the work.
constexpr Work parts_of_the_work = 8;

enum class Pattern : std::uint8_t { Run, OtherLast, OtherFirst, Alternating, Halves, Rising, Falling };
constexpr std::array patterns = {Pattern::Run,    Pattern::OtherLast, Pattern::OtherFirst, Pattern::Alternating,
                                 Pattern::Halves, Pattern::Rising,    Pattern::Falling};

Integer member_of(Pattern pattern, std::size_t place, std::size_t length, const Integer& one, const Integer& other) {
  switch (pattern) {
    case Pattern::Run: break;
    case Pattern::OtherLast: return place + 1 == length ? other : one;
    case Pattern::OtherFirst: return place == 0 ? other : one;
    case Pattern::Alternating: return place % 2 == 0 ? one : other;
    case Pattern::Halves: return 2 * place < length ? one : other;
    case Pattern::Rising: return one + Integer(place);
    case Pattern::Falling: return one + Integer(length - 1 - place);
  }
  return one;
}

/// The numbers that the claim writes, and then those of its games and defs, each with its neighbours.
Values numbers_near(const Module& module, ClaimId claim, evaluator::Evaluator& evaluator, Budget& budget) {
  Exprs roots = expressions(module, {Declaration::Kind::Claim, claim});
  for (const Declaration used : dependencies(module, roots))
    roots = concatenated(std::move(roots), expressions(module, used));
  Values constants;
  const auto is_arithmetic = [](const Expr& node) {
    return node.op == Op::Power || node.op == Op::Multiply || node.op == Op::Add || node.op == Op::Number;
  };
  const std::function<void(const ExprPtr&)> gather = [&](const ExprPtr& expr) {
    if (constants.size() >= most_constants) return;
    if (contains(*expr, std::not_fn(is_arithmetic)))
      return static_cast<void>(std::ranges::for_each(expr->args, gather));
    const std::optional<Integer> value = evaluator.evaluate(expr, {}, budget);
    if (value && abs(*value) > 3) add_once(constants, abs(*value));
  };
  std::ranges::for_each(roots, gather);
  Values numbers;
  for (const Integer& constant : constants) {
    for (const int step : {0, 1, -1}) add_once(numbers, constant + step);
  }
  return numbers;
}

/// About how dear it is to play at these values.
Integer weight_of(const Values& values) {
  Integer weight;
  for (const Integer& value : values) {
    for (const Integer& number : members_of(value)) weight += abs(number) + 1;
  }
  return weight;
}

class Search {
 public:
  Search(const Module& module, ClaimId claim, evaluator::Evaluator& evaluator, Budget& budget)
      : claim_(claim), variables_(module.claims[claim].variables), evaluator_(evaluator), budget_(budget) {
    const Values near = numbers_near(module, claim, evaluator, budget);
    members_ = concatenated({1, 0, 2, 3}, near);
    for (const Integer& number : near) {
      // A sum or a count reaches the number with that many ones, or with half as many twos.
      for (const Integer& length : {number, floor_divide(number, 2)}) {
        if (length <= longest_list) add_once(lengths_, static_cast<std::size_t>(length.small()));
      }
    }
    for (const std::size_t length : usual_lengths) add_once(lengths_, length);
  }

  /// Plain runs come first, and then random choices, until the work is used up.
  void find() {
    for (const Integer& member : first_few(members_, 4)) {
      for (const std::size_t length : lengths_) {
        const Integer list = List(Values(length, member)).boxed();
        if (fails(mapped(variables_, [&](const Variable& variable) { return variable.is_list ? list : member; })))
          return;
      }
    }
    while (!fails(random_values())) continue;
  }

  /// Until no step keeps the failure.
  void shrink() {
    for (Values before; failure && before != *failure;) {
      before = *failure;
      for (std::size_t i = 0; i < variables_.size(); ++i) {
        if (variables_[i].is_list) {
          lower_members(i);
          shorten(i);
        } else {
          lower((*failure)[i], [&](const Integer& value) { return fails_with(i, value); });
        }
      }
    }
  }

  std::optional<Values> failure;

 private:
  template <typename Items>
  auto any_of(const Items& items) {
    return items[random_() % items.size()];
  }

  Integer random_number(const Variable& variable) {
    const Integer number = random_() % 2 == 0 ? members_[random_() % 4] : any_of(members_);
    return variable.is_signed && random_() % 4 == 0 ? -number : number;
  }

  Values random_values() {
    const std::size_t shared_length = any_of(lengths_);
    return mapped(variables_, [&](const Variable& variable) -> Integer {
      if (!variable.is_list)
        return random_() % 3 == 0 ? Integer(shared_length - random_() % 2) : random_number(variable);
      const std::size_t length = random_() % 4 == 0 ? random_() % 5 : shared_length;
      const Pattern pattern = any_of(patterns);
      const Integer one = random_number(variable);
      const Integer other = random_number(variable);
      Values members;
      for (std::size_t place = 0; place < length; ++place)
        members.push_back(member_of(pattern, place, length, one, other));
      return List(std::move(members)).boxed();
    });
  }

  bool fails(const Values& values) {
    budget_.spend(candidate_work);
    for (const Integer& value : values)
      budget_.spend(value.is_list() ? member_work * List::unboxed(value).length() : 0);
    const Integer weight = weight_of(values);
    if (too_dear_ && weight >= *too_dear_) return false;
    Budget share = budget_.share(work_for_one_);
    const auto instance = within_limits([&] { return evaluator_.replay(claim_, values, share); }).value;
    if (!instance) too_dear_ = weight;
    if (instance != evaluator::Instance::Fails && instance != evaluator::Instance::Undefined) return false;
    failure = values;
    return true;
  }

  bool fails_with(std::size_t variable, const Integer& value) {
    Values values = failure.value_or(Values());
    values[variable] = value;
    return fails(values);
  }

  Values members_of(std::size_t variable) const {
    return List::unboxed(failure.value_or(Values())[variable]).to_values();
  }

  /// Cuts out pieces of half the length, then a quarter, and so on.
  void shorten(std::size_t variable) {
    for (std::size_t piece = members_of(variable).size(); piece > 0; piece /= 2) {
      Values last_tried;
      for (std::size_t first = 0; first + piece <= members_of(variable).size();) {
        Values rest = members_of(variable);
        const auto start = rest.begin() + static_cast<std::ptrdiff_t>(first);
        rest.erase(start, start + static_cast<std::ptrdiff_t>(piece));
        // In a run, every cut leaves the same list.
        if (!rest.empty() && rest == last_tried) budget_.spend(member_work * rest.size() / 8);
        if ((!rest.empty() && rest == last_tried) || !fails_with(variable, List(rest).boxed())) first += piece;
        last_tried = std::move(rest);
      }
    }
  }

  /// All members of one value at once, which keeps a run a run.
  void lower_members(std::size_t variable) {
    Values distinct = members_of(variable);
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (const Integer& member : distinct) {
      const Values members = members_of(variable);
      lower(member, [&](const Integer& value) {
        Values lowered = members;
        std::ranges::replace(lowered, member, value);
        return fails_with(variable, List(std::move(lowered)).boxed());
      });
    }
  }

  /// Towards 0, by bisection. It takes a copy, since a success replaces the failure.
  template <typename Test>
  static void lower(Integer value, const Test& still_fails) {  // NOLINT(performance-unnecessary-value-param)
    if (value == 0 || still_fails(0)) return;
    for (Integer passing = 0; abs(value - passing) > 1;) {
      const Integer middle = floor_divide(value + passing, 2);
      (still_fails(middle) ? value : passing) = middle;
    }
  }

  ClaimId claim_;
  const std::vector<Variable>& variables_;
  evaluator::Evaluator& evaluator_;
  Budget& budget_;
  Work work_for_one_ = budget_.remaining() / parts_of_the_work;
  Values members_;
  std::vector<std::size_t> lengths_;
  std::optional<Integer> too_dear_;
  std::minstd_rand random_;  // NOLINT(cert-msc51-cpp): the same choices in every run, so that verdicts repeat.
};

}  // namespace

std::optional<Values> search_long_lists(const Module& module, ClaimId claim, evaluator::Evaluator& evaluator,
                                        Budget& budget) {
  std::optional<Search> search;
  within_limits([&] {
    search.emplace(module, claim, evaluator, budget);
    search->find();
    search->shrink();
  });
  return search ? search->failure : std::nullopt;
}

}  // namespace gameproof::checker
