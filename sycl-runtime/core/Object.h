//===- Object.h - What the handles of the API point at ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H
#define SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H

// The API is what the library exports.
#pragma GCC visibility push(default)
#include <sycl/detail/host_api.hpp>
#pragma GCC visibility pop

#include "Error.h"
#include <atomic>
#include <string>
#include <utility>

struct __scythe::__object {
  __object() = default;
  __object(const __object &) = delete;
  __object &operator=(const __object &) = delete;
  virtual ~__object() = default;

  void retain() noexcept { References.fetch_add(1, std::memory_order_relaxed); }
  void release() noexcept {
    if (References.fetch_sub(1, std::memory_order_acq_rel) == 1)
      delete this;
  }

private:
  std::atomic<long> References = 1;
};

namespace scythe::runtime {

using Object = __scythe::__object;
using Properties = __scythe::__property_values;
using PropertyId = __scythe::__property_id;
using sycl::errc;

/// A counted reference to an Object.
template <class T> class Ref {
public:
  Ref() = default;
  Ref(T &Target) : Target(&Target) { this->Target->retain(); }
  Ref(const Ref &Other) : Target(Other.Target) {
    if (Target)
      Target->retain();
  }
  Ref(Ref &&Other) noexcept : Target(std::exchange(Other.Target, nullptr)) {}
  Ref &operator=(Ref Other) noexcept {
    std::swap(Target, Other.Target);
    return *this;
  }
  ~Ref() {
    if (Target)
      Target->release();
  }

  template <class... Args> static Ref make(Args &&...Arguments) {
    Ref Result;
    Result.Target = new T(std::forward<Args>(Arguments)...);
    return Result;
  }

  T *get() const { return Target; }
  T &operator*() const { return *Target; }
  T *operator->() const { return Target; }
  explicit operator bool() const { return Target != nullptr; }

private:
  T *Target = nullptr;
};

/// A new reference, for the constructor of an API class.
inline __scythe::__adopt share(Object &Target) {
  Target.retain();
  return {__scythe::__handle(&Target)};
}

[[noreturn]] void raise(errc Code, const std::string &Message);
/// The exception for a back end's error. \p Subject says what went wrong where.
sycl::exception translate(const Error &Cause, const std::string &Subject);

/// What an object of an API class stands for.
template <class T, class Public> T &implOf(const Public &Value) {
  if (!Value.__impl.__get())
    raise(errc::invalid, "a SYCL object was used after it was moved from");
  return static_cast<T &>(*Value.__impl.__get());
}

/// The one T of the process. It is never destroyed, so that the destructors of
/// a program's static objects can use SYCL.
template <class T> T &immortal() {
  static T &Instance = *new T;
  return Instance;
}

inline std::size_t roundUp(std::size_t Value, std::size_t Multiple) {
  return (Value + Multiple - 1) / Multiple * Multiple;
}

/// Adds \p Part to a list.
inline void append(std::string &List, const char *Separator,
                   const std::string &Part) {
  List += List.empty() ? Part : Separator + Part;
}

} // namespace scythe::runtime

/// Defines the answer of an API class to one of its information descriptors.
#define SCYTHE_ANSWER(Class, Descriptor, ...)                                  \
  template <>                                                                  \
  __attribute__((visibility("default"))) Descriptor::return_type               \
  Class::get_info<Descriptor>() const {                                        \
    return __VA_ARGS__;                                                        \
  }
#define SCYTHE_INFO(Class, Name, ...)                                          \
  SCYTHE_ANSWER(Class, info::Class::Name, __VA_ARGS__)

#endif // SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H
