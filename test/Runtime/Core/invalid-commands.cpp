// A command that cannot run throws from submit, and says why.
// RUN: %compile %s -o %t && %each_device '%t | FileCheck %s'
#include "expect.h"

using sycl::errc;

struct InFours {
  [[sycl::reqd_work_group_size(1, 4)]] void operator()(sycl::nd_item<2>) const {
  }
};
struct InHugeGroups {
  [[sycl::reqd_work_group_size(1UL << 32)]] void
  operator()(sycl::item<1>) const {}
};
struct OnAccelerators {
  [[sycl::device_has(sycl::aspect::accelerator)]] void operator()() const {}
};
struct InHugeSubGroups {
  [[sycl::reqd_sub_group_size(128)]] void operator()(sycl::nd_item<1>) const {}
};

static sycl::queue &queue() {
  static sycl::queue Queue;
  return Queue;
}

template <class Function>
static void expectRefusal(errc Code, Function Build,
                          int Line = __builtin_LINE()) {
  expectError(Code, [&] { queue().submit(Build); }, Line);
}

static void launch(sycl::range<2> Global, sycl::range<2> Local) {
  queue().parallel_for(sycl::nd_range(Global, Local), [](sycl::nd_item<2>) {});
}

int main() {
  // CHECK: the kernel at {{.*}}invalid-commands.cpp:[[@LINE-4]] cannot run on device '{{.+}}': its local range {4, 4} does not divide its global range {8, 10}
  expectError(errc::nd_range, [] { launch({8, 10}, {4, 4}); });
  // CHECK: its local range {4, 0} does not divide
  expectError(errc::nd_range, [] { launch({8, 8}, {4, 0}); });
  // CHECK: its local range {512, 512} has more work-items than the limit
  expectError(errc::nd_range, [] { launch({512, 512}, {512, 512}); });
  // CHECK: has more work-items than a size_t can count
  expectError(errc::nd_range, [] { launch({1UL << 40, 1UL << 40}, {1, 1}); });
  // CHECK: its local range {1, 8} is not its reqd_work_group_size {1, 4}
  expectRefusal(errc::nd_range, [](sycl::handler &Group) {
    Group.parallel_for(sycl::nd_range<2>({2, 8}, {1, 8}), InFours());
  });
  expectRefusal(errc::kernel_not_supported, [](sycl::handler &Group) {
    Group.parallel_for(sycl::range<1>(1), InHugeGroups());
  });
  // CHECK: it needs aspect::accelerator, which the device lacks
  expectRefusal(errc::kernel_not_supported, [](sycl::handler &Group) {
    Group.single_task(OnAccelerators());
  });
  // CHECK: it requires sub-groups of 128 work-items, and the device offers only
  expectRefusal(errc::kernel_not_supported, [](sycl::handler &Group) {
    Group.parallel_for(sycl::nd_range<1>(128, 128), InHugeSubGroups());
  });

  // CHECK: needs 1073741824 bytes of local memory
  expectRefusal(errc::memory_allocation, [](sycl::handler &Group) {
    const sycl::local_accessor<char> Tile(1 << 30, Group);
    Group.parallel_for(sycl::nd_range<1>(1, 1),
                       [=](sycl::nd_item<1>) { Tile[0] = 1; });
  });
  // CHECK: captures a local accessor, but has no work-groups
  expectRefusal(errc::kernel_argument, [](sycl::handler &Group) {
    const sycl::local_accessor<char> Tile(1, Group);
    Group.single_task([=] { Tile[0] = 1; });
  });

  sycl::buffer<int> Data(8);
  const sycl::accessor Placeholder(Data);
  // CHECK: pass it to handler::require
  expectRefusal(errc::kernel_argument, [&](sycl::handler &Group) {
    const sycl::accessor Other(Data, Group, sycl::read_only);
    Group.single_task([=] { Placeholder[0] = Other[1]; });
  });
  // CHECK: an accessor with range 4 and offset 5 in dimension 0 does not fit
  expectRefusal(errc::invalid, [&](sycl::handler &Group) {
    const sycl::accessor Window(Data, Group, sycl::range(4), sycl::id(5));
  });
  // CHECK: only one kernel, copy or host task
  expectRefusal(errc::invalid, [&](sycl::handler &Group) {
    Group.fill(Placeholder, 1);
    Group.host_task([] {});
  });

  queue().fill(Placeholder, 7);
  expect(sycl::host_accessor(Data)[7] == 7);
}
