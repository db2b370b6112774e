#include "evaluator/list_games/mover.hpp"

#include <algorithm>
#include <bit>

#include "core/list.hpp"

namespace gameproof::evaluator {
namespace {

/// All options are listed at once, if they are no more than this. Others are left to the reference, which is lazy.
constexpr Word most_listed = 1 << 14;

}  // namespace

char* PackedOptions::begin_row(std::size_t numbers) {
  const std::size_t needed = used_ + numbers * most_packed_bytes;
  if (needed > rows_.size()) rows_.resize(2 * needed);
  return rows_.data() + used_;
}

void PackedOptions::end_row(const char* end, std::uint32_t weight) {
  const RowTable::Key key = RowTable::Key::of({rows_.data() + used_, end});
  all.push_back({used_, static_cast<std::uint32_t>(key.row.size()), key.hash, weight});
  used_ += key.row.size();
}

void PackedOptions::shrink(std::size_t count, std::size_t row_bytes) {
  all.resize(count);
  used_ = row_bytes;
}

ListMover::ListMover(Compiler& compiler, const Memo& memo)
    : interpreter_(compiler.interpreter()),
      variables_(interpreter_.module.games[memo.game].variables),
      sorted_(memo.sorted),
      compiler_(compiler),
      arena_(compiler_.arena()),
      machine_{interpreter_, most_listed} {
  const Rules& rules = interpreter_.rulebook.rules(memo.game);
  GAMEPROOF_REQUIRE(!rules.splits_heaps);
  goes_on_ = compiler_.compile(rules.goes_on);
  endings_ = Endings(interpreter_.module.games[memo.game], rules,
                     [&](const ExprPtr& ending) { return compiler_.compile(ending); });
  Box positions = extend({}, 0, variables_);
  for (const ExprPtr& known : {rules.position, rules.goes_on}) {
    interpreter_.symbolic.assume_if_possible(known, true, positions);
  }
  for (const Route& route : rules.routes) {
    std::optional<Plan> plan = plan_route(compiler_, interpreter_, memo, route, positions);
    is_complete_ = plan.has_value();
    if (!is_complete_) return;
    plans_.push_back(std::move(*plan));
  }
}

/// A list that is sorted here is copied first, since it may be part of another.
void ListMover::pack_coordinates(Word* coordinates) {
  for (const std::size_t i : sorted_) {
    const std::span<const Word> members = arena_.members(coordinates[i]);
    coordinates[i] = arena_.make(std::ssize(members), machine_);
    if (machine_.is_stuck) return;
    std::ranges::copy(members, arena_.members(coordinates[i]).begin());
    std::ranges::sort(arena_.members(coordinates[i]));
    interpreter_.spend(10 + members.size() * std::bit_width(members.size()));
  }
  std::size_t numbers = variables_.size();
  for (std::size_t i = 0; i < variables_.size(); ++i)
    numbers += variables_[i].is_list ? Arena::length(coordinates[i]) : 0;
  interpreter_.spend(25 + numbers);
  char* end = options_->begin_row(numbers);
  std::uint64_t weight = 0;
  const auto append = [&](Word number) {
    end = pack(static_cast<std::uint64_t>(number), end);
    weight += static_cast<std::uint32_t>(number < 0 ? ~number : number);
  };
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    append(variables_[i].is_list ? Arena::length(coordinates[i]) : coordinates[i]);
    if (!variables_[i].is_list) continue;
    for (const Word member : arena_.members(coordinates[i])) append(member);
  }
  options_->end_row(end, static_cast<std::uint32_t>(std::min<std::uint64_t>(weight, UINT32_MAX)));
}

bool ListMover::pack_position(Arguments position, PackedOptions& options) {
  machine_.is_stuck = false;
  arena_.go_back(0);
  options_ = &options;
  const auto word_of = [&](const Integer& number) { return number.is_small() ? number.small() : machine_.give_up(); };
  for (std::size_t i = 0; i < position.size() && !machine_.is_stuck; ++i) {
    if (!variables_[i].is_list) {
      slots_[i] = word_of(position[i]);
      continue;
    }
    const List list = List::unboxed(position[i]);
    slots_[i] = arena_.make(static_cast<Word>(list.length()), machine_);
    if (!machine_.is_stuck) std::ranges::transform(list.members(), arena_.members(slots_[i]).begin(), word_of);
  }
  if (!machine_.is_stuck) pack_coordinates(slots_.data());
  return !machine_.is_stuck;
}

void ListMover::emit() {
  Frame target;
  interpreter_.spend(plan_->output_work);
  for (std::size_t i = 0; i < variables_.size(); ++i) target[i] = plan_->outputs[i].get(slots_.data(), machine_);
  if (options_->all.size() == most_options_) machine_.give_up();
  const Word gain = plan_->gain.get(slots_.data(), machine_);
  if (!machine_.is_stuck) pack_coordinates(target.data());
  if (!machine_.is_stuck) options_->all.back().gain = gain;
}

