// Each frame is one node on its way through its arguments, whose values gather on a stack. A step returns false where
// the node is undefined, which makes the whole run undefined.
#include "evaluator/plain/walker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "evaluator/plain/interpreter.hpp"
#include "evaluator/quantifier_oracle.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work step_work = 10;
constexpr Work exception_work = 5'000;
constexpr Work shortest_scan = 2 * work_per_millisecond;
constexpr Work longest_scan = 1'000 * work_per_millisecond;
constexpr std::size_t deepest_speculation = 12;
constexpr std::size_t long_set = 16;
constexpr std::size_t loop_bytes = 1'000;
constexpr std::size_t idle_memo_bytes = std::size_t{256} << 20;

/// Whether the first `width` values come again, as one of the later runs of as many.
bool is_member(Arguments subject_and_members, std::size_t width) {
  for (std::size_t first = width; first < subject_and_members.size(); first += width) {
    if (std::ranges::equal(subject_and_members.first(width), subject_and_members.subspan(first, width))) return true;
  }
  return false;
}

bool admits(const Definition& definition, Arguments args) {
  const auto is_natural = [](const Integer& arg) { return arg.sign() >= 0; };
  return definition.automaton ? std::ranges::all_of(args, is_natural) : has_declared_signs(definition, args);
}

std::string name_of(const Expr& quantifier) {
  std::vector<std::string> names;
  for (const Variable& variable : quantifier.bound) names.push_back(variable.name);
  if (quantifier.op == Op::Collect) return fmt::format("`[... for {}]`", names[0]);
  return fmt::format("`{} {}`", operator_of(quantifier.op).name, joined(names));
}

}  // namespace

bool has_declared_signs(const Head& head, Arguments values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].sign() < 0 && !head.variables[i].is_signed) return false;
  }
  return true;
}

/// Leaves the stacks as a run found them, however it ends.
struct Walker::Unwinder {
  ~Unwinder() {
    for (; walker.calls_.size() > calls; walker.calls_.pop_back()) {
      const Call& call = walker.calls_.back();
      if (call.memo != nullptr) call.memo->states[call.entry] = CallMemo::State::Unknown;
    }
    walker.frames_.resize(frames);
    walker.values_.resize(values);
    walker.slots_.resize(slots);
    walker.loops_.resize(loops);
    while (walker.folds_.size() > folds) walker.folds_.pop_back();
  }

  Walker& walker;
  std::size_t frames = walker.frames_.size();
  std::size_t values = walker.values_.size();
  std::size_t slots = walker.slots_.size();
  std::size_t calls = walker.calls_.size();
  std::size_t loops = walker.loops_.size();
  std::size_t folds = walker.folds_.size();
};

std::optional<Integer> Walker::run(const ExprPtr& expr, Arguments values) {
  if (is_literal(expr)) return expr->value;
  if (calls_.empty() && memo_bytes_ > std::min(idle_memo_bytes, interpreter_.budget->memory() / 4)) {
    memos_.clear();
    memo_bytes_ = 0;
  }
  interpreter_.spend(2 * step_work + 3 * values.size());
  const Unwinder before{*this};
  slots_.insert(slots_.end(), values.begin(), values.end());
  enter(expr, before.slots);
  while (frames_.size() > before.frames) {
    interpreter_.spend(step_work);
    if (!step()) return std::nullopt;
  }
  return std::move(values_.back());
}

std::optional<Integer> Walker::speculate(const ExprPtr& expr, Arguments values) {
  if (speculations_ >= deepest_speculation) return std::nullopt;
  const Override nested(speculations_, speculations_ + 1);
  const Override own_count(assumptions_, 0);
  try {
    std::optional<Integer> value = run(expr, values);
    return assumptions_ == 0 ? value : std::nullopt;
  } catch (const RuleFault&) {
    interpreter_.spend(exception_work);
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Size) throw;
    interpreter_.spend(exception_work);
  }
  return std::nullopt;
}

