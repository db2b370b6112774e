#include "evaluator/list_games/search.hpp"

#include <algorithm>
#include <bit>

namespace gameproof::evaluator {
namespace {

/// In a game that is not known to end, a longer play is left to the reference, which says what may be wrong.
constexpr std::size_t suspect_depth = 100'000;

}  // namespace

/// However a search ends, the positions that it has not finished are unknown again.
struct ListSearch::Unwinder {
  ~Unwinder() {
    for (const Visit& visit : search.visits_) search.table_.set_value(visit.entry, unknown_value);
    search.visits_.clear();
    search.options_.shrink(0, 0);
  }

  ListSearch& search;
};

/// Tells the option that led here, too.
void ListSearch::close(Value value) {
  const Visit& visit = visits_.back();
  table_.set_value(visit.entry, value);
  options_.shrink(visit.first_option, visit.first_byte);
  visits_.pop_back();
  options_.all[visits_.empty() ? 0 : visits_.back().next_option].value = value;
}

bool ListSearch::open(RowTable::Entry entry) {
  Budget& budget = *interpreter_.budget;
  const std::size_t first = options_.all.size();
  budget.require_memory(table_.bytes() + memo_.numbers.bytes() + options_.bytes() + visits_.capacity() * sizeof(Visit),
                        "the search");
  visits_.push_back({entry, first, options_.row_bytes(), first});
  table_.set_value(entry, open_value);
  if (!mover_->list_options(table_.row(entry), options_)) return false;

  const std::span<PackedOptions::Option> listed = std::span(options_.all).subspan(first);
  if (listed.empty()) {
    const std::optional<Outcome> outcome = mover_->final_outcome();
    if (outcome) close(memo_.value_at_end(*outcome));
    return outcome.has_value();
  }
  for (const PackedOptions::Option& option : listed) table_.prefetch(options_.key(option));
  for (PackedOptions::Option& option : listed) {
    const std::optional<RowTable::Entry> known = table_.find(options_.key(option), budget);
    if (known) option.value = table_.value(*known);
    if (option.value == 0 && cuts_off_) {
      close(1);
      return true;
    }
  }
  if (cuts_off_) {
    budget.spend(20 + 4 * listed.size() * std::bit_width(listed.size()));
    std::ranges::sort(listed, {},
                      [](const PackedOptions::Option& option) { return std::pair(option.weight, option.first); });
  }
  return is_well_formed_ || visits_.size() < suspect_depth;
}

/// There are some, and all have their values.
Value ListSearch::value_from(std::span<const PackedOptions::Option> options) {
  if (is_optimum(memo_.kind)) {
    interpreter_.spend(10 * options.size());
    Optimum best(memo_.kind);
    for (const PackedOptions::Option& option : options) best.add(memo_.numbers.decode(option.value), option.gain);
    return memo_.numbers.encode(best.take().value_or(0));
  }
  const auto offers = [&](Value value) {
    return std::ranges::find(options, value, &PackedOptions::Option::value) != options.end();
  };
  if (is_one_bit(memo_.kind)) return outcome_from(offers(0), offers(drawn_value));
  for (const PackedOptions::Option& option : options) mex_.add(option.value);
  return mex_.take();
}

/// Deals with the next option of the deepest position. False if the search gives up.
bool ListSearch::step() {
  Visit& visit = visits_.back();
  interpreter_.spend(5);
  if (visit.next_option == options_.all.size()) {
    close(value_from(std::span(options_.all).subspan(visit.first_option)));
    return true;
  }
  PackedOptions::Option& option = options_.all[visit.next_option];
  if (option.value == unknown_value) {
    const RowTable::Entry entry = table_.insert(options_.key(option), unknown_value, *interpreter_.budget);
    option.value = table_.value(entry);
    if (option.value == unknown_value) return open(entry);
  }
  if (option.value == open_value) return false;
  if (option.value == 0 && cuts_off_) {
    close(1);
  } else {
    ++visit.next_option;
  }
  return true;
}

std::optional<Value> ListSearch::value(Arguments position) {
  const bool is_well_formed = interpreter_.rulebook.is_well_formed(memo_.game);
  if (!mover_ || is_well_formed != is_well_formed_) {
    mover_.emplace(compiler_, memo_);
    is_well_formed_ = is_well_formed;
    cuts_off_ = is_well_formed && is_one_bit(memo_.kind);
  }
  interpreter_.spend(40);
  const Unwinder unwinder{*this};
  if (!mover_->is_complete() || !mover_->pack_position(position, options_)) return std::nullopt;
  const RowTable::Entry root = table_.insert(options_.key(options_.all[0]), unknown_value, *interpreter_.budget);
  bool goes_on = table_.value(root) != unknown_value || open(root);
  while (goes_on && !visits_.empty()) goes_on = step();
  return goes_on ? std::optional(table_.value(root)) : std::nullopt;
}

}  // namespace gameproof::evaluator
