#include "evaluator/fast/relaxation.hpp"

#include <fmt/core.h>

#include <cstring>
#include <set>

#include "core/trace.hpp"
#include "evaluator/fast/recurrences.hpp"
#include "evaluator/fast/steps.hpp"

namespace gameproof::evaluator {
namespace {

/// Play that zigzags would take a sweep for each turn. After this many visits for each cell, search does better.
constexpr std::uint64_t most_visits = 48;
constexpr std::uint64_t blocks_per_report = 256;
constexpr std::size_t longest_run = 2'048;

/// Which blocks need another visit.
class Agenda {
 public:
  explicit Agenda(const Grid& grid) : grid_(grid), blocks_(grid.blocks()) {}

  bool is_due(std::uint64_t number) const {
    const State& state = blocks_[number];
    if (!state.is_visited) return true;
    return state.is_open && (has_changed(before_, number) || has_changed(now_, number));
  }
  /// The block's cells agree with their options, which lie within `reach`.
  void note_visit(std::uint64_t number, CellRange reach, bool is_changed, bool is_open) {
    blocks_[number] = {reach, true, is_open};
    if (is_changed) now_.insert(now_.end(), grid_.block(number).first);
  }
  /// False if the sweep changed nothing.
  bool end_sweep() {
    before_ = std::exchange(now_, {});
    return !before_.empty();
  }

  static constexpr std::size_t block_bytes = 120;

 private:
  struct State {
    CellRange reach;
    bool is_visited = false;
    bool is_open = false;
  };

  bool has_changed(const std::set<std::uint64_t>& changed, std::uint64_t number) const {
    const CellRange reach = blocks_[number].reach;
    const std::uint64_t block_cells = grid_.block(0).lanes * grid_.layers();
    auto other = changed.lower_bound(reach.low - std::min(reach.low, block_cells - 1));
    if (other != changed.end() && *other == grid_.block(number).first) ++other;
    return other != changed.end() && *other <= reach.high;
  }

  const Grid& grid_;
  std::vector<State> blocks_;
  std::set<std::uint64_t> before_;  // The first cells of the blocks that the last sweep changed, and this one.
  std::set<std::uint64_t> now_;
};

/// Takes a table's values in the order of its cells.
class TableWriter {
 public:
  explicit TableWriter(RelaxedTable& result) : result_(result), are_numbers_(is_optimum(result.table.kind())) {}

  void add(Word value) {
    if (!NumberCodes::is_short(value)) [[unlikely]] {
      flush();
      return result_.table.set_integer(first_++, value);
    }
    run_[size_++] = are_numbers_ ? NumberCodes::short_code(value) : static_cast<Value>(value);
    if (size_ == run_.size()) flush();
  }
  void skip(bool is_open) {
    flush();
    if (is_open) {
      result_.open.resize(result_.table.cells() / 64 + 1);
      set_bit(result_.open.data(), first_);
    }
    ++first_;
  }
  void flush() {
    if (size_ > 0) result_.table.set_run(first_, std::span(run_).first(size_));
    first_ += std::exchange(size_, 0);
  }

 private:
  RelaxedTable& result_;
  bool are_numbers_;
  std::uint64_t first_ = 0;
  std::size_t size_ = 0;
  std::array<Value, longest_run> run_;
};

/// What the sweeps of one table share, whatever their recurrence.
struct Job {
  Interpreter& interpreter;
  const TableRequest& request;
  const Grid& grid;
  const Mover& mover;
  StepLister& lister;
  bool cuts_off;
  RelaxedTable& result;
};

template <typename Tally>
class Relaxation {
 public:
  explicit Relaxation(const Job& job) : job_(job), grid_(job.grid), machine_{job.interpreter} {
    const std::size_t bytes = grid_.cells() * sizeof(Cell);
    job.interpreter.budget->require_memory(job.result.table.bytes() + bytes + grid_.blocks() * Agenda::block_bytes,
                                           "the table");
    memory_ = ZeroedMemory(bytes);
  }

  void run() { write(sweep()); }

 private:
  using Cell = typename Tally::Cell;
  struct Pass {
    bool is_changed = false;
    bool is_open = false;  // Some cell is not final.
  };

