// Unsampled images keep what is written to them, in each format and layout.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
#include "Inputs/Check.h"

using sycl::access_mode;
using sycl::image_format;

static void require(bool Holds, int Line = __builtin_LINE()) {
  if (!Holds)
    std::printf("line %d failed\n", Line), std::exit(1);
}

template <class Vector> bool equal(const Vector &A, const Vector &B) {
  return sycl::all(A == B);
}

/// A kernel writes \p Color, which must leave \p Stored in memory. Kernels and
/// the host must then read \p Back.
template <class Color, class Stored>
void roundTrip(sycl::queue &Queue, image_format Format, Color Given,
               Stored Wanted, Color Back, int Line = __builtin_LINE()) {
  Stored Memory[2] = {};
  Color Read;
  {
    sycl::unsampled_image<1> Image(Memory, Format, 2);
    sycl::buffer<Color> Result(&Read, 1);
    Queue.submit([&](sycl::handler &Group) {
      auto To = Image.get_access<Color, access_mode::write>(Group);
      Group.single_task([=] { To.write(1, Given); });
    });
    Queue.submit([&](sycl::handler &Group) {
      auto From = Image.get_access<const Color>(Group);
      sycl::accessor To(Result, Group);
      Group.single_task([=] { To[0] = From.read(1); });
    });
    require(equal(Image.get_host_access<const Color>().read(1), Back), Line);
  }
  require(equal(Read, Back), Line);
  require(Memory[1] == Wanted && Memory[0] == Stored{}, Line);
}

static void formats(sycl::queue &Queue) {
  using sycl::float4, sycl::int4, sycl::uint4;
  using Bytes = std::array<std::uint8_t, 4>;
  using Shorts = std::array<std::uint16_t, 4>;
  // 127.5 and 32767.5 round to even.
  const float4 Real(0.5f, 2.0f, -1.0f, NAN);
  roundTrip(Queue, image_format::r8g8b8a8_unorm, Real, Bytes{128, 255, 0, 0},
            float4(128 / 255.0f, 1, 0, 0));
  roundTrip(Queue, image_format::b8g8r8a8_unorm, Real, Bytes{0, 255, 128, 0},
            float4(128 / 255.0f, 1, 0, 0));
  roundTrip(Queue, image_format::r16g16b16a16_unorm, Real,
            Shorts{32768, 65535, 0, 0}, float4(32768 / 65535.0f, 1, 0, 0));
  roundTrip(Queue, image_format::r16b16g16a16_sfloat, float4(1, -2, 2049, 1e9f),
            Shorts{0x3c00, 0xc000, 0x6800, 0x7c00},
            float4(1, -2, 2048, INFINITY));
  const sycl::half4 Halves(1, -2, 0.5f, 0);
  roundTrip(Queue, image_format::r16b16g16a16_sfloat, Halves,
            Shorts{0x3c00, 0xc000, 0x3800, 0}, Halves);
  roundTrip(Queue, image_format::r32g32b32a32_sfloat, float4(1, -2, 0.1f, 1e9f),
            std::array{1.0f, -2.0f, 0.1f, 1e9f}, float4(1, -2, 0.1f, 1e9f));

  const int4 Signed(-5, 200, -40000, 7);
  roundTrip(Queue, image_format::r8g8b8a8_sint, Signed, Bytes{251, 127, 128, 7},
            int4(-5, 127, -128, 7));
  roundTrip(Queue, image_format::r16g16b16a16_sint, Signed,
            Shorts{65531, 200, 32768, 7}, int4(-5, 200, -32768, 7));
  roundTrip(Queue, image_format::r32b32g32a32_sint, Signed,
            std::array{-5, 200, -40000, 7}, Signed);
  const uint4 Unsigned(5, 300, ~0U, 7);
  roundTrip(Queue, image_format::r8g8b8a8_uint, Unsigned, Bytes{5, 255, 255, 7},
            uint4(5, 255, 255, 7));
  roundTrip(Queue, image_format::r16g16b16a16_uint, Unsigned,
            Shorts{5, 300, 65535, 7}, uint4(5, 300, 65535, 7));
  roundTrip(Queue, image_format::r32b32g32a32_uint, Unsigned,
            std::array{5U, 300U, ~0U, 7U}, Unsigned);
}

