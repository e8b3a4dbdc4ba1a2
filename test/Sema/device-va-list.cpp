// A va_list is smaller on a device, so a class that holds one has another layout.
// RUN: %sycl_verify %s
#include <cstdarg>
#include <sycl/sycl.hpp>

struct Logger {
  va_list Arguments;
  int Level;
};
struct Service {
  Logger Loggers[2];
  int Port;
};
struct Settings {
  Logger *Log;
  int Count;
};

void launch(sycl::queue &Q, Service *Shared, Settings Given, int *Out) {
  Q.single_task([=] {
    Out[0] = Given.Count;
    Out[1] =
        Given.Log
            ->Level; // expected-error {{cannot use 'Logger', whose 'va_list' has another size on the host}}
    Out[2] = Shared[1].Port;  // expected-error {{cannot use 'Service', whose}}
    Out[3] = sizeof(Service); // expected-error {{cannot use 'Service', whose}}
  });
}
