// An approximate power keeps C's results for zero and negative bases.
// RUN: %clangxx -fsycl -O2 -fapprox-func %s -o %t && %each_device %t
#include "../Headers/Inputs/Check.h"
#include <cmath>

int main() {
  const float Values[] = {0,     -0.0F,  1,        -1,        2,
                          -2,    3,      -3,       0.5F,      -0.5F,
                          7.25F, -7.25F, INFINITY, -INFINITY, NAN};
  constexpr std::size_t Count = std::size(Values);
  Fixture F;
  sycl::queue &Q = F.Queue;
  float *In = F.allocate<float>(Count);
  float *Out = F.allocate<float>(Count * Count);
  std::copy_n(Values, Count, In);
  Q.parallel_for(Count * Count, [=](std::size_t I) {
     Out[I] = sycl::pow(In[I / Count], In[I % Count]);
   }).wait();
  for (std::size_t I = 0; I < Count * Count; ++I) {
    const float Exact = std::pow(In[I / Count], In[I % Count]);
    F.onHost([&](Check Expect) {
      Expect(std::isnan(Exact)
                 ? std::isnan(Out[I])
                 : std::signbit(Out[I]) == std::signbit(Exact) &&
                       (Out[I] == Exact || near(Out[I], Exact, 1e-5)));
    });
  }
}
