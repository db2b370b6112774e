#include "evaluator/plain/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/list.hpp"
#include "core/vectors.hpp"
#include "evaluator/plain/misere_sums.hpp"
#include "evaluator/plain/moves.hpp"

namespace gameproof::evaluator {
namespace {

/// A stream is asked for this many options at a time, so that a move with countless options is never listed.
constexpr std::size_t batch_size = 16;
constexpr std::size_t stream_bytes = 2'000;
constexpr std::size_t moves_shown = 8;
constexpr std::size_t suspect_depth = 1'000;
/// A search that fails this deep leaves mostly positions without a value behind, so they are dropped.
constexpr std::size_t discarded_depth = 100'000;

/// The position under which the memo keeps this one.
Values key_of(const Memo& memo, Arguments position, Budget& budget) {
  Values key = to_values(position);
  for (const std::size_t coordinate : memo.sorted) {
    const List list = List::unboxed(key[coordinate]);
    budget.spend(50 + 5 * list.length());
    if (std::ranges::is_sorted(list.members())) continue;
    budget.spend(100 + 5 * list.length() * std::bit_width(list.length()));
    Values members = list.to_values();
    std::ranges::sort(members);
    key[coordinate] = List(std::move(members)).boxed();
  }
  return key;
}

class Search {
 public:
  Search(Interpreter& interpreter, Memo& memo)
      : interpreter_(interpreter), memo_(memo), cuts_off_(interpreter.may_cut_off(memo)) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  ~Search() {
    for (const Frame& frame : frames_) memo_.values[frame.entry] = unknown_value;
    if (frames_.size() < std::max(discarded_depth, memo_.index.size() / 16)) return;
    memo_.index = TupleIndex(memo_.width);
    memo_.values = {};
  }

  Value run(std::uint32_t root) {
    open(root);
    while (!frames_.empty()) {
      interpreter_.spend(10);
      Frame& frame = frames_.back();
      if (frame.has_losing_option && cuts_off_) {
        close(1);
      } else if (pending_.size() > frame.first_pending) {
        visit(pending_.back());
      } else if (frame.stream) {
        read_batch(frame);
        weigh_batch(frame);
      } else {
        close(is_one_bit(memo_.kind) ? static_cast<Value>(frame.has_losing_option) : least_excluded(frame));
      }
    }
    return memo_.values[root];
  }

  std::size_t depth() const { return frames_.size(); }
  /// Whether much of the memory went to one play, in a game that is not known to end.
  bool may_be_endless() const {
    return depth() >= std::max(suspect_depth, memo_.index.size() / 16) &&
           !interpreter_.rulebook.is_well_formed(memo_.game);
  }

  std::uint32_t entry_of(Arguments position) {
    Budget& budget = *interpreter_.budget;
    const std::uint32_t entry = memo_.sorted.empty() ? memo_.index.insert(position, budget)
                                                     : memo_.index.insert(key_of(memo_, position, budget), budget);
    if (entry == memo_.values.size()) memo_.values.push_back(unknown_value);
    return entry;
  }

 private:
  struct Frame {
    std::size_t first_pending;
    std::unique_ptr<OptionStream> stream;  // Null once all options have been listed.
    std::uint32_t entry;
    bool has_option = false;
    bool has_losing_option = false;
  };

  void open(std::uint32_t entry) {
    const std::size_t bytes = 2 * frames_.size() * sizeof(Frame) + 8 * pending_.size() + streams_ * stream_bytes;
    interpreter_.budget->require_memory(memo_.index.bytes() + bytes, "the search");
    memo_.values[entry] = open_value;
    Frame& frame = frames_.emplace_back(Frame{pending_.size(), nullptr, entry});
    start_listing(frame);
    weigh_batch(frame);
    const bool are_all_known = pending_.size() == frame.first_pending && !frame.stream;
    if (are_all_known && !is_one_bit(memo_.kind)) close(mex_.take());
  }

