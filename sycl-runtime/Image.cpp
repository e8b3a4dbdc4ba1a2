//===- Image.cpp - Reads device images ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Image.h"
#include <algorithm>
#include <cstring>

namespace scythe::runtime {

const image::Kernel *Image::findKernel(std::string_view Key) const {
  const Array<image::Kernel> All = kernels();
  const image::Kernel *Found = std::partition_point(
      All.begin(), All.end(),
      [&](const image::Kernel &Kernel) { return text(Kernel.Key) < Key; });
  return Found != All.end() && text(Found->Key) == Key ? Found : nullptr;
}

std::string Image::targetName() const {
  switch (target()) {
  case image::Target::SPIRV:
    return "spir64";
  case image::Target::NVPTX:
    return "nvidia_gpu_" + std::string(arch());
  case image::Target::AMDGCN:
    return "amd_gpu_" + std::string(arch());
  case image::Target::NativeCPU:
    return "native_cpu";
  }
  return "an unknown target";
}

bool Image::holds(image::Span Elements, std::size_t Size,
                  std::size_t Align) const {
  return Elements.Count == 0 ||
         (Elements.Offset % Align == 0 &&
          Elements.Offset + Elements.Count * Size <= Head->Size);
}

bool Image::holdsText(image::Span Text) const {
  return Text.Count == 0 ||
         (std::uint64_t{Text.Offset} + Text.Count < Head->Size &&
          array<char>(Text).Data[Text.Count] == '\0');
}

bool Image::isIntact() const {
  constexpr std::size_t Start = offsetof(image::Header, Kind);
  if (Head->Checksum !=
          image::checksum(reinterpret_cast<const char *>(Head) + Start,
                          Head->Size - Start) ||
      !holdsText(Head->Code) || !holdsText(Head->IR) ||
      !holds(Head->Kernels, sizeof(image::Kernel), alignof(image::Kernel)) ||
      !holds(Head->DeviceGlobals, sizeof(std::uint64_t),
             alignof(std::uint64_t)) ||
      !holds(Head->Faults, sizeof(image::Fault), alignof(image::Fault)))
    return false;
  for (const image::Kernel &Kernel : kernels())
    if (!holdsText(Kernel.Key) || Kernel.Inputs.Count > image::MaxInputs ||
        !holds(Kernel.Inputs, sizeof(image::Input), alignof(image::Input)) ||
        !holds(Kernel.Arguments, sizeof(image::Argument),
               alignof(image::Argument)))
      return false;
  for (const image::Fault &Fault : faults())
    if (!holdsText(Fault.What) || !holdsText(Fault.Trace))
      return false;
  return true;
}

std::string describeVersion(const char *What, unsigned Found, unsigned Known) {
  return std::string(What) + " has format version " + std::to_string(Found) +
         ", but this runtime reads version " + std::to_string(Known) +
         (Found < Known
              ? "; rebuild the program, with all its objects"
              : "; install a newer Scythe runtime, or rebuild the program");
}

ImageList::ImageList(const unsigned char *Bytes, std::size_t Size) {
  constexpr std::size_t CommonBytes = offsetof(image::Header, Kind);
  bool InDamage = false;
  for (std::size_t At = 0, Step = 0; At + CommonBytes <= Size; At += Step) {
    Step = image::Alignment;
    const auto &Head = *reinterpret_cast<const image::Header *>(Bytes + At);
    if (Bytes[At] == 0)
      continue;
    const bool Framed =
        std::memcmp(Head.Magic, image::Magic, sizeof(image::Magic)) == 0 &&
        Head.Size >= CommonBytes && Head.Size <= Size - At &&
        Head.Size % image::Alignment == 0;
    if (!Framed) {
      // Look for the next image, and report the bytes before it once.
      if (!InDamage)
        Problems.emplace_back(DamagedImage);
      InDamage = true;
      continue;
    }
    InDamage = false;
    Step = Head.Size;
    if (Head.Version != image::Version)
      Problems.push_back(
          describeVersion("a device image", Head.Version, image::Version));
    else if (Head.Size < sizeof(Head) || !Image(Head).holdsText(Head.Arch))
      Problems.emplace_back(DamagedImage);
    else
      Images.emplace_back(Head);
  }
}

} // namespace scythe::runtime
