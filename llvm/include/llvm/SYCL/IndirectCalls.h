//===- IndirectCalls.h - Calls through numbers ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Device IR holds no address of a function and no vtable. Each is a number
/// that is the same in every kernel and file, and that no address on the host
/// can be. Calls through one go to a placeholder until lowerIndirectCalls
/// defines it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_INDIRECTCALLS_H
#define SCYTHE_LLVM_SYCL_INDIRECTCALLS_H

#include "llvm/IR/IRBuilder.h"
#include <map>

namespace llvm::scythe {

/// What an address may stand for. A function has a row for its own address, and
/// for that of each slot of a vtable that holds it.
struct AddressRow {
  uint64_t Address;
  /// For a function, the calls that may reach it: see declareIndirectCall.
  /// Else the offset that a vtable holds at the address.
  uint64_t Value;
  Function *Callee = nullptr;

  bool operator<(const AddressRow &Other) const {
    return std::pair(Address, Value) < std::pair(Other.Address, Other.Value);
  }
};

/// A call or a function with this tag goes by its type in the IR alone.
inline constexpr uint64_t AnyTag = 0;

/// The rows of a module, which joins those of others when it is linked.
class AddressTable {
public:
  explicit AddressTable(const Module &M);

  static void write(Module &M, ArrayRef<AddressRow> Rows);
  static void erase(Module &M);

  ArrayRef<AddressRow> rows() const { return Rows; }
  /// The rows that a call of \p Placeholder may reach, one for each address.
  ArrayRef<const AddressRow *> rowsFor(const Function &Placeholder);
  /// The one of them at \p Address, or null.
  const AddressRow *find(const Function &Placeholder, uint64_t Address);

private:
  std::vector<AddressRow> Rows; ///< Sorted by address.
  std::map<const Function *, std::vector<const AddressRow *>> Reachable;
};

/// The placeholder for calls of functions of type \p Callee that have \p Tag.
/// It takes an address as an i64, and then their arguments.
Function *declareIndirectCall(Module &M, FunctionType *Callee, uint64_t Tag,
                              bool IsVirtual);
/// The placeholder `i64 (i64)` for reading an offset from a vtable.
Function *declareVTableOffset(Module &M);

bool isPlaceholder(const Function &F);
bool callsPlaceholder(const Instruction &I);
/// Whether its address comes from an object, not from a function pointer.
bool isVirtual(const Function &Placeholder);

/// Emits what a placeholder does when \p Arguments start with \p Row's address.
Value *emitRow(IRBuilderBase &B, const AddressRow &Row,
               ArrayRef<Value *> Arguments);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_INDIRECTCALLS_H
