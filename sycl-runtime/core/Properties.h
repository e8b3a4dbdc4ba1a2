//===- Properties.h - The properties of an object ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_PROPERTIES_H
#define SCYTHE_SYCL_RUNTIME_CORE_PROPERTIES_H

#include "Object.h"

namespace scythe::runtime {

using PropertyId = __scythe_property;

/// The value of one property, and of those that were added before it.
struct PropertyValue : Object {
  PropertyValue() : Object(Kind::Property) {}

  /// The list must hold it.
  const PropertyValue &find(PropertyId Wanted) const {
    return Id == Wanted ? *this : Earlier->find(Wanted);
  }

  PropertyId Id = {};
  std::vector<Word> Words;
  /// What the words point at, if they are objects.
  std::vector<Ref<Object>> Objects;
  Ref<PropertyValue> Earlier;
};

struct Properties {
  Properties() = default;
  Properties(const __scythe_properties &Given) : Present(Given.__present) {
    if (Given.__values)
      Values = static_cast<PropertyValue &>(*Given.__values);
  }

  static Word bitOf(PropertyId Id) {
    return Word{1} << static_cast<unsigned>(Id);
  }
  bool has(PropertyId Id) const { return Present & bitOf(Id); }

  Word Present = 0;
  Ref<PropertyValue> Values;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_PROPERTIES_H
