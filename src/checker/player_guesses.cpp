// A strategy is a move with a recipe for each free parameter. Strategies take turns. In its turn one runs along the
// sites, with a quick look at each, until it meets a guess that may be legal, and has that one checked in full. Both
// halves of a turn are linear in the length of the position. Bisection on one parameter comes after the first rounds.
#include "checker/player_guesses.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "checker/player_moves.hpp"
#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_strategies_of_a_move = 2000;
constexpr std::size_t rounds_before_bisection = 2;
constexpr std::size_t most_bisected_sites = 8;
constexpr Work site_work = 400;
constexpr Work member_work = 40;

/// Whether evaluating it takes no pass over a list.
bool is_quick(const ExprPtr& condition) {
  return !contains(*condition, [](const Expr& node) {
    if (!node.bound.empty() || (node.type == Type::List && node.op != Op::Variable)) return true;
    const bool takes_list = std::ranges::find(node.args, Type::List, &Expr::type) != node.args.end();
    return takes_list && node.op != Op::Index && node.op != Op::Length;
  });
}

/// One move, with all that its strategies share.
struct Plan {
  std::size_t move = 0;
  Sites sites;
  std::vector<std::size_t> first_sites;  // Tried before all are, in order.
  Exprs quick_conditions;                // Necessary for the move to be legal.
  std::vector<Recipe> recipes;

  std::size_t steps() const { return first_sites.size() + sites.count(); }
  std::optional<Site> site(std::size_t step) const {
    return sites.at(step < first_sites.size() ? first_sites[step] : step - first_sites.size());
  }
};

struct Strategy {
  const Plan* plan = nullptr;
  std::vector<std::size_t> recipes;  // For each free slot, in the plan's.
  bool maps_list = false;            // A list parameter gets the recipe at every heap, and not only at the site.
  std::size_t rank = 0;
  std::size_t step = 0;

  bool is_spent() const { return step >= (maps_list ? std::min<std::size_t>(plan->steps(), 1) : plan->steps()); }
};

class Guesser {
 public:
  Guesser(Engines& engines, GameId game, const Board& board, const Clues& clues, const Goal& goal, Budget& budget)
      : engines_(engines),
        id_(game),
        game_(engines.module().games[game]),
        board_(board),
        clues_(clues),
        goal_(goal),
        budget_(budget),
        length_(length_of(board)) {
    for (std::size_t move = 0; move < game_.moves.size(); ++move) add_plan(move);
    std::ranges::stable_sort(strategies_, {}, &Strategy::rank);
  }

  std::optional<Play> run() {
    for (std::size_t round = 0; round <= rounds_before_bisection || !strategies_.empty(); ++round) {
      if (std::optional<Play> play = round == rounds_before_bisection ? bisect_all() : std::nullopt) return play;
      for (Strategy& strategy : strategies_) {
        if (std::optional<Play> play = take_turn(strategy)) return play;
      }
      std::erase_if(strategies_, [](const Strategy& strategy) { return strategy.is_spent(); });
    }
    return std::nullopt;
  }

 private:
  std::optional<Integer> evaluate(const ExprPtr& term, const Values& scope) {
    return engines_.evaluator().evaluate(term, scope, budget_);
  }

  void add_plan(std::size_t move) {
    const Move& rule = game_.moves[move];
    Plan& plan = plans_.emplace_back(Plan{move, Sites(game_, rule, board_)});
    budget_.spend(member_work * length_);
    const std::optional<Site> first = plan.sites.count() == 0 ? std::nullopt : plan.sites.at(0);
    if (!first) return;
    const List& list = plan.sites.list();
    if (plan.sites.count() > 2) {
      const auto greatest = static_cast<std::size_t>(std::max_element(list.begin(), list.end()) - list.begin());
      plan.first_sites = {std::min(greatest, plan.sites.count() - 1)};
    }
    for (const ExprPtr& condition : concatenated(conjuncts(rule.where), signs_in_target(rule))) {
      if (ExprPtr known = settled(condition, first->scope); is_quick(known)) plan.quick_conditions.push_back(known);
    }
    plan.recipes = recipes_for(clues_, first->members.size(), list);
    add_strategies(plan);
  }

