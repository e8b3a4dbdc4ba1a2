// Diagnostic pragmas work on our warnings.
// RUN: %sycl_verify -Wunknown-warning-option %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Queue) {
  int Local[1] = {};
  int *OnStack = Local;
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wsycl-host-pointer"
  Queue.single_task([=] { *OnStack = 1; });
#pragma GCC diagnostic error "-Wsycl-host-pointer"
  Queue.single_task([=] { *OnStack = 2; }); // expected-error {{OnStack}}
#pragma clang diagnostic pop
  Queue.single_task([=] { *OnStack = 3; }); // expected-warning {{OnStack}}
#define QUIETLY(Statement)                                                     \
  _Pragma("GCC diagnostic push")                                               \
      _Pragma("GCC diagnostic ignored \"-Wsycl-host-pointer\"")                \
          Statement _Pragma("GCC diagnostic pop")
  QUIETLY(Queue.single_task([=] { *OnStack = 4; });)
  Queue.single_task([=] { *OnStack = 5; }); // expected-warning {{OnStack}}
}
