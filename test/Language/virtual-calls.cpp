// A kernel calls the virtual functions of objects that device code makes.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -g %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O2 -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a %s -o %t
#include "Inputs/same-on-host.h"

#include <stdexcept>
#include <string>

struct Shape {
  constexpr virtual ~Shape() = default;
  virtual int area() const = 0;
  virtual const Shape *self() const { return this; }
  // Neither of these is device code.
  virtual std::string name() const { return "shape"; }
  virtual int corners() const { throw std::logic_error("not implemented"); }
};
struct Square : Shape {
  constexpr explicit Square(int Side) : Side(Side) {}
  int area() const override { return Side * Side; }
  int corners() const override { return 4; }
  int Side;
};
struct Scaled : Shape {
  Scaled(const Shape &Inner, int Factor) : Inner(Inner), Factor(Factor) {}
  int area() const override { return Inner.area() * Factor; }
  int corners() const override { return Inner.corners(); }
  const Shape &Inner;
  int Factor;
};
struct OnHostOnly : Shape {
  int area() const override { return int(name().size()); }
};
constexpr Square Unit(1);

// A second base needs thunks, also for a covariant result.
struct Weight {
  virtual long operator()(short Scale) const { return Grams * Scale; }
  int Grams = 5;
};
struct Tile final : Weight, Square {
  explicit Tile(int Side) : Square(Side) {}
  int area() const override { return Square::area() + Grams; }
  long operator()(short Scale) const override { return Side * Scale; }
  const Tile *self() const override { return this; }
};

// A diamond, whose constructors and destructors call what they then are.
struct Top {
  explicit Top(unsigned &Trace) : Trace(Trace) { note(); }
  virtual ~Top() { note(); }
  virtual int level() const { return 1; }
  [[gnu::noinline]] void note() const { Trace = Trace * 7 + level(); }
  unsigned &Trace;
};
struct Left : virtual Top {
  explicit Left(unsigned &Trace) : Top(Trace) { note(); }
  ~Left() override { note(); }
  int level() const override { return Own; }
  int Own = 2;
};
struct Right : virtual Top {
  explicit Right(unsigned &Trace) : Top(Trace) { note(); }
  long Filler = 0;
};
struct Bottom : Right, Left {
  explicit Bottom(unsigned &Trace) : Top(Trace), Right(Trace), Left(Trace) {
    note();
  }
  int level() const override { return Own + 3; }
};

struct Pooled {
  static void *operator new(std::size_t, void *Place) { return Place; }
  static void operator delete(void *Place, std::size_t Size) {
    static_cast<long *>(Place)[1] = Size;
  }
  virtual ~Pooled() = default;
};
struct Roomy : Pooled {
  long Room[2];
};

template <class T> struct Source {
  virtual T next() { return 0; }
};
template <class T> struct Ramp : Source<T> {
  T next() override { return Last += 0.5; }
  T Last = 0;
};

int main() {
  sameOnHost([](int I, Log &Out) {
    const Square Plain(I);
    const Tile Heavy(I + 1);
    const Scaled Double(I % 2 ? Plain : Heavy, 2), Sixfold(Double, 3);
    const Shape *Shapes[] = {&Plain, &Heavy, &Double, &Sixfold, &Unit};
    const Shape &Chosen = *Shapes[I % 5];
    Out(Chosen.area());
    Out(Chosen.corners());
    Out(Chosen.self() == &Chosen);
    Out((Chosen.*(I % 2 ? &Shape::area : &Shape::corners))());
    const Weight Bare;
    Out((I % 2 ? Bare : Heavy)(-3));

    unsigned Trace = 0;
    alignas(Bottom) char Room[sizeof(Bottom)];
    Left *Made = I % 2 ? new (Room) Bottom(Trace) : new (Room) Left(Trace);
    Out(Made->level() + Made->Trace);
    static_cast<Top *>(Made)->~Top();
    Out(Trace);

    Source<float> Flat;
    Ramp<float> Rising;
    for (int Turn = 0; Turn < 3; ++Turn)
      Out((I >> Turn & 1 ? Flat : Rising).next());
  });

  // One kernel makes objects, and others use them.
  sycl::queue Q;
  using Slot = std::aligned_union_t<0, Square, Scaled>;
  Slot *Slots = sycl::malloc_device<Slot>(5, Q);
  long *Results = sycl::malloc_shared<long>(8, Q);
  Q.single_task([=] {
     const Shape *Last = new (Slots) Square(3);
     for (int I = 1; I < 5; ++I)
       Last = new (Slots + I) Scaled(*Last, I + 1);
     new (Results + 5) Roomy;
   }).wait();
  Q.parallel_for(5, [=](sycl::id<1> I) {
     Results[I] = reinterpret_cast<Shape *>(Slots + I)->area();
   }).wait();
  Q.single_task([=] { delete reinterpret_cast<Pooled *>(Results + 5); }).wait();
  return Differences || Results[0] != 9 || Results[4] != 9 * 120 ||
         Results[6] != sizeof(Roomy);
}
