// Removes open givens: each becomes a leading variable of the declarations that use it, as Head::givens describes.
//
// The `where` of a `given` is a tie between the givens that it speaks of. A declaration that has one of them gets them
// all, and the tie goes first into its own `where`. Only ties above it count, so what it calls never needs a given or a
// condition that it lacks.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "core/hint_terms.hpp"
#include "core/limits.hpp"
#include "core/vectors.hpp"
#include "language/lowering/pass.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language {
namespace {

using Kind = Declaration::Kind;
using Givens = std::set<DefinitionId>;

struct Tie {
  Givens members;  // Open or fixed.
  ExprPtr condition;
};

/// What a declaration gains.
struct Frame {
  Givens open;
  std::set<std::size_t> ties;

  friend bool operator==(const Frame&, const Frame&) = default;
};

/// Moves expressions into a scope that starts with some givens.
class Threader {
 public:
  Threader(const Module& module, std::vector<DefinitionId> givens) : module_(module), givens_(std::move(givens)) {}

  /// Nodes that were shared stay so: the middle of a chain, and the rules that a game inherits.
  ExprPtr term(const ExprPtr& expr) {
    if (expr->args.empty() && expr->op != Op::Variable && expr->op != Op::Call) return expr;
    ExprPtr& result = done_[expr];
    if (!result) result = lowered_from(rewritten(*expr), expr);
    return result;
  }

  /// A position, several heaps, or an If of those, in a game that has the givens `passed`.
  ExprPtr target(const ExprPtr& expr, const std::vector<DefinitionId>& passed) {
    Expr node = *expr;
    if (node.op == Op::If) {
      node.args = {term(expr->args[0]), target(expr->args[1], passed), target(expr->args[2], passed)};
      return lowered_from(std::move(node), expr);
    }
    node.args.clear();
    for (const ExprPtr& part : expr->args) {
      if (node.args.empty() || node.op == Op::Heaps) append(node.args, passed, expr->span);
      node.args.push_back(term(part));
    }
    return lowered_from(std::move(node), expr);
  }

  ExprPtr target_of_move(const ExprPtr& expr) {
    ExprPtr& result = done_[expr];
    if (!result) result = target(expr, givens_);
    return result;
  }

  void append(Exprs& args, const std::vector<DefinitionId>& passed, Span span) const {
    for (const DefinitionId given : passed) args.push_back(reference(given, span));
  }

 private:
  Expr rewritten(const Expr& expr) {
    if (expr.op == Op::Call && module_.definitions[expr.index].is_open_given())
      return *reference(expr.index, expr.span);
    Expr node = expr;
    if (node.op == Op::Variable || !node.bound.empty()) node.index += givens_.size();
    node.args.clear();
    if (node.op == Op::Call) append(node.args, module_.definitions[node.index].givens, node.span);
    for (const ExprPtr& arg : expr.args) {
      node.args.push_back(is_game_query(node.op) ? target(arg, module_.games[node.index].givens) : term(arg));
    }
    return node;
  }

  ExprPtr reference(DefinitionId given, Span span) const {
    const auto slot = static_cast<std::size_t>(std::ranges::find(givens_, given) - givens_.begin());
    return make_reference(slot, module_.definitions[given].given.value().range, span);
  }

  const Module& module_;
  std::vector<DefinitionId> givens_;
  std::unordered_map<ExprPtr, ExprPtr> done_;
};

class GivenLowering {
 public:
  GivenLowering(Module& module, Reporter& reporter) : module_(module), reporter_(reporter) {}

  /// To be called for each declaration in order. Throws Refusal.
  void lower(Declaration declaration) {
    if (declaration.kind == Kind::Definition && module_.definitions[declaration.index].given) {
      return declare(declaration.index);
    }
    Givens used = givens_used_by(expressions(module_, declaration));
    if (declaration.kind == Kind::Game) add_inherited(module_.games[declaration.index], used);
    // A claim is about whatever is tied to a fixed given too. A game does not need that to be played.
    const Frame frame = frame_of(used, declaration.kind == Kind::Claim);
    used_[declaration] = std::move(used);
    if (declaration.kind == Kind::Game) note_game(declaration.index, frame);
    if (declaration.kind == Kind::Claim) drop_hints_beyond(declaration.index, frame);
    if (frame.open.empty()) return;

    if (declaration.kind == Kind::Game) lower_game(module_.games[declaration.index], frame);
    if (declaration.kind == Kind::Claim) lower_claim(module_.claims[declaration.index], frame);
    if (declaration.kind == Kind::Definition) lower_definition(module_.definitions[declaration.index], frame);
    if (widest_scope(module_, declaration) > limits::variables) refuse_width(module_.head(declaration));
  }

