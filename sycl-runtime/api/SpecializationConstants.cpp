//===- SpecializationConstants.cpp - Keys and values ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Bundle.h"
#include <cxxabi.h>

using namespace scythe::runtime;
using __scythe::__specialization;

static Array<__specialization> constantsOf(const __scythe::__module &Table) {
  return {Table.__constants, Table.__constant_count};
}

static std::string demangle(const char *TypeName) {
  const std::unique_ptr<char, void (*)(void *)> Text(
      abi::__cxa_demangle(TypeName, nullptr, nullptr, nullptr), std::free);
  return Text ? Text.get() : TypeName;
}

/// Compilers mark internal linkage in different ways, which demangling drops.
static const __specialization *findByName(const __scythe::__module &Table,
                                          const char *TypeName) {
  for (const __specialization &Constant : constantsOf(Table))
    if (std::strcmp(Constant.__type_name, TypeName) == 0)
      return &Constant;
  const std::string Wanted = demangle(TypeName);
  for (const __specialization &Constant : constantsOf(Table))
    if (demangle(Constant.__type_name) == Wanted)
      return &Constant;
  return nullptr;
}

namespace __scythe {

unsigned long __constant_key_of(const __module *Home, const char *TypeName) {
  // g++ starts the name of a type with internal linkage with a star.
  TypeName += *TypeName == '*';
  if (Home && Home->__constant_count) {
    if (const __specialization *Found = findByName(*Home, TypeName))
      return Found->__key;
  }
  for (const __module *Table : tablesWithConstants())
    if (const __specialization *Found = findByName(*Table, TypeName))
      return Found->__key;
  // The device pass saw this constant too, but it spelled the name otherwise.
  if (Home && Home->__constant_count)
    raise(errc::invalid,
          "the host compiler and the device pass disagree on the name of " +
              demangle(TypeName) +
              "; declare the specialization constant at namespace scope");
  return scythe::image::checksum(TypeName, std::strlen(TypeName)) | 1;
}

void __bundle::__set_constant(unsigned long Key, const void *Value,
                              std::size_t Size) {
  implOf<BundleImpl>(*this).Values.set(Key, Value, Size);
}

const void *__bundle::__constants() const {
  return implOf<BundleImpl>(*this).Values.data();
}

bool __bundle::__reads_constant(unsigned long Key) const noexcept {
  const auto &Kernels = implOf<BundleImpl>(*this).Kernels;
  for (const __module *Table : tablesWithConstants()) {
    const bool IsHeld =
        std::any_of(Kernels.begin(), Kernels.end(), [&](const auto &Record) {
          return &Record->Home.Table == Table;
        });
    for (const __specialization &Constant : constantsOf(*Table))
      if ((Key == 0 || Key == Constant.__key) &&
          (IsHeld ? Constant.__read_by != __readers::__none
                  : Constant.__read_by == __readers::__all_kernels &&
                        !Kernels.empty()))
        return true;
  }
  return false;
}

} // namespace __scythe
