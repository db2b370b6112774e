// Each frame is one node on its way through its arguments, whose values gather on a stack. A step returns false where
// the node is undefined, which makes the whole run undefined.
#include "evaluator/plain/walker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/play/solver.hpp"
#include "evaluator/ranges/analysis.hpp"
#include "language/printer.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work step_work = 10;
constexpr Work exception_work = 5'000;
constexpr Work shortest_patience = 2 * work_per_millisecond;
constexpr Work longest_patience = 1'000 * work_per_millisecond;
constexpr std::size_t deepest_speculation = 12;
constexpr std::size_t long_set = 16;
constexpr std::size_t loop_bytes = 1'000;
constexpr std::size_t idle_memo_bytes = std::size_t{256} << 20;

std::string describe_call(const std::string& name, Arguments args) {
  const std::string list = to_string(Values(args.begin(), args.end()));
  return args.empty() ? name : args.size() == 1 ? name + "(" + list + ")" : name + list;
}

std::size_t bytes_behind(const Integer& value) { return value.is_small() ? 0 : 64 + 8 * words(value); }

bool admits(const Definition& definition, Arguments args) {
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (args[i].sign() < 0 && (definition.automaton || !definition.variables[i].is_signed)) return false;
  }
  return true;
}

std::string name_of(const Expr& quantifier) {
  const char* keyword = quantifier.op == Op::Forall   ? "forall"
                        : quantifier.op == Op::Exists ? "exists"
                        : quantifier.op == Op::Count  ? "count"
                                                      : "sum";
  std::string names;
  for (const Variable& variable : quantifier.bound) names += (names.empty() ? "" : ", ") + variable.name;
  return fmt::format("`{} {}`", keyword, names);
}

}  // namespace

/// Leaves the stacks as a run found them, however it ends.
class Walker::Unwinder {
 public:
  explicit Unwinder(Walker& walker)
      : walker_(walker),
        frames_(walker.frames_.size()),
        values_(walker.values_.size()),
        slots_(walker.slots_.size()),
        calls_(walker.calls_.size()),
        loops_(walker.loops_.size()) {}
  ~Unwinder() {
    for (; walker_.calls_.size() > calls_; walker_.calls_.pop_back()) {
      const Call& call = walker_.calls_.back();
      if (call.memo != nullptr) call.memo->states[call.entry] = Memo::State::Unknown;
    }
    walker_.frames_.resize(frames_);
    walker_.values_.resize(values_);
    walker_.slots_.resize(slots_);
    walker_.loops_.resize(loops_);
  }

 private:
  Walker& walker_;
  std::size_t frames_, values_, slots_, calls_, loops_;
};

std::optional<Integer> Walker::run(const ExprPtr& expr, Arguments values) {
  if (expr->op == Op::Truth || expr->op == Op::Number) return expr->value;
  if (calls_.empty() && memo_bytes_ > std::min(idle_memo_bytes, context_.budget->memory() / 4)) {
    memos_.clear();
    memo_bytes_ = 0;
  }
  context_.spend(2 * step_work + 3 * values.size());
  const Unwinder unwinder(*this);
  const std::size_t depth = frames_.size();
  const std::size_t scope = slots_.size();
  slots_.insert(slots_.end(), values.begin(), values.end());
  enter(expr, scope);
  while (frames_.size() > depth) {
    context_.spend(step_work);
    if (!step()) return std::nullopt;
  }
  return std::move(values_.back());
}

std::optional<Integer> Walker::speculate(const ExprPtr& expr, Arguments values) {
  if (speculations_ >= deepest_speculation) return std::nullopt;
  const Override nested(speculations_, speculations_ + 1);
  const Override own_doubts(doubts_, 0);
  const Override in_full(context_.analysis->evaluates_fixed_terms, true);
  try {
    std::optional<Integer> value = run(expr, values);
    return doubts_ == 0 ? value : std::nullopt;
  } catch (const RuleFault&) {
    context_.spend(exception_work);
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Size) throw;
    context_.spend(exception_work);
  }
  return std::nullopt;
}

