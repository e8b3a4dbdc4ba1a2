//===- AsyncErrors.cpp - Errors that wait for a handler -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "AsyncErrors.h"
#include <cstdio>

namespace scythe::runtime {

AsyncErrors::~AsyncErrors() {
  if (HasDeviceFailed)
    exitWith(Pending.back());
}

void AsyncErrors::add(Failure Problem) {
  const std::lock_guard Guard(Lock);
  Pending.push_back(std::move(Problem));
}

void AsyncErrors::addDeviceFailure(Failure Problem) {
  if (!Handler)
    exitWith(Problem);
  const std::lock_guard Guard(Lock);
  Pending.push_back(std::move(Problem));
  HasDeviceFailed = true;
}

void AsyncErrors::deliver() {
  std::vector<Failure> Taken;
  {
    const std::lock_guard Guard(Lock);
    Taken.swap(Pending);
    HasDeviceFailed = false;
  }
  if (Taken.empty())
    return;
  if (!Handler) {
    for (const Failure &Problem : Taken)
      printError(Problem);
    std::fputs("note: give the queue an async_handler to handle such errors\n",
               stderr);
    std::terminate();
  }
  std::vector<Object *> Errors;
  Errors.reserve(Taken.size());
  for (const Failure &Problem : Taken)
    Errors.push_back(Problem.Cause.get());
  const __scythe_objects List{Errors.data(), Errors.size()};
  (*Handler)(&List);
}

void AsyncErrors::follow(const std::shared_ptr<AsyncErrors> &Earlier) {
  const std::lock_guard Guard(Lock);
  Followed.insert(Earlier);
  if (Followed.size() < NextSweep)
    return;
  // Locking an entry could leave this thread to destroy a user's handler.
  for (auto Each = Followed.begin(); Each != Followed.end();)
    Each = Each->expired() ? Followed.erase(Each) : std::next(Each);
  NextSweep = 2 * Followed.size() + 1;
}

void AsyncErrors::deliverWithFollowed() {
  std::vector<std::shared_ptr<AsyncErrors>> Found;
  std::set<const AsyncErrors *> Seen;
  const auto AddFollowedBy = [&](AsyncErrors &Later) {
    const std::lock_guard Guard(Later.Lock);
    for (const std::weak_ptr<AsyncErrors> &Each : Later.Followed)
      if (std::shared_ptr<AsyncErrors> Earlier = Each.lock();
          Earlier && Seen.insert(Earlier.get()).second)
        Found.push_back(std::move(Earlier));
  };
  AddFollowedBy(*this);
  for (std::size_t Next = 0; Next != Found.size();)
    AddFollowedBy(*Found[Next++]);
  for (const std::shared_ptr<AsyncErrors> &Earlier : Found)
    Earlier->deliver();
  deliver();
}

} // namespace scythe::runtime
