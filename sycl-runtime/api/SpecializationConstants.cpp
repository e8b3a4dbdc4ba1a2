//===- SpecializationConstants.cpp - Keys of constants --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Registry.h"
#include <cxxabi.h>

using namespace scythe::runtime;

static constexpr SymbolKind Constant = SymbolKind::__specialization_constant;

static std::string demangle(const char *TypeName) {
  const std::unique_ptr<char, void (*)(void *)> Text(
      abi::__cxa_demangle(TypeName, nullptr, nullptr, nullptr), std::free);
  return Text ? Text.get() : TypeName;
}

/// Compilers mark internal linkage in different ways, which demangling drops.
static const Symbol *findByName(const SourceFile &File, const char *TypeName) {
  for (const Symbol &Each : File.symbols(Constant))
    if (std::strcmp(Each.__name, TypeName) == 0)
      return &Each;
  const std::string Wanted = demangle(TypeName);
  for (const Symbol &Each : File.symbols(Constant))
    if (demangle(Each.__name) == Wanted)
      return &Each;
  return nullptr;
}

/// What the file's table, or else another's, has for a __constant_named.
static Word keyOf(const SourceFile *Home, const char *TypeName) {
  // g++ starts the name of a type with internal linkage with a star.
  TypeName += *TypeName == '*';
  if (const Symbol *Found = Home ? findByName(*Home, TypeName) : nullptr)
    return Found->__digest;
  for (const SourceFile *File : registeredFiles(Constant))
    if (const Symbol *Found = findByName(*File, TypeName))
      return Found->__digest;
  // The device compilation saw this constant too, but it spelled the name
  // otherwise.
  if (Home && !Home->symbols(Constant).empty())
    raise(errc::invalid,
          "the host and device compilers disagree on the name of " +
              demangle(TypeName) +
              "; declare the specialization constant at namespace scope");
  return scythe::image::checksum(TypeName, std::strlen(TypeName)) | 1;
}

bool scythe::runtime::answerAboutConstants(Query &Q) {
  if (Q.Id != named("program::constant_key"))
    return false;
  const auto &Wanted = *Q.pointer<const __scythe_symbol_name>();
  return Q.give(keyOf(fileOf(Wanted.__home), Wanted.__name));
}

std::vector<Word> scythe::runtime::constantsReadBy(const KernelIdImpl &Id) {
  const KernelEntry &Entry = Id.Entry;
  std::vector<Word> Keys(Entry.__constants,
                         Entry.__constants + Entry.__constant_count);
  // The table does not say which external functions it calls.
  if (Entry.__flags & __scythe::__calls_other_files)
    for (const SourceFile *File : registeredFiles(Constant))
      for (const Symbol &Each : File->symbols(Constant))
        if (Each.__flags & __scythe::__read_for_other_files)
          Keys.push_back(Each.__digest);
  return Keys;
}
