//===- sobel.cpp - Edges by a 7x7 Sobel filter ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The kernel captures an array of weights and two accessors. Usage: sobel
/// [PICTURE.bmp]
//===----------------------------------------------------------------------===//

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <vector>

constexpr int Width = 512, Height = 384, Radius = 3, Span = 2 * Radius + 1;

/// Rings and a checkered square.
static std::vector<float> drawScene() {
  std::vector<float> Scene;
  for (int Y = 0; Y < Height; ++Y)
    for (int X = 0; X < Width; ++X) {
      int Ring = int(std::hypot(X - 170, Y - 190)) / 28;
      bool InSquare = X >= 320 && X < 480 && Y >= 96 && Y < 288;
      Scene.push_back(InSquare ? (X / 32 + Y / 32) % 2
                               : Ring < 5 && Ring % 2 == 0);
    }
  return Scene;
}

/// The strength of the edge at a pixel, on the host or on a device.
template <class Reader>
static float edgeAt(int X, int Y, const float (&Weights)[Span][Span],
                    Reader At) {
  float Across = 0, Down = 0;
  for (int Row = 0; Row < Span; ++Row)
    for (int Column = 0; Column < Span; ++Column) {
      float Value = At(std::clamp(Y + Row - Radius, 0, Height - 1),
                       std::clamp(X + Column - Radius, 0, Width - 1));
      Across += Value * Weights[Row][Column];
      Down += Value * Weights[Column][Row];
    }
  return sycl::fmin(sycl::hypot(Across, Down) / 6, 1.0f);
}

static bool writeBitmap(const char *Path, const std::vector<float> &Picture) {
  constexpr std::uint32_t HeaderSize = 54, Size = 3 * Width * Height;
  const std::uint32_t Header[] = {HeaderSize + Size,
                                  0,
                                  HeaderSize,
                                  40,
                                  Width,
                                  Height,
                                  24 << 16 | 1,
                                  0,
                                  Size,
                                  0,
                                  0,
                                  0,
                                  0};
  std::ofstream File(Path, std::ios::binary);
  File << "BM";
  File.write(reinterpret_cast<const char *>(Header), sizeof Header);
  for (int Y = Height - 1; Y >= 0; --Y)
    for (int X = 0; X < Width; ++X)
      File << std::string(3, char(int(Picture[Y * Width + X] * 255)));
  return bool(File.flush());
}

int main(int Count, char **Arguments) {
  const char *Path = Count > 1 ? Arguments[1] : "sobel.bmp";
  float Weights[Span][Span];
  for (int Y = -Radius; Y <= Radius; ++Y)
    for (int X = -Radius; X <= Radius; ++X)
      Weights[Y + Radius][X + Radius] = X ? float(X) / float(X * X + Y * Y) : 0;

  const std::vector<float> Scene = drawScene();
  std::vector<float> Edges(Scene.size());
  sycl::queue Queue;
  std::printf("Device: %s\n",
              Queue.get_device().get_info<sycl::info::device::name>().c_str());
  {
    const sycl::range<2> Size(Height, Width);
    sycl::buffer Input(Scene.data(), Size);
    sycl::buffer Output(Edges.data(), Size);
    Queue.submit([&](sycl::handler &Handler) {
      sycl::accessor In(Input, Handler, sycl::read_only);
      sycl::accessor Out(Output, Handler, sycl::write_only, sycl::no_init);
      Handler.parallel_for<class Sobel>(Size, [=](sycl::id<2> Pixel) {
        Out[Pixel] = edgeAt(Pixel[1], Pixel[0], Weights,
                            [&](int Y, int X) { return In[Y][X]; });
      });
    });
  }

  auto OnHost = [&](int Y, int X) { return Scene[Y * Width + X]; };
  for (int Y = 0; Y < Height; ++Y)
    for (int X = 0; X < Width; ++X)
      if (!(std::abs(Edges[Y * Width + X] - edgeAt(X, Y, Weights, OnHost)) <
            1e-4f)) {
        std::fprintf(stderr, "The device and the host differ at %d, %d\n", X,
                     Y);
        return 1;
      }
  if (!writeBitmap(Path, Edges)) {
    std::fprintf(stderr, "Cannot write %s\n", Path);
    return 1;
  }
  std::printf("The result matches the host's. Wrote %s\n", Path);
}
