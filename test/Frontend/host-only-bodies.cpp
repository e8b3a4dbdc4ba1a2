// A device compilation skips the host's library code, but finds a kernel that is
// launched from inside it, and keeps what a kernel can call.
// RUN: %clangxx -fsycl %s -o %t && %t | FileCheck %s
// RUN: env SCYTHE_CACHE_DIR= %clangxx -fsycl %s -o %t && %t | FileCheck %s
// RUN: %sycl_verify -DILLEGAL %s
// RUN: env SCYTHE_CACHE_DIR= %sycl_verify -DILLEGAL %s
#include <sycl/sycl.hpp>

template <class T> struct Squared {
  T Value;
};

template <class T>
static std::ostream &operator<<(std::ostream &OS, Squared<T> Number) {
  sycl::queue Q;
  T *Result = sycl::malloc_shared<T>(1, Q);
  Q.single_task([=] { *Result = Number.Value * Number.Value; }).wait();
  OS << *Result;
  sycl::free(Result, Q);
  return OS;
}

int main() {
  // The standard library's operator for a temporary stream calls ours.
  // CHECK: 49
  std::cout << (std::ostringstream() << Squared<int>{7}).str() << '\n';

  sycl::queue Q;
  float *Out = sycl::malloc_shared<float>(2, Q);
  Out[0] = 0.5F;
  Q.single_task([=] {
     Out[0] = std::legendre(3, Out[0]);
     Out[1] = std::hermitef(2, 3);
   }).wait();
  // CHECK-NEXT: -0.4375 34 34
  std::cout << Out[0] << ' ' << Out[1] << ' ' << std::hermitel(2, 3) << '\n';

#ifdef ILLEGAL
  const auto *Text = sycl::malloc_shared<std::string>(1, Q);
  Q.single_task([=] {
    Out[0] = Text->size();
    Out[1] = std::stof(*Text); // expected-error {{which only the host has}}
  });
#endif
  sycl::free(Out, Q);
}
