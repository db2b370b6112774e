#include "evaluator/play/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/limits.hpp"
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/play/options.hpp"

namespace gameproof::evaluator {
namespace {

/// A stream is asked for this many options at a time, so that a move with countless options is never listed.
constexpr std::size_t batch_size = 16;
/// Compiled code lists all options at once, if they are no more than this.
constexpr Word most_listed = 1 << 15;
constexpr std::size_t stream_bytes = 2'000;
constexpr std::size_t moves_shown = 8;
/// A search that fails this deep leaves mostly positions without a value behind, so they are dropped.
constexpr std::size_t hopeless_depth = 100'000;

class Search {
 public:
  Search(Context& context, Memo& memo)
      : context_(context),
        memo_(memo),
        mover_(context.compiler ? context.compiler->mover(memo.game) : nullptr),
        is_misere_(context.module.games[memo.game].is_misere),
        cuts_off_(memo.kind == ValueKind::Outcome && context.rulebook->is_sound(memo.game)) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  ~Search() {
    for (const Frame& frame : frames_) memo_.values[frame.entry] = unknown_value;
    if (frames_.size() < std::max(hopeless_depth, memo_.index.size() / 16)) return;
    memo_.index = TupleIndex(memo_.width);
    memo_.values = {};
  }

  Value run(std::uint32_t root) {
    open(root);
    while (!frames_.empty()) {
      context_.spend(10);
      Frame& frame = frames_.back();
      if (frame.has_losing_option && cuts_off_) {
        close(1);
      } else if (pending_.size() > frame.first_pending) {
        visit(pending_.back());
      } else if (frame.stream) {
        weigh_batch(frame, read_batch(frame.stream));
      } else if (memo_.kind == ValueKind::Grundy) {
        close(least_excluded(frame));
      } else {
        close(frame.has_losing_option || (is_misere_ && !frame.has_option) ? 1 : 0);
      }
    }
    return memo_.values[root];
  }

  std::uint32_t entry_of(Arguments position) {
    const std::uint32_t entry = memo_.index.insert(position, *context_.budget);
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
    context_.budget->require_memory(memo_.index.bytes() + bytes, "the search");
    memo_.values[entry] = open_value;
    Frame& frame = frames_.emplace_back(Frame{pending_.size(), nullptr, entry});
    weigh_batch(frame, start_listing(entry, frame.stream));
    if (memo_.kind == ValueKind::Grundy && pending_.size() == frame.first_pending && !frame.stream) close(mex_.take());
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
    if (value == open_value) refuse_cycle(entry);
    if (value == unknown_value) return open(entry);
    if (value == 0) frames_.back().has_losing_option = true;
    pending_.pop_back();
  }

  /// Puts all options in the batch. False if the code gets stuck.
  bool list_in_words(Arguments position) {
    evaluator::Frame slots;
    if (!load(position, slots.data())) return false;
    coordinates_.clear();
    ends_.clear();
    Machine machine = {context_, most_listed};
    mover_->each_target(slots.data(), machine, [&](const Word* target, std::size_t count) {
      for (std::size_t first = 0; first < count; first += memo_.width) {
        if (!mover_->is_position(target + first, machine)) return true;
      }
      for (std::size_t i = 0; i < count; ++i) coordinates_.emplace_back(target[i]);
      ends_.push_back(static_cast<std::uint32_t>(coordinates_.size()));
      if (ends_.size() > most_listed) machine.give_up();
      return !cuts_off_ || memo_.in_table(target) != 0;
    });
    return !machine.is_stuck;
  }

  /// These two put some options in the batch, and return how many.
  std::size_t start_listing(std::uint32_t entry, std::unique_ptr<OptionStream>& stream) {
    if (mover_ && list_in_words(memo_.index.at(entry))) return ends_.size();
    stream =
        std::make_unique<OptionStream>(context_, memo_.game, memo_.index.at(entry), OptionStream::Order::SmallestFirst);
    ++streams_;
    return read_batch(stream);
  }

  std::size_t read_batch(std::unique_ptr<OptionStream>& stream) {
    coordinates_.clear();
    ends_.clear();
    while (stream && ends_.size() < batch_size) {
      if (std::optional<Play> play = stream->next()) {
        for (Integer& coordinate : play->target) coordinates_.push_back(std::move(coordinate));
        ends_.push_back(static_cast<std::uint32_t>(coordinates_.size()));
      } else {
        stream.reset();
        --streams_;
      }
    }
    return ends_.size();
  }

