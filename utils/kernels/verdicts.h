// How a generated program tells check.py what it found.
#include <cstdio>
#include <cstdlib>

/// A program's argument, if it has one, is the number of its only kernel to
/// run.
class Verdicts {
public:
  Verdicts(int count, char **words)
      : only(count > 1 ? std::atoi(words[1]) : -1) {}

  bool isWanted(int number) const { return only < 0 || only == number; }
  static void report(int number, const char *problem) {
    std::printf("kernel %d: %s\n", number, problem ? problem : "right");
    std::fflush(stdout);
  }

private:
  const int only;
};
