// Small blocks come from the heap, and large ones straight from the system, which zeroes a page at its first use.
// Huge pages are not asked for: in a virtual machine that hands free memory back, they can cost seven times as much.
#include "evaluator/storage/zeroed_memory.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "core/budget.hpp"

namespace gameproof::evaluator {
namespace {

constexpr std::size_t smallest_mapping = std::size_t{1} << 20;

}  // namespace

ZeroedMemory::ZeroedMemory(std::size_t bytes) {
  if (bytes < smallest_mapping) {
    start_.reset(std::calloc(bytes + 1, 1));
  } else if (void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             start != MAP_FAILED) {
    start_ = {start, Release{bytes}};
  }
  if (is_empty()) {
    throw LimitReached(Limit::Memory,
                       "the system refused " + describe_bytes(static_cast<double>(bytes)) + " of memory");
  }
}

void ZeroedMemory::provide_backwards([[maybe_unused]] const std::function<bool()>& is_wanted) const {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t step = std::size_t{2} << 20;
  for (std::size_t steps = start_.get_deleter().mapped_bytes / step; steps-- > 0 && is_wanted();) {
    if (madvise(as<char>() + steps * step, step, MADV_POPULATE_WRITE) != 0) return;
  }
#endif
}

void ZeroedMemory::Release::operator()(void* start) const {
  if (mapped_bytes == 0) {
    std::free(start);
  } else {
    munmap(start, mapped_bytes);
  }
}

}  // namespace gameproof::evaluator