void Walker::enter(const ExprPtr& expr, std::size_t scope) {
  if (expr->op == Op::Variable) {
    values_.push_back(slots_[scope + expr->index]);
  } else if (expr->op == Op::Number || expr->op == Op::Truth) {
    values_.push_back(expr->value);
  } else {
    frames_.push_back({&expr, 0, scope, values_.size()});
  }
}

void Walker::finish(Integer value) {
  values_.resize(frames_.back().base);
  values_.push_back(std::move(value));
  frames_.pop_back();
}

Arguments Walker::arguments() const { return Arguments(values_).subspan(frames_.back().base); }

bool Walker::fail() {
  const Arguments args = arguments();
  gap_ = {*frames_.back().expr, Values(args.begin(), args.end())};
  return false;
}

bool Walker::step() {
  Frame& frame = frames_.back();
  const Expr& expr = **frame.expr;
  if (expr.op >= Op::And && expr.op <= Op::If && expr.op != Op::Iff) return step_connective(frame);
  if (expr.op >= Op::Forall && expr.op <= Op::Sum) return step_quantifier(frame);
  if (expr.op == Op::InSet) return step_set(frame);
  if (frame.step < expr.args.size()) {
    enter(expr.args[frame.step++], frame.scope);
    return true;
  }
  if (expr.op == Op::Call) return step_call(frame);
  if (expr.type == Type::Position) {
    frames_.pop_back();
    return true;
  }
  const Arguments args = arguments();
  std::optional<Integer> value = is_game_query(expr.op)
                                     ? context_.solver->answer(expr, Values(args.begin(), args.end()))
                                     : apply(expr.op, args, *context_.budget);
  if (!value) return fail();
  finish(std::move(*value));
  return true;
}

bool Walker::step_connective(Frame& frame) {
  const Expr& expr = **frame.expr;
  std::size_t next = frame.step++;
  const std::size_t scope = frame.scope;
  if (next > 0) {
    const bool value = values_.back().sign() != 0;
    if (expr.op != Op::If && value == (expr.op == Op::Or)) {
      finish(truth(expr.op != Op::And));
      return true;
    }
    values_.pop_back();
    if (expr.op == Op::If && !value) next = 2;
    if (expr.op == Op::If || next + 1 == expr.args.size()) frames_.pop_back();  // That argument's value is the result.
  }
  enter(expr.args[next], scope);
  return true;
}

/// Null unless the set is long and all plain numbers.
const Values* Walker::sorted_members(const ExprPtr& set) {
  if (set->args.size() <= long_set) return nullptr;
  const auto [entry, is_new] = sets_.try_emplace(set);
  const auto members = std::span(set->args).subspan(1);
  if (is_new && std::ranges::all_of(members, [](const ExprPtr& member) { return member->op == Op::Number; })) {
    Values& sorted = entry->second.emplace();
    for (const ExprPtr& member : members) sorted.push_back(member->value);
    std::ranges::sort(sorted);
  }
  return entry->second ? &*entry->second : nullptr;
}

bool Walker::step_set(Frame& frame) {
  const Expr& expr = **frame.expr;
  if (const Values* members = frame.step == 1 ? sorted_members(*frame.expr) : nullptr) {
    context_.spend(10 * step_work);
    finish(truth(std::ranges::binary_search(*members, values_.back())));
  } else if (frame.step < expr.args.size()) {
    enter(expr.args[frame.step++], frame.scope);
  } else {
    const Arguments args = arguments();
    const std::size_t width = args.size() / expr.args.size();
    bool is_member = false;
    for (std::size_t i = width; i < args.size() && !is_member; i += width) {
      is_member = std::ranges::equal(args.first(width), args.subspan(i, width));
    }
    finish(truth(is_member));
  }
  return true;
}

