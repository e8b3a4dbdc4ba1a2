//===- image_format.h - The device image format -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The container that holds the code of one source file for one
/// target. The compiler writes it and the runtime reads it. Numbers are little-
/// endian, and an offset counts from the start of its image.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_IMAGE_FORMAT_H
#define __SCYTHE_IMAGE_FORMAT_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace scythe::image {

inline constexpr char Magic[8] = {'S', 'C', 'Y', 'T', 'H', 'E', 'I', 'M'};
inline constexpr std::uint32_t Version = 6;
/// Holds every image of a program. Zero bytes may lie between images.
inline constexpr char SectionName[] = ".scythe.images";
/// An image's address and its size are multiples of this.
inline constexpr std::size_t Alignment = 16;

enum class Target : std::uint32_t { SPIRV, NVPTX, AMDGCN, NativeCPU };

/// The architectures of further SPIR-V images, with other forms of some
/// kernels. These are those that a CPU driver may miscompile, plainer and
/// slower.
inline constexpr char CPUDriverArch[] = "cpu";
/// These use instructions that all of Intel's GPUs have.
inline constexpr char IntelGPUArch[] = "intel-gpu";
/// These are NotForMesa in the first image.
inline constexpr char MesaArch[] = "mesa";

/// How a SPIR-V kernel finds its ids. It is the module's only specialization
/// constant, which the runtime sets.
enum class IdKind : std::uint32_t {
  /// A CPU driver's vectoriser wants to see its own.
  FromDriver,
  /// Worked out in 64 bits, since some GPU drivers' have 32.
  Wide,
  /// Only for a launch without an offset, whose ids fit in an int.
  Narrow
};

/// \c Count elements. A NUL follows text and code, and is not counted.
struct Span {
  std::uint32_t Offset, Count;
};

/// Every version starts with these fields up to and including \c Checksum.
struct Header {
  char Magic[8];
  std::uint32_t Version;
  std::uint32_t Size;     ///< Of the whole image.
  std::uint64_t Checksum; ///< checksum() of all that follows this field.
  Target Kind;
  /// The SPIR-V or PTX version as major * 10 + minor, or the version of an AMD
  /// code object. See also NeedsSPIRV13.
  std::uint32_t CodeVersion;
  Span Arch;    ///< Text such as "sm_90" or CPUDriverArch; it may be empty.
  Span Kernels; ///< Of Kernel, sorted by key.
  Span Faults;  ///< Of Fault, for all the kernels.
  /// Of u64: the digests of the device globals that kernels may use.
  Span DeviceGlobals;
  Span Code; ///< Bytes, aligned as the image is. A cubin may follow PTX.
  /// Bytes that only scythe-specialize reads: the kernels that have a \c Cost.
  Span IR;
};

/// What the runtime passes as one argument of an entry point. Dimension 0 is
/// the fastest.
enum class Source : std::uint32_t {
  Param,         ///< Entry \c Index of the integration header's table.
  Object,        ///< The address of the whole kernel object in device memory.
  GlobalSize,    ///< u64: the range the user gave, in dimension \c Index.
  GlobalOffset,  ///< u64: the offset the user gave.
  GroupCount,    ///< u64: over all the launches that a range was cut into.
  GroupOffset,   ///< u64: the first group of this launch.
  LocalMemory,   ///< The block that holds the local accessors.
  LocalBytes,    ///< u64: the size of that block.
  FaultRecord,   ///< The address of a FaultRecord.
  DeviceGlobals, ///< A table with the address of each Header::DeviceGlobals.
  GroupSize      ///< u64: only as an Input, since the device knows it.
};

struct Argument {
  Source From;
  std::uint32_t Index;
};

/// A value of a launch that can be compiled into a kernel.
struct Input {
  /// For Source::Object, \c Index is an offset into the kernel object.
  Argument Where;
  /// The size of an integer, or zero for a pointer.
  std::uint32_t Bytes;
};
inline constexpr std::size_t MaxInputs = 64;
/// Follows the key in a second form of a kernel, for launches in which each
/// pointer among its inputs starts an allocation of its own.
inline constexpr char UnaliasedSuffix[] = "_unaliased";

