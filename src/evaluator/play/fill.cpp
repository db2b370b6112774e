// The general way to a table: cell after cell, each from the cells of its options.
#include <bit>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/play/dense.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/search.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::uint64_t cells_per_report = 1 << 12;
constexpr std::size_t shortest_block = 8;

class Filler {
 public:
  Filler(Context& context, Memo& memo)
      : context_(context),
        memo_(memo),
        mover_(context.compiler->mover(memo.game)),
        machine_{context},
        is_misere_(context.module.games[memo.game].is_misere),
        cuts_off_(memo.kind == ValueKind::Outcome && context.rulebook->is_sound(memo.game)) {}

  void fill(std::uint64_t end) {
    Table& table = *memo_.dense.table;
    std::uint64_t& cell = memo_.dense.settled;
    const std::uint64_t* last = table.last().data();
    for (std::size_t i = 0; i < memo_.width; ++i)
      slots_[i] = static_cast<Word>(cell / table.strides()[i] % (last[i] + 1));
    const std::size_t row = memo_.width - 1;
    while (cell < end) {
      const std::uint64_t left_in_row = last[row] + 1 - static_cast<std::uint64_t>(slots_[row]);
      fill_run(std::min({end - cell, left_in_row, std::uint64_t{Column().size()}}));
      for (std::size_t i = row; i > 0 && static_cast<std::uint64_t>(slots_[i]) > last[i]; --i) {
        slots_[i] = 0;
        ++slots_[i - 1];
      }
    }
  }

 private:
  /// Neighbouring cells of one row. Their options are worked out together, where the moves allow it.
  void fill_run(std::size_t size) {
    Table& table = *memo_.dense.table;
    const std::size_t row = memo_.width - 1;
    bool has_block = size >= shortest_block && memo_.former.at(slots_.data(), memo_.width) == unknown_value;
    if (has_block) {
      mover_->list_block({slots_.data(), row, size}, table, block_, machine_);
      has_block = !std::exchange(machine_.is_stuck, false);
    }
    const Word first = slots_[row];
    const bool is_simple = has_block && memo_.kind == ValueKind::Outcome && mover_->has_no_gaps();
    for (std::size_t i = is_simple ? settle_outcomes(size) : 0; i < size; ++i, ++memo_.dense.settled) {
      if (has_block && block_.is_position[i] == 0) continue;
      Value value = has_block ? value_from_block(i) : unknown_value;
      if (value == unknown_value) {
        slots_[row] = first + static_cast<Word>(i);
        value = settle();
      }
      if (value != unknown_value) table.set(memo_.dense.settled, value);
    }
    slots_[row] = first + static_cast<Word>(size);
  }

  /// The commonest case, straight on the table's bits. Stops before a cell with an option that the table lacks, and
  /// returns how many it has settled.
  [[gnu::noinline]] std::size_t settle_outcomes(std::size_t size) {
    std::uint64_t* const losing = memo_.dense.table->losing_words();
    const std::uint64_t first = memo_.dense.settled;
    const std::span<const Column> ways = block_.cells;
    const std::uint64_t without_option = is_misere_ ? 1 : 0;
    std::size_t lane = 0;
    for (; lane < size; ++lane) {
      const std::uint64_t own = first + lane;
      std::uint64_t wins = 0;  // In the lowest bit.
      std::uint64_t wins_as_it_is = without_option;
      for (const Column& cells : ways) {
        const auto cell = static_cast<std::uint64_t>(cells[lane]);
        if (cell < own) [[likely]] {
          wins |= losing[cell / 64] >> cell % 64;
          wins_as_it_is = 0;
        } else if (cells[lane] != BlockOptions::none) {
          return claim_cells(lane);
        }
      }
      losing[own / 64] |= (~(wins | wins_as_it_is) & 1) << own % 64;
    }
    return claim_cells(lane);
  }

