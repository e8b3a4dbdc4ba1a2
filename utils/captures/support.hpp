//===- support.hpp - What generated capture tests share ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Draws the leaves of a capture on the host, and sums them on either side.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_UTILS_CAPTURES_SUPPORT_HPP
#define SCYTHE_UTILS_CAPTURES_SUPPORT_HPP

#include <sycl/sycl.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <tuple>
#include <vector>

namespace gen {

enum class Small : unsigned char {};
enum Wide : long {};
template <long Tag> struct Empty {};
using Row = sycl::accessor<int, 1, sycl::access_mode::read>;
using Tile = sycl::accessor<int, 2, sycl::access_mode::read>;
using Local = sycl::local_accessor<int, 1>;
using Unsampled =
    sycl::unsampled_image_accessor<sycl::int4, 1, sycl::access_mode::read>;
using Sampled = sycl::sampled_image_accessor<sycl::int4, 1>;
using Legacy =
    sycl::accessor<sycl::int4, 1, sycl::access_mode::read, sycl::target::image>;

/// One image of each class, all with the same elements.
struct ImageSet {
  ImageSet(sycl::int4 *Texels, std::size_t Length)
      : ForUnsampled(Texels, sycl::image_format::r32b32g32a32_sint, Length),
        ForSampled(Texels, sycl::image_format::r32b32g32a32_sint,
                   {sycl::addressing_mode::repeat,
                    sycl::coordinate_normalization_mode::normalized,
                    sycl::filtering_mode::nearest},
                   Length),
        ForLegacy(Texels, sycl::image_channel_order::rgba,
                  sycl::image_channel_type::signed_int32, Length) {}

  sycl::unsampled_image<1> ForUnsampled;
  sycl::sampled_image<1> ForSampled;
  sycl::image<1> ForLegacy;
};

struct Result {
  std::uint64_t Checksum;
  /// Keeps indices unknown to the compiler.
  int Rotation;
};

inline constexpr std::size_t Side = 16, BufferCount = 3;
inline const sycl::nd_range<1> OneItem(1, 1);

inline Result *CurrentResult;
inline sycl::handler *CurrentGroup;
inline int *SharedInts;
inline std::vector<sycl::buffer<int, 1>> *Rows;
inline std::vector<sycl::buffer<int, 2>> *Tiles;
inline std::vector<ImageSet> *Images;
inline std::uint64_t Drawn;

inline std::uint64_t drawBits() {
  Drawn = Drawn * 6364136223846793005 + 1442695040888963407;
  return Drawn ^ Drawn >> 29;
}

/// An accessor's length tells which buffer it reads, so that the host knows its
/// elements without reading through it.
inline int cell(std::size_t Length, std::size_t Index) {
  return static_cast<int>(Length * 1000 + Index);
}

template <class T> T draw() {
  const std::uint64_t Bits = drawBits();
  const std::size_t Buffer = Bits % BufferCount, Start = (Bits >> 8) % 8;
  if constexpr (std::is_same_v<T, Row>)
    return Row((*Rows)[Buffer], *CurrentGroup, {Buffer + 1}, {Start});
  else if constexpr (std::is_same_v<T, Tile>)
    return Tile((*Tiles)[Buffer], *CurrentGroup, {Buffer + 1, 2},
                {Start, (Bits >> 16) % 8});
  else if constexpr (std::is_same_v<T, Local>)
    return Local(Start + 1, *CurrentGroup);
  else if constexpr (std::is_same_v<T, Unsampled>)
    return T((*Images)[Buffer].ForUnsampled, *CurrentGroup);
  else if constexpr (std::is_same_v<T, Sampled>)
    return T((*Images)[Buffer].ForSampled, *CurrentGroup);
  else if constexpr (std::is_same_v<T, Legacy>)
    return T((*Images)[Buffer].ForLegacy, *CurrentGroup);
  else if constexpr (std::is_same_v<T, sycl::sampler>)
    return T(sycl::coordinate_normalization_mode(Start % 2),
             sycl::addressing_mode((Bits >> 16) % 5),
             sycl::filtering_mode(Start / 4));
  else if constexpr (std::is_same_v<T, sycl::stream>)
    return sycl::stream(1024 + Start, 1024, *CurrentGroup);
  else if constexpr (std::is_pointer_v<T>)
    return Start ? reinterpret_cast<T>(SharedInts + Bits % Side) : nullptr;
  else if constexpr (std::is_same_v<T, bool>)
    return Start % 2;
  else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
    return static_cast<T>(Bits);
  else if constexpr (std::is_same_v<T, sycl::id<2>>)
    return {Bits, drawBits()};
  else if constexpr (requires { T::size(); }) {
    T Elements;
    for (std::size_t Index = 0; Index < T::size(); ++Index)
      Elements[Index] = draw<typename T::value_type>();
    return Elements;
  } else {
    return static_cast<T>(static_cast<std::int16_t>(Bits) / 3.0);
  }
}

template <class T> void fill(T &Value) {
  if constexpr (std::is_array_v<T>)
    for (auto &Element : Value)
      fill(Element);
  else
    Value = draw<T>();
}

/// Depends on the order of the leaves. Takes scalars by value, as they may be
/// packed or bit-fields.
class Checksum {
public:
  explicit Checksum(Result *Out) : Out(Out), Rotation(Out->Rotation) {}

