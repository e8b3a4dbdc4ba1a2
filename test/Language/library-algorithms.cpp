// Each function of <algorithm> and <numeric> gives the host's result in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -w %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -w -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
#include "Inputs/same-on-host.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <span>

using Row = std::array<int, 24>;
[[gnu::noinline]] static Row rowOf(int Seed, bool IsSorted) {
  Row Values;
  for (int &Value : Values)
    Value = (Seed = (Seed * 73 + 41) % 1009) % 13;
  if (IsSorted)
    std::sort(Values.begin(), Values.end());
  return Values;
}

// A and B are in no order, and S and T are sorted. The result is logged, and
// then all that the call may have changed.
#define CALL(...)                                                              \
  {                                                                            \
    Row A = rowOf(I, false), B = rowOf(I + 1, false), S = rowOf(I, true),      \
        T = rowOf(I + 2, true);                                                \
    std::array<int, 48> To = {};                                               \
    Out(long(__VA_ARGS__));                                                    \
    Out.all(A);                                                                \
    Out.all(B);                                                                \
    Out.all(To);                                                               \
  }
#define DO(...) CALL((__VA_ARGS__, 0))
#define AT(Base, ...) CALL((__VA_ARGS__) - Base.begin())
#define ALL(X) X.begin(), X.end()
#define SPLIT(X) X.begin(), X.begin() + 9, X.end()
constexpr auto IsOdd = [](int X) { return X % 2 == 1; };
constexpr auto ByThirds = [](int X, int Y) { return X / 3 < Y / 3; };
constexpr auto Next = [](int X) { return X + 1; };

