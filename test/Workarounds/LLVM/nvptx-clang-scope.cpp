// Clang gives every atomic for NVPTX the scope of the system. When this fails, delete applyAtomicScopes in
// GPU/NVPTXAtomics.cpp, and Builtin::AtomicScope with its use in sycl/memory_model.hpp.
// RUN: %stock_clang -cc1 -triple nvptx64-nvidia-cuda -emit-llvm %s -o - | FileCheck %s

// CHECK: atomicrmw add ptr %{{[^ ]+}}, i32 %{{[^ ]+}} monotonic
int add(int *Counter) {
  return __scoped_atomic_fetch_add(Counter, 1, __ATOMIC_RELAXED,
                                   __MEMORY_SCOPE_WRKGRP);
}
