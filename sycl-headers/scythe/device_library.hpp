//===- device_library.hpp - A device's C library ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// No program includes this. The compiler compiles it apart, and links the
/// functions that kernels call; DeviceLibrary.cpp lists them.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_DEVICE_LIBRARY_HPP
#define __SCYTHE_DEVICE_LIBRARY_HPP

#define __SCYTHE_EXPORT __attribute__((__annotate__("scythe.external")))

using size_t = __SIZE_TYPE__;

extern "C" [[noreturn]] void __scythe_explained_fault(const char *);

// <cctype>, in the "C" locale.

static bool isBetween(int c, int low, int high) {
  return low <= c && c <= high;
}

extern "C" {
__SCYTHE_EXPORT int islower(int c) { return isBetween(c, 'a', 'z'); }
__SCYTHE_EXPORT int isupper(int c) { return isBetween(c, 'A', 'Z'); }
__SCYTHE_EXPORT int isdigit(int c) { return isBetween(c, '0', '9'); }
__SCYTHE_EXPORT int isgraph(int c) { return isBetween(c, '!', '~'); }
__SCYTHE_EXPORT int isprint(int c) { return isBetween(c, ' ', '~'); }
__SCYTHE_EXPORT int isalpha(int c) { return islower(c) || isupper(c); }
__SCYTHE_EXPORT int isalnum(int c) { return isalpha(c) || isdigit(c); }
__SCYTHE_EXPORT int ispunct(int c) { return isgraph(c) && !isalnum(c); }
__SCYTHE_EXPORT int isblank(int c) { return c == ' ' || c == '\t'; }
__SCYTHE_EXPORT int iscntrl(int c) { return isBetween(c, 0, 31) || c == 127; }
__SCYTHE_EXPORT int isspace(int c) {
  return c == ' ' || isBetween(c, '\t', '\r');
}
__SCYTHE_EXPORT int isxdigit(int c) {
  return isdigit(c) || isBetween(c | 0x20, 'a', 'f');
}
__SCYTHE_EXPORT int tolower(int c) { return isupper(c) ? c - 'A' + 'a' : c; }
__SCYTHE_EXPORT int toupper(int c) { return islower(c) ? c - 'a' + 'A' : c; }
}

// What libc++'s <algorithm> and <random> call.

extern "C" {
__SCYTHE_EXPORT wchar_t *wmemchr(const wchar_t *text, wchar_t wanted,
                                 size_t count) {
  for (; count; --count, ++text)
    if (*text == wanted)
      return const_cast<wchar_t *>(text);
  return nullptr;
}

__SCYTHE_EXPORT double lgamma_r(double x, int *sign) {
  const double below = __builtin_floor(x);
  const bool isNegative =
      x == 0 ? __builtin_signbit(x)
             : x < 0 && x != below && __builtin_fmod(below, 2) != 0;
  *sign = isNegative ? -1 : 1;
  return __builtin_lgamma(x);
}
}

// <cstring>

extern "C" {
__SCYTHE_EXPORT size_t strnlen(const char *text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length])
    ++length;
  return length;
}

__SCYTHE_EXPORT char *stpcpy(char *to, const char *from) {
  while ((*to = *from++))
    ++to;
  return to;
}

__SCYTHE_EXPORT char *strcpy(char *to, const char *from) {
  stpcpy(to, from);
  return to;
}

__SCYTHE_EXPORT char *strncpy(char *to, const char *from, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if ((to[i] = *from))
      ++from;
  return to;
}

__SCYTHE_EXPORT char *strncat(char *to, const char *from, size_t limit) {
  char *end = to + __builtin_strlen(to);
  for (; limit && *from; --limit)
    *end++ = *from++;
  *end = 0;
  return to;
}

__SCYTHE_EXPORT char *strcat(char *to, const char *from) {
  return strncat(to, from, __SIZE_MAX__);
}

__SCYTHE_EXPORT char *strchr(const char *text, int wanted) {
  for (; *text != char(wanted); ++text)
    if (!*text)
      return nullptr;
  return const_cast<char *>(text);
}

