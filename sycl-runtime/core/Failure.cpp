//===- Failure.cpp - Errors on their way to the program -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Failure.h"
#include <cstdio>
#include <iostream>

namespace scythe::runtime {

void Callback::operator()(const void *Argument) const {
  if (Object *Thrown = Code.__call(Code.__state, const_cast<void *>(Argument)))
    throw Failure(Ref<ErrorImpl>::adopt(static_cast<ErrorImpl *>(Thrown)));
}

static const char *describe(int Code) {
  static constexpr const char *Texts[] = {"success",
                                          "runtime error",
                                          "kernel error",
                                          "accessor error",
                                          "invalid nd_range",
                                          "event error",
                                          "invalid kernel argument",
                                          "build error",
                                          "invalid use",
                                          "memory allocation failed",
                                          "platform error",
                                          "profiling error",
                                          "feature not supported",
                                          "kernel not supported",
                                          "back ends do not match"};
  const auto Index = static_cast<unsigned>(Code);
  return Index < std::size(Texts) ? Texts[Index] : "unknown SYCL error";
}

ErrorImpl::ErrorImpl(const __scythe_error &From)
    : Text(From.__what ? From.__what : describe(From.__code)),
      Rethrow(From.__rethrow), Details(From) {
  Details.__what = Text.c_str();
}

Failure::Failure(errc Code, const std::string &Message) {
  __scythe_error Details;
  Details.__code = static_cast<int>(Code);
  Details.__what = Message.c_str();
  Cause = Ref<ErrorImpl>::make(Details);
}

static errc codeOf(Error::Kind Kind) {
  switch (Kind) {
  case Error::Runtime:
    break;
  case Error::Kernel:
    return errc::kernel;
  case Error::NDRange:
    return errc::nd_range;
  case Error::KernelArgument:
    return errc::kernel_argument;
  case Error::Build:
    return errc::build;
  case Error::Invalid:
    return errc::invalid;
  case Error::MemoryAllocation:
    return errc::memory_allocation;
  case Error::KernelNotSupported:
    return errc::kernel_not_supported;
  case Error::FeatureNotSupported:
    return errc::feature_not_supported;
  }
  return errc::runtime;
}

Failure Failure::current() noexcept {
  try {
    throw;
  } catch (const Failure &Known) {
    return Known;
  } catch (const Error &Cause) {
    return {codeOf(Cause.kind()), Cause.what()};
  } catch (const std::bad_alloc &) {
    return {errc::memory_allocation, "the host is out of memory"};
  } catch (const std::exception &Other) {
    return {errc::runtime, Other.what()};
  }
}

void raise(errc Code, const std::string &Message) {
  throw Failure(Code, Message);
}

void raiseLaterRelease() {
  raise(errc::runtime, "the program was built for a later Scythe runtime than "
                       "this one; install that, or rebuild the program");
}

Failure translate(const Error &Cause, const std::string &Subject) {
  return {codeOf(Cause.kind()), Subject + ": " + Cause.what()};
}

void printError(const Failure &Problem) {
  std::cout.flush();
  std::fflush(nullptr);
  std::fprintf(stderr, "error: %s\n", Problem.what());
}

void exitWith(const Failure &Problem) {
  // A second failure waits here for the end, so there is one report.
  static std::mutex FirstOnly;
  FirstOnly.lock();
  printError(Problem);
  std::fflush(stderr);
  std::_Exit(1);
}

} // namespace scythe::runtime