  std::uint64_t value() const { return Hash; }
  void store() const { Out->Checksum = Hash; }
  int rotate(int Index, int Count) const { return (Index + Rotation) % Count; }

  template <class T> void add(T Value) {
    if constexpr (std::is_pointer_v<T>) {
      mix(reinterpret_cast<std::uintptr_t>(Value));
      mix(*static_cast<const int *>(Value ? static_cast<const void *>(Value)
                                          : &Out->Rotation));
    } else if constexpr (std::is_same_v<T, sycl::id<2>>) {
      mix(Value[0]), mix(Value[1]);
    } else if constexpr (requires { T::size(); }) {
      for (std::size_t Index = 0; Index < T::size(); ++Index)
        add(Value[Index]);
    } else {
      std::uint64_t Bits = 0;
      std::memcpy(&Bits, &Value, sizeof(Value));
      mix(Bits);
    }
  }

  void add(const Row &Ints) {
    mix(Ints.size());
#ifdef __SYCL_DEVICE_ONLY__
    mix(Ints[0]);
#else
    mix(cell(Ints.size(), Ints.get_offset()[0]));
#endif
  }

  void add(const Tile &Ints) {
    const std::size_t Height = Ints.get_range()[0];
#ifdef __SYCL_DEVICE_ONLY__
    mix(Ints[Height - 1][1]);
#else
    const sycl::id<2> Corner = Ints.get_offset();
    mix(cell(Height, (Corner[0] + Height - 1) * Side + Corner[1] + 1));
#endif
  }

  /// Writes at both ends, which must leave the accessor before it unchanged.
  void add(const Local &Ints) {
    mix(Ints.size());
#ifdef __SYCL_DEVICE_ONLY__
    Ints[0] = Ints[Ints.size() - 1] = ++LocalCount;
    Hash += LastLocal && *LastLocal != LocalCount - 1;
    LastLocal = &Ints[Ints.size() - 1];
#endif
  }

  void add(const Unsampled &Image) {
    mixTexel(Image.size(), [&] { return Image.read(1); });
  }
  void add(const Sampled &Image) {
    mixTexel(Image.size(), [&] { return Image.read(2 + 1.5f / Image.size()); });
  }
  /// Reads through the sampler that came last.
  void add(const Legacy &Image) {
    const bool IsNormalized = LastSampler.get_coordinate_normalization_mode() ==
                              sycl::coordinate_normalization_mode::normalized;
    mixTexel(Image.size(), [&] {
      return Image.read(1.5f / (IsNormalized ? Image.size() : 1), LastSampler);
    });
  }
  void add(const sycl::sampler &Sampler) {
    mix(std::hash<sycl::sampler>()(Sampler));
    LastSampler = Sampler;
  }

