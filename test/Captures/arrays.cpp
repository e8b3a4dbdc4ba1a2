// Captured arrays of any size and rank arrive intact.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <sycl/sycl.hpp>
#include <vector>

// A captured 64 KiB array arrives intact even though it exceeds the device's
// parameter limit.
namespace array_64_kib {
constexpr unsigned Count = 64 * 1024 / sizeof(unsigned);

void test(int Seed) {
  unsigned Table[Count];
  for (unsigned I = 0; I < Count; ++I)
    Table[I] = (I + Seed) * 2654435761u;
  const unsigned Salt = 77u * Seed;

  sycl::queue Q;
  sycl::buffer<unsigned> Results{sycl::range<1>(Count)};
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Out(Results, H, sycl::write_only, sycl::no_init);
    H.parallel_for(sycl::range<1>(Count), [=](sycl::id<1> I) {
      Out[I] = Table[Count - 1 - I[0]] + Salt;
    });
  });
  sycl::host_accessor Got(Results);
  for (unsigned I = 0; I < Count; ++I)
    expect("element", Got[I], Table[Count - 1 - I] + Salt);
}
} // namespace array_64_kib

// Captured arrays of rank one to three, of scalars, structs and USM pointers,
// keep every element in place and are copied at capture time.
namespace array_multidimensional {
struct Cell {
  char Tag;
  int *Where;
  short Pair[2];
};

void test(int Seed) {
  sycl::queue Q;
  int *Pool = sycl::malloc_shared<int>(12, Q),
      *Out = sycl::malloc_shared<int>(64, Q);
  for (int I = 0; I < 12; ++I)
    Pool[I] = 900 + 7 * I + Seed;

  char Odd[3][5];
  int Cube[2][3][4];
  int *Links[2][3];
  Cell Cells[3][2];
  long long Lone[1] = {41LL * Seed};
  for (int I = 0; I < 15; ++I)
    Odd[I / 5][I % 5] = char(I + Seed);
  for (int I = 0; I < 24; ++I)
    Cube[I / 12][I / 4 % 3][I % 4] = 100 + I * Seed;
  for (int I = 0; I < 6; ++I) {
    Links[I / 3][I % 3] = Pool + 5 - I;
    Cells[I / 2][I % 2] = {char(20 + I * Seed),
                           Pool + 6 + I,
                           {short(I - Seed), short(300 + I * Seed)}};
  }

  auto Kernel = [=] {
    int N = 0;
    for (auto &Row : Odd)
      for (char C : Row)
        Out[N++] = C;
    for (auto &Plane : Cube)
      for (auto &Row : Plane)
        for (int V : Row)
          Out[N++] = V;
    for (auto &Row : Links)
      for (int *P : Row)
        Out[N++] = *P;
    for (auto &Row : Cells)
      for (const Cell &C : Row) {
        Out[N++] = C.Tag;
        Out[N++] = *C.Where;
        Out[N++] = C.Pair[0] * 1000 + C.Pair[1];
      }
    Out[N] = int(Lone[0]);
  };
  Cube[1][2][3] = -1; // too late to be seen
  Q.single_task(Kernel).wait();

  int N = 0;
  for (int I = 0; I < 15; ++I)
    expect("odd", Out[N++], I + Seed);
  for (int I = 0; I < 24; ++I)
    expect("cube", Out[N++], 100 + I * Seed);
  for (int I = 0; I < 6; ++I)
    expect("links", Out[N++], Pool[5 - I]);
  for (int I = 0; I < 6; ++I) {
    expect("cells.tag", Out[N++], 20 + I * Seed);
    expect("cells.where", Out[N++], Pool[6 + I]);
    expect("cells.pair", Out[N++], (I - Seed) * 1000 + 300 + I * Seed);
  }
  expect("lone", Out[N], 41 * Seed);
  sycl::free(Pool, Q);
  sycl::free(Out, Q);
}
} // namespace array_multidimensional

// A 7x7 Sobel-style filter that captures `const float weights[49]` beside two
// accessors matches the host result.
namespace sobel_7x7_weights {
constexpr int Rows = 19, Cols = 23;

void test(int Seed) {
  // Smoothing times derivative, plus a distinct bias so that no tap is zero or
  // equal to its mirror. All values are small integers: float sums are exact.
  const int Smooth[7] = {1, 6, 15, 20, 15, 6, 1},
            Slope[7] = {-1, -4, -5, 0, 5, 4, 1};
  auto tap = [&](int I) {
    return float(128 * Smooth[I / 7] * Slope[I % 7] + I + Seed);
  };
#define ROW(r)                                                                 \
  tap(r), tap(r + 1), tap(r + 2), tap(r + 3), tap(r + 4), tap(r + 5), tap(r + 6)
  const float Weights[49] = {ROW(0),  ROW(7),  ROW(14), ROW(21),
                             ROW(28), ROW(35), ROW(42)};

  std::vector<float> Image(Rows * Cols), Edges(Rows * Cols, -1.f);
  for (int I = 0; I < Rows * Cols; ++I)
    Image[I] = float(1 + (I * I + 3 * Seed) % 13);
  {
    sycl::queue Q;
    sycl::buffer<float, 2> Src(Image.data(), sycl::range<2>(Rows, Cols));
    sycl::buffer<float, 2> Dst(Edges.data(), sycl::range<2>(Rows, Cols));
    Q.submit([&](sycl::handler &H) {
      sycl::accessor In(Src, H, sycl::read_only);
      sycl::accessor Out(Dst, H, sycl::write_only, sycl::no_init);
      H.parallel_for(sycl::range<2>(Rows, Cols), [=](sycl::id<2> At) {
        float Gx = 0, Gy = 0;
        for (int Dy = 0; Dy < 7; ++Dy)
          for (int Dx = 0; Dx < 7; ++Dx) {
            const int Y = int(At[0]) + Dy - 3, X = int(At[1]) + Dx - 3;
            if (Y < 0 || Y >= Rows || X < 0 || X >= Cols)
              continue;
            Gx += In[Y][X] * Weights[Dy * 7 + Dx];
            Gy += In[Y][X] * Weights[Dx * 7 + Dy];
          }
        Out[At] = (Gx < 0 ? -Gx : Gx) + (Gy < 0 ? -Gy : Gy);
      });
    });
  }
  for (int P = 0; P < Rows * Cols; ++P) {
    long Gx = 0, Gy = 0;
    for (int T = 0; T < 49; ++T) {
      const int Y = P / Cols + T / 7 - 3, X = P % Cols + T % 7 - 3;
      if (Y < 0 || Y >= Rows || X < 0 || X >= Cols)
        continue;
      Gx += long(Image[Y * Cols + X]) * long(tap(T));
      Gy += long(Image[Y * Cols + X]) * long(tap(T % 7 * 7 + T / 7));
    }
    const float Want = float((Gx < 0 ? -Gx : Gx) + (Gy < 0 ? -Gy : Gy));
    expect("pixel", long(Edges[P]), long(Want));
  }
}
} // namespace sobel_7x7_weights

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  array_64_kib::test(Argc);
  array_multidimensional::test(Argc);
  sobel_7x7_weights::test(Argc);
  return Failures != 0;
}
