//===- Interop.h - Sharing objects with a driver's users --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The part of a back end that gives and takes native objects. What only OpenCL
/// has is refused by default.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_INTEROP_H
#define SCYTHE_SYCL_RUNTIME_INTEROP_H

#include "Backend.h"
#include "Grid.h"
#include "scythe/runtime_api.h"

namespace scythe::runtime {

using NativeKind = __scythe_native_kind;

/// A kernel that the program made with the driver.
class NativeKernel {
public:
  virtual ~NativeKernel() = default;
  /// \p Work gives only the range, which has \p Dims dimensions.
  virtual void launch(Stream &On, const Launch &Work, unsigned Dims,
                      const std::vector<ArgumentValue> &Arguments) = 0;
  virtual NativeHandle nativeHandle() const = 0;
  virtual NativeHandle programHandle() const = 0;
  virtual unsigned argumentCount() const = 0;
  virtual std::string attributes() const = 0;
  /// Fills in the sizes that a Kernel has, and the size of groups, if required.
  virtual void describe(NativeHandle Device, Kernel &Limits,
                        Size3 &RequiredGroup) const = 0;
};

/// A driver's buffer object, and host memory that holds its bytes. They agree
/// again once this is destroyed.
struct MappedBuffer {
  virtual ~MappedBuffer() = default;

  NativeHandle Handle = 0;
  void *Data = nullptr;
  std::size_t Size = 0;
};

class Interop {
public:
  /// The device's platform, device or context. The calling thread can then call
  /// the driver.
  virtual NativeHandle handleOf(NativeKind Kind) = 0;
  /// Whether a context, a queue or an event is for this device.
  virtual bool serves(NativeKind Kind, NativeHandle Object) = 0;
  virtual std::unique_ptr<Stream> adoptStream(NativeHandle Queue) = 0;
  virtual std::unique_ptr<Marker> adoptMarker(NativeHandle Event) = 0;
  /// The device once more, for a context that it serves and that is not its
  /// own.
  virtual std::unique_ptr<Device> inContext(NativeHandle Context) = 0;

  /// Waits for what was given to the driver with no stream named.
  virtual void finishDefaultStream() {}

  /// Gives the program a reference, if the driver counts them.
  virtual void retain(NativeKind, NativeHandle) {}
  virtual void releaseProgram(NativeHandle) noexcept {}

  /// Whether native code wants a buffer object, and not an address.
  virtual bool hasBufferObjects() const { return false; }
  /// For the program to use, in place of the host memory. It is an image if
  /// that has a layout.
  virtual std::unique_ptr<MappedBuffer> wrapMemory(void *, std::size_t,
                                                   const __scythe_texels *) {
    refuse();
  }
  /// For us to use, in place of the buffer object. An image's layout comes with
  /// its dimensions, and gets its format, sizes and pitches.
  virtual std::unique_ptr<MappedBuffer> mapBuffer(NativeHandle,
                                                  __scythe_texels *) {
    refuse();
  }

  virtual std::unique_ptr<NativeKernel> adoptKernel(NativeHandle) { refuse(); }
  /// Does nothing to a program that is built.
  virtual void buildProgram(NativeHandle) { refuse(); }
  /// A loaded kernel, or its program.
  virtual NativeHandle handleBehind(NativeKind, const Kernel &) { refuse(); }
  virtual bool hasExtension(NativeKind, const std::string &) { refuse(); }

protected:
  ~Interop() = default;

private:
  [[noreturn]] static void refuse() {
    throw Error(Error::FeatureNotSupported,
                "only OpenCL has such a native object");
  }
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_INTEROP_H
