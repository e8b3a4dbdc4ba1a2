// Intel's CPU runtime 2026.2 waits for its queues in an ELF destructor, so a
// child that was forked while a kernel ran never exits.
// When this fails, delete postponeDestructors in sycl-runtime/LateTeardown.cpp.
//
// REQUIRES: intel-cpu
// RUN: %intel_cpu %s 1 1 fork | FileCheck %s
// CHECK: child: Alarm clock

kernel void test(volatile global uint *Words) {
  Words[0] = 1;
  while (Words[1])
    ;
}
