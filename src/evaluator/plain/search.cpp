#include "evaluator/plain/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "evaluator/plain/boards.hpp"
#include "evaluator/plain/cycles.hpp"
#include "evaluator/plain/exploration.hpp"
#include "evaluator/plain/moves.hpp"

namespace gameproof::evaluator {
namespace {

/// A stream is asked for this many options at a time, so that a move with countless options is never listed.
constexpr std::size_t batch_size = 16;
constexpr std::size_t stream_bytes = 2'000;
constexpr std::size_t suspect_depth = 1'000;
/// A search that fails this deep leaves mostly positions without a value behind, so they are dropped.
constexpr std::size_t discarded_depth = 100'000;

class Search {
 public:
  Search(Interpreter& interpreter, Memo& memo)
      : interpreter_(interpreter), memo_(memo), cuts_off_(interpreter.may_cut_off(memo)), best_(memo.kind) {}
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
        close(conclude(frame));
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

 private:
  struct Frame {
    std::size_t first_pending;
    std::unique_ptr<OptionStream> stream;  // Null once all options have been listed.
    std::uint32_t entry;
    bool has_option = false;
    bool has_losing_option = false;  // These two mean something only for outcomes.
    bool has_drawn_option = false;

    void note(Value option) {
      has_losing_option = has_losing_option || option == 0;
      has_drawn_option = has_drawn_option || option == drawn_value;
    }
  };

  void open(std::uint32_t entry) {
    const std::size_t bytes = 2 * frames_.size() * sizeof(Frame) + 8 * pending_.size() + streams_ * stream_bytes;
    interpreter_.budget->require_memory(memo_.index.bytes() + memo_.numbers.bytes() + bytes, "the search");
    memo_.values[entry] = open_value;
    Frame& frame = frames_.emplace_back(Frame{pending_.size(), nullptr, entry});
    start_listing(frame);
    weigh_batch(frame);
    const bool are_all_known = pending_.size() == frame.first_pending && !frame.stream;
    if (!are_all_known || !frame.has_option || is_one_bit(memo_.kind)) return;
    if (is_optimum(memo_.kind)) tally_batch();
    close(take_tally());
  }

  void close(Value value) {
    const Frame& frame = frames_.back();
    memo_.values[frame.entry] = value;
    pending_.resize(frame.first_pending);
    if (frame.stream) --streams_;
    frames_.pop_back();
  }

  void visit(std::uint32_t entry) {
    const Value value = memo_.values[entry];
    if (value == open_value) refuse(entry);
    if (value == unknown_value) return open(entry);
    frames_.back().note(value);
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
        if (memo_.kind == ValueKind::Score) batch_.gains.push_back(std::move(play->score));
      } else {
        frame.stream.reset();
        --streams_;
      }
    }
  }

  /// The value of an option in the batch. Its parts without one become pending.
  Value weigh(std::size_t option) {
    Value total = 0;
    const std::size_t start = option == 0 ? 0 : batch_.ends[option - 1];
    for (std::size_t first = start; first < batch_.ends[option]; first += memo_.width) {
      const Arguments part = Arguments(batch_.coordinates).subspan(first, memo_.width);
      Value value = memo_.in_table(part);
      if (value == unknown_value && memo_.has_exchanges()) {
        memo_.sort_exchanged(&batch_.coordinates[first]);
        value = memo_.in_table(part);
      }
      if (value == unknown_value) {
        const std::uint32_t entry = memo_.entry_of(part, *interpreter_.budget);
        value = memo_.values[entry];
        if (value >= open_value) pending_.push_back(entry);
      }
      if (std::max(total, value) >= open_value) {
        total = unknown_value;
      } else {
        total = first == start ? value : sum_of(total, value);
      }
    }
    return total;
  }

  /// Of heaps side by side.
  Value sum_of(Value a, Value b) {
    if (!is_optimum(memo_.kind)) return a ^ b;
    return memo_.numbers.encode(memo_.numbers.decode(a) + memo_.numbers.decode(b));
  }

  /// Leaves the known Grundy values of the batch, and no others, in mex_.
  void weigh_batch(Frame& frame) {
    interpreter_.spend(5 * batch_.coordinates.size());
    mex_.take();
    for (std::size_t option = 0; option < batch_.ends.size(); ++option) {
      frame.has_option = true;
      const Value value = weigh(option);
      if (value != unknown_value && memo_.kind == ValueKind::Grundy) mex_.add(value);
      frame.note(value);
      if (value == 0 && cuts_off_) return;
    }
    const std::size_t waiting = pending_.size() - frame.first_pending;
    interpreter_.spend(waiting * std::bit_width(waiting) *
                       (5 + (memo_.has_lists ? 80 : 5) * memo_.width + surcharge(memo_.index.at(frame.entry)) / 2));
    std::sort(pending_.begin() + static_cast<std::ptrdiff_t>(frame.first_pending), pending_.end(),
              [&](std::uint32_t a, std::uint32_t b) { return is_smaller(memo_.index.at(b), memo_.index.at(a)); });
  }

