// The image and sampler of SYCL 1.2.1.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
#include "Inputs/Check.h"

using sycl::access_mode, sycl::addressing_mode, sycl::filtering_mode,
    sycl::float4;
using Normalization = sycl::coordinate_normalization_mode;
using Order = sycl::image_channel_order;
using Type = sycl::image_channel_type;

static bool close(float4 Got, float4 Wanted) {
  return sycl::all(sycl::fabs(Got - Wanted) < 1e-4f);
}

/// Writing \p Color must give \p Stored, which must read as \p Color.
template <class T, std::size_t N>
void checkFormat(Fixture &Test, Order Channels, Type Channel,
                 const T (&Stored)[N], float4 Color, float BorderAlpha,
                 int Line = __builtin_LINE()) {
  T Memory[N] = {};
  float4 *Got = Test.allocate<float4>(3);
  const sycl::sampler Sampler(Normalization::unnormalized,
                              addressing_mode::clamp, filtering_mode::nearest);
  {
    sycl::image<1> Image(Memory, Channels, Channel, 1);
    Test.Queue.submit([&](sycl::handler &Group) {
      auto To = Image.get_access<float4, access_mode::discard_write>(Group);
      Group.single_task([=] { To.write(0, Color); });
    });
    Test.Queue.submit([&](sycl::handler &Group) {
      auto From = Image.get_access<float4, access_mode::read>(Group);
      Group.single_task([=] {
        Got[0] = From.read(0);
        Got[1] = From.read(0, Sampler);
        Got[2] = From.read(-1.0f, Sampler);
      });
    });
  }
  Test.onHost([&](Check Expect) {
    Expect(std::equal(Memory, Memory + N, Stored), Line);
    Expect(close(Got[0], Color) && close(Got[1], Color), Line);
    Expect(close(Got[2], {0, 0, 0, BorderAlpha}), Line);
  });
}

static void formats(Fixture &Test) {
  checkFormat<float>(Test, Order::a, Type::fp32, {5}, {0, 0, 0, 5}, 0);
  checkFormat<float>(Test, Order::r, Type::fp32, {5}, {5, 0, 0, 1}, 1);
  checkFormat<float>(Test, Order::rx, Type::fp32, {5}, {5, 0, 0, 1}, 0);
  checkFormat<float>(Test, Order::intensity, Type::fp32, {5}, float4(5), 0);
  checkFormat<float>(Test, Order::luminance, Type::fp32, {5}, {5, 5, 5, 1}, 1);
  checkFormat<float>(Test, Order::rg, Type::fp32, {5, 6}, {5, 6, 0, 1}, 1);
  checkFormat<float>(Test, Order::rgx, Type::fp32, {5, 6}, {5, 6, 0, 1}, 0);
  checkFormat<float>(Test, Order::ra, Type::fp32, {5, 6}, {5, 0, 0, 6}, 0);
  checkFormat<float>(Test, Order::rgb, Type::fp32, {5, 6, 7}, {5, 6, 7, 1}, 1);
  checkFormat<float>(Test, Order::argb, Type::fp32, {8, 5, 6, 7}, {5, 6, 7, 8},
                     0);
  checkFormat<float>(Test, Order::abgr, Type::fp32, {8, 7, 6, 5}, {5, 6, 7, 8},
                     0);
  checkFormat<std::int8_t>(Test, Order::rg, Type::snorm_int8, {-127, 64},
                           {-1, 64 / 127.0f, 0, 1}, 1);
  checkFormat<short>(Test, Order::rg, Type::snorm_int16, {32767, -64},
                     {1, -64 / 32767.0f, 0, 1}, 1);
  checkFormat<std::uint16_t>(Test, Order::rgb, Type::unorm_short_565,
                             {31 << 11 | 21 << 5 | 1},
                             {1, 1 / 3.0f, 1 / 31.0f, 1}, 1);
  checkFormat<std::uint16_t>(Test, Order::rgbx, Type::unorm_short_555,
                             {31 << 10 | 2 << 5 | 1},
                             {1, 2 / 31.0f, 1 / 31.0f, 1}, 0);
  checkFormat<unsigned>(Test, Order::rgb, Type::unorm_int_101010,
                        {1023 << 20 | 341 << 10 | 1},
                        {1, 1 / 3.0f, 1 / 1023.0f, 1}, 1);
}

