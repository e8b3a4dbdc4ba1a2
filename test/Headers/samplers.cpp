// Each way of sampling, in each dimension, against OpenCL's formulas. The
// coordinates are multiples of 1/4, which texture hardware weighs exactly.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
#include "Inputs/Check.h"

using sycl::addressing_mode, sycl::filtering_mode, sycl::float4;
using Normalization = sycl::coordinate_normalization_mode;

constexpr int Size[3] = {8, 4, 2}, PointCount = 200;

static float4 texel(int X, int Y, int Z) {
  return {X * X, 3 * Y + 1, 7 * Z - X, X * Y + Z};
}

/// -1 stands for the border.
static int address(int Index, int Length, addressing_mode Mode) {
  if (Mode == addressing_mode::repeat)
    return (Index % Length + Length) % Length;
  if (Mode == addressing_mode::mirrored_repeat) {
    const int Phase = address(Index, 2 * Length, addressing_mode::repeat);
    return Phase < Length ? Phase : 2 * Length - 1 - Phase;
  }
  if (Mode == addressing_mode::clamp)
    return Index < 0 || Index >= Length ? -1 : Index;
  return std::clamp(Index, 0, Length - 1);
}

static float4 expected(float4 At, int Dims, sycl::image_sampler Modes) {
  const bool Blends = Modes.filtering == filtering_mode::linear;
  float4 Sum(0);
  for (int Corner = 0; Corner < (Blends ? 1 << Dims : 1); ++Corner) {
    int Index[3] = {};
    float Weight = 1;
    for (int D = 0; D < Dims; ++D) {
      const float From = At[D] - (Blends ? 0.5f : 0), Whole = std::floor(From);
      const int Step = Corner >> D & 1;
      Index[D] = address(int(Whole) + Step, Size[D], Modes.addressing);
      Weight *= Index[D] < 0 ? 0
                : !Blends    ? 1
                : Step       ? From - Whole
                             : 1 - (From - Whole);
    }
    Sum += Weight * texel(Index[0], Index[1], Index[2]);
  }
  return Sum;
}

template <int Dims> auto coordinates(float4 At) {
  if constexpr (Dims == 1)
    return At[0];
  else if constexpr (Dims == 2)
    return sycl::float2(At[0], At[1]);
  else
    return At;
}

template <int Dims> void check(Fixture &Test, sycl::image_sampler Modes) {
  // The rows and slices are padded.
  static float4 Memory[2][5][9];
  for (int I = 0; I < 90; ++I)
    Memory[I / 45][I / 9 % 5][I % 9] = texel(I % 9, I / 9 % 5, I / 45);
  constexpr auto Format = sycl::image_format::r32g32b32a32_sfloat;
  auto Image = [&]() -> sycl::sampled_image<Dims> {
    if constexpr (Dims == 1)
      return {Memory, Format, Modes, {8}};
    else if constexpr (Dims == 2)
      return {Memory, Format, Modes, {8, 4}, {sizeof(Memory[0][0])}};
    else
      return {Memory,
              Format,
              Modes,
              {8, 4, 2},
              {sizeof(Memory[0][0]), sizeof(Memory[0])}};
  }();

  float4 *Points = Test.allocate<float4>(PointCount);
  std::vector<float4> Wanted;
  unsigned Seed = 1;
  for (int I = 0; I < PointCount; ++I) {
    for (int D = 0; D < Dims; ++D) {
      Seed = Seed * 1664525 + 1013904223;
      Points[I][D] = int((Seed >> 8) % (20 * Size[D])) / 4.0f - 2 * Size[D];
      // On an edge between elements, a mirror may give either.
      if (Modes.addressing == addressing_mode::mirrored_repeat &&
          Modes.filtering == filtering_mode::nearest)
        Points[I][D] += 0.125f;
    }
    Wanted.push_back(expected(Points[I], Dims, Modes));
    if (Modes.coordinate == Normalization::normalized)
      Points[I] /= float4(Size[0], Size[1], Size[2], 1);
  }

  float4 *Got = Test.allocate<float4>(PointCount);
  Test.Queue
      .submit([&](sycl::handler &Group) {
        auto From = Image.template get_access<float4>(Group);
        Group.parallel_for(PointCount, [=](std::size_t I) {
          Got[I] = From.read(coordinates<Dims>(Points[I]));
        });
      })
      .wait();
  const auto OnHost = Image.template get_host_access<float4>();
  for (int I = 0; I < PointCount; ++I)
    for (const float4 Color :
         {Got[I], OnHost.read(coordinates<Dims>(Points[I]))})
      if (sycl::any(Color != Wanted[I])) {
        std::printf("%d dimensions, modes %d %d %d, at %g %g %g: %g, not %g\n",
                    Dims, int(Modes.addressing), int(Modes.coordinate),
                    int(Modes.filtering), Points[I][0], Points[I][1],
                    Points[I][2], Color[3], Wanted[I][3]);
        std::exit(1);
      }
}

