#include "evaluator/plain/misere_sums.hpp"

#include <algorithm>
#include <bit>

#include "evaluator/plain/search.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t batch_size = 8;
constexpr std::size_t stream_bytes = 2'000;
constexpr std::size_t frame_bytes = 128;

}  // namespace

MisereSums::MisereSums(Interpreter& interpreter, GameId game)
    : interpreter_(interpreter),
      game_(game),
      width_(interpreter.module.games[game].variables.size()),
      heap_index_(width_) {}

MisereSums::HeapId MisereSums::id_of(Arguments position) {
  const HeapId id = heap_index_.insert(position, *interpreter_.budget);
  heaps_.resize(heap_index_.size());
  return id;
}

/// A stream that a limit has stopped cannot go on, so the heap's list then starts again.
void MisereSums::list_more(HeapId id) {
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
  interpreter_.budget->require_memory(heap_index_.bytes() + option_bytes_ + boards_.bytes(), "the search");
}

bool MisereSums::has_option(HeapId id, std::size_t option) {
  while (option >= heaps_[id].ends.size() && !heaps_[id].is_listed) list_more(id);
  return option < heaps_[id].ends.size();
}

void MisereSums::add_heap(Board& board, HeapId id) {
  if (has_option(id, 0)) board.insert(std::ranges::upper_bound(board, id), id);
}

RowTable::Entry MisereSums::entry_of(const Board& board) {
  interpreter_.spend(30 + 3 * board.size());
  packed_.resize(board.size() * most_packed_bytes);
  char* end = packed_.data();
  for (const HeapId id : board) end = pack(id, end);
  return boards_.insert(RowTable::Key::of({packed_.data(), end}), board.empty() ? 1 : unknown_value,
                        *interpreter_.budget);
}

/// The frame's option, or the next one that there is. False if none is left.
bool MisereSums::find_option(Frame& frame, Board& target) {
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

bool MisereSums::solve(Board root) {
  const RowTable::Entry asked = entry_of(root);
  std::vector<Frame> frames;
  std::size_t stack_bytes = 0;
  const auto open = [&](RowTable::Entry entry, Board board) {
    stack_bytes += frame_bytes + sizeof(HeapId) * board.size();
    interpreter_.budget->require_memory(boards_.bytes() + option_bytes_ + stack_bytes, "the search");
    interpreter_.spend(60);
    frames.push_back({entry, std::move(board)});
  };
  const auto close = [&](Value value) {
    boards_.set_value(frames.back().entry, value);
    stack_bytes -= frame_bytes + sizeof(HeapId) * frames.back().board.size();
    frames.pop_back();
  };
  if (boards_.value(asked) == unknown_value) open(asked, std::move(root));
  for (Board target; !frames.empty();) {
    if (!find_option(frames.back(), target)) {
      close(0);
      continue;
    }
    const RowTable::Entry entry = entry_of(target);
    const Value value = boards_.value(entry);
    if (value == unknown_value) {
      open(entry, target);
    } else if (value == 0) {
      close(1);
    } else {
      ++frames.back().option;
    }
  }
  return boards_.value(asked) != 0;
}

bool MisereSums::wins(Arguments coordinates) {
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
  return solve(std::move(board));
}

}  // namespace gameproof::evaluator
