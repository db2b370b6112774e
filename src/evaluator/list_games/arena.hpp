// Lists for compiled code. Their members lie on one stack of words, and a list's value is one word that says where.
// So a slice costs nothing, and nothing is allocated. The word 0, which stuck code goes on with, is the empty list.
#pragma once

#include <span>
#include <vector>

#include "evaluator/compiled/code.hpp"

namespace gameproof::evaluator {

class Arena {
 public:
  static Word length(Word list) { return list & 0xFFFF'FFFF; }
  static Word slice(Word list, Word first, Word length) { return ((list >> 32) + first) << 32 | length; }

  std::span<Word> members(Word list) { return {words_.data() + (list >> 32), static_cast<std::size_t>(length(list))}; }

  /// A new list, whose members are yet to be set. Gets stuck if there is no room.
  Word make(Word length, Machine& machine) {
    if (length > capacity - top_) return machine.give_up();
    top_ += length;
    return (top_ - length) << 32 | length;
  }
  /// Going back to a mark drops all the lists that were made since.
  Word mark() const { return top_; }
  void go_back(Word mark) { top_ = mark; }

 private:
  static constexpr Word capacity = 1 << 12;

  std::vector<Word> words_ = std::vector<Word>(capacity);
  Word top_ = 0;
};

}  // namespace gameproof::evaluator
