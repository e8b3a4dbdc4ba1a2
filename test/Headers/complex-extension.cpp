// experimental::complex computes as std::complex does, for half too.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#define SYCL_EXT_ONEAPI_COMPLEX
#include "Inputs/Check.h"
#include <sycl/ext/oneapi/experimental/sycl_complex.hpp>

namespace ext = sycl::ext::oneapi::experimental;

template <class T> static void compute(Check Expect) {
  using Complex = ext::complex<T>;
  static_assert(ext::is_gencomplex_v<Complex> &&
                sizeof(Complex) == 2 * sizeof(T));
  auto Near = [](Complex Got, float Real, float Imag) {
    return near(Got.real(), Real, 4e-3) && near(Got.imag(), Imag, 4e-3);
  };
  Complex Z(opaque(3.F), opaque(4.F));
  Expect(Z * Z == Complex(-7, 24) && Z - T(3) == Complex(0, 4) && -Z != Z);
  Expect(Near(T(25) / Z, 3, -4) && Near(sqrt(Z), 2, 1) && near(abs(Z), 5));
  Expect(Near(exp(log(Z)), 3, 4) && Near(pow(Z, T(2)), -7, 24));
  Expect(Near(ext::polar(abs(Z), arg(Z)), 3, 4) && norm(Z) == 25);
  Z *= conj(Z);
  const std::complex<float> Standard = Z;
  Expect(Z == T(25) && Complex(Standard) == Z && ext::imag(T(2)) == 0);
}

int main() {
  Fixture F;
  F.onHostAndDevice([](Check Expect) {
    compute<sycl::half>(Expect);
    compute<float>(Expect);
    compute<double>(Expect);
  });
  using Complex = ext::complex<float>;
  F.inEachWorkItem(sycl::nd_range<1>(4, 4), [](auto Item, Check Expect) {
    const auto Group = Item.get_group();
    const Complex Own(Item.get_local_id(0), 1);
    Expect(sycl::reduce_over_group(Group, Own, sycl::plus<>()) ==
           Complex(6, 4));
    Expect(sycl::exclusive_scan_over_group(Group, Own, sycl::plus<>()).imag() ==
           Own.real());
    Expect(sycl::reduce_over_group(Group, Own, sycl::multiplies<>()) ==
           Complex(-10, 0));
    const sycl::marray<Complex, 2> Both(Own, -Own);
    Expect((Both * Both)[1] == Own * Own);
  });
  F.onHost([](Check Expect) {
    std::stringstream Text;
    Complex Read;
    Text << Complex(1.5, -2);
    Expect(Text.str() == "(1.5,-2)" && Text >> Read &&
           Read == Complex(1.5, -2));
  });
}
