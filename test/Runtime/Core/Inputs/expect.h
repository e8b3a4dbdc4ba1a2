// Checks that end a test with the line that failed.
#include <cstdio>
#include <cstdlib>
#include <future>
#include <sycl/sycl.hpp>

inline void expect(bool Holds, int Line = __builtin_LINE()) {
  if (Holds)
    return;
  std::fprintf(stderr, "the check at line %d failed\n", Line);
  std::_Exit(2);
}

template <class Function>
void expectError(sycl::errc Code, Function Action,
                 int Line = __builtin_LINE()) {
  try {
    Action();
  } catch (const sycl::exception &Problem) {
    std::puts(Problem.what());
    return expect(Problem.code() == Code, Line);
  }
  expect(false, Line);
}

inline bool isComplete(const sycl::event &Event) {
  return Event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

/// A host task that holds its dependents back until it is opened.
class Gate {
public:
  explicit Gate(sycl::queue &Queue)
      : Passed(Queue.submit([&](sycl::handler &Group) {
          Group.host_task([Until = Opened.get_future()] { Until.wait(); });
        })) {}
  void open() { Opened.set_value(); }
  const sycl::event &event() const { return Passed; }

private:
  std::promise<void> Opened;
  sycl::event Passed;
};
