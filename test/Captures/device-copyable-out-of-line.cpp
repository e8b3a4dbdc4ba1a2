// A device-copyable type whose copy constructor and destructor are defined only for the host is passed as bytes.
// RUN: %clangxx -fsycl %s %S/Inputs/device-copyable-out-of-line.cpp -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <sycl/sycl.hpp>
#include <type_traits>

struct Window {
  const int *Data;
  int Start;
  Window(const int *Data, int Start);
  Window(const Window &);
  ~Window();
};
template <> struct sycl::is_device_copyable<Window> : std::true_type {};

int main(int argc, char **) {
  sycl::queue Q;
  int *Pool = sycl::malloc_shared<int>(16, Q),
      *Out = sycl::malloc_shared<int>(4, Q);
  for (int I = 0; I < 16; ++I)
    Pool[I] = I * I + argc;
  const Window Window(Pool, 3 + argc);
  Q.parallel_for(sycl::range<1>(4), [=](sycl::id<1> I) {
     Out[I[0]] = Window.Data[Window.Start + I[0]];
   }).wait();
  for (int I = 0; I < 4; ++I)
    expect("element", Out[I], Pool[3 + argc + I]);
  sycl::free(Pool, Q);
  sycl::free(Out, Q);
  return Failures != 0;
}
