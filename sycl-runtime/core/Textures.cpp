//===- Textures.cpp - Giving image accessors their textures ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Textures.h"

namespace scythe::runtime {

using ImageAccessor = __scythe_image_accessor;

/// Gives each sampler the index of its modes in the result. Those that there is
/// no room for make the kernel sample memory itself.
static std::vector<sycl::image_sampler>
numberSamplers(unsigned char *Object, const std::vector<std::size_t> &Sites) {
  std::vector<sycl::image_sampler> Distinct;
  for (const std::size_t At : Sites) {
    __scythe_sampler Sampler;
    std::memcpy(&Sampler, Object + At, sizeof(Sampler));
    const unsigned Own = __scythe::__key_of(Sampler.__modes);
    const Word Index = std::find_if(Distinct.begin(), Distinct.end(),
                                    [&](sycl::image_sampler Other) {
                                      return __scythe::__key_of(Other) == Own;
                                    }) -
                       Distinct.begin();
    if (Index == Distinct.size() && Index < ImageAccessor::__most_textures)
      Distinct.push_back(Sampler.__modes);
    std::memcpy(Object + At, &Index, sizeof(Index));
  }
  return Distinct;
}

[[noreturn]] static void refuseSize(const KernelStep &Step,
                                    const __scythe_texels &Layout,
                                    const DeviceImpl &Device) {
  std::string Size, Limit;
  for (int D = 0; D < Layout.__dims; ++D) {
    append(Size, " x ", std::to_string(Layout.__size[D]));
    append(Limit, " x ",
           std::to_string(Device.Info.MaxImageSizes[Layout.__dims - 1][D]));
  }
  raise(errc::feature_not_supported,
        Step.Code->Id.describe() + " samples an image of " + Size +
            " elements, but " + Device.describe() + " takes at most " + Limit);
}

void bindTextures(const KernelStep &Step, const SamplingSites &Sites,
                  DeviceImpl &Device) {
  unsigned char *Object = Step.Object.data();
  const std::vector<sycl::image_sampler> Captured =
      numberSamplers(Object, Sites.Samplers);
  for (const auto &[At, Use] : Sites.Images) {
    // A packed struct may misalign the site.
    ImageAccessor Image;
    std::memcpy(&Image, Object + At, sizeof(Image));
    // A texture would not show what the kernel writes.
    if (Use->Writes || (!Image.__has_sampler && Captured.empty()))
      continue;
    Use->Sampled = Use->Memory->textureOn(Device, Image.__texels);
    if (Image.__has_sampler && !Use->Sampled)
      refuseSize(Step, Image.__texels, Device);
    if (Image.__has_sampler)
      Image.__textures[0] = Use->Sampled->handleFor(Image.__sampler);
    else if (Use->Sampled)
      for (std::size_t I = 0; I < Captured.size(); ++I)
        Image.__textures[I] = Use->Sampled->handleFor(Captured[I]);
    // A neighbour may live in the padding at the end.
    constexpr std::size_t Offset = offsetof(ImageAccessor, __textures);
    std::memcpy(Object + At + Offset, Image.__textures,
                sizeof(Image.__textures));
  }
}

} // namespace scythe::runtime