/// After the arguments come three steps: to open the call, to enter the body once `where` holds, and to close it.
bool Walker::step_call(Frame& frame) {
  const Expr& expr = **frame.expr;
  const Definition& definition = context_.module.definitions[expr.index];
  const std::size_t stage = frame.step++ - expr.args.size();
  if (stage == 0) return admits(definition, arguments()) ? open_call(frame) : fail();
  if (stage == 2) {
    close_call();
    return true;
  }
  const bool is_within = values_.back().sign() != 0;
  values_.pop_back();
  if (!is_within) return fail();
  if (definition.automaton) {
    values_.push_back(run_automaton(*definition.automaton, arguments(), *context_.budget));
    if (definition.type == Type::Truth) values_.back() = truth(values_.back().sign() != 0);
  } else {
    enter(definition.body, calls_.back().scope);
  }
  return true;
}

bool Walker::open_call(Frame& frame) {
  const DefinitionId id = (*frame.expr)->index;
  const Definition& definition = context_.module.definitions[id];
  const Arguments args = arguments();
  Call call = {nullptr, 0, slots_.size(), doubts_, calls_.empty() ? Backlog{values_.size()} : calls_.back().backlog};
  if (definition.is_recursive || args.empty()) {
    Memo& memo =
        (memos_.contains(id) ? memos_.find(id) : memos_.emplace(id, Memo{TupleIndex(args.size())}).first)->second;
    const std::size_t bytes = memo.index.bytes();
    call.memo = &memo;
    call.entry = memo.index.insert(args, *context_.budget);
    memo_bytes_ += memo.index.bytes() - bytes;
    memo.states.resize(memo.index.size());
    memo.values.resize(memo.index.size());
    if (memo.states[call.entry] == Memo::State::Known) {
      finish(memo.values[call.entry]);
      return true;
    }
    if (memo.states[call.entry] == Memo::State::Open) {
      throw RuleFault({.span = definition.span,
                       .cause = fmt::format("`{0}` never ends: {1} calls {1} again", definition.name,
                                            describe_call(definition.name, args)),
                       .mend = "give it a case without a call, and make every call come nearer to that case"});
    }
    if (calls_.size() >= limits::recursion_depth) {
      throw LimitReached(Limit::Size,
                         fmt::format("`{}` calls itself more than {} deep", definition.name, calls_.size()));
    }
    require_room(call.backlog);
    memo.states[call.entry] = Memo::State::Open;
  }
  calls_.push_back(call);
  slots_.insert(slots_.end(), args.begin(), args.end());
  enter(definition.where, call.scope);
  return true;
}

/// For the call that is being opened. Its arguments are already in the memo.
void Walker::require_room(Backlog& backlog) const {
  for (; backlog.values < frames_.back().base; ++backlog.values) {
    context_.spend(1);
    backlog.bytes += bytes_behind(values_[backlog.values]);
  }
  backlog.values = values_.size();
  const std::size_t stacks = 2 * frames_.size() * sizeof(Frame) + loops_.size() * loop_bytes;
  context_.budget->require_memory(memo_bytes_ + backlog.bytes + stacks, "the recursion");
}

void Walker::close_call() {
  const Call call = calls_.back();
  calls_.pop_back();
  slots_.resize(call.scope);
  if (call.memo != nullptr) {
    const bool is_certain = call.doubts == doubts_ && context_.oracle == nullptr;
    call.memo->states[call.entry] = is_certain ? Memo::State::Known : Memo::State::Unknown;
    call.memo->values[call.entry] = values_.back();
    memo_bytes_ += bytes_behind(values_.back());
    context_.budget->require_memory(memo_bytes_ + call.backlog.bytes, "the recursion");
  }
  finish(values_.back());
}

const Conditions& Walker::conditions(const ExprPtr& quantifier) {
  if (const auto known = conditions_.find(quantifier); known != conditions_.end()) return known->second;
  Conditions fresh = conditions_of_quantifier(*quantifier, context_);
  return conditions_.emplace(quantifier, std::move(fresh)).first->second;
}