__SCYTHE_EXPORT char *strrchr(const char *text, int wanted) {
  const char *last = nullptr;
  do {
    if (*text == char(wanted))
      last = text;
  } while (*text++);
  return const_cast<char *>(last);
}

__SCYTHE_EXPORT size_t strspn(const char *text, const char *set) {
  size_t length = 0;
  while (text[length] && strchr(set, text[length]))
    ++length;
  return length;
}

__SCYTHE_EXPORT size_t strcspn(const char *text, const char *set) {
  size_t length = 0;
  while (!strchr(set, text[length]))
    ++length;
  return length;
}

__SCYTHE_EXPORT char *strpbrk(const char *text, const char *set) {
  text += strcspn(text, set);
  return *text ? const_cast<char *>(text) : nullptr;
}

__SCYTHE_EXPORT char *strstr(const char *text, const char *wanted) {
  const size_t length = __builtin_strlen(wanted);
  for (; __builtin_strncmp(text, wanted, length) != 0; ++text)
    if (!*text)
      return nullptr;
  return const_cast<char *>(text);
}
}

// <cstdlib>

template <class Integer> struct Quotient {
  Integer quot, rem;
};
template struct Quotient<int>;
template struct Quotient<long>;

static int valueOfDigit(int c) {
  constexpr int noDigit = 36;
  return isdigit(c) ? c - '0' : isalpha(c) ? tolower(c) - 'a' + 10 : noDigit;
}

/// A device has no errno, so only the result tells of an overflow.
static unsigned long parseInteger(const char *text, char **end, int base,
                                  bool isSigned, bool takesBinary) {
  const char *next = text;
  while (isspace(*next))
    ++next;
  const bool isNegative = *next == '-';
  if (isNegative || *next == '+')
    ++next;
  auto skipPrefix = [&](char letter, int ofBase) {
    if ((base == 0 || base == ofBase) && next[0] == '0' &&
        tolower(next[1]) == letter && valueOfDigit(next[2]) < ofBase) {
      base = ofBase;
      next += 2;
    }
  };
  skipPrefix('x', 16);
  if (takesBinary)
    skipPrefix('b', 2);
  if (base == 0)
    base = *next == '0' ? 8 : 10;

  const unsigned long limit = isSigned ? (~0UL >> 1) + isNegative : ~0UL;
  unsigned long magnitude = 0;
  bool overflows = false;
  for (; isBetween(base, 2, 36) && valueOfDigit(*next) < base; text = ++next) {
    const unsigned digit = valueOfDigit(*next);
    overflows |= magnitude > (limit - digit) / base;
    magnitude = magnitude * base + digit;
  }
  if (end)
    *end = const_cast<char *>(text);
  if (overflows)
    return limit;
  return isNegative ? -magnitude : magnitude;
}

using Comparison = int (*)(const void *, const void *);

extern "C" {
__SCYTHE_EXPORT Quotient<int> div(int x, int y) { return {x / y, x % y}; }
__SCYTHE_EXPORT Quotient<long> ldiv(long x, long y) { return {x / y, x % y}; }
__SCYTHE_EXPORT Quotient<long> lldiv(long long x, long long y) {
  return ldiv(x, y);
}
__SCYTHE_EXPORT long imaxabs(long x) { return x < 0 ? -x : x; }

// Since 2.38, glibc's headers lead to the forms of C23.
#define __SCYTHE_PARSER(Result, name, isSigned)                                \
  __SCYTHE_EXPORT Result name(const char *text, char **end, int base) {        \
    return parseInteger(text, end, base, isSigned, false);                     \
  }                                                                            \
  __SCYTHE_EXPORT Result __isoc23_##name(const char *text, char **end,         \
                                         int base) {                           \
    return parseInteger(text, end, base, isSigned, true);                      \
  }