std::vector<Values> Walker::inner_calls(DefinitionId definition, Arguments values) {
  Watch watch = {definition, calls_.size()};
  const Override watching(watch_, &watch);
  const Override walking(interpreter_.accelerator, nullptr);
  run(interpreter_.module.definitions[definition].body, values);
  return std::move(watch.calls);
}

void Walker::enter(const ExprPtr& expr, std::size_t scope) {
  if (expr->op == Op::Variable) {
    values_.push_back(slots_[scope + expr->index]);
  } else if (is_literal(expr)) {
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
  gap_ = {*frames_.back().expr, to_values(arguments())};
  return false;
}

bool Walker::finish_or_fail(std::optional<Integer> value) {
  if (!value) return fail();
  finish(std::move(*value));
  return true;
}

/// False if all arguments have their values.
bool Walker::enter_next_argument(Frame& frame) {
  const Exprs& args = (*frame.expr)->args;
  if (frame.step >= args.size()) return false;
  enter(args[frame.step++], frame.scope);
  return true;
}

bool Walker::step() {
  Frame& frame = frames_.back();
  const Expr& expr = **frame.expr;
  switch (role_of(expr.op)) {
    case Role::Strict:
      return enter_next_argument(frame) || finish_or_fail(apply(expr.op, arguments(), *interpreter_.budget));
    case Role::ListFunction:
      return enter_next_argument(frame) ||
             finish_or_fail(list_functions_.apply(expr.op, arguments(), *interpreter_.budget));
    case Role::Query:
      // A copy, since the answer may need runs of its own.
      return enter_next_argument(frame) || finish_or_fail(interpreter_.answer(expr, to_values(arguments())));
    case Role::Call: return enter_next_argument(frame) || step_call(frame);
    case Role::Set: return step_set(frame);
    case Role::Connective: return step_connective(frame);
    case Role::Choice: return step_choice(frame);
    case Role::Quantifier: return step_quantifier(frame);
    case Role::Fold: return step_fold(frame);
    case Role::Target:
      if (!enter_next_argument(frame)) frames_.pop_back();  // The coordinates stay on the stack.
      return true;
    case Role::Literal:
    case Role::Variable: break;
  }
  throw InternalFault("the evaluator opened a frame for a leaf");
}

bool Walker::step_connective(Frame& frame) {
  const Expr& expr = **frame.expr;
  const std::size_t next = frame.step++;
  const std::size_t scope = frame.scope;
  if (next > 0) {
    const bool is_decided = (values_.back().sign() != 0) == (expr.op == Op::Or);
    if (is_decided) return finish_or_fail(truth(expr.op != Op::And));
    values_.pop_back();
    if (next + 1 == expr.args.size()) frames_.pop_back();  // The last argument's value is the result.
  }
  enter(expr.args[next], scope);
  return true;
}

bool Walker::step_choice(Frame& frame) {
  if (frame.step == 0) return enter_next_argument(frame);
  const ExprPtr& branch = (*frame.expr)->args[values_.back().sign() != 0 ? 1 : 2];
  const std::size_t scope = frame.scope;
  values_.pop_back();
  frames_.pop_back();
  enter(branch, scope);
  return true;
}

/// Null unless the set is long and all plain numbers.
const Values* Walker::sorted_members(const ExprPtr& set) {
  if (set->args.size() <= long_set) return nullptr;
  const auto [entry, is_new] = sets_.try_emplace(set);
  Values& sorted = entry->second;
  const auto members = std::span(set->args).subspan(1);
  if (is_new && std::ranges::all_of(members, is_literal)) {
    for (const ExprPtr& member : members) sorted.push_back(member->value);
    std::ranges::sort(sorted);
  }
  return sorted.empty() ? nullptr : &sorted;
}

bool Walker::step_set(Frame& frame) {
  const Expr& expr = **frame.expr;
  if (const Values* members = frame.step == 1 ? sorted_members(*frame.expr) : nullptr) {
    interpreter_.spend(10 * step_work);
    finish(truth(std::ranges::binary_search(*members, values_.back())));
  } else if (!enter_next_argument(frame)) {
    interpreter_.spend(surcharge(arguments()) / 2);
    finish(truth(is_member(arguments(), arguments().size() / expr.args.size())));
  }
  return true;
}

/// After the arguments come three steps: to open the call, to enter the body once `where` holds, and to close it.
bool Walker::step_call(Frame& frame) {
  const Expr& expr = **frame.expr;
  const Definition& definition = interpreter_.module.definitions[expr.index];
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
    values_.push_back(run_automaton(*definition.automaton, arguments(), *interpreter_.budget));
    if (definition.type == Type::Truth) values_.back() = truth(values_.back().sign() != 0);
  } else {
    enter(definition.body, calls_.back().scope);
  }
  return true;
}