  /// True if the cells are stable.
  bool sweep() {
    Agenda agenda(grid_);
    for (std::size_t round = 0;; ++round) {
      const bool is_forward = round % 2 == 0;
      job_.interpreter.spend(4 * grid_.blocks());
      for (std::uint64_t done = 0; done < grid_.blocks(); ++done) {
        const std::uint64_t number = is_forward ? done : grid_.blocks() - 1 - done;
        if (agenda.is_due(number)) visit(number, is_forward, agenda);
        if (round > 0 && visits_ > most_visits * grid_.cells()) return false;
        if (round == 0 && job_.request.progress && done % blocks_per_report == 0) {
          job_.request.progress(static_cast<double>(done) / static_cast<double>(grid_.blocks()));
        }
      }
      visits_ += grid_.blocks();
      if (!agenda.end_sweep()) return true;
    }
  }

  /// Goes back and forth over a block until it is stable.
  void visit(std::uint64_t number, bool is_forward, Agenda& agenda) {
    const GridBlock block = grid_.block(number);
    reach_ = {};
    const bool is_listed = job_.lister.list(block, reach_);
    if (is_listed && job_.lister.is_interior() && is_blank(reach_))
      return agenda.note_visit(number, reach_, false, true);
    bool is_changed = false;
    for (;; is_forward = !is_forward) {
      const Pass pass = is_listed ? pass_by_steps(block, is_forward) : pass_by_cells(block, is_forward);
      visits_ += block.lanes * grid_.layers();
      is_changed = is_changed || pass.is_changed;
      if (!pass.is_changed || !pass.is_open) return agenda.note_visit(number, reach_, is_changed, pass.is_open);
    }
  }

  /// Whether no end has been heard of in these cells, so that they have nothing to pass on. A wide range is not read.
  bool is_blank(CellRange range) const {
    if (range.high - range.low > 4 * Grid::most_lanes * grid_.layers() || cells()[range.low] != 0) return false;
    job_.interpreter.spend((range.high - range.low) / 8);
    // Each is like the next.
    return std::memcmp(cells() + range.low, cells() + range.low + 1, (range.high - range.low) * sizeof(Cell)) == 0;
  }

  [[gnu::always_inline]] static void update(Cell& cell, Cell fresh, Pass& pass) {
    pass.is_changed |= cell != fresh;
    pass.is_open |= !Tally::is_final(fresh);
    cell = fresh;
  }

  [[gnu::noinline]] Pass pass_by_steps(const GridBlock& block, bool is_forward) {
    const std::span<const StepLister::Layer> layers = job_.lister.layers();
    job_.interpreter.spend(block.lanes * layers.size() * (3 + 2 * layers[0].ways.size()));
    Pass pass;
    for (std::size_t done = 0; done < block.lanes; ++done) {
      const std::size_t lane = is_forward ? done : block.lanes - 1 - done;
      Cell* cell = cells() + block.first + lane * layers.size();
      for (const StepLister::Layer& layer : layers) {
        if (!Tally::is_final(*cell)) update(*cell, from_steps(cell, layer, lane), pass);
        ++cell;
      }
    }
    return pass;
  }

  [[gnu::always_inline]] Cell from_steps(const Cell* cell, const StepLister::Layer& layer, std::size_t lane) {
    Tally tally(job_.cuts_off);
    for (const StepLister::Steps& way : layer.ways) {
      const Word step = way.steps[lane];
      if (step == StepLister::no_move) continue;
      // To stop early would save less than the branch costs.
      tally.add(step == StepLister::outside ? Tally::unknown : cell[step], Tally::uses_gains ? way.gains[lane] : 0);
    }
    if (tally.has_option()) [[likely]]
      return tally.cell();
    return layer.is_position[lane] != 0 ? at_end(cell - cells()) : Tally::no_position;
  }

  [[gnu::noinline]] Cell at_end(std::uint64_t cell) {
    job_.interpreter.spend(10 * grid_.width());
    grid_.read_position(cell, slots_.data());
    return unless_stuck(Tally::at_end(job_.mover.final_outcome(slots_.data(), machine_)));
  }

  Cell unless_stuck(Cell cell) {
    machine_.is_too_deep = false;
    return std::exchange(machine_.is_stuck, false) ? Tally::unknown : cell;
  }

  Pass pass_by_cells(const GridBlock& block, bool is_forward) {
    const std::size_t size = block.lanes * grid_.layers();
    job_.interpreter.spend(size);
    Pass pass;
    for (std::size_t done = 0; done < size; ++done) {
      const std::uint64_t cell = block.first + (is_forward ? done : size - 1 - done);
      if (!Tally::is_final(cells()[cell])) update(cells()[cell], unless_stuck(from_rules(cell)), pass);
    }
    return pass;
  }

