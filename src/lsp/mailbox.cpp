#include "lsp/mailbox.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace gameproof::lsp {

Mailbox::Mailbox() : bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (bell_ < 0) throw std::system_error(errno, std::generic_category());
}

Mailbox::~Mailbox() { close(bell_); }

void Mailbox::post(Task task) {
  const std::lock_guard lock(mutex_);
  tasks_.push_back(std::move(task));
  eventfd_write(bell_, 1);
}

void Mailbox::deliver() {
  std::vector<Task> due;
  {
    const std::lock_guard lock(mutex_);
    eventfd_t rings = 0;
    eventfd_read(bell_, &rings);
    due.swap(tasks_);
  }
  for (const Task& task : due) task();
}

bool Mailbox::wait(int input, std::chrono::milliseconds longest) const {
  std::array sources = {pollfd{input, POLLIN, 0}, pollfd{bell_, POLLIN, 0}};
  return poll(sources.data(), sources.size(), static_cast<int>(longest.count())) > 0 && sources[0].revents != 0;
}

}  // namespace gameproof::lsp