enum KernelFlag : std::uint32_t {
  UsesFP16 = 1,
  UsesFP64 = 2,
  UsesAtomic64 = 4,
  UsesSubGroups = 8,
  UsesPrintf = 16,
  /// GPUs only: the plain range may be run by ItemsPerThread times fewer
  /// threads, along dimension 1 if it has one.
  RunsSeveralItems = 32,
  /// The kernel needs a FaultRecord.
  MayFault = 64,
  /// Only for CPUDriverArch: the drivers that need this form.
  ForPoCL = 128,
  ForIntelCPU = 256,
  /// Its sub-groups are not the driver's. They talk through ExchangeBytes for
  /// each work-item, at the next multiple of that after the local accessors.
  EmulatesSubGroups = 512,
  /// The kernel needs the table of device globals.
  UsesDeviceGlobals = 1024,
  /// A hierarchical kernel with real work-items. Any other has one in a group.
  HasWorkItems = 2048,
  /// Such a kernel gives each parallel_for_work_item a logical range.
  TakesAnyGroupSize = 4096,
  /// Specialization constants can be compiled in.
  ReadsConstants = 8192,
  /// Such a kernel calls math functions whose last bits depend on its width.
  HasInexactMath = 16384,
  /// NVIDIA only: it may spin until a kernel that is launched later has run.
  MayWait = 32768,
  /// SPIR-V only: its module is of version 1.3, for the sub-group functions.
  NeedsSPIRV13 = 1 << 16,
  /// SPIR-V only: division and square roots need not be correctly rounded.
  HasFastMath = 1 << 17,
  /// SPIR-V only: Mesa would refuse or miscompile this form.
  NotForMesa = 1 << 18
};
inline constexpr std::uint32_t ExchangeBytes = 16;

inline constexpr std::uint32_t ItemsPerThread = 4;

/// What a kernel's attributes ask for. Each image has its own, since libraries
/// choose them by the macros of the target.
struct Requirements {
  std::uint64_t Aspects; ///< Bit N is the sycl::aspect of value N.
  /// Fastest dimension first. All are zero if the kernel requires none.
  std::array<std::uint32_t, 3> GroupSize;
  std::uint32_t SubGroupSize;
};

struct Kernel {
  Requirements Required;
  Span Key;       ///< Text: the header's key, and the entry point's symbol.
  Span Arguments; ///< Of Argument. A parameter that is absent was dropped.
  std::uint32_t Flags;
  std::uint32_t StaticLocalBytes;
  /// Native CPU only: the kernel's first slot in the table of entry points.
  std::uint32_t CpuEntry;
  /// Native CPU and SPIR-V only: the working memory that one work-item needs.
  std::uint32_t PrivateBytesPerItem;
  /// The part of the image's code that holds the kernel. SPIR-V comes as
  /// several modules back to back, so that a driver builds only those that are
  /// launched.
  Span Code;
  Span Inputs; ///< Of Input.
  /// A guess at the instructions that a work-item runs. Zero if the kernel
  /// cannot be specialised.
  std::uint64_t Cost;
};

/// A place where a kernel can fail, or a call that leads to one. Text that the
/// debug level leaves out is empty.
struct Fault {
  Span What;  ///< Text. "{0}" and "{1}" stand for the record's values if any.
  Span Trace; ///< Text: a line for each frame that was inlined here.
  std::uint32_t ValueCount;
  std::uint32_t DebugLevel; ///< 0, 1 or 2.
};

/// The calls that a fault has returned through, from the innermost on.
struct FaultCallers {
  static constexpr std::uint32_t Capacity = 63;
  std::uint32_t Count; ///< Past the capacity, each call replaces the last.
  std::uint32_t Calls[Capacity]; ///< Indices into the image's faults.
};

/// Zeroed by the host. The work-item that turns \c Claimed from 0 to 1 fills
/// in the rest.
struct FaultRecord {
  std::uint32_t Claimed;
  std::uint32_t Fault;     ///< An index into the image's faults.
  std::uint64_t KernelTag; ///< checksum() of the kernel's key.
  std::uint64_t GlobalId[3];
  std::uint64_t Values[2];
  FaultCallers Callers; ///< Only at debug level 2.
};

/// 64-bit FNV-1a.
inline std::uint64_t checksum(const void *Data, std::size_t Size) {
  const auto *Bytes = static_cast<const unsigned char *>(Data);
  std::uint64_t Hash = 0xcbf29ce484222325;
  for (std::size_t I = 0; I < Size; ++I)
    Hash = (Hash ^ Bytes[I]) * 0x100000001b3;
  return Hash;
}

} // namespace scythe::image

#endif // __SCYTHE_IMAGE_FORMAT_H
