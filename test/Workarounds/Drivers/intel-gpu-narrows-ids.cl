// Intel's GPU compiler, of driver 22.43, works out a global id in 32 bits, and
// then widens it.
// When this fails, delete IdKind::Wide, whose ids
// llvm/lib/SYCL/SPIRV/LowerWorkItems.cpp works out itself, and take
// IdKind::FromDriver in its place.
//
// REQUIRES: ocloc
// RUN: %intel_gpu_assembly %t %s | FileCheck %s
// CHECK: add3 {{.*}} [[ID:r[0-9]+]].0<1>:d
// CHECK: mov {{.*}} [[SPREAD:r[0-9]+]].0<2>:ud {{ *}}[[ID]].0
// CHECK: mov {{.*}}:q {{ *}}[[SPREAD]].0<2;1,0>:ud

kernel void test(global ulong *Id) { *Id = get_global_id(0); }
