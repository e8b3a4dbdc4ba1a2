//===- FurtherImages.h - Other forms of kernels for some drivers -*- C++
//-*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The first image is for any driver. A kernel that a driver would miscompile,
/// or could run faster, gets another form in an image for that driver.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_FURTHERIMAGES_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_FURTHERIMAGES_H

#include "Passes.h"
#include "llvm/SYCL/Pipeline.h"

namespace llvm::scythe::spirv {

// The stages of each image. The first follows prepareKernels.
void prepare(Pipeline &P, Drivers For);
Expected<DeviceCode> write(Pipeline &P, Drivers For);
/// Cleans up after inlining.
void simplify(Pipeline &P);

/// Copies the first image's module at each point where another form parts from
/// it, if that form may be needed.
class FurtherImages {
public:
  explicit FurtherImages(Pipeline &First) : First(First) {}

  void chooseBeforePreparing();
  void chooseBeforeWriting();
  /// \p Code is the first image.
  Error addTo(DeviceCode &Code);

private:
  struct Form {
    Drivers For;
    std::unique_ptr<Module> Copy = {};
    /// The kernels that get it, with the image::KernelFlag bits that they gain.
    StringMap<uint32_t> Wanted = {};
  };

  SmallVector<Function *, 8> candidates() const;
  Error add(Form &Other, DeviceCode &Code) const;

  Pipeline &First;
  Form Intel{Drivers::IntelGPU}, CPU{Drivers::CPU}, Mesa{Drivers::Mesa};
};

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_FURTHERIMAGES_H
