//===- Object.h - Counted objects -------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H
#define SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H

#include "scythe/runtime_api.h"
#include "sycl/detail/host_classes.hpp"
#include <algorithm>
#include <atomic>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

/// What the headers know only by its address.
struct __scythe_object {
  enum class Kind : unsigned {
    Internal,
    Platform,
    Device,
    Context,
    Queue,
    Timeline,
    Command,
    Buffer,
    Group,
    Interop,
    KernelId,
    Kernel,
    Bundle,
    Property,
    Graph,
    GraphNode,
    DynamicGroup
  };

  explicit __scythe_object(Kind Is = Kind::Internal) : Is(Is) {}
  __scythe_object(const __scythe_object &) = delete;
  __scythe_object &operator=(const __scythe_object &) = delete;
  virtual ~__scythe_object() = default;

  void retain() noexcept { References.fetch_add(1, std::memory_order_relaxed); }
  /// Whether the caller must now delete the object.
  bool drop() noexcept {
    return !isShared() ||
           References.fetch_sub(1, std::memory_order_acq_rel) == 1;
  }
  void release() noexcept {
    if (drop())
      delete this;
  }
  bool isShared() const noexcept {
    return References.load(std::memory_order_acquire) != 1;
  }

  const Kind Is;

private:
  std::atomic<long> References = 1;
};

namespace scythe::runtime {

using Object = __scythe_object;
using Word = __scythe_word;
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
  Ref(Ref &&Other) noexcept : Target(Other.leak()) {}
  Ref &operator=(Ref Other) noexcept {
    std::swap(Target, Other.Target);
    return *this;
  }
  ~Ref() {
    if (Target)
      Target->release();
  }

  /// Takes over a reference.
  static Ref adopt(T *Target) {
    Ref Result;
    Result.Target = Target;
    return Result;
  }
  template <class... Args> static Ref make(Args &&...Arguments) {
    return adopt(new T(std::forward<Args>(Arguments)...));
  }
  /// Hands the reference over to the caller.
  T *leak() noexcept { return std::exchange(Target, nullptr); }

  T *get() const { return Target; }
  T &operator*() const { return *Target; }
  T *operator->() const { return Target; }
  explicit operator bool() const { return Target != nullptr; }

private:
  T *Target = nullptr;
};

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

#endif // SCYTHE_SYCL_RUNTIME_CORE_OBJECT_H