void Walker::open_quantifier(const ExprPtr& quantifier, std::size_t scope) {
  const Arguments visible = Arguments(slots_).subspan(scope, std::min(slots_.size() - scope, quantifier->index));
  Values outer(visible.begin(), visible.end());
  context_.spend(10 * step_work);
  // Within a def, compiled code could call the walker in its turn, and so on down the machine's stack.
  if (context_.compiler && context_.oracle == nullptr && calls_.empty()) {
    if (std::optional<Integer> value = context_.compiler->run_quantifier(quantifier, outer))
      return finish(std::move(*value));
  }
  const Work allowed =
      patience.value_or(std::clamp(context_.budget->remaining() / 4, shortest_patience, longest_patience));
  const Conditions& deciding = conditions(quantifier);
  loops_.push_back(std::make_unique<Loop>(Loop{{context_, deciding, std::move(outer), allowed}, slots_.size()}));
  next_candidate();
}

/// Step 1 follows the `where` at a candidate, and step 2 the body.
bool Walker::step_quantifier(Frame& frame) {
  const Expr& expr = **frame.expr;
  if (frame.step == 0) {
    open_quantifier(*frame.expr, frame.scope);
    return true;
  }
  Loop& loop = *loops_.back();
  const Integer value = std::move(values_.back());
  values_.pop_back();
  if (frame.step == 1 && value.sign() != 0) {
    frame.step = 2;
    enter(expr.args[1], loop.scope);
    return true;
  }
  if (frame.step == 2) {
    loop.total += expr.op == Op::Forall ? 1 - value : value;
    if (expr.type == Type::Truth && loop.total.sign() != 0) loop.scan.note_witness();
  }
  next_candidate();
  return true;
}

void Walker::next_candidate() {
  const Expr& expr = **frames_.back().expr;
  Loop& loop = *loops_.back();
  slots_.resize(loop.scope);
  Scan::Step found = loop.scan.next();
  if (found == Scan::Step::Restart) {
    if (expr.type == Type::Integer && loop.scan.is_endless()) {
      throw RuleFault({.span = expr.span,
                       .cause = name_of(expr) + " has no finite range",
                       .mend = "bound its variables with `where`"});
    }
    if (expr.type == Type::Integer) loop.total = 0;
    found = loop.scan.next();
  }
  if (found == Scan::Step::Found) {
    slots_.insert(slots_.end(), loop.scan.values().begin(), loop.scan.values().end());
    frames_.back().step = 1;
    enter(expr.args[0], loop.scope);
    return;
  }
  const bool has_witness = expr.type == Type::Truth && loop.total.sign() != 0;
  if (found == Scan::Step::GaveUp && !has_witness) {
    throw LimitReached(
        Limit::Size,
        fmt::format("the range of {} has no known end, and the search of it decided nothing", name_of(expr)));
  }
  if (found == Scan::Step::GaveUp) ++doubts_;
  Integer result = expr.type == Type::Integer ? loop.total : truth(has_witness == (expr.op == Op::Exists));
  loops_.pop_back();
  finish(std::move(result));
}

std::string Walker::describe_gap(std::optional<GameId> nearest) const {
  const Module& module = context_.module;
  const Expr& term = *gap_.term;
  const Values& args = gap_.arguments;
  std::string reason;
  if (term.op == Op::Call) {
    const std::string& name = module.definitions[term.index].name;
    reason = fmt::format("{} is outside the range of `{}`", describe_call(name, args), name);
  } else if (is_game_query(term.op)) {
    const char* form =
        term.args[0]->op == Op::Heaps ? "one of the heaps {} is no position of `{}`" : "{} is no position of `{}`";
    reason = fmt::format(fmt::runtime(form), to_string(args), module.games[term.index].name);
  } else {
    const bool has_base = term.op >= Op::Ctz && term.op <= Op::IsPower;
    const bool blames_second = term.op >= Op::Remainder && term.op <= Op::Power;
    const Integer least = *std::min_element(args.begin() + (blames_second ? 1 : 0), args.end() - (has_base ? 1 : 0));
    reason = fmt::format("{}, and here it is {}", unmet_requirement(term.op, args), least.to_string());
  }
  return fmt::format("`{}` is undefined: {}", language::print(module, term, nearest), reason);
}

}  // namespace gameproof::evaluator
