//===- Buffer.cpp - The end of a buffer -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Buffer.h"

namespace scythe::runtime {

pthread_mutex_t *BufferImpl::mutex() const {
  if (!Options.has(PropertyId::__use_mutex))
    return nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a property's value is words.
  return reinterpret_cast<pthread_mutex_t *>(
      Options.Values->find(PropertyId::__use_mutex).Words[1]);
}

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
                 Writer = std::move(FinalData), Mutex = mutex()](auto &&) {
    if (!WritesBack)
      return;
    if (Mutex)
      pthread_mutex_lock(Mutex);
    const void *Data = Memory->addressAt(nullptr) + Offset;
    if (Writer)
      (*Writer)(Data);
    else if (Data != UserMemory)
      std::memcpy(UserMemory, Data, Memory->Size);
    if (Mutex)
      pthread_mutex_unlock(Mutex);
  };
  try {
    if (WritesBack)
      Memory->addressAt(nullptr);
    if (!MustWait || isRetiringHostTask())
      accessLater(Use, std::move(Finish));
    else
      Finish(HostAccess(Use));
  } catch (...) {
    exitWith(Failure::current());
  }
}

std::size_t offsetOf(const Accessor &Core) {
  return reinterpret_cast<std::uintptr_t>(Core.__data) -
         reinterpret_cast<std::uintptr_t>(bufferOf(Core).Memory->hostAddress());
}

Access accessOf(const Accessor &Core) {
  constexpr Word Discarding = Accessor::__no_init | Accessor::__covers_buffer;
  return bufferOf(Core).access(Core.__identity & Accessor::__writes,
                               (Core.__identity & Discarding) == Discarding);
}

std::size_t byteSizeOf(const __scythe_window &Box) {
  std::size_t Size = Box.__element_size;
  for (int D = 0; D < Box.__dims; ++D)
    if (__builtin_mul_overflow(Size, Box.__range[D], &Size))
      Size = SIZE_MAX;
  return Size;
}

void narrow(Access &Use, const Accessor &Core, const Region &Span) {
  Use.DataBegin = Use.DataEnd = Use.Begin;
  if (Span.size() == 0)
    return;
  Use.DataBegin = offsetOf(Core);
  Use.DataEnd = Use.DataBegin + Span.extent();
  Use.Discards =
      (Core.__identity & Accessor::__no_init) && Span.rowCount() == 1;
}

unsigned long newAccessorIdentity() {
  static std::atomic<unsigned long> Next = Accessor::__serial_step;
  return Next.fetch_add(Accessor::__serial_step, std::memory_order_relaxed);
}

} // namespace scythe::runtime