  void close(Value mex) {
    const Frame& frame = frames_.back();
    memo_.values[frame.entry] = memo_.value_from(mex, frame.has_option);
    pending_.resize(frame.first_pending);
    if (frame.stream) --streams_;
    frames_.pop_back();
  }

  void visit(std::uint32_t entry) {
    const Value value = memo_.values[entry];
    if (value == open_value) refuse_cycle(entry);
    if (value == unknown_value) return open(entry);
    if (value == 0) frames_.back().has_losing_option = true;
    pending_.pop_back();
  }

  /// These two put some options in the batch.
  void start_listing(Frame& frame) {
    batch_.clear();
    Accelerator* const fast = interpreter_.accelerator;
    if (fast != nullptr && fast->list_options(memo_, memo_.index.at(frame.entry), cuts_off_, batch_)) return;
    frame.stream = std::make_unique<OptionStream>(interpreter_, memo_.game, memo_.index.at(frame.entry),
                                                  OptionStream::Order::SmallestFirst);
    ++streams_;
    read_batch(frame);
  }

  void read_batch(Frame& frame) {
    batch_.clear();
    while (frame.stream && batch_.ends.size() < batch_size) {
      if (std::optional<Play> play = frame.stream->next()) {
        for (Integer& coordinate : play->target) batch_.coordinates.push_back(std::move(coordinate));
        batch_.end_option();
      } else {
        frame.stream.reset();
        --streams_;
      }
    }
  }

  /// The value of an option in the batch. Its parts without one become pending.
  Value weigh(std::size_t option) {
    Value total = 0;
    for (std::size_t first = option == 0 ? 0 : batch_.ends[option - 1]; first < batch_.ends[option];
         first += memo_.width) {
      const Arguments part = Arguments(batch_.coordinates).subspan(first, memo_.width);
      Value value = memo_.in_table(part);
      if (value == unknown_value) {
        const std::uint32_t entry = entry_of(part);
        value = memo_.values[entry];
        if (value >= open_value) pending_.push_back(entry);
      }
      total = std::max(total, value) >= open_value ? unknown_value : total ^ value;
    }
    return total;
  }

  /// Leaves the known values of the batch, and no others, in mex_.
  void weigh_batch(Frame& frame) {
    interpreter_.spend(5 * batch_.coordinates.size());
    mex_.take();
    for (std::size_t option = 0; option < batch_.ends.size(); ++option) {
      frame.has_option = true;
      const Value value = weigh(option);
      if (value != unknown_value) mex_.add(value);
      if (value == 0) frame.has_losing_option = true;
      if (value == 0 && cuts_off_) return;
    }
    const std::size_t waiting = pending_.size() - frame.first_pending;
    interpreter_.spend(waiting * std::bit_width(waiting) *
                       (5 + (memo_.has_lists ? 80 : 5) * memo_.width + surcharge(memo_.index.at(frame.entry)) / 2));
    std::sort(pending_.begin() + static_cast<std::ptrdiff_t>(frame.first_pending), pending_.end(),
              [&](std::uint32_t a, std::uint32_t b) { return is_smaller(memo_.index.at(b), memo_.index.at(a)); });
  }

  /// Lists the options once more, now that all have values, which spares each open position a set of its own.
  Value least_excluded(Frame& frame) {
    mex_.take();
    for (start_listing(frame);; read_batch(frame)) {
      interpreter_.spend(5 * batch_.coordinates.size());
      for (std::size_t option = 0; option < batch_.ends.size(); ++option) {
        const Value value = weigh(option);
        if (value == unknown_value) throw InternalFault("the evaluator listed the options of a position in two ways");
        mex_.add(value);
      }
      if (!frame.stream) return mex_.take();
    }
  }

  Values position_of(std::uint32_t entry) const { return to_values(memo_.index.at(entry)); }