bool Walker::open_call(Frame& frame) {
  const DefinitionId id = (*frame.expr)->index;
  const Definition& definition = interpreter_.module.definitions[id];
  const Arguments args = arguments();
  if (watch_ != nullptr && watch_->definition == id && watch_->depth == calls_.size() && speculations_ == 0) {
    watch_->calls.push_back(to_values(args));
  }
  Call call = {nullptr, 0, slots_.size(), assumptions_,
               calls_.empty() ? Backlog{values_.size()} : calls_.back().backlog};
  if (definition.is_recursive || args.empty()) {
    if (!memos_.contains(id)) memos_.emplace(id, CallMemo{TupleIndex(args.size())});
    CallMemo& memo = memos_.at(id);
    const std::size_t bytes = memo.index.bytes();
    call.memo = &memo;
    call.entry = memo.index.insert(args, *interpreter_.budget);
    memo_bytes_ += memo.index.bytes() - bytes;
    memo.states.resize(memo.index.size());
    memo.values.resize(memo.index.size());
    if (memo.states[call.entry] == CallMemo::State::Known) {
      finish(memo.values[call.entry]);
      return true;
    }
    if (memo.states[call.entry] == CallMemo::State::Open) {
      throw RuleFault({.span = definition.span,
                       .cause = fmt::format("`{0}` never ends: {1} calls {1} again", definition.name,
                                            describe_call(definition, args)),
                       .mend = "give it a case without a call, and make every call come nearer to that case"});
    }
    if (calls_.size() >= limits::recursion_depth) {
      throw LimitReached(Limit::Size,
                         fmt::format("`{}` calls itself more than {} deep", definition.name, calls_.size()));
    }
    require_room(call.backlog);
    memo.states[call.entry] = CallMemo::State::Open;
  }
  calls_.push_back(call);
  slots_.insert(slots_.end(), args.begin(), args.end());
  enter(definition.where, call.scope);
  return true;
}

std::size_t Walker::bytes_behind(const Integer& value) {
  if (value.is_small()) return 0;
  return value.is_list() ? weighed_.digest(List::unboxed(value), *interpreter_.budget).bytes : 64 + 8 * words(value);
}

/// For the call that is being opened. Its arguments are already in the memo.
void Walker::require_room(Backlog& backlog) {
  for (; backlog.values < frames_.back().base; ++backlog.values) {
    interpreter_.spend(1);
    backlog.bytes += bytes_behind(values_[backlog.values]);
  }
  backlog.values = values_.size();
  const std::size_t stacks =
      2 * frames_.size() * sizeof(Frame) + loops_.size() * loop_bytes + 2 * folds_.size() * sizeof(Fold);
  interpreter_.budget->require_memory(memo_bytes_ + backlog.bytes + stacks, "the recursion");
}

void Walker::close_call() {
  const Call call = calls_.back();
  calls_.pop_back();
  slots_.resize(call.scope);
  if (call.memo != nullptr) {
    const bool is_certain = call.assumptions == assumptions_ && interpreter_.oracle == nullptr;
    call.memo->states[call.entry] = is_certain ? CallMemo::State::Known : CallMemo::State::Unknown;
    call.memo->values[call.entry] = values_.back();
    memo_bytes_ += bytes_behind(values_.back());
    interpreter_.budget->require_memory(memo_bytes_ + call.backlog.bytes, "the recursion");
  }
  finish(values_.back());
}

