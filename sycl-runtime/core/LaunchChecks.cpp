//===- LaunchChecks.cpp - Checks a range against a kernel -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "LaunchChecks.h"

namespace scythe::runtime {

using Shape = __scythe_launch_shape;

/// As the user wrote it, with the fastest dimension last.
template <class Sizes>
static std::string spell(const Sizes &Values, const LoadedKernel &Code) {
  std::string Text;
  for (unsigned D = std::min(Code.Id.Entry.__dimensions, 3U); D-- > 0;)
    append(Text, ", ", std::to_string(Values[D]));
  return "{" + Text + "}";
}

[[noreturn]] static void refuse(const LoadedKernel &Code,
                                const std::string &Reason) {
  raise(errc::nd_range, Code.Id.describe() + " cannot run on " +
                            Code.Device.describe() + ": " + Reason);
}

static void checkLimits(const LoadedKernel &Code, const Size3 &Group) {
  const Size3 &Limit = Code.Device.Info.MaxGroupSize;
  for (int D = 0; D < 3; ++D)
    if (Group[D] > Limit[D])
      refuse(Code, "its local range " + spell(Group, Code) +
                       " is beyond the limit of " + spell(Limit, Code));
  if (Group[0] * Group[1] * Group[2] > Code.MaxGroupItems)
    refuse(Code, "its local range " + spell(Group, Code) +
                     " has more work-items than the limit of " +
                     std::to_string(Code.MaxGroupItems));
}

/// Each point of \p Range stands for \p Items work-items.
static void checkCount(const LoadedKernel &Code, const Shape &Range,
                       std::size_t Items) {
  for (const Word Extent : Range.__global)
    if (__builtin_mul_overflow(Items, Extent, &Items))
      refuse(Code, "its range " + spell(Range.__global, Code) +
                       " has more work-items than a size_t can count");
}

/// For a hierarchical kernel whose work-items share out logical ranges.
static Size3 chooseGroupSize(const LoadedKernel &Code) {
  static constexpr Size3 OneVector = {32, 1, 1},
                         FourWarps[] = {{128, 1, 1}, {16, 8, 1}, {8, 4, 4}};
  const Size3 &Size = Code.Device.Info.Kind == DeviceKind::CPU
                          ? OneVector
                          : FourWarps[Code.Id.Entry.__dimensions - 1];
  Size3 Group;
  std::uint64_t Room = Code.MaxGroupItems;
  for (int D = 0; D < 3; ++D) {
    Group[D] = std::min({Size[D], Code.Device.Info.MaxGroupSize[D], Room});
    Room /= Group[D];
  }
  return Group;
}

static Size3 checkedGroupSize(const LoadedKernel &Code, const Shape &Range) {
  const KernelEntry &Entry = Code.Id.Entry;
  Size3 Required;
  for (int D = 0; D < 3; ++D)
    Required[D] = std::max(Code.Code->Compiled->Required.GroupSize[D], 1U);
  const bool HasRequired = Code.Code->Compiled->Required.GroupSize[0] != 0;
  if (Range.__groups == Shape::__any_groups &&
      (!HasRequired || Entry.__kind == __scythe::__launch_kind::__single_task))
    return {};

  Size3 Group = {Range.__local[0], Range.__local[1], Range.__local[2]};
  const bool IsUnsized = Range.__groups == Shape::__unsized_groups;
  if (Range.__groups == Shape::__any_groups || (IsUnsized && HasRequired))
    Group = Required;
  else if (IsUnsized && (Code.Code->Compiled->Flags & image::TakesAnyGroupSize))
    Group = chooseGroupSize(Code);
  if (HasRequired && Group != Required)
    refuse(Code, "its local range " + spell(Group, Code) +
                     " is not its reqd_work_group_size " +
                     spell(Required, Code));
  for (int D = 0; D < 3; ++D)
    if (Group[D] == 0 ||
        (!isHierarchical(Range) && Range.__global[D] % Group[D] != 0))
      refuse(Code, "its local range " + spell(Group, Code) +
                       " does not divide its global range " +
                       spell(Range.__global, Code));
  checkLimits(Code, Group);
  return Group;
}

void setCheckedRange(Launch &Details, const LoadedKernel &Code,
                     const Shape &Range) {
  checkCount(Code, Range, 1);
  setRange(Details, Range);
  Size3 &Group = Details.GroupSize = checkedGroupSize(Code, Range);
  if (!isHierarchical(Range))
    return;
  if (!(Code.Code->Compiled->Flags & image::HasWorkItems))
    Group = {1, 1, 1};
  checkCount(Code, Range, Group[0] * Group[1] * Group[2]);
  for (int D = 0; D < 3; ++D)
    Details.GlobalSize[D] *= Group[D];
}

} // namespace scythe::runtime