/// More samplers than an accessor has textures for, deep in a capture.
static void manySamplers(Fixture &Test) {
  const float Memory[] = {10, 20};
  sycl::image<1> Image(Memory, Order::r, Type::fp32, 2);
  const auto Make = [](addressing_mode Addressing, filtering_mode Filtering) {
    return sycl::sampler(Normalization::normalized, Addressing, Filtering);
  };
  float *Got = Test.allocate<float>(7);
  Test.Queue
      .submit([&](sycl::handler &Group) {
        const std::pair Both(
            std::array{
                Make(addressing_mode::clamp, filtering_mode::nearest),
                Make(addressing_mode::clamp, filtering_mode::linear),
                Make(addressing_mode::clamp, filtering_mode::nearest),
                Make(addressing_mode::repeat, filtering_mode::nearest),
                Make(addressing_mode::repeat, filtering_mode::linear),
                Make(addressing_mode::clamp_to_edge, filtering_mode::linear),
                Make(addressing_mode::mirrored_repeat,
                     filtering_mode::nearest)},
            Image.get_access<float4, access_mode::read>(Group));
        Group.parallel_for(7, [=](std::size_t I) {
          Got[I] = Both.second.read(1.125f, Both.first[I])[0];
        });
      })
      .wait();
  Test.onHost([&](Check Expect) {
    Expect(holds(sycl::span(Got, 7), 0, 5, 0, 10, 12.5f, 20, 20));
  });
}

/// What is sampled follows each write, by whoever makes it.
static void staysCurrent(Fixture &Test) {
  namespace oneapi = sycl::ext::oneapi::experimental;
  const sycl::sampler Sampler(Normalization::unnormalized,
                              addressing_mode::none, filtering_mode::nearest);
  const auto Increment = [&](sycl::image<2> &From, sycl::image<2> &To) {
    return [&](sycl::handler &Group) {
      auto Old = From.get_access<sycl::int4, access_mode::read>(Group);
      auto New = To.get_access<sycl::int4, access_mode::write>(Group);
      Group.single_task([=] {
        New.write(sycl::int2(1, 1), Old.read(sycl::int2(1, 1), Sampler) + 1);
      });
    };
  };
  sycl::image<2> A(Order::r, Type::signed_int32, {2, 2}),
      B(Order::r, Type::signed_int32, {2, 2});
  oneapi::command_graph Graph(
      Test.Queue.get_context(), Test.Queue.get_device(),
      {oneapi::property::graph::assume_buffer_outlives_graph()});
  Graph.add(Increment(A, B));
  Graph.add(Increment(B, A));
  const auto Twice = Graph.finalize();
  for (const int Start : {100, 200}) {
    A.get_access<sycl::int4, access_mode::write>().write(sycl::int2(1, 1),
                                                         sycl::int4(Start));
    for (int Turn = 0; Turn < 3; ++Turn) {
      Test.Queue.submit(Increment(A, B));
      Test.Queue.submit(Increment(B, A));
      Test.Queue.ext_oneapi_graph(Twice);
    }
    const int End =
        A.get_access<sycl::int4, access_mode::read>().read(sycl::int2(1, 1))[0];
    Test.onHost([&](Check Expect) { Expect(End == Start + 12); });
  }

  std::mutex Lock;
  int Shared[2][2] = {};
  sycl::image<2> Guarded(Shared, Order::r, Type::signed_int32, {2, 2},
                         {sycl::property::image::use_mutex(Lock)});
  for (const int Value : {7, 9}) {
    {
      const std::lock_guard Guard(Lock);
      Shared[1][1] = Value;
    }
    Test.Queue.submit(Increment(Guarded, B));
    const int End =
        B.get_access<sycl::int4, access_mode::read>().read(sycl::int2(1, 1))[0];
    Test.onHost([&](Check Expect) { Expect(End == Value + 1); });
  }
}

static void layers(Fixture &Test) {
  const float Memory[3][2] = {{1, 2}, {10, 20}, {100, 200}};
  sycl::image<2> Image(Memory, Order::r, Type::fp32, {2, 3});
  const sycl::sampler Sampler(Normalization::unnormalized,
                              addressing_mode::clamp_to_edge,
                              filtering_mode::linear);
  float *Got = Test.allocate<float>(4);
  Test.Queue
      .submit([&](sycl::handler &Group) {
        const sycl::accessor<float4, 1, access_mode::read,
                             sycl::target::image_array>
            All(Image, Group);
        Group.parallel_for(
            4, [=](std::size_t I) { Got[I] = All[I].read(1.0f, Sampler)[0]; });
      })
      .wait();
  Test.onHost([&](Check Expect) {
    Expect(holds(sycl::span(Got, 4), 1.5f, 15, 150, 150));
  });
}

int main() {
  Fixture Test;
  formats(Test);
  manySamplers(Test);
  staysCurrent(Test);
  layers(Test);
}
