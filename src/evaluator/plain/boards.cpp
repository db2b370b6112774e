#include "evaluator/plain/boards.hpp"

#include <algorithm>
#include <bit>

#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t batch_size = 8;
constexpr std::size_t stream_bytes = 2'000;
constexpr std::size_t frame_bytes = 128;

}  // namespace

Boards::Boards(Interpreter& interpreter, GameId game)
    : interpreter_(interpreter),
      game_(game),
      width_(interpreter.module.games[game].variables.size()),
      heap_index_(width_),
      at_end_(value_of(outcome_without_move(interpreter.module.games[game]))) {}

Boards::HeapId Boards::id_of(Arguments position) {
  const HeapId id = heap_index_.insert(position, *interpreter_.budget);
  heaps_.resize(heap_index_.size());
  return id;
}

/// A stream that a limit has stopped cannot go on, so the heap's list then starts again.
void Boards::list_more(HeapId id) {
  Heap heap = std::exchange(heaps_[id], {});
  if (!heap.rest) {
    heap.rest =
        std::make_unique<OptionStream>(interpreter_, game_, heap_index_.at(id), OptionStream::Order::SmallestFirst);
    option_bytes_ += stream_bytes;
  }
  for (std::size_t count = 0; count < batch_size && heap.rest; ++count) {
    if (const std::optional<Play> play = heap.rest->next()) {
      for (std::size_t first = 0; first < play->target.size(); first += width_) {
        heap.parts.push_back(id_of(Arguments(play->target).subspan(first, width_)));
      }
      heap.ends.push_back(static_cast<std::uint32_t>(heap.parts.size()));
      option_bytes_ += 2 * sizeof(HeapId) * (1 + play->target.size() / width_);
    } else {
      heap.rest.reset();
      heap.is_listed = true;
      option_bytes_ -= stream_bytes;
    }
  }
  heaps_[id] = std::move(heap);
  interpreter_.budget->require_memory(bytes(), "the search");
}

bool Boards::has_option(HeapId id, std::size_t option) {
  while (option >= heaps_[id].ends.size() && !heaps_[id].is_listed) list_more(id);
  return option < heaps_[id].ends.size();
}

void Boards::add_heap(Board& board, HeapId id) {
  if (has_option(id, 0)) board.insert(std::ranges::upper_bound(board, id), id);
}

RowTable::Entry Boards::entry_of(RowTable& known, const Board& board) {
  interpreter_.spend(30 + 3 * board.size());
  packed_.resize(board.size() * most_packed_bytes);
  char* end = packed_.data();
  for (const HeapId id : board) end = pack(id, end);
  return known.insert(RowTable::Key::of({packed_.data(), end}), board.empty() ? at_end_ : unknown_value,
                      *interpreter_.budget);
}

/// The frame's option, or the next one that there is. False if none is left.
bool Boards::find_option(Frame& frame, Board& target) {
  const Board& board = frame.board;
  while (frame.place < board.size() && !has_option(board[frame.place], frame.option)) {
    frame.place = std::ranges::upper_bound(board, board[frame.place]) - board.begin();  // Equal heaps play alike.
    frame.option = 0;
  }
  if (frame.place == board.size()) return false;
  target = board;
  target.erase(target.begin() + static_cast<std::ptrdiff_t>(frame.place));
  const Heap& heap = heaps_[board[frame.place]];
  for (std::size_t i = frame.option == 0 ? 0 : heap.ends[frame.option - 1]; i < heap.ends[frame.option]; ++i) {
    add_heap(target, heap.parts[i]);
  }
  return true;
}

Value Boards::solve(RowTable& known, Board root) {
  const bool is_outcome = &known == &outcomes_;
  const RowTable::Entry asked = entry_of(known, root);
  std::vector<Frame> frames;
  std::size_t stack_bytes = 0;
  const auto open = [&](RowTable::Entry entry, Board board) {
    stack_bytes += frame_bytes + sizeof(HeapId) * board.size();
    interpreter_.budget->require_memory(bytes() + stack_bytes, "the search");
    interpreter_.spend(60);
    frames.push_back({entry, std::move(board)});
  };
  const auto close = [&](Value value) {
    known.set_value(frames.back().entry, value);
    stack_bytes -= frame_bytes + sizeof(HeapId) * frames.back().board.size();
    frames.pop_back();
  };
  if (known.value(asked) == unknown_value) open(asked, std::move(root));
  for (Board target; !frames.empty();) {
    if (!find_option(frames.back(), target)) {
      close(static_cast<Value>(frames.back().best.take().value_or(0).small()));
      continue;
    }
    const RowTable::Entry entry = entry_of(known, target);
    const Value value = known.value(entry);
    if (value == unknown_value) {
      open(entry, target);
    } else if (is_outcome && value == 0) {
      close(1);
    } else {
      if (!is_outcome) frames.back().best.add(value, 0);
      ++frames.back().option;
    }
  }
  return known.value(asked);
}

Boards::Board Boards::board_of(Arguments coordinates) {
  const bool is_well_formed = interpreter_.rulebook.is_well_formed(game_);
  Board board;
  for (std::size_t first = 0; first < coordinates.size(); first += width_) {
    const Arguments heap = coordinates.subspan(first, width_);
    // Play on a board ends if it does on each heap. The search for a value in normal play meets all that lies below.
    if (!is_well_formed) search(interpreter_, interpreter_.memo(game_, ValueKind::Grundy), heap);
    const HeapId id = id_of(heap);
    if (has_option(id, 0)) board.push_back(id);
  }
  interpreter_.spend(5 * board.size() * std::bit_width(board.size()));
  std::ranges::sort(board);
  return board;
}

}  // namespace gameproof::evaluator