 private:
  bool is_open(DefinitionId given) const { return module_.definitions[given].is_open_given(); }

  /// Leaves a fixed given a plain const.
  void declare(DefinitionId id) {
    Definition& definition = module_.definitions[id];
    definition.is_const = !is_open(id);
    const ExprPtr condition = definition.where;
    if (is_true(*condition)) return;
    definition.where = lowered_from(*make_truth(true, condition->span), condition);

    Givens members = givens_used_by({condition});
    DefinitionId first = id;
    while (module_.definitions[first].given.value().continues) --first;
    // A condition that speaks of none of its own givens still decides whether they have values.
    if (members.lower_bound(first) == members.end()) {
      for (DefinitionId own = first; own <= id; ++own) members.insert(own);
    }
    if (std::ranges::none_of(members, [&](DefinitionId given) { return is_open(given); })) {
      module_.setting_conditions.push_back({{members.begin(), members.end()}, condition});
    }
    for (const DefinitionId given : members) ties_of_[given].push_back(ties_.size());
    ties_.push_back({std::move(members), condition});
  }

  /// Open or fixed, directly or through games and defs.
  Givens givens_used_by(const Exprs& roots) const {
    Givens used;
    for (const Declaration other : used_directly(roots)) {
      if (other.kind == Kind::Definition && module_.definitions[other.index].given) used.insert(other.index);
      if (const auto known = used_.find(other); known != used_.end()) {
        used.insert(known->second.begin(), known->second.end());
      }
    }
    return used;
  }

  /// The parent may use a given only in a `decreases` that is replaced here.
  void add_inherited(const Game& game, Givens& used) const {
    if (!game.extends) return;
    const Givens& inherited = used_.at({Kind::Game, *game.extends});
    used.insert(inherited.begin(), inherited.end());
  }

  Frame frame_of(const Givens& used, bool follows_fixed) const {
    Frame frame;
    Givens seen = used;
    std::vector<DefinitionId> waiting(used.begin(), used.end());
    while (!waiting.empty()) {
      const DefinitionId given = waiting.back();
      waiting.pop_back();
      if (is_open(given)) frame.open.insert(given);
      const auto ties = ties_of_.find(given);
      if (ties == ties_of_.end() || !(follows_fixed || is_open(given))) continue;
      for (const std::size_t tie : ties->second) {
        for (const DefinitionId member : ties_[tie].members) {
          if (is_open(member)) frame.ties.insert(tie);
          if (seen.insert(member).second) waiting.push_back(member);
        }
      }
    }
    return frame;
  }

  /// A game extends another only if they have the same positions.
  void note_game(GameId id, const Frame& frame) {
    std::optional<GameId>& parent = module_.games[id].extends;
    if (parent && frames_of_games_.at(*parent) != frame) parent.reset();
    frames_of_games_[id] = frame;
  }

  /// Gives `head` its givens and their conditions. Returns what lowers the rest of the declaration.
  Threader& lower_head(Head& head, const Frame& frame) {
    head.givens.assign(frame.open.begin(), frame.open.end());
    if (head.givens.size() > limits::variables) refuse_width(head);
    Threader& threader = threaders_.try_emplace(head.givens, module_, head.givens).first->second;
    Exprs conditions;
    for (const std::size_t tie : frame.ties) {
      conditions.push_back(deepen(threader.term(ties_[tie].condition), head.givens.size(), head.variables.size()));
    }
    if (!is_true(*head.where)) conditions.push_back(threader.term(head.where));
    const Span span = is_true(*head.where) ? head.span : head.where->span;
    head.where = lowered_from(*make(Op::And, flattened(Op::And, std::move(conditions)), span), head.where);

    std::vector<Variable> variables;
    for (const DefinitionId given : head.givens) variables.push_back(module_.definitions[given].given.value().range);
    head.variables.insert(head.variables.begin(), variables.begin(), variables.end());
    return threader;
  }