  /// Both sides print a line, and whoever runs the program pairs them.
  void add(const sycl::stream &Text) {
    mix(Text.size());
#ifdef __SYCL_DEVICE_ONLY__
    Text << "device stream " << Text.size() << '\n';
#else
    std::printf("host stream %zu\n", Text.size());
#endif
  }

private:
  void mix(std::uint64_t Bits) {
    Hash = (Hash ^ Hash >> 32 ^ Bits) * 0x100000001b3;
  }

  /// \p Read gives the second element of an image.
  template <class Reader>
  void mixTexel([[maybe_unused]] std::size_t Length,
                [[maybe_unused]] Reader Read) {
#ifdef __SYCL_DEVICE_ONLY__
    mix(Read()[3]);
#else
    mix(cell(Length, 1));
#endif
  }

  Result *Out;
  int Rotation;
  sycl::sampler LastSampler{sycl::coordinate_normalization_mode::unnormalized,
                            sycl::addressing_mode::none,
                            sycl::filtering_mode::nearest};
  std::uint64_t Hash = 1;
  [[maybe_unused]] int LocalCount = 0;
  [[maybe_unused]] const int *LastLocal = nullptr;
};

struct Case {
  int Number;
  void (*Launch)(sycl::handler &, Result *, Checksum &);
};

inline int run(std::initializer_list<Case> Cases) {
  sycl::queue Queue;
  CurrentResult = sycl::malloc_shared<Result>(1, Queue);
  SharedInts = sycl::malloc_shared<int>(Side, Queue);
  for (int &Value : sycl::span(SharedInts, Side))
    Value = draw<int>();
  std::vector<sycl::buffer<int, 1>> RowBuffers;
  std::vector<sycl::buffer<int, 2>> TileBuffers;
  for (std::size_t Length = 1; Length <= BufferCount; ++Length) {
    const sycl::host_accessor Line(RowBuffers.emplace_back(Side * Side));
    const sycl::host_accessor Square(
        TileBuffers.emplace_back(sycl::range<2>(Side, Side)));
    for (std::size_t Index = 0; Index < Side * Side; ++Index)
      Line[Index] = Square[Index / Side][Index % Side] = cell(Length, Index);
  }
  sycl::int4 Texels[BufferCount][BufferCount + 2];
  std::vector<ImageSet> ImageSets;
  for (std::size_t Length = 3; auto &Row : Texels) {
    for (std::size_t Index = 0; Index < Length; ++Index)
      Row[Index] = cell(Length, Index);
    ImageSets.emplace_back(Row, Length++);
  }
  Rows = &RowBuffers, Tiles = &TileBuffers, Images = &ImageSets;

  std::size_t Matches = 0;
  for (const Case &Test : Cases) {
    Drawn = Test.Number;
    *CurrentResult = {0, Test.Number % 5};
    Checksum Expected(CurrentResult);
    try {
      Queue.submit([&](sycl::handler &Group) {
        CurrentGroup = &Group;
        Test.Launch(Group, CurrentResult, Expected);
      });
      Queue.wait_and_throw();
    } catch (const sycl::exception &Failure) {
      std::printf("%s\n", Failure.what());
    }
    if (CurrentResult->Checksum == Expected.value())
      ++Matches;
    else
      std::printf("kernel %d differs\n", Test.Number);
  }
  std::printf("%zu of %zu kernels match\n", Matches, Cases.size());
  sycl::free(SharedInts, Queue);
  sycl::free(CurrentResult, Queue);
  return Matches != Cases.size();
}

} // namespace gen

#endif // SCYTHE_UTILS_CAPTURES_SUPPORT_HPP
