// Options that change layouts either leave the runtime's alone, or are refused.
// DEFINE: %{build} = %clangxx -fsycl -fno-sycl-header-cache -I %root/test/Runtime/Core/Inputs %s -o %t
// RUN: %if libcxx %{ %{build} -stdlib=libc++ && %each_device %t %}
// RUN: %{build} -D_GLIBCXX_DEBUG && %each_device %t
// RUN: %{build} -D_GLIBCXX_USE_CXX11_ABI=0 -fshort-enums && %on_cpu %t
// RUN: not %{build} -fpack-struct=2 -Wfatal-errors 2>&1 | grep 'remove -fpack-struct'
// RUN: not %{build} -std=c++14 -Wfatal-errors 2>&1 | grep 'needs C++17'
#include "expect.h"

// oneDPL asserts this.
static_assert(sizeof(sycl::queue) >= 2 * sizeof(void *));

struct OwnError : std::runtime_error {
  using runtime_error::runtime_error;
};

int main() {
  std::string Heard;
  sycl::queue Queue([&](const sycl::exception_list &Errors) {
    try {
      std::rethrow_exception(*Errors.begin());
    } catch (const OwnError &Problem) {
      Heard = Problem.what();
    }
  });
  const sycl::device Device = Queue.get_device();
  expect(!Device.get_info<sycl::info::device::name>().empty());
  expect(Queue.get_context().get_devices().front() == Device);

  std::vector<int> Values(100, 1);
  {
    sycl::buffer Data(Values);
    const std::vector<sycl::event> Before = {
        Queue.submit([&](sycl::handler &Group) {
          Group.host_task([] { throw OwnError("from a host task"); });
        })};
    Queue.submit([&](sycl::handler &Group) {
      Group.depends_on(Before);
      const sycl::accessor Cells(Data, Group);
      Group.parallel_for(100, [=](int I) { Cells[I] += I; });
    });
  }
  expect(Values[99] == 100);
  Queue.wait_and_throw();
  expect(Heard == "from a host task");
  expectError(sycl::errc::nd_range, [&] {
    Queue.parallel_for(sycl::nd_range<1>(7, 2), [](sycl::nd_item<1>) {});
  });
}
