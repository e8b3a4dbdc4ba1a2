// A launch runs its own kernel, whatever that is named.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <climits>
#include <complex>
#include <sycl/sycl.hpp>

// Kernel names declared in place or built from enums, extreme integers, packs,
// templates and inline namespaces each select their own kernel.
namespace kernel_name_forms {
namespace lib {
inline namespace v2 {
enum class Pass : unsigned char { First, Second = 200 };
enum Order : int { Down = -1 };
template <Pass P> class ByEnum;
} // namespace v2
template <class T> struct Box;
} // namespace lib
template <auto V> class ByValue;
template <class... Ts> class ByTypes;
template <template <class> class C> class ByTemplate;

// A macro, because a kernel may depend only on template parameters that appear in its name.
#define STORE(Where, ...)                                                      \
  Q.submit([&](sycl::handler &H) {                                             \
    sycl::accessor Out(B, H, sycl::write_only);                                \
    H.single_task<__VA_ARGS__>([=] { Out[Where] = N + Where; });               \
  })

void test(int Seed) {
  const int N = 100 * Seed;
  int Got[11] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> B(Got, 11);
    STORE(0, lib::ByEnum<lib::Pass::First>);
    STORE(1, lib::ByEnum<lib::Pass::Second>);
    STORE(2, ByValue<lib::Down>);
    STORE(3, ByValue<-1>);
    STORE(4, ByValue<short(-1)>);
    STORE(5, ByValue<LLONG_MIN>);
    STORE(6, ByValue<'\''>);
    STORE(7, ByTypes<>);
    STORE(8, ByTypes<const lib::Box<int> *, lib::Pass, unsigned[2]>);
    STORE(9, ByTemplate<lib::Box>);
    STORE(10, class DeclaredInPlace);
  }
  for (int I = 0; I < 11; ++I)
    expect("slot", Got[I], N + I);
}
#undef STORE
} // namespace kernel_name_forms

// A lambda that exists only in the host compilation does not make later unnamed
// kernels run one another's code.
namespace unnamed_kernels_after_host_only_lambda {
void test(int Seed) {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(3, Q);
  Out[0] = Out[1] = Out[2] = 0;
#ifndef __SYCL_DEVICE_ONLY__
  auto Trace = [] { std::puts("launching"); };
  if (Seed > 5)
    Trace();
#endif
  Q.single_task([=] { Out[0] = Seed + 10; }).wait();
  expect("first", Out[0], Seed + 10);
  Q.single_task([=] { Out[1] = Seed * 20; }).wait();
  expect("second", Out[1], Seed * 20);
  Q.single_task([=] { Out[2] = Seed - 30; }).wait();
  expect("third", Out[2], Seed - 30);
  sycl::free(Out, Q);
}
} // namespace unnamed_kernels_after_host_only_lambda

// Unnamed kernels in templates, overloads, static functions, unnamed namespaces
// and a single macro expansion are never confused.
namespace unnamed_kernels_stay_distinct {
#define STORE(Where, Value)                                                    \
  Q.submit([&](sycl::handler &H) {                                             \
    sycl::accessor Out(B, H, sycl::write_only);                                \
    H.single_task([=] { Out[Where] = (Value); });                              \
  })
#define STORE_TWO(Where) STORE(Where, N + 7), STORE(Where + 1, N + 8)
using Buf = sycl::buffer<int>;

template <class T, int Slot> void typed(sycl::queue &Q, Buf &B, int N) {
  STORE(Slot, N + int(sizeof(T)));
}
static void overloaded(sycl::queue &Q, Buf &B, int N) { STORE(3, N + 3); }
static void overloaded(sycl::queue &Q, Buf &B, long N) { STORE(4, int(N) + 4); }
namespace {
struct Hidden {
  static void run(sycl::queue &Q, Buf &B, int N) { STORE(5, N + 5); }
};
} // namespace
auto AtNamespaceScope = [](sycl::queue &Q, Buf &B, auto N) { STORE(6, N + 6); };

void test(int Seed) {
  const int N = 100 * Seed;
  int Got[9] = {};
  {
    sycl::queue Q;
    Buf B(Got, 9);
    struct Local {
      char Pad[31];
    };
    typed<char, 0>(Q, B, N);
    typed<std::complex<float>, 1>(Q, B, N);
    typed<Local, 2>(Q, B, N);
    overloaded(Q, B, N);
    overloaded(Q, B, long(N));
    Hidden::run(Q, B, N);
    AtNamespaceScope(Q, B, N);
    STORE_TWO(7);
  }
  const int Want[9] = {1, 8, 31, 3, 4, 5, 6, 7, 8};
  for (int I = 0; I < 9; ++I)
    expect("slot", Got[I], N + Want[I]);
}
#undef STORE
} // namespace unnamed_kernels_stay_distinct

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  kernel_name_forms::test(Argc);
  unnamed_kernels_after_host_only_lambda::test(Argc);
  unnamed_kernels_stay_distinct::test(Argc);
  return Failures != 0;
}
