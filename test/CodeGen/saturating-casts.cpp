// Under this option a cast to an integer saturates, on a device as on the host.
// RUN: %clangxx -fsycl -O2 -fno-strict-float-cast-overflow %s -o %t && %each_device %t
#include <sycl/sycl.hpp>

template <class Integer, class Real> int countWrong(sycl::queue &Queue) {
  using Limits = std::numeric_limits<Integer>;
  const std::pair<Real, Integer> Cases[] = {
      {7.9, 7},
      {-0.5, 0},
      {1e30, Limits::max()},
      {-1e30, Limits::min()},
      {Real(Limits::max()), Limits::max()},
      {Real(Limits::min()), Limits::min()},
      {std::numeric_limits<Real>::infinity(), Limits::max()},
      {std::numeric_limits<Real>::quiet_NaN(), 0}};
  int *Wrong = sycl::malloc_shared<int>(std::size(Cases), Queue);
  Queue
      .parallel_for(std::size(Cases),
                    [=](size_t I) {
                      Wrong[I] = Integer(Cases[I].first) != Cases[I].second;
                    })
      .wait();
  int Count = std::accumulate(Wrong, Wrong + std::size(Cases), 0);
  sycl::free(Wrong, Queue);
  return Count;
}

int main() {
  sycl::queue Queue;
  return countWrong<int, float>(Queue) + countWrong<unsigned, float>(Queue) +
         countWrong<long, float>(Queue) + countWrong<int, double>(Queue) +
         countWrong<unsigned long, double>(Queue) +
         countWrong<signed char, float>(Queue);
}
