// Writes terms and declarations out in coordinates. What it writes has the same value as its source, and is undefined
// at exactly the same places. It declines what it cannot express.
//
// No term stands for a list. A list's members are handed to whatever uses the list, once for each length that it may
// have, and the results are joined by `if`. So `len(if c then [a] else [])` becomes `if c then 1 else 0`.
#pragma once

#include <functional>
#include <vector>

#include "core/limited.hpp"
#include "lists/fixed_length/catalogue.hpp"
#include "lists/fixed_length/folder.hpp"

namespace gameproof::lists::fixed {

/// What a variable of the source stands for: one term, or a list's members.
struct Binding {
  Exprs terms;
  bool is_list = false;
  std::size_t scope = 0;  // The number of coordinates around those terms.
};
using Bindings = std::vector<Binding>;

struct Scope {
  /// With coordinates for more variables. They are laid out as in `frame`, and the lists are as long as in `lengths`.
  Scope with(const std::vector<Variable>& variables, const Layout& frame, const Layout& lengths) const;
  Scope with(const std::vector<Variable>& variables, const Layout& layout) const {
    return with(variables, layout, layout);
  }
  /// With `slot` as the last variable, and standing for `term`.
  Scope with_term(std::size_t slot, const ExprPtr& term) const;

  Bindings bindings;  // By the source's slots.
  Box box;            // By the slots of the coordinates.
};

class Writer {
 public:
  /// Questions go to the `preferred` expansions of games, where these cover them.
  Writer(Module& module, Catalogue& catalogue, evaluator::Evaluator& evaluator, Budget& budget,
         std::vector<GameId> preferred = {})
      : module_(module),
        catalogue_(catalogue),
        evaluator_(evaluator),
        budget_(budget),
        folder_(evaluator, budget),
        preferred_(std::move(preferred)) {}

  /// Requires a number or a truth value.
  ExprPtr term(const ExprPtr& expr, const Scope& scope);
  DefinitionId definition(DefinitionId source, const Layout& layout);
  const ExpandedGame& game(GameId source, const Layout& lengths);
  /// False only if there is no position with these lengths.
  bool has_positions(GameId source, const Layout& layout);

 private:
  /// A place in a list that a `where` may leave empty. The value is defined wherever the member is there.
  struct Member {
    ExprPtr is_there;
    ExprPtr value;
  };
  using Members = std::vector<Member>;

  /// What uses a value, and the type of what it makes of it.
  template <typename Value>
  struct Use {
    Type type;
    std::function<ExprPtr(const Value&)> make;
  };

  /// Some of the values of a move's parameters or a quantifier's variables.
  struct Instance {
    std::vector<Variable> variables;
    ExprPtr where;
    ExprPtr body;
  };
  using Body = std::function<ExprPtr(const Scope&)>;

  /// Counts one more level of recursion, which defs can make deeper than any one expression is.
  Override<std::size_t> descend();

  // terms.cpp
  ExprPtr plain_term(const Expr& node, const Scope& scope);
  ExprPtr choice(const ExprPtr& condition, const Box& box, const std::function<ExprPtr(bool)>& branch);
  ExprPtr call(const Expr& node, const Scope& scope);
  ExprPtr with_arguments(const Exprs& args, const Scope& scope, const Use<Bindings>& use, const Bindings& done = {});
  ExprPtr admits(const Head& head, const Bindings& arguments, const Box& box);

  // list_values.cpp
  ExprPtr with_members(const ExprPtr& list, const Scope& scope, const Use<Members>& use);
  ExprPtr with_list(const ExprPtr& list, const Scope& scope, const Use<Exprs>& use);
  ExprPtr with_each_selection(const Members& members, Exprs chosen, std::size_t next, const Box& box,
                              const Use<Exprs>& use);
  ExprPtr with_pieces(const Exprs& pieces, std::size_t next, const Members& done, const Scope& scope,
                      const Use<Members>& use);
  ExprPtr with_changed_list(const Expr& node, const Scope& scope, const Use<Exprs>& use);
  ExprPtr with_called_list(const Expr& node, const Scope& scope, const Use<Members>& use);
  ExprPtr with_turns(const Expr& binder, const Scope& scope, const Use<Members>& use);
  std::optional<Exprs> few_values(const Expr& quantifier, const Scope& scope);

  // list_functions.cpp
  ExprPtr list_function(const Expr& node, const Scope& scope);
  ExprPtr summary(Op op, const Members& members, const Box& box);
  ExprPtr member_at(const Exprs& members, const ExprPtr& place, const Box& box);
  ExprPtr membership(const ExprPtr& subject, const Members& members, const Box& box);

  // instances.cpp
  ExprPtr quantifier(const Expr& node, const Scope& scope);
  std::vector<Instance> instances(const std::vector<Variable>& variables, const ExprPtr& where, const Scope& scope,
                                  const Body& body);
  Instance replaced(const Instance& instance, std::size_t variable, const ExprPtr& term, const Box& outer);
  std::optional<Instance> solved(Instance instance, const Box& outer);
  std::vector<Instance> split_by_zeros(const Instance& instance, const Box& outer);

  // queries.cpp
  ExprPtr with_heaps(const ExprPtr& target, GameId id, const Scope& scope, const Use<std::vector<Bindings>>& use);
  ExprPtr query(const Expr& node, const Scope& scope);
  ExprPtr value_query(const Expr& node, const std::vector<Bindings>& heaps, const Box& box);
  ExprPtr legal_query(GameId source, const Bindings& from, const std::vector<Bindings>& to, const Box& box);
  const ExpandedGame& preferred_game(GameId source, const Layout& layout);

  // games.cpp
  std::set<Layout> reachable_lengths(GameId source, const Layout& start);
  std::vector<Move> moves(GameId source, const Scope& scope, const Use<std::vector<Bindings>>& target);
  void add_rules(const ExpandedGame& expanded, Game& game);

  Module& module_;
  Catalogue& catalogue_;
  evaluator::Evaluator& evaluator_;
  Budget& budget_;
  Folder folder_;
  std::vector<GameId> preferred_;
  std::vector<Catalogue::DefinitionKey> open_definitions_;
  std::size_t depth_ = 0;
};

/// The lengths of the arguments, and the values of those givens that are constant.
Layout layout_of(const Head& head, const Bindings& arguments);
/// Requires arguments that fit the layout.
Exprs spread(const Layout& layout, const Bindings& arguments);
Exprs all_terms(const Bindings& arguments);
/// One position, or several heaps. Requires at least one.
ExprPtr target_of(const Layout& layout, const std::vector<Bindings>& heaps);

}  // namespace gameproof::lists::fixed