__SCYTHE_PARSER(long, strtol, true)
__SCYTHE_PARSER(long long, strtoll, true)
__SCYTHE_PARSER(unsigned long, strtoul, false)
__SCYTHE_PARSER(unsigned long long, strtoull, false)

__SCYTHE_EXPORT long atol(const char *text) {
  return strtol(text, nullptr, 10);
}
__SCYTHE_EXPORT long long atoll(const char *text) { return atol(text); }
__SCYTHE_EXPORT int atoi(const char *text) { return int(atol(text)); }

__SCYTHE_EXPORT void *bsearch(const void *key, const void *sorted, size_t count,
                              size_t size, Comparison compare) {
  for (size_t first = 0, end = count; first < end;) {
    const size_t middle = first + (end - first) / 2;
    const char *element = static_cast<const char *>(sorted) + middle * size;
    const int order = compare(key, element);
    if (order == 0)
      return const_cast<char *>(element);
    if (order < 0)
      end = middle;
    else
      first = middle + 1;
  }
  return nullptr;
}

/// Heapsort, which needs no stack.
__SCYTHE_EXPORT void qsort(void *elements, size_t count, size_t size,
                           Comparison compare) {
  auto at = [&](size_t i) { return static_cast<char *>(elements) + i * size; };
  auto swap = [&](char *a, char *b) {
    for (size_t i = 0; i < size; ++i) {
      const char byte = a[i];
      a[i] = b[i];
      b[i] = byte;
    }
  };
  for (size_t unsifted = count / 2; count > 1;) {
    if (unsifted)
      --unsifted;
    else
      swap(at(0), at(--count));
    for (size_t parent = unsifted, child; (child = 2 * parent + 1) < count;
         parent = child) {
      if (child + 1 < count && compare(at(child), at(child + 1)) < 0)
        ++child;
      if (compare(at(parent), at(child)) >= 0)
        break;
      swap(at(parent), at(child));
    }
  }
}
}

// What the C++ library keeps out of its headers.

namespace std {
struct nothrow_t;
enum class align_val_t : size_t {};

/// MurmurHash64A, as in libstdc++, so that a kernel can probe the host's
/// tables.
__SCYTHE_EXPORT size_t _Hash_bytes(const void *data, size_t length,
                                   size_t seed) {
  constexpr size_t multiplier = 0xc6a4a7935bd1e995;
  auto mix = [](size_t x) { return x ^ x >> 47; };
  const auto *bytes = static_cast<const unsigned char *>(data);
  size_t hash = seed ^ length * multiplier;
  for (size_t done = 0; done < length; done += 8) {
    const size_t count = length - done < 8 ? length - done : 8;
    size_t word = 0;
    for (size_t i = 0; i < count; ++i)
      word |= size_t(bytes[done + i]) << 8 * i;
    hash ^= count == 8 ? mix(word * multiplier) * multiplier : word;
    hash *= multiplier;
  }
  return mix(mix(hash) * multiplier);
}
} // namespace std

// There is no heap, and algorithms that ask for a buffer then work in place.
__SCYTHE_EXPORT void *operator new(size_t, const std::nothrow_t &) noexcept {
  return nullptr;
}
__SCYTHE_EXPORT void *operator new(size_t, std::align_val_t,
                                   const std::nothrow_t &) noexcept {
  return nullptr;
}

static void release(void *memory) {
  if (memory)
    __scythe_explained_fault("freed memory, which only the host can do");
}
extern "C" __SCYTHE_EXPORT void free(void *memory) { release(memory); }
__SCYTHE_EXPORT void operator delete(void *memory) noexcept { release(memory); }
__SCYTHE_EXPORT void operator delete(void *memory, size_t) noexcept {
  release(memory);
}
__SCYTHE_EXPORT void operator delete(void *memory, std::align_val_t) noexcept {
  release(memory);
}
__SCYTHE_EXPORT void operator delete(void *memory, size_t,
                                     std::align_val_t) noexcept {
  release(memory);
}

#endif // __SCYTHE_DEVICE_LIBRARY_HPP
