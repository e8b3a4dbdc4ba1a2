//===- small.cpp - A program of one kernel --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// For the cost of compiling, and of starting and ending a program.
//===----------------------------------------------------------------------===//

#include <sycl/sycl.hpp>

#include <vector>

int main() {
  constexpr std::size_t Count = 1024;
  std::vector<float> Values(Count, 1);
  {
    sycl::queue Q;
    sycl::buffer<float, 1> Buffer(Values.data(), sycl::range<1>(Count));
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Data(Buffer, H, sycl::read_write);
      H.parallel_for(sycl::range<1>(Count),
                     [=](sycl::id<1> I) { Data[I] = 2 * Data[I] + 1; });
    });
  }
  return Values.front() == 3 && Values.back() == 3 ? 0 : 1;
}
