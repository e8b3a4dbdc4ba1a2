//===- layer.h - A layer that answers for a device --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The file that includes this defines getDeviceInfo and AskDriver.
//===----------------------------------------------------------------------===//

extern "C" Status clGetLayerInfo(unsigned What, std::size_t, void *Into,
                                 std::size_t *Needed) {
  constexpr unsigned AskedForVersion = 0x4240, Version = 100;
  if (What != AskedForVersion)
    return InvalidValue;
  if (Into)
    std::memcpy(Into, &Version, sizeof(Version));
  if (Needed)
    *Needed = sizeof(Version);
  return Success;
}

extern "C" Status clInitLayer(unsigned Count, void *const *Below,
                              unsigned *OurCount, void ***Ours) {
  constexpr unsigned GetDeviceInfo = 3;
  static auto *Table = new void *[Count];
  std::memcpy(static_cast<void *>(Table), Below, Count * sizeof(void *));
  AskDriver = reinterpret_cast<decltype(AskDriver)>(Below[GetDeviceInfo]);
  Table[GetDeviceInfo] = reinterpret_cast<void *>(getDeviceInfo);
  *OurCount = Count;
  *Ours = Table;
  return Success;
}
