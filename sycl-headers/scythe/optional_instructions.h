//===- optional_instructions.h - What only some devices have ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The numbers that the headers pass to __scythe_has_instructions and
/// __scythe_group_combine.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_OPTIONAL_INSTRUCTIONS_H
#define __SCYTHE_OPTIONAL_INSTRUCTIONS_H

namespace __scythe {

enum class __instructions { __half_math, __sub_group, __work_group };

/// As SPIR-V numbers its group operations.
enum class __group_result { __reduce, __inclusive_scan, __exclusive_scan };

enum class __group_operator { __none, __add, __min, __max };

enum class __number_kind {
  __signed_integer,
  __unsigned_integer,
  __floating_point
};

} // namespace __scythe

#endif // __SCYTHE_OPTIONAL_INSTRUCTIONS_H