int main() {
  namespace R = std::ranges;
  sameOnHost([](int I, Log &Out) {
    CALL(std::all_of(ALL(A), IsOdd));
    CALL(R::all_of(A, IsOdd));
    CALL(std::any_of(ALL(A), IsOdd));
    CALL(R::any_of(A, IsOdd));
    CALL(std::none_of(ALL(A), IsOdd));
    CALL(R::none_of(A, IsOdd));
    CALL(std::count_if(ALL(A), IsOdd));
    CALL(R::count_if(A, IsOdd));
    CALL(std::is_partitioned(ALL(A), IsOdd));
    CALL(R::is_partitioned(A, IsOdd));
    DO(std::for_each(ALL(A), [](int &X) { ++X; }));
    DO(R::for_each(A, [](int &X) { ++X; }));
    DO(std::for_each_n(A.begin(), 5, [](int &X) { ++X; }));
    DO(R::for_each_n(A.begin(), 5, [](int &X) { ++X; }));
    CALL(std::count(ALL(A), 3));
    CALL(R::count(A, 3));
    AT(A, std::find(ALL(A), 3));
    AT(A, R::find(A, 3));
    AT(A, std::find_if(ALL(A), IsOdd));
    AT(A, R::find_if(A, IsOdd));
    AT(A, std::find_if_not(ALL(A), IsOdd));
    AT(A, R::find_if_not(A, IsOdd));
    AT(A, std::find_end(ALL(A), A.begin() + 3, A.begin() + 5));
    AT(A, R::find_end(A, std::span(A).subspan(3, 2)).begin());
    AT(A, std::search(ALL(A), A.begin() + 3, A.begin() + 5));
    AT(A, R::search(A, std::span(A).subspan(3, 2)).begin());
    AT(S, std::search_n(ALL(S), 2, 5));
    AT(S, R::search_n(S, 2, 5).begin());
    AT(A, std::find_first_of(ALL(A), ALL(B)));
    AT(A, R::find_first_of(A, B));
    AT(S, std::adjacent_find(ALL(S)));
    AT(S, R::adjacent_find(S));
    AT(S, std::mismatch(ALL(S), ALL(T)).first);
    AT(S, R::mismatch(S, T).in1);
    CALL(std::equal(ALL(A), ALL(S)));
    CALL(R::equal(A, S));
    CALL(std::lexicographical_compare(ALL(A), ALL(S)));
    CALL(R::lexicographical_compare(A, S));
    CALL(std::is_permutation(ALL(A), ALL(S)));
    CALL(R::is_permutation(A, S));
    CALL(std::lexicographical_compare_three_way(ALL(A), ALL(B)) < 0);
  });
  sameOnHost([](int I, Log &Out) {
    DO(std::copy(ALL(A), To.begin()));
    DO(R::copy(A, To.begin()));
    DO(std::move(ALL(A), To.begin()));
    DO(R::move(A, To.begin()));
    DO(std::reverse_copy(ALL(A), To.begin()));
    DO(R::reverse_copy(A, To.begin()));
    DO(std::unique_copy(ALL(A), To.begin()));
    DO(R::unique_copy(A, To.begin()));
    DO(std::copy_backward(ALL(A), To.end()));
    DO(R::copy_backward(A, To.end()));
    DO(std::move_backward(ALL(A), To.end()));
    DO(R::move_backward(A, To.end()));
    DO(std::copy_n(A.begin(), 7, To.begin()));
    DO(R::copy_n(A.begin(), 7, To.begin()));
    DO(std::copy_if(ALL(A), To.begin(), IsOdd));
    DO(R::copy_if(A, To.begin(), IsOdd));
    DO(std::remove_copy_if(ALL(A), To.begin(), IsOdd));
    DO(R::remove_copy_if(A, To.begin(), IsOdd));
    DO(std::fill(ALL(A), I));
    DO(R::fill(A, I));
    DO(std::fill_n(A.begin(), I % 9, I));
    DO(R::fill_n(A.begin(), I % 9, I));
    DO(std::transform(ALL(A), To.begin(), Next));
    DO(R::transform(A, To.begin(), Next));
    DO(std::generate(ALL(A), [&I] { return I; }));
    DO(R::generate(A, [&I] { return I; }));
    DO(std::generate_n(A.begin(), 4, [&I] { return I; }));
    DO(R::generate_n(A.begin(), 4, [&I] { return I; }));
    AT(A, std::remove(ALL(A), 3));
    AT(A, R::remove(A, 3).begin());
    AT(A, std::remove_if(ALL(A), IsOdd));
    AT(A, R::remove_if(A, IsOdd).begin());
    AT(A, std::unique(ALL(A)));
    AT(A, R::unique(A).begin());
    DO(std::remove_copy(ALL(A), To.begin(), 3));
    DO(R::remove_copy(A, To.begin(), 3));
    DO(std::replace(ALL(A), 3, 50));
    DO(R::replace(A, 3, 50));
    DO(std::replace_if(ALL(A), IsOdd, 50));
    DO(R::replace_if(A, IsOdd, 50));
    DO(std::replace_copy(ALL(A), To.begin(), 3, 50));
    DO(R::replace_copy(A, To.begin(), 3, 50));
    DO(std::replace_copy_if(ALL(A), To.begin(), IsOdd, 50));
    DO(R::replace_copy_if(A, To.begin(), IsOdd, 50));
    DO(std::swap_ranges(ALL(A), B.begin()));
    DO(R::swap_ranges(A, B));
    DO(std::iter_swap(A.begin(), B.begin()));
    DO(R::iter_swap(A.begin(), B.begin()));
  });
  sameOnHost([](int I, Log &Out) {
    DO(std::reverse(ALL(A)));
    DO(R::reverse(A));
    DO(std::rotate(SPLIT(A)));
    DO(R::rotate(SPLIT(A)));
    DO(std::rotate_copy(SPLIT(A), To.begin()));
    DO(R::rotate_copy(SPLIT(A), To.begin()));
    DO(std::shift_left(ALL(A), I % 7));
    DO(std::shift_right(ALL(A), I % 7));
    DO(std::shuffle(ALL(A), std::minstd_rand(I + 1)));
    DO(R::shuffle(A, std::minstd_rand(I + 1)));
    DO(std::sample(ALL(A), To.begin(), 5, std::minstd_rand(I + 1)));
    DO(R::sample(A, To.begin(), 5, std::minstd_rand(I + 1)));
    DO(std::partition(ALL(A), IsOdd));
    DO(R::partition(A, IsOdd));
    DO(std::stable_partition(ALL(A), IsOdd));
    DO(R::stable_partition(A, IsOdd));
    DO(std::partition_copy(ALL(A), To.begin(), B.begin(), IsOdd));
    DO(R::partition_copy(A, To.begin(), B.begin(), IsOdd));
    AT(S, std::partition_point(ALL(S), [](int X) { return X < 5; }));
    AT(S, R::partition_point(S, [](int X) { return X < 5; }));
    DO(std::sort(ALL(A), ByThirds));
    DO(R::sort(A, ByThirds));
    DO(std::stable_sort(ALL(A), ByThirds));
    DO(R::stable_sort(A, ByThirds));
    DO(std::partial_sort(SPLIT(A)));
    DO(R::partial_sort(SPLIT(A)));
    DO(std::nth_element(SPLIT(A)));
    DO(R::nth_element(SPLIT(A)));
    DO(std::partial_sort_copy(ALL(A), ALL(B)));
    DO(R::partial_sort_copy(A, B));
    CALL(std::is_sorted(ALL(S)));
    CALL(R::is_sorted(S));
    AT(A, std::is_sorted_until(ALL(A)));
    AT(A, R::is_sorted_until(A));
    DO(std::next_permutation(ALL(A)));
    DO(R::next_permutation(A));
    DO(std::prev_permutation(ALL(A)));
    DO(R::prev_permutation(A));
  });
  sameOnHost([](int I, Log &Out) {
    AT(S, std::lower_bound(ALL(S), 5));
    AT(S, R::lower_bound(S, 5));
    AT(S, std::upper_bound(ALL(S), 5));
    AT(S, R::upper_bound(S, 5));
    CALL(std::binary_search(ALL(S), 5));
    CALL(R::binary_search(S, 5));
    AT(S, std::equal_range(ALL(S), 5).second);
    CALL(R::equal_range(S, 5).size());
    DO(std::merge(ALL(S), ALL(T), To.begin()));
    DO(R::merge(S, T, To.begin()));
    DO(std::set_difference(ALL(S), ALL(T), To.begin()));
    DO(R::set_difference(S, T, To.begin()));
    DO(std::set_intersection(ALL(S), ALL(T), To.begin()));
    DO(R::set_intersection(S, T, To.begin()));
    DO(std::set_symmetric_difference(ALL(S), ALL(T), To.begin()));
    DO(R::set_symmetric_difference(S, T, To.begin()));
    DO(std::set_union(ALL(S), ALL(T), To.begin()));
    DO(R::set_union(S, T, To.begin()));
    CALL(std::includes(ALL(S), ALL(T)));
    CALL(R::includes(S, T));
    DO(std::copy(S.begin(), S.begin() + 9, A.begin()),
       std::copy(T.begin(), T.begin() + 15, A.begin() + 9),
       std::inplace_merge(SPLIT(A), ByThirds));
    DO(std::copy(S.begin(), S.begin() + 9, A.begin()),
       std::copy(T.begin(), T.begin() + 15, A.begin() + 9),
       R::inplace_merge(SPLIT(A), ByThirds));
    DO(std::make_heap(ALL(A)));
    DO(R::make_heap(A));
    CALL(std::is_heap(ALL(A)));
    CALL(R::is_heap(A));
    AT(A, std::is_heap_until(ALL(A)));
    AT(A, R::is_heap_until(A));
    DO(std::make_heap(ALL(A)), std::push_heap(ALL(A)));
    DO(R::make_heap(A), R::push_heap(A));
    DO(std::make_heap(ALL(A)), std::pop_heap(ALL(A)));
    DO(R::make_heap(A), R::pop_heap(A));
    DO(std::make_heap(ALL(A)), std::sort_heap(ALL(A)));
    DO(R::make_heap(A), R::sort_heap(A));
    CALL(std::min({A[0], B[1], I}));
    CALL(R::min({A[0], B[1], I}));
    AT(A, std::min_element(ALL(A)));
    AT(A, R::min_element(A));
    CALL(std::max({A[0], B[1], I}));
    CALL(R::max({A[0], B[1], I}));
    AT(A, std::max_element(ALL(A)));
    AT(A, R::max_element(A));
    CALL(std::clamp(I, 3, 9));
    CALL(R::clamp(I, 3, 9));
    CALL(std::minmax({A[0], I}).second);
    CALL(R::minmax(A).max);
    AT(A, std::minmax_element(ALL(A)).second);
    AT(A, R::minmax_element(A).max);
  });
  sameOnHost([](int I, Log &Out) {
    DO(std::iota(ALL(A), I));
    CALL(std::accumulate(ALL(A), I));
    CALL(std::reduce(ALL(A)));
    CALL(std::inner_product(ALL(A), B.begin(), 0));
    CALL(std::transform_reduce(ALL(A), B.begin(), 0));
    DO(std::adjacent_difference(ALL(A), To.begin()));
    DO(std::partial_sum(ALL(A), To.begin()));
    DO(std::inclusive_scan(ALL(A), To.begin()));
    DO(std::exclusive_scan(ALL(A), To.begin(), 1));
    DO(std::transform_inclusive_scan(ALL(A), To.begin(), std::plus(), Next));
    DO(std::transform_exclusive_scan(ALL(A), To.begin(), 1, std::plus(), Next));
    CALL(std::gcd(I, 24L));
    CALL(std::lcm(I, 24L));
    CALL(std::midpoint(I, -7));
  });
  return Differences;
}
