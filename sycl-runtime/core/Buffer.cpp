//===- Buffer.cpp - What a sycl::buffer stands for ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Buffer.h"

namespace scythe::runtime {

using Core = __scythe::__accessor_core;

BufferImpl::~BufferImpl() {
  if (!Memory || (Parent && !FinalData))
    return;
  void *UserMemory = HasFinalData ? nullptr : Memory->writableUserMemory();
  const bool WritesBack =
      (UserMemory || FinalData) &&
      (When == WriteBack::Always ||
       (When == WriteBack::IfWritten && Memory->WasWritten));
  const bool MustWait = WritesBack || !Memory->isSelfContained();
  const Access Use = access(/*Writes=*/true, /*Discards=*/!WritesBack);

  auto Finish = [Memory = Memory, Offset = Offset, UserMemory, WritesBack,
                 Writer = std::move(FinalData),
                 Mutex = static_cast<std::mutex *>(Options.__mutex)](auto &&) {
    if (!WritesBack)
      return;
    std::unique_lock<std::mutex> Guard;
    if (Mutex)
      Guard = std::unique_lock(*Mutex);
    const void *Data = Memory->addressAt(nullptr) + Offset;
    if (Writer)
      Writer(Data);
    else if (Data != UserMemory)
      std::memcpy(UserMemory, Data, Memory->Size);
  };
  try {
    if (!MustWait || isRetiringHostTask())
      accessLater(Use, HostWork(std::move(Finish)));
    else
      Finish(HostAccess(Use));
  } catch (...) {
    exitWith(std::current_exception());
  }
}

Access accessOf(const Core &Accessor) {
  constexpr auto Discarding = Core::__no_init | Core::__covers_buffer;
  return bufferOf(Accessor).access(Accessor.__identity & Core::__writes,
                                   (Accessor.__identity & Discarding) ==
                                       Discarding);
}

unsigned long newAccessorIdentity() {
  static std::atomic<unsigned long> Next = Core::__serial_step;
  return Next.fetch_add(Core::__serial_step, std::memory_order_relaxed);
}

} // namespace scythe::runtime