  std::size_t claim_cells(std::size_t count) {
    if (count > 0) memo_.dense.table->add_positions(memo_.dense.settled, memo_.dense.settled + count);
    memo_.dense.settled += count;
    return count;
  }

  /// Unknown if the table lacks an option, or a value is too large for one word of bits.
  Value value_from_block(std::size_t lane) const {
    const Table& table = *memo_.dense.table;
    const bool is_grundy = memo_.kind == ValueKind::Grundy;
    std::uint64_t seen = 0;
    for (const Column& cells : block_.cells) {
      if (cells[lane] == BlockOptions::none) continue;
      const auto cell = static_cast<std::uint64_t>(cells[lane]);
      if (cell >= memo_.dense.settled) return unknown_value;
      if (!table.is_position(cell)) continue;
      const Value value = is_grundy ? table.grundy(cell) : static_cast<Value>(!table.loses(cell));
      if (value >= 64) return unknown_value;
      seen |= std::uint64_t{1} << value;
    }
    if (is_grundy) return static_cast<Value>(std::countr_one(seen));
    return static_cast<Value>(seen & 1) | static_cast<Value>(is_misere_ && seen == 0);
  }

  /// Unknown if the cell is no position.
  Value settle() {
    context_.spend(1 + memo_.width);
    Value value = memo_.former.at(slots_.data(), memo_.width);
    if (value != unknown_value) return value;
    if (mover_->is_position(slots_.data(), machine_) && !machine_.is_stuck) {
      value = memo_.kind == ValueKind::Grundy ? grundy_from_table() : outcome_from_table();
      if (value != unknown_value && !machine_.is_stuck) return value;
    } else if (!machine_.is_stuck) {
      return unknown_value;
    }
    return settle_by_search();
  }

  Value settle_by_search() {
    const Values position(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(memo_.width));
    if (std::exchange(machine_.is_stuck, false) && !is_position(context_, memo_.game, position)) return unknown_value;
    return search(context_, memo_, position);
  }

  /// These two are unknown if the table lacks an option that matters.
  Value outcome_from_table() {
    bool has_option = false;
    bool has_losing_option = false;
    bool is_missing = false;
    mover_->each_target(slots_.data(), machine_, [&](const Word* target, std::size_t) {
      const Value value = memo_.in_table(target);
      if (value == unknown_value) {
        is_missing = is_missing || mover_->is_position(target, machine_);
        return cuts_off_ || !is_missing;
      }
      has_option = true;
      has_losing_option |= value == 0;
      return !(has_losing_option && cuts_off_);
    });
    if (is_missing && !(has_losing_option && cuts_off_)) return unknown_value;
    return static_cast<Value>(has_losing_option || (is_misere_ && !has_option));
  }

  Value grundy_from_table() {
    bool is_missing = false;
    mover_->each_target(slots_.data(), machine_, [&](const Word* target, std::size_t count) {
      Value total = 0;
      bool is_known = true;
      for (std::size_t first = 0; first < count; first += memo_.width) {
        const Value value = memo_.in_table(target + first);
        if (value == unknown_value && !mover_->is_position(target + first, machine_)) return true;
        is_known = is_known && value != unknown_value;
        total ^= value;
      }
      if (is_known) mex_.add(total);
      is_missing = !is_known;
      return is_known;
    });
    const Value least = mex_.take();
    return is_missing ? unknown_value : least;
  }

  Context& context_;
  Memo& memo_;
  std::shared_ptr<const Mover> mover_;
  Machine machine_;
  bool is_misere_;
  bool cuts_off_;
  Frame slots_ = {};
  Mex mex_;
  BlockOptions block_;
};

}  // namespace

void fill_table(Context& context, Memo& memo, std::uint64_t end, const std::function<void(double)>& progress) {
  Filler filler(context, memo);
  while (memo.dense.settled < end) {
    filler.fill(std::min(end, memo.dense.settled + cells_per_report));
    if (progress) progress(static_cast<double>(memo.dense.settled) / static_cast<double>(end));
  }
}

}  // namespace gameproof::evaluator
