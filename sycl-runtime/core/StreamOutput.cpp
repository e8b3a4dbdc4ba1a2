//===- StreamOutput.cpp - Formats what kernels wrote to a stream ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "StreamOutput.h"
#include "sycl/bit_cast.hpp"
#include <algorithm>
#include <cstdio>
#include <map>
#include <sstream>
#include <utility>

using namespace __scythe;

namespace {

/// The text and the format of one work-item.
class Writer {
public:
  void take(__record_kind Kind, std::uint64_t Value);

  void flush() {
    const std::string Text = Out.str();
    std::fwrite(Text.data(), 1, Text.size(), stdout);
    Out.str({});
  }

private:
  void apply(sycl::stream_manipulator Manipulator);

  std::ostringstream Out;
  /// A string is padded as a whole, so its parts are gathered first.
  std::string Parts;
};

} // namespace

void Writer::apply(sycl::stream_manipulator Manipulator) {
  using sycl::stream_manipulator;
  if (Manipulator == stream_manipulator::endl)
    Out.put('\n');
  switch (Manipulator) {
  case stream_manipulator::endl:
  case stream_manipulator::flush:
    return flush();
#define SCYTHE_AS_IN_STD(Name)                                                 \
  case stream_manipulator::Name:                                               \
    Out << std::Name;                                                          \
    return;
    SCYTHE_AS_IN_STD(dec)
    SCYTHE_AS_IN_STD(hex)
    SCYTHE_AS_IN_STD(oct)
    SCYTHE_AS_IN_STD(noshowbase)
    SCYTHE_AS_IN_STD(showbase)
    SCYTHE_AS_IN_STD(noshowpos)
    SCYTHE_AS_IN_STD(showpos)
    SCYTHE_AS_IN_STD(fixed)
    SCYTHE_AS_IN_STD(scientific)
    SCYTHE_AS_IN_STD(hexfloat)
    SCYTHE_AS_IN_STD(defaultfloat)
#undef SCYTHE_AS_IN_STD
  }
}

void Writer::take(__record_kind Kind, std::uint64_t Value) {
  switch (Kind) {
  case __record_kind::__text:
  case __record_kind::__text_to_come:
    for (; Value; Value >>= 8)
      Parts += static_cast<char>(Value);
    if (Kind == __record_kind::__text)
      Out << std::exchange(Parts, {});
    break;
  case __record_kind::__signed_value:
    Out << static_cast<std::int64_t>(Value);
    break;
  case __record_kind::__narrow_signed_value:
    Out << static_cast<std::int32_t>(Value);
    break;
  case __record_kind::__unsigned_value:
    Out << Value;
    break;
  case __record_kind::__float_bits:
    Out << sycl::bit_cast<float>(static_cast<std::uint32_t>(Value));
    break;
  case __record_kind::__double_bits:
    Out << sycl::bit_cast<double>(Value);
    break;
  case __record_kind::__address:
    Out << sycl::bit_cast<const void *>(Value);
    break;
  case __record_kind::__manipulator:
    apply(static_cast<sycl::stream_manipulator>(Value));
    break;
  case __record_kind::__precision:
    Out.precision(static_cast<int>(Value));
    break;
  case __record_kind::__width:
    Out.width(static_cast<int>(Value));
    break;
  }
}

void scythe::runtime::printAndClear(__stream_log &Log) {
  std::map<std::uint64_t, Writer> Writers;
  const __stream_record *Records = Log.__records();
  for (std::uint32_t I = 0; I < std::min(Log.__claimed, Log.__capacity); ++I)
    Writers[Records[I].__work_item].take(
        static_cast<__record_kind>(Records[I].__kind), Records[I].__value);
  for (auto &[WorkItem, Text] : Writers)
    Text.flush();
  std::fflush(stdout);
  if (Log.__claimed > Log.__capacity)
    std::fputs("scythe: warning: a sycl::stream was full, and the rest of its "
               "output is lost; construct it with a larger total size\n",
               stderr);
  Log.__claimed = 0;
}