  Cell from_rules(std::uint64_t cell) {
    const Mover& mover = job_.mover;
    job_.interpreter.spend(6 * grid_.width());
    grid_.read_position(cell, slots_.data());
    if (!mover.is_position(slots_.data(), machine_)) return Tally::no_position;
    Tally tally(job_.cuts_off);
    mover.each_target(slots_.data(), machine_, [&](const Word* target, std::size_t count) {
      if (!mover.is_position(target, machine_)) return true;
      const std::uint64_t option = grid_.cell_of(target);
      if (option == grid_.cells()) return tally.add(Tally::unknown, 0);
      reach_.add(option);
      return tally.add(cells()[option], target[count]);
    });
    if (machine_.is_stuck) return Tally::unknown;
    return tally.has_option() ? tally.cell() : Tally::at_end(mover.final_outcome(slots_.data(), machine_));
  }

  void write(bool is_stable) {
    const Table& table = job_.result.table;
    const std::size_t row = grid_.width() - 1;
    const std::uint64_t length = grid_.last(row) + 1;
    const std::uint64_t stride = grid_.stride(row);
    job_.interpreter.spend(3 * table.cells());
    TableWriter writer(job_.result);
    slots_ = {};
    for (std::uint64_t first = 0; first < table.cells(); first += length) {
      const Cell* const start = cells() + grid_.cell_of(slots_.data());
      for (std::uint64_t place = 0; place < length; ++place) {
        const Cell cell = start[place * stride];
        const std::optional<Word> value = cell == Tally::no_position ? std::nullopt : Tally::result(cell, is_stable);
        if (value) [[likely]] {
          writer.add(*value);
        } else {
          writer.skip(cell != Tally::no_position);
        }
      }
      for (std::size_t axis = row; axis-- > 0 && static_cast<std::uint64_t>(++slots_[axis]) > grid_.last(axis);) {
        slots_[axis] = 0;
      }
    }
    writer.flush();
  }

  Cell* cells() const { return memory_.as<Cell>(); }

  const Job& job_;
  const Grid& grid_;
  Machine machine_;
  ZeroedMemory memory_;
  Frame slots_ = {};
  CellRange reach_;  // Of the block in hand.
  std::uint64_t visits_ = 0;
};

/// Starts again with wider cells whenever a value needs them.
template <ValueKind Kind, typename Cell = std::uint16_t>
void relax_numbers(const Job& job) {
  try {
    Relaxation<Negamax<Kind, Cell>>(job).run();
  } catch (const TooNarrow&) {
    if constexpr (sizeof(Cell) == 2) relax_numbers<Kind, std::uint32_t>(job);
    if constexpr (sizeof(Cell) == 4) relax_numbers<Kind, std::uint64_t>(job);
  }
}

void relax(const Job& job, const Memo& memo) {
  if (memo.is_endless) return Relaxation<OutcomeBounds>(job).run();
  switch (memo.kind) {
    case ValueKind::Outcome: return Relaxation<Negamax<ValueKind::Outcome, std::uint8_t>>(job).run();
    case ValueKind::Shortest: return relax_numbers<ValueKind::Shortest>(job);
    case ValueKind::Longest: return relax_numbers<ValueKind::Longest>(job);
    case ValueKind::Remoteness: return relax_numbers<ValueKind::Remoteness>(job);
    case ValueKind::Score: return relax_numbers<ValueKind::Score>(job);
    case ValueKind::Grundy: break;
  }
  throw InternalFault("Grundy values were asked of a relaxed table");
}

}  // namespace

RelaxedTable relax_table(Compiler& compiler, const Memo& memo, const TableRequest& request) {
  GAMEPROOF_REQUIRE(!memo.is_endless || is_one_bit(memo.kind));
  Interpreter& interpreter = compiler.interpreter();
  TraceStep step(*interpreter.budget, "relax the table block by block");
  RelaxedTable result = {Table(request, *interpreter.budget)};
  const Grid grid(request.last);
  const std::shared_ptr<const Mover> mover = compiler.mover(memo.game);
  StepLister lister(compiler, memo.game, grid);
  relax({interpreter, request, grid, *mover, lister, interpreter.may_cut_off(memo), result}, memo);
  if (const std::optional<std::size_t> move = lister.move_with_many_ways()) {
    step.set_result(
        fmt::format("options are listed cell by cell: move `{}`: its parameters have too many values to be "
                    "written out; bound them by small constants",
                    interpreter.module.games[memo.game].moves[*move].name));
  }
  return result;
}

}  // namespace gameproof::evaluator
