// Kernels are found by name, queried and launched through bundles.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

class Named;
struct Functor {
  [[sycl::reqd_work_group_size(2, 4)]] void operator()(sycl::nd_item<2>) const {
  }
};

class ReadsFirst;
class AlsoReadsFirst;
class NeedsAccelerator;
constexpr sycl::specialization_id<int> First(1), Second(2);

[[sycl::device_has(sycl::aspect::accelerator)]] static void onAccelerator() {}

template <class Name>
int readFirst(sycl::queue &Queue,
              const sycl::kernel_bundle<sycl::bundle_state::executable> &From) {
  sycl::buffer<int> Result(1);
  Queue.submit([&](sycl::handler &Group) {
    Group.use_kernel_bundle(From);
    sycl::accessor Out(Result, Group);
    Group.single_task<Name>([=](sycl::kernel_handler Constants) {
      Out[0] = Constants.get_specialization_constant<First>();
    });
  });
  return sycl::host_accessor(Result)[0];
}

/// Each kernel of a joined bundle keeps the values that it was built with.
static void testJoining(sycl::queue &Queue) {
  constexpr auto Executable = sycl::bundle_state::executable;
  const auto Build = [&](sycl::kernel_id Id, int Value) {
    auto Input = sycl::get_kernel_bundle<sycl::bundle_state::input>(
        Queue.get_context(), {Id});
    Input.set_specialization_constant<First>(Value);
    return sycl::build(Input);
  };
  const sycl::kernel_id One = sycl::get_kernel_id<ReadsFirst>();
  const auto A = Build(One, 10),
             B = Build(sycl::get_kernel_id<AlsoReadsFirst>(), 20);
  const auto Both = sycl::join<Executable>({A, B, A});
  expect(readFirst<ReadsFirst>(Queue, Both) == 10);
  expect(readFirst<AlsoReadsFirst>(Queue, Both) == 20);

  expect(Both.end() - Both.begin() == 2 && *Both.begin() == *A.begin());
  expect(A.begin()->has_kernel(One) && !B.begin()->has_kernel(One));
  expect(A == Build(One, 10) && A != Build(One, 11) && A != B);
  const auto Swapped = sycl::join<Executable>({B, A});
  const std::hash<sycl::kernel_bundle<Executable>> Hash;
  expect(Swapped == Both && Hash(Swapped) == Hash(Both));
  expect(sycl::join<Executable>({}).empty());

  expect(A.has_specialization_constant<First>());
  expect(!A.has_specialization_constant<Second>());
  expect(!Build(sycl::get_kernel_id<Named>(), 0)
              .contains_specialization_constants());
}

static void testAspectsOfCallees(sycl::queue &Queue) {
  expectError(sycl::errc::kernel_not_supported, [&] {
    Queue.single_task<NeedsAccelerator>([] { onAccelerator(); });
  });
  expect(!sycl::is_compatible<NeedsAccelerator>(Queue.get_device()));
  expect(!sycl::get_kernel_bundle<sycl::bundle_state::executable>(
              Queue.get_context())
              .has_kernel<NeedsAccelerator>());
}

int main() {
  namespace query = sycl::info::kernel_device_specific;
  constexpr auto Executable = sycl::bundle_state::executable;
  sycl::queue Queue;
  const sycl::context Context = Queue.get_context();
  const sycl::kernel_id Id = sycl::get_kernel_id<Functor>();
  expect(Id == sycl::get_kernel_id<Functor>() &&
         Id != sycl::get_kernel_id<Named>());
  expect(sycl::get_kernel_ids().size() == 5);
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
  testJoining(Queue);
  testAspectsOfCallees(Queue);
  Queue.wait_and_throw();
}
