// <cctype>, <cstring>, <cstdlib> and Clang's builtins give the host's result in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -w %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -w -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
#include "Inputs/same-on-host.h"

#include <cctype>
#include <cinttypes>
#include <cstdlib>
#include <cstring>
#include <string_view>

static const char Words[][26] = {"",
                                 "a",
                                 "banana",
                                 "ban",
                                 "nab an",
                                 " \t-42x",
                                 "+0x1F",
                                 "0x",
                                 "0777",
                                 "z9",
                                 "\xe9t\xe9",
                                 "9223372036854775807",
                                 "9223372036854775808",
                                 "-9223372036854775809",
                                 "18446744073709551616",
                                 "-18446744073709551615",
                                 "-",
                                 "0b11"};
static int descending(const void *A, const void *B) {
  return *static_cast<const short *>(B) - *static_cast<const short *>(A);
}
static int sign(int X) { return (X > 0) - (X < 0); }

int main() {
  sameOnHost([](int I, Log &Out) {
    for (int C = I * 7 - 1; C < I * 7 + 6 && C < 256; ++C) {
      Out(!std::isalnum(C));
      Out(!std::isalpha(C));
      Out(!std::isblank(C));
      Out(!std::iscntrl(C));
      Out(!std::isdigit(C));
      Out(!std::isgraph(C));
      Out(!std::islower(C));
      Out(!std::isprint(C));
      Out(!std::ispunct(C));
      Out(!std::isspace(C));
      Out(!std::isupper(C));
      Out(!std::isxdigit(C));
      Out(std::tolower(C));
      Out(std::toupper(C));
    }
  });
  sameOnHost([](int I, Log &Out) {
    for (int Other = 0; Other < 5; ++Other) {
      const char *A = Words[I % 18], *B = Words[(I + Other * Other) % 18];
      auto Found = [&](const void *At, int Line = __builtin_LINE()) {
        Out(At ? static_cast<const char *>(At) - A : -1, Line);
      };
      Found(std::strchr(A, *B));
      Found(std::strrchr(A, *B));
      Found(std::strpbrk(A, B));
      Found(std::strstr(A, B));
      Found(std::memchr(A, *B, 9));
      Out(std::strlen(A));
      Out(strnlen(A, Other));
      Out(std::strspn(A, B));
      Out(std::strcspn(A, B));
      Out(sign(std::strcmp(A, B)));
      Out(sign(std::strncmp(A, B, Other)));
      Out(sign(std::memcmp(A, B, Other)));
      char Text[80];
      std::memset(Text, '.', sizeof Text);
      std::strncat(std::strcat(std::strcpy(Text, A), B), A, Other);
      std::strncpy(Text + 60, B, 2 * Other);
      std::memmove(Text + 1, Text, Other);
      std::memcpy(Text + 70, A, Other);
      Out.all(Text);
    }
  });
  sameOnHost([](int I, Log &Out) {
    const char *Text = Words[I % 18];
    char *End;
    for (const int Base : {0, 2, 10, 16, 36}) {
      Out(std::strtol(Text, &End, Base));
      Out(std::strtoll(Text, &End, Base));
      Out(std::strtoul(Text, &End, Base));
      Out(std::strtoull(Text, &End, Base));
      Out(End - Text);
    }
    Out(std::atoi(Text));
    Out(std::atol(Text));
    Out(std::atoll(Text));
    Out(std::abs(5 - I) + std::labs(6 - I) + std::llabs(7 - I) +
        std::imaxabs(8 - I));
    Out(std::div(9 - I, 4).rem);
    Out(std::div(9L - I, 4L).quot);
    Out(std::lldiv(9 - I, -4).rem);
    short Values[37] = {};
    for (int N = 0; N < I; ++N)
      Values[N] = N * 29 % 23;
    std::qsort(Values, I, sizeof(short), descending);
    Out.all(Values);
    const short Key = 6;
    Out(std::bsearch(&Key, Values, I, sizeof(short), descending) != nullptr);
  });
  sameOnHost([](int I, Log &Out) {
    const unsigned X = I * 0x9e3779b1u;
    const unsigned long Y = X * 0x1234567890bul;
    unsigned Carry;
    long Product;
    Out(__builtin_ffs(X));
    Out(__builtin_ffsl(Y << 20));
    Out(__builtin_ffsll(Y));
    Out(__builtin_clz(X | 1));
    Out(__builtin_ctzl(Y | 1L << 50));
    Out(__builtin_clrsb(X));
    Out(__builtin_clzg(X, 32));
    Out(__builtin_parityl(Y));
    Out(__builtin_popcountg(__uint128_t(Y) << 40));
    Out(__builtin_bswap64(Y));
    Out(__builtin_bitreverse32(X));
    Out(__builtin_rotateleft16(X, I));
    Out(__builtin_addc(X, X, 1, &Carry) + Carry);
    Out(__builtin_mul_overflow(Y, I - 9, &Product));
    Out(__builtin_align_up(X, 64));
    Out(__builtin_powi(1.5, I - 9));
    Out(__builtin_powif(1.25f, I % 9 - 3));
    Out(__builtin_elementwise_add_sat(X, X));
    Out(__builtin_elementwise_maximum(I * 0.5f, 3.0f));
    Out(__builtin_elementwise_roundeven(I * 0.5));
#if __has_builtin(__builtin_elementwise_fshl)
    Out(__builtin_elementwise_fshl(X, ~X, unsigned(I)));
#endif
    Out(__builtin_isfpclass(1.0 / I, 516));
    Out(__builtin_isinf_sign(-1.0f / I));
    Out(__builtin_issubnormal(I * 1e-310));
    Out(__builtin_exp10f(I / 9.0f));
    Out(__builtin_canonicalize(I * 0.1));
    Out(__builtin_fmaximum_num(I * 0.5, 3.0));
    Out(__builtin_expect_with_probability(I, 1, 0.5));
    Out(__builtin_unpredictable(I));
    Out(__builtin_object_size(&Carry, 0));
    Out(__builtin_char_memchr(Words[I % 18], 0, 26) - Words[I % 18]);
    Out(__builtin_bcmp(&X, &Y, 2) != 0);
    __builtin_prefetch(&Out);
    __builtin_assume(I < 100);
    __builtin_bzero(&Carry, I % 4);
    __builtin_mempcpy(&Carry, &Y, I % 3);
    Out(Carry);
  });
  return Differences;
}
