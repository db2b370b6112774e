// The general way to a table: cell after cell, each from the cells of its options.
#include "evaluator/compiled/compiler.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/play/dense.hpp"
#include "evaluator/play/options.hpp"
#include "evaluator/play/search.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::uint64_t cells_per_report = 1 << 12;

class Filler {
 public:
  Filler(Context& context, Memo& memo)
      : context_(context),
        memo_(memo),
        mover_(context.compiler->mover(memo.game)),
        machine_{context},
        is_misere_(context.module.games[memo.game].is_misere),
        cuts_off_(memo.kind == TableKind::Outcomes && context.rulebook->is_sound(memo.game)) {}

  void fill(std::uint64_t end) {
    Table& table = *memo_.dense.table;
    std::uint64_t& cell = memo_.dense.settled;
    const std::uint64_t* last = table.last().data();
    for (std::size_t i = 0; i < memo_.width; ++i)
      slots_[i] = static_cast<Word>(cell / table.strides()[i] % (last[i] + 1));
    for (; cell < end; ++cell) {
      const Value value = settle();
      if (value != unknown_value) table.set(cell, value);
      std::size_t i = memo_.width - 1;
      for (; i > 0 && static_cast<std::uint64_t>(slots_[i]) == last[i]; --i) slots_[i] = 0;
      ++slots_[i];
    }
  }

 private:
  /// Unknown if the cell is no position.
  Value settle() {
    context_.spend(1 + memo_.width);
    Value value = memo_.former.at(slots_.data(), memo_.width);
    if (value != unknown_value) return value;
    if (mover_->is_position(slots_.data(), machine_) && !machine_.is_stuck) {
      value = memo_.kind == TableKind::Grundy ? grundy_from_table() : outcome_from_table();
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