const Conditions& Walker::conditions(const ExprPtr& quantifier) {
  if (const auto known = conditions_.find(quantifier); known != conditions_.end()) return known->second;
  Conditions fresh = conditions_of_quantifier(*quantifier, interpreter_.simplifier);
  return conditions_.emplace(quantifier, std::move(fresh)).first->second;
}

Work Walker::allowance() const {
  return scan_allowance.value_or(std::clamp(interpreter_.budget->remaining() / 4, shortest_scan, longest_scan));
}

/// The oracle says that the quantifier is undefined at these values. The walk there finds the term that is.
bool Walker::meet_gap(const Expr& quantifier, const Values& values) {
  const std::optional<Integer> is_within = run(quantifier.args[0], values);
  if (!is_within || (*is_within != 0 && !run(quantifier.args[1], values))) return false;
  throw InternalFault(fmt::format("the engines disagree on whether {} is defined", name_of(quantifier)));
}

bool Walker::open_quantifier(const ExprPtr& quantifier, std::size_t scope) {
  Values outer = to_values(Arguments(slots_).subspan(scope, std::min(slots_.size() - scope, quantifier->index)));
  interpreter_.spend(10 * step_work);
  if (auto* oracle = dynamic_cast<QuantifierOracle*>(interpreter_.oracle)) {
    if (std::optional<Quantified> known = oracle->quantify(quantifier, outer)) {
      return known->value ? finish_or_fail(known->value)
                          : meet_gap(*quantifier, concatenated(outer, known->undefined_at));
    }
  }
  // Within a def, compiled code could call the walker in its turn, and so on down the machine's stack.
  if (interpreter_.accelerator && interpreter_.oracle == nullptr && calls_.empty()) {
    if (std::optional<Integer> value = interpreter_.accelerator->run_quantifier(quantifier, outer))
      return finish_or_fail(std::move(value));
  }
  const Work allowed = allowance();
  const Conditions& deciding = conditions(quantifier);
  loops_.push_back(
      std::make_unique<Loop>(Loop{{interpreter_.analysis, deciding, std::move(outer), allowed}, slots_.size()}));
  next_candidate();
  return true;
}

/// Step 1 follows the `where` at a candidate, and step 2 the body.
bool Walker::step_quantifier(Frame& frame) {
  const Expr& expr = **frame.expr;
  if (frame.step == 0) return open_quantifier(*frame.expr, frame.scope);
  Loop& loop = *loops_.back();
  Integer value = std::move(values_.back());
  values_.pop_back();
  if (frame.step == 1 && value.sign() != 0) {
    frame.step = 2;
    enter(expr.args[1], loop.scope);
    return true;
  }
  if (frame.step == 2 && expr.op == Op::Collect) {
    if (loop.collected.size() == limits::list_length) pay_for_list(limits::list_length + 1, *interpreter_.budget);
    note_collected(value, loop.bytes);
    loop.collected.push_back({slots_[loop.scope + expr.index], std::move(value)});
  } else if (frame.step == 2) {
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
    if (expr.type != Type::Truth && loop.scan.is_endless()) {
      throw RuleFault({.span = expr.span,
                       .cause = name_of(expr) + " has no finite range",
                       .mend = "bound its variables with `where`"});
    }
    if (expr.type == Type::Integer) loop.total = 0;
    loop.collected.clear();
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
  if (found == Scan::Step::GaveUp) ++assumptions_;
  Integer result = expr.type == Type::Integer ? loop.total : truth(has_witness == (expr.op == Op::Exists));
  if (expr.op == Op::Collect) result = collected_list(loop);
  loops_.pop_back();
  finish(std::move(result));
}

}  // namespace gameproof::evaluator
