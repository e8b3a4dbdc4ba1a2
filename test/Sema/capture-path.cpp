// An illegal member is explained step by step, in the user's own file.
// RUN: not %clangxx -fsycl -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=.hpp:
#include <sycl/sycl.hpp>

struct Layer {
  std::string Name;
};
struct Params {
  int Depth;
  Layer Layers[2];
};

void launch(sycl::queue &Q, int *Out, Params P) {
  Q.single_task([=] { *Out = P.Depth; });
}
// CHECK: :14:30: error: kernel cannot capture 'P': 'P.Layers[].Name' has type 'std::string'{{.*}}, which is not device copyable
// CHECK: :10:9: note: 'Params' holds 'Layers', of type 'Layer[2]'
// CHECK: :6:15: note: 'Layer' holds 'Name', of type 'std::string'
// CHECK: :6:15: note: store the text in a 'char' array
// CHECK: :14:5: note: in the kernel launched here