  /// A hint gives its claim no further given, since that would change the meaning.
  void drop_hints_beyond(ClaimId id, const Frame& frame) {
    Claim& claim = module_.claims[id];
    const auto has_all = [&](const auto& givens, Span span, const char* subject) {
      const auto lacked = std::ranges::find_if(
          givens, [&](DefinitionId given) { return is_open(given) && !frame.open.contains(given); });
      if (lacked == givens.end()) return true;
      const std::string& name = module_.definitions[*lacked].name;
      reporter_.warning(span,
                        fmt::format("{} depends on the given {}, and {} does not, so its terms are not used", subject,
                                    quote(name), quote(claim.name)),
                        fmt::format("fix it with `--set {}=...`, or make it a variable", name));
      return false;
    };
    for (LemmaHint& lemma : claim.hints.lemmas) {
      if (lemma.arguments.empty() || has_all(module_.claims[lemma.claim].givens, lemma.span, "this lemma")) continue;
      lemma.arguments.clear();
    }
    claim.hints = with_terms_that(std::move(claim.hints), [&](const ExprPtr& term) {
      return has_all(givens_used_by({term}), term->span, "this hint");
    });
  }

  void lower_claim(Claim& claim, const Frame& frame) {
    Threader& threader = lower_head(claim, frame);
    claim.body = threader.term(claim.body);
    replace_terms(claim.hints, [&](const ExprPtr& term) { return threader.term(term); });
    for (LemmaHint& lemma : claim.hints.lemmas) {
      if (lemma.arguments.empty()) continue;
      Exprs passed;
      threader.append(passed, module_.claims[lemma.claim].givens, lemma.span);
      lemma.arguments = concatenated(std::move(passed), lemma.arguments);
    }
  }

  void lower_definition(Definition& definition, const Frame& frame) {
    if (definition.automaton) {
      const std::string given = quote(module_.definitions[*frame.open.begin()].name);
      reporter_.fail(definition.where->span, "the `where` of an automaton cannot depend on the open given " + given,
                     "put the condition on a `def` that calls the automaton");
    }
    Threader& threader = lower_head(definition, frame);
    definition.is_const = false;
    definition.body = threader.term(definition.body);
    for (ExprPtr& term : definition.decreases) term = threader.term(term);
  }

  void lower_game(Game& game, const Frame& frame) {
    Threader& threader = lower_head(game, frame);
    for (Ending& ending : game.endings) ending.condition = threader.term(ending.condition);
    for (ExprPtr& term : game.decreases) term = threader.term(term);
    for (Move& move : game.moves) {
      move.where = threader.term(move.where);
      move.target = threader.target_of_move(move.target);
      if (move.score) move.score = threader.term(move.score);
    }
  }

  [[noreturn]] void refuse_width(const Head& head) {
    reporter_.fail(head.span,
                   fmt::format("with its {}, {} has more than the limit of {} variables in scope",
                               counted(head.givens.size(), "given"), quote(head.name), limits::variables),
                   "fix some givens with --set, or make them one list");
  }

  Module& module_;
  Reporter& reporter_;
  std::vector<Tie> ties_;
  std::map<DefinitionId, std::vector<std::size_t>> ties_of_;
  std::map<Declaration, Givens> used_;
  std::map<GameId, Frame> frames_of_games_;
  std::map<std::vector<DefinitionId>, Threader> threaders_;
};

}  // namespace

void lower_givens(Module& module, Reporter& reporter) {
  const auto is_given = [](const Definition& definition) { return definition.given.has_value(); };
  if (std::ranges::none_of(module.definitions, is_given)) return;
  GivenLowering lowering(module, reporter);
  try {
    for (const Declaration declaration : module.order) lowering.lower(declaration);
  } catch (const Refusal&) {
    return;  // What follows would only repeat the error.
  }
}

}  // namespace gameproof::language
