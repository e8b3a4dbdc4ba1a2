// <bit>, <optional>, <variant>, <ranges> and std::hash give the host's result in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -w %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -w -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
#include "Inputs/same-on-host.h"

#include <bit>
#include <bitset>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <string_view>
#include <variant>

struct Noisy {
  Noisy(int &Count) : Count(&Count) { ++Count; }
  Noisy(const Noisy &Other) : Noisy(*Other.Count) {}
  Noisy &operator=(const Noisy &) = default;
  ~Noisy() { *Count += 10; }
  int *Count;
};
template <class T> std::size_t hashOf(T Value) { return std::hash<T>()(Value); }
enum class Colour { Red };

int main() {
  sameOnHost([](int I, Log &Out) {
    const unsigned long X = I * 0x9e3779b97f4a7c1ul;
    Out(std::bit_ceil(X >> 2));
    Out(std::bit_floor(X));
    Out(std::bit_width(X));
    Out(std::countl_one(X));
    Out(std::countl_zero(X));
    Out(std::countr_one(X));
    Out(std::countr_zero(X));
    Out(std::has_single_bit(X));
    Out(std::popcount(X));
    Out(std::rotl(X, I));
    Out(std::rotr(X, -I));
    Out(std::bit_cast<int>(I * 0.5f));
  });
  sameOnHost([](int I, Log &Out) {
    std::optional<int> Maybe = I % 2 ? std::optional(I) : std::nullopt,
                       Other(std::in_place, 9);
    Out(Maybe.value_or(3));
    Out(Maybe < Other);
    Out((Maybe <=> 5) < 0);
    Maybe.swap(Other);
    Out(Maybe.value() + Other.emplace(4));
    Other.reset();
    Out(Other.has_value());

    int Count = 0;
    {
      using Any = std::variant<std::monostate, int, float, Noisy>;
      Any First = I, Second = Noisy(Count);
      if (I % 3)
        First = Second;
      if (I % 4)
        Second.emplace<float>(I);
      std::swap(First, Second);
      Out(First.index());
      Out(std::holds_alternative<Noisy>(First));
      Out(std::get_if<int>(&Second) != nullptr);
      Out(First.valueless_by_exception());
      Out(std::visit(
          [](auto &A, auto &B, auto C) {
            return sizeof A * 100 + sizeof B * 10 + sizeof C;
          },
          First, Second, std::variant<char, long>(1L)));
    }
    Out(Count);
    using Number = std::variant<int, long, float>;
    const Number A = I % 2 ? Number(I) : Number(2.5f), B = 7;
    Out(A < B);
    Out(A == B);
    Out(std::get<int>(B));
    Out(std::visit<long>([](auto X) { return X; }, A));
  });
  sameOnHost([](int I, Log &Out) {
    Out(hashOf(I));
    Out(hashOf(Colour(I)));
    Out(hashOf(I * 0.3f));
    Out(hashOf(I * -0.3));
    Out(hashOf(sycl::half(I)));
    Out(hashOf(std::string_view("the quick brown fox jumps over a dog..", I)));
    Out(hashOf(std::optional(I * 0.5)));
    Out(hashOf(std::variant<int, float>(I * 0.5f)));
    Out(hashOf(std::bitset<70>(I)));
    Out(hashOf(std::monostate()));
  });
  sameOnHost([](int I, Log &Out) {
    namespace V = std::views;
    int Values[12];
    std::iota(Values, Values + 12, I);
    const std::pair<int, int> Pairs[] = {{I, 2}, {3, I * I}};
    const int Grid[2][2] = {{I, 1}, {2, -I}};
    auto IsSmall = [](int X) { return X < 20; };
    const std::string_view Text("one two  three and more words than that", I);
    Out.all(V::iota(0, I) | V::filter(IsSmall) |
            V::transform([](int X) { return X * X; }));
    Out.all(V::all(Values) | V::reverse | V::take(I % 5));
    Out.all(Values | V::drop(I % 5) | V::common);
    Out.all(Values | V::take_while(IsSmall));
    Out.all(Values | V::drop_while(IsSmall));
    Out.all(V::counted(Values, I % 12));
    Out.all(V::single(I));
    Out.all(V::empty<int>);
    Out.all(Pairs | V::keys);
    Out.all(Pairs | V::values);
    Out.all(Pairs | V::elements<1>);
    Out.all(Grid | V::join);
    Out.all(Text | V::split(' ') | V::join);
    Out.all(Text | V::lazy_split(' ') | V::join);
    Out.all(std::ranges::subrange(Values + 1, Values + 5));
    Out(std::ranges::distance(Text) + std::ranges::ssize(Values) +
        std::ranges::empty(Text));
  });
  return Differences;
}
