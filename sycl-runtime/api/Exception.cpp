//===- Exception.cpp - sycl::exception and handles ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Object.h"

using namespace scythe::runtime;

namespace {

class Category final : public std::error_category {
public:
  const char *name() const noexcept override { return "sycl"; }
  std::string message(int Value) const override {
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
    const auto Index = static_cast<unsigned>(Value);
    return Index < std::size(Texts) ? Texts[Index] : "unknown SYCL error";
  }
};

/// Shared, so that copying an exception cannot throw.
struct Message : Object {
  explicit Message(std::string Text) : Text(std::move(Text)) {}
  const std::string Text;
};

} // namespace

void __scythe::__retain(__object *Target) noexcept { Target->retain(); }
void __scythe::__release(__object *Target) noexcept { Target->release(); }
void __scythe::__raise(errc Code, const char *What) {
  throw sycl::exception(Code, What);
}

void scythe::runtime::raise(errc Code, const std::string &Message) {
  throw sycl::exception(Code, Message);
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
  case Error::MemoryAllocation:
    return errc::memory_allocation;
  case Error::KernelNotSupported:
    return errc::kernel_not_supported;
  case Error::FeatureNotSupported:
    return errc::feature_not_supported;
  }
  return errc::runtime;
}

sycl::exception scythe::runtime::translate(const Error &Cause,
                                           const std::string &Subject) {
  return {codeOf(Cause.kind()), Subject + ": " + Cause.what()};
}

namespace sycl {

const std::error_category &sycl_category() noexcept {
  return immortal<Category>();
}

std::error_code make_error_code(errc Code) noexcept {
  return {static_cast<int>(Code), sycl_category()};
}

exception::exception(std::error_code Code, const char *What)
    : __code_(Code),
      __message_(new Message(What && *What ? What : Code.message())) {}

exception::exception(const context &Context, std::error_code Code,
                     const std::string &What)
    : exception(Code, What) {
  __context_ = Context.__impl;
}

exception::~exception() = default;

const char *exception::what() const noexcept {
  return static_cast<const Message *>(__message_.__get())->Text.c_str();
}

context exception::get_context() const {
  if (!has_context())
    raise(errc::invalid, "the exception has no context");
  return context(__scythe::__adopt{__context_});
}

} // namespace sycl
