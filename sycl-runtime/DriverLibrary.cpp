//===- DriverLibrary.cpp - Loads a driver at run time ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DriverLibrary.h"
#include "Error.h"
#include <dlfcn.h>

namespace scythe::runtime {

DriverLibrary::DriverLibrary(std::initializer_list<const char *> Names,
                             const char *Advice) {
  std::string FirstFailure;
  for (const char *Candidate : Names) {
    Handle = dlopen(Candidate, RTLD_LAZY | RTLD_LOCAL);
    if (Handle) {
      Name = Candidate;
      return;
    }
    const char *Failure = dlerror();
    if (FirstFailure.empty())
      FirstFailure = Failure ? Failure : Candidate;
  }
  throw Error(Error::Runtime, FirstFailure + "; " + Advice);
}

void *DriverLibrary::find(const char *Symbol, bool Required) const {
  void *Address = dlsym(Handle, Symbol);
  if (!Address && Required)
    throw Error(Error::Runtime,
                Name + " is too old: it lacks " + Symbol + "; update it");
  return Address;
}

} // namespace scythe::runtime
