#include "evaluator/fast/fill.hpp"

#include <algorithm>
#include <bit>

#include "evaluator/compiled/mover.hpp"
#include "evaluator/plain/moves.hpp"
#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::uint64_t most_cells_per_report = 1 << 12;
constexpr Work work_per_report = work_per_millisecond;
constexpr std::size_t shortest_block = 8;

class Filler {
 public:
  Filler(Compiler& compiler, Memo& memo, const Dense& former)
      : interpreter_(compiler.interpreter()),
        memo_(memo),
        former_(former),
        mover_(compiler.mover(memo.game)),
        machine_{interpreter_},
        cuts_off_(interpreter_.may_cut_off(memo)) {}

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
    bool has_block = size >= shortest_block && former_.at(slots_.data(), memo_.width) == unknown_value;
    if (has_block) {
      mover_->list_block({slots_.data(), row, size}, table, block_, machine_);
      has_block = !std::exchange(machine_.is_stuck, false);
    }
    const Word first = slots_[row];
    const bool is_simple = has_block && is_one_bit(memo_.kind) && mover_->has_no_gaps();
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
    const std::uint64_t without_option = memo_.value_from(0, false);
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
    std::uint64_t seen = 0;
    for (const Column& cells : block_.cells) {
      if (cells[lane] == BlockOptions::none) continue;
      const auto cell = static_cast<std::uint64_t>(cells[lane]);
      if (cell >= memo_.dense.settled) return unknown_value;
      if (!table.is_position(cell)) continue;
      const Value value = table.value(cell);
      if (value >= 64) return unknown_value;
      seen |= std::uint64_t{1} << value;
    }
    return memo_.value_from(static_cast<Value>(std::countr_one(seen)), seen != 0);
  }

  /// Unknown if the cell is no position.
  Value settle() {
    interpreter_.spend(1 + memo_.width);
    if (const Value known = former_.at(slots_.data(), memo_.width); known != unknown_value) return known;
    const bool has_position = mover_->is_position(slots_.data(), machine_);
    if (machine_.is_stuck) return settle_by_search();
    if (!has_position) return unknown_value;
    if (const Value known = value_when_sorted(); known != unknown_value) return known;
    const Value value = value_from_table();
    return value != unknown_value && !machine_.is_stuck ? value : settle_by_search();
  }

  /// Of all the orders of a position, the sorted one has the first cell.
  Value value_when_sorted() {
    if (!memo_.has_exchanges()) return unknown_value;
    interpreter_.spend(2 * memo_.width);
    Frame sorted;
    std::copy_n(slots_.begin(), memo_.width, sorted.begin());
    memo_.sort_exchanged(sorted.data());
    return memo_.in_table(sorted.data());
  }

  Value settle_by_search() {
    const Values position(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(memo_.width));
    if (std::exchange(machine_.is_stuck, false) && !is_position(interpreter_, memo_.game, position))
      return unknown_value;
    return search(interpreter_, memo_, position);
  }

  /// Unknown if the table lacks an option that matters.
  Value value_from_table() {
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
      if (!is_known) {
        is_missing = true;
        return cuts_off_;  // A losing option may still come.
      }
      mex_.add(total);
      return total != 0 || !cuts_off_;
    });
    const bool has_option = !mex_.is_empty();
    const Value mex = mex_.take();
    return is_missing && !(cuts_off_ && mex != 0) ? unknown_value : memo_.value_from(mex, has_option);
  }

  Interpreter& interpreter_;
  Memo& memo_;
  const Dense& former_;
  std::shared_ptr<const Mover> mover_;
  Machine machine_;
  bool cuts_off_;
  Frame slots_ = {};
  Mex mex_;
  BlockOptions block_;
};

}  // namespace

void fill_table(Compiler& compiler, Memo& memo, const Dense& former, std::uint64_t end,
                const std::function<void(double)>& progress) {
  look_for_exchanges(compiler.interpreter(), memo);
  Filler filler(compiler, memo, former);
  const Budget& budget = *compiler.interpreter().budget;
  std::uint64_t cells = progress ? shortest_block : most_cells_per_report;
  while (memo.dense.settled < end) {
    const Work before = budget.spent();
    filler.fill(std::min(end, memo.dense.settled + cells));
    if (!progress) continue;
    progress(static_cast<double>(memo.dense.settled) / static_cast<double>(end));
    const bool is_slow = budget.spent() - before > work_per_report;
    cells = std::clamp<std::uint64_t>(is_slow ? cells / 2 : 2 * cells, shortest_block, most_cells_per_report);
  }
}

std::uint64_t copy_settled(const Dense& dense, std::uint64_t first, Table& table) {
  const std::uint64_t end = std::min(dense.settled, table.cells());
  for (std::uint64_t cell = first; cell < end; ++cell) {
    if (const Value value = dense.in_cell(cell); value != unknown_value) table.set(cell, value);
  }
  return end;
}

}  // namespace gameproof::evaluator
