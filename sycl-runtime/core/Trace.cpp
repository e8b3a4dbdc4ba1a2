//===- Trace.cpp - SCYTHE_TRACE -------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "Command.h"
#include "Process.h"
#include <cinttypes>
#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

namespace scythe::runtime {

namespace {

struct Slice {
  const char *Category;
  std::string Name;
  std::size_t Bytes = 0;
};

struct Totals {
  std::uint64_t Count = 0, Nanoseconds = 0;
};

class Recorder {
public:
  /// Returns whether there is anything to record.
  bool open();
  /// \p Device is null for the host.
  void add(const Slice &What, const DeviceImpl *Device, const void *Track,
           std::uint64_t Start, std::uint64_t End);
  void collect(bool Waits);
  void close();

  std::mutex Lock;
  std::vector<std::pair<Slice, Trace::Interval>> Pending;
  std::size_t NextSweep = 0;

private:
  std::string trackOf(const DeviceImpl *Device, const void *Track);
  void write(const std::string &Event);
  void flush();
  void printSummary() const;

  std::string Path;
  /// Not a FILE, whose buffer a forked child would write again.
  int File = -1;
  std::string Unwritten = "[";
  const char *Separator = "\n";
  const std::uint64_t Epoch = nanosecondsNow();
  std::map<const DeviceImpl *, std::map<const void *, std::size_t>> Tracks;
  std::map<const DeviceImpl *, std::size_t> Processes;
  std::map<std::string, Totals> Summary;
};

} // namespace

/// The length of the UTF-8 character that \p Text starts with; zero if none.
static std::size_t characterLength(std::string_view Text) {
  const auto Byte = [&](std::size_t At) {
    return At < Text.size() ? static_cast<unsigned char>(Text[At]) : 0;
  };
  const unsigned Lead = Byte(0), Second = Byte(1);
  if (Lead < 0xc2 || Lead > 0xf4 || (Lead == 0xe0 && Second < 0xa0) ||
      (Lead == 0xed && Second > 0x9f) || (Lead == 0xf0 && Second < 0x90) ||
      (Lead == 0xf4 && Second > 0x8f))
    return 0;
  const std::size_t Length = Lead < 0xe0 ? 2 : Lead < 0xf0 ? 3 : 4;
  for (std::size_t At = 1; At < Length; ++At)
    if ((Byte(At) & 0xc0) != 0x80)
      return 0;
  return Length;
}

/// The inside of a JSON string. A byte that is not UTF-8 counts as Latin-1.
static std::string escape(std::string_view Text) {
  std::string Escaped;
  while (!Text.empty()) {
    const auto First = static_cast<unsigned char>(Text.front());
    const std::size_t Length = characterLength(Text);
    if (Length ||
        (First >= ' ' && First < 0x7f && First != '"' && First != '\\')) {
      Escaped += Text.substr(0, std::max<std::size_t>(Length, 1));
    } else {
      char Code[8];
      std::snprintf(Code, sizeof(Code), "\\u%04x", First);
      Escaped += Code;
    }
    Text.remove_prefix(std::max<std::size_t>(Length, 1));
  }
  return Escaped;
}

/// Keeps a name on its line of the summary.
static std::string withoutControls(std::string Text) {
  std::replace_if(
      Text.begin(), Text.end(),
      [](unsigned char Letter) { return Letter < ' ' || Letter == 0x7f; }, '?');
  return Text;
}

/// Whatever the program's locale.
static std::string microseconds(std::uint64_t Nanoseconds) {
  return std::to_string(Nanoseconds / 1000) + "." +
         std::to_string(1000 + Nanoseconds % 1000).substr(1);
}

bool Recorder::open() {
  const char *Setting = secure_getenv("SCYTHE_TRACE");
  Path = Setting ? Setting : "";
  if (Path.empty() || Path == "summary")
    return !Path.empty();
  if (const std::size_t At = Path.find("%p"); At != std::string::npos)
    Path.replace(At, 2, std::to_string(getpid()));
  File = ::open(Path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (File < 0)
    raise(errc::runtime,
          "cannot write the trace '" + Path +
              "' that SCYTHE_TRACE names: " + std::strerror(errno));
  return true;
}

void Recorder::flush() {
  for (std::size_t Done = 0; Done < Unwritten.size();) {
    const ssize_t Count =
        ::write(File, &Unwritten[Done], Unwritten.size() - Done);
    if (Count < 0 && errno != EINTR) {
      std::fprintf(stderr, "scythe: warning: the trace '%s' is cut short: %s\n",
                   Path.c_str(), std::strerror(errno));
      Trace::abandon();
      break;
    }
    Done += std::max<ssize_t>(Count, 0);
  }
  Unwritten.clear();
}

void Recorder::write(const std::string &Event) {
  constexpr std::size_t BufferBytes = std::size_t{64} << 10;
  Unwritten += std::exchange(Separator, ",\n") + ("{" + Event + "}");
  if (Unwritten.size() >= BufferBytes && Trace::isOn())
    flush();
}

/// A device is shown as a process, and each of its streams as a thread.
std::string Recorder::trackOf(const DeviceImpl *Device, const void *Track) {
  const auto [Process, IsNewDevice] =
      Processes.try_emplace(Device, Processes.size() + 1);
  auto &Own = Tracks[Device];
  const auto [Thread, IsNewTrack] = Own.try_emplace(Track, Own.size() + 1);
  // Viewers take a thread's number to be unique among all processes.
  constexpr std::size_t TracksPerDevice = 1000000;
  std::string Ids =
      R"("pid":)" + std::to_string(Process->second) + R"(,"tid":)" +
      std::to_string(Process->second * TracksPerDevice + Thread->second);
  const auto Name = [&](const std::string &Of, const std::string &Text) {
    write(R"("ph":"M","name":")" + Of + R"(_name",)" + Ids +
          R"(,"args":{"name":")" + escape(Text) + "\"}");
  };
  if (IsNewDevice)
    Name("process", Device ? Device->Info.Name : "host");
  if (IsNewTrack)
    Name("thread",
         (Device ? "stream " : "thread ") + std::to_string(Thread->second));
  return Ids;
}

void Recorder::add(const Slice &What, const DeviceImpl *Device,
                   const void *Track, std::uint64_t Start, std::uint64_t End) {
  const std::uint64_t Duration = std::max(Start, End) - Start;
  if (File < 0) {
    Totals &Sum = Summary[What.Name];
    Sum = {Sum.Count + 1, Sum.Nanoseconds + Duration};
    return;
  }
  const std::string Ids = trackOf(Device, Track);
  write(R"("ph":"X","cat":")" + std::string(What.Category) + R"(","name":")" +
        escape(What.Name) + "\"," + Ids + R"(,"ts":)" +
        microseconds(std::max(Start, Epoch) - Epoch) + R"(,"dur":)" +
        microseconds(Duration) +
        (What.Bytes ? R"(,"args":{"bytes":)" + std::to_string(What.Bytes) + "}"
                    : ""));
}

