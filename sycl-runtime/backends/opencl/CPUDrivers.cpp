//===- CPUDrivers.cpp - Keeps the CPU drivers alive at exit ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// PoCL, Intel's CPU runtime and Mesa compile with an LLVM that has static
/// objects. For a static destructor of the program to launch a kernel, those
/// must outlive it. So these drivers are loaded before the program's objects
/// are constructed if the user has chosen OpenCL.
/// See test/Workarounds/Drivers/*-shuts-down-early.test.
//===----------------------------------------------------------------------===//

#include "CPUDrivers.h"
#include "LateTeardown.h"
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <link.h>
#include <sstream>

namespace scythe::runtime::opencl {

static std::atomic<bool> ShutDown = false;

bool isPoCL(const DeviceInfo &Info) {
  return Info.PlatformName == "Portable Computing Language";
}

static void loadIfCPUDriver(const std::string &Name) {
  if (Name.find("libpocl.") == std::string::npos &&
      Name.find("libintelocl.") == std::string::npos &&
      Name.find("libRusticlOpenCL.") == std::string::npos)
    return;
  void *Handle = dlopen(Name.c_str(), RTLD_LAZY);
  link_map *Library = nullptr;
  if (!Handle || dlinfo(Handle, RTLD_DI_LINKMAP, &Library))
    return;
  // An ELF destructor of Intel's waits for all queues, which would hang a
  // forked child. See test/Workarounds/Drivers/intel-cpu-hangs-forked-child.cl.
  if (Name.find("libintelocl.") != std::string::npos)
    postponeDestructors(*Library);
  // The libraries that it has brought along follow it in the loader's list.
  for (; Library; Library = Library->l_next)
    postponeExitHandlers(Library->l_ld);
}

/// Looks where the OpenCL loader will.
static void loadInstalledDrivers() {
  const auto Setting = [](const char *Name, const char *Default) {
    const char *Value = std::getenv(Name);
    return std::string(Value && *Value ? Value : Default);
  };
  std::istringstream Listed(Setting("OCL_ICD_FILENAMES", ""));
  for (std::string Name; std::getline(Listed, Name, ':');)
    loadIfCPUDriver(Name);
  std::error_code Absent;
  for (const auto &Entry : std::filesystem::directory_iterator(
           Setting("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"), Absent))
    if (std::string Name; Entry.path().extension() == ".icd" &&
                          std::getline(std::ifstream(Entry.path()), Name))
      loadIfCPUDriver(Name);
}

void loadCPUDrivers() {
  [[maybe_unused]] static const int Once = [] {
    loadInstalledDrivers();
    return std::atexit([] { ShutDown = true; });
  }();
}

bool hasCompilerShutDown(const DeviceInfo &Info) {
  return ShutDown &&
         (Info.Kind == DeviceKind::CPU || Info.PlatformName == "rusticl");
}

__attribute__((constructor)) static void loadEarlyIfChosen() {
  const char *Selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  const auto StartsWith = [&](const char *Prefix) {
    return Selector && !strncasecmp(Selector, Prefix, std::strlen(Prefix));
  };
  if (StartsWith("opencl:") && !StartsWith("opencl:gpu"))
    loadCPUDrivers();
}

} // namespace scythe::runtime::opencl
