//===- sycl-ls.cpp - Lists devices and images -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "SelfTest.h"
#include "core/DeviceFilter.h"
#include "core/Devices.h"
#include <charconv>
#include <cstdio>
#include <cstring>
#include <elf.h>
#include <fstream>

using namespace scythe::runtime;

namespace {

/// Storage with the alignment that images need.
struct alignas(scythe::image::Alignment) Chunk {
  unsigned char Bytes[scythe::image::Alignment];
};

/// Reads an ELF file, and trusts none of its offsets.
class ElfFile {
public:
  explicit ElfFile(const std::string &Path)
      : Path(Path), Input(Path, std::ios::binary | std::ios::ate) {
    if (!Input)
      raise(errc::runtime,
            "cannot open '" + Path + "': " + std::strerror(errno));
    Size = Input.tellg();
    Head = read<Elf64_Ehdr>(0, sizeof(Head)).front();
    if (std::memcmp(Head.e_ident, ELFMAG, SELFMAG) != 0 ||
        Head.e_ident[EI_CLASS] != ELFCLASS64)
      refuse();
  }

  /// The contents of all sections called \p Name, one after another.
  std::vector<Chunk> sections(const char *Name) {
    std::vector<Chunk> Contents;
    if (Head.e_shoff == 0)
      return Contents;
    // Counts that do not fit the header are in the first section.
    const auto First = read<Elf64_Shdr>(Head.e_shoff, sizeof(Elf64_Shdr)).at(0);
    const std::uint64_t Count = Head.e_shnum ? Head.e_shnum : First.sh_size;
    const std::uint64_t NamesAt =
        Head.e_shstrndx == SHN_XINDEX ? First.sh_link : Head.e_shstrndx;
    if (Count > Size || NamesAt >= Count)
      refuse();
    const auto All = read<Elf64_Shdr>(Head.e_shoff, Count * sizeof(Elf64_Shdr));
    auto Names = read<char>(All[NamesAt].sh_offset, All[NamesAt].sh_size);
    Names.push_back('\0');
    for (const Elf64_Shdr &Section : All)
      if (Section.sh_name < Names.size() && Section.sh_type != SHT_NOBITS &&
          std::strcmp(&Names[Section.sh_name], Name) == 0)
        for (const Chunk &Piece :
             read<Chunk>(Section.sh_offset, Section.sh_size))
          Contents.push_back(Piece);
    return Contents;
  }

private:
  template <class T>
  std::vector<T> read(std::uint64_t Offset, std::uint64_t Bytes) {
    if (Offset > Size || Bytes > Size - Offset)
      refuse();
    std::vector<T> Items((Bytes + sizeof(T) - 1) / sizeof(T));
    if (!Input.seekg(static_cast<std::streamoff>(Offset))
             .read(reinterpret_cast<char *>(Items.data()),
                   static_cast<std::streamsize>(Bytes)))
      refuse();
    return Items;
  }

  [[noreturn]] void refuse() const {
    raise(errc::runtime, "'" + Path +
                             "' is not a 64-bit ELF program, shared library "
                             "or object file");
  }

  const std::string Path;
  std::ifstream Input;
  std::uint64_t Size = 0;
  Elf64_Ehdr Head = {};
};

} // namespace

static constexpr char Usage[] =
    "Usage: sycl-ls [--verbose] [PROGRAM]\n"
    "       sycl-ls --check[=SECONDS]\n"
    "Lists the SYCL devices that ONEAPI_DEVICE_SELECTOR lets through.\n\n"
    "  --verbose  also give their limits, and say why a back end has none\n"
    "  PROGRAM    list the device images in a program, library or object, and\n"
    "             the devices that can run each\n"
    "  --check    test each device, and print a report for a bug tracker; "
    "each\n"
    "             check may take 60 seconds, or as many as given\n";

