//===- CpuStream.cpp - An in-order queue on the CPU -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CpuStream.h"
#include <algorithm>
#include <cstring>
#include <new>

using namespace scythe::runtime;
using namespace scythe::runtime::cpu;

namespace {

/// Copies and fills are shared between threads in pieces of this size.
constexpr std::size_t PieceBytes = std::size_t(64) << 10;

/// A copy, or a fill if there is no source.
struct Transfer {
  char *To;
  const char *From;
  std::size_t Bytes;
  std::uint32_t Pattern;

  void run(ThreadPool &Pool) const {
    Pool.parallelFor((Bytes - 1) / PieceBytes + 1, [&](std::uint64_t First,
                                                       std::uint64_t Last) {
      const std::size_t Begin = First * PieceBytes;
      const std::size_t Size = std::min(Last * PieceBytes, Bytes) - Begin;
      if (From)
        std::memmove(To + Begin, From + Begin, Size);
      else
        fillBytes(To + Begin, Size);
    });
  }

  void fillBytes(char *Start, std::size_t Size) const {
    if (Pattern == (Pattern & 0xff) * 0x01010101) {
      std::memset(Start, int(Pattern & 0xff), Size);
      return;
    }
    const std::uint32_t Word = Pattern;
    for (; Size >= sizeof(Word); Size -= sizeof(Word), Start += sizeof(Word))
      std::memcpy(Start, &Word, sizeof(Word));
    std::memcpy(Start, &Word, Size);
  }
};

/// Outlives a marker that is destroyed while it is pending.
using Timestamp = std::shared_ptr<std::uint64_t>;

struct Prerequisite {
  Sequence *Other;
  std::uint64_t Count;
};

struct alignas(64) Command {
  enum { RunKernel, RunTransfer, ReadClock, WaitForOther } Kind;
  /// The kernel object is on the heap if this is not zero.
  std::uint32_t HeapAlignment;
  void *Object;
  union {
    KernelLaunch Launch;
    Transfer Move;
    Timestamp *Time;
    Prerequisite After;
  };
  alignas(64) unsigned char SmallObject[320];
};

class CpuStream final : public Stream, Sequence {
public:
  CpuStream(ThreadPool &Pool, cpu_abi::InstructionSet Host)
      : Pool(Pool), Host(Host) {}
  ~CpuStream() override {
    finish();
    Pool.forget(*this);
  }

  void launch(Kernel &Code, const Launch &Work) override {
    Command &Slot = reserve();
    Slot.Kind = Command::RunKernel;
    Slot.Launch.prepare(static_cast<CpuKernel &>(Code), Work, Host);
    const std::uint32_t Size = Code.Entry->__object_size;
    const std::uint32_t Alignment = Code.Entry->__object_align;
    const bool Fits =
        Size <= sizeof(Slot.SmallObject) && Alignment <= alignof(Command);
    Slot.HeapAlignment = Fits ? 0 : Alignment;
    Slot.Object = Fits ? Slot.SmallObject
                       : operator new(Size, std::align_val_t(Alignment));
    std::memcpy(Slot.Object, Work.Object, Size);
    submit();
  }

  void copy(void *To, const void *From, std::size_t Bytes) override {
    transfer(
        {static_cast<char *>(To), static_cast<const char *>(From), Bytes, 0});
  }

  void fill(void *To, const void *Pattern, std::size_t PatternBytes,
            std::size_t Count) override {
    std::uint32_t Word = 0;
    for (std::size_t At = 0; At < sizeof(Word); At += PatternBytes)
      std::memcpy(reinterpret_cast<char *>(&Word) + At, Pattern, PatternBytes);
    transfer({static_cast<char *>(To), nullptr, PatternBytes * Count, Word});
  }

  std::unique_ptr<Marker> mark(bool Timed) override {
    Timestamp Time;
    if (Timed) {
      Time = std::make_shared<std::uint64_t>();
      Command &Slot = reserve();
      Slot.Kind = Command::ReadClock;
      Slot.Time = new Timestamp(Time);
      submit();
    }
    return std::make_unique<Position>(*this, std::move(Time));
  }

  void waitFor(Marker &Earlier) override {
    if (Earlier.reached())
      return;
    Command &Slot = reserve();
    Slot.Kind = Command::WaitForOther;
    Slot.After = static_cast<Position &>(Earlier).prerequisite();
    submit();
  }

  void finish() override { Pool.complete(*this, Submitted); }
  bool isIdle() override { return Completed == Submitted; }

private:
  class Position final : public Marker {
  public:
    Position(CpuStream &Owner, Timestamp Time)
        : Owner(Owner), Count(Owner.Submitted), Time(std::move(Time)) {}
    bool reached() override { return Owner.Completed >= Count; }
    void wait() override { Owner.Pool.complete(Owner, Count); }
    std::uint64_t nanoseconds() override { return *Time; }
    Prerequisite prerequisite() const { return {&Owner, Count}; }

  private:
    CpuStream &Owner;
    const std::uint64_t Count;
    const Timestamp Time;
  };

  void transfer(const Transfer &Move) {
    if (Move.Bytes <= PieceBytes && isIdle())
      return Move.run(Pool);
    Command &Slot = reserve();
    Slot.Kind = Command::RunTransfer;
    Slot.Move = Move;
    submit();
  }

  Command &reserve() {
    const std::uint64_t Number = Submitted.load(std::memory_order_relaxed);
    if (Number == FreeUntil) {
      if (Number >= Capacity)
        Pool.complete(*this, Number - Capacity / 2);
      FreeUntil = Completed + Capacity;
    }
    return Ring[Number % Capacity];
  }

  void submit() {
    ++Submitted;
    Pool.schedule(*this);
  }

  bool run(std::uint64_t Number) override {
    const Command &Slot = Ring[Number % Capacity];
    switch (Slot.Kind) {
    case Command::RunKernel:
      Slot.Launch.run(Pool, Slot.Object);
      if (Slot.HeapAlignment != 0)
        operator delete(Slot.Object, std::align_val_t(Slot.HeapAlignment));
      break;
    case Command::RunTransfer:
      Slot.Move.run(Pool);
      break;
    case Command::ReadClock:
      **Slot.Time = std::chrono::nanoseconds(
                        std::chrono::steady_clock::now().time_since_epoch())
                        .count();
      delete Slot.Time;
      break;
    case Command::WaitForOther:
      return Pool.holdUntil(*this, *Slot.After.Other, Slot.After.Count);
    }
    return true;
  }

  static constexpr std::uint64_t Capacity = 256;
  ThreadPool &Pool;
  const cpu_abi::InstructionSet Host;
  /// Commands with lower numbers are known to have a free slot.
  alignas(64) std::uint64_t FreeUntil = 0;
  Command Ring[Capacity];
};

} // namespace

std::unique_ptr<Stream>
scythe::runtime::cpu::createCpuStream(ThreadPool &Pool,
                                      cpu_abi::InstructionSet Host) {
  return std::make_unique<CpuStream>(Pool, Host);
}
