//===- DriverLibrary.h - Loads a driver at run time -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Drivers are optional, so the runtime links none of them.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_DRIVERLIBRARY_H
#define SCYTHE_SYCL_RUNTIME_DRIVERLIBRARY_H

#include <initializer_list>
#include <string>

namespace scythe::runtime {

/// A shared library that stays loaded until the process ends.
class DriverLibrary {
public:
  /// Opens the first of \p Names that loads. If none does, throws an Error that
  /// ends with \p Advice, such as "install the NVIDIA driver".
  DriverLibrary(std::initializer_list<const char *> Names, const char *Advice);

  /// Throws an Error if the library lacks \p Symbol.
  template <class Function>
  void require(Function *&Pointer, const char *Symbol) const {
    Pointer = reinterpret_cast<Function *>(find(Symbol, /*Required=*/true));
  }
  /// Sets \p Pointer to null if the library lacks \p Symbol.
  template <class Function>
  void lookUp(Function *&Pointer, const char *Symbol) const {
    Pointer = reinterpret_cast<Function *>(find(Symbol, /*Required=*/false));
  }

private:
  void *find(const char *Symbol, bool Required) const;

  void *Handle = nullptr;
  std::string Name;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_DRIVERLIBRARY_H