/// Samples the second of two elements, and far outside the image.
template <class Color, class Stored>
void checkFormat(Fixture &Test, sycl::image_format Format, Stored Element,
                 Color Wanted, int Line = __builtin_LINE()) {
  const Stored Memory[2] = {{}, Element};
  sycl::sampled_image<1> Image(Memory, Format,
                               {addressing_mode::clamp,
                                Normalization::unnormalized,
                                filtering_mode::linear},
                               2);
  Color *Got = Test.allocate<Color>(2);
  Test.Queue
      .submit([&](sycl::handler &Group) {
        const sycl::sampled_image_accessor<const Color, 1> From =
            Image.get_access<Color>(Group);
        Group.single_task(
            [=] { Got[0] = From.read(1.5f), Got[1] = From.read(1e30f); });
      })
      .wait();
  Test.onHost([&](Check Expect) {
    Expect(sycl::all(Got[0] == Wanted) && sycl::all(Got[1] == 0), Line);
  });
}

int main() {
  Fixture Test;
  for (int Addressing = 0; Addressing < 5; ++Addressing)
    for (int Rest = 0; Rest < 4; ++Rest) {
      const sycl::image_sampler Modes{addressing_mode(Addressing),
                                      Normalization(Rest / 2),
                                      filtering_mode(Rest % 2)};
      if (Modes.addressing <= addressing_mode::repeat &&
          Modes.coordinate == Normalization::unnormalized)
        continue;
      check<1>(Test, Modes);
      check<2>(Test, Modes);
      check<3>(Test, Modes);
    }

  using Format = sycl::image_format;
  const std::array<std::uint8_t, 4> Bytes = {255, 0, 51, 128};
  const std::array<std::uint16_t, 4> Shorts = {65535, 0, 13107, 32768};
  checkFormat(Test, Format::r8g8b8a8_unorm, Bytes,
              float4(1, 0, 0.2f, 128 / 255.0f));
  checkFormat(Test, Format::b8g8r8a8_unorm, Bytes,
              float4(0.2f, 0, 1, 128 / 255.0f));
  checkFormat(Test, Format::r16g16b16a16_unorm, Shorts,
              float4(1, 0, 0.2f, 32768 / 65535.0f));
  checkFormat(Test, Format::r16b16g16a16_sfloat, sycl::half4(1, -2, 0.5f, 9),
              sycl::half4(1, -2, 0.5f, 9));
  checkFormat(Test, Format::r8g8b8a8_sint, Bytes, sycl::int4(-1, 0, 51, -128));
  checkFormat(Test, Format::r16g16b16a16_sint, Shorts,
              sycl::int4(-1, 0, 13107, -32768));
  checkFormat(Test, Format::r32b32g32a32_sint,
              sycl::int4(-1, 0, INT_MAX, INT_MIN),
              sycl::int4(-1, 0, INT_MAX, INT_MIN));
  checkFormat(Test, Format::r8g8b8a8_uint, Bytes, sycl::uint4(255, 0, 51, 128));
  checkFormat(Test, Format::r16g16b16a16_uint, Shorts,
              sycl::uint4(65535, 0, 13107, 32768));
  checkFormat(Test, Format::r32b32g32a32_uint, sycl::uint4(~0U, 0, 1, 2),
              sycl::uint4(~0U, 0, 1, 2));
}