/// The image is a box inside a larger array, whose other elements must survive
/// no_init and writes out of range.
static void pitches(sycl::queue &Queue) {
  sycl::int4 Memory[2][4][5];
  std::fill_n(&Memory[0][0][0], 40, sycl::int4(-1));
  {
    sycl::unsampled_image<3> Image(Memory, image_format::r32b32g32a32_sint,
                                   {3, 2, 2},
                                   {sizeof(Memory[0][0]), sizeof(Memory[0])});
    require(Image.size() == 12 && Image.byte_size() == sizeof(Memory));
    require(Image.get_pitch() == sycl::range<2>(80, 320));
    Queue.submit([&](sycl::handler &Group) {
      auto To = Image.get_access<sycl::int4, access_mode::write>(Group,
                                                                 sycl::no_init);
      Group.parallel_for(sycl::range(3, 4, 5), [=](sycl::id<3> At) {
        const sycl::int4 Place(At[2], At[1], At[0], 0);
        To.write(Place, Place);
      });
    });
  }
  for (int Z = 0; Z < 2; ++Z)
    for (int Y = 0; Y < 4; ++Y)
      for (int X = 0; X < 5; ++X)
        require(equal(Memory[Z][Y][X], X < 3 && Y < 2 ? sycl::int4(X, Y, Z, 0)
                                                      : sycl::int4(-1)));
}

static void destinations(sycl::queue &Queue) {
  const sycl::uint4 Color(1, 2, 3, 4);
  const auto WriteTo = [&](auto Destination) {
    sycl::unsampled_image<2> Image(image_format::r8g8b8a8_uint, {1, 1});
    Image.set_final_data(Destination);
    Queue.submit([&](sycl::handler &Group) {
      auto To = Image.get_access<sycl::uint4, access_mode::write,
                                 sycl::image_target::host_task>(Group);
      Group.host_task([=] { To.write(sycl::int2(0, 0), Color); });
    });
  };
  unsigned Plain = 0;
  WriteTo(static_cast<void *>(&Plain));
  require(Plain == 0x04030201);
  const auto Shared = std::make_shared<unsigned>();
  WriteTo(std::weak_ptr(Shared));
  require(*Shared == Plain);
  std::vector<std::uint16_t> Appended;
  WriteTo(std::back_inserter(Appended));
  require(Appended == std::vector<std::uint16_t>{0x0201, 0x0403});

  sycl::unsampled_image<1> Kept(&Plain, image_format::r8g8b8a8_uint, 1);
  Kept.set_write_back(false);
  Kept.get_host_access<sycl::uint4>().write(0, sycl::uint4(9));
  require(Plain == 0x04030201);
}

template <class Action> void refuses(Action Run, int Line = __builtin_LINE()) {
  try {
    Run();
  } catch (const sycl::exception &Error) {
    return require(Error.code() == sycl::errc::invalid, Line);
  }
  require(false, Line);
}

static void mistakes() {
  using Image = sycl::unsampled_image<2>;
  constexpr auto Format = image_format::r8g8b8a8_unorm;
  refuses([] { Image(Format, {0, 4}); });
  refuses([] { Image(Format, {4, 4}, sycl::range(12)); });
  refuses([] { Image(Format, {4, 4}, sycl::range(18)); });
  refuses([] { Image(Format, {4, 4}, sycl::range(1UL << 63)); });
  refuses([] { Image(static_cast<image_format>(99), {4, 4}); });
  refuses([] { Image(Format, {4, 4}).get_host_access<sycl::int4>(); });
}

int main() {
  sycl::queue Queue;
  require(Queue.get_device().has(sycl::aspect::image));
  formats(Queue);
  pitches(Queue);
  destinations(Queue);
  mistakes();
}
