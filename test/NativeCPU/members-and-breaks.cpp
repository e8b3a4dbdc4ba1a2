// Some members of a struct are reached without a gather, and with no effect on
// the others. A loop that lanes break out of carries no value under a mask.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
// RUN: %cpu_build -O2 -march=x86-64-v4 -fsycl-device-only -S -emit-llvm %s \
// RUN:   -o - | FileCheck %s --implicit-check-not=gather \
// RUN:   --implicit-check-not=scatter --implicit-check-not='select <32 x i1> {{.*}}float'
// CHECK-DAG: masked.store.v64f32
// CHECK-DAG: fmul <32 x float>
#include <sycl/sycl.hpp>
#include <sys/mman.h>

int stepsToReach(float Value, int Limit) {
  int Steps = 0;
  for (int I = 0; I < Limit; ++I) {
    const float Old = Value;
    if (Old >= 1000)
      break;
    Value = Old * 3;
    ++Steps;
  }
  return Steps;
}

/// The last member that is used ends where the readable memory does.
template <class T> bool checkMembers(sycl::queue &Queue, std::size_t Count) {
  constexpr std::size_t Page = 4096;
  auto *Pages =
      static_cast<char *>(mmap(nullptr, 2 * Page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(Pages + Page, Page, PROT_NONE);
  const std::size_t Size = 4 * Count - 1;
  T *Data = reinterpret_cast<T *>(Pages + Page) - Size;
  std::iota(Data, Data + Size, T(0));
  Queue.parallel_for(Count, [=](std::size_t I) {
    T *Members = Data + 4 * I;
    Members[1] = Members[0] + Members[2];
  });
  Queue.wait();
  for (std::size_t I = 0; I < Size; ++I)
    if (Data[I] != T(I % 4 == 1 ? 2 * I : I))
      return false;
  return munmap(Pages, 2 * Page) == 0;
}

int main() {
  sycl::queue Queue;
  bool Good = true;
  for (const std::size_t Count : {13, 64, 101})
    Good &= checkMembers<float>(Queue, Count) &&
            checkMembers<double>(Queue, Count) &&
            checkMembers<unsigned char>(Queue, Count);

  const int Count = 101;
  int *Steps = sycl::malloc_shared<int>(Count, Queue);
  Queue.parallel_for(Count, [=](int I) { Steps[I] = stepsToReach(I, Count); });
  Queue.wait();
  for (int I = 0; I < Count; ++I)
    Good &= Steps[I] == stepsToReach(I, Count);
  sycl::free(Steps, Queue);
  return !Good;
}
