//===- CUDATexture.cpp - Images in CUDA arrays ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CUDATexture.h"
#include "backends/gpu/GPUStream.h"
#include <map>
#include <mutex>

namespace scythe::runtime::cuda {

using namespace gpu;

/// CUDA_ARRAY3D_DESCRIPTOR. A dimension that the array lacks is zero.
struct ArrayDescriptor {
  std::size_t Size[3];
  unsigned Format, Channels, Flags;
};

/// CUDA_MEMCPY3D.
struct Copy3D {
  enum MemoryType : int { InDeviceMemory = 2, InArray = 3 };
  struct Side {
    std::size_t Origin[3], Level;
    MemoryType Where;
    const void *Host, *Start;
    ArrayHandle Array;
    void *Reserved;
    std::size_t Pitch, Rows;
  } From, To;
  std::size_t RowBytes, Rows, Slices;
};

/// CUDA_RESOURCE_DESC, whose kind zero is an array.
struct ResourceDescriptor {
  int Kind;
  ArrayHandle Array;
  int Reserved[30];
  unsigned Flags;
};

/// CUDA_TEXTURE_DESC. The border is all zero.
struct TextureDescriptor {
  enum Addressing : int { Wrap, Clamp, Mirror, Border };
  enum Flag : unsigned { ReadsIntegers = 1, IsNormalized = 2 };

  Addressing Along[3];
  int IsLinear;
  unsigned Flags;
  int Rest[21];
};

void TextureFunctions::load(const DriverLibrary &Library) {
  Library.require(createArray, "cuArray3DCreate_v2");
  Library.require(destroyArray, "cuArrayDestroy");
  Library.require(copy, "cuMemcpy3DAsync_v2");
  Library.require(createObject, "cuTexObjectCreate");
  Library.require(destroyObject, "cuTexObjectDestroy");
}

/// A CUarray_format, or zero.
static unsigned formatOf(sycl::image_channel_type Channel) {
  using Type = sycl::image_channel_type;
  switch (Channel) {
  case Type::unorm_int8:
  case Type::unsigned_int8:
    return 0x01;
  case Type::unorm_int16:
  case Type::unsigned_int16:
    return 0x02;
  case Type::unsigned_int32:
    return 0x03;
  case Type::snorm_int8:
  case Type::signed_int8:
    return 0x08;
  case Type::snorm_int16:
  case Type::signed_int16:
    return 0x09;
  case Type::signed_int32:
    return 0x0a;
  case Type::fp16:
    return 0x10;
  case Type::fp32:
    return 0x20;
  default:
    return 0;
  }
}

static TextureDescriptor describe(sycl::image_sampler Modes,
                                  const __scythe_texels &Layout) {
  using sycl::addressing_mode;
  using Descriptor = TextureDescriptor;
  const addressing_mode Given = __scythe::__addressing_of(Modes);
  const Descriptor::Addressing Each =
      Given == addressing_mode::repeat            ? Descriptor::Wrap
      : Given == addressing_mode::mirrored_repeat ? Descriptor::Mirror
      : Given == addressing_mode::clamp           ? Descriptor::Border
                                                  : Descriptor::Clamp;
  // The hardware would blend in the border of a dimension that the image lacks.
  Descriptor Result = {
      {Descriptor::Clamp, Descriptor::Clamp, Descriptor::Clamp}, 0, 0, {}};
  std::fill_n(Result.Along, Layout.__dims, Each);
  if (__scythe::__holds_integers(Layout.__type))
    Result.Flags = Descriptor::ReadsIntegers;
  else
    Result.IsLinear = Modes.filtering == sycl::filtering_mode::linear;
  if (Modes.coordinate == sycl::coordinate_normalization_mode::normalized)
    Result.Flags |= Descriptor::IsNormalized;
  return Result;
}

namespace {
class CUDATexture final : public Texture {
public:
  CUDATexture(GPUDevice &Owner, const TextureFunctions &Calls,
              const __scythe_texels &Layout)
      : Owner(Owner), Calls(Calls), Layout(Layout) {
    ArrayDescriptor Shape = {{}, formatOf(Layout.__type), Layout.__channels, 0};
    std::copy_n(Layout.__size, Layout.__dims, Shape.Size);
    const Driver &Shared = Owner.enter();
    Shared.check(Calls.createArray(&Array, &Shape), "allocate a texture");
  }
  ~CUDATexture() override {
    if (Owner.makeCurrent() != Success)
      return;
    for (const auto &[Modes, Object] : Objects)
      Calls.destroyObject(Object);
    Calls.destroyArray(Array);
  }

  void fill(Stream &On, const void *From) override {
    Copy3D Copy = {};
    Copy.From.Where = Copy3D::InDeviceMemory;
    Copy.From.Start = From;
    Copy.From.Pitch = Layout.__row_pitch;
    Copy.From.Rows = Layout.__slice_pitch / Layout.__row_pitch;
    Copy.To.Where = Copy3D::InArray;
    Copy.To.Array = Array;
    Copy.RowBytes = Layout.__size[0] * Layout.__texel_bytes;
    Copy.Rows = Layout.__size[1];
    Copy.Slices = Layout.__size[2];
    Owner.enter().check(
        Calls.copy(&Copy, static_cast<GPUStream &>(On).handle()),
        "fill a texture");
  }

  NativeHandle handleFor(sycl::image_sampler Modes) override {
    const unsigned Key = __scythe::__key_of(Modes);
    const std::lock_guard Guard(Lock);
    if (const auto Found = Objects.find(Key); Found != Objects.end())
      return Found->second;
    const ResourceDescriptor Resource = {0, Array, {}, 0};
    const TextureDescriptor How = describe(Modes, Layout);
    NativeHandle Object = 0;
    Owner.enter().check(Calls.createObject(&Object, &Resource, &How, nullptr),
                        "create a texture object");
    return Objects[Key] = Object;
  }

private:
  GPUDevice &Owner;
  const TextureFunctions &Calls;
  const __scythe_texels Layout;
  ArrayHandle Array = nullptr;
  std::mutex Lock;
  /// By __scythe::__key_of their modes.
  std::map<unsigned, NativeHandle> Objects;
};
} // namespace

std::unique_ptr<Texture> createTexture(GPUDevice &Owner,
                                       const TextureFunctions &Calls,
                                       const __scythe_texels &Layout) {
  // The hardware cannot give an alpha to the border alone.
  if (Layout.__channels == 3 ||
      Layout.__order == sycl::image_channel_order::rx ||
      Layout.__order == sycl::image_channel_order::rgx)
    return nullptr;
  const Size3 &Limit = Owner.Info.MaxImageSizes[Layout.__dims - 1];
  for (int D = 0; D < 3; ++D)
    if (static_cast<std::uint64_t>(Layout.__size[D]) > Limit[D])
      return nullptr;
  return std::make_unique<CUDATexture>(Owner, Calls, Layout);
}

} // namespace scythe::runtime::cuda
