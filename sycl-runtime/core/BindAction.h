//===- BindAction.h - From a group's action to steps ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What Binder.cpp shares with the files that bind each kind of action.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BINDACTION_H
#define SCYTHE_SYCL_RUNTIME_CORE_BINDACTION_H

#include "CommandGroup.h"

namespace scythe::runtime {

/// A command group on its way to one device.
struct BindContext {
  /// Null if the group does not have the accessor.
  Access *find(const Accessor &Core) const;
  void prepend(Step First) const;

  const GroupContents &Group;
  DeviceImpl &Device;
  /// Its accesses are in the order of Group.Required.
  Request &Work;
  const bool IsReplayed;
};

/// That of the accessor's first element, in the copy that \p Use works on.
char *addressOf(const Access &Use, const Accessor &Core);

void bindAction(const BindContext &Bound, const KernelCommand &Kernel);
void bindAction(const BindContext &Bound, const NativeKernelCommand &Kernel);
void bindAction(const BindContext &Bound, const CopyCommand &Copy);
void bindAction(const BindContext &Bound, const FillCommand &Fill);
void bindAction(const BindContext &Bound, const HostCommand &Task);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BINDACTION_H