  Play find_play(std::uint32_t from, std::uint32_t to) {
    OptionStream stream(interpreter_, memo_.game, position_of(from), OptionStream::Order::SmallestFirst);
    while (std::optional<Play> play = stream.next()) {
      for (const Values& part : split_into_parts(play->target, memo_.width)) {
        if (key_of(memo_, part, *interpreter_.budget) == position_of(to)) return std::move(*play);
      }
    }
    throw InternalFault("the evaluator lost a move of a cycle");
  }

  /// Tells the cycle from a move that does not go down, which is the likely culprit.
  [[noreturn]] void refuse_cycle(std::uint32_t entry) {
    std::vector<std::uint32_t> cycle;
    for (auto frame = std::ranges::find(frames_, entry, &Frame::entry); frame != frames_.end(); ++frame) {
      cycle.push_back(frame->entry);
    }
    const auto smallest =
        std::ranges::min_element(cycle, is_smaller, [&](std::uint32_t at) { return memo_.index.at(at); });
    std::rotate(cycle.begin(), smallest, cycle.end());
    Budget reporting = interpreter_.budget->aside(unlimited_work);
    const BudgetLoan loan(interpreter_.budget, &reporting);
    const Game& game = interpreter_.module.games[memo_.game];
    const auto without_givens = [&](Values position) {
      position.erase(position.begin(), position.begin() + static_cast<std::ptrdiff_t>(game.givens.size()));
      return position;
    };
    const std::string start = to_string(without_givens(position_of(cycle[0])));
    Span span;
    std::string moves;
    for (std::size_t i = 0; i < std::min(cycle.size(), moves_shown); ++i) {
      const std::uint32_t next = cycle[(i + 1) % cycle.size()];
      Option option = find_play(cycle[i], next).to_option();
      const bool is_reordered = !is_among(position_of(next), option.parts);
      option.parts = mapped(option.parts, without_givens);
      if (i == 0) span = game.moves[option.move].span;
      moves += fmt::format(", {} to {}", game.moves[option.move].name, describe_target(option));
      if (is_reordered) moves += ", which plays as " + to_string(without_givens(position_of(next)));
    }
    if (cycle.size() > moves_shown)
      moves += fmt::format(", and {} more moves back to {}", cycle.size() - moves_shown, start);
    if (!game.givens.empty()) {
      moves += ", where " + describe(game.variables, first_few(position_of(cycle[0]), game.givens.size()));
    }
    throw RuleFault(
        {.span = span,
         .cause = fmt::format("play in `{}` can go on for ever, in a cycle: from {}{}", game.name, start, moves),
         .mend = "break the cycle with a `where` on the move, or with `ends when`"});
  }

  Interpreter& interpreter_;
  Memo& memo_;
  bool cuts_off_;
  std::vector<Frame> frames_;
  std::vector<std::uint32_t> pending_;  // Options that await a value, frame after frame; the smallest comes last.
  std::size_t streams_ = 0;
  OptionBatch batch_;
  Mex mex_;
};

}  // namespace

Value search(Interpreter& interpreter, Memo& memo, Arguments position) {
  if (memo.is_of_boards) return interpreter.misere_sums(memo.game).wins(position) ? 1 : 0;
  Budget& budget = *interpreter.budget;
  const std::optional<std::uint32_t> known =
      memo.sorted.empty() ? memo.index.find(position, budget) : memo.index.find(key_of(memo, position, budget), budget);
  if (known && memo.values[*known] < open_value) return memo.values[*known];
  interpreter.spend(100);
  Search searcher(interpreter, memo);
  try {
    return searcher.run(searcher.entry_of(position));
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Memory || !searcher.may_be_endless()) throw;
    throw LimitReached(Limit::Memory,
                       fmt::format("one play in `{}` went on for {} moves and may never end; {}",
                                   interpreter.module.games[memo.game].name, searcher.depth(), stop.what()));
  }
}

}  // namespace gameproof::evaluator