  /// Adds the options in the batch, all of which have values, to mex_ or best_.
  void tally_batch() {
    interpreter_.spend((is_optimum(memo_.kind) ? 15 : 5) * batch_.coordinates.size());
    for (std::size_t option = 0; option < batch_.ends.size(); ++option) {
      const Value value = weigh(option);
      if (value == unknown_value) throw InternalFault("the evaluator listed the options of a position in two ways");
      if (is_optimum(memo_.kind)) {
        best_.add(memo_.numbers.decode(value), memo_.kind == ValueKind::Score ? batch_.gains[option] : Integer());
      } else {
        mex_.add(value);
      }
    }
  }

  /// Of what has been tallied.
  Value take_tally() {
    if (!is_optimum(memo_.kind)) return mex_.take();
    const Integer best = best_.take().value_or(0);
    interpreter_.spend(surcharge(best));
    return memo_.numbers.encode(best);
  }

  /// All options have values now. A number takes a second listing, which spares each open position a tally of its own.
  Value conclude(Frame& frame) {
    if (!frame.has_option) return memo_.value_at_end(outcome_at_end(frame));
    if (is_one_bit(memo_.kind)) return outcome_from(frame.has_losing_option, frame.has_drawn_option);
    mex_.take();
    for (start_listing(frame);; read_batch(frame)) {
      tally_batch();
      if (!frame.stream) return take_tally();
    }
  }

  Outcome outcome_at_end(const Frame& frame) {
    if (!memo_.has_named_endings) return memo_.is_misere ? Outcome::Win : Outcome::Loss;
    return final_outcome(interpreter_, memo_.game, to_values(memo_.index.at(frame.entry)));
  }

  [[noreturn]] void refuse(std::uint32_t entry) {
    std::vector<Values> cycle;
    for (auto frame = std::ranges::find(frames_, entry, &Frame::entry); frame != frames_.end(); ++frame) {
      cycle.push_back(to_values(memo_.index.at(frame->entry)));
    }
    refuse_cycle(interpreter_, memo_, std::move(cycle));
  }

  Interpreter& interpreter_;
  Memo& memo_;
  bool cuts_off_;
  std::vector<Frame> frames_;
  std::vector<std::uint32_t> pending_;  // Options that await a value, frame after frame; the smallest comes last.
  std::size_t streams_ = 0;
  OptionBatch batch_;
  Mex mex_;
  Optimum best_;
};

}  // namespace

void look_for_exchanges(Interpreter& interpreter, Memo& memo) {
  const bool may_have_some =
      interpreter.accelerator != nullptr && memo.width > 1 && !memo.has_lists && !memo.is_endless;
  if (memo.exchanged || !may_have_some || !interpreter.rulebook.is_well_formed(memo.game)) return;
  memo.exchanged = interpreter.rulebook.exchangeable(memo.game);
  const Game& game = interpreter.module.games[memo.game];
  for (const std::vector<std::size_t>& group : *memo.exchanged) {
    const auto names = mapped(group, [&](std::size_t slot) { return game.variables[slot].name; });
    TraceStep step(*interpreter.budget, fmt::format("symmetry of `{}`", game.name));
    step.set_result(fmt::format("{} are kept sorted", fmt::join(names, ", ")));
  }
}

Value search(Interpreter& interpreter, Memo& memo, Arguments position) {
  if (memo.is_of_boards) {
    Boards& boards = interpreter.boards(memo.game);
    return is_one_bit(memo.kind) ? static_cast<Value>(boards.wins(position))
                                 : memo.numbers.encode(boards.standing(position));
  }
  look_for_exchanges(interpreter, memo);
  if (const Value known = memo.in_index(position, *interpreter.budget); known != unknown_value) return known;
  if (memo.is_endless) return value_by_exploration(interpreter, memo, position);
  interpreter.spend(100);
  Search searcher(interpreter, memo);
  try {
    return searcher.run(memo.entry_of(position, *interpreter.budget));
  } catch (const LimitReached& stop) {
    if (stop.limit() != Limit::Memory || !searcher.may_be_endless()) throw;
    throw LimitReached(Limit::Memory,
                       fmt::format("one play in `{}` went on for {} moves and may never end; {}",
                                   interpreter.module.games[memo.game].name, searcher.depth(), stop.what()));
  }
}

}  // namespace gameproof::evaluator
