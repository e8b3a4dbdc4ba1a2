// What the other library-*.cpp tests leave out of their headers is refused, and
// is just what the manual's table lists.
// DEFINE: %{refuse} = not %clangxx -fsycl -std=c++20 -w -fsyntax-only -ferror-limit=0 %s
// RUN: %{refuse} 2>%t.errors
// RUN: %{refuse} -DSTEPS 2>>%t.errors
// RUN: %{refuse} -DRAMPS 2>>%t.errors
// RUN: %python %S/Inputs/compare-gaps.py %s %t.errors %root/docs/language.md
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <random>
#include <ranges>
#include <sycl/sycl.hpp>

#define GAP(Name, ...) Queue.single_task([=] { (void)(std::Name __VA_ARGS__); })

void handler();

void launch(sycl::queue &Queue, char *Text, wchar_t *Wide, double X,
            std::istream *Stream) {
  GAP(malloc, (4));
  GAP(calloc, (4, 4));
  GAP(realloc, (Text, 4));
  GAP(aligned_alloc, (4, 4));
  GAP(free, (Text));
  GAP(seed_seq, ({1, 2}));
  // These share a function, and its error is told once.
#if defined(STEPS)
  GAP(piecewise_constant_distribution, <>(Text, Text + 2, Text));
#elif defined(RAMPS)
  GAP(piecewise_linear_distribution, <>(Text, Text + 2, Text));
#else
  GAP(discrete_distribution, <>({X, X}));
#endif
  GAP(atof, (Text));
  GAP(strtof, (Text, nullptr));
  GAP(strtod, (Text, nullptr));
  GAP(strtold, (Text, nullptr));
  GAP(strcoll, (Text, Text));
  GAP(strxfrm, (Text, Text, 1));
  GAP(strerror, (1));
  GAP(mblen, (Text, 1));
  GAP(mbtowc, (Wide, Text, 1));
  GAP(mbstowcs, (Wide, Text, 1));
  GAP(wctomb, (Text, *Wide));
  GAP(wcstombs, (Text, Wide, 1));
  GAP(ranges::istream_view, <int>(*Stream).begin());
  GAP(rand, ());
  GAP(srand, (1));
  GAP(random_shuffle, (Text, Text + 9));
  GAP(strtok, (Text, Text));
  GAP(random_device, ());
  GAP(getenv, (Text));
  GAP(system, (Text));
  GAP(exit, (1));
  GAP(quick_exit, (1));
  GAP(_Exit, (1));
  GAP(atexit, (handler));
  GAP(at_quick_exit, (handler));
  GAP(nexttoward, (X, X));
  GAP(cbrtl, (X));
}
