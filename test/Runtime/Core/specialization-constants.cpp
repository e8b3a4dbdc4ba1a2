// A kernel sees the constants of its command group or of its bundle.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

constexpr sycl::specialization_id<int> Scale(2);
namespace other {
constexpr sycl::specialization_id<std::array<char, 11>> Scale;
} // namespace other

template <class Function> static int runWith(sycl::queue &Queue, Function Set) {
  sycl::buffer<int> Result(1);
  Queue.submit([&](sycl::handler &Group) {
    Set(Group);
    const sycl::accessor Out(Result, Group);
    Group.parallel_for<class Scaled>(
        1, [=](sycl::id<1>, sycl::kernel_handler Constants) {
          Out[0] = 100 * Constants.get_specialization_constant<Scale>() +
                   Constants.get_specialization_constant<other::Scale>()[10];
        });
  });
  return sycl::host_accessor(Result)[0];
}

int main() {
  sycl::queue Queue;
  using Setter = std::function<void(sycl::handler &)>;
  const auto Run = [&](const Setter &Set) { return runWith(Queue, Set); };
  expect(Run([](sycl::handler &Group) {
           Group.set_specialization_constant<Scale>(4);
           Group.set_specialization_constant<other::Scale>(
               {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7});
           Group.set_specialization_constant<Scale>(5);
           expect(Group.get_specialization_constant<Scale>() == 5);
         }) == 507);
  expect(Run([](sycl::handler &) {}) == 200);

  auto Input =
      sycl::get_kernel_bundle<sycl::bundle_state::input>(Queue.get_context());
  Input.set_specialization_constant<Scale>(9);
  const auto Built = sycl::build(Input);
  Input.set_specialization_constant<Scale>(1);
  expect(Run([&](sycl::handler &Group) { Group.use_kernel_bundle(Built); }) ==
         900);
  expectError(sycl::errc::invalid, [&] {
    Run([&](sycl::handler &Group) {
      Group.use_kernel_bundle(Built);
      Group.set_specialization_constant<Scale>(1);
    });
  });
}
