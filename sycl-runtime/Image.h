//===- Image.h - Reads device images ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A checked view of the container that scythe/image_format.h describes.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_IMAGE_H
#define SCYTHE_SYCL_RUNTIME_IMAGE_H

#include "scythe/image_format.h"
#include <string>
#include <string_view>
#include <vector>

namespace scythe::runtime {

/// A view of elements that someone else owns.
template <class T> struct Array {
  const T *Data = nullptr;
  std::size_t Count = 0;

  const T *begin() const { return Data; }
  const T *end() const { return Data + Count; }
  std::size_t size() const { return Count; }
  bool empty() const { return Count == 0; }
  const T &operator[](std::size_t Index) const { return Data[Index]; }
};

/// Refers to bytes that someone else owns.
class Image {
public:
  explicit Image(const image::Header &Head) : Head(&Head) {}

  const image::Header &header() const { return *Head; }
  image::Target target() const { return Head->Kind; }
  std::uint32_t codeVersion() const { return Head->CodeVersion; }
  /// A NUL follows every view that these return.
  Array<image::Fault> faults() const {
    return array<image::Fault>(Head->Faults);
  }
  Array<std::uint64_t> deviceGlobals() const {
    return array<std::uint64_t>(Head->DeviceGlobals);
  }
  /// Whether it only holds other forms of the kernels of another image.
  bool isSupplement() const {
    return target() == image::Target::SPIRV && !arch().empty();
  }
  std::string_view arch() const { return text(Head->Arch); }
  std::string_view code() const { return text(Head->Code); }
  std::string_view text(image::Span Text) const {
    return Text.Count ? std::string_view(array<char>(Text).Data, Text.Count)
                      : std::string_view("");
  }
  template <class T> Array<T> array(image::Span Elements) const {
    const char *Start = reinterpret_cast<const char *>(Head) + Elements.Offset;
    return {reinterpret_cast<const T *>(Start), Elements.Count};
  }
  Array<image::Kernel> kernels() const {
    return array<image::Kernel>(Head->Kernels);
  }

  /// Null if the image has no such kernel.
  const image::Kernel *findKernel(std::string_view Key) const;
  /// The value of -fsycl-targets= that gives this image.
  std::string targetName() const;
  /// Reads the whole image. Until this has said true, only the target, the
  /// architecture and the code version may be used.
  bool isIntact() const;

private:
  bool holds(image::Span Elements, std::size_t Size, std::size_t Align) const;
  bool holdsText(image::Span Text) const;

  const image::Header *Head;
  friend struct ImageList;
};

/// The images that lie back to back in some bytes.
struct ImageList {
  /// \p Bytes is aligned to image::Alignment.
  ImageList(const unsigned char *Bytes, std::size_t Size);

  std::vector<Image> Images;
  /// A sentence for each image that could not be read.
  std::vector<std::string> Problems;
};

inline constexpr char DamagedImage[] =
    "a device image is damaged; rebuild or reinstall the program";

/// Says what to do about a format that this runtime does not read.
std::string describeVersion(const char *What, unsigned Found, unsigned Known);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_IMAGE_H
