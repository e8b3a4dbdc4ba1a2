//===- KernelLibrary.cpp - A specialised kernel for the CPU ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelLibrary.h"
#include <atomic>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace scythe::runtime::cpu {

/// The loader knows a library by its path, and a descriptor's number comes
/// again once it is closed. So each path spells \p Serial in idle steps.
static std::string uniquePathOf(int File, unsigned Serial) {
  // A debugger would take /proc/self for its own.
  std::string Path = "/proc/" + std::to_string(::getpid()) + "/fd/";
  for (; Serial != 0; Serial /= 2)
    Path += Serial % 2 ? "./" : "/";
  return Path + std::to_string(File);
}

const void *const *loadKernelLibrary(const Image &Code) {
  static std::atomic<unsigned> Loads = 0;
  const std::string_view Bytes = Code.code();
  // The bytes were checked, which those of a file might no longer be.
  const int File = ::memfd_create("scythe-kernel", MFD_CLOEXEC);
  void *Library = nullptr;
  if (::write(File, Bytes.data(), Bytes.size()) ==
      static_cast<ssize_t>(Bytes.size()))
    Library =
        ::dlopen(uniquePathOf(File, ++Loads).c_str(), RTLD_NOW | RTLD_LOCAL);
  ::close(File);
  const void *Entries =
      Library ? ::dlsym(Library, "__scythe_cpu_entries") : nullptr;
  if (!Entries) {
    const char *Reason = ::dlerror();
    throw Error(Error::Build, std::string("cannot load its code: ") +
                                  (Reason ? Reason : "no memory"));
  }
  return static_cast<const void *const *>(Entries);
}

} // namespace scythe::runtime::cpu
