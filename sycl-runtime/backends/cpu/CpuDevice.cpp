//===- CpuDevice.cpp - The native CPU device ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Describes the host processor, allocates its memory and finds kernels in an
/// image's entry table.
//===----------------------------------------------------------------------===//

#include "CpuStream.h"
#include "KernelLibrary.h"
#include <algorithm>
#include <cpuid.h>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

using namespace scythe::runtime;
using namespace scythe::runtime::cpu;
using scythe::cpu::InstructionSet;

static std::array<unsigned, 4> cpuid(unsigned Leaf) {
  std::array<unsigned, 4> Words = {};
  __get_cpuid(Leaf, &Words[0], &Words[1], &Words[2], &Words[3]);
  return Words;
}

static std::string processorName() {
  char Text[49] = {};
  for (std::size_t Part = 0; Part < 3; ++Part)
    std::memcpy(Text + 16 * Part, cpuid(0x80000002 + Part).data(), 16);
  std::string Name = Text + std::strspn(Text, " ");
  Name.erase(Name.find_last_not_of(' ') + 1);
  return Name.empty() ? "x86-64 processor" : Name;
}

static InstructionSet supportedInstructions() {
  __builtin_cpu_init();
  // Every processor that has these has the rest of its x86-64 level.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2"))
    return InstructionSet::Baseline;
  return __builtin_cpu_supports("avx512vl") &&
                 __builtin_cpu_supports("avx512bw") &&
                 __builtin_cpu_supports("avx512dq")
             ? InstructionSet::AVX512
             : InstructionSet::AVX2;
}

static constexpr const char *InstructionSetNames[] = {"baseline", "avx2",
                                                      "avx512"};

static InstructionSet allowedInstructions() {
  const char *Limit = std::getenv("SCYTHE_CPU_ISA");
  if (!Limit || !*Limit)
    return InstructionSet::AVX512;
  for (unsigned Set = 0; Set < std::size(InstructionSetNames); ++Set)
    if (std::strcmp(Limit, InstructionSetNames[Set]) == 0)
      return InstructionSet(Set);
  throw Error(Error::Runtime, std::string("SCYTHE_CPU_ISA is '") + Limit +
                                  "'; set it to baseline, avx2 or avx512");
}

/// So that a program that insists on a GPU can be debugged without one.
static bool shouldPoseAsGPU() {
  const char *Given = std::getenv("SCYTHE_CPU_AS_GPU");
  const std::string Value = Given ? Given : "";
  if (!Value.empty() && Value != "0" && Value != "1")
    throw Error(Error::Runtime,
                "SCYTHE_CPU_AS_GPU is '" + Value + "'; set it to 1 or 0");
  return Value == "1";
}

static unsigned usableCores() {
  cpu_set_t Cores;
  if (sched_getaffinity(0, sizeof(Cores), &Cores) == 0)
    return CPU_COUNT(&Cores);
  return std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
}

namespace {

class CpuProgram final : public Program {
public:
  explicit CpuProgram(const void *const *Entries) : Entries(Entries) {}