  /// In `l ++ [x - k] ++ r`, that x - k is not negative.
  Exprs signs_in_target(const Move& rule) const {
    Exprs signs;
    if (rule.target->op != Op::Tuple) return signs;
    for (std::size_t i = 0; i < game_.variables.size(); ++i) {
      const ExprPtr& coordinate = rule.target->args[i];
      if (game_.variables[i].is_signed || coordinate->op != Op::Concat) continue;
      for (const ExprPtr& part : coordinate->args) {
        if (part->op != Op::List) continue;
        for (const ExprPtr& member : part->args) signs.push_back(make(Op::GreaterEqual, {member, make_number(0)}));
      }
    }
    return signs;
  }

  /// With the value of each integer term that mentions no parameter, such as `max(h)`, in its place.
  ExprPtr settled(const ExprPtr& term, const Values& scope) {
    const auto is_parameter = [&](const Expr& node) {
      return node.op == Op::Variable && node.index >= game_.variables.size() && node.index < scope.size();
    };
    if (term->type != Type::List && term->type != Type::Position && !contains(*term, is_parameter)) {
      const std::optional<Integer> value = evaluate(term, scope);
      if (value) return term->type == Type::Truth ? make_truth(*value != 0) : make_number(*value);
    }
    if (!term->bound.empty() || term->args.empty()) return term;
    return with_arguments(*term, mapped(term->args, [&](const ExprPtr& arg) { return settled(arg, scope); }));
  }

  /// The choices of recipes whose ranks have the least sums.
  void add_strategies(const Plan& plan) {
    std::vector<Strategy> choices = {{.plan = &plan}};
    bool has_free_list = false;
    for (const std::size_t slot : plan.sites.free_slots()) {
      has_free_list = has_free_list || game_.moves[plan.move].variables[slot - game_.variables.size()].is_list;
      std::vector<Strategy> longer;
      for (const Strategy& choice : choices) {
        for (std::size_t recipe = 0; recipe < plan.recipes.size(); ++recipe) {
          longer.push_back({&plan, concatenated(choice.recipes, {recipe}), false, choice.rank + recipe});
        }
      }
      budget_.spend(site_work * longer.size());
      std::ranges::stable_sort(longer, {}, &Strategy::rank);
      choices = first_few(std::move(longer), most_strategies_of_a_move);
    }
    for (Strategy& choice : choices) {
      strategies_.push_back(choice);
      choice.maps_list = true;
      if (has_free_list) strategies_.push_back(choice);
    }
  }

  std::optional<Integer> apply(const Recipe& recipe, const Integer& heap) {
    const std::optional<Integer> worth = recipe.uses_worth() && clues_.worth ? evaluate(clues_.worth, {heap}) : heap;
    return worth ? recipe.value_for(*worth) : std::nullopt;
  }

  /// Fills in the free parameters. A list parameter holds just its member at the site, until spread() is called.
  bool fill(const Strategy& strategy, Site& site, Values& chosen) {
    const Plan& plan = *strategy.plan;
    for (std::size_t i = 0; i < strategy.recipes.size(); ++i) {
      const Recipe& recipe = plan.recipes[strategy.recipes[i]];
      const Integer heap = site.members.empty() ? Integer(0) : site.members[recipe.member];
      const std::optional<Integer> value = apply(recipe, heap);
      Integer& parameter = site.scope[plan.sites.free_slots()[i]];
      if (!value) return false;
      const bool is_taken_from_heap = parameter.is_list() && !strategy.maps_list;
      if (is_taken_from_heap && (*value < 1 || *value > heap)) return false;
      chosen.push_back(*value);
      parameter = parameter.is_list() ? List({*value}).boxed() : *value;
    }
    return true;
  }

  /// Gives each free list parameter a member for each heap: the recipe's where that is between 0 and the heap.
  void spread(const Strategy& strategy, Site& site) {
    const Plan& plan = *strategy.plan;
    const List& list = plan.sites.list();
    for (std::size_t i = 0; i < strategy.recipes.size(); ++i) {
      Integer& parameter = site.scope[plan.sites.free_slots()[i]];
      if (!parameter.is_list() || !has_list(game_.variables) || list.is_empty()) continue;
      Values members(list.length());
      if (!strategy.maps_list) members[site.index_in_list] = List::unboxed(parameter)[0];
      for (std::size_t place = 0; strategy.maps_list && place < list.length(); ++place) {
        const Integer value = apply(plan.recipes[strategy.recipes[i]], list[place]).value_or(0);
        if (value >= 0 && value <= list[place]) members[place] = value;
      }
      parameter = List(std::move(members)).boxed();
    }
  }