/// Goes on from a step whose slots are set, and drops the lists that this makes.
inline void ListMover::try_value(const Step& step, Word mark) {
  if (passes(step) && !machine_.is_stuck) run_from(&step + 1);
  arena_.go_back(mark);
}

void ListMover::run_segment(const Step& step) {
  const Word rest = slots_[step.rest];
  const Word* const members = arena_.members(rest).data();
  const auto count = static_cast<Word>(step.members.size());
  const Word spare = Arena::length(rest) - count;
  const Word longest = step.slot == Step::none ? std::min<Word>(spare, 0) : spare;
  const Word shortest = step.is_last && step.last_run == Step::none ? std::max<Word>(spare, 0) : 0;
  if (shortest > longest) return;
  interpreter_.spend((longest - shortest + 1) * step.work);
  const std::size_t before = step.slot == Step::none ? step.rest + 1 : step.slot;
  const std::size_t after = step.last_run == Step::none ? step.rest + 1 : step.last_run;
  const Word mark = arena_.mark();
  for (Word length = shortest; length <= longest && !machine_.is_stuck; ++length) {
    if (step.skips_repeats && length > 0 && members[length] == members[length - 1]) continue;
    slots_[before] = Arena::slice(rest, 0, length);
    for (Word i = 0; i < count; ++i) slots_[step.members[i]] = members[length + i];
    slots_[after] = Arena::slice(rest, length + count, spare - length);
    try_value(step, mark);
  }
}

/// Counts through the lists as an odometer does.
void ListMover::run_portion(const Step& step) {
  const std::span<const Word> heaps = arena_.members(step.term.get(slots_.data(), machine_));
  const auto most = [&](std::size_t place) { return std::min(heaps[place], step.most); };
  double count = 1;
  for (std::size_t place = 0; place < heaps.size(); ++place)
    count *= static_cast<double>(std::max<Word>(most(place), 0)) + 1;
  if (count > 4 * most_listed) machine_.give_up();
  slots_[step.slot] = arena_.make(std::ssize(heaps), machine_);
  const std::span<Word> portion = arena_.members(slots_[step.slot]);
  std::ranges::fill(portion, 0);
  const Word mark = arena_.mark();
  while (!machine_.is_stuck) {
    interpreter_.spend(step.work);
    try_value(step, mark);
    std::size_t place = 0;
    for (; place < portion.size() && portion[place] >= most(place); ++place) portion[place] = 0;
    if (place == portion.size()) return;
    ++portion[place];
  }
}

void ListMover::run_from(const Step* step) {
  if (step == plan_->steps.data() + plan_->steps.size()) return emit();
  const auto try_number = [&](Word number) {
    interpreter_.spend(step->work);
    slots_[step->slot] = number;
    try_value(*step, arena_.mark());
  };
  switch (step->kind) {
    case Step::Kind::Subject:
      slots_[step->rest] = step->term.get(slots_.data(), machine_);
      return try_value(*step, arena_.mark());
    case Step::Kind::Segment: return run_segment(*step);
    case Step::Kind::Portion: return run_portion(*step);
    case Step::Kind::Choice:
      for (const Word member : arena_.members(step->term.get(slots_.data(), machine_))) try_number(member);
      return;
    case Step::Kind::Range: {
      const WordRange range = step->limits.get(slots_.data(), machine_);
      for (Word number = range.low; number <= range.high && !machine_.is_stuck; ++number) try_number(number);
      return;
    }
  }
}

bool ListMover::list_options(std::string_view position, PackedOptions& options) {
  machine_.is_stuck = machine_.is_too_deep = false;
  machine_.height = machine_.recursive_calls = 0;
  arena_.go_back(0);
  options_ = &options;
  most_options_ = options.all.size() + most_listed;
  interpreter_.spend(10 + position.size() + goes_on_.work);
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    slots_[i] = static_cast<Word>(unpack(position));
    if (!variables_[i].is_list) continue;
    slots_[i] = arena_.make(slots_[i], machine_);
    if (machine_.is_stuck) return false;
    for (Word& member : arena_.members(slots_[i])) member = static_cast<Word>(unpack(position));
  }
  if (goes_on_.get(slots_.data(), machine_) == 0) return !machine_.is_stuck;
  const Word mark = arena_.mark();
  for (const Plan& plan : plans_) {
    plan_ = &plan;
    interpreter_.spend(plan.entry_work);
    if (all_hold(plan.guards, slots_.data(), machine_) && !machine_.is_stuck) run_from(plan.steps.data());
    arena_.go_back(mark);
  }
  return !machine_.is_stuck;
}

std::optional<Outcome> ListMover::final_outcome() {
  const Outcome outcome = endings_.outcome(slots_.data(), machine_);
  return machine_.is_stuck ? std::nullopt : std::optional(outcome);
}

}  // namespace gameproof::evaluator
