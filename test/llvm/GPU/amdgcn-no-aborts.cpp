// HIP may end the process when a kernel traps or overruns its stack. No fault traps, and each stack has a known size.
// DEFINE: %{build} = %clangxx -fsycl-device-only -fsycl-bounds-check -fsycl-kernel-exceptions -S %s -o -
// DEFINE: %{check} = FileCheck %s --implicit-check-not=s_trap --implicit-check-not='.uses_dynamic_stack: true'
// RUN: %{build} -fsycl-targets=amd_gpu_gfx942 -O0 -g | %{check}
// RUN: %{build} -fsycl-targets=amd_gpu_gfx1100 -O2 | %{check}
// CHECK: fault.lock
// CHECK: .uses_dynamic_stack: false
#include <sycl/sycl.hpp>

struct Shape {
  virtual int sides() const = 0;
};
struct Square : Shape {
  int sides() const override { return 4; }
};

static int depth(const int *Links, int At) {
  return At ? depth(Links, Links[At]) - depth(Links, At - 1) : 1;
}

[[gnu::noinline]] static int fail(int How, const int *Data) {
  assert(How != 0);
  if (How == 1)
    std::abort();
  if (How == 2)
    __builtin_trap();
  if (How == 3)
    throw How;
  const Square Known;
  const Shape *Any =
      How == 4 ? &Known : reinterpret_cast<const Shape *>(Data + 2);
  return Any->sides() + depth(Data, How) + std::array{1, 2}.at(How);
}

void launch(sycl::handler &Group, sycl::accessor<int> Out, const int *Data) {
  Group.parallel_for(64, [=](sycl::id<1> I) { Out[I] = fail(Data[I], Data); });
}