/// Both parts are values for ONEAPI_DEVICE_SELECTOR.
static std::string labelOf(const DeviceImpl &Device) {
  const std::string Backend = Device.Backend.Name;
  const char *Kind = Device.Info.Kind == DeviceKind::CPU   ? "cpu"
                     : Device.Info.Kind == DeviceKind::GPU ? "gpu"
                                                           : "accelerator";
  return "[" + Backend + ":" + Kind + "][" + Backend + ":" +
         std::to_string(Device.Index) + "]";
}

static void printDetails(const DeviceImpl &Device) {
  const DeviceInfo &Info = Device.Info;
  std::string Widths, Aspects;
  for (const std::size_t Width : Info.SubGroupSizes)
    append(Widths, " ", std::to_string(Width));
  for (int Value = 0; Value < AspectCount; ++Value)
    if (const auto Aspect = static_cast<sycl::aspect>(Value);
        Device.has(Aspect))
      append(Aspects, " ", nameOf(Aspect));
  const std::pair<const char *, std::string> Rows[] = {
      {"build with", "-fsycl-targets=" + Info.TargetName},
      {"vendor", Info.Vendor},
      {"device version", Info.Version},
      {"platform version", Info.PlatformVersion},
      {"compute units", std::to_string(Info.ComputeUnits)},
      {"global memory", std::to_string(Info.GlobalMemoryBytes >> 20) + " MiB"},
      {"local memory", std::to_string(Info.LocalMemoryBytes >> 10) + " KiB"},
      {"work-group size", "up to " + std::to_string(Info.MaxGroupItems)},
      {"sub-group sizes", Widths},
      {"aspects", Aspects}};
  for (const auto &[Name, Value] : Rows)
    std::printf("    %-16s %s\n", Name, Value.c_str());
}

static void
listDevices(bool Verbose,
            const std::function<void(const DeviceImpl &)> &Visit = {}) {
  const DeviceFilter &Filter = DeviceFilter::fromEnvironment();
  bool FoundAny = false;
  for (BackendSlot *Backend : backends()) {
    for (const DeviceImpl *Device : Backend->devices()) {
      const DeviceInfo &Info = Device->Info;
      std::printf("%s %s, %s [%s]\n", labelOf(*Device).c_str(),
                  Info.PlatformName.c_str(), Info.Name.c_str(),
                  Info.DriverVersion.c_str());
      FoundAny = true;
      if (Verbose)
        printDetails(*Device);
      if (Visit)
        Visit(*Device);
    }
    if (!Verbose)
      continue;
    if (!Filter.mayAccept(Backend->Name))
      std::printf("%s: hidden by ONEAPI_DEVICE_SELECTOR='%s'\n", Backend->Name,
                  Filter.text().c_str());
    for (const std::string &Note : Backend->notes())
      std::printf("%s: %s\n", Backend->Name, Note.c_str());
  }
  if (!FoundAny && !Verbose)
    std::fprintf(stderr,
                 "sycl-ls: no device matches ONEAPI_DEVICE_SELECTOR='%s'; run "
                 "sycl-ls --verbose to see why\n",
                 Filter.text().c_str());
  if (const std::string Advice = Filter.advice(); !FoundAny && !Advice.empty())
    std::fprintf(stderr, "%s\n", Advice.c_str());
}

/// Returns whether there are devices, and all of them pass.
static bool checkDevices(std::chrono::seconds Patience) {
  SelfTest Test(Patience);
  Test.printVersions();
  unsigned Passed = 0, Count = 0;
  listDevices(/*Verbose=*/true, [&](const DeviceImpl &Device) {
    ++Count;
    Passed += Test.run(Device);
  });
  std::printf("%u of %u devices passed\n", Passed, Count);
  return Count != 0 && Passed == Count;
}

/// The seconds that \p Argument gives to --check; zero if it is anything else.
static unsigned patienceIn(std::string_view Argument) {
  constexpr std::string_view Prefix = "--check=";
  if (Argument == "--check")
    return 60;
  unsigned Seconds = 0;
  return Argument.substr(0, Prefix.size()) == Prefix &&
                 std::from_chars(Argument.begin() + Prefix.size(),
                                 Argument.end(), Seconds)
                         .ptr == Argument.end()
             ? Seconds
             : 0;
}

