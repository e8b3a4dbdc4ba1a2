//===- OpenCLMemory.cpp - Native buffers and images -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLInterop.h"
#include "OpenCLStream.h"
#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

namespace scythe::runtime::opencl {

/// By sycl::image_channel_order.
static constexpr unsigned ChannelOrders[] = {
    0x10B1, 0x10B0, 0x10BA, 0x10B2, 0x10BB, 0x10B3, 0x10B4,
    0x10BC, 0x10B5, 0x10B7, 0x10B6, 0x10B8, 0x10B9, 0x10C3};
/// They are in the order of sycl::image_channel_type.
static constexpr unsigned FirstChannelType = 0x10D0, LastChannelType = 0x10DE;
/// For one, two and three dimensions.
static constexpr unsigned ImageTypes[] = {0x10F4, 0x10F1, 0x10F2};

namespace {

/// cl_image_format.
struct ImageFormat {
  unsigned Order, Type;
};

/// cl_image_desc.
struct ImageDescriptor {
  unsigned Type;
  std::size_t Size[3], Layers, RowPitch, SlicePitch;
  unsigned Levels, Samples;
  MemoryHandle Buffer;
};

/// Holds a reference to a buffer or an image, and a queue to map it with.
class OpenCLMemory final : public MappedBuffer {
public:
  explicit OpenCLMemory(OpenCLDevice &Owner)
      : Commands(Owner, /*Profiled=*/false) {}

  ~OpenCLMemory() override {
    if (!Handle)
      return;
    try {
      // Only mapping makes the driver write to the memory that it was lent.
      if (!Mapping)
        map(/*ForWriting=*/false);
      Commands.submit(interopCalls().EnqueueUnmapMemObject(Commands.handle(),
                                                           handle(), Mapping, 0,
                                                           nullptr, nullptr),
                      "unmap a cl_mem");
      Commands.finish();
    } catch (const Error &Cause) {
      // The program would go on with data that are out of date.
      std::fprintf(stderr, "error: %s\n", Cause.what());
      std::_Exit(1);
    }
    interopCalls().ReleaseMemObject(handle());
  }

  /// Sets the pitches of an image.
  void *map(bool ForWriting) {
    constexpr Bits Read = 1, Write = 2;
    const Bits Flags = ForWriting ? Read | Write : Read;
    Status Result = Success;
    if (Image) {
      std::size_t Origin[3] = {}, Region[3];
      std::copy_n(Image->__size, 3, Region);
      Mapping = interopCalls().EnqueueMapImage(
          Commands.handle(), handle(), /*Blocking=*/1, Flags, Origin, Region,
          &Image->__row_pitch, &Image->__slice_pitch, 0, nullptr, nullptr,
          &Result);
    } else {
      Mapping = interopCalls().EnqueueMapBuffer(Commands.handle(), handle(),
                                                /*Blocking=*/1, Flags, 0, Size,
                                                0, nullptr, nullptr, &Result);
    }
    if (Result != Success)
      interopCalls().ReleaseMemObject(
          fromNative<MemoryHandle>(std::exchange(Handle, 0)));
    check(Result, "map a cl_mem");
    return Mapping;
  }

  std::optional<__scythe_texels> Image;

private:
  MemoryHandle handle() const { return fromNative<MemoryHandle>(Handle); }

  OpenCLStream Commands;
  void *Mapping = nullptr;
};

} // namespace

std::unique_ptr<MappedBuffer>
OpenCLInterop::wrapMemory(void *Data, std::size_t Size,
                          const __scythe_texels *Image) {
  constexpr Bits ReadWrite = 1, UseHostMemory = 8;
  auto Memory = std::make_unique<OpenCLMemory>(Owner);
  Status Result = Success;
  MemoryHandle Created = nullptr;
  if (Image) {
    const ImageFormat Format = {ChannelOrders[static_cast<int>(Image->__order)],
                                FirstChannelType +
                                    static_cast<int>(Image->__type)};
    ImageDescriptor Shape = {};
    Shape.Type = ImageTypes[Image->__dims - 1];
    std::copy_n(Image->__size, 3, Shape.Size);
    Shape.RowPitch = Image->__row_pitch;
    Shape.SlicePitch = Image->__dims == 3 ? Image->__slice_pitch : 0;
    Created =
        interopCalls().CreateImage(Owner.context(), ReadWrite | UseHostMemory,
                                   &Format, &Shape, Data, &Result);
    Memory->Image = *Image;
  } else if (Size != 0) {
    // A buffer without elements has no cl_mem.
    Created = interopCalls().CreateBuffer(
        Owner.context(), ReadWrite | UseHostMemory, Size, Data, &Result);
  }
  check(Result, "create a cl_mem");
  Memory->Handle = reinterpret_cast<NativeHandle>(Created);
  Memory->Data = Data;
  Memory->Size = Size;
  return Memory;
}

/// \p Image comes with its dimensions.
static void describeImage(MemoryHandle Given, __scythe_texels &Image) {
  if (queryValue<unsigned>(interopCalls().GetMemObjectInfo, Given,
                           Query::MemoryType) != ImageTypes[Image.__dims - 1])
    throw Error(Error::FeatureNotSupported, "the cl_mem is no plain image of " +
                                                std::to_string(Image.__dims) +
                                                " dimensions");
  const auto [Order, Type] = queryValue<ImageFormat>(
      interopCalls().GetImageInfo, Given, Query::ImageFormat);
  const unsigned *Known =
      std::find(std::begin(ChannelOrders), std::end(ChannelOrders), Order);
  if (Known == std::end(ChannelOrders) || Type < FirstChannelType ||
      Type > LastChannelType)
    throw Error(Error::FeatureNotSupported,
                "SYCL lacks the format of this OpenCL image");
  Image.__order = static_cast<sycl::image_channel_order>(Known - ChannelOrders);
  Image.__type = static_cast<sycl::image_channel_type>(Type - FirstChannelType);
  constexpr Query Sizes[] = {Query::ImageWidth, Query::ImageHeight,
                             Query::ImageDepth};
  for (int D = 0; D < 3; ++D)
    Image.__size[D] =
        std::max(static_cast<int>(queryValue<std::size_t>(
                     interopCalls().GetImageInfo, Given, Sizes[D])),
                 1);
}

std::unique_ptr<MappedBuffer> OpenCLInterop::mapBuffer(NativeHandle Given,
                                                       __scythe_texels *Image) {
  auto Memory = std::make_unique<OpenCLMemory>(Owner);
  if (Image)
    describeImage(fromNative<MemoryHandle>(Given),
                  Memory->Image.emplace(*Image));
  retain(NativeKind::__buffer, Given);
  Memory->Handle = Given;
  Memory->Size = queryValue<std::size_t>(interopCalls().GetMemObjectInfo,
                                         fromNative<MemoryHandle>(Given),
                                         Query::MemorySize);
  Memory->Data = Memory->map(/*ForWriting=*/true);
  if (Image && Memory->Image)
    *Image = *Memory->Image;
  return Memory;
}

} // namespace scythe::runtime::opencl