  /// The value of an option in the batch. Its parts without one become pending.
  Value weigh(std::size_t option) {
    Value total = 0;
    for (std::size_t first = option == 0 ? 0 : ends_[option - 1]; first < ends_[option]; first += memo_.width) {
      const Arguments part = Arguments(coordinates_).subspan(first, memo_.width);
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
  void weigh_batch(Frame& frame, std::size_t options) {
    context_.spend(5 * coordinates_.size());
    mex_.take();
    for (std::size_t option = 0; option < options; ++option) {
      frame.has_option = true;
      const Value value = weigh(option);
      if (value != unknown_value) mex_.add(value);
      if (value == 0) frame.has_losing_option = true;
      if (value == 0 && cuts_off_) return;
    }
    const std::size_t waiting = pending_.size() - frame.first_pending;
    context_.spend(waiting * std::bit_width(waiting) * (5 + 5 * memo_.width));
    std::sort(pending_.begin() + static_cast<std::ptrdiff_t>(frame.first_pending), pending_.end(),
              [&](std::uint32_t a, std::uint32_t b) { return is_smaller(memo_.index.at(b), memo_.index.at(a)); });
  }

  /// Lists the options once more, now that all have values, which spares each open position a set of its own.
  Value least_excluded(Frame& frame) {
    mex_.take();
    for (std::size_t options = start_listing(frame.entry, frame.stream);; options = read_batch(frame.stream)) {
      context_.spend(5 * coordinates_.size());
      for (std::size_t option = 0; option < options; ++option) {
        const Value value = weigh(option);
        if (value == unknown_value) throw InternalFault("the evaluator listed the options of a position in two ways");
        mex_.add(value);
      }
      if (!frame.stream) return mex_.take();
    }
  }

  Values position_of(std::uint32_t entry) const {
    const Arguments position = memo_.index.at(entry);
    return {position.begin(), position.end()};
  }

  Play find_play(std::uint32_t from, std::uint32_t to) {
    OptionStream stream(context_, memo_.game, position_of(from), OptionStream::Order::SmallestFirst);
    while (std::optional<Play> play = stream.next()) {
      const std::vector<Values> parts = play->to_option().parts;
      if (std::ranges::find(parts, position_of(to)) != parts.end()) return std::move(*play);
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
    Budget reporting = context_.budget->aside(unlimited_work);
    const Override with_own_work(context_.budget, &reporting);
    const Game& game = context_.module.games[memo_.game];
    const std::string start = to_string(position_of(cycle[0]));
    Span span;
    std::string moves;
    for (std::size_t i = 0; i < std::min(cycle.size(), moves_shown); ++i) {
      const Option option = find_play(cycle[i], cycle[(i + 1) % cycle.size()]).to_option();
      if (i == 0) span = game.moves[option.move].span;
      moves += fmt::format(", {} to {}", game.moves[option.move].name, describe_target(option));
    }
    if (cycle.size() > moves_shown)
      moves += fmt::format(", and {} more moves back to {}", cycle.size() - moves_shown, start);
    throw RuleFault(
        {.span = span,
         .cause = fmt::format("play in `{}` can go on for ever, in a cycle: from {}{}", game.name, start, moves),
         .mend = "break the cycle with a `where` on the move, or with `ends when`"});
  }

  Context& context_;
  Memo& memo_;
  std::shared_ptr<const Mover> mover_;  // Null in Mode::Plain.
  bool is_misere_;
  bool cuts_off_;
  std::vector<Frame> frames_;
  std::vector<std::uint32_t> pending_;  // Options that await a value, frame after frame; the smallest comes last.
  std::size_t streams_ = 0;
  Values coordinates_;               // The batch: one option after another.
  std::vector<std::uint32_t> ends_;  // Where each of them ends.
  Mex mex_;
};

}  // namespace

Value Memo::in_table(Arguments position) const {
  if (dense.settled == 0) return unknown_value;
  std::array<std::int64_t, limits::variables> small;
  for (std::size_t i = 0; i < width; ++i) small[i] = position[i].is_small() ? position[i].small() : -1;
  return in_table(small.data());
}

Value search(Context& context, Memo& memo, Arguments position) {
  const std::optional<std::uint32_t> known = memo.index.find(position, *context.budget);
  if (known && memo.values[*known] < open_value) return memo.values[*known];
  context.spend(100);
  Search searcher(context, memo);
  return searcher.run(searcher.entry_of(position));
}

void Mex::add_high(Value value) {
  if (high_.size() < value / 64) high_.resize(value / 64);
  high_[value / 64 - 1] |= std::uint64_t{1} << value % 64;
}

Value Mex::take() {
  auto least = static_cast<Value>(std::countr_one(std::exchange(low_, 0)));
  for (std::size_t word = 0; word < high_.size() && least == 64 * (word + 1); ++word)
    least += std::countr_one(high_[word]);
  high_.clear();
  return least;
}

}  // namespace gameproof::evaluator
