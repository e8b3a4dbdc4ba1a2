//===- Failure.h - Errors on their way to the program -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Inside the runtime an error is a C++ exception. It crosses the interface, in
/// both directions, as an object.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_FAILURE_H
#define SCYTHE_SYCL_RUNTIME_CORE_FAILURE_H

#include "Error.h"
#include "Object.h"

namespace scythe::runtime {

/// Owns code of the program. Neither calling nor destroying it may happen under
/// a lock of the scheduler's.
class Callback {
public:
  Callback() = default;
  explicit Callback(const __scythe_callback &Code) noexcept : Code(Code) {}
  Callback(Callback &&Other) noexcept : Code(std::exchange(Other.Code, {})) {}
  Callback &operator=(Callback Other) noexcept {
    std::swap(Code, Other.Code);
    return *this;
  }
  ~Callback() {
    if (Code.__destroy)
      Code.__destroy(Code.__state);
  }

  explicit operator bool() const { return Code.__call != nullptr; }
  /// Throws a Failure that holds what the program threw.
  void operator()(const void *Argument) const;

private:
  __scythe_callback Code;
};

struct ErrorImpl : Object {
  explicit ErrorImpl(const __scythe_error &From);

  const std::string Text;
  const Callback Rethrow;
  __scythe_error Details;
};

class Failure : public std::exception {
public:
  Failure(errc Code, const std::string &Message);
  explicit Failure(Ref<ErrorImpl> Cause) : Cause(std::move(Cause)) {}

  /// Whatever is being handled.
  static Failure current() noexcept;

  const char *what() const noexcept override { return Cause->Text.c_str(); }

  Ref<ErrorImpl> Cause;
};

[[noreturn]] void raise(errc Code, const std::string &Message);

/// A back end's error. \p Subject says what went wrong where.
Failure translate(const Error &Cause, const std::string &Subject);

/// Writes "error: " and the message to stderr.
void printError(const Failure &Problem);
/// For a device's failure that no handler will see. The program's data are
/// garbage, so nothing more of it runs.
[[noreturn]] void exitWith(const Failure &Problem);

/// What an object of the program's stands for.
template <class T> T &implOf(Object *Given) {
  if (!Given)
    raise(errc::invalid, "a SYCL object was used after it was moved from");
  return static_cast<T &>(*Given);
}

/// A struct of the interface has grown, in a later release.
[[noreturn]] void raiseLaterRelease();

template <class T> const T &checkedSize(const T &Given) {
  if (Given.__size != sizeof(T))
    raiseLaterRelease();
  return Given;
}

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_FAILURE_H
