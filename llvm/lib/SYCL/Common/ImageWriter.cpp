//===- ImageWriter.cpp - Writing a device image ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Lays out the container of scythe/image_format.h.
//===----------------------------------------------------------------------===//

#include "llvm/ADT/StringMap.h"
#include "llvm/SYCL/DeviceCompiler.h"
#include <cstring>

using namespace llvm;
using namespace llvm::scythe;

namespace {

class ImageWriter {
public:
  template <typename T> image::Span addArray(const std::vector<T> &Elements) {
    static_assert(std::has_unique_object_representations_v<T>,
                  "padding would make images differ from run to run");
    padTo(alignof(T));
    image::Span Where = {uint32_t(Bytes.size()), uint32_t(Elements.size())};
    Bytes.append(reinterpret_cast<const char *>(Elements.data()),
                 Elements.size() * sizeof(T));
    return Where;
  }

  image::Span addText(StringRef Text) {
    auto [Entry, IsNew] = Texts.try_emplace(Text);
    if (IsNew)
      Entry->second = addTerminated(Text);
    return Entry->second;
  }

  image::Span addCode(StringRef Code) {
    padTo(image::Alignment);
    return addTerminated(Code);
  }

  std::string finish(image::Header Header) {
    padTo(image::Alignment);
    std::memcpy(Header.Magic, image::Magic, sizeof(image::Magic));
    Header.Version = image::Version;
    Header.Size = Bytes.size();
    std::memcpy(Bytes.data(), &Header, sizeof(Header));
    constexpr size_t Start = offsetof(image::Header, Kind);
    Header.Checksum = image::checksum(&Bytes[Start], Bytes.size() - Start);
    std::memcpy(Bytes.data(), &Header, sizeof(Header));
    return std::move(Bytes);
  }

private:
  void padTo(size_t Alignment) {
    Bytes.resize(alignTo(Bytes.size(), Alignment));
  }

  image::Span addTerminated(StringRef Text) {
    image::Span Where = {uint32_t(Bytes.size()), uint32_t(Text.size())};
    Bytes.append(Text).push_back('\0');
    return Where;
  }

  std::string Bytes = std::string(sizeof(image::Header), '\0');
  StringMap<image::Span> Texts;
};

} // namespace

std::string llvm::scythe::writeImage(const DeviceTarget &Target,
                                     const DeviceCode &Code) {
  ImageWriter Writer;
  image::Header Header = {};
  Header.Kind = Target.Kind;
  Header.CodeVersion = Code.CodeVersion;
  Header.Arch =
      Writer.addText(Target.Arch.empty() ? Code.DefaultArch : Target.Arch);
  Header.Code = Writer.addCode(Code.Bytes);
  Header.IR = Writer.addCode(Code.IR.Bitcode);

  std::vector<image::Kernel> Kernels;
  for (const CompiledKernel &Kernel : Code.Kernels) {
    image::Kernel &Entry = Kernels.emplace_back();
    Entry.Key = Writer.addText(Kernel.Key);
    Entry.Arguments = Writer.addArray(Kernel.Arguments);
    Entry.Flags = Kernel.Flags;
    Entry.StaticLocalBytes = Kernel.StaticLocalBytes;
    Entry.Required = Kernel.Required;
    Entry.CpuEntry = Kernel.CpuEntry;
    Entry.PrivateBytesPerItem = Kernel.PrivateBytesPerItem;
    const KeptIR::Summary Kept = Code.IR.Kernels.lookup(Kernel.Key);
    Entry.Inputs = Writer.addArray(Kept.Inputs);
    Entry.Cost = Kept.Cost;
    Entry.Code = Header.Code;
    if (Kernel.Code.Count)
      Entry.Code = {Header.Code.Offset + Kernel.Code.Offset, Kernel.Code.Count};
  }
  Header.Kernels = Writer.addArray(Kernels);

  std::vector<image::Fault> Faults;
  for (const FaultSite &Site : Code.Faults)
    Faults.push_back({Writer.addText(Site.What), Writer.addText(Site.Trace),
                      Site.ValueCount, Site.DebugLevel});
  Header.Faults = Writer.addArray(Faults);
  Header.DeviceGlobals = Writer.addArray(Code.DeviceGlobals);
  std::string Images = Writer.finish(Header);
  for (const DeviceCode &Supplement : Code.Supplements)
    Images += writeImage(Target, Supplement);
  return Images;
}
