// Which classes may travel as bytes.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

struct Copies {
  Copies(const Copies &);
};
struct Destroys {
  ~Destroys();
};
struct Dynamic {
  virtual void run();
};
struct Vouched : Copies {};
template <> struct sycl::is_device_copyable<Vouched> : std::true_type {};
struct Functor {
  ~Functor();
  void operator()() const {}
};

template <class T> void compilation(sycl::queue &Q, const T &Value) {
  // expected-error@+5 {{'Value' has type 'const Copies', which is not device}}
  // expected-error@+4 {{'Value' has type 'const Destroys'}}
  // expected-error@+3 {{'Value' has type 'const Dynamic'}}
  // expected-error@+2 {{'Value' has type 'const std::vector<int>'}}
  // expected-error@+1 {{'Value' has type 'const sycl::buffer<int>'}}
  Q.single_task([Value] { (void)Value; });
}

template <class... Ts> void passEach(sycl::queue &Q, Ts *...Values) {
  (compilation(Q, *Values), ...);
}
template void passEach(sycl::queue &, Copies *, Destroys *, Dynamic *,
                       std::vector<int> *, sycl::buffer<int> *, Vouched *,
                       std::optional<Vouched> *,
                       std::tuple<int, sycl::accessor<int>> *);

void launch(sycl::queue &Q) {
  // expected-error@+1 {{kernel type 'Functor' is not device copyable}}
  Q.single_task(Functor());
}
