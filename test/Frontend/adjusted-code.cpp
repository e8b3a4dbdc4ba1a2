// Legal C++ that Clang alone would turn into code for the host.
// RUN: %clangxx -fsycl -O0 %s -o %t && %each_device %t
#include <sycl/sycl.hpp>

#include <complex>
#include <string_view>
#include <variant>

int HostCalls;
struct Shape {
  int Sides = 3;
  virtual int onHost() const { return ++HostCalls; }
};
struct Square final : Shape {
  int onHost() const override { return 4; }
};
constexpr int factorial(int N) { return N ? N * factorial(N - 1) : 1; }
static const int Digits[] = {3, 1, 4};
static const int *const Tables[] = {Digits};

template <int Scale>
static void readOwnStatics(sycl::queue &Q, int *Out, int I) {
  static constexpr int Primes[] = {2, 3 * Scale};
  static const int Hidden = 5;
  static const int *const Indirect[] = {nullptr, &Hidden};
  static const int &Temporary = 7;
  Q.single_task([=] { *Out = Primes[I] + *Indirect[I] + (&Temporary)[I - 1]; });
}

int main(int Count, char **) {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(10, Q);
  readOwnStatics<1>(Q, Out + 8, Count);
  readOwnStatics<10>(Q, Out + 9, Count);
  Q.wait();
  Q.single_task([=] {
     Square S;
     Out[0] = S.Sides + S.onHost();
     const int Folded = factorial(5);
     Out[1] = Folded;
     asm volatile("" ::: "memory");
     Out[2] = Tables[Count - 1][2];
     Out[3] = std::optional<int>(Count).value();
     Out[4] = std::lround(std::abs(std::complex<float>(3 * Count, 4)));
     std::variant<float, int> Either = Count + 5;
     Out[5] = std::visit([](auto Held) { return int(Held); }, Either);
     const char Word[] = {'a', 'b', char('b' + Count), 0};
     Out[6] = int(std::string_view(Word).find('c'));
     Out[7] = !std::strcmp(Word, "abc") + !std::strncmp(Word, "abd", 2) +
              (std::strcmp(Word, "ab") > 0);
   }).wait();
  const int Expected[] = {7, 120, 4, 1, 5, 6, 2, 3, 15, 42};
  return !std::equal(Out, Out + 10, Expected);
}
