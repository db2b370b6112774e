// GMP's allocation functions may neither fail nor throw: an operation that is left halfway can hold dangling pointers.
// So each thread keeps an emergency reserve of address space. When malloc fails, the reserve is given back, and the
// operation finishes in the room that this frees. The next operation then finds no room for a new reserve, and throws.
#include "core/gmp_reserve.hpp"

#include <gmp.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <new>
#include <thread>

// GMP's own allocation functions: malloc and realloc, which abort on failure. It exports them, but declares them in no
// installed header.
extern "C" void* __gmp_default_allocate(std::size_t size);
extern "C" void* __gmp_default_reallocate(void* block, std::size_t old_size, std::size_t size);

namespace gameproof {
namespace {

/// An operation's result and scratch space together, as a multiple of its size.
constexpr std::size_t peak_factor = 16;
/// malloc asks the system for more than it is asked for.
constexpr std::size_t least_reserve = std::size_t{1} << 20;
/// Another thread may take the freed room first. It then fails too, and frees what it holds.
constexpr int milliseconds_to_wait_for_room = 2000;

/// Never touched, so it takes no real memory. It has no destructor, and can be read at any time.
struct Reserve {
  void* start = nullptr;
  std::size_t size = 0;
  bool was_ever_held = false;
};
thread_local Reserve reserve;

void release_reserve() {
  if (reserve.size > 0) munmap(reserve.start, reserve.size);
  reserve.size = 0;
}

struct ReleaseAtThreadEnd {
  ~ReleaseAtThreadEnd() { release_reserve(); }
};

/// Null if even the reserve does not help.
void* reallocate_with_reserve(void* block, std::size_t size) {
  release_reserve();
  for (int waited = 0; reserve.was_ever_held && waited < milliseconds_to_wait_for_room; ++waited) {
    if (void* moved = std::realloc(block, size)) return moved;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return nullptr;
}

void* allocate(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) block = reallocate_with_reserve(nullptr, size);
  return block != nullptr ? block : __gmp_default_allocate(size);
}

void* reallocate(void* block, std::size_t old_size, std::size_t size) {
  void* moved = std::realloc(block, size);
  if (moved == nullptr) moved = reallocate_with_reserve(block, size);
  return moved != nullptr ? moved : __gmp_default_reallocate(block, old_size, size);
}

/// These functions are interchangeable with GMP's own, so a host's numbers are not affected. A host that has set its
/// own keeps them, and with them the decision of what a failure means.
void install_allocators() {
  void* (*current_allocate)(std::size_t) = nullptr;
  void* (*current_reallocate)(void*, std::size_t, std::size_t) = nullptr;
  void (*current_free)(void*, std::size_t) = nullptr;
  mp_get_memory_functions(&current_allocate, &current_reallocate, &current_free);
  if (current_allocate != __gmp_default_allocate || current_reallocate != __gmp_default_reallocate) return;
  mp_set_memory_functions(allocate, reallocate, current_free);
}

void renew_reserve(std::size_t size) {
  static std::once_flag installed;
  std::call_once(installed, install_allocators);
  thread_local const ReleaseAtThreadEnd release;
  release_reserve();
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  reserve = {.start = start, .size = size, .was_ever_held = true};
}

}  // namespace

void reserve_for_gmp(std::size_t bytes) {
  const std::size_t needed = std::max(least_reserve, peak_factor * bytes);
  if (reserve.size < needed) renew_reserve(std::bit_ceil(needed));
}

}  // namespace gameproof
