// The ratified Khronos extensions. libc++ has the <mdspan> that extents need.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// RUN: %if libcxx %{ %clangxx -fsycl -std=c++23 -stdlib=libc++ -DEXTENTS %s -o %t && %each_device %t %}
#include "Inputs/Check.h"

namespace khr = sycl::khr;
using Space = sycl::access::address_space;

static_assert(SYCL_KHR_DEFAULT_CONTEXT + SYCL_KHR_DYNAMIC_ADDRSPACE_CAST +
                  SYCL_KHR_GROUP_INTERFACE + SYCL_KHR_MAX_WORK_GROUP_QUERIES +
                  SYCL_KHR_QUEUE_EMPTY_QUERY + SYCL_KHR_QUEUE_FLUSH +
                  SYCL_KHR_SPLIT_HEADERS + SYCL_KHR_STATIC_ADDRSPACE_CAST +
                  SYCL_KHR_WORK_ITEM_QUERIES ==
              9);

static void groups(Fixture &Test) {
  Test.inEachWorkItem(
      sycl::nd_range<2>({4, 15}, {2, 5}),
      [](sycl::nd_item<2> Item, Check Expect) {
        const khr::work_group Whole = Item.get_group();
        Expect(Whole == khr::work_group<2>(khr::this_group<2>()));
        Expect(Whole.id() == Item.get_group().get_group_id());
        Expect(Whole.linear_id() == Item.get_group_linear_id());
        Expect(Whole.range() == sycl::range(2, 3) && Whole.size() == 10);
        Expect(sycl::reduce_over_group(sycl::group<2>(Whole), 1,
                                       sycl::plus<>()) == 10);

        const khr::member_item Member = get_member_item(Whole);
        Expect(Member.id() == Item.get_local_id() && Member.size() == 1);
        Expect(Member.linear_id() == Item.get_local_linear_id());
        Expect(Member.range() == sycl::range(2, 5) && khr::leader_of(Member));
        Expect(khr::leader_of(Whole) == (Member.linear_id() == 0));

        const sycl::sub_group Plain = khr::this_sub_group();
        const khr::sub_group Part = Plain;
        Expect(Part.size() == Plain.get_local_linear_range());
        Expect(Part.max_size() == Plain.get_max_local_range()[0]);
        Expect(get_member_item(Part).linear_id() ==
               Plain.get_local_linear_id());
#ifdef EXTENTS
        static_assert(std::is_same_v<decltype(Whole.extents()),
                                     std::dextents<std::size_t, 2>>);
        static_assert(std::is_same_v<decltype(get_member_item(Part).extents()),
                                     std::extents<std::uint32_t, 1>>);
        static_assert(Whole.rank_dynamic() == 2 &&
                      Member.static_extent(1) == 1);
        Expect(Whole.extent(0) == 2 && Whole.extent(1) == 5);
        Expect(Part.extent(0) == Part.size() && Member.extent(0) == 1);
#endif
      });
}

static void casts(Fixture &Test) {
  int *Global = Test.allocate<int>(1, 7);
  Test.inEachWorkItem(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>,
                                                   Check Expect) {
    int Own = 0;
    const sycl::decorated_generic_ptr<int> Generic(opaque(Global));
    Expect(*khr::static_addrspace_cast<Space::global_space>(Generic) == 7);
    Expect(khr::static_addrspace_cast<Space::private_space>(&Own) == &Own);
    Expect(khr::dynamic_addrspace_cast<Space::global_space>(Generic) == Global);
    Expect(!khr::dynamic_addrspace_cast<Space::local_space>(Generic).get());
    Expect(
        !khr::dynamic_addrspace_cast<Space::global_space>(opaque(&Own)).get());
  });
}

static void queues(Fixture &Test) {
  int *Flag = Test.allocate<int>(1);
  Test.Queue.single_task([=] { *Flag = 1; });
  Test.Queue.khr_flush();
  while (!Test.Queue.khr_empty())
    continue;
  const sycl::device Device = Test.Queue.get_device();
  const sycl::range<2> Along =
      Device.get_info<khr::info::device::max_work_group_range<2>>();
  const std::size_t Total =
      Device.get_info<khr::info::device::max_work_group_range_size>();
  Test.onHost([&](Check Expect) {
    Expect(*Flag == 1 && Along[0] >= INT_MAX && Total >= Along[1]);
  });
}

int main() {
  Fixture Test;
  groups(Test);
  casts(Test);
  queues(Test);
}
