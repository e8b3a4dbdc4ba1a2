// Kernels are found by name, queried and launched through bundles.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

class Named;
struct Functor {
  [[sycl::reqd_work_group_size(2, 4)]] void operator()(sycl::nd_item<2>) const {
  }
};

int main() {
  namespace query = sycl::info::kernel_device_specific;
  constexpr auto Executable = sycl::bundle_state::executable;
  sycl::queue Queue;
  const sycl::context Context = Queue.get_context();
  const sycl::kernel_id Id = sycl::get_kernel_id<Functor>();
  expect(Id == sycl::get_kernel_id<Functor>() &&
         Id != sycl::get_kernel_id<Named>());
  expect(sycl::get_kernel_ids().size() == 2);
  expectError(sycl::errc::runtime, [] { sycl::get_kernel_id<int>(); });

  const auto Bundle = sycl::get_kernel_bundle<Executable>(Context, {Id});
  expect(Bundle.has_kernel<Functor>() && !Bundle.has_kernel<Named>());
  const sycl::kernel Kernel = Bundle.get_kernel(Id);
  expect(Kernel.get_kernel_bundle() == Bundle);
  expect(Kernel.get_info<query::compile_work_group_size>(Queue.get_device()) ==
         sycl::range(2, 4, 1));
  expect(Kernel.get_info<query::work_group_size>(Queue.get_device()) >= 8);

  const sycl::nd_range<2> Range({4, 4}, {2, 4});
  Queue.parallel_for(Range, Functor());
  Queue.submit(
      [&](sycl::handler &Group) { Group.parallel_for(Range, Kernel); });
  const auto LaunchNamed = [&](const sycl::kernel_bundle<Executable> &From) {
    Queue.submit([&](sycl::handler &Group) {
      Group.use_kernel_bundle(From);
      Group.single_task<Named>([] {});
    });
  };
  expectError(sycl::errc::kernel_not_supported, [&] { LaunchNamed(Bundle); });
  LaunchNamed(sycl::join<Executable>(
      {Bundle, sycl::get_kernel_bundle<Named, Executable>(Context)}));
  Queue.wait_and_throw();
}
