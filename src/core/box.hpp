// What an Integer points to when it is no machine word. Only integer.cpp and list.cpp know this.
#pragma once

#include <atomic>
#include <span>

#include "core/integer.hpp"

namespace gameproof {

struct Integer::Box {
  explicit Box(bool of_list) : is_list(of_list) {}

  mutable std::atomic<std::size_t> owners = 1;
  bool is_list;
};

struct ListBox : Integer::Box {
  ListBox() : Box(true) {}

  std::span<const Integer> members;  // All of `own`, or a part of what `whole` owns.
  Values own;
  Integer whole;
};

}  // namespace gameproof