  bool passes_quick_conditions(const Plan& plan, const Site& site) {
    const auto is_free_list = [&](const Expr& node) {
      return node.op == Op::Variable && node.type == Type::List && is_among(node.index, plan.sites.free_slots());
    };
    return std::ranges::all_of(plan.quick_conditions, [&](const ExprPtr& condition) {
      return contains(*condition, is_free_list) || evaluate(condition, site.scope) == Integer(1);
    });
  }

  std::optional<Play> legal_play(const Plan& plan, const Site& site) {
    budget_.spend(has_list(game_.variables) ? member_work * length_ : site_work);
    std::optional<Option> option =
        apply_move(engines_.evaluator(), engines_.module(), id_, plan.move, site.scope, budget_);
    if (!option) return std::nullopt;
    return Play{site.heap, std::move(*option)};
  }

  bool reaches_goal(const Play& play) {
    budget_.spend(member_work * length_);
    return goal_.is_reached(play);
  }

  std::optional<Play> take_turn(Strategy& strategy) {
    const Plan& plan = *strategy.plan;
    const bool is_in_list = has_list(game_.variables);
    for (std::size_t looks = 0; looks <= length_ && !strategy.is_spent(); ++looks) {
      budget_.spend(site_work);
      std::optional<Site> site = plan.site(strategy.step++);
      if (!site) continue;
      // Equal heaps side by side have the same moves. In a list, the place matters too.
      Values guess = concatenated({plan.move, is_in_list ? site->index_in_list : 0}, site->members);
      if (!fill(strategy, *site, guess) || !passes_quick_conditions(plan, *site)) continue;
      if (!strategy.maps_list && tried_.contains(guess)) continue;
      spread(strategy, *site);
      std::optional<Play> play = legal_play(plan, *site);
      if (play && reaches_goal(*play)) return play;
      if (!play && !is_in_list) continue;  // That took no longer than a look.
      if (!strategy.maps_list) tried_.insert(std::move(guess));
      break;
    }
    return std::nullopt;
  }

  std::optional<Play> bisect_all() {
    for (const Plan& plan : plans_) {
      if (plan.sites.free_slots().size() != 1) continue;
      for (std::size_t step = 0; step < std::min(plan.steps(), most_bisected_sites); ++step) {
        const std::optional<Site> site = plan.site(step);
        if (!site || site->scope[plan.sites.free_slots()[0]].is_list()) continue;
        if (std::optional<Play> play = bisect(plan, *site)) return play;
      }
    }
    return std::nullopt;
  }

  /// Seeks the parameter at which the gap changes its sign. A value that is not legal counts as too great.
  std::optional<Play> bisect(const Plan& plan, Site site) {
    Integer& parameter = site.scope[plan.sites.free_slots()[0]];
    Integer low = 1;
    Integer high = magnitude(board_[site.heap]);
    std::optional<int> first_sign;
    for (parameter = low; low <= high; parameter = floor_divide(low + high, 2)) {
      std::optional<Play> play = legal_play(plan, site);
      const std::optional<Integer> gap = play ? goal_.gap(*play) : std::nullopt;
      if (gap == Integer(0) && reaches_goal(*play)) return play;
      if (gap && !first_sign) first_sign = gap->sign();
      if (!first_sign) break;
      if (gap && gap->sign() == *first_sign) {
        low = parameter + 1;
      } else {
        high = parameter - 1;
      }
    }
    return std::nullopt;
  }

  Engines& engines_;
  GameId id_;
  const Game& game_;
  const Board& board_;
  const Clues& clues_;
  const Goal& goal_;
  Budget& budget_;
  std::size_t length_;
  std::deque<Plan> plans_;
  std::vector<Strategy> strategies_;
  std::set<Values> tried_;
};

}  // namespace

std::optional<Play> guess_move(Engines& engines, GameId game, const Board& board, const Clues& clues, const Goal& goal,
                               Budget& budget) {
  const auto guess = [&](Budget& share) { return Guesser(engines, game, board, clues, goal, share).run(); };
  return run_stage(stage::guessing_moves, engines.options(), budget, guess).value_or(std::nullopt);
}

}  // namespace gameproof::checker
