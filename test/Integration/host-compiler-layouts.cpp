// Members arrive wherever g++ keeps them. What cannot be moved is an error that names it.
// DEFINE: %{build} = %clangxx -fsycl -fsycl-host-compiler=g++ -std=c++20 %s -o %t
// RUN: %{build} && %each_device %t
// RUN: not %{build} -DPOINTEE 2>&1 | FileCheck %s --check-prefix=POINTEE
// RUN: not %{build} -DELEMENT 2>&1 | FileCheck %s --check-prefix=ELEMENT
// RUN: not %{build} -DUNION 2>&1 | FileCheck %s --check-prefix=UNION
#include <sycl/sycl.hpp>

#include <filesystem>
#include <map>

// g++ 12 reuses the padding at the end of this class, and Clang does not.
struct Header {
  Header() = default;
  int Length;
  char Tag;
};
struct Packet : Header {
  char Payload;
};
struct Reordered {
#ifdef __clang__
  short Low;
  long High;
#else
  long High;
  short Low;
#endif
};
struct Outer {
  int Bits : 5;
  Packet Packets[2][2];
  std::array<Reordered, 3> Pairs;
  int *Out;
};
union Either {
  Reordered Pair;
  int Word;
};

struct Nothing {};
struct Squeezed {
  [[no_unique_address]] Nothing Member;
};
struct Padded {
  Nothing Member;
  union {
  } Choice;
  int : 3;
};
struct Number {
  int Value;
};
struct AmongEmpties : Squeezed, Padded, Number {
  int *Out;
  void operator()() const { *Out = Value; }
};

// Types that the compilers describe differently, but lay out alike.
struct HostSide {
  std::unique_ptr<int> Owner;
  std::filesystem::path Path;
  std::map<int, std::string> Names;
  std::max_align_t Storage;
  float *__restrict Samples;
  float __attribute__((vector_size(16))) Vectors[2];
};

static bool likeLayoutsAgree(sycl::queue &Q, int *Out) {
  const AmongEmpties Functor = {{}, {}, {5}, Out};
  const std::tuple<short, Nothing, int> Tuple(6, {}, 7);
  const HostSide *Carried = nullptr;
  Q.single_task(Functor).wait();
  Q.single_task([=] {
     Out[1] = Functor.Value + std::get<0>(Tuple) * std::get<2>(Tuple);
     Out[2] = !Carried;
   }).wait();
  return Out[0] == 5 && Out[1] == 47 && Out[2] == 1;
}

int main() {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(4, Q);
  Outer Value = {};
  Value.Bits = -3;
  Value.Packets[1][1].Payload = 42;
  Value.Pairs[2].Low = 7;
  Value.Pairs[2].High = 9;
  Value.Out = Out;
  Q.single_task([=] {
     Value.Out[0] = Value.Bits;
     Value.Out[1] = Value.Packets[1][1].Payload;
     Value.Out[2] = Value.Pairs[2].Low;
     Value.Out[3] = int(Value.Pairs[2].High);
   }).wait();
#if defined(POINTEE)
  // POINTEE: the kernel captures 'Far', which leads to 'Reordered', but the host compiler gives that type another layout
  auto *Far = sycl::malloc_shared<Reordered>(1, Q);
  Q.single_task([=] { *Out = Far->Low; });
#elif defined(ELEMENT)
  // ELEMENT: the kernel captures 'Far', which leads to 'Reordered'
  sycl::buffer<Reordered> Stored(1);
  Q.submit([&](sycl::handler &H) {
    const sycl::accessor Far(Stored, H);
    H.single_task([=] { *Out = Far[0].Low; });
  });
#elif defined(UNION)
  // UNION: the kernel captures 'Both' on the device, but the host compiler gives it another layout
  const Either Both = {.Word = *Out};
  Q.single_task([=] { *Out = Both.Word; });
#endif
  return Out[0] != -3 || Out[1] != 42 || Out[2] != 7 || Out[3] != 9 ||
         !likeLayoutsAgree(Q, Out);
}
