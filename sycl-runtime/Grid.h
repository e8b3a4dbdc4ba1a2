//===- Grid.h - Launches on a grid of work-groups ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What the OpenCL, CUDA and HIP back ends share: choosing a group size,
/// cutting a range into launches that a driver takes, and finding the value of
/// each argument.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_GRID_H
#define SCYTHE_SYCL_RUNTIME_GRID_H

#include "Backend.h"
#include <algorithm>

namespace scythe::runtime {

/// A group size for a plain range, of at most \p Items work-items. It need not
/// divide \p GlobalSize. Each dimension is a power of two.
Size3 chooseGroupSize(const Size3 &GlobalSize, std::uint64_t Items,
                      const Size3 &MaxGroupSize);

/// One call of a driver's launch function.
struct Grid {
  Size3 GroupSize;
  Size3 Groups;      ///< In this launch.
  Size3 GroupOffset; ///< The first of them.
  Size3 TotalGroups; ///< In the whole range, rounded up.
};

/// Calls \p Visit with grids of at most \p MaxGroups that cover \p GlobalSize.
template <class Visitor>
void forEachGrid(const Size3 &GlobalSize, const Size3 &GroupSize,
                 const Size3 &MaxGroups, Visitor Visit) {
  Grid Part{GroupSize, {}, {}, {}};
  for (int D = 0; D < 3; ++D)
    Part.TotalGroups[D] = GlobalSize[D] <= GroupSize[D]
                              ? 1
                              : (GlobalSize[D] - 1) / GroupSize[D] + 1;
  for (int Carry = 0; Carry < 3;) {
    for (int D = 0; D < 3; ++D)
      Part.Groups[D] =
          std::min(MaxGroups[D], Part.TotalGroups[D] - Part.GroupOffset[D]);
    Visit(static_cast<const Grid &>(Part));
    for (Carry = 0; Carry < 3; ++Carry) {
      Part.GroupOffset[Carry] += Part.Groups[Carry];
      if (Part.GroupOffset[Carry] < Part.TotalGroups[Carry])
        break;
      Part.GroupOffset[Carry] = 0;
    }
  }
}

struct ArgumentValue {
  enum Kind {
    Bytes,      ///< Passed by value.
    Pointer,    ///< Data points at a global pointer.
    LocalMemory ///< Data is null, and Size may be zero.
  };
  Kind What;
  /// Points into the Launch or the Grid, and may be misaligned.
  const void *Data;
  std::size_t Size;
};

inline ArgumentValue resolveArgument(image::Argument Argument,
                                     const Kernel &Code, const Launch &Work,
                                     const Grid &Part) {
  const auto Number = [&](const Size3 &Values) {
    return ArgumentValue{ArgumentValue::Bytes, &Values[Argument.Index],
                         sizeof(Values[0])};
  };
  switch (Argument.From) {
  case image::Source::Param: {
    const __scythe::__param &Param = Code.Entry->__params[Argument.Index];
    return {Param.__kind == __scythe::__param_kind::__pointer
                ? ArgumentValue::Pointer
                : ArgumentValue::Bytes,
            Work.Object + Param.__offset, Param.__size};
  }
  case image::Source::Object:
    return {ArgumentValue::Pointer, &Work.DeviceObject, sizeof(void *)};
  case image::Source::GlobalSize:
    return Number(Work.GlobalSize);
  case image::Source::GlobalOffset:
    return Number(Work.GlobalOffset);
  case image::Source::GroupCount:
    return Number(Part.TotalGroups);
  case image::Source::GroupSize:
    return Number(Part.GroupSize);
  case image::Source::GroupOffset:
    return Number(Part.GroupOffset);
  case image::Source::LocalMemory:
    if (Code.Compiled->Flags & image::EmulatesSubGroups) {
      const auto [X, Y, Z] = Part.GroupSize;
      return {ArgumentValue::LocalMemory, nullptr,
              Work.LocalBytes + (X * Y * Z + 1) * image::ExchangeBytes};
    }
    return {ArgumentValue::LocalMemory, nullptr, Work.LocalBytes};
  case image::Source::LocalBytes:
    return {ArgumentValue::Bytes, &Work.LocalBytes, sizeof(Work.LocalBytes)};
  case image::Source::FaultRecord:
    return {ArgumentValue::Pointer, &Work.Faults, sizeof(void *)};
  case image::Source::DeviceGlobals:
    return {ArgumentValue::Pointer, &Work.DeviceGlobals, sizeof(void *)};
  }
  throw Error(Error::KernelArgument, DamagedImage);
}

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_GRID_H
