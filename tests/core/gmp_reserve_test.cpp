// Large numbers at the very end of memory: each operation gives its result or std::bad_alloc, and never aborts.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <thread>

#include "core/integer.hpp"

namespace gameproof {
namespace {

/// Caps the address space at its present size, and takes all that malloc still has.
void use_up_memory() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * static_cast<rlim_t>(sysconf(_SC_PAGESIZE));
  const rlimit cap = {bytes, bytes};
  setrlimit(RLIMIT_AS, &cap);
  static void* volatile taken = nullptr;
  for (const std::size_t size : {4096, 16}) {
    do {
      taken = std::malloc(size);
    } while (taken != nullptr);
  }
}

void expect_bad_alloc_at_last(const std::function<Integer()>& operation) {
  const auto run = [&] {
    std::vector<Integer> results = {operation()};
    results.reserve(1'000'000);
    alarm(120);
    use_up_memory();
    try {
      while (results.size() < results.capacity()) results.push_back(operation());
    } catch (const std::bad_alloc&) {
      _exit(results.back() == results.front() ? 0 : 1);
    }
  };
  EXPECT_EXIT(run(), ::testing::ExitedWithCode(0), "");
}

TEST(GmpReserve, NoOperationAbortsWithoutMemory) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer cannot run under a cap on the address space";
#endif
  // These are made on another thread, so that each operation has only the reserve that it asks for itself.
  Integer a;
  Integer b;
  Integer product;  // Close to the largest number allowed.
  std::string digits;
  std::thread([&] {
    a = power(3, 1'300'000);
    b = power(7, 700'000);
    product = a * b;
    digits = b.to_string();
  }).join();
  expect_bad_alloc_at_last([&] { return power(2, 64) + 1; });
  expect_bad_alloc_at_last([&] { return a + b; });
  expect_bad_alloc_at_last([&] { return a * b; });
  expect_bad_alloc_at_last([&] { return floor_divide(product, b); });
  expect_bad_alloc_at_last([&] { return power(3, 2'600'000); });
  expect_bad_alloc_at_last([&] { return power_remainder(3, power(5, 20), power(7, 30'000)); });
  expect_bad_alloc_at_last([&] { return isqrt(product); });
  expect_bad_alloc_at_last([&] { return *Integer::parse(digits); });
  expect_bad_alloc_at_last([&] { return b + b.to_string().size(); });
}

}  // namespace
}  // namespace gameproof
