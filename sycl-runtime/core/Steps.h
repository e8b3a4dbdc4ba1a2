//===- Steps.h - What a command asks of a device ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Steps hold addresses, not buffers: the scheduler keeps memory alive and in
/// place until the commands that use it are complete.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STEPS_H
#define SCYTHE_SYCL_RUNTIME_CORE_STEPS_H

#include "Workspace.h"
#include <list>
#include <memory_resource>
#include <variant>

namespace scythe::runtime {

/// Aligned bytes. They start in a command group's arena on the stack, and a
/// copy is on the heap.
class Bytes {
public:
  Bytes(std::size_t Size, std::size_t Alignment,
        std::pmr::memory_resource &From)
      : From(&From), Size(Size), Alignment(Alignment),
        Data(static_cast<unsigned char *>(From.allocate(Size, Alignment))) {}
  Bytes(const Bytes &Other)
      : Bytes(Other.Size, Other.Alignment, *std::pmr::new_delete_resource()) {
    std::memcpy(Data, Other.Data, Size);
  }
  Bytes(Bytes &&Other) noexcept
      : From(Other.From), Size(Other.Size), Alignment(Other.Alignment),
        Data(std::exchange(Other.Data, nullptr)) {}
  Bytes &operator=(const Bytes &) = delete;
  ~Bytes() {
    if (Data)
      From->deallocate(Data, Size, Alignment);
  }

  unsigned char *data() const { return Data; }
  std::size_t size() const { return Size; }

private:
  std::pmr::memory_resource *From;
  std::size_t Size, Alignment;
  unsigned char *Data;
};

/// Planes of rows of bytes.
struct Region {
  static Region contiguous(const void *Start, std::size_t Size) {
    return {static_cast<char *>(const_cast<void *>(Start)), Size};
  }
  /// \p Start is the first element of the window.
  static Region of(char *Start, const __scythe_window &Box);

  std::size_t rowCount() const { return Rows * Planes; }
  std::size_t size() const { return RowBytes * rowCount(); }
  /// From the first byte to the last, of a region that is not empty.
  std::size_t extent() const {
    return (Planes - 1) * PlanePitch + (Rows - 1) * RowPitch + RowBytes;
  }
  char *row(std::size_t Index) const {
    return Start + Index / Rows * PlanePitch + Index % Rows * RowPitch;
  }

  char *Start;
  std::size_t RowBytes;
  std::size_t Rows = 1, RowPitch = 0, Planes = 1, PlanePitch = 0;
};

/// A pointer in a kernel object that leads into the Workspace of the launch.
struct WorkspaceSite {
  std::uint32_t At;
  bool IsCounter;
  /// Into the scratch memory.
  std::size_t Offset;
};

struct KernelStep {
  KernelStep(const LoadedKernel &Code, std::pmr::memory_resource &Arena)
      : Code(&Code), Object(Code.Id.Entry.__object_size,
                            Code.Id.Entry.__object_align, Arena),
        Sites(&Arena), Constants(&Arena) {}

  const LoadedKernel *Code;
  /// Only the range, the local bytes and the device globals.
  Launch Details;
  /// Each launch writes to the sites, so the launches of a step do not overlap.
  Bytes Object;
  std::pmr::vector<WorkspaceSite> Sites;
  std::size_t ScratchBytes = 0;
  /// The values of specialization constants, which end the scratch memory.
  std::pmr::vector<Word> Constants;
};

/// Copies all of \c From, which is not empty.
struct CopyStep {
  /// The host's side of a buffer is known to be ordinary memory.
  enum Purpose { Explicit, BufferToDevice, BufferToHost };

  Region To, From;
  Purpose Why = Explicit;
};

/// Each row of \c To is a whole number of patterns, and not empty.
struct FillStep {
  Region To;
  Bytes Pattern;
};

struct PrefetchStep {
  const void *Start;
  std::size_t Size;
};

/// Gives the stream work that the program has made with the driver.
struct NativeStep {
  std::string Name;
  std::function<void(Stream &)> Enqueue;
};

struct GraphPlan;
struct GraphStep {
  std::shared_ptr<const GraphPlan> Plan;
};

using Step = std::variant<KernelStep, CopyStep, FillStep, PrefetchStep,
                          NativeStep, GraphStep>;

/// A native graph, and the memory that its launches use.
struct CapturedGraph {
  explicit CapturedGraph(DeviceImpl &Device) : Faults(Device) {}

  FaultLog Faults;
  std::list<Workspace> Spaces;
  std::shared_ptr<NativeGraph> Code;
};

/// The part of a command graph that a device can run without the host.
struct GraphPlan {
  /// In an order that the graph allows.
  std::vector<Step> Steps;
  /// Launched in their place, if it is not null.
  std::shared_ptr<CapturedGraph> Captured;
};

// Inline, since the cost of a direct launch is mostly instruction-cache misses.

inline Kernel &chooseForm(const LoadedKernel &Loaded, const Launch &Details,
                          Array<Word> Constants = {}) {
  return Loaded.Forms ? Loaded.Forms->choose(Details, Constants) : *Loaded.Code;
}

inline void launchKernel(const LoadedKernel &Loaded, Kernel &Form,
                         Launch &Details, Stream &On, FaultLog &Faults) {
  if (!(Loaded.Code->Compiled->Flags & image::MayFault))
    return On.launch(Form, Details);
  Details.Faults = Faults.recordFor(Loaded, On);
  On.launch(Form, Details);
  Faults.fetch(On);
}

/// A GraphStep must have been captured.
void enqueue(const Step &Work, Stream &On, Workspace &Space);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STEPS_H
