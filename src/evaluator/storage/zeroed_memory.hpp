// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace gameproof::evaluator {

class ZeroedMemory {
 public:
  ZeroedMemory() = default;
  /// Throws LimitReached if the system has no room.
  explicit ZeroedMemory(std::size_t bytes);

  template <typename Item>
  Item* as() const {
    return static_cast<Item*>(start_.get());
  }
  bool is_empty() const { return start_ == nullptr; }
  /// Has the system provide the pages now, from the last to the first, and leaves their contents alone.
  /// Another thread can so take over the page faults of one that fills them from the first.
  void provide_backwards(const std::function<bool()>& is_wanted) const;

 private:
  struct Release {
    std::size_t mapped_bytes;  // 0 for memory from the heap.
    void operator()(void* start) const;
  };
  std::unique_ptr<void, Release> start_{nullptr, Release{0}};
};

}  // namespace gameproof::evaluator
