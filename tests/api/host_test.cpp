// The library as a guest: whatever its host has done to the process, it proves, and it leaves the host as it was.
// Each test runs in a forked copy of this program.
#include <gmp.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <thread>

#include "gameproof/gameproof.hpp"

namespace gameproof {
namespace {

/// Automata cannot express the square, so only Z3 proves this.
bool proves_with_z3() {
  const FileReport report =
      check_text("lemma squares(a, b) where a < b: a * a < b * b", {.timeout = 600, .effort = 0.1});
  std::cerr << report.claims.at(0).text;
  return report.passed();
}

void expect_in_a_copy(bool (*holds)(), const char* output = "") {
  EXPECT_EXIT(_exit(holds() ? 0 : 1), ::testing::ExitedWithCode(0), output);
}

/// As a hardened system does.
bool forbid_memory_files() {
  std::array<sock_filter, 4> rules = {{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_memfd_create, 0, 1),
                                       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
                                       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter = {rules.size(), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

TEST(Host, IsNeverForked) {
  expect_in_a_copy([] {
    pthread_atfork([] { _exit(2); }, nullptr, nullptr);
    return proves_with_z3();
  });
}

TEST(Host, IsLeftWithNoChildAndNoDescriptor) {
  expect_in_a_copy([] {
    const auto descriptors = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
    const auto before = descriptors();
    return proves_with_z3() && waitpid(-1, nullptr, WNOHANG) < 0 && descriptors() == before;
  });
}

TEST(Host, MayIgnoreChildrenBlockSignalsAndCloseItsStreams) {
  expect_in_a_copy([] {
    std::signal(SIGCHLD, SIG_IGN);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
    return proves_with_z3();
  });
}

TEST(Host, MayCheckOnManyThreadsWhereMemoryFilesAreForbidden) {
  expect_in_a_copy([] {
    if (!forbid_memory_files()) return false;
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([] {
        if (!proves_with_z3()) _exit(2);
      });
    }
    return true;
  });
}

TEST(Host, IsToldWhyTheSolverCannotStart) {
  expect_in_a_copy([] { return forbid_memory_files() && setenv("TMPDIR", "/dev/null", 1) == 0 && !proves_with_z3(); },
                   "could not start from memory .Permission denied.*TMPDIR");
}

std::size_t hosts_allocations = 0;

void* hosts_allocate(std::size_t size) {
  ++hosts_allocations;
  return std::malloc(size);
}

TEST(Host, KeepsItsOwnAllocatorForGmp) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, in which gameproof has not yet used GMP.
  expect_in_a_copy([] {
    mp_set_memory_functions(hosts_allocate, nullptr, nullptr);
    const bool has_passed = check_text("lemma large: 3 ^ 500 > 2 ^ 500").passed();
    void* (*allocate)(std::size_t) = nullptr;
    mp_get_memory_functions(&allocate, nullptr, nullptr);
    return has_passed && allocate == hosts_allocate && hosts_allocations > 0;
  });
}

}  // namespace
}  // namespace gameproof
