// Small blocks come from the heap, and large ones straight from the system, which zeroes a page at its first use.
#include "evaluator/tables/pages.hpp"

#include <sys/mman.h>

#include <cstdlib>

#include "core/budget.hpp"

namespace gameproof::evaluator::tables {
namespace {

constexpr std::size_t smallest_mapping = std::size_t{1} << 20;

}  // namespace

Pages::Pages(std::size_t bytes) {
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

void Pages::expect_dense_use() const {
#ifdef MADV_HUGEPAGE
  if (const std::size_t bytes = start_.get_deleter().mapped_bytes; bytes != 0)
    madvise(start_.get(), bytes, MADV_HUGEPAGE);
#endif
}

void Pages::Release::operator()(void* start) const {
  if (mapped_bytes == 0) {
    std::free(start);
  } else {
    munmap(start, mapped_bytes);
  }
}

}  // namespace gameproof::evaluator::tables
