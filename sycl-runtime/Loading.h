//===- Loading.h - Takes an image to a device -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver may compile while it loads, so these shield it from the
/// floating-point modes of the program.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_LOADING_H
#define SCYTHE_SYCL_RUNTIME_LOADING_H

#include "Backend.h"
#include "FloatEnvironment.h"

namespace scythe::runtime {

/// The image of the highest rank on \p Target, among those for which
/// \p Accepts(Image, ImageFit) is true. Null if none fits.
template <class Filter>
std::pair<const Image *, ImageFit>
findBestImage(const ImageList &List, const Device &Target, Filter Accepts) {
  std::pair<const Image *, ImageFit> Best;
  for (const Image &Code : List.Images)
    if (ImageFit Fit = Target.fit(Code);
        Fit.Rank > Best.second.Rank && Accepts(Code, Fit))
      Best = {&Code, std::move(Fit)};
  return Best;
}

inline std::unique_ptr<Program> loadProgram(Device &Target, const Image &Code,
                                            const void *const *CpuEntries) {
  const DefaultFloatEnvironment ForDriver;
  return Target.load(Code, CpuEntries);
}

inline std::unique_ptr<Kernel> loadKernel(Program &Whole, const Image &Source,
                                          const KernelEntry &Entry,
                                          const image::Kernel &Compiled) {
  const DefaultFloatEnvironment ForDriver;
  std::unique_ptr<Kernel> Created = Whole.createKernel(Entry, Compiled);
  Created->Entry = &Entry;
  Created->Compiled = &Compiled;
  Created->Arguments = Source.array<image::Argument>(Compiled.Arguments);
  return Created;
}

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_LOADING_H
