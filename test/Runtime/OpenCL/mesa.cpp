// Mesa gets a form of a kernel that has nothing it refuses or misreads, and other drivers don't.
// RUN: mkdir -p %t.lib
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/strict-driver.cpp -o %t.lib/libOpenCL.so.1
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -O2 %s -o %t
// DEFINE: %{mocked} = %on_opencl LD_LIBRARY_PATH=%t.lib MOCK_MODULE=%t.spv
// DEFINE: %{mesa} = %{mocked} MOCK_PLATFORM=rusticl
// DEFINE: %{read} = spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpSpecConstantOp --check-prefix
// DEFINE: %{clean} = --implicit-check-not='{{OpVariable.* CrossWorkgroup|OpPtrCastToGeneric.*%variable}}'

// RUN: %{mocked} %t table && %{read}=GLOBAL
// GLOBAL: OpVariable {{.*}} CrossWorkgroup
// RUN: %{mesa} %t table && %{read}=CONSTANT %{clean}
// RUN: %{mesa} %t names && %{read}=CONSTANT %{clean}
// CONSTANT: OpVariable {{.*}} UniformConstant

// RUN: %{mocked} %t choice && %{read}=GENERIC --implicit-check-not=9223372036854775808
// GENERIC: OpPtrCastToGeneric
// RUN: %{mesa} %t choice && %{read}=TAGGED
// TAGGED: OpConstant %ulong 9223372036854775808

// A kernel that needs no second form shares no module with one that does.
// RUN: %{mesa} %t null && %{read}=NULL %{clean}
// NULL: OpConvertUToPtr

// RUN: %{mocked} %t call && %{read}=CALL
// CALL: OpFunction {{.*}} DontInline
// RUN: %{mesa} %t call && %{read}=INLINE --implicit-check-not=DontInline
// INLINE: OpFunction {{.*}} Inline

// Code that leans on the lockstep of 32 work-items gets barriers.
// RUN: %{mocked} %t warp && spirv-dis %t.spv | not grep OpControlBarrier
// RUN: %{mesa} %t warp && %{read}=WARP
// WARP: OpControlBarrier

// RUN: %{mesa} not %t large | FileCheck %s --check-prefix=LARGE
// LARGE: it needs a writable variable in global memory, which Mesa lacks
#include <cstdio>
#include <string_view>
#include <sycl/sycl.hpp>

static constexpr int Primes[] = {2, 3, 5, 7};
static constexpr const char *Names[] = {"one", "two", "three"};
static constexpr const char *Many[3000] = {"first", "second"};

[[gnu::noinline]] static void twice(int &Value) { Value *= 2; }

int main(int, char **Arguments) try {
  const std::string_view Wanted = Arguments[1];
  sycl::queue Queue;
  int *Data = sycl::malloc_device<int>(2, Queue);
  if (Wanted == "table")
    Queue.single_task([=] { *Data = Primes[*Data]; });
  if (Wanted == "names")
    Queue.single_task([=] { *Data = *Names[*Data]; });
  if (Wanted == "large")
    Queue.single_task([=] { *Data = *Many[*Data]; });
  if (Wanted == "choice")
    Queue.single_task([=] {
      int Own[2] = {1, 2};
      const int *Places[] = {Own, Data};
      *Data = Places[Data[0]][Data[1]];
    });
  if (Wanted == "call")
    Queue.single_task([=] { twice(*Data); });
  if (Wanted == "null")
    Queue.single_task(
        [=] { *reinterpret_cast<int **>(Data) = *Data ? Data : nullptr; });
  if (Wanted == "warp")
    Queue.submit([&](sycl::handler &Group) {
      const sycl::local_accessor<int> Shared(32, Group);
      Group.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> Item) {
        const std::size_t Lane = Item.get_local_id(0);
        Shared[Lane] = Data[0];
        Data[1] = Shared[31 - Lane];
      });
    });
  Queue.wait();
} catch (const sycl::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