void Recorder::collect(bool Waits) {
  const auto IsDone = [&](const std::pair<Slice, Trace::Interval> &Each) {
    const Trace::Interval &When = Each.second;
    try {
      if (Waits)
        When.End->wait();
      else if (!When.End->reached())
        return false;
      add(Each.first, When.Device->Public, When.Track,
          When.Start->nanoseconds() + When.ClockOffset,
          When.End->nanoseconds() + When.ClockOffset);
    } catch (const Error &) {
      // The queue reports that the device is lost, and the step has no time.
      return true;
    }
    return true;
  };
  Pending.erase(std::remove_if(Pending.begin(), Pending.end(), IsDone),
                Pending.end());
  constexpr std::size_t Batch = 128;
  NextSweep = 2 * Pending.size() + Batch;
}

void Recorder::printSummary() const {
  std::vector<std::pair<std::string, Totals>> Rows(Summary.begin(),
                                                   Summary.end());
  std::sort(Rows.begin(), Rows.end(), [](const auto &A, const auto &B) {
    return std::tie(B.second.Nanoseconds, A.first) <
           std::tie(A.second.Nanoseconds, B.first);
  });
  double All = 1;
  for (const auto &[Name, Sum] : Rows)
    All += static_cast<double>(Sum.Nanoseconds);
  std::fflush(stdout);
  std::fprintf(stderr, "%12s %6s %9s %12s  %s\n", "total ms", "share", "calls",
               "mean us", "name");
  for (const auto &[Name, Sum] : Rows) {
    const auto Time = static_cast<double>(Sum.Nanoseconds);
    std::fprintf(stderr, "%12.3f %5.1f%% %9" PRIu64 " %12.3f  %s\n", Time / 1e6,
                 100 * Time / All, Sum.Count,
                 Time / 1e3 / static_cast<double>(Sum.Count),
                 withoutControls(Name).c_str());
  }
}

void Recorder::close() {
  if (File < 0)
    return printSummary();
  Unwritten += "\n]\n";
  flush();
  ::close(File);
}

// The loader calls this after the program's handlers and static destructors.
__attribute__((destructor)) static void closeTrace() {
  if (!Trace::isOn())
    return;
  auto &All = immortal<Recorder>();
  // A signal handler may have interrupted the thread that holds it.
  if (const std::unique_lock Guard(All.Lock, std::try_to_lock); Guard)
    All.close();
  Trace::abandon();
}

bool Trace::start() {
  static const bool IsWanted = IsOn = immortal<Recorder>().open();
  return IsWanted;
}

static Slice sliceOf(const KernelStep &Work) {
  const KernelEntry &Entry = Work.Code->Id.Entry;
  return {"kernel", std::string(Entry.__name) + " (" + Entry.__file + ":" +
                        std::to_string(Entry.__line) + ")"};
}
static Slice sliceOf(const CopyStep &Work) {
  constexpr const char *Names[] = {"copy", "buffer to device",
                                   "buffer to host"};
  return {"memory", Names[Work.Why], Work.From.size()};
}
static Slice sliceOf(const FillStep &Work) {
  return {"memory", "fill", Work.To.size()};
}
static Slice sliceOf(const PrefetchStep &Work) {
  return {"memory", "prefetch", Work.Size};
}
static Slice sliceOf(const NativeStep &Work) { return {"native", Work.Name}; }
static Slice sliceOf(const GraphStep &Work) {
  return {"graph",
          "graph of " + std::to_string(Work.Plan->Steps.size()) + " steps"};
}

void Trace::addStep(const Step &Work, Interval When) {
  auto &All = immortal<Recorder>();
  const std::lock_guard Guard(All.Lock);
  All.Pending.emplace_back(
      std::visit([](const auto &Each) { return sliceOf(Each); }, Work),
      std::move(When));
  // No later exit handler would collect the steps of a static destructor.
  if (isExiting() || All.Pending.size() >= All.NextSweep)
    All.collect(/*Waits=*/isExiting());
}

void Trace::addHostTask(const std::string &Name, std::uint64_t Start,
                        std::uint64_t End) {
  static thread_local const char ThisThread = 0;
  auto &All = immortal<Recorder>();
  const std::lock_guard Guard(All.Lock);
  All.add({"host", Name}, nullptr, &ThisThread, Start, End);
}

void Trace::collectAll() {
  if (!isOn())
    return;
  auto &All = immortal<Recorder>();
  const std::lock_guard Guard(All.Lock);
  All.collect(/*Waits=*/true);
}

} // namespace scythe::runtime
