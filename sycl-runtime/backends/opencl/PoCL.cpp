//===- PoCL.cpp - Ways around the faults of PoCL 7 ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// PoCL compiles a kernel at its first launch, with an LLVM that has static
/// objects. For a static destructor of the program to launch one, those must
/// outlive it. So PoCL is loaded before the program's objects are constructed
/// if the user has chosen OpenCL.
//===----------------------------------------------------------------------===//

#include "PoCL.h"
#include "LateTeardown.h"
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <link.h>
#include <string>

namespace scythe::runtime::opencl {

static std::atomic<bool> ShutDown = false;

/// Reads the file that would lead the loader to PoCL.
static std::string findLibrary() {
  const char *Chosen = std::getenv("OCL_ICD_VENDORS");
  const std::string Folder = Chosen && *Chosen ? Chosen : "/etc/OpenCL/vendors";
  std::string Library;
  std::getline(std::ifstream(Folder + "/pocl.icd"), Library);
  return Library;
}

bool isPoCL(const DeviceInfo &Info) {
  return Info.PlatformName == "Portable Computing Language";
}

void loadPoCL() {
  [[maybe_unused]] static const bool Loaded = [] {
    const std::string Name = findLibrary();
    void *Handle = Name.empty() ? nullptr : dlopen(Name.c_str(), RTLD_LAZY);
    link_map *Library = nullptr;
    if (!Handle || dlinfo(Handle, RTLD_DI_LINKMAP, &Library))
      return false;
    // The libraries that it has brought along follow it in the loader's list.
    for (; Library; Library = Library->l_next)
      postponeExitHandlers(Library->l_ld);
    std::atexit([] { ShutDown = true; });
    return true;
  }();
}

bool hasPoCLShutDown() { return ShutDown; }

__attribute__((constructor)) static void loadEarlyIfChosen() {
  constexpr char Backend[] = "opencl:";
  const char *Selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  if (Selector && !strncasecmp(Selector, Backend, std::strlen(Backend)))
    loadPoCL();
}

} // namespace scythe::runtime::opencl