static void printDevicesFor(const Image &Code) {
  bool Runs = false;
  for (BackendSlot *Backend : backends()) {
    if (Backend->Target != Code.target())
      continue;
    for (const DeviceImpl *Device : Backend->devices()) {
      const ImageFit Fit = Device->Driver->fit(Code);
      const std::string Name = labelOf(*Device) + " " + Device->Info.Name;
      Runs |= Fit.Rank != 0;
      if (Fit.Rank != 0)
        std::printf("    runs on %s\n", Name.c_str());
      else if (!Fit.Obstacle.empty())
        std::printf("    not on %s: %s\n", Name.c_str(), Fit.Obstacle.c_str());
    }
  }
  if (!Runs)
    std::puts("    no device here can run it");
}

/// Leaves out second forms.
static std::size_t countKernels(const Image &Code) {
  std::size_t Count = Code.kernels().size();
  for (const scythe::image::Kernel &Each : Code.kernels())
    Count -= Code.findKernel(std::string(Code.text(Each.Key)) +
                             scythe::image::UnaliasedSuffix) != nullptr;
  return Count;
}

/// Returns whether all images are readable.
static bool listImages(const std::string &Path) {
  const std::vector<Chunk> Section =
      ElfFile(Path).sections(scythe::image::SectionName);
  ImageList List(reinterpret_cast<const unsigned char *>(Section.data()),
                 Section.size() * sizeof(Chunk));
  if (List.Images.empty() && List.Problems.empty())
    List.Problems.emplace_back("there are no device images: it has no kernels "
                               "of its own, or was compiled without -fsycl");

  struct Totals {
    const Image *Example = nullptr;
    std::size_t Files = 0, Kernels = 0;
  };
  std::map<std::pair<std::string, std::uint32_t>, Totals> ByTarget;
  for (const Image &Code : List.Images) {
    if (!Code.isIntact()) {
      List.Problems.emplace_back(DamagedImage);
      continue;
    }
    if (Code.isSupplement())
      continue;
    Totals &Sum = ByTarget[{Code.targetName(), Code.codeVersion()}];
    Sum = {&Code, Sum.Files + 1, Sum.Kernels + countKernels(Code)};
  }
  const auto Plural = [](std::size_t Count) { return Count == 1 ? "" : "s"; };
  for (const auto &[Target, Sum] : ByTarget) {
    std::printf("%s: %zu kernel%s in %zu image%s\n", Target.first.c_str(),
                Sum.Kernels, Plural(Sum.Kernels), Sum.Files, Plural(Sum.Files));
    printDevicesFor(*Sum.Example);
  }
  std::fflush(stdout);
  for (const std::string &Problem : List.Problems)
    std::fprintf(stderr, "sycl-ls: %s: %s\n", Path.c_str(), Problem.c_str());
  return List.Problems.empty();
}

int main(int Count, char **Arguments) try {
  bool Verbose = false;
  unsigned Patience = 0;
  std::optional<std::string> Program;
  for (const std::string_view Argument :
       Array<char *>{Arguments + 1, static_cast<std::size_t>(Count - 1)}) {
    if (Argument == "--help" || Argument == "-h") {
      std::fputs(Usage, stdout);
      return 0;
    }
    if (Argument == "--verbose" || Argument == "-v") {
      Verbose = true;
    } else if (!Program && patienceIn(Argument)) {
      Patience = patienceIn(Argument);
    } else if (Program || Patience || Argument.substr(0, 1) == "-") {
      std::fprintf(stderr, "sycl-ls: unexpected argument '%s'\n%s",
                   Argument.data(), Usage);
      return 2;
    } else {
      Program = Argument;
    }
  }
  if (Patience)
    return checkDevices(std::chrono::seconds(Patience)) ? 0 : 1;
  if (!Program || Verbose)
    listDevices(Verbose);
  return !Program || listImages(*Program) ? 0 : 1;
} catch (const std::exception &Problem) {
  std::fprintf(stderr, "sycl-ls: %s\n", Problem.what());
  return 1;
}