  std::unique_ptr<Kernel>
  createKernel(const KernelEntry &,
               const scythe::image::Kernel &Compiled) override {
    auto Created = std::make_unique<CpuKernel>();
    Created->Code =
        static_cast<const scythe::cpu::Kernel *>(Entries[Compiled.CpuEntry]);
    Created->SubGroupSize = Created->Code->SubGroupSize;
    Created->PrivateBytes = Compiled.PrivateBytesPerItem;
    return Created;
  }

private:
  const void *const *Entries;
};

class CpuDevice final : public Device {
public:
  explicit CpuDevice(DeviceKind Kind)
      : Pool(usableCores()),
        Instructions(std::min(supportedInstructions(), allowedInstructions())) {
    const auto Vendor = cpuid(0);
    const unsigned VendorText[] = {Vendor[1], Vendor[3], Vendor[2]};
    Info.Kind = Kind;
    Info.RunsOnHost = true;
    Info.Name = processorName();
    Info.Vendor.assign(reinterpret_cast<const char *>(VendorText),
                       sizeof(VendorText));
    Info.VendorId = Info.Vendor == "GenuineIntel"   ? 0x8086
                    : Info.Vendor == "AuthenticAMD" ? 0x1022
                                                    : 0;
    Info.Version = InstructionSetNames[unsigned(Instructions)];
    Info.DriverVersion = Info.PlatformVersion = SCYTHE_VERSION;
    Info.PlatformName = Kind == DeviceKind::CPU ? "Scythe native CPU"
                                                : "Scythe native CPU as a GPU";
    Info.PlatformVendor = "Scythe";
    Info.TargetName = "native_cpu";
    Info.ComputeUnits = usableCores();
    Info.ClockMHz = cpuid(0x16)[0] & 0xffff;
    Info.VectorBytes = 16U << unsigned(Instructions);
    Info.GlobalMemoryBytes = Info.MaxAllocationBytes =
        std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    Info.CacheBytes = std::uint64_t(cpuid(0x80000006)[2] >> 16) << 10;
    Info.LocalMemoryBytes = Info.MaxParameterBytes = std::uint64_t(1) << 20;
    Info.MaxGroupItems = scythe::cpu::MaxGroupItems;
    Info.MaxGroupSize.fill(scythe::cpu::MaxGroupItems);
    Info.SubGroupSizes = {4, 8, 16, scythe::cpu::MaxSubGroupSize};
    Info.HasFP16 = Info.HasFP64 = Info.HasAtomic64 = true;
    Info.HasConcurrentAtomics = Info.UsesHostMemory = true;
  }

  void *allocate(MemoryKind, std::size_t Bytes,
                 std::size_t Alignment) override {
    void *Memory = nullptr;
    if (Bytes > Info.MaxAllocationBytes ||
        posix_memalign(&Memory, Alignment, Bytes) != 0)
      return nullptr;
    constexpr std::size_t PageBytes = 4096, HugePageBytes = 512 * PageBytes;
    if (Bytes >= 2 * HugePageBytes) {
      const std::size_t Skip =
          -reinterpret_cast<std::uintptr_t>(Memory) % PageBytes;
      madvise(static_cast<char *>(Memory) + Skip,
              (Bytes - Skip) / PageBytes * PageBytes, MADV_HUGEPAGE);
    }
    return Memory;
  }

  void deallocate(MemoryKind, void *Memory) noexcept override {
    std::free(Memory);
  }

  std::unique_ptr<Stream> createStream(bool) override {
    return createCpuStream(Pool, Instructions);
  }

  ImageFit fit(const Image &Code) const override {
    if (Code.target() != scythe::image::Target::NativeCPU)
      return {};
    if (Code.codeVersion() != scythe::cpu::Version)
      return {0,
              describeVersion("it", Code.codeVersion(), scythe::cpu::Version)};
    return {1, ""};
  }

  std::unique_ptr<Program> load(const Image &Code,
                                const void *const *CpuEntries) override {
    if (!Code.code().empty())
      CpuEntries = loadKernelLibrary(Code);
    if (!CpuEntries)
      throw Error(Error::Build, DamagedImage);
    return std::make_unique<CpuProgram>(CpuEntries);
  }

  void restartAfterFork() override { Pool.restart(); }

private:
  ThreadPool Pool;
  const InstructionSet Instructions;
};

} // namespace

Discovery scythe::runtime::discoverNativeCPU() {
  Discovery Found;
  Found.Devices.push_back(std::make_unique<CpuDevice>(DeviceKind::CPU));
  // A device has one type, and a program may want both.
  if (shouldPoseAsGPU())
    Found.Devices.push_back(std::make_unique<CpuDevice>(DeviceKind::GPU));
  return Found;
}
